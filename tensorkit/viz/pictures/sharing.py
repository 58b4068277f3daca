"""The storage picture: tensors as grids, over one strip for each storage that they use."""

from __future__ import annotations

from functools import partial
from typing import Any

from ...adapter import Facts, Index, facts_of, library_of
from ...i18n import _
from ..draw.grid import MOST_CELLS, Visible, grid, visible
from ..draw.numbers import Labels, exact
from ..draw.scene import Cell, Drawing, Scene, Span, Spot, column, flow, row
from ..draw.strips import Strip, badge, draw_strip, find_strips, letter, slot_formula
from ..draw.style import tint
from ..draw.subjects import Subject, description, heading, subjects
from ..widget.keyboard import typed_number
from ..widget.picture import Picture

_CELL_BUDGET = 160  # for all the tensors together


def show(*tensors: Any, **named: Any) -> Picture:
    """Draw tensors over the memory that they use: `show(x=x, y=x.t())`. PyTorch's and NumPy's work too.

    Point at an element to see its slot and its aliases. Double-click it to change its value.
    """
    given = subjects(tensors, named)
    return Picture(lambda: _draw(given))


def _write(x: Facts, index: Index, typed: str) -> None:
    number = typed_number(typed)
    try:  # on a spare element first, to tell a bad number from a tensor that can't be changed
        spare = x.value.new_zeros(1) if library_of(x.value) else x.value.dtype.type(0).reshape(1)
        spare[0] = number
    except (OverflowError, RuntimeError, TypeError, ValueError):
        raise ValueError(_("{dtype} can't store this number.").format(dtype=x.dtype)) from None
    facts_of(x.value).write(index, number)


def _draw_tensor(
    name: str, x: Facts, strip: Strip, shown: Visible, values: dict[Index, Any], label: Labels
) -> Scene:
    cells = {}
    for index, value in values.items():
        slots = strip.slots_of(x, index)
        says = slot_formula(name, x.layout, index)
        if slots.start != x.layout.slot(index):
            says += (Span(f" → {letter(strip.number)}[{slots.start}]"),)
        marks = tuple(map(strip.mark, slots))
        edit = partial(_write, x, index) if x.is_editable else None
        spot = Spot(marks, marks, says, edit, exact=exact(value, x.dtype_name))
        cells[index] = Cell(label(value), tint(strip.number), str(slots.start), spot)
    return column(row(heading(name, x, with_strides=True), badge(strip.number), gap=8), grid(shown, cells))


def _draw(given: list[Subject]) -> Drawing:
    names = {each.facts(): each.name for each in given}
    strips = find_strips(list(names))
    strip_of = {x: strip for strip in strips for x in strip.users}
    budget = min(MOST_CELLS, _CELL_BUDGET // len(given))
    shown = {x: visible(x.shape, budget * strip_of[x].element.itemsize // x.itemsize) for x in names}
    values = {x: x.values_by_index(shown[x].indices()) for x in names}
    contents = [
        strip.read(slot for x in strip.users for index in values[x] for slot in strip.slots_of(x, index))
        for strip in strips
    ]
    label = Labels(*(each.values() for each in values.values()), *(each.values() for each in contents))
    panels = [_draw_tensor(name, x, strip_of[x], shown[x], values[x], label) for x, name in names.items()]
    drawn, sentences = [], [description(name, x) for x, name in names.items()]
    for strip, content in zip(strips, contents, strict=True):
        users = [names[x] for x in strip.users]
        drawn.append(draw_strip(strip, users, content, label))
        sentence = _("Storage {letter} is used by: {names}.")
        sentences.append(sentence.format(letter=letter(strip.number), names=", ".join(users)))
    prompt = _(
        "Point at an element, or click here and use the arrow keys. To change a value, double-click "
        "it or press Enter."
    )
    return Drawing(column(flow(panels), flow(drawn), gap=22), " ".join(sentences), prompt)
