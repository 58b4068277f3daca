"""Cutting a tensor into parts along one dimension. Every part is a view."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

from .. import layout
from ..arguments import Ints, integer, integers, wrap_dim
from ..base import is_tensor
from .core import operation

if TYPE_CHECKING:
    from .._tensor import Tensor

MOST_PARTS = 10_000_000


def _cut_dim(x: Tensor, dim: int, name: str) -> int:
    if not x._layout.shape:
        raise RuntimeError(f"{name} expects at least a 1-dimensional tensor")
    return wrap_dim(dim, len(x._layout.shape))


def _check_count(count: int) -> int:
    if count > MOST_PARTS:
        raise RuntimeError(f"cannot split a tensor into more than {MOST_PARTS} parts")
    return count


def _between(x: Tensor, dim: int, edges: Iterable[int]) -> tuple[Tensor, ...]:
    return tuple([x._view(layout.take_slice(x._layout, dim, start, stop)) for start, stop in pairwise(edges)])


def _every(x: Tensor, dim: int, size: int) -> tuple[Tensor, ...]:
    length = x._layout.shape[dim]
    starts = range(0, length or 1, size)
    _check_count(len(starts))
    return _between(x, dim, [*starts, length])


@operation
def select(input: Tensor, dim: int, index: int) -> Tensor:
    """One position along a dimension: `x.select(1, 2)` is `x[:, 2]`."""
    return input._view(layout.select(input._layout, input._existing_dim(dim), integer(index, "index")))


@operation
def narrow(input: Tensor, dim: int, start: int, length: int) -> Tensor:
    """`length` positions along a dimension: `x.narrow(1, 2, 3)` is `x[:, 2:5]`."""
    start, length = integer(start, "start"), integer(length, "length")
    if length < 0:
        raise RuntimeError("narrow(): length must be non-negative.")
    dim = _cut_dim(input, dim, "narrow")
    size = input.shape[dim]
    if not -size <= start <= size:
        raise IndexError(
            f"start out of range (expected to be in range of [{-size}, {size}], but got {start})"
        )
    start += size if start < 0 else 0
    if start + length > size:
        raise RuntimeError(f"start ({start}) + length ({length}) exceeds dimension size ({size}).")
    return _between(input, dim, (start, start + length))[0]


@operation
def unbind(input: Tensor, dim: int = 0) -> tuple[Tensor, ...]:
    """Every position along a dimension, as a tuple of tensors without that dimension."""
    dim = input._existing_dim(dim)
    count = _check_count(input._layout.shape[dim])
    return tuple([input._view(layout.select(input._layout, dim, index)) for index in range(count)])


@operation
def split(
    input: Tensor, split_size_or_sections: Ints | None = None, dim: int = 0, *, split_size: Ints | None = None
) -> tuple[Tensor, ...]:
    """Parts of a given size, or of each size in a list. The last part may be smaller."""
    given = split_size if split_size_or_sections is None else split_size_or_sections
    sizes, dim = integers(given, "split_size"), _cut_dim(input, dim, "split")
    length = input.shape[dim]
    if min(sizes, default=0) < 0:
        raise RuntimeError(f"split expects split_size be non-negative, but got split_size={given}")
    if isinstance(given, tuple | list):
        if sum(sizes) != length:
            raise RuntimeError(
                f"split_with_sizes expects split_sizes to sum exactly to {length} (input tensor's size "
                f"at dimension {dim}), but got split_sizes={list(sizes)}"
            )
        return _between(input, dim, accumulate(sizes, initial=0))
    if length and not sizes[0]:
        raise RuntimeError(
            f"split_size can only be 0 if dimension size is 0, but got dimension size of {length}"
        )
    return _every(input, dim, sizes[0] or 1)


@operation
def chunk(input: Tensor, chunks: int, dim: int = 0) -> tuple[Tensor, ...]:
    """At most `chunks` parts of equal size. The last part may be smaller."""
    if input.ndim and integer(chunks, "chunks") <= 0:
        raise RuntimeError(f"chunk expects `chunks` to be greater than 0, got: {chunks}")
    dim = _cut_dim(input, dim, "chunk")
    length = input._layout.shape[dim]
    if not length:
        return split(input, [0] * _check_count(chunks), dim)
    return _every(input, dim, -(-length // chunks))  # rounded up


@operation
def tensor_split(input: Tensor, indices_or_sections: Ints | Tensor, dim: int = 0) -> tuple[Tensor, ...]:
    """Exactly this many parts, as equal as possible; or the parts between the indices in a list."""
    dim = _cut_dim(input, dim, "tensor_split")
    given = indices_or_sections.tolist() if is_tensor(indices_or_sections) else indices_or_sections
    if isinstance(given, tuple | list):
        return _between(input, dim, [0, *integers(given, "indices"), input.shape[dim]])
    if _check_count(count := integer(given, "sections")) <= 0:
        raise RuntimeError(f"number of sections must be larger than 0, got {count}")
    size, longer = divmod(input.shape[dim], count)
    return split(input, [size + 1] * longer + [size] * (count - longer), dim)
