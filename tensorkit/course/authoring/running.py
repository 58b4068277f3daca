"""Running a notebook in a kernel, and making its outputs fit to store."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nbclient import NotebookClient

from ...stored import keep_only_stills


@contextlib.contextmanager
def running(notebook: Any, folder: Path, *, allow_errors: bool = False) -> Iterator[Any]:
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        allow_errors=allow_errors,
        record_timing=False,
        coalesce_streams=True,
        extra_arguments=["--log-level=ERROR"],
        resources={"metadata": {"path": str(folder)}},
    )
    client.reset_execution_trackers()
    with client.setup_kernel():
        yield client


def tidy(notebook: Any) -> Any:
    keep_only_stills(notebook)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if output.output_type == "error":  # frames in files would name folders of the author's machine
                output.traceback = [entry for entry in output.traceback if "File " not in entry]
    return notebook
