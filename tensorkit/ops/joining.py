"""Joining several tensors into one. It is always a copy, because a tensor has only one storage."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

import numpy as np

import tensorkit as torch

from ..arguments import wrap_dim
from ..core import layout
from ..core.dispatch import operation
from ..core.dtypes import promote_types
from ..core.plans import WORTH_ALLOCATING, Compute, Fill, Plan, uninitialised
from ..core.sketch import Sketch, common_memory
from ..core.tensor import Tensor
from ..quirks import formats


def _joined(tensors: Sequence[Sketch], dim: int, in_blocks: bool = True) -> tuple[Plan, Sketch]:
    common_memory(*tensors)
    if not all(each.ndim for each in tensors):
        raise RuntimeError("zero-dimensional tensor cannot be concatenated")
    dtype = reduce(promote_types, {each.dtype for each in tensors})
    parts = [each.cast(dtype) for each in tensors if each.shape != (0,)]  # `tensor([])` joins anything
    if not parts:
        return uninitialised(nothing := tensors[0].new((0,), dtype)), nothing
    first, dim = parts[0].shape, wrap_dim(dim, parts[0].ndim)
    for position, part in enumerate(parts):
        if part.ndim != len(first):
            raise RuntimeError(
                f"Tensors must have same number of dimensions: got {len(first)} and {part.ndim}"
            )
        for axis, (expected, size) in enumerate(zip(first, part.shape, strict=True)):
            if size != expected and axis != dim:
                raise RuntimeError(
                    f"Sizes of tensors must match except in dimension {dim}. Expected size {expected} "
                    f"but got size {size} for tensor number {position} in the list."
                )
    shape = (*first[:dim], sum(each.shape[dim] for each in parts), *first[dim + 1 :])
    seen = {formats.apparent_format(each.layout) for each in tensors}
    result = parts[0].new(
        formats.in_format(shape, seen.pop() if len(seen) == 1 else formats.contiguous_format)
    )
    if result.numel < WORTH_ALLOCATING:
        return Compute(lambda *arrays: np.concatenate(arrays, dim), parts, result), result
    is_one_pass = dim == 0 and all(each.is_contiguous for each in parts)
    whole = (
        [dim] if in_blocks and len(parts) < 10 and not is_one_pass else None
    )  # each block visits every part
    return Fill(
        lambda *arrays: np.concatenate(arrays[:-1], dim, arrays[-1]), result, parts, whole=whole
    ), result


def _casting(plan: Plan) -> Plan:
    plan.casts = True
    return plan


@operation("concat", "concatenate", method=False, out=True)
def cat(tensors: Sequence[Sketch], dim: int = 0) -> Plan:
    """Join tensors along a dimension that they already have."""
    if not tensors:
        raise ValueError("torch.cat(): expected a non-empty list of Tensors")
    return _casting(_joined(tensors, dim)[0])


@operation(method=False, out=True)
def stack(tensors: Sequence[Sketch], dim: int = 0) -> Plan:
    """Join tensors of the same shape along a new dimension."""
    if not tensors:
        raise RuntimeError("stack expects a non-empty TensorList")
    shape, dim = tensors[0].shape, wrap_dim(dim, tensors[0].ndim + 1)
    for position, part in enumerate(tensors):
        if part.shape != shape:
            raise RuntimeError(
                f"stack expects each tensor to be equal size, but got {list(shape)} at entry 0 "
                f"and {list(part.shape)} at entry {position}"
            )
    if dim == len(shape):
        columns = [x.then(lambda a: a[..., None], x.new(layout.unsqueeze(x.layout, dim))) for x in tensors]
        return _casting(_joined(columns, dim, in_blocks=False)[0])
    (plan, joined), stacked = _joined(tensors, dim), (*shape[:dim], len(tensors), *shape[dim:])
    return _casting(plan.viewed_as(joined.new(layout.view(joined.layout, stacked) or stacked)))


def _at_least(tensors: Sequence[Tensor], ndim: int) -> list[Tensor]:
    """Each with as many dimensions of size 1 in front as it needs."""
    if not tensors:
        raise RuntimeError("expected a non-empty list of Tensors")
    return [x[(None,) * (ndim - x.ndim)] if x.ndim < ndim else x for x in tensors]


@operation(method=False, out=True)
def hstack(tensors: Sequence[Tensor]) -> Tensor:
    """Join tensors side by side."""
    parts = _at_least(tensors, 1)
    return torch.cat(parts, 0 if parts[0].ndim == 1 else 1)


@operation("row_stack", method=False, out=True)
def vstack(tensors: Sequence[Tensor]) -> Tensor:
    """Join tensors one under the other. A vector counts as one row."""
    return torch.cat(_at_least(tensors, 2))


@operation(method=False, out=True)
def column_stack(tensors: Sequence[Tensor]) -> Tensor:
    """Join tensors side by side. A vector counts as one column."""
    return hstack([part if part.ndim > 1 else part.reshape(part.numel(), 1) for part in tensors])


@operation(method=False, out=True)
def dstack(tensors: Sequence[Tensor]) -> Tensor:
    """Join tensors along their third dimension."""
    return torch.cat([part.unsqueeze(2) if part.ndim == 2 else part for part in _at_least(tensors, 2)], 2)
