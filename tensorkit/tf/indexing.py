"""`x[...]`, by TensorFlow's rules: negative steps work, and lists of positions don't."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from ..arguments import integer
from . import shapes
from .graph import Tensor, apply
from .ops import convert_to_tensor, known, when_ranked

if TYPE_CHECKING:
    from .._tensor import Tensor as Core


def forwards(key: tuple[Any, ...], core: Core) -> tuple[tuple[Any, ...], list[int]]:
    """The core has no negative steps. This gives the same positions forwards, and the axes to flip."""
    sizes, items, flipped = iter(core.shape), list[Any](), []
    for item in shapes.spelt_out(key, core.ndim):
        size = 1 if item is None else next(sizes)
        if isinstance(item, slice) and item.step is not None and item.step < 0:
            picked = range(size)[item][::-1]
            flipped.append(sum(not isinstance(each, int) for each in items))
            item = slice(picked.start, picked.stop, picked.step) if picked else slice(0)
        items.append(item)
    return tuple(items), flipped


def resolve_key(key: Any, tensor_value: Callable[[Any], Any]) -> tuple[Any, ...]:
    """`key` as a tuple of plain Python items, with `tensor_value` applied to each tensor in it."""

    def plain(item: Any) -> Any:
        if isinstance(item, slice):
            return slice(plain(item.start), plain(item.stop), plain(item.step))
        if isinstance(item, Tensor) and item.dtype.is_integer and not item.ndim:
            return tensor_value(item)
        if isinstance(item, int | np.integer) and not isinstance(item, bool):
            return integer(item, "index")
        if item is None or item is ...:
            return item
        raise TypeError(
            "Only integers, slices (`:`), ellipsis (`...`), tf.newaxis (`None`) and scalar "
            f"tf.int32/tf.int64 tensors are valid indices, got {item!r:.80}"
        )

    return tuple(map(plain, key if isinstance(key, tuple | list) else [key]))


def getitem(tensor: Any, key: Any) -> Any:
    x = convert_to_tensor(tensor)
    if isinstance(key, Tensor | np.ndarray) and key.dtype.name == "bool":
        mask = convert_to_tensor(key)
        return apply(
            "boolean_mask",
            lambda core, chosen: core[chosen],
            [x, mask],
            lambda: when_ranked(lambda a, b: (None, *a[len(b) :]), x, mask),
            x.dtype,
        )
    found: list[Any] = []

    def note(item: Any) -> Any:
        found.append(convert_to_tensor(item))
        return "not known yet" if known(found[-1]) is None else known(found[-1])

    static_key = resolve_key(key, note)

    def kernel(core: Core, *numbers: Core) -> Core:
        waiting = iter(numbers)
        items, flipped = forwards(resolve_key(key, lambda _item: next(waiting).item()), core)
        return core[items].flip(flipped) if flipped else core[items]

    return apply(
        "strided_slice",
        kernel,
        [x, *found],
        lambda: when_ranked(lambda sizes: shapes.sliced(sizes, static_key), x),
        x.dtype,
    )
