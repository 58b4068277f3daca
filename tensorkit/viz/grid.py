"""A tensor as a grid of cells. What to leave out is decided first, so any size is quick to draw."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np

from ..layout import Shape, row_major
from ..tf.dtypes import Strings
from .scene import (
    NOTHING,
    PAGE_WIDTH,
    Box,
    Cell,
    Path,
    Scene,
    Span,
    Spans,
    Text,
    code,
    column,
    flow,
    text_width,
)
from .style import axis

if TYPE_CHECKING:
    from .._tensor import Tensor

Index: TypeAlias = tuple[int, ...]
Positions: TypeAlias = Sequence[int | None]  # None stands for those that are left out

UNKNOWN = "?"  # in place of a value that was not calculated
CELL_HEIGHT = 34
_GAP = 20  # the room for "…"
_MOST_AXES_WRITTEN = 8


def ends(size: int, most: int) -> Positions:
    """All the positions if there is room for them; otherwise the first few, a gap, and the last."""
    return list(range(size)) if size <= most else [*range(most - 1), None, size - 1]


def around(position: int, first: int, stop: int, most: int) -> Positions:
    """At most `most` neighbouring positions that include `position`, with gaps where more follow."""
    start = max(first, min(position - 1, stop - most))
    end = min(stop, start + most)
    return [*[None] * (start > first), *range(start, end), *[None] * (end < stop)]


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


def visible(shape: Shape, budget: int = 100) -> Visible:
    if 0 in shape:
        return Visible(len(shape), [], [], [])
    *leading, rows, columns = (1, 1)[len(shape) :] + tuple(shape)
    sizes = [math.prod(leading), rows, columns]
    most = [min(size, limit) for size, limit in zip(sizes, (8, 10, 16), strict=True)]
    if most != sizes:  # once something is left out, a few more cells teach nothing
        budget, most[2] = min(budget, 54), min(most[2], 10)
    while math.prod(most) > max(budget, 8):
        most[most.index(max(most))] -= 1
    blocks = [None if each is None else unravel(each, tuple(leading)) for each in ends(sizes[0], most[0])]
    return Visible(len(shape), blocks, ends(rows, most[1]), ends(columns, most[2]))


def values_at(x: Tensor, indices: Iterable[Index]) -> list[Any]:
    """Just these elements. Looking at a picture doesn't count as a transfer."""
    slots = x._memory.library.asarray([x._layout.slot(index) for index in indices], np.int64)
    flat = x._storage.array(row_major((x._storage.buffer.nbytes // x.element_size(),)), x.dtype)
    picked = x._memory.to_host(flat[slots]) if len(slots) else np.empty(0)
    found: list[Any] = (picked.astype(np.float32) if x.dtype.is_half else picked).tolist()
    return (
        [x.dtype.table[each].decode(errors="replace") for each in found]
        if isinstance(x.dtype, Strings)
        else found
    )


def short(value: Any) -> str:
    """A number in few characters, in the style of a printed tensor."""
    if isinstance(value, str) and value != UNKNOWN:
        return repr(value if len(value) <= 12 else value[:11] + "…")
    if isinstance(value, complex):
        imag = short(value.imag)
        return f"{short(value.real)}{'' if imag[0] == '-' else '+'}{imag}j"
    if not isinstance(value, float) or not math.isfinite(value):
        return str(value)
    return f"{value:.4f}".rstrip("0") if value == 0 or 1e-3 <= abs(value) < 1e5 else f"{value:.2e}"


def per_axis(items: Sequence[object], opening: str = "(", closing: str = ")", first_axis: int = 0) -> Spans:
    """A shape, strides or an index, with each item in the colour of its axis."""
    spans = [Span(opening)]
    for dim in ends(len(items), _MOST_AXES_WRITTEN):
        spans += [
            Span("…") if dim is None else Span(str(items[dim]), f"{axis(first_axis + dim)} bold"),
            Span(", "),
        ]
    lone_comma = "," if len(items) == 1 and opening == "(" else ""
    return (*spans[: -1 if items else None], Span(lone_comma + closing))


def element_name(name: str, index: Sequence[object]) -> Spans:
    return (Span(name), *per_axis(index, "[", "]")) if index else (Span(name),)


def cell_width(cells: Iterable[Cell]) -> int:
    return max([34, *(max(text_width(cell.text) + 12, text_width(cell.corner, 10) + 7) for cell in cells)])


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
            blocks.append(column(Scene(0, 50), code("…", style="muted")))
            continue
        label = code(*per_axis([*block, ":", ":"], "[", "]", first_axis), size=13) if block else NOTHING
        blocks.append(column(label, _matrix(shown, block, cells, width, first_axis + shown.ndim - 2), gap=0))
    return flow(blocks, gap=18, width=PAGE_WIDTH)


def _starts(positions: Positions, step: int, origin: int) -> tuple[list[int], int]:
    starts = []
    for position in positions:
        starts.append(origin)
        origin += _GAP if position is None else step
    return starts, origin


def _matrix(shown: Visible, block: Index, cells: Mapping[Index, Cell], width: int, row_axis: int) -> Scene:
    label_width = max(text_width(str(each or 0), 12) for each in shown.rows) + 12 if shown.ndim > 1 else 0
    top = 22 if shown.ndim else 0
    xs, right = _starts(shown.columns, width, label_width)
    ys, bottom = _starts(shown.rows, CELL_HEIGHT, top)
    parts: list[tuple[int, int, Any]] = []

    def label(x: int, y: int, text: object, style: str) -> None:
        parts.append((x, y, Text((Span(str(text)),), 12, f"mid {style}")))

    if shown.ndim:
        parts.append((label_width, top - 3, Path(f"M0 0H{right - label_width}", axis(row_axis + 1))))
        for x, each in zip(xs, shown.columns, strict=True):
            label(
                x + (_GAP if each is None else width) // 2,
                13,
                "…" if each is None else each,
                axis(row_axis + 1),
            )
    if shown.ndim > 1:
        parts.append((label_width - 3, top, Path(f"M0 0V{bottom - top}", axis(row_axis))))
        for y, each in zip(ys, shown.rows, strict=True):
            label(
                (label_width - 6) // 2,
                y + (14 if each is None else 21),
                "⋮" if each is None else each,
                axis(row_axis),
            )
    for (y, row), (x, col) in product(zip(ys, shown.rows, strict=True), zip(xs, shown.columns, strict=True)):
        if row is not None and col is not None:
            parts.append((x, y, Box(cells[shown.index_of(block, row, col)], width, CELL_HEIGHT)))
    return Scene(right, bottom, tuple(parts))
