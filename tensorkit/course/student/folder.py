"""The student's own copy of the lessons: one file for each, with their work carried through every update.

A file that is not as we last wrote it goes to `.tensorkit/earlier/` before it is replaced.
`.tensorkit/record.json` has the hash of what was last written to each file.
"""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
import re
from pathlib import Path
from typing import Any

from ...i18n import _
from .. import PROGRESS, START_PAGE, CourseError
from .handout import for_student
from .progress import progress
from .saved import MOST_MEGABYTES, UnusableFile, read_notebook
from .unstamped import with_stamp
from .updates import STAMP, Notebook, carry_over, stamped, with_notice

PRIVATE_FOLDER = ".tensorkit"
_FORMAT = 1


def copy_lessons(shipped: Path, folder: Path, *, for_teacher: bool = False) -> list[str]:
    """Bring `folder` up to date. Returns what the student should be told."""
    copy = _Copy(folder)
    for page in pages_to_hand_out(shipped, for_teacher=for_teacher):
        if page.suffix == ".md":
            copy.update_prose(folder / page.name, page.read_bytes())
            continue
        try:
            lesson = read_notebook(
                page, lambda x: stamped(x if for_teacher else for_student(x)), most_megabytes=100
            )
        except UnusableFile as error:
            raise CourseError(f"{page}: {error}") from None
        copy.update_lesson(folder / page.name, lesson)
    copy.show_progress()
    copy.write_record()
    return copy.news


def pages_to_hand_out(shipped: Path, *, for_teacher: bool = False) -> list[Path]:
    left_out = ["README.md"] if for_teacher else ["README.md", "teaching_notes.md"]
    pages = [*shipped.glob("*.ipynb"), *shipped.glob("*.md")]
    return sorted(page for page in pages if page.name not in left_out)


class _Copy:
    def __init__(self, folder: Path) -> None:
        self.folder, self.private = folder, folder / PRIVATE_FOLDER
        self.private.mkdir(parents=True, exist_ok=True)
        self.news: list[str] = []
        try:
            record = json.loads((self.private / "record.json").read_bytes())
            self.written, self.delivered = dict(record["written"]), dict(record["delivered"])
        except (FileNotFoundError, KeyError, TypeError, ValueError):  # then every file counts as edited
            self.written, self.delivered = {}, {}

    def write_record(self) -> None:
        record = {"format": _FORMAT, "written": self.written, "delivered": self.delivered}
        self._write(self.private / "record.json", json.dumps(record, indent=1).encode())

    def update_prose(self, path: Path, content: bytes) -> None:
        twins = self._twins(path)
        if (
            path.is_file()
            and not twins
            and _hash(content) in (self.delivered.get(path.name), _hash(path.read_bytes()))
        ):
            return
        for kept in filter(None, map(self._keep, [path, *twins])):
            self._say_replaced(path, kept)
        self._hand_out(path, content, twins)

    def update_lesson(self, path: Path, lesson: Notebook) -> None:
        twins, result, own_cells, doubled = self._twins(path), lesson, 0, 0
        if not twins and _version_in(path) == lesson["metadata"][STAMP]["version"]:
            return
        for each in [path, *twins]:
            if not (kept := self._keep(each)):
                continue
            try:
                carried = read_notebook(
                    self.folder / kept,
                    lambda work, into=result: carry_over(with_stamp(work, lesson), into),  # type: ignore[misc]
                    most_megabytes=MOST_MEGABYTES,
                )
            except (OSError, UnusableFile):
                result = with_notice(result, "> " + self._say_replaced(path, kept))
                continue
            result, own_cells, doubled = (
                carried.notebook,
                own_cells + carried.own_cells,
                doubled + carried.doubled,
            )
        if own_cells:
            said = [_("This lesson was updated. Your answers and your own cells are in it.")]
            if doubled:
                said.append(_("Where both you and the update changed a cell, yours is under the new one."))
            said.append(
                _("The earlier file is kept in `{folder}`.").format(folder=f"{PRIVATE_FOLDER}/earlier")
            )
            result = with_notice(result, "> " + " ".join(said))
            self.news.append(f"{path.name}: {said[0]}")
        self._hand_out(path, _as_file(result), twins)
        if result is not lesson:  # it holds work, so the next update must read it
            del self.written[path.name]

    def show_progress(self) -> None:
        """The start page opens with today's table, before any cell is run."""
        path = self.folder / f"{START_PAGE}.ipynb"
        table = progress(self.folder)
        data = {"text/markdown": table._repr_markdown_(), "text/plain": repr(table)}

        def refreshed(page: Any) -> bytes:
            for cell in page["cells"]:
                if cell["cell_type"] == "code" and PROGRESS in cell["metadata"].get("tags", ()):
                    shown = [
                        "".join(each.get("data", {}).get("text/markdown", "")) for each in cell["outputs"]
                    ]
                    if shown != [data["text/markdown"]]:
                        cell["outputs"] = [{"output_type": "display_data", "metadata": {}, "data": data}]
                        return _as_file(page)
            return b""

        with contextlib.suppress(FileNotFoundError, UnusableFile):
            if content := read_notebook(path, refreshed, most_megabytes=MOST_MEGABYTES):
                self._write(path, content)

    def _twins(self, path: Path) -> list[Path]:
        """Release 0.1.0 put a new version beside an edited lesson, as NAME.new, NAME.new2 and so on."""
        pattern = re.escape(path.stem) + r"\.new\d*" + re.escape(path.suffix)
        return sorted(each for each in self.folder.iterdir() if re.fullmatch(pattern, each.name))

    def _keep(self, path: Path) -> Path | None:
        """Where, from the lesson folder, the file is now safe. Nowhere, if it holds no work."""
        content = path.read_bytes() if path.is_file() else os.urandom(8)
        if not os.path.lexists(path) or _hash(content) == self.written.get(path.name):
            return None
        kept = self.private / "earlier" / f"{path.stem}.{_hash(content)[:8]}{path.suffix}"
        kept.parent.mkdir(exist_ok=True)
        if path.is_file():
            self._write(kept, content)
        else:  # a folder, or a broken link
            path.rename(kept)
        return kept.relative_to(self.folder)

    def _say_replaced(self, path: Path, kept: Path) -> str:
        message = _("{file} was replaced by its new version. Your version is kept as `{earlier}`.")
        self.news.append(message.format(file=path.name, earlier=kept.as_posix()))
        return self.news[-1]

    def _hand_out(self, path: Path, content: bytes, twins: list[Path]) -> None:
        self._write(path, content)
        self.written[path.name] = self.delivered[path.name] = _hash(content)
        for twin in twins:
            twin.unlink(missing_ok=True)

    def _write(self, path: Path, content: bytes) -> None:
        """All or nothing: a full disk or a crash must not leave half a lesson."""
        unfinished = self.private / f"unfinished-{os.getpid()}"
        with unfinished.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)


def _version_in(path: Path) -> str:
    try:
        return read_notebook(path, lambda x: str(x["metadata"][STAMP]["version"]), most_megabytes=1000)
    except (OSError, UnusableFile):
        return ""


def _as_file(notebook: Notebook) -> bytes:
    return json.dumps(notebook, ensure_ascii=False, indent=1).encode(errors="backslashreplace") + b"\n"


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
