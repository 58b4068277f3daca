"""Pickles and copies. Tensors that share a storage share it again when they are loaded together."""

from __future__ import annotations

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
        return data._view(Layout(shape, stride, offset), kind)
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
    return unpickle, (x._storage, x._dtype, *x._layout), _added_to(x) or None


@method
def __copy__(x: Tensor) -> Tensor:
    twin = x.detach()
    vars(twin).update(_added_to(x))
    return twin
