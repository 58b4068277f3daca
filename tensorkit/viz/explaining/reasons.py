"""What `explain` says of a step: view or copy and why, or why it failed. All of it follows from layouts."""

from __future__ import annotations

import ast
import math
from itertools import pairwise

from ...adapter import Facts, is_readable
from ...core.layout import Layout, broadcast, is_contiguous, row_major, view
from ...i18n import _
from ..draw.grid import unravel
from ..draw.relation import aligned_shapes
from ..draw.scene import NOTHING, Cell, Scene, box, code, column, row, space, table, words
from ..draw.style import tint
from ..draw.subjects import shorten
from .stepping import Snapshot, Step, is_elementwise

_MOST_SLOTS_DRAWN = 12


def verdict(step: Step, result: Snapshot) -> tuple[str, str]:
    """What the step did, and why."""
    outcome, reason = _outcome(step, result)
    if step.changed:
        names = shorten(", ".join(step.changed), 80)
        reason += "\n" + _("The change shows in: {names}").format(names=names)
    return outcome, reason


def _outcome(step: Step, result: Snapshot) -> tuple[str, str]:
    out = result.facts
    if not step.inputs:
        return _("Start"), ""
    if any(x.value is out.value for x in step.inputs):
        if step.wrote:
            return _("In place"), _("This step changes the tensor itself.")
        return _("Same tensor"), _("Nothing has to change, so the tensor itself is returned.")
    if not result.is_new:
        return _("View"), _why_a_view(step, out)
    if _is_indexing(step):
        return _("Copy"), _("A list or a mask can pick any elements, and strides can't describe that.")
    if 0 < len(result.origins) == len(result.values) and not is_elementwise(step.part.node):
        return _("Copy"), _why_a_copy(step, result)
    return _("New tensor"), _("This step writes its result into a new storage.")


def _is_indexing(step: Step) -> bool:
    part = step.part
    return isinstance(part.node, ast.Subscript) and is_readable(part.operands[0].value)


def _long_axes(layout: Layout) -> list[tuple[int, int]]:
    return [axis for axis in zip(layout.shape, layout.stride, strict=True) if axis[0] != 1]


def _why_a_view(step: Step, out: Facts) -> str:
    x = next((each for each in step.inputs if out.shares_storage(each)), None)
    if x is None or type(x) is not type(out):
        return _("No element is copied: the two share their memory.")
    if _is_indexing(step):
        return _("Integers and slices change only the shape, the strides and the offset.")
    before, after = _long_axes(x.layout), _long_axes(out.layout)
    if x.layout != out.layout and (x.dtype, x.address(x.ndim * (0,))) == (
        out.dtype,
        out.address(out.ndim * (0,)),
    ):
        if before == after and x.ndim != out.ndim:
            return _("An axis of size 1 holds no extra elements, so it can come or go freely.")
        if before != after and sorted(before) == sorted(after) and x.ndim == out.ndim:
            return _("The axes change places, and take their strides with them. No element moves.")
        reshaped = view(x.layout, out.shape) if math.prod(x.shape) == math.prod(out.shape) else None
        if reshaped and _long_axes(reshaped) == after:
            return _("Strides can read the same slots, in the same order, in the new shape.")
    if any(size > 1 and not stride for size, stride in after):
        return _("A stride of 0 reads the same slot again and again.")
    return _("This is a new layout over the same storage.")


def _why_a_copy(step: Step, result: Snapshot) -> str:
    out, x = result.facts, next(iter(result.origins.values())).source
    sizes = [math.prod(each.shape) for each in step.inputs]
    if len(sizes) > 1 and sum(sizes) == math.prod(out.shape):
        return _("To be joined, the tensors must lie together in one storage, so they are copied into it.")
    if (x.dtype_name, x.device) != (out.dtype_name, out.device):
        return _("Another dtype or another device needs a new storage.")
    keeps_order = math.prod(x.shape) == math.prod(out.shape) and all(
        row_major(x.shape).slot(result.origins[index].at) == row_major(out.shape).slot(index)
        for index in result.values
    )
    if keeps_order and view(x.layout, out.shape) is None:
        return _(
            "The slots are not evenly spaced in reading order, so the elements are copied in that order."
        )
    if keeps_order and is_contiguous(out.layout) and not is_contiguous(x.layout):
        return _("The input is not contiguous. Its elements are copied in reading order, so the result is.")
    return _("The elements are copied into a new storage. A later change to the input won't reach them.")


def why_it_failed(step: Step, names: list[str]) -> Scene:
    """A picture of why a step failed, where there is one to draw. `names` are those of its inputs."""
    shapes = [x.shape for x in step.inputs]
    if is_elementwise(step.part.node) and len(shapes) == 2:
        try:
            broadcast(*shapes)
        except RuntimeError:
            return aligned_shapes(list(zip(names, shapes, strict=True)))
    if shapes and "view size is not compatible" in str(step.error):
        return _uneven_jumps(step.inputs[0].layout)
    return NOTHING


def _uneven_jumps(layout: Layout) -> Scene:
    even = 1  # how many elements are read before the first jump of another length
    axes = _long_axes(layout)
    for size, stride in reversed(axes):
        if stride != even * axes[-1][1]:
            break
        even *= size
    count = math.prod(layout.shape)
    first = 0 if even < _MOST_SLOTS_DRAWN else even - _MOST_SLOTS_DRAWN // 2
    positions = range(first, min(count, first + _MOST_SLOTS_DRAWN))
    slots = [layout.slot(unravel(position, layout.shape)) for position in positions]
    jumps = [later - earlier for earlier, later in pairwise(slots)]
    width = 9 * len(str(max(slots))) + 26
    marks = [
        code(f"{jump:+}", size=13, style="bold" if jump == jumps[0] else "bad bold")._replace(width=width)
        for jump in jumps
    ]
    earlier, later = (code("…") if is_cut else NOTHING for is_cut in (first > 0, positions.stop < count))
    lines = [
        (
            words(_("slots, in reading order"), "muted"),
            row(earlier, *(box(Cell(str(slot), tint(0)), width, 28) for slot in slots), later, gap=0),
        ),
        (words(_("jumps"), "muted"), row(space(earlier.width + width - 8), *marks, gap=0)),
    ]
    return column(table(lines), words(_("Along one axis, every jump must be the same."), "bold"))
