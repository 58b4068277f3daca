"""Pooling, as layers: objects that keep their settings, and are then called like functions."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, ClassVar

from ..arguments import Ints, integers
from ..core.tensor import Tensor
from ..missing import no_attribute
from . import functional


class _Pool:
    _function: ClassVar[Callable[..., Any]]
    _shown: ClassVar[tuple[str, ...]]  # the settings that are printed
    _settings: ClassVar[tuple[str, ...]]

    def forward(self, input: Tensor) -> Any:
        """Pool `input`."""
        return type(self)._function(input, **{name: getattr(self, name) for name in self._settings})

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.forward(*args, **kwargs)

    def to(self, *args: Any, **kwargs: Any) -> _Pool:
        """The layer itself. A pool holds no tensors, so it has nothing to move or convert."""
        return self

    cpu = cuda = eval = to

    def parameters(self) -> Iterator[Tensor]:
        """The weights that training would change. A pool has none."""
        return iter(())

    def __getattr__(self, name: str) -> Any:
        raise no_attribute("torch.nn.Module", name, f"'{type(self).__name__}' object")

    def __repr__(self) -> str:
        settings = ", ".join(f"{name}={getattr(self, name)}" for name in self._shown)
        return f"{type(self).__name__}({settings})"


class _MaxPool(_Pool):
    _shown = ("kernel_size", "stride", "padding", "dilation", "ceil_mode")
    _settings = (*_shown, "return_indices")

    def __init__(
        self,
        kernel_size: Ints,
        stride: Ints | None = None,
        padding: Ints = 0,
        dilation: Ints = 1,
        return_indices: bool = False,
        ceil_mode: bool = False,
    ) -> None:
        self.kernel_size, self.stride = kernel_size, kernel_size if stride is None else stride
        self.padding, self.dilation = padding, dilation
        self.return_indices, self.ceil_mode = return_indices, ceil_mode


class _AvgPool(_Pool):
    _shown = ("kernel_size", "stride", "padding")
    _settings = (*_shown, "ceil_mode", "count_include_pad", "divisor_override")

    def __init__(
        self,
        kernel_size: Ints,
        stride: Ints | None = None,
        padding: Ints = 0,
        ceil_mode: bool = False,
        count_include_pad: bool = True,
        divisor_override: int | None = None,
    ) -> None:
        self.kernel_size, self.stride = kernel_size, kernel_size if stride is None else stride
        self.padding, self.ceil_mode = padding, ceil_mode
        self.count_include_pad, self.divisor_override = count_include_pad, divisor_override
        if isinstance(self, AvgPool1d):  # PyTorch keeps, and prints, these as tuples
            self.kernel_size, self.stride, self.padding = (
                integers(each, "size") for each in (self.kernel_size, self.stride, padding)
            )


class _AdaptiveMaxPool(_Pool):
    _shown = ("output_size",)
    _settings = (*_shown, "return_indices")

    def __init__(self, output_size: int | Sequence[int | None], return_indices: bool = False) -> None:
        self.output_size, self.return_indices = output_size, return_indices


class _AdaptiveAvgPool(_Pool):
    _shown = _settings = ("output_size",)

    def __init__(self, output_size: int | Sequence[int | None]) -> None:
        self.output_size = output_size


class MaxPool1d(_MaxPool):
    """Keeps the largest value in each window of a signal. The stride defaults to `kernel_size`."""

    _function = functional.max_pool1d


class MaxPool2d(_MaxPool):
    """Keeps the largest value in each window of an image. The stride defaults to `kernel_size`."""

    _function = functional.max_pool2d


class MaxPool3d(_MaxPool):
    """Keeps the largest value in each window of a volume. The stride defaults to `kernel_size`."""

    _function = functional.max_pool3d


class AvgPool1d(_AvgPool):
    """Averages each window of a signal. The stride defaults to `kernel_size`."""

    _function = functional.avg_pool1d


class AvgPool2d(_AvgPool):
    """Averages each window of an image. The stride defaults to `kernel_size`."""

    _function = functional.avg_pool2d


class AvgPool3d(_AvgPool):
    """Averages each window of a volume. The stride defaults to `kernel_size`."""

    _function = functional.avg_pool3d


class AdaptiveMaxPool1d(_AdaptiveMaxPool):
    """Max pooling that brings a signal of any size to `output_size`."""

    _function = functional.adaptive_max_pool1d


class AdaptiveMaxPool2d(_AdaptiveMaxPool):
    """Max pooling that brings an image of any size to `output_size`."""

    _function = functional.adaptive_max_pool2d


class AdaptiveMaxPool3d(_AdaptiveMaxPool):
    """Max pooling that brings a volume of any size to `output_size`."""

    _function = functional.adaptive_max_pool3d


class AdaptiveAvgPool1d(_AdaptiveAvgPool):
    """Average pooling that brings a signal of any size to `output_size`."""

    _function = functional.adaptive_avg_pool1d


class AdaptiveAvgPool2d(_AdaptiveAvgPool):
    """Average pooling that brings an image of any size to `output_size`."""

    _function = functional.adaptive_avg_pool2d


class AdaptiveAvgPool3d(_AdaptiveAvgPool):
    """Average pooling that brings a volume of any size to `output_size`."""

    _function = functional.adaptive_avg_pool3d


def __getattr__(name: str) -> Any:
    raise no_attribute("torch.nn", name, "module 'tensorkit.nn'")
