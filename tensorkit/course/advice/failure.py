"""What is known of an error: the student's own code that raised it, and what the names there stand for."""

from __future__ import annotations

import ast
import builtins
import contextlib
import linecache
import os
import re
import sysconfig
import traceback
from collections.abc import Callable
from functools import cached_property
from types import FrameType, ModuleType
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ...adapter import is_any_tensor
from ...i18n import _

UNKNOWN: Any = type("Unknown", (), {})()
_PACKAGE = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))
_LIBRARIES = (_PACKAGE + os.sep, sysconfig.get_path("stdlib") + os.sep, "<frozen ")
_LONGEST_QUOTE = 80
_MOST_FACTS = 4


class Frame(NamedTuple):
    frame: FrameType
    place: traceback.FrameSummary


def own_frames(error: BaseException) -> list[Frame]:
    """The frames of the student's code: all but those of installed libraries."""
    frames = [frame for frame, _line in traceback.walk_tb(error.__traceback__)]
    pairs = zip(frames, traceback.extract_tb(error.__traceback__), strict=False)
    return [
        Frame(frame, place)
        for frame, place in pairs
        if not place.filename.startswith(_LIBRARIES)
        and not re.search(r"-packages|python\d+\.zip|\.pyx$", place.filename)
    ]


def speaks_for_itself(error: BaseException) -> bool:
    """The course and the pictures raise their own errors in the student's language."""
    homes = tuple(os.path.join(_PACKAGE, each) for each in ("course", "viz", "i18n"))
    last = traceback.extract_tb(error.__traceback__)[-1:]
    return any(each.filename.startswith(homes) and (each.line or "").startswith("raise") for each in last)


def is_array(value: object) -> bool:
    return is_any_tensor(value) or isinstance(value, np.ndarray)


class Failure:
    def __init__(self, error: BaseException) -> None:
        self.error = error
        self.message = f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"
        frames = own_frames(error)
        self._last = frames[-1] if frames else None
        self.scope: dict[str, Any] = (
            {**frames[-1].frame.f_globals, **frames[-1].frame.f_locals} if frames else {}
        )

    @cached_property
    def tree(self) -> ast.AST:
        """The whole cell, or file, in which it happened."""
        with contextlib.suppress(SyntaxError, ValueError):
            if self._last:
                return ast.parse("".join(linecache.getlines(self._last.place.filename)))
        return ast.Module([], [])

    @cached_property
    def node(self) -> Any:
        """The smallest piece of code that holds what failed, or None."""
        place = self._last.place if self._last else None
        if not place or place.colno is None or place.end_colno is None:
            return None
        start, end = (place.lineno or 0, place.colno), (place.end_lineno or 0, place.end_colno)
        nodes: list[Any] = [each for each in ast.walk(self.tree) if isinstance(each, ast.expr | ast.stmt)]
        around = [
            x for x in nodes if (x.lineno, x.col_offset) <= start and end <= (x.end_lineno, x.end_col_offset)
        ]
        return around[-1] if around else None

    def value(self, node: Any) -> Any:
        """What a piece of code stands for, if that can be told without running any of the student's."""
        with contextlib.suppress(Exception):
            match node:
                case ast.Name(name):
                    return self.scope.get(name, getattr(builtins, name, UNKNOWN))
                case ast.Attribute(owner, name):
                    held = self.value(owner)
                    if is_array(held) or isinstance(held, ModuleType | list | tuple):
                        return getattr(held, name)
                case ast.Constant() | ast.List() | ast.Tuple() | ast.UnaryOp():
                    return ast.literal_eval(node)
        return UNKNOWN

    def tensor_facts(self) -> list[str]:
        shown = self.node.iter if isinstance(self.node, ast.For) else getattr(self.node, "test", self.node)
        names = (
            dict.fromkeys(each.id for each in ast.walk(shown) if isinstance(each, ast.Name)) if shown else {}
        )
        found = {name: self.scope[name] for name in names if is_array(self.scope.get(name))}
        message = _("`{name}` has the shape {shape} and the dtype {dtype}.")
        return [message.format(name=name, shape=tuple(x.shape), dtype=x.dtype) for name, x in found.items()][
            :_MOST_FACTS
        ]


def quoted(node: Any) -> str:
    text = ast.unparse(node) if node else "…"
    return text if len(text) <= _LONGEST_QUOTE and "\n" not in text else "…"


Rule: TypeAlias = Callable[[Failure], str | None]


def saying(pattern: str, message: str, when: Callable[[Failure], object] = lambda _: True) -> Rule:
    """The rule that gives `message` for errors that match `pattern`, whose named groups fill its fields."""

    def rule(failure: Failure) -> str | None:
        found = re.search(pattern, failure.message)
        return _(message).format(**found.groupdict()) if found and when(failure) else None

    return rule
