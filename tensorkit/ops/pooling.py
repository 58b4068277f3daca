"""Pooling: checking its arguments, and making its result. The arithmetic is in `folding.py`."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from .. import dtypes, formats
from ..arguments import Ints, flag, integer, integers, is_given
from ..base import allocate
from ..blocks import in_blocks
from ..errors import explained
from ..i18n import _
from ..layout import Layout, Shape, is_contiguous, remember, row_major, select, unsqueeze
from ..memory import Array
from . import folding
from .arithmetic import integer_fmod
from .core import FLOAT, REAL_NUMERIC, check_kind, operation, values, working
from .summing import total
from .windows import Sliding, Windows, adaptive, covers_everything

if TYPE_CHECKING:
    from .._tensor import Tensor


def _per_dim(value: Any, dims: int, name: str) -> tuple[int, ...]:
    sizes = integers(value, name)
    if len(sizes) not in (1, dims):
        raise RuntimeError(f"{name} must either be a single int, or a tuple of {dims} ints")
    return sizes * (dims // len(sizes))


def _check_input(shape: Shape, dims: int, non_empty: int) -> None:
    if len(shape) not in (dims + 1, dims + 2) or 0 in shape[-non_empty:]:
        raise explained(
            RuntimeError(
                f"non-empty {dims + 1}D or {dims + 2}D (batch mode) tensor expected for input, got "
                f"{list(shape)}"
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
) -> tuple[Sliding, ...]:
    kernels = _per_dim(kernel_size, dims, "kernel_size")
    strides = _per_dim(stride, dims, "stride") if is_given(stride) else kernels
    paddings, dilations = _per_dim(padding, dims, "padding"), _per_dim(dilation, dims, "dilation")
    return _checked_windows(
        input._layout.shape, kernels, strides, paddings, dilations, flag(ceil_mode, "ceil_mode")
    )


@remember
def _checked_windows(
    shape: Shape, kernels: Shape, strides: Shape, paddings: Shape, dilations: Shape, ceil_mode: bool
) -> tuple[Sliding, ...]:
    dims = len(kernels)
    _check_input(shape, dims, non_empty=dims + 1)
    if min(kernels + strides + dilations) <= 0:
        raise RuntimeError("kernel_size, stride and dilation must be greater than zero")
    settings = zip(shape[-dims:], kernels, strides, paddings, dilations, strict=True)
    windows = tuple(Sliding(*each, ceil_mode) for each in settings)
    for each in windows:
        if not 0 <= each.padding <= each.kernel // 2:
            raise explained(
                RuntimeError(
                    "pad should be non-negative and at most half of effective kernel size, but got "
                    f"pad={each.padding} and kernel_size={each.kernel}"
                ),
                _("The padding can be from 0 to half of kernel_size. Here, the most is {most}."),
                most=each.kernel // 2,
            )
        if each.outputs < 1:
            raise explained(
                RuntimeError(
                    f"Given input size: {list(shape)}. Calculated output size: "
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
def adaptive_windows(
    input: Tensor, dims: int, output_size: int | Sequence[int | None]
) -> tuple[Windows, ...]:
    _check_input(input._layout.shape, dims, non_empty=input.ndim - 1)
    check_kind("adaptive_pool", input._dtype, FLOAT)
    wanted = output_size if isinstance(output_size, tuple | list) else [output_size] * dims
    if len(wanted) != dims:
        raise RuntimeError(f"output_size must be a single int, or a tuple of {dims} ints")
    lengths = input._layout.shape[-dims:]
    counts = [
        length if size is None else integer(size, "output_size")
        for length, size in zip(lengths, wanted, strict=True)
    ]
    if min(counts) < 0:
        raise RuntimeError(
            f"elements of output_size must be greater than or equal to 0 but received {counts}"
        )
    return tuple(map(adaptive, lengths, counts))


@remember
def _result_layout(given: Layout, windows: tuple[Windows, ...], always_row_major: bool) -> Layout:
    """Channels-last if the input is. PyTorch pools a signal as an image one pixel high."""
    shape = (*given.shape[: -len(windows)], *(each.outputs for each in windows))
    if always_row_major:
        return row_major(shape)
    if len(shape) == len(windows) + 1:  # with no batch, only a volume stays channels-last
        if is_contiguous(given) or not formats.has_format(unsqueeze(given, 0), formats.channels_last_3d):
            return row_major(shape)
        return select(formats.in_format((1, *shape), formats.channels_last_3d), 0, 0)
    if len(windows) > 1:
        return formats.in_format(shape, formats.apparent_format(given))
    as_image = formats.in_format((*shape[:2], 1, shape[2]), formats.apparent_format(unsqueeze(given, 2)))
    return select(as_image, 2, 0)


def _pool(work: Callable[..., None], x: Tensor, folds: list[folding.Fold], *results: Tensor) -> None:
    """Call `work(channels, *their_results)`. Each channel is pooled by itself, so they can go in blocks."""
    if 0 not in results[0]._layout.shape:
        arrays = [result._array for result in results]
        in_blocks(work, values(x), *arrays, whole=[fold.axis for fold in folds], heavy=True)


@operation
def max_pool(
    input: Tensor, windows: tuple[Windows, ...], return_indices: bool, row_major_result: bool = False
) -> Any:
    element, memory = input._dtype, input._memory
    check_kind("max_pool", element, REAL_NUMERIC)
    layout = _result_layout(input._layout, windows, row_major_result)
    folds, maxima = folding.folds_for(windows, len(layout.shape)), allocate(layout, element, memory)
    lowest = -math.inf if element.is_floating_point else element.lowest

    def find_maxima(channels: Array, best: Array) -> None:
        best[...] = folding.maxima(channels, folds, lowest)

    def find_both(channels: Array, best: Array, places: Array) -> None:
        best[...], places[...] = folding.maxima_with_indices(channels, folds, lowest, memory)

    if not return_indices:
        _pool(find_maxima, input, folds, maxima)
        return maxima
    indices = allocate(layout, dtypes.int64, memory)
    _pool(find_both, input, folds, maxima, indices)
    return maxima, indices


def _divisors(x: Tensor, windows: tuple[Windows, ...], count_padding: bool) -> Any:
    """How many elements each window holds: the product of its widths."""
    product: Any = 1
    for each in windows:
        widths = each.widths(count_padding)
        if not isinstance(widths, int):
            widths = x._memory.library.asarray(widths, working(x._dtype).numpy)
        product = (product if isinstance(product, int) else product[..., None]) * widths
    return product


@operation
def avg_pool(
    input: Tensor,
    windows: tuple[Windows, ...],
    count_padding: bool = True,
    divisor: int | None = None,
    row_major_result: bool = False,
) -> Tensor:
    element = input._dtype
    if element is not dtypes.int64:
        check_kind("avg_pool", element, FLOAT)
    flag(count_padding, "count_include_pad")
    if divisor is not None and integer(divisor, "divisor_override") == 0:
        raise RuntimeError("divisor must be not zero")
    layout = _result_layout(input._layout, windows, row_major_result)
    folds, means = folding.folds_for(windows, len(layout.shape)), allocate(layout, element, input._memory)
    divisors = int(divisor) if divisor else _divisors(input, windows, count_padding)

    def divide(sums: Array, result: Array) -> None:
        if element.is_floating_point:
            result[...] = sums.astype(working(element).numpy, copy=False) / divisors
        else:
            result[...] = (sums - integer_fmod(sums, divisors)) // divisors  # rounded towards zero

    def find_means(channels: Array, result: Array) -> None:
        divide(folding.sums(channels, folds), result)

    if all(fold.size == 1 for fold in folds) and all(map(covers_everything, windows)):
        divide(total(values(input), tuple(fold.axis for fold in folds)), means._array)
    else:
        _pool(find_means, input, folds, means)
    return means
