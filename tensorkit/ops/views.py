"""Views: each operation here gives a new layout over the same storage.

Only `reshape` and those built on it may copy, and only when no view is possible.
"""

from __future__ import annotations

import math
from typing import Any

from ..arguments import Ints, integers, spread, wrap_dim, wrap_dims, wrap_existing_dim
from ..core import dtypes, layout
from ..core.dispatch import calling, operation
from ..core.dtypes import dtype as DType
from ..core.layout import Layout, Shape
from ..core.plans import Call, Plan, View, itself
from ..core.sketch import Sketch
from ..core.tensor import Tensor, assemble
from ..errors import explained
from ..i18n import _
from ..size import Size
from .writes import copy_


@operation()
def detach(input: Sketch) -> Plan:
    """The same elements in the same storage, but with no history: no gradient flows through the result."""
    return Call(lambda operands: detached(operands[0]))


def detached(x: Tensor) -> Tensor:
    return assemble(x._storage, x._sketch, x._layout.offset)


@operation("swapdims", in_place=True)
def transpose(input: Sketch, dim0: int, dim1: int) -> Plan:
    """Swap two dimensions, by swapping their sizes and their strides."""
    return View(input, layout.transpose(input.layout, wrap_dim(dim0, input.ndim), wrap_dim(dim1, input.ndim)))


@operation(in_place=True)
def swapaxes(input: Sketch, axis0: int, axis1: int) -> Plan:
    """NumPy's name for `transpose`."""
    return transpose(input, axis0, axis1)


@operation(in_place=True)
def t(input: Sketch) -> Plan:
    """Swap the rows and the columns of a matrix."""
    if input.ndim > 2:
        raise RuntimeError(f"t() expects a tensor with <= 2 dimensions, but self is {input.ndim}D")
    return transpose(input, 0, -1)


@operation()
def permute(input: Sketch, *dims: Ints) -> Plan:
    """Put the dimensions in a new order. Their strides go with them, so no element moves."""
    order = spread(dims, "dims")
    if len(order) != input.ndim:
        raise RuntimeError(
            "permute: number of dimensions in the tensor input does not match the length of the desired "
            f"ordering of dimensions i.e. input.dim() = {input.ndim} is not equal to len(dims) = {len(order)}"
        )
    return View(input, layout.pick_dims(input.layout, wrap_dims(order, input.ndim)))


@operation("moveaxis")
def movedim(input: Sketch, source: Ints, destination: Ints) -> Plan:
    """Move dimensions to new positions. The others keep their order."""
    if len(integers(source, "source")) != len(integers(destination, "destination")):
        raise RuntimeError("movedim: source and destination should contain the same number of dims")
    moved, places = wrap_dims(source, input.ndim), wrap_dims(destination, input.ndim)
    order = [dim for dim in range(input.ndim) if dim not in moved]
    for place, dim in sorted(zip(places, moved, strict=True)):
        order.insert(place, dim)
    return permute(input, order[: input.ndim])


@operation(function=False)
def view(input: Sketch, *size: Ints | DType, dtype: DType | None = None) -> Plan:
    """The same storage under a new shape. One size may be -1: it is worked out from the others.

    Given a dtype instead, it reads the same bytes as that dtype.
    """
    if dtype or (len(size) == 1 and isinstance(size[0], DType)):
        return calling(_reinterpret, input, dtype or size[0])
    found = layout.view(input.layout, spread(size, "size"))
    if found is None:
        raise explained(
            RuntimeError(
                "view size is not compatible with input tensor's size and stride (at least one "
                "dimension spans across two contiguous subspaces). Use .reshape(...) instead."
            ),
            _(
                "No strides can read this tensor (shape {shape}, strides {stride}) in the new shape. "
                "reshape() can do it, by making a copy."
            ),
            shape=input.shape,
            stride=input.stride,
        )
    return View(input, found)


def _reinterpret(x: Tensor, dtype: DType) -> Tensor:
    shape, stride, offset = x._layout
    old, new = x._dtype.itemsize, dtype.itemsize
    if old != new:
        action = f"to view {x.dtype.legacy_name} as {dtype.legacy_name} (different element sizes)"
        if not shape or stride[-1] != 1:
            raise RuntimeError(f"self.dim() cannot be 0, and self.stride(-1) must be 1, {action}")
        if any(count * old % new for count in (shape[-1], offset, *stride[:-1])):
            raise RuntimeError(
                f"self.size(-1), offset and strides must be divisible by {new // old} {action}"
            )
        shape = (*shape[:-1], shape[-1] * old // new)
        stride, offset = (*(step * old // new for step in stride[:-1]), 1), offset * old // new
    return x._view(Layout(shape, stride, offset), dtype)


@operation()
def reshape(input: Sketch, *shape: Ints) -> Plan:
    """The same elements under a new shape: a view if strides can express it, otherwise a copy."""
    wanted = layout.infer_shape(spread(shape, "shape"), input.numel)
    if found := layout.view(input.layout, wanted):
        return View(input, found)
    return copy_(input.new(input.shape), input).viewed_as(input.new(wanted))


@operation(function=False)
def view_as(input: Sketch, other: Sketch) -> Plan:
    """`view`, with the shape of `other`."""
    return view(input, other.shape)


@operation(function=False)
def reshape_as(input: Sketch, other: Sketch) -> Plan:
    """`reshape`, with the shape of `other`."""
    return reshape(input, other.shape)


@operation()
def flatten(input: Sketch, start_dim: int = 0, end_dim: int = -1) -> Plan:
    """Merge the dimensions from `start_dim` to `end_dim` into one. It is a view if it can be."""
    shape, start, end = input.shape, wrap_dim(start_dim, input.ndim), wrap_dim(end_dim, input.ndim)
    if start > end:
        raise RuntimeError("flatten() has invalid args: start_dim cannot come after end_dim")
    if shape and start == end:
        return itself(input)
    return reshape(input, (*shape[:start], math.prod(shape[start : end + 1]), *shape[end + 1 :]))


@operation()
def ravel(input: Tensor) -> Tensor:
    """All the elements in one contiguous dimension."""
    return input.contiguous().view(-1)


@operation()
def unflatten(input: Sketch, dim: int, sizes: Shape) -> Plan:
    """Split one dimension into several."""
    shape, dim = input.shape, wrap_dim(dim, input.ndim)
    if not (shape and sizes):
        raise RuntimeError("unflatten: the tensor needs a dimension, and sizes must be non-empty")
    return view(input, shape[:dim] + layout.infer_shape(sizes, shape[dim]) + shape[dim + 1 :])


@operation(in_place=True)
def squeeze(input: Sketch, *dims: Any, dim: Ints | None = None) -> Plan:
    """Remove dimensions of size 1: all of them, or those named. Any other size is left alone."""
    given = dims[0] if len(dims) == 1 else dims or dim
    chosen = range(input.ndim) if given is None else wrap_dims(given, input.ndim)
    return View(
        input,
        layout.drop_dims(input.layout, [each for each in chosen if input.shape[each : each + 1] == (1,)]),
    )


@operation(in_place=True)
def unsqueeze(input: Sketch, dim: int) -> Plan:
    """Insert a dimension of size 1 at position `dim`."""
    return View(input, layout.unsqueeze(input.layout, wrap_dim(dim, input.ndim + 1)))


@operation(function=False)
def expand(input: Sketch, *size: Ints) -> Plan:
    """Repeat dimensions of size 1 without copying: their stride becomes 0. -1 keeps a size."""
    return View(input, layout.expand(input.layout, spread(size, "size")))


@operation(function=False)
def expand_as(input: Sketch, other: Sketch) -> Plan:
    """`expand`, to the shape of `other`."""
    return expand(input, other.shape)


@operation()
def broadcast_to(input: Sketch, *size: Ints) -> Plan:
    """NumPy's name for `expand`."""
    return expand(input, *size)


def broadcast_shapes(*shapes: Ints) -> Size:
    """The shape that an operation on tensors of these shapes would give."""
    given = [integers(shape, "shape") for shape in shapes]
    for shape in given:
        layout.check_shape(shape)
    return Size(layout.broadcast(*given))


@operation(method=False)
def broadcast_tensors(*tensors: Tensor) -> tuple[Tensor, ...]:
    """The tensors, each expanded to their common shape."""
    shape = layout.broadcast(*(x._layout.shape for x in tensors))
    return tuple(x.expand(shape) for x in tensors)


@operation()
def select(input: Sketch, dim: int, index: int) -> Plan:
    """One position along a dimension: `x.select(1, 2)` is `x[:, 2]`."""
    return View(input, layout.select(input.layout, wrap_existing_dim(dim, input.ndim), index))


@operation()
def diagonal(input: Sketch, offset: int = 0, dim1: int = 0, dim2: int = 1) -> Plan:
    """The diagonal, as a view: one step moves along both dimensions, so their strides add up."""
    shape, stride, rows, columns = (
        input.shape,
        input.stride,
        wrap_dim(dim1, input.ndim),
        wrap_dim(dim2, input.ndim),
    )
    if rows == columns:
        raise RuntimeError(f"diagonal dimensions cannot be identical {dim1}, {dim2}")
    down, right = max(-offset, 0), max(offset, 0)
    length = max(0, min(shape[rows] - down, shape[columns] - right))
    start = down * stride[rows] + right * stride[columns] if length else 0
    rest = layout.drop_dims(input.layout, (rows, columns))
    return View(input, Layout((*rest.shape, length), (*rest.stride, stride[rows] + stride[columns]), start))


@operation(function=False)
def unfold(input: Sketch, dimension: int, size: int, step: int) -> Plan:
    """Every window of `size` elements along a dimension, `step` apart, as a view."""
    dim, starts = wrap_dim(dimension, input.ndim), input.layout
    length, stride = (input.shape[dim], input.stride[dim]) if input.ndim else (1, 1)
    if not 0 <= size <= length:
        raise RuntimeError(f"maximum size for tensor at dimension {dim} is {length} but size is {size}")
    if step <= 0:
        raise RuntimeError(f"step is {step} but must be > 0")
    if input.ndim:
        starts = layout.replace_dim(starts, dim, ((length - size) // step + 1,), (stride * step,))
    layout.check_shape((*starts.shape, size))
    return View(input, Layout((*starts.shape, size), (*starts.stride, stride)))


@operation()
def as_strided(input: Tensor, size: Shape, stride: Shape, storage_offset: int | None = None) -> Tensor:
    """Any layout at all over the same storage, as long as it stays inside."""
    offset = input._layout.offset if storage_offset is None else storage_offset
    wanted = Layout(size, stride, offset)
    if len(wanted.shape) != len(wanted.stride):
        raise RuntimeError("mismatch in length of strides and shape")
    if min((offset, *wanted.stride)) < 0:
        raise RuntimeError(
            f"as_strided: Negative strides and offsets are not supported, got {list(stride)}, {offset}"
        )
    layout.check_shape(wanted.shape)
    needed, available = (offset + wanted.span()) * input.element_size(), input._storage.buffer.nbytes
    if wanted.span() and needed > available:
        raise RuntimeError(
            f"setStorage: sizes {list(size)}, strides {list(stride)}, storage offset {offset}, and itemsize "
            f"{input.element_size()} requiring a storage size of {needed} are out of bounds for storage "
            f"of size {available}"
        )
    return input._view(wanted)


@operation(function=False)
def as_strided_(input: Tensor, size: Shape, stride: Shape, storage_offset: int | None = None) -> Tensor:
    """`as_strided`, in place."""
    return input._become(as_strided(input, size, stride, storage_offset))


@operation(method=False)
def view_as_real(input: Tensor) -> Tensor:
    """A complex tensor as a real one, with a last dimension for the real and the imaginary part."""
    if not input.is_complex():
        raise RuntimeError("view_as_real is only supported for complex tensors")
    shape, stride, offset = input._layout
    pairs = Layout((*shape, 2), (*(2 * step for step in stride), 1), 2 * offset)
    return input._view(pairs, dtypes.to_real(input._dtype))


@operation(method=False)
def real(input: Tensor) -> Tensor:
    """The real part of each element, as a view."""
    return view_as_real(input)[..., 0] if input.is_complex() else input


@operation(method=False)
def imag(input: Tensor) -> Tensor:
    """The imaginary part of each complex element, as a view."""
    if not input.is_complex():
        raise RuntimeError("imag is not implemented for tensors with non-complex dtypes.")
    return view_as_real(input)[..., 1]
