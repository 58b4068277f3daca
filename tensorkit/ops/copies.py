"""Repeating and reordering. No layout can express these, so each makes a copy."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import dtypes, formats, layout
from ..arguments import Ints, integer, integers, spread, wrap_dims
from ..base import is_tensor, uninitialised
from .convert import clone, row_major_copy
from .core import adopt, copy_of, operation, store
from .joining import cat
from .splitting import narrow
from .views import at_least, flatten, reshape
from .views import diagonal as diagonal_view
from .write import accepts_out, copy_, zero_

if TYPE_CHECKING:
    from .._tensor import Tensor


@operation
def repeat(input: Tensor, *counts: Ints, repeats: Ints | None = None) -> Tensor:
    """Copies of the whole tensor, this many along each dimension. `expand` repeats without copying."""
    times = spread(counts, repeats, "repeats")
    if len(times) < input.ndim:
        raise RuntimeError(
            "Number of dimensions of repeat dims can not be smaller than number of dimensions of tensor"
        )
    layout.check_shape(times)
    source = at_least(input, len(times))
    pairs = list(zip(times, source.shape, strict=True))
    result = uninitialised(tuple(map(math.prod, pairs)), input._dtype, input._memory)
    # Seen with each dimension split into (copy, position), the result is a plain broadcast.
    blocks = result._array.reshape([size for pair in pairs for size in pair])
    one_copy = source._array.reshape([size for length in source.shape for size in (1, length)])
    store(blocks, one_copy, input._dtype)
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
    backwards = input._array[_flipping(input.ndim, flipped)]
    return copy_of(backwards, input._dtype, input._memory, formats.for_copy(input._layout))


@layout.remember
def _flipping(ndim: int, dims: layout.Shape) -> tuple[Any, ...]:
    return (*(slice(None, None, -1 if dim in dims else 1) for dim in range(ndim)), ...)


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
    result = row_major_copy(x)
    rows, columns = (x._memory.library.arange(size, dtype=np.int64) for size in x.shape[-2:])
    edge = rows[:, None] + max(-len(rows), min(offset, len(columns)))  # any further is the same
    np.copyto(result._array, x._dtype.numpy.type(0), where=columns < edge if upper else columns > edge)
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
        return row_major_copy(diagonal_view(input, diagonal))
    if input.ndim != 1:
        raise RuntimeError(f"diag(): Supports 1D or 2D tensors. Got {input.ndim}D")
    size = input.numel() + abs(integer(diagonal, "diagonal"))
    result = zero_(uninitialised((size, size), input._dtype, input._memory))
    copy_(diagonal_view(result, diagonal), input)
    return result
