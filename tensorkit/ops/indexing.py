"""`x[...]` and `x[...] = value`.

Integers, slices, `None` and `...` are applied first. They only change the layout, so they give
a view. Lists, index tensors and masks then pick from that view, and that makes a copy.
"""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from .. import dtypes, formats, layout
from ..arguments import NUMBER_TYPES, integer, number
from ..base import common_memory, is_tensor, require_tensor
from ..dtypes import Kind
from ..errors import explained, index_out_of_range, needs_whole_number
from ..i18n import _
from ..layout import Layout, Shape
from ..memory import HOST, Array
from ..transfers import move
from .core import adopt, cast, operation, working
from .reading import read
from .write import check_apart, check_write, copy_, fill_, without_repeats

if TYPE_CHECKING:
    from .._tensor import Tensor

_MASK_DTYPES = (dtypes.bool_, dtypes.uint8)


class Picks(NamedTuple):
    """Index arrays for a view, checked and ready for NumPy or CuPy."""

    key: tuple[Any, ...]
    layout: Layout  # of the picked elements, once copied


def getitem(x: Tensor, key: Any) -> Tensor:
    view, pickers = _apply_basic(x, key)
    return _pick(view, pickers) if pickers else view


def setitem(x: Tensor, key: Any, value: Any) -> None:
    if not isinstance(value, int | float | complex | np.integer) and not is_tensor(value):
        raise TypeError(f"can't assign a {type(value).__name__} to a {x.type()}")
    view, pickers = _apply_basic(x, key)
    if not is_tensor(value):
        if not pickers:
            check_write(view)
            fill_(view, number(value, "value"))
            return
        dtypes.check_fits(number(value, "value"), x._dtype)
        value = _number_as_tensor(value, x._dtype)
    source = value._layout
    while source.shape[:1] == (1,):  # leading size-1 dimensions don't get in the way
        source = layout.select(source, 0, 0)
    if pickers:
        _put(view, pickers, value._view(source), accumulate=False)
    elif value.ndim == 0 and value.is_cpu and view.is_cuda:
        fill_(view, value)
    else:
        same_shape = value._layout.shape == view._layout.shape
        copy_(view, value if same_shape else value._view(layout.expand(source, view._layout.shape)))


def delitem(x: Tensor, key: Any) -> None:
    raise TypeError("Tensor does not support deleting items")


@operation
def _number_as_tensor(value: Any, dtype: dtypes.dtype) -> Tensor:
    return adopt(np.array(value), dtype, HOST)


def _apply_basic(x: Tensor, key: Any) -> tuple[Tensor, dict[int, Tensor]]:
    """The view that the plain parts of `key` give, and the index tensors left over, by dimension."""
    current, dim = x._layout, 0
    if type(key) is int and current.shape:
        return x._view(layout.select(current, 0, integer(key, "index"))), {}
    items = as_items(key)
    spare = len(current.shape) - sum(map(_dims_used, items))
    if spare < 0:
        if not current.shape:
            raise IndexError(
                "invalid index of a 0-dim tensor. Use `tensor.item()` in Python to convert a 0-dim "
                "tensor to a number"
            )
        raise IndexError(f"too many indices for tensor of dimension {x.ndim}")
    pickers = {}
    for item in items:
        if type(item) is int:
            current = layout.select(current, dim, item)
        elif type(item) is slice:
            current = layout.take_slice(current, dim, *_bounds(item))
            dim += 1
        elif item is ...:
            dim, spare = dim + spare, 0
        elif item is None or type(item) is bool:
            current = layout.unsqueeze(current, dim)
            if item is not None:
                pickers[dim] = adopt(np.zeros(int(item)), dtypes.int64, HOST)
            dim += 1
        else:
            pickers[dim] = item
            dim += _dims_used(item)
    return x._view(current), pickers


def as_items(key: Any) -> list[Any]:
    return [_understand(item) for item in _as_tuple(key)]


def _as_tuple(key: Any) -> Sequence[Any]:
    if isinstance(key, tuple):
        return key
    # PyTorch reads a short list of lists, such as x[[[0, 1], [2, 3]]], as x[[0, 1], [2, 3]].
    is_short_list = isinstance(key, list) and len(key) < 32
    return key if is_short_list and not all(isinstance(item, NUMBER_TYPES) for item in key) else (key,)


def _understand(item: Any) -> Any:
    """One part of an index as an int, a bool, a slice, None, `...` or a tensor."""
    if type(item) in (int, slice, bool) or item is None or item is ...:
        return item
    if isinstance(item, np.integer | int):
        return int(item)
    if isinstance(item, Sequence | np.ndarray | np.bool_):
        item = read(item)
        if item.dtype not in _MASK_DTYPES:
            item = item.long()
    if not is_tensor(item):
        raise IndexError(
            "only integers, slices (`:`), ellipsis (`...`), None and long or byte Variables are "
            f"valid indices (got {type(item).__name__})"
        )
    if item.ndim == 0 and item.dtype.kind <= Kind.INTEGER:
        return bool(item) if item.dtype in _MASK_DTYPES else item.item()
    return item


def _dims_used(item: Any) -> int:
    if type(item) in (int, slice):
        return 1
    return 0 if not is_tensor(item) else item.ndim if item.dtype in _MASK_DTYPES else 1


def _bounds(item: slice) -> tuple[int | None, int | None, int]:
    start, stop, step = item.start, item.stop, item.step
    try:
        start = start if start is None else operator.index(start)
        stop = stop if stop is None else operator.index(stop)
        step = 1 if step is None else operator.index(step)
    except TypeError:
        raise needs_whole_number(
            TypeError("slice indices must be integers or None or have an __index__ method")
        ) from None
    if step <= 0:
        raise explained(
            ValueError("step must be greater than zero"),
            _("The step of a slice must be 1 or more. To reverse a tensor, use x.flip(0)."),
        )
    return start, stop, step


def checked_indices(
    indices: Array, size: int, dim: int, *, lowest: int, kind: type[Exception] = IndexError
) -> Array:
    """`indices`, once known to be in range. CuPy would silently wrap them around."""
    if indices.size:
        for extreme in (int(indices.min()), int(indices.max())):
            if not lowest <= extreme < size:
                raise index_out_of_range(extreme, dim, size, kind)
    return indices


def _prepare(view: Tensor, pickers: dict[int, Tensor]) -> Picks:
    indices: dict[int, Array] = {}
    layouts: list[Layout] = []
    for dim, picker in pickers.items():
        if picker.dtype not in (dtypes.int64, dtypes.int32, *_MASK_DTYPES):
            raise IndexError("tensors used as indices must be long, int, byte or bool tensors")
        if picker.is_cuda and picker._memory is not view._memory:
            raise RuntimeError(
                f"indices should be either on cpu or on the same device as the indexed tensor ({view.device})"
            )
        array = move(picker._array, picker._memory, view._memory, "x[index]")
        if picker.dtype not in _MASK_DTYPES:
            indices[dim] = array
            layouts.append(
                picker._layout if picker.dtype is dtypes.int64 else formats.for_copy(picker._layout)
            )
            continue
        if picker.shape != view.shape[dim : dim + picker.ndim]:
            raise IndexError(
                f"The shape of the mask {list(picker.shape)} does not match the shape of the indexed "
                f"tensor {list(view.shape)} at index {dim}"
            )
        for axis, found in enumerate(np.nonzero(array), dim):
            indices[axis] = found
            layouts.append(layout.row_major(found.shape))
    try:
        block = layout.broadcast(*(each.shape for each in layouts))
    except RuntimeError:
        shapes = ", ".join(str(list(each.shape)) for each in layouts)
        raise IndexError(
            f"shape mismatch: indexing tensors could not be broadcast together with shapes {shapes}"
        ) from None
    for dim, picker in pickers.items():
        if picker.dtype not in _MASK_DTYPES and 0 not in block:
            checked_indices(indices[dim], view.size(dim), dim, lowest=-view.size(dim))
    key = tuple(indices.get(dim, slice(None)) for dim in range(view.ndim))
    return Picks(key, _layout_of_picks(view._layout, tuple(indices), block, tuple(layouts)))


@layout.remember
def _layout_of_picks(source: Layout, dims: Shape, block: Shape, index_layouts: tuple[Layout, ...]) -> Layout:
    """The indices' shape replaces the indexed dimensions, or goes first if those aren't neighbours."""
    rest = layout.pick_dims(source, tuple(dim for dim in range(len(source.shape)) if dim not in dims))
    at = dims[0] if dims[-1] - dims[0] == len(dims) - 1 else 0
    shape = rest.shape[:at] + block + rest.shape[at:]
    inputs = [Layout(shape, rest.stride[:at] + (0,) * len(block) + rest.stride[at:])]
    padded_shape = (1,) * at + block + (1,) * (len(rest.shape) - at)
    for each in index_layouts:
        inputs.append(layout.view(layout.expand(each, block), padded_shape) or layout.row_major(padded_shape))
    return formats.for_result(shape, inputs)


@operation
def _pick(view: Tensor, pickers: dict[int, Tensor]) -> Tensor:
    picks = _prepare(view, pickers)
    return adopt(view._array[picks.key], view._dtype, view._memory, picks.layout)


@operation
def _put(view: Tensor, pickers: dict[int, Tensor], value: Tensor, accumulate: bool) -> None:
    picks = _prepare(view, pickers)
    if value.ndim or value.is_cuda:
        common_memory(view, value)
    fills_a_mask = value.numel() == 1 and [each.dtype in _MASK_DTYPES for each in pickers.values()] == [True]
    if value.dtype is not view.dtype and (accumulate or not fills_a_mask):
        raise RuntimeError(
            "Index put requires the source and destination dtypes match, got "
            f"{view.dtype.legacy_name} for the destination and {value.dtype.legacy_name} for the source."
        )
    try:
        layout.expand(value._layout, picks.layout.shape)
    except RuntimeError:
        raise RuntimeError(
            f"shape mismatch: value tensor of shape {list(value.shape)} cannot be broadcast to indexing "
            f"result of shape {list(picks.layout.shape)}"
        ) from None
    check_write(without_repeats(view) if value.numel() == 1 and not accumulate else view)
    check_apart(view, value)
    source = value.to(view.dtype, copy=value._storage is view._storage)._array
    key = tuple(each if isinstance(each, slice) else each.copy() for each in picks.key)  # it may alias `view`
    put_at(view, key, source if value._memory is view._memory else source[()], accumulate=accumulate)


def put_at(x: Tensor, key: tuple[Any, ...], source: Array, *, accumulate: bool) -> None:
    if not accumulate:
        x._array[key] = source
        return
    # CuPy can add at repeated indices only in wide, real dtypes.
    parts = [(x.real, source.real), (x.imag, source.imag)] if x.is_complex() else [(x, source)]
    for part, addition in parts:
        wide = dtypes.int64 if part.dtype.kind < Kind.FLOAT else working(part.dtype)
        totals = cast(part._array, wide)
        x._memory.library.add.at(totals, key, cast(addition, wide))
        part._array[...] = cast(totals, part.dtype)


@operation
def index_put_(input: Tensor, indices: Sequence[Tensor], values: Tensor, accumulate: bool = False) -> Tensor:
    """`x[indices] = values`, for a tuple of index tensors. With `accumulate`, it adds instead."""
    if not isinstance(indices, tuple | list) or not indices:
        raise TypeError("argument 'indices' must be a tuple of one or more Tensors")
    pickers, dim = {}, 0
    for index in indices:
        pickers[dim] = require_tensor(index, "indices")
        dim += _dims_used(index)
    if dim > input.ndim:
        raise IndexError(f"too many indices for tensor of dimension {input.ndim} (got {dim})")
    _put(input, pickers, require_tensor(values, "values"), accumulate)
    return input


@operation
def index_put(input: Tensor, indices: Sequence[Tensor], values: Tensor, accumulate: bool = False) -> Tensor:
    """`index_put_` on a copy."""
    return index_put_(input.clone(), indices, values, accumulate)
