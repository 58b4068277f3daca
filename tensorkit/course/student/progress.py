"""`progress()`: what is solved, from the verdicts saved in the lessons of one folder."""

from __future__ import annotations

import contextlib
import os
import re
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from ...i18n import _
from .. import START_PAGE
from ..verdicts import CHECK_CALL, verdicts_oldest_first
from .saved import MOST_MEGABYTES, UnusableFile, read_notebook

_LINK = re.compile(r"(?m)^- \[(.+)\]\(([^/\\()]+\.ipynb)\)$")
_MARKS = {"correct": "●", "wrong": "◐", "unanswered": "○"}


class Lesson(NamedTuple):
    file: str
    title: str
    statuses: dict[str, str]  # by exercise, in the lesson's order
    cells: dict[str, str]  # the id of the cell that asks each exercise
    problem: str = ""

    @property
    def solved(self) -> int:
        return list(self.statuses.values()).count("correct")

    @property
    def is_begun(self) -> bool:
        return any(status != "unanswered" for status in self.statuses.values())

    def row(self) -> str:
        marks = " ".join(_MARKS[status] for status in self.statuses.values()) or _as_text(self.problem)
        return f"| {self.link()} | {marks} | {self.solved} / {len(self.statuses) or '?'} |"

    def link(self, exercise: str = "") -> str:
        place = f"#cell-id={quote(self.cells[exercise])}" if self.cells.get(exercise) else ""
        return f"[{_as_text(self.title)}]({quote(self.file)}{place})"


def _as_text(text: str) -> str:
    """Markdown reads nothing in it, and neither does MathJax."""
    return re.sub(r"[][<>&|*_`$\\]", lambda found: f"&#{ord(found[0])};", text)


class Progress:
    """A table of the lessons, and a link to go on."""

    def __init__(self, lessons: list[Lesson]) -> None:
        self.lessons = lessons

    def _onwards(self) -> str:
        """To the first open exercise of the furthest lesson that is begun, or else to the next lesson."""
        furthest = max((number for number, each in enumerate(self.lessons) if each.is_begun), default=0)
        for lesson in self.lessons[furthest:] + self.lessons[:furthest]:
            waiting = [name for name, status in lesson.statuses.items() if status != "correct"]
            if waiting or not lesson.statuses:
                link = lesson.link(waiting[0] if lesson.is_begun else "")
                return _("Go on with {lesson}").format(lesson=link)
        return _("You have solved every exercise.")

    def _repr_markdown_(self) -> str:
        if not self.lessons:
            return _as_text(repr(self))
        text = f"**→ {self._onwards()}**"
        rows = [each.row() for each in self.lessons if each.is_begun or each.problem]
        if not rows:
            return text
        key = _("● solved, ◐ tried, ○ not answered. Only what is saved counts.")
        return "\n".join(
            [
                text,
                "",
                "| " + _("Lesson") + " | " + _("Exercises") + " | |",
                "| :-- | :-- | --: |",
                *rows,
                "",
                key,
            ]
        )

    def __repr__(self) -> str:
        lines = [f"{each.title}: {each.solved} / {len(each.statuses) or '?'}" for each in self.lessons]
        return "\n".join(lines) or _("There are no lessons in this folder.")


def progress(folder: str | os.PathLike[str] = ".") -> Progress:
    """Show what you have solved and saved, lesson by lesson, with a link to go on."""
    folder, titles = Path(folder), {}
    with contextlib.suppress(
        OSError, UnusableFile
    ):  # on the site, only this names the lessons not yet opened
        titles = read_notebook(folder / f"{START_PAGE}.ipynb", _linked, most_megabytes=MOST_MEGABYTES)
    files = titles or {path.name: path.stem for path in sorted(folder.glob("[!.]*.ipynb"))}
    return Progress([_read(folder / file, title) for file, title in files.items()])


def _linked(start_page: Any) -> dict[str, str]:
    prose = "\n".join("".join(cell["source"]) for cell in start_page["cells"])
    return {unquote(file): title for title, file in _LINK.findall(prose)}


def _read(path: Path, title: str) -> Lesson:
    unread = Lesson(path.name, title, {}, {})
    try:
        return read_notebook(path, partial(_filled_in, unread), most_megabytes=MOST_MEGABYTES)
    except FileNotFoundError:
        return unread
    except (OSError, UnusableFile) as error:
        return unread._replace(problem=str(error))


def _filled_in(lesson: Lesson, notebook: Any) -> Lesson:
    cells: dict[str, str] = {}
    question = ""  # the prose above a cell
    for cell in notebook["cells"]:
        if cell["cell_type"] != "code":
            question = str(cell.get("id", ""))
            continue
        for call in re.finditer(CHECK_CALL, "".join(cell["source"])):
            cells.setdefault(call["id"], question)
    statuses = dict.fromkeys(cells, "unanswered")
    for exercise, status, _mistake in verdicts_oldest_first(notebook):
        if statuses.get(exercise, "correct") != "correct" and status in ("correct", "wrong"):
            statuses[exercise] = status
    return lesson._replace(statuses=statuses, cells=cells)
