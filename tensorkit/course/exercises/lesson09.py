"""The exercises of 09_reductions."""

from typing import Any

import tensorkit as torch
from tensorkit import Tensor

from ...i18n import N_
from ..checking.exercise import Mistake, exercise
from .samples import awkward, floats, matrices


@exercise(
    "reductions-rows",
    inputs=matrices,
    hints=[
        N_("`dim` names the axis that disappears."),
        N_("You want to keep the rows, so the columns must disappear."),
    ],
    why=N_("`dim=1` adds along each row. Axis 1 disappears, and one total remains for each row."),
    mistakes=[
        Mistake(
            "wrong-dim",
            lambda x: x.sum(0),
            N_("You summed over dim 0, so the rows disappeared. That gives one total for each column."),
        ),
        Mistake("no-dim", lambda x: x.sum(), N_("Without `dim`, everything is added into one number.")),
    ],
)
def row_totals(x: Tensor) -> Tensor:
    return x.sum(dim=1)


@exercise(
    "reductions-shape",
    hints=[
        N_("Axes are numbered from 0, so `dim=1` is the one of size 3."),
        N_("`keepdim=True` keeps that axis, with size 1."),
    ],
    why=N_("Axis 1 is reduced to a single position, and `keepdim=True` leaves it in the shape."),
    mistakes=[
        Mistake(
            "dropped-axis",
            lambda: (8, 32, 32),
            N_("That is the shape without `keepdim=True`. With it, the axis stays, with size 1."),
        )
    ],
)
def shape() -> tuple[int, ...]:
    return (8, 1, 32, 32)


@exercise(
    "reductions-best",
    inputs=lambda: [*matrices(), torch.tensor([[5, 1, -2], [5, 7, -1], [2, 7, -1]])],
    hints=[
        N_("You need the position of the largest value, not the value."),
        N_("Use `argmax`. The students are along axis 0, and that axis must disappear."),
    ],
    why=N_("`argmax(dim=0)` looks down each column, and gives the row with the largest value."),
    mistakes=[
        Mistake(
            "values",
            lambda x: x.amax(0),
            N_("These are the best scores. The exercise asks who got them, so use `argmax`."),
        ),
        Mistake(
            "values-and-indices",
            lambda x: x.max(0),
            N_("With `dim`, `max` returns both `values` and `indices`. Return only the indices."),
        ),
        Mistake(
            "wrong-dim",
            lambda x: x.argmax(1),
            N_("This gives each student's best test. To compare the students, reduce axis 0."),
        ),
    ],
)
def best_student(x: Tensor) -> Tensor:
    return x.argmax(dim=0)


@exercise(
    "reductions-shares",
    inputs=lambda: [floats(3, 3), floats(2, 4), awkward(3, 5).abs() + 0.1, floats(1, 3) / 100, floats(3, 1)],
    hints=[
        N_("Divide `x` by the total of each row."),
        N_("The totals must be a column to broadcast along the rows. Use `keepdim=True`."),
    ],
    why=N_(
        "With `keepdim=True`, the totals have the shape `(rows, 1)`, so each row is divided by its own total."
    ),
    mistakes=[
        Mistake(
            "no-keepdim",
            lambda x: x / x.sum(1),
            N_("Without `keepdim=True`, the totals are a vector, and a vector lines up with the columns."),
        ),
        Mistake(
            "grand-total",
            lambda x: x / x.sum(),
            N_("Now the whole matrix adds up to 1. Each row must add up to 1 on its own."),
        ),
    ],
)
def shares(x: Tensor) -> Tensor:
    return x / x.sum(dim=1, keepdim=True)


@exercise(
    "reductions-matmul",
    inputs=lambda: [
        (floats(2, 3), floats(4, 3)),
        (floats(3, 2), floats(3, 2)),
        (awkward(5, 5), awkward(5, 5)),
        (awkward(1, 3), awkward(1, 3)),
        (awkward(3, 1), awkward(2, 1)),
    ],
    hints=[
        N_("In `a @ b`, the last size of `a` must equal the first size of `b`."),
        N_("Transpose `weights`, so that its shape is `(features, outputs)`."),
    ],
    why=N_(
        "`(samples, features) @ (features, outputs)` gives `(samples, outputs)`. This is the main step of a neural network's linear layer."
    ),
    mistakes=[
        Mistake(
            "inner-sizes",
            lambda x, weights: x @ weights,
            N_("The inner sizes don't match. Transpose `weights` first."),
        ),
        Mistake(
            "swapped",
            lambda x, weights: weights @ x.t(),
            N_("This has one row for each output. The result must have one row for each sample."),
        ),
    ],
)
def linear(x: Tensor, weights: Tensor) -> Tensor:
    return x @ weights.t()


@exercise(
    "reductions-accuracy",
    inputs=lambda: [
        (
            torch.tensor([[1.0, 0.0], [0.0, 1.0], [2.0, 1.0]]),
            torch.tensor([[3.0, 1.0], [1.0, 2.0]]),
            torch.tensor([0, 0, 0]),
        ),
        (torch.randn(41, 5), torch.randn(3, 5), torch.randint(3, (41,))),
        (torch.randn(31, 3), torch.randn(3, 3), torch.randint(3, (31,))),
        (torch.tensor([[-0.5]]), torch.tensor([[2.0], [1.0]]), torch.tensor([1])),
    ],
    hints=[
        N_("Find the scores with `@`, and each sample's class with `argmax`."),
        N_("Compare the classes with `labels`. The mean of that mask, as floats, is the fraction."),
    ],
    why=N_("`True` counts as 1 and `False` as 0, so the mean of a mask is the fraction that is true."),
    mistakes=[
        Mistake(
            "count",
            lambda x, weights, labels: ((x @ weights.t()).argmax(1) == labels).sum().item(),
            N_("That is how many are right. Divide by the number of samples."),
        ),
    ],
)
def accuracy(x: Tensor, weights: Tensor, labels: Tensor) -> Any:
    scores = x @ weights.t()
    chosen = scores.argmax(dim=1)
    return (chosen == labels).float().mean().item()
