"""The shape picture: a tensor's grid, and which pair of brackets belongs to which axis."""

from __future__ import annotations

import math
from typing import Any

from ...adapter import Index
from ...i18n import _
from ..draw.grid import MOST_CELLS, element_name, grid, visible
from ..draw.numbers import Labels, exact
from ..draw.scene import (
    NOTHING,
    PAGE_WIDTH,
    Cell,
    Drawing,
    Scene,
    Span,
    Spot,
    code,
    column,
    flow,
    table,
    words,
)
from ..draw.style import axis, tint
from ..draw.subjects import Subject, description, heading, subjects
from ..widget.picture import Picture

_CELL_BUDGET = 300  # for all the tensors together
_MOST_WRITTEN_OUT = 24
_MOST_BRACKETS = 4


def show_shape(*tensors: Any, **named: Any) -> Picture:
    """Draw tensors as grids, with each axis and its brackets in one colour: `show_shape(x)`."""
    given = subjects(tensors, named)
    return Picture(lambda: draw_shapes(given))


def draw_shapes(given: list[Subject]) -> Drawing:
    tensors = [each.facts() for each in given]
    shown = [visible(x.shape, min(MOST_CELLS, _CELL_BUDGET // len(given))) for x in tensors]
    values = [x.values_by_index(part.indices()) for x, part in zip(tensors, shown, strict=True)]
    label = Labels(*(each.values() for each in values))
    panels = []
    for number, (each, x) in enumerate(zip(given, tensors, strict=True)):
        cells = {}
        for index, value in values[number].items():
            marks = (f"{number}{index}",)
            says = (*element_name(each.name, index), Span(f" = {exact(value, x.dtype_name)}"))
            cells[index] = Cell(label(value), tint(0), spot=Spot(marks, marks, says))
        panels.append(
            column(heading(each.name, x), grid(shown[number], cells), _brackets(x.shape, cells), gap=10)
        )
    sentences = [
        description(each.name, x, with_strides=False) for each, x in zip(given, tensors, strict=True)
    ]
    return Drawing(flow(panels, gap=48), " ".join(sentences), _("Point at an element to see its index."))


def _brackets(shape: tuple[int, ...], cells: dict[Index, Cell]) -> Scene:
    """The tensor as it is typed, if it is small, and a key to the colours."""
    if not 0 < len(shape) <= _MOST_BRACKETS:
        return NOTHING
    lines: list[list[Span]] = [[]]

    def write(index: Index) -> None:
        dim = len(index)
        if dim == len(shape):
            lines[-1].append(Span(cells[index].text))
            return
        lines[-1].append(Span("[", f"{axis(dim)} bold"))
        for position in range(shape[dim]):
            if position:
                lines[-1].append(Span(", "))
                if dim == 0 and len(shape) > 1:
                    lines.append([Span(" ")])
            write((*index, position))
        lines[-1].append(Span("]", f"{axis(dim)} bold"))

    is_whole = cells and len(cells) <= _MOST_WRITTEN_OUT and len(cells) == math.prod(shape)
    if is_whole:
        write(())
    key = table(
        (
            code("[ ]", style=f"{axis(dim)} bold"),
            words(_("axis {dim}: size {size}").format(dim=dim, size=size), axis(dim)),
        )
        for dim, size in enumerate(shape)
    )
    typed = column(*(code(*line) for line in lines), gap=0)
    return column(typed if is_whole and typed.width < PAGE_WIDTH else NOTHING, key)
