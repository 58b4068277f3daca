"""Carrying a student's work into another version of a lesson.

A lesson is stamped, as it is handed out, with a hash of each cell's text. A cell is the student's own
if it no longer has that hash, so opening or running a lesson is not editing it.

The site runs this one file in the browser, before tensorkit is loaded. It imports nothing of ours.
"""

from __future__ import annotations

import hashlib
import json
from difflib import SequenceMatcher
from typing import Any, NamedTuple

Notebook = dict[str, Any]
Cell = dict[str, Any]

STAMP = "tensorkit"  # its key in a notebook's metadata
_KEPT = {STAMP: "kept"}  # in the metadata of an answer that has no place of its own in the lesson any more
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
    """The lesson as it is handed out. Without execution counts, it shows which cells a student has run."""
    cells = [
        cell | {"execution_count": None} if cell["cell_type"] == "code" else cell
        for cell in _with_ids(lesson["cells"])
    ]
    stamp = {
        "format": _FORMAT,
        "version": _hash(json.dumps(cells, sort_keys=True)),
        "cells": {cell["id"]: _text_hash(cell) for cell in cells},
    }
    return lesson | {"cells": cells, "metadata": lesson["metadata"] | {STAMP: stamp}, "nbformat_minor": 5}


def with_notice(notebook: Notebook, text: str) -> Notebook:
    """A cell at the top that is stamped too, so that the next update removes it."""
    notice = {"cell_type": "markdown", "id": "update-notice", "metadata": {}, "source": text}
    stamp = notebook["metadata"][STAMP]
    stamp = stamp | {"cells": stamp["cells"] | {"update-notice": _text_hash(notice)}}
    cells = _with_ids([notice, *notebook["cells"]])
    return notebook | {"cells": cells, "metadata": notebook["metadata"] | {STAMP: stamp}}


def _handed_out(notebook: Notebook) -> dict[str, str]:
    """Without a stamp that can be read, every cell counts as the student's, which is safe."""
    stamp = notebook["metadata"].get(STAMP, {})
    return dict(stamp["cells"]) if stamp.get("format") == _FORMAT else {}


def carry_over(work: Notebook, into: Notebook) -> Carried:
    """`into`, with all that the student wrote in `work`. It may be a new lesson, or hold work of its own."""
    work, into = (each | {"cells": _with_ids(each["cells"])} for each in (work, into))
    handed_out, new_ids = _handed_out(work), _new_ids(work, into)
    places = {cell["id"]: [cell] for cell in into["cells"]}  # each cell, and those that go under it
    texts = {_text_hash(cell) for cell in into["cells"]}
    top: list[Cell] = []
    place, own_cells, doubled = top, 0, 0
    for cell in work["cells"]:
        text, original = _text_hash(cell), handed_out.get(cell["id"])
        is_own = text != (original or _hash(""))  # Jupyter adds empty cells by itself
        own_cells += is_own
        name = new_ids.get(cell["id"], cell["id"])
        if name not in places:
            if is_own:
                place.append(cell | {"metadata": _KEPT} if original else cell)
            continue
        place = places[name]
        other = place[0]
        if _text_hash(other) == text:
            if cell.get("execution_count") and other["cell_type"] == "code":
                place[0] = other | {key: cell[key] for key in ("execution_count", "outputs")}
        elif _text_hash(other) == original:
            place[0] = cell | {"id": name, "metadata": other["metadata"]}
        elif is_own and text not in texts:
            place.append(cell | {"id": f"yours-{text}", "metadata": _KEPT})
            doubled += 1
    cells = [cell for each in (top, *places.values()) for cell in each]
    return Carried(into | {"cells": _with_ids(cells)}, own_cells, doubled)


def _new_ids(work: Notebook, into: Notebook) -> dict[str, str]:
    """Some editors give a lesson's cells other ids at each save. Those are matched by text and order."""
    old, new = (
        {cell["id"]: stamp[cell["id"]] for cell in notebook["cells"] if cell["id"] in stamp}
        for notebook, stamp in ((work, _handed_out(work)), (into, _handed_out(into)))
    )
    old_ids, new_ids = list(old), list(new)
    in_work, in_into = ({cell["id"] for cell in each["cells"]} for each in (work, into))
    matcher = SequenceMatcher(None, list(old.values()), list(new.values()))
    return {
        was: now
        for first, second, count in matcher.get_matching_blocks()
        for was, now in zip(old_ids[first : first + count], new_ids[second : second + count], strict=True)
        if was not in in_into and now not in in_work
    }


def _with_ids(cells: list[Cell]) -> list[Cell]:
    """Each with an id that no other has. One that is made up here matches none in another version."""
    version = _hash("".join(map(_text_hash, cells)))
    named: dict[str, Cell] = {}
    for number, cell in enumerate(cells):
        name = cell.get("id", f"{version}-{number}")
        while name in named:
            name = _hash(name)
        named[name] = cell | {"id": name}
    return list(named.values())
