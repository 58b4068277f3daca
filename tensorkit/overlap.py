"""Whether a write would land on slots that it also reads, or on one slot twice."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from .layout import Layout, expand, fastest_first, is_dense, pick_dims, remember, slowest_first

_ORIGIN = np.zeros(1, np.uint8)
_MOST_WORK = 100_000


def slots(layout: Layout) -> np.ndarray[Any, np.dtype[np.int64]]:
    """The slot of every element, row by row."""
    found = np.array([layout.offset], dtype=np.int64)
    for size, stride in zip(layout.shape, layout.stride, strict=True):
        found = np.add.outer(found, np.arange(size, dtype=np.int64) * stride).ravel()
    return found


@remember
def overlaps_itself(layout: Layout) -> bool:
    """Whether two elements share a slot, as they do after `expand`."""
    count = math.prod(layout.shape)
    if count == 0 or count > layout.span():
        return count > 0
    return _interleaves(layout) and len(np.unique(slots(layout))) < count


def outline_of(layout: Layout) -> np.ndarray[Any, np.dtype[np.uint8]]:
    """An array with a byte for each slot, for asking NumPy about layouts. It must never be read."""
    span = np.lib.stride_tricks.as_strided(_ORIGIN, (layout.offset + 1,), (1,))
    return np.lib.stride_tricks.as_strided(span[layout.offset :], layout.shape, layout.stride)


def _may_share_a_slot(a: Layout, b: Layout) -> bool | None:
    """None, if the layouts are too tangled to tell quickly."""
    try:
        return np.shares_memory(outline_of(a), outline_of(b), max_work=_MOST_WORK)  # type: ignore[arg-type]
    except np.exceptions.TooHardError:
        return None


def _interleaves(layout: Layout) -> bool:
    """Whether a step along one dimension is too short to pass all that the faster ones cover."""
    reach = 0
    for dim in fastest_first(layout):
        if layout.shape[dim] > 1 and layout.stride[dim] <= reach:
            return True
        reach += (layout.shape[dim] - 1) * layout.stride[dim]
    return False


def spans_meet(a: Layout, b: Layout) -> bool:
    return max(a.offset, b.offset) < min(a.offset + a.span(), b.offset + b.span())


@remember
def clobbers(target: Layout, source: Layout, *, plain_copy: bool) -> bool:
    """Whether writing `target` would destroy elements of `source` before they are read."""
    if target == source or not spans_meet(target, source):
        return False
    if is_dense(target) and is_dense(source):
        return (target.offset, target.span(), target.stride) != (source.offset, source.span(), source.stride)
    # PyTorch checks no further, and may give a wrong answer. Follow its walk through memory.
    shares = _may_share_a_slot(target, source)
    if shares is False:
        return False
    if shares and target[:2] == source[:2] and not _interleaves(target):
        return source.offset < target.offset  # a shifted twin is safe only if it lies ahead
    walk = slowest_first(target)
    written = slots(pick_dims(target, walk))
    read = slots(pick_dims(expand(source, target.shape), walk))
    by_slot = np.argsort(written, kind="stable")  # quick, as it is nearly always in order already
    writer = by_slot[np.minimum(np.searchsorted(written, read, sorter=by_slot), len(written) - 1)]
    too_late = (written[writer] == read) & (writer < np.arange(len(read)))
    if plain_copy:  # copying an element onto itself destroys nothing
        too_late &= read[writer] != written[writer]
    return bool(too_late.any())
