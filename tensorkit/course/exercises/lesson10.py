"""The exercises of 10_pooling."""

from typing import Any

import tensorkit as torch
from tensorkit import Tensor, nn

from ...i18n import N_
from ..checking.exercise import Mistake, exercise
from .samples import awkward, floats


@exercise(
    "pooling-by-hand",
    hints=[
        N_("No stride is given, so the stride is the kernel size: 2."),
        N_("The windows are (4, 1), (0, 6) and (3, 5). The last number has no partner."),
    ],
    why=N_("There are three whole windows. The 9 at the end does not fill a window, so it is left out."),
    mistakes=[
        Mistake(
            "stride-one",
            lambda: [4, 1, 6, 6, 5, 9],
            N_("You moved the window by 1. By default, it moves by the kernel size."),
        ),
        Mistake(
            "kept-remainder",
            lambda: [4, 6, 5, 9],
            N_("The last number does not fill a window. It is left out, unless `ceil_mode=True`."),
        ),
    ],
)
def by_hand() -> list[int]:
    return [4, 6, 5]


@exercise(
    "pooling-size",
    hints=[
        N_("The size is `floor((size + 2*padding - kernel_size) / stride) + 1`."),
        N_("With padding on both sides, the input has 24 positions."),
    ],
    why=N_("(20 + 4 - 5) / 3 is about 6.3. Round down to 6 steps, and add 1 for the first window."),
    mistakes=[
        Mistake(
            "no-first-window",
            lambda: 6,
            N_("Did you count the padding on both sides, and add 1 for the first window?"),
        ),
        Mistake(
            "rounded-up",
            lambda: 8,
            N_("That is one too many. Subtract the kernel size, divide, and round down, not up."),
        ),
    ],
)
def size() -> int:
    return (20 + 2 * 2 - 5) // 3 + 1


@exercise(
    "pooling-smooth",
    inputs=lambda: [floats(1, 6), floats(2, 9), awkward(3, 7), awkward(1, 3)],
    hints=[N_("Use `nn.AvgPool1d`, and call the layer on `x`."), N_("To get every window, set `stride=1`.")],
    why=N_("With `stride=1`, the window stops at every position. This is called a moving average."),
    mistakes=[
        Mistake(
            "default-stride",
            nn.AvgPool1d(3),
            N_("The window jumped by 3, because the stride defaults to the kernel size."),
        ),
        Mistake(
            "maximum",
            nn.MaxPool1d(3, stride=1),
            N_("This keeps the largest value of each window. The exercise asks for the average."),
        ),
    ],
)
def smooth(x: Tensor) -> Any:
    return nn.AvgPool1d(3, stride=1)(x)


@exercise(
    "pooling-matrix",
    inputs=lambda: [floats(4, 4), floats(2, 6), awkward(5, 7), awkward(6, 3), awkward(2, 2)],
    hints=[
        N_("A 2-d pool needs a channel axis in front. `x[None]` adds one."),
        N_("After pooling, remove the channel axis again with `[0]`."),
    ],
    why=N_("`x[None]` makes an image with one channel, and `[0]` takes that channel out of the result."),
    mistakes=[
        Mistake(
            "kept-channel",
            lambda x: nn.MaxPool2d(2)(x[None]),
            N_("The values are right, but the channel axis is still there. Remove it with `[0]`."),
        ),
        Mistake(
            "squeezed-all",
            lambda x: nn.MaxPool2d(2)(x[None]).squeeze(),
            N_("`squeeze()` also removes the height when it is 1. Remove only axis 0, with `squeeze(0)`."),
        ),
        Mistake(
            "rows-only",
            nn.MaxPool1d(2),
            N_("A 1-d pool treats each row as a channel, so only the width was halved."),
        ),
    ],
)
def shrink(x: Tensor) -> Any:
    return nn.MaxPool2d(2)(x[None])[0]


@exercise(
    "pooling-same-size",
    inputs=lambda: [floats(1, 7), floats(2, 10), -floats(1, 6) / 4, awkward(3, 9), awkward(1, 1)],
    hints=[
        N_("To keep the length, the window must stop at every position."),
        N_("A window of 5 reaches 2 positions past each end, so it needs that much padding."),
    ],
    why=N_(
        "With `stride=1` and `padding=2`, the size formula gives (size + 4 - 5) + 1, which is the same size."
    ),
    mistakes=[
        Mistake(
            "no-padding",
            nn.MaxPool1d(5, stride=1),
            N_(
                "The result is 4 shorter than the input. Add padding, so that the window can reach past the ends."
            ),
        )
    ],
)
def local_peak(x: Tensor) -> Any:
    return nn.MaxPool1d(5, stride=1, padding=2)(x)


@exercise(
    "pooling-range",
    inputs=lambda: [floats(4, 4), floats(2, 6), awkward(5, 7), awkward(6, 3), torch.ones(2, 2)],
    hints=[
        N_("The smallest value of `x` is minus the largest value of `-x`."),
        N_("Pool `x[None]` and `-x[None]`. Then remove the channel axis."),
    ],
    why=N_("Changing the sign turns the smallest value into the largest, so one layer finds both."),
    mistakes=[
        Mistake(
            "sign",
            lambda x: shrink(x) - shrink(-x),
            N_("Pooling `-x` gives minus the smallest value. Change its sign back before you subtract."),
        ),
    ],
)
def contrast(x: Tensor) -> Any:
    pool = nn.MaxPool2d(2)
    largest = pool(x[None])
    smallest = -pool(-x[None])
    return (largest - smallest)[0]
