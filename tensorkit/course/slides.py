"""Dividing an executed notebook into slides that fit a 1280 x 720 screen.

A slide is a piece of prose. The code after it appears one step later, so a question is on screen
before its answer. Heights are estimated here; the browser tests measure them.
"""

from __future__ import annotations

import base64
import math
import re
from typing import Any

from ..viz.scene import text_width

_STYLES, _WHEN_PRESENTING = "@deathbeds/jupyterlab-fonts", "body[data-jp-deck-mode='presenting'] &"
_SCREEN_HEIGHT, _TEXT_WIDTH = 690, 1100
_MOST_ZOOM = 130
_LEAST_SHARED_ZOOM = 85  # rather than shrink further, a cell starts a slide of its own
_LIVE_EXTRAS = 130  # a running picture adds its controls and a line of text


def _prose_height(text: str, width: float) -> int:
    height = 0
    for line in filter(None, text.splitlines()):
        rows = math.ceil(text_width(line, 14) / width)
        height += 64 if line.startswith("#") else 23 * rows + (8 if line[0] in "|-" else 14)
    return height


def _output_height(output: Any, width: float) -> int:
    data = output.get("data", {})
    if picture := re.search(r'svg\+xml;base64,([^"]{400})', data.get("text/html", "")):
        height = re.search(rb'height="(\d+)"', base64.b64decode(picture[1]))
        return int(height[1] if height else 0) + _LIVE_EXTRAS
    if any(kind.startswith("image/") for kind in data):
        return 280
    text = output.get("text") or data.get("text/plain") or "\n".join(output.get("traceback", []))
    return 20 + 22 * sum(1 + int(text_width(line, 13) / width) for line in text.splitlines())


def _height(cell: Any, width: float) -> int:
    if cell.cell_type != "code":
        return 20 + _prose_height(cell.source, width)
    return 40 + 18 * len(cell.source.splitlines()) + sum(_output_height(each, width) for each in cell.outputs)


def _zoom(slide: list[Any]) -> int:
    """The largest percentage at which the slide fits."""
    for percent in range(_MOST_ZOOM, 30, -5):
        if (
            sum(_height(cell, _TEXT_WIDTH * 100 / percent) for cell in slide) * percent
            <= _SCREEN_HEIGHT * 100
        ):
            break
    return percent


def mark(cells: list[Any]) -> None:
    """Give each cell its slide type and its zoom."""
    slides: list[list[Any]] = []
    for cell in cells:
        continues = cell.cell_type == "code" or cell.get("id") == "next-lesson"
        if not (slides and continues and _zoom([*slides[-1], cell]) >= _LEAST_SHARED_ZOOM):
            slides.append([])
        slides[-1].append(cell)
    for slide in slides:
        for position, cell in enumerate(slide):
            cell.metadata["slideshow"] = {"slide_type": "fragment" if position else "slide"}
            cell.metadata[_STYLES] = {"styles": {"": {_WHEN_PRESENTING: {"zoom": f"{_zoom(slide)}%"}}}}
