"""Operations that work along one dimension, on each line of elements by itself, and keep the shape."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from ..arguments import wrap_dim
from ..base import uninitialised
from ..blocks import block_count, in_blocks
from ..dtypes import dtype as DType
from ..memory import Array, as_line
from .core import FLOAT, adopt, check_kind, values, working
from .reduction import for_totals
from .summing import total, widest
from .write import accepts_out

if TYPE_CHECKING:
    from .._tensor import Tensor


def by_lines(
    compute: Callable[[Array], Array], array: Array, axis: int, dtype: Any, length: int | None = None
) -> Array:
    """`compute(array)`, in blocks of whole lines if it is large. `length` is that of a line's result."""
    if array.ndim == 1 or block_count(array, heavy=True) < 2:
        return compute(array)
    shape = list(array.shape)
    if length is not None:
        shape[axis] = length
    result = np.empty(shape, dtype)

    def work(block: Array, part: Array) -> None:
        part[...] = compute(block)

    in_blocks(work, array, result, whole=[axis], heavy=True)
    return result


def _along(x: Tensor, dim: int, result: DType, compute: Callable[[Array, int], Array]) -> Tensor:
    shape, memory = x._layout.shape, x._storage.memory
    axis, array = wrap_dim(dim, len(shape)), as_line(values(x))
    if 0 in shape:
        return uninitialised(shape, result, memory)
    answer = by_lines(lambda block: compute(block, axis), array, axis, working(result).numpy)
    return adopt(answer.reshape(shape), result, memory)


@accepts_out
def cumsum(input: Tensor, dim: int, *, dtype: DType | None = None) -> Tensor:
    """The running total along `dim`."""
    x, result = for_totals(input, dtype)
    return _along(x, dim, result, lambda a, axis: a.cumsum(axis, widest(a)))


@accepts_out
def cumprod(input: Tensor, dim: int, *, dtype: DType | None = None) -> Tensor:
    """The running product along `dim`."""
    x, result = for_totals(input, dtype)
    return _along(x, dim, result, lambda a, axis: a.cumprod(axis, widest(a)))


def _softmax(a: Array, axis: int) -> Array:
    weights = a - a.max(axis, keepdims=True)  # shifted, so that exp can't overflow
    np.exp(weights, out=weights)
    weights /= total(weights, (axis,)).astype(a.dtype)
    return weights


@accepts_out
def softmax(input: Tensor, dim: int, dtype: DType | None = None) -> Tensor:
    """Turn scores into probabilities that add up to 1 along `dim`."""
    x = input if dtype is None else input.to(dtype=dtype)
    if x.numel():
        check_kind("softmax", x._dtype, FLOAT)
    return _along(x, dim, x._dtype, _softmax)
