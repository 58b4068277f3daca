"""Reading a built course, for the site."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
from markupsafe import Markup
from nbconvert.filters import markdown2html

from ...i18n import _, languages, speaking
from ...stored import keep_only_stills
from .. import KERNEL, CourseError
from ..authoring.source import read_text
from ..instructor.export import read_valid
from ..student.folder import pages_to_hand_out
from ..student.handout import for_student
from ..student.updates import stamped

_NOT_FOR_THE_PUBLIC = re.compile(r"^\.|^teaching_notes|\.solutions\b", re.IGNORECASE)


class Heading(NamedTuple):
    number: str
    title: str
    opening: str  # the first paragraph


class Page(NamedTuple):
    """A lesson, or a page of prose such as the glossary, which is held as a notebook of one cell."""

    file: str
    notebook: Any

    @property
    def name(self) -> str:
        return Path(self.file).stem

    @property
    def is_lesson(self) -> bool:
        return self.file.endswith(".ipynb")

    def heading(self) -> Heading:
        prose = next((cell.source for cell in self.notebook.cells if cell.cell_type == "markdown"), "")
        rendered = markdown2html(prose.replace("attachment:", ""))  # it would look for a pasted image's file

        def text_of(tag: str) -> str:
            found = re.search(rf"<{tag}\b.*?</{tag}>", rendered, re.DOTALL)
            return Markup(found[0]).striptags().rstrip("¶") if found else ""

        number, title = re.findall(r"(?:(\d+)\. )?(.*)", text_of("h1") or self.name)[0]
        return Heading(number, title, text_of("p"))


Course = dict[str, list[Page]]  # by language


def read_course(notebooks: Path, chosen: Sequence[str]) -> Course:
    wanted = chosen or [each for each in languages() if (notebooks / each).is_dir()] or ["en"]
    return {language: _read_pages(notebooks / language, language) for language in wanted}


def _read_pages(folder: Path, language: str) -> list[Page]:
    paths = [path for path in pages_to_hand_out(folder) if not _NOT_FOR_THE_PUBLIC.search(path.name)]
    pages: dict[str, Page] = {}
    for page in (_read_page(path, language) for path in paths):
        if page.name in pages:
            message = _("{first} and {second} would have the same address. Rename one of them.")
            raise CourseError(message.format(first=folder / pages[page.name].file, second=page.file))
        pages[page.name] = page
    if not any(page.is_lesson for page in pages.values()):
        raise CourseError(_("There are no lessons in {folder}").format(folder=folder))
    return list(pages.values())


def left_out(notebooks: Path, course: Course) -> list[str]:
    """What a teacher may expect on the site, or be glad to hear is not there."""
    return [
        f"{language}/{path.name}"
        for language, pages in course.items()
        for path in sorted((notebooks / language).iterdir())
        if path.name not in [page.file for page in pages]
        and not re.fullmatch(r"\..*|__pycache__|README\.md|teaching_notes\.md", path.name)
    ]


def _read_page(path: Path, language: str) -> Page:
    if path.suffix == ".md":
        return Page(
            path.name,
            nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(read_text(path), id="page")]),
        )
    notebook = read_valid(path)
    keep_only_stills(notebook)
    notebook.metadata |= {
        "kernelspec": KERNEL,  # a teacher's own doesn't exist for whoever opens the downloaded work
        "language_info": {"name": "python", "pygments_lexer": "ipython3"},
    }
    with speaking(language):
        return Page(path.name, nbformat.from_dict(stamped(for_student(notebook))))


def write_lessons(course: Course, target: Path) -> None:
    for language, pages in course.items():
        (target / language).mkdir()
        for page in pages:
            if page.is_lesson:
                text = json.dumps(page.notebook, ensure_ascii=False)
                (target / language / page.file).write_text(text, encoding="utf-8")
