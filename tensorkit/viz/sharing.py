"""The storage picture: tensors as grids, over one strip for each storage that they use."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from ..base import assemble
from ..i18n import _
from ..layout import Layout, row_major
from .grid import CELL_HEIGHT, Index, cell_width, element_name, ends, grid, short, values_at, visible
from .scene import (
    PAGE_WIDTH,
    Box,
    Cell,
    Drawing,
    Path,
    Scene,
    Span,
    Spans,
    Spot,
    box,
    code,
    column,
    flow,
    row,
    text_width,
    words,
)
from .style import axis, tint
from .subjects import Subject, device_label, host_bytes, shorten, subjects, typed_number
from .widget import Picture

if TYPE_CHECKING:
    from .._tensor import Tensor

_CELL_BUDGET = 160
_WHOLE_STRIP = 48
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
        start, width, unit = (
            x._storage.address() - self.slots._storage.address(),
            x.element_size(),
            self.slots.element_size(),
        )
        firsts = [(start + x._layout.slot(index) * width) // unit for index in indices]
        return [range(first, first + width // unit) for first in firsts]

    def marks(self, slots: range) -> tuple[str, ...]:
        return tuple(f"{self.letter}{slot}" for slot in slots)


def show(*tensors: Any, **named: Any) -> Picture:
    """Draw tensors over the memory that they use: `show(x=x, y=x.t())`. NumPy arrays work too.

    Point at an element to see its slot and its aliases. Double-click it to change its value.
    """
    given = subjects(tensors, named)
    return Picture(lambda: draw_sharing(given))


def find_strips(tensors: list[Tensor]) -> list[Strip]:
    """The strip under each tensor. Two storages can overlap, as after `from_numpy`, so addresses decide."""
    runs: list[tuple[int, int, list[int]]] = []
    for position in sorted(
        range(len(tensors)), key=lambda n: (id(tensors[n]._memory), tensors[n]._storage.address())
    ):
        storage = tensors[position]._storage
        start = storage.address()
        last = tensors[runs[-1][2][0]]._storage if runs else None
        if storage is last or (
            last and last.memory is storage.memory and tensors[position].is_cpu and start < runs[-1][1]
        ):
            runs[-1] = (
                runs[-1][0],
                max(runs[-1][1], start + storage.buffer.nbytes),
                [*runs[-1][2], position],
            )
        else:
            runs.append((start, start + storage.buffer.nbytes, [position]))
    strips: dict[int, Strip] = {}
    for number, (start, stop, members) in enumerate(sorted(runs, key=lambda run: min(run[2]))):
        narrowest = min((tensors[each] for each in sorted(members)), key=lambda x: x.element_size())
        storage = (
            host_bytes(start, stop) if stop - start > narrowest._storage.buffer.nbytes else narrowest._storage
        )
        flat = assemble(storage, row_major(((stop - start) // narrowest.element_size(),)), narrowest.dtype)
        strips |= dict.fromkeys(members, Strip(number, flat))
    return [strips[position] for position in range(len(tensors))]


def formula(layout: Layout, index: Index) -> Spans:
    """`offset + i*stride0 + j*stride1 = 0 + 1*3 + 2*1 = 5`"""
    symbols, numbers = [Span("offset")], [Span(str(layout.offset))]
    for dim in ends(len(index), len(_INDEX_LETTERS)):
        letter = _INDEX_LETTERS[min(dim or 0, len(_INDEX_LETTERS) - 1)]
        symbols += [Span(" + "), Span("…") if dim is None else Span(f"{letter}*stride{dim}", axis(dim))]
        numbers += [
            Span(" + "),
            Span("…") if dim is None else Span(f"{index[dim]}*{layout.stride[dim]}", axis(dim)),
        ]
    return (*symbols, Span(" = "), *numbers, Span(" = "), Span(str(layout.slot(index)), "bold"))


def _write(target: Any, index: Index, typed: str) -> None:
    target[index] = typed_number(typed)


def draw_sharing(given: list[Subject]) -> Drawing:
    strips = find_strips([each.tensor for each in given])
    users: dict[int, list[tuple[str, set[int]]]] = {strip.number: [] for strip in strips}
    panels = []
    for each, strip in zip(given, strips, strict=True):
        x = each.tensor
        budget = min(100, _CELL_BUDGET // len(given)) * strip.slots.element_size() // x.element_size()
        shown = visible(x.shape, budget)
        indices, cells = shown.indices(), {}
        under = strip.slots_of(x, indices)
        for index, value, slots in zip(indices, values_at(x, indices), under, strict=True):
            says = (*element_name(each.name, index), Span(" → "), *formula(x._layout, index))
            if slots.start != x._layout.slot(index):
                says += (Span(f" → {strip.letter}[{slots.start}]"),)
            spot = Spot(strip.marks(slots), strip.marks(slots), says, partial(_write, each.original, index))
            cells[index] = Cell(short(value), tint(strip.number), str(slots.start), spot)
        users[strip.number].append((each.name, {slot for slots in under for slot in slots}))
        panels.append(column(row(each.heading(with_strides=True), strip.badge(), gap=8), grid(shown, cells)))
    distinct = sorted({strip.number: strip for strip in strips}.items())
    drawn = [draw_strip(strip, users[number]) for number, strip in distinct]
    sentences = [each.description() for each in given]
    for number, strip in distinct:
        names = ", ".join(name for name, _slots in users[number])
        sentences.append(_("Storage {letter} is used by: {names}.").format(letter=strip.letter, names=names))
    prompt = _(
        "Point at an element, or click here and use the arrow keys. To change a value, double-click "
        "it or press Enter."
    )
    return Drawing(column(flow(panels), flow(drawn), gap=22), " ".join(sentences), prompt)


def draw_strip(strip: Strip, users: list[tuple[str, set[int]]]) -> Scene:
    """The slots in order. Under them, each tensor has a line of dots that marks the slots it uses."""
    count = strip.slots.numel()
    used = {slot for _name, slots in users for slot in slots if 0 <= slot < count}
    slots = list(range(count)) if count <= _WHOLE_STRIP else sorted(used | {0, count - 1})
    cells = {}
    for slot, value in zip(slots, values_at(strip.slots, [(slot,) for slot in slots]), strict=True):
        marks = strip.marks(range(slot, slot + 1))
        says = (Span(f"{strip.letter}[{slot}] = {value}"),)
        cells[slot] = Cell(short(value), tint(strip.number), str(slot), Spot(marks, marks, says))
    names = [shorten(name, 16) for name, _slots in users]
    left, width = max(text_width(name, 13) for name in names) + 10, cell_width(cells.values())
    lines: list[list[tuple[int, int | None]]] = [[]]
    x = left
    for previous, slot in zip([-1, *slots], slots, strict=False):
        for item in [None, slot] if slot > previous + 1 else [slot]:
            if x + width > PAGE_WIDTH:
                lines.append([])
                x = left
            lines[-1].append((x, item))
            x += 20 if item is None else width
    drawn = []
    for line in filter(None, lines):
        parts: list[tuple[int, int, Any]] = [
            (x + 5, 5, code("…", style="muted"))
            if slot is None
            else (x, 0, Box(cells[slot], width, CELL_HEIGHT))
            for x, slot in line
        ]
        y = CELL_HEIGHT + 2
        for name, (_name, own) in zip(names, users, strict=True):
            if dots := "".join(f"M{x + width // 2} 10h0" for x, slot in line if slot in own):
                parts += [(0, y, code(name, size=13, style="muted")), (0, y, Path(dots, "dots muted"))]
                y += 18
        drawn.append(Scene(line[-1][0] + width, y, tuple(parts)))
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
