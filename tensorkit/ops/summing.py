"""Adding up many floats, quickly and without drift.

Adding one by one in float32 rounds at every step, and a million steps show it. So short runs
are summed first, as products with a vector of ones, which BLAS does fast. Only the runs'
totals are then added in float64.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ..layout import Shape
from ..memory import Array

_RUN = 128
_RUN_IN_A_ROW = 512  # can be longer, because BLAS deals a row out among several running totals
WORTH_BLAS = 8192  # elements
_WIDEST = {"f": np.float64, "c": np.complex128}


def widest(array: Array) -> Any:
    return _WIDEST.get(array.dtype.kind, np.int64)


def total(array: Array, dims: Shape) -> Array:
    """The sum over `dims`, which stay in the shape with size 1."""
    is_float = array.dtype.kind == "f"
    if is_float and not isinstance(array, np.ndarray):  # a GPU adds in a tree, which doesn't drift
        return array.sum(dims, keepdims=True)
    if is_float and array.size >= WORTH_BLAS:
        order = sorted(range(array.ndim), key=array.strides.__getitem__, reverse=True)
        in_memory_order = array.transpose(order)
        if in_memory_order.flags.c_contiguous:
            sums = _contiguous_total(in_memory_order, sorted(map(order.index, dims)))
            return sums.transpose([order.index(dim) for dim in range(array.ndim)])
    return array.sum(dims, widest(array), keepdims=True)


def _contiguous_total(array: Array, dims: list[int]) -> Array:
    first, last = dims[0], dims[-1]
    if last - first >= len(dims):  # they aren't neighbours, so take the last one by itself
        return total(_contiguous_total(array, [last]), tuple(dims[:-1]))
    before, after = array.shape[:first], array.shape[last + 1 :]
    matrices = array.reshape(math.prod(before), -1, math.prod(after))
    count, length, width = matrices.shape
    # `_row_sums` takes a step in Python for each run of a row, which only many rows repay.
    has_many_rows = width == 1 and count > length // _RUN
    sums = _row_sums(matrices[..., 0]) if has_many_rows else _column_sums(matrices)
    return sums.reshape(before + (1,) * len(dims) + after)


def _row_sums(rows: Array) -> Array:
    ones = np.ones(_RUN_IN_A_ROW, rows.dtype)
    runs = [rows[:, start : start + _RUN_IN_A_ROW] for start in range(0, rows.shape[1], _RUN_IN_A_ROW)]
    sums = [run @ ones[: run.shape[1]] for run in runs]
    return sums[0] if len(sums) == 1 else np.sum(sums, 0, np.float64)


def _column_sums(matrices: Array) -> Array:
    """Down each column of each matrix. A long vector is a matrix with one column."""
    count, length, width = matrices.shape
    ones, whole = np.ones(_RUN, matrices.dtype), length - length % _RUN
    rest = ones[: length - whole] @ matrices[:, whole:]
    if not whole:
        return rest
    runs = matrices[:, :whole].reshape(count, -1, _RUN, width)
    sums = (runs[..., 0] @ ones)[..., None] if width == 1 else ones @ runs
    return sums.sum(1, np.float64) + rest
