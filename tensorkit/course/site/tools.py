"""The other programs that a build runs."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from ...i18n import _
from .. import CourseError

_EXTRA = ("jupyterlite_core", "jupyterlite_pyodide_kernel", "pip")
_LONGEST_REASON = 300  # characters


def check_tools() -> None:
    if not all(map(find_spec, _EXTRA)):
        message = _(
            "JupyterLite is missing. Install tensorkit with its extra `site`: "
            'in a clone, `uv run --extra site tensorkit site FOLDER` or `pip install ".[site]"`.'
        )
        raise CourseError(message)
    if not shutil.which("npm"):
        raise CourseError(_("npm is missing. It comes with Node.js: https://nodejs.org"))


def run_module(module: str, *arguments: str | Path, folder: Path) -> None:
    _run(module, [sys.executable, "-m", module, *arguments], folder)


def npm_package(name: str, version: str, scratch: Path) -> Path:
    """The folder that holds a package's files. None of its scripts is run."""
    _run("npm", [str(shutil.which("npm")), "pack", f"{name}@{version}", "--loglevel=error"], scratch)
    shutil.unpack_archive(scratch / f"{name}-{version}.tgz", scratch / name)
    return scratch / name / "package"


def _run(name: str, command: list[str | Path], folder: Path) -> None:
    environment = os.environ | {"PYTHONUTF8": "1"}
    result = subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, encoding="utf-8", errors="replace"
    )
    if result.returncode:
        lines = (result.stderr or result.stdout).splitlines()
        reason = " ".join([line for line in lines if "error" in line.lower()][:3] or lines[-1:])
        message = _("{program} failed. The build needs a connection. The error was: {reason}")
        raise CourseError(message.format(program=name, reason=reason[:_LONGEST_REASON]))
