"""What every operation needs: casting arrays, and turning them into new tensors."""

from __future__ import annotations

import contextvars
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from .. import dtypes
from ..base import TensorBase, allocate, own
from ..dtypes import Kind, dtype
from ..errors import unsupported_dtype, wrong_type
from ..layout import Layout, is_contiguous, row_major
from ..memory import Array, Memory
from ..storage import out_of_memory

if TYPE_CHECKING:
    from .._tensor import Tensor

Function = TypeVar("Function", bound=Callable[..., Any])

ANY_KIND = frozenset(Kind)
REAL = ANY_KIND - {Kind.COMPLEX}
NUMERIC = ANY_KIND - {Kind.BOOL}
REAL_NUMERIC = REAL & NUMERIC
WHOLE = frozenset({Kind.BOOL, Kind.INTEGER})
FRACTIONAL = ANY_KIND - WHOLE
FLOAT = frozenset({Kind.FLOAT})

_FULL_FLOATS = (dtypes.float32, dtypes.float64)
_NUMPY_SPELLINGS = {"axis": "dim", "keepdims": "keepdim"}

# NumPy keeps its error settings in a context variable. Running in a copy of this context
# silences "divide by zero" and the like, far more quickly than `with np.errstate` does.
with np.errstate(all="ignore"):
    quiet = contextvars.copy_context()


def operation(function: Function) -> Function:
    """Give `function` PyTorch's manners: no NumPy warnings or errors, and `axis=` for `dim=`."""
    takes_tensor = function.__code__.co_varnames[:1] == ("input",)

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        if takes_tensor and (args or "input" in kwargs):
            first = args[0] if args else kwargs["input"]
            if not isinstance(first, TensorBase):
                raise wrong_type("input", "Tensor", first)
        if kwargs:
            for spelling, name in _NUMPY_SPELLINGS.items():
                if spelling in kwargs and name not in kwargs:
                    kwargs[name] = kwargs.pop(spelling)
        try:
            return quiet.copy().run(function, *args, **kwargs)
        except MemoryError as error:
            raise out_of_memory(error) from None

    return call  # type: ignore[return-value]


def check_kind(name: str, given: dtype, kinds: frozenset[Kind]) -> None:
    if given.kind not in kinds:
        raise unsupported_dtype(name, given.legacy_name)


def cast(array: Array, target: dtype) -> Array:
    """`array` in another dtype, rounded as PyTorch rounds. It is `array` itself if nothing changes."""
    if array.dtype == target.numpy:
        return array
    if array.dtype.kind == "c" and target.kind in (Kind.INTEGER, Kind.FLOAT):
        array = array.real
    if target.is_half or array.dtype.kind == "V":  # NumPy knows bfloat16 only as "V", for void
        array = array.astype(np.float32, copy=False)
    if target is dtypes.uint8 and array.dtype.kind == "f":  # so that -1.0 wraps on every processor
        array = array.astype(np.int64)
    return array.astype(target.numpy, copy=False)


def working(element: dtype) -> dtype:
    """The dtype in which arithmetic on `element` is done."""
    return dtypes.float32 if element.is_half else element


def values(x: Tensor) -> Array:
    """The elements of `x`, ready for arithmetic."""
    return cast(x._array, working(x._dtype))


def scalar(value: Any, target: dtype) -> Array:
    """A Python number as a NumPy scalar, which CuPy accepts too. Integers wrap around."""
    if target in _FULL_FLOATS and type(value) in (int, float):
        return target.numpy.type(value)
    return cast(np.asarray(value), target)[()]


def copy_of(array: Array, element: dtype, memory: Memory, layout: Layout | None = None) -> Tensor:
    """A new tensor with the values of `array`."""
    result = allocate(layout or row_major(array.shape), element, memory)
    # NumPy casts as it copies, and between these it rounds as PyTorch does.
    result._array[...] = (
        array if element in _FULL_FLOATS and array.dtype.kind in "biuf" else cast(array, element)
    )
    return result


def adopt(array: Array, element: dtype, memory: Memory, layout: Layout | None = None) -> Tensor:
    """A new tensor from an array that nothing else uses. It is copied only if it has to be."""
    array = cast(memory.library.asarray(array), element)
    if array.flags.c_contiguous and (layout is None or is_contiguous(layout)):
        return own(array, layout or row_major(array.shape), element, memory)
    return copy_of(array, element, memory, layout)
