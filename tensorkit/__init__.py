"""A small tensor library that behaves like PyTorch: `import tensorkit as torch`.

A tensor is a storage, a layout and a dtype. `base.py` is the place to start reading.
"""

from importlib import import_module as _import_module
from math import e, inf, nan, pi
from typing import TYPE_CHECKING, Any

from . import accelerator, backends, cuda, nn, random
from ._tensor import Tensor
from .base import is_tensor
from .creation import (
    as_tensor,
    asarray,
    complex,
    empty,
    empty_like,
    eye,
    full,
    full_like,
    ones,
    ones_like,
    tensor,
    zeros,
    zeros_like,
)
from .devices import device
from .dtypes import (
    bfloat16,
    can_cast,
    complex64,
    complex128,
    dtype,
    float16,
    float32,
    float64,
    get_default_dtype,
    int8,
    int16,
    int32,
    int64,
    promote_types,
    set_default_dtype,
    uint8,
)
from .dtypes import bool_ as bool
from .errors import no_attribute as _no_attribute
from .formats import (
    channels_last,
    channels_last_3d,
    contiguous_format,
    memory_format,
    preserve_format,
    strided,
)
from .generator import Generator, default_generator
from .i18n import get_language, set_language
from .layout import Size
from .legacy import TensorType as _TensorType
from .limits import finfo, iinfo
from .ops.arithmetic import add, div, floor_divide, fmod, mul, pow, remainder, square, sub
from .ops.comparison import (
    allclose,
    atan2,
    bitwise_and,
    bitwise_left_shift,
    bitwise_not,
    bitwise_or,
    bitwise_right_shift,
    bitwise_xor,
    clamp,
    eq,
    equal,
    ge,
    gt,
    isclose,
    isfinite,
    isinf,
    isnan,
    le,
    logical_and,
    logical_not,
    logical_or,
    logical_xor,
    lt,
    maximum,
    minimum,
    ne,
)
from .ops.composite import addmm, einsum, hsplit, rot90, vsplit
from .ops.convert import clone, detach
from .ops.copies import diag, flip, fliplr, flipud, repeat_interleave, roll, tile, tril, triu
from .ops.elementwise import (
    abs,
    acos,
    acosh,
    asin,
    asinh,
    atan,
    atanh,
    ceil,
    cos,
    cosh,
    deg2rad,
    exp,
    exp2,
    expm1,
    floor,
    frac,
    log,
    log1p,
    log2,
    log10,
    neg,
    positive,
    rad2deg,
    reciprocal,
    relu,
    round,
    rsqrt,
    sigmoid,
    sign,
    sin,
    sinh,
    sqrt,
    tan,
    tanh,
    trunc,
)
from .ops.joining import cat, column_stack, dstack, hstack, stack, vstack
from .ops.lines import cumprod, cumsum, softmax
from .ops.masks import argwhere, masked_fill, masked_select, nonzero, where
from .ops.ordering import argmax, argmin, argsort, max, median, min, sort, topk, unique
from .ops.picking import index_put, index_put_
from .ops.products import bmm, cross, dot, matmul, mm, mv, outer, trace
from .ops.reading import from_dlpack, from_numpy
from .ops.reduction import (
    all,
    amax,
    amin,
    any,
    count_nonzero,
    mean,
    norm,
    prod,
    std,
    std_mean,
    sum,
    var,
)
from .ops.runner import result_type
from .ops.selection import (
    gather,
    index_select,
    scatter,
    scatter_add,
    take,
)
from .ops.splitting import chunk, narrow, select, split, tensor_split, unbind
from .ops.views import (
    as_strided,
    broadcast_shapes,
    broadcast_tensors,
    broadcast_to,
    diagonal,
    flatten,
    imag,
    movedim,
    permute,
    ravel,
    real,
    reshape,
    squeeze,
    swapaxes,
    t,
    transpose,
    unflatten,
    unsqueeze,
    view_as_real,
)
from .printing import set_printoptions
from .random import (
    bernoulli,
    initial_seed,
    manual_seed,
    normal,
    rand,
    rand_like,
    randint,
    randint_like,
    randn,
    randn_like,
    randperm,
    seed,
)
from .ranges import arange, linspace, logspace, meshgrid, range
from .storage import OutOfMemoryError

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

subtract = sub
multiply = mul
divide = true_divide = div
negative = neg
absolute = abs
arcsin = asin
arccos = acos
arctan = atan
arctan2 = atan2
arcsinh = asinh
arccosh = acosh
arctanh = atanh
fix = trunc
not_equal = ne
less = lt
less_equal = le
greater = gt
greater_equal = ge
clip = clamp
swapdims = transpose
moveaxis = movedim
ger = outer
concat = concatenate = cat
row_stack = vstack
abs_, neg_, sqrt_, exp_, log_ = Tensor.abs_, Tensor.neg_, Tensor.sqrt_, Tensor.exp_, Tensor.log_
sin_, cos_, tanh_, sigmoid_, relu_ = Tensor.sin_, Tensor.cos_, Tensor.tanh_, Tensor.sigmoid_, Tensor.relu_
floor_, ceil_, round_, trunc_ = Tensor.floor_, Tensor.ceil_, Tensor.round_, Tensor.trunc_
clamp_, fill_, zero_ = Tensor.clamp_, Tensor.fill_, Tensor.zero_
numel = Tensor.numel
is_floating_point = Tensor.is_floating_point
is_complex = Tensor.is_complex

# These are imported on first use, to keep `import tensorkit` quick.
_LATE = {
    **dict.fromkeys(
        [
            "show",
            "show_bits",
            "show_devices",
            "show_pool",
            "show_shape",
            "plot_gpu_timings",
            "explain",
            "show_broadcast",
            "show_index",
            "show_matmul",
            "show_reduce",
            "show_strides",
            "show_photos",
            "show_graph",
        ],
        ".viz",
    ),
    **dict.fromkeys(["check", "hint", "solution"], ".course.checker"),
    **dict.fromkeys(["exercise", "Mistake"], ".course.exercise"),
    "load_photo": ".course.photos",
}

# `from tensorkit import *` brings the pictures and the checker too, and none of the inner modules.
__all__ = ["cuda", "nn", *_LATE]
__all__ += [
    name
    for name, value in globals().items()
    if name[0] != "_" and type(value) is not type(nn) and name not in ("Any", "TYPE_CHECKING")
]

if TYPE_CHECKING:
    from .course.checker import check, hint, solution
    from .course.exercise import Mistake, exercise
    from .course.photos import load_photo
    from .viz import (
        explain,
        plot_gpu_timings,
        show,
        show_bits,
        show_broadcast,
        show_devices,
        show_graph,
        show_index,
        show_matmul,
        show_photos,
        show_pool,
        show_reduce,
        show_shape,
        show_strides,
    )
else:

    def __getattr__(name: str) -> Any:
        if name in ("libtorch", "tf"):
            return _import_module(f".{name}", __name__)
        if name in _LATE:
            return getattr(_import_module(_LATE[name], __name__), name)
        raise _no_attribute("torch", name, "module 'tensorkit'")

    def __dir__() -> list[str]:
        return [*globals(), *_LATE]
