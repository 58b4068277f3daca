"""The devices picture: each device's memory with the tensors in it, and the transfers between them."""

from __future__ import annotations

from collections import Counter
from typing import Any

import tensorkit

from ...adapter import library_of
from ...core.devices import gpus
from ...i18n import _
from ...transfers import transfers
from ..draw.grid import per_axis
from ..draw.scene import NOTHING, Cell, Drawing, Scene, box, code, column, flow, framed, row, table, words
from ..draw.strips import find_strips
from ..draw.style import tint
from ..draw.subjects import Subject, shorten, subjects
from ..widget.picture import Picture

_PANEL_WIDTH = 400
_BAR_WIDTH = 200
_MOST_LOG_LINES = 8


def show_devices(*tensors: Any, **named: Any) -> Picture:
    """Draw which memory holds each tensor, and the transfers since `cuda.transfers.clear()`."""
    drawing = _draw(subjects(tensors, named))  # made now, so that the picture keeps no tensor alive
    return Picture(lambda: drawing)


def _bytes(count: int) -> str:
    return _("bytes: {count}").format(count=count)


def _title(device: str, is_simulated: bool = False) -> str:
    if device == "cpu":
        return _("Host memory (cpu)")
    if device == "meta":
        return _("No memory (meta)")
    message = _("Simulated GPU memory ({device})") if is_simulated else _("GPU memory ({device})")
    return message.format(device=device)


def _draw(given: list[Subject]) -> Drawing:
    names = {each.facts(): each.name for each in given}
    strips = find_strips(list(names))
    largest = max(1, *(strip.nbytes for strip in strips))
    has_log = all(library_of(each.value) in (tensorkit, None) for each in given)
    contents: dict[str, list[Scene]] = {_title("cpu"): []}
    if has_log and all(x.device == "cpu" for x in names):
        contents |= {_title(str(memory.device), memory.is_simulated): [] for memory in gpus()[:1]}
    for strip in strips:
        lines = [
            row(
                code(shorten(names[x], 16), style="bold"),
                code(*per_axis(x.shape)),
                code(x.dtype_name, size=13, style="muted"),
                centred=True,
            )
            for x in strip.users
        ]
        first = strip.users[0]
        bar = box(Cell(style=tint(strip.number)), max(3, _BAR_WIDTH * strip.nbytes // largest), 16)
        size = row(bar, words(_bytes(strip.nbytes), "muted", size=13), centred=True)
        held = contents.setdefault(_title(first.device, first.is_simulated), [])
        held.append(column(*lines, size if first.has_values else NOTHING, gap=0))
    insides = [
        column(words(title, "bold"), *(held or [words(_("(empty)"), "muted")]), gap=10)
        for title, held in contents.items()
    ]
    height = max(each.height for each in insides) + 20
    panels = flow((framed(each, "panel", _PANEL_WIDTH, height) for each in insides), gap=20)
    if has_log:
        total = _("Transfers: {count}. Bytes moved: {nbytes}.").format(
            count=transfers.count, nbytes=transfers.nbytes
        )
        log = column(words(total, "bold"), _log())
    else:
        total = _("PyTorch keeps no log of its transfers.")
        log = words(total, "muted")
    places = [f"{name}: {_title(x.device, x.is_simulated)};" for x, name in names.items()]
    return Drawing(column(panels, log, gap=16), " ".join([*places, total]))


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
