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
_LESSON = re.compile(rf"(?:{_LESSON_NAMES})(?:\.new\d*|-Copy\d+)?", re.IGNORECASE)
# What browsers and learning platforms add to a name. A student's own number is kept: two may share a name.
_ADDITIONS = re.compile(
    r" ?\(\d+\)|_assignsubmission_file_?|_(?:LATE|late)(?=_\d)"
    r"|^Copy of | - (?:Copy|Copie|복사본|コピー|Bản sao)$"
)
_CANVAS_NAME = re.compile(r"([a-z]+_\d+)_[1-9]\d{4,}(?:_+-\d)?")  # name, student, submission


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
    """A folder's name; or what is left of a file's name without the lesson's, if it has both."""
    if path.is_dir():
        return _ADDITIONS.sub("", path.name) if "_assignsubmission" in path.name else path.name
    rest, count = _LESSON.subn("", _ADDITIONS.sub("", path.stem), 1)
    return (rest.strip(" _-.") or None) if count else None


def _unwrapped(entries: list[Path]) -> list[Path]:
    """Open one folder around the whole class, as unzipping leaves. One student's lessons stay together."""
    folders = [each for each in entries if each.is_dir()]
    others = [each for each in entries if not each.is_dir()]
    if len(folders) != 1 or any(each.suffix == ".ipynb" for each in others):
        return entries
    inside = _unwrapped(_entries(folders[0]))
    named = [
        each
        for each in inside
        if each.is_dir() or (each.suffix == ".ipynb" and not _LESSON.fullmatch(each.stem))
    ]
    return (
        others + inside
        if len({_name_in(each) or each.stem for each in named} - {*languages()}) > 1
        else entries
    )


def find_students(folder: Path) -> list[Student]:
    """A folder is one student, and so is each name in the names of loose files."""
    students: dict[str, Student] = {}
    for entry in _unwrapped(_entries(folder)):
        found = _name_in(entry)
        spelling = found or entry.stem
        canvas = _CANVAS_NAME.fullmatch(spelling)
        name = unicodedata.normalize("NFC", canvas[1] if canvas else spelling)
        student = students.setdefault(name, Student(name))
        student.files += _files_under(entry) if entry.is_dir() else [entry]
        student.spellings.add(spelling)
        if not found:
            note = _("{file}: the name doesn't show both a student and a lesson, so it has a row of its own.")
            student.notes.append(note.format(file=entry.name))
    for student in students.values():
        if len(student.spellings) > 1:
            note = _("These names were counted as one student: {names}")
            student.notes.append(note.format(names=", ".join(sorted(student.spellings))))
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
    if not found and "00_start" not in path.name:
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
