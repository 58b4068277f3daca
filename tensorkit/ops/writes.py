"""Writing values into an existing tensor. A new tensor is filled by the same plans."""

from __future__ import annotations

from functools import partial
from operator import methodcaller
from typing import Any

from ..arguments import Ints, Number, spread
from ..core import dtypes, layout
from ..core.devices import HOST
from ..core.dispatch import operation
from ..core.dtypes import Array
from ..core.plans import WORTH_ALLOCATING, Compute, Fill, Plan, SharedSlots, check_fills
from ..core.sketch import Operand, Sketch, sketch_of
from ..core.tensor import Tensor


def fitted(value: Sketch, dtype: dtypes.dtype, target: Sketch) -> Sketch:
    """A number, or a 0-d tensor read as one, which must be within the range of `dtype`."""

    def check(given: Any) -> Array:
        number = given if value.is_number else given.item()
        dtypes.check_fits(number, dtype)
        return target.memory.scalar(number, dtype)

    return value.moved(HOST, "item()").then(check, sketch_of((), (), dtype, target.memory))


def filled(x: Sketch, value: Number) -> Plan:
    """`fill_`, for a new tensor."""
    dtypes.check_fits(value, x.dtype)
    return Fill(partial(x.memory.fill, x.memory.scalar(value, x.dtype)), x, whole=())


@operation(function=False)
def fill_(input: Sketch, value: Operand) -> Plan:
    """Set every element to `value`, in place."""
    return filling(input, value, "allowed")


def filling(input: Sketch, value: Sketch, shared_slots: SharedSlots) -> Plan:
    if value.ndim:
        raise RuntimeError(
            f"fill_ only supports 0-dimension value tensor but got tensor with {value.ndim} dimensions."
        )
    whole = () if value.memory is HOST else None
    if value.is_number:
        value = fitted(value, input.dtype, input)
    elif value.memory is HOST:
        value = value.as_scalar(input.dtype, input.memory)
    else:
        value = value.cast(input.dtype).moved(input.memory, "fill_()")
    once, fill = (*(slice(None if step else 1) for step in input.stride), ...), input.memory.fill
    # An expanded dimension needs only one write.
    target = input.then(lambda array: array[once]) if 0 in input.stride else input
    return Fill(fill, target, [value], whole=whole, reads="first", shared_slots=shared_slots)


@operation(function=False)
def zero_(input: Tensor) -> Tensor:
    """Set every element to zero, in place."""
    return input.fill_(0)


@operation(function=False)
def copy_(input: Sketch, src: Operand, non_blocking: bool = False) -> Plan:
    """Copy the values of `src` into this tensor. They are broadcast, cast and moved as needed."""
    if src.is_number:
        return fill_(input, src)
    check_fills(input, layout.broadcast(input.shape, src.shape))
    if src.memory is not input.memory:
        return Fill(store, input, [src.cast(input.dtype).moved(input.memory, "copy_()")])
    if input.position < 0 and input.numel < WORTH_ALLOCATING and src.shape == input.shape:
        copy = methodcaller("copy", "C" if input.is_contiguous else "K")
        return Compute(
            copy if src.dtype is input.dtype else dtypes.caster(src.dtype.numpy, input.dtype), [src], input
        )
    is_plain = isinstance(
        dtypes.caster(src.dtype.numpy, input.dtype), methodcaller
    )  # then NumPy casts as it stores
    return Fill(store, input, [src if is_plain else src.cast(input.dtype)], whole=(), reads="to copy")


def store(source: Array, out: Array) -> None:
    out[...] = source


@operation(function=False)
def resize_(input: Tensor, *size: Ints) -> Tensor:
    """Change the shape in place, ignoring the old strides. Any new elements are uninitialised."""
    return input._resize(layout.row_major(spread(size, "size")))


@operation(function=False)
def resize_as_(input: Tensor, the_template: Tensor) -> Tensor:
    """`resize_` to the shape of another tensor."""
    return input.resize_(the_template.shape)
