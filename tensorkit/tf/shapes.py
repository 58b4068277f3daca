"""Shapes that may be only partly known, and what can be said of a result's shape before it is computed."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

from ..arguments import integer, is_given, wrap_dim, wrap_dims
from ..core import layout

Sizes: TypeAlias = tuple[int | None, ...]  # None is a size that isn't known yet
NOT_KNOWN_YET = object()  # in an index, a number that the graph has still to compute


class TensorShape:
    """A shape. A size of None is not known yet; `TensorShape(None)` doesn't even know its rank."""

    def __init__(self, dims: Iterable[Any] | int | None) -> None:
        if isinstance(dims, TensorShape):
            dims = dims.sizes
        self.sizes: Sizes | None = None
        if dims is not None:
            given = [dims] if isinstance(dims, int) else dims
            self.sizes = tuple(size if size is None else integer(size, "dims") for size in given)
            if any(size and size < 0 for size in self.sizes):
                raise ValueError(f"Dimensions must be >= 0, but got {list(self.sizes)}")

    @property
    def rank(self) -> int | None:
        """The number of dimensions, or None."""
        return None if self.sizes is None else len(self.sizes)

    ndims = rank

    def as_list(self) -> list[int | None]:
        """The sizes, as a list."""
        if self.sizes is None:
            raise ValueError("as_list() is not defined on an unknown TensorShape.")
        return list(self.sizes)

    def is_fully_defined(self) -> bool:
        """Whether every size is known."""
        return self.sizes is not None and None not in self.sizes

    def num_elements(self) -> int | None:
        """The number of elements, or None."""
        return math.prod(_unknown_as_1(self.as_list())) if self.is_fully_defined() else None

    def is_compatible_with(self, other: Any) -> bool:
        """Whether one tensor could have both shapes."""
        theirs = TensorShape(other).sizes
        if self.sizes is None or theirs is None:
            return True
        return len(theirs) == len(self.sizes) and all(
            None in pair or pair[0] == pair[1] for pair in zip(self.sizes, theirs, strict=True)
        )

    def __len__(self) -> int:
        return len(self.as_list())

    def __bool__(self) -> bool:
        return self.sizes is not None

    def __iter__(self) -> Iterator[int | None]:
        return iter(self.as_list())

    def __getitem__(self, key: Any) -> Any:
        found = None if self.sizes is None else self.sizes[key]
        return TensorShape(found) if isinstance(key, slice) else found

    def __add__(self, other: Any) -> TensorShape:
        return TensorShape([*self, *other] if self and TensorShape(other) else None)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TensorShape | tuple | list) and self.sizes == TensorShape(other).sizes

    def __hash__(self) -> int:
        return hash(self.sizes)

    def __str__(self) -> str:
        return "<unknown>" if self.sizes is None else str(self.sizes)

    def __repr__(self) -> str:
        return f"TensorShape({None if self.sizes is None else list(self.sizes)})"


def _unknown_as_1(sizes: Iterable[int | None]) -> tuple[int, ...]:
    return tuple(1 if size is None else size for size in sizes)


def broadcast(a: Sizes, b: Sizes) -> Sizes:
    """An unknown size must turn out to fit, so it stays unknown only where the other is 1."""
    if a == b:
        return a
    result: list[int | None] = list(layout.broadcast(_unknown_as_1(a), _unknown_as_1(b)))
    for shape in (a, b):
        for dim in range(-len(shape), 0):
            if shape[dim] is None and result[dim] == 1:
                result[dim] = None
    return tuple(result)


def matmul(a: Sizes, b: Sizes) -> Sizes:
    if min(len(a), len(b)) < 2:
        raise RuntimeError(f"Shape must be at least rank 2, but the shapes are {list(a)} and {list(b)}")
    if not TensorShape(a[-1:]).is_compatible_with(b[-2:-1]):
        raise RuntimeError(f"Matrix size-incompatible: In[0]: {list(a)}, In[1]: {list(b)}")
    return (*broadcast(a[:-2], b[:-2]), a[-2], b[-1])


def reshaped(shape: TensorShape, wanted: Sizes) -> Sizes:
    count = shape.num_elements()
    if count is not None and None not in wanted:
        return layout.infer_shape(_unknown_as_1(wanted), count)
    return tuple(None if size == -1 else size for size in wanted)


def with_new_axis(shape: Sizes, axis: int) -> Sizes:
    dim = wrap_dim(axis, len(shape) + 1)
    return (*shape[:dim], 1, *shape[dim:])


def squeezed(shape: Sizes, axis: Any) -> Sizes | None:
    if not is_given(axis):
        return None if None in shape else tuple(size for size in shape if size != 1)
    dims = wrap_dims(axis, len(shape))
    for dim in dims:
        if shape[dim] not in (1, None):
            raise RuntimeError(f"Can not squeeze dim[{dim}], expected a dimension of 1, got {shape[dim]}")
    return tuple(size for dim, size in enumerate(shape) if dim not in dims)


def spelt_out(key: tuple[Any, ...], rank: int) -> tuple[Any, ...]:
    """`key` with one item for each dimension, and None for each new one."""
    if key.count(...) > 1:
        raise IndexError("Multiple ellipses in slice spec not allowed")
    if ... not in key:
        key = (*key, ...)
    spare = rank - (len(key) - key.count(None) - 1)  # the dimensions that `...` stands for
    if spare < 0:
        raise IndexError(f"Index out of range using input dim {rank}; input has only {rank} dims")
    at = key.index(...)
    return key[:at] + (slice(None),) * spare + key[at + 1 :]


def sliced(shape: Sizes, key: tuple[Any, ...]) -> Sizes:
    """The items of `key` are integers, slices, None and `...`. Any integer may be `NOT_KNOWN_YET`."""
    sizes = iter(shape)
    result: list[int | None] = []
    for item in spelt_out(key, len(shape)):
        size = 1 if item is None else next(sizes)
        if item is None:
            result.append(1)
        elif isinstance(item, slice):
            if size is None or NOT_KNOWN_YET in (item.start, item.stop, item.step):
                result.append(None)
            else:
                result.append(len(range(size)[item]))
        elif size is not None and isinstance(item, int) and not -size <= item < size:
            raise IndexError(f"slice index {item} out of bounds for a dimension of size {size}.")
    return tuple(result)
