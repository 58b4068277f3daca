"""Element-wise comparisons and logic, and limits on elements."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ..arguments import Number, number
from ..core import dtypes
from ..core.devices import HOST, move
from ..core.dispatch import calling, named, operation
from ..core.dtypes import ANY_KIND, NUMERIC, REAL, WHOLE, Array, Kinds, cast
from ..core.plans import Kernel, Plan
from ..core.sketch import Operand, Sketch, common_memory, stand_in
from ..core.tensor import Tensor
from .elementwise import Elementwise, constant, promote


def _operator(names: str, operator: str, symbol: str, kernel: Kernel, kinds: Kinds, gives: Any) -> None:
    name, *aliases = names.split()

    @operation(*aliases, out=True, in_place=True, operator=operator)
    @named(name, f"`input {symbol} other`, {'element by element' if gives == 'bool' else 'bit by bit'}.")
    def function(input: Operand, other: Operand) -> Plan:
        if input.is_number and (other.is_number or gives == "bool"):
            raise TypeError(f"{name}(): argument 'input' must be Tensor, not a number")
        return Elementwise(name, kernel, [input, other], kinds, gives)


_operator("eq", "eq", "==", np.equal, ANY_KIND, "bool")
_operator("ne not_equal", "ne", "!=", np.not_equal, ANY_KIND, "bool")
_operator("lt less", "lt", "<", np.less, REAL, "bool")
_operator("le less_equal", "le", "<=", np.less_equal, REAL, "bool")
_operator("gt greater", "gt", ">", np.greater, REAL, "bool")
_operator("ge greater_equal", "ge", ">=", np.greater_equal, REAL, "bool")
_operator("bitwise_and", "and", "&", np.bitwise_and, WHOLE, "same")
_operator("bitwise_or", "or", "|", np.bitwise_or, WHOLE, "same")
_operator("bitwise_xor", "xor", "^", np.bitwise_xor, WHOLE, "same")
_operator("bitwise_left_shift", "lshift", "<<", np.left_shift, WHOLE & NUMERIC, "same")
_operator("bitwise_right_shift", "rshift", ">>", np.right_shift, WHOLE & NUMERIC, "same")


def _logical(name: str, combine: Kernel, doc: str) -> None:
    @operation(out=True, in_place=True)
    @named(name, f"{doc} Zero counts as false.")
    def function(input: Sketch, other: Sketch) -> Plan:
        def kernel(a: Array, b: Array) -> Array:
            return combine(cast(a, dtypes.bool_), cast(b, dtypes.bool_))

        is_bool = input.dtype is other.dtype is dtypes.bool_
        return Elementwise(name, combine if is_bool else kernel, [input, other], gives="bool")


_logical("logical_and", np.logical_and, "True where both elements are true.")
_logical("logical_or", np.logical_or, "True where either element is true.")
_logical("logical_xor", np.logical_xor, "True where exactly one element is true.")


def _test(kernel: np.ufunc, doc: str) -> None:
    @operation()
    @named(kernel.__name__, doc)
    def function(input: Sketch) -> Plan:
        return Elementwise(kernel.__name__, kernel, [input], gives="bool")


_test(np.isnan, "True where an element is NaN (not a number).")
_test(np.isinf, "True where an element is inf or -inf.")
_test(np.isfinite, "True where an element is not NaN or inf.")


@operation(out=True)
def maximum(input: Sketch, other: Sketch) -> Plan:
    """The larger of each pair."""
    return Elementwise(
        "maximum", lambda a, b, out=None: np.maximum(a, b, out=out), [input, other], REAL, takes_out=True
    )


@operation(out=True)
def minimum(input: Sketch, other: Sketch) -> Plan:
    """The smaller of each pair."""
    return Elementwise(
        "minimum", lambda a, b, out=None: np.minimum(a, b, out=out), [input, other], REAL, takes_out=True
    )


@operation("arctan2", out=True, in_place=True)
def atan2(input: Sketch, other: Sketch) -> Plan:
    """The angle of the point whose y is `input` and whose x is `other`."""
    return Elementwise("atan2", np.arctan2, [input, other], REAL, "float")


def _between(a: Array, low: Array, high: Array, out: Array = None) -> Array:
    """Not `clip`: CuPy's ignores a bound that is NaN, and can't start from a number."""
    return np.minimum(np.maximum(a, low), high, out=out)


@operation("clip", out=True, in_place=True)
def clamp(input: Sketch, min: Sketch | Number | None = None, max: Sketch | Number | None = None) -> Plan:
    """Each element, pushed into the range from `min` to `max`."""
    if min is None and max is None:
        raise RuntimeError("torch.clamp: At least one of 'min' or 'max' must not be None")
    if isinstance(min, Sketch) and isinstance(max, Sketch):
        return Elementwise("clamp", _between, [input, min, max], REAL)
    if isinstance(min, Sketch) and max is None:
        return maximum(input, min)
    if isinstance(max, Sketch) and min is None:
        return minimum(input, max)
    if isinstance(min, Sketch) or isinstance(max, Sketch):  # beside a number, a 0-d tensor is a number
        return calling(lambda x, low, high: x.clamp(number(low, "min"), number(high, "max")), input, min, max)
    bounds = [bound for bound in (min, max) if bound is not None]
    common = promote(input, *map(stand_in, bounds))
    for bound in bounds:
        dtypes.check_fits(bound, common)
    lowest, highest = (-math.inf, math.inf) if common.is_floating_point else (common.lowest, common.highest)
    low, high = (
        constant(lowest if min is None else min, common, input),
        constant(highest if max is None else max, common, input),
    )

    has_nan = low != low or high != high

    def kernel(a: Array, out: Array = None) -> Array:
        return _between(a, low, high, out) if has_nan else a.clip(low, high, out=out)

    return Elementwise("clamp", kernel, [input], REAL, common=common, takes_out=True)


@operation()
def isclose(
    input: Sketch, other: Sketch, rtol: float = 1e-5, atol: float = 1e-8, equal_nan: bool = False
) -> Plan:
    """True where `abs(input - other) <= atol + rtol * abs(other)`."""
    common_memory(input, other)
    if input.dtype is not other.dtype:
        raise RuntimeError(f"{input.dtype.legacy_name} did not match {other.dtype.legacy_name}")
    if rtol < 0 or atol < 0:
        raise RuntimeError(f"rtol and atol must be greater than or equal to zero, but got {rtol} and {atol}")

    def kernel(a: Array, b: Array) -> Array:
        same = (a == b) | (np.isnan(a) & np.isnan(b) & equal_nan)
        if a.dtype.kind in "biu":
            a, b = a.astype(np.float32), b.astype(np.float32)
        error = np.abs(a - b)
        return same | (np.isfinite(error) & (error <= atol + rtol * np.abs(b)))

    return Elementwise("isclose", kernel, [input, other], gives="bool")


def _all_true(verdicts: Tensor, cause: str) -> bool:
    return bool(move(verdicts._array.all(), verdicts._storage.memory, HOST, cause))


@operation()
def allclose(
    input: Tensor, other: Tensor, rtol: float = 1e-5, atol: float = 1e-8, equal_nan: bool = False
) -> bool:
    """Whether `isclose` holds for every element. This is the way to compare floats."""
    return _all_true(input.isclose(other, rtol, atol, equal_nan), "allclose()")


@operation()
def equal(input: Tensor, other: Tensor) -> bool:
    """Whether two tensors have the same shape and the same values."""
    common_memory(input._sketch, other._sketch)
    return input.shape == other.shape and _all_true(input == other, "equal()")
