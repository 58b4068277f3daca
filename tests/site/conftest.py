import json
import shutil
import subprocess
from pathlib import Path

import pytest

from tensorkit import i18n
from tensorkit.cli import main

from ..browser.conftest import chromium, expect  # noqa: F401


@pytest.fixture(scope="session")
def builder():
    pytest.importorskip("jupyterlite_core", reason="JupyterLite is not installed: uv sync --extra site")
    if not shutil.which("npm"):
        pytest.skip("npm is not on the PATH")


@pytest.fixture(scope="session")
def build(builder, tmp_path_factory):
    """Runs the command. Pyodide's distribution is an empty folder, so every machine builds the same site."""
    empty = tmp_path_factory.mktemp("no distribution")

    def run(*arguments):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("TENSORKIT_PYODIDE_URL", empty.as_uri())
            patch.setattr(i18n, "_chosen", "en")  # so that --lang is undone afterwards
            main(["site", *map(str, arguments)])

    return run


@pytest.fixture(scope="session")
def site(build, tmp_path_factory):
    """The whole course, two folders down from a host's root."""
    folder = tmp_path_factory.mktemp("host") / "수업 1" / "tensors"
    build(folder)
    return folder


@pytest.fixture(scope="session")
def in_pyodide(tmp_path_factory):
    """The value of an expression, which may use what inside.py defines, and JSON `files` in /scratch."""

    def evaluate(site, expression, files=()):
        here, result = Path(__file__).parent, tmp_path_factory.mktemp("pyodide") / "result.json"
        for name, content in dict(files).items():
            result.with_name(name).write_text(json.dumps(content), encoding="utf-8")
        code = f"from tests.site.inside import *\njson.dumps({expression})"
        done = subprocess.run(
            ["node", here / "pyodide.mjs", site, here.parents[1], code, result],
            capture_output=True,
            encoding="utf-8",
        )
        assert result.exists(), done.stdout + done.stderr
        return json.loads(result.read_bytes())

    return evaluate
