"""`explain`: an expression step by step, with what each step did to the memory, and why."""

from __future__ import annotations

import ast
import re
import sys
from typing import Any

import tensorkit

from ..errors import in_full
from ..i18n import _
from ..sandbox import undisturbed
from ..storage import Storage
from .grid import Index, element_name, grid, short, values_by_index, visible
from .keyboard import as_ascii
from .origins import broadcast_origin, copied_from
from .reasons import CONVERSIONS, verdict, why_it_failed
from .scene import (
    FRAME_PADDING,
    NOTHING,
    PAGE_WIDTH,
    Cell,
    Drawing,
    Scene,
    Span,
    Spot,
    code,
    column,
    flow,
    framed,
    row,
    words,
)
from .stepping import OPERATOR, Step, run_steps
from .strips import Strip, slot_formula
from .style import tint
from .subjects import Subject, shorten
from .widget import Explorer, slider

_LONGEST_EXPRESSION = 1000
_MOST_STEPS = 12
_CELL_BUDGET = 300  # for all the steps together
_MOST_CELLS_A_STEP = 48
_PANEL_WIDTH = PAGE_WIDTH - 2 * FRAME_PADDING
_FACTS_WIDTH, _TEXT_WIDTH = 250, 290


def explain(expression: str, /, **names: Any) -> Explorer:
    """Draw each step of an expression, and say whether it is a view or a copy: `explain("x.t()[1:]", x=x)`.

    The expression is run as Python code, on stand-ins for the tensors, so they are not changed.
    """
    if not isinstance(expression, str):
        raise TypeError(_('Write the expression in quotation marks, such as "x.t()".'))
    too_long = _("The expression is too long. Explain it in parts.")
    if len(expression) > _LONGEST_EXPRESSION:
        raise ValueError(too_long)
    source = re.sub(r"^\w+ *=(?!=) *", "", as_ascii(expression))  # "y = x.t()" is read as "x.t()"
    tree = ast.parse(source, mode="eval").body
    caller = sys._getframe(1)
    known = {
        "torch": tensorkit,
        "nn": tensorkit.nn,
        "F": tensorkit.nn.functional,
        **caller.f_globals,
        **caller.f_locals,
        **names,
    }
    used = {
        node.id: known[node.id] for node in ast.walk(tree) if isinstance(node, ast.Name) and node.id in known
    }
    with undisturbed():
        steps = run_steps(tree, used)
        if len(steps) > _MOST_STEPS + 1:  # the start is not a step
            raise ValueError(too_long)
        drawn = _draw_steps(steps)
    last = slider(_("steps"), len(steps) - 1, 0, len(steps) - 1)

    def draw() -> Drawing:
        scenes, sentences = zip(*drawn[: last.value + 1], strict=True)
        width = max(scene.width for scene, _sentence in drawn) + 2 * FRAME_PADDING
        panels = (framed(scene, "panel", width) for scene in scenes)
        return Drawing(
            column(*panels, gap=8),
            " ".join(sentences),
            _("Point at an element to follow it through the steps."),
        )

    return Explorer(draw, [last])


def _draw_steps(steps: list[Step]) -> list[tuple[Scene, str]]:
    """A panel for each step, and a sentence that describes it."""
    lineage = _Lineage()
    budget = min(_CELL_BUDGET // len(steps), _MOST_CELLS_A_STEP)
    drawn = []
    before = None  # the last step that gave a tensor
    for step in steps:
        if isinstance(step.result, Exception):
            drawn.append(_draw_error(before, step))
        elif step.storage is None:
            drawn.append(_draw_value(step))
        else:
            drawn.append(_draw_tensor(before, step, lineage, budget))
            before = step
    return drawn


class _Lineage:
    """The storages met so far, and which slots were copied from which."""

    def __init__(self) -> None:
        self.storages: list[Storage | None] = []
        self.sources: dict[str, tuple[str, ...]] = {}  # by mark: a slot, and all that it descends from

    def strip(self, step: Step) -> Strip:
        if step.storage not in self.storages:
            self.storages.append(step.storage)
        return Strip(self.storages.index(step.storage), step.seen)

    def marks(self, step: Step, index: Index) -> tuple[str, ...]:
        """The mark of this element's slot, and then those of the slots that it descends from."""
        mark = self.strip(step).mark(step.seen._layout.slot(index))
        return (mark, *self.sources.get(mark, ()))

    def record_copy(self, before: Step, origin: Index, step: Step, index: Index) -> None:
        self.sources[self.marks(step, index)[0]] = self.marks(before, origin)


def _title(step: Step) -> Scene:
    return code(shorten(step.text), size=18, style="bold")


def _draw_error(before: Step | None, step: Step) -> tuple[Scene, str]:
    message = shorten(f"{type(step.result).__name__}: {in_full(step.result)}", 600, keep_lines=True)
    evidence = why_it_failed(before.seen, step) if before else NOTHING
    return column(_title(step), words(message, "bad", _PANEL_WIDTH), evidence), f"{step.text}: {message}"


def _draw_value(step: Step) -> tuple[Scene, str]:
    value = shorten(repr(step.result), 70)
    scene = column(_title(step), code(value), words(_("This is not a tensor."), "muted"))
    return scene, f"{step.text}: {value}"


def _draw_tensor(before: Step | None, step: Step, lineage: _Lineage, budget: int) -> tuple[Scene, str]:
    x = step.seen
    strip = lineage.strip(step)
    shown = visible(x.shape, budget)
    origins = _origins(before, step, shown.indices()) if before else {}
    cells = {}
    for index, value in values_by_index(x, shown.indices()).items():
        if before and index in origins:
            lineage.record_copy(before, origins[index], step, index)
            came_from = Span("  " + _("from the previous step:") + " ")
            says = (*element_name("", index), came_from, *element_name("", origins[index]))
        else:
            says = slot_formula("", x._layout, index)
        marks = lineage.marks(step, index)
        cells[index] = Cell(
            short(value), tint(strip.number), str(x._layout.slot(index)), Spot(marks, marks, says)
        )
    subject = Subject(shorten(step.text, 28), x, x)
    outcome, reason = verdict(before, step) if before else (_("Start"), "")
    why = column(
        row(strip.badge(), words(outcome, "bold"), gap=8, centred=True),
        words(reason, width=_TEXT_WIDTH, size=14),
    )
    facts = subject.heading(with_strides=True)
    facts = row(facts._replace(width=max(facts.width, _FACTS_WIDTH)), why._replace(width=_TEXT_WIDTH), gap=12)
    scene = flow([facts, grid(shown, cells)], gap=12, width=_PANEL_WIDTH)
    return scene, f"{subject.description()} [{outcome}] {reason}".strip()


def _origins(before: Step, step: Step, indices: list[Index]) -> dict[Index, Index]:
    """For a new storage, the input element behind each result. A view's slots already say that."""
    if step.storage is before.storage or not step.name:
        return {}
    if step.name == OPERATOR or (step.name in CONVERSIONS and step.seen.shape == before.seen.shape):
        return {index: broadcast_origin(before.seen.shape, index) for index in indices}
    return copied_from(step.apply, before.seen, step.seen, indices)
