"""Making tensors from values: numbers, nested lists, NumPy arrays and other tensors."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import chain
from typing import Any

import numpy as np

from ..arguments import NUMBER_TYPES
from ..core import devices, dtypes
from ..core.devices import HOST, Memory, Place, memory_of
from ..core.dispatch import method
from ..core.dtypes import Array, Kind, cast, quiet
from ..core.dtypes import dtype as DType
from ..core.layout import MAX_DIMS, Shape, remember, row_major
from ..core.sketch import Sketch, sketch_of
from ..core.storage import Storage, new_buffer
from ..core.tensor import Tensor, adopt, assemble, is_tensor
from ..errors import explained, wrong_type
from ..i18n import _
from ..parameters import check_options

DLPACK_CPU, DLPACK_CUDA = 1, 2
_PLAIN = frozenset({bool, int, float})


def tensor(data: Any, *, dtype: DType | None = None, device: Place = None, **options: Any) -> Tensor:
    """A new tensor with a copy of `data`: a number, nested lists, a NumPy array or a tensor."""
    if options:
        check_options(**options)
        return tensor(data, dtype=dtype, device=device).requires_grad_(options.get("requires_grad", False))
    if type(data) is not list and isinstance(data, Tensor | np.ndarray):
        source = from_numpy(data) if isinstance(data, np.ndarray) else data.detach()
        return source.to(device=_or_default(device), dtype=dtype, copy=True)
    on_host = read(data, None if dtype is None else dtypes.chosen(dtype))
    return on_host if device is None and not devices.default else on_host.to(device=_or_default(device))


def _or_default(device: Place) -> Any:
    return devices.default if device is None else device


@method
def new_tensor(
    input: Tensor, data: Any, *, dtype: DType | None = None, device: Place = None, **options: Any
) -> Tensor:
    """`torch.tensor`, with this tensor's dtype and device."""
    place: Any = memory_of(device, input._storage.memory)
    return tensor(data, dtype=dtype or input.dtype, device=place, **options)


def as_tensor(data: Any, dtype: DType | None = None, device: Place = None) -> Tensor:
    """Like `tensor`, but it shares the memory of a tensor or a NumPy array whenever it can."""
    if isinstance(data, np.ndarray):
        data = from_numpy(data)
    return (
        data.to(device=_or_default(device), dtype=dtype)
        if is_tensor(data)
        else tensor(data, dtype=dtype, device=device)
    )


def asarray(
    obj: Any, *, dtype: DType | None = None, device: Place = None, copy: bool | None = None, **options: Any
) -> Tensor:
    """Like `as_tensor`. `copy=True` always copies, and `copy=False` refuses to."""
    check_options(**options)
    if options.get("requires_grad"):
        return asarray(obj, dtype=dtype, device=device, copy=copy).requires_grad_()
    source = from_numpy(obj) if isinstance(obj, np.ndarray) else obj
    result = as_tensor(source, dtype, device)
    if copy is False and result is not source:
        raise ValueError("can't alias this object with the requested dtype and device")
    return result.clone() if copy and result is source else result


def from_numpy(ndarray: Array) -> Tensor:
    """A tensor that shares its memory with a NumPy array, and keeps its dtype."""
    if not isinstance(ndarray, np.ndarray):
        raise TypeError(f"expected np.ndarray (got {type(ndarray).__name__})")
    return _share(np.asarray(ndarray), HOST)


def from_dlpack(ext_tensor: Any) -> Tensor:
    """A tensor that shares the memory of another library's array."""
    if not hasattr(ext_tensor, "__dlpack_device__"):
        raise wrong_type("ext_tensor", "an array that supports DLPack", ext_tensor)
    kind, index = ext_tensor.__dlpack_device__()
    memory = HOST if kind == DLPACK_CPU else memory_of(index)
    return _share(memory.library.from_dlpack(ext_tensor), memory)


def _share(array: Array, memory: Memory) -> Tensor:
    sketch = _sketch_of_array(array.shape, array.strides, array.dtype, memory)
    element = sketch.dtype
    same_bytes = array.view(np.int16) if element is dtypes.bfloat16 else array
    if array.flags.c_contiguous:
        flat = same_bytes.ravel()
    else:
        flat = memory.library.lib.stride_tricks.as_strided(
            same_bytes, (sketch.layout.span(),), (element.itemsize,)
        )
    storage = Storage(flat, memory)
    storage.is_resizable = False
    storage.is_writable = memory is not HOST or array.flags.writeable
    return assemble(storage, sketch)


@remember
def _sketch_of_array(shape: Shape, strides: Shape, numpy_dtype: np.dtype[Any], memory: Memory) -> Sketch:
    """NumPy counts strides in bytes, PyTorch in elements."""
    element, itemsize = dtypes.of_numpy(numpy_dtype), numpy_dtype.itemsize
    if any(step % itemsize for step in strides):
        raise ValueError(
            "given numpy array strides not a multiple of the element byte size. Copy the numpy array "
            "to reallocate the memory."
        )
    if min(strides, default=0) < 0:
        raise ValueError(
            "At least one stride in the given numpy array is negative, and tensors with negative strides "
            "are not currently supported. (You can probably work around this by making a copy of your "
            "array with array.copy().) "
        )
    return sketch_of(shape, tuple(step // itemsize for step in strides), element, memory)


def _new(array: Array, shape: Shape, element: DType) -> Tensor:
    return adopt(array, sketch_of(shape, row_major(shape).stride, element, HOST))


def read(data: Any, wanted: DType | None = None) -> Tensor:
    """A new tensor with the values in `data`. Its dtype is worked out from them, unless one is wanted."""
    if isinstance(data, np.ndarray):
        return tensor(data, dtype=wanted)
    shape = _shape_of(data)
    if math.prod(shape) > 10**6:  # refuse an impossible size before walking it
        new_buffer(shape, wanted or dtypes.float32, HOST)
    level = [data]
    for dim, size in enumerate(shape):
        if _are_arrays(level, shape[dim:]):
            element = wanted or reduce(dtypes.promote_types, {dtypes.of_numpy(row.dtype) for row in level})
            return _new(np.stack([quiet().run(cast, row, element) for row in level]), shape, element)
        _check_rows(level, dim, size)
        if not (wanted or {list, tuple}.issuperset(map(type, level))):
            # PyTorch finds the dtype by indexing, and pandas then gives float64 where a loop gives `float`.
            leaves = [row[position] for row in level for position in range(size)]
            wanted = _infer_dtype(leaves, set(map(type, leaves))) if dim == len(shape) - 1 else None
        level = list(chain.from_iterable(level))
    types = set(map(type, level))
    element = wanted or _infer_dtype(level, types)
    if not types <= _PLAIN:
        level = [_as_number(value) for value in level]
        types = set(map(type, level))
    return _new(_as_array(level, types, element), shape, element)


def _are_arrays(rows: list[Any], shape: Shape) -> bool:
    if not rows or isinstance(rows[0], list):
        return False
    return all(isinstance(row, np.ndarray) and row.shape == shape for row in rows)


def is_row(value: object) -> bool:
    """Like PyTorch, this takes anything that has a length and an index, such as a column from pandas."""
    if type(value) in (list, tuple, int, float):
        return type(value) in (list, tuple)
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    kind = type(value)
    return (
        hasattr(kind, "__len__") and hasattr(kind, "__getitem__") and not issubclass(kind, Mapping | Tensor)
    )


def _shape_of(data: Any) -> Shape:
    """The shape that the first row at each depth promises."""
    if isinstance(data, (str, bytes)):
        raise TypeError(f"new(): invalid data type '{type(data).__name__}'")
    shape = []
    while is_row(data):
        shape.append(len(data))
        if len(shape) > MAX_DIMS:
            raise ValueError(f"too many dimensions '{type(data).__name__}'")
        try:
            data = data[0] if len(data) else None
        except KeyError:  # pandas looks for the label 0
            raise ValueError(
                f"could not determine the shape of object type '{type(data).__name__}'"
            ) from None
    return tuple(shape)


def _check_rows(rows: list[Any], dim: int, size: int) -> None:
    for row in rows:
        if type(row) is not list and not (is_row(row) or (is_tensor(row) and row.ndim)):
            raise TypeError("not a sequence")
        if len(row) != size:
            raise explained(
                ValueError(f"expected sequence of length {size} at dim {dim} (got {len(row)})"),
                _(
                    "All the lists at the same depth must have the same length. Lengths here: "
                    "{first}, {second}"
                ),
                first=size,
                second=len(row),
            )


def _infer_dtype(leaves: list[Any], types: set[type]) -> DType:
    if types <= _PLAIN:
        return (
            dtypes.default if float in types or not types else dtypes.int64 if int in types else dtypes.bool_
        )
    found = set()
    for each in types:
        if issubclass(each, np.generic) and not issubclass(each, str):
            found.add(dtypes.of_numpy(np.dtype(each)))
        elif issubclass(each, NUMBER_TYPES):
            found.add(dtypes.of_number(each))
        elif issubclass(each, Tensor | np.ndarray):
            found |= {
                dtypes.of_numpy(x.dtype) if isinstance(x, np.ndarray) else x.dtype
                for x in leaves
                if type(x) is each
            }
        elif not issubclass(each, Sequence):  # a row among numbers is reported with the values
            raise RuntimeError(f"Could not infer dtype of {each.__name__}")
    return reduce(dtypes.promote_types, found) if found else dtypes.default


def _as_number(value: Any) -> Any:
    if is_tensor(value) and value.numel() != 1:
        raise ValueError("only one element tensors can be converted to Python scalars")
    if is_tensor(value) or (isinstance(value, np.generic | np.ndarray) and not is_row(value)):
        value = value.item()
    if not isinstance(value, NUMBER_TYPES):
        raise TypeError(f"must be real number, not {type(value).__name__}")
    return value


def _as_array(numbers: list[Any], types: set[type], element: DType) -> Array:
    if complex in types and element.kind in (Kind.INTEGER, Kind.FLOAT):
        raise TypeError("must be real number, not complex")
    if element.kind is not Kind.INTEGER:
        return np.array(numbers, np.complex128 if complex in types else np.float64)
    if float in types:
        for value in numbers:
            dtypes.check_fits(value, element)
    try:
        array = np.array(numbers, np.int64)
    except OverflowError:
        raise ValueError("Overflow when unpacking long long") from None
    if array.size and element is not dtypes.int64:
        dtypes.check_fits(int(array.min()), element)
        dtypes.check_fits(int(array.max()), element)
    return array
