"""Where each element of a result came from. The library is asked; its rules are not repeated here."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from ..layout import Layout, Shape
from ..ranges import arange
from .grid import Index, values_at

if TYPE_CHECKING:
    from .._tensor import Tensor

_MOST_TRACED = 100_000


def broadcast_origin(shape: Shape, index: Index) -> Index:
    """The element of a tensor of this shape that `index` reads, once the tensor is stretched."""
    return tuple(
        0 if size == 1 else i for i, size in zip(index[len(index) - len(shape) :], shape, strict=True)
    )


def coordinate_views(x: Tensor) -> list[Tensor]:
    """For each axis, a layout whose slot numbers are the positions along that axis. It can't be read."""
    views = []
    for dim in range(x.ndim):
        stride = tuple(1 if each == dim else 0 for each in range(x.ndim))
        views.append(x._view(Layout(x._layout.shape, stride)))
    return views


def trace(operation: Callable[[Tensor], Any], x: Tensor) -> list[Tensor]:
    """`operation`, run on one tensor for each axis of `x` that holds the positions along that axis."""
    positions = [arange(size, device=x._memory) for size in x.shape]
    return [
        operation(each._view(view._layout)) for each, view in zip(positions, coordinate_views(x), strict=True)
    ]


def traced_origins(traced: list[Tensor], indices: list[Index]) -> list[tuple[Any, ...]]:
    """What `trace` found at these indices: for each, one position for each axis."""
    by_axis = [values_at(each, indices) for each in traced]
    return [tuple(positions[number] for positions in by_axis) for number in range(len(indices))]


def _is_index(numbers: tuple[Any, ...], shape: Shape) -> bool:
    return all(0 <= i.real < size and i.real % 1 == 0 for i, size in zip(numbers, shape, strict=True))


def copied_from(
    operation: Callable[[Tensor], Any], x: Tensor, result: Tensor, indices: list[Index]
) -> dict[Index, Index]:
    """The element of `x` that each of these elements of `result` is a copy of, if they are copies."""
    if max([result.numel(), *x.shape]) > _MOST_TRACED:
        return {}
    try:
        traced = trace(operation, x)
    except (RuntimeError, TypeError):  # it refuses integers, so it calculates
        return {}
    if any(each.shape != result.shape for each in traced):
        return {}
    found = traced_origins(traced, indices)
    if not all(_is_index(each, x.shape) for each in found):
        return {}
    origins = [tuple(int(i.real) for i in each) for each in found]
    if not np.array_equal(values_at(x, origins), values_at(result, indices), equal_nan=True):
        return {}
    return dict(zip(indices, origins, strict=True))
