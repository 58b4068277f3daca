"""Python data as a core tensor, by TensorFlow's rules: int32 by default, and no silent change of kind."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from ..core.dtypes import Kind
from ..ops.reading import read
from . import dtypes
from .dtypes import DType, Strings

if TYPE_CHECKING:
    from ..core.tensor import Tensor as Core

_NUMBER_KINDS = [  # bool comes first, because Python's bool is also an int
    (bool | np.bool_, Kind.BOOL),
    (int | np.integer, Kind.INTEGER),
    (float | np.floating, Kind.FLOAT),
    (complex | np.complexfloating, Kind.COMPLEX),
]


def _encoded(text: str | bytes) -> bytes:
    return text.encode() if isinstance(text, str) else bytes(text)


def from_strings(texts: Any) -> Core:
    objects = np.array(texts, dtype=object)
    positions = read(np.arange(objects.size, dtype=np.int64).reshape(objects.shape))
    return positions.view(Strings(list(map(_encoded, objects.ravel()))))


def to_numpy(x: Core) -> Any:
    """A copy, because a tensor must never change. A scalar comes back as a NumPy number, or as bytes."""
    if isinstance(x.dtype, Strings):
        return np.array(x.dtype.table, dtype=object)[x.numpy()]
    return x._array.copy()[()]


def _kind(value: object) -> Kind | str:
    if isinstance(value, str | bytes):
        return "string"
    for types, kind in _NUMBER_KINDS:
        if isinstance(value, types):
            return kind
    if isinstance(value, list | tuple | np.ndarray):
        raise ValueError("Can't convert non-rectangular Python sequence to Tensor.")
    raise ValueError(f"Attempt to convert a value with an unsupported type ({type(value)}) to a Tensor.")


def _widest_kind(objects: Any) -> Kind | str | None:
    """The kind that can hold all of these Python values, or None if there are none."""
    one_of_each_type = {type(each): each for each in objects.ravel()}
    kinds = {_kind(each) for each in one_of_each_type.values()}
    if len(kinds) > 1 and kinds & {"string", Kind.BOOL}:
        raise ValueError("Can't convert Python sequence with mixed types to Tensor.")
    return max(kinds, default=None)


def _default_dtype(kind: Kind | str | None, objects: Any) -> DType:
    if kind is Kind.INTEGER:
        return dtypes.int32 if -(2**31) <= objects.min() <= objects.max() < 2**31 else dtypes.int64
    names: dict[object, str] = {Kind.BOOL: "bool", Kind.COMPLEX: "complex128", "string": "string"}
    return dtypes.BY_NAME[names.get(kind, "float32")]


def from_python(value: Any, dtype: DType | None) -> Core:
    # NumPy's kinds O, S and U are objects, bytes and text.
    is_numeric_array = isinstance(value, np.ndarray | np.generic) and value.dtype.kind not in "OSU"
    if is_numeric_array and dtype is not dtypes.string:
        return read(np.array(value, order="C"), dtype.stored_as if dtype else None)
    objects = np.array(value, dtype=object)
    kind = _widest_kind(objects)
    dtype = dtype or _default_dtype(kind, objects)
    if not _fits(kind, dtype):
        raise TypeError(f"Cannot convert {value!r:.80} to EagerTensor of dtype {dtype.name}")
    if dtype is dtypes.string:
        return from_strings(objects)
    widest = dtypes.int64 if dtype.is_integer else dtype  # so that an integer wraps, as in TensorFlow
    return read(objects.tolist(), widest.stored_as).view(objects.shape).to(dtype.stored_as)


def _fits(kind: Kind | str | None, dtype: DType) -> bool:
    """An integer may become a float, but a float never becomes an integer unasked."""
    if kind is None:
        return True
    if isinstance(kind, str):
        return dtype is dtypes.string
    if dtype is dtypes.string:
        return False
    return kind is dtype.stored_as.kind or Kind.BOOL < kind < dtype.stored_as.kind
