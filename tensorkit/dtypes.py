"""What one element is, and which dtype results when two meet."""

from __future__ import annotations

import math
import sys
from enum import IntEnum
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from .errors import outside, wrong_type


class Kind(IntEnum):
    """The families of dtypes. Each can hold the values of those before it."""

    BOOL = 0
    INTEGER = 1
    FLOAT = 2
    COMPLEX = 3


_CPP_NAMES = {
    "bool": "bool",
    "float16": "c10::Half",
    "bfloat16": "c10::BFloat16",
    "float32": "float",
    "float64": "double",
    "complex64": "c10::complex<float>",
    "complex128": "c10::complex<double>",
}


_LARGEST_FLOATS = {
    "float16": 65504.0,
    "bfloat16": 2.0**127 * (2 - 2**-7),
    "float32": 2.0**127 * (2 - 2**-23),
    "float64": sys.float_info.max,
}
_PARTS = {"complex64": "float32", "complex128": "float64"}


def _finite_range(name: str) -> tuple[Any, Any]:
    if name == "bool":
        return False, True
    if "int" in name:
        return np.iinfo(name).min, np.iinfo(name).max
    largest = _LARGEST_FLOATS[_PARTS.get(name, name)]
    return -largest, largest


class dtype:
    """The type of a tensor's elements, such as `torch.float32`."""

    __module__ = "tensorkit"

    def __init__(self, name: str, kind: Kind, itemsize: int, legacy_name: str) -> None:
        self.name = name
        self.kind = kind
        self.itemsize = itemsize
        self.legacy_name = legacy_name
        self.cpp_name = _CPP_NAMES.get(name, f"{name}_t")  # as some of PyTorch's errors spell it
        self.is_floating_point = kind is Kind.FLOAT
        self.is_complex = kind is Kind.COMPLEX
        self.is_signed = name not in ("bool", "uint8")
        # NumPy would round after every step of a 16-bit calculation; PyTorch works in float32.
        self.is_half = self.is_floating_point and itemsize == 2
        self.lowest, self.highest = _finite_range(name)

    @cached_property
    def numpy(self) -> np.dtype[Any]:
        if self is bfloat16:
            import ml_dtypes  # noqa: F401  (teaches NumPy the name; slow, so it waits until now)
        return np.dtype(self.name)

    def __repr__(self) -> str:
        return f"torch.{self.name}"

    def __reduce__(self) -> str:
        return self.name


bool_ = dtype("bool", Kind.BOOL, 1, "Bool")
uint8 = dtype("uint8", Kind.INTEGER, 1, "Byte")
int8 = dtype("int8", Kind.INTEGER, 1, "Char")
int16 = dtype("int16", Kind.INTEGER, 2, "Short")
int32 = dtype("int32", Kind.INTEGER, 4, "Int")
int64 = dtype("int64", Kind.INTEGER, 8, "Long")
float16 = dtype("float16", Kind.FLOAT, 2, "Half")
bfloat16 = dtype("bfloat16", Kind.FLOAT, 2, "BFloat16")
float32 = dtype("float32", Kind.FLOAT, 4, "Float")
float64 = dtype("float64", Kind.FLOAT, 8, "Double")
complex64 = dtype("complex64", Kind.COMPLEX, 8, "ComplexFloat")
complex128 = dtype("complex128", Kind.COMPLEX, 16, "ComplexDouble")

ALL = (bool_, uint8, int8, int16, int32, int64, float16, bfloat16, float32, float64, complex64, complex128)
_BY_NAME = {each.name: each for each in ALL}
_PYTHON_TYPES = {bool: bool_, int: int64, float: float64, complex: complex128}

default = float32


def get_default_dtype() -> dtype:
    """The dtype that Python floats become: `torch.float32`, unless it was changed."""
    return default


def set_default_dtype(d: dtype) -> None:
    """Choose the floating-point dtype that Python floats become."""
    global default
    if not (isinstance(d, dtype) and d.is_floating_point):
        raise TypeError("only floating-point types are supported as the default type")
    default = d


def chosen(requested: Any, otherwise: dtype) -> dtype:
    """The dtype that a `dtype=` argument asks for. Python's `float` means float64, and so on."""
    if requested is None:
        return otherwise
    if isinstance(requested, dtype):
        return requested
    if isinstance(requested, type) and requested in _PYTHON_TYPES:
        return _PYTHON_TYPES[requested]
    raise wrong_type("dtype", "torch.dtype", requested)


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


def promote_ranked(*ranks: list[dtype]) -> dtype:
    """The common dtype of operands, given in ranks: n-d tensors, 0-d tensors, Python numbers.

    A lower rank matters only if it is of a higher kind. That is why `float16_tensor * 2.5`
    stays float16, while `int_tensor * 2.5` becomes a float.
    """
    result = bool_
    for rank in reversed([rank for rank in ranks if rank]):
        common = rank[0]
        for each in rank[1:]:
            common = promote_types(common, each)
        if common.kind >= result.kind:
            result = common
        elif common.is_floating_point:
            result = to_complex(common)
    return result


def can_cast(from_: dtype, to: dtype) -> bool:
    """Whether a result of dtype `from_` may be written into a tensor of dtype `to`."""
    return from_.kind <= to.kind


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
