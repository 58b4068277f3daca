"""A tensor as Python and NumPy see it: numbers, lists, arrays and operators."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from .. import dtypes
from ..arguments import NUMBER_TYPES, flag
from ..base import TensorBase, uninitialised
from ..errors import explained
from ..i18n import _
from ..memory import HOST, Array
from ..transfers import move
from .comparison import eq
from .core import WHOLE, cast, working
from .reading import DLPACK_CPU, DLPACK_CUDA, from_numpy, read

if TYPE_CHECKING:
    from .._tensor import Tensor

Operator: TypeAlias = Callable[["Tensor", Any], "Tensor"]

_OPERAND_TYPES = (TensorBase, *NUMBER_TYPES)


def _on_host(x: Tensor, cause: str) -> Array:
    array = move(x._array, x._storage.memory, HOST, cause)
    return cast(array, working(x._dtype)) if x._dtype is dtypes.bfloat16 else array


def _only_element(x: Tensor, cause: str, kind: type[Exception], message: str) -> Any:
    if x.numel() != 1:
        raise explained(
            kind(message.format(count=x.numel())),
            _(
                "This needs exactly one element, but the shape is {shape}. Pick one element, or "
                "combine them with sum(), any() or all(). To get all the values, use tolist()."
            ),
            shape=x._layout.shape,
        )
    return _on_host(x, cause).item()


def item(input: Tensor) -> Any:
    """The value of a one-element tensor, as a Python number."""
    return _only_element(
        input, "item()", RuntimeError, "a Tensor with {count} elements cannot be converted to Scalar"
    )


def to_bool(x: Tensor) -> bool:
    if x.numel() != 1:
        raise explained(
            RuntimeError(
                f"Boolean value of Tensor with {'more than one value' if x.numel() else 'no values'} "
                "is ambiguous"
            ),
            _(
                "Python's if, and, or and not need one true or false, but the shape is {shape}. To combine "
                "masks, use &, | and ~. To get one answer, use any() or all()."
            ),
            shape=x._layout.shape,
        )
    return bool(_on_host(x, "if x").item())


def converter(python_type: type) -> Callable[[Tensor], Any]:
    def convert(x: Tensor) -> Any:
        message = "only one element tensors can be converted to Python scalars"
        value = _only_element(x, f"{python_type.__name__}(x)", ValueError, message)
        if python_type is not complex:
            dtypes.check_fits(value, dtypes.float64)
        return python_type(value if python_type is complex else value.real)

    return convert


def to_index(x: Tensor) -> int:
    if x._dtype.kind not in WHOLE or x.numel() != 1:
        raise TypeError("only integer tensors of a single element can be converted to an index")
    return int(item(x))


def to_format(x: Tensor, spec: str) -> str:
    return format(_on_host(x, "print").item(), spec) if x.ndim == 0 else object.__format__(x, spec)


def tolist(input: Tensor) -> Any:
    """The values as nested Python lists."""
    if input.numel() > input._storage.buffer.nbytes:
        uninitialised(input._layout.shape, dtypes.int64, HOST)  # an expanded view may be too large to build
    return _on_host(input, "tolist()").tolist()


def numpy(input: Tensor, *, force: bool = False) -> Array:
    """A NumPy array that shares this tensor's memory. `force=True` copies from the GPU if needed."""
    if not flag(force, "force") and input.is_cuda:
        raise explained(
            TypeError(
                f"can't convert {input.device} device type tensor to numpy. Use Tensor.cpu() to copy "
                "the tensor to host memory first."
            ),
            _("NumPy can read only the CPU's memory. Move the tensor first: x.cpu().numpy()"),
        )
    if input.dtype is dtypes.bfloat16:
        raise TypeError("Got unsupported ScalarType BFloat16")
    x = input.cpu() if force else input
    x._storage.is_resizable = x._storage.is_blank = False  # NumPy may now hold it, and write to it
    (shape, stride, offset), width = x._layout, x._dtype.itemsize
    if 0 in shape:
        return x._array.copy()
    strides = tuple([step * width for step in stride])
    return HOST.view(x._storage.buffer, shape, x._dtype.numpy, offset * width, strides)


def to_array(x: Tensor, dtype: Any = None, copy: bool | None = None) -> Array:
    return np.array(numpy(x), dtype, copy=copy)


def from_array(x: Tensor, array: Array, context: Any = None, return_scalar: bool = False) -> Tensor:
    """What `np.sqrt(x)` returns: a tensor again. Like PyTorch, it turns bool into uint8."""
    return from_numpy(array.astype(np.uint8) if array.dtype == bool else array)


def to_dlpack(x: Tensor, **options: Any) -> Any:
    if x._memory.is_simulated or x.dtype is dtypes.bfloat16:
        raise BufferError("DLPack can't export bfloat16, or memory of the simulated GPU")
    return (x._array if x.is_cuda else numpy(x)).__dlpack__(**options)


def dlpack_device(x: Tensor) -> tuple[int, int]:
    return (DLPACK_CUDA if x.is_cuda else DLPACK_CPU, x.device.index or 0)


def length(x: Tensor) -> int:
    if not x._layout.shape:
        raise TypeError("len() of a 0-d tensor")
    return x._layout.shape[0]


def iterate(x: Tensor) -> Iterator[Tensor]:
    if not x.ndim:
        raise TypeError("iteration over a 0-d tensor")
    return map(x.__getitem__, range(len(x)))


def contains(x: Tensor, element: object) -> bool:
    if not isinstance(element, _OPERAND_TYPES):
        raise RuntimeError(
            f"Tensor.__contains__ only supports Tensor or scalar, but you passed in a {type(element)}."
        )
    return bool(eq(x, element).any())


def reverse(x: Tensor) -> Tensor:
    return x.flip(0) if x.ndim else x


def invert(x: Tensor) -> Tensor:
    if x._dtype.kind not in WHOLE:
        raise TypeError("~ (operator.invert) is only implemented on integer and Boolean-type tensors")
    return x.bitwise_not()


def equals(x: Tensor, other: Any) -> Any:
    """`==` is the one comparison that PyTorch also makes with a NumPy array."""
    other = read(np.array(other)) if isinstance(other, np.ndarray) else other
    return eq(x, other) if isinstance(other, _OPERAND_TYPES) else NotImplemented


def divide_into(x: Tensor, other: Any) -> Any:
    """`other / x`, which PyTorch works out as `x.reciprocal() * other`."""
    return x.reciprocal() * other if isinstance(other, (*_OPERAND_TYPES, np.ndarray)) else NotImplemented


def operator(function: Callable[..., Any]) -> Operator:
    """`function` as the method behind an operator."""

    def method(x: Tensor, other: Any) -> Any:
        # On NotImplemented, Python asks `other` instead, and then raises TypeError.
        return function(x, other) if isinstance(other, _OPERAND_TYPES) else NotImplemented

    return method


def operators(function: Callable[..., Tensor]) -> tuple[Operator, Operator, Operator]:
    """The methods behind `x + y`, `2 + x` and `x += y`."""
    return (
        operator(function),
        operator(lambda x, other: function(other, x)),
        operator(lambda x, other: function(x, other, out=x)),
    )
