"""The course: its exercises, and building, copying and opening its lessons."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the notebooks inside the package. In a clone they lie beside it.
NOTEBOOKS = _PACKAGE / "notebooks" if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent / "notebooks"
START_PAGE = "00_start"
NEXT_LESSON = "next-lesson"  # the id of a lesson's last cell, which links to the next one
# Tags of cells: code to predict, the prose that explains its result, and the call of `progress()`.
PREDICTION, ANSWER, PROGRESS = "prediction", "answer", "progress"
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


class CourseError(Exception):
    """A problem that the user can fix. The command prints it as one line, with no traceback."""
