"""Masks: bool tensors that say which elements to take, to fill, or to choose between."""

from __future__ import annotations

from functools import partial

import numpy as np

import tensorkit as torch

from ..arguments import Number
from ..core import dtypes, layout
from ..core.dispatch import method, named, operation
from ..core.plans import Compute, Fill, Plan
from ..core.sketch import Operand, Sketch, common_memory, sketch_of
from ..core.tensor import Tensor, assemble
from ..quirks.formats import contiguous_format
from .elementwise import Elementwise, promote
from .picking import MASK_DTYPES
from .writes import fitted


def _check_mask(name: str, x: Sketch, mask: Sketch) -> None:
    common_memory(x, mask)
    if mask.dtype is not dtypes.bool_:
        raise RuntimeError(f"{name} only supports boolean masks, but got mask with dtype {mask.dtype.name}")


@operation(function=False)
def masked_fill_(input: Sketch, mask: Sketch, value: Operand) -> Plan:
    """Set the elements where `mask` is true to `value`, in place."""
    _check_mask("masked_fill_", input, mask)
    if value.ndim:
        raise RuntimeError(
            f"masked_fill_ only supports a 0-dimensional value tensor, but got {value.ndim} dimension(s)."
        )
    layout.expand(mask.layout, input.shape)  # the mask must broadcast to the input
    return Fill(
        lambda chosen, element, out: np.copyto(out, element, where=chosen),
        input,
        [mask, fitted(value, input.dtype, input)],
        whole=() if value.is_number else None,
        reads="first",
        shared_slots="if expanded",
    )


@operation()
def masked_fill(input: Tensor, mask: Tensor, value: Tensor | Number) -> Tensor:
    """A copy, with `value` wherever `mask` is true."""
    return (
        torch.broadcast_tensors(input, mask)[0]
        .clone(memory_format=contiguous_format)
        .masked_fill_(mask, value)
    )


@operation(out=True)
def masked_select(input: Sketch, mask: Sketch) -> Plan:
    """A vector of the elements where `mask` is true."""
    _check_mask("masked_select", input, mask)
    if input.shape != mask.shape:
        expand = partial(np.broadcast_to, shape=layout.broadcast(input.shape, mask.shape))
        return Compute(lambda a, chosen: expand(a)[expand(chosen)], [input, mask], input.dtype)
    if not input.is_contiguous:
        return Compute(lambda a, chosen: a[chosen], [input, mask], input.dtype)
    # Quicker than `a[chosen]`, which takes a decision at each element that the processor can't guess.
    return Compute(lambda a, chosen: a.ravel()[chosen.ravel().nonzero()], [input, mask], input.dtype)


@operation(out=True, returns="Tensor | tuple[Tensor, ...]")
def nonzero(input: Sketch, *, as_tuple: bool = False) -> Plan:
    """The index of each non-zero element: one row each or, with `as_tuple`, one tensor for each dimension."""
    line = input.widened().as_line()
    width = line.ndim if as_tuple else input.ndim

    def as_rows(stored: Tensor) -> Tensor | tuple[Tensor, ...]:
        count = stored._sketch.numel // line.ndim  # PyTorch stores them column by column
        rows = assemble(stored._storage, sketch_of((count, width), (1, count), dtypes.int64, input.memory))
        return rows.unbind(1) if as_tuple else rows

    return Compute(lambda a: np.concatenate(a.nonzero()), [line], dtypes.int64).then(as_rows)


@operation()
def argwhere(input: Sketch) -> Plan:
    """The index of each non-zero element, one row each."""
    return nonzero(input)


@operation(method=False, out=True, returns="Tensor | tuple[Tensor, ...]")
def where(condition: Sketch, input: Operand | None = None, other: Operand | None = None) -> Plan:
    """`input` where `condition` is true, and `other` elsewhere. With a condition alone, its true indices."""
    if input is None and other is None:
        return nonzero(condition, as_tuple=True)
    if input is None or other is None:
        raise TypeError("where() takes a condition alone, or with both input and other")
    if condition.dtype not in MASK_DTYPES:
        raise RuntimeError(
            "where expected condition to be a boolean tensor, but got a tensor with dtype "
            f"{condition.dtype.legacy_name}"
        )
    common = promote(input, other)
    choices = [
        fitted(each, common, each) if each.is_number and not common.is_half else each
        for each in (input, other)
    ]
    return Elementwise("where", np.where, choices, common=common, mask=condition)


@method
@named("where", "This tensor's elements where `condition` is true, and `other`'s elsewhere.")
def _where(input: Tensor, condition: Tensor, other: Tensor | Number) -> Tensor:
    return torch.where(condition, input, other)
