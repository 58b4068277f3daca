"""Element-wise functions of one tensor: signs, rounding, logarithms, trigonometry and so on."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from ..arguments import integer
from ..base import require_tensor
from ..dtypes import bool_
from ..layout import remember
from ..memory import Array
from .core import ANY_KIND, FLOAT, NUMERIC, REAL, REAL_NUMERIC, check_kind, named
from .runner import Elementwise

if TYPE_CHECKING:
    from .._tensor import Tensor


def unary(op: Elementwise, doc: str) -> Callable[..., Tensor]:
    def function(input: Tensor, *, out: Tensor | None = None) -> Tensor:
        return op.run(require_tensor(input, "input"), out=out)

    return named(function, op.name, doc)


def _to_float(name: str, compute: Callable[..., Array], doc: str) -> Callable[..., Tensor]:
    return unary(Elementwise(name, compute, ANY_KIND, "float"), f"{doc} Integers become floats.")


def _rounding(name: str, compute: Callable[..., Array]) -> Elementwise:
    return Elementwise(name, lambda a: compute(a) if a.dtype.kind == "f" else a.copy(), REAL_NUMERIC)


def _sign(a: Array) -> Array:
    return a.copy() if a.dtype.kind == "b" else (a > 0).astype(a.dtype) - (a < 0)  # NaN gives 0


def _sigmoid(a: Array, out: Array = None) -> Array:
    return np.reciprocal(np.exp(-a) + 1, out=out)


def _relu(a: Array, out: Array = None) -> Array:
    return a.clip(0, np.inf if a.dtype.kind == "f" else None, out=out)


sqrt = _to_float("sqrt", np.sqrt, "The square root of each element.")
rsqrt = _to_float("rsqrt", lambda a: 1 / np.sqrt(a), "One over the square root of each element.")
reciprocal = _to_float("reciprocal", np.reciprocal, "One over each element.")
exp = _to_float("exp", np.exp, "e to the power of each element.")
exp2 = _to_float("exp2", np.exp2, "2 to the power of each element.")
expm1 = _to_float("expm1", np.expm1, "`exp(x) - 1`, accurate near zero.")
log = _to_float("log", np.log, "The natural logarithm of each element.")
log2 = _to_float("log2", np.log2, "The base-2 logarithm of each element.")
log10 = _to_float("log10", np.log10, "The base-10 logarithm of each element.")
log1p = _to_float("log1p", np.log1p, "`log(1 + x)`, accurate near zero.")
sin = _to_float("sin", np.sin, "The sine of each element, an angle in radians.")
cos = _to_float("cos", np.cos, "The cosine of each element, an angle in radians.")
tan = _to_float("tan", np.tan, "The tangent of each element, an angle in radians.")
asin = _to_float("asin", np.arcsin, "The angle whose sine is each element.")
acos = _to_float("acos", np.arccos, "The angle whose cosine is each element.")
atan = _to_float("atan", np.arctan, "The angle whose tangent is each element.")
sinh = _to_float("sinh", np.sinh, "The hyperbolic sine of each element.")
cosh = _to_float("cosh", np.cosh, "The hyperbolic cosine of each element.")
tanh = _to_float("tanh", np.tanh, "The hyperbolic tangent of each element, between -1 and 1.")
asinh = _to_float("asinh", np.arcsinh, "The inverse of `sinh`.")
acosh = _to_float("acosh", np.arccosh, "The inverse of `cosh`.")
atanh = _to_float("atanh", np.arctanh, "The inverse of `tanh`.")
sigmoid = unary(
    Elementwise("sigmoid", _sigmoid, gives="float", has_out=True),
    "`1 / (1 + exp(-x))`, between 0 and 1. Integers become floats.",
)
deg2rad = unary(Elementwise("deg2rad", np.deg2rad, REAL, "float"), "Each angle, from degrees to radians.")
rad2deg = unary(Elementwise("rad2deg", np.rad2deg, REAL, "float"), "Each angle, from radians to degrees.")

sign = unary(Elementwise("sign", _sign, REAL), "-1, 0 or 1, by the sign of each element.")
relu = unary(Elementwise("relu", _relu, REAL_NUMERIC, has_out=True), "Negative elements become 0.")
floor = unary(_rounding("floor", np.floor), "Each element, rounded down.")
ceil = unary(_rounding("ceil", np.ceil), "Each element, rounded up.")
trunc = unary(_rounding("trunc", np.trunc), "Each element, rounded towards zero.")
frac = unary(
    Elementwise("frac", lambda a: a - np.trunc(a), FLOAT), "The part of each element after the point."
)

_abs = Elementwise("abs", np.abs, NUMERIC, "real")
_neg = Elementwise("neg", np.negative)


def neg(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """`-x`: each element with the opposite sign."""
    if require_tensor(input, "input")._dtype is bool_:
        raise RuntimeError(
            "Negation, the `-` operator, on a bool tensor is not supported. If you are trying to invert "
            "a mask, use the `~` or `logical_not()` operator instead."
        )
    return _neg.run(input, out=out)


def abs(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The absolute value of each element."""
    if require_tensor(input, "input") is out and input.is_complex():
        raise RuntimeError("In-place abs is not supported for complex tensors.")
    return _abs.run(input, out=out)


def round(input: Tensor, *, decimals: int = 0, out: Tensor | None = None) -> Tensor:
    """Each element, rounded to the nearest value. A half goes to the even neighbour: 2.5 becomes 2."""
    return _rounding_to(integer(decimals, "decimals")).run(require_tensor(input, "input"), out=out)


@remember
def _rounding_to(decimals: int) -> Elementwise:
    def compute(a: Array) -> Array:
        scale = np.power(10.0, max(decimals, -decimals)).astype(a.dtype)
        return np.rint(a * scale) / scale if decimals > 0 else np.rint(a / scale) * scale

    return Elementwise("round", compute, FLOAT) if decimals else _rounding("round", np.rint)


def positive(input: Tensor) -> Tensor:
    """`+x`: the tensor itself."""
    check_kind("positive", require_tensor(input, "input").dtype, NUMERIC)
    return input
