"""`tensorkit report`: who solved what, and what cost the class most."""

from __future__ import annotations

import csv
import re
from collections import Counter
from pathlib import Path

from tqdm import tqdm

from ...i18n import _
from .. import CourseError
from ..exercises import EXERCISES
from .handins import find_hand_ins
from .progress import Progress, read_progress

_MOST_LISTED = 10
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_FORMULA_START = re.compile(r"\s*[=+\-@＝＋－＠]")  # noqa: RUF001


def report(folder: Path, csv_path: Path | None) -> None:
    if csv_path and csv_path.suffix.lower() != ".csv":
        raise CourseError(_("The file name must end in .csv"))
    hand_ins = find_hand_ins(folder)
    if csv_path:  # the table from an earlier run may lie among the hand-ins
        table = [csv_path.resolve()]
        hand_ins = [each for each in hand_ins if [path.resolve() for path in each.files] != table]
    if not hand_ins:
        raise CourseError(_("There are no hand-ins in {folder}").format(folder=folder))
    students = [read_progress(each) for each in tqdm(hand_ins, leave=False, disable=None)]
    seen = {name for student in students for name in student.seen}
    # The course's exercises, in its order, and then the teacher's own.
    exercises = [name for name in EXERCISES if name in seen] + sorted(seen - EXERCISES.keys())
    print(
        _("These are the results saved in the notebooks. No code was run, so they show progress, not proof.")
    )
    _print_students(students, exercises)
    _print_hardest(students, exercises)
    _print_mistakes(students)
    if csv_path:
        _write_csv(csv_path, students, exercises)


def _printable(text: str) -> str:
    """Names come from students' files, and a terminal would obey a control character in one."""
    return _CONTROL_CHARACTERS.sub("\N{REPLACEMENT CHARACTER}", text)


def _topic(exercise_id: str) -> str:
    return exercise_id.partition("-")[0]


def _print_students(students: list[Progress], exercises: list[str]) -> None:
    print("\n" + _("Exercises solved, for each student:"))
    totals = Counter(map(_topic, exercises))
    for student in students:
        line = f"{len(student.solved):4}/{len(exercises)}  {student.name}"
        if solved := Counter(map(_topic, student.solved)):
            by_topic = [f"{topic} {solved[topic]}/{totals[topic]}" for topic in totals if topic in solved]
            line += f"  ({', '.join(by_topic)})"
        print(_printable(line))
        for note in student.notes:
            print("        !", _printable(note))


def _print_hardest(students: list[Progress], exercises: list[str]) -> None:
    wrong = Counter(name for student in students for name in student.mistakes)
    unsolved = Counter(name for student in students for name in student.seen - student.solved)
    hardest = [name for name in exercises if name in unsolved]
    hardest.sort(key=lambda name: (wrong[name], unsolved[name]), reverse=True)
    if hardest:
        print("\n" + _("The hardest exercises:"))
    for name in hardest[:_MOST_LISTED]:
        counts = _("wrong: {wrong}, not answered: {unanswered}").format(
            wrong=wrong[name], unanswered=unsolved[name] - wrong[name]
        )
        print(f"      {_printable(name)}  ({counts})")


def _print_mistakes(students: list[Progress]) -> None:
    mistakes = Counter(pair for student in students for pair in student.mistakes.items())
    if mistakes:
        print("\n" + _("The most common mistakes, with the number of students:"))
    for (name, mistake), count in mistakes.most_common(_MOST_LISTED):
        print(_printable(f"{count:4}  {name} [{mistake}]  {_message_of(name, mistake)}".rstrip()))


def _message_of(exercise_id: str, mistake_name: str) -> str:
    """What the students were told, if it is one of the course's named mistakes."""
    if exercise_id in EXERCISES:
        for mistake in EXERCISES[exercise_id].mistakes:
            if mistake.name == mistake_name:
                return _(mistake.message)
    return ""


def _write_csv(path: Path, students: list[Progress], exercises: list[str]) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the mark to read UTF-8
        writer = csv.writer(file)
        writer.writerow([_("student"), _("solved"), *map(_text_cell, exercises), _("notes")])
        for student in students:
            marks = [_mark(student, name) for name in exercises]
            notes = " ".join(student.notes)
            writer.writerow([_text_cell(student.name), len(student.solved), *marks, _text_cell(notes)])


def _mark(student: Progress, exercise_id: str) -> str:
    if exercise_id in student.solved:
        return "1"
    if exercise_id in student.mistakes:
        return "0"
    return ""  # not answered


def _text_cell(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula. A quote in front stops that."""
    return _printable("'" + text if _FORMULA_START.match(text) else text)
