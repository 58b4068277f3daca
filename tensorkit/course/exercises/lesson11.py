"""The exercises of 11_devices."""

from typing import Any

import tensorkit as torch
from tensorkit import Tensor

from ...i18n import N_
from ..checking.exercise import Mistake, exercise
from .samples import awkward, floats, shuffled, vectors


@exercise(
    "devices-move",
    inputs=lambda: [*vectors(), shuffled(3)],
    on_gpu=True,
    hints=[
        N_("`to` doesn't change `x`. It returns a new tensor."),
        N_('Return the result of `x.to("cuda")`.'),
    ],
    why=N_("`to` returns a copy on the other device, so you must keep its result."),
    mistakes=[
        Mistake(
            "result-dropped",
            lambda x: x,
            N_("This tensor is still on the CPU. `to` returns the moved copy, and leaves `x` where it was."),
        )
    ],
)
def to_gpu(x: Tensor) -> Tensor:
    return x.to("cuda")


@exercise(
    "devices-numpy",
    inputs=lambda: [floats(3).cuda(), floats(2, 2), awkward(7).cuda(), shuffled(1).cuda()],
    on_gpu=True,
    hints=[
        N_("NumPy can read only the CPU's memory."),
        N_("`x.cpu()` works on any device. On the CPU, it copies nothing."),
    ],
    why=N_("`cpu()` brings the values to the host if they are not there yet. `numpy()` can then share them."),
    mistakes=[
        Mistake(
            "no-numpy",
            lambda x: x.cpu(),
            N_("The values are on the CPU now, but they are still a tensor. Finish with `numpy()`."),
        )
    ],
)
def to_array(x: Tensor) -> Any:
    return x.cpu().numpy()


@exercise(
    "devices-count",
    hints=[
        N_("A transfer happens whenever a value goes from one memory to the other."),
        N_("`to` is one. Python also needs the value for `if`, and for `item()`."),
    ],
    why=N_(
        "`to` sends the tensor, `if` fetches one value, and `item()` fetches another. The arithmetic stays on the GPU."
    ),
    mistakes=[
        Mistake(
            "only-to",
            lambda: 1,
            N_(
                "`to` is not the only one. Python runs on the CPU, so every value that it reads must come back."
            ),
        ),
        Mistake(
            "missed-if",
            lambda: 2,
            N_("One is missing. Look at every line where Python needs a value. An `if` needs one too."),
        ),
    ],
)
def count() -> int:
    return 3


@exercise(
    "devices-follow",
    inputs=lambda: [floats(3).cuda(), floats(2, 2), awkward(3, 5).cuda(), awkward(1).cuda()],
    on_gpu=True,
    hints=[
        N_("The new tensor must be on the same device as `x`, whichever that is."),
        N_("Use `torch.ones_like(x)`, or pass `device=x.device`."),
    ],
    why=N_("`ones_like` makes the tensor where `x` lives, so nothing has to move."),
    mistakes=[
        Mistake(
            "made-on-cpu",
            lambda x: x + torch.ones(x.shape),
            N_(
                "`torch.ones` makes its tensor on the CPU, but `x` is on the GPU. Make it on the device of `x`."
            ),
        ),
    ],
)
def add_ones(x: Tensor) -> Tensor:
    return x + torch.ones_like(x)


@exercise(
    "devices-loop",
    inputs=lambda: [
        [floats(2).cuda() for _ in range(3)],
        [floats(3).cuda() * 0.5 for _ in range(5)],
        [awkward(7).cuda(), awkward(1).cuda()],
        [awkward(3).cuda()],
    ],
    on_gpu=True,
    hints=[
        N_("Each `item()` is one transfer. Which line runs many times?"),
        N_("Keep `total` as a tensor on the GPU, and call `item()` once, after the loop."),
    ],
    why=N_("The running total stays on the GPU. Only the final number comes back."),
    mistakes=[
        Mistake(
            "item-in-loop",
            lambda batches: sum(batch.sum().item() for batch in batches),
            N_(
                "The total is right, but there is one transfer for each batch. Keep `item()` and `cpu()` out of the loop."
            ),
        ),
    ],
)
def grand_total(batches: list[Tensor]) -> Any:
    total = torch.zeros((), device="cuda")
    for batch in batches:
        total += batch.sum()
    return total.item()


@exercise(
    "devices-winner",
    inputs=lambda: [
        (floats(3, 2), floats(2).cuda()),
        (awkward(5, 5), awkward(5).cuda()),
        (awkward(1, 3), awkward(3).cuda()),
        (-floats(3, 1), floats(1).cuda()),
    ],
    on_gpu=True,
    hints=[
        N_("One transfer brings `x` and `weights` together. Each `item()` on the GPU would be one more."),
        N_(
            "Bring both numbers back at once, with `torch.stack` and `tolist()`. Or move `weights`, and work on the CPU."
        ),
    ],
    why=N_("Both numbers come back in one tensor, so they cost one transfer."),
    mistakes=[
        Mistake(
            "two-items",
            lambda x, weights: ((y := x.cuda() @ weights).min().item(), y.max().item()),
            N_(
                "The numbers are right, but there are three transfers: one for `x`, and one for each `item()`."
            ),
        ),
    ],
)
def winner(x: Tensor, weights: Tensor) -> Any:
    scores = x.to("cuda") @ weights
    both = torch.stack([scores.min(), scores.max()])
    return tuple(both.tolist())
