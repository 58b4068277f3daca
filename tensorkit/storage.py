"""A storage: one flat run of bytes, on one device. Any number of tensors can share it."""

from __future__ import annotations

from typing import Any

import numpy as np

from .dtypes import dtype, uint8
from .errors import explained
from .i18n import _
from .layout import Layout, Shape, remember, row_major
from .memory import HOST, Array, Memory

# How NumPy refuses a size that it can't even count. In a browser, that is 2 GB.
_PAST_ANY_ADDRESS = (
    "array is too big",
    "Maximum allowed",
    "iterator is too large",
    "broadcast dimensions too large",
)


class Storage:
    __slots__ = ("__weakref__", "buffer", "is_blank", "is_resizable", "is_writable", "memory", "writes")

    def __init__(self, buffer: Array, memory: Memory) -> None:
        self.buffer = buffer  # a contiguous array; only its bytes matter
        self.memory = memory
        self.is_resizable = True  # until a NumPy array points at these bytes
        self.is_writable = True
        self.is_blank = False  # true from `empty` until the first write; the course's checker asks
        self.writes = 0  # how many there have been; `explain` asks
        if memory is not HOST:
            memory.storages.add(self)

    def array(self, layout: Layout, element: dtype) -> Array:
        """The elements that `layout` picks, as an array that shares this storage's bytes."""
        if 0 in layout.shape:  # an empty view may start past the end
            return self.memory.library.empty(layout.shape, element.numpy)
        shape, strides, offset = _in_bytes(layout, element.itemsize)
        return self.memory.view(self.buffer, shape, element.numpy, offset, strides)

    def bytes(self) -> Array:
        return self.array(row_major((self.buffer.nbytes,)), uint8)

    def address(self) -> int:
        return self.memory.address(self.buffer) if self.buffer.nbytes else 0

    def start_write(self) -> None:
        if not self.is_writable:
            raise explained(
                RuntimeError("this tensor shares its memory with a read-only NumPy array"),
                _("Make a copy with clone(), and write to the copy."),
            )
        self.is_blank = False
        self.writes += 1

    def grow(self, nbytes: int) -> None:
        """Move to a larger buffer, if `nbytes` don't fit. Every view follows."""
        if nbytes > self.buffer.nbytes:
            if not self.is_resizable:
                raise RuntimeError("Trying to resize storage that is not resizable")
            larger = new_buffer((nbytes,), uint8, self.memory)
            larger[: self.buffer.nbytes] = self.bytes()
            self.buffer = larger

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.memory.to_host(self.bytes()).tobytes(), self.memory)


@remember
def _in_bytes(layout: Layout, itemsize: int) -> Layout:
    """NumPy counts strides in bytes. A size-1 dimension's is never used, and may be too large for it."""
    shape, stride, offset = layout
    steps = [step if size > 1 else 1 for size, step in zip(shape, stride, strict=True)]
    return Layout(shape, tuple(step * itemsize for step in steps), offset * itemsize)


def _restore(content: bytes, memory: Memory) -> Storage:
    return Storage(memory.library.asarray(np.frombuffer(bytearray(content), "uint8")), memory)


def new_buffer(shape: Shape, element: dtype, memory: Memory) -> Array:
    try:
        return memory.library.empty(shape, element.numpy)
    except (MemoryError, ValueError) as error:
        check_memory(error)
        raise


class OutOfMemoryError(RuntimeError):
    """The GPU has too little free memory."""


def check_memory(error: MemoryError | ValueError) -> None:
    """Raise PyTorch's error, if `error` means that an array doesn't fit."""
    if isinstance(error, MemoryError) and type(error).__module__.startswith("cupy"):
        raise OutOfMemoryError(f"CUDA out of memory. {error}") from None
    if isinstance(error, MemoryError) or str(error).startswith(_PAST_ANY_ADDRESS):
        raise RuntimeError(f"DefaultCPUAllocator: can't allocate memory. {error}") from None
