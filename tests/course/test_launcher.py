import subprocess
import sys

import pytest

from tensorkit.cli import main
from tensorkit.course import NOTEBOOKS
from tensorkit.course.student import launcher
from tensorkit.course.student.folder import copy_lessons


@pytest.fixture
def release(tmp_path):
    """Ships one lesson with the given content, and returns the student's files afterwards."""
    shipped, folder = tmp_path / "shipped", tmp_path / "내 수업 folder"
    shipped.mkdir()

    def ship(content):
        (shipped / "01.ipynb").write_text(content, encoding="utf-8")
        copy_lessons(shipped, folder)
        return {path.name: path.read_text(encoding="utf-8") for path in folder.glob("*.ipynb")}

    ship.edit = lambda name, content: (folder / name).write_text(content, encoding="utf-8")
    ship.folder = folder
    return ship


def test_an_untouched_lesson_is_updated(release):
    assert release("v1") == {"01.ipynb": "v1"}
    assert release("v2") == {"01.ipynb": "v2"}


def test_an_edited_lesson_is_kept_and_only_a_newer_version_goes_beside_it(release):
    release("v1")
    release.edit("01.ipynb", "mine")
    assert release("v1") == {"01.ipynb": "mine"}
    assert release("v2") == {"01.ipynb": "mine", "01.new.ipynb": "v2"}
    assert release("v3") == {"01.ipynb": "mine", "01.new.ipynb": "v3"}
    release.edit("01.new.ipynb", "mine too")
    assert release("v3") == {"01.ipynb": "mine", "01.new.ipynb": "mine too"}
    assert release("v4") == {"01.ipynb": "mine", "01.new.ipynb": "mine too", "01.new2.ipynb": "v4"}


def test_a_deleted_lesson_comes_back(release):
    release("v1")
    (release.folder / "01.ipynb").unlink()
    assert release("v1") == {"01.ipynb": "v1"}


@pytest.mark.parametrize("record", ["", "{", "[]", '{"written": 3}'])
def test_a_damaged_record_loses_no_work(release, record):
    release("v1")
    release.edit("01.ipynb", "mine")
    release.edit(".tensorkit/record.json", record)
    assert release("v2") == {"01.ipynb": "mine", "01.new.ipynb": "v2"}


def test_the_first_record_format_is_read(release):
    v1 = "3bfc269594ef649228e9a74bab00f042efc91d5acc6fbee31a382e80d42388fe"
    release("other")
    release.edit("01.ipynb", "v1")
    release.edit(
        ".tensorkit/record.json",
        f'{{"format": 1, "written": {{"01.ipynb": "{v1}"}}, "delivered": {{"01.ipynb": "{v1}"}}}}',
    )
    assert release("v2") == {"01.ipynb": "v2"}


def test_the_real_lessons_are_copied(tmp_path):
    folder = launcher.prepare(tmp_path / "수업 1", "ko")
    assert folder == tmp_path / "수업 1" / "ko"
    assert (folder / "05_views.ipynb").read_bytes() == (NOTEBOOKS / "ko" / "05_views.ipynb").read_bytes()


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
