"""Making tensors: from data, or from a shape."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from . import dtypes, formats
from .arguments import Ints, Number, flag, number, spread
from .base import allocate, common_memory, is_tensor
from .devices import device as Device
from .dtypes import dtype as DType
from .errors import outside
from .formats import memory_format as MemoryFormat
from .memory import Memory, memory_of
from .ops.convert import clone, convert
from .ops.core import named, operation
from .ops.reading import from_numpy, read
from .ops.views import diagonal
from .ops.write import accepts_out, fill_, filled

if TYPE_CHECKING:
    from ._tensor import Tensor

Place: TypeAlias = Device | Memory | str | int | None


def check_options(
    *,
    requires_grad: bool = False,
    layout: object = formats.strided,
    pin_memory: bool = False,
    **unknown: object,
) -> None:
    """PyTorch's other arguments for new tensors. Only their default values are supported."""
    if unknown:
        raise TypeError(f"got an unexpected keyword argument '{next(iter(unknown))}'")
    if flag(requires_grad, "requires_grad"):
        raise outside("autograd (requires_grad=True)")
    if flag(pin_memory, "pin_memory"):
        raise outside("pinned memory")
    if layout not in (formats.strided, None):
        raise outside("layouts other than torch.strided")


def tensor(data: Any, *, dtype: DType | None = None, device: Place = None, **options: Any) -> Tensor:
    """A new tensor with a copy of `data`: a number, nested lists, a NumPy array or a tensor."""
    result = as_tensor(data, dtype, device) if is_tensor(data) else _from_data(data, dtype, device)
    check_options(**options)
    return clone(result) if result is data else result


def _from_data(data: Any, dtype: DType | None, device: Place) -> Tensor:
    on_host = read(data, None if dtype is None else dtypes.chosen(dtype, dtypes.default))
    return on_host if device is None else convert(on_host, on_host.dtype, memory_of(device))


def as_tensor(data: Any, dtype: DType | None = None, device: Place = None) -> Tensor:
    """Like `tensor`, but it shares the memory of a tensor or a NumPy array whenever it can."""
    if isinstance(data, np.ndarray):
        data = from_numpy(data)
    if not is_tensor(data):
        return _from_data(data, dtype, device)
    return convert(data, dtypes.chosen(dtype, data.dtype), memory_of(device, data._memory))


def asarray(
    obj: Any, *, dtype: DType | None = None, device: Place = None, copy: bool | None = None, **options: Any
) -> Tensor:
    """Like `as_tensor`. `copy=True` always copies, and `copy=False` refuses to."""
    check_options(**options)
    source = from_numpy(obj) if isinstance(obj, np.ndarray) else obj
    result = as_tensor(source, dtype, device)
    if copy is False and result is not source:
        raise ValueError("can't alias this object with the requested dtype and device")
    return clone(result) if copy and result is source else result


@accepts_out
def empty(
    *sizes: Ints,
    size: Ints | None = None,
    dtype: DType | None = None,
    device: Place = None,
    memory_format: MemoryFormat = formats.contiguous_format,
    **options: Any,
) -> Tensor:
    """A tensor of this shape whose elements are not set: they hold whatever was in that memory."""
    return _blank(new(sizes, dtype, device, size=size, memory_format=memory_format, **options))


def _blank(x: Tensor) -> Tensor:
    x._storage.is_blank = True
    return x


def new(
    sizes: tuple[Any, ...],
    dtype: DType | None,
    device: Place,
    *,
    size: Ints | None = None,
    memory_format: MemoryFormat = formats.contiguous_format,
    **options: Any,
) -> Tensor:
    """`empty` without the wrapper for `out=`, for the functions that fill its result."""
    if options:
        check_options(**options)
    layout = formats.in_format(spread(sizes, size, "size"), memory_format)
    return allocate(layout, dtypes.chosen(dtype, dtypes.default), memory_of(device))


@accepts_out
def zeros(*sizes: Ints, dtype: DType | None = None, device: Place = None, **options: Any) -> Tensor:
    """A tensor of this shape, filled with 0: `zeros(2, 3)` has 2 rows and 3 columns."""
    return filled(new(sizes, dtype, device, **options), 0)


@accepts_out
def ones(*sizes: Ints, dtype: DType | None = None, device: Place = None, **options: Any) -> Tensor:
    """A tensor of this shape, filled with 1."""
    return filled(new(sizes, dtype, device, **options), 1)


@accepts_out
def full(
    size: Ints, fill_value: Number, *, dtype: DType | None = None, device: Place = None, **options: Any
) -> Tensor:
    """A tensor of this shape, filled with `fill_value`, which also decides the dtype."""
    value = number(fill_value, "fill_value")
    element = dtypes.chosen(dtype, dtypes.of_number(type(value)))
    return fill_(new((), element, device, size=size, **options), value)


@accepts_out
def eye(
    n: int, m: int | None = None, *, dtype: DType | None = None, device: Place = None, **options: Any
) -> Tensor:
    """The identity matrix: 1 on the diagonal and 0 elsewhere."""
    result = filled(new((n, n if m is None else m), dtype, device, **options), 0)
    filled(diagonal(result), 1)
    return result


@operation
def empty_like(
    input: Tensor,
    *,
    dtype: DType | None = None,
    device: Place = None,
    memory_format: MemoryFormat = formats.preserve_format,
    **options: Any,
) -> Tensor:
    """`empty`, with the shape, dtype and device of `input`."""
    check_options(**options)
    layout = formats.for_copy(input._layout, memory_format)
    return _blank(allocate(layout, dtypes.chosen(dtype, input._dtype), memory_of(device, input._memory)))


def zeros_like(input: Tensor, **options: Any) -> Tensor:
    """`zeros`, with the shape, dtype and device of `input`."""
    return filled(empty_like(input, **options), 0)


def ones_like(input: Tensor, **options: Any) -> Tensor:
    """`ones`, with the shape, dtype and device of `input`."""
    return filled(empty_like(input, **options), 1)


def full_like(input: Tensor, fill_value: Number, **options: Any) -> Tensor:
    """`full`, with the shape, dtype and device of `input`."""
    return fill_(empty_like(input, **options), number(fill_value, "fill_value"))


def inheriting(function: Callable[..., Tensor]) -> Callable[..., Tensor]:
    """The `x.new_zeros` form of `zeros`: the dtype and the device come from `x`."""

    def method(
        input: Tensor, *args: Any, dtype: DType | None = None, device: Place = None, **kwargs: Any
    ) -> Tensor:
        place = input._memory if device is None else device
        return function(*args, dtype=dtypes.chosen(dtype, input._dtype), device=place, **kwargs)

    doc = f"`{function.__name__}`, with this tensor's dtype and device. {function.__doc__}"
    return named(method, f"new_{function.__name__}", doc)


@accepts_out
def complex(real: Tensor, imag: Tensor) -> Tensor:
    """Complex numbers, from their real and imaginary parts."""
    common_memory(real, imag)
    if {real.dtype, imag.dtype} not in ({dtypes.float32}, {dtypes.float64}):
        raise RuntimeError(
            f"Expected both inputs to be Float or both Double, but got {real.dtype} and {imag.dtype}"
        )
    result = empty_like(real + imag, dtype=dtypes.to_complex(real.dtype))
    result.real.copy_(real)
    result.imag.copy_(imag)
    return result
