"""Dividing an executed notebook into slides that fit a 1280 x 720 screen.

A slide is a piece of prose. The code after it appears one step later, so a question is on screen
before its answer. Heights are estimated here; the browser tests measure them.
"""

from __future__ import annotations

import base64
import math
import re
from typing import Any

from ...viz.draw.scene import text_width
from .. import ANSWER, NEXT_LESSON

# Where jupyterlab-deck looks for a cell's style, and the selector that limits it to a slide show.
_STYLES = "@deathbeds/jupyterlab-fonts"
_WHEN_PRESENTING = "body[data-jp-deck-mode='presenting'] &"

_ZOOMS = range(130, 30, -5)  # percentages, best first
_LEAST_SHARED_ZOOM = 85  # rather than shrink further, a cell starts a slide of its own

# Sizes in JupyterLab, in pixels, at a zoom of 100%.
_SLIDE_HEIGHT = 690
_SLIDE_WIDTH = 1100
_PROSE_FONT = 14
_PROSE_ROW = 23
_PROSE_MARGIN = 20
_HEADING = 64
_PARAGRAPH_GAP = 14
_ITEM_GAP = 8  # in a list or a table
_CODE_ROW = 18
_CODE_MARGIN = 40
_OUTPUT_FONT = 13
_OUTPUT_ROW = 22
_OUTPUT_MARGIN = 20
_PLOT = 280
_PICTURE_CONTROLS = 130  # a running picture adds its controls and a line of text

_SVG_START = re.compile(r'svg\+xml;base64,([^"]{400})')  # enough to hold the opening tag


def _prose_line_height(line: str, width: float) -> int:
    if line.startswith("#"):
        return _HEADING
    rows = math.ceil(text_width(line, _PROSE_FONT) / width)
    gap = _ITEM_GAP if line.startswith(("-", "|")) else _PARAGRAPH_GAP
    return rows * _PROSE_ROW + gap


def _output_height(output: Any, width: float) -> int:
    data = output.get("data", {})
    if picture := _SVG_START.search(data.get("text/html", "")):
        height = re.search(rb'height="(\d+)"', base64.b64decode(picture[1]))
        return _PICTURE_CONTROLS + (int(height[1]) if height else 0)
    if any(kind.startswith("image/") for kind in data) or "<figure" in data.get("text/html", ""):
        return _PLOT
    text = output.get("text") or data.get("text/plain") or "\n".join(output.get("traceback", []))
    rows = sum(1 + int(text_width(line, _OUTPUT_FONT) / width) for line in text.splitlines())
    return _OUTPUT_MARGIN + rows * _OUTPUT_ROW


def _height(cell: Any, width: float) -> int:
    lines = cell.source.splitlines()
    if cell.cell_type != "code":
        return _PROSE_MARGIN + sum(_prose_line_height(line, width) for line in lines if line)
    outputs = sum(_output_height(each, width) for each in cell.outputs)
    return _CODE_MARGIN + len(lines) * _CODE_ROW + outputs


def _zoom(slide: list[Any]) -> int:
    """The largest percentage at which the slide fits."""
    for percent in _ZOOMS:
        width = _SLIDE_WIDTH * 100 / percent
        height = _SLIDE_HEIGHT * 100 / percent
        if sum(_height(cell, width) for cell in slide) <= height:
            return percent
    return _ZOOMS[-1]


def _can_join(cell: Any, slide: list[Any]) -> bool:
    continues = (
        cell.cell_type == "code" or cell.get("id") == NEXT_LESSON or ANSWER in cell.metadata.get("tags", [])
    )
    return continues and _zoom([*slide, cell]) >= _LEAST_SHARED_ZOOM


def mark(cells: list[Any]) -> None:
    """Give each cell its slide type and its zoom."""
    slides: list[list[Any]] = []
    for cell in cells:
        if slides and _can_join(cell, slides[-1]):
            slides[-1].append(cell)
        else:
            slides.append([cell])
    for slide in slides:
        zoom = f"{_zoom(slide)}%"
        for cell in slide:
            cell.metadata["slideshow"] = {"slide_type": "slide" if cell is slide[0] else "fragment"}
            cell.metadata[_STYLES] = {"styles": {"": {_WHEN_PRESENTING: {"zoom": zoom}}}}
