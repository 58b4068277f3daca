"""Adding up many floats, quickly and without drift.

Adding one by one in float32 rounds at every step, and a million steps show it. So short runs
are summed first, as products with a vector of ones, which BLAS does fast. Only the runs'
totals are then added in float64.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ..core.dtypes import Array
from ..core.layout import Shape

_RUN = 128
_RUN_IN_A_ROW = 512  # can be longer, because BLAS deals a row out among several running totals
SHORTEST_HALF = 32
ONE_RUN, WORTH_BLAS = _RUN, 8192  # elements
_WIDEST = {"f": np.float64, "c": np.complex128}


def widest(array: Array) -> Any:
    return _WIDEST.get(array.dtype.kind, np.int64)


def total(array: Array, dims: Shape, *, of_squares: bool = False) -> Array:
    """The sum over `dims`, which stay in the shape with size 1."""
    is_float_on_host = array.dtype.kind == "f" and type(array) is np.ndarray
    if is_float_on_host and array.size <= ONE_RUN:
        return np.add.reduce(array * array if of_squares else array, dims, keepdims=True)
    if is_float_on_host and array.size >= WORTH_BLAS:
        order = sorted(range(array.ndim), key=array.strides.__getitem__, reverse=True)
        in_memory_order = array.transpose(order)
        if in_memory_order.flags.c_contiguous:
            sums = _contiguous_total(in_memory_order, sorted(map(order.index, dims)), of_squares)
            return sums.transpose([order.index(dim) for dim in range(array.ndim)])
    terms = array * array if of_squares else array
    return terms.sum(dims, widest(array), keepdims=True)


def product(array: Array, dims: Shape, dtype: Any) -> Array:
    """NumPy multiplies along a row one element at a time. It is quicker to multiply half by half."""
    if type(array) is np.ndarray and array.size >= WORTH_BLAS and len(dims) == 1:
        rows = array.swapaxes(dims[0], -1)
        while (half := rows.shape[-1] // 2) >= SHORTEST_HALF and rows.strides[-1] == rows.itemsize:
            folded = np.multiply(rows[..., :half], rows[..., half : 2 * half], dtype=dtype)
            if rows.shape[-1] % 2:
                folded[..., 0] *= rows[..., -1]
            rows = folded
        array = (np.asfortranarray(rows) if rows.strides[-1] == rows.itemsize else rows).swapaxes(dims[0], -1)
    return array.prod(dims, dtype, keepdims=True)


def _contiguous_total(array: Array, dims: list[int], of_squares: bool) -> Array:
    first, last = dims[0], dims[-1]
    if last - first >= len(dims):  # they aren't neighbours, so take the last one by itself
        return total(_contiguous_total(array, [last], of_squares), tuple(dims[:-1]))
    before, after = array.shape[:first], array.shape[last + 1 :]
    matrices = array.reshape(math.prod(before), -1, math.prod(after))
    count, length, width = matrices.shape
    if width == 1 and count > length // _RUN:  # many rows repay a step in Python for each run
        runs = [matrices[:, start : start + _RUN_IN_A_ROW] for start in range(0, length, _RUN_IN_A_ROW)]
        sums = _down_columns(runs[0], of_squares)
        for run in runs[1:]:
            sums = sums + _down_columns(run, of_squares).astype(np.float64)
    else:
        whole = length - length % _RUN
        sums = _down_columns(matrices[:, whole:], of_squares)
        if whole:
            stacked_runs = matrices[:, :whole].reshape(count, -1, _RUN, width)
            sums = sums + _down_columns(stacked_runs, of_squares).sum(1, np.float64)
    return sums.reshape(before + (1,) * len(dims) + after)


def _down_columns(matrices: Array, of_squares: bool) -> Array:
    """The sum of each column of each matrix, in their own dtype."""
    ones = np.ones(matrices.shape[-2], matrices.dtype)
    if matrices.shape[-1] > 1:
        return np.einsum("...ij,...ij->...j", matrices, matrices) if of_squares else ones @ matrices
    vectors = matrices[..., 0]
    return (np.vecdot(vectors, vectors) if of_squares else vectors @ ones)[..., None]
