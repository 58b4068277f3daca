"""What a tensor is: a storage, a layout and a dtype.

The methods here only describe a tensor. All the others, such as `x.sum()`, are declared in `ops/`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, overload

from ..arguments import wrap_existing_dim
from ..errors import wrong_type
from ..size import Size
from . import devices, dtypes
from .devices import HOST
from .dtypes import Array, quiet
from .layout import Layout, Shape
from .sketch import Sketch
from .storage import Storage, new_buffer

if TYPE_CHECKING:
    from typing_extensions import TypeIs

    from ..stubs.methods import Methods  # tells editors about the methods that `ops/` adds
else:
    from ..missing import lacking

    Methods = lacking("Tensor")  # explains the methods that only PyTorch has


class Tensor(Methods):
    """A grid of numbers with any number of dimensions, all of one dtype.

    To make one from values, use `torch.tensor`. `Tensor(2, 3)` reads its integers as a shape,
    and leaves the elements uninitialised.
    """

    __module__ = "tensorkit"

    _storage: Storage
    _layout: Layout
    _dtype: dtypes.dtype

    # For `autograd/`.
    _base: Tensor | None = None  # of a view: the tensor that the storage was made for
    _history: Any = None

    # These three are worked out from those above, and kept only to save time.
    _sketch: Sketch
    _cached_array: Array
    _cached_buffer: Array  # the buffer that `_cached_array` looks at

    @property
    def _array(self) -> Array:
        """The elements, as a NumPy or CuPy array over the storage. The layout stays the truth."""
        storage = self._storage
        if self._cached_buffer is not storage.buffer:
            self._cached_array = storage.array(self._sketch, self._layout.offset)
            # Building a GPU's array also selects that GPU, so it is done on every use.
            self._cached_buffer = storage.buffer if storage.memory is HOST else None
        return self._cached_array

    def _view(self, layout: Layout, dtype: dtypes.dtype | None = None) -> Tensor:
        """A view: a new layout over the same storage."""
        return view_of(self, self._sketch.new(layout, dtype), layout.offset)

    def _become(self, other: Tensor) -> Tensor:
        self._storage, self._layout, self._dtype = other._storage, other._layout, other._dtype
        self._sketch, self._cached_buffer = other._sketch, None
        return self

    def _resize(self, wanted: Layout) -> Tensor:
        """Take another shape. The storage grows if it has to."""
        if wanted.shape == self._layout.shape:
            return self
        if wanted.span():
            self._storage.grow((self._layout.offset + wanted.span()) * self._dtype.itemsize)
        return self._become(self._view(wanted._replace(offset=self._layout.offset)))

    @property
    def shape(self) -> Size:
        """The size of each dimension."""
        return self._sketch.size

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
        return self._storage.memory.device

    @property
    def is_cuda(self) -> bool:
        """Whether the storage is on a GPU."""
        return self._storage.memory is not HOST

    @overload
    def size(self) -> Size: ...
    @overload
    def size(self, dim: int) -> int: ...
    def size(self, dim: int | None = None) -> Any:
        """The shape, or the size of one dimension."""
        return self.shape if dim is None else self._layout.shape[wrap_existing_dim(dim, self.ndim)]

    @overload
    def stride(self) -> Shape: ...
    @overload
    def stride(self, dim: int) -> int: ...
    def stride(self, dim: int | None = None) -> Any:
        """How many slots of the storage one step moves, along each dimension or along one."""
        return self._layout.stride if dim is None else self._layout.stride[wrap_existing_dim(dim, self.ndim)]

    def storage_offset(self) -> int:
        """The slot of the storage that holds the first element."""
        return self._layout.offset

    def numel(self) -> int:
        """The number of elements."""
        return self._sketch.numel

    def element_size(self) -> int:
        """The bytes in one element."""
        return self._dtype.itemsize

    def data_ptr(self) -> int:
        """The memory address of the first element."""
        return self._storage.address() + self._layout.offset * self._dtype.itemsize if self.numel() else 0


def assemble(storage: Storage, sketch: Sketch, offset: int = 0) -> Tensor:
    """Every tensor is made here."""
    tensor = object.__new__(Tensor)
    tensor._storage = storage
    tensor._layout = tuple.__new__(Layout, (sketch.shape, sketch.stride, offset)) if offset else sketch.layout
    tensor._dtype = sketch.dtype
    tensor._sketch = sketch
    tensor._cached_buffer = None
    return tensor


def view_of(x: Tensor, sketch: Sketch, offset: int) -> Tensor:
    view = assemble(x._storage, sketch, offset)
    view._base = x if x._base is None else x._base
    return view


def allocate(sketch: Sketch) -> Tensor:
    """A tensor with a new, uninitialised storage. Its layout must have no gaps."""
    buffer = new_buffer(sketch.shape, sketch.dtype, sketch.memory)
    tensor = assemble(Storage(buffer, sketch.memory), sketch)
    if sketch.is_contiguous and sketch.memory is HOST:
        tensor._cached_array = tensor._cached_buffer = buffer
    return tensor


def adopt(array: Array, sketch: Sketch) -> Tensor:
    """A tensor with the values of `array`, which nothing else may use. If it can, it becomes the storage."""
    memory = sketch.memory
    if memory is not HOST or not sketch.shape:  # for a 0-d result, NumPy gives a number
        array = memory.library.asarray(array)
    if array.dtype is not sketch.numpy_dtype:
        array = quiet().run(dtypes.caster(array.dtype, sketch.dtype), array)
    if array.shape != sketch.shape:
        array = array.reshape(sketch.shape)
    if sketch.is_contiguous and array.flags.c_contiguous:
        buffer = array
    elif memory is HOST and array.strides == sketch.byte_strides:
        buffer = array.ravel("K")  # in the order of its memory, so this is no copy
    else:
        tensor = allocate(sketch)
        tensor._array[...] = array
        return tensor
    tensor = assemble(Storage(buffer, memory), sketch)
    if memory is HOST:
        tensor._cached_array, tensor._cached_buffer = array, buffer
    return tensor


def is_tensor(obj: object) -> TypeIs[Tensor]:
    """Whether `obj` is a tensor."""
    return isinstance(obj, Tensor)


def require_tensor(value: object, name: str) -> Tensor:
    if not isinstance(value, Tensor):
        raise wrong_type(name, "Tensor", value)
    return value
