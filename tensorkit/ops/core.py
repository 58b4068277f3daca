"""What every operation needs: PyTorch's manners, casting arrays, and turning them into new tensors."""

from __future__ import annotations

import contextvars
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from .. import dtypes
from ..base import TensorBase, allocate, own, require_tensor
from ..blocks import block_count, in_blocks, is_large
from ..dtypes import Kind, dtype
from ..errors import unsupported_dtype, wrong_type
from ..layout import Layout, is_contiguous, row_major
from ..memory import Array, Memory
from ..storage import check_memory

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

# NumPy keeps its error settings in a context variable. Setting that silences "divide by zero" and the like,
# far more quickly than `with np.errstate` does. Running in a copy of `quiet` is quicker still, but it hides
# every other context variable, so it is only for steps that run none of the student's code.
quiet = contextvars.Context()
quiet.run(np.seterr, all="ignore")
((_error_settings, _SILENT),) = quiet.items()


def operation(function: Function, with_out: Callable[..., Any] | None = None) -> Function:
    """Give `function` PyTorch's manners: no NumPy warnings or errors, and `axis=` for `dim=`.

    A call that has `out=` goes to `with_out` instead.
    """
    takes_tensor = function.__code__.co_varnames[:1] == ("input",)

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        if takes_tensor and args and not isinstance(args[0], TensorBase):
            raise wrong_type("input", "Tensor", args[0])
        token = _error_settings.set(_SILENT)
        try:
            if not kwargs:
                return function(*args)
            _tidy(kwargs)
            return (with_out if with_out and "out" in kwargs else function)(*args, **kwargs)
        except (MemoryError, ValueError) as error:
            check_memory(error)
            raise
        finally:
            _error_settings.reset(token)

    vars(call)["takes_out"] = with_out is not None
    return call  # type: ignore[return-value]


def as_method(function: Any) -> Any:
    """In PyTorch only the function takes `out=`. That is also why `np.sum(x)` fails there, and so here."""
    if getattr(function, "takes_out", False):
        return operation(function.__wrapped__)
    if "out" not in (getattr(function, "__kwdefaults__", None) or ()):
        return function

    @wraps(function)
    def method(*args: Any, **kwargs: Any) -> Any:
        if not kwargs:
            return function(*args)
        if "out" in kwargs:
            raise TypeError(f"{function.__name__}() got an unexpected keyword argument 'out'")
        return function(*args, **kwargs)

    return method


def _tidy(keywords: dict[str, Any]) -> None:
    if "input" in keywords:
        require_tensor(keywords["input"], "input")
    if "axis" in keywords and "dim" not in keywords:
        keywords["dim"] = keywords.pop("axis")
    if "keepdims" in keywords and "keepdim" not in keywords:
        keywords["keepdim"] = keywords.pop("keepdims")


def named(function: Function, name: str, doc: str) -> Function:
    """`function` under the name and the help text that a student will see."""
    function.__name__ = function.__qualname__ = name
    function.__doc__ = doc
    return function


def check_kind(name: str, given: dtype, kinds: frozenset[Kind]) -> None:
    if given.kind not in kinds:
        raise unsupported_dtype(name, given.legacy_name)


def _ready_for(array: Array, target: dtype) -> Array:
    """`array` in a dtype from which NumPy's own cast to `target` rounds as PyTorch's does."""
    if array.dtype == target.numpy:
        return array
    kind = array.dtype.kind
    if kind == "c" and not target.is_complex and target is not dtypes.bool_:
        array = array.real
    if target.is_half or kind == "V":  # NumPy knows bfloat16 only as "V", for void
        array = array.astype(np.float32, copy=False)
    if target is dtypes.uint8 and array.dtype.kind == "f":  # so that -1.0 wraps on every processor
        array = array.astype(np.int64)
    return array


def cast(array: Array, target: dtype) -> Array:
    """`array` in another dtype. It is `array` itself if nothing changes."""
    return array if array.dtype == target.numpy else _ready_for(array, target).astype(target.numpy)


def store(destination: Array, source: Array, element: dtype) -> None:
    """Write `source` into `destination`, whose dtype is `element`."""

    def write(part: Array, block: Array) -> None:
        part[...] = _ready_for(block, element)

    # Two tensors from `from_numpy` can share memory. NumPy copes with that, but only within one call.
    if block_count(destination) > 1 and not np.may_share_memory(destination, source):
        in_blocks(write, destination, source)
    else:
        write(destination, source)


def working(element: dtype) -> dtype:
    """The dtype in which arithmetic on `element` is done."""
    return dtypes.float32 if element.is_half else element


def values(x: Tensor) -> Array:
    """The elements of `x`, ready for arithmetic."""
    return x._array.astype(np.float32) if x._dtype.is_half else x._array


def scalar(value: Any, target: dtype) -> Array:
    """A Python number as a NumPy scalar, which CuPy accepts too. Integers wrap around."""
    if target in _FULL_FLOATS and type(value) in (int, float):
        return target.numpy.type(value)
    return cast(np.asarray(value), target)[()]


def copy_of(array: Array, element: dtype, memory: Memory, layout: Layout | None = None) -> Tensor:
    """A new tensor with a copy of the values of `array`. Its layout is row-major, unless one is given."""
    layout = layout or row_major(array.shape)
    if is_contiguous(layout) and not is_large(array.nbytes):
        return own(_ready_for(array, element).astype(element.numpy, "C"), layout, element, memory)
    result = allocate(layout, element, memory)
    store(result._array, array, element)
    return result


def adopt(array: Array, element: dtype, memory: Memory, layout: Layout | None = None) -> Tensor:
    """A new tensor from an array that nothing else uses. It is copied only if it has to be."""
    array = cast(memory.library.asarray(array), element)
    if array.flags.c_contiguous and (layout is None or is_contiguous(layout)):
        return own(array, layout or row_major(array.shape), element, memory)
    return copy_of(array, element, memory, layout)
