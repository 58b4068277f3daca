"""A tensor as Python and NumPy see it: numbers, lists, arrays and loops."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from typing import Any

import numpy as np

from ..arguments import NUMBER_TYPES, flag
from ..autograd.modes import is_grad_enabled
from ..core import dtypes
from ..core.devices import HOST, move
from ..core.dispatch import attribute, method, named
from ..core.dtypes import WHOLE, Array, cast
from ..core.storage import new_buffer
from ..core.tensor import Tensor
from ..errors import explained
from ..i18n import _
from .reading import DLPACK_CPU, DLPACK_CUDA, from_numpy, read

_OPERAND_TYPES: tuple[Any, ...] = (Tensor, *NUMBER_TYPES)


def _on_host(x: Tensor, cause: str) -> Array:
    array = move(x._array, x._storage.memory, HOST, cause)
    return cast(array, dtypes.float32) if x._dtype is dtypes.bfloat16 else array


def _only_element(x: Tensor, cause: str, kind: type[Exception], message: str) -> Any:
    if x._sketch.numel != 1:
        raise explained(
            kind(message.format(count=x.numel())),
            _(
                "This needs exactly one element, but the shape is {shape}. Pick one element, or "
                "combine them with sum(), any() or all(). To get all the values, use tolist()."
            ),
            shape=x._layout.shape,
        )
    return _on_host(x, cause).item()


@method
def item(input: Tensor) -> Any:
    """The value of a one-element tensor, as a Python number."""
    return _only_element(
        input, "item()", RuntimeError, "a Tensor with {count} elements cannot be converted to Scalar"
    )


@method
def __bool__(x: Tensor) -> bool:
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


def _declare_conversion(python_type: type) -> None:
    @method
    @named(f"__{python_type.__name__}__", f"The value of a one-element tensor, as {python_type.__name__}.")
    def convert(x: Tensor) -> Any:
        message = "only one element tensors can be converted to Python scalars"
        value = _only_element(x, f"{python_type.__name__}(x)", ValueError, message)
        if python_type is not complex:
            dtypes.check_fits(value, dtypes.float64)
        return python_type(value if python_type is complex else value.real)


for _type in (int, float, complex):
    _declare_conversion(_type)


@method
def __index__(x: Tensor) -> int:
    if x._dtype.kind not in WHOLE or x.numel() != 1:
        raise TypeError("only integer tensors of a single element can be converted to an index")
    return int(item(x))


@method
def __format__(x: Tensor, spec: str) -> str:
    return format(_on_host(x, "print").item(), spec) if x.ndim == 0 else object.__format__(x, spec)


@method
def tolist(input: Tensor) -> Any:
    """The values as nested Python lists."""
    if input.numel() > input._storage.buffer.nbytes:
        new_buffer(input._layout.shape, dtypes.int64, HOST)  # an expanded view may be too large to build
    return _on_host(input, "tolist()").tolist()


@method
def numpy(input: Tensor, *, force: bool = False) -> Array:
    """A NumPy array that shares this tensor's memory. `force=True` copies from the GPU if needed."""
    if input.requires_grad and is_grad_enabled() and not force:
        raise explained(
            RuntimeError(
                "Can't call numpy() on Tensor that requires grad. Use tensor.detach().numpy() instead."
            ),
            _("This tensor records gradients. Cut it off from them first: `x.detach().numpy()`"),
        )
    if input._storage.memory is not HOST and not flag(force, "force"):
        raise explained(
            TypeError(
                f"can't convert {input.device} device type tensor to numpy. Use Tensor.cpu() to copy "
                "the tensor to host memory first."
            ),
            _("NumPy can read only the CPU's memory. Move the tensor first: x.cpu().numpy()"),
        )
    if input._dtype is dtypes.bfloat16:
        raise TypeError("Got unsupported ScalarType BFloat16")
    x = input.cpu() if force else input
    x._storage.is_resizable = x._storage.is_blank = False  # NumPy may now hold it, and write to it
    shape, stride, offset = x._layout
    if 1 not in shape or 0 in shape:
        return x._array.view()
    strides = tuple([step * x._dtype.itemsize for step in stride])  # even those that are never used
    return HOST.view(x._storage.buffer, shape, x._dtype.numpy, offset * x._dtype.itemsize, strides)


@method
def __array__(x: Tensor, dtype: Any = None, copy: bool | None = None) -> Array:
    return np.array(numpy(x), dtype, copy=copy)


@method
def __array_wrap__(x: Tensor, array: Array, context: Any = None, return_scalar: bool = False) -> Tensor:
    """What `np.sqrt(x)` returns: a tensor again. Like PyTorch, it turns bool into uint8."""
    return from_numpy(array.astype(np.uint8) if array.dtype == bool else array)


@method
def __dlpack__(x: Tensor, **options: Any) -> Any:
    if x.requires_grad:
        raise BufferError("Can't export tensors that require gradient, use tensor.detach()")
    if x._storage.memory.is_simulated or x.dtype is dtypes.bfloat16:
        raise BufferError("DLPack can't export bfloat16, or memory of the simulated GPU")
    return (x._array if x.is_cuda else numpy(x)).__dlpack__(**options)


@method
def __dlpack_device__(x: Tensor) -> tuple[int, int]:
    return (DLPACK_CUDA if x.is_cuda else DLPACK_CPU, x.device.index or 0)


@method
def __len__(x: Tensor) -> int:
    if not x._layout.shape:
        raise TypeError("len() of a 0-d tensor")
    return x._layout.shape[0]


@method
def __iter__(x: Tensor) -> Iterator[Tensor]:
    if not x.ndim:
        raise TypeError("iteration over a 0-d tensor")
    return iter(x.unbind()) if x.requires_grad else map(x.__getitem__, range(len(x)))


@method
def __contains__(x: Tensor, element: object) -> bool:
    if not isinstance(element, _OPERAND_TYPES):
        raise RuntimeError(
            f"Tensor.__contains__ only supports Tensor or scalar, but you passed in a {type(element)}."
        )
    return bool(x.eq(element).any())


@method
def __reversed__(x: Tensor) -> Tensor:
    return x.flip(0) if x.ndim else x


@method
def __invert__(x: Tensor) -> Tensor:
    if x._dtype.kind not in WHOLE:
        raise TypeError("~ (operator.invert) is only implemented on integer and Boolean-type tensors")
    return x.bitwise_not()


@method
def __eq__(x: Tensor, other: Any) -> Any:
    """`==` is the one comparison that PyTorch also makes with a NumPy array."""
    other = read(np.array(other)) if isinstance(other, np.ndarray) else other
    return x.eq(other) if isinstance(other, _OPERAND_TYPES) else NotImplemented


@method
def __rtruediv__(x: Tensor, other: Any) -> Any:
    """`other / x`, which PyTorch works out as `x.reciprocal() * other`."""
    is_operand = isinstance(other, (*_OPERAND_TYPES, np.ndarray))
    return x.reciprocal() * other if is_operand else NotImplemented


@attribute
def to_numpy(x: Tensor) -> Any:
    """For matplotlib, which knows PyTorch's tensors by their class, and would take ours for a list."""
    if sys._getframe(1).f_globals.get("__package__") != "matplotlib":
        raise AttributeError("'Tensor' object has no attribute 'to_numpy'")
    return x.numpy


setattr(Tensor, "__array_priority__", 1000)  # noqa: B010  (so that `np.float32(2) * x` is left to the tensor)
