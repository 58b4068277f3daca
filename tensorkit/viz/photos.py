"""Photographs side by side, drawn by matplotlib."""

from __future__ import annotations

import io
from typing import Any

from IPython.display import Image

from ..i18n import _
from .subjects import subjects


def show_photos(*tensors: Any, **named: Any) -> Image:
    """Draw tensors of shape (height, width, 3) or (height, width) as photographs.

    Values run from 0 to 255 for integers, and from 0 to 1 for floats.
    """
    from matplotlib.figure import Figure

    given = subjects(tensors, named)
    figure = Figure(figsize=(2.3 * len(given), 2.6), layout="constrained")
    for plot, each in zip(figure.subplots(1, len(given), squeeze=False)[0], given, strict=True):
        x = each.tensor
        if not x.numel() or x.ndim < 2 or x.shape[2:] not in ((), (3,)):
            message = _(
                "A photo needs the shape (height, width, 3) or (height, width). Shape of {name}: {shape}"
            )
            raise ValueError(message.format(name=each.name, shape=tuple(x.shape)))
        step = 1 + max(x.shape) // 600  # the screen has no room for more pixels
        pixels = x._memory.to_host(x._array[::step, ::step]).real.astype("float32")
        brightness = (pixels if x.is_floating_point() or x.dtype.name == "bool" else pixels / 255).clip(0, 1)
        plot.imshow(brightness, cmap="gray", vmin=0, vmax=1)
        # The title is code, not words, because matplotlib's font has no Korean or Japanese.
        place = f"\n{x.device}: simulate()" if x._memory.is_simulated else ""
        plot.set_title(f"{each.name}\n{tuple(x.shape)}{place}", family="monospace", size=10, parse_math=False)
        plot.set_axis_off()
    file = io.BytesIO()
    # A JPEG is a third of the size of a PNG, which keeps notebooks small.
    figure.savefig(file, format="jpeg", pil_kwargs={"optimize": True})
    return Image(file.getvalue(), format="jpeg", alt=", ".join(each.name for each in given))  # type: ignore[no-untyped-call]
