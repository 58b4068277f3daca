"""Finding out whose each handed-in file is, from the names of files and folders."""

from __future__ import annotations

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ...i18n import _, languages
from .. import NOTEBOOKS
from ..student import workfile

_JUNK = re.compile(r"\..*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|.*-checkpoint\.ipynb")
_LESSON_NAMES = "|".join(path.stem.replace("_", "[ _-]?") for path in NOTEBOOKS.glob("en/*.ipynb"))
_LESSON = re.compile(
    rf"(?:{_LESSON_NAMES})(?:\.new\d*|-Copy\d+)?|{workfile.NAME}(?:[ -]\d\d?| copy)*", re.IGNORECASE
)
# What gets added to a name on its way. A student's own number is kept: two may share a name.
_ADDITIONS = re.compile(
    r" ?\(\d+\)"  # a second download
    r"|_assignsubmission_file_?"  # Moodle
    r"|_(?:LATE|late)(?=_\d)"  # Canvas
    r"|^Copy of | - (?:Copy|Copie|복사본|コピー|Bản sao)$"  # a file manager
)
_CANVAS_NAME = re.compile(r"([a-z]+_\d+)_[1-9]\d{4,}(?:_+-\d)?")  # name, student, submission


class HandIn(NamedTuple):
    """Everything that one student handed in."""

    student: str
    files: list[Path]
    notes: list[str]  # for the teacher


def find_hand_ins(folder: Path) -> list[HandIn]:
    """A folder is one student, and so is each name in the names of loose files."""
    entries_of: dict[str, list[Path]] = defaultdict(list)
    is_one = folder.is_file() or workfile.is_unpacked(folder)
    for entry in [folder] if is_one else _without_groups(_unwrapped(_entries(folder))):
        entries_of[_student(entry)].append(entry)
    return [_hand_in(student, entries_of[student]) for student in sorted(entries_of, key=str.casefold)]


def _hand_in(student: str, entries: list[Path]) -> HandIn:
    files = [path for entry in entries for path in _files_in(entry)]
    notes = []
    for entry in entries:
        if not _name_in(entry):
            note = _("{file}: the name doesn't show both a student and a lesson, so it has a row of its own.")
            notes.append(note.format(file=entry.name))
    spellings = {_spelling(entry) for entry in entries}
    if len(spellings) > 1:
        note = _("These names were counted as one student: {names}")
        notes.append(note.format(names=", ".join(sorted(spellings))))
    if not files:
        notes.append(_("Nothing was handed in."))
    return HandIn(student, files, notes)


def _entries(folder: Path) -> list[Path]:
    return sorted(each for each in folder.iterdir() if not _JUNK.fullmatch(each.name))


def _files_in(entry: Path) -> Iterator[Path]:
    if not entry.is_dir():
        yield entry
        return
    for parent, folders, names in os.walk(entry):
        folders[:] = sorted(each for each in folders if not _JUNK.fullmatch(each))
        yield from (Path(parent, name) for name in sorted(names) if not _JUNK.fullmatch(name))


def _name_in(entry: Path) -> str:
    """A folder's name, or what is left of a file's name without the lesson's. Empty, unless it has both."""
    if entry.is_dir() and workfile.NAME not in entry.name:
        return _ADDITIONS.sub("", entry.name) if "_assignsubmission" in entry.name else entry.name
    stem = _ADDITIONS.sub("", entry.name if entry.is_dir() else entry.stem)
    if not _LESSON.search(stem):
        return ""
    return _LESSON.sub("", stem, count=1).strip(" _-.")


def _spelling(entry: Path) -> str:
    return _name_in(entry) or entry.stem


def _student(entry: Path) -> str:
    """The name that all of one student's spellings have in common."""
    name = _spelling(entry)
    if canvas := _CANVAS_NAME.fullmatch(name):
        name = canvas[1]
    return unicodedata.normalize("NFC", name)  # macOS may store a letter and its accent apart


def _holds_lessons(file: Path) -> bool:
    return file.suffix == ".ipynb" or (file.suffix == ".zip" and workfile.NAME in file.name)


def _may_name_a_student(entry: Path) -> bool:
    return entry.is_dir() or (_holds_lessons(entry) and not _LESSON.fullmatch(entry.stem))


def _unwrapped(entries: list[Path]) -> list[Path]:
    """Open one folder around the whole class, as unzipping leaves. One student's lessons stay together."""
    folders = [each for each in entries if each.is_dir()]
    files = [each for each in entries if not each.is_dir()]
    if len(folders) != 1 or any(map(_holds_lessons, files)) or workfile.is_unpacked(folders[0]):
        return entries
    inside = _unwrapped(_entries(folders[0]))
    students = {_spelling(each) for each in inside if _may_name_a_student(each)}
    students -= set(languages())  # the folders that `tensorkit lab` makes
    return files + inside if len(students) > 1 else entries


def _without_groups(entries: list[Path]) -> Iterator[Path]:
    """A folder with downloads under several names is a group of students, unless Moodle made it for one."""
    for entry in entries:
        inside = _entries(entry) if entry.is_dir() and "_assignsubmission" not in entry.name else []
        owners = {workfile.owner_in(each.name) for each in inside} - {""}
        yield from inside if len(owners) > 1 else [entry]
