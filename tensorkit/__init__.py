"""A small tensor library that behaves like PyTorch: `import tensorkit as torch`.

A tensor is a storage, a layout and a dtype. `core/__init__.py` is the place to start reading.
"""

from importlib import import_module as _import_module
from math import e, inf, nan, pi
from typing import TYPE_CHECKING, Any

from . import ops  # isort: skip  (it declares every operation, so it comes first)
from . import accelerator, autograd, backends, cuda, migration, nn, random
from .autograd.modes import enable_grad, is_grad_enabled, no_grad, set_grad_enabled
from .core.devices import device
from .core.dispatch import FUNCTIONS as _FUNCTIONS
from .core.dtypes import (
    bfloat16,
    can_cast,
    complex64,
    complex128,
    dtype,
    float16,
    float32,
    float64,
    int8,
    int16,
    int32,
    int64,
    promote_types,
    uint8,
)
from .core.dtypes import bool_ as bool
from .core.tensor import Tensor, is_tensor
from .errors import OutOfMemoryError
from .i18n import get_language
from .language import set_language
from .missing import no_attribute as _no_attribute
from .ops.creation import get_default_device, get_default_dtype, set_default_device, set_default_dtype
from .ops.legacy import TensorType as _TensorType
from .ops.ranges import range
from .ops.reading import as_tensor, asarray, from_dlpack, from_numpy, tensor
from .ops.sorting import Found
from .ops.views import broadcast_shapes
from .quirks.formats import (
    channels_last,
    channels_last_3d,
    contiguous_format,
    memory_format,
    preserve_format,
    strided,
)
from .quirks.generator import Generator, default_generator
from .quirks.limits import finfo, iinfo
from .quirks.pickling import unpickle
from .quirks.printing import set_printoptions
from .random import initial_seed, manual_seed, seed
from .size import Size

globals().update(_FUNCTIONS)

__version__ = "0.1.0"

half, float, double = float16, float32, float64
short, int, long = int16, int32, int64
cfloat, cdouble = complex64, complex128
newaxis = None

BoolTensor = _TensorType(bool)
ByteTensor = _TensorType(uint8)
CharTensor = _TensorType(int8)
ShortTensor = _TensorType(int16)
IntTensor = _TensorType(int32)
LongTensor = _TensorType(int64)
HalfTensor = _TensorType(float16)
BFloat16Tensor = _TensorType(bfloat16)
FloatTensor = _TensorType(float32)
DoubleTensor = _TensorType(float64)

abs_, neg_, sqrt_, exp_, log_ = Tensor.abs_, Tensor.neg_, Tensor.sqrt_, Tensor.exp_, Tensor.log_
sin_, cos_, tanh_, sigmoid_, relu_ = Tensor.sin_, Tensor.cos_, Tensor.tanh_, Tensor.sigmoid_, Tensor.relu_
floor_, ceil_, round_, trunc_ = Tensor.floor_, Tensor.ceil_, Tensor.round_, Tensor.trunc_
clamp_, fill_, zero_ = Tensor.clamp_, Tensor.fill_, Tensor.zero_
numel = Tensor.numel
is_floating_point = Tensor.is_floating_point
is_complex = Tensor.is_complex

# These are imported on first use, to keep `import tensorkit` quick.
_PICTURES = "bits broadcast devices gradients graph index matmul photos pool reduce shape strides"
_LATE = {
    **dict.fromkeys(
        ["show", "explain", "plot_gpu_timings", *(f"show_{x}" for x in _PICTURES.split())], ".viz"
    ),
    **dict.fromkeys(["check", "hint", "solution"], ".course.checking.checker"),
    **dict.fromkeys(["exercise", "Mistake"], ".course.checking.exercise"),
    "load_photo": ".course.photos",
    "table_path": ".course.tables",
    "practice": ".course.practice.quiz",
    "progress": ".course.student.progress",
}

# `from tensorkit import *` brings the pictures and the checker too, and none of the inner modules.
__all__ = ["autograd", "cuda", "linalg", "nn", "testing", *_LATE]
__all__ += [
    name
    for name, value in globals().items()
    if name[0] != "_" and type(value) is not type(nn) and name not in ("Any", "TYPE_CHECKING")
]

if TYPE_CHECKING:
    from . import linalg, testing
    from .course.checking.checker import check, hint, solution
    from .course.checking.exercise import Mistake, exercise
    from .course.photos import load_photo
    from .course.practice.quiz import practice
    from .course.student.progress import progress
    from .course.tables import table_path
    from .stubs.functions import *  # noqa: F403
    from .viz import *  # noqa: F403
else:

    def __getattr__(name: str) -> Any:
        if name in ("libtorch", "linalg", "testing", "tf"):
            return _import_module(f".{name}", __name__)
        if name in _LATE:
            return getattr(_import_module(_LATE[name], __name__), name)
        raise _no_attribute("torch", name, "module 'tensorkit'")

    def __dir__() -> list[str]:
        return [*globals(), *_LATE, "linalg", "testing"]
