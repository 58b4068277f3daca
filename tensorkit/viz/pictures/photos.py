"""Photographs side by side, each under its name and shape."""

from __future__ import annotations

import base64
import io
from dataclasses import dataclass
from typing import Any

import numpy as np
import png

from ...adapter import Facts
from ...core.dtypes import Array
from ...i18n import _
from ..draw.subjects import Subject, subjects
from ..draw.svg import as_text

_SIDE = 200  # pixels on the screen, along the longer side
_MOST_READ = 4 * _SIDE  # a larger photo is sampled first


@dataclass(frozen=True, repr=False)
class Photos:
    html: str
    description: str

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return self.description


def show_photos(*tensors: Any, **named: Any) -> Photos:
    """Draw tensors of shape (height, width, 3) or (height, width) as photographs.

    Values run from 0 to 255 for integers, and from 0 to 1 for floats.
    """
    given = subjects(tensors, named)
    description = ", ".join(f"{each.name} {each.facts().shape}" for each in given)
    return Photos("".join(map(_figure, given)), description)


def _figure(subject: Subject) -> str:
    x = subject.facts()
    if not x.has_values:
        raise ValueError(_("{name} is on the meta device, which keeps no values.").format(name=subject.name))
    if 0 in x.shape or x.ndim < 2 or x.shape[2:] not in ((), (3,)):
        message = _("A photo needs the shape (height, width, 3) or (height, width). Shape of {name}: {shape}")
        raise ValueError(message.format(name=subject.name, shape=x.shape))
    height, width = (max(1, size * _SIDE // max(x.shape[:2])) for size in x.shape[:2])
    name, place = as_text(subject.name), f"<br>{x.device}: simulate()" if x.is_simulated else ""
    return (
        f'<figure style="display: inline-block; vertical-align: top; margin: 6px; width: {_SIDE}px">'
        f'<figcaption style="font-family: monospace; text-align: center">{name}<br>{x.shape}{place}'
        f'</figcaption><center><img alt="{name}" width="{width}" height="{height}" '
        f'src="{_as_address(_pixels(x, height, width))}"></center></figure>'
    )


def _pixels(x: Facts, height: int, width: int) -> Array:
    """Bytes of shape (height, width, 3). Each is the mean of the elements that it covers."""
    step = 1 + max(x.shape) // _MOST_READ
    sample = x.to_numpy(np.s_[::step, ::step])
    white = 255 if sample.dtype.kind in "iu" else 1
    values = np.nan_to_num(sample.real.astype("float32"))
    values = np.atleast_3d(values.clip(0, white) * (255 / white))
    for size in (height, width):
        starts = np.arange(size) * len(values) // size
        counts = np.diff(starts, append=len(values)).clip(1)  # enlarging repeats an element
        values = (np.add.reduceat(values, starts) / counts[:, None, None]).swapaxes(0, 1)
    return np.broadcast_to(values.round().astype(np.uint8), (height, width, 3))


def _as_address(pixels: Array) -> str:
    """A JPEG keeps notebooks small. It needs Pillow, which a browser may lack."""
    file = io.BytesIO()
    try:
        from PIL import Image
    except ModuleNotFoundError:
        kind = "png"
        png.from_array([row.tobytes() for row in pixels], "RGB").write(file)
    else:
        kind = "jpeg"
        Image.fromarray(pixels).save(file, kind, optimize=True, quality=80)
    return f"data:image/{kind};base64,{base64.b64encode(file.getvalue()).decode()}"
