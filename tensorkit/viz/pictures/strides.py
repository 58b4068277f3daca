"""The strides picture: sliders for the shape, the strides and the offset, over a fixed storage."""

from __future__ import annotations

from typing import Any

from ...adapter import Facts
from ...core.layout import Layout, is_contiguous
from ...i18n import _
from ...quirks.overlap import overlaps_itself
from ..draw.grid import grid, visible
from ..draw.numbers import Labels
from ..draw.scene import Cell, Drawing, Spot, column, words
from ..draw.strips import draw_strip, find_strips, slot_formula
from ..draw.style import tint
from ..draw.subjects import description, heading, subjects, tensor_of
from ..widget.picture import Explorer, slider

# Where the sliders end, unless the tensor itself is beyond that.
_LARGEST_SIZE, _LARGEST_STEP = 8, 24


def show_strides(input: Any) -> Explorer:
    """Try other shapes, strides and offsets over this tensor's storage. The tensor is not changed."""
    (given,) = subjects((input,), {})
    tensor_of(given)
    x = given.facts()
    shape, stride, offset = x.layout
    slots = min(x.nbytes // x.itemsize, _LARGEST_STEP)
    sizes = [slider(f"shape[{dim}]", size, 1, _LARGEST_SIZE) for dim, size in enumerate(shape)]
    steps = [slider(f"stride[{dim}]", step, 0, slots) for dim, step in enumerate(stride)]
    start = slider(_("offset"), offset, 0, slots)

    def draw() -> Drawing:
        layout = Layout(tuple(each.value for each in sizes), tuple(each.value for each in steps), start.value)
        return _draw(given.name, given.facts().seen_as(layout))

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


def _draw(name: str, x: Facts) -> Drawing:
    layout = x.layout
    (strip,) = find_strips([x])
    shown = visible(x.shape)
    inside = x.values_by_index([index for index in shown.indices() if layout.slot(index) < strip.count])
    contents = strip.read(map(layout.slot, inside))
    label = Labels(inside.values(), contents.values())
    cells = {}
    for index in shown.indices():
        slot = layout.slot(index)
        marks = (strip.mark(slot),)
        text, style = (label(inside[index]), tint(0)) if index in inside else ("✗", "ghost")
        cells[index] = Cell(text, style, str(slot), Spot(marks, marks, slot_formula(name, layout, index)))
    verdict, style = _verdict(layout, strip.count)
    storage = draw_strip(strip, [name], contents, label)
    scene = column(
        words(verdict, f"{style} bold"),
        heading(name, x, with_strides=True),
        grid(shown, cells),
        storage,
        gap=12,
    )
    prompt = _("Point at an element to see how its slot is worked out.")
    return Drawing(scene, f"{description(name, x)} {verdict}", prompt)
