"""The shape picture: a tensor's grid, and which pair of brackets belongs to which axis."""

from __future__ import annotations

import math
from typing import Any

from ..i18n import _
from .grid import MOST_CELLS, Index, element_name, grid, short, values_by_index, visible
from .scene import NOTHING, PAGE_WIDTH, Cell, Drawing, Scene, Span, Spot, code, column, flow, table, words
from .style import axis, tint
from .subjects import Subject, subjects
from .widget import Picture

_CELL_BUDGET = 300  # for all the tensors together
_MOST_WRITTEN_OUT = 24
_MOST_BRACKETS = 4


def show_shape(*tensors: Any, **named: Any) -> Picture:
    """Draw tensors as grids, with each axis and its brackets in one colour: `show_shape(x)`."""
    given = subjects(tensors, named)
    return Picture(lambda: _draw(given))


def _draw(given: list[Subject]) -> Drawing:
    panels = []
    for number, each in enumerate(given):
        shown = visible(each.tensor.shape, min(MOST_CELLS, _CELL_BUDGET // len(given)))
        values = values_by_index(each.tensor, shown.indices())
        cells = {}
        for index, value in values.items():
            marks = (f"{number}{index}",)
            says = (*element_name(each.name, index), Span(f" = {short(value)}"))
            cells[index] = Cell(short(value), tint(0), spot=Spot(marks, marks, says))
        panels.append(
            column(each.heading(), grid(shown, cells), _brackets(each.tensor.shape, values), gap=10)
        )
    description = " ".join(each.description(with_strides=False) for each in given)
    return Drawing(flow(panels, gap=48), description, _("Point at an element to see its index."))


def _brackets(shape: tuple[int, ...], values: dict[Index, Any]) -> Scene:
    """The tensor as it is typed, if it is small, and a key to the colours."""
    if not 0 < len(shape) <= _MOST_BRACKETS:
        return NOTHING
    lines: list[list[Span]] = [[]]

    def write(index: Index) -> None:
        dim = len(index)
        if dim == len(shape):
            lines[-1].append(Span(short(values[index])))
            return
        lines[-1].append(Span("[", f"{axis(dim)} bold"))
        for position in range(shape[dim]):
            if position:
                lines[-1].append(Span(", "))
                if dim == 0 and len(shape) > 1:
                    lines.append([Span(" ")])
            write((*index, position))
        lines[-1].append(Span("]", f"{axis(dim)} bold"))

    is_whole = values and len(values) <= _MOST_WRITTEN_OUT and len(values) == math.prod(shape)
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
