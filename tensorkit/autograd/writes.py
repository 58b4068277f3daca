"""Views and in-place writes.

A write through a view changes the history of its base, and so that of every other view of that base.
Those views catch up when they are next used. A gradient passes between them by way of the slots.
"""

from __future__ import annotations

import tensorkit as torch

from ..core.layout import Layout
from ..core.tensor import Tensor
from ..errors import explained
from ..i18n import _
from . import notes
from .graph import Edge, History, Node, Source, history


def source_of(x: Tensor) -> Source | None:
    """Where the gradient of `x` goes, if it needs one."""
    own, base = x._history, x._base
    if base is not None and base._history and base._history.rewrites != (own.rewrites if own else 0):
        own = _catch_up(x, base)
    if own is None or not own.requires_grad:
        return None
    return own.node or x


def _catch_up(view: Tensor, base: Tensor) -> History:
    own = history(view)
    if own.is_one_of_many or (own.requires_grad and not own.node):
        raise RuntimeError(
            "A view was made by split, unbind or under no_grad, and its base has been modified inplace."
        )
    own.rewrites = base._history.rewrites
    if view._dtype is base._dtype and (source := source_of(base)) is not None:
        set_node(
            view,
            Node("AsStridedBackward0", [(source, base._sketch, through_slots, [view._layout, base._layout])]),
        )
    return own


def set_node(x: Tensor, node: Node) -> None:
    own = history(x)
    if own.node and own.node.retainer:
        node.retainer, own.node.retainer = own.node.retainer, None
    own.node, own.requires_grad = node, True


def check_write(target: Tensor) -> None:
    base = target if target._base is None else target._base
    if source_of(base) is base or source_of(target) is target:
        what = "a leaf Variable" if base is target else "a view of a leaf Variable"
        raise explained(
            RuntimeError(f"{what} that requires grad is being used in an in-place operation."),
            _(notes.LEAF_WRITE),
        )
    if target._history and target._history.is_one_of_many:
        raise RuntimeError(
            "This view is the output of a function that returns multiple views. Such functions do "
            "not allow the "
            "output views to be modified inplace. You should replace the inplace operation by an "
            "out-of-place one."
        )
    if base._dtype is not target._dtype:
        raise RuntimeError("A write through a view with another dtype can't record a gradient.")


def record_write(target: Tensor, node: Node) -> None:
    """`node` made the new values of `target`. The rest of its base keeps its old history."""
    base = target._base
    if base is None:
        base = target
    else:
        layouts, old = [target._layout, base._layout], source_of(base)
        kept: Edge | None = None if old is None else (old, base._sketch, _outside, [*layouts])
        node = Node("CopySlices", [kept, (node, target._sketch, _inside, layouts)])
    set_node(base, node)
    base._history.rewrites += 1


def _over_slots(grad: Tensor, view: Layout, base: Layout) -> Tensor:
    """A new storage, with the gradient of each element of the base in that element's slot."""
    slots = grad.new_zeros(max(each.offset + each.span() for each in (view, base)))
    slots.as_strided(*base).copy_(grad)
    return slots


def _inside(grad: Tensor, view: Layout, base: Layout) -> Tensor:
    return _over_slots(grad, view, base).as_strided(*view)


def _outside(grad: Tensor, view: Layout, base: Layout) -> Tensor:
    slots = _over_slots(grad, view, base)
    slots.as_strided(*view).zero_()
    return slots.as_strided(*base)


def through_slots(grad: Tensor, view: Layout, base: Layout) -> Tensor:
    """From any view to any other. Elements that share a slot add up in it, or share it out."""
    size = max(each.offset + each.span() for each in (view, base))
    numbers = torch.arange(size, device=grad.device)

    def totals(layout: Layout, values: Tensor) -> Tensor:
        return grad.new_zeros(size).index_put_((numbers.as_strided(*layout),), values, accumulate=True)

    return (totals(view, grad) / totals(base, grad.new_ones(()))).as_strided(*base)
