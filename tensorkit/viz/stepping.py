"""Running an expression one step at a time, on stand-ins for the student's tensors."""

from __future__ import annotations

import ast
import copy
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..base import assemble, is_tensor
from ..generator import Generator
from ..storage import ReadOnlyError, Storage

if TYPE_CHECKING:
    from .._tensor import Tensor

# The names of the steps that are not calls.
INDEXING = "[]"
OPERATOR = "operator"  # an element-wise one

_PREVIOUS = "_previous"  # the variable that holds the result of the step before


class Step(NamedTuple):
    text: str  # such as ".t()"
    name: str  # the method or function; or INDEXING, or OPERATOR
    apply: Callable[[Tensor], Any]  # this step, on any tensor
    result: Any  # its value, or the exception that it raised
    seen: Any  # the same, but safe from later steps
    storage: Storage | None
    operand: Any  # the other side of an operator


def run_steps(tree: ast.expr, names: dict[str, Any]) -> list[Step]:
    """The steps along the expression's main chain, up to the first one that fails."""
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    if not any(_name_of(node).endswith("_") for node in calls):  # it seems only to read
        storages: dict[int, Storage] = {}
        steps = _run(
            tree, {name: _stand_in(value, partial(_protected, storages)) for name, value in names.items()}
        )
        if not isinstance(steps[-1].result, ReadOnlyError):
            return steps
    memo: dict[int, Any] = {}  # it writes, so only now are real copies worth making
    copies = {name: _stand_in(value, lambda x: copy.deepcopy(x, memo)) for name, value in names.items()}
    return _run(tree, copies, writes=True)


def _stand_in(value: Any, replace: Callable[[Tensor], Tensor]) -> Any:
    if type(value) in (list, tuple):
        return type(value)(_stand_in(each, replace) for each in value)
    if isinstance(value, np.ndarray):
        return value.copy(order="K")
    if isinstance(value, Generator):
        return copy.deepcopy(value)
    return replace(value) if is_tensor(value) else value


def _protected(storages: dict[int, Storage], x: Tensor) -> Tensor:
    """`x`, read-only. Tensors that shared a storage still do, through `storages`."""
    if id(x._storage) not in storages:
        storage = storages[id(x._storage)] = Storage(x._storage.buffer.view(), x._memory)
        storage.is_writable = False
        if x.is_cpu:
            storage.buffer.flags.writeable = False  # in case it reaches NumPy
    return assemble(storages[id(x._storage)], x._layout, x._dtype)


def _evaluate(node: ast.expr, names: dict[str, Any], previous: Any = None) -> Any:
    code = compile(ast.fix_missing_locations(ast.Expression(node)), "<expression>", "eval")
    return eval(code, names | {_PREVIOUS: previous})


def _mentions_tensor(node: ast.AST, names: dict[str, Any]) -> bool:
    return any(isinstance(each, ast.Name) and is_tensor(names.get(each.id)) for each in ast.walk(node))


def _may_be_tensor(owner: ast.expr, names: dict[str, Any]) -> bool:
    """Tells `x` in `x.flip(0)` from `torch` in `torch.flip(x, [0])`."""
    return _mentions_tensor(owner, names) or isinstance(owner, ast.Call | ast.Subscript)


def _input_of(node: ast.expr, names: dict[str, Any]) -> ast.expr | None:
    """The part that `node` works on: `x` in `x.t()`, `x[0]`, `x + 1` or `torch.flip(x, [0])`."""
    candidates: list[ast.expr] = []
    if isinstance(node, ast.Call):
        if isinstance(node.func, ast.Attribute) and _may_be_tensor(node.func.value, names):
            candidates = [node.func.value]
        else:
            candidates = [each for each in node.args[:1] if _mentions_tensor(each, names)]
    elif isinstance(node, ast.Attribute | ast.Subscript):
        candidates = [node.value]
    elif isinstance(node, ast.BinOp | ast.UnaryOp | ast.Compare):
        sides = [each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr)]
        candidates = [each for each in sides if _mentions_tensor(each, names) or isinstance(each, ast.Call)]
    return next(
        (each for each in candidates if not isinstance(each, ast.List | ast.Tuple | ast.Starred)), None
    )


def _run(node: ast.expr, names: dict[str, Any], *, writes: bool = False) -> list[Step]:
    inner = _input_of(node, names)
    steps = _run(inner, names, writes=writes) if inner else []
    if steps and isinstance(steps[-1].result, Exception):
        return steps
    previous = steps[-1].result if steps else None
    # deepcopy takes its second argument for parts that are copied already, so this swaps `inner` for a name.
    alone = copy.deepcopy(node, {id(inner): ast.Name(_PREVIOUS, ast.Load())} if inner else {})
    name = _name_of(node) if is_tensor(previous) else ""
    operand = _other_operand(alone, names) if name == OPERATOR else None
    try:
        result = _evaluate(alone, names, previous)
    except Exception as error:  # the picture shows it
        result = error
    text = ast.unparse(alone).removeprefix(_PREVIOUS).replace(_PREVIOUS, "…").strip()
    seen = result
    if is_tensor(result):  # as it is now: a later step may change it in place
        seen = copy.deepcopy(result) if writes else result.detach()
    storage = result._storage if is_tensor(result) else None
    return [*steps, Step(text, name, partial(_evaluate, alone, names), result, seen, storage, operand)]


def _other_operand(operator: ast.expr, names: dict[str, Any]) -> Any:
    """The value on the other side of an operator, if that is a plain name."""
    for side in ast.iter_child_nodes(operator):
        if isinstance(side, ast.Name) and side.id != _PREVIOUS:
            return names.get(side.id)
    return None


def _name_of(node: ast.expr) -> str:
    match node:
        case ast.Call():  # with `out=` it writes, so it is named like an in-place method
            has_out = any(each.arg == "out" for each in node.keywords)
            return _name_of(node.func) + ("_" if has_out else "")
        case ast.BinOp(op=ast.MatMult()):
            return "matmul"
        case ast.BinOp() | ast.UnaryOp() | ast.Compare():
            return OPERATOR
        case ast.Subscript():
            return INDEXING
        case ast.Attribute(attr=name) | ast.Name(id=name):
            return name
    return ""
