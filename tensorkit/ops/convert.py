"""The same values in another dtype, on another device, or in another order in memory."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .. import dtypes, formats
from ..arguments import flag
from ..base import is_tensor, require_tensor
from ..devices import device as Device
from ..dtypes import dtype as DType
from ..formats import contiguous_format, preserve_format
from ..formats import memory_format as MemoryFormat
from ..memory import Memory, memory_of
from ..transfers import move
from .core import adopt, cast, copy_of, named, operation

if TYPE_CHECKING:
    from .._tensor import Tensor


@operation
def clone(input: Tensor, *, memory_format: MemoryFormat = preserve_format) -> Tensor:
    """A copy: the same values in a new storage."""
    return copy_of(input._array, input._dtype, input._memory, formats.for_copy(input._layout, memory_format))


def row_major_copy(x: Tensor) -> Tensor:
    return copy_of(x._array, x._dtype, x._memory)


def contiguous(input: Tensor, *, memory_format: MemoryFormat = contiguous_format) -> Tensor:
    """The tensor itself if it is contiguous. Otherwise, a copy that is."""
    if formats.has_format(input._layout, memory_format):
        return input
    return convert(input, input._dtype, input._memory, True, memory_format)


@operation
def detach(input: Tensor) -> Tensor:
    """A view of the whole tensor. In PyTorch it is also cut off from gradient tracking."""
    return input._view(input._layout)


@operation
def convert(
    input: Tensor,
    dtype: DType,
    memory: Memory,
    copy: bool = False,
    memory_format: MemoryFormat = preserve_format,
) -> Tensor:
    is_here = memory is input._storage.memory
    keeps_format = memory_format is preserve_format or memory_format is formats.apparent_format(input._layout)
    if is_here and keeps_format and dtype is input._dtype and not copy:
        return input
    layout = formats.for_copy(input._layout, memory_format)
    if is_here:
        return copy_of(input._array, dtype, memory, layout)
    moved = move(cast(input._array, dtype), input._memory, memory, "to()")
    is_new = not (memory.is_simulated or input._memory.is_simulated)  # the simulator only pretends to copy
    return (adopt if is_new else copy_of)(moved, dtype, memory, layout)


def to(
    input: Tensor,
    *args: Any,
    device: Device | str | int | None = None,
    dtype: DType | None = None,
    non_blocking: bool = False,
    copy: bool = False,
    memory_format: MemoryFormat = preserve_format,
) -> Tensor:
    """The tensor in another dtype, on another device, or both: `x.to("cuda", torch.float16)`.

    The result is a copy, or the tensor itself if nothing has to change. `x` is never changed.
    """
    rest, memory, element = list(args), input._memory, input._dtype
    if rest and is_tensor(rest[0]):
        model = rest.pop(0)
        memory, element = model._memory, model._dtype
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
    flag(copy, "copy")
    return convert(input, dtypes.chosen(dtype, element), memory_of(device, memory), copy, memory_format)


def cpu(input: Tensor) -> Tensor:
    """A copy in the host's memory, or the tensor itself if it is already there."""
    return to(input, "cpu")


def cuda(input: Tensor, device: Device | str | int | None = None, non_blocking: bool = False) -> Tensor:
    """A copy on the GPU, or the tensor itself if it is already there."""
    if device is not None and Device(device).type != "cuda":
        raise RuntimeError("Invalid device, must be cuda device")
    return to(input, "cuda" if device is None else device)


def type_as(input: Tensor, other: Tensor) -> Tensor:
    """The tensor with the dtype and the device of `other`."""
    return to(input, require_tensor(other, "other"))


def caster(name: str, dtype: DType) -> Callable[..., Tensor]:
    def method(input: Tensor, *, memory_format: MemoryFormat = preserve_format) -> Tensor:
        return convert(input, dtype, input._memory, False, memory_format)

    return named(method, name, f"The same as `to({dtype})`.")
