"""Element-wise arithmetic: `+`, `-`, `*`, `/`, `//`, `%` and `**`."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np

from ..arguments import Number
from ..core import dtypes
from ..core.devices import HOST
from ..core.dispatch import operation
from ..core.dtypes import NUMERIC, REAL_NUMERIC, WHOLE, Array, Kind
from ..core.layout import row_major
from ..core.plans import Kernel, Plan
from ..core.sketch import Operand, Sketch, stand_in
from ..errors import wrong_type
from .elementwise import Elementwise, constant, promote


def _scaled(combine: np.ufunc, input: Sketch, other: Sketch, alpha: Number) -> Plan:
    if type(alpha) is int and alpha == 1:
        return Elementwise("add", combine, [input, other])
    common = promote(input, other)
    if dtypes.of_number(type(alpha)).kind > max(common.kind, Kind.INTEGER):
        raise RuntimeError(
            f"For {common.name} input tensors, argument alpha must not be {type(alpha).__name__}."
        )
    if isinstance(alpha, bool) and common is not dtypes.bool_:
        raise RuntimeError("Boolean alpha only supported for Boolean results.")
    factor = constant(alpha, common, input if input.memory is not HOST else other)
    return Elementwise(
        "add", lambda a, b, out=None: combine(a, factor * b, out), [input, other], takes_out=True
    )


@operation(out=True, in_place=True, operator="add")
def add(input: Operand, other: Operand, *, alpha: Number = 1) -> Plan:
    """`input + alpha * other`, element by element."""
    return _scaled(np.add, input, other, alpha)


@operation("subtract", out=True, in_place=True, operator="sub")
def sub(input: Operand, other: Operand, *, alpha: Number = 1) -> Plan:
    """`input - alpha * other`, element by element."""
    if dtypes.bool_ in (input.dtype, other.dtype):
        raise RuntimeError(
            "Subtraction, the `-` operator, with a bool tensor is not supported. If you are "
            "trying to invert a mask, use the `~` or `logical_not()` operator instead."
        )
    return _scaled(np.subtract, input, other, alpha)


@operation("multiply", out=True, in_place=True, operator="mul")
def mul(input: Operand, other: Operand) -> Plan:
    """`input * other`, element by element. For the matrix product, see `matmul`."""
    return Elementwise("mul", np.multiply, [input, other], exact_scalar=True)


def _dividing(name: str, for_integers: Kernel, for_floats: Kernel, *operands: Sketch) -> Plan:
    def divide_integers(a: Array, b: Array) -> Array:
        if a.size and not (b.all() if b.ndim else b):
            raise RuntimeError("ZeroDivisionError")
        return for_integers(a, b)

    is_whole = promote(*operands).kind in WHOLE
    kernel, is_quotient = divide_integers if is_whole else for_floats, name.startswith("div")
    return Elementwise(name, kernel, operands, REAL_NUMERIC, exact_scalar=is_quotient, may_fail=is_whole)


# CuPy's `//` and `%` round a / b first, so 1.0 // 0.1 would be 10. `fmod` is exact everywhere.
def _float_remainder(a: Array, b: Array) -> Array:
    left = np.fmod(a, b)
    return np.where(np.sign(left) == -np.sign(b), left + b, left)


def _float_floor_divide(a: Array, b: Array) -> Array:
    left = np.fmod(a, b)
    quotient = (a - left) / b - ((left != 0) & ((left < 0) != (b < 0)))
    whole = np.floor(quotient)
    whole = np.where(quotient == 0, np.copysign(quotient, a / b), whole + (quotient - whole > 0.5))
    return np.where(b == 0, a / b, whole)


def _integer_fmod(a: Array, b: Array) -> Array:
    """CuPy's `fmod` goes through float64, which loses digits above 2 ** 53."""
    left = np.remainder(a, b)
    return left - b * ((left != 0) & ((a < 0) != (b < 0)))


def integer_trunc_divide(a: Array, b: Array) -> Array:
    return (a - _integer_fmod(a, b)) // b


@operation("divide", "true_divide", out=True, in_place=True, operator="truediv")
def div(input: Operand, other: Operand, *, rounding_mode: str | None = None) -> Plan:
    """`input / other`, element by element. `rounding_mode` is None, "floor" or "trunc"."""
    if rounding_mode == "floor":
        return floor_divide(input, other)
    if rounding_mode == "trunc":
        return _dividing("div_trunc", integer_trunc_divide, lambda a, b: np.trunc(a / b), input, other)
    if rounding_mode is not None:
        raise RuntimeError(
            f"div expected rounding_mode to be one of None, 'trunc', or 'floor' but found '{rounding_mode}'"
        )
    return Elementwise("div", np.divide, [input, other], gives="float", exact_scalar=True)


@operation(out=True, in_place=True, operator="floordiv")
def floor_divide(input: Operand, other: Operand) -> Plan:
    """`input // other`: the quotient, rounded down."""
    return _dividing("div_floor", np.floor_divide, _float_floor_divide, input, other)


@operation(out=True, in_place=True, operator="mod")
def remainder(input: Operand, other: Operand) -> Plan:
    """`input % other`: the remainder, with the sign of `other`."""
    return _dividing("remainder", np.remainder, _float_remainder, input, other)


@operation(out=True, in_place=True)
def fmod(input: Sketch, other: Operand) -> Plan:
    """The remainder of `input / other`, with the sign of `input`."""
    return _dividing("fmod", _integer_fmod, np.fmod, input, other)


def _power(base: Array, exponent: Array) -> Array:
    if base.dtype.kind != "i":
        return np.power(base, exponent)
    # NumPy refuses negative integer powers. They round to 0, unless the base is 1 or -1.
    is_negative = exponent < 0
    powers = np.power(base, np.where(is_negative, exponent & 1, exponent)[()])  # CuPy takes no 0-d host array
    return powers * (~is_negative | (np.abs(base) == 1))


_SHORTCUTS: dict[Any, Kernel] = {
    2: lambda a, out=None: np.multiply(a, a, out),
    3: lambda a, out=None: np.multiply(a * a, a, out),
    0.5: np.sqrt,
}


@operation(out=True, in_place=True, operator="pow")
def pow(input: Sketch | Number, exponent: Sketch | Number) -> Plan:
    """`input ** exponent`, element by element."""
    if isinstance(exponent, Sketch):
        if isinstance(input, Sketch):
            return Elementwise("pow", _power, [input, exponent], NUMERIC)
        common = promote(stand_in(input), exponent)
        kernel: Kernel = partial(_power, constant(input, common, exponent))
        return Elementwise(
            "pow", kernel, [exponent], NUMERIC, common=common, layout=row_major(exponent.shape)
        )
    if not isinstance(input, Sketch):
        raise wrong_type("input", "Tensor", input)
    common = promote(input, stand_in(exponent))
    if common.kind in WHOLE:
        if exponent.real < 0:
            raise RuntimeError("Integers to negative integer powers are not allowed.")
        dtypes.check_fits(exponent, common)
    power = constant(exponent, common, input)
    if common is dtypes.bool_:
        return Elementwise("pow", lambda base: base | ~power, [input])
    kernel = _SHORTCUTS.get(exponent) or (lambda a, out=None: np.power(a, power, out))
    return Elementwise("pow", kernel, [input], common=common, takes_out=True)


@operation(out=True, in_place=True)
def square(input: Sketch) -> Plan:
    """Each element times itself."""
    return pow(input, 2)
