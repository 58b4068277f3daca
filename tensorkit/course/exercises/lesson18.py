"""The exercises of 18_build."""

from typing import Any

import tensorkit as torch

from ...i18n import N_
from ..checking.exercise import Mistake, exercise

Layout = tuple[Any, Any, int]
_MATRIX, _VIEW, _BLOCK = ((3, 4), (4, 1), 0), ((2, 3), (6, 2), 7), ((3, 5, 4), (1, 24, 3), 2)
_COLUMN, _ONE = ((3, 1, 1), (4, 1, 1), 5), ((1,), (1,), 3)
_FLAT = [_MATRIX, ((4, 3), (1, 4), 0), ((3, 2), (4, 2), 0), ((3, 2), (4, 1), 0), _VIEW, _BLOCK, _COLUMN, _ONE]
_FLAT += [
    ((2, 1, 3), (3, 99, 1), 1),
    ((2, 3), (0, 1), 0),
    ((2, 3), (0, 0), 4),
    ((2, 1), (5, 1), 0),
    ((2, 2), (1, 1), 0),
    ((2, 2, 2), (9, 2, 1), 0),
]


def _from_zero(layout: Layout, *where: int) -> Layout:
    return take_slice((layout[0], layout[1], 0), *where)


def _rounded_down(layout: Layout, dim: int, start: int, stop: int, step: int) -> Layout:
    return take_slice(layout, dim, start, stop - (stop - start) % step, step)


def _sizes_only(layout: Layout, a: int, b: int) -> Layout:
    return transpose(layout, a, b)[0], layout[1], layout[2]


def _is_contiguous(layout: Layout) -> bool:
    return torch.zeros(200).as_strided(*layout).is_contiguous()


@exercise(
    "build-slot",
    must_avoid="torch",
    inputs=lambda: [(_MATRIX, (2, 1)), (_VIEW, (1, 2)), (_BLOCK, (2, 4, 3)), (_ONE, (0,)), (((), (), 9), ())],
    hints=[N_("Start from the offset."), N_("For each axis, add the position times the stride.")],
    why=N_("It is the formula of lesson 4, with one term for each axis."),
    mistakes=[
        Mistake(
            "no-offset",
            lambda layout, index: sum(i * step for i, step in zip(index, layout[1], strict=True)),
            N_("This works until the tensor is a slice that doesn't start at slot 0. Add the offset."),
        )
    ],
)
def slot(layout: Layout, index: tuple[int, ...]) -> Any:
    _shape, strides, offset = layout
    for dim in range(len(index)):
        offset += index[dim] * strides[dim]
    return offset


@exercise(
    "build-transpose",
    must_avoid="torch",
    inputs=lambda: [(_MATRIX, 0, 1), (_VIEW, 1, 0), (_BLOCK, 0, 2), (_BLOCK, 1, 2), (_ONE, 0, 0)],
    hints=[
        N_("A tuple can't be changed. Make lists of the shape and the strides first."),
        N_("Swap the two sizes, and the two strides. The offset stays."),
    ],
    why=N_("Each axis keeps its own size and its own stride. Only their order changes."),
    mistakes=[Mistake("sizes-only", _sizes_only, N_("You swapped the sizes, but not the strides."))],
)
def transpose(layout: Layout, a: int, b: int) -> Layout:
    shape, strides, offset = layout
    shape, strides = list(shape), list(strides)
    shape[a], shape[b] = shape[b], shape[a]
    strides[a], strides[b] = strides[b], strides[a]
    return tuple(shape), tuple(strides), offset


@exercise(
    "build-slice",
    must_avoid="torch",
    inputs=lambda: [
        (_MATRIX, 1, 1, 3, 1),
        (_VIEW, 1, 1, 3, 1),
        (_BLOCK, 1, 0, 5, 2),
        (_BLOCK, 2, 1, 4, 2),
        (_MATRIX, 0, 2, 3, 1),
        (_ONE, 0, 0, 1, 1),
    ],
    hints=[
        N_("Three things change: the offset, one size and one stride."),
        N_("`len(range(start, stop, step))` is the new size. Move the offset with the old stride."),
    ],
    why=N_("`start` moves the offset, and `step` multiplies the stride. The other axes stay as they are."),
    mistakes=[
        Mistake(
            "no-offset",
            _from_zero,
            N_("You forgot the old offset. Add to it, so that a slice of a slice works."),
        ),
        Mistake(
            "rounded-down",
            _rounded_down,
            N_("The size is one too small when the last step is not complete. `0:5:2` picks 3 positions."),
        ),
    ],
)
def take_slice(layout: Layout, dim: int, start: int, stop: int, step: int) -> Layout:
    shape, strides, offset = layout
    shape, strides = list(shape), list(strides)
    offset += start * strides[dim]
    shape[dim] = len(range(start, stop, step))
    strides[dim] *= step
    return tuple(shape), tuple(strides), offset


@exercise(
    "build-broadcast",
    must_avoid="torch",
    inputs=lambda: [(((1, 4), (4, 1), 0), (3, 4)), (_COLUMN, (3, 5, 2)), (_ONE, (7,)), (_VIEW, (2, 3))],
    hints=[
        N_("Compare the old size and the new size of each axis."),
        N_("An axis whose size changes gets the stride 0. Every other axis keeps its stride."),
    ],
    why=N_("With a stride of 0, every position along the axis reads the same slot."),
    mistakes=[
        Mistake(
            "old-strides",
            lambda layout, new_shape: (new_shape, *layout[1:]),
            N_("With its old stride, the stretched axis walks into other elements. Its stride must be 0."),
        )
    ],
)
def stretch(layout: Layout, new_shape: tuple[int, ...]) -> Layout:
    shape, strides, offset = layout
    strides = list(strides)
    for dim in range(len(shape)):
        if shape[dim] != new_shape[dim]:
            strides[dim] = 0
    return new_shape, tuple(strides), offset


@exercise(
    "build-flat",
    must_avoid="torch",
    inputs=lambda: [(each,) for each in _FLAT],
    hints=[
        N_("List the slots of all the elements, in reading order."),
        N_("Find the gap between each slot and the next. They must all be equal."),
    ],
    why=N_(
        "One stride can describe only equal gaps. tensorkit gets the same answer from the strides alone, without a list."
    ),
    mistakes=[
        Mistake(
            "contiguous",
            _is_contiguous,
            N_("You tested whether it is contiguous. Gaps are allowed too, if they are all equal."),
        )
    ],
)
def can_view_flat(layout: Layout) -> bool:
    shape, strides, _offset = layout
    slots = [0]
    for dim in range(len(shape)):
        slots = [first + i * strides[dim] for first in slots for i in range(shape[dim])]
    gaps = {slots[i + 1] - slots[i] for i in range(len(slots) - 1)}
    return len(gaps) <= 1
