"""The strides picture: sliders for the shape, the strides and the offset, over a fixed storage."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..i18n import _
from ..layout import Layout, is_contiguous
from ..overlap import overlaps_itself
from .grid import grid, short, values_by_index, visible
from .scene import Cell, Drawing, Spot, column, words
from .strips import User, draw_strip, find_strips, slot_formula
from .style import tint
from .subjects import Subject, subjects, tensor_of
from .widget import Explorer, slider

if TYPE_CHECKING:
    from .._tensor import Tensor

# Where the sliders end, unless the tensor itself is beyond that.
_LARGEST_SIZE, _LARGEST_STEP = 8, 24


def show_strides(input: Tensor) -> Explorer:
    """Try other shapes, strides and offsets over this tensor's storage. The tensor is not changed."""
    (given,) = subjects((input,), {})
    shape, stride, offset = tensor_of(given)._layout
    slots = min(input._storage.buffer.nbytes // input.element_size(), _LARGEST_STEP)
    sizes = [slider(f"shape[{dim}]", size, 1, _LARGEST_SIZE) for dim, size in enumerate(shape)]
    steps = [slider(f"stride[{dim}]", step, 0, slots) for dim, step in enumerate(stride)]
    start = slider(_("offset"), offset, 0, slots)

    def draw() -> Drawing:
        layout = Layout(tuple(each.value for each in sizes), tuple(each.value for each in steps), start.value)
        view = input._view(layout)
        return _draw(Subject(given.name, view, view))

    return Explorer(draw, [*sizes, start, *steps] if len(sizes) == 2 else [*sizes, *steps, start])


def _verdict(layout: Layout, available: int) -> tuple[str, str]:
    """What kind of layout this is, and the style to say it in."""
    last_needed = layout.offset + layout.span() - 1
    if layout.span() and last_needed >= available:
        message = _("Outside the storage: this layout needs slot {slot}, but the last slot is {last}.")
        return message.format(slot=last_needed, last=available - 1), "bad"
    if is_contiguous(layout):
        return _("Contiguous: reading row by row moves one slot at a time."), ""
    if overlaps_itself(layout):
        return _("Overlapping: some elements share a slot."), ""
    return _("Not contiguous: reading row by row jumps around the storage."), ""


def _draw(given: Subject) -> Drawing:
    x = given.tensor
    layout = x._layout
    (strip,) = find_strips([x])
    available = strip.slots.numel()
    shown = visible(x.shape)
    inside = values_by_index(x, [index for index in shown.indices() if layout.slot(index) < available])
    cells = {}
    for index in shown.indices():
        slot = layout.slot(index)
        marks = (strip.mark(slot),)
        text, style = (short(inside[index]), tint(0)) if index in inside else ("✗", "ghost")
        cells[index] = Cell(
            text, style, str(slot), Spot(marks, marks, slot_formula(given.name, layout, index))
        )
    verdict, style = _verdict(layout, available)
    storage = draw_strip(strip, [User(given.name, set(map(layout.slot, inside)))])
    scene = column(
        words(verdict, f"{style} bold"), given.heading(with_strides=True), grid(shown, cells), storage, gap=12
    )
    return Drawing(
        scene, f"{given.description()} {verdict}", _("Point at an element to see how its slot is worked out.")
    )
