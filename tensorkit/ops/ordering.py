"""Operations that compare elements and say where they were: `max`, `sort`, `topk`, `unique`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import dtypes, formats
from ..arguments import flag, integer, wrap_dim
from ..base import is_tensor
from ..layout import Layout, Shape
from ..memory import Array
from .comparison import maximum, minimum
from .core import REAL, REAL_NUMERIC, adopt, check_kind, operation, values
from .reduction import amax, amin, check_has_elements, reduce, reduced_shape
from .views import flatten
from .write import accepts_out

if TYPE_CHECKING:
    from .._tensor import Tensor


class Found(tuple["Tensor", "Tensor"]):
    """A pair: the `values` that were found, and the `indices` where they were."""

    name: str

    @property
    def values(self) -> Tensor:
        return self[0]

    @property
    def indices(self) -> Tensor:
        return self[1]

    def __repr__(self) -> str:
        return f"torch.return_types.{self.name}(\nvalues={self.values!r},\nindices={self.indices!r})"


def _found(
    name: str, x: Tensor, axis: int, positions: Array, shape: Shape, layout: Layout | None = None
) -> Found:
    picked = np.take_along_axis(_line_values(x), positions, axis).reshape(shape)
    indices = adopt(positions.reshape(shape), dtypes.int64, x._memory, layout)
    pair = Found((adopt(picked, x._dtype, x._memory, layout), indices))
    pair.name = name
    return pair


def _line_values(x: Tensor) -> Array:
    return np.atleast_1d(values(x))


def _one_along(name: str, x: Tensor, dim: int, keepdim: bool, locate: Callable[[Array, int], Array]) -> Found:
    axis = wrap_dim(dim, x.ndim)
    check_has_elements(name, x, axis)
    check_kind(name, x._dtype, REAL)
    positions = np.expand_dims(locate(_line_values(x), axis), axis)
    return _found(name, x, axis, positions, reduced_shape(x, (axis,), keepdim))


@accepts_out
def max(
    input: Tensor, dim: int | Tensor | None = None, keepdim: bool = False, *, other: Tensor | None = None
) -> Any:
    """The largest element. With `dim`: the pair (values, indices) along it. With a tensor: `maximum`."""
    if is_tensor(dim) or other is not None:
        return maximum(input, dim if other is None else other)
    return (
        amax(input, (), _no_keepdim(keepdim))
        if dim is None
        else _one_along("max", input, dim, keepdim, np.argmax)
    )


@accepts_out
def min(
    input: Tensor, dim: int | Tensor | None = None, keepdim: bool = False, *, other: Tensor | None = None
) -> Any:
    """The smallest element. With `dim`: the pair (values, indices) along it. With a tensor: `minimum`."""
    if is_tensor(dim) or other is not None:
        return minimum(input, dim if other is None else other)
    return (
        amin(input, (), _no_keepdim(keepdim))
        if dim is None
        else _one_along("min", input, dim, keepdim, np.argmin)
    )


def _no_keepdim(keepdim: bool) -> bool:
    if keepdim:
        raise TypeError("keepdim needs a dim")
    return False


def _position(name: str, x: Tensor, dim: int | None, keepdim: bool, locate: Callable[..., Array]) -> Tensor:
    axis = dim if dim is None else wrap_dim(dim, x.ndim)
    check_has_elements(name, x, axis, IndexError)
    check_kind(name, x._dtype, REAL_NUMERIC)
    return reduce(x, axis, keepdim, dtypes.int64, lambda a, _: locate(a, axis if x.ndim else None))


@accepts_out
def argmax(input: Tensor, dim: int | None = None, keepdim: bool = False) -> Tensor:
    """The index of the first largest element: along `dim`, or counted through the whole tensor."""
    return _position("argmax", input, dim, keepdim, np.argmax)


@accepts_out
def argmin(input: Tensor, dim: int | None = None, keepdim: bool = False) -> Tensor:
    """The index of the first smallest element: along `dim`, or counted through the whole tensor."""
    return _position("argmin", input, dim, keepdim, np.argmin)


def _sorting_order(array: Array, axis: int, descending: bool = False) -> Array:
    """A stable order. NumPy and CuPy sort upwards only, so downwards is upwards from the far end."""
    if not descending:
        return np.argsort(array, axis, kind="stable")
    return array.shape[axis] - 1 - np.flip(np.argsort(np.flip(array, axis), axis, kind="stable"), axis)


def _middle(array: Array, axis: int) -> Array:
    lower_middle = np.take(_sorting_order(array, axis), (array.shape[axis] - 1) // 2, axis)
    is_nan = np.isnan(array)
    return np.where(is_nan.any(axis), is_nan.argmax(axis), lower_middle)


@accepts_out
def median(input: Tensor, dim: int | None = None, keepdim: bool = False) -> Any:
    """The middle value; of two middle values, the lower. With `dim`: the pair (values, indices)."""
    if input.numel():
        check_kind("median", input._dtype, REAL_NUMERIC)
    if dim is not None:
        return _one_along("median", input, dim, keepdim, _middle)
    if not input.numel():
        return input.new_full((), np.nan, dtype=dtypes.float64).to(input.dtype)
    return _one_along("median", flatten(input), 0, _no_keepdim(keepdim), _middle).values


@accepts_out
def sort(input: Tensor, dim: int = -1, descending: bool = False, *, stable: bool = False) -> Found:
    """The pair (values, indices): the elements in order along `dim`, and where each came from."""
    axis = wrap_dim(dim, input.ndim)
    if input.is_complex():
        raise RuntimeError("Sort does not support complex dtypes")
    order = _sorting_order(_line_values(input), axis, flag(descending, "descending"))
    return _found("sort", input, axis, order, input.shape, formats.for_copy(input._layout))


@operation
def argsort(input: Tensor, dim: int = -1, descending: bool = False, *, stable: bool = False) -> Tensor:
    """The indices that would put the elements in order along `dim`."""
    return sort(input, dim, descending).indices


@accepts_out
def topk(input: Tensor, k: int, dim: int = -1, largest: bool = True, sorted: bool = True) -> Found:
    """The pair (values, indices) of the `k` largest elements along `dim`, or of the smallest."""
    axis, array = wrap_dim(dim, input.ndim), _line_values(input)
    if not 0 <= integer(k, "k") <= array.shape[axis]:
        raise RuntimeError("selected index k out of range")
    check_kind("topk", input._dtype, REAL_NUMERIC)
    best = _sorting_order(array, axis, flag(largest, "largest"))[
        (slice(None),) * axis + (slice(k if input.ndim else 1),)
    ]
    return _found("topk", input, axis, best.copy(), best.shape if input.ndim else ())


@operation
def unique(
    input: Tensor,
    sorted: bool = True,
    return_inverse: bool = False,
    return_counts: bool = False,
    dim: int | None = None,
) -> Any:
    """The different values, in order; or, with `dim`, the different slices along it.

    `return_inverse` adds where each element went, and `return_counts` how often each value occurs.
    """
    check_kind("unique", input._dtype, REAL)
    for name, option in (
        ("sorted", sorted),
        ("return_inverse", return_inverse),
        ("return_counts", return_counts),
    ):
        flag(option, name)
    array, axis = values(input), dim if dim is None else input._existing_dim(dim)
    if return_inverse or return_counts or axis is not None:
        found, inverse, counts = np.unique(array, False, True, True, axis, equal_nan=False)
    else:
        found = np.unique(array, equal_nan=False)
    results = [adopt(found, input._dtype, input._memory)]
    if return_inverse:
        results.append(
            adopt(inverse.reshape(input.shape if axis is None else -1), dtypes.int64, input._memory)
        )
    if return_counts:
        results.append(adopt(counts, dtypes.int64, input._memory))
    return tuple(results) if len(results) > 1 else results[0]
