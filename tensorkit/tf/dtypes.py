"""TensorFlow's dtypes, each over one of the core's."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..core import dtypes as core
from ..errors import beyond


class Strings(core.dtype):
    """The core dtype of a string tensor. Each element is a position in `table`."""

    def __init__(self, table: list[bytes]) -> None:
        super().__init__("int64", core.Kind.INTEGER, 8, core.int64.highest, "String", "std::string")
        self.table = table

    def __reduce__(self) -> Any:
        return Strings, (self.table,)


class DType:
    """The type of a tensor's elements, such as `tf.int32`."""

    def __init__(self, name: str, stored_as: core.dtype) -> None:
        self.name = name
        self.stored_as = stored_as
        self.size = stored_as.itemsize
        kind = None if name == "string" else stored_as.kind
        self.is_bool = kind is core.Kind.BOOL
        self.is_integer = kind is core.Kind.INTEGER
        self.is_floating = kind is core.Kind.FLOAT
        self.is_complex = kind is core.Kind.COMPLEX

    def __eq__(self, other: object) -> bool:
        try:
            return other is not None and as_dtype(other) is self
        except TypeError:
            return False

    __hash__ = object.__hash__

    def __repr__(self) -> str:
        return f"tf.{self.name}"

    def __str__(self) -> str:
        return f"<dtype: '{self.name}'>"

    def __reduce__(self) -> Any:
        return as_dtype, (self.name,)


BY_NAME = {each.name: DType(each.name, each) for each in core.ALL} | {"string": DType("string", core.int64)}
string, int32, int64, float32 = (BY_NAME[name] for name in ("string", "int32", "int64", "float32"))
bool_ = BY_NAME["bool"]
_ALIASES = {"float": "float32", "half": "float16", "double": "float64"}


def as_dtype(type_value: Any) -> DType:
    """A dtype, given as itself, by name, or as NumPy's."""
    if isinstance(type_value, DType):
        return type_value
    if type_value is float:  # NumPy would read it as float64
        return float32
    name = type_value if isinstance(type_value, str) else np.dtype(type_value).name
    name = _ALIASES.get(name, name)
    if name not in BY_NAME:
        raise beyond(f"The dtype {name}", TypeError)
    return BY_NAME[name]


def of_core(element: core.dtype) -> DType:
    return string if isinstance(element, Strings) else BY_NAME[element.name]
