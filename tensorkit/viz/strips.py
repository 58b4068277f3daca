"""A storage as a strip of numbered slots, and the formula that takes an element to its slot."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from ..base import assemble
from ..i18n import _
from ..layout import Layout, row_major
from ..storage import Storage
from .grid import CELL_HEIGHT, GAP, Index, cell_width, element_name, ends, short, values_at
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
from .subjects import device_label, host_bytes, shorten

if TYPE_CHECKING:
    from .._tensor import Tensor

_LONGEST_WHOLE_STRIP = 48
_INDEX_LETTERS = "ijklmnpq"


class Strip(NamedTuple):
    """One run of memory, as a flat tensor."""

    number: int
    slots: Tensor

    @property
    def letter(self) -> str:
        return chr(ord("A") + self.number)

    def badge(self) -> Scene:
        return box(Cell(self.letter, f"{tint(self.number)} bold"), 24, 24)

    def slots_of(self, x: Tensor, indices: list[Index]) -> list[range]:
        """The slots under each element: several, if its dtype is wider than the strip's."""
        start = x._storage.address() - self.slots._storage.address()
        width, unit = x.element_size(), self.slots.element_size()
        firsts = [(start + x._layout.slot(index) * width) // unit for index in indices]
        return [range(first, first + width // unit) for first in firsts]

    def mark(self, slot: int) -> str:
        """What all the cells over one slot have in common, so that they light up together."""
        return f"{self.letter}{slot}"


class User(NamedTuple):
    """A tensor over a strip."""

    name: str
    slots: set[int]


@dataclass
class _Run:
    """The addresses that some overlapping storages cover."""

    first: Storage
    stop: int
    members: list[int]  # positions in the list of tensors

    def reaches(self, x: Tensor) -> bool:
        if x._storage is self.first:
            return True
        return x.is_cpu and x._memory is self.first.memory and x._storage.address() < self.stop


def _find_runs(tensors: list[Tensor]) -> list[_Run]:
    by_address = sorted(
        enumerate(tensors), key=lambda pair: (id(pair[1]._memory), pair[1]._storage.address())
    )
    runs: list[_Run] = []
    for position, x in by_address:
        stop = x._storage.address() + x._storage.buffer.nbytes
        if runs and runs[-1].reaches(x):
            runs[-1].stop = max(runs[-1].stop, stop)
            runs[-1].members.append(position)
        else:
            runs.append(_Run(x._storage, stop, [position]))
    return sorted(runs, key=lambda run: min(run.members))


def find_strips(tensors: list[Tensor]) -> list[Strip]:
    """The strip under each tensor. Two storages can overlap, as after `from_numpy`, so addresses decide."""
    strips: dict[int, Strip] = {}
    for number, run in enumerate(_find_runs(tensors)):
        narrowest = min((tensors[each] for each in sorted(run.members)), key=lambda x: x.element_size())
        start = run.first.address()
        nbytes = run.stop - start
        storage = narrowest._storage
        if storage.buffer.nbytes < nbytes:
            storage = host_bytes(start, run.stop)
        flat = assemble(storage, row_major((nbytes // narrowest.element_size(),)), narrowest.dtype)
        strips |= dict.fromkeys(run.members, Strip(number, flat))
    return [strips[position] for position in range(len(tensors))]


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


def draw_strip(strip: Strip, users: list[User]) -> Scene:
    """The slots in order. Under them, each tensor has a line of dots that marks the slots it uses."""
    count = strip.slots.numel()
    used = {slot for user in users for slot in user.slots if 0 <= slot < count}
    slots = list(range(count)) if count <= _LONGEST_WHOLE_STRIP else sorted(used | {0, count - 1})
    cells = {}
    for slot, value in zip(slots, values_at(strip.slots, [(slot,) for slot in slots]), strict=True):
        marks = (strip.mark(slot),)
        says = (Span(f"{strip.letter}[{slot}] = {value}"),)
        cells[slot] = Cell(short(value), tint(strip.number), str(slot), Spot(marks, marks, says))
    users = [User(shorten(user.name, 16), user.slots) for user in users]
    left = max(text_width(user.name, 13) for user in users) + 10
    width = cell_width(cells.values())
    drawn = [_draw_line(line, cells, width, users) for line in _lines(slots, left, width)]
    size = _("slots: {count}").format(count=count)
    title = row(
        strip.badge(),
        words(_("Storage"), "bold"),
        words(size, "muted", size=13),
        device_label(strip.slots),
        gap=8,
        centred=True,
    )
    return column(title, *drawn)


def _lines(slots: list[int], left: int, width: int) -> list[dict[int, int | None]]:
    """For each line of the page, the slot at each x. None stands for those that are left out."""
    lines: list[dict[int, int | None]] = []
    x = left
    for previous, slot in zip([-1, *slots], slots, strict=False):
        items = [slot] if slot == previous + 1 else [None, slot]
        for item in items:
            if not lines or x + width > PAGE_WIDTH:
                lines.append({})
                x = left
            lines[-1][x] = item
            x += GAP if item is None else width
    return lines


def _draw_line(line: dict[int, int | None], cells: dict[int, Cell], width: int, users: list[User]) -> Scene:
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
