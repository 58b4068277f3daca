"""The picture of `backward`: each tensor above those that it was made from, with its gradient beside it."""

from __future__ import annotations

from graphlib import TopologicalSorter
from typing import Any, NamedTuple

from ...adapter import facts_of
from ...i18n import _
from ..draw.grid import element_name, grid, visible
from ..draw.numbers import Labels, exact
from ..draw.scene import Cell, Drawing, Part, Path, Scene, Span, Spot, code, column, row, words
from ..draw.style import axis, tint
from ..draw.subjects import Subject, common_library, shorten, subjects, tensor_of
from ..widget.picture import Explorer, slider

_CELL_BUDGET = 150  # for all the tensors together, and as many again for their gradients
_MOST_STEPS_NAMED = 4
_ROW_GAP, _LANE = 18, 14


class _Row(NamedTuple):
    title: Scene
    values: Scene
    gradient: Scene


def show_gradients(*tensors: Any, **named: Any) -> Explorer:
    """Draw how a gradient flows back from the first tensor, one number: `show_gradients(loss, y, w)`.

    Call it before `backward`. It changes no `grad`. PyTorch's tensors work too.
    """
    given = subjects(tensors, named)
    library, start = common_library(*map(tensor_of, given)), given[0].value
    if start.numel() != 1 or not start.requires_grad:
        raise ValueError(
            _("The first tensor must be one number, calculated from a tensor with `requires_grad=True`.")
        )
    gradients = _gradients(library, [each.value for each in given])
    steps, inputs = zip(*(_made_from(each.value, given) for each in given), strict=True)
    users = {n: [user for user, own in enumerate(inputs) if n in own] for n in range(len(given))}
    order = sorted(TopologicalSorter(users).static_order(), key=lambda n: gradients[n] is None)
    budget = _CELL_BUDGET // len(given)
    rows = [
        _row(given[n], gradients[n], steps[n], [given[each].name for each in inputs[n]], budget)
        for n in order
    ]
    arrows = [(order.index(n), order.index(each)) for n in order for each in inputs[n]]
    control = slider(_("steps back"), len(rows), 0, len(rows))
    names = " → ".join(given[n].name for n in order)
    return Explorer(lambda: _draw(rows, arrows, control.value, names), [control])


def _gradients(library: Any, tensors: list[Any]) -> list[Any]:
    wanted = [x for x in tensors if x.requires_grad]
    # PyTorch fills the `grad` of a tensor that called `retain_grad`, even in `autograd.grad`.
    retained = [(x, x.grad) for x in wanted if getattr(x, "retains_grad", False)]
    for x, _grad in retained:
        x.grad = None
    try:
        found = iter(library.autograd.grad(tensors[0], wanted, retain_graph=True, allow_unused=True))
    finally:
        for x, grad in retained:
            x.grad = grad
    return [next(found) if x.requires_grad else None for x in tensors]


def _made_from(x: Any, given: list[Subject]) -> tuple[list[str], list[int]]:
    """The operations that lead back from `x` to other tensors of the picture, and those tensors' numbers."""
    known = [(each.value if each.value.grad_fn is None else each.value.grad_fn) for each in given]
    numbers = {id(each): number for number, each in enumerate(known)}
    nodes, seen, inputs = [x.grad_fn] if x.grad_fn else [], set(), {}
    for node in nodes:
        for earlier, _output in node.next_functions:
            source = getattr(earlier, "variable", earlier)
            if id(source) in numbers:
                inputs[numbers[id(source)]] = True
            elif earlier is not None and source is earlier and id(earlier) not in seen:
                seen.add(id(earlier))
                nodes.append(earlier)
    return [node.name().rpartition(":")[2] for node in nodes], list(inputs)


def _panel(name: str, x: Any, colour: int, mark: str, budget: int) -> Scene:
    facts = facts_of(x.detach(), name)
    shown = visible(facts.shape, budget)
    values = facts.values_by_index(shown.indices())
    label, cells = Labels(values.values()), {}
    for index, value in values.items():
        says = (*element_name(name, index), Span(f" = {exact(value, facts.dtype_name)}"))
        cells[index] = Cell(
            label(value), tint(colour), spot=Spot((f"{mark}{index}",), (f"{mark}{index}",), says)
        )
    return grid(shown, cells)


def _row(each: Subject, gradient: Any, steps: list[str], inputs: list[str], budget: int) -> _Row:
    made = ", ".join(steps[:_MOST_STEPS_NAMED] + ["…"] * (len(steps) > _MOST_STEPS_NAMED))
    made += f" ← {', '.join(inputs)}" * bool(inputs)
    note = code(shorten(made, 90), size=13, style="muted") if steps else words(_("leaf"), "muted", size=13)
    title = row(code(each.name, size=18, style="bold"), note, centred=True)
    mark = each.name
    values = _panel(each.name, each.value, 0, mark, budget)
    if gradient is None:
        return _Row(title, values, words(_("no gradient"), "muted"))
    label = words(_("gradient"), "bold", size=13)
    return _Row(
        title, values, row(label, _panel(f"{each.name}.grad", gradient, 1, mark, budget), centred=True)
    )


def _draw(rows: list[_Row], arrows: list[tuple[int, int]], reached: int, names: str) -> Drawing:
    gutter = _LANE * (max((abs(stop - start) for start, stop in arrows), default=0) + 1) + 6
    width = max(each.values.width for each in rows)
    parts: list[Part] = []
    tops, y = [], 0
    for number, (title, values, gradient) in enumerate(rows):
        beside = gradient if number < reached else code("?", style="muted")
        block = column(
            title,
            row(values._replace(width=width), beside._replace(height=gradient.height), gap=28, centred=True),
        )
        parts.append((gutter, y, block))
        tops.append(y + 14)
        y += block.height + _ROW_GAP
    for start, stop in arrows:
        x, lane, top, bottom = (
            gutter - 6,
            gutter - 6 - _LANE * (abs(stop - start) + 1),
            tops[start] + 5,
            tops[stop] - 2,
        )
        curve = f"M{x} {top}C{lane} {top} {lane} {bottom} {x} {bottom}m-7-4l7 4l-7 4"
        parts.append((0, 0, Path(curve, axis(1) if stop < reached else "muted")))
    scene = Scene(
        gutter + max(part.width for _x, _y, part in parts if isinstance(part, Scene)),
        y - _ROW_GAP,
        tuple(parts),
    )
    prompt = _("Move the slider to follow the gradient back, one tensor at a time.")
    return Drawing(scene, _("The gradient flows back: {names}.").format(names=names), prompt)
