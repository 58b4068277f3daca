"""`explain`: an expression step by step, with what each step did to the memory, and why."""

from __future__ import annotations

import ast
import math
import sys
import textwrap
from typing import Any

from ...adapter import Index, Unreadable, facts_of, is_any_tensor, library_of, library_used_in
from ...errors import in_full
from ...i18n import _
from ...sandbox import undisturbed
from ..draw.grid import element_name, grid
from ..draw.numbers import Labels
from ..draw.scene import (
    FRAME_PADDING,
    PAGE_WIDTH,
    Cell,
    Drawing,
    Scene,
    Span,
    Spans,
    Spot,
    code,
    column,
    flow,
    framed,
    row,
    words,
)
from ..draw.strips import badge, slot_formula
from ..draw.style import tint
from ..draw.subjects import description, heading, shorten
from ..widget.keyboard import as_ascii
from ..widget.picture import Explorer, slider
from .expressions import with_names
from .reasons import verdict, why_it_failed
from .stepping import Place, Snapshot, Step, run_steps, too_long
from .workspace import Workspace

_LONGEST_EXPRESSION = 1000
_PANEL_WIDTH = PAGE_WIDTH - 2 * FRAME_PADDING
_FACTS_WIDTH, _TEXT_WIDTH = 250, 290


def explain(expression: str, /, **names: Any) -> Explorer:
    """Draw each step of an expression, and say whether it is a view or a copy: `explain("x.t()[1:]", x=x)`.

    An assignment, such as "x[0] = 1", works too. It is run on stand-ins, so your tensors are not changed.
    """
    tree = _parse(expression)
    caller = sys._getframe(1)
    known = {**caller.f_globals, **caller.f_locals, **names}
    mentioned = [known.get(node.id) for node in ast.walk(tree) if isinstance(node, ast.Name)]
    library = next((library_of(x) for x in mentioned if is_any_tensor(x)), library_used_in(known))
    with undisturbed():
        usual = {"torch": library, "nn": library.nn, "F": library.nn.functional}
        steps = run_steps(tree, Workspace(tree, usual | known, caller.f_globals))
        drawn = _draw_steps(steps)
    last = slider(_("steps"), len(steps) - 1, 0, len(steps) - 1)

    def draw() -> Drawing:
        scenes, sentences = zip(*drawn[: last.value + 1], strict=True)
        width = min(PAGE_WIDTH, max(scene.width for scene, _sentence in drawn) + 2 * FRAME_PADDING)
        panels = (framed(scene, "panel", width) for scene in scenes)
        return Drawing(
            column(*panels, gap=8),
            " ".join(sentences),
            _("Point at an element to follow it through the steps."),
        )

    return Explorer(draw, [last])


def _parse(expression: str) -> ast.Module:
    if not isinstance(expression, str):
        raise TypeError(_('Write the expression in quotation marks, such as "x.t()".'))
    if len(expression) > _LONGEST_EXPRESSION:
        raise too_long()
    try:
        tree = ast.parse(as_ascii(textwrap.dedent(expression)))
    except SyntaxError:
        tree = ast.Module([], [])
    if not tree.body or not all(
        isinstance(each, ast.Expr | ast.Assign | ast.AugAssign) for each in tree.body
    ):
        message = _("Write a complete expression or assignment, such as {first} or {second}.")
        raise ValueError(message.format(first='"x.t()[1:]"', second='"x[0] = 1"'))
    return tree


def _draw_steps(steps: list[Step]) -> list[tuple[Scene, str]]:
    """A panel for each step, and a sentence that describes it."""
    lineage = _Lineage([step.tensor for step in steps if step.tensor])
    drawn = []
    for before, step in zip([None, *steps], steps, strict=False):
        title = _title(before, step)
        if step.error:
            drawn.append(_draw_error(title, step))
        elif step.tensor:
            drawn.append(_draw_tensor(title, before, step, step.tensor, lineage))
        else:
            drawn.append(_draw_value(title, step.part.value))
    return drawn


class _Lineage:
    """What the panels have in common: the storages' letters, and which slots were copied from which."""

    def __init__(self, tensors: list[Snapshot]) -> None:
        self.storages = list(dict.fromkeys(each.storage for each in tensors))
        self.label = Labels(*(each.values.values() for each in tensors))
        self._unit = math.gcd(*(each.facts.itemsize for each in tensors)) or 1
        self._sources: dict[Place, tuple[str, ...]] = {}
        for each in tensors:
            self._sources |= {
                each.places[index]: self.marks(origin.place) for index, origin in each.origins.items()
            }

    def marks(self, place: Place) -> tuple[str, ...]:
        """Those of an element's own bytes, and of all that it descends from."""
        units = range(place.byte // self._unit, -(-(place.byte + place.width) // self._unit))
        return (*(f"{place.storage}:{unit}" for unit in units), *self._sources.get(place, ()))


def _title(before: Step | None, step: Step) -> str:
    """Such as ".t()", or "q @ …": the part that the panel above shows is left out."""
    node = step.part.node
    if before and isinstance(node, ast.expr) and isinstance(previous := before.part.node, ast.expr):
        text = ast.unparse(with_names(node, {previous: "…"}))
        if text.startswith("…") or not isinstance(previous, ast.Name):
            return text.removeprefix("…").strip()
    return ast.unparse(node)


def _big(title: str) -> Scene:
    return code(shorten(title), size=18, style="bold")


def _draw_error(title: str, step: Step) -> tuple[Scene, str]:
    assert step.error
    message = shorten(f"{type(step.error).__name__}: {in_full(step.error)}", 600, keep_lines=True)
    evidence = why_it_failed(step, [ast.unparse(operand.node) for operand, _x in step.part.inputs()])
    return column(_big(title), words(message, "bad", _PANEL_WIDTH), evidence), f"{title}: {message}"


def _draw_value(title: str, value: Any) -> tuple[Scene, str]:
    text, note = shorten(repr(value), 70), _("This is not a tensor.")
    if is_any_tensor(value):
        try:
            facts_of(value, shorten(title))
        except Unreadable as error:
            note = str(error)
    return column(_big(title), code(text), words(note, "muted", _PANEL_WIDTH)), f"{title}: {text}"


def _says(before: Step | None, tensor: Snapshot, index: Index) -> Spans:
    if not (origin := tensor.origins.get(index)):
        return slot_formula("", tensor.facts.layout, index)
    if before and before.tensor and before.tensor.facts.value is origin.source.value:
        source = (Span("  " + _("from the previous step:") + " "), *element_name("", origin.at))
    else:
        source = (Span("  ← "), *element_name(_operand_name(origin.part.node), origin.at))
    return (*element_name("", index), *source)


def _operand_name(node: ast.AST) -> str:
    text = shorten(ast.unparse(node))
    return text if isinstance(node, ast.Name | ast.Call | ast.Subscript | ast.Attribute) else f"({text})"


def _draw_tensor(
    title: str, before: Step | None, step: Step, tensor: Snapshot, lineage: _Lineage
) -> tuple[Scene, str]:
    x, number = tensor.facts, lineage.storages.index(tensor.storage)
    cells = {}
    for index, value in tensor.values.items():
        marks = lineage.marks(tensor.places[index])
        spot = Spot(marks, marks, _says(before, tensor, index))
        cells[index] = Cell(lineage.label(value), tint(number), str(x.layout.slot(index)), spot)
    name = shorten(title, 28)
    outcome, reason = verdict(step, tensor)
    why = column(
        row(badge(number), words(outcome, "bold"), gap=8, centred=True),
        words(reason, width=_TEXT_WIDTH, size=14),
    )
    facts = heading(name, x, with_strides=True)
    facts = row(facts._replace(width=max(facts.width, _FACTS_WIDTH)), why._replace(width=_TEXT_WIDTH), gap=12)
    scene = flow([facts, grid(tensor.shown, cells)], gap=12, width=_PANEL_WIDTH)
    return scene, f"{description(name, x)} [{outcome}] {' '.join(reason.splitlines())}".strip()
