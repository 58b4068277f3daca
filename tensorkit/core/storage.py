"""A storage: one flat run of bytes, on one device. Any number of tensors can share it."""

from __future__ import annotations

from ..errors import check_memory, explained
from ..i18n import _
from .devices import HOST, Memory
from .dtypes import Array, dtype, uint8
from .layout import Shape
from .sketch import Sketch, sketch_of


class Storage:
    __slots__ = ("__weakref__", "buffer", "is_blank", "is_resizable", "is_writable", "memory", "writes")

    def __init__(self, buffer: Array, memory: Memory) -> None:
        self.buffer = buffer  # an array with no gaps; only its bytes matter
        self.memory = memory
        self.is_resizable = True  # until a NumPy array points at these bytes
        self.is_writable = True
        self.is_blank = False  # true from `empty` until the first write; the course's checker asks
        self.writes = 0  # how many there have been; `explain` asks
        if memory is not HOST:
            memory.storages.add(self)

    def array(self, sketch: Sketch, offset: int) -> Array:
        """One tensor's elements, as an array that shares this storage's bytes."""
        if not sketch.numel:  # an empty view may start past the end
            return new_buffer(sketch.shape, sketch.dtype, self.memory)
        start = offset * sketch.dtype.itemsize
        return self.memory.view(self.buffer, sketch.shape, sketch.numpy_dtype, start, sketch.byte_strides)

    def bytes(self) -> Array:
        return self.array(sketch_of((self.buffer.nbytes,), (1,), uint8, self.memory), 0)

    def address(self) -> int:
        return self.memory.address(self.buffer) if self.buffer.nbytes else 0

    def meets(self, other: Storage) -> bool:
        """Whether two storages have bytes in common. Two calls of `from_numpy` can cause that."""
        if (self.is_resizable and other.is_resizable) or self.memory is not other.memory:
            return self is other
        start, other_start = self.address(), other.address()
        return bool(start < other_start + other.buffer.nbytes and other_start < start + self.buffer.nbytes)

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


def new_buffer(shape: Shape, element: dtype, memory: Memory) -> Array:
    try:
        return memory.library.empty(shape, element.numpy)
    except (MemoryError, ValueError) as error:
        check_memory(error)
        raise
