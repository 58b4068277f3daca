"""GPUs: real ones through CuPy, and a simulated one for learning without the hardware."""

from __future__ import annotations

from typing import Any

from .arguments import flag
from .core import devices, dtypes
from .core.devices import Place
from .errors import OutOfMemoryError as OutOfMemoryError
from .i18n import _
from .missing import no_attribute
from .ops.legacy import TensorType
from .quirks.generator import gpu_generator
from .transfers import transfers as transfers

_ALLOCATION_UNIT = 512  # PyTorch rounds every allocation up to this many bytes

BoolTensor = TensorType(dtypes.bool_, is_cuda=True)
ByteTensor = TensorType(dtypes.uint8, is_cuda=True)
IntTensor = TensorType(dtypes.int32, is_cuda=True)
LongTensor = TensorType(dtypes.int64, is_cuda=True)
HalfTensor = TensorType(dtypes.float16, is_cuda=True)
FloatTensor = TensorType(dtypes.float32, is_cuda=True)
DoubleTensor = TensorType(dtypes.float64, is_cuda=True)


def simulate(enabled: bool = True) -> None:
    """Turn the simulated GPU on, or off with `simulate(False)`. PyTorch has no such function.

    It follows a real GPU's rules, but it computes on the CPU, so it is no faster.
    While it is on, it stands in for any real GPU.
    """
    devices.simulating = flag(enabled, "enabled")
    devices.current_gpu = 0
    if enabled:
        print(
            _(
                "The simulated GPU is on. It follows the rules of a real GPU, but it is not faster "
                "than the CPU."
            )
        )
    else:
        print(_("The simulated GPU is off."))


def is_simulated() -> bool:
    """Whether "cuda" means the simulated GPU. PyTorch has no such function."""
    return devices.simulating


def is_available() -> bool:
    """Whether there is a GPU to use."""
    return bool(devices.gpus())


def device_count() -> int:
    """How many GPUs there are."""
    return len(devices.gpus())


def _gpu(device: Place) -> devices.Memory:
    found = devices.memory_of("cuda" if device is None else device)
    if found is devices.HOST:
        raise ValueError(f"Expected a cuda device, but got: {device}")
    return found


def current_device() -> int:
    """The index of the GPU that plain "cuda" means."""
    return _gpu(None).device.index or 0


def set_device(device: Place) -> None:
    """Choose the GPU that plain "cuda" means."""
    devices.current_gpu = _gpu(device).device.index or 0


def get_device_name(device: Place = None) -> str:
    """The GPU's name."""
    return _gpu(device).description


def synchronize(device: Place = None) -> None:
    """Wait until the GPU has finished. A GPU works in the background, so do this before timing."""
    _gpu(device).synchronize()


def memory_allocated(device: Place = None) -> int:
    """How many bytes of the GPU's memory tensors use now."""
    storages = _gpu(device).storages if is_available() else ()
    return sum(-(-each.buffer.nbytes // _ALLOCATION_UNIT) * _ALLOCATION_UNIT for each in storages)


def manual_seed(seed: int) -> None:
    """Restart only the GPU's random numbers from `seed`. `torch.manual_seed` does this too."""
    gpu_generator.manual_seed(int(seed))


manual_seed_all = manual_seed


def __getattr__(name: str) -> Any:
    raise no_attribute("torch.cuda", name, "module 'tensorkit.cuda'")
