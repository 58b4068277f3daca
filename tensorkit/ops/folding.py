"""Pooling's arithmetic, one dimension at a time: the maximum of a box is the maximum of its rows' maxima.

A narrow window is not visited at each of its positions. Instead, the whole input is shifted
once for each place in the window, called a tap, and the shifted slices are combined.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ..core.devices import Memory
from ..core.dtypes import Array
from ..quirks.summing import total
from .gathering import along
from .windows import Sliding, Windows

_FEW_TAPS = 16

Step: TypeAlias = tuple[Any, Any]  # two keys: for some of the outputs, and for inputs that belong to them


class Fold(NamedTuple):
    """How to pool one dimension. It goes tap by tap, or window by window: the other list is empty."""

    axis: int
    size: int  # of the result
    taps: list[Step]
    windows: list[Step]
    full_taps: int = 0  # how many of the first taps bring an input to every output; one on padding doesn't


def fold_of(windows: Windows, axis: int) -> Fold:
    size = windows.outputs
    # Evenly spaced taps are slices, which cost little. Uneven ones are index arrays, which copy.
    most_taps = max(_FEW_TAPS, size) if isinstance(windows, Sliding) else size + 2
    if windows.kernel <= most_taps:
        taps = list(windows.taps())
        is_full = [isinstance(outputs, slice) and outputs == slice(0, size) for outputs, _ in taps]
        keys = [(along(axis, outputs), along(axis, inputs)) for outputs, inputs in taps]
        return Fold(axis, size, keys, [], [*is_full, False].index(False))
    steps = [
        (along(axis, slice(output, output + 1)), along(axis, window))
        for output, window in enumerate(map(windows.window, range(size)))
        if window.start < window.stop
    ]
    return Fold(axis, size, [], steps)


def _blank(array: Array, fold: Fold, filling: Any, dtype: Any = None) -> Array:
    shape = (*array.shape[: fold.axis], fold.size, *array.shape[fold.axis + 1 :])
    return np.full_like(array, filling, dtype, shape=shape)


def sums(array: Array, folds: list[Fold]) -> Array:
    for fold in folds:
        array = _folded(array, fold, np.add, total, 0)
    return array


def maxima(array: Array, folds: list[Fold], lowest: Any) -> Array:
    for fold in folds:
        array = _folded(array, fold, np.maximum, lambda window, dims: window.max(dims, keepdims=True), lowest)
    return array


def suits_doubling(windows: Any) -> bool:
    is_plain = isinstance(windows, Sliding) and windows == Sliding(
        windows.length, windows.kernel, windows.stride
    )
    return is_plain and windows.length > 100 and 1 < windows.kernel <= 64 and windows.stride <= windows.kernel


def maxima_by_doubling(array: Array, windows: Any) -> Array:
    """For a signal. NumPy is far quicker without gaps, so this finds the maximum at every position."""
    line, reach = array.reshape(-1), 1  # windows that run on into the next channel are dropped at the end
    while shift := min(reach, windows.kernel - reach):
        wider = np.empty_like(line)
        np.maximum(line[:-shift], line[shift:], out=wider[:-shift])
        line, reach = wider, reach + shift
    return line.reshape(array.shape)[..., : windows.outputs * windows.stride : windows.stride]


def _folded(array: Array, fold: Fold, combine: np.ufunc, reduce: Callable[..., Array], start: Any) -> Array:
    """`start` is the result of a window with nothing in it."""
    taps = fold.taps
    if fold.full_taps >= 2:  # then there is no need to fill the result first
        (_, first), (_, second), *taps = taps
        result = combine(array[first], array[second])
    else:
        result = _blank(array, fold, start)
    for outputs, inputs in taps:
        so_far = result[outputs]
        combine(so_far, array[inputs], out=so_far)
        _write_back(result, outputs, so_far)
    for output, window in fold.windows:
        result[output] = reduce(array[window], (fold.axis,))
    return result


def _write_back(array: Array, key: Any, part: Array) -> None:
    """A slice gave a view, which needs nothing more. An index array gave a copy."""
    if not isinstance(key[-1], slice):
        array[key] = part


def maxima_with_indices(array: Array, folds: list[Fold], lowest: Any, memory: Memory) -> tuple[Array, Array]:
    """Indices count row by row within one channel. The last axis goes first, so the first maximum wins."""
    plane = array.shape[-len(folds) :]
    index_type = np.int32 if math.prod(plane) < 2**31 else np.int64
    numbered = memory.library.arange(math.prod(plane), dtype=index_type).reshape(plane)
    indices = np.broadcast_to(numbered, array.shape)
    del numbered  # so that the first fold frees it
    for fold in reversed(folds):
        array, indices = _folded_with_indices(array, indices, fold, lowest)
    return array, indices


def _folded_with_indices(array: Array, indices: Array, fold: Fold, lowest: Any) -> tuple[Array, Array]:
    taps = fold.taps
    if fold.full_taps:
        (_, first), *taps = taps
        best, best_indices = array[first].copy(), indices[first].copy()
    else:
        best, best_indices = _blank(array, fold, lowest), _blank(array, fold, -1, indices.dtype)
    for outputs, inputs in taps:
        held, held_indices = best[outputs], best_indices[outputs]
        _challenge(held, held_indices, array[inputs], indices[inputs])
        _write_back(best, outputs, held)
        _write_back(best_indices, outputs, held_indices)
    for output, window in fold.windows:
        winner = _winner(array[window], fold.axis)
        best[output] = np.take_along_axis(array[window], winner, fold.axis)
        best_indices[output] = np.take_along_axis(indices[window], winner, fold.axis)
    return best, best_indices


def _challenge(held: Array, held_indices: Array, new: Array, new_indices: Array) -> None:
    """Replace, in place, each held element that the new one beats. A NaN beats everything."""
    wins = (new > held) | np.isnan(new) | (held_indices < 0)
    np.maximum(held, new, out=held)
    change = new_indices - held_indices  # adding this where it wins is far quicker than `np.where`
    change *= wins
    held_indices += change


def _winner(window: Array, axis: int) -> Array:
    """The position of the first maximum or, as in PyTorch, of the last NaN."""
    nan_from_end = np.flip(np.isnan(window), axis)
    last_nan = window.shape[axis] - 1 - nan_from_end.argmax(axis)
    return np.where(nan_from_end.any(axis), last_nan, window.argmax(axis))[along(axis, None)]
