"""`explain`: an expression step by step, with what each step did to the memory, and why."""

from __future__ import annotations

import ast
import re
import sys
from itertools import pairwise, zip_longest
from typing import TYPE_CHECKING, Any

import tensorkit

from ..base import is_tensor
from ..errors import in_full
from ..i18n import _
from ..ops import copies, selection
from ..sandbox import undisturbed
from .grid import Index, element_name, grid, short, unravel, values_at, visible
from .origins import broadcast_origin, copied_from
from .relation import aligned_shapes
from .scene import (
    NOTHING,
    PAGE_WIDTH,
    Cell,
    Drawing,
    Scene,
    Span,
    Spot,
    box,
    code,
    column,
    flow,
    framed,
    row,
    table,
    words,
)
from .sharing import Strip, formula
from .stepping import Step, run_steps
from .style import tint
from .subjects import Subject, as_ascii, shorten
from .widget import Explorer, slider

if TYPE_CHECKING:
    from .._tensor import Tensor

_LONGEST_EXPRESSION = 1000
_MOST_STEPS = 12
_CELL_BUDGET = 300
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
    tree = ast.parse(
        re.sub(r"^\w+ *=(?!=) *", "", as_ascii(expression)), mode="eval"
    ).body  # allows "y = x.t()"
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
        if len(steps) > _MOST_STEPS + 1:
            raise ValueError(too_long)
        drawn = _draw_steps(steps)
    last = slider(_("steps"), len(steps) - 1, 0, len(steps) - 1)

    def draw() -> Drawing:
        scenes, sentences = zip(*drawn[: last.value + 1], strict=True)
        width = max(scene.width for scene, _sentence in drawn) + 24
        panels = (framed(scene, "panel", width) for scene in scenes)
        return Drawing(
            column(*panels, gap=8),
            " ".join(sentences),
            _("Point at an element to follow it through the steps."),
        )

    return Explorer(draw, [last])


def _draw_steps(steps: list[Step]) -> list[tuple[Scene, str]]:
    storages = list({id(step.storage): step.storage for step in steps if step.storage}.values())
    ancestry: dict[str, tuple[str, ...]] = {}  # a copied slot -> the slots that it descends from
    drawn = []
    before = None  # the last step that gave a tensor
    for step in steps:
        title = code(shorten(step.text), size=18, style="bold")
        if isinstance(step.result, Exception):
            message = shorten(f"{type(step.result).__name__}: {in_full(step.result)}", 600, keep_lines=True)
            evidence = _evidence(before.seen, step) if before else NOTHING
            drawn.append(
                (column(title, words(message, "bad", PAGE_WIDTH - 24), evidence), f"{step.text}: {message}")
            )
        elif step.storage is None:
            value = shorten(repr(step.result), 70)
            drawn.append(
                (
                    column(title, code(value), words(_("This is not a tensor."), "muted")),
                    f"{step.text}: {value}",
                )
            )
        else:
            letters = [
                chr(ord("A") + storages.index(each.storage)) if each and each.storage else ""
                for each in (before, step)
            ]
            drawn.append(_draw_tensor(before, step, letters, ancestry, _CELL_BUDGET // len(steps)))
            before = step
    return drawn


def _draw_tensor(
    before: Step | None, step: Step, letters: list[str], ancestry: dict[str, tuple[str, ...]], budget: int
) -> tuple[Scene, str]:
    x, strip = step.seen, Strip(ord(letters[1]) - ord("A"), step.seen)
    shown = visible(x.shape, min(budget, 48))
    indices = shown.indices()
    origins = _origins(before, step, indices) if before else None
    cells = {}
    for index, value, origin in zip_longest(indices, values_at(x, indices), origins or []):
        mark, says = (
            f"{strip.letter}{x._layout.slot(index)}",
            (*element_name("", index), Span(" → "), *formula(x._layout, index)),
        )
        if before and origin is not None:
            source = f"{letters[0]}{before.seen._layout.slot(origin)}"
            ancestry[mark] = (source, *ancestry.get(source, ()))
            says = (
                *element_name("", index),
                Span("  " + _("from the previous step:") + " "),
                *element_name("", origin),
            )
        marks = (mark, *ancestry.get(mark, ()))
        cells[index] = Cell(
            short(value), tint(strip.number), str(x._layout.slot(index)), Spot(marks, marks, says)
        )
    subject = Subject(shorten(step.text, 28), x, x)
    verdict, reason = _verdict(before, step) if before else (_("Start"), "")
    why = column(
        row(strip.badge(), words(verdict, "bold"), gap=8, centred=True),
        words(reason, width=_TEXT_WIDTH, size=14),
    )
    facts = subject.heading(with_strides=True)
    facts = row(facts._replace(width=max(facts.width, _FACTS_WIDTH)), why._replace(width=_TEXT_WIDTH), gap=12)
    scene = flow([facts, grid(shown, cells)], gap=12, width=PAGE_WIDTH - 24)
    return scene, f"{subject.description()} [{verdict}] {reason}".strip()


def _origins(before: Step, step: Step, indices: list[Index]) -> list[Index] | None:
    """For a new storage, the input element behind each result. A view's slots already say that."""
    if step.storage is before.storage or not step.name:
        return None
    if step.name == "operator" or (step.name in _CONVERSIONS and step.seen.shape == before.seen.shape):
        return [broadcast_origin(before.seen.shape, index) for index in indices]
    return copied_from(step.apply, before.seen, step.seen, indices)


_CONVERSIONS = {
    "to",
    "cpu",
    "cuda",
    "type",
    "float",
    "double",
    "half",
    "long",
    "int",
    "short",
    "byte",
    "bool",
}
_RESHAPES = {"view", "view_as", "reshape", "reshape_as", "flatten", "unflatten", "ravel"}
_REORDERINGS = {"t", "T", "mT", "transpose", "permute", "movedim", "swapaxes"}


def _verdict(before: Step, step: Step) -> tuple[str, str]:
    """View or copy is read off the result. The step's name only chooses the words for why."""
    name = step.name
    if step.result is before.result:
        if name.endswith("_"):
            return _("In place"), _("This step changes the tensor itself, and returns it.")
        return _("Same tensor"), _("Nothing has to change, so the tensor itself is returned.")
    if step.storage is before.storage:
        if name in _REORDERINGS:
            reason = _("The axes change places, and take their strides with them. No element moves.")
        elif name in _RESHAPES and step.seen.dtype is before.seen.dtype:
            reason = _("Strides can read the same slots, in the same order, in the new shape.")
        elif name == "[]":
            reason = _("Integers and slices change only the shape, the strides and the offset.")
        elif name in ("squeeze", "unsqueeze"):
            reason = _("An axis of size 1 holds no extra elements, so it can come or go freely.")
        elif 0 in step.seen.stride():
            reason = _("A stride of 0 reads the same slot again and again.")
        else:
            reason = _("This is a new layout over the same storage.")
        return _("View"), reason
    if name in _RESHAPES:
        reason = _(
            "The slots are not evenly spaced in reading order, so the elements are copied in that order."
        )
    elif name == "[]":
        reason = _("A list or a mask can pick any elements, and strides can't describe that.")
    elif name == "contiguous":
        reason = _("The input is not contiguous, so its elements are copied in reading order.")
    elif name == "clone":
        reason = _("clone() always makes a new storage.")
    elif name in _CONVERSIONS and (step.seen.dtype, step.seen.device) != (
        before.seen.dtype,
        before.seen.device,
    ):
        reason = _("Another dtype or another device needs a new storage.")
    else:
        reason = _("This step writes its result into a new storage.")
        if not (hasattr(copies, name) or hasattr(selection, name) or name in _CONVERSIONS):
            return _("New tensor"), reason
    return _("Copy"), reason


def _evidence(x: Tensor, step: Step) -> Scene:
    """A picture of why a step failed, where there is one to draw."""
    if is_tensor(step.operand):
        return aligned_shapes([("…", x.shape), (step.text, step.operand.shape)])
    if "view size is not compatible" not in str(step.result):
        return NOTHING
    slots = [x._layout.slot(unravel(position, x.shape)) for position in range(min(x.numel(), 12))]
    jumps = [later - earlier for earlier, later in pairwise(slots)]
    width = 9 * len(str(max(slots))) + 26
    marks = [
        code(f"{jump:+}", size=13, style="bold" if jump == jumps[0] else "bad bold")._replace(width=width)
        for jump in jumps
    ]
    more = code("…") if x.numel() > len(slots) else NOTHING
    lines = [
        (
            words(_("slots, in reading order"), "muted"),
            row(*(box(Cell(str(slot), tint(0)), width, 28) for slot in slots), more, gap=0),
        ),
        (words(_("jumps"), "muted"), row(Scene(width - 8, 0), *marks, gap=0)),
    ]
    return column(table(lines), words(_("Along one axis, every jump must be the same."), "bold"))
