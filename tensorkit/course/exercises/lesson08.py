"""The exercises of 08_broadcasting."""

import tensorkit as torch
from tensorkit import Tensor

from ...i18n import N_
from ..checking.exercise import Mistake, exercise
from .samples import awkward, floats


@exercise(
    "broadcasting-shape",
    hints=[
        N_("Line the shapes up from the right, and put a 1 in front of the shorter one."),
        N_("Compare `(5, 1, 3)` with `(1, 4, 1)`. In each pair, the 1 stretches."),
    ],
    why=N_("The pairs are 5 and 1, 1 and 4, and 3 and 1. In each pair, the size that is not 1 wins."),
    mistakes=[
        Mistake(
            "one-sided",
            lambda: (5, 1, 3),
            N_("Both tensors can stretch. The 1 in the middle of the first shape meets a 4."),
        )
    ],
)
def shape() -> tuple[int, ...]:
    return (5, 4, 3)


@exercise(
    "broadcasting-columns",
    inputs=lambda: [
        (floats(2, 3), floats(3)),
        (floats(4, 2), floats(2)),
        (awkward(5, 5), awkward(5)),
        (awkward(1, 3), awkward(3)),
        (awkward(3, 1), awkward(1)),
    ],
    hints=[
        N_("Line up `(rows, columns)` with `(columns,)` from the right."),
        N_("They already match, so you need no new axis."),
    ],
    why=N_("A vector lines up with the last axis, so each row is multiplied by the same prices."),
    mistakes=[
        Mistake(
            "added",
            lambda amounts, prices: amounts + prices,
            N_("The shapes work, but a cost is the amount times the price."),
        )
    ],
)
def costs(amounts: Tensor, prices: Tensor) -> Tensor:
    return amounts * prices


@exercise(
    "broadcasting-rows",
    inputs=lambda: [
        (floats(3, 3), floats(3)),
        (floats(2, 4), floats(2)),
        (awkward(5, 3), awkward(5)),
        (awkward(1, 3), awkward(1)),
        (awkward(3, 1), awkward(3)),
    ],
    hints=[
        N_("A plain vector lines up with the columns, not with the rows."),
        N_("Turn `bonus` into a column first: `bonus[:, None]`."),
    ],
    why=N_("With the shape `(rows, 1)`, each bonus stretches along its own row."),
    mistakes=[
        Mistake(
            "along-columns",
            lambda x, bonus: x + bonus,
            N_(
                "The vector lined up with the columns. For a square matrix there is no error, only a wrong result. Make it a column."
            ),
        ),
    ],
)
def add_to_rows(x: Tensor, bonus: Tensor) -> Tensor:
    return x + bonus[:, None]


@exercise(
    "broadcasting-table",
    inputs=lambda: [3, 5, 1, 10],
    no_loop=True,
    any_width=True,
    hints=[N_("Start from `torch.arange(1, n + 1)`."), N_("Multiply it as a column by itself as a row.")],
    why=N_("`(n, 1)` with `(n,)` broadcasts to `(n, n)`, so every number meets every number."),
    mistakes=[
        Mistake(
            "squares",
            lambda n: torch.arange(1, n + 1) ** 2,
            N_(
                "Two vectors are multiplied element by element, which gives only the diagonal. Make one of them a column."
            ),
        )
    ],
)
def times_table(n: int) -> Tensor:
    numbers = torch.arange(1, n + 1)
    return numbers[:, None] * numbers


@exercise(
    "broadcasting-bug",
    inputs=lambda: [
        (floats(3, 1), floats(3)),
        (floats(5, 1), floats(5)),
        (awkward(8, 1), awkward(8)),
        (awkward(1, 1), floats(1)),
    ],
    hints=[
        N_("The two shapes must be equal before you subtract."),
        N_("Remove the extra axis with `squeeze(1)` or `[:, 0]`."),
    ],
    why=N_("Once both shapes are `(n,)`, nothing stretches, and each prediction meets only its own target."),
    mistakes=[
        Mistake(
            "every-pair",
            lambda predicted, target: predicted - target,
            N_("`(n, 1)` minus `(n,)` broadcasts to `(n, n)`: every prediction minus every target."),
        ),
        Mistake(
            "column",
            lambda predicted, target: predicted - target[:, None],
            N_("The values are right, but the shape is `(n, 1)`. The exercise asks for a vector."),
        ),
    ],
)
def errors(predicted: Tensor, target: Tensor) -> Tensor:
    return predicted.squeeze(1) - target


@exercise(
    "broadcasting-distances",
    inputs=lambda: [
        (floats(2, 2), floats(3, 2)),
        (awkward(5, 2), awkward(5, 2)),
        (awkward(1, 2), awkward(3, 2)),
        (awkward(3, 2), awkward(1, 2)),
    ],
    no_loop=True,
    hints=[
        N_("`a[:, 0]` has the x of every point of `a`. Make it a column, and subtract `b[:, 0]`."),
        N_("That gives `dx` for every pair. Find `dy` in the same way, and use the formula."),
    ],
    why=N_(
        "A column minus a row broadcasts to a table of every pair. The formula then works on whole tables."
    ),
    mistakes=[
        Mistake(
            "squared",
            lambda a, b: ((a[:, None] - b) ** 2).sum(2),
            N_("These are the squares of the distances. Finish with `** 0.5`."),
        ),
        Mistake(
            "transposed",
            lambda a, b: ((b[:, None] - a) ** 2).sum(2) ** 0.5,
            N_("This has one row for each point of `b`. It is `a` that must become the column."),
        ),
    ],
)
def distances(a: Tensor, b: Tensor) -> Tensor:
    dx = a[:, 0, None] - b[:, 0]
    dy = a[:, 1, None] - b[:, 1]
    return (dx**2 + dy**2) ** 0.5
