"""Running an answer on an exercise's inputs, and recording what it did."""

from __future__ import annotations

import copy
from collections.abc import Callable
from typing import Any, NamedTuple

from .. import random
from ..transfers import transfers
from .exercise import Exercise

_INPUT_SEED = 0  # so that the solution and the answer get equal inputs


class Trial(NamedTuple):
    """One run of an answer."""

    arguments_before: tuple[Any, ...]
    arguments_after: tuple[Any, ...]
    result: Any
    error: BaseException | None
    transfers: int


def run(exercise: Exercise, code: Callable[..., Any], *, seed: int = 1) -> list[Trial]:
    """One trial for each input. Any random numbers that `code` draws start from `seed`."""
    random.manual_seed(_INPUT_SEED)
    inputs = exercise.inputs() if exercise.inputs else [()]
    return [_try(code, each if isinstance(each, tuple) else (each,), seed) for each in inputs]


def _try(code: Callable[..., Any], arguments: tuple[Any, ...], seed: int) -> Trial:
    before = copy.deepcopy(arguments)
    random.manual_seed(seed)
    transfers.clear()
    try:
        result = code(*arguments)
    except (Exception, SystemExit) as error:  # whatever the student's code does becomes feedback
        return Trial(before, arguments, result=None, error=error, transfers=transfers.count)
    return Trial(before, arguments, result=result, error=None, transfers=transfers.count)
