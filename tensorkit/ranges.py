"""Making tensors of evenly spaced numbers."""

from __future__ import annotations

import builtins
import math
import warnings
from typing import TYPE_CHECKING, Any

import numpy as np

from . import dtypes
from .arguments import INT64_LIMIT, Number, integer, number
from .base import common_memory
from .creation import Place, check_options
from .dtypes import Kind
from .dtypes import dtype as DType
from .layout import check_shape, row_major
from .memory import memory_of
from .ops.arithmetic import pow as power
from .ops.core import NUMERIC, REAL_NUMERIC, adopt, cast, check_kind, scalar
from .ops.views import expand, view
from .ops.write import accepts_out

if TYPE_CHECKING:
    from ._tensor import Tensor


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


def range(start: Number, end: Number, step: Number = 1, **options: Any) -> Tensor:
    """Numbers from `start` to `end`, including `end`. It is old: use `arange`."""
    warnings.warn(
        "torch.range is deprecated, because unlike Python's range it includes its end. Use torch.arange.",
        stacklevel=2,
    )
    return _inclusive_range(start, end, step, **options)


@accepts_out
def _inclusive_range(
    start: Number,
    end: Number,
    step: Number = 1,
    *,
    dtype: DType | None = None,
    device: Place = None,
    **options: Any,
) -> Tensor:
    check_options(**options)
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
    distances = gap * memory.library.arange((count + 1) // 2, dtype=np.float64)
    from_start = min(count, max(count // 2, 1))
    halves = [first.item() + distances[:from_start], last.item() - distances[: count - from_start][::-1]]
    return adopt(np.concatenate([cast(half, element) for half in halves]), element, memory)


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
