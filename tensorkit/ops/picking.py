"""Reading and writing the elements that index tensors and masks pick. A read is always a copy."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from .. import dtypes, formats, layout
from ..base import common_memory, require_tensor
from ..errors import index_out_of_range
from ..layout import Layout, Shape
from ..memory import HOST, Array, Memory
from ..transfers import move
from .core import WHOLE, adopt, cast, operation, working
from .write import check_apart, check_write, without_repeats

if TYPE_CHECKING:
    from .._tensor import Tensor

Pickers: TypeAlias = dict[int, "Tensor"]  # index tensors and masks, by the dimension where each starts
Key: TypeAlias = tuple[Any, ...]  # an index for NumPy or CuPy

MASK_DTYPES = (dtypes.bool_, dtypes.uint8)
_FEW = 32


def dims_picked(picker: Tensor) -> int:
    return picker.ndim if picker._dtype in MASK_DTYPES else 1


def key_along(positions: Array, axis: int, memory: Memory) -> Key:
    """The key that means: `positions` along `axis`, and each element's own position elsewhere."""
    key = []
    for dim, size in enumerate(positions.shape):
        later_dims = (1,) * (positions.ndim - dim - 1)
        key.append(positions if dim == axis else memory.library.arange(size).reshape(size, *later_dims))
    return tuple(key)


def checked_indices(
    indices: Array, size: int, dim: int, *, lowest: int, kind: type[Exception] = IndexError
) -> Array:
    """`indices`, once known to be in range. CuPy would silently wrap them around."""
    suspects = indices.ravel().tolist() if indices.size <= _FEW else [int(indices.min()), int(indices.max())]
    for index in suspects:
        if not lowest <= index < size:
            raise index_out_of_range(index, dim, size, kind)
    return indices


def _prepare(view: Tensor, pickers: Pickers) -> tuple[Key, Layout]:
    """The checked key for `pickers`, and the layout that a copy of the picked elements gets."""
    shape, memory = view._layout.shape, view._storage.memory
    key: list[Any] = [slice(None)] * len(shape)
    layouts: dict[int, Layout] = {}
    for dim, picker in pickers.items():
        array = _index_array(picker, memory)
        if picker._dtype in MASK_DTYPES:
            if array.shape != shape[dim : dim + array.ndim]:
                raise IndexError(
                    f"The shape of the mask {list(array.shape)} does not match the shape of the indexed "
                    f"tensor {list(shape)} at index {dim}"
                )
            for axis, found in enumerate(np.nonzero(array), dim):
                key[axis], layouts[axis] = found, layout.row_major(found.shape)
        else:
            key[dim] = array
            layouts[dim] = (
                picker._layout if picker._dtype is dtypes.int64 else formats.for_copy(picker._layout)
            )
    block, picked = _layout_of_picks(view._layout, tuple(layouts), tuple(layouts.values()))
    for dim, picker in pickers.items():
        if picker._dtype not in MASK_DTYPES and 0 not in block:
            checked_indices(key[dim], shape[dim], dim, lowest=-shape[dim])
    return tuple(key), picked


def _index_array(picker: Tensor, memory: Memory) -> Array:
    if picker._dtype not in (dtypes.int64, dtypes.int32, *MASK_DTYPES):
        raise IndexError("tensors used as indices must be long, int, byte or bool tensors")
    if picker._storage.memory not in (HOST, memory):
        raise RuntimeError(
            f"indices should be either on cpu or on the same device as the indexed tensor ({memory.device})"
        )
    return move(picker._array, picker._storage.memory, memory, "x[index]")


@layout.remember
def _layout_of_picks(source: Layout, dims: Shape, index_layouts: tuple[Layout, ...]) -> tuple[Shape, Layout]:
    """The indices' common shape replaces the indexed dimensions, or goes first if those aren't neighbours."""
    try:
        block = layout.broadcast(*(each.shape for each in index_layouts))
    except RuntimeError:
        shapes = ", ".join(str(list(each.shape)) for each in index_layouts)
        raise IndexError(
            f"shape mismatch: indexing tensors could not be broadcast together with shapes {shapes}"
        ) from None
    rest = layout.pick_dims(source, tuple(dim for dim in range(len(source.shape)) if dim not in dims))
    at = dims[0] if dims[-1] - dims[0] == len(dims) - 1 else 0
    shape = rest.shape[:at] + block + rest.shape[at:]
    inputs = [Layout(shape, rest.stride[:at] + (0,) * len(block) + rest.stride[at:])]
    padded_shape = (1,) * at + block + (1,) * (len(rest.shape) - at)
    for each in index_layouts:
        inputs.append(layout.view(layout.expand(each, block), padded_shape) or layout.row_major(padded_shape))
    return block, formats.for_result(shape, inputs)


@operation
def pick(view: Tensor, pickers: Pickers) -> Tensor:
    key, picked = _prepare(view, pickers)
    return adopt(view._array[key], view._dtype, view._memory, picked)


@operation
def put(view: Tensor, pickers: Pickers, value: Tensor, accumulate: bool) -> None:
    key, picked = _prepare(view, pickers)
    if value.ndim or value.is_cuda:
        common_memory(view, value)
    fills_a_mask = value.numel() == 1 and [each.dtype in MASK_DTYPES for each in pickers.values()] == [True]
    if value.dtype is not view.dtype and (accumulate or not fills_a_mask):
        raise RuntimeError(
            "Index put requires the source and destination dtypes match, got "
            f"{view.dtype.legacy_name} for the destination and {value.dtype.legacy_name} for the source."
        )
    try:
        layout.expand(value._layout, picked.shape)
    except RuntimeError:
        raise RuntimeError(
            f"shape mismatch: value tensor of shape {list(value.shape)} cannot be broadcast to indexing "
            f"result of shape {list(picked.shape)}"
        ) from None
    check_write(without_repeats(view) if value.numel() == 1 and not accumulate else view)
    if accumulate or not fills_a_mask:  # one number is read before anything is written
        check_apart(view, value)
    source = value.to(view.dtype, copy=value._storage is view._storage)._array
    key = tuple(each if isinstance(each, slice) else each.copy() for each in key)  # it may alias `view`
    put_at(view, key, source, accumulate=accumulate)


def put_at(x: Tensor, key: Key, source: Array, *, accumulate: bool) -> None:
    if x.is_cuda and isinstance(source, np.ndarray | np.generic):
        source = x._memory.from_host(source)
    if not accumulate:
        x._array[key] = source
        return
    # CuPy can add at repeated indices only in wide, real dtypes. Before 14.1, int64 has to pass for uint64.
    parts = [(x.real, source.real), (x.imag, source.imag)] if x.is_complex() else [(x, source)]
    for part, addition in parts:
        is_whole = part.dtype.kind in WHOLE
        wide = dtypes.int64 if is_whole else working(part.dtype)
        totals, seen_as = cast(part._array, wide), np.uint64 if is_whole else wide.numpy
        x._memory.library.add.at(totals.view(seen_as), key, cast(addition, wide).view(seen_as))
        part._array[...] = cast(totals, part.dtype)


@operation
def index_put_(input: Tensor, indices: Sequence[Tensor], values: Tensor, accumulate: bool = False) -> Tensor:
    """`x[indices] = values`, for a tuple of index tensors. With `accumulate`, it adds instead."""
    if not isinstance(indices, tuple | list) or not indices:
        raise TypeError("argument 'indices' must be a tuple of one or more Tensors")
    pickers, dim = {}, 0
    for index in indices:
        pickers[dim] = require_tensor(index, "indices")
        dim += dims_picked(index)
    if dim > input.ndim:
        raise IndexError(f"too many indices for tensor of dimension {input.ndim} (got {dim})")
    put(input, pickers, require_tensor(values, "values"), accumulate)
    return input


@operation
def index_put(input: Tensor, indices: Sequence[Tensor], values: Tensor, accumulate: bool = False) -> Tensor:
    """`index_put_` on a copy."""
    return index_put_(input.clone(), indices, values, accumulate)
