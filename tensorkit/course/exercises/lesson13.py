"""The exercises of 13_libtorch."""

import tensorkit as torch
from tensorkit import Tensor
from tensorkit.libtorch import Slice, index, index_put_

from ...i18n import N_
from ..checking.exercise import Mistake, exercise
from .samples import awkward, matrices, shuffled


@exercise(
    "libtorch-column",
    stays_in_tensorkit=True,
    inputs=matrices,
    sharing=True,
    must_use="index",
    hints=[
        N_("In Python, this is `x[:, -1]`."),
        N_("`:` is written `Slice()`, and an integer stays an integer."),
    ],
    why=N_("`Slice()` keeps every row, and `-1` picks the last column. The result is a view, as in Python."),
    mistakes=[
        Mistake(
            "none-for-colon",
            lambda x: index(x, [None, -1]),
            N_("On its own, `None` adds an axis, as in Python. To keep a whole axis, write `Slice()`."),
        )
    ],
)
def last_column(x: Tensor) -> Tensor:
    return index(x, [Slice(), -1])


@exercise(
    "libtorch-first-rows",
    stays_in_tensorkit=True,
    inputs=matrices,
    must_use="index",
    sharing=True,
    hints=[
        N_("The first argument of `Slice` is the start, and the second is the stop."),
        N_("Write `None` for a part that you leave out."),
    ],
    why=N_("`Slice(None, 2)` is `:2`. It has no start, and it stops before row 2."),
    mistakes=[
        Mistake(
            "start-for-stop",
            lambda x: index(x, [Slice(2)]),
            N_("`Slice(2)` means `2:`, from row 2 on. The stop is the second argument."),
        )
    ],
)
def first_two_rows(x: Tensor) -> Tensor:
    return index(x, [Slice(None, 2)])


@exercise(
    "libtorch-write",
    stays_in_tensorkit=True,
    inputs=lambda: [shuffled(4, 3), shuffled(5, 5), awkward(7, 2), awkward(1, 3)],
    must_use="index_put_",
    sharing=True,
    hints=[
        N_("`index_put_` takes the tensor, the list of indices, and the value."),
        N_("`::2` is written `Slice(None, None, 2)`."),
    ],
    why=N_("`index_put_` is C++'s way to write `x[::2] = 0`. It changes `x`, and returns it."),
    mistakes=[
        Mistake(
            "stop-for-step",
            lambda x: index_put_(x, [Slice(None, 2)], 0),
            N_("You cleared the first two rows. The step is the third argument of `Slice`."),
        )
    ],
)
def clear_even_rows(x: Tensor) -> Tensor:
    return index_put_(x, [Slice(None, None, 2)], 0)


@exercise(
    "libtorch-label",
    hints=[
        N_("The labels count from 1, but indices count from 0."),
        N_("Subtract 1 from each number in the label."),
    ],
    why=N_("The label `(3,1,.,.)` counts from 1, so it is the matrix `x[2, 0]`."),
    mistakes=[
        Mistake(
            "counted-from-zero",
            lambda: (3, 1),
            N_("Those are the numbers in the label. Labels start at 1, and indices start at 0."),
        )
    ],
)
def label() -> tuple[int, ...]:
    return (2, 0)


@exercise(
    "libtorch-read",
    hints=[
        N_("The last line gives the dtype and the shape. `Double` is `float64`."),
        N_("The line that ends in `*` is a factor. Multiply every number by it."),
    ],
    why=N_(
        "The footer says `float64` and shape `(2,)`, so the column is a vector. Each number is multiplied by 0.01."
    ),
    mistakes=[
        Mistake(
            "no-scale",
            lambda: torch.tensor([2.5, 5.0], dtype=torch.float64),
            N_("The first line, `0.01 *`, is a factor that applies to every number."),
        ),
        Mistake(
            "column",
            lambda: torch.tensor([[0.025], [0.05]], dtype=torch.float64),
            N_("LibTorch prints a vector as a column. The footer, `{2}`, shows that there is only one axis."),
        ),
    ],
)
def printed() -> Tensor:
    return torch.tensor([0.025, 0.05], dtype=torch.float64)
