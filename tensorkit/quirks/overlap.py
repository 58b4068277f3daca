"""Whether a write would land on slots that it also reads, or on one slot twice."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np

from ..core.layout import Layout, expand, fastest_first, is_dense, pick_dims, remember, slowest_first
from ..errors import explained
from ..i18n import _

if TYPE_CHECKING:
    from ..core.tensor import Tensor

# How a kernel reads its inputs: each element just before it writes the matching one, for arithmetic or
# only to copy it; at any index; or all of it before the first write.
Reads: TypeAlias = Literal["in step", "to copy", "anywhere", "first"]

_ORIGIN = np.zeros(1, np.uint8)
_MOST_WORK = 100_000


def check_source(target: Tensor, source: Tensor, reads: Reads) -> bool:
    """Refuse a source that the write would spoil. The answer is whether both are the very same view."""
    if source._storage is not target._storage or reads == "first":
        return False
    if reads != "anywhere" and source._dtype.itemsize == target._dtype.itemsize:
        clash = _clobbers(target._layout, source._layout, plain_copy=reads == "to copy")
    else:
        is_checked = reads != "anywhere" or (is_dense(target._layout) and is_dense(source._layout))
        clash = is_checked and _spans_meet(_in_bytes(target), _in_bytes(source))
    if clash:
        raise _refusal("some elements of the input tensor and the written-to tensor refer")
    return (source._layout, source._dtype) == (target._layout, target._dtype)


def written_twice() -> RuntimeError:
    return _refusal("more than one element of the written-to tensor refers")


def _refusal(subject: str) -> RuntimeError:
    return explained(
        RuntimeError(
            f"unsupported operation: {subject} to a single memory location. "
            "Please clone() the tensor before performing the operation."
        ),
        _(
            "Some elements here share the same slot of the storage, so the result would depend "
            "on the order of the writes. Make a copy with clone() first."
        ),
    )


def _in_bytes(x: Tensor) -> Layout:
    return Layout((x._layout.span() * x.element_size(),), (1,), x.storage_offset() * x.element_size())


def without_repeats(layout: Layout) -> Layout:
    """Each expanded dimension back at size 1."""
    sizes = [size if step else min(size, 1) for size, step in zip(layout.shape, layout.stride, strict=True)]
    return layout._replace(shape=tuple(sizes))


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


def _spans_meet(a: Layout, b: Layout) -> bool:
    return max(a.offset, b.offset) < min(a.offset + a.span(), b.offset + b.span())


@remember
def _clobbers(target: Layout, source: Layout, *, plain_copy: bool) -> bool:
    """Whether writing `target` would destroy elements of `source` before they are read."""
    if target == source or not _spans_meet(target, source):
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
