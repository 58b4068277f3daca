import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tensorkit.course.site.output import files_in


def test_the_wheel_carries_the_lessons_and_runs_outside_the_checkout(tmp_path):
    builders = pytest.importorskip(
        "hatchling.builders.wheel", reason="hatchling is not installed: uv sync --group ci"
    )
    (wheel,) = builders.WheelBuilder(str(Path(__file__).parents[2])).build(
        directory=str(tmp_path), versions=["standard"]
    )
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    program = (
        "import tensorkit; from tensorkit.course.student.launcher import prepare; prepare('lessons', 'vi');"
        "tensorkit.set_language('ja'); tensorkit.show(tensorkit.load_photo('cat')).save('cat.svg'); print(tensorkit.__file__)"
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site"), "PYTHONUTF8": "1"}
    printed = subprocess.check_output(
        [sys.executable, "-c", program], cwd=tmp_path, env=environment, encoding="utf-8"
    )
    assert str(tmp_path / "site") in printed
    assert (tmp_path / "lessons" / "vi" / "05_views.ipynb").is_file()
    sources = Path(__file__).parents[2] / "tensorkit" / "course" / "site"
    shipped = tmp_path / "site" / "tensorkit" / "course" / "site"
    assert [name for name in files_in(sources) if "__pycache__" not in name] == files_in(shipped)
    assert "ストレージ" in (tmp_path / "cat.svg").read_text(encoding="utf-8")
