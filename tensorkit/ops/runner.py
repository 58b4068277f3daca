"""The one path that every element-wise operation takes.

It first makes a plan: the device, the dtype (promotion), the shape (broadcasting) and the layout
of the result. Then it follows the plan. The operation itself supplies only the arithmetic.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np

from .. import dtypes, formats
from ..arguments import Number, number
from ..base import TensorBase, allocate, different_devices, own, require_tensor
from ..blocks import in_blocks, is_large
from ..dtypes import Kind, dtype
from ..layout import Layout, broadcast, is_contiguous, remember
from ..memory import HOST, Array, Memory
from ..storage import out_of_memory
from .core import ANY_KIND, adopt, cast, check_kind, quiet, scalar, store, working
from .write import check_cast, check_fills, check_write, resize_to

if TYPE_CHECKING:
    from .._tensor import Tensor

Operand: TypeAlias = "Tensor | Number"
# All that a plan needs to know of an operand: a tensor's layout, dtype and memory, or a number's type.
Signature: TypeAlias = tuple[Layout, dtype, Memory] | type
Conversion: TypeAlias = tuple[int, Callable[[Any, dtype], Array], dtype]  # which operand, how, and to what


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
        self.has_out = has_out or isinstance(compute, np.ufunc)  # whether `compute` takes `out=`

    def run(self, *operands: Operand, out: Tensor | None = None) -> Tensor:
        signatures: list[Signature] = []
        arrays = []
        for operand in operands:
            if isinstance(operand, TensorBase):
                signatures.append((operand._layout, operand._dtype, operand._storage.memory))
                arrays.append(operand._array)
            else:
                value = number(operand, "other" if arrays else "input")
                signatures.append(type(value))
                arrays.append(value)
        plan = _plan(self, dtypes.default, *signatures)
        if out is not None:
            _check_out(out, plan, operands)
        try:
            return quiet.copy().run(_follow, plan, arrays, out)
        except MemoryError as error:
            raise out_of_memory(error) from None


@dataclass(slots=True, frozen=True)
class Plan:
    """Everything about one call that doesn't depend on the values, so that it can be remembered."""

    compute: Callable[..., Array]
    conversions: tuple[Conversion, ...]
    layout: Layout
    result: dtype
    memory: Memory
    is_direct: bool  # whether `compute` can put its answer straight into an array of ours
    is_blocked: bool  # whether the work is large enough to be cut into blocks
    is_plain: bool  # whether the array that `compute` makes by itself will do as the result's storage


def _follow(plan: Plan, arrays: list[Any], out: Tensor | None) -> Tensor:
    if out is None:
        if plan.is_plain:
            answer = plan.compute(*_converted(plan, arrays))
            return own(answer, plan.layout, plan.result, plan.memory)
        if not (plan.is_direct or plan.is_blocked):
            return adopt(plan.compute(*_converted(plan, arrays)), plan.result, plan.memory, plan.layout)
        out = allocate(plan.layout, plan.result, plan.memory)
    elif not _can_fill(out, plan, arrays):
        answer = _follow(plan, arrays, None)._array
        store(resize_to(out, plan.layout)._array, answer, out._dtype)
        return out
    if plan.is_blocked:
        in_blocks(partial(_fill, plan), out._array, *arrays)
    else:
        plan.compute(*_converted(plan, arrays), out=out._array)
    return out


def _converted(plan: Plan, arrays: list[Any]) -> list[Array]:
    for position, convert, element in plan.conversions:
        arrays[position] = convert(arrays[position], element)
    return arrays


def _fill(plan: Plan, target: Array, *blocks: Array) -> None:
    arrays = _converted(plan, list(blocks))
    if plan.is_direct:
        plan.compute(*arrays, out=target)
    else:
        target[...] = cast(plan.compute(*arrays), plan.result)


def _can_fill(out: Tensor, plan: Plan, arrays: list[Any]) -> bool:
    """Whether the answer can go straight into `out`. One block mustn't write what another has yet to read."""
    if not (plan.is_direct and out._dtype is plan.result and out._layout.shape == plan.layout.shape):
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


@remember
def _plan(op: Elementwise, default: dtype, *signatures: Signature) -> Plan:
    memory = _memory_of(signatures)
    given = [Layout((), ()) if isinstance(each, type) else each[0] for each in signatures]
    shape = broadcast(*(each.shape for each in given))
    common = _promote(default, *signatures[op.masks :])
    if op.gives == "float" and common.kind < Kind.FLOAT:
        common = default
    check_kind(op.name, common, op.takes)
    result = {"bool": dtypes.bool_, "real": dtypes.to_real(common)}.get(op.gives, common)
    layouts = given.copy()
    for position, each in enumerate(signatures[op.masks :], op.masks):
        if not isinstance(each, type) and each[1] is not common:  # PyTorch casts to a copy first
            layouts[position] = formats.for_copy(each[0])
    layout = formats.for_result(shape, layouts[: len(layouts) - op.settings])

    routes = [[dtypes.bool_]] * op.masks + [[common, working(common)]] * (len(signatures) - op.masks)
    if op.exact_scalar and math.prod(layouts[-1].shape) == 1:
        routes[-1] = [working(common)]
    conversions = tuple(_conversions(signatures, routes, memory))
    is_direct = op.has_out and not result.is_half
    is_blocked = memory is HOST and is_large(math.prod(shape) * result.itemsize)
    is_row_major = bool(shape) and all(map(is_contiguous, [layout, *given]))  # NumPy has no 0-d results
    is_plain = is_direct and is_row_major and memory is HOST and not is_blocked
    return Plan(op.compute, conversions, layout, result, memory, is_direct, is_blocked, is_plain)


def _conversions(
    signatures: Iterable[Signature], routes: list[list[dtype]], memory: Memory
) -> Iterator[Conversion]:
    """The steps that take each operand through the dtypes on its route."""
    for position, (each, route) in enumerate(zip(signatures, routes, strict=True)):
        current = None if isinstance(each, type) or each[2] is not memory else each[1]
        for element in route:
            if element is not current:
                yield position, cast if current else scalar, element
            current = element


def _memory_of(signatures: Iterable[Signature]) -> Memory:
    """Where to work. A 0-d CPU tensor may join a GPU's tensors, as a number may."""
    tensors = [each for each in signatures if not isinstance(each, type)]
    found = [memory for layout, _, memory in tensors if layout.shape or memory is not HOST]
    for other in found:
        if other is not found[0]:
            raise different_devices(found[0], other)
    return found[0] if found else HOST


@remember
def _promote(default: dtype, *signatures: Signature) -> dtype:
    """`default` is an argument so that nothing is remembered from before it changed."""
    tensors = [each for each in signatures if not isinstance(each, type)]
    return dtypes.promote_ranked(
        [element for layout, element, _ in tensors if layout.shape],
        [element for layout, element, _ in tensors if not layout.shape],
        [dtypes.of_number(each) for each in signatures if isinstance(each, type)],
    )


def _signature(x: Operand) -> Signature:
    return (x._layout, x._dtype, x._storage.memory) if isinstance(x, TensorBase) else type(number(x, "other"))


def result_type(tensor: Operand, other: Operand) -> dtype:
    """The dtype of `tensor + other`."""
    return _promote(dtypes.default, _signature(tensor), _signature(other))
