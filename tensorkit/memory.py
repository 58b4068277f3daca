"""The memory of each device: the host's (NumPy), a real GPU's (CuPy), or a simulated GPU's.

Operations call NumPy's functions on whatever arrays they are given, and NumPy hands CuPy's
arrays over to CuPy. Only what is in this file differs from one device to another.
"""

from __future__ import annotations

from functools import cache
from typing import Any, TypeAlias
from weakref import WeakSet

import numpy as np

from .devices import device
from .errors import explained, outside
from .i18n import _
from .layout import Shape

Array: TypeAlias = Any  # a NumPy array or a CuPy array


def along(axis: int, key: Any) -> tuple[Any, ...]:
    """The index that applies `key` to one axis of an array: `along(2, key)` is `[:, :, key]`."""
    return (slice(None),) * axis + (key,)


def as_line(array: Array) -> Array:
    """For work along a dimension, a 0-d array counts as a line of one element."""
    return array if array.ndim else array[None]


class Memory:
    """Memory that NumPy manages: the host's, or that of a simulated GPU."""

    def __init__(self, name: str, description: str, *, is_simulated: bool = False) -> None:
        self.device = device(name)
        self.description = description
        self.is_simulated = is_simulated
        self.storages: WeakSet[Any] = WeakSet()  # kept for GPUs only

    @property
    def library(self) -> Any:
        """NumPy or CuPy, for making arrays in this memory."""
        return np

    def fill(self, array: Array, value: np.generic) -> None:
        array[...] = value

    def view(self, buffer: Array, shape: Shape, dtype: np.dtype[Any], offset: int, strides: Shape) -> Array:
        """An array over `buffer`. The offset and the strides are in bytes."""
        return np.ndarray(shape, dtype, buffer, offset, strides)

    def address(self, array: Array) -> int:
        return int(array.ctypes.data)

    def to_host(self, array: Array) -> Array:
        return array

    def from_host(self, array: Array) -> Array:
        """With an axis on the way, because CuPy sends a lone -0.0 as 0."""
        return self.library.asarray(np.atleast_1d(array)).reshape(np.shape(array))

    def synchronize(self) -> None:
        """Wait until the device has finished its work."""

    def __reduce__(self) -> tuple[Any, ...]:
        return memory_of, (str(self.device),)


class CupyMemory(Memory):
    """The memory of one real GPU."""

    def __init__(self, cupy: Any, index: int) -> None:
        super().__init__(f"cuda:{index}", cupy.cuda.runtime.getDeviceProperties(index)["name"].decode())
        self._cupy = cupy
        self._gpu = cupy.cuda.Device(index)

    @property
    def library(self) -> Any:
        self._gpu.use()  # CuPy works on its current GPU, wherever an array lives
        return self._cupy

    def view(self, buffer: Array, shape: Shape, dtype: np.dtype[Any], offset: int, strides: Shape) -> Array:
        return self.library.ndarray(shape, dtype, memptr=buffer.data + offset, strides=strides)

    def fill(self, array: Array, value: np.generic) -> None:
        np.copyto(array, value)  # CuPy's `array[...] = -0.0` loses the sign

    def address(self, array: Array) -> int:
        return int(array.data.ptr)

    def to_host(self, array: Array) -> Array:
        return array.get()

    def synchronize(self) -> None:
        self._gpu.synchronize()


HOST = Memory("cpu", "CPU")
SIMULATED_GPU = Memory("cuda:0", "Simulated GPU (tensorkit)", is_simulated=True)

simulating = False
current_gpu = 0


@cache
def real_gpus() -> tuple[list[Memory], str]:
    """The GPUs that work and, if there is none, the reason."""
    try:
        import cupy

        found: list[Memory] = [CupyMemory(cupy, index) for index in range(cupy.cuda.runtime.getDeviceCount())]
        (cupy.zeros(1) + 1).get()  # a GPU can be counted and still fail to run a kernel
    except Exception as error:  # a broken installation can raise nearly anything
        return [], f"{type(error).__name__}: {error}"
    return found, ""


def gpus() -> list[Memory]:
    return [SIMULATED_GPU] if simulating else real_gpus()[0]


def memory_of(place: Any, otherwise: Memory = HOST) -> Memory:
    """The memory that a `device=` argument names."""
    if place is None:
        return otherwise
    if isinstance(place, Memory):
        return place
    wanted = place if isinstance(place, device) else device(place)
    if wanted.type == "cpu":
        return HOST
    if wanted.type != "cuda":
        raise outside(f"the device '{wanted.type}'")
    if not gpus():
        raise explained(
            AssertionError("Torch not compiled with CUDA enabled"),
            _(
                "No GPU can be used here. To practise without one, call tensorkit.cuda.simulate(). "
                'If you have an NVIDIA GPU, install CuPy: pip install "cupy-cuda12x[ctk]"\n'
                "Reason: {reason}"
            ),
            reason=real_gpus()[1],
        )
    index = current_gpu if wanted.index is None else wanted.index
    if index >= len(gpus()):
        raise RuntimeError(f"CUDA error: invalid device ordinal {index} (GPUs found: {len(gpus())})")
    return gpus()[index]
