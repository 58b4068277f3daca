"""The exercises of 03_indexing."""

import tensorkit as torch
from tensorkit import Tensor

from ...i18n import N_
from ..checking.exercise import Mistake, exercise
from .samples import awkward, matrices


@exercise(
    "indexing-column",
    inputs=matrices,
    hints=[
        N_("Write one index for each axis. `:` keeps every row."),
        N_("The last position along an axis is `-1`."),
    ],
    why=N_("`:` keeps axis 0 whole, and the integer `-1` picks the last position of axis 1."),
    mistakes=[
        Mistake(
            "row",
            lambda x: x[-1],
            N_(
                "That is the last row. Use one pair of brackets: `:` for the rows, a comma, and then the column."
            ),
        ),
        Mistake(
            "kept-axis",
            lambda x: x[:, -1:],
            N_("A slice keeps its axis, so this is still a matrix. Use an integer to remove the axis."),
        ),
    ],
)
def last_column(x: Tensor) -> Tensor:
    return x[:, -1]


@exercise(
    "indexing-shape",
    hints=[
        N_("An integer removes its axis, and a slice keeps it."),
        N_("`1:3` picks 2 positions. The last axis has no index, so it stays whole."),
    ],
    why=N_("The integer removes axis 0, `1:3` leaves 2 positions of axis 1, and axis 2 keeps its 6."),
    mistakes=[
        Mistake(
            "kept-axis",
            lambda: (1, 2, 6),
            N_("The integer `0` removes its axis. Only the slice `0:1` would leave an axis of size 1."),
        ),
        Mistake(
            "stop-included",
            lambda: (3, 6),
            N_("A slice stops before its second number, so `1:3` picks only 1 and 2."),
        ),
    ],
)
def shape() -> tuple[int, ...]:
    return (2, 6)


@exercise(
    "indexing-inside",
    inputs=lambda: [*(x for x in matrices() if min(x.shape) > 2), awkward(3, 3)],
    hints=[
        N_("Use one slice for the rows, and one for the columns."),
        N_("`1:-1` leaves out the first position and the last."),
    ],
    why=N_("`1:-1` starts at the second position and stops before the last, whatever the size."),
    mistakes=[
        Mistake(
            "rows-only",
            lambda x: x[1:-1],
            N_("The top and bottom rows are gone, but the side columns remain. Slice axis 1 too."),
        ),
        Mistake(
            "chained",
            lambda x: x[1:-1][1:-1],
            N_("Each pair of brackets starts again at axis 0. Put both slices in one pair, with a comma."),
        ),
    ],
)
def inside(x: Tensor) -> Tensor:
    return x[1:-1, 1:-1]


@exercise(
    "indexing-reverse",
    inputs=matrices,
    hints=[N_("A tensor doesn't accept `::-1`. Use `flip`."), N_("Left to right is axis 1.")],
    why=N_(
        "`flip(1)` reverses axis 1. It makes a copy, because a tensor can't step backwards through its memory."
    ),
    mistakes=[
        Mistake("negative-step", lambda x: x[:, ::-1], N_("A tensor doesn't accept `::-1`. Use `flip`.")),
        Mistake(
            "upside-down",
            lambda x: x.flip(0),
            N_("This turns the matrix upside down. To mirror it, flip axis 1."),
        ),
    ],
)
def mirror(x: Tensor) -> Tensor:
    return x.flip(1)


def _swapped_colours(n: int) -> Tensor:
    return 1 - chessboard(n)


@exercise(
    "indexing-chessboard",
    inputs=lambda: [4, 5, 1, 2, 9],
    is_exact=True,
    no_loop=True,
    hints=[
        N_("Start from `torch.zeros(n, n)`, and assign 1 to slices with step 2."),
        N_("You need two assignments: one for rows 0, 2, 4, … and one for rows 1, 3, 5, …"),
    ],
    why=N_("Even rows get their ones in the odd columns, and odd rows get them in the even columns."),
    mistakes=[
        Mistake(
            "swapped-colours",
            _swapped_colours,
            N_("The pattern is right, but 0 and 1 are swapped. The top left corner must be 0."),
        )
    ],
)
def chessboard(n: int) -> Tensor:
    board = torch.zeros(n, n)
    board[::2, 1::2] = 1
    board[1::2, ::2] = 1
    return board


def _not_flipped(x: Tensor) -> Tensor:
    return framed(x.flip(0))


def _in_floats(x: Tensor) -> Tensor:
    return framed(x).float()


@exercise(
    "indexing-frame",
    inputs=matrices,
    is_exact=True,
    hints=[
        N_("Start from zeros, with 2 more rows and 2 more columns than `x`, and with `dtype=x.dtype`."),
        N_("Assign `x.flip(0)` to the slice that leaves out the border."),
    ],
    why=N_("The slice `[1:-1, 1:-1]` has the shape of `x`, so one assignment fills it."),
    mistakes=[
        Mistake(
            "not-flipped",
            _not_flipped,
            N_("The border is right, but `x` is not upside down. Flip axis 0."),
        ),
        Mistake(
            "default-dtype",
            _in_floats,
            N_("`torch.zeros` makes `float32`, unless you pass `dtype=x.dtype`."),
        ),
    ],
)
def framed(x: Tensor) -> Tensor:
    rows, columns = x.shape
    result = torch.zeros(rows + 2, columns + 2, dtype=x.dtype)
    result[1:-1, 1:-1] = x.flip(0)
    return result
