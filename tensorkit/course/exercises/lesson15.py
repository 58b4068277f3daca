"""The exercises of 15_tables."""

import tensorkit as torch
from tensorkit import Tensor

from ...i18n import N_
from ..checking.exercise import Mistake, exercise
from .samples import awkward, floats, shuffled


def _with_gaps(x: Tensor, *rows: int) -> Tensor:
    for row in rows:
        x[row, row % x.shape[1]] = torch.nan
    return x


@exercise(
    "tables-columns",
    inputs=lambda: [tuple(floats(3, 2)), tuple(awkward(3, 3)), tuple(awkward(3, 7)), tuple(awkward(3, 1))],
    hints=[
        N_("The result has one more axis than the vectors, so use `stack`."),
        N_("The new axis is the one for the columns: `dim=1`."),
    ],
    why=N_("`stack` with `dim=1` puts the values of one sample side by side."),
    mistakes=[
        Mistake(
            "cat",
            lambda *parts: torch.cat(parts),
            N_("`cat` makes one long vector. Use `stack`, which adds an axis."),
        ),
        Mistake(
            "rows",
            lambda *parts: torch.stack(parts),
            N_("Each vector became a row. They must be columns, so use `dim=1`."),
        ),
    ],
)
def table(a: Tensor, b: Tensor, c: Tensor) -> Tensor:
    return torch.stack([a, b, c], dim=1)


@exercise(
    "tables-complete",
    inputs=lambda: [
        _with_gaps(floats(3, 2), 1),
        _with_gaps(awkward(5, 5), 0, 4),
        _with_gaps(awkward(3, 1), 2),
        awkward(1, 3),
    ],
    hints=[
        N_("`x.isnan()` is a mask of elements. You need one true or false for each row."),
        N_("Reduce it with `any(dim=1)`, and turn it around with `~`."),
    ],
    why=N_("A mask with one value for each row picks whole rows."),
    mistakes=[
        Mistake(
            "elements",
            lambda x: x[~x.isnan()],
            N_(
                "This picks single elements, so the rows are lost. Reduce the mask to one value for each row."
            ),
        ),
        Mistake(
            "compared",
            lambda x: x,
            N_("No row was removed. `nan` is not equal to anything, not even to itself, so use `isnan()`."),
        ),
    ],
)
def complete_rows(x: Tensor) -> Tensor:
    has_gap = x.isnan().any(dim=1)
    return x[~has_gap]


@exercise(
    "tables-standardise",
    inputs=lambda: [floats(3, 2), awkward(5, 5), awkward(7, 1)],
    hints=[
        N_("You need one mean and one `std` for each column, so the rows must disappear."),
        N_("Subtract first, in parentheses, and then divide."),
    ],
    why=N_(
        "With `dim=0`, each statistic is a vector with one value for each column, and it broadcasts over the rows."
    ),
    mistakes=[
        Mistake(
            "whole-table",
            lambda x: (x - x.mean()) / x.std(),
            N_("You used one mean for the whole table. Each column needs its own."),
        ),
        Mistake(
            "rows",
            lambda x: (x - x.mean(1, keepdim=True)) / x.std(1, keepdim=True),
            N_("You standardised each row. A feature is a column, so use `dim=0`."),
        ),
    ],
)
def standardised(x: Tensor) -> Tensor:
    return (x - x.mean(dim=0)) / x.std(dim=0)


@exercise(
    "tables-sort",
    inputs=lambda: [shuffled(4, 3), (floats(7, 2) - 8) / 4, floats(5, 5), floats(1, 3), floats(3, 1)],
    hints=[
        N_("Sort only the first column, and keep its `indices`."),
        N_("Use those indices to pick whole rows of `x`."),
    ],
    why=N_("The indices say where each sorted value was. Indexing with them moves whole rows."),
    mistakes=[
        Mistake(
            "each-column",
            lambda x: x.sort(0).values,
            N_(
                "Each column was sorted on its own, so the rows were torn apart. Sort one column, and use its indices."
            ),
        )
    ],
)
def sorted_rows(x: Tensor) -> Tensor:
    order = x[:, 0].argsort()
    return x[order]


@exercise(
    "tables-nearest",
    inputs=lambda: [
        (torch.randn(4, 2), shuffled(4) + 4, torch.randn(3, 2)),
        (torch.randn(15, 5), shuffled(15) % 4, torch.randn(15, 5)),
        (torch.randn(3, 1), shuffled(3), torch.randn(1, 1)),
    ],
    no_loop=True,
    hints=[
        N_("`torch.cdist(test, train)` has one row for each test sample."),
        N_("`argmin` gives the number of the nearest training sample. Use it as an index into `labels`."),
    ],
    why=N_(
        "The position of the smallest distance is a row of `train`, and `labels` has the label of that row."
    ),
    mistakes=[
        Mistake(
            "positions",
            lambda train, labels, test: torch.cdist(test, train).argmin(1),
            N_("These are row numbers of `train`. Use them to pick from `labels`."),
        ),
        Mistake(
            "furthest",
            lambda train, labels, test: labels[torch.cdist(test, train).argmax(1)],
            N_("You took the furthest sample. The nearest has the smallest distance."),
        ),
    ],
)
def classify(train: Tensor, labels: Tensor, test: Tensor) -> Tensor:
    distances = torch.cdist(test, train)
    nearest = distances.argmin(dim=1)
    return labels[nearest]
