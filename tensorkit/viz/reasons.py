"""What `explain` says of a step: view or copy and why, or why it failed."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

from ..base import is_tensor
from ..i18n import _
from .grid import unravel
from .relation import aligned_shapes
from .scene import NOTHING, Cell, Scene, box, code, column, row, space, table, words
from .stepping import INDEXING, Step
from .style import tint

if TYPE_CHECKING:
    from .._tensor import Tensor

# fmt: off
CONVERSIONS = {
    "to", "cpu", "cuda", "type", "type_as",
    "bool", "byte", "char", "short", "int", "long",
    "half", "bfloat16", "float", "double", "cfloat", "cdouble",
}
# These fill a new storage with elements that exist already. Other steps calculate new values.
_COPYING = {
    "cat", "stack", "hstack", "vstack", "dstack", "column_stack",
    "repeat", "repeat_interleave", "tile", "flip", "fliplr", "flipud", "roll", "tril", "triu", "diag",
    "index_select", "take", "gather", "scatter", "scatter_add", "masked_fill", "masked_select", "where",
}
# fmt: on
_RESHAPES = {"view", "view_as", "reshape", "reshape_as", "flatten", "unflatten", "ravel"}
_REORDERINGS = {"t", "T", "mT", "transpose", "permute", "movedim", "swapaxes"}
_MOST_SLOTS_DRAWN = 12


def verdict(before: Step, step: Step) -> tuple[str, str]:
    """What the step did, and why. Whether it is a view is read off the result, never off its name."""
    if step.result is before.result:
        if step.name.endswith("_"):
            return _("In place"), _("This step changes the tensor itself, and returns it.")
        return _("Same tensor"), _("Nothing has to change, so the tensor itself is returned.")
    if step.storage is before.storage:
        return _("View"), _why_a_view(step.name, before.seen, step.seen)
    if reason := _why_a_copy(step.name, before.seen, step.seen):
        return _("Copy"), reason
    is_copy = step.name in _COPYING or step.name in CONVERSIONS
    return _("Copy") if is_copy else _("New tensor"), _("This step writes its result into a new storage.")


def _why_a_view(name: str, x: Tensor, result: Tensor) -> str:
    if name in _REORDERINGS:
        return _("The axes change places, and take their strides with them. No element moves.")
    if name in _RESHAPES and result.dtype is x.dtype:
        return _("Strides can read the same slots, in the same order, in the new shape.")
    if name == INDEXING:
        return _("Integers and slices change only the shape, the strides and the offset.")
    if name in ("squeeze", "unsqueeze"):
        return _("An axis of size 1 holds no extra elements, so it can come or go freely.")
    if 0 in result.stride():
        return _("A stride of 0 reads the same slot again and again.")
    return _("This is a new layout over the same storage.")


def _why_a_copy(name: str, x: Tensor, result: Tensor) -> str | None:
    if name in _RESHAPES:
        return _(
            "The slots are not evenly spaced in reading order, so the elements are copied in that order."
        )
    if name == INDEXING:
        return _("A list or a mask can pick any elements, and strides can't describe that.")
    if name == "contiguous":
        return _("The input is not contiguous, so its elements are copied in reading order.")
    if name == "clone":
        return _("clone() always makes a new storage.")
    if name in CONVERSIONS and (result.dtype != x.dtype or result.device != x.device):
        return _("Another dtype or another device needs a new storage.")
    return None


def why_it_failed(x: Tensor, step: Step) -> Scene:
    """A picture of why a step failed, where there is one to draw."""
    if is_tensor(step.operand):
        return aligned_shapes([("…", x.shape), (step.text, step.operand.shape)])
    if "view size is not compatible" in str(step.result):
        return _uneven_jumps(x)
    return NOTHING


def _uneven_jumps(x: Tensor) -> Scene:
    slots = [
        x._layout.slot(unravel(position, x.shape)) for position in range(min(x.numel(), _MOST_SLOTS_DRAWN))
    ]
    jumps = [later - earlier for earlier, later in pairwise(slots)]
    width = 9 * len(str(max(slots))) + 26
    marks = [
        code(f"{jump:+}", size=13, style="bold" if jump == jumps[0] else "bad bold")._replace(width=width)
        for jump in jumps
    ]
    more = code("…") if x.numel() > len(slots) else NOTHING
    lines = [
        (
            words(_("slots, in reading order"), "muted"),
            row(*(box(Cell(str(slot), tint(0)), width, 28) for slot in slots), more, gap=0),
        ),
        (words(_("jumps"), "muted"), row(space(width - 8), *marks, gap=0)),
    ]
    return column(table(lines), words(_("Along one axis, every jump must be the same."), "bold"))
