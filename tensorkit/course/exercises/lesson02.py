"""The exercises of 02_dtypes."""

import tensorkit as torch
from tensorkit import Tensor

from ...i18n import N_
from ..checking.exercise import Mistake, exercise
from .samples import awkward, shuffled


@exercise(
    "dtypes-half",
    hints=[N_("`torch.ones` takes a `dtype=` argument."), N_("Half precision is `torch.float16`.")],
    why=N_("Most functions that make a tensor take `dtype=`. Calling `.half()` afterwards works too."),
    mistakes=[
        Mistake(
            "default-dtype",
            lambda: torch.ones(3),
            N_("This is `float32`, the default. Ask for another dtype with `dtype=`."),
        )
    ],
)
def half() -> Tensor:
    return torch.ones(3, dtype=torch.float16)


@exercise(
    "dtypes-bytes",
    hints=[
        N_("Multiply the number of elements by the bytes in one element."),
        N_("`float64` has 64 bits, and a byte has 8 bits."),
    ],
    why=N_("There are 100 × 100 elements, and each takes 8 bytes."),
    mistakes=[
        Mistake("bits", lambda: 640_000, N_("That is the number of bits. A byte has 8 bits.")),
        Mistake(
            "elements", lambda: 10_000, N_("That is the number of elements. Each one takes several bytes.")
        ),
    ],
)
def size_in_bytes() -> int:
    return 100 * 100 * 8


@exercise(
    "dtypes-promote",
    hints=[
        N_("One tensor holds integers, and the other holds floats. Which kind wins?"),
        N_("The float tensor keeps its dtype, however many bits the integers have."),
    ],
    why=N_("A float dtype always wins over an integer dtype, even when it has fewer bits."),
    mistakes=[
        Mistake(
            "integer-wins",
            lambda: torch.int64,
            N_("`int64` has more bits, but it can't hold a fraction. The kind matters more than the size."),
        ),
        Mistake(
            "widened",
            lambda: torch.float64,
            N_("NumPy would choose `float64`. PyTorch does not make the float dtype wider."),
        ),
    ],
)
def promoted() -> torch.dtype:
    return torch.float16


@exercise(
    "dtypes-round",
    inputs=lambda: [
        torch.tensor([0.9, 2.2, -1.7]),
        shuffled(2, 3) / 3,
        torch.tensor([0.5, 1.5, 2.5, -0.5, -2.5, 3e9]),
        awkward(1),
    ],
    hints=[
        N_("`.long()` alone cuts off the fraction: 0.9 becomes 0."),
        N_("Call `.round()` first, and cast afterwards."),
    ],
    why=N_(
        "`round()` finds the nearest whole number, but keeps the float dtype. `long()` then changes the dtype."
    ),
    mistakes=[
        Mistake(
            "truncated",
            lambda x: x.long(),
            N_("A cast cuts off the fraction, so 0.9 became 0. Round before you cast."),
        ),
        Mistake(
            "not-cast",
            lambda x: x.round(),
            N_("The values are right, but they are still floats. Cast them to `int64`."),
        ),
    ],
)
def nearest(x: Tensor) -> Tensor:
    return x.round().long()


@exercise(
    "dtypes-average",
    inputs=lambda: [
        (torch.tensor([200, 10], dtype=torch.uint8), torch.tensor([100, 21], dtype=torch.uint8)),
        ((shuffled(2, 2) * 60).byte(), (shuffled(2, 2) * 51).byte()),
        (torch.tensor([255], dtype=torch.uint8), torch.tensor([255], dtype=torch.uint8)),
        ((shuffled(5) - 1).byte(), shuffled(5).byte()),
    ],
    hints=[N_("What is 200 + 100 in `uint8`?"), N_("Cast to `float32` before you add, not after.")],
    why=N_("The overflow happens in the addition. A cast helps only if it comes before that."),
    mistakes=[
        Mistake(
            "overflow",
            lambda a, b: (a + b) / 2,
            N_("The addition was done in `uint8`, so 200 + 100 wrapped around to 44. Cast before you add."),
        )
    ],
)
def average(a: Tensor, b: Tensor) -> Tensor:
    return (a.float() + b.float()) / 2


@exercise(
    "dtypes-percent",
    inputs=lambda: [
        (torch.ByteTensor([9, 2, 1]), torch.ByteTensor([10, 3, 3])),
        (torch.ByteTensor([0, 255, 200, 5, 29]), torch.ByteTensor([7, 255, 201, 7, 100])),
        (torch.ByteTensor([1]), torch.ByteTensor([1])),
    ],
    hints=[
        N_("What is 9 * 100 in `uint8`? Get floats before you multiply."),
        N_("Divide, multiply by 100, round, and cast to `uint8` last."),
    ],
    why=N_("`/` gives floats, so nothing overflows. The cast comes last, after the rounding."),
    mistakes=[
        Mistake(
            "overflow",
            lambda right, asked: (right * 100 / asked).round().byte(),
            N_("`right * 100` was calculated in `uint8`, so it wrapped around. Divide first."),
        ),
        Mistake(
            "truncated",
            lambda right, asked: (right / asked * 100).byte(),
            N_("A cast cuts off the fraction, so 66.7 became 66. Round before you cast."),
        ),
    ],
)
def percent(right: Tensor, asked: Tensor) -> Tensor:
    share = right / asked
    rounded = (share * 100).round()
    return rounded.to(torch.uint8)
