"""Pooling's arithmetic, one dimension at a time: the maximum of a box is the maximum of its rows' maxima.

A narrow window is not visited at each of its positions. Instead, the whole input is shifted
once for each place in the window, and the shifted slices are combined.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from ..memory import Array, Memory
from .summing import total
from .windows import Sliding, Windows

_NARROW = 16
_SHORT = 1000  # the steps along a longer dimension could be too many to keep


class Step(NamedTuple):
    """Some of the outputs, and inputs that belong to them. Both are keys for an array."""

    outputs: Any
    inputs: Any
    reaches_all: bool = False


class Fold(NamedTuple):
    """How to pool one dimension."""

    axis: int
    size: int  # of the result
    steps: list[Step]
    by_taps: bool  # whether a step has one input for each of its outputs, or a whole window for one


def plan(windows: Sequence[Windows], ndim: int) -> list[Fold]:
    """The folds of the last dimensions."""
    return [
        _remembered_fold(each, axis) if max(each.length, each.outputs) <= _SHORT else _fold(each, axis)
        for axis, each in enumerate(windows, ndim - len(windows))
    ]


def _fold(windows: Windows, axis: int) -> Fold:
    size, before, steps = windows.outputs, (slice(None),) * axis, []
    # Fewer steps are better, but NumPy is quicker with a few shifted slices than with a narrow window.
    by_taps = windows.kernel <= size or (windows.kernel <= _NARROW and isinstance(windows, Sliding))
    if by_taps:
        for outputs, inputs in windows.taps():
            reaches_all = isinstance(outputs, slice) and outputs == slice(0, size)
            steps.append(Step((*before, outputs), (*before, inputs), reaches_all))
    else:
        for output, window in enumerate(map(windows.window, range(size))):
            if window.start < window.stop:
                steps.append(Step((*before, slice(output, output + 1)), (*before, window)))
    return Fold(axis, size, steps, by_taps)


_remembered_fold = lru_cache(maxsize=64)(_fold)


def _blank(array: Array, fold: Fold, filling: Any, dtype: Any = None) -> Array:
    shape = (*array.shape[: fold.axis], fold.size, *array.shape[fold.axis + 1 :])
    return np.full_like(array, filling, dtype, shape=shape)


def combined(array: Array, folds: list[Fold], combine: np.ufunc, start: Any) -> Array:
    """The sum or the maximum of each window. `start` is that of a window with nothing in it."""
    for fold in folds:
        steps = sorted(fold.steps, key=lambda step: not step.reaches_all)
        if len(steps) > 1 and steps[1].reaches_all:  # then there is no need to fill the result first
            folded, steps = combine(array[steps[0].inputs], array[steps[1].inputs]), steps[2:]
        else:
            folded = _blank(array, fold, start)
        for outputs, inputs, _ in steps:
            part, so_far = array[inputs], folded[outputs]
            if not fold.by_taps:
                part = total(part, (fold.axis,)) if combine is np.add else part.max(fold.axis, keepdims=True)
            combine(so_far, part, out=so_far)
            if not isinstance(outputs[-1], slice):  # an index array gave a copy
                folded[outputs] = so_far
        array = folded
    return array


def maxima_with_indices(array: Array, folds: list[Fold], lowest: Any, memory: Memory) -> tuple[Array, Array]:
    """Indices count row by row within one channel. The last axis goes first, so the first maximum wins."""
    plane = array.shape[-len(folds) :]
    index_type = np.int32 if math.prod(plane) < 2**31 else np.int64
    numbered = memory.library.arange(math.prod(plane), dtype=index_type).reshape(plane)
    indices = np.broadcast_to(numbered, array.shape)
    for fold in reversed(folds):
        steps = fold.steps
        if steps and steps[0].reaches_all:
            best, best_indices = array[steps[0].inputs].copy(), indices[steps[0].inputs].copy()
            steps = steps[1:]
        else:
            best, best_indices = _blank(array, fold, lowest), _blank(array, fold, -1, index_type)
        for outputs, inputs, _ in steps:
            part, part_indices = array[inputs], indices[inputs]
            if not fold.by_taps:
                winner = np.expand_dims(part.argmax(fold.axis), fold.axis)
                part, part_indices = (np.take_along_axis(a, winner, fold.axis) for a in (part, part_indices))
            part, held, held_indices = part.copy(), best[outputs], best_indices[outputs]  # read with no gaps
            wins = (part > held) | np.isnan(part) | (held_indices < 0)
            best[outputs] = np.maximum(held, part)
            best_indices[outputs] = held_indices + wins * (part_indices - held_indices)  # `where` is slower
        array, indices = best, best_indices
    return array, indices
