"""Pooling, as functions.

The input has the shape (channels, ...) or (batch, channels, ...). The last 1, 2 or 3 dimensions
are pooled, and each channel is pooled on its own.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from ..arguments import Ints
from ..errors import no_attribute, unsupported_dtype
from ..ops import elementwise, lines, pooling
from ..ops.core import FLOAT, check_kind, named

if TYPE_CHECKING:
    from .._tensor import Tensor

_STRIDE_NOTE = "`stride` is the distance between windows. It defaults to `kernel_size`, not to 1."


def _max_pool(dims: int) -> Callable[..., Any]:
    def pool(
        input: Tensor,
        kernel_size: Ints,
        stride: Ints | None = None,
        padding: Ints = 0,
        dilation: Ints = 1,
        ceil_mode: bool = False,
        return_indices: bool = False,
    ) -> Any:
        windows = pooling.sliding_windows(input, dims, kernel_size, stride, padding, dilation, ceil_mode)
        if dims == 1 and not return_indices:
            check_kind("max_pool1d_impl", input.dtype, FLOAT)
        return pooling.max_pool(
            input, windows, return_indices, row_major_result=dims == 1 and not return_indices
        )

    return named(pool, f"max_pool{dims}d", f"The largest value in each {dims}-d window. {_STRIDE_NOTE}")


def _avg_pool(dims: int) -> Callable[..., Tensor]:
    def pool(
        input: Tensor,
        kernel_size: Ints,
        stride: Ints | None = None,
        padding: Ints = 0,
        ceil_mode: bool = False,
        count_include_pad: bool = True,
        divisor_override: int | None = None,
    ) -> Tensor:
        if dims == 1 and divisor_override is not None:
            raise TypeError("avg_pool1d() got an unexpected keyword argument 'divisor_override'")
        windows = pooling.sliding_windows(input, dims, kernel_size, stride, padding, 1, ceil_mode)
        if dims == 3 and any(each.kernel > each.length for each in windows):
            raise RuntimeError(f"input image {list(input.shape[-3:])} smaller than kernel size {kernel_size}")
        if dims == 3 and input.dtype.is_half and input.is_cpu:
            raise unsupported_dtype("avg_pool3d", input.dtype.legacy_name)
        return pooling.avg_pool(
            input, windows, count_include_pad, divisor_override, row_major_result=dims == 3
        )

    return named(pool, f"avg_pool{dims}d", f"The average of each {dims}-d window. {_STRIDE_NOTE}")


def _adaptive_max_pool(dims: int) -> Callable[..., Any]:
    def pool(input: Tensor, output_size: int | Sequence[int | None], return_indices: bool = False) -> Any:
        windows = pooling.adaptive_windows(input, dims, output_size)
        return pooling.max_pool(input, windows, return_indices, row_major_result=dims == 3)

    return named(pool, f"adaptive_max_pool{dims}d", "Max pooling, with windows chosen to give `output_size`.")


def _adaptive_avg_pool(dims: int) -> Callable[..., Tensor]:
    def pool(input: Tensor, output_size: int | Sequence[int | None]) -> Tensor:
        windows = pooling.adaptive_windows(input, dims, output_size)
        return pooling.avg_pool(input, windows, row_major_result=dims == 3)

    return named(
        pool, f"adaptive_avg_pool{dims}d", "Average pooling, with windows chosen to give `output_size`."
    )


max_pool1d = _max_pool(1)
max_pool2d = _max_pool(2)
max_pool3d = _max_pool(3)
avg_pool1d = _avg_pool(1)
avg_pool2d = _avg_pool(2)
avg_pool3d = _avg_pool(3)
adaptive_max_pool1d = _adaptive_max_pool(1)
adaptive_max_pool2d = _adaptive_max_pool(2)
adaptive_max_pool3d = _adaptive_max_pool(3)
adaptive_avg_pool1d = _adaptive_avg_pool(1)
adaptive_avg_pool2d = _adaptive_avg_pool(2)
adaptive_avg_pool3d = _adaptive_avg_pool(3)

sigmoid = elementwise.sigmoid
tanh = elementwise.tanh
softmax = lines.softmax


def relu(input: Tensor, inplace: bool = False) -> Tensor:
    """Negative elements become 0."""
    return elementwise.relu(input, out=input if inplace else None)


def __getattr__(name: str) -> Any:
    raise no_attribute("torch.nn.functional", name, "module 'tensorkit.nn.functional'")
