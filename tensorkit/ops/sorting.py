"""Operations that compare elements and say where they were: `max`, `sort`, `topk`, `unique`."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np

from ..arguments import wrap_dim, wrap_existing_dim
from ..core import dtypes
from ..core.dispatch import operation
from ..core.dtypes import REAL, REAL_NUMERIC, Array, check_kind
from ..core.layout import Layout, Shape
from ..core.plans import Compute, Kernel, Plan
from ..core.sketch import Sketch
from ..core.tensor import Tensor
from ..quirks import formats
from .comparison import maximum, minimum
from .gathering import along, keyed
from .reductions import NO_DIM, check_has_elements, extreme, reduce, reduced_shape

_BACKWARDS = slice(None, None, -1)
# For more, a partition beats a sort. It puts just one element in its sorted place, after all smaller ones.
_FEW_TO_SORT = 1000


class Found(tuple[Tensor, Tensor]):
    """A pair: the `values` that were found, and the `indices` where they were."""

    __module__ = "tensorkit"
    name: str

    @property
    def values(self) -> Tensor:
        return self[0]

    @property
    def indices(self) -> Tensor:
        return self[1]

    def held_in(self, out: Iterable[Tensor]) -> Found:
        return pair(f"{self.name}_out", out)

    def __repr__(self) -> str:
        return f"torch.return_types.{self.name}(\nvalues={self.values!r},\nindices={self.indices!r})"


def pair(name: str, tensors: Iterable[Tensor]) -> Found:
    found = Found(tensors)
    found.name = name
    return found


def _found(name: str, x: Sketch, axis: int, result: Layout | Shape, locate: Kernel) -> Plan:
    """`locate(array, axis)` gives the positions that are kept of each line."""

    def kernel(a: Array) -> tuple[Array, Array]:
        positions = locate(a, axis)
        source, key = keyed(a, positions, axis, x.memory)
        return source[key], positions

    results = x.new(result), x.new(result, dtypes.int64)
    return Compute(kernel, [x.widened().as_line()], *results, whole=[axis]).then(partial(pair, name))


def _first(name: str, array: Array, axis: int | None) -> Array:
    """Of several NaNs, NumPy finds the first, as PyTorch does. CuPy finds any."""
    found = getattr(array, name)(axis, keepdims=True)
    return found if isinstance(array, np.ndarray) else _unless_nan(found, array, axis)


def _unless_nan(positions: Array, array: Array, axis: int | None) -> Array:
    is_nan = np.isnan(array)
    if not np.count_nonzero(is_nan):
        return positions
    return np.where(is_nan.any(axis, keepdims=True), is_nan.argmax(axis, keepdims=True), positions)


def _one_along(name: str, x: Sketch, dim: int, keepdim: bool, locate: Kernel) -> Plan:
    axis = wrap_dim(dim, x.ndim)
    check_has_elements(name, x, axis)
    check_kind(name, x.dtype, REAL)
    return _found(name, x, axis, reduced_shape(x.shape, (axis,), keepdim), locate)


def _extreme(name: str, x: Sketch, dim: int | None, keepdim: bool) -> Plan:
    if dim is None:
        return extreme(name, x, NO_DIM, keepdim)
    return _one_along(name, x, dim, keepdim, partial(_first, f"arg{name}"))


@operation(out=True, returns="Tensor | Found")
def max(
    input: Sketch, dim: int | Sketch | None = None, keepdim: bool = False, *, other: Sketch | None = None
) -> Plan:
    """The largest element. With `dim`: the pair (values, indices) along it. With a tensor: `maximum`."""
    given = other or dim
    return maximum(input, given) if isinstance(given, Sketch) else _extreme("max", input, given, keepdim)


@operation(out=True, returns="Tensor | Found")
def min(
    input: Sketch, dim: int | Sketch | None = None, keepdim: bool = False, *, other: Sketch | None = None
) -> Plan:
    """The smallest element. With `dim`: the pair (values, indices) along it. With a tensor: `minimum`."""
    given = other or dim
    return minimum(input, given) if isinstance(given, Sketch) else _extreme("min", input, given, keepdim)


def _position(name: str, x: Sketch, dim: int | None, keepdim: bool) -> Plan:
    axis = dim if dim is None else wrap_dim(dim, x.ndim)
    check_has_elements(name, x, axis, IndexError)
    check_kind(name, x.dtype, REAL_NUMERIC)
    return reduce(
        x, axis, keepdim, dtypes.int64, lambda _, a: _first(name, a, axis if x.ndim else None), in_blocks=True
    )


@operation(out=True)
def argmax(input: Sketch, dim: int | None = None, keepdim: bool = False) -> Plan:
    """The index of the first largest element: along `dim`, or counted through the whole tensor."""
    return _position("argmax", input, dim, keepdim)


@operation(out=True)
def argmin(input: Sketch, dim: int | None = None, keepdim: bool = False) -> Plan:
    """The index of the first smallest element: along `dim`, or counted through the whole tensor."""
    return _position("argmin", input, dim, keepdim)


def _sorting_order(array: Array, axis: int, descending: bool = False, first: int | None = None) -> Array:
    """A stable order. NumPy and CuPy sort upwards only, so downwards is upwards from the far end."""
    if not descending:
        order = array.argsort(axis, kind="stable")
        return order if first is None else order[along(axis, slice(first))].copy()
    backwards = along(axis, _BACKWARDS)
    from_far_end = array[backwards].argsort(axis, kind="stable")[backwards]
    return array.shape[axis] - 1 - from_far_end[along(axis, slice(first))].copy()


def _is_worth_partitioning(array: Array) -> bool:
    return isinstance(array, np.ndarray) and array.size > _FEW_TO_SORT


def _middle(array: Array, axis: int) -> Array:
    rank = (array.shape[axis] - 1) // 2
    order = array.argpartition(rank, axis) if _is_worth_partitioning(array) else _sorting_order(array, axis)
    return _unless_nan(order[along(axis, slice(rank, rank + 1))].copy(), array, axis)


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
    return _sorting_order(array, axis, largest, k)


@operation(out=True, returns="Tensor | Found")
def median(input: Sketch, dim: int | None = None, keepdim: bool = False) -> Plan:
    """The middle value; of two middle values, the lower. With `dim`: the pair (values, indices)."""
    if input.numel or dim is not None:
        check_kind("median", input.dtype, REAL_NUMERIC)
    if dim is not None:
        return _one_along("median", input, dim, keepdim, _middle)

    def kernel(_: Shape, a: Array) -> Array:
        line = a.ravel()
        return line[_middle(line, 0)] if a.size else np.float64("nan")

    return reduce(input, NO_DIM, keepdim, input.dtype, kernel)


@operation(out=True, returns="Found")
def sort(input: Sketch, dim: int = -1, descending: bool = False, *, stable: bool = False) -> Plan:
    """The pair (values, indices): the elements in order along `dim`, and where each came from."""
    axis = wrap_dim(dim, input.ndim)
    if input.dtype.is_complex:
        raise RuntimeError("Sort does not support complex dtypes")
    return _found(
        "sort", input, axis, formats.for_copy(input.layout), partial(_sorting_order, descending=descending)
    )


@operation()
def argsort(input: Sketch, dim: int = -1, descending: bool = False, *, stable: bool = False) -> Plan:
    """The indices that would put the elements in order along `dim`."""
    return sort(input, dim, descending).then(lambda pair: pair.indices)


@operation(out=True, returns="Found")
def topk(input: Sketch, k: int, dim: int = -1, largest: bool = True, sorted: bool = True) -> Plan:
    """The pair (values, indices) of the `k` largest elements along `dim`, or of the smallest."""
    axis = wrap_dim(dim, input.ndim)
    if not 0 <= k <= input.as_line().shape[axis]:
        raise RuntimeError("selected index k out of range")
    check_kind("topk", input.dtype, REAL_NUMERIC)
    shape = tuple(k if each == axis else size for each, size in enumerate(input.shape))
    return _found("topk", input, axis, shape, partial(_best, k=k if shape else 1, largest=largest))


@operation(returns="Any")
def unique(
    input: Sketch,
    sorted: bool = True,
    return_inverse: bool = False,
    return_counts: bool = False,
    dim: int | None = None,
) -> Plan:
    """The different values, in order; or, with `dim`, the different slices along it.

    `return_inverse` adds where each element went, and `return_counts` how often each value occurs.
    """
    check_kind("unique", input.dtype, REAL)
    axis = dim if dim is None else wrap_existing_dim(dim, input.ndim)

    def kernel(a: Array) -> Array:
        if axis is not None:  # CuPy compares slices one pair at a time, and wrongly for some dtypes
            a = input.memory.to_host(a)
        wanted: Any = {"return_inverse": return_inverse, "return_counts": return_counts}
        found = np.unique(a, axis=axis, equal_nan=False, **wanted)
        return (
            (found[0], found[1].reshape(a.shape if axis is None else -1), *found[2:])
            if return_inverse
            else found
        )

    return Compute(kernel, [input.widened()], input.dtype, *[dtypes.int64] * (return_inverse + return_counts))
