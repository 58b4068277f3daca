"""A scene as SVG. The widget, the stored notebook and a saved file all show this same text."""

from __future__ import annotations

import base64
import re
from html import escape
from typing import NamedTuple

from ...i18n import get_language
from ...stored import STILL_MARK
from .scene import FONT_SIZE, PAGE_WIDTH, Box, Drawing, Path, Scene, Spot, Text, fitted
from .style import stylesheet

_MARGIN = 10
FULL_WIDTH = PAGE_WIDTH + 2 * _MARGIN
_NOT_ALLOWED_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


class Rendered(NamedTuple):
    svg: str
    spots: list[Spot]  # numbered as in the SVG's `data-spot` attributes


def as_text(text: str) -> str:
    return escape(_NOT_ALLOWED_IN_XML.sub("\ufffd", text))


def render(drawing: Drawing, room: int = FULL_WIDTH) -> Rendered:
    elements: list[str] = []
    on_top: list[str] = []  # a heavy border must not be painted over by its neighbours
    spots: list[Spot] = []

    def place(scene: Scene, left: int, top: int) -> None:
        for x, y, part in scene.parts:
            if isinstance(part, Scene):
                place(part, left + x, top + y)
            elif isinstance(part, Box):
                layer = on_top if "chosen" in part.cell.style else elements
                layer.append(_box(part, left + x, top + y, len(spots)))
                if part.cell.spot:
                    spots.append(part.cell.spot)
            elif isinstance(part, Text):
                elements.append(_text(part, left + x, top + y))
            else:
                elements.append(_path(part, left + x, top + y))

    scene = fitted(drawing.scene, room - 2 * _MARGIN)
    place(scene, _MARGIN, _MARGIN)
    body = "".join(elements + on_top)
    language = get_language()
    used = {name for names in set(re.findall(r'class="([^"]*)"', body)) for name in names.split()}
    width, height = scene.width + 2 * _MARGIN, scene.height + 2 * _MARGIN
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="tk" lang="{language}" role="img" '
        f'width="{width}" height="{height}" viewBox="0 0 {width} {height}">'
        f"<desc>{as_text(drawing.description)}</desc><style>{stylesheet(language, used)}</style>"
        f'<rect class="paper" width="{width}" height="{height}"/>{body}</svg>'
    )
    return Rendered(svg, spots)


def as_image(svg: str, description: str) -> str:
    """Only an <img> shows in a notebook that isn't trusted yet. Shrunk to fit, it couldn't be read."""
    address = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    return f'{STILL_MARK} style="max-width: none" alt="{as_text(description)}" src="{address}">'


def _class(style: str) -> str:
    return f' class="{style}"' if style else ""


def _box(box: Box, x: int, y: int, number: int) -> str:
    cell, width, height = box
    spot = f' data-spot="{number}"' if cell.spot else ""
    inside = f'<rect x="{x}" y="{y}" width="{width}" height="{height}"/>'
    if cell.text:
        baseline = y + height // 2 + (9 if cell.corner else 5)
        inside += f'<text x="{x + width // 2}" y="{baseline}" class="mid">{as_text(cell.text)}</text>'
    if cell.corner:
        inside += f'<text x="{x + 3}" y="{y + 11}" class="corner">{as_text(cell.corner)}</text>'
    return f"<g{_class(cell.style)}{spot}>{inside}</g>"


def _text(text: Text, x: int, y: int) -> str:
    size = "" if text.size == FONT_SIZE else f' font-size="{text.size}"'
    spans = "".join(
        f"<tspan{_class(span.style)}>{as_text(span.text)}</tspan>" if span.style else as_text(span.text)
        for span in text.spans
    )
    return f'<text x="{x}" y="{y}"{size}{_class(text.style)}>{spans}</text>'


def _path(path: Path, x: int, y: int) -> str:
    return f'<path transform="translate({x} {y})" d="{path.outline}"{_class(path.style)}/>'
