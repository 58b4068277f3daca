"""The one path that every element-wise operation takes.

It asks `plans.py` what the result will be, and then has NumPy or CuPy fill that in. The
operation itself supplies only the arithmetic.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np

from .. import dtypes
from ..arguments import Number, number
from ..base import TensorBase, allocate, different_devices, own, require_tensor
from ..blocks import in_blocks
from ..dtypes import Kind, dtype
from ..memory import HOST, Array
from ..storage import check_memory
from .core import ANY_KIND, adopt, cast, quiet, store
from .plans import Plan, Signature, plan_for, promote
from .write import check_cast, check_fills, check_write, resize_to

if TYPE_CHECKING:
    from .._tensor import Tensor

Operand: TypeAlias = "Tensor | Number"

# NumPy puts wrong values into an `out` with gaps: `negative` up to 2.4, and the others still in 2.6.
_WRONG_WITH_GAPS = (np.negative, np.isnan, np.isinf, np.isfinite)


class Elementwise:
    """An element-wise operation: its arithmetic, and its rules for dtypes."""

    def __init__(
        self,
        name: str,
        compute: Callable[..., Array],
        takes: frozenset[Kind] = ANY_KIND,
        gives: Literal["same", "float", "bool", "real"] = "same",
        *,
        masks: int = 0,
        settings: int = 0,
        exact_scalar: bool = False,
        has_out: bool = False,
    ) -> None:
        self.name = name
        self.compute = compute  # must give a new array
        self.takes = takes
        self.gives = gives
        self.masks = masks  # how many leading operands stay bool, out of the promotion
        self.settings = settings  # how many trailing numbers have no say in the layout
        self.exact_scalar = exact_scalar  # whether a last, single number skips rounding to 16 bits
        # Whether `compute` can be given `out=`.
        self.has_out = has_out or (isinstance(compute, np.ufunc) and compute not in _WRONG_WITH_GAPS)

    def run(self, *operands: Operand, out: Tensor | None = None) -> Tensor:
        signatures: list[Signature] = []
        arrays = []
        for operand in operands:  # `_signature` and `_array`, written out: every `x + y` comes through here
            if isinstance(operand, TensorBase):
                storage = operand._storage
                signatures.append((operand._layout, operand._dtype, storage.memory))
                is_cached = operand._cached_buffer is storage.buffer
                arrays.append(operand._cached_array if is_cached else operand._array)
            else:
                value = number(operand, "other" if arrays else "input")
                signatures.append(type(value))
                arrays.append(value)
        plan = plan_for(self, dtypes.default, *signatures)
        try:
            if out is None:
                return quiet.copy().run(_new_result, plan, arrays)
            _check_out(out, plan, operands)
            return quiet.copy().run(_result_in, out, plan, arrays, operands)
        except (MemoryError, ValueError) as error:
            check_memory(error)
            raise


def _new_result(plan: Plan, arrays: list[Any]) -> Tensor:
    if plan.numpy_allocates:
        ready = _converted(plan, arrays) if plan.conversions else arrays
        return own(plan.compute(*ready), plan.layout, plan.result, plan.memory)
    if plan.takes_out or plan.is_blocked:
        result = allocate(plan.layout, plan.result, plan.memory)
        return _filled(result, result._array, plan, arrays)
    return adopt(plan.compute(*_converted(plan, arrays)), plan.result, plan.memory, plan.layout)


def _result_in(out: Tensor, plan: Plan, arrays: list[Any], operands: tuple[Operand, ...]) -> Tensor:
    if _can_fill(out, plan, arrays):
        target = out._array
        if plan.memory is not HOST:  # CuPy copies an input that overlaps `out`, unless it is the same object
            arrays = [target if each is out else array for each, array in zip(operands, arrays, strict=True)]
        return _filled(out, target, plan, arrays)
    answer = _new_result(plan, arrays)._array
    store(resize_to(out, plan.layout)._array, answer, out._dtype)
    return out


def _filled(target: Tensor, array: Array, plan: Plan, arrays: list[Any]) -> Tensor:
    if plan.is_blocked:
        in_blocks(partial(_fill_block, plan), array, *arrays)
    else:
        plan.compute(*_converted(plan, arrays), out=array)
    return target


def _converted(plan: Plan, arrays: list[Any]) -> list[Array]:
    for position, convert, element in plan.conversions:
        arrays[position] = convert(arrays[position], element)
    return arrays


def _fill_block(plan: Plan, target: Array, *blocks: Array) -> None:
    arrays = _converted(plan, list(blocks))
    if plan.takes_out:
        plan.compute(*arrays, out=target)
    else:
        target[...] = cast(plan.compute(*arrays), plan.result)


def _can_fill(out: Tensor, plan: Plan, arrays: list[Any]) -> bool:
    """Whether the answer can go straight into `out`. One block mustn't write what another has yet to read."""
    if not (plan.takes_out and out._dtype is plan.result and out._layout.shape == plan.layout.shape):
        return False
    if not plan.is_blocked:
        return True
    return not any(np.may_share_memory(array, out._array) for array in arrays if array is not out._array)


def _check_out(out: Tensor, plan: Plan, operands: tuple[Operand, ...]) -> None:
    if require_tensor(out, "out")._storage.memory is not plan.memory:
        raise different_devices(out._memory, plan.memory)
    fits = out._layout.shape == plan.layout.shape
    if not fits and any(operand is out for operand in operands):  # any other `out` is resized
        check_fills(out, plan.layout.shape)
    if out._dtype is not plan.result:
        check_cast(plan.result, out)
    check_write(out, operands if fits else ())


def _signature(x: Operand) -> Signature:
    return (x._layout, x._dtype, x._storage.memory) if isinstance(x, TensorBase) else type(number(x, "other"))


def result_type(tensor: Operand, other: Operand) -> dtype:
    """The dtype of `tensor + other`."""
    return promote(dtypes.default, _signature(tensor), _signature(other))
