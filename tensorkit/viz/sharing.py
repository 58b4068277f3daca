"""The storage picture: tensors as grids, over one strip for each storage that they use."""

from __future__ import annotations

from functools import partial
from typing import Any

from ..i18n import _
from .grid import MOST_CELLS, Index, grid, short, values_at, visible
from .keyboard import typed_number
from .scene import (
    Cell,
    Drawing,
    Scene,
    Span,
    Spot,
    column,
    flow,
    row,
)
from .strips import Strip, User, draw_strip, find_strips, slot_formula
from .style import tint
from .subjects import Subject, subjects
from .widget import Picture

_CELL_BUDGET = 160  # for all the tensors together


def show(*tensors: Any, **named: Any) -> Picture:
    """Draw tensors over the memory that they use: `show(x=x, y=x.t())`. NumPy arrays work too.

    Point at an element to see its slot and its aliases. Double-click it to change its value.
    """
    given = subjects(tensors, named)
    return Picture(lambda: _draw(given))


def _write(target: Any, index: Index, typed: str) -> None:
    target[index] = typed_number(typed)


def _draw_tensor(given: Subject, strip: Strip, budget: int) -> tuple[Scene, User]:
    x = given.tensor
    shown = visible(x.shape, budget * strip.slots.element_size() // x.element_size())
    indices = shown.indices()
    cells = {}
    user = User(given.name, set())
    for index, value, slots in zip(indices, values_at(x, indices), strip.slots_of(x, indices), strict=True):
        says = slot_formula(given.name, x._layout, index)
        if slots.start != x._layout.slot(index):
            says += (Span(f" → {strip.letter}[{slots.start}]"),)
        marks = tuple(map(strip.mark, slots))
        spot = Spot(marks, marks, says, edit=partial(_write, given.original, index))
        cells[index] = Cell(short(value), tint(strip.number), str(slots.start), spot)
        user.slots.update(slots)
    return column(row(given.heading(with_strides=True), strip.badge(), gap=8), grid(shown, cells)), user


def _draw(given: list[Subject]) -> Drawing:
    strips = find_strips([each.tensor for each in given])
    distinct = {strip.number: strip for strip in strips}
    users: dict[int, list[User]] = {number: [] for number in distinct}
    panels = []
    for each, strip in zip(given, strips, strict=True):
        panel, user = _draw_tensor(each, strip, min(MOST_CELLS, _CELL_BUDGET // len(given)))
        panels.append(panel)
        users[strip.number].append(user)
    drawn = [draw_strip(strip, users[number]) for number, strip in distinct.items()]
    sentences = [each.description() for each in given]
    for number, strip in distinct.items():
        names = ", ".join(user.name for user in users[number])
        sentences.append(_("Storage {letter} is used by: {names}.").format(letter=strip.letter, names=names))
    prompt = _(
        "Point at an element, or click here and use the arrow keys. To change a value, double-click "
        "it or press Enter."
    )
    return Drawing(column(flow(panels), flow(drawn), gap=22), " ".join(sentences), prompt)
