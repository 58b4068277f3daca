"""Adding up many floats, quickly and without drift.

Adding one by one in float32 rounds at every step, and a million steps show it. So short blocks
are summed first, as products with a vector of ones, which BLAS does fast. Only the blocks'
totals are then added in float64.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ..layout import Shape
from ..memory import Array

_BLOCK = 128
_WORTH_BLOCKS = 8192


def widest(array: Array) -> Any:
    return {"f": np.float64, "c": np.complex128}.get(array.dtype.kind, np.int64)


def total(array: Array, dims: Shape) -> Array:
    """The sum over `dims`, which stay in the shape with size 1."""
    is_float = array.dtype.kind == "f"
    if is_float and not isinstance(array, np.ndarray):  # a GPU adds in a tree, which doesn't drift
        return array.sum(dims, keepdims=True)
    if array.size < _WORTH_BLOCKS or not is_float or not array.flags.c_contiguous:
        return array.sum(dims, widest(array), keepdims=True)
    first, last = min(dims), max(dims)
    if last - first >= len(dims):  # they aren't neighbours, so take the last one by itself
        return total(total(array, (last,)), tuple(dim for dim in dims if dim != last))
    before, after = array.shape[:first], array.shape[last + 1 :]
    columns = array.reshape(math.prod(before), -1, math.prod(after))
    blocks, rest = divmod(columns.shape[1], _BLOCK)
    sums = _column_sums(columns[:, blocks * _BLOCK :]) if rest else 0
    if blocks:
        whole = columns[:, : blocks * _BLOCK].reshape(len(columns), blocks, _BLOCK, -1)
        sums = _column_sums(whole).sum(1, np.float64) + sums
    return np.reshape(sums, before + (1,) * len(dims) + after)


def _column_sums(matrices: Array) -> Array:
    ones = np.ones(matrices.shape[-2], matrices.dtype)
    return (matrices[..., 0] @ ones)[..., None] if matrices.shape[-1] == 1 else ones @ matrices
