"""The exercises of 04_strides."""

from typing import Any

from tensorkit import Tensor

from ...i18n import N_
from ..checking.exercise import Mistake, exercise
from .samples import awkward, shuffled


@exercise(
    "strides-new",
    hints=[
        N_("Start from the last axis. Its stride is 1."),
        N_("Each stride is the product of all the sizes to its right."),
    ],
    why=N_("One step along axis 1 skips a row of 4. One step along axis 0 skips a matrix of 5 × 4."),
    mistakes=[
        Mistake(
            "backwards",
            lambda: (1, 2, 10),
            N_(
                "You started from the first axis. In a contiguous tensor, it is the last axis that has stride 1."
            ),
        )
    ],
)
def new_strides() -> tuple[int, ...]:
    return (20, 4, 1)


@exercise(
    "strides-slice",
    hints=[
        N_("`x` has the strides `(6, 1)`. The offset is the slot of the first element that you pick."),
        N_("The first element is `x[1, 2]`. A step multiplies the stride of its axis."),
    ],
    why=N_("The view starts at 1*6 + 2*1 = 8. Rows are still 6 apart, and the step makes columns 2 apart."),
    mistakes=[
        Mistake(
            "as-if-copied",
            lambda: (8, 2, 1),
            N_(
                "Those are the strides of a new tensor of this shape. A view still has to step through the old storage."
            ),
        )
    ],
)
def sliced() -> tuple[int, ...]:
    return (8, 6, 2)


@exercise(
    "strides-slot",
    inputs=lambda: [
        (shuffled(3, 4), 2, 1),
        (shuffled(3, 4).t(), 3, 1),
        (shuffled(5, 6)[1:, 2::2], 2, 1),
        (awkward(7, 5)[2::3, 1::3], 1, 0),
        (awkward(5, 7).t()[3::2, 1:], 0, 3),
        (awkward(1, 1), 0, 0),
    ],
    hints=[
        N_("The slot is `offset + i*stride0 + j*stride1`."),
        N_("Use `x.storage_offset()`, `x.stride(0)` and `x.stride(1)`."),
    ],
    why=N_("This one formula finds any element of any matrix, whether it is new, transposed or sliced."),
    mistakes=[
        Mistake(
            "no-offset",
            lambda x, i, j: i * x.stride(0) + j * x.stride(1),
            N_("This works until the tensor is a slice that doesn't start at slot 0. Add the offset."),
        ),
        Mistake(
            "from-shape",
            lambda x, i, j: i * x.shape[1] + j,
            N_(
                "This works only for a contiguous tensor that starts at slot 0. Use the strides and the offset, not the shape."
            ),
        ),
    ],
)
def slot(x: Tensor, i: int, j: int) -> Any:
    return x.storage_offset() + i * x.stride(0) + j * x.stride(1)


@exercise(
    "strides-contiguous",
    hints=[
        N_("For each one, list the slots row by row. Do they go up by exactly 1 each time?"),
        N_("A contiguous tensor doesn't have to start at slot 0."),
    ],
    why=N_("`x[1:]` reads slots 4 to 11 in order. The other two have to jump."),
    mistakes=[
        Mistake(
            "offset-breaks",
            lambda: [False, False, False],
            N_(
                "One of them starts later, but then reads every slot in order. That still counts as contiguous."
            ),
        ),
        Mistake(
            "slices-keep",
            lambda: [True, True, False],
            N_("`x[:, 1:]` skips one slot at the start of every row, so it has gaps."),
        ),
    ],
)
def contiguous() -> list[bool]:
    return [True, False, False]


@exercise(
    "strides-diagonal",
    inputs=lambda: [shuffled(3, 3), shuffled(4, 4), awkward(7, 7), awkward(1, 1), shuffled(4, 3)[1:]],
    sharing=True,
    must_use="as_strided",
    hints=[
        N_("The result has the shape `(n,)`. How many slots do you move from `x[0, 0]` to `x[1, 1]`?"),
        N_("One step goes down one row and right one column, so add the two strides."),
    ],
    why=N_("Each step along the diagonal moves `n + 1` slots. `x.diagonal()` makes exactly this view."),
    mistakes=[
        Mistake(
            "column",
            lambda x: x[:, 0],
            N_("A stride of `n` goes straight down the first column. You must also move one to the right."),
        )
    ],
)
def diagonal(x: Tensor) -> Tensor:
    n = x.shape[0]
    return x.as_strided((n,), (n + 1,))


@exercise(
    "strides-layout",
    must_avoid="torch",
    inputs=lambda: [(6, 1, 2, 2), (9, 4, 1, 3), (7, 0, 0, 1), (1, 5, 0, 1)],
    hints=[
        N_("`x` has the strides `(columns, 1)`. Find the layout of the slice first."),
        N_(
            "The slice starts at `x[i, j]`, and `step` multiplies the second stride. Then `t()` swaps the strides."
        ),
    ],
    why=N_(
        "A slice moves the offset and multiplies a stride. A transpose swaps the strides, and keeps the offset."
    ),
    mistakes=[
        Mistake(
            "not-transposed",
            lambda columns, i, j, step: (i * columns + j, columns, step),
            N_("This is the layout of the slice. `t()` still has to swap the strides."),
        ),
    ],
)
def layout_of(columns: int, i: int, j: int, step: int) -> tuple[int, ...]:
    offset = i * columns + j
    row_stride, column_stride = columns, step
    return (offset, column_stride, row_stride)
