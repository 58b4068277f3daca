"""Pooling, one dimension at a time: the maximum of a box is the maximum of its rows' maxima.

A narrow window is not visited at each of its positions. Instead, the whole input is shifted
once for each place in the window, and the shifted slices are combined.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import TYPE_CHECKING, Any, TypeGuard

import numpy as np

from .. import dtypes, formats
from ..arguments import Ints, flag, integer, integers
from ..base import allocate
from ..errors import explained
from ..i18n import _
from ..layout import Layout, row_major, unsqueeze
from ..memory import Array, Memory
from .core import FLOAT, REAL_NUMERIC, adopt, check_kind, operation, values
from .summing import total
from .windows import Adaptive, Sliding, Windows, adaptive

if TYPE_CHECKING:
    from .._tensor import Tensor

_NARROW = 16


def _per_dim(value: Any, dims: int, name: str) -> tuple[int, ...]:
    sizes = integers(value, name)
    if len(sizes) not in (1, dims):
        raise RuntimeError(f"{name} must either be a single int, or a tuple of {dims} ints")
    return sizes * (dims // len(sizes))


def _check_input(x: Tensor, dims: int, non_empty: int) -> None:
    if x.ndim not in (dims + 1, dims + 2) or 0 in x.shape[-non_empty:]:
        raise explained(
            RuntimeError(
                f"non-empty {dims + 1}D or {dims + 2}D (batch mode) tensor expected for input, got "
                f"{list(x.shape)}"
            ),
            _(
                "Before the axes to pool, there must be an axis for channels, and there may be one for "
                "the batch. If the channel axis is missing, add it: x.unsqueeze(0)"
            ),
        )


@operation
def sliding_windows(
    input: Tensor,
    dims: int,
    kernel_size: Ints,
    stride: Ints | None,
    padding: Ints,
    dilation: Ints,
    ceil_mode: bool,
) -> list[Sliding]:
    kernels = _per_dim(kernel_size, dims, "kernel_size")
    strides = kernels if stride in (None, (), []) else _per_dim(stride, dims, "stride")
    paddings, dilations = _per_dim(padding, dims, "padding"), _per_dim(dilation, dims, "dilation")
    _check_input(input, dims, non_empty=dims + 1)
    if min(kernels + strides + dilations) <= 0:
        raise RuntimeError("kernel_size, stride and dilation must be greater than zero")
    settings = zip(input.shape[-dims:], kernels, strides, paddings, dilations, strict=True)
    windows = [Sliding(*each, flag(ceil_mode, "ceil_mode")) for each in settings]
    for each in windows:
        if not 0 <= each.padding <= each.kernel // 2:
            raise RuntimeError(
                "pad should be non-negative and at most half of effective kernel size, but got "
                f"pad={each.padding} and kernel_size={each.kernel}"
            )
        if each.outputs < 1:
            raise explained(
                RuntimeError(
                    f"Given input size: {list(input.shape)}. Calculated output size: "
                    f"{[w.outputs for w in windows]}. Output size is too small"
                ),
                _(
                    "The window (size {window}) is larger than the input (size {length}, with padding). "
                    "Use a smaller kernel_size."
                ),
                window=each.reach,
                length=each.length + 2 * each.padding,
            )
    return windows


@operation
def adaptive_windows(input: Tensor, dims: int, output_size: int | Sequence[int | None]) -> list[Windows]:
    _check_input(input, dims, non_empty=input.ndim - 1)
    check_kind("adaptive_pool", input._dtype, FLOAT)
    wanted = output_size if isinstance(output_size, tuple | list) else [output_size] * dims
    if len(wanted) != dims:
        raise RuntimeError(f"output_size must be a single int, or a tuple of {dims} ints")
    lengths = input.shape[-dims:]
    counts = [
        length if size is None else integer(size, "output_size")
        for length, size in zip(lengths, wanted, strict=True)
    ]
    if min(counts) < 0:
        raise RuntimeError(
            f"elements of output_size must be greater than or equal to 0 but received {counts}"
        )
    return list(map(adaptive, lengths, counts))


def _result_layout(x: Tensor, windows: Sequence[Windows], always_row_major: bool) -> Layout:
    """Channels-last if the input is. PyTorch pools a signal as an image one pixel high."""
    shape = (*x._layout.shape[: -len(windows)], *(each.outputs for each in windows))
    if always_row_major or x.ndim == len(windows) + 1:
        return row_major(shape)
    if len(windows) > 1:
        return formats.in_format(shape, formats.apparent_format(x._layout))
    stride = formats.in_format(
        (*shape[:2], 1, shape[2]), formats.apparent_format(unsqueeze(x._layout, 2))
    ).stride
    return Layout(shape, (stride[0], stride[1], stride[3]))


def _by_taps(windows: Windows) -> TypeGuard[Sliding]:
    return isinstance(windows, Sliding) and windows.kernel <= max(_NARROW, windows.outputs)


def _steps(axis: int, windows: Windows) -> Iterator[tuple[Any, Any, bool]]:
    """(outputs, inputs, whether the inputs are one whole window), in as few steps as possible."""
    rest = (slice(None),) * (-axis - 1)
    if _by_taps(windows):
        for outputs, inputs in windows.taps():
            yield (..., outputs, *rest), (..., inputs, *rest), False
    else:
        for output in range(windows.outputs):
            window = windows.window(output)
            if window.start < window.stop:
                yield (..., slice(output, output + 1), *rest), (..., window, *rest), True


def _blank(array: Array, axis: int, windows: Windows, filling: Any, dtype: Any = None) -> Array:
    shape = list(array.shape)
    shape[axis] = windows.outputs
    if filling is None:
        return np.empty_like(array, dtype, shape=shape)
    return np.full_like(array, filling, dtype, shape=shape)


def _fold(array: Array, windows: Sequence[Windows], combine: np.ufunc, start: Any) -> Array:
    for axis, each in enumerate(windows, -len(windows)):
        steps = _steps(axis, each)
        if _by_taps(each) and each.is_always_full() and each.kernel > 1:  # no need to fill it first
            folded = _blank(array, axis, each, None)
            combine(array[next(steps)[1]], array[next(steps)[1]], out=folded)
        else:
            folded = _blank(array, axis, each, start)
        for outputs, inputs, is_whole in steps:
            part, target = array[inputs], folded[outputs]
            if is_whole and combine is np.add:
                part = total(part, (part.ndim + axis,)).astype(part.dtype)
            elif is_whole:
                part = part.max(axis, keepdims=True)
            combine(target, part, out=target)
        array = folded
    return array


def _maxima_with_indices(
    array: Array, windows: Sequence[Windows], lowest: Any, memory: Memory
) -> tuple[Array, Array]:
    """Indices count row by row within one channel. The last axis goes first, so the first maximum wins."""
    plane = array.shape[-len(windows) :]
    index_type = np.int32 if math.prod(plane) < 2**31 else np.int64
    indices = np.broadcast_to(
        memory.library.arange(math.prod(plane), dtype=index_type).reshape(plane), array.shape
    )
    for axis, each in zip(range(-1, -4, -1), reversed(windows), strict=False):
        best, best_indices = _blank(array, axis, each, lowest), _blank(array, axis, each, -1, index_type)
        for outputs, inputs, is_whole in _steps(axis, each):
            part, part_indices = array[inputs], indices[inputs]
            if is_whole:
                winner = np.expand_dims(part.argmax(axis), axis)
                part, part_indices = (np.take_along_axis(a, winner, axis) for a in (part, part_indices))
            wins = (part > best[outputs]) | np.isnan(part) | (best_indices[outputs] < 0)
            np.maximum(best[outputs], part, out=best[outputs])
            best_indices[outputs] += wins * (part_indices - best_indices[outputs])  # far quicker than `where`
        array, indices = best, best_indices
    return array, indices


@operation
def max_pool(
    input: Tensor, windows: Sequence[Windows], return_indices: bool, *, row_major_result: bool = False
) -> Any:
    check_kind("max_pool", input._dtype, REAL_NUMERIC)
    array, memory, layout = values(input), input._memory, _result_layout(input, windows, row_major_result)
    lowest = -math.inf if input.is_floating_point() else np.iinfo(array.dtype).min
    if not return_indices:
        return adopt(_fold(array, windows, np.maximum, lowest), input._dtype, memory, layout)
    maxima, indices = _maxima_with_indices(array, windows, lowest, memory)
    return adopt(maxima, input._dtype, memory, layout), adopt(indices, dtypes.int64, memory, layout)


def _widths(windows: Windows, count_padding: bool, library: Any) -> Array:
    """How many elements each window is averaged over."""
    output = library.arange(windows.outputs, dtype=np.int64)
    if isinstance(windows, Adaptive):
        return (
            -(-(output + 1) * windows.length // windows.outputs) - output * windows.length // windows.outputs
        )
    start, margin = output * windows.stride - windows.padding, windows.padding * count_padding
    return np.minimum(start + windows.kernel, windows.length + margin) - np.maximum(start, -margin)


@operation
def avg_pool(
    input: Tensor,
    windows: Sequence[Windows],
    count_padding: bool = True,
    divisor: int | None = None,
    *,
    row_major_result: bool = False,
) -> Tensor:
    if input._dtype is not dtypes.int64:
        check_kind("avg_pool", input._dtype, FLOAT)
    if divisor is not None and integer(divisor, "divisor_override") == 0:
        raise RuntimeError("divisor must be not zero")
    array, layout = values(input), _result_layout(input, windows, row_major_result)
    if not input.numel() or 0 in layout.shape:
        return allocate(layout, input._dtype, input._memory)
    if all(each.outputs == 1 and each.window(0) == slice(0, each.length, 1) for each in windows):
        sums = total(array, tuple(range(input.ndim - len(windows), input.ndim))).astype(array.dtype)
    else:
        sums = _fold(array, windows, np.add, 0)
    divisors: Array = divisor
    if divisor is None:
        counts = [
            _widths(each, flag(count_padding, "count_include_pad"), input._memory.library) for each in windows
        ]
        divisors = reduce(np.multiply, np.ix_(*counts)).astype(sums.dtype)
    if input.is_floating_point():
        sums /= divisors
    else:
        sums = (sums - np.fmod(sums, divisors)) // divisors
    return adopt(sums, input._dtype, input._memory, layout)
