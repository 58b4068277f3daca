"""A lesson as a student gets it: a prediction shows neither its result nor its explanation."""

from __future__ import annotations

from html import escape

from ...i18n import _
from .. import ANSWER, PREDICTION
from .updates import Cell, Notebook


def for_student(lesson: Notebook) -> Notebook:
    return lesson | {"cells": [_without_answer(cell) for cell in lesson["cells"]]}


def _without_answer(cell: Cell) -> Cell:
    tags, text = cell["metadata"].get("tags", ()), "".join(cell["source"])
    if PREDICTION in tags and cell["cell_type"] == "code":
        return cell | {"outputs": [], "execution_count": None}
    if ANSWER in tags and cell["cell_type"] == "markdown" and not text.startswith("<details>"):
        label = escape(_("Run the cell above. Then click here for the explanation."))
        return cell | {"source": f"<details><summary>{label}</summary>\n\n{text}\n\n</details>"}
    return cell
