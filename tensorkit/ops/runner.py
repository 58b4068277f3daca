"""The one path that every element-wise operation takes.

It works out the device, the dtype (promotion), the shape (broadcasting) and the layout of the
result. The operation itself supplies only the arithmetic.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

import numpy as np

from .. import dtypes, formats
from ..arguments import Number, number
from ..base import TensorBase, allocate, common_memory, is_tensor, own, require_tensor
from ..dtypes import Kind, dtype
from ..layout import Layout, broadcast, is_contiguous, remember
from ..memory import HOST, Array, Memory
from ..storage import out_of_memory
from .core import ANY_KIND, adopt, cast, check_kind, quiet, scalar, working
from .write import check_cast, check_fills, check_write, resize_to

if TYPE_CHECKING:
    from .._tensor import Tensor

Operand: TypeAlias = "Tensor | Number"
Signature: TypeAlias = tuple[Layout, dtype] | type  # of a tensor, or of a Python number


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
    ) -> None:
        self.name = name
        self.compute = compute  # must give a new array
        self.takes = takes
        self.gives = gives
        self.masks = masks  # how many leading operands stay bool, out of the promotion
        self.settings = settings  # how many trailing numbers have no say in the layout
        self.exact_scalar = exact_scalar  # whether a last, single number skips rounding to 16 bits
        self.is_ufunc = isinstance(compute, np.ufunc)

    def __call__(self, *operands: Operand, out: Tensor | None = None) -> Tensor:
        try:
            return quiet.copy().run(_run, self, list(operands), out)
        except MemoryError as error:
            raise out_of_memory(error) from None


class Plan(NamedTuple):
    common: dtype  # what the operands are cast to
    result: dtype
    layout: Layout
    writes_directly: bool  # whether NumPy can put its answer straight into the result
    is_row_major: bool


def _run(op: Elementwise, operands: list[Any], out: Tensor | None) -> Tensor:
    memory = HOST
    signatures: list[Signature] = []
    for position, operand in enumerate(operands):
        if isinstance(operand, TensorBase):
            signatures.append((operand._layout, operand._dtype))
            if operand._storage.memory is not HOST:
                memory = _gpu_of(operands)
        else:
            operands[position] = operand = number(operand, "other" if position else "input")
            signatures.append(type(operand))
    common, result, layout, writes_directly, is_row_major = _plan(op, dtypes.default, *signatures)
    if out is not None:
        _check_out(out, result, layout, operands, memory)

    arrays = [_as_array(operand, common, memory) for operand in operands[op.masks :]]
    if common.is_half:
        arrays = [cast(array, dtypes.float32) for array in arrays]
        if op.exact_scalar and arrays[-1].size == 1:
            arrays[-1] = _as_array(operands[-1], dtypes.float32, memory)
    if op.masks:
        arrays[:0] = [_as_array(mask, dtypes.bool_, memory) for mask in operands[: op.masks]]

    if out is not None and not (writes_directly and out._dtype is result):
        answer = cast(cast(op.compute(*arrays), result), out._dtype)
        resize_to(out, layout)._array[...] = answer
        return out
    if not writes_directly:
        return adopt(op.compute(*arrays), result, memory, layout)
    if out is not None:
        target = resize_to(out, layout)
    elif is_row_major:
        target = own(memory.library.empty(layout.shape, result.numpy), layout, result, memory)
    else:
        target = allocate(layout, result, memory)
    op.compute(*arrays, out=target._array)
    return target


@remember
def _plan(op: Elementwise, default: dtype, *signatures: Signature) -> Plan:
    """Everything that doesn't depend on the values, so that it can be remembered."""
    layouts = [Layout((), ()) if isinstance(each, type) else each[0] for each in signatures]
    shape = broadcast(*(each.shape for each in layouts))
    common = _promote(signatures[op.masks :])
    if op.gives == "float" and common.kind < Kind.FLOAT:
        common = default
    check_kind(op.name, common, op.takes)
    result = {"bool": dtypes.bool_, "real": dtypes.to_real(common)}.get(op.gives, common)
    for position, each in enumerate(signatures[op.masks :], op.masks):
        if not isinstance(each, type) and each[1] is not common:  # PyTorch casts to a copy first
            layouts[position] = formats.for_copy(each[0])
    layout = formats.for_result(shape, layouts[: len(layouts) - op.settings])
    return Plan(common, result, layout, op.is_ufunc and working(result) is result, is_contiguous(layout))


def _promote(signatures: tuple[Signature, ...]) -> dtype:
    tensors = [each for each in signatures if not isinstance(each, type)]
    return dtypes.promote_ranked(
        [element for layout, element in tensors if layout.shape],
        [element for layout, element in tensors if not layout.shape],
        [dtypes.of_number(each) for each in signatures if isinstance(each, type)],
    )


def result_type(tensor: Operand, other: Operand) -> dtype:
    """The dtype of `tensor + other`."""
    pair = (tensor, other)
    return _promote(tuple((x._layout, x._dtype) if is_tensor(x) else type(number(x, "other")) for x in pair))


def _gpu_of(operands: list[Any]) -> Memory:
    """The GPU to work on. A 0-d CPU tensor may join in, as a number may."""
    return common_memory(*(x for x in operands if is_tensor(x) and (x.ndim or x.is_cuda)))


def _as_array(operand: Operand, element: dtype, memory: Memory) -> Array:
    if not isinstance(operand, TensorBase):
        return scalar(operand, element)
    array = operand._array if operand._dtype is element else cast(operand._array, element)
    return array if operand._storage.memory is memory else array[()]


def _check_out(out: Tensor, result: dtype, layout: Layout, operands: list[Any], memory: Memory) -> None:
    if require_tensor(out, "out")._storage.memory is not memory:
        common_memory(out, *filter(is_tensor, operands))
    fits = out._layout.shape == layout.shape
    if not fits and any(operand is out for operand in operands):  # any other `out` is resized
        check_fills(out, layout.shape)
    if result is not out._dtype:
        check_cast(result, out)
        if operands[0] is out and out.is_complex() and result.is_floating_point:
            raise RuntimeError("In-place abs is not supported for complex tensors.")
    check_write(out, *(operands if fits else ()))
