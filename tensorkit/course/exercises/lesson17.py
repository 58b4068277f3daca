"""The exercises of 17_gradients."""

from typing import Any

import tensorkit as torch
from tensorkit import Tensor

from ...i18n import N_
from ..checking.exercise import Mistake, exercise
from .samples import awkward, floats


def _piled_up(x: Tensor, target: Tensor) -> Tensor:
    w = torch.zeros(x.shape[1], requires_grad=True)
    for _step in range(20):
        ((x @ w - target) ** 2).mean().backward()
        w.data -= 0.1 * w.grad
    return w


@exercise(
    "gradients-by-hand",
    hints=[
        N_("The gradient of `w * w` is `2 * w`, as in the first example."),
        N_("`w` is used in both terms, so their gradients are added."),
    ],
    why=N_("The first term gives 3 × 2 × 2 = 12, and the second gives 1."),
    mistakes=[
        Mistake("value", lambda: 14, N_("That is the value of `y`. The gradient says how fast `y` changes.")),
        Mistake("one-term", lambda: 12, N_("The last term, `+ w`, has a gradient too.")),
    ],
)
def by_hand() -> int:
    return 13


@exercise(
    "gradients-repeats",
    hints=[
        N_("Write the sum out: `x[0] + x[0] + x[2]`."),
        N_("Each use of an element adds 1 to its gradient."),
    ],
    why=N_("Element 0 is used twice, element 1 never, and element 2 once."),
    mistakes=[
        Mistake(
            "once", lambda: [1, 0, 1], N_("Element 0 is picked twice, so it gets the sum of two gradients.")
        )
    ],
)
def repeats() -> list[int]:
    return [2, 0, 1]


@exercise(
    "gradients-slope",
    inputs=lambda: [floats(3), awkward(3, 5), awkward(1)],
    must_use="backward",
    hints=[
        N_("`x.clone().requires_grad_()` makes a leaf with the values of `x`."),
        N_("Call `backward()` on the sum, and return the `grad` of the leaf."),
    ],
    why=N_("`backward()` returns nothing. It puts the gradient, here `3 * x**2`, in the `grad` of the leaf."),
    mistakes=[
        Mistake(
            "mean",
            lambda x: 3 * x**2 / x.numel(),
            N_("This is the gradient of the mean. The exercise asks for the sum."),
        )
    ],
)
def slope(x: Tensor) -> Any:
    leaf = x.clone().requires_grad_()
    (leaf**3).sum().backward()
    return leaf.grad


@exercise(
    "gradients-step",
    inputs=lambda: [(floats(3), floats(3) + 3), (awkward(7), awkward(7)), (awkward(1), floats(1))],
    hints=[
        N_("Make the leaf from a clone. Then calculate the loss, and call `backward()`."),
        N_("The new values are `w - 0.1 * w.grad`."),
    ],
    why=N_("The gradient points towards a larger loss, so the step goes against it."),
    mistakes=[
        Mistake(
            "uphill",
            lambda start, goal: start + 0.2 * (start - goal),
            N_("This step makes the loss larger. Subtract the gradient."),
        )
    ],
)
def one_step(start: Tensor, goal: Tensor) -> Any:
    w = start.clone().requires_grad_()
    ((w - goal) ** 2).sum().backward()
    return w.detach() - 0.1 * w.grad


@exercise(
    "gradients-fit",
    inputs=lambda: [
        (floats(3, 2) / 8, floats(3)),
        (awkward(5, 5) / 8, awkward(5)),
        (floats(1, 1) / 2, awkward(1)),
    ],
    hints=[
        N_("Start from `torch.zeros(x.shape[1], requires_grad=True)`."),
        N_(
            "Each round has four parts: the loss, `backward()`, the step inside `no_grad()`, and `w.grad.zero_()`."
        ),
    ],
    why=N_("This is the loop of the lesson. Only the calculation of the loss has changed."),
    mistakes=[
        Mistake(
            "piled-up",
            _piled_up,
            N_("The gradients pile up, because `backward()` adds to `grad`. Clear it after each step."),
        )
    ],
)
def fit(x: Tensor, target: Tensor) -> Tensor:
    w = torch.zeros(x.shape[1], requires_grad=True)
    for _step in range(20):
        loss = ((x @ w - target) ** 2).mean()
        loss.backward()
        with torch.no_grad():
            w -= 0.1 * w.grad
        w.grad.zero_()
    return w
