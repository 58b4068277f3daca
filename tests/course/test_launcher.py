import subprocess
import sys

import nbformat
import pytest

from tensorkit.cli import main
from tensorkit.course.student import launcher
from tensorkit.i18n import languages


def test_the_real_lessons_are_copied(tmp_path):
    folder = launcher.prepare(tmp_path / "수업 1", "ko")
    assert folder == tmp_path / "수업 1" / "ko"
    nbformat.validate(nbformat.read(folder / "05_views.ipynb", 4))


@pytest.mark.parametrize("language", languages())
def test_no_prediction_shows_its_answer_to_a_student(tmp_path, language):
    def tagged(folder, tag):
        cells = [cell for path in folder.glob("*.ipynb") for cell in nbformat.read(path, 4).cells]
        return [cell for cell in cells if tag in cell.metadata.get("tags", [])]

    student = launcher.prepare(tmp_path / "student", language)
    teacher = launcher.prepare(tmp_path / "teacher", language, for_teacher=True)
    assert len(tagged(student, "prediction")) >= 76
    assert not any(cell.outputs for cell in tagged(student, "prediction"))
    assert all(cell.outputs for cell in tagged(teacher, "prediction"))
    assert {cell.source[:9] for cell in tagged(student, "answer")} == {"<details>"}
    assert not any("<details>" in cell.source for cell in tagged(teacher, "answer"))


def test_a_language_in_place_of_the_folder_is_a_language(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tensorkit.cli._LESSONS", tmp_path / "home")
    main(["lab", "ko", "--copy-only"])
    assert [path.relative_to(tmp_path).as_posix() for path in tmp_path.glob("*/*")] == ["home/ko"]
    (tmp_path / "fr" / "en").mkdir(parents=True)  # as 0.1.0 left it
    main(["lab", "fr", "--copy-only", "--lang", "en"])
    assert (tmp_path / "fr" / "en" / "05_views.ipynb").exists()


@pytest.mark.parametrize(
    ("options", "expected"), [(["--lang", "de"], "en, fr, ja, ko, vi"), (["--lang", "fr"], "a file")]
)
def test_a_bad_language_or_folder_gets_one_line(tmp_path, options, expected):
    (tmp_path / "a file").touch()
    with pytest.raises(SystemExit) as caught:
        main(["lab", str(tmp_path / "a file" / "lessons"), *options])
    assert expected in caught.value.code
    assert "\n" not in caught.value.code


def test_the_users_own_jupyter_options_replace_ours(tmp_path):
    assert "--ServerApp.ip=127.0.0.1" in launcher.jupyter_arguments(tmp_path, [])
    assert [
        word
        for word in launcher.jupyter_arguments(tmp_path, ["--ip", "::1"])
        if "ip" in word.partition("=")[0]
    ] == ["--ip"]


def test_the_launcher_leaves_heavy_imports_to_the_kernel(tmp_path):
    program = (
        "import sys, tensorkit.cli, tensorkit.course.connection, tensorkit.stored;"
        "tensorkit.cli.main(sys.argv[1:]); print(*sys.modules)"
    )
    command = [sys.executable, "-c", program, "lab", str(tmp_path), "--copy-only", "--lang", "ko"]
    loaded = subprocess.check_output(command, encoding="utf-8").split()
    heavy = {"IPython", "cupy", "ipywidgets", "matplotlib", "ml_dtypes", "nbconvert", "tensorkit.viz"}
    assert not heavy & set(loaded)
