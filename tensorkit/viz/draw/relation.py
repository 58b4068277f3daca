"""Inputs beside a result: point at an element of the result, and see what made it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Mapping
from functools import partial
from typing import Any, NamedTuple

from ...adapter import Facts, Index
from ...core.layout import Shape, expand
from ...i18n import _
from .grid import Visible, element_name, ends, grid, visible
from .numbers import Labels
from .scene import (
    Cell,
    Scene,
    Span,
    Spans,
    Spot,
    arrow,
    beside,
    box,
    code,
    column,
    flow,
    row,
    space,
    table,
    words,
)
from .style import axis, cell_style, tint
from .subjects import heading, shorten

BUDGET = 64  # the cells of each input, and of the result
_SIGN_LEVEL = 88  # from the top of a heading to the first row of its grid
_MOST_AXES_ALIGNED = 12


class Input(NamedTuple):
    name: str
    facts: Facts
    group: Callable[[Index], Hashable]  # elements of one group are always used together
    is_chosen: Callable[[Index], bool] | None = None  # by default: whether the chosen result uses it
    stretched_to: Shape | None = None  # then `group` gives the element that each position reads

    def drawn(self) -> tuple[Visible, dict[Index, Any]]:
        x = self.facts
        if self.stretched_to is not None:
            x = x.seen_as(expand(x.layout, self.stretched_to))
        shown = visible(x.shape, BUDGET)
        return shown, x.values_by_index(shown.indices())


class Result(NamedTuple):
    name: str
    facts: Facts
    shown: Visible
    values: Mapping[Index, Any]
    uses: Callable[[Index], list[Hashable]]  # one group from each input
    says: Callable[[Index, Labels], Spans]
    is_view: bool = False


class Selection:
    """The result element that the student clicked last."""

    def __init__(self) -> None:
        self.index: Index | None = None

    def choose(self, index: Index) -> None:
        self.index = index

    def among(self, indices: Collection[Index]) -> Index | None:
        return self.index if self.index in indices else next(iter(indices), None)


def draw_relation(
    inputs: list[Input], result: Result, selection: Selection | None, between: str = ""
) -> Scene:
    current = selection.among(result.values) if selection else None
    drawn = [each.drawn() for each in inputs]
    label = Labels(result.values.values(), *(values.values() for _shown, values in drawn))
    panels = []
    for number, (each, (shown, values)) in enumerate(zip(inputs, drawn, strict=True)):
        texts = {index: label(value) for index, value in values.items()}
        chosen_group = None if current is None else result.uses(current)[number]
        panel = column(
            heading(each.name, each.facts), grid(shown, _input_cells(each, number, texts, chosen_group))
        )
        panels.append(_after(code(between, size=22), panel) if number else panel)
    panels.append(_after(arrow(), _draw_result(result, current, selection, label)))
    scene = flow(panels, gap=18)
    return scene if current is None else column(scene, code(*result.says(current, label)), gap=12)


def _input_cells(
    given: Input, number: int, texts: dict[Index, str], chosen_group: Hashable
) -> dict[Index, Cell]:
    cells = {}
    for index, text in texts.items():
        group = given.group(index)
        stored: Any = index if given.stretched_to is None else group
        is_chosen = given.is_chosen(index) if given.is_chosen else group == chosen_group
        # Stretching only turns positions into 0, or drops them, so a repeat has a larger sum.
        style = cell_style(tint(0), is_chosen=is_chosen, is_ghost=sum(index) > sum(stored))
        marks = (f"{number}:{group}",)
        says = (*element_name(given.name, stored), Span(f" = {text}"))
        cells[index] = Cell(text, style, spot=Spot(marks, marks, says))
    return cells


def _draw_result(result: Result, current: Index | None, selection: Selection | None, label: Labels) -> Scene:
    background = tint(0 if result.is_view else 1)  # a view has its input's storage, and so its colour
    cells = {}
    for index, value in result.values.items():
        mark = f"={index}"
        used = [f"{number}:{group}" for number, group in enumerate(result.uses(index))]
        click = partial(selection.choose, index) if selection else None
        spot = Spot((mark,), (mark, *used), result.says(index, label), click=click)
        cells[index] = Cell(label(value), cell_style(background, is_chosen=index == current), spot=spot)
    return column(heading(result.name, result.facts), grid(result.shown, cells))


def _after(sign: Scene, panel: Scene) -> Scene:
    return beside(column(space(height=_SIGN_LEVEL - sign.height // 2), sign), panel, gap=18)


def broadcast_origin(shape: Shape, index: Index) -> Index:
    """The element of a tensor of this shape that `index` reads, once the tensor is stretched."""
    own = index[len(index) - len(shape) :]
    return tuple(0 if size == 1 else i for i, size in zip(own, shape, strict=True))


def aligned_shapes(named_shapes: list[tuple[str, Shape]]) -> Scene:
    """Shapes lined up from the right, as broadcasting compares them."""
    ndim = max(len(shape) for _name, shape in named_shapes)
    dims = [dim for dim in ends(ndim, _MOST_AXES_ALIGNED) if dim is not None]
    padded = [(None,) * (ndim - len(shape)) + tuple(shape) for _name, shape in named_shapes]
    width = max([44, *(9 * len(str(size)) + 14 for sizes in padded for size in sizes)])
    lines = []
    for (name, _shape), sizes in zip(named_shapes, padded, strict=True):
        cells = [
            Cell("1", "ghost") if sizes[dim] is None else Cell(str(sizes[dim]), "panel bold") for dim in dims
        ]
        lines.append([code(shorten(name, 24), style="bold"), *(box(cell, width, 28) for cell in cells)])
    verdicts = []
    for dim in dims:
        stretched = {sizes[dim] for sizes in padded} - {None, 1}
        fits = len(stretched) <= 1
        text = str(next(iter(stretched), 1)) if fits else "✗"
        colour = axis(dim) if fits else "bad"
        verdicts.append(row(space((width - 9 * len(text)) // 2), code(text, style=f"{colour} bold"), gap=0))
    return table([*lines, [words(_("result"), "muted"), *verdicts]], gap=6, row_gap=4)
