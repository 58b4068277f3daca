"""Which layout a new result gets. It follows the inputs, so that both are walked in memory order."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum

from ..core.layout import Layout, Shape, is_contiguous, is_dense, is_packed, packed, remember, row_major
from ..errors import wrong_type


class memory_format(Enum):
    """An order for the elements of a tensor in memory, such as `torch.channels_last`."""

    __module__ = "tensorkit"

    contiguous_format = None
    preserve_format = ()
    channels_last = (1, 3, 2, 0)  # the dimensions, fastest first
    channels_last_3d = (1, 4, 3, 2, 0)

    def __repr__(self) -> str:
        return f"torch.{self.name}"

    __str__ = __repr__
    __hash__ = object.__hash__  # Enum's own is slow, and formats are used as cache keys


class _Strided:
    """PyTorch's name for a tensor that is a storage read with strides, as all of tensorkit's are."""

    __module__ = "tensorkit"

    def __repr__(self) -> str:
        return "torch.strided"

    def __reduce__(self) -> str:
        return "strided"


strided = _Strided()
contiguous_format = memory_format.contiguous_format
preserve_format = memory_format.preserve_format
channels_last = memory_format.channels_last
channels_last_3d = memory_format.channels_last_3d


def _order(wanted: memory_format) -> Shape | None:
    if not isinstance(wanted, memory_format):
        raise wrong_type("memory_format", "torch.memory_format", wanted)
    order: Shape | None = wanted._value_
    return order


def has_format(layout: Layout, wanted: memory_format) -> bool:
    order = _order(wanted)
    if not order:
        return is_contiguous(layout)
    return len(order) == len(layout.shape) and is_packed(layout, order)


def in_format(shape: Shape, wanted: memory_format) -> Layout:
    order = _order(wanted)
    if order is None:
        return row_major(shape)
    if len(order) != len(shape):
        raise RuntimeError(f"required rank {len(order)} tensor to use {wanted.name} format")
    return packed(shape, order)


def for_copy(layout: Layout, wanted: memory_format = preserve_format) -> Layout:
    """The layout of a copy: by default the same order of dimensions, with the gaps closed."""
    if wanted is not preserve_format:
        return in_format(layout.shape, wanted)
    if is_dense(layout):
        return layout._replace(offset=0)
    return packed(layout.shape, _order_of_strides(layout.shape, [layout]))


@remember
def apparent_format(layout: Layout) -> memory_format:
    """Channels-last if the strides rise in that order, gaps or not. Pooling and `cat` keep it."""
    shape, stride, _ = layout
    candidate = {4: channels_last, 5: channels_last_3d}.get(len(shape))
    if candidate is None or stride[1] == 0 or 0 in shape:
        return contiguous_format
    least = stride[1]
    for dim in _order(candidate) or ():
        if stride[dim] < least or (dim == 0 and least == stride[1]):
            return contiguous_format
        least = stride[dim] * shape[dim]
    return candidate


def for_result(shape: Shape, inputs: Sequence[Layout]) -> Layout:
    """The layout of the result of an element-wise operation."""
    if all(each.shape == shape for each in inputs):
        for candidate in (contiguous_format, channels_last):
            if all(has_format(each, candidate) for each in inputs):
                return in_format(shape, candidate)
        if all(is_dense(each) and each.stride == inputs[0].stride for each in inputs):
            return Layout(shape, inputs[0].stride)
    order = _order_of_strides(shape, inputs)
    return row_major(shape) if order == sorted(order, reverse=True) else packed(shape, order)


def _order_of_strides(shape: Shape, inputs: Sequence[Layout]) -> list[int]:
    """The dimensions, fastest first. Where the inputs disagree, the earlier one decides."""
    strides = []
    for each in inputs:
        added = len(shape) - len(each.shape)
        pairs = zip(shape[added:], each.shape, each.stride, strict=True)
        strides.append([0] * added + [step if size == full else 0 for full, size, step in pairs])

    def is_slower(a: int, b: int) -> bool | None:
        for stride in strides:
            if stride[a] and stride[b]:  # a broadcast dimension has no opinion
                if stride[a] != stride[b]:
                    return stride[a] > stride[b]
                if shape[a] > shape[b]:
                    return True
        return None

    # An insertion sort, because `sorted` can't be told "no opinion".
    order = list(reversed(range(len(shape))))
    for moving in range(1, len(order)):
        for earlier in reversed(range(moving)):
            verdict = is_slower(order[earlier], order[moving])
            if verdict:
                order[earlier], order[moving] = order[moving], order[earlier]
                moving = earlier
            elif verdict is False:
                break
    return order
