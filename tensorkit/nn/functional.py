"""Pooling, the steps of a network, and losses, as functions.

A pool's input has the shape (channels, ...) or (batch, channels, ...). The last 1, 2 or 3 dimensions
are pooled, and each channel is pooled on its own.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from ..arguments import Ints
from ..core.devices import HOST
from ..core.dispatch import FUNCTIONS, door, named
from ..core.dtypes import FLOAT, check_kind
from ..core.plans import Plan
from ..core.sketch import Sketch
from ..core.tensor import Tensor
from ..errors import unsupported_dtype
from ..missing import no_attribute
from ..ops import pooling
from . import layers, losses

if TYPE_CHECKING:
    from ..stubs.functional import *  # noqa: F403

_STRIDE_NOTE = "`stride` is the distance between windows. It defaults to `kernel_size`, not to 1."
_MAXIMA = "Tensor | tuple[Tensor, Tensor]"


def _pools(dims: int) -> list[Callable[..., Any]]:
    @named(f"max_pool{dims}d", f"The largest value in each {dims}-d window. {_STRIDE_NOTE}")
    def max_pool(
        input: Sketch,
        kernel_size: Ints,
        stride: Ints | None = None,
        padding: Ints = 0,
        dilation: Ints = 1,
        ceil_mode: bool = False,
        return_indices: bool = False,
    ) -> Plan:
        windows = pooling.sliding_windows(
            input.shape, dims, kernel_size, stride, padding, dilation, ceil_mode
        )
        if is_signal := dims == 1 and not return_indices:
            check_kind("max_pool1d_impl", input.dtype, FLOAT)
        return pooling.max_pool(input, windows, return_indices, row_major_result=is_signal)

    @named(f"avg_pool{dims}d", f"The average of each {dims}-d window. {_STRIDE_NOTE}")
    def avg_pool(
        input: Sketch,
        kernel_size: Ints,
        stride: Ints | None = None,
        padding: Ints = 0,
        ceil_mode: bool = False,
        count_include_pad: bool = True,
        divisor_override: int | None = None,
    ) -> Plan:
        if dims == 1 and divisor_override is not None:
            raise TypeError("avg_pool1d() got an unexpected keyword argument 'divisor_override'")
        windows = pooling.sliding_windows(input.shape, dims, kernel_size, stride, padding, 1, ceil_mode)
        if dims == 3 and any(each.kernel > each.length for each in windows):
            raise RuntimeError(f"input image {list(input.shape[-3:])} smaller than kernel size {kernel_size}")
        if dims == 3 and input.dtype.is_half and input.memory is HOST:
            raise unsupported_dtype("avg_pool3d", input.dtype.legacy_name)
        return pooling.avg_pool(
            input, windows, count_include_pad, divisor_override, row_major_result=dims == 3
        )

    @named(f"adaptive_max_pool{dims}d", "Max pooling, with windows chosen to give `output_size`.")
    def adaptive_max(
        input: Sketch, output_size: int | Sequence[int | None], return_indices: bool = False
    ) -> Plan:
        windows = pooling.adaptive_windows(input, dims, output_size)
        return pooling.max_pool(input, windows, return_indices, row_major_result=dims == 3)

    @named(f"adaptive_avg_pool{dims}d", "Average pooling, with windows chosen to give `output_size`.")
    def adaptive_avg(input: Sketch, output_size: int | Sequence[int | None]) -> Plan:
        windows = pooling.adaptive_windows(input, dims, output_size)
        return pooling.avg_pool(input, windows, True, None, row_major_result=dims == 3)

    return [
        *(door(each, returns=_MAXIMA) for each in (max_pool, adaptive_max)),
        door(avg_pool),
        door(adaptive_avg),
    ]


for _function in [*_pools(1), *_pools(2), *_pools(3)]:
    _function.__module__ = __name__
    globals()[_function.__name__] = _function
globals().update({name: FUNCTIONS[name] for name in ("sigmoid", "tanh", "softmax", "log_softmax")})
for _module in (layers, losses):
    globals().update({name: getattr(_module, name) for name in _module.__all__})


def relu(input: Tensor, inplace: bool = False) -> Tensor:
    """Negative elements become 0."""
    return Tensor.relu_(input) if inplace else Tensor.relu(input)


def __dir__() -> list[str]:
    return [
        name
        for name, each in globals().items()
        if name[0].islower() and getattr(each, "__module__", "") in ("tensorkit", __name__, losses.__name__)
    ]


def __getattr__(name: str) -> Any:
    raise no_attribute("torch.nn.functional", name, "module 'tensorkit.nn.functional'")
