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

_PREVIOUS = "_previous"


class Step(NamedTuple):
    text: str  # such as ".t()"
    name: str  # the method or function; "[]" for an index, "operator" for an element-wise operator
    apply: Callable[[Tensor], Any]  # this step, on any tensor
    result: Any  # its value, or the exception that it raised
    seen: Any  # the same, but safe from later steps
    storage: Storage | None
    operand: Any  # the other side of an operator


def run_steps(tree: ast.expr, names: dict[str, Any]) -> list[Step]:
    """The steps along the expression's main chain, up to the first one that fails."""
    if not any(_name_of(node).endswith("_") for node in ast.walk(tree) if isinstance(node, ast.Call)):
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


def _input_of(node: ast.expr, names: dict[str, Any]) -> ast.expr | None:
    """The part that `node` works on: `x` in `x.t()`, `x[0]`, `x + 1` or `torch.flip(x, [0])`."""
    candidates: list[ast.expr] = []
    if isinstance(node, ast.Call):
        owner = node.func.value if isinstance(node.func, ast.Attribute) else None
        is_method = owner is not None and (
            _mentions_tensor(owner, names) or isinstance(owner, ast.Call | ast.Subscript)
        )
        candidates = (
            [owner]
            if owner and is_method
            else [each for each in node.args[:1] if _mentions_tensor(each, names)]
        )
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
    alone = copy.deepcopy(node, {id(inner): ast.Name(_PREVIOUS, ast.Load())} if inner else {})
    name, operand = _name_of(node) if is_tensor(previous) else "", None
    try:
        if name == "operator":
            others = [
                each
                for each in ast.iter_child_nodes(alone)
                if isinstance(each, ast.Name) and each.id != _PREVIOUS
            ]
            operand = names.get(others[0].id) if others else None
        result = _evaluate(alone, names, previous)
    except Exception as error:  # the picture shows it
        result = error
    text = ast.unparse(alone).removeprefix(_PREVIOUS).replace(_PREVIOUS, "…").strip()
    seen = result
    if is_tensor(result):  # as it is now: a later step may change it in place
        seen = copy.deepcopy(result) if writes else result.detach()
    storage = result._storage if is_tensor(result) else None
    return [*steps, Step(text, name, partial(_evaluate, alone, names), result, seen, storage, operand)]


def _name_of(node: ast.expr) -> str:
    if isinstance(node, ast.Call):
        return _name_of(node.func) + "_" * any(each.arg == "out" for each in node.keywords)
    if isinstance(node, ast.BinOp | ast.UnaryOp | ast.Compare):
        return "matmul" if isinstance(getattr(node, "op", None), ast.MatMult) else "operator"
    return "[]" if isinstance(node, ast.Subscript) else str(getattr(node, "attr", getattr(node, "id", "")))
