"""Inputs beside a result: point at an element of the result, and see what made it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Mapping
from functools import partial
from typing import Any, NamedTuple

from ..i18n import _
from ..layout import Shape
from .grid import Index, Visible, element_name, ends, grid, short, values_at, visible
from .scene import Cell, Scene, Span, Spans, Spot, arrow, box, code, column, flow, row, table, words
from .style import axis, tint
from .subjects import Subject, shorten

BUDGET = 64


class Input(NamedTuple):
    subject: Subject
    group: Callable[[Index], Hashable]  # elements of one group are always used together
    is_chosen: Callable[[Index], bool] | None = None  # by default: whether the chosen result uses it
    stretched_to: Shape | None = None  # then `group` gives the element that each position reads


class Result(NamedTuple):
    subject: Subject
    shown: Visible
    values: Mapping[Index, Any]
    uses: Callable[[Index], list[Hashable]]  # one group from each input
    says: Callable[[Index], Spans]
    is_view: bool = False


class Choice:
    """The result element that the student clicked last."""

    def __init__(self) -> None:
        self.index: Index | None = None

    def choose(self, index: Index) -> None:
        self.index = index

    def among(self, indices: Collection[Index]) -> Index | None:
        return self.index if self.index in indices else next(iter(indices), None)


def draw_relation(inputs: list[Input], result: Result, choice: Choice | None, between: str = "") -> Scene:
    current = choice.among(result.values) if choice else None
    used = None if current is None else result.uses(current)
    panels = []
    for number, each in enumerate(inputs):
        x, cells = each.subject.tensor, {}
        x = x if each.stretched_to is None else x.expand(each.stretched_to)
        shown = visible(x.shape, BUDGET)
        for index, value in zip(shown.indices(), values_at(x, shown.indices()), strict=True):
            marks = (f"{number}:{each.group(index)}",)
            is_chosen = (
                each.is_chosen(index) if each.is_chosen else bool(used and used[number] == each.group(index))
            )
            real: Any = index if each.stretched_to is None else each.group(index)
            is_ghost = sum(real) != sum(index)
            style = "ghost " * is_ghost + ("chosen" if is_chosen else "" if is_ghost else tint(0))
            says = (*element_name(each.subject.name, real), Span(f" = {short(value)}"))
            cells[index] = Cell(short(value), style.strip(), spot=Spot(marks, marks, says))
        panel = column(each.subject.heading(), grid(shown, cells))
        panels.append(_after(code(between, size=22), panel) if number else panel)
    cells = {}
    for index, value in result.values.items():
        lights = (f"={index}", *(f"{number}:{group}" for number, group in enumerate(result.uses(index))))
        spot = Spot(
            lights[:1], lights, result.says(index), click=partial(choice.choose, index) if choice else None
        )
        cells[index] = Cell(
            short(value), "chosen" if index == current else tint(not result.is_view), spot=spot
        )
    panels.append(_after(arrow(), column(result.subject.heading(), grid(result.shown, cells))))
    scene = flow(panels, gap=18)
    return scene if current is None else column(scene, code(*result.says(current)), gap=12)


def _after(sign: Scene, panel: Scene) -> Scene:
    return row(column(Scene(0, 88 - sign.height // 2), sign), panel, gap=18)


def aligned_shapes(named_shapes: list[tuple[str, Shape]]) -> Scene:
    """Shapes lined up from the right, as broadcasting compares them."""
    ndim = max(len(shape) for _name, shape in named_shapes)
    dims = [dim for dim in ends(ndim, 12) if dim is not None]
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
        verdicts.append(
            row(
                Scene((width - 9 * len(text)) // 2, 0),
                code(text, style=f"{axis(dim) if fits else 'bad'} bold"),
                gap=0,
            )
        )
    return table([*lines, [words(_("result"), "muted"), *verdicts]], gap=6, row_gap=4)
