"""Operations that compare elements and say where they were: `max`, `sort`, `topk`, `unique`."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import dtypes, formats
from ..arguments import flag, integer, wrap_dim
from ..base import is_tensor
from ..layout import Layout, Shape
from ..memory import Array, along, as_line
from .comparison import maximum, minimum
from .core import REAL, REAL_NUMERIC, adopt, check_kind, operation, values
from .lines import by_lines
from .picking import key_along
from .reduction import check_has_elements, extreme, reduce, reduced_shape
from .views import flatten
from .write import accepts_out

if TYPE_CHECKING:
    from .._tensor import Tensor


_BACKWARDS = slice(None, None, -1)
# For more, a partition beats a sort. It puts just one element in its sorted place, after all smaller ones.
_FEW_TO_SORT = 1000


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
    memory = x._storage.memory
    picked = as_line(x._array)[key_along(positions, axis, memory)].reshape(shape)
    indices = adopt(positions.reshape(shape), dtypes.int64, memory, layout)
    pair = Found((adopt(picked, x._dtype, memory, layout), indices))
    pair.name = name
    return pair


def _first(locate: Callable[..., Array], array: Array, axis: int | None) -> Array:
    """Of several NaNs, NumPy finds the first, as PyTorch does. CuPy finds any."""
    if isinstance(array, np.ndarray) or array.dtype.kind != "f":
        return locate(array, axis)
    is_nan = np.isnan(array)
    return np.where(is_nan.any(axis), is_nan.argmax(axis), locate(array, axis))


_first_largest, _first_smallest = partial(_first, np.argmax), partial(_first, np.argmin)


def _one_along(name: str, x: Tensor, dim: int, keepdim: bool, locate: Callable[[Array, int], Array]) -> Found:
    axis = wrap_dim(dim, x.ndim)
    check_has_elements(name, x, axis)
    check_kind(name, x._dtype, REAL)
    positions = locate(as_line(values(x)), axis)[along(axis, None)]
    return _found(name, x, axis, positions, reduced_shape(x, (axis,), keepdim))


@accepts_out
def max(
    input: Tensor, dim: int | Tensor | None = None, keepdim: bool = False, *, other: Tensor | None = None
) -> Any:
    """The largest element. With `dim`: the pair (values, indices) along it. With a tensor: `maximum`."""
    if is_tensor(dim) or other is not None:
        return maximum(input, dim if other is None else other)
    _check_keepdim(dim, keepdim)
    if dim is None:
        return extreme("max", input, None, False)
    return _one_along("max", input, dim, keepdim, _first_largest)


@accepts_out
def min(
    input: Tensor, dim: int | Tensor | None = None, keepdim: bool = False, *, other: Tensor | None = None
) -> Any:
    """The smallest element. With `dim`: the pair (values, indices) along it. With a tensor: `minimum`."""
    if is_tensor(dim) or other is not None:
        return minimum(input, dim if other is None else other)
    _check_keepdim(dim, keepdim)
    if dim is None:
        return extreme("min", input, None, False)
    return _one_along("min", input, dim, keepdim, _first_smallest)


def _check_keepdim(dim: object, keepdim: bool) -> None:
    if keepdim and dim is None:
        raise TypeError("keepdim needs a dim")


def _position(name: str, x: Tensor, dim: int | None, keepdim: bool, locate: Callable[..., Array]) -> Tensor:
    axis = dim if dim is None else wrap_dim(dim, x.ndim)
    check_has_elements(name, x, axis, IndexError)
    check_kind(name, x._dtype, REAL_NUMERIC)
    return reduce(x, axis, keepdim, dtypes.int64, lambda a, _: locate(a, axis if x.ndim else None))


@accepts_out
def argmax(input: Tensor, dim: int | None = None, keepdim: bool = False) -> Tensor:
    """The index of the first largest element: along `dim`, or counted through the whole tensor."""
    return _position("argmax", input, dim, keepdim, _first_largest)


@accepts_out
def argmin(input: Tensor, dim: int | None = None, keepdim: bool = False) -> Tensor:
    """The index of the first smallest element: along `dim`, or counted through the whole tensor."""
    return _position("argmin", input, dim, keepdim, _first_smallest)


def _sorting_order(array: Array, axis: int, descending: bool = False) -> Array:
    """A stable order. NumPy and CuPy sort upwards only, so downwards is upwards from the far end."""
    if not descending:
        return array.argsort(axis, kind="stable")
    from_far_end = array[along(axis, _BACKWARDS)].argsort(axis, kind="stable")
    return array.shape[axis] - 1 - from_far_end[along(axis, _BACKWARDS)]


def _is_worth_partitioning(array: Array) -> bool:
    return isinstance(array, np.ndarray) and array.size > _FEW_TO_SORT


def _middle(array: Array, axis: int) -> Array:
    rank = (array.shape[axis] - 1) // 2
    order = array.argpartition(rank, axis) if _is_worth_partitioning(array) else _sorting_order(array, axis)
    is_nan = np.isnan(array)
    return np.where(is_nan.any(axis), is_nan.argmax(axis), np.take(order, rank, axis))


def _best(array: Array, axis: int, k: int, largest: bool) -> Array:
    """The positions of the `k` best elements of each line, in order. Of equal ones, the first wins."""
    if k and _is_worth_partitioning(array):
        edge, side = (-k, slice(-k, None)) if largest else (k - 1, slice(k))
        order = array.argpartition(edge, axis)
        kth_best = np.take_along_axis(array, order[along(axis, [edge])], axis)
        worse = np.count_nonzero(array < kth_best if largest else array > kth_best)
        chosen = np.sort(order[along(axis, side)], axis)
        if worse + chosen.size == array.size:  # or else the partition chose among equals, as it pleased
            candidates = np.take_along_axis(array, chosen, axis)
            return np.take_along_axis(chosen, _sorting_order(candidates, axis, largest), axis)
    return _sorting_order(array, axis, largest)[along(axis, slice(k))].copy()


@accepts_out
def median(input: Tensor, dim: int | None = None, keepdim: bool = False) -> Any:
    """The middle value; of two middle values, the lower. With `dim`: the pair (values, indices)."""
    _check_keepdim(dim, keepdim)
    if input.numel() or dim is not None:
        check_kind("median", input._dtype, REAL_NUMERIC)
    if dim is not None:
        return _one_along("median", input, dim, keepdim, _middle)
    if not input.numel():
        return input.new_full((), np.nan, dtype=dtypes.float64).to(input.dtype)
    return _one_along("median", flatten(input), 0, False, _middle).values


@accepts_out
def sort(input: Tensor, dim: int = -1, descending: bool = False, *, stable: bool = False) -> Found:
    """The pair (values, indices): the elements in order along `dim`, and where each came from."""
    axis = wrap_dim(dim, input.ndim)
    if input.is_complex():
        raise RuntimeError("Sort does not support complex dtypes")
    flag(descending, "descending")
    shape = input._layout.shape
    order = by_lines(lambda a: _sorting_order(a, axis, descending), as_line(values(input)), axis, np.int64)
    return _found("sort", input, axis, order, shape, formats.for_copy(input._layout))


@operation
def argsort(input: Tensor, dim: int = -1, descending: bool = False, *, stable: bool = False) -> Tensor:
    """The indices that would put the elements in order along `dim`."""
    return sort(input, dim, descending).indices


@accepts_out
def topk(input: Tensor, k: int, dim: int = -1, largest: bool = True, sorted: bool = True) -> Found:
    """The pair (values, indices) of the `k` largest elements along `dim`, or of the smallest."""
    shape = input._layout.shape
    axis, k = wrap_dim(dim, len(shape)), integer(k, "k")
    if not 0 <= k <= (shape[axis] if shape else 1):
        raise RuntimeError("selected index k out of range")
    check_kind("topk", input._dtype, REAL_NUMERIC)
    flag(largest, "largest")
    best = by_lines(
        lambda a: _best(a, axis, k if shape else 1, largest), as_line(values(input)), axis, np.int64, k
    )
    return _found("topk", input, axis, best, best.shape if shape else ())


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
    flag(sorted, "sorted")
    flag(return_inverse, "return_inverse")
    flag(return_counts, "return_counts")
    array, axis = values(input), dim if dim is None else input._existing_dim(dim)
    if axis is not None:  # CuPy compares slices one pair at a time, and wrongly for some dtypes
        array = input._memory.to_host(array)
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
