"""What an element-wise operation will give, worked out before any element is read.

A plan holds the device, the dtype (promotion), the shape (broadcasting) and the layout of the
result. None of these depends on the values, so plans are remembered.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from .. import dtypes, formats
from ..base import different_devices
from ..blocks import is_large
from ..dtypes import Kind, dtype
from ..layout import Layout, broadcast, is_contiguous, remember
from ..memory import HOST, Array, Memory
from .core import cast, check_kind, scalar, working

if TYPE_CHECKING:
    from .runner import Elementwise

# All that a plan needs to know of an operand: a tensor's layout, dtype and memory, or a number's type.
Signature: TypeAlias = tuple[Layout, dtype, Memory] | type
Conversion: TypeAlias = tuple[int, Callable[[Any, dtype], Array], dtype]  # which operand, how, and to what


@dataclass(slots=True, frozen=True)
class Plan:
    compute: Callable[..., Array]
    conversions: tuple[Conversion, ...]
    layout: Layout
    result: dtype
    memory: Memory
    takes_out: bool  # whether `compute` can put its answer straight into an array of ours
    is_blocked: bool  # whether the work is large enough to be cut into blocks
    numpy_allocates: bool  # whether the array that `compute` makes by itself will do as the result's storage


class _Input(NamedTuple):
    layout: Layout
    element: dtype
    memory: Memory
    is_number: bool = False


def _input(signature: Signature) -> _Input:
    if isinstance(signature, type):
        return _Input(Layout((), ()), dtypes.of_number(signature), HOST, is_number=True)
    return _Input(*signature)


@remember
def promote(default: dtype, *signatures: Signature) -> dtype:
    """The operands' common dtype. `default` is an argument so that no answer outlives a change of it."""
    inputs = list(map(_input, signatures))
    return dtypes.promote_ranked(
        [each.element for each in inputs if each.layout.shape],
        [each.element for each in inputs if not each.layout.shape and not each.is_number],
        [each.element for each in inputs if each.is_number],
    )


@remember
def plan_for(op: Elementwise, default: dtype, *signatures: Signature) -> Plan:
    inputs = list(map(_input, signatures))
    memory = _memory_of(inputs)
    shape = broadcast(*(each.layout.shape for each in inputs))

    common = promote(default, *signatures[op.masks :])
    if op.gives == "float" and common.kind < Kind.FLOAT:
        common = default
    check_kind(op.name, common, op.takes)
    result = {"bool": dtypes.bool_, "real": dtypes.to_real(common)}.get(op.gives, common)

    layouts = [each.layout for each in inputs[: op.masks]]
    for each in inputs[op.masks : len(inputs) - op.settings]:
        # PyTorch casts to a copy first, and it is the copy's strides that count.
        layouts.append(each.layout if each.element is common else formats.for_copy(each.layout))
    layout = formats.for_result(shape, layouts)

    conversions = tuple(_conversions(op, inputs, common, memory))
    takes_out = op.has_out and not result.is_half
    is_blocked = memory is HOST and is_large(math.prod(shape) * result.itemsize)
    all_contiguous = is_contiguous(layout) and all(is_contiguous(each.layout) for each in inputs)
    # For a 0-d result, NumPy gives a number rather than an array.
    numpy_allocates = takes_out and all_contiguous and memory is HOST and shape != () and not is_blocked
    return Plan(op.compute, conversions, layout, result, memory, takes_out, is_blocked, numpy_allocates)


def _memory_of(inputs: list[_Input]) -> Memory:
    """Where to work. A 0-d CPU tensor may join a GPU's tensors, as a number may."""
    found = [each.memory for each in inputs if each.layout.shape or each.memory is not HOST]
    for other in found:
        if other is not found[0]:
            raise different_devices(found[0], other)
    return found[0] if found else HOST


def _conversions(
    op: Elementwise, inputs: list[_Input], common: dtype, memory: Memory
) -> Iterator[Conversion]:
    """Each operand is rounded to the common dtype, then widened again if that has only 16 bits."""
    for position, each in enumerate(inputs):
        route = [common, working(common)]
        if position < op.masks:
            route = [dtypes.bool_]
        elif op.exact_scalar and position == len(inputs) - 1 and math.prod(each.layout.shape) == 1:
            route = [working(common)]
        is_array_here = each.memory is memory and not each.is_number
        current = each.element if is_array_here else None
        for element in route:
            if element is not current:
                yield position, scalar if current is None else cast, element
            current = element
