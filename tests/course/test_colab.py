"""`tensorkit export --to colab`, and the course beside the package versions that Colab has."""

import os
import subprocess
import sys

import nbformat
import pytest

from tensorkit.cli import main
from tensorkit.course import NOTEBOOKS
from tensorkit.course.instructor import colab
from tensorkit.stored import WIDGET_VIEW

from ..site.web import hosting

COLABS = ["anywidget==0.9.21", "ipywidgets==7.7.1", "numpy==2.1.3", "ipykernel==6.17.1", "ipython==7.34.0"]
ALSO_THERE = ["matplotlib", "ml_dtypes", "nbclient", "pillow", "pip"]


def export(folder, address, *lessons):
    paths = [str(next((NOTEBOOKS / "ko").glob(f"{each}_*"))) for each in lessons]
    main(["export", *paths, "--to", "colab", "--install-from", address, "--out", str(folder)])
    return sorted(folder.glob("*.colab.ipynb"))


@pytest.mark.parametrize(
    "address", ["", "tensorkit", "tensorkit==0.1", "https://example.org/course/", "-e ."]
)
def test_pypi_is_never_asked_for_tensorkit(address, tmp_path):
    with pytest.raises(SystemExit, match="address of a wheel"):
        export(tmp_path, f" {address}", "01")


def test_the_address_stays_text(tmp_path):
    [path] = export(tmp_path, 'https://example.org/수업 "$(x)`{y}`/a.whl', "05")
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    assert notebook.cells[0].source.splitlines()[1] == (
        '%pip install --quiet --no-deps "tensorkit @ '
        'https://example.org/%EC%88%98%EC%97%85%20%22%24%28x%29%60%7By%7D%60/a.whl"'
    )
    assert "06_reshaping.ipynb" not in path.read_text(encoding="utf-8")


@pytest.mark.skipif(not os.environ.get("CI"), reason="it downloads packages: CI=true uv run pytest")
def test_lessons_install_and_run_beside_colabs_packages_and_replace_none(tmp_path):
    uv, home = os.environ.get("UV", "uv"), tmp_path / "colab"
    python = home / ("Scripts" if os.name == "nt" else "bin") / "python"
    subprocess.run([uv, "venv", "--quiet", "--python", sys.executable, home], check=True)
    subprocess.run([uv, "pip", "install", "--quiet", "--python", python, *COLABS, *ALSO_THERE], check=True)

    def installed():
        return set(subprocess.check_output([python, "-m", "pip", "freeze"], text=True).splitlines())

    before = installed()
    colab.write_wheel(tmp_path)
    with hosting(tmp_path) as host:
        paths = export(tmp_path / "lessons", host.address + colab.WHEEL_NAME, "01", "05", "10", "12")
        environment = os.environ | {
            "PATH": f"{python.parent}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": "",
        }
        subprocess.run(
            [python.with_name("jupyter-execute"), "--inplace", *paths], check=True, env=environment
        )
    assert before < installed()
    for path in paths[:3]:
        bundles = [
            out.get("data", {}) for cell in nbformat.read(path, 4).cells for out in cell.get("outputs", [])
        ]
        pictures = [each for each in bundles if WIDGET_VIEW in each]
        assert pictures and all("<img" in each["text/html"] for each in pictures)
