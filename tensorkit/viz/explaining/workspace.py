"""The variables that `explain` runs on. Whatever the expression does, the student's own stay as they are."""

from __future__ import annotations

import ast
import copy
import dis
from collections import deque
from collections.abc import Iterable
from types import BuiltinMethodType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from ...adapter import facts_of, is_readable, stand_ins
from ...i18n import _

# Calls that can't write, in any of the libraries. The list only saves copying; no picture depends on it.
# fmt: off
_ONLY_READ = {
    "as_strided", "broadcast_to", "chunk", "clone", "contiguous", "detach", "diagonal", "dim", "expand",
    "expand_as", "flatten", "flip", "is_contiguous", "movedim", "narrow", "numel", "permute", "ravel",
    "reshape", "select", "size", "split", "squeeze", "stride", "swapaxes", "t", "to", "transpose", "unbind",
    "unflatten", "unfold", "unsqueeze", "view", "view_as",
}
# fmt: on


class Workspace:
    def __init__(self, tree: ast.Module, known: dict[str, Any], own_globals: dict[str, Any]) -> None:
        self._own_globals = own_globals
        self.names: dict[str, Any] = {}
        self._take((node.id for node in ast.walk(tree) if isinstance(node, ast.Name)), known)
        self.originals = _variables(known)
        self.may_write = not _only_reads(tree, self.names)
        self._before: dict[str, Any] = {}  # the variables, as they were before the next write
        if self.may_write:
            self._use_stand_ins()

    def _is_own_function(self, value: object) -> bool:
        return isinstance(value, FunctionType) and value.__globals__ is self._own_globals

    def _take(self, names: Iterable[str], known: dict[str, Any]) -> None:
        """These variables, and those that the student's functions among them use."""
        for name in names:
            if name in known and name not in self.names:
                value = self.names[name] = known[name]
                if self._is_own_function(value):
                    self._take(_globals_in(value.__code__), self._own_globals)

    def _use_stand_ins(self) -> None:
        reached = _reachable(self.names.values())
        used = [facts_of(each) for each in reached if is_readable(each)]
        self._before = {
            name: x for name, x in self.originals.items() if any(map(facts_of(x).shares_storage, used))
        }
        tensors = {id(x): x for x in [*(each.value for each in used), *self._before.values()]}
        memo = dict(zip(tensors, stand_ins(list(map(facts_of, tensors.values()))), strict=True))
        for each in reached:  # deepcopy would leave these as they are, or fail
            if isinstance(each, ModuleType):
                memo[id(each)] = each
            elif isinstance(each, BuiltinMethodType) and id(each.__self__) in tensors:
                memo[id(each)] = getattr(memo[id(each.__self__)], each.__name__)
            elif self._is_own_function(each):
                twin = FunctionType(each.__code__, self.names, None, each.__defaults__, each.__closure__)
                twin.__kwdefaults__, memo[id(each)] = each.__kwdefaults__, twin
            elif id(each) in tensors and _gradient(each) is not None:
                memo[id(each)].grad = memo[id(each.grad)]
        for name, value in (self.names | self._before).items():
            try:
                self.names[name] = copy.deepcopy(value, memo)
            except (RuntimeError, TypeError):
                message = _(
                    "explain works on copies, and {name} can't be copied. Take out its tensors first."
                )
                raise TypeError(message.format(name=name)) from None

    def assign(self, targets: list[ast.expr], value: Any) -> None:
        statement = ast.Module([ast.Assign(targets, ast.Name("#value", ast.Load()))], [])
        exec(
            compile(ast.fix_missing_locations(statement), "<expression>", "exec"),
            {"#value": value},
            self.names,
        )
        if self.may_write:
            self._remember()

    def changed(self) -> list[str]:
        """After a write: the variables that it reached."""
        found = [name for name, old in self._before.items() if _differs(old, self.names[name])]
        self._remember()
        return found

    def _remember(self) -> None:
        now = _variables(self.names)
        self._before = dict(zip(now, stand_ins(list(map(facts_of, now.values()))), strict=True))


def _globals_in(code: CodeType) -> list[str]:
    own = [each.argval for each in dis.get_instructions(code) if each.opname == "LOAD_GLOBAL"]
    return own + [name for each in code.co_consts if isinstance(each, CodeType) for name in _globals_in(each)]


def _gradient(x: Any) -> Any:
    return x.grad if getattr(x, "is_leaf", False) and is_readable(x.grad) else None


def _reachable(values: Iterable[Any]) -> list[Any]:
    """All that these values hold: the weights in a model, their gradients, the tensors in a list."""
    found: dict[int, Any] = {}
    waiting = list(values)
    while waiting:
        value = waiting.pop()
        if isinstance(value, int | float | str | type | None) or id(value) in found:
            continue
        found[id(value)] = value
        if is_readable(value):
            waiting.append(_gradient(value))
        elif isinstance(value, dict):
            waiting += value.values()
        elif isinstance(value, list | tuple | set | deque):
            waiting += value
        elif isinstance(value, BuiltinMethodType | MethodType):
            waiting.append(value.__self__)
        elif not isinstance(value, FunctionType | ModuleType):
            waiting += getattr(value, "__dict__", {}).values()
    return list(found.values())


def _variables(names: dict[str, Any]) -> dict[str, Any]:
    """Jupyter's own, such as `_3`, are left out."""
    return {name: value for name, value in names.items() if name[:1].isalpha() and is_readable(value)}


def _only_reads(tree: ast.Module, names: dict[str, Any]) -> bool:
    def is_harmless(node: ast.AST) -> bool:
        if isinstance(node, ast.Call):
            return isinstance(node.func, ast.Attribute) and node.func.attr in _ONLY_READ
        if isinstance(node, ast.keyword):
            return node.arg not in ("out", None)
        is_store = isinstance(getattr(node, "ctx", None), ast.Store)
        return not isinstance(node, ast.AugAssign) and (isinstance(node, ast.Name) or not is_store)

    are_plain = all(
        is_readable(each) or isinstance(each, int | float | ModuleType) for each in names.values()
    )
    return are_plain and all(map(is_harmless, ast.walk(tree)))


def _differs(old: Any, new: Any) -> bool:
    before, after = facts_of(old), facts_of(new)
    if (before.shape, before.layout.stride) != (after.shape, after.layout.stride):
        return True
    if not after.has_values:
        return False
    once = tuple(slice(None if step else 1) for step in after.layout.stride)  # an expanded axis may be huge
    a, b = old[once], new[once]
    return bool(((a != b) & ((a == a) | (b == b))).any())  # NaN differs even from itself
