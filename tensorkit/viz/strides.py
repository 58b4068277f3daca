"""The strides picture: sliders for the shape, the strides and the offset, over a fixed storage."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..i18n import _
from ..layout import Layout, is_contiguous
from ..overlap import overlaps_itself
from .grid import element_name, grid, short, values_at, visible
from .scene import Cell, Drawing, Span, Spot, column, words
from .sharing import draw_strip, find_strips, formula
from .style import tint
from .subjects import Subject, subjects, tensor_of
from .widget import Explorer, slider

if TYPE_CHECKING:
    from .._tensor import Tensor


def show_strides(input: Tensor) -> Explorer:
    """Try other shapes, strides and offsets over this tensor's storage. The tensor is not changed."""
    (given,) = subjects((input,), {})
    shape, stride, offset = tensor_of(given)._layout
    slots = min(input._storage.buffer.nbytes // input.element_size(), 24)
    sizes = [slider(f"shape[{dim}]", size, 1, 8) for dim, size in enumerate(shape)]
    steps = [slider(f"stride[{dim}]", step, 0, slots) for dim, step in enumerate(stride)]
    start = slider(_("offset"), offset, 0, slots)

    def draw() -> Drawing:
        layout = Layout(tuple(each.value for each in sizes), tuple(each.value for each in steps), start.value)
        view = input._view(layout)
        return _draw(Subject(given.name, view, view))

    return Explorer(draw, [*sizes, start, *steps] if len(sizes) == 2 else [*sizes, *steps, start])


def _draw(given: Subject) -> Drawing:
    x, (strip,) = given.tensor, find_strips([given.tensor])
    layout, available, shown = x._layout, strip.slots.numel(), visible(x.shape)
    inside = [index for index in shown.indices() if layout.slot(index) < available]
    texts, cells = dict(zip(inside, map(short, values_at(x, inside)), strict=True)), {}
    for index in shown.indices():
        slot = layout.slot(index)
        marks = strip.marks(range(slot, slot + 1))
        spot = Spot(marks, marks, (*element_name(given.name, index), Span(" → "), *formula(layout, index)))
        cells[index] = Cell(texts.get(index, "✗"), tint(0) if index in texts else "ghost", str(slot), spot)
    if layout.span() and layout.offset + layout.span() > available:
        style, message = (
            "bad",
            _("Outside the storage: this layout needs slot {slot}, but the last slot is {last}."),
        )
    elif is_contiguous(layout):
        style, message = "", _("Contiguous: reading row by row moves one slot at a time.")
    elif overlaps_itself(layout):
        style, message = "", _("Overlapping: some elements share a slot.")
    else:
        style, message = "", _("Not contiguous: reading row by row jumps around the storage.")
    verdict = message.format(slot=layout.offset + layout.span() - 1, last=available - 1)
    storage = draw_strip(strip, [(given.name, set(map(layout.slot, inside)))])
    scene = column(
        words(verdict, f"{style} bold"), given.heading(with_strides=True), grid(shown, cells), storage, gap=12
    )
    return Drawing(
        scene, f"{given.description()} {verdict}", _("Point at an element to see how its slot is worked out.")
    )
