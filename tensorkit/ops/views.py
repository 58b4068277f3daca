"""Views: each function here gives a new layout over the same storage.

Only `reshape` and those built on it may copy, and only when no view is possible.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .. import dtypes, layout
from ..arguments import Ints, integer, integers, sequence, spread, wrap_dim, wrap_dims
from ..base import assemble, require_tensor
from ..errors import explained
from ..i18n import _
from ..layout import Layout, Shape, Size
from .convert import contiguous
from .core import named, operation

if TYPE_CHECKING:
    from .._tensor import Tensor


def view(input: Tensor, *shape: Any, size: Ints | None = None, dtype: dtypes.dtype | None = None) -> Tensor:
    """The same storage under a new shape. One size may be -1: it is worked out from the others.

    Given a dtype instead, it reads the same bytes as that dtype.
    """
    if dtype or (len(shape) == 1 and isinstance(shape[0], dtypes.dtype)):
        return _reinterpret(input, dtypes.chosen(dtype or shape[0], input._dtype))
    found = layout.view(input._layout, spread(shape, size, "size"))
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
            shape=input._layout.shape,
            stride=input.stride(),
        )
    return input._view(found)


def _reinterpret(x: Tensor, dtype: dtypes.dtype) -> Tensor:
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
    return assemble(x._storage, Layout(shape, stride, offset), dtype)


def view_as(input: Tensor, other: Tensor) -> Tensor:
    """`view`, with the shape of `other`."""
    return view(input, require_tensor(other, "other").shape)


@operation
def reshape(input: Tensor, *sizes: Ints, shape: Ints | None = None) -> Tensor:
    """The same elements under a new shape: a view if strides can express it, otherwise a copy."""
    return reshaped(input, spread(sizes, shape, "shape"))


def reshaped(x: Tensor, sizes: Shape) -> Tensor:
    found = layout.view(x._layout, sizes)
    if found:
        return x._view(found)
    return contiguous(x)._view(layout.row_major(layout.infer_shape(sizes, x.numel())))


def reshape_as(input: Tensor, other: Tensor) -> Tensor:
    """`reshape`, with the shape of `other`."""
    return reshape(input, require_tensor(other, "other").shape)


@operation
def flatten(input: Tensor, start_dim: int = 0, end_dim: int = -1) -> Tensor:
    """Merge the dimensions from `start_dim` to `end_dim` into one. It is a view if it can be."""
    shape = input._layout.shape
    start, end = wrap_dim(start_dim, len(shape)), wrap_dim(end_dim, len(shape))
    if start > end:
        raise RuntimeError("flatten() has invalid args: start_dim cannot come after end_dim")
    if shape and start == end:
        return input
    return reshaped(input, (*shape[:start], math.prod(shape[start : end + 1]), *shape[end + 1 :]))


@operation
def ravel(input: Tensor) -> Tensor:
    """All the elements in one contiguous dimension."""
    return view(contiguous(input), -1)


@operation
def unflatten(input: Tensor, dim: int, sizes: Ints) -> Tensor:
    """Split one dimension into several."""
    shape, dim = input._layout.shape, wrap_dim(dim, input.ndim)
    if not (shape and sequence(sizes, "sizes")):
        raise RuntimeError("unflatten: the tensor needs a dimension, and sizes must be non-empty")
    return view(
        input, shape[:dim] + layout.infer_shape(sequence(sizes, "sizes"), shape[dim]) + shape[dim + 1 :]
    )


@operation
def squeeze(input: Tensor, *dims: Ints, dim: Ints | None = None) -> Tensor:
    """Remove dimensions of size 1: all of them, or those named. Any other size is left alone."""
    given = dims[0] if len(dims) == 1 else dims or dim
    chosen = None if given is None else wrap_dims(given, input.ndim)
    return input._view(layout.squeeze(input._layout, chosen))


@operation
def unsqueeze(input: Tensor, dim: int) -> Tensor:
    """Insert a dimension of size 1 at position `dim`."""
    return input._view(layout.unsqueeze(input._layout, wrap_dim(dim, len(input._layout.shape) + 1)))


def at_least(x: Tensor, ndim: int) -> Tensor:
    """`x` with as many dimensions of size 1 in front as it needs."""
    return x if x.ndim >= ndim else at_least(unsqueeze(x, 0), ndim)


@operation
def permute(input: Tensor, *order: Ints, dims: Ints | None = None) -> Tensor:
    """Put the dimensions in a new order. Their strides go with them, so no element moves."""
    given = spread(order, dims, "dims")
    if len(given) != len(input._layout.shape):
        raise RuntimeError(
            "permute: number of dimensions in the tensor input does not match the length of the desired "
            f"ordering of dimensions i.e. input.dim() = {input.ndim} is not equal to len(dims) = {len(given)}"
        )
    return input._view(layout.pick_dims(input._layout, wrap_dims(given, len(given))))


@operation
def transpose(input: Tensor, dim0: int, dim1: int) -> Tensor:
    """Swap two dimensions, by swapping their sizes and their strides."""
    ndim = len(input._layout.shape)
    return input._view(layout.transpose(input._layout, wrap_dim(dim0, ndim), wrap_dim(dim1, ndim)))


def swapaxes(input: Tensor, axis0: int, axis1: int) -> Tensor:
    """NumPy's name for `transpose`."""
    return transpose(input, axis0, axis1)


def t(input: Tensor) -> Tensor:
    """Swap the rows and the columns of a matrix."""
    ndim = len(require_tensor(input, "input")._layout.shape)
    if ndim > 2:
        raise RuntimeError(f"t() expects a tensor with <= 2 dimensions, but self is {ndim}D")
    return input._view(layout.transpose(input._layout, 0, ndim - 1))


def reversed_dims(input: Tensor) -> Tensor:
    """A view with the dimensions in reverse order. For a matrix, it is the transpose."""
    return input._view(layout.pick_dims(input._layout, tuple(range(input.ndim)[::-1])))


def matrix_transpose(input: Tensor) -> Tensor:
    """A view with the last two dimensions swapped."""
    if input.ndim == 1:
        raise RuntimeError("tensor.mT is only supported on matrices or batches of matrices. Got 1-D tensor.")
    return transpose(input, -2, -1) if input.ndim else input


@operation
def movedim(input: Tensor, source: Ints, destination: Ints) -> Tensor:
    """Move dimensions to new positions. The others keep their order."""
    if len(integers(source, "source")) != len(integers(destination, "destination")):
        raise RuntimeError("movedim: source and destination should contain the same number of dims")
    moved, places = wrap_dims(source, input.ndim), wrap_dims(destination, input.ndim)
    order = [dim for dim in range(input.ndim) if dim not in moved]
    for place, dim in sorted(zip(places, moved, strict=True)):
        order.insert(place, dim)
    return permute(input, order[: input.ndim])


def expand(input: Tensor, *sizes: Ints, size: Ints | None = None) -> Tensor:
    """Repeat dimensions of size 1 without copying: their stride becomes 0. -1 keeps a size."""
    return input._view(layout.expand(input._layout, spread(sizes, size, "size")))


def expand_as(input: Tensor, other: Tensor) -> Tensor:
    """`expand`, to the shape of `other`."""
    return expand(input, require_tensor(other, "other").shape)


def broadcast_to(input: Tensor, *sizes: Ints, size: Ints | None = None) -> Tensor:
    """NumPy's name for `expand`."""
    return expand(require_tensor(input, "input"), *sizes, size=size)


def broadcast_shapes(*shapes: Ints) -> Size:
    """The shape that an operation on tensors of these shapes would give."""
    given = [integers(shape, "shape") for shape in shapes]
    for shape in given:
        layout.check_shape(shape)
    return Size(layout.broadcast(*given))


def broadcast_tensors(*tensors: Tensor) -> tuple[Tensor, ...]:
    """The tensors, each expanded to their common shape."""
    shape = layout.broadcast(*(require_tensor(x, "tensors")._layout.shape for x in tensors))
    return tuple(expand(x, shape) for x in tensors)


@operation
def diagonal(input: Tensor, offset: int = 0, dim1: int = 0, dim2: int = 1) -> Tensor:
    """The diagonal, as a view: one step moves along both dimensions, so their strides add up."""
    shape, stride, start = input._layout
    rows, columns, offset = wrap_dim(dim1, len(shape)), wrap_dim(dim2, len(shape)), integer(offset, "offset")
    if rows == columns:
        raise RuntimeError(f"diagonal dimensions cannot be identical {dim1}, {dim2}")
    down, right = max(-offset, 0), max(offset, 0)
    length = max(0, min(shape[rows] - down, shape[columns] - right))
    if length:
        start += down * stride[rows] + right * stride[columns]
    rest = layout.pick_dims(input._layout, tuple(d for d in range(len(shape)) if d not in (rows, columns)))
    return input._view(Layout((*rest.shape, length), (*rest.stride, stride[rows] + stride[columns]), start))


def unfold(input: Tensor, dimension: int, size: int, step: int) -> Tensor:
    """Every window of `size` elements along a dimension, `step` apart, as a view."""
    dim, size, step = wrap_dim(dimension, input.ndim), integer(size, "size"), integer(step, "step")
    length, stride = (input.shape[dim], input.stride(dim)) if input.ndim else (1, 1)
    if not 0 <= size <= length:
        raise RuntimeError(f"maximum size for tensor at dimension {dim} is {length} but size is {size}")
    if step <= 0:
        raise RuntimeError(f"step is {step} but must be > 0")
    starts = input._layout
    if input.ndim:
        starts = layout.replace_dim(starts, dim, ((length - size) // step + 1,), (stride * step,))
    layout.check_shape((*starts.shape, size))
    return input._view(Layout((*starts.shape, size), (*starts.stride, stride), starts.offset))


@operation
def as_strided(input: Tensor, size: Shape, stride: Shape, storage_offset: int | None = None) -> Tensor:
    """Any layout at all over the same storage, as long as it stays inside."""
    offset = input._layout.offset if storage_offset is None else integer(storage_offset, "storage_offset")
    wanted = Layout(sequence(size, "size"), sequence(stride, "stride"), offset)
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


@operation
def view_as_real(input: Tensor) -> Tensor:
    """A complex tensor as a real one, with a last dimension for the real and the imaginary part."""
    if not input.is_complex():
        raise RuntimeError("view_as_real is only supported for complex tensors")
    shape, stride, offset = input._layout
    pairs = Layout((*shape, 2), (*(2 * step for step in stride), 1), 2 * offset)
    return assemble(input._storage, pairs, dtypes.to_real(input._dtype))


@operation
def real(input: Tensor) -> Tensor:
    """The real part of each element, as a view."""
    return view_as_real(input)[..., 0] if input.is_complex() else input


@operation
def imag(input: Tensor) -> Tensor:
    """The imaginary part of each complex element, as a view."""
    if not input.is_complex():
        raise RuntimeError("imag is not implemented for tensors with non-complex dtypes.")
    return view_as_real(input)[..., 1]


def relayout(function: Callable[..., Tensor]) -> Callable[..., Tensor]:
    """The `t_` form of `t`: the tensor itself takes the new layout."""

    def method(input: Tensor, *args: Any, **kwargs: Any) -> Tensor:
        input._become(function(input, *args, **kwargs))
        return input

    return named(method, f"{function.__name__}_", f"`{function.__name__}`, in place. {function.__doc__}")
