"""`tensorkit report`: who solved what, and what cost the class most."""

from __future__ import annotations

import csv
import re
from collections import Counter
from pathlib import Path

from tqdm import tqdm

from ..i18n import _
from . import CourseError
from .exercises import EXERCISES
from .handins import Student, find_students, read_hand_in

_MOST_LISTED = 10
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def _plain(text: str) -> str:
    return _CONTROL_CHARACTERS.sub("\ufffd", text)


def _as_text(text: str) -> str:
    """A spreadsheet runs a cell that starts with one of these as a formula."""
    return ("'" if re.match(r"\s*[=+\-@＝＋－＠]", text) else "") + _plain(text)  # noqa: RUF001


def report(folder: Path, csv_path: Path | None) -> None:
    if csv_path and csv_path.suffix.lower() != ".csv":
        raise CourseError(_("The file name must end in .csv"))
    students = [
        each
        for each in find_students(folder)
        if not (csv_path and [path.resolve() for path in each.files] == [csv_path.resolve()])
    ]
    if not students:
        raise CourseError(_("There are no hand-ins in {folder}").format(folder=folder))
    for student in tqdm(students, leave=False, disable=None):
        read_hand_in(student)
    seen = set().union(*(each.seen for each in students))
    exercises = [name for name in EXERCISES if name in seen] + sorted(seen - EXERCISES.keys())
    print(
        _("These are the results saved in the notebooks. No code was run, so they show progress, not proof.")
    )
    _print_students(students, exercises)
    _print_difficulties(students, exercises)
    if csv_path:
        _write_csv(csv_path, students, exercises)


def _print_students(students: list[Student], exercises: list[str]) -> None:
    print("\n" + _("Exercises solved, for each student:"))
    topics = Counter(name.partition("-")[0] for name in exercises)
    for student in students:
        solved = Counter(name.partition("-")[0] for name in student.solved)
        by_topic = ", ".join(
            f"{topic} {solved[topic]}/{total}" for topic, total in topics.items() if solved[topic]
        )
        print(
            _plain(
                f"{len(student.solved):4}/{len(exercises)}  {student.name}"
                + (f"  ({by_topic})" if by_topic else "")
            )
        )
        for note in student.notes:
            print("        !", _plain(note))


def _print_difficulties(students: list[Student], exercises: list[str]) -> None:
    wrong = Counter(name for each in students for name in each.mistakes)
    unsolved = Counter(name for each in students for name in each.seen - each.solved)
    if unsolved:
        print("\n" + _("The hardest exercises:"))
    for name in sorted(unsolved, key=lambda each: (-wrong[each], -unsolved[each], exercises.index(each)))[
        :_MOST_LISTED
    ]:
        counts = _("wrong: {wrong}, not answered: {unanswered}").format(
            wrong=wrong[name], unanswered=unsolved[name] - wrong[name]
        )
        print(f"      {_plain(name)}  ({counts})")
    mistakes = Counter(pair for each in students for pair in each.mistakes.items())
    if mistakes:
        print("\n" + _("The most common mistakes, with the number of students:"))
    for (name, mistake), count in mistakes.most_common(_MOST_LISTED):
        known = [
            _(each.message)
            for each in (EXERCISES[name].mistakes if name in EXERCISES else ())
            if each.name == mistake
        ]
        print(_plain(f"{count:4}  {name} [{mistake}]  {''.join(known)}".rstrip()))


def _write_csv(path: Path, students: list[Student], exercises: list[str]) -> None:
    """1 is solved, 0 is tried and wrong, and an empty cell is not answered."""
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the mark to read UTF-8
        writer = csv.writer(file)
        writer.writerow([_("student"), _("solved"), *map(_as_text, exercises), _("notes")])
        for student in students:
            marks = [
                1 if name in student.solved else 0 if name in student.mistakes else "" for name in exercises
            ]
            writer.writerow(
                [_as_text(student.name), len(student.solved), *marks, _as_text(" ".join(student.notes))]
            )
