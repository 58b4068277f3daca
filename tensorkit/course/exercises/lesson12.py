"""The exercises of 12_photo."""

from typing import Any

import tensorkit as torch
from tensorkit import Tensor, nn

from ...i18n import N_
from ..checking.exercise import Mistake, exercise
from .samples import awkward, pictures


def _batches() -> list[Tensor]:
    return [torch.rand(2, 3, 2, 4), torch.rand(4, 3, 4, 2), awkward(3, 3, 3, 3), awkward(1, 3, 1, 5)]


@exercise(
    "photo-left-half",
    inputs=pictures,
    hints=[
        N_("The width is axis 1, and its size is `photo.shape[1]`."),
        N_("Keep every row with `:`, and slice axis 1 up to `photo.shape[1] // 2`."),
    ],
    why=N_("The slice keeps every row and the first half of the columns. The channel axis stays whole."),
    mistakes=[
        Mistake(
            "top-half",
            lambda photo: photo[: len(photo) // 2],
            N_("That is the top half. Axis 0 is the height, and axis 1 is the width."),
        )
    ],
)
def left_half(photo: Tensor) -> Tensor:
    return photo[:, : photo.shape[1] // 2]


@exercise(
    "photo-darken",
    inputs=pictures,
    hints=[
        N_("In `uint8`, 20 - 50 wraps around to 226. Cast to a dtype that has negative numbers."),
        N_("Subtract, then `clamp(0, 255)`, then cast back to `uint8`."),
    ],
    why=N_("`int16` has room for the negative values, so `clamp` can still see them and turn them into 0."),
    mistakes=[
        Mistake(
            "wrapped",
            lambda photo: photo - 50,
            N_(
                "Dark pixels wrapped around and became bright. The order must be: cast, subtract, `clamp`, cast back."
            ),
        ),
    ],
)
def darken(photo: Tensor) -> Tensor:
    return (photo.to(torch.int16) - 50).clamp(0, 255).to(torch.uint8)


@exercise(
    "photo-grey",
    inputs=pictures,
    hints=[N_("`mean` needs floats, so cast first."), N_("The channel axis must disappear. It is axis 2.")],
    why=N_("`mean(dim=2)` turns the three colours of each pixel into one number."),
    mistakes=[
        Mistake(
            "wrong-dim",
            lambda photo: photo.float().mean(0),
            N_("You averaged over the height. In this photo, the channels are the last axis."),
        ),
        Mistake(
            "overflow",
            lambda photo: (photo[..., 0] + photo[..., 1] + photo[..., 2]) / 3,
            N_("The channels were added in `uint8`, so the total wrapped around. Cast before you add."),
        ),
    ],
)
def grey(photo: Tensor) -> Tensor:
    return photo.float().mean(dim=2)


@exercise(
    "photo-centre",
    inputs=_batches,
    hints=[
        N_("Only the channel axis may remain, so reduce axes 0, 2 and 3."),
        N_("Use `dim=(0, 2, 3)` with `keepdim=True`, and subtract the result."),
    ],
    why=N_("The means have the shape `(1, 3, 1, 1)`, so each one broadcasts over its own channel."),
    mistakes=[
        Mistake(
            "one-mean",
            lambda batch: batch - batch.mean(),
            N_("You subtracted one mean from all three colours. Each channel needs its own."),
        ),
        Mistake(
            "per-photo",
            lambda batch: batch - batch.mean((2, 3), keepdim=True),
            N_("Each photo got its own means. Reduce the batch axis too."),
        ),
    ],
)
def centre(batch: Tensor) -> Tensor:
    return batch - batch.mean(dim=(0, 2, 3), keepdim=True)


@exercise(
    "photo-prepare",
    inputs=lambda: pictures(smallest=2),
    on_gpu=True,
    hints=[
        N_("Do one step at a time, and check the shape after each one."),
        N_("The steps are `to`, `permute`, `/ 255`, `unsqueeze` and `nn.AvgPool2d(2)`."),
    ],
    why=N_("Moving first sends 1 byte for each value instead of 4. Everything after that runs on the GPU."),
    mistakes=[
        Mistake(
            "not-scaled",
            lambda photo: nn.AvgPool2d(2)(photo.cuda().permute(2, 0, 1).float()[None]),
            N_("The values still run from 0 to 255. Divide by 255."),
        ),
        Mistake(
            "reshaped",
            lambda photo: nn.AvgPool2d(2)(photo.cuda().reshape(1, 3, *photo.shape[:2]) / 255),
            N_("The shape is right, but the pixels are mixed up. Move the channel axis with `permute`."),
        ),
    ],
)
def prepare(photo: Tensor) -> Any:
    x = photo.to("cuda").permute(2, 0, 1) / 255
    return nn.AvgPool2d(2)(x.unsqueeze(0))


@exercise(
    "photo-stretch",
    inputs=lambda: [photo // 2 + 40 for photo in pictures()],
    hints=[
        N_(
            "Cast to floats, and put the channels first. Then find `amin` and `amax` over axes 1 and 2, with `keepdim=True`."
        ),
        N_("Subtract the smallest value. Then divide by the largest minus the smallest."),
    ],
    why=N_(
        "The smallest and largest values have the shape `(3, 1, 1)`, so each broadcasts over its own channel."
    ),
    mistakes=[
        Mistake(
            "one-range",
            lambda photo: (photo - photo.min()).permute(2, 0, 1) / (photo.max() - photo.min()),
            N_(
                "You used one smallest and one largest value for all three colours. Each channel needs its own."
            ),
        ),
    ],
)
def stretch(photo: Tensor) -> Tensor:
    x = photo.permute(2, 0, 1).float()
    low = x.amin(dim=(1, 2), keepdim=True)
    high = x.amax(dim=(1, 2), keepdim=True)
    return (x - low) / (high - low)
