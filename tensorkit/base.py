"""What a tensor is: a storage, a layout and a dtype.

The operations in `ops/` are written against this file. `_tensor.py` then gathers them into
the `Tensor` class, as its methods.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, ClassVar

from . import devices, dtypes, formats
from .arguments import wrap_dim
from .errors import explained, wrong_type
from .i18n import _
from .layout import Layout, Shape, Size, is_contiguous, row_major
from .memory import HOST, Array, Memory
from .storage import Storage, new_buffer

if TYPE_CHECKING:
    from typing_extensions import TypeIs

    from ._tensor import Tensor


class TensorBase:
    __slots__ = ("_cached_array", "_cached_buffer", "_dtype", "_layout", "_storage")

    _storage: Storage
    _layout: Layout
    _dtype: dtypes.dtype
    _cached_array: Array
    _cached_buffer: Array  # the buffer that `_cached_array` looks at

    _tensor_class: ClassVar[type[Tensor]]

    @property
    def _array(self) -> Array:
        """The elements, as a NumPy or CuPy array over the storage. The layout stays the truth."""
        storage = self._storage
        if self._cached_buffer is not storage.buffer:
            self._cached_array = storage.array(self._layout, self._dtype)
            # Building a GPU's array also selects that GPU, so it is done on every use.
            self._cached_buffer = storage.buffer if storage.memory is HOST else None
        return self._cached_array

    @property
    def _memory(self) -> Memory:
        return self._storage.memory

    def _view(self, layout: Layout) -> Tensor:
        """A view: a new layout over the same storage."""
        return assemble(self._storage, layout, self._dtype)

    def _become(self, other: TensorBase) -> None:
        self._storage, self._layout, self._dtype = other._storage, other._layout, other._dtype
        self._cached_buffer = None

    @property
    def shape(self) -> Size:
        """The size of each dimension."""
        return tuple.__new__(Size, self._layout.shape)  # already known to be ints

    @property
    def ndim(self) -> int:
        """The number of dimensions."""
        return len(self._layout.shape)

    @property
    def dtype(self) -> dtypes.dtype:
        """The type of the elements."""
        return self._dtype

    @property
    def device(self) -> devices.device:
        """Where the storage lives."""
        return self._memory.device

    @property
    def is_cuda(self) -> bool:
        """Whether the storage is on a GPU."""
        return self._memory is not HOST

    @property
    def is_cpu(self) -> bool:
        """Whether the storage is in the host's memory."""
        return self._memory is HOST

    @property
    def nbytes(self) -> int:
        """The bytes that the elements would fill: `numel() * element_size()`."""
        return self.numel() * self._dtype.itemsize

    def get_device(self) -> int:
        """The index of the GPU that holds the storage, or -1 for the CPU."""
        return -1 if self.device.index is None else self.device.index

    def size(self, dim: int | None = None) -> Any:
        """The shape, or the size of one dimension."""
        return self.shape if dim is None else self._layout.shape[self._existing_dim(dim)]

    def stride(self, dim: int | None = None) -> Any:
        """How many slots of the storage one step moves, along each dimension or along one."""
        return self._layout.stride if dim is None else self._layout.stride[self._existing_dim(dim)]

    def storage_offset(self) -> int:
        """The slot of the storage that holds the first element."""
        return self._layout.offset

    def dim(self) -> int:
        """The number of dimensions."""
        return len(self._layout.shape)

    def numel(self) -> int:
        """The number of elements."""
        return math.prod(self._layout.shape)

    def element_size(self) -> int:
        """The bytes in one element."""
        return self._dtype.itemsize

    def data_ptr(self) -> int:
        """The memory address of the first element."""
        return self._storage.address() + self._layout.offset * self._dtype.itemsize if self.numel() else 0

    def is_contiguous(self, *, memory_format: formats.memory_format = formats.contiguous_format) -> bool:
        """Whether the elements lie in the storage row by row, with no gaps."""
        return formats.has_format(self._layout, memory_format)

    def is_floating_point(self) -> bool:
        """Whether the dtype is float16, bfloat16, float32 or float64."""
        return self._dtype.is_floating_point

    def is_complex(self) -> bool:
        """Whether the dtype is complex64 or complex128."""
        return self._dtype.is_complex

    def _existing_dim(self, dim: int) -> int:
        if not self._layout.shape:
            raise IndexError(f"Dimension specified as {dim} but tensor has no dimensions")
        return wrap_dim(dim, len(self._layout.shape))


def assemble(storage: Storage, layout: Layout, dtype: dtypes.dtype) -> Tensor:
    """Every tensor is made here."""
    tensor = object.__new__(TensorBase._tensor_class)
    tensor._storage = storage
    tensor._layout = layout
    tensor._dtype = dtype
    tensor._cached_buffer = None
    return tensor


def allocate(layout: Layout, dtype: dtypes.dtype, memory: Memory) -> Tensor:
    """A tensor with a new, uninitialised storage. `layout` must have no gaps."""
    if is_contiguous(layout):
        return own(new_buffer(layout.shape, dtype, memory), layout, dtype, memory)
    return assemble(Storage(new_buffer((math.prod(layout.shape),), dtype, memory), memory), layout, dtype)


def own(array: Array, layout: Layout, dtype: dtypes.dtype, memory: Memory) -> Tensor:
    """A tensor whose storage is `array`, which must be new, contiguous and of this shape and dtype.

    To the storage it is only a flat run of bytes. Keeping its shape lets it serve as `_array` too.
    """
    tensor = assemble(Storage(array, memory), layout, dtype)
    if memory is HOST:
        tensor._cached_array = tensor._cached_buffer = array
    return tensor


def uninitialised(shape: Shape, dtype: dtypes.dtype, memory: Memory) -> Tensor:
    return allocate(row_major(shape), dtype, memory)


def is_tensor(obj: object) -> TypeIs[Tensor]:
    """Whether `obj` is a tensor."""
    return isinstance(obj, TensorBase)


def require_tensor(value: object, name: str) -> Tensor:
    if not isinstance(value, TensorBase):
        raise wrong_type(name, "Tensor", value)
    return value  # type: ignore[return-value]


def common_memory(*tensors: Tensor) -> Memory:
    """The memory that holds all of `tensors`. Nothing is ever moved without being asked."""
    memory = require_tensor(tensors[0], "input")._storage.memory
    for other in tensors[1:]:
        if require_tensor(other, "other")._storage.memory is not memory:
            raise different_devices(memory, other._memory)
    return memory


def different_devices(first: Memory, second: Memory) -> RuntimeError:
    return explained(
        RuntimeError(
            "Expected all tensors to be on the same device, but found at least two "
            f"devices, {first.device} and {second.device}!"
        ),
        _(
            "The tensors are on different devices: {first}, {second}. Move one of them, "
            "and keep the result: y = y.to(x.device)"
        ),
        first=first.device,
        second=second.device,
    )
