"""Giving a stamp to a lesson that release 0.1.0 handed out without one.

unstamped.txt has the fingerprint of each cell of that release, in every language. It never changes.
"""

from __future__ import annotations

import hashlib
from pathlib import Path

from ..verdicts import verdict_in
from .updates import STAMP, Cell, Notebook, stamped


def _fingerprint(cell: Cell) -> str:
    text = f"{cell.get('id')}\n{''.join(cell['source'])}"
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:10]


def with_stamp(work: Notebook, lesson: Notebook) -> Notebook:
    """`lesson` is today's. A cell that can't be shown to be ours counts as the student's, which is safe."""
    if STAMP in work["metadata"]:
        return work
    released = set(Path(__file__).with_suffix(".txt").read_text(encoding="ascii").split())
    # Where today's cell is as it was then, the student's edit began from that text.
    originals = {
        cell["id"]: cell for cell in (*lesson["cells"], *work["cells"]) if _fingerprint(cell) in released
    }
    stamp = stamped(work | {"cells": list(originals.values())})["metadata"][STAMP]
    cells = [_not_run(cell) if _fingerprint(cell) in released else cell for cell in work["cells"]]
    return work | {"cells": cells, "metadata": work["metadata"] | {STAMP: stamp}}


def _not_run(cell: Cell) -> Cell:
    """Those lessons came with execution counts. Their outputs would give the predictions away."""
    statuses = {verdict_in(output).get("status") for output in cell.get("outputs", [])}
    return cell if statuses & {"correct", "wrong"} else cell | {"execution_count": None}
