"""Large arrays, worked on one block at a time.

A block fits in the processor's cache, so the steps of a calculation needn't wait for main memory.
NumPy lets other threads run while it computes, so each core can take blocks of its own.
Blocks are cut in the same places on every machine, and no result depends on the number of cores.
"""

from __future__ import annotations

import contextvars
import os
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from .memory import Array

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

# A block's work must outweigh the 50 microseconds that it takes to wake a thread. This size suits one
# quick pass, such as a copy or an addition. For `heavy` work, such as a sort, half of it is enough.
BLOCK_BYTES = 2**21
THINNEST_BYTES = 512  # memory is read in runs, so a thinner strip would cost as much
THREADS = min(os.cpu_count() or 1, 4)  # more would only queue for memory, and for Python
_ENOUGH_BLOCKS = 8


def is_large(nbytes: int, heavy: bool = False) -> bool:
    """Whether there is enough for two blocks."""
    return nbytes >= (BLOCK_BYTES if heavy else 2 * BLOCK_BYTES)


def in_blocks(
    work: Callable[..., Any], *arrays: Array, whole: Collection[int] = (), heavy: bool = False
) -> None:
    """Call `work(*arrays)`, on matching blocks of them if the first is large.

    The arrays line up from the right, as in broadcasting. The dimensions in `whole` are never cut.
    """
    guide = arrays[0]
    # A GPU shares out its work by itself.
    if not (is_large(guide.nbytes, heavy) and isinstance(guide, np.ndarray) and guide.ndim > len(whole)):
        work(*arrays)
        return
    axis, cuts = _cuts(guide, whole, guide.nbytes * (2 if heavy else 1) // BLOCK_BYTES)
    _share(lambda cut: work(*[_block(array, axis, cut) for array in arrays]), cuts)


def _cuts(guide: Array, whole: Collection[int], count: int) -> tuple[int, list[slice]]:
    """The axis to cut, counted from the right, and about `count` slices along it."""
    # Of the dimensions that are long enough, the one with the largest stride keeps a block together.
    dim = max(
        (dim for dim in range(guide.ndim) if dim not in whole),
        key=lambda dim: (min(guide.shape[dim], count, _ENOUGH_BLOCKS), guide.strides[dim]),
    )
    count += count % 2  # so that two cores finish together
    count = max(1, min(count, guide.shape[dim], guide.shape[dim] * guide.strides[dim] // THINNEST_BYTES))
    edges = [guide.shape[dim] * step // count for step in range(count + 1)]
    return dim - guide.ndim, [slice(start, stop) for start, stop in pairwise(edges)]


def _block(array: Array, axis: int, cut: slice) -> Array:
    is_broadcast = getattr(array, "ndim", 0) < -axis or array.shape[axis] == 1
    return array if is_broadcast else array[(..., cut) + (slice(None),) * (-axis - 1)]


def _share(work: Callable[[slice], Any], cuts: Sequence[slice]) -> None:
    """Call `work` on each cut. This thread takes cuts until none is left, and helpers do the same."""
    waiting = iter(cuts)

    def take_cuts() -> None:
        for cut in waiting:
            work(cut)

    helpers: list[Future[None]] = []
    with suppress(RuntimeError):  # no thread can start, as when Python is closing: work alone
        for _ in range(min(THREADS, len(cuts)) - 1):
            # The context carries NumPy's error settings into the other thread.
            helpers.append(_pool(os.getpid()).submit(contextvars.copy_context().run, take_cuts))
    try:
        take_cuts()
    finally:
        for helper in helpers:
            if not helper.cancel():
                helper.result()


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One for each process, because a forked process inherits no threads."""
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(THREADS - 1, "tensorkit")
