"""Running an expression, and recording what each step did to the memory. No step is judged by its name."""

from __future__ import annotations

import ast
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from ...adapter import Facts, Index, facts_of, is_readable
from ...i18n import _
from ..draw.grid import Visible, visible
from ..draw.relation import broadcast_origin
from .expressions import Node, Part, operands_of
from .origins import copied_from
from .workspace import Workspace

MOST_STEPS = 24
_CELL_BUDGET = 300  # for all the steps together
_MOST_CELLS_A_STEP = 48
_MOST_INPUTS_TRACED = 8


class Place(NamedTuple):
    """Where an element lies, in terms that outlast a storage's move to another address."""

    storage: int
    byte: int
    width: int


class Origin(NamedTuple):
    part: Part
    source: Facts
    at: Index
    place: Place


@dataclass(eq=False)
class Step:
    """What was true just after one part ran. A later part may change the tensor again."""

    part: Part
    inputs: list[Facts] = field(default_factory=list)  # just before it ran
    error: Exception | None = None
    wrote: bool = False
    changed: list[str] = field(default_factory=list)  # the variables that its write reached
    tensor: Snapshot | None = None


class Snapshot(NamedTuple):
    facts: Facts
    storage: int
    is_new: bool  # whether no tensor had this storage before
    shown: Visible
    values: dict[Index, Any]
    places: dict[Index, Place]
    origins: dict[Index, Origin]


class _Failed(Exception):
    """The last step has the error."""


def too_long() -> ValueError:
    return ValueError(_("The expression is too long. Explain it in parts."))


def is_elementwise(node: Node) -> bool:
    is_operator = isinstance(node, ast.BinOp | ast.UnaryOp | ast.Compare | ast.AugAssign)
    return is_operator and not isinstance(getattr(node, "op", None), ast.MatMult)


def run_steps(tree: ast.Module, workspace: Workspace) -> list[Step]:
    """Each part that gives a tensor, in the order that Python runs them, up to the first that fails."""
    run = _Run(tree, workspace)
    try:
        last = [run.statement(each) for each in tree.body][-1]
        if not any(step.part is last for step in run.steps):
            run.steps.append(run.look_at(last, []))
    except _Failed:
        pass
    # A tensor that was only asked for its shape needs no panel.
    used = [x.value for step in run.steps for x in step.inputs]
    steps = [
        step
        for step in run.steps
        if step.inputs or step is run.steps[-1] or any(step.part.value is each for each in used)
    ]
    if len(steps) > MOST_STEPS + 1:  # the start is not a step
        raise too_long()
    return steps


class _Run:
    def __init__(self, tree: ast.Module, workspace: Workspace) -> None:
        self.workspace = workspace
        self.steps: list[Step] = []
        self.storages: list[Any] = []  # a tensor in each, which also keeps its address from being used again
        parts = sum(isinstance(node, ast.expr) and bool(list(operands_of(node))) for node in ast.walk(tree))
        self.budget = min(_CELL_BUDGET // (1 + min(parts, MOST_STEPS)), _MOST_CELLS_A_STEP)

    def statement(self, node: Any) -> Part:
        if isinstance(node, ast.Expr):
            return self.evaluate(node.value)
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        stored = [each for each in ast.walk(node) if isinstance(getattr(each, "ctx", None), ast.Store)]
        if any(isinstance(each, ast.Subscript | ast.Attribute) for each in stored):
            return self.evaluate(node)
        part = self.evaluate(node.value if isinstance(node, ast.Assign) else node)
        try:
            self.workspace.assign(targets, part.value)
        except (TypeError, ValueError) as error:  # such as too many values to unpack
            self.steps.append(Step(Part(node, [], {}), error=error))
            raise _Failed from None
        return part

    def evaluate(self, node: Node) -> Part:
        part = Part(node, [], self.workspace.names)
        for operand in operands_of(node):
            is_first = not part.inputs()
            part.operands.append(self.evaluate(operand))
            if is_first and part.inputs():
                self.start_from(*part.inputs()[0])
        inputs = [facts_of(x) for _operand, x in part.inputs()]
        versions = [x.version() for x in inputs] if self.workspace.may_write else []
        try:
            part.value = part.compute([each.value for each in part.operands])
        except Exception as error:  # the picture shows it
            self.steps.append(Step(part, inputs, error))
            raise _Failed from None
        if isinstance(node, ast.Attribute) and _is_kept_by_its_owner(part):
            part.operands, inputs = [], []  # such as `w.grad`, which is looked up, not made
        written = [x.value for x, version in zip(inputs, versions, strict=False) if _has_changed(x, version)]
        if not isinstance(node, ast.expr) and inputs and part.value is inputs[0].value:
            written.append(part.value)  # as in `a += 0`, which leaves no trace in NumPy
        if written or (inputs and is_readable(part.value)):
            self.steps.append(self.look_at(part, inputs, written))
        return part

    def start_from(self, part: Part, x: Any) -> None:
        if not any(step.tensor and step.tensor.facts.value is x for step in self.steps):
            self.steps.append(self.look_at(part, []))

    def look_at(self, part: Part, inputs: list[Facts], written: list[Any] | None = None) -> Step:
        """A step that writes and returns nothing is drawn as the tensor that it wrote to."""
        if not (written or is_readable(part.value)):
            return Step(part, [facts_of(x) for _operand, x in part.inputs()])
        x = facts_of(written[0] if written and not is_readable(part.value) else part.value)
        known = [*(each.value for each in inputs), *self.storages, *self.workspace.originals.values()]
        is_new = not any(x.shares_storage(facts_of(each)) for each in known)
        shown = visible(x.shape, self.budget)
        indices = shown.indices()
        origins = self.origins(part, x, indices) if is_new and not written else {}
        places = dict(zip(indices, self.places(x, indices), strict=True))
        snapshot = Snapshot(x, self.number_of(x), is_new, shown, x.values_by_index(indices), places, origins)
        return Step(part, inputs, None, bool(written), self.workspace.changed() if written else [], snapshot)

    def number_of(self, x: Facts) -> int:
        for number, each in enumerate(self.storages):
            if x.shares_storage(facts_of(each)):
                return number
        self.storages.append(x.value)
        return len(self.storages) - 1

    def places(self, x: Facts, indices: list[Index]) -> list[Place]:
        number = self.number_of(x)
        start = facts_of(self.storages[number]).start
        return [Place(number, x.address(index) - start, x.itemsize) for index in indices]

    def origins(self, part: Part, result: Facts, indices: list[Index]) -> dict[Index, Origin]:
        found: dict[Index, Origin] = {}
        inputs = {id(x): (operand, x) for operand, x in part.inputs()}.values()
        latest = self.steps[-1].part.value if self.steps else None
        latest_first = sorted(inputs, key=lambda pair: pair[1] is not latest)
        for operand, value in latest_first[:_MOST_INPUTS_TRACED]:
            x, left = facts_of(value), [index for index in indices if index not in found]
            if is_elementwise(part.node):
                at = {index: broadcast_origin(x.shape, index) for index in left if x.ndim <= result.ndim}
            else:
                at = copied_from(partial(part.again, value), x, result, left)
            for (index, origin), place in zip(at.items(), self.places(x, list(at.values())), strict=True):
                found[index] = Origin(operand, x, origin, place)
        return found


def _is_kept_by_its_owner(part: Part) -> bool:
    owner = part.operands[0].value if part.operands else None
    if not (is_readable(owner) and is_readable(part.value)):
        return False
    return not facts_of(owner).shares_storage(facts_of(part.value)) and part.compute([owner]) is part.value


def _has_changed(before: Facts, version: int) -> bool:
    after = facts_of(before.value)
    return (after.version(), after.layout) != (version, before.layout)
