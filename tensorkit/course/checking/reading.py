"""What can be told from an answer's code, and not from its results."""

from __future__ import annotations

import ast
import difflib
import dis
import linecache
from collections.abc import Iterator
from types import CodeType, FrameType, FunctionType
from typing import Any

from ...i18n import _
from .comparison import Difference
from .exercise import Exercise


def broken_rule(exercise: Exercise, answer: Any) -> Difference | None:
    codes = list(_code_of(answer, set()))
    if exercise.no_loop and any(map(_has_loop, codes)):
        message = _("The result is right, but your function has a loop. Work on whole tensors instead.")
        return Difference("loop", message)
    if exercise.must_use and codes and not any(exercise.must_use in _names_in(code) for code in codes):
        message = _("The result is right, but this exercise asks you to use `{name}`.")
        return Difference("other-way", message.format(name=exercise.must_use))
    if any(exercise.must_avoid in _names_in(code) for code in codes):
        message = _("The result is right, but this exercise asks you to do without `{name}`.")
        return Difference("other-way", message.format(name=exercise.must_avoid))
    return None


def _code_of(function: Any, seen: set[CodeType]) -> Iterator[CodeType]:
    """The function's code, with what is written inside it, and the student's helpers that it names."""
    waiting = [function.__code__] if isinstance(function, FunctionType) else []
    for code in waiting:
        if code not in seen:
            seen.add(code)
            yield code
            waiting += [each for each in code.co_consts if isinstance(each, CodeType)]
            for helper in map(function.__globals__.get, code.co_names):
                if isinstance(helper, FunctionType) and helper.__globals__ is function.__globals__:
                    yield from _code_of(helper, seen)


def _names_in(code: CodeType) -> tuple[str, ...]:
    return code.co_names + code.co_freevars


def _has_loop(code: CodeType) -> bool:
    steps = {step.opname for step in dis.get_instructions(code)}
    jumps_back = any("BACKWARD" in step for step in steps) and not code.co_exceptiontable  # so does `except`
    return jumps_back or "FOR_ITER" in steps or "map" in code.co_names


def misspelt_answer(caller: FrameType, exercise_id: str) -> str:
    """After `anwser = 3`, the name `answer` still holds that of the exercise before."""
    try:
        cell = ast.parse("".join(linecache.getlines(caller.f_code.co_filename)))
    except SyntaxError:
        return ""
    given: list[str] = []
    for node in ast.walk(cell):
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.arg(name):
                given.append(name)
    for node in ast.walk(cell):
        match node:
            case ast.Call(args=[ast.Constant(text), ast.Name(name)]) if (
                text == exercise_id and name not in given
            ):
                for typed in difflib.get_close_matches(name, given, 1, cutoff=0.75):
                    message = _("This cell makes `{typed}`, but checks `{name}`. Spell the two the same way.")
                    return message.format(typed=typed, name=name)
    return ""
