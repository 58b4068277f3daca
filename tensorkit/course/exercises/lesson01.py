"""The exercises of 01_creation."""

import tensorkit as torch
from tensorkit import Tensor

from ...i18n import N_
from ..checking.exercise import Mistake, exercise
from .samples import awkward, floats


@exercise(
    "creation-table",
    any_width=True,
    hints=[
        N_("Write one inner list for each row."),
        N_("Put the two rows inside one outer list: `torch.tensor([[...], [...]])`."),
    ],
    why=N_("The outer list is axis 0, and has one item for each row. Each inner list is axis 1."),
    mistakes=[
        Mistake(
            "flat",
            lambda: torch.tensor([1, 2, 3, 4, 5, 6]),
            N_("All six numbers are in one list, so there is only one axis. Give each row its own brackets."),
        ),
        Mistake(
            "capital-t",
            lambda: torch.Tensor([[1, 2, 3], [4, 5, 6]]),
            N_(
                "The numbers are floats. `Tensor` with a capital T, or a decimal point, does that. Use `torch.tensor` with integers."
            ),
        ),
    ],
)
def table() -> Tensor:
    return torch.tensor([[1, 2, 3], [4, 5, 6]])


@exercise(
    "creation-zeros",
    is_exact=True,
    any_width=True,
    hints=[
        N_("`torch.zeros` takes the size of each axis."),
        N_("The number of rows comes first, then the number of columns."),
    ],
    why=N_("A shape lists the axes in order: rows first, then columns."),
    mistakes=[
        Mistake(
            "swapped",
            lambda: torch.zeros(2, 4),
            N_("Rows and columns are swapped. The number of rows comes first."),
        )
    ],
)
def zeros() -> Tensor:
    return torch.zeros(4, 2)


@exercise(
    "creation-shape",
    hints=[
        N_("Count the opening brackets at the start. That is the number of axes."),
        N_("Go from the outside in. At each level, count the items in one list."),
    ],
    why=N_("The outer list has 2 items, each of those has 1 item, and each of those has 3 numbers."),
    mistakes=[
        Mistake(
            "skipped-axis",
            lambda: (2, 3),
            N_("There are three levels of brackets, so there are three axes. An axis of size 1 counts too."),
        )
    ],
)
def shape() -> tuple[int, ...]:
    return (2, 1, 3)


_MANY = 6000  # throws. A fair die is then at least 8 standard deviations from looking unfair.


def _like_a_die(rolls: Tensor) -> tuple[Tensor, bool, bool]:
    """The faces, whether they are about equally common, and whether the throws are in no order."""
    faces, counts = rolls.unique(return_counts=True)
    return (
        faces,
        len(rolls) < _MANY or bool(counts.max() < 1.5 * counts.min()),
        bool((rolls[1:] < rolls[:-1]).any()),
    )


@exercise(
    "creation-dice",
    inputs=lambda: [200, 201, _MANY],  # enough throws for a fair die to show every face
    essence=_like_a_die,
    is_random=True,
    any_width=True,
    hints=[
        N_("`torch.randint(low, high, shape)` never gives `high` itself."),
        N_("A shape with one axis is written with a comma: `(n,)`."),
    ],
    why=N_("The upper bound is not included, so it must be 7 for a 6 to appear."),
    mistakes=[
        Mistake(
            "never-six",
            lambda n: torch.randint(1, 6, (n,)),
            N_("This die never shows 6. `randint` does not include its upper bound."),
        ),
        Mistake(
            "with-zero",
            lambda n: torch.randint(7, (n,)),
            N_("This die can show 0. The lower bound must be 1."),
        ),
        Mistake(
            "unfair",
            lambda n: (torch.rand(n) * 5 + 1).round().long(),
            N_("This die is not fair: some faces come more often than others. Use `torch.randint`."),
        ),
        Mistake(
            "from-zero",
            lambda n: torch.randint(6, (n,)),
            N_(
                "This die shows 0 to 5. The lower bound must be 1, and `randint` does not include its upper bound."
            ),
        ),
    ],
)
def roll(n: int) -> Tensor:
    return torch.randint(1, 7, (n,))


@exercise(
    "creation-add",
    inputs=lambda: [
        (floats(3), floats(3)),
        (floats(2, 2), floats(2, 2)),
        (awkward(7), awkward(7)),
        (awkward(1), awkward(1)),
    ],
    hints=[
        N_("One of the three ways to add changes a tensor. Which one?"),
        N_("`x + y` makes a new tensor."),
    ],
    why=N_("`x + y` and `torch.add(x, y)` make a new tensor. `y.add_(x)` writes into `y`."),
    mistakes=[
        Mistake(
            "in-place",
            lambda x, y: y.add_(x),
            N_(
                "The sum is right, but `y` was changed. A method whose name ends in `_` writes into its tensor."
            ),
        )
    ],
)
def total(x: Tensor, y: Tensor) -> Tensor:
    return x + y


@exercise(
    "creation-forecast",
    inputs=lambda: [(10, 5, 3), (-3.5, 0.25, 6), (20, -1.5, 5), (7, 0, 2), (0, 2, 1)],
    any_width=True,
    no_loop=True,
    hints=[
        N_("`torch.arange(n)` gives the number of each day: 0, 1, 2, …"),
        N_("Multiply the days by `rise`, and add `first`. Then change the whole vector to Fahrenheit."),
    ],
    why=N_("Each step works on the whole vector at once, so no loop is needed."),
    mistakes=[
        Mistake(
            "from-tomorrow",
            lambda first, rise, n: (first + rise * torch.arange(1, n + 1)) * 1.8 + 32,
            N_("This starts tomorrow. Today is day 0."),
        ),
        Mistake(
            "celsius",
            lambda first, rise, n: first + rise * torch.arange(n),
            N_("These are still degrees Celsius. Multiply by 1.8, and add 32."),
        ),
    ],
)
def forecast(first: float, rise: float, n: int) -> Tensor:
    days = torch.arange(n)
    celsius = first + rise * days
    return celsius * 1.8 + 32
