"""Element-wise functions of one tensor: signs, rounding, logarithms, trigonometry and so on."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..core import dtypes
from ..core.dispatch import named, operation
from ..core.dtypes import (
    ANY_KIND,
    FLOAT,
    NUMERIC,
    REAL,
    REAL_NUMERIC,
    WHOLE,
    Array,
    Kinds,
    bool_,
    cast,
    check_kind,
)
from ..core.plans import Kernel, Plan, itself
from ..core.sketch import Sketch
from .elementwise import Elementwise, constant


def _declare(names: str, kernel: Kernel, doc: str, kinds: Kinds = ANY_KIND, gives: Any = "float") -> None:
    """The first name is PyTorch's own, and any other is NumPy's name for the same."""
    name, *aliases = names.split()

    @operation(*aliases, out=True, in_place=True)
    @named(name, f"{doc} Integers become floats." if gives == "float" else doc)
    def function(input: Sketch) -> Plan:
        return Elementwise(name, kernel, [input], kinds, gives)


def _rounding(kernel: Kernel) -> Kernel:
    return lambda a: kernel(a) if a.dtype.kind == "f" else a.copy()


def _sign(a: Array) -> Array:
    return a.copy() if a.dtype.kind == "b" else (a > 0).astype(a.dtype) - (a < 0)  # NaN gives 0


def _erf(a: Array) -> Array:
    """NumPy has none. This series has only positive terms, and beyond its limit the result rounds to 1."""
    limit, terms = (6, 110) if a.dtype.itemsize == 8 else (4, 48)
    x = a.astype(np.float64).clip(-limit, limit)
    step, total = 2 * x * x, 1.0
    for n in range(terms, 0, -1):
        total = 1 + total * step / (2 * n + 1)
    return (total * x * np.exp(-x * x) * (2 / np.sqrt(np.pi))).clip(-1, 1)


_declare("erf", _erf, "The error function of each element, between -1 and 1.", REAL)
_declare("sqrt", np.sqrt, "The square root of each element.")
_declare("rsqrt", lambda a: 1 / np.sqrt(a), "One over the square root of each element.")
_declare("reciprocal", np.reciprocal, "One over each element.")
_declare("exp", np.exp, "e to the power of each element.")
_declare("exp2", np.exp2, "2 to the power of each element.")
_declare("expm1", np.expm1, "`exp(x) - 1`, accurate near zero.")
_declare("log", np.log, "The natural logarithm of each element.")
_declare("log2", np.log2, "The base-2 logarithm of each element.")
_declare("log10", np.log10, "The base-10 logarithm of each element.")
_declare("log1p", np.log1p, "`log(1 + x)`, accurate near zero.")
_declare("sin", np.sin, "The sine of each element, an angle in radians.")
_declare("cos", np.cos, "The cosine of each element, an angle in radians.")
_declare("tan", np.tan, "The tangent of each element, an angle in radians.")
_declare("asin arcsin", np.arcsin, "The angle whose sine is each element.")
_declare("acos arccos", np.arccos, "The angle whose cosine is each element.")
_declare("atan arctan", np.arctan, "The angle whose tangent is each element.")
_declare("sinh", np.sinh, "The hyperbolic sine of each element.")
_declare("cosh", np.cosh, "The hyperbolic cosine of each element.")
_declare("tanh", np.tanh, "The hyperbolic tangent of each element, between -1 and 1.")
_declare("asinh arcsinh", np.arcsinh, "The inverse of `sinh`.")
_declare("acosh arccosh", np.arccosh, "The inverse of `cosh`.")
_declare("atanh arctanh", np.arctanh, "The inverse of `tanh`.")
_declare("deg2rad", np.deg2rad, "Each angle, from degrees to radians.", REAL)
_declare("rad2deg", np.rad2deg, "Each angle, from radians to degrees.", REAL)
_declare("sign", _sign, "-1, 0 or 1, by the sign of each element.", REAL, "same")
_declare("floor", _rounding(np.floor), "Each element, rounded down.", REAL_NUMERIC, "same")
_declare("ceil", _rounding(np.ceil), "Each element, rounded up.", REAL_NUMERIC, "same")
_declare("trunc fix", _rounding(np.trunc), "Each element, rounded towards zero.", REAL_NUMERIC, "same")
_declare("frac", lambda a: a - np.trunc(a), "The part of each element after the point.", FLOAT, "same")
_declare("bitwise_not", np.invert, "`~input`: every bit flipped.", WHOLE, "same")
_declare("logical_not", lambda a: ~cast(a, bool_), "True where an element is zero.", ANY_KIND, "bool")


@operation(out=True, in_place=True)
def sigmoid(input: Sketch) -> Plan:
    """`1 / (1 + exp(-x))`, between 0 and 1. Integers become floats."""
    one = constant(1, input.dtype if input.dtype.kind not in WHOLE else dtypes.default, input)

    def kernel(a: Array, out: Array = None) -> Array:
        return np.reciprocal(np.exp(-a) + one, out)

    return Elementwise("sigmoid", kernel, [input], gives="float", takes_out=True)


@operation(in_place=True)
def relu(input: Sketch) -> Plan:
    """Negative elements become 0."""
    zero = constant(0, input.dtype, input)
    top = constant(np.inf, input.dtype, input) if input.dtype.is_floating_point else None
    return Elementwise(
        "relu", lambda a, out=None: a.clip(zero, top, out=out), [input], REAL_NUMERIC, takes_out=True
    )


@operation("negative", out=True, in_place=True, operator="neg")
def neg(input: Sketch) -> Plan:
    """`-x`: each element with the opposite sign."""
    if input.dtype is bool_:
        raise RuntimeError(
            "Negation, the `-` operator, on a bool tensor is not supported. If you are trying to invert "
            "a mask, use the `~` or `logical_not()` operator instead."
        )
    return Elementwise("neg", np.negative, [input])


@operation(operator="pos")
def positive(input: Sketch) -> Plan:
    """`+x`: the tensor itself."""
    check_kind("positive", input.dtype, NUMERIC)
    return itself(input)


class _Abs(Elementwise):
    def into(self, *targets: Sketch) -> Plan:
        if targets[0].position == self.inputs[0].position and targets[0].dtype.is_complex:
            raise RuntimeError("In-place abs is not supported for complex tensors.")
        return super().into(*targets)


@operation("absolute", out=True, in_place=True, operator="abs")
def abs(input: Sketch) -> Plan:
    """The absolute value of each element."""
    return _Abs("abs", np.abs, [input], NUMERIC, "real")


@operation(out=True, in_place=True)
def round(input: Sketch, *, decimals: int = 0) -> Plan:
    """Each element, rounded to the nearest value. A half goes to the even neighbour: 2.5 becomes 2."""
    if not decimals:
        return Elementwise("round", _rounding(np.rint), [input], REAL_NUMERIC)

    def kernel(a: Array) -> Array:
        scale = np.power(10.0, max(decimals, -decimals)).astype(a.dtype)
        return np.rint(a * scale) / scale if decimals > 0 else np.rint(a / scale) * scale

    return Elementwise("round", kernel, [input], FLOAT)
