"""Reading and writing the elements that index tensors pick. A read is always a copy."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from ..core import dtypes, layout
from ..core.devices import HOST
from ..core.dispatch import door, operation
from ..core.dtypes import WHOLE, Array, cast
from ..core.layout import Layout
from ..core.plans import Compute, Fill, Kernel, Plan
from ..core.sketch import Sketch
from ..core.tensor import Tensor
from ..errors import index_out_of_range
from ..quirks import formats

Pickers: TypeAlias = dict[int, Tensor]  # index tensors and masks, by the dimension where each starts
Key: TypeAlias = tuple[Any, ...]  # an index for NumPy or CuPy

MASK_DTYPES = (dtypes.bool_, dtypes.uint8)
_FEW = 64


def dims_picked(picker: Tensor) -> int:
    return picker.ndim if picker._dtype in MASK_DTYPES else 1


def checked(indices: Array, size: int, dim: int, lowest: int, kind: type[Exception] = IndexError) -> Array:
    """`indices`, once known to be in range. CuPy would silently wrap them around."""
    suspects = indices.ravel().tolist() if indices.size <= _FEW else [int(indices.min()), int(indices.max())]
    if suspects and not lowest <= min(suspects) <= max(suspects) < size:
        raise index_out_of_range(
            next(each for each in suspects if not lowest <= each < size), dim, size, kind
        )
    return indices


def pick(x: Tensor, pickers: Pickers) -> Tensor:
    return pick_by_indices(x, *_index_of_each_dim(x, pickers))


def put(x: Tensor, pickers: Pickers, value: Tensor, accumulate: bool) -> Tensor:
    is_one_mask = [each.dtype in MASK_DTYPES for each in pickers.values()] == [True]
    fills_a_mask = is_one_mask and value.numel() == 1 and not accumulate
    return _put(x, value, accumulate, fills_a_mask, *_index_of_each_dim(x, pickers))


def _index_of_each_dim(x: Tensor, pickers: Pickers) -> list[Tensor | None]:
    """A mask is the indices of its true elements: one tensor for each of its dimensions."""
    indices: list[Tensor | None] = []
    for dim, picker in pickers.items():
        indices += [None] * (dim - len(indices))
        if picker._dtype not in MASK_DTYPES:
            indices.append(picker)
        elif picker._layout.shape == x._layout.shape[dim : dim + picker.ndim]:
            indices += picker.nonzero(as_tuple=True)
        else:
            raise IndexError(
                f"The shape of the mask {list(picker.shape)} does not match the shape of the indexed "
                f"tensor {list(x.shape)} at index {dim}"
            )
    return indices


def _prepare(x: Sketch, indices: Sequence[Sketch | None]) -> tuple[Kernel, list[Sketch], Layout]:
    """What turns the index arrays into a checked key; those arrays; and the layout of the picked elements."""
    dims, given = [dim for dim, each in enumerate(indices) if each], [each for each in indices if each]
    for index in given:
        if index.dtype not in (dtypes.int64, dtypes.int32):
            raise IndexError("tensors used as indices must be long, int, byte or bool tensors")
        if index.memory not in (HOST, x.memory):
            raise RuntimeError(
                "indices should be either on cpu or on the same device as the indexed tensor "
                f"({x.memory.device})"
            )
    try:
        block = layout.broadcast(*(each.shape for each in given))
    except RuntimeError:
        shapes = ", ".join(str(list(each.shape)) for each in given)
        raise IndexError(
            f"shape mismatch: indexing tensors could not be broadcast together with shapes {shapes}"
        ) from None
    # The indices' common shape replaces the indexed dimensions, or goes first if those aren't neighbours.
    rest, at = layout.drop_dims(x.layout, dims), dims[0] if dims[-1] - dims[0] == len(dims) - 1 else 0
    shape = rest.shape[:at] + block + rest.shape[at:]
    layouts = [Layout(shape, rest.stride[:at] + (0,) * len(block) + rest.stride[at:])]
    padded = (1,) * at + block + (1,) * (len(rest.shape) - at)
    for index in given:
        own = index.layout if index.dtype is dtypes.int64 else formats.for_copy(index.layout)
        layouts.append(layout.view(layout.expand(own, block), padded) or layout.row_major(padded))

    def key_of(arrays: Sequence[Array]) -> Key:
        key: list[Any] = [slice(None)] * len(indices)
        for dim, array in zip(dims, arrays, strict=False):
            key[dim] = array if 0 in block else checked(array, x.shape[dim], dim, -x.shape[dim])
        return tuple(key)

    return key_of, [each.moved(x.memory, "x[index]") for each in given], formats.for_result(shape, layouts)


@door
def pick_by_indices(input: Sketch, *indices: Sketch | None) -> Plan:
    key_of, given, picked = _prepare(input, indices)
    return Compute(lambda a, *arrays: a[key_of(arrays)], [input, *given], input.new(picked))


@door
def _put(input: Sketch, value: Sketch, accumulate: bool, fills_a_mask: bool, *indices: Sketch | None) -> Plan:
    key_of, given, picked = _prepare(input, indices)
    if value.dtype is not input.dtype and not fills_a_mask:
        raise RuntimeError(
            "Index put requires the source and destination dtypes match, got "
            f"{input.dtype.legacy_name} for the destination and {value.dtype.legacy_name} for the source."
        )
    try:
        layout.expand(value.layout, picked.shape)
    except RuntimeError:
        raise RuntimeError(
            f"shape mismatch: value tensor of shape {list(value.shape)} cannot be broadcast to indexing "
            f"result of shape {list(picked.shape)}"
        ) from None
    is_number = not value.ndim and value.memory is HOST
    return Fill(
        lambda source, *arrays: put_at(input, arrays[-1], key_of(arrays), source, accumulate),
        input,
        [value.as_scalar(input.dtype, input.memory) if is_number else value.cast(input.dtype), *given],
        reads="first" if fills_a_mask else "anywhere",
        shared_slots="if expanded" if value.numel == 1 and not accumulate else "refused",
    )


def put_at(x: Sketch, out: Array, key: Key, source: Array, accumulate: bool) -> None:
    if isinstance(source, np.generic):
        source = x.memory.from_host(source)
    if not accumulate:
        out[key] = source
        return
    # CuPy can add at repeated indices only in wide, real dtypes. Before 14.1, int64 has to pass for uint64.
    real, is_whole = dtypes.to_real(x.dtype), x.dtype.kind in WHOLE
    wide = dtypes.int64 if is_whole else dtypes.working(real)
    for part, addition in (
        [(out.real, source.real), (out.imag, source.imag)] if x.dtype.is_complex else [(out, source)]
    ):
        totals, seen_as = cast(part, wide), np.uint64 if is_whole else wide.numpy
        x.memory.library.add.at(totals.view(seen_as), key, cast(addition, wide).view(seen_as))
        if totals is not part:
            part[...] = cast(totals, real)


@operation()
def index_put_(input: Tensor, indices: Sequence[Tensor], values: Tensor, accumulate: bool = False) -> Tensor:
    """`x[indices] = values`, for a tuple of index tensors. With `accumulate`, it adds instead."""
    if not indices:
        raise TypeError("argument 'indices' must be a tuple of one or more Tensors")
    pickers, dim = {}, 0
    for index in indices:
        pickers[dim] = index
        dim += dims_picked(index)
    if dim > input.ndim:
        raise IndexError(f"too many indices for tensor of dimension {input.ndim} (got {dim})")
    return put(input, pickers, values, accumulate)


@operation()
def index_put(input: Tensor, indices: Sequence[Tensor], values: Tensor, accumulate: bool = False) -> Tensor:
    """`index_put_` on a copy."""
    return index_put_(input.clone(), indices, values, accumulate)
