"""What one element is, and how it changes into another dtype."""

from __future__ import annotations

import contextvars
import math
import sys
from collections.abc import Callable
from enum import IntEnum
from functools import cached_property, lru_cache
from operator import methodcaller
from typing import Any, TypeAlias

import numpy as np

from ..errors import outside, unsupported_dtype, wrong_type

Array: TypeAlias = Any  # a NumPy array or a CuPy array


class Kind(IntEnum):
    """The families of dtypes. Each can hold the values of those before it."""

    BOOL = 0
    INTEGER = 1
    FLOAT = 2
    COMPLEX = 3


Kinds: TypeAlias = frozenset[Kind]
ANY_KIND = frozenset(Kind)
WHOLE, FLOAT = frozenset({Kind.BOOL, Kind.INTEGER}), frozenset({Kind.FLOAT})
REAL, NUMERIC, FRACTIONAL = WHOLE | FLOAT, ANY_KIND - {Kind.BOOL}, ANY_KIND - WHOLE
REAL_NUMERIC = REAL & NUMERIC


class dtype:
    """The type of a tensor's elements, such as `torch.float32`."""

    __module__ = "tensorkit"

    def __init__(self, name: str, kind: Kind, itemsize: int, highest: Any, old_name: str, cpp: str) -> None:
        self.name, self.kind, self.itemsize = name, kind, itemsize
        self.legacy_name, self.cpp_name = old_name, cpp  # as PyTorch's errors spell it
        self.is_floating_point, self.is_complex = kind is Kind.FLOAT, kind is Kind.COMPLEX
        self.is_signed = name not in ("bool", "uint8")
        self.is_half = self.is_floating_point and itemsize == 2
        self.highest = highest
        self.lowest = 0 if not self.is_signed else -highest - 1 if kind is Kind.INTEGER else -highest

    @cached_property
    def numpy(self) -> np.dtype[Any]:
        if self is bfloat16:
            import ml_dtypes  # noqa: F401  (teaches NumPy the name; slow, so it waits until now)
        return np.dtype(self.name)

    def __repr__(self) -> str:
        return f"torch.{self.name}"

    def __reduce__(self) -> str:
        return self.name


bool_ = dtype("bool", Kind.BOOL, 1, True, "Bool", "bool")
uint8 = dtype("uint8", Kind.INTEGER, 1, 2**8 - 1, "Byte", "uint8_t")
int8 = dtype("int8", Kind.INTEGER, 1, 2**7 - 1, "Char", "int8_t")
int16 = dtype("int16", Kind.INTEGER, 2, 2**15 - 1, "Short", "int16_t")
int32 = dtype("int32", Kind.INTEGER, 4, 2**31 - 1, "Int", "int32_t")
int64 = dtype("int64", Kind.INTEGER, 8, 2**63 - 1, "Long", "int64_t")
float16 = dtype("float16", Kind.FLOAT, 2, 65504.0, "Half", "c10::Half")
bfloat16 = dtype("bfloat16", Kind.FLOAT, 2, 2.0**127 * (2 - 2**-7), "BFloat16", "c10::BFloat16")
float32 = dtype("float32", Kind.FLOAT, 4, 2.0**127 * (2 - 2**-23), "Float", "float")
float64 = dtype("float64", Kind.FLOAT, 8, sys.float_info.max, "Double", "double")
complex64 = dtype("complex64", Kind.COMPLEX, 8, float32.highest, "ComplexFloat", "c10::complex<float>")
complex128 = dtype("complex128", Kind.COMPLEX, 16, float64.highest, "ComplexDouble", "c10::complex<double>")

ALL = (bool_, uint8, int8, int16, int32, int64, float16, bfloat16, float32, float64, complex64, complex128)
_BY_NAME = {each.name: each for each in ALL}
_PYTHON_TYPES = {bool: bool_, int: int64, float: float64, complex: complex128}

default = float32  # what Python's floats become


def chosen(requested: Any, name: str = "dtype") -> dtype:
    """The dtype that a `dtype=` argument asks for. Python's `float` means float64, and so on."""
    if isinstance(requested, dtype):
        return requested
    if isinstance(requested, type) and requested in _PYTHON_TYPES:
        return _PYTHON_TYPES[requested]
    raise wrong_type(name, "torch.dtype", requested)


@lru_cache(maxsize=64)  # NumPy is slow to spell a dtype's name
def of_numpy(numpy_dtype: np.dtype[Any]) -> dtype:
    if numpy_dtype.name in ("uint16", "uint32", "uint64"):
        raise outside(f"torch.{numpy_dtype.name}", TypeError)
    if numpy_dtype.name not in _BY_NAME:
        raise TypeError(
            f"can't convert np.ndarray of type numpy.{numpy_dtype.type.__name__}. "
            f"The only supported types are: {', '.join(_BY_NAME)}."
        )
    if not numpy_dtype.isnative:
        raise ValueError("given numpy array has byte order different from the native byte order.")
    return _BY_NAME[numpy_dtype.name]


def of_number(python_type: type) -> dtype:
    """The dtype that a Python number of this type becomes."""
    if issubclass(python_type, int):
        return bool_ if python_type is bool else int64
    return default if issubclass(python_type, float) else to_complex(default)


def to_complex(real: dtype) -> dtype:
    if real is float16:
        raise outside("torch.complex32")
    return complex128 if real is float64 else complex64


def to_real(any_dtype: dtype) -> dtype:
    return float32 if any_dtype is complex64 else float64 if any_dtype is complex128 else any_dtype


def promote_types(type1: dtype, type2: dtype) -> dtype:
    """The smallest dtype of the higher kind that suits both `type1` and `type2`."""
    if not (isinstance(type1, dtype) and isinstance(type2, dtype)):
        raise TypeError("promote_types(): both arguments must be torch.dtype")
    low, high = sorted((type1, type2), key=ALL.index)
    neither_holds_the_other = {
        (uint8, int8): int16,
        (float16, bfloat16): float32,
        (float64, complex64): complex128,
    }
    return neither_holds_the_other.get((low, high), high)


def working(element: dtype) -> dtype:
    """The dtype for arithmetic. 16-bit floats are widened, so that they are rounded only at the end."""
    return float32 if element.is_half else element


def can_cast(from_: dtype, to: dtype) -> bool:
    """Whether a result of dtype `from_` may be written into a tensor of dtype `to`."""
    return from_.kind <= to.kind


def check_kind(name: str, given: dtype, kinds: Kinds) -> None:
    if given.kind not in kinds:
        raise unsupported_dtype(name, given.legacy_name)


def check_fits(value: Any, target: dtype) -> None:
    """Refuse a Python number that is out of the range of `target`."""
    if target is bool_:
        return
    real = value.real
    fits = (
        target.lowest <= real <= target.highest
        or (target.kind >= Kind.FLOAT and not math.isfinite(real))
        or (target is uint8 and isinstance(value, int) and -255 <= value < 0)  # PyTorch lets it wrap around
    )
    if not fits or (value.imag and not target.is_complex):
        raise RuntimeError(f"value cannot be converted to type {target.cpp_name} without overflow")


# PyTorch doesn't warn of "divide by zero" and the like. In `quiet().run(function)`, NumPy doesn't either.
_context = contextvars.Context()
_context.run(np.seterr, all="ignore")
quiet = _context.copy


@lru_cache(maxsize=256)
def caster(source: np.dtype[Any], target: dtype) -> Callable[[Array], Array]:
    """The function that casts an array as PyTorch does. Sometimes that goes by way of a third dtype."""
    if source.kind == "c" and not target.is_complex and target is not bool_:
        return lambda array: cast(array.real, target).copy()
    if (target.is_half or source.kind == "V") and float32.numpy not in (
        source,
        target.numpy,
    ):  # "V": bfloat16
        return lambda array: cast(array.astype(np.float32), target)
    if target is uint8 and source.kind == "f":  # so that -1.0 wraps on every processor
        return lambda array: array.astype(np.int64).astype(np.uint8)
    return methodcaller("astype", target.numpy)


def cast(array: Array, target: dtype) -> Array:
    """`array` in another dtype. It is `array` itself if nothing changes."""
    return array if array.dtype == target.numpy else caster(array.dtype, target)(array)


def scalar(value: Any, target: dtype) -> Array:
    """A Python number as a 0-d array. Integers wrap around."""
    if (target is float32 or target is float64) and type(value) in (int, float):
        return np.array(value, target.numpy)
    return cast(np.asarray(value), target)
