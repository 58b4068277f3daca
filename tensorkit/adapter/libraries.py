"""Reading the facts of each library's tensors."""

from __future__ import annotations

import ctypes
import sys
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

import tensorkit

from .. import tf
from ..autograd.modes import no_grad
from ..core.dtypes import Array
from ..core.layout import Layout
from ..core.tensor import is_tensor
from ..i18n import _
from ..tf.dtypes import Strings
from ..tf.tensors import EagerTensor
from .facts import UNKNOWN, Facts, Index


class Unreadable(TypeError):
    """Something that has no storage and layout of its own."""


@dataclass(eq=False, kw_only=True)
class TensorkitFacts(Facts):
    core: Any  # the value itself, or the tensor inside one of tensorkit.tf's

    def bytes_at(self, positions: Array | slice) -> Array:
        memory = self.core._storage.memory
        key = positions if isinstance(positions, slice) else memory.library.asarray(positions)
        return memory.to_host(self.core._storage.bytes()[key])

    def decode(self, raw: Array) -> list[Any]:
        element = self.core.dtype
        numbers = raw.view(element.numpy)
        if isinstance(element, Strings):
            table = element.table
            return [table[each].decode(errors="replace") for each in numbers.tolist()]
        return list((numbers.astype(np.float32) if element.is_half else numbers).tolist())

    def to_numpy(self, key: Any) -> Array:
        array = self.core._storage.memory.to_host(self.core._array[key])
        return array.astype(np.float32) if self.core.dtype.is_half else array

    def write(self, index: Index, number: Any) -> None:
        with no_grad():
            super().write(index, number)

    def version(self) -> int:
        return int(self.core._storage.writes)


class PyTorchFacts(Facts):
    def bytes_at(self, positions: Array | slice) -> Array:
        torch, device = sys.modules["torch"], self.device
        whole = torch.empty(0, dtype=torch.uint8, device=device).set_(self.value.untyped_storage())
        if isinstance(positions, slice):  # a copy, because NumPy would pin the storage's size for good
            return whole[positions].to("cpu", copy=True).numpy()
        return whole[torch.as_tensor(positions, device=device)].cpu().numpy()

    def decode(self, raw: Array) -> list[Any]:
        try:
            return list(sys.modules["torch"].from_numpy(raw).view(self.value.dtype).tolist())
        except RuntimeError:  # PyTorch itself has no number for a quantised or a packed element
            return [_Bits(each[::-1].tobytes()) for each in raw.reshape(-1, self.itemsize)]

    def values_at(self, indices: Iterable[Index]) -> list[Any]:
        """`conj()` and its `imag` are views, whose signs change only as they are read."""
        values = super().values_at(indices)
        if self.has_values and self.value.is_conj():
            values = [each.conjugate() for each in values]
        return [each if each is UNKNOWN else -each for each in values] if self.value.is_neg() else values

    def to_numpy(self, key: Any) -> Array:
        part = self.value.detach()[key].to("cpu", copy=True)
        return (part.float() if part.is_floating_point() else part).numpy(force=True)

    def version(self) -> int:
        if self.value.is_inference():  # its writes aren't counted
            return zlib.crc32(self.bytes_at(slice(None))) if self.has_values else 0
        return int(self.value._version)

    def write(self, index: Index, number: Any) -> None:
        torch = sys.modules["torch"]
        with torch.inference_mode() if self.value.is_inference() else torch.no_grad():
            self.value[index] = number


class _Bits(bytes):
    def __str__(self) -> str:
        return f"0x{self.hex()}"


class NumpyFacts(Facts):
    def _whole(self) -> Array:
        return np.ctypeslib.as_array((ctypes.c_uint8 * self.nbytes).from_address(self.start))

    def bytes_at(self, positions: Array | slice) -> Array:
        return self._whole()[positions]

    def decode(self, raw: Array) -> list[Any]:
        return list(raw.view(self.value.dtype).tolist())

    def to_numpy(self, key: Any) -> Array:
        return self.value[key]

    def version(self) -> int:
        return zlib.crc32(self._whole())  # NumPy doesn't count writes


def _of_tensorkit(value: Any, core: Any) -> Facts:
    storage = core._storage
    return TensorkitFacts(
        value,
        core._layout,
        repr(value.dtype),
        core.element_size(),
        str(core.device),
        id(storage),
        storage.address(),
        storage.buffer.nbytes,
        is_simulated=storage.memory.is_simulated,
        is_editable=value is core and storage.is_writable,
        core=core,
    )


def _of_pytorch(x: Any, name: str) -> Facts:
    torch = sys.modules["torch"]
    message = _("{name} can't be read as strides over one storage. It is: {kind}")
    if x.is_nested or x.layout is not torch.strided:
        raise Unreadable(message.format(name=name, kind="torch.nested" if x.is_nested else x.layout))
    try:
        if type(x).__torch_dispatch__ is not torch.Tensor.__torch_dispatch__:  # it wraps other tensors
            raise NotImplementedError
        storage, layout = x.untyped_storage(), Layout(tuple(x.shape), x.stride(), x.storage_offset())
        start, nbytes, width = storage.data_ptr(), storage.nbytes(), x.element_size()
        if x.numel() and (layout.offset + layout.span()) * width > nbytes:  # its storage was freed
            raise NotImplementedError
    except (RuntimeError, ValueError):  # such as a lazy layer's weight, or a tensor inside vmap
        raise Unreadable(message.format(name=name, kind=type(x).__name__)) from None
    identity = ("torch", storage._cdata)
    return PyTorchFacts(
        x, layout, str(x.dtype), width, str(x.device), identity, start, nbytes, is_editable=not x.is_meta
    )


def _of_numpy(array: Array) -> Facts:
    """The storage is all the memory of the arrays that this one is a view of."""
    owner, link = array, array
    while (link := getattr(link, "base", None)) is not None:  # `as_strided` puts a plain object in the chain
        owner = link if isinstance(link, np.ndarray) else owner
    start, stop = np.lib.array_utils.byte_bounds(owner)
    width = array.itemsize
    offset, spare = divmod(array.ctypes.data - start, width) if array.size else (0, 0)
    layout = Layout(array.shape, tuple(step // width for step in array.strides), offset)
    nbytes = stop - start - spare if owner.size else 0
    dtype = f"numpy.{array.dtype.name}"
    return NumpyFacts(
        array,
        layout,
        dtype,
        width,
        "cpu",
        id(owner),
        start + spare,
        nbytes,
        is_editable=array.flags.writeable,
    )


def facts_of(value: Any, name: str = "x") -> Facts:
    if is_tensor(value):
        return _of_tensorkit(value, value)
    if is_any_tensor(value):
        return _of_pytorch(value, name)
    if isinstance(value, tf.Tensor) and isinstance(held := tf.convert_to_tensor(value), EagerTensor):
        return _of_tensorkit(value, held.core)
    if isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "biufc":
        array = value if isinstance(value, np.memmap) else np.asarray(value)
        if not any(step % array.itemsize for step in array.strides):
            return _of_numpy(array)
    message = _("A picture needs a tensor or a NumPy array of numbers. Type of {name}: {type}")
    raise Unreadable(message.format(name=name, type=type(value).__name__))


def is_readable(value: object) -> bool:
    """Whether this is a tensor or an array that has facts."""
    if not (is_any_tensor(value) or type(value) in (np.ndarray, np.memmap)):  # a masked array has other rules
        return False
    try:
        facts_of(value)
    except Unreadable:
        return False
    return True


def tensors_in(value: Any, depth: int = 4) -> Iterator[Any]:
    """The tensors and arrays in a value, down to a few lists deep."""
    if is_readable(value):
        yield value
    elif depth and isinstance(value, list | tuple | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from tensors_in(each, depth - 1)


def is_any_tensor(value: object) -> bool:
    """Whether this is a tensor of tensorkit's or of PyTorch's."""
    return is_tensor(value) or isinstance(value, getattr(sys.modules.get("torch"), "Tensor", ()))


def library_of(value: object) -> Any:
    """tensorkit or PyTorch, for the module itself or one of its tensors, dtypes or layers. Or None."""
    for library in filter(None, (tensorkit, sys.modules.get("torch"))):
        homes = [str(kind.__module__).partition(".")[0] for kind in type(value).__mro__]
        if value is library or library.__name__ in homes:
            return library
    return None


def library_used_in(*namespaces: Mapping[str, Any]) -> Any:
    """What the name `torch` means there; or PyTorch, if it was imported under another name; or tensorkit."""
    for names in namespaces:
        if library := library_of(names.get("torch")):
            return library
    torch = sys.modules.get("torch", tensorkit)
    return torch if any(each is torch for names in namespaces for each in names.values()) else tensorkit
