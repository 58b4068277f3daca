"""Where each element of a result came from. The library is asked; its rules are not repeated here."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from ..creation import arange
from ..layout import Layout, Shape
from .grid import Index, values_at

if TYPE_CHECKING:
    from .._tensor import Tensor

MOST_TRACED = 100_000


def broadcast_origin(shape: Shape, index: Index) -> Index:
    """The element of a tensor of this shape that `index` reads, once the tensor is stretched."""
    return tuple(
        0 if size == 1 else i for i, size in zip(index[len(index) - len(shape) :], shape, strict=True)
    )


def coordinate_views(x: Tensor) -> list[Tensor]:
    """For each axis, a layout whose slot numbers are the positions along that axis. It can't be read."""
    return [
        x._view(Layout(x._layout.shape, tuple(int(each == dim) for each in range(x.ndim))))
        for dim in range(x.ndim)
    ]


def trace(operation: Callable[[Tensor], Any], x: Tensor) -> list[Tensor]:
    """`operation`, run on one tensor for each axis of `x` that holds the positions along that axis."""
    positions = [arange(size, device=x._memory) for size in x.shape]
    return [
        operation(each._view(view._layout)) for each, view in zip(positions, coordinate_views(x), strict=True)
    ]


def copied_from(
    operation: Callable[[Tensor], Any], x: Tensor, result: Tensor, indices: list[Index]
) -> list[Index] | None:
    """The element of `x` that each of these elements of `result` is a copy of; None if they aren't copies."""
    if max(result.numel(), *x.shape, 0) > MOST_TRACED:
        return None
    try:
        traced = trace(operation, x)
    except (RuntimeError, TypeError):  # it refuses integers, so it calculates
        return None
    if any(each.shape != result.shape for each in traced):
        return None
    origins = list(zip(*(values_at(each, indices) for each in traced), strict=True)) or [()] * len(indices)
    if not all(
        0 <= i.real < size and i.real % 1 == 0
        for origin in origins
        for i, size in zip(origin, x.shape, strict=True)
    ):
        return None
    origins = [tuple(int(i.real) for i in origin) for origin in origins]
    return (
        origins if np.array_equal(values_at(x, origins), values_at(result, indices), equal_nan=True) else None
    )
