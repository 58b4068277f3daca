"""`x[...]` and `x[...] = value`.

Integers, slices, `None` and `...` are applied first. They only change the layout, so they give
a view. Lists, index tensors and masks then pick from that view, in `picking.py`, and that makes a copy.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import repeat
from types import EllipsisType
from typing import Any

import numpy as np

import tensorkit as torch

from ..arguments import NUMBER_TYPES
from ..core import dtypes, layout
from ..core.devices import HOST
from ..core.dispatch import door, method
from ..core.dtypes import WHOLE
from ..core.plans import Call, Operands, Plan, View
from ..core.sketch import Operand, Sketch, sketch_of
from ..core.tensor import Tensor, view_of
from ..errors import explained, needs_whole_number
from ..i18n import _
from .picking import MASK_DTYPES, Pickers, dims_picked, pick, put
from .reading import is_row, read
from .writes import copy_, filling

_ASSIGNABLE: Any = (int, float, complex, np.integer)
_PLAIN = frozenset({int, slice, type(None), EllipsisType})


@method
def __getitem__(x: Tensor, key: Any) -> Tensor:
    """A view, for integers, slices, `None` and `...`. A copy, for lists, index tensors and masks."""
    if type(key) in _PLAIN:
        return _view(x, key)
    if type(key) is tuple and _PLAIN.issuperset(map(type, key)):
        return _view(x, *key)
    if _is_mask_of(x, key) and x._history is None:  # the shortcut would give a gradient's node another name
        return x.masked_select(key)
    view, pickers = _view_and_pickers(x, key)
    return pick(view, pickers) if pickers else view


@method
def __setitem__(x: Tensor, key: Any, value: Any) -> None:
    """Write `value`, a number or a tensor, to the elements that `x[key]` would read."""
    if isinstance(value, _ASSIGNABLE):
        if x._dtype.is_half:  # PyTorch rounds it first, so -1e9 becomes -inf where `fill_` would refuse it
            value = torch.full((), value, dtype=dtypes.float64, device="cpu").to(x._dtype).item()
        if _is_mask_of(x, key) and x._history is None:
            x.masked_fill_(key, value)
            return
    elif not isinstance(value, Tensor):
        raise TypeError(f"can't assign a {type(value).__name__} to a {x.type()}")
    view, pickers = _view_and_pickers(x, None if key is True else key)  # PyTorch writes straight through True
    if not pickers:
        _assign(view, value)
    elif isinstance(value, Tensor):
        put(view, pickers, value.view(_without_leading_ones(value._layout).shape), accumulate=False)
    else:
        put(view, pickers, torch.empty((), dtype=x._dtype, device="cpu").fill_(value), accumulate=False)


@method
def __delitem__(x: Tensor, key: Any) -> None:
    raise TypeError("Tensor does not support deleting items")


@door
def _view(input: Sketch, *items: Operand | slice | EllipsisType | None) -> Plan:
    """Integers and slices are operands, so that one plan serves a whole loop. It knows where each applies."""
    whole, dim, integers, slices = input.layout, 0, [], []
    spare = _spare_dims(input.ndim, sum(isinstance(item, Sketch) for item in items))
    for item in items:
        if item is ...:
            dim, spare = dim + spare, 0
        elif not isinstance(item, Sketch):
            whole, dim = layout.unsqueeze(whole, dim), dim + 1
        elif item.is_number:
            integers.append((item.position, dim, whole.shape[dim], whole.stride[dim]))
            whole = layout.drop_dims(whole, [dim])
        else:
            slices.append((item.position, dim))
            dim += 1
    unsliced = input.new(whole)

    def run(operands: Operands) -> Tensor:
        x = operands[0]
        offset = x._layout.offset
        for place, axis, size, step in integers:
            offset += layout.position(operands[place], axis, size) * step
        if not slices:
            return view_of(x, unsliced, offset)
        shape, stride = list(whole.shape), list(whole.stride)
        for place, axis in slices:
            picked = _picked(operands[place], shape[axis])
            offset += picked.start * stride[axis]
            shape[axis], stride[axis] = len(picked), stride[axis] * picked.step
        return view_of(x, sketch_of(tuple(shape), tuple(stride), x._dtype, input.memory), offset)

    return Call(run)


@door
def _assign(input: Sketch, value: Operand) -> Plan:
    if value.is_number or (not value.ndim and value.memory is HOST and input.memory is not HOST):
        return filling(input, value, "refused" if value.is_number else "allowed")
    if value.shape != input.shape:
        expanded = View(value, layout.expand(_without_leading_ones(value.layout), input.shape))
        return Call(lambda operands: operands[0].copy_(expanded.run(operands)))
    return copy_(input, value)


def _without_leading_ones(source: layout.Layout) -> layout.Layout:
    while source.shape[:1] == (1,):
        source = layout.select(source, 0, 0)
    return source


def _is_mask_of(x: Tensor, key: Any) -> bool:
    """Whether `key` is a bool tensor with one element for each of `x`'s, on the same device."""
    if not (type(key) is Tensor and key._dtype is dtypes.bool_ and key._layout.shape):
        return False
    return key._layout.shape == x._layout.shape and key._storage.memory is x._storage.memory


def _spare_dims(ndim: int, used: int) -> int:
    """How many dimensions `...` stands for."""
    if used > ndim == 0:
        raise IndexError(
            "invalid index of a 0-dim tensor. Use `tensor.item()` in Python to convert a 0-dim "
            "tensor to a number"
        )
    if used > ndim:
        raise IndexError(f"too many indices for tensor of dimension {ndim}")
    return ndim - used


def _view_and_pickers(x: Tensor, key: Any) -> tuple[Tensor, Pickers]:
    """The view that the plain parts of `key` give, and the index tensors left over, by dimension."""
    if type(key) in _PLAIN:
        return _view(x, key), {}
    items = [key] if type(key) is Tensor and key._layout.shape else as_items(key)
    if len(items) == 1 and type(items[0]) is Tensor and dims_picked(items[0]) <= len(x._layout.shape):
        return x, {0: items[0]}
    if _PLAIN.issuperset(map(type, items)):
        return _view(x, *items), {}
    used = [dims_picked(item) if isinstance(item, Tensor) else type(item) in (int, slice) for item in items]
    spare, dim, pickers = _spare_dims(x.ndim, sum(used)), 0, {}
    plain: list[Any] = []
    for item, count in zip(items, used, strict=True):
        if type(item) is bool:  # a new dimension, from which its one position is picked, or none
            pickers[dim], item = torch.zeros(int(item), dtype=dtypes.int64, device="cpu"), None
        if isinstance(item, Tensor):
            pickers[dim] = item
            plain, dim = plain + [slice(None)] * count, dim + count
        else:
            plain.append(item)
            dim, spare = (dim + spare, 0) if item is ... else (dim + (type(item) is not int), spare)
    return _view(x, *plain), pickers


def as_items(key: Any) -> list[Any]:
    return [item if type(item) in _PLAIN else _understand(item) for item in _as_tuple(key)]


def _as_tuple(key: Any) -> Sequence[Any]:
    if isinstance(key, tuple):
        return key
    # PyTorch reads a short list of lists, such as x[[[0, 1], [2, 3]]], as x[[0, 1], [2, 3]].
    is_short_list = isinstance(key, list) and len(key) < 32
    return key if is_short_list and not all(map(isinstance, key, repeat(NUMBER_TYPES))) else (key,)


def _understand(item: Any) -> Any:
    """Any other part of an index, as an int, a bool or a tensor."""
    if isinstance(item, (int, np.integer)):
        return item if isinstance(item, bool) else int(item)
    if not isinstance(item, Tensor) and (is_row(item) or isinstance(item, (np.ndarray, np.bool_))):
        item = read(item)
        if item._dtype not in (dtypes.int64, *MASK_DTYPES):
            item = item.long()
    if not isinstance(item, Tensor):
        raise IndexError(
            "only integers, slices (`:`), ellipsis (`...`), None and long or byte Variables are "
            f"valid indices (got {type(item).__name__})"
        )
    if not item._layout.shape and item._dtype.kind in WHOLE:
        return bool(item) if item.dtype in MASK_DTYPES else item.item()
    return item


def _picked(item: slice, size: int) -> range:
    """The positions that a slice picks."""
    try:
        if item.step is None or item.step > 0:
            return range(size)[item]
    except TypeError:
        raise needs_whole_number(
            TypeError("slice indices must be integers or None or have an __index__ method")
        ) from None
    raise explained(
        ValueError("step must be greater than zero"),
        _("The step of a slice must be 1 or more. To reverse an axis, use x.flip(axis)."),
    )
