"""The record that `check` saves in a cell's output. It is the only store of what a student has solved."""

from __future__ import annotations

from typing import Any, NamedTuple

from ..i18n import _
from .student.saved import UnusableFile

VERDICT_TYPE = "application/vnd.tensorkit.verdict+json"
VERDICT_FORMAT = 1
# The start of a call of `check`, in a cell's code.
CHECK_CALL = r"""\bcheck\(\s*["'](?P<id>[^"']+)["']"""


class SavedVerdict(NamedTuple):
    exercise: str
    status: str
    mistake: str


def verdict_in(output: dict[str, Any]) -> dict[str, Any]:
    """The record that a `Verdict` saved in a cell's output. It is empty for any other output."""
    return dict(output.get("data", {}).get(VERDICT_TYPE, {}))


def verdicts_oldest_first(notebook: Any) -> list[SavedVerdict]:
    cells = sorted(notebook["cells"], key=lambda cell: cell.get("execution_count") or 0)
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    records = [record for record in map(verdict_in, outputs) if record]
    if any(record["format"] != VERDICT_FORMAT for record in records):
        raise UnusableFile(_("It was saved by a newer tensorkit. Update tensorkit to read it."))
    # A browser's kernel leaves out a field that is None.
    return [
        SavedVerdict(str(each["exercise"]), str(each["status"]), str(each.get("mistake"))) for each in records
    ]
