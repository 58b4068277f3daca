"""Large arrays, worked on one block at a time.

A block fits in the processor's cache, so the steps of a calculation needn't wait for main memory.
NumPy lets other threads run while it computes, so each core can take blocks of its own.
The cuts are the same on every machine, whatever its number of cores. Only `core/plans.py` uses this.
"""

from __future__ import annotations

import contextvars
import os
from collections import deque
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from .core.dtypes import Array, cast, of_numpy

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

# A block's work must outweigh the 50 microseconds that it takes to wake a thread. This size suits one
# quick pass, such as a copy or an addition. For work on whole lines, such as a sort, half is enough.
BLOCK_BYTES = 2**21
THINNEST_BYTES = 512  # memory is read in runs, so a thinner strip would cost as much
THREADS = min(os.cpu_count() or 1, 4)  # more would only queue for memory, and for Python
_ENOUGH_BLOCKS = 8  # to keep every thread busy


def count(nbytes: int, whole: Collection[int]) -> int:
    """How many blocks this many bytes would fill."""
    return nbytes // (BLOCK_BYTES // 2 if whole else BLOCK_BYTES)


def filling(kernel: Callable[..., Any], whole: Collection[int]) -> Callable[..., None]:
    """`kernel(*arrays, out)`, a block at a time."""
    return lambda *arrays: _in_blocks(kernel, arrays, whole)


def computing(kernel: Callable[..., Any], allocate: Callable[[], Any], whole: Collection[int]) -> Any:
    """`kernel(*arrays)`, a block at a time. Its answers are gathered in the arrays from `allocate`."""

    def compute(*arrays: Array) -> Any:
        results, ndim = allocate(), getattr(arrays[0], "ndim", 0)
        # A reduction's result may lack the dimensions that its kernel keeps.
        parts = [each if each.ndim >= ndim else np.expand_dims(each, tuple(whole)) for each in results]

        def work(*blocks: Array) -> None:
            answers = kernel(*blocks[: len(arrays)])
            for part, answer in zip(
                blocks[len(arrays) :], answers if len(parts) > 1 else [answers], strict=True
            ):
                part[...] = cast(answer, of_numpy(part.dtype))

        _in_blocks(work, [*arrays, *parts], whole)
        return results if len(results) > 1 else results[0]

    return compute


def _in_blocks(work: Callable[..., Any], arrays: Sequence[Array], whole: Collection[int]) -> None:
    """The arrays line up from the right, as in broadcasting. The dimensions in `whole` are never cut."""
    guide = max(reversed(arrays), key=np.size)  # the result, unless an input is larger
    pieces = count(max(getattr(each, "nbytes", 0) for each in arrays), whole) or 1
    dim = _best_to_cut(guide, whole, pieces)
    size = guide.shape[dim]
    thinnest_count = min(size, size * guide.strides[dim] // THINNEST_BYTES) or 1
    pieces = min(pieces + pieces % 2, thinnest_count)  # even, so that two cores finish together
    edges = [size * step // pieces for step in range(pieces + 1)]
    cuts = [slice(start, stop) for start, stop in pairwise(edges)]
    _share(lambda cut: work(*[_block(array, guide.ndim - dim, cut) for array in arrays]), cuts)


def _best_to_cut(guide: Array, whole: Collection[int], count: int) -> int:
    """Of the dimensions that are long enough, the one with the largest stride keeps a block together."""
    free = [dim for dim in range(guide.ndim) if dim not in whole]
    needed = min(count, _ENOUGH_BLOCKS, max(guide.shape[dim] for dim in free))
    return max((dim for dim in free if guide.shape[dim] >= needed), key=guide.strides.__getitem__)


def _block(array: Array, from_right: int, cut: slice) -> Array:
    dim = getattr(array, "ndim", 0) - from_right
    is_broadcast = dim < 0 or array.shape[dim] == 1
    return array if is_broadcast else array[(slice(None),) * dim + (cut,)]


def _share(work: Callable[[slice], Any], cuts: Sequence[slice]) -> None:
    """Call `work` on each cut. This thread takes cuts until none is left, and helpers do the same."""
    waiting = iter([partial(work, cut) for cut in cuts])  # once used up, it no longer keeps the arrays alive

    def take_cuts() -> None:
        for job in waiting:
            job()

    helpers: list[Future[None]] = []
    try:
        with suppress(RuntimeError):  # no thread can start, as when Python is closing: work alone
            for _ in range(min(THREADS, len(cuts)) - 1):
                # The context carries NumPy's error settings into the other thread.
                helpers.append(_pool(os.getpid()).submit(contextvars.copy_context().run, take_cuts))
        take_cuts()
        _wait_for(helpers)
    except BaseException:  # such as Ctrl+C. Nothing may be written once the error is out.
        deque(waiting, maxlen=0)
        with suppress(Exception):
            _wait_for(helpers)
        raise


def _wait_for(helpers: list[Future[None]]) -> None:
    """For all of them, even if one has failed."""
    errors = [helper.exception() for helper in helpers if not helper.cancel()]
    for error in filter(None, errors):
        raise error


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One for each process, because a forked process inherits no threads."""
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(THREADS - 1, "tensorkit")
