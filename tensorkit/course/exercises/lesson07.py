"""The exercises of 07_masks."""

import tensorkit as torch
from tensorkit import Tensor

from ...i18n import N_
from ..checking.exercise import Mistake, exercise
from .samples import awkward, matrices, shuffled


def _signed() -> list[Tensor]:
    return [
        shuffled(7) - 4,
        shuffled(3, 4) - 6,
        torch.tensor([0.5, -0.25, 0.0, 0.5, 1e-3, -1e-3, -2.0]),
        awkward(1),
    ]


@exercise(
    "masks-positive",
    inputs=_signed,
    hints=[N_("First make a mask with a comparison."), N_("Then use the mask as an index: `x[mask]`.")],
    why=N_("`x > 0` is the mask, and indexing with it copies the elements where it is true."),
    mistakes=[
        Mistake("mask-only", lambda x: x > 0, N_("That is the mask. Now use it as an index.")),
        Mistake("with-zero", lambda x: x[x >= 0], N_("Zero is not greater than 0. Use `>`.")),
    ],
)
def positives(x: Tensor) -> Tensor:
    return x[x > 0]


@exercise(
    "masks-between",
    inputs=lambda: [*matrices(), torch.tensor([3.0, 3.01, 7.99, 8.0, -5.0, 5.5, 5.5]), shuffled(1) + 4],
    hints=[
        N_("Make two masks, and combine them with `&`."),
        N_("Put each comparison in its own parentheses."),
    ],
    why=N_(
        "`&` works element by element. The parentheses are needed, because Python does `&` before comparisons."
    ),
    mistakes=[
        Mistake(
            "python-and",
            lambda x: x[x > 3 and x < 8],
            N_(
                "Python needed a single true or false here. That happens with `and`, `or`, `3 < x < 8`, or missing parentheses. Use `&`, with parentheses around each comparison."
            ),
        ),
        Mistake(
            "either",
            lambda x: x.flatten(),
            N_("Every element was kept. Both conditions must be true, so use `&`, not `|`."),
        ),
    ],
)
def between(x: Tensor) -> Tensor:
    return x[(x > 3) & (x < 8)]


@exercise(
    "masks-assign",
    inputs=_signed,
    sharing=True,
    hints=[
        N_("Assign through a mask, with one pair of brackets."),
        N_("Write `x[mask] = 0`, and then return `x`."),
    ],
    why=N_("`x[mask] = 0` is a single write into `x`. No copy is made."),
    mistakes=[
        Mistake(
            "wrote-to-copy",
            lambda x: x,
            N_(
                "`x` has not changed. `x[mask]` alone is a copy, so a write to it is lost. Assign directly to `x[mask]`."
            ),
        ),
        Mistake(
            "new-tensor",
            lambda x: x.clamp(min=0),
            N_(
                "The result has the right values, but it is a new tensor. The exercise asks you to change `x` itself."
            ),
        ),
    ],
)
def clear_negatives(x: Tensor) -> Tensor:
    x[x < 0] = 0
    return x


@exercise(
    "masks-view-or-copy",
    hints=[
        N_("Look only at the kind of index, not at which elements it picks."),
        N_("Integers and slices give views. Lists and masks give copies."),
    ],
    why=N_(
        "Only the slice is a view. A list or a mask gives a copy, even when a slice could pick the same elements."
    ),
    mistakes=[
        Mistake(
            "list-as-slice",
            lambda: [True, True, False],
            N_("`x[[0, 1]]` picks the same elements as `x[0:2]`, but a list always makes a copy."),
        )
    ],
)
def is_view() -> list[bool]:
    return [True, False, False]


@exercise(
    "masks-one-per-row",
    inputs=lambda: [
        (shuffled(3, 4), torch.tensor([2, 0, 3])),
        (shuffled(4, 2), torch.tensor([1, 1, 0, 1])),
        (awkward(5, 3), torch.tensor([2, 2, 0, 1, 0])),
        (awkward(1, 3), torch.tensor([1])),
        (awkward(3, 1), torch.tensor([0, 0, 0])),
    ],
    no_loop=True,
    hints=[
        N_("Two index tensors are read in pairs. You have the columns; you still need the rows."),
        N_("The rows are 0, 1, 2, …, which is `torch.arange(len(x))`."),
    ],
    why=N_("The pairs are (0, `columns[0]`), (1, `columns[1]`), and so on."),
    mistakes=[
        Mistake(
            "whole-columns",
            lambda x, columns: x[:, columns],
            N_("With `:`, every row gets all the listed columns. Give a row number for each column instead."),
        )
    ],
)
def one_per_row(x: Tensor, columns: Tensor) -> Tensor:
    return x[torch.arange(len(x)), columns]


@exercise(
    "masks-repair",
    inputs=lambda: [
        torch.tensor([10.0, -999.0, 20.0]),
        torch.tensor([-999.0, -4.5, 0.0, -4.5, -999.0, 1.25, -30.0]),
        torch.tensor([[1.0, -999.0, 2.0], [-999.0, 6.0, 8.5]]),
        awkward(1),
    ],
    sharing=True,
    hints=[
        N_("Make a mask of the broken places. `~mask` is true everywhere else."),
        N_("Find `x[~mask].mean()`, and assign it through the mask to a clone of `x`."),
    ],
    why=N_("One mask is used twice: to leave the broken values out of the average, and to replace them."),
    mistakes=[
        Mistake(
            "mean-of-all",
            lambda x: torch.where(x == -999, x.mean(), x),
            N_("The average includes the -999s. Leave them out with a mask."),
        ),
    ],
)
def repaired(x: Tensor) -> Tensor:
    broken = x == -999
    result = x.clone()
    result[broken] = x[~broken].mean()
    return result
