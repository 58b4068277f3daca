"""Evaluating Python one part at a time, so that each can be looked at, and tried again on other tensors."""

from __future__ import annotations

import ast
import copy
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ...adapter import is_readable, tensors_in

# Other expressions, such as `a if b else c`, don't run all their parts, and so are evaluated whole.
_TAKEN_APART = (
    ast.Call,
    ast.Attribute,
    ast.Subscript,
    ast.BinOp,
    ast.UnaryOp,
    ast.Compare,
    ast.List,
    ast.Tuple,
)
_SEEN_THROUGH = (ast.keyword, ast.Starred, ast.Slice, ast.List, ast.Tuple)

Node = ast.expr | ast.Assign | ast.AugAssign


def operands_of(node: ast.AST) -> Iterator[ast.expr]:
    """The parts that run before `node` does. What a statement changes comes first."""
    if not isinstance(node, (*_TAKEN_APART, *_SEEN_THROUGH, ast.Assign, ast.AugAssign)):
        return
    for child in ast.iter_child_nodes(node):
        is_method = isinstance(child, ast.Attribute) and child is getattr(node, "func", None)
        is_target = isinstance(getattr(child, "ctx", None), ast.Store)
        if isinstance(child, _SEEN_THROUGH) or is_method or is_target:
            yield from [child] if isinstance(child, ast.Name) else operands_of(child)
        elif isinstance(child, ast.expr) and not isinstance(child, ast.Constant):
            yield child


def with_names(node: Node, names: dict[ast.expr, str]) -> Any:
    """`node`, with some of its parts replaced by variables."""
    # deepcopy takes its second argument for parts that are copied already.
    swaps = {id(part): ast.Name(name, getattr(part, "ctx", ast.Load())) for part, name in names.items()}
    return ast.fix_missing_locations(copy.deepcopy(node, swaps))


def _swapped(value: Any, old: Any, new: Any) -> Any:
    if type(value) in (list, tuple):
        return type(value)(_swapped(each, old, new) for each in value)
    return new if value is old else value


@dataclass(eq=False)
class Part:
    node: Node
    operands: list[Part]
    names: dict[str, Any]
    value: Any = None

    def compute(self, operands: list[Any]) -> Any:
        """An assignment's value is what it changed."""
        if isinstance(self.node, ast.Name):
            return eval(self.node.id, self.names)
        variables = [f"#{number}" for number in range(len(operands))]  # names that can't be typed
        alone = with_names(self.node, dict(zip(operands_of(self.node), variables, strict=True)))
        scope = self.names | dict(zip(variables, operands, strict=True))
        if isinstance(alone, ast.expr):
            return eval(compile(ast.Expression(alone), "<expression>", "eval"), scope)
        exec(compile(ast.Module([alone], []), "<expression>", "exec"), scope)
        return scope["#0"]

    def is_bundle(self) -> bool:
        """Whether it gave several tensors, made from others. In `x.split(2)[1]`, the input is `x`."""
        has_tensors = not is_readable(self.value) and bool(list(tensors_in(self.value)))
        return has_tensors and bool(self.inputs())

    def inputs(self) -> list[tuple[Part, Any]]:
        """Each tensor that goes into this part, and the part that stands for it."""
        found = []
        for each in self.operands:
            is_looked_up_in = (
                isinstance(self.node, ast.Subscript | ast.Attribute) and each is self.operands[0]
            )
            if each.is_bundle():
                found += each.inputs()
            elif is_readable(each.value) or not is_looked_up_in:  # `xs[1]` only finds a tensor in a list
                found += each.members()
        return found

    def members(self) -> list[tuple[Part, Any]]:
        """This tensor, or each one in this list."""
        if is_readable(self.value):
            return [(self, self.value)]
        if not (isinstance(self.value, list | tuple) and isinstance(self.node, ast.expr)):
            return []
        places = [(n, x) for n, x in enumerate(self.value) if is_readable(x)]
        return [
            (Part(ast.Subscript(self.node, ast.Constant(n), ast.Load()), [], {}, x), x) for n, x in places
        ]

    def again(self, old: Any, new: Any) -> Any:
        """This part's value, if one of its inputs were another tensor."""
        return self.compute(
            [
                each.again(old, new) if each.is_bundle() else _swapped(each.value, old, new)
                for each in self.operands
            ]
        )
