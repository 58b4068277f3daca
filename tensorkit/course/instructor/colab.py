"""Lessons for Google Colab, and the wheel that they install."""

from __future__ import annotations

import base64
import hashlib
import re
import zipfile
from importlib import metadata
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat

from ... import __version__
from ...i18n import _
from ...stored import keep_only_stills
from .. import KERNEL, NEXT_LESSON, CourseError

WHEEL_NAME = f"tensorkit-{__version__}-py3-none-any.whl"
_INSTALL_CELL = "install-tensorkit"
_PACKAGE = Path(__file__).parents[2]
_NOT_IN_THE_WHEEL = {"__pycache__", "notebooks"}
_ONLY_FOR_COMMANDS = re.compile(r"babel|jupyterlab|nb|tqdm|.*extra ==")


def _requirements() -> list[str]:
    """JupyterLab is left out: Colab doesn't use it, and it may replace parts of Colab's own Jupyter."""
    return [each for each in metadata.requires("tensorkit") or [] if not _ONLY_FOR_COMMANDS.match(each)]


def install_cell(address: str) -> str:
    """A bare name is refused: pip would look on PyPI, where "tensorkit" is somebody else's."""
    if not re.fullmatch(r"git\+https://\S.*|https?://\S.*\.(whl|zip|tar\.gz)([?#].*)?", address.strip()):
        message = _("Give the address of a wheel or a repository, such as: {example}")
        raise CourseError(message.format(example=f"--install-from https://YOUR-SITE/{WHEEL_NAME}"))
    # Quoting leaves nothing that IPython or a shell would act on.
    quoted = quote(address.strip(), safe=":/@+#=?&,%")
    others = " ".join(f'"{each}"' for each in _requirements())
    return f'%pip install --quiet {others}\n%pip install --quiet --no-deps "tensorkit @ {quoted}"'


def for_colab(notebook: Any, install: str) -> Any:
    """The next lesson is not beside this one in Colab, so the link to it is left out."""
    keep_only_stills(notebook)
    cells = [cell for cell in notebook.cells if cell.get("id") not in (NEXT_LESSON, _INSTALL_CELL)]
    first = nbformat.v4.new_code_cell(install, id=_INSTALL_CELL)
    if notebook.nbformat_minor < 5:  # before cells had ids
        del first["id"]
    notebook.cells = [first, *cells]
    notebook.metadata["kernelspec"] = KERNEL
    return notebook


def write_wheel(folder: Path) -> None:
    """The library, the pictures and the checker, without the lessons or JupyterLab, from the files here."""
    paths = [path.relative_to(_PACKAGE) for path in sorted(_PACKAGE.rglob("*")) if path.is_file()]
    members = {
        f"tensorkit/{path.as_posix()}": (_PACKAGE / path).read_bytes()
        for path in paths
        if not _NOT_IN_THE_WHEEL.intersection(path.parts)
    }
    info, installed = f"tensorkit-{__version__}.dist-info", metadata.metadata("tensorkit")
    lines = ["Metadata-Version: 2.1", "Name: tensorkit", f"Version: {__version__}", "License: MIT"]
    lines.append(f"Requires-Python: {installed['Requires-Python']}")
    lines += [f"Requires-Dist: {each}" for each in _requirements()]
    members[f"{info}/METADATA"] = "\n".join([*lines, ""]).encode()
    members[f"{info}/WHEEL"] = b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    record = [f"{name},sha256={_digest(content)},{len(content)}" for name, content in members.items()]
    members[f"{info}/RECORD"] = "\n".join([*record, f"{info}/RECORD,,", ""]).encode()
    with zipfile.ZipFile(folder / WHEEL_NAME, "w") as wheel:
        for name, content in members.items():
            wheel.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
