import re
import shutil
import subprocess
import sys

import nbformat
import pytest

import tensorkit
from tensorkit.course import NOTEBOOKS, CourseError
from tensorkit.course.authoring import build, slides, source
from tensorkit.i18n import languages
from tensorkit.stored import WIDGET_VIEW

from ..parity.harness import Outcome, assert_same_outcome
from .scripts import HELPERS, Helper, code_cells

PAGES = source.pages(NOTEBOOKS)
LESSONS = [page for page in PAGES if source.has_code(page)]
each_language = pytest.mark.parametrize("language", languages())


def each_of(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@each_language
@each_of(PAGES)
def test_the_built_page_is_up_to_date(page, language):
    path = build.built_path(page, language)
    text, advice = path.read_text(encoding="utf-8"), f"run: tensorkit build {page.name}"
    if path.suffix == ".md":
        assert text == build.markdown(page, language), advice
        return
    stored, fresh = nbformat.reads(text, 4).cells, build.unexecuted(page, language).cells
    for cell, built in zip(fresh, stored, strict=False):
        cell.update({key: built[key] for key in ("outputs", "execution_count") if key in built})
    slides.mark(fresh)
    assert stored == fresh, advice
    # nbval compares nothing in a cell that was stored unexecuted.
    assert all(cell.execution_count for cell in stored if cell.cell_type == "code")
    assert path.stat().st_size < 250_000
    assert WIDGET_VIEW not in text
    assert "site-packages" not in text and str(NOTEBOOKS.parent) not in text


@each_language
def test_nothing_is_left_over(language):
    built = {path.name for path in (NOTEBOOKS / language).glob("[!.]*")}
    assert built == {build.built_path(page, language).name for page in PAGES}


@each_language
@each_of(PAGES)
def test_a_translation_keeps_the_code_blocks_and_links(page, language):
    def fixed(text):
        return re.findall(r"```\w+\n.*?```|\]\([^)]*\)|\{\{\w+\}\}", text, re.DOTALL)

    english = source.prose(page, "en")
    for name, piece in source.prose(page, language).items():
        assert fixed(piece.text) == fixed(english[name].text), name


@pytest.fixture
def page(tmp_path):
    return shutil.copytree(NOTEBOOKS / "source" / "05_views", tmp_path / "source" / "05_views")


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def test_a_stale_translation_is_refused_until_it_is_accepted(page):
    edit(page / "en.md", "<!-- summary -->\n", "<!-- summary -->\nOne more thing.\n")
    with pytest.raises(CourseError, match="behind the English in: summary"):
        source.cells(page, "fr")
    source.accept_translation(page, "fr")
    assert source.cells(page, "fr")


def test_a_missing_translation_is_refused(page):
    edit(page / "ko.md", "<!-- summary ", "<!-- sumary ")
    with pytest.raises(CourseError, match="lacks: summary"):
        source.cells(page, "ko")
    (page / "vi.md").unlink()
    with pytest.raises(CourseError, match=r"vi\.md is missing"):
        source.cells(page, "vi")


def test_an_empty_page_is_named(page):
    (page.parent / "15_mine").mkdir()
    (page.parent / "15_mine" / "en.md").touch()
    with pytest.raises(CourseError, match=r"15_mine.en\.md has no cell marks"):
        build.unexecuted(page, "en")


def test_prose_saved_on_windows_reads_the_same(page):
    before = source.cells(page, "vi")
    for path in page.iterdir():
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert source.cells(page, "vi") == before


def test_nbval_notices_a_changed_number_and_a_changed_picture(tmp_path):
    notebook = shutil.copy(NOTEBOOKS / "fr" / "05_views.ipynb", tmp_path)
    edit(tmp_path / "05_views.ipynb", "tensor([ 0,  1,  2, 99,", "tensor([ 0,  1,  2, 98,")
    edit(tmp_path / "05_views.ipynb", "base64,PHN2Z", "base64,PHN2Y")
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "-q", "--tb=no", notebook]
    assert "2 failed" in subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout


def run_lesson(page, library, *, has_gpu):
    scope = dict.fromkeys(HELPERS, Helper())
    scope |= {
        "torch": library,
        "nn": library.nn,
        "load_photo": tensorkit.load_photo,
        "table_path": tensorkit.table_path,
    }
    for cell, code in code_cells(page, has_gpu=has_gpu):
        yield cell, Outcome(code, scope)


@each_of(LESSONS[:13] + LESSONS[15:18])  # 13 and 14 are checked against LibTorch and TensorFlow
@pytest.mark.parametrize("has_gpu", [False, pytest.param(True, marks=pytest.mark.gpu)])
def test_the_lesson_gives_the_same_outputs_on_pytorch(page, torch, has_gpu):
    import matplotlib.pyplot as plt

    if has_gpu and not (torch.cuda.is_available() and tensorkit.cuda.is_available()):
        pytest.skip("no GPU")
    plt.switch_backend("agg")
    runs = (run_lesson(page, library, has_gpu=has_gpu) for library in (torch, tensorkit))
    for (cell, wanted), (_, got) in zip(*runs, strict=True):
        assert bool(wanted.error) == ("raises-exception" in cell.tags), cell.name
        assert_same_outcome(wanted, got)
    plt.close("all")
