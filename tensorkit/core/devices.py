"""Where a tensor lives: in the host's memory (NumPy), a real GPU's (CuPy), or a simulated GPU's.

Operations call NumPy's functions on whatever arrays they are given, and NumPy hands CuPy's
arrays over to CuPy. Only what is in this file differs from one device to another.
"""

from __future__ import annotations

import re
from functools import cache
from typing import Any, TypeAlias
from weakref import WeakSet

import numpy as np

from ..errors import explained, outside, wrong_type
from ..i18n import _
from ..transfers import Transfer, transfers
from . import dtypes
from .dtypes import Array
from .layout import Shape

_TYPES = ("cpu", "cuda", "mps", "xpu", "meta")
_NAME = re.compile(r"([a-zA-Z_]+)(?::(0|[1-9][0-9]*))?")


class device:
    """A place for tensors: `device("cpu")`, `device("cuda")`, or `device("cuda:1")` for the second GPU."""

    __module__ = "tensorkit"

    def __init__(self, type: str | int | device, index: int | None = None) -> None:
        if isinstance(type, bool) or not isinstance(type, (str, int, device)):
            raise wrong_type("device", "torch.device, str or int", type)
        name = f"cuda:{type}" if isinstance(type, int) else str(type)
        name += "" if index is None else f":{index}"
        match = _NAME.fullmatch(name)
        if not match:
            raise RuntimeError(f"Invalid device string: '{name}'")
        if match[1] not in _TYPES:
            raise RuntimeError(
                f"Expected one of {', '.join(_TYPES)} device type at start of device string: {name}"
            )
        self._name = name
        self.type: str = match[1]
        self.index = int(match[2]) if match[2] else None

    def __str__(self) -> str:
        return self._name

    def __repr__(self) -> str:
        index = "" if self.index is None else f", index={self.index}"
        return f"device(type='{self.type}'{index})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, device) and self._name == other._name

    def __hash__(self) -> int:
        return hash(self._name)


class Memory:
    """Memory that NumPy manages: the host's, or that of a simulated GPU."""

    library: Any = np  # NumPy or CuPy, for making arrays in this memory
    scalar: Any = staticmethod(dtypes.scalar)  # a Python number, in the form that its arithmetic takes

    def __init__(self, name: str, description: str, *, is_simulated: bool = False) -> None:
        self.device = device(name)
        self.description = description
        self.is_simulated = is_simulated
        self.storages: WeakSet[Any] = WeakSet()  # kept for GPUs only

    def fill(self, value: Array, array: Array) -> None:
        array[...] = value

    def view(self, buffer: Array, shape: Shape, dtype: np.dtype[Any], offset: int, strides: Shape) -> Array:
        """An array over `buffer`. NumPy counts the offset and the strides in bytes."""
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

    def scalar(self, value: Any, element: dtypes.dtype) -> Array:
        return dtypes.scalar(value, element)[()]  # CuPy takes NumPy's numbers, but not its arrays

    def fill(self, value: Array, array: Array) -> None:
        np.copyto(array, value)  # CuPy's `array[...] = -0.0` loses the sign

    def address(self, array: Array) -> int:
        return int(array.data.ptr)

    def to_host(self, array: Array) -> Array:
        return array.get()

    def synchronize(self) -> None:
        self._gpu.synchronize()


HOST = Memory("cpu", "CPU")
SIMULATED_GPU = Memory("cuda:0", "Simulated GPU (tensorkit)", is_simulated=True)

Place: TypeAlias = device | str | int | None  # what `device=` takes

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


default: Memory | None = None  # for new tensors, after `set_default_device`


def memory_of(place: Place | Memory, otherwise: Memory = HOST) -> Memory:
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


def move(array: Array, source: Memory, target: Memory, cause: str) -> Array:
    """The values of `array`, readable on `target`. The caller must not write to the result."""
    if source is target:
        return array
    on_host = source.to_host(array)
    transfers.record(Transfer(cause, str(source.device), str(target.device), array.nbytes))
    return on_host if target is HOST else target.from_host(on_host)
