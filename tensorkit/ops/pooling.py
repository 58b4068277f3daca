"""Pooling: checking its arguments, and planning its result. The arithmetic is in `folding.py`."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from ..arguments import Ints, integer, integers, is_given
from ..core import dtypes
from ..core.dtypes import FLOAT, REAL_NUMERIC, Array, check_kind, working
from ..core.layout import Layout, Shape, row_major, select, unsqueeze
from ..core.plans import Compute, Kernel, Plan, uninitialised
from ..core.sketch import Sketch
from ..errors import explained
from ..i18n import _
from ..quirks import formats
from ..quirks.summing import total
from . import folding
from .arithmetic import integer_trunc_divide
from .windows import Sliding, Windows, adaptive, covers_everything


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


def sliding_windows(
    shape: Shape,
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


def adaptive_windows(x: Sketch, dims: int, output_size: int | Sequence[int | None]) -> tuple[Windows, ...]:
    _check_input(x.shape, dims, non_empty=x.ndim - 1)
    check_kind("adaptive_pool", x.dtype, FLOAT)
    wanted = output_size if isinstance(output_size, tuple | list) else [output_size] * dims
    if len(wanted) != dims:
        raise RuntimeError(f"output_size must be a single int, or a tuple of {dims} ints")
    lengths = x.shape[-dims:]
    counts = [
        length if size is None else integer(size, "output_size")
        for length, size in zip(lengths, wanted, strict=True)
    ]
    if min(counts) < 0:
        raise RuntimeError(
            f"elements of output_size must be greater than or equal to 0 but received {counts}"
        )
    return tuple(map(adaptive, lengths, counts))


def _result_layout(x: Sketch, windows: tuple[Windows, ...], always_row_major: bool) -> Layout:
    """Channels-last if the input is. PyTorch pools a signal as an image one pixel high."""
    given = x.layout
    shape = (*given.shape[: -len(windows)], *(each.outputs for each in windows))
    if always_row_major:
        return row_major(shape)
    if len(shape) == len(windows) + 1:  # with no batch, only a volume stays channels-last
        if x.is_contiguous or not formats.has_format(unsqueeze(given, 0), formats.channels_last_3d):
            return row_major(shape)
        return select(formats.in_format((1, *shape), formats.channels_last_3d), 0, 0)
    if len(windows) > 1:
        return formats.in_format(shape, formats.apparent_format(given))
    as_image = formats.in_format((*shape[:2], 1, shape[2]), formats.apparent_format(unsqueeze(given, 2)))
    return select(as_image, 2, 0)


def _pool(kernel: Kernel, x: Sketch, windows: tuple[Windows, ...], *results: Sketch) -> Plan:
    """`kernel(channels, folds)`. Each channel is pooled by itself, so they can go in blocks."""
    if not results[0].numel:
        blanks = list(map(uninitialised, results))
        return blanks[0].then(lambda first: (first, blanks[1].run([]))) if results[1:] else blanks[0]
    folds = [folding.fold_of(each, axis) for axis, each in enumerate(windows, x.ndim - len(windows))]
    plan = Compute(lambda a: kernel(a, folds), [x.widened()], *results, whole=[fold.axis for fold in folds])
    steps = sum(len(fold.taps) + len(fold.windows) for fold in folds)
    plan.is_small = (
        steps < 100 and math.prod(fold.size for fold in folds) < 20_000
    )  # it may hold that many divisors
    return plan


def max_pool(x: Sketch, windows: tuple[Windows, ...], return_indices: bool, row_major_result: bool) -> Plan:
    check_kind("max_pool", x.dtype, REAL_NUMERIC)
    maxima = x.new(_result_layout(x, windows, row_major_result))
    lowest = -math.inf if x.dtype.is_floating_point else x.dtype.lowest
    if not return_indices and len(windows) == 1 and x.is_contiguous and folding.suits_doubling(windows[0]):
        return _pool(lambda a, _: folding.maxima_by_doubling(a, windows[0]), x, windows, maxima)
    if not return_indices:
        return _pool(lambda a, folds: folding.maxima(a, folds, lowest), x, windows, maxima)
    both = maxima, x.new(maxima.layout, dtypes.int64)
    return _pool(lambda a, folds: folding.maxima_with_indices(a, folds, lowest, x.memory), x, windows, *both)


def _divisors(x: Sketch, windows: tuple[Windows, ...], count_padding: bool) -> Any:
    """How many elements each window holds: the product of its widths."""
    product: Any = 1
    for each in windows:
        widths = each.widths(count_padding)
        if not isinstance(widths, int):
            widths = x.memory.library.asarray(widths, working(x.dtype).numpy)
        product = (product if isinstance(product, int) else product[..., None]) * widths
    return product


def avg_pool(
    x: Sketch, windows: tuple[Windows, ...], count_padding: bool, divisor: int | None, row_major_result: bool
) -> Plan:
    if x.dtype is not dtypes.int64:
        check_kind("avg_pool", x.dtype, FLOAT)
    if divisor == 0:
        raise RuntimeError("divisor must be not zero")
    means = x.new(_result_layout(x, windows, row_major_result))
    if not means.numel:
        return uninitialised(means)
    divisors = divisor or _divisors(x, windows, count_padding)
    if isinstance(divisors, int):
        divisors = x.memory.scalar(divisors, working(x.dtype))

    def divided(sums: Array) -> Array:
        if x.dtype.is_floating_point:
            return sums.astype(working(x.dtype).numpy, copy=False) / divisors
        return integer_trunc_divide(sums, divisors)

    if all(each.outputs == 1 and covers_everything(each) for each in windows):
        pooled = tuple(range(x.ndim - len(windows), x.ndim))
        return Compute(lambda a: divided(total(a, pooled)), [x.widened()], means)
    return _pool(lambda a, folds: divided(folding.sums(a, folds)), x, windows, means)
