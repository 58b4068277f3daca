"""`x[...]`, by TensorFlow's rules: negative steps work, and lists of positions don't."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from ..arguments import integer
from . import shapes
from .graph import apply
from .ops import convert_to_tensor, known, when_ranked
from .shapes import Sizes
from .tensors import Tensor

if TYPE_CHECKING:
    from ..core.tensor import Tensor as Core


def forwards(key: tuple[Any, ...], core: Core) -> tuple[tuple[Any, ...], list[int]]:
    """The core has no negative steps. This gives the same positions forwards, and the axes to flip."""
    sizes = iter(core.shape)
    items: list[Any] = []
    flipped = []
    for item in shapes.spelt_out(key, core.ndim):
        size = 1 if item is None else next(sizes)
        if isinstance(item, slice) and item.step is not None and item.step < 0:
            picked = range(size)[item][::-1]
            axes_before = [each for each in items if not isinstance(each, int)]  # an integer drops its axis
            flipped.append(len(axes_before))
            item = slice(picked.start, picked.stop, picked.step) if picked else slice(0)
        items.append(item)
    return tuple(items), flipped


def resolve_key(key: Any, tensor_value: Callable[[Any], Any]) -> tuple[Any, ...]:
    """`key` as a tuple of plain Python items, with `tensor_value` applied to each tensor in it."""

    def plain(item: Any) -> Any:
        if item is None or item is ...:
            return item
        if isinstance(item, slice):
            return slice(plain(item.start), plain(item.stop), plain(item.step))
        if isinstance(item, Tensor) and item.dtype.is_integer and not item.ndim:
            return tensor_value(item)
        if isinstance(item, int | np.integer) and not isinstance(item, bool):
            return integer(item, "index")
        raise TypeError(
            "Only integers, slices (`:`), ellipsis (`...`), tf.newaxis (`None`) and scalar "
            f"tf.int32/tf.int64 tensors are valid indices, got {item!r:.80}"
        )

    return tuple(map(plain, key if isinstance(key, tuple | list) else [key]))


def getitem(tensor: Any, key: Any) -> Any:
    x = convert_to_tensor(tensor)
    if isinstance(key, Tensor | np.ndarray) and key.dtype.name == "bool":
        return _boolean_mask(x, convert_to_tensor(key))
    return _strided_slice(x, key)


def _boolean_mask(x: Any, mask: Any) -> Any:
    def rule(sizes: Sizes, mask_sizes: Sizes) -> Sizes:
        return (None, *sizes[len(mask_sizes) :])

    return apply("boolean_mask", operator.getitem, [x, mask], lambda: when_ranked(rule, x, mask), x.dtype)


def _strided_slice(x: Any, key: Any) -> Any:
    key_tensors: list[Any] = []  # they are inputs of the operation, like `x`

    def collect(item: Any) -> Any:
        key_tensors.append(convert_to_tensor(item))
        value = known(key_tensors[-1])
        return shapes.NOT_KNOWN_YET if value is None else value

    static_key = resolve_key(key, collect)

    def rule(sizes: Sizes) -> Sizes:
        return shapes.sliced(sizes, static_key)

    def kernel(core: Core, *numbers: Core) -> Core:
        waiting = iter(numbers)
        plain_key = resolve_key(key, lambda _item: next(waiting).item()) if numbers else static_key
        items, flipped = forwards(plain_key, core)
        return core[items].flip(flipped) if flipped else core[items]

    return apply("strided_slice", kernel, [x, *key_tensors], lambda: when_ranked(rule, x), x.dtype)
