"""Element-wise comparisons and logic, and limits on elements."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import dtypes
from ..arguments import number
from ..base import common_memory, is_tensor, require_tensor
from ..layout import remember
from ..memory import HOST, Array
from ..transfers import move
from .core import ANY_KIND, REAL, REAL_NUMERIC, WHOLE, cast, named
from .elementwise import unary
from .runner import Elementwise, Operand, result_type

if TYPE_CHECKING:
    from .._tensor import Tensor


def binary(op: Elementwise, doc: str, *, takes_numbers: bool = True) -> Callable[..., Tensor]:
    def function(input: Operand, other: Operand, *, out: Tensor | None = None) -> Tensor:
        if not (takes_numbers and (is_tensor(input) or is_tensor(other))):
            require_tensor(input, "input")
            require_tensor(other, "other")
        return op.run(input, other, out=out)

    return named(function, op.name, doc)


def _logical(name: str, combine: Callable[..., Array], doc: str) -> Callable[..., Tensor]:
    op = Elementwise(name, lambda a, b: combine(cast(a, dtypes.bool_), cast(b, dtypes.bool_)), gives="bool")
    return binary(op, f"{doc} Zero counts as false.", takes_numbers=False)


eq = binary(Elementwise("eq", np.equal, ANY_KIND, "bool"), "`input == other`, element by element.")
ne = binary(Elementwise("ne", np.not_equal, ANY_KIND, "bool"), "`input != other`, element by element.")
lt = binary(Elementwise("lt", np.less, REAL, "bool"), "`input < other`, element by element.")
le = binary(Elementwise("le", np.less_equal, REAL, "bool"), "`input <= other`, element by element.")
gt = binary(Elementwise("gt", np.greater, REAL, "bool"), "`input > other`, element by element.")
ge = binary(Elementwise("ge", np.greater_equal, REAL, "bool"), "`input >= other`, element by element.")

logical_and = _logical("logical_and", np.logical_and, "True where both elements are true.")
logical_or = _logical("logical_or", np.logical_or, "True where either element is true.")
logical_xor = _logical("logical_xor", np.logical_xor, "True where exactly one element is true.")
logical_not = unary(
    Elementwise("logical_not", lambda a: ~cast(a, dtypes.bool_), gives="bool"),
    "True where an element is zero.",
)

_INTEGERS = WHOLE & REAL_NUMERIC
bitwise_and = binary(Elementwise("bitwise_and", np.bitwise_and, WHOLE), "`input & other`, bit by bit.")
bitwise_or = binary(Elementwise("bitwise_or", np.bitwise_or, WHOLE), "`input | other`, bit by bit.")
bitwise_xor = binary(Elementwise("bitwise_xor", np.bitwise_xor, WHOLE), "`input ^ other`, bit by bit.")
bitwise_not = unary(Elementwise("bitwise_not", np.invert, WHOLE), "`~input`: every bit flipped.")
bitwise_left_shift = binary(Elementwise("bitwise_left_shift", np.left_shift, _INTEGERS), "`input << other`.")
bitwise_right_shift = binary(
    Elementwise("bitwise_right_shift", np.right_shift, _INTEGERS), "`input >> other`."
)

isnan = unary(Elementwise("isnan", np.isnan, gives="bool"), "True where an element is NaN (not a number).")
isinf = unary(Elementwise("isinf", np.isinf, gives="bool"), "True where an element is inf or -inf.")
isfinite = unary(
    Elementwise("isfinite", np.isfinite, gives="bool"), "True where an element is not NaN or inf."
)

maximum = binary(Elementwise("maximum", np.maximum, REAL), "The larger of each pair.", takes_numbers=False)
minimum = binary(Elementwise("minimum", np.minimum, REAL), "The smaller of each pair.", takes_numbers=False)
atan2 = binary(
    Elementwise("atan2", np.arctan2, REAL, "float"),
    "The angle of the point whose y is `input` and whose x is `other`.",
    takes_numbers=False,
)

_clamp_by_numbers = Elementwise(
    "clamp", lambda a, low, high, out=None: a.clip(low, high, out=out), REAL, settings=2, has_out=True
)
# Not `clip`: CuPy's ignores a bound that is NaN, and can't start from a number.
_clamp_by_tensors = Elementwise("clamp", lambda a, low, high: np.minimum(np.maximum(a, low), high), REAL)
_clamp_by_nan = Elementwise("clamp", _clamp_by_tensors.compute, REAL, settings=2)


def clamp(
    input: Tensor, min: Operand | None = None, max: Operand | None = None, *, out: Tensor | None = None
) -> Tensor:
    """Each element, pushed into the range from `min` to `max`."""
    require_tensor(input, "input")
    if min is None and max is None:
        raise RuntimeError("torch.clamp: At least one of 'min' or 'max' must not be None")
    if is_tensor(min) and is_tensor(max):
        return _clamp_by_tensors.run(input, min, max, out=out)
    if is_tensor(min) and max is None:
        return maximum(input, min, out=out)
    if is_tensor(max) and min is None:
        return minimum(input, max, out=out)
    bounds = [number(bound, "min or max") for bound in (min, max) if bound is not None]
    common = result_type(input, sum(bounds))
    for bound in bounds:
        dtypes.check_fits(bound, common)
    lowest, highest = (-math.inf, math.inf) if common.is_floating_point else (common.lowest, common.highest)
    low, high = lowest if min is None else bounds[0], highest if max is None else bounds[-1]
    return (_clamp_by_numbers if low == low and high == high else _clamp_by_nan).run(
        input, low, high, out=out
    )


def isclose(
    input: Tensor, other: Tensor, rtol: float = 1e-5, atol: float = 1e-8, equal_nan: bool = False
) -> Tensor:
    """True where `abs(input - other) <= atol + rtol * abs(other)`."""
    common_memory(input, other)
    if input.dtype is not other.dtype:
        raise RuntimeError(f"{input.dtype.legacy_name} did not match {other.dtype.legacy_name}")
    rtol, atol = number(rtol, "rtol"), number(atol, "atol")
    if rtol < 0 or atol < 0:
        raise RuntimeError(f"rtol and atol must be greater than or equal to zero, but got {rtol} and {atol}")
    return _closeness(rtol, atol, bool(equal_nan)).run(input, other)


@remember
def _closeness(rtol: float, atol: float, equal_nan: bool) -> Elementwise:
    def compute(a: Array, b: Array) -> Array:
        same = (a == b) | (np.isnan(a) & np.isnan(b) & equal_nan)
        if a.dtype.kind in "biu":
            a, b = a.astype(np.float32), b.astype(np.float32)
        error = np.abs(a - b)
        return same | (np.isfinite(error) & (error <= atol + rtol * np.abs(b)))

    return Elementwise("isclose", compute, gives="bool")


def _all_true(verdicts: Tensor, cause: str) -> bool:
    answer: Any = verdicts._array.all()
    return bool(move(answer, verdicts._memory, HOST, cause))


def allclose(
    input: Tensor, other: Tensor, rtol: float = 1e-5, atol: float = 1e-8, equal_nan: bool = False
) -> bool:
    """Whether `isclose` holds for every element. This is the way to compare floats."""
    return _all_true(isclose(input, other, rtol, atol, equal_nan), "allclose()")


def equal(input: Tensor, other: Tensor) -> bool:
    """Whether two tensors have the same shape and the same values."""
    common_memory(input, other)
    return input.shape == other.shape and _all_true(eq(input, other), "equal()")
