"""A scene: what a picture holds and where, before it is turned into SVG.

Scenes are frozen, and are built from smaller ones with `row`, `column` and `flow`. A scene is never
shrunk. `fitted` breaks its lines again for a narrower page, and what is still too wide scrolls.
"""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple, TypeAlias

PAGE_WIDTH = 840
FONT_SIZE = 15
SMALLEST_FONT = 11
FRAME_PADDING = 12  # to the left and to the right of what a frame holds
_NARROW_LETTER, _WIDE_LETTER = 0.61, 1.02  # widths, as parts of the font size
# One Japanese letter with the marks that may not start a line, or up to 60 other letters.
_WORD = re.compile(r"[ぁ-ヺ一-鿿][ー、。）」]* *|[^ ぁ-ヺ一-鿿]{1,60} *")


class Span(NamedTuple):
    """A piece of text. Styles are the class names in `style.py`."""

    text: str
    style: str = ""


Spans: TypeAlias = tuple[Span, ...]


class Spot(NamedTuple):
    """What happens when the student points at a cell."""

    marks: tuple[str, ...] = ()  # what this cell is
    lights: tuple[str, ...] = ()  # every cell with one of these marks lights up
    says: Spans = ()
    edit: Callable[[str], None] | None = None  # given what the student typed
    click: Callable[[], None] | None = None
    exact: str = ""  # the value with all its digits, which the editor starts from


class Cell(NamedTuple):
    text: str = ""
    style: str = ""
    corner: str = ""  # small print, in the top left corner
    spot: Spot | None = None


class Box(NamedTuple):
    cell: Cell
    width: int
    height: int


class Text(NamedTuple):
    spans: Spans
    size: int
    style: str


class Path(NamedTuple):
    outline: str  # in SVG's path language
    style: str


class Scene(NamedTuple):
    width: int
    height: int
    parts: tuple[Part, ...] = ()
    refit: Callable[[int], Scene] | None = None  # the same content, in at most this width if it can be


Part: TypeAlias = tuple[int, int, Scene | Box | Text | Path]  # x, y, and what stands there


class Drawing(NamedTuple):
    scene: Scene
    description: str  # for those who can't see the picture
    prompt: str = ""  # what the student can do with it


NOTHING = Scene(0, 0)


def fitted(scene: Scene, width: int) -> Scene:
    return scene.refit(width) if scene.refit and scene.width > width else scene


def text_width(text: str, size: int = FONT_SIZE) -> int:
    """A generous estimate: the browser, and so the font, is not known here."""
    if text.isascii():
        return round(len(text) * size * _NARROW_LETTER)
    widths = (_WIDE_LETTER if unicodedata.east_asian_width(c) in "WF" else _NARROW_LETTER for c in text)
    return round(math.fsum(widths) * size)


def code(*spans: Span | str, size: int = FONT_SIZE, style: str = "") -> Scene:
    """One line in the fixed-width font."""
    pieces = tuple(Span(each) if isinstance(each, str) else each for each in spans)
    width = text_width("".join(piece.text for piece in pieces), size)
    parts = ((0, round(size * 1.1), Text(pieces, size, style)),)
    return Scene(width, round(size * 1.5), parts, partial(_broken_at_spaces, pieces, size, style))


def _broken_at_spaces(spans: Spans, size: int, style: str, width: int) -> Scene:
    lines: list[list[Span]] = [[]]
    may_break = False
    for span in spans:
        for word in re.findall(r"[^ ]+ *| +", span.text):
            # Room is left for a bracket or a comma, which may follow in another colour.
            length = text_width("".join(each.text for each in lines[-1]) + word + "[0, ", size)
            if may_break and length > width:
                lines.append([Span("  ")])
            lines[-1].append(Span(word, span.style))
            may_break = word.endswith(" ")
    return column(*(code(*line, size=size, style=style)._replace(refit=None) for line in lines), gap=0)


def words(sentences: str, style: str = "", width: int = PAGE_WIDTH, size: int = FONT_SIZE) -> Scene:
    """Prose, broken into lines. Japanese has no spaces, so it may break before any letter."""
    lines = []
    for paragraph in sentences.split("\n"):
        lines.append("")
        for word in _WORD.findall(paragraph):
            if lines[-1] and text_width(lines[-1] + word.rstrip(), size) > width:
                lines.append("")
            lines[-1] += word
    scene = column(*(code(line.rstrip(), size=size, style=f"prose {style}".strip()) for line in lines), gap=0)
    return scene._replace(refit=lambda narrower: words(sentences, style, narrower, size))


def box(cell: Cell, width: int, height: int) -> Scene:
    return Scene(width, height, ((0, 0, Box(cell, width, height)),))


def space(width: int = 0, height: int = 0) -> Scene:
    return Scene(width, height)


def row(*scenes: Scene, gap: int = 12, centred: bool = False) -> Scene:
    height = max((each.height for each in scenes), default=0)
    parts = []
    x = 0
    for each in scenes:
        if each is not NOTHING:
            parts.append((x, (height - each.height) // 2 if centred else 0, each))
            x += each.width + gap
    return Scene(
        max(0, x - gap), height, tuple(parts), lambda width: flow(scenes, gap, width, centred=centred)
    )


def beside(sign: Scene, scene: Scene, gap: int) -> Scene:
    """A row that is never broken: `scene` makes do with the room that `sign` leaves."""
    pair = row(sign, scene, gap=gap)
    return pair._replace(refit=lambda width: beside(sign, fitted(scene, width - sign.width - gap), gap))


def column(*scenes: Scene, gap: int = 6) -> Scene:
    parts = []
    y = 0
    for each in scenes:
        if each is not NOTHING:
            parts.append((0, y, each))
            y += each.height + gap
    return Scene(
        max((each.width for each in scenes), default=0),
        max(0, y - gap),
        tuple(parts),
        lambda width: column(*(fitted(each, width) for each in scenes), gap=gap),
    )


def flow(scenes: Iterable[Scene], gap: int = 36, width: int = PAGE_WIDTH, *, centred: bool = False) -> Scene:
    """Side by side, starting a new line when the page is full."""
    given = [each for each in scenes if each is not NOTHING]
    lines: list[list[Scene]] = [[]]
    for each in (fitted(each, width) for each in given):
        if lines[-1] and sum(other.width + gap for other in lines[-1]) + each.width > width:
            lines.append([])
        lines[-1].append(each)
    scene = column(*(row(*line, gap=gap, centred=centred) for line in lines), gap=min(gap, 20))
    return scene._replace(refit=lambda narrower: flow(given, gap, narrower, centred=centred))


def table(rows: Iterable[Iterable[Scene]], gap: int = 12, row_gap: int = 0) -> Scene:
    cells = [list(each) for each in rows]
    widths = [max(each.width for each in same_column) for same_column in zip(*cells, strict=True)]
    padded = [
        [each._replace(width=width) for each, width in zip(line, widths, strict=True)] for line in cells
    ]
    scene = column(*(row(*line, gap=gap, centred=True) for line in padded), gap=row_gap)
    return scene._replace(refit=None)  # its columns must stay under each other


def framed(scene: Scene, style: str, width: int = 0, height: int = 0) -> Scene:
    def refit(narrower: int) -> Scene:
        return framed(fitted(scene, narrower - 2 * FRAME_PADDING), style, narrower)

    width, height = max(width, scene.width + 2 * FRAME_PADDING), max(height, scene.height + 20)
    parts = ((0, 0, Box(Cell(style=style), width, height)), (FRAME_PADDING, 10, scene))
    return Scene(width, height, parts, refit)


def arrow() -> Scene:
    return Scene(34, 14, ((0, 7, Path("M0 0h33m-7-6l7 6l-7 6", "line")),))
