"""Making tensors from a shape. To make one from values, see `reading.py`."""

from __future__ import annotations

from collections.abc import Callable

import tensorkit as torch

from ..arguments import Ints, Number, spread
from ..core import devices, dtypes
from ..core.devices import Memory, Place, memory_of
from ..core.dispatch import forget_plans, named, operation
from ..core.dtypes import dtype as DType
from ..core.layout import Shape
from ..core.plans import Plan, uninitialised
from ..core.sketch import Sketch, sketch_of
from ..core.tensor import Tensor
from ..quirks import formats
from ..quirks.formats import contiguous_format, preserve_format
from ..quirks.formats import memory_format as MemoryFormat
from .writes import filled


def get_default_dtype() -> DType:
    """The dtype that Python floats become: `torch.float32`, unless it was changed."""
    return dtypes.default


def set_default_dtype(d: DType) -> None:
    """Choose the floating-point dtype that Python floats become."""
    if not (isinstance(d, DType) and d.is_floating_point):
        raise TypeError("only floating-point types are supported as the default type")
    dtypes.default = d
    forget_plans()


def get_default_device() -> devices.device:
    """Where a new tensor is made, unless `device=` says otherwise."""
    return memory_of(devices.default).device


def set_default_device(device: Place) -> None:
    """Make new tensors on this device from now on. None means the CPU."""
    devices.default = None if device is None else memory_of(device)
    forget_plans()


def new(
    shape: Shape, dtype: DType | None, device: Place | Memory, order: MemoryFormat = contiguous_format
) -> Sketch:
    memory = memory_of(devices.default if device is None else device)
    return sketch_of(*formats.in_format(shape, order)[:2], dtype or dtypes.default, memory)


def like(x: Sketch, dtype: DType | None, device: Place, order: MemoryFormat) -> Sketch:
    return sketch_of(*formats.for_copy(x.layout, order)[:2], dtype or x.dtype, memory_of(device, x.memory))


def _declare_relatives(name: str, fill: Callable[[Sketch], Plan]) -> None:
    """For `zeros`, these are `zeros_like(x)` and `x.new_zeros(2, 3)`."""

    @operation(method=False)
    @named(f"{name}_like", f"`{name}`, with the shape, dtype and device of `input`.")
    def like_input(
        input: Sketch,
        *,
        dtype: DType | None = None,
        device: Place = None,
        memory_format: MemoryFormat = preserve_format,
    ) -> Plan:
        return fill(like(input, dtype, device, memory_format))

    @operation(function=False)
    @named(f"new_{name}", f"`{name}`, with this tensor's dtype and device.")
    def beside_input(input: Sketch, *size: Ints, dtype: DType | None = None, device: Place = None) -> Plan:
        return fill(new(spread(size, "size"), dtype or input.dtype, memory_of(device, input.memory)))


def _blank(x: Sketch) -> Plan:
    def marked(result: Tensor) -> Tensor:
        result._storage.is_blank = True
        return result

    return uninitialised(x).then(marked)


@operation(method=False, out=True)
def empty(
    *size: Ints,
    dtype: DType | None = None,
    device: Place = None,
    memory_format: MemoryFormat = contiguous_format,
) -> Plan:
    """A tensor of this shape whose elements are not set: they hold whatever was in that memory."""
    return _blank(new(spread(size, "size"), dtype, device, memory_format))


@operation(method=False, out=True)
def zeros(*size: Ints, dtype: DType | None = None, device: Place = None) -> Plan:
    """A tensor of this shape, filled with 0: `zeros(2, 3)` has 2 rows and 3 columns."""
    return filled(new(spread(size, "size"), dtype, device), 0)


@operation(method=False, out=True)
def ones(*size: Ints, dtype: DType | None = None, device: Place = None) -> Plan:
    """A tensor of this shape, filled with 1."""
    return filled(new(spread(size, "size"), dtype, device), 1)


_declare_relatives("empty", _blank)
_declare_relatives("zeros", lambda x: filled(x, 0))
_declare_relatives("ones", lambda x: filled(x, 1))


@operation(method=False, out=True)
def full(size: Shape, fill_value: Number, *, dtype: DType | None = None, device: Place = None) -> Plan:
    """A tensor of this shape, filled with `fill_value`, which also decides the dtype."""
    return filled(new(size, dtype or dtypes.of_number(type(fill_value)), device), fill_value)


@operation(method=False)
def full_like(
    input: Sketch,
    fill_value: Number,
    *,
    dtype: DType | None = None,
    device: Place = None,
    memory_format: MemoryFormat = preserve_format,
) -> Plan:
    """`full`, with the shape, dtype and device of `input`."""
    return filled(like(input, dtype, device, memory_format), fill_value)


@operation(function=False)
def new_full(
    input: Sketch, size: Shape, fill_value: Number, *, dtype: DType | None = None, device: Place = None
) -> Plan:
    """`full`, with this tensor's dtype and device."""
    return filled(new(size, dtype or input.dtype, memory_of(device, input.memory)), fill_value)


@operation(method=False, out=True)
def eye(n: int, m: int | None = None, *, dtype: DType | None = None, device: Place = None) -> Tensor:
    """The identity matrix: 1 on the diagonal and 0 elsewhere."""
    result = torch.zeros(n, n if m is None else m, dtype=dtype, device=device)
    result.diagonal().fill_(1)
    return result


@operation(method=False, out=True)
def complex(real: Tensor, imag: Tensor) -> Tensor:
    """Complex numbers, from their real and imaginary parts."""
    if {real.dtype, imag.dtype} not in ({dtypes.float32}, {dtypes.float64}):
        raise RuntimeError(
            f"Expected both inputs to be Float or both Double, but got {real.dtype} and {imag.dtype}"
        )
    result = torch.empty_like(real + imag, dtype=dtypes.to_complex(real.dtype))
    result.real.copy_(real)
    result.imag.copy_(imag)
    return result
