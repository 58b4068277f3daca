"""Pickles and copies. Tensors that share a storage share it again when they are loaded together."""

from __future__ import annotations

import copy
import copyreg
from typing import Any

import numpy as np

from ..core import dtypes
from ..core.devices import memory_of
from ..core.dispatch import method
from ..core.layout import Layout, Shape
from ..core.sketch import sketch_of
from ..core.storage import Storage
from ..core.tensor import Tensor, adopt


def unpickle(
    data: bytes | Tensor, kind: Any, shape: Shape = (), stride: Shape = (), offset: int = 0
) -> Tensor:
    """What a pickle calls: first with a storage's bytes and device, then with that, a dtype and a layout."""
    if isinstance(data, Tensor):
        return data._view(Layout(shape, stride, offset), kind).detach()
    content = np.frombuffer(bytearray(data), np.uint8)
    return adopt(content, sketch_of(content.shape, (1,), dtypes.uint8, memory_of(kind)))


unpickle.__module__ = "tensorkit"


def _pickled(storage: Storage) -> Any:
    return unpickle, (storage.memory.to_host(storage.bytes()).tobytes(), str(storage.memory.device))


copyreg.pickle(Storage, _pickled)


def _added_to(x: Tensor) -> dict[str, Any]:
    """The attributes that the user gave it."""
    return {name: value for name, value in vars(x).items() if name not in Tensor.__annotations__}


@method
def __reduce__(x: Tensor) -> tuple[Any, ...]:
    state = _added_to(x) or None
    if x.requires_grad:  # the second part of a state is set one attribute at a time
        return unpickle, (x._storage, x._dtype, *x._layout), (state, {"requires_grad": True})
    return unpickle, (x._storage, x._dtype, *x._layout), state


@method
def __deepcopy__(x: Tensor, memo: dict[int, Any]) -> Tensor:
    if not x.is_leaf:
        raise RuntimeError(
            "Only Tensors created explicitly by the user (graph leaves) support the deepcopy "
            "protocol at the moment."
        )
    twin = memo[id(x)] = unpickle(copy.deepcopy(x._storage, memo), x._dtype, *x._layout)  # type: ignore[arg-type]
    vars(twin).update(copy.deepcopy(_added_to(x), memo))
    twin.requires_grad_(x.requires_grad).grad = copy.deepcopy(x.grad, memo)
    return twin


@method
def __copy__(x: Tensor) -> Tensor:
    twin = x.detach().requires_grad_(x.requires_grad)
    vars(twin).update(_added_to(x))
    return twin
