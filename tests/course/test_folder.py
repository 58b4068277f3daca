"""A student's lesson folder, through updates."""

import hashlib
import json
import subprocess
from itertools import count
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from tensorkit import check, progress
from tensorkit.course import NOTEBOOKS
from tensorkit.course.student import launcher
from tensorkit.course.student.folder import copy_lessons
from tensorkit.i18n import languages

RELEASE = "e070ccd"


def edit(path, change):
    notebook = nbformat.read(path, 4)
    change(notebook, {cell.id: cell for cell in notebook.cells})
    nbformat.write(notebook, path)


def answer(path, cell, text, verdict=None):
    outputs = [new_output("display_data", verdict._repr_mimebundle_())] if verdict is not None else []
    edit(path, lambda _, cells: cells[cell].update(source=text, outputs=outputs, execution_count=1))


def texts(path):
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    return [cell.source for cell in notebook.cells]


@pytest.fixture
def ship(tmp_path):
    shipped, folder = tmp_path / "shipped", tmp_path / "내 수업 folder"
    shipped.mkdir()

    def ship(prose, starter="a = ..."):
        cells = [new_markdown_cell(prose, id="prose"), new_code_cell(starter, id="task")]
        nbformat.write(new_notebook(cells=cells), shipped / "01.ipynb")
        (shipped / "words.md").write_text(prose)
        copy_lessons(shipped, folder)
        assert sorted(path.name for path in folder.glob("[!.]*")) == ["01.ipynb", "words.md"]
        return texts(ship.path)

    ship.path = folder / "01.ipynb"
    ship.earlier = lambda: [path.read_text() for path in folder.glob(".tensorkit/earlier/*")]
    return ship


def test_opening_a_lesson_is_not_editing_it(ship):
    ship("v1")
    edit(ship.path, lambda notebook, _: notebook.metadata.update(language_info={"name": "python"}))
    assert ship("v2") == ["v2", "a = ..."]


def test_answers_go_into_the_new_lesson_which_says_so_once(ship):
    ship("v1")
    answer(ship.path, "task", "a = 1")
    saved = ship.path.read_text()
    assert ship("v1") == ["v1", "a = 1"] and ship.path.read_text() == saved
    for version in ("v2", "v3"):
        notice, *rest = ship(version)
        assert "was updated" in notice and rest == [version, "a = 1"]
    assert saved in ship.earlier()
    assert ship("v4", "b = ...")[1:] == ["v4", "b = ...", "a = 1"]


@pytest.mark.parametrize("content", ["", "{", "[]", '{"cells": 3, "metadata": {}}'])
def test_a_damaged_lesson_or_record_is_kept_and_replaced(ship, content):
    ship("v1")
    for name in ("01.ipynb", ".tensorkit/record.json"):
        (ship.path.parent / name).write_text(content)
    notice, *rest = ship("v2")
    assert "earlier/01." in notice and rest == ["v2", "a = ..."]
    assert content in ship.earlier()


def test_a_deleted_lesson_comes_back_and_edited_prose_is_kept(ship):
    ship("v1")
    ship.path.unlink()
    ship.path.with_name("words.md").write_text("mine")
    assert ship("v1") == ["v1", "a = ..."] and ship.earlier() == []
    ship("v2")
    assert ship.earlier() == ["mine"]


def test_nothing_is_lost_wherever_the_update_is_killed(ship, monkeypatch):
    ship("v0")
    replace = Path.replace
    for last in count():
        answer(ship.path, "task", f"a = {last}")
        steps = count()

        def dying(path, target, last=last, steps=steps):
            if next(steps) == last:
                raise KeyboardInterrupt
            return replace(path, target)

        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", dying)
            try:
                ship(f"v{last + 1}")
                break
            except KeyboardInterrupt:
                pass
        assert ship(f"v{last + 1}")[1:] == [f"v{last + 1}", f"a = {last}"]
    assert last >= 4


def released_folder(parent, language):
    """As release 0.1.0 wrote it."""
    folder, hashes = parent / language, {}
    (folder / ".tensorkit").mkdir(parents=True)
    for page in (NOTEBOOKS / language).iterdir():
        shown = subprocess.run(
            ["git", "show", f"{RELEASE}:./{page.name}"], cwd=page.parent, capture_output=True
        )
        if not shown.returncode and page.name not in ("README.md", "teaching_notes.md"):
            (folder / page.name).write_bytes(shown.stdout)
            hashes[page.name] = hashlib.sha256(shown.stdout).hexdigest()
    if not hashes:
        pytest.skip("this clone lacks the release's commit")
    record = {"format": 1, "written": hashes, "delivered": hashes}
    (folder / ".tensorkit" / "record.json").write_text(json.dumps(record))
    return folder


@pytest.mark.parametrize("language", languages())
def test_a_folder_of_the_first_release_migrates_with_its_twins(tmp_path, language):
    folder = released_folder(tmp_path / "old", language)
    views, twin = folder / "05_views.ipynb", folder / "05_views.new.ipynb"
    for path in folder.glob("*.ipynb"):  # each was opened
        edit(path, lambda notebook, _: notebook.metadata.language_info.update(version="3.11"))
    twin.write_bytes(views.read_bytes())
    first, second = 'answer = [0, 5, 0, 0]\ncheck("views-predict", answer)', "# 내 답"
    answer(views, "exercise-predict", first, check("views-predict", [0, 5, 0, 0]))
    answer(twin, "exercise-backup", second)
    edit(twin, lambda notebook, _: notebook.cells.insert(3, new_markdown_cell("my note")))

    launcher.prepare(folder.parent, language)
    fresh = launcher.prepare(tmp_path / "new", language)
    assert sorted(path.name for path in folder.iterdir()) == sorted(path.name for path in fresh.iterdir())
    for path in set(folder.glob("*.ipynb")) - {views}:
        assert texts(path) == texts(fresh / path.name)
    _notice, *cells = texts(views)
    assert [each for each in cells if each not in texts(fresh / views.name)] == ["my note", first, second]
    assert len(cells) == len(texts(fresh / views.name)) + 1
    assert not any(cell.get("outputs") for cell in nbformat.read(views, 4).cells if cell.id == "write")
    assert "| ○ ● ○ ○ ○ | 1 / 5 |" in (folder / "00_start.ipynb").read_text(encoding="utf-8")


def test_progress_leads_to_the_next_open_exercise(tmp_path):
    folder = launcher.prepare(tmp_path, "en")
    assert progress(folder)._repr_markdown_().endswith("(01_creation.ipynb)**")
    lesson = folder / "02_dtypes.ipynb"
    answer(lesson, "exercise-bytes", 'check("dtypes-bytes", 80000)', check("dtypes-bytes", 80000))
    answer(lesson, "exercise-half", 'check("dtypes-half", 1)', check("dtypes-half", 1))
    (folder / "07_masks.ipynb").write_text("<b>")
    shown = progress(folder)._repr_markdown_()
    assert "(02_dtypes.ipynb#cell-id=exercises)**" in shown
    assert "◐ ● ○ ○ ○ ○ | 1 / 6" in shown and "It is damaged" in shown
