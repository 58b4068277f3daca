"""Joining, repeating and reordering. No layout can express these, so each makes a copy."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import reduce
from typing import TYPE_CHECKING

import numpy as np

from .. import dtypes, formats, layout
from ..arguments import Ints, integer, integers, spread, wrap_dim, wrap_dims
from ..base import allocate, common_memory, is_tensor, require_tensor, uninitialised
from ..errors import wrong_type
from .convert import clone
from .core import adopt, cast, copy_of, operation
from .splitting import narrow
from .views import diagonal as diagonal_view
from .views import flatten, reshape, unsqueeze, view
from .write import accepts_out, copy_, zero_

if TYPE_CHECKING:
    from .._tensor import Tensor


def _parts(tensors: Sequence[Tensor], name: str) -> list[Tensor]:
    if not isinstance(tensors, tuple | list):
        raise wrong_type("tensors", "tuple of Tensors", tensors)
    if not tensors:
        raise (ValueError if name == "cat" else RuntimeError)(
            f"torch.{name}(): expected a non-empty list of Tensors"
        )
    return [require_tensor(part, "tensors") for part in tensors]


@accepts_out
def cat(tensors: Sequence[Tensor], dim: int = 0) -> Tensor:
    """Join tensors along a dimension that they already have."""
    given = _parts(tensors, "cat")
    memory = common_memory(*given)
    if not all(part.ndim for part in given):
        raise RuntimeError("zero-dimensional tensor cannot be concatenated")
    dtype = reduce(dtypes.promote_types, {part._dtype for part in given})
    parts = [part for part in given if part._layout.shape != (0,)]  # `tensor([])` joins anything
    if not parts:
        return uninitialised((0,), dtype, memory)
    first, dim = parts[0]._layout.shape, wrap_dim(dim, parts[0].ndim)
    for position, part in enumerate(parts):
        if part.ndim != len(first):
            raise RuntimeError(
                f"Tensors must have same number of dimensions: got {len(first)} and {part.ndim}"
            )
        for axis, (expected, size) in enumerate(zip(first, part._layout.shape, strict=True)):
            if size != expected and axis != dim:
                raise RuntimeError(
                    f"Sizes of tensors must match except in dimension {dim}. Expected size {expected} "
                    f"but got size {size} for tensor number {position} in the list."
                )
    shape = (*first[:dim], sum(part._layout.shape[dim] for part in parts), *first[dim + 1 :])
    seen = {formats.apparent_format(part._layout) for part in given}
    wanted = formats.in_format(shape, seen.pop() if len(seen) == 1 else formats.contiguous_format)
    result = allocate(wanted, dtype, memory)
    np.concatenate([cast(part._array, dtype) for part in parts], axis=dim, out=result._array)
    return result


@accepts_out
def stack(tensors: Sequence[Tensor], dim: int = 0) -> Tensor:
    """Join tensors of the same shape along a new dimension."""
    parts = _parts(tensors, "stack")
    dim = wrap_dim(dim, parts[0].ndim + 1)
    for position, part in enumerate(parts):
        if part.shape != parts[0].shape:
            raise RuntimeError(
                f"stack expects each tensor to be equal size, but got {list(parts[0].shape)} at entry 0 "
                f"and {list(part.shape)} at entry {position}"
            )
    shape = parts[0]._layout.shape
    if dim == len(shape):
        return cat([unsqueeze(part, dim) for part in parts], dim)
    return view(cat(parts, dim), (*shape[:dim], len(parts), *shape[dim:]))


def _at_least(x: Tensor, ndim: int) -> Tensor:
    return x if x.ndim >= ndim else _at_least(unsqueeze(x, 0), ndim)


@accepts_out
def hstack(tensors: Sequence[Tensor]) -> Tensor:
    """Join tensors side by side."""
    parts = [_at_least(part, 1) for part in _parts(tensors, "hstack")]
    return cat(parts, 0 if parts[0].ndim == 1 else 1)


@accepts_out
def vstack(tensors: Sequence[Tensor]) -> Tensor:
    """Join tensors one under the other. A vector counts as one row."""
    return cat([_at_least(part, 2) for part in _parts(tensors, "vstack")])


@accepts_out
def column_stack(tensors: Sequence[Tensor]) -> Tensor:
    """Join tensors side by side. A vector counts as one column."""
    return hstack(
        [
            part if part.ndim > 1 else reshape(part, part.numel(), 1)
            for part in _parts(tensors, "column_stack")
        ]
    )


@accepts_out
def dstack(tensors: Sequence[Tensor]) -> Tensor:
    """Join tensors along their third dimension."""
    parts = [_at_least(part, 2) for part in _parts(tensors, "dstack")]
    return cat([unsqueeze(part, 2) if part.ndim == 2 else part for part in parts], 2)


@operation
def repeat(input: Tensor, *counts: Ints, repeats: Ints | None = None) -> Tensor:
    """Copies of the whole tensor, this many along each dimension. `expand` repeats without copying."""
    times = spread(counts, repeats, "repeats")
    if len(times) < input.ndim:
        raise RuntimeError(
            "Number of dimensions of repeat dims can not be smaller than number of dimensions of tensor"
        )
    layout.check_shape(times)
    source = _at_least(input, len(times))
    pairs = list(zip(times, source.shape, strict=True))
    result = uninitialised(tuple(map(math.prod, pairs)), input._dtype, input._memory)
    # Seen with each dimension split into (copy, position), the result is a plain broadcast.
    blocks = result._array.reshape([size for pair in pairs for size in pair])
    blocks[...] = source._array[(None, slice(None)) * len(pairs) or ...]
    return result


@operation
def tile(input: Tensor, *counts: Ints, dims: Ints | None = None) -> Tensor:
    """Like `repeat`, but leading counts may be left out."""
    times = spread(counts, dims, "dims")
    return repeat(input, (1,) * (input.ndim - len(times)) + times)


@operation
def repeat_interleave(input: Tensor, repeats: int | Tensor, dim: int | None = None) -> Tensor:
    """Repeat each element where it stands: [1, 2] becomes [1, 1, 2, 2]."""
    source, axis = (flatten(input), 0) if dim is None else (input, input._existing_dim(dim))
    if is_tensor(repeats):
        if repeats.ndim > 1 or repeats.numel() not in (1, source.shape[axis]):
            raise RuntimeError("repeats must be 0-dim or 1-dim, with the same size as input along dim")
        if repeats.dtype not in (dtypes.int32, dtypes.int64):
            raise RuntimeError("repeats has to be Long or Int tensor")
        counts = flatten(repeats).tolist()
    else:
        counts = [integer(repeats, "repeats")]
    if min(counts, default=0) < 0:
        raise RuntimeError("repeats can not be negative")
    layout.check_shape((max(counts, default=0), source.numel()))
    repeated = np.repeat(source._array, counts[0] if len(counts) == 1 else counts, axis)
    return adopt(repeated, input._dtype, input._memory)


@operation
def flip(input: Tensor, *axes: Ints, dims: Ints | None = None) -> Tensor:
    """Reverse the order along these dimensions. It copies, because a stride can't be negative."""
    flipped = wrap_dims(spread(axes, dims, "dims"), input.ndim)
    steps = [slice(None, None, -1 if dim in flipped else 1) for dim in range(input.ndim)]
    return copy_of(input._array[(*steps, ...)], input._dtype, input._memory, formats.for_copy(input._layout))


@operation
def fliplr(input: Tensor) -> Tensor:
    """Reverse the order of the columns."""
    if input.ndim < 2:
        raise RuntimeError("Input must be >= 2-d.")
    return flip(input, 1)


@operation
def flipud(input: Tensor) -> Tensor:
    """Reverse the order of the rows."""
    if input.ndim < 1:
        raise RuntimeError("Input must be >= 1-d.")
    return flip(input, 0)


@operation
def roll(input: Tensor, shifts: Ints, dims: Ints = ()) -> Tensor:
    """Shift the elements along dimensions. Those that fall off one end come back at the other."""
    amounts, axes = integers(shifts, "shifts"), integers(dims, "dims")
    if len(amounts) == 1 and not axes:
        return reshape(roll(flatten(input), amounts, 0), input.shape)
    if len(amounts) != len(axes) or not amounts:
        raise RuntimeError(f"shifts and dimensions must align. shifts: {len(amounts)}, dims:{len(axes)}")
    if not input.numel():
        return clone(input)
    for amount, dim in zip(amounts, axes, strict=True):
        size = input.size(dim)
        start = -amount % size
        input = cat([narrow(input, dim, start, size - start), narrow(input, dim, 0, start)], dim)
    return input


def _triangle(x: Tensor, offset: int, *, upper: bool) -> Tensor:
    if x.ndim < 2:
        raise RuntimeError(f"{'triu' if upper else 'tril'}: input tensor must have at least 2 dimensions")
    result = clone(x, memory_format=formats.contiguous_format)
    rows, columns = (x._memory.library.arange(size, dtype=np.int64) for size in x.shape[-2:])
    above = columns - rows[:, None]
    np.copyto(result._array, x._dtype.numpy.type(0), where=above < offset if upper else above > offset)
    return result


@accepts_out
def tril(input: Tensor, diagonal: int = 0) -> Tensor:
    """The lower triangle of a matrix, with zeros above it."""
    return _triangle(input, integer(diagonal, "diagonal"), upper=False)


@accepts_out
def triu(input: Tensor, diagonal: int = 0) -> Tensor:
    """The upper triangle of a matrix, with zeros below it."""
    return _triangle(input, integer(diagonal, "diagonal"), upper=True)


@accepts_out
def diag(input: Tensor, diagonal: int = 0) -> Tensor:
    """From a vector, the matrix that has it as its diagonal. From a matrix, a copy of its diagonal."""
    if input.ndim == 2:
        return clone(diagonal_view(input, diagonal), memory_format=formats.contiguous_format)
    if input.ndim != 1:
        raise RuntimeError(f"diag(): Supports 1D or 2D tensors. Got {input.ndim}D")
    size = input.numel() + abs(integer(diagonal, "diagonal"))
    result = zero_(uninitialised((size, size), input._dtype, input._memory))
    copy_(diagonal_view(result, diagonal), input)
    return result
