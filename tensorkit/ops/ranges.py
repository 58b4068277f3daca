"""Making tensors of evenly spaced numbers."""

from __future__ import annotations

import builtins
import math
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np

import tensorkit as torch

from ..arguments import INT64_LIMIT, Number
from ..core import dtypes
from ..core.devices import HOST, Place
from ..core.dispatch import door, operation
from ..core.dtypes import NUMERIC, REAL_NUMERIC, Array, Kind, cast, check_kind, scalar
from ..core.dtypes import dtype as DType
from ..core.plans import Compute, Plan
from ..core.sketch import Sketch, common_memory
from ..core.tensor import Tensor
from .creation import new


def _steps(name: str, start: Any, step: Any, result: Sketch) -> Plan:
    check_kind(name, result.dtype, REAL_NUMERIC)
    wide: Any = np.float64
    if not result.dtype.is_floating_point:
        start, step, wide = int(start), int(step), np.int64

    def kernel() -> Array:
        steps = result.memory.library.arange(result.numel, dtype=wide)
        if (start, step) != (0, 1):
            steps *= step
            steps += start
        return steps

    return Compute(kernel, [], result)


def _check_range(start: Any, end: Any, step: Any) -> None:
    if not (step > 0 or step < 0):
        raise RuntimeError("step must be nonzero")
    if not (math.isfinite(start) and math.isfinite(end)):
        raise RuntimeError(f"unsupported range: {start} -> {end}")
    if (end - start) * step < 0:
        raise RuntimeError("upper bound and lower bound inconsistent with step sign")
    if (end - start) / step >= INT64_LIMIT:
        raise RuntimeError("invalid size, possible overflow?")


@operation(method=False, out=True)
def arange(
    start: float | None = None,
    end: float | None = None,
    step: float = 1,
    *,
    dtype: DType | None = None,
    device: Place = None,
) -> Plan:
    """Numbers from `start` up to, but not including, `end`: `arange(4)` is 0, 1, 2, 3."""
    first, stop = (0, start) if end is None else (0 if start is None else start, end)
    if stop is None:
        raise TypeError("arange() needs an end")
    _check_range(first, stop, step)
    all_ints = isinstance(first + stop + step, int)
    dtype = dtype or (dtypes.int64 if all_ints else dtypes.default)
    if dtype is dtypes.int64 and not int(step):
        raise ValueError("step must be nonzero")
    count = int(-((first - stop) // step)) if all_ints else math.ceil((stop - first) / step)
    return _steps("arange", first, step, new((count,), dtype, device))


def _range(
    start: float, end: float, step: float, *, dtype: DType | None = None, device: Place = None
) -> Plan:
    _check_range(start, end, step)
    return _steps("range", start, step, new((int((end - start) / step + 1),), dtype, device))


_inclusive_range = door(_range, "function with out")


def range(start: float, end: float, step: float = 1, **options: Any) -> Tensor:
    """floats from `start` to `end`, including `end`. It is old: use `arange`."""
    warnings.warn(
        "torch.range is deprecated, because unlike Python's range it includes its end. Use torch.arange.",
        stacklevel=2,
    )
    return _inclusive_range(start, end, step, **options)


@operation(method=False, out=True)
def linspace(
    start: Number, end: Number, steps: int, *, dtype: DType | None = None, device: Place = None
) -> Plan:
    """`steps` evenly spaced numbers from `start` to `end`, including both."""
    if steps < 0:
        raise RuntimeError("number of steps must be non-negative")
    result = new((steps,), dtype or dtypes.of_number(type(start + end + 0.0)), device)
    check_kind("linspace", result.dtype, NUMERIC)
    for bound in (start, end):
        dtypes.check_fits(bound, result.dtype)
    first, last = (scalar(each, result.dtype)[()] for each in (start, end))
    if result.dtype.kind is Kind.INTEGER:
        first, last = np.float64(first), np.float64(last)
    # PyTorch rounds the gap to the dtype, then counts from the nearer end. The last digits show it.
    gap = (last - first) / type(first)(max(steps - 1, 1))
    wide = dtypes.complex128 if result.dtype.is_complex else dtypes.float64
    gap, start, end = (result.memory.scalar(each, wide) for each in (gap, first, last))
    last_count, from_start = result.memory.scalar(steps - 1, dtypes.float64), max(steps // 2, 1)

    def kernel() -> Array:
        counts = result.memory.library.arange(steps, dtype=np.float64)
        counts[from_start:] -= last_count
        values = counts * gap
        values[:from_start] += start
        values[from_start:] += end
        return values

    if steps < 100 and result.memory is HOST:  # so few can be part of the plan
        return Compute(cast(kernel(), result.dtype).copy, [], result)
    return Compute(kernel, [], result)


@operation(method=False, out=True)
def logspace(
    start: Number,
    end: Number,
    steps: int,
    base: float = 10.0,
    *,
    dtype: DType | None = None,
    device: Place = None,
) -> Tensor:
    """`base` to the power of each number in `linspace(start, end, steps)`."""
    exponents = torch.linspace(start, end, steps, dtype=dtypes.float64, device=device)
    return torch.pow(base, exponents).to(dtype or dtypes.default)


@operation(method=False)
def meshgrid(*tensors: Tensor | Sequence[Tensor], indexing: str | None = None) -> tuple[Tensor, ...]:
    """For each vector, its coordinate at every point of the grid that they span. Each is a view."""
    vectors = [x for each in tensors for x in ([each] if isinstance(each, Tensor) else each)]
    if indexing not in (None, "ij", "xy"):
        raise RuntimeError(f'torch.meshgrid: indexing must be one of "xy" or "ij", but received: {indexing}')
    if not vectors:
        raise RuntimeError("meshgrid expects a non-empty TensorList")
    common_memory(*(x._sketch for x in vectors))
    if any(x.ndim > 1 or x.dtype is not vectors[0].dtype for x in vectors):
        raise RuntimeError("torch.meshgrid: Expected 0D or 1D tensors, all with the same dtype")
    dims = list(builtins.range(len(vectors)))
    if indexing == "xy":
        dims[:2] = reversed(dims[:2])
    shape = [vectors[dim].numel() for dim in dims]
    lines = [
        x.view([x.numel() if each == dim else 1 for each in sorted(dims)])
        for x, dim in zip(vectors, dims, strict=True)
    ]
    return tuple(line.expand(shape) for line in lines)
