"""A tensor as a grid of cells. What to leave out is decided first, so any size is quick to draw."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import NamedTuple, TypeAlias

from ...adapter import Index
from ...core.layout import Shape
from .scene import (
    NOTHING,
    SMALLEST_FONT,
    Box,
    Cell,
    Part,
    Path,
    Scene,
    Span,
    Spans,
    Text,
    code,
    column,
    flow,
    space,
    text_width,
)
from .style import axis

Positions: TypeAlias = Sequence[int | None]  # None stands for those that are left out

CELL_HEIGHT = 34
MOST_CELLS = 100  # of one tensor
GAP = 20  # the room for "…"
_MOST_AXES_WRITTEN = 8
_MOST_BLOCKS, _MOST_ROWS, _MOST_COLUMNS = 8, 10, 16
_FEWEST_CELLS = 8  # two along each of those three
_CUT_CELLS, _CUT_COLUMNS = 54, 10  # once something is left out, more than these teach nothing


def ends(size: int, most: int) -> Positions:
    """All the positions if there is room for them; otherwise the first few, a gap, and the last."""
    return list(range(size)) if size <= most else [*range(most - 1), None, size - 1]


def around(position: int, first: int, stop: int, most: int) -> Positions:
    """At most `most` neighbouring positions that include `position`, with gaps where more follow."""
    start = max(first, min(position - 1, stop - most))
    end = min(stop, start + most)
    gap_before = [None] if start > first else []
    gap_after = [None] if end < stop else []
    return [*gap_before, *range(start, end), *gap_after]


def unravel(position: int, shape: Shape) -> Index:
    index = []
    for size in reversed(shape):
        position, remainder = divmod(position, size)
        index.append(remainder)
    return tuple(reversed(index))


class Visible(NamedTuple):
    """The part of a tensor that is drawn: a few matrices, and a few rows and columns of each."""

    ndim: int
    blocks: Sequence[Index | None]
    rows: Positions
    columns: Positions

    def index_of(self, block: Index, row: int, column: int) -> Index:
        return (*block, row, column)[-self.ndim :] if self.ndim else ()

    def indices(self) -> list[Index]:
        everything = product(self.blocks, self.rows, self.columns)
        return [self.index_of(b, r, c) for b, r, c in everything if not (b is None or r is None or c is None)]


def visible(shape: Shape, budget: int = MOST_CELLS) -> Visible:
    """As much of this shape as fits in about `budget` cells."""
    if 0 in shape:
        return Visible(len(shape), [], [], [])
    *leading, rows, columns = (1, 1)[len(shape) :] + tuple(shape)  # padded to a matrix
    sizes = [math.prod(leading), rows, columns]
    most = [
        min(size, limit) for size, limit in zip(sizes, (_MOST_BLOCKS, _MOST_ROWS, _MOST_COLUMNS), strict=True)
    ]
    if most != sizes:
        budget = min(budget, _CUT_CELLS)
        most[2] = min(most[2], _CUT_COLUMNS)
    while math.prod(most) > max(budget, _FEWEST_CELLS):
        most[most.index(max(most))] -= 1
    blocks = [None if each is None else unravel(each, tuple(leading)) for each in ends(sizes[0], most[0])]
    return Visible(len(shape), blocks, ends(rows, most[1]), ends(columns, most[2]))


def per_axis(items: Sequence[object], opening: str = "(", closing: str = ")", first_axis: int = 0) -> Spans:
    """A shape, strides or an index, with each item in the colour of its axis."""
    spans = [Span(opening)]
    for dim in ends(len(items), _MOST_AXES_WRITTEN):
        if dim != 0:
            spans.append(Span(", "))
        spans.append(Span("…") if dim is None else Span(str(items[dim]), f"{axis(first_axis + dim)} bold"))
    lone_comma = "," if len(items) == 1 and opening == "(" else ""
    return (*spans, Span(lone_comma + closing))


def element_name(name: str, index: Sequence[object]) -> Spans:
    return (Span(name), *per_axis(index, "[", "]")) if index else (Span(name),)


def cell_width(cells: Iterable[Cell]) -> int:
    """Wide enough for each of these cells, and at least a square."""
    needed = [max(text_width(cell.text) + 12, text_width(cell.corner, SMALLEST_FONT) + 7) for cell in cells]
    return max([CELL_HEIGHT, *needed])


def grid(shown: Visible, cells: Mapping[Index, Cell], first_axis: int = 0) -> Scene:
    """The cells, with each axis numbered in its colour. Beyond two axes, each matrix has a label."""
    if not cells:
        return code("[]", style="muted")
    width = cell_width(cells.values())
    if shown.ndim:
        width = max(width, *(text_width(str(each), 12) + 6 for each in shown.columns if each is not None))
    blocks = []
    for block in shown.blocks:
        if block is None:
            blocks.append(column(space(height=50), code("…", style="muted")))
            continue
        label = code(*per_axis([*block, ":", ":"], "[", "]", first_axis), size=13) if block else NOTHING
        blocks.append(column(label, _matrix(shown, block, cells, width, first_axis + shown.ndim - 2), gap=0))
    return flow(blocks, gap=18)


def _starts(positions: Positions, step: int, origin: int) -> tuple[list[int], int]:
    """Where each row or column starts, and where the last one ends."""
    starts = []
    for position in positions:
        starts.append(origin)
        origin += GAP if position is None else step
    return starts, origin


def _axis_label(text: str, colour: str) -> Text:
    return Text((Span(text),), 12, f"mid {colour}")


def _matrix(shown: Visible, block: Index, cells: Mapping[Index, Cell], width: int, row_axis: int) -> Scene:
    label_width = max(text_width(str(each or 0), 12) for each in shown.rows) + 12 if shown.ndim > 1 else 0
    top = 22 if shown.ndim else 0
    xs, right = _starts(shown.columns, width, label_width)
    ys, bottom = _starts(shown.rows, CELL_HEIGHT, top)
    parts: list[Part] = []
    if shown.ndim:
        colour = axis(row_axis + 1)
        parts.append((label_width, top - 3, Path(f"M0 0H{right - label_width}", colour)))
        for x, each in zip(xs, shown.columns, strict=True):
            text, room = ("…", GAP) if each is None else (str(each), width)
            parts.append((x + room // 2, 13, _axis_label(text, colour)))
    if shown.ndim > 1:
        colour = axis(row_axis)
        parts.append((label_width - 3, top, Path(f"M0 0V{bottom - top}", colour)))
        for y, each in zip(ys, shown.rows, strict=True):
            text, baseline = ("⋮", 14) if each is None else (str(each), 21)
            parts.append(((label_width - 6) // 2, y + baseline, _axis_label(text, colour)))
    for (y, row), (x, col) in product(zip(ys, shown.rows, strict=True), zip(xs, shown.columns, strict=True)):
        if row is not None and col is not None:
            parts.append((x, y, Box(cells[shown.index_of(block, row, col)], width, CELL_HEIGHT)))

    def in_lines(room: int) -> Scene:
        """One row can go on in the next line. More rows would no longer look like a matrix."""
        count = max(1, (room - label_width) // width)
        pieces = [shown.columns[first : first + count] for first in range(0, len(shown.columns), count)]
        lines = (_matrix(shown._replace(columns=each), block, cells, width, row_axis) for each in pieces)
        return column(*lines)._replace(refit=in_lines)

    return Scene(right, bottom, tuple(parts), in_lines if shown.ndim and len(shown.rows) == 1 else None)
