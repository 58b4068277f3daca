"""Joining several tensors into one. It is always a copy, because a tensor has only one storage."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from .. import dtypes, formats
from ..arguments import wrap_dim
from ..base import common_memory, require_tensor, uninitialised
from ..errors import wrong_type
from ..layout import Shape
from .core import adopt, cast
from .views import at_least, reshape, reshaped, unsqueeze
from .write import accepts_out

if TYPE_CHECKING:
    from .._tensor import Tensor


def _parts(tensors: Sequence[Tensor], name: str) -> Sequence[Tensor]:
    if not isinstance(tensors, (tuple, list)):
        raise wrong_type("tensors", "tuple of Tensors", tensors)
    if not tensors:
        kind = ValueError if name == "cat" else RuntimeError
        raise kind(f"torch.{name}(): expected a non-empty list of Tensors")
    for part in tensors:
        require_tensor(part, "tensors")
    return tensors


def _join(parts: Sequence[Tensor], dim: int) -> Tensor:
    memory, dtype, arrays = common_memory(*parts), parts[0]._dtype, []
    for part in parts:
        if not part._layout.shape:
            raise RuntimeError("zero-dimensional tensor cannot be concatenated")
        if part._dtype is not dtype:
            dtype = dtypes.promote_types(dtype, part._dtype)
        if part._layout.shape != (0,):  # `tensor([])` joins anything
            arrays.append(part._array)
    if not arrays:
        return uninitialised((0,), dtype, memory)
    dim = wrap_dim(dim, arrays[0].ndim)
    try:
        joined = np.concatenate([cast(array, dtype) for array in arrays], dim)
    except ValueError:
        _check_shapes([array.shape for array in arrays], dim)
        raise
    if joined.ndim < 4:  # too few dimensions to be channels-last
        return adopt(joined, dtype, memory)
    seen = {formats.apparent_format(part._layout) for part in parts}
    shared = seen.pop() if len(seen) == 1 else formats.contiguous_format
    return adopt(joined, dtype, memory, formats.in_format(joined.shape, shared))


def _check_shapes(shapes: list[Shape], dim: int) -> None:
    first = shapes[0]
    for position, shape in enumerate(shapes):
        if len(shape) != len(first):
            raise RuntimeError(
                f"Tensors must have same number of dimensions: got {len(first)} and {len(shape)}"
            ) from None
        for axis, (expected, size) in enumerate(zip(first, shape, strict=True)):
            if size != expected and axis != dim:
                raise RuntimeError(
                    f"Sizes of tensors must match except in dimension {dim}. Expected size {expected} "
                    f"but got size {size} for tensor number {position} in the list."
                ) from None


@accepts_out
def cat(tensors: Sequence[Tensor], dim: int = 0) -> Tensor:
    """Join tensors along a dimension that they already have."""
    return _join(_parts(tensors, "cat"), dim)


@accepts_out
def stack(tensors: Sequence[Tensor], dim: int = 0) -> Tensor:
    """Join tensors of the same shape along a new dimension."""
    parts = _parts(tensors, "stack")
    shape = parts[0]._layout.shape
    dim = wrap_dim(dim, len(shape) + 1)
    for position, part in enumerate(parts):
        if part._layout.shape != shape:
            raise RuntimeError(
                f"stack expects each tensor to be equal size, but got {list(shape)} at entry 0 "
                f"and {list(part.shape)} at entry {position}"
            )
    if dim == len(shape):
        return _join([unsqueeze(part, dim) for part in parts], dim)
    return reshaped(_join(parts, dim), (*shape[:dim], len(parts), *shape[dim:]))


@accepts_out
def hstack(tensors: Sequence[Tensor]) -> Tensor:
    """Join tensors side by side."""
    parts = [at_least(part, 1) for part in _parts(tensors, "hstack")]
    return cat(parts, 0 if parts[0].ndim == 1 else 1)


@accepts_out
def vstack(tensors: Sequence[Tensor]) -> Tensor:
    """Join tensors one under the other. A vector counts as one row."""
    return cat([at_least(part, 2) for part in _parts(tensors, "vstack")])


@accepts_out
def column_stack(tensors: Sequence[Tensor]) -> Tensor:
    """Join tensors side by side. A vector counts as one column."""
    parts = _parts(tensors, "column_stack")
    return hstack([part if part.ndim > 1 else reshape(part, part.numel(), 1) for part in parts])


@accepts_out
def dstack(tensors: Sequence[Tensor]) -> Tensor:
    """Join tensors along their third dimension."""
    parts = [at_least(part, 2) for part in _parts(tensors, "dstack")]
    return cat([unsqueeze(part, 2) if part.ndim == 2 else part for part in parts], 2)
