"""`x[...]` and `x[...] = value`.

Integers, slices, `None` and `...` are applied first. They only change the layout, so they give
a view. Lists, index tensors and masks then pick from that view, in `picking.py`, and that makes a copy.
"""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import dtypes, layout
from ..arguments import NUMBER_TYPES, Number, integer, number
from ..base import TensorBase, is_tensor, uninitialised
from ..errors import explained, needs_whole_number
from ..i18n import _
from ..memory import HOST
from .core import WHOLE, adopt
from .masks import masked_fill_, masked_select
from .picking import MASK_DTYPES, Pickers, dims_picked, pick, put
from .reading import is_row, read
from .write import check_write, copy_, fill_

if TYPE_CHECKING:
    from .._tensor import Tensor

_PLAIN = frozenset({int, slice, bool, type(None), type(...)})


def getitem(x: Tensor, key: Any) -> Tensor:
    if type(key) is int and x._layout.shape:  # the commonest case, and what a `for` loop does
        return x._view(layout.select(x._layout, 0, integer(key, "index")))
    if _is_mask_of(x, key):
        return masked_select(x, key)
    view, pickers = _apply_basic(x, key)
    return pick(view, pickers) if pickers else view


def setitem(x: Tensor, key: Any, value: Any) -> None:
    key = None if key is True else key  # PyTorch writes straight through this one
    if isinstance(value, (int, float, complex, np.integer)):
        _set_to_number(x, key, number(value, "value"))
    elif is_tensor(value):
        _set_to_tensor(*_apply_basic(x, key), value)
    else:
        raise TypeError(f"can't assign a {type(value).__name__} to a {x.type()}")


def _is_mask_of(x: Tensor, key: Any) -> bool:
    """Whether `key` is a bool tensor with one element for each of `x`'s, on the same device."""
    if not (isinstance(key, TensorBase) and key._dtype is dtypes.bool_ and key._layout.shape):
        return False
    return key._layout.shape == x._layout.shape and key._storage.memory is x._storage.memory


def _set_to_number(x: Tensor, key: Any, value: Number) -> None:
    if x._dtype.is_half:  # PyTorch rounds it first, so -1e9 becomes -inf where `fill_` would refuse it
        value = fill_(uninitialised((), dtypes.float64, HOST), value).to(x._dtype).item()
    if _is_mask_of(x, key):
        masked_fill_(x, key, value)
        return
    view, pickers = _apply_basic(x, key)
    if pickers:
        put(view, pickers, fill_(uninitialised((), x._dtype, HOST), value), accumulate=False)
    else:
        check_write(view)
        fill_(view, value)


def _set_to_tensor(view: Tensor, pickers: Pickers, value: Tensor) -> None:
    source = value._layout
    while source.shape[:1] == (1,):  # leading size-1 dimensions don't get in the way
        source = layout.select(source, 0, 0)
    if pickers:
        put(view, pickers, value._view(source), accumulate=False)
    elif value.ndim == 0 and value.is_cpu and view.is_cuda:
        fill_(view, value)
    elif value._layout.shape == view._layout.shape:
        copy_(view, value)
    else:
        copy_(view, value._view(layout.expand(source, view._layout.shape)))


def delitem(x: Tensor, key: Any) -> None:
    raise TypeError("Tensor does not support deleting items")


def _apply_basic(x: Tensor, key: Any) -> tuple[Tensor, Pickers]:
    """The view that the plain parts of `key` give, and the index tensors left over, by dimension."""
    current, dim, items = x._layout, 0, as_items(key)
    spare = len(current.shape) - sum(map(_dims_used, items))
    if spare < 0:
        if not current.shape:
            raise IndexError(
                "invalid index of a 0-dim tensor. Use `tensor.item()` in Python to convert a 0-dim "
                "tensor to a number"
            )
        raise IndexError(f"too many indices for tensor of dimension {x.ndim}")
    pickers = {}
    for item in items:
        if type(item) is int:
            current = layout.select(current, dim, item)
        elif type(item) is slice:
            current = layout.take_slice(current, dim, *_bounds(item))
            dim += 1
        elif item is ...:
            dim, spare = dim + spare, 0
        elif item is None or type(item) is bool:
            current = layout.unsqueeze(current, dim)
            if item is not None:
                pickers[dim] = adopt(np.zeros(int(item)), dtypes.int64, HOST)
            dim += 1
        else:
            pickers[dim] = item
            dim += _dims_used(item)
    return x._view(current), pickers


def as_items(key: Any) -> list[Any]:
    return [item if type(item) in _PLAIN else _understand(item) for item in _as_tuple(key)]


def _as_tuple(key: Any) -> Sequence[Any]:
    if isinstance(key, tuple):
        return key
    # PyTorch reads a short list of lists, such as x[[[0, 1], [2, 3]]], as x[[0, 1], [2, 3]].
    is_short_list = isinstance(key, list) and len(key) < 32
    return key if is_short_list and not all(isinstance(item, NUMBER_TYPES) for item in key) else (key,)


def _understand(item: Any) -> Any:
    """Any other part of an index, as an int, a bool or a tensor."""
    if isinstance(item, (int, np.integer)):
        return int(item)
    if not is_tensor(item) and (is_row(item) or isinstance(item, (np.ndarray, np.bool_))):
        item = read(item)
        if item._dtype not in (dtypes.int64, *MASK_DTYPES):
            item = item.long()
    if not is_tensor(item):
        raise IndexError(
            "only integers, slices (`:`), ellipsis (`...`), None and long or byte Variables are "
            f"valid indices (got {type(item).__name__})"
        )
    if not item._layout.shape and item._dtype.kind in WHOLE:
        return bool(item) if item.dtype in MASK_DTYPES else item.item()
    return item


def _dims_used(item: Any) -> int:
    if type(item) is int or type(item) is slice:
        return 1
    return dims_picked(item) if is_tensor(item) else 0


def _bounds(item: slice) -> tuple[int | None, int | None, int]:
    start, stop, step = item.start, item.stop, item.step
    try:
        start = start if start is None else operator.index(start)
        stop = stop if stop is None else operator.index(stop)
        step = 1 if step is None else operator.index(step)
    except TypeError:
        raise needs_whole_number(
            TypeError("slice indices must be integers or None or have an __index__ method")
        ) from None
    if step <= 0:
        raise explained(
            ValueError("step must be greater than zero"),
            _("The step of a slice must be 1 or more. To reverse a tensor, use x.flip(0)."),
        )
    return start, stop, step
