"""Cutting a tensor into parts along one dimension. Every part is a view."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import accumulate, pairwise

from ..arguments import Ints, integer, integers, wrap_dim, wrap_existing_dim
from ..core import layout
from ..core.dispatch import operation
from ..core.plans import Call, Plan, View
from ..core.sketch import Sketch
from ..core.tensor import Tensor

MOST_PARTS = 10_000_000
_PARTS = "tuple[Tensor, ...]"


def _cut_dim(x: Sketch, dim: int, name: str) -> int:
    if not x.ndim:
        raise RuntimeError(f"{name} expects at least a 1-dimensional tensor")
    return wrap_dim(dim, x.ndim)


def _check_count(count: int) -> int:
    if count > MOST_PARTS:
        raise RuntimeError(f"cannot split a tensor into more than {MOST_PARTS} parts")
    return count


def _views(x: Sketch, layouts: Iterable[layout.Layout]) -> Plan:
    views = [View(x, each) for each in layouts]
    return Call(lambda operands: tuple([each.run(operands) for each in views]), is_small=len(views) < 100)


def _between(x: Sketch, dim: int, edges: Iterable[int]) -> Plan:
    return _views(x, (layout.take_slice(x.layout, dim, start, stop) for start, stop in pairwise(edges)))


@operation()
def narrow(input: Sketch, dim: int, start: int, length: int) -> Plan:
    """`length` positions along a dimension: `x.narrow(1, 2, 3)` is `x[:, 2:5]`."""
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
    return View(input, layout.take_slice(input.layout, dim, start, start + length))


@operation(returns=_PARTS)
def unbind(input: Sketch, dim: int = 0) -> Plan:
    """Every position along a dimension, as a tuple of tensors without that dimension."""
    dim = wrap_existing_dim(dim, input.ndim)
    return _views(input, (layout.select(input.layout, dim, i) for i in range(_check_count(input.shape[dim]))))


@operation(returns=_PARTS)
def split(
    input: Sketch, split_size_or_sections: Ints | None = None, dim: int = 0, *, split_size: Ints | None = None
) -> Plan:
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
    starts = range(0, length or 1, sizes[0] or 1)
    _check_count(len(starts))
    return _between(input, dim, [*starts, length])


@operation(returns=_PARTS)
def chunk(input: Sketch, chunks: int, dim: int = 0) -> Plan:
    """At most `chunks` parts of equal size. The last part may be smaller."""
    if input.ndim and chunks <= 0:
        raise RuntimeError(f"chunk expects `chunks` to be greater than 0, got: {chunks}")
    length = input.shape[_cut_dim(input, dim, "chunk")]
    return split(input, -(-length // chunks) if length else [0] * _check_count(chunks), dim)  # rounded up


@operation(returns=_PARTS)
def tensor_split(input: Sketch, indices_or_sections: Ints | Tensor, dim: int = 0) -> Plan:
    """Exactly this many parts, as equal as possible; or the parts between the indices in a list."""
    dim = _cut_dim(input, dim, "tensor_split")
    given = indices_or_sections.tolist() if isinstance(indices_or_sections, Tensor) else indices_or_sections
    if isinstance(given, tuple | list):
        return _between(input, dim, [0, *integers(given, "indices"), input.shape[dim]])
    if _check_count(count := integer(given, "sections")) <= 0:
        raise RuntimeError(f"number of sections must be larger than 0, got {count}")
    size, longer = divmod(input.shape[dim], count)
    return split(input, [size + 1] * longer + [size] * (count - longer), dim)


def _split_evenly(x: Tensor, parts: Ints, dim: int) -> tuple[Tensor, ...]:
    if isinstance(parts, int) and parts > 0 and x.ndim and x.size(dim) % parts:
        raise RuntimeError(
            f"the size of the dimension {x.size(dim)} is not divisible by the split_size {parts}!"
        )
    return x.tensor_split(parts, dim)


@operation()
def hsplit(input: Tensor, indices_or_sections: Ints) -> tuple[Tensor, ...]:
    """Split into equal groups of columns, or at the listed columns."""
    return _split_evenly(input, indices_or_sections, 1 if input.ndim > 1 else 0)


@operation()
def vsplit(input: Tensor, indices_or_sections: Ints) -> tuple[Tensor, ...]:
    """Split into equal groups of rows, or at the listed rows."""
    if input.ndim < 2:
        raise RuntimeError("torch.vsplit requires a tensor with at least 2 dimensions")
    return _split_evenly(input, indices_or_sections, 0)
