"""An IPython extension for a kernel that has just started, in the launcher and on the site.

A student who goes on in the middle of a lesson has not run its first cell. Errors are explained even so,
and an exercise's cell gets the imports that it needs.
"""

from __future__ import annotations

import ast
import contextlib
import re
from functools import partial
from pathlib import Path
from typing import Any

from ..advice.notebook import explain_errors
from ..verdicts import CHECK_CALL
from .saved import MOST_MEGABYTES, UnusableFile, read_notebook


def load_ipython_extension(shell: Any) -> None:
    explain_errors(shell)
    shell.events.register("pre_run_cell", partial(_catch_up, shell))


def _catch_up(shell: Any, cell: Any) -> None:
    call = re.search(CHECK_CALL, cell.raw_cell)
    if not call or "check" in shell.user_ns:
        return
    for path in sorted(Path().glob("*.ipynb")):
        with contextlib.suppress(OSError, UnusableFile):
            if steps := read_notebook(
                path, partial(_set_up_for, call["id"], shell), most_megabytes=MOST_MEGABYTES
            ):
                with contextlib.suppress(Exception):  # the cell then says which name is missing
                    shell.ex("\n".join(steps))
                return


def _set_up_for(exercise: str, shell: Any, notebook: Any) -> list[str]:
    """The imports and the language of the first cell, which may name real PyTorch. Nothing else is run."""
    codes = ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"]
    if exercise not in re.findall(CHECK_CALL, "\n".join(codes)):
        return []
    first = next((code for code in codes if re.search(r"\bimport\b.*\bcheck\b", code, re.DOTALL)), "")
    statements = map(ast.unparse, ast.parse(shell.transform_cell(first)).body)
    return [each for each in statements if re.fullmatch(r"(import|from) .*|set_language\('[\w-]+'\)", each)]
