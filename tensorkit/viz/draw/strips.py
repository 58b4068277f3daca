"""A storage as a strip of numbered slots, and the formula that takes an element to its slot."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ...adapter import UNKNOWN, Facts, Index, facts_of, sharing_groups
from ...core.layout import Layout
from ...i18n import _
from .grid import CELL_HEIGHT, GAP, cell_width, element_name, ends
from .locating import index_at
from .numbers import Labels, exact
from .scene import (
    PAGE_WIDTH,
    Box,
    Cell,
    Part,
    Path,
    Scene,
    Span,
    Spans,
    Spot,
    box,
    code,
    column,
    row,
    text_width,
    words,
)
from .style import axis, tint
from .subjects import device_label, shorten

_LONGEST_WHOLE_STRIP = 48
_INDEX_LETTERS = "ijklmnpq"


def letter(number: int) -> str:
    return chr(ord("A") + number)


def badge(number: int) -> Scene:
    return box(Cell(letter(number), f"{tint(number)} bold"), 24, 24)


@dataclass(frozen=True)
class Strip:
    """One run of memory, and the tensors in it."""

    number: int
    users: list[Facts]
    start: int
    nbytes: int
    element: Facts  # the slots have its dtype

    @property
    def count(self) -> int:
        return self.nbytes // self.element.itemsize

    def slots_of(self, x: Facts, index: Index) -> range:
        """The slots under an element: several, if its dtype is wider than the strip's."""
        first = (x.address(index) - self.start) // self.element.itemsize
        return range(first, first + x.itemsize // self.element.itemsize)

    def is_used_by(self, x: Facts, slot: int) -> bool:
        """By any element of `x`, drawn or not."""
        address = self.start + slot * self.element.itemsize
        return index_at(x.layout, (address - x.start) // x.itemsize) is not None

    def mark(self, slot: int) -> str:
        """What all the cells over one slot have in common, so that they light up together."""
        return f"{letter(self.number)}{slot}"

    def read(self, wanted: Iterable[int]) -> dict[int, Any]:
        """The values to draw: all of a short strip, or else these slots and the two ends."""
        count, width = self.count, self.element.itemsize
        slots = range(count) if count <= _LONGEST_WHOLE_STRIP else sorted({0, count - 1, *wanted})
        if not (slots and self.element.has_values):
            return dict.fromkeys(slots, UNKNOWN)
        positions = np.add.outer(np.array(slots, np.int64) * width, range(width)).ravel()
        raw = np.zeros(len(positions), np.uint8)
        for x in {x.storage: x for x in self.users}.values():
            own = positions - (x.start - self.start)
            is_inside = (own >= 0) & (own < x.nbytes)
            raw[is_inside] = x.bytes_at(own[is_inside])
        return dict(zip(slots, self.element.decode(raw), strict=True))


def find_strips(tensors: list[Facts]) -> list[Strip]:
    """A strip for each run of memory that these tensors are in."""
    strips = []
    for number, group in enumerate(sharing_groups(tensors)):
        users = [tensors[each] for each in group]
        start, stop = min(x.start for x in users), max(x.stop for x in users)
        element = min(users, key=lambda x: x.itemsize)
        if math.gcd(*(x.itemsize for x in users), *(x.start - start for x in users)) < element.itemsize:
            element = facts_of(np.uint8(0))  # their elements don't line up, so the slots are bytes
        strips.append(Strip(number, users, start, stop - start, element))
    return strips


def slot_formula(name: str, layout: Layout, index: Index) -> Spans:
    """`x[1, 2] → offset + i*stride0 + j*stride1 = 0 + 1*3 + 2*1 = 5`"""
    symbols, numbers = [Span("offset")], [Span(str(layout.offset))]
    for dim in ends(len(index), len(_INDEX_LETTERS)):
        if dim is None:
            symbol = number = Span("…")
        else:
            letter = _INDEX_LETTERS[min(dim, len(_INDEX_LETTERS) - 1)]
            symbol = Span(f"{letter}*stride{dim}", axis(dim))
            number = Span(f"{index[dim]}*{layout.stride[dim]}", axis(dim))
        symbols += [Span(" + "), symbol]
        numbers += [Span(" + "), number]
    slot = Span(str(layout.slot(index)), "bold")
    return (*element_name(name, index), Span(" → "), *symbols, Span(" = "), *numbers, Span(" = "), slot)


def draw_strip(strip: Strip, names: list[str], contents: dict[int, Any], label: Labels) -> Scene:
    """The slots in order. Under them, each tensor has a line of dots that marks the slots it uses."""
    cells = {}
    for slot, value in contents.items():
        marks = (strip.mark(slot),)
        says = (Span(f"{letter(strip.number)}[{slot}] = {exact(value, strip.element.dtype_name)}"),)
        cells[slot] = Cell(label(value), tint(strip.number), str(slot), Spot(marks, marks, says))
    dots = [
        _Dots(shorten(name, 16), {slot for slot in cells if strip.is_used_by(x, slot)})
        for name, x in zip(names, strip.users, strict=True)
    ]
    title = row(
        badge(strip.number),
        words(_("Storage"), "bold"),
        words(_("slots: {count}").format(count=strip.count), "muted", size=13),
        device_label(strip.element),
        gap=8,
        centred=True,
    )
    return column(title, _draw_lines(cells, dots, PAGE_WIDTH))


class _Dots(NamedTuple):
    name: str
    slots: set[int]


def _draw_lines(cells: dict[int, Cell], users: list[_Dots], room: int) -> Scene:
    left = max(text_width(user.name, 13) for user in users) + 10
    width = cell_width(cells.values())
    lines: list[dict[int, int | None]] = []  # the slot at each x. None stands for those that are left out.
    x = left
    for previous, slot in zip([-1, *cells], cells, strict=False):
        for item in [slot] if slot == previous + 1 else [None, slot]:
            if not lines or x + width > room:
                lines.append({})
                x = left
            lines[-1][x] = item
            x += GAP if item is None else width
    scene = column(*(_draw_line(line, cells, width, users) for line in lines))
    return scene._replace(refit=partial(_draw_lines, cells, users))


def _draw_line(line: dict[int, int | None], cells: dict[int, Cell], width: int, users: list[_Dots]) -> Scene:
    parts: list[Part] = []
    for x, slot in line.items():
        if slot is None:
            parts.append((x + 5, 5, code("…", style="muted")))
        else:
            parts.append((x, 0, Box(cells[slot], width, CELL_HEIGHT)))
    y = CELL_HEIGHT + 2
    for user in users:
        # A line of no length, with round ends, is a dot.
        dots = "".join(f"M{x + width // 2} 10h0" for x, slot in line.items() if slot in user.slots)
        if dots:
            parts += [(0, y, code(user.name, size=13, style="muted")), (0, y, Path(dots, "dots muted"))]
            y += 18
    return Scene(max(line) + width, y, tuple(parts))
