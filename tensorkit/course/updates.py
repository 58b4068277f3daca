"""Carrying a student's work into another version of a lesson.

A lesson is stamped, as it is handed out, with a hash of each cell's text. A cell is the student's own
if it no longer has that hash, so opening or running a lesson is not editing it.

The site runs this one file in the browser, before tensorkit is loaded. It imports nothing of ours.
"""

from __future__ import annotations

import hashlib
import json
from typing import Any, NamedTuple

Notebook = dict[str, Any]
Cell = dict[str, Any]

STAMP = "tensorkit"  # its key in a notebook's metadata
_FORMAT = 1


class Carried(NamedTuple):
    notebook: Notebook
    own_cells: int  # how many cells the student had changed or added
    doubled: int  # how many of those were changed on both sides, and now stand under the other version


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:16]


def _text_hash(cell: Cell) -> str:
    return _hash("".join(cell["source"]))  # a file may hold the text whole, or as a list of lines


def stamped(lesson: Notebook) -> Notebook:
    """The lesson as it is handed out."""
    cells = _with_ids(lesson["cells"])
    stamp = {
        "format": _FORMAT,
        "version": _hash(json.dumps(cells, sort_keys=True)),
        "cells": {cell["id"]: _text_hash(cell) for cell in cells},
    }
    return lesson | {"cells": cells, "metadata": lesson["metadata"] | {STAMP: stamp}, "nbformat_minor": 5}


def _handed_out(notebook: Notebook) -> dict[str, str]:
    """Without a stamp that can be read, every cell counts as the student's, which is safe."""
    stamp = notebook["metadata"].get(STAMP, {})
    return dict(stamp["cells"]) if stamp.get("format") == _FORMAT else {}


def carry_over(work: Notebook, into: Notebook) -> Carried:
    """`into`, with all that the student wrote in `work`. It may be a new lesson, or hold work of its own."""
    handed_out = _handed_out(work)
    places = {
        cell["id"]: [cell] for cell in _with_ids(into["cells"])
    }  # each cell, and those that go under it
    texts = {_text_hash(cell) for cell in into["cells"]}
    top: list[Cell] = []
    place, own_cells, doubled = top, 0, 0
    for cell in _with_ids(work["cells"]):
        name, text = cell["id"], _text_hash(cell)
        is_own = text != handed_out.get(name, _hash(""))  # Jupyter adds empty cells by itself
        own_cells += is_own
        if name not in places:
            place += [cell] * is_own
            continue
        place = places[name]
        other = _text_hash(place[0])
        if other in (text, handed_out.get(name)):
            place[0] = cell | {"metadata": place[0]["metadata"]}  # with the results that the student saved
        elif is_own and text not in texts:
            place.append(cell | {"id": f"yours-{text}"})
            doubled += 1
    cells = [cell for each in (top, *places.values()) for cell in each]
    return Carried(into | {"cells": _with_ids(cells)}, own_cells, doubled)


def _with_ids(cells: list[Cell]) -> list[Cell]:
    """Each with an id that no other has."""
    named: dict[str, Cell] = {}
    for number, cell in enumerate(cells):
        name = cell.get("id", f"cell-{number}")
        while name in named:
            name = _hash(name)
        named[name] = cell | {"id": name}
    return list(named.values())
