"""Older spellings that tutorials still use: `Tensor(2, 3)`, `FloatTensor`, `x.type()` and `x.storage()`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

import tensorkit as torch

from ..core import dtypes
from ..core.devices import Place
from ..core.devices import device as Device
from ..core.dispatch import method, named
from ..core.dtypes import dtype as DType
from ..core.layout import row_major
from ..core.tensor import Tensor, is_tensor
from ..size import Size
from .reading import as_tensor, is_row


def construct(args: tuple[Any, ...], dtype: DType, device: Place) -> Tensor:
    """Integers are read as sizes, and the result is uninitialised. A list is read as data."""
    if len(args) != 1 or isinstance(args[0], int | np.integer | Size):
        return torch.empty(*args or (0,), dtype=dtype, device=device)
    (data,) = args
    if is_tensor(data):
        if data.dtype is not dtype:
            raise TypeError(f"expected a tensor of dtype {dtype} (got {data.dtype})")
        return data.detach()
    if isinstance(data, str) or not (is_row(data) or isinstance(data, np.ndarray)):
        raise TypeError(f"new(): data must be a sequence (got {type(data).__name__})")
    return as_tensor(data, dtype, device)


@method
def __new__(cls: type[Tensor], *args: Any, device: Place = None) -> Tensor:
    is_alias = len(args) == 1 and isinstance(args[0], Tensor)
    made: Tensor = args[0].detach() if is_alias else construct(args, dtypes.default, device)
    made.__class__ = cls
    return made


@method
def new(input: Tensor, *args: Any) -> Tensor:
    """`Tensor(...)`, with this tensor's dtype and device."""
    return construct(args, input.dtype, input.device)


class TensorType:
    """A name such as `torch.FloatTensor`, which stands for a dtype and a kind of device."""

    def __init__(self, dtype: DType, *, is_cuda: bool = False) -> None:
        self.dtype, self.is_cuda = dtype, is_cuda
        self.name = f"torch.{'cuda.' if is_cuda else ''}{dtype.legacy_name}Tensor"
        self.__doc__ = f"Makes a {dtype.name} tensor: from a list, or uninitialised from sizes."

    def __call__(self, *args: Any) -> Tensor:
        return construct(args, self.dtype, "cuda" if self.is_cuda else "cpu")

    def __instancecheck__(self, instance: object) -> bool:
        return is_tensor(instance) and instance.dtype is self.dtype and instance.is_cuda == self.is_cuda

    def __repr__(self) -> str:
        return f"<class '{self.name}'>"


@method
@named("type", 'The old name of the tensor\'s type, such as "torch.FloatTensor". Given a type, it converts.')
def _type(
    input: Tensor, dtype: DType | TensorType | type | str | None = None, non_blocking: bool = False
) -> Any:
    if dtype is None:
        return TensorType(input.dtype, is_cuda=input.is_cuda).name
    if dtype in (type(input), "torch.Tensor"):
        dtype = TensorType(dtypes.default)
    if isinstance(dtype, str):
        known = (TensorType(each, is_cuda=is_cuda) for each in dtypes.ALL for is_cuda in (False, True))
        name, dtype = dtype, next((each for each in known if each.name == dtype), None)
        if dtype is None:
            raise ValueError(f"invalid type: '{name}'")
    if isinstance(dtype, TensorType):
        place = input.device if dtype.is_cuda == input.is_cuda else "cuda" if dtype.is_cuda else "cpu"
        return input.to(place, dtype.dtype)
    if not isinstance(dtype, DType):
        raise TypeError("dtype must be a type, str, or dtype object")
    return input.to(dtype)


class UntypedStorage:
    """All of a tensor's storage, as bytes, including those that the tensor doesn't use."""

    def __init__(self, owner: Tensor, dtype: DType) -> None:
        self._owner, self._dtype = owner.detach(), dtype

    def _slots(self) -> Tensor:
        return self._owner._view(row_major((len(self),)), self._dtype)

    @property
    def device(self) -> Device:
        return self._owner._storage.memory.device

    def nbytes(self) -> int:
        return int(self._owner._storage.buffer.nbytes)

    def element_size(self) -> int:
        return self._dtype.itemsize

    def size(self) -> int:
        return self.nbytes() // self.element_size()

    def data_ptr(self) -> int:
        """The memory address of the storage. Tensors that share a storage agree on it."""
        return self._owner._storage.address()

    def tolist(self) -> Any:
        return self._slots().tolist()

    __len__ = size

    def __iter__(self) -> Iterator[Any]:
        yield from self.tolist()

    def __getitem__(self, slot: int) -> Any:
        return self._slots()[slot].tolist()

    def __setitem__(self, slot: int, value: Any) -> None:
        self._slots()[slot] = value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, UntypedStorage) and other._owner._storage is self._owner._storage

    def __hash__(self) -> int:
        return id(self._owner._storage)

    def _settings(self) -> str:
        return f"device={self.device}"

    def __repr__(self) -> str:
        slots = "\n ".join(map(str, self))
        return f" {slots}\n[torch.storage.{type(self).__name__}({self._settings()}) of size {len(self)}]"


class TypedStorage(UntypedStorage):
    """All of a tensor's storage, as elements of its dtype."""

    @property
    def dtype(self) -> DType:
        return self._dtype

    def _settings(self) -> str:
        return f"dtype={self.dtype}, device={self.device}"


@method
def storage(input: Tensor) -> TypedStorage:
    """The whole storage behind this tensor, slot by slot."""
    return TypedStorage(input, input.dtype)


@method
def untyped_storage(input: Tensor) -> UntypedStorage:
    """The whole storage behind this tensor, byte by byte."""
    return UntypedStorage(input, dtypes.uint8)
