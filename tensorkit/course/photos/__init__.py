"""The photographs for lesson 12. README.md, beside this file, has their credits."""

from pathlib import Path

import numpy as np
import png  # not Pillow, which a browser may lack

from ...core.dtypes import Array
from ...i18n import _

_NAMES = ("astronaut", "cat", "coffee")


def load_photo(name: str) -> Array:
    """A NumPy array of shape (299, 299, 3) and dtype uint8: "astronaut", "cat" or "coffee"."""
    if name not in _NAMES:
        raise ValueError(_("Choose one of: {choices}").format(choices=", ".join(_NAMES)))
    reader = png.Reader(bytes=Path(__file__).with_name(f"{name}.png").read_bytes())
    width, height, rows, _details = reader.asRGB8()
    return np.array(list(rows), np.uint8).reshape(height, width, 3)
