"""The variables that `explain` runs on. Whatever the expression does, the student's own stay as they are."""

from __future__ import annotations

import ast
import contextlib
import copy
from types import ModuleType
from typing import Any

from ..adapter import facts_of, is_readable, stand_ins, tensors_in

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
    def __init__(self, tree: ast.Module, known: dict[str, Any]) -> None:
        mentioned = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        self.names = {name: value for name, value in known.items() if name in mentioned}
        self.originals = _variables(known)
        self.may_write = not _only_reads(tree, self.names)
        self._before: dict[str, Any] = {}  # the variables, as they were before the next write
        if self.may_write:
            self._use_stand_ins()

    def _use_stand_ins(self) -> None:
        used = [facts_of(x) for value in self.names.values() for x in tensors_in(value)]
        self._before = {
            name: x for name, x in self.originals.items() if any(map(facts_of(x).shares_storage, used))
        }
        tensors = {id(x): x for x in [*(each.value for each in used), *self._before.values()]}
        memo = dict(zip(tensors, stand_ins(list(map(facts_of, tensors.values()))), strict=True))
        for name, value in (self.names | self._before).items():
            # A module or an open file can't be copied. A layer can, and running it may change its statistics.
            with contextlib.suppress(RuntimeError, TypeError):
                self.names[name] = copy.deepcopy(value, memo)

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
