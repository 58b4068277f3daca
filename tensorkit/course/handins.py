"""Finding whose notebook each handed-in file is, and reading the verdicts saved in it. No code is run."""

from __future__ import annotations

import json
import os
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..i18n import _, languages
from . import NOTEBOOKS
from .feedback import VERDICT_FORMAT, VERDICT_TYPE

MOST_BYTES = 50_000_000
_JUNK = re.compile(r"\..*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|.*-checkpoint\.ipynb")
_LESSON_NAMES = "|".join(path.stem.replace("_", "[ _-]?") for path in NOTEBOOKS.glob("en/*.ipynb"))
_LESSON = re.compile(rf"(?:{_LESSON_NAMES})(?:\.new\d*|-Copy\d+|-\d)?", re.IGNORECASE)
# What browsers and learning platforms add to a name. A student's own number is kept: two may share a name.
_ADDITIONS = re.compile(r" ?\(\d+\)|_assignsubmission_file_?|_(?:LATE|late)(?=_\d)")
_SUBMISSION_NUMBER = re.compile(r"(?<=_\d{3})(\d*)_\d{4,}$")


@dataclass
class Student:
    name: str
    files: list[Path] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    seen: set[str] = field(default_factory=set)
    solved: set[str] = field(default_factory=set)
    mistakes: dict[str, str] = field(default_factory=dict)  # for each exercise that was tried and not solved
    spellings: set[str] = field(default_factory=set)


def _entries(folder: Path) -> list[Path]:
    return sorted(each for each in folder.iterdir() if not _JUNK.fullmatch(each.name))


def _files_under(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(each for each in folders if not _JUNK.fullmatch(each))
        yield from (Path(parent, name) for name in sorted(names) if not _JUNK.fullmatch(name))


def _name_in(path: Path) -> str | None:
    """What is left of a file's name without the lesson's name, or None if it names no lesson."""
    rest, count = _LESSON.subn("", _ADDITIONS.sub("", path.stem), 1)
    return _SUBMISSION_NUMBER.sub(r"\1", rest.strip(" _-.")) or None if count else None


def _is_wrapper(entries: list[Path]) -> bool:
    """Whether this is one folder around the whole class, as unzipping leaves."""
    if len(entries) != 1 or not entries[0].is_dir():
        return False
    inside = _entries(entries[0])
    names = {each.name if each.is_dir() else _name_in(each) for each in inside} - {None, *languages()}
    return len(names) > 1 or _is_wrapper(inside)


def find_students(folder: Path) -> list[Student]:
    """A folder is one student, and so is each name in the names of loose files."""
    entries = _entries(folder)
    while _is_wrapper(entries):
        entries = _entries(entries[0])
    students: dict[str, Student] = {}
    for entry in entries:
        found = (
            _ADDITIONS.sub("", entry.name)
            if entry.is_dir() and "_assignsubmission" in entry.name
            else entry.name
            if entry.is_dir()
            else _name_in(entry)
        )
        spelling = found or entry.stem
        name = unicodedata.normalize("NFC", spelling)
        student = students.setdefault(name, Student(name))
        student.files += _files_under(entry) if entry.is_dir() else [entry]
        student.spellings.add(spelling)
        if not found:
            student.notes.append(
                _(
                    "{file}: the name doesn't show both a student and a lesson, so it has a row of its own."
                ).format(file=entry.name)
            )
    for student in students.values():
        if len(student.spellings) > 1:
            student.notes.append(
                _("Names that differ only in how accents are stored were counted as one student.")
            )
        if not student.files:
            student.notes.append(_("Nothing was handed in."))
    return sorted(students.values(), key=lambda each: each.name.casefold())


def _verdicts(path: Path) -> list[dict[str, Any]]:
    """Oldest first. Raises ValueError, with the cause in words, if the file can't be used."""
    if (path.suffix.lower() != ".ipynb" and ".ipynb" not in path.suffixes) or not path.is_file():
        raise ValueError(_("It is not a notebook. If it is an archive, unpack it."))
    if path.stat().st_size > MOST_BYTES:
        raise ValueError(
            _("It is larger than the limit of {megabytes} MB.").format(megabytes=MOST_BYTES // 10**6)
        )
    try:
        outputs = [
            output for cell in json.loads(path.read_bytes())["cells"] for output in cell.get("outputs", [])
        ]
        outputs.sort(key=lambda output: output.get("execution_count") or 0)
        found = [output["data"][VERDICT_TYPE] for output in outputs if VERDICT_TYPE in output.get("data", {})]
        formats = {each["format"] for each in found}
        found = [
            {key: str(each[key]) for key in ("exercise", "status", "mistake")}
            for each in found
            if each["format"] == VERDICT_FORMAT
        ]
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError) as error:
        raise ValueError(
            _("It is damaged: {reason}").format(reason=f"{type(error).__name__}: {error}"[:120])
        ) from None
    if formats - {VERDICT_FORMAT}:
        raise ValueError(_("It was saved by a newer tensorkit. Update tensorkit to read it."))
    if not found and not path.name.startswith("00_start"):
        raise ValueError(_("It has no saved results. Its outputs may have been cleared."))
    return found


def read_hand_in(student: Student) -> None:
    """Fill in what the student solved. An exercise that is correct anywhere counts as solved."""
    first_seen: dict[str, Path] = {}
    for path in student.files:
        if path.suffix == ".md" and (NOTEBOOKS / "en" / path.name).exists():
            continue  # the cheat sheet and the like, in a whole lesson folder
        try:
            verdicts = _verdicts(path)
        except (OSError, ValueError) as error:
            student.notes.append(f"{path.name}: {getattr(error, 'strerror', None) or error}")
            continue
        for earlier in sorted({first_seen.setdefault(each["exercise"], path) for each in verdicts} - {path}):
            note = _("{first} and {second} have the same exercises. The better result was counted.")
            student.notes.append(note.format(first=earlier.name, second=path.name))
        student.solved |= {each["exercise"] for each in verdicts if each["status"] == "correct"}
        student.mistakes |= {
            each["exercise"]: each["mistake"] for each in verdicts if each["status"] == "wrong"
        }
        student.seen |= {each["exercise"] for each in verdicts}
    student.mistakes = {
        name: mistake for name, mistake in student.mistakes.items() if name not in student.solved
    }
