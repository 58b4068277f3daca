"""Picking and placing elements along one dimension: `index_select`, `gather` and `scatter`."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..arguments import Number, wrap_dim
from ..core import dtypes
from ..core.devices import HOST, Memory
from ..core.dispatch import operation
from ..core.dtypes import Array
from ..core.layout import Shape, remember, row_major
from ..core.plans import Compute, Fill, Plan, uninitialised
from ..core.sketch import Operand, Sketch, common_memory
from ..core.tensor import Tensor
from ..errors import outside
from ..quirks.formats import contiguous_format
from .picking import Key, checked, put_at
from .writes import fitted

WORTH_FLATTENING = 1000  # elements


def along(axis: int, key: Any) -> Key:
    """The index that applies `key` to one axis of an array: `along(2, key)` is `[:, :, key]`."""
    return (slice(None),) * axis + (key,)


def keyed(array: Array, positions: Array, axis: int, memory: Memory) -> tuple[Array, Key]:
    """An array and a key that mean: `positions` along `axis`, and each element's own position elsewhere."""
    is_small = memory is HOST and positions.size < WORTH_FLATTENING
    key = list((_small_grid if is_small else _grid)(positions.shape, axis, memory))
    if is_small or memory is not HOST or not array.flags.c_contiguous:
        key[axis] = positions
        return array, tuple(key)
    strides = row_major(array.shape).stride  # NumPy is far quicker with one index than with several
    starts = sum(each * step for each, step in zip(key, strides, strict=True))
    slots = positions if strides[axis] == 1 else np.multiply(positions, strides[axis], dtype=np.intp)
    return array.reshape(-1), (slots + starts,)


def _grid(shape: Shape, axis: int, memory: Memory) -> list[Array]:
    sizes = [1 if dim == axis else size for dim, size in enumerate(shape)]
    return [
        memory.library.arange(n).reshape(n, *(1,) * (len(shape) - dim - 1)) for dim, n in enumerate(sizes)
    ]


_small_grid = remember(_grid)


def _check_index(name: str, x: Sketch, index: Sketch) -> None:
    common_memory(x, index)
    if index.numel and index.dtype not in (dtypes.int32, dtypes.int64):
        raise RuntimeError(f"{name}(): Expected dtype int32/int64 for index")


@operation(out=True)
def index_select(input: Sketch, dim: int, index: Sketch) -> Plan:
    """A copy of the listed positions along one dimension."""
    axis, source = wrap_dim(dim, input.ndim), input.as_line()
    if index.ndim > 1:
        raise IndexError("index_select(): Index is supposed to be a vector")
    _check_index("index_select", input, index)
    if not input.ndim and index.numel != 1:
        raise RuntimeError(
            f"index_select(): Index to scalar can have only 1 value, got {index.numel} value(s)"
        )
    kind = RuntimeError if axis == 1 and input.is_contiguous else IndexError  # as in PyTorch
    return Compute(
        lambda a, positions: a[along(axis, checked(positions, source.shape[axis], axis, 0, kind))],
        [source, index.as_line().cast(dtypes.int64)],
        input.new(tuple(index.numel if each == axis else size for each, size in enumerate(input.shape))),
    )


@operation(out=True)
def take(input: Tensor, index: Tensor) -> Tensor:
    """The elements at these positions, counted row by row through the whole tensor."""
    common_memory(input._sketch, index._sketch)
    if index.dtype is not dtypes.int64:
        raise RuntimeError(f"take(): Expected a long tensor for index, but got {index.dtype.legacy_name}")
    return input.flatten()[index.flatten()].view(index.shape)


def _check_fits_inside(name: str, x: Sketch, axis: int, index: Sketch) -> None:
    _check_index(name, x, index)
    shape, wanted = x.as_line().shape, index.as_line().shape
    if len(wanted) != len(shape):
        raise RuntimeError("Index tensor must have the same number of dimensions as input tensor")
    if any(wanted[dim] > size for dim, size in enumerate(shape) if dim != axis):
        raise RuntimeError(
            f"Size does not match: expected index {list(index.shape)} to be no larger than self "
            f"{list(x.shape)} apart from dimension {axis}"
        )


@operation(out=True)
def gather(input: Sketch, dim: int, index: Sketch, *, sparse_grad: bool = False) -> Plan:
    """Pick along one dimension. For `dim=1`, `result[i][j]` is `input[i][index[i][j]]`."""
    if sparse_grad:
        raise outside("sparse gradients")
    axis, result = wrap_dim(dim, input.ndim), input.new(index.shape)
    if not index.numel:
        return uninitialised(result)
    _check_fits_inside("gather", input, axis, index)
    lines_match = all(input.shape[each] == index.shape[each] for each in range(input.ndim) if each != axis)

    def kernel(a: Array, positions: Array) -> Array:
        source, key = keyed(a, checked(positions, a.shape[axis], axis, 0, RuntimeError), axis, input.memory)
        return source[key]

    return Compute(kernel, [input.as_line(), index.as_line()], result, whole=[axis] if lines_match else None)


def _scatter(x: Sketch, dim: int, index: Sketch, src: Sketch, *, accumulate: bool) -> Plan:
    axis, line, sizes = wrap_dim(dim, x.ndim), x.as_line(), index.as_line().shape
    if not src.is_number and src.dtype is not x.dtype:
        raise RuntimeError("scatter(): Expected self.dtype to be equal to src.dtype")
    if not index.numel:
        return Fill(lambda out: None, x)
    _check_fits_inside("scatter", x, axis, index)
    if src.is_number:
        source = fitted(src, x.dtype, x)
    else:
        limits = src.as_line().shape
        if len(limits) != len(sizes) or any(size > limit for size, limit in zip(sizes, limits, strict=True)):
            raise RuntimeError(
                f"Expected index {list(index.shape)} to be no larger than src {list(src.shape)}"
            )
        source = src.as_line().then(lambda array: array[tuple(map(slice, sizes))])

    def kernel(positions: Array, values: Array, out: Array) -> None:
        target, key = keyed(out, checked(positions, line.shape[axis], axis, 0, RuntimeError), axis, x.memory)
        if target.ndim < out.ndim:
            key, values = (key[0].ravel(),), values.ravel()
        put_at(x, target, key, values, accumulate)

    return Fill(kernel, line, [index.as_line(), source], reads="anywhere")


@operation(function=False)
def scatter_(
    input: Sketch, dim: int, index: Sketch, src: Operand | None = None, *, value: Operand | None = None
) -> Plan:
    """The reverse of `gather`, in place. For `dim=1`, `x[i][index[i][j]]` becomes `src[i][j]`."""
    if not (given := src or value) or (src and value):
        raise TypeError("scatter() takes src or value, and not both")
    return _scatter(input, dim, index, given, accumulate=False)


@operation(function=False)
def scatter_add_(input: Sketch, dim: int, index: Sketch, src: Sketch) -> Plan:
    """Like `scatter_`, but it adds to what is there."""
    return _scatter(input, dim, index, src, accumulate=True)


@operation(out=True)
def scatter(
    input: Tensor, dim: int, index: Tensor, src: Tensor | Number | None = None, *, value: Number | None = None
) -> Tensor:
    """`scatter_` on a copy."""
    return input.clone(memory_format=contiguous_format).scatter_(dim, index, src, value=value)


@operation(out=True)
def scatter_add(input: Tensor, dim: int, index: Tensor, src: Tensor) -> Tensor:
    """`scatter_add_` on a copy."""
    return input.clone(memory_format=contiguous_format).scatter_add_(dim, index, src)
