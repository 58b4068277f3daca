"""Arithmetic. The lesson is in what it refuses: both sides must already have the same dtype."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

import tensorkit

from ..errors import explained
from ..i18n import _
from . import dtypes, shapes, values
from .errors import InvalidArgumentError
from .graph import SymbolicTensor, apply, executing_eagerly
from .indexing import getitem
from .ops import cast, convert_to_tensor, when_ranked
from .tensors import Tensor

if TYPE_CHECKING:
    from ..core.tensor import Tensor as Core

Binary = Callable[[Any, Any], Any]
_COMPARISONS = (operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge)
_FOR_STRINGS = (operator.add, operator.eq, operator.ne)
_FOR_BOOLS = (operator.and_, operator.or_, operator.xor, operator.eq, operator.ne)


def _as_tensors(name: str, x: Any, y: Any) -> tuple[Any, Any]:
    """A Python number takes the dtype of the tensor beside it, if it can. Nothing else is converted."""
    if isinstance(x, Tensor) and isinstance(y, Tensor):
        return convert_to_tensor(x), convert_to_tensor(y)
    if isinstance(y, Tensor) and name != "Add":  # `tf.add` alone always follows its first argument
        return convert_to_tensor(x, y.dtype), convert_to_tensor(y)
    a = convert_to_tensor(x)
    try:
        return a, convert_to_tensor(y, None if isinstance(y, Tensor) else a.dtype)
    except TypeError:
        if name not in ("add", "Add") or a.dtype is dtypes.string:
            raise
        return a, convert_to_tensor(y)  # an addition fails later instead, on the two dtypes


def _pair(name: str, x: Any, y: Any, kind: type[Exception] = InvalidArgumentError) -> tuple[Any, Any]:
    """Both sides, as tensors of one dtype."""
    a, b = _as_tensors(name, x, y)
    if a.dtype is not b.dtype:
        raise explained(
            (kind if executing_eagerly() else TypeError)(
                f"cannot compute {name} as input #1(zero-based) was expected to be a {a.dtype.name} tensor "
                f"but is a {b.dtype.name} tensor"
            ),
            _("TensorFlow never promotes dtypes. Convert one side yourself: tf.cast(x, tf.float32)"),
        )
    return a, b


def _on_strings(function: Binary, a: Core, b: Core) -> Core:
    result = function(*(np.array(values.to_numpy(each), dtype=object) for each in (a, b)))
    if function is operator.add:
        return values.from_strings(result)
    return values.from_python(np.asarray(result, bool), None)


def _accepts(function: Binary, dtype: dtypes.DType) -> bool:
    if dtype is dtypes.string:
        return function in _FOR_STRINGS
    return function in _FOR_BOOLS or not dtype.is_bool


def _not_allowed(name: str, dtype: dtypes.DType) -> str:
    return f"Value for attr 'T' of {dtype.name} is not in the list of allowed values for {name}"


def _binary(
    default_name: str, function: Binary, rule: Callable[..., Any] = shapes.broadcast
) -> Callable[..., Any]:
    compares = function in _COMPARISONS

    def kernel(a: Core, b: Core) -> Any:
        if isinstance(a.dtype, dtypes.Strings):
            return _on_strings(function, a, b)
        if function is operator.pow and dtypes.of_core(b.dtype).is_integer and (b < 0).any():
            raise RuntimeError("Integers to negative integer powers are not allowed")
        return function(a, b)

    def operation(x: Any, y: Any, name: str = default_name) -> Any:
        a, b = _pair(default_name, x, y)
        if not _accepts(function, a.dtype):
            kind = InvalidArgumentError if executing_eagerly() else TypeError
            raise kind(_not_allowed(default_name, a.dtype))
        dtype = dtypes.bool_ if compares else a.dtype
        return apply(name, kernel, [a, b], lambda: when_ranked(rule, a, b), dtype)

    operation.__name__ = default_name.lower()
    operation.__doc__ = f"The `{function.__name__}` operator, on two tensors of the same dtype."
    return operation


def _unary(name: str, function: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def operation(tensor: Any) -> Any:
        x = convert_to_tensor(tensor)
        if x.dtype is dtypes.string:
            raise InvalidArgumentError(_not_allowed(name, x.dtype))
        dtype = x.dtype
        if not dtype.is_bool:  # try it on a zero: the `abs` of a complex number is a float
            dtype = dtypes.of_core(function(tensorkit.zeros((), dtype=dtype.stored_as, device="cpu")).dtype)
        return apply(name, function, [x], lambda: x.shape, dtype)

    return operation


add = _binary("Add", operator.add)
subtract = _binary("Sub", operator.sub)
multiply = _binary("Mul", operator.mul)
matmul = _binary("MatMul", operator.matmul, shapes.matmul)
_divide_floats = _binary("truediv", operator.truediv)


def divide(x: Any, y: Any, name: str = "truediv") -> Any:
    """`x / y`. Integers of 32 or 64 bits give float64, where PyTorch gives float32."""
    a, b = _pair("truediv", x, y, TypeError)
    if a.dtype.is_integer:
        a, b = (cast(each, "float64" if a.dtype.size >= 4 else "float32", f"{name}/Cast") for each in (a, b))
    return _divide_floats(a, b, name)


def _equality(name: str, function: Binary) -> Binary:
    compare = _binary(name, function)

    def operation(x: Any, y: Any) -> Any:
        # In a graph, and against None, `==` asks for the same object. So a placeholder can be a key.
        if y is None or isinstance(convert_to_tensor(x), SymbolicTensor):
            return function(id(x), id(y))
        a, b = _pair(name, x, y)
        try:
            shapes.broadcast(a.shape.sizes, b.shape.sizes)
        except RuntimeError:  # shapes that don't fit are simply not equal
            return convert_to_tensor(function is operator.ne)
        return compare(a, b)

    return operation


Tensor.operators = {
    "add": _binary("add", operator.add),
    "sub": _binary("sub", operator.sub),
    "mul": _binary("mul", operator.mul),
    "truediv": divide,
    "floordiv": _binary("floordiv", operator.floordiv),
    "mod": _binary("mod", operator.mod),
    "pow": _binary("pow", operator.pow),
    "matmul": _binary("matmul", operator.matmul, shapes.matmul),
    "and": _binary("and", operator.and_),
    "or": _binary("or", operator.or_),
    "xor": _binary("xor", operator.xor),
    "eq": _equality("Equal", operator.eq),
    "ne": _equality("NotEqual", operator.ne),
    "lt": _binary("Less", operator.lt),
    "le": _binary("LessEqual", operator.le),
    "gt": _binary("Greater", operator.gt),
    "ge": _binary("GreaterEqual", operator.ge),
    "neg": _unary("Neg", operator.neg),
    "abs": _unary("Abs", operator.abs),
    "invert": _unary("LogicalNot", operator.invert),
    "getitem": getitem,
}
