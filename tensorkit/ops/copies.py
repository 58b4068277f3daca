"""Copies: the same values in another storage. They may be cast, moved, repeated or reordered on the way."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

import tensorkit as torch

from ..arguments import Ints, flag, integer, integers, spread, wrap_dims, wrap_existing_dim
from ..core import dtypes, layout
from ..core.devices import Memory, Place, memory_of
from ..core.devices import device as Device
from ..core.dispatch import SETTINGS, door, method, named, operation
from ..core.dtypes import Array
from ..core.dtypes import dtype as DType
from ..core.plans import Compute, Fill, Plan, itself
from ..core.sketch import Sketch, sketch_of
from ..core.tensor import Tensor, require_tensor
from ..quirks import formats
from ..quirks.formats import contiguous_format, preserve_format
from ..quirks.formats import memory_format as MemoryFormat
from .writes import copy_, store

SETTINGS.add(MemoryFormat)


@operation()
def clone(input: Sketch, *, memory_format: MemoryFormat = preserve_format) -> Plan:
    """A copy: the same values in a new storage."""
    return copy_(input.new(formats.for_copy(input.layout, memory_format)), input)


@operation(function=False)
def contiguous(input: Sketch, *, memory_format: MemoryFormat = contiguous_format) -> Plan:
    """The tensor itself if it is contiguous. Otherwise, a copy that is."""
    if formats.has_format(input.layout, memory_format):
        return itself(input)
    return clone(input, memory_format=memory_format)


def _converted(input: Sketch, dtype: DType, memory: Memory, copy: bool, memory_format: MemoryFormat) -> Plan:
    keeps_format = memory_format in (preserve_format, formats.apparent_format(input.layout))
    if memory is input.memory and dtype is input.dtype and keeps_format and not copy:
        return itself(input)
    result = sketch_of(*formats.for_copy(input.layout, memory_format)[:2], dtype, memory)
    if memory is input.memory:
        return copy_(result, input)
    is_new = not (memory.is_simulated or input.memory.is_simulated)  # the simulator only pretends to copy
    return Compute(lambda a: a if is_new else a.copy(), [input.cast(dtype).moved(memory, "to()")], result)


_convert = door(_converted)


@method
def to(
    input: Tensor,
    *args: Any,
    device: Place = None,
    dtype: DType | None = None,
    non_blocking: bool = False,
    copy: bool = False,
    memory_format: MemoryFormat = preserve_format,
) -> Tensor:
    """The tensor in another dtype, on another device, or both: `x.to("cuda", torch.float16)`.

    The result is a copy, or the tensor itself if nothing has to change. `x` is never changed.
    """
    rest, memory, element = list(args), input._storage.memory, input._dtype
    if rest and isinstance(rest[0], Tensor):
        model = rest.pop(0)
        memory, element = model._storage.memory, model._dtype
    else:
        if rest and device is None and not isinstance(rest[0], (DType, type)):
            device = rest.pop(0)
        if rest and dtype is None:
            dtype = rest.pop(0)
    if rest:
        non_blocking = rest.pop(0)
    if rest:
        copy = rest.pop(0)
    if rest:
        raise TypeError("to() received an invalid combination of arguments")
    flag(non_blocking, "non_blocking")
    return _convert(
        input, element if dtype is None else dtype, memory_of(device, memory), copy, memory_format
    )


@method
def cpu(input: Tensor) -> Tensor:
    """A copy in the host's memory, or the tensor itself if it is already there."""
    return to(input, "cpu")


@method
def cuda(input: Tensor, device: Device | str | int | None = None, non_blocking: bool = False) -> Tensor:
    """A copy on the GPU, or the tensor itself if it is already there."""
    if device is not None and Device(device).type != "cuda":
        raise RuntimeError("Invalid device, must be cuda device")
    return to(input, "cuda" if device is None else device)


@method
def type_as(input: Tensor, other: Tensor) -> Tensor:
    """The tensor with the dtype and the device of `other`."""
    return to(input, require_tensor(other, "other"))


def _declare_cast(name: str, dtype: DType) -> None:
    @operation(function=False)
    @named(name, f"The same as `to({dtype})`.")
    def cast(input: Sketch, *, memory_format: MemoryFormat = preserve_format) -> Plan:
        return _converted(input, dtype, input.memory, False, memory_format)


for _dtype in dtypes.ALL:
    _names = {dtypes.complex64: "cfloat", dtypes.complex128: "cdouble"}
    _declare_cast(_names.get(_dtype, _dtype.legacy_name.lower()), _dtype)


@operation(function=False)
def repeat(input: Sketch, *repeats: Ints) -> Plan:
    """Copies of the whole tensor, this many along each dimension. `expand` repeats without copying."""
    times = spread(repeats, "repeats")
    if len(times) < input.ndim:
        raise RuntimeError(
            "Number of dimensions of repeat dims can not be smaller than number of dimensions of tensor"
        )
    layout.check_shape(times)
    pairs = list(zip(times, (1,) * (len(times) - input.ndim) + input.shape, strict=True))
    # Seen with each dimension split into (copy, position), the result is a plain broadcast.
    split = tuple(size for pair in pairs for size in pair)
    one_copy = tuple(size for _, length in pairs for size in (1, length))
    source = input.then(lambda a: a.reshape(one_copy), input.new(one_copy))
    return Fill(store, input.new(split), [source]).viewed_as(input.new(tuple(map(math.prod, pairs))))


@operation()
def tile(input: Sketch, *dims: Ints) -> Plan:
    """Like `repeat`, but leading counts may be left out."""
    times = spread(dims, "dims")
    return repeat(input, (1,) * (input.ndim - len(times)) + times)


@operation()
def repeat_interleave(input: Sketch, repeats: int | Tensor, dim: int | None = None) -> Plan:
    """Repeat each element where it stands: [1, 2] becomes [1, 1, 2, 2]."""
    axis = dim if dim is None else wrap_existing_dim(dim, input.ndim)
    if isinstance(repeats, Tensor):
        if repeats.ndim > 1 or repeats.numel() not in (1, input.numel if axis is None else input.shape[axis]):
            raise RuntimeError("repeats must be 0-dim or 1-dim, with the same size as input along dim")
        if repeats.dtype not in (dtypes.int32, dtypes.int64):
            raise RuntimeError("repeats has to be Long or Int tensor")
    counts = repeats.flatten().tolist() if isinstance(repeats, Tensor) else [integer(repeats, "repeats")]
    if min(counts, default=0) < 0:
        raise RuntimeError("repeats can not be negative")
    layout.check_shape((max(counts, default=0), input.numel))
    return Compute(
        lambda a: np.repeat(a, counts[0] if len(counts) == 1 else counts, axis), [input], input.dtype
    )


@operation()
def flip(input: Sketch, *dims: Ints) -> Plan:
    """Reverse the order along these dimensions. It copies, because a stride can't be negative."""
    flipped = wrap_dims(spread(dims, "dims"), input.ndim)
    backwards = (*(slice(None, None, -1 if dim in flipped else 1) for dim in range(input.ndim)), ...)

    def kernel(a: Array, out: Array) -> None:
        out[...] = a[backwards]

    return Fill(kernel, input.new(formats.for_copy(input.layout)), [input], whole=flipped)


@operation()
def fliplr(input: Sketch) -> Plan:
    """Reverse the order of the columns."""
    if input.ndim < 2:
        raise RuntimeError("Input must be >= 2-d.")
    return flip(input, 1)


@operation()
def flipud(input: Sketch) -> Plan:
    """Reverse the order of the rows."""
    if input.ndim < 1:
        raise RuntimeError("Input must be >= 1-d.")
    return flip(input, 0)


@operation()
def rot90(input: Tensor, k: int = 1, dims: Ints = (0, 1)) -> Tensor:
    """Turn by 90 degrees anticlockwise, `k` times."""
    turns, axes = k % 4, wrap_dims(dims, input.ndim)
    if len(axes) != 2:
        raise RuntimeError(f"expected total rotation dims == 2, but got dims = {len(axes)}")
    if turns % 2:
        return input.flip(axes[1] if turns == 1 else axes[0]).transpose(*axes)
    return input.flip(axes) if turns else input.contiguous().clone()


@operation()
def roll(input: Tensor, shifts: Ints, dims: Ints = ()) -> Tensor:
    """Shift the elements along dimensions. Those that fall off one end come back at the other."""
    amounts, axes = integers(shifts, "shifts"), integers(dims, "dims")
    if len(amounts) == 1 and not axes:
        return roll(input.flatten(), amounts, 0).reshape(input.shape)
    if len(amounts) != len(axes) or not amounts:
        raise RuntimeError(f"shifts and dimensions must align. shifts: {len(amounts)}, dims:{len(axes)}")
    if not input.numel():
        return input.clone()
    for amount, dim in zip(amounts, axes, strict=True):
        input = torch.cat(input.tensor_split([-amount % input.size(dim)], dim)[::-1], dim)
    return input


def _triangle(x: Sketch, offset: int, *, upper: bool) -> Plan:
    if x.ndim < 2:
        raise RuntimeError(f"{'triu' if upper else 'tril'}: input tensor must have at least 2 dimensions")

    def kernel(a: Array, out: Array) -> None:
        rows, columns = (x.memory.library.arange(size, dtype=np.int64) for size in x.shape[-2:])
        edge = rows[:, None] + max(-len(rows), min(offset, len(columns)))  # any further is the same
        out[...] = a
        np.copyto(out, x.dtype.numpy.type(0), where=columns < edge if upper else columns > edge)

    return Fill(kernel, x.new(x.shape), [x])


@operation(out=True, in_place=True)
def tril(input: Sketch, diagonal: int = 0) -> Plan:
    """The lower triangle of a matrix, with zeros above it."""
    return _triangle(input, diagonal, upper=False)


@operation(out=True, in_place=True)
def triu(input: Sketch, diagonal: int = 0) -> Plan:
    """The upper triangle of a matrix, with zeros below it."""
    return _triangle(input, diagonal, upper=True)


@operation(out=True)
def diag(input: Tensor, diagonal: int = 0) -> Tensor:
    """From a vector, the matrix that has it as its diagonal. From a matrix, a copy of its diagonal."""
    if input.ndim == 2:
        return input.diagonal(diagonal).clone(memory_format=contiguous_format)
    if input.ndim != 1:
        raise RuntimeError(f"diag(): Supports 1D or 2D tensors. Got {input.ndim}D")
    result = input.new_zeros((input.numel() + abs(diagonal),) * 2)
    result.diagonal(diagonal).copy_(input)
    return result
