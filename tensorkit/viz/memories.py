"""The devices picture: each device's memory with the tensors in it, and the transfers between them."""

from __future__ import annotations

from collections import Counter
from typing import Any

from ..i18n import _
from ..memory import HOST, Memory, gpus
from ..transfers import transfers
from .grid import per_axis
from .scene import NOTHING, Cell, Drawing, Scene, box, code, column, flow, framed, row, table, words
from .strips import find_strips
from .style import tint
from .subjects import Subject, shorten, subjects
from .widget import Picture

_PANEL_WIDTH = 400
_BAR_WIDTH = 200
_MOST_LOG_LINES = 8


def show_devices(*tensors: Any, **named: Any) -> Picture:
    """Draw which memory holds each tensor, and the transfers since `cuda.transfers.clear()`."""
    drawing = _draw(subjects(tensors, named))  # made now, so that the picture keeps no tensor alive
    return Picture(lambda: drawing)


def _bytes(count: int) -> str:
    return _("bytes: {count}").format(count=count)


def _title(memory: Memory) -> str:
    if memory is HOST:
        return _("Host memory (cpu)")
    if memory.is_simulated:
        return _("Simulated GPU memory ({device})").format(device=memory.device)
    return _("GPU memory ({device})").format(device=memory.device)


def _draw(given: list[Subject]) -> Drawing:
    strips = find_strips([each.tensor for each in given])
    largest = max(1, *(strip.slots.nbytes for strip in strips))
    in_use = [each.tensor._memory for each in given if each.tensor.is_cuda]
    contents: dict[Memory, list[Scene]] = {memory: [] for memory in (HOST, *(in_use or gpus()[:1]))}
    for number, slots in {strip.number: strip.slots for strip in strips}.items():
        users = [each for each, strip in zip(given, strips, strict=True) if strip.number == number]
        names = [
            row(
                code(shorten(each.name, 16), style="bold"),
                code(*per_axis(each.tensor.shape)),
                code(each.tensor.dtype.name, size=13, style="muted"),
                centred=True,
            )
            for each in users
        ]
        bar = box(Cell(style=tint(number)), max(3, _BAR_WIDTH * slots.nbytes // largest), 16)
        contents[slots._memory].append(
            column(*names, row(bar, words(_bytes(slots.nbytes), "muted", size=13), centred=True), gap=0)
        )
    insides = [
        column(words(_title(memory), "bold"), *(held or [words(_("(empty)"), "muted")]), gap=10)
        for memory, held in contents.items()
    ]
    height = max(each.height for each in insides) + 20
    panels = flow((framed(each, "panel", _PANEL_WIDTH, height) for each in insides), gap=20)
    total = _("Transfers: {count}. Bytes moved: {nbytes}.").format(
        count=transfers.count, nbytes=transfers.nbytes
    )
    places = [f"{each.name}: {_title(each.tensor._memory)};" for each in given]
    return Drawing(column(panels, column(words(total, "bold"), _log()), gap=16), " ".join([*places, total]))


def _log() -> Scene:
    """One line for each kind of transfer, so that one inside a loop stands out by its count."""
    kinds = list(Counter(transfers.recent).items())
    if not kinds:
        return NOTHING
    headings = [
        words(each, "muted", size=13) for each in (_("times"), _("cause"), _("direction"), _("bytes each"))
    ]
    shown = kinds[-_MOST_LOG_LINES:]
    lines = [
        [
            code(str(count), style="bold"),
            code(each.cause),
            code(f"{each.source} → {each.target}"),
            code(str(each.nbytes)),
        ]
        for each, count in shown
    ]
    is_cut = sum(count for _each, count in shown) < transfers.count
    return column(
        table([headings, *lines], gap=28),
        words(_("Earlier transfers are not listed."), "muted") if is_cut else NOTHING,
    )
