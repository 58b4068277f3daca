"""Where each element of a tensor lies in its storage.

    slot = offset + index[0] * stride[0] + index[1] * stride[1] + ...

Everything here is arithmetic on integers: no element is read or moved. That is why a view
costs the same whatever its size.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from ..arguments import INT64_LIMIT
from ..errors import explained, index_out_of_range
from ..i18n import _

Shape: TypeAlias = tuple[int, ...]

MAX_DIMS = 64  # NumPy's limit
remember = lru_cache(maxsize=2048)  # a function with this mark keeps its latest answers


class Layout(NamedTuple):
    shape: Shape
    stride: Shape  # how many slots one step along each dimension moves
    offset: int = 0  # the slot of the first element

    def slot(self, index: Sequence[int]) -> int:
        return self.offset + sum(i * step for i, step in zip(index, self.stride, strict=True))

    def span(self) -> int:
        """How many slots lie from the first element to the last, both included."""
        if 0 in self.shape:
            return 0
        return self.slot([size - 1 for size in self.shape]) - self.offset + 1


def check_shape(shape: Shape) -> None:
    if min(shape, default=0) < 0:
        raise RuntimeError(f"Trying to create tensor with negative dimension {min(shape)}: {list(shape)}")
    if len(shape) > MAX_DIMS:
        raise RuntimeError(f"only tensors with up to {MAX_DIMS} dims are supported")
    if math.prod(filter(None, shape)) * 16 >= INT64_LIMIT:  # the widest element has 16 bytes
        raise RuntimeError(f"Storage size calculation overflowed with sizes={list(shape)}")


def packed(shape: Shape, order: Iterable[int]) -> Layout:
    """The layout with no gaps in which the dimensions vary in `order`, fastest first."""
    check_shape(shape)
    stride, step = [0] * len(shape), 1
    for dim in order:
        stride[dim] = step
        step *= shape[dim]
    return Layout(shape, tuple(stride))


@remember
def row_major(shape: Shape) -> Layout:
    """The layout of a new tensor: the last dimension varies fastest."""
    check_shape(shape)
    never_zero = tuple(size or 1 for size in shape)
    return Layout(shape, packed(never_zero, reversed(range(len(shape)))).stride)


def is_packed(layout: Layout, order: Iterable[int]) -> bool:
    """Whether `layout` is `packed` in this order. The stride of a size-1 dimension is never used."""
    step = 1
    for dim in order:
        if layout.shape[dim] != 1 and layout.stride[dim] != step:
            return False
        step *= layout.shape[dim]
    return True


@remember
def is_contiguous(layout: Layout) -> bool:
    """Whether reading the tensor row by row walks the storage one slot at a time."""
    return 0 in layout.shape or is_packed(layout, reversed(range(len(layout.shape))))


def fastest_first(layout: Layout) -> list[int]:
    return sorted(range(len(layout.shape)), key=layout.stride.__getitem__)


def slowest_first(layout: Layout) -> Shape:
    """The order of dimensions in which reading the tensor walks forwards through the storage."""
    return tuple(reversed(fastest_first(layout)))


@remember
def is_dense(layout: Layout) -> bool:
    """Whether the elements fill their span exactly, in any order of dimensions."""
    return 0 in layout.shape or is_packed(layout, fastest_first(layout))


def replace_dim(layout: Layout, dim: int, shape: Shape, stride: Shape, skip: int = 0) -> Layout:
    """`layout` with dimension `dim` replaced by any number of others, `skip` steps along it."""
    return Layout(
        layout.shape[:dim] + shape + layout.shape[dim + 1 :],
        layout.stride[:dim] + stride + layout.stride[dim + 1 :],
        layout.offset + skip * layout.stride[dim],
    )


def position(index: int, dim: int, size: int) -> int:
    """`index` counted from the front: -1 is the last position."""
    if not -size <= index < size:
        raise index_out_of_range(index, dim, size)
    return index % size


def select(layout: Layout, dim: int, index: int) -> Layout:
    """`x[index]`: move the offset, and drop the dimension."""
    return replace_dim(layout, dim, (), (), skip=position(index, dim, layout.shape[dim]))


def take_slice(layout: Layout, dim: int, start: int | None, stop: int | None, step: int = 1) -> Layout:
    """`x[start:stop:step]`: move the offset, shrink the size, and multiply the stride."""
    picked = range(layout.shape[dim])[start:stop:step]
    return replace_dim(layout, dim, (len(picked),), (layout.stride[dim] * step,), skip=picked.start)


def pick_dims(layout: Layout, dims: Sequence[int]) -> Layout:
    """Only these dimensions, in this order. Each keeps its own size and stride."""
    shape, stride, offset = layout
    return Layout(tuple([shape[dim] for dim in dims]), tuple([stride[dim] for dim in dims]), offset)


def transpose(layout: Layout, a: int, b: int) -> Layout:
    """Swap the sizes, and the strides, of two dimensions."""
    swapped = {a: b, b: a}
    return pick_dims(layout, [swapped.get(dim, dim) for dim in range(len(layout.shape))])


def drop_dims(layout: Layout, dims: Sequence[int]) -> Layout:
    return pick_dims(layout, [dim for dim in range(len(layout.shape)) if dim not in dims])


def unsqueeze(layout: Layout, dim: int) -> Layout:
    """Insert a dimension of size 1. Its stride is never used."""
    shape, stride, offset = layout
    check_shape((*shape, 1))
    step = shape[dim] * stride[dim] if dim < len(shape) else 1
    return Layout((*shape[:dim], 1, *shape[dim:]), (*stride[:dim], step, *stride[dim:]), offset)


def expand(layout: Layout, sizes: Shape) -> Layout:
    """Repeat size-1 dimensions by giving them stride 0: each step stays on the same slot."""
    added = len(sizes) - len(layout.shape)
    if added < 0:
        raise RuntimeError(
            f"expand: the number of sizes provided ({len(sizes)}) must be greater or equal "
            f"to the number of dimensions in the tensor ({len(layout.shape)})"
        )
    shape, stride = [1] * added + list(layout.shape), [0] * added + list(layout.stride)
    for dim in reversed(range(len(sizes))):
        if dim < added and layout.shape:
            stride[dim] = shape[dim + 1] * stride[dim + 1]
        if sizes[dim] == shape[dim] or (sizes[dim] == -1 and dim >= added):
            continue
        if shape[dim] != 1 or sizes[dim] < 0:
            raise RuntimeError(
                f"The expanded size of the tensor ({sizes[dim]}) must match the existing size "
                f"({shape[dim]}) at non-singleton dimension {dim}.  Target sizes: {list(sizes)}.  "
                f"Tensor sizes: {list(layout.shape)}"
            )
        shape[dim], stride[dim] = sizes[dim], 0
    check_shape(tuple(shape))
    return Layout(tuple(shape), tuple(stride), layout.offset)


@remember
def broadcast(*shapes: Shape) -> Shape:
    """The shape that all of `shapes` expand to. They are lined up from the right."""
    result = [1] * max(map(len, shapes), default=0)
    for shape in shapes:
        for dim in range(-1, -len(shape) - 1, -1):
            if result[dim] == 1:
                result[dim] = shape[dim]
            elif shape[dim] not in (1, result[dim]):
                raise explained(
                    RuntimeError(
                        f"The size of tensor a ({result[dim]}) must match the size of tensor b "
                        f"({shape[dim]}) at non-singleton dimension {len(result) + dim}"
                    ),
                    _(
                        "Shapes are compared from the right. Each pair of sizes must be equal, "
                        "or one of them must be 1. Shapes here: {shapes}"
                    ),
                    shapes=", ".join(str(tuple(each)) for each in shapes),
                )
    return tuple(result)


def infer_shape(sizes: Shape, count: int) -> Shape:
    """`sizes`, with a -1 replaced by the one size that gives `count` elements."""
    if sizes.count(-1) > 1:
        raise RuntimeError("only one dimension can be inferred")
    if min(sizes, default=0) < -1:
        raise RuntimeError(f"invalid shape dimension {min(sizes)}")
    known = math.prod(size for size in sizes if size != -1)
    if -1 in sizes and known == count == 0:
        raise RuntimeError(
            f"cannot reshape tensor of 0 elements into shape {list(sizes)} because the "
            "unspecified dimension size -1 can be any value and is ambiguous"
        )
    shape = tuple(count // (known or 1) if size == -1 else size for size in sizes)
    if math.prod(shape) != count:
        raise explained(
            RuntimeError(f"shape '{list(sizes)}' is invalid for input of size {count}"),
            _("A new shape must keep the number of elements. Multiplying its sizes must give {count}."),
            count=count,
        )
    check_shape(shape)
    return shape


def view(layout: Layout, sizes: Shape) -> Layout | None:
    """The same elements in the same order under a new shape, or None if no strides can do that."""
    shape = infer_shape(sizes, math.prod(layout.shape))
    if 0 in shape or not layout.shape:
        return layout if shape == layout.shape else row_major(shape)._replace(offset=layout.offset)
    stride, dim = [0] * len(shape), len(shape) - 1
    for length, step in _even_runs(layout):
        covered = 1
        while dim >= 0 and (covered < length or shape[dim] == 1):
            stride[dim] = covered * step
            covered *= shape[dim]
            dim -= 1
        if covered != length:  # a new dimension would straddle two runs
            return None
    return Layout(shape, tuple(stride), layout.offset)


def _even_runs(layout: Layout) -> list[tuple[int, int]]:
    """Neighbouring dimensions merged while their slots stay evenly spaced: (length, step), last first."""
    runs = [(1, layout.stride[-1])]
    for size, stride in zip(reversed(layout.shape), reversed(layout.stride), strict=True):
        length, step = runs[-1]
        if size == 1 or stride == length * step:
            runs[-1] = (length * size, step)
        else:
            runs.append((size, stride))
    return runs
