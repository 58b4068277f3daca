"""What a student solved, from the verdicts saved in their notebooks. No code is run."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ...i18n import _
from .. import NOTEBOOKS, START_PAGE
from ..student.saved import MOST_MEGABYTES, File, UnusableFile, read_notebook
from ..student.workfile import lessons_in
from ..verdicts import SavedVerdict, verdicts_oldest_first
from .handins import HandIn


@dataclass
class Progress:
    """One student's row of the report."""

    name: str
    notes: list[str]
    seen: set[str] = field(default_factory=set)
    solved: set[str] = field(default_factory=set)
    mistakes: dict[str, str] = field(default_factory=dict)  # for each exercise that was tried and not solved


def read_progress(hand_in: HandIn) -> Progress:
    progress = Progress(hand_in.student, list(hand_in.notes))
    first_file: dict[str, str] = {}  # where each exercise was first seen
    for name, verdicts in _read_files(hand_in.files, progress.notes):
        earlier_files = {first_file[each.exercise] for each in verdicts if each.exercise in first_file}
        for earlier in sorted(earlier_files):
            note = _("{first} and {second} have the same exercises. The better result was counted.")
            progress.notes.append(note.format(first=earlier, second=name))
        for verdict in verdicts:
            first_file.setdefault(verdict.exercise, name)
            _count(verdict, progress)
    return progress


def _read_files(paths: Sequence[File], notes: list[str]) -> Iterator[tuple[str, list[SavedVerdict]]]:
    """Each notebook's name and verdicts. A file that can't be used gets a note instead."""
    for path in paths:
        if path.suffix == ".md" and (NOTEBOOKS / "en" / path.name).exists():
            continue  # the cheat sheet and the like, in a whole lesson folder
        name = path.name if isinstance(path, Path) else f"{Path(str(path.root.filename)).name}/{path.at}"
        try:
            if isinstance(path, Path) and path.suffix.lower() == ".zip" and path.is_file():
                with lessons_in(path) as lessons:
                    yield from _read_files(lessons, notes)
            else:
                yield name, _read_verdicts(path)
        except OSError as error:
            notes.append(f"{name}: {error.strerror or error}")
        except UnusableFile as error:
            notes.append(f"{name}: {error}")


def _count(verdict: SavedVerdict, progress: Progress) -> None:
    """An exercise that is correct anywhere is solved. Otherwise, its latest mistake counts."""
    progress.seen.add(verdict.exercise)
    if verdict.status == "correct":
        progress.solved.add(verdict.exercise)
        progress.mistakes.pop(verdict.exercise, None)
    elif verdict.status == "wrong" and verdict.exercise not in progress.solved:
        progress.mistakes[verdict.exercise] = verdict.mistake


def _read_verdicts(path: File) -> list[SavedVerdict]:
    # A download may add to the suffix, as in 05_views.ipynb.json.
    has_suffix = ".ipynb" in [suffix.lower() for suffix in path.suffixes]
    if not (has_suffix and path.is_file()):
        raise UnusableFile(_("It is not a notebook. If it is an archive, unpack it."))
    verdicts = read_notebook(path, verdicts_oldest_first, most_megabytes=MOST_MEGABYTES)
    # The start page has no exercises, and the site's download has every page that was opened.
    if not verdicts and START_PAGE not in path.name and isinstance(path, Path):
        raise UnusableFile(_("It has no saved results. Its outputs may have been cleared."))
    return verdicts
