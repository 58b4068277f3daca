"""Masks: bool tensors that say which elements to take, to fill, or to choose between."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from .. import dtypes, layout
from ..arguments import Number, number
from ..base import common_memory, is_tensor, require_tensor
from ..blocks import in_blocks
from ..memory import Array, as_line
from .convert import row_major_copy
from .core import adopt, operation, scalar, values
from .picking import MASK_DTYPES
from .runner import Elementwise, Operand, result_type
from .splitting import unbind
from .views import broadcast_tensors
from .write import accepts_out, check_write, without_repeats

if TYPE_CHECKING:
    from .._tensor import Tensor

_where = Elementwise("where", np.where, masks=1)


def _check_mask(name: str, x: Tensor, mask: Tensor) -> None:
    common_memory(x, mask)
    if mask._dtype is not dtypes.bool_:
        raise RuntimeError(f"{name} only supports boolean masks, but got mask with dtype {mask.dtype.name}")


@operation
def masked_fill_(input: Tensor, mask: Tensor, value: Number | Tensor) -> Tensor:
    """Set the elements where `mask` is true to `value`, in place."""
    _check_mask("masked_fill_", input, mask)
    if is_tensor(value) and value.ndim:
        raise RuntimeError(
            f"masked_fill_ only supports a 0-dimensional value tensor, but got {value.ndim} dimension(s)."
        )
    filling = number(value, "value")
    layout.expand(mask._layout, input._layout.shape)  # the mask must broadcast to the input
    chosen = mask._array.copy()  # it may share memory with the input
    dtypes.check_fits(filling, input._dtype)
    check_write(without_repeats(input))
    in_blocks(_fill_where, input._array, chosen, scalar(filling, input._dtype), heavy=True)
    return input


def _fill_where(array: Array, chosen: Array, value: Array) -> None:
    np.copyto(array, value, where=chosen)


@operation
def masked_fill(input: Tensor, mask: Tensor, value: Number | Tensor) -> Tensor:
    """A copy, with `value` wherever `mask` is true."""
    return masked_fill_(row_major_copy(broadcast_tensors(input, mask)[0]), mask, value)


@accepts_out
def masked_select(input: Tensor, mask: Tensor) -> Tensor:
    """A vector of the elements where `mask` is true."""
    _check_mask("masked_select", input, mask)
    if mask._layout.shape != input._layout.shape:
        input, mask = broadcast_tensors(input, mask)
    if not layout.is_contiguous(input._layout):
        return adopt(input._array[mask._array], input._dtype, input._memory)
    # Quicker than `array[mask]`, which takes a decision at each element that the processor can't guess.
    (positions,) = mask._array.ravel().nonzero()
    return adopt(input._array.ravel()[positions], input._dtype, input._memory)


@accepts_out
def nonzero(input: Tensor, *, as_tuple: bool = False) -> Any:
    """The index of each non-zero element: one row each or, with `as_tuple`, one tensor for each dimension."""
    columns = as_line(values(input)).nonzero()
    count, width = len(columns[0]), len(columns) if as_tuple else input.ndim
    stored = adopt(np.concatenate(columns), dtypes.int64, input._memory)
    rows = stored._view(layout.Layout((count, width), (1, count)))  # PyTorch stores them column by column
    return unbind(rows, 1) if as_tuple else rows


def argwhere(input: Tensor) -> Any:
    """The index of each non-zero element, one row each."""
    return nonzero(input)


def where(
    condition: Tensor,
    input: Operand | None = None,
    other: Operand | None = None,
    *,
    out: Tensor | None = None,
) -> Any:
    """`input` where `condition` is true, and `other` elsewhere. With a condition alone, its true indices."""
    if input is None and other is None and out is None:
        return nonzero(condition, as_tuple=True)
    if input is None or other is None:
        raise TypeError("where() takes a condition alone, or with both input and other")
    if require_tensor(condition, "condition")._dtype not in MASK_DTYPES:
        raise RuntimeError(
            "where expected condition to be a boolean tensor, but got a tensor with dtype "
            f"{condition.dtype.legacy_name}"
        )
    for operand in (input, other):
        if not is_tensor(operand):
            dtypes.check_fits(number(operand, "other"), result_type(input, other))
    return _where.run(condition, input, other, out=out)
