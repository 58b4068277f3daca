"""PyTorch's way to ask for a GPU of any make. In tensorkit, that is always CUDA."""

from __future__ import annotations

from .core.devices import device
from .cuda import device_count as device_count
from .cuda import is_available as is_available
from .cuda import synchronize as synchronize


def current_accelerator(check_available: bool = False) -> device | None:
    """`device("cuda")` if there is a GPU, or None."""
    return device("cuda") if is_available() else None
