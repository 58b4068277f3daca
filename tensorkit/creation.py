"""Making tensors: from data, from a shape, or from a rule."""

from __future__ import annotations

import builtins
import math
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from . import dtypes, formats
from .arguments import INT64_LIMIT, Ints, Number, flag, integer, number, spread
from .base import allocate, common_memory, is_tensor
from .devices import device as Device
from .dtypes import Kind
from .dtypes import dtype as DType
from .errors import outside
from .formats import memory_format as MemoryFormat
from .layout import check_shape, row_major
from .memory import Memory, memory_of
from .ops.arithmetic import pow as power
from .ops.convert import clone, convert
from .ops.core import NUMERIC, REAL_NUMERIC, adopt, check_kind, named, operation, scalar
from .ops.reading import from_numpy, read
from .ops.views import diagonal, expand, view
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
    return new(sizes, dtype, device, size=size, memory_format=memory_format, **options)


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
    result = zeros(integer(n, "n"), n if m is None else m, dtype=dtype, device=device, **options)
    fill_(diagonal(result), 1)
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
    return allocate(layout, dtypes.chosen(dtype, input._dtype), memory_of(device, input._memory))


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


def _steps(start: Any, step: Any, count: int, element: DType, device: Place) -> Tensor:
    memory = memory_of(device)
    layout = row_major((count,))
    if not element.is_floating_point:
        start, step = int(start), int(step)
    steps = memory.library.arange(count, dtype=np.float64 if element.is_floating_point else np.int64)
    if (start, step) != (0, 1):
        steps *= step
        steps += start
    return adopt(steps, element, memory, layout)


def _checked_range(start: Any, end: Any, step: Any) -> tuple[Any, Any, Any]:
    start, end, step = number(start, "start"), number(end, "end"), number(step, "step")
    if not (step > 0 or step < 0):
        raise RuntimeError("step must be nonzero")
    if not (math.isfinite(start) and math.isfinite(end)):
        raise RuntimeError(f"unsupported range: {start} -> {end}")
    if (end - start) * step < 0:
        raise RuntimeError("upper bound and lower bound inconsistent with step sign")
    if (end - start) / step >= INT64_LIMIT:
        raise RuntimeError("invalid size, possible overflow?")
    return start, end, step


@accepts_out
def arange(
    start: Number | None = None,
    end: Number | None = None,
    step: Number = 1,
    *,
    dtype: DType | None = None,
    device: Place = None,
    **options: Any,
) -> Tensor:
    """Numbers from `start` up to, but not including, `end`: `arange(4)` is 0, 1, 2, 3."""
    check_options(**options)
    if end is None:
        start, end = 0, start
    first, stop, gap = _checked_range(0 if start is None else start, end, step)
    all_ints = isinstance(first + stop + gap, int)
    element = dtypes.chosen(dtype, dtypes.int64 if all_ints else dtypes.default)
    check_kind("arange", element, REAL_NUMERIC)
    if element is dtypes.int64 and not int(gap):
        raise ValueError("step must be nonzero")
    count = -((first - stop) // gap) if all_ints else math.ceil((stop - first) / gap)
    return _steps(first, gap, count, element, device)


@accepts_out
def range(
    start: Number,
    end: Number,
    step: Number = 1,
    *,
    dtype: DType | None = None,
    device: Place = None,
    **options: Any,
) -> Tensor:
    """Numbers from `start` to `end`, including `end`. It is old: use `arange`."""
    check_options(**options)
    warnings.warn(
        "torch.range is deprecated, because unlike Python's range it includes its end. Use torch.arange.",
        stacklevel=4,
    )
    first, last, gap = _checked_range(start, end, step)
    element = dtypes.chosen(dtype, dtypes.default)
    check_kind("range", element, REAL_NUMERIC)
    return _steps(first, gap, int((last - first) / gap + 1), element, device)


@accepts_out
def linspace(
    start: Number,
    end: Number,
    steps: int,
    *,
    dtype: DType | None = None,
    device: Place = None,
    **options: Any,
) -> Tensor:
    """`steps` evenly spaced numbers from `start` to `end`, including both."""
    check_options(**options)
    first, last = number(start, "start"), number(end, "end")
    count, memory = integer(steps, "steps"), memory_of(device)
    element = dtypes.chosen(dtype, dtypes.of_number(type(first + last + 0.0)))
    if count < 0:
        raise RuntimeError("number of steps must be non-negative")
    check_shape((count,))
    check_kind("linspace", element, NUMERIC)
    for bound in (first, last):
        dtypes.check_fits(bound, element)
    first, last = (scalar(each, element) for each in (first, last))
    if element.kind is Kind.INTEGER:
        first, last = np.float64(first), np.float64(last)
    # PyTorch rounds the gap to the dtype, then counts from the nearer end. The last digits show it.
    gap = ((last - first) / type(first)(max(count - 1, 1))).item()
    index = memory.library.arange(count, dtype=np.float64)
    from_start, from_end = first.item() + gap * index, last.item() - gap * (count - 1 - index)
    return adopt(np.where(index < max(count // 2, 1), from_start, from_end), element, memory)


@accepts_out
def logspace(
    start: Number,
    end: Number,
    steps: int,
    base: float = 10.0,
    *,
    dtype: DType | None = None,
    device: Place = None,
    **options: Any,
) -> Tensor:
    """`base` to the power of each number in `linspace(start, end, steps)`."""
    exponents = linspace(start, end, steps, dtype=dtypes.float64, device=device, **options)
    return power(number(base, "base"), exponents).to(dtypes.chosen(dtype, dtypes.default))


def meshgrid(*tensors: Any, indexing: str | None = None) -> tuple[Tensor, ...]:
    """For each vector, its coordinate at every point of the grid that they span. Each is a view."""
    vectors = list(tensors[0] if len(tensors) == 1 and isinstance(tensors[0], tuple | list) else tensors)
    if indexing not in (None, "ij", "xy"):
        raise RuntimeError(f'torch.meshgrid: indexing must be one of "xy" or "ij", but received: {indexing}')
    if not vectors:
        raise RuntimeError("meshgrid expects a non-empty TensorList")
    common_memory(*vectors)
    if any(x.ndim > 1 or x.dtype is not vectors[0].dtype for x in vectors):
        raise RuntimeError("torch.meshgrid: Expected 0D or 1D tensors, all with the same dtype")
    dims = list(builtins.range(len(vectors)))
    if indexing == "xy":
        dims[:2] = reversed(dims[:2])
    shape = [vectors[dim].numel() for dim in dims]
    lines = [
        view(x, [x.numel() if each == dim else 1 for each in sorted(dims)])
        for x, dim in zip(vectors, dims, strict=True)
    ]
    return tuple(expand(line, shape) for line in lines)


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
