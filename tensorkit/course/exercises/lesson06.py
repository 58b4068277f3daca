"""The exercises of 06_reshaping."""

from tensorkit import Tensor

from ...i18n import N_
from ..checking.exercise import Mistake, exercise
from .samples import awkward, matrices, shuffled


@exercise(
    "reshaping-column",
    inputs=lambda: [shuffled(3), shuffled(5), awkward(8), awkward(1)],
    hints=[
        N_("The shape must go from `(n,)` to `(n, 1)`."),
        N_("`unsqueeze` takes the position of the new axis."),
    ],
    why=N_("`unsqueeze(1)` puts a new axis of size 1 after the old one. `x[:, None]` does the same."),
    mistakes=[
        Mistake(
            "row",
            lambda x: x.unsqueeze(0),
            N_("This is one row, of shape `(1, n)`. The new axis must come second."),
        ),
        Mistake(
            "transposed-vector",
            lambda x: x,
            N_("The shape has not changed. A vector has only one axis, so `t()` has nothing to swap."),
        ),
    ],
)
def as_column(x: Tensor) -> Tensor:
    return x.unsqueeze(1)


@exercise(
    "reshaping-squeeze",
    hints=[N_("`squeeze(n)` looks only at axis `n`."), N_("It removes that axis only if its size is 1.")],
    why=N_("Axis 1 has size 3, so `squeeze(1)` does nothing, and gives no error."),
    mistakes=[
        Mistake(
            "removed-wide",
            lambda: (1, 1),
            N_("An axis of size 3 can't be removed, because elements would be lost."),
        ),
        Mistake(
            "removed-all",
            lambda: (3,),
            N_("That is what `squeeze()` gives. With an argument, it looks at that one axis only."),
        ),
    ],
)
def squeezed() -> tuple[int, ...]:
    return (1, 3, 1)


@exercise(
    "reshaping-batch",
    inputs=lambda: [
        shuffled(2, 2, 3),
        shuffled(3, 4, 2),
        awkward(5, 3, 3),
        awkward(1, 3, 2),
        awkward(3, 1, 1),
    ],
    hints=[
        N_("Keep axis 0, and merge the other two."),
        N_("Use `x.shape[0]` for the first size, and -1 for the second."),
    ],
    why=N_(
        "Each image's pixels are already together in reading order, so a new shape is enough. `x.flatten(1)` works too."
    ),
    mistakes=[
        Mistake(
            "all-flat",
            lambda x: x.flatten(),
            N_("All the images were merged into one vector. Axis 0 must stay."),
        )
    ],
)
def flatten_each(x: Tensor) -> Tensor:
    return x.reshape(x.shape[0], -1)


@exercise(
    "reshaping-by-columns",
    inputs=matrices,
    hints=[
        N_("Transpose first, so that the columns become rows."),
        N_("After `t()`, `view` fails. Use `reshape`."),
    ],
    why=N_("`t()` changes the reading order, and `reshape` copies the elements in that order."),
    mistakes=[
        Mistake(
            "view-after-t",
            lambda x: x.t().view(-1),
            N_("After `t()`, the slots are not evenly spaced, so `view` can't do it. `reshape` can."),
        ),
        Mistake("by-rows", lambda x: x.flatten(), N_("This reads row by row. Swap the axes first.")),
    ],
)
def by_columns(x: Tensor) -> Tensor:
    return x.t().reshape(-1)


@exercise(
    "reshaping-channels",
    inputs=lambda: [
        shuffled(2, 4, 3),
        shuffled(5, 2, 3),
        awkward(3, 3, 3),
        awkward(1, 5, 3),
        awkward(1, 1, 3),
    ],
    hints=[
        N_("The axes must change places, so this is a job for `permute`."),
        N_("List the old axes in their new order. The channel axis is axis 2."),
    ],
    why=N_(
        "`permute(2, 0, 1)` puts old axis 2 first, then old axes 0 and 1. Every element keeps its meaning."
    ),
    mistakes=[
        Mistake(
            "reshaped",
            lambda x: x.reshape(3, *x.shape[:2]),
            N_(
                "The shape is right, but the channels are mixed up. `reshape` keeps the reading order; it doesn't move an axis."
            ),
        ),
        Mistake(
            "swapped-ends",
            lambda x: x.transpose(0, 2),
            N_("The channels come first, but height and width have changed places too."),
        ),
    ],
)
def channels_first(x: Tensor) -> Tensor:
    return x.permute(2, 0, 1)


@exercise(
    "reshaping-side-by-side",
    inputs=lambda: [
        shuffled(2, 2, 3),
        shuffled(3, 4, 2),
        awkward(3, 3, 3),
        awkward(1, 2, 5),
        awkward(5, 1, 1),
    ],
    no_loop=True,
    hints=[
        N_("One row of the result has that row of every image. So the height must be the first axis."),
        N_("Use `permute` to get `(height, n, width)`. Then merge the last two axes with `reshape`."),
    ],
    why=N_(
        "`permute` sets the reading order: row, then image, then column. `reshape` then joins the last two axes."
    ),
    mistakes=[
        Mistake(
            "reshaped",
            lambda x: x.reshape(x.shape[1], -1),
            N_(
                "The shape is right, but the images are mixed up. `reshape` keeps the reading order, so move the axes first."
            ),
        ),
    ],
)
def side_by_side(x: Tensor) -> Tensor:
    rows_first = x.permute(1, 0, 2)
    return rows_first.reshape(x.shape[1], -1)
