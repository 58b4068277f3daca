"""The exercises of 05_views."""

from typing import Any

import numpy as np

import tensorkit as torch
from tensorkit import Tensor

from ...i18n import N_
from ..checking.exercise import Mistake, exercise
from .samples import awkward, matrices, shuffled, vectors


@exercise(
    "views-rows",
    inputs=lambda: [shuffled(6), shuffled(10), awkward(14), awkward(2)],
    sharing=True,
    hints=[
        N_("`view` gives the same storage a new shape."),
        N_("Write -1 for the size that depends on the input."),
    ],
    why=N_("`view(2, -1)` asks for 2 rows, and calculates the number of columns. No element is copied."),
    mistakes=[
        Mistake(
            "two-columns",
            lambda x: x.view(-1, 2),
            N_("This has 2 columns, not 2 rows. The number of rows comes first."),
        )
    ],
)
def two_rows(x: Tensor) -> Tensor:
    return x.view(2, -1)


@exercise(
    "views-predict",
    hints=[
        N_("Which of `a` and `b` shares its storage with `x`?"),
        N_("`a` starts at slot 1, so `a[0]` is `x[1]`. `b` has a storage of its own."),
    ],
    why=N_("The write through the view `a` reaches `x[1]`. The write to the copy `b` doesn't reach `x`."),
    mistakes=[
        Mistake(
            "slice-copies",
            lambda: [0, 0, 0, 0],
            N_("A slice of a Python list is a copy, but a slice of a tensor is a view."),
        ),
        Mistake(
            "clone-shares",
            lambda: [0, 5, 7, 0],
            N_("`clone()` makes a new storage, so the write to `b` stays in `b`."),
        ),
        Mistake(
            "forgot-offset",
            lambda: [5, 0, 0, 0],
            N_("`a` is `x[1:]`, so its first element is the second element of `x`."),
        ),
    ],
)
def predicted() -> list[int]:
    return [0, 5, 0, 0]


@exercise(
    "views-backup",
    inputs=matrices,
    sharing=True,
    hints=[N_("`x[0]` alone is a view, so it would change when `x` changes."), N_("`clone()` makes a copy.")],
    why=N_("`x[0]` picks the row, and `clone()` copies it into a new storage."),
    mistakes=[
        Mistake(
            "still-a-view",
            lambda x: x[0],
            N_("This is still a view of `x`. Another slice, or `view`, doesn't copy either. Use `clone()`."),
        )
    ],
)
def keep_first_row(x: Tensor) -> Tensor:
    return x[0].clone()


@exercise(
    "views-in-place",
    inputs=lambda: [*vectors(), shuffled(3, 5)[:, 1]],
    sharing=True,
    hints=[
        N_("`x = x * 2` makes a new tensor, and only moves the name `x`."),
        N_("Use `x *= 2` or `x.mul_(2)`."),
    ],
    why=N_("`x *= 2` writes into the storage, so every view of that storage sees the change."),
    mistakes=[
        Mistake(
            "new-tensor",
            lambda x: x * 2,
            N_("You made a new tensor. The caller's tensor, and its views, still hold the old values."),
        )
    ],
)
def double(x: Tensor) -> Tensor:
    x *= 2
    return x


def _written_through(a: Any) -> Tensor:
    x = torch.from_numpy(a)
    x[0] = 0
    return x


@exercise(
    "views-numpy",
    inputs=lambda: [
        np.array([5.0, 6.0, 7.0]),
        np.array([2.5, 4.0, 1.0, 8.0]),
        np.array([3, -7, -7]),
        np.array([-0.5], np.float32),
    ],
    sharing=True,
    hints=[
        N_("`from_numpy` shares memory with the array, so the write reaches the array."),
        N_("`torch.tensor(a)` copies. So does `clone()`."),
    ],
    why=N_("`torch.tensor(a)` copies the values, so the write stays in the tensor."),
    mistakes=[
        Mistake(
            "shared",
            _written_through,
            N_("The array was changed too, because the tensor shares its memory. Copy before you write."),
        )
    ],
)
def without_first(a: Any) -> Tensor:
    x = torch.tensor(a)
    x[0] = 0
    return x


def _swapped_through_a_view(x: Tensor) -> Tensor:
    x[0] = x[-1]
    return x


@exercise(
    "views-swap",
    inputs=matrices,
    sharing=True,
    hints=[
        N_("After `first = x[0]`, a write to `x[0]` changes `first` too."),
        N_("Keep a `clone()` of the first row, and then make the two assignments."),
    ],
    why=N_("The clone has its own storage, so it still holds the first row after that row is overwritten."),
    mistakes=[
        Mistake(
            "kept-a-view",
            _swapped_through_a_view,
            N_(
                "The first row is lost. You kept a view of it, and the write changed that view too. Keep a copy."
            ),
        ),
    ],
)
def swap_rows(x: Tensor) -> Tensor:
    first = x[0].clone()
    x[0] = x[-1]
    x[-1] = first
    return x
