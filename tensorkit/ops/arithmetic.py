"""Element-wise arithmetic: `+`, `-`, `*`, `/`, `//`, `%` and `**`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from .. import dtypes
from ..arguments import Number, number
from ..base import is_tensor, require_tensor
from ..dtypes import Kind
from ..memory import Array
from .core import NUMERIC, REAL_NUMERIC, WHOLE, adopt
from .runner import Elementwise, Operand, result_type

if TYPE_CHECKING:
    from .._tensor import Tensor


def _dividing(for_integers: Callable[..., Array], for_floats: Callable[..., Array]) -> Callable[..., Array]:
    def divide(a: Array, b: Array) -> Array:
        if a.dtype.kind == "f":
            return for_floats(a, b)
        if a.size and not b.all():
            raise RuntimeError("ZeroDivisionError")
        return for_integers(a, b)

    return divide


# CuPy's `//` and `%` round a / b first, so 1.0 // 0.1 would be 10. `fmod` is exact everywhere.
def _float_remainder(a: Array, b: Array) -> Array:
    left = np.fmod(a, b)
    return np.where((left != 0) & ((left < 0) != (b < 0)), left + b, left)


def _float_floor_divide(a: Array, b: Array) -> Array:
    left = np.fmod(a, b)
    quotient = (a - left) / b - ((left != 0) & ((left < 0) != (b < 0)))
    whole = np.floor(quotient)
    whole = np.where(quotient == 0, np.copysign(quotient, a / b), whole + (quotient - whole > 0.5))
    return np.where(b == 0, a / b, whole)


def integer_fmod(a: Array, b: Array) -> Array:
    """CuPy's `fmod` goes through float64, which loses digits above 2 ** 53."""
    left = np.remainder(a, b)
    return left - b * ((left != 0) & ((a < 0) != (b < 0)))


def _power(base: Array, exponent: Array) -> Array:
    if base.dtype.kind != "i":
        return np.power(base, exponent)
    # NumPy refuses negative integer powers. They round to 0, unless the base is 1 or -1.
    is_negative = exponent < 0
    powers = np.power(base, np.where(is_negative, exponent & 1, exponent)[()])  # CuPy takes no 0-d host array
    return powers * (~is_negative | (np.abs(base) == 1))


_add = Elementwise("add", np.add)
_add_times = Elementwise("add", lambda a, b, factor: a + factor * b, settings=1)
_sub = Elementwise("sub", np.subtract)
_mul = Elementwise("mul", np.multiply, exact_scalar=True)
_pow = Elementwise("pow", _power, NUMERIC)
_pow_by_number = Elementwise("pow", np.power, settings=1)
_bool_power = Elementwise("pow", lambda base, power: base | ~power, settings=1)
_POWER_SHORTCUTS = {
    2: Elementwise("pow", lambda a, _, out=None: np.multiply(a, a, out=out), settings=1, has_out=True),
    3: Elementwise("pow", lambda a, _, out=None: np.multiply(a * a, a, out=out), settings=1, has_out=True),
    0.5: Elementwise("pow", lambda a, _, out=None: np.sqrt(a, out=out), settings=1, has_out=True),
}
_fmod = Elementwise("fmod", _dividing(integer_fmod, np.fmod), REAL_NUMERIC)
_remainder = Elementwise("remainder", _dividing(np.remainder, _float_remainder), REAL_NUMERIC)
_DIVISIONS = {
    None: Elementwise("div", np.divide, gives="float", exact_scalar=True),
    "floor": Elementwise(
        "div_floor", _dividing(np.floor_divide, _float_floor_divide), REAL_NUMERIC, exact_scalar=True
    ),
    "trunc": Elementwise(
        "div_trunc",
        _dividing(lambda a, b: (a - integer_fmod(a, b)) // b, lambda a, b: np.trunc(a / b)),
        REAL_NUMERIC,
        exact_scalar=True,
    ),
}


def _add_scaled(input: Operand, other: Operand, alpha: Number, sign: int, out: Tensor | None) -> Tensor:
    common, alpha = result_type(input, other), number(alpha, "alpha")
    if dtypes.of_number(type(alpha)).kind > max(common.kind, Kind.INTEGER):
        raise RuntimeError(
            f"For {common.name} input tensors, argument alpha must not be {type(alpha).__name__}."
        )
    if isinstance(alpha, bool) and common is not dtypes.bool_:
        raise RuntimeError("Boolean alpha only supported for Boolean results.")
    return _add_times.run(input, other, bool(alpha) if common is dtypes.bool_ else sign * alpha, out=out)


def add(input: Operand, other: Operand, *, alpha: Number = 1, out: Tensor | None = None) -> Tensor:
    """`input + alpha * other`, element by element."""
    if type(alpha) is int and alpha == 1:
        return _add.run(input, other, out=out)
    return _add_scaled(input, other, alpha, 1, out)


def sub(input: Operand, other: Operand, *, alpha: Number = 1, out: Tensor | None = None) -> Tensor:
    """`input - alpha * other`, element by element."""
    for operand in (input, other):
        if isinstance(operand, bool) or getattr(operand, "_dtype", None) is dtypes.bool_:
            raise RuntimeError(
                "Subtraction, the `-` operator, with a bool tensor is not supported. If you are "
                "trying to invert a mask, use the `~` or `logical_not()` operator instead."
            )
    if type(alpha) is int and alpha == 1:
        return _sub.run(input, other, out=out)
    return _add_scaled(input, other, alpha, -1, out)


def mul(input: Operand, other: Operand, *, out: Tensor | None = None) -> Tensor:
    """`input * other`, element by element. For the matrix product, see `matmul`."""
    return _mul.run(input, other, out=out)


def div(
    input: Operand, other: Operand, *, rounding_mode: str | None = None, out: Tensor | None = None
) -> Tensor:
    """`input / other`, element by element. `rounding_mode` is None, "floor" or "trunc"."""
    if rounding_mode not in _DIVISIONS:
        raise RuntimeError(
            f"div expected rounding_mode to be one of None, 'trunc', or 'floor' but found '{rounding_mode}'"
        )
    return _DIVISIONS[rounding_mode].run(input, other, out=out)


def floor_divide(input: Operand, other: Operand, *, out: Tensor | None = None) -> Tensor:
    """`input // other`: the quotient, rounded down."""
    return _DIVISIONS["floor"].run(input, other, out=out)


def remainder(input: Operand, other: Operand, *, out: Tensor | None = None) -> Tensor:
    """`input % other`: the remainder, with the sign of `other`."""
    return _remainder.run(input, other, out=out)


def fmod(input: Tensor, other: Operand, *, out: Tensor | None = None) -> Tensor:
    """The remainder of `input / other`, with the sign of `input`."""
    return _fmod.run(require_tensor(input, "input"), other, out=out)


def pow(input: Operand, exponent: Operand, *, out: Tensor | None = None) -> Tensor:
    """`input ** exponent`, element by element."""
    if is_tensor(exponent):
        if is_tensor(input) or out is not None:
            return _pow.run(input, exponent, out=out)
        result = _pow.run(input, exponent)
        return adopt(result._array, result.dtype, result._memory)
    base, power = require_tensor(input, "input"), number(exponent, "exponent")
    common = result_type(base, power)
    if common.kind in WHOLE:
        if power < 0:
            raise RuntimeError("Integers to negative integer powers are not allowed.")
        if common is dtypes.bool_:
            return _bool_power.run(base, power, out=out)
        dtypes.check_fits(power, common)
    return _POWER_SHORTCUTS.get(power, _pow_by_number).run(base, power, out=out)


def square(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Each element times itself."""
    return pow(input, 2, out=out)
