"""Running an answer on an exercise's inputs, and recording what it did."""

from __future__ import annotations

import copy
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

from ... import random
from ...adapter import copy_into, facts_of, is_any_tensor, library_of, tensors_in
from ...tf.graph import open_graphs
from ...transfers import transfers
from .exercise import Exercise

_INPUT_SEED = 0  # so that the solution and the answer get equal inputs


class Trial(NamedTuple):
    """One run of an answer."""

    arguments_before: tuple[Any, ...]
    arguments_after: tuple[Any, ...]
    views: tuple[Any, ...]  # of the arguments, made before the run: `x.data = y` leaves these behind
    result: Any
    error: BaseException | None
    transfers: int


def run(exercise: Exercise, code: Callable[..., Any], library: Any = None, *, seed: int = 1) -> list[Trial]:
    """One trial for each input, made in `library` if one is given. Random numbers start from `seed`."""
    _start_random_numbers(_INPUT_SEED)
    graphs, open_graphs[:] = open_graphs[:], []  # even after `disable_eager_execution()`
    try:
        inputs = exercise.inputs() if exercise.inputs else [()]
        return [
            _try(code, _in(library, each if isinstance(each, tuple) else (each,)), seed) for each in inputs
        ]
    finally:
        open_graphs[:] = graphs


def _start_random_numbers(seed: int) -> None:
    random.manual_seed(seed)
    if torch := sys.modules.get("torch"):  # its own `manual_seed` would also leave a seed for a sleeping GPU
        torch.default_generator.manual_seed(seed)


def _in(library: Any, arguments: tuple[Any, ...]) -> tuple[Any, ...]:
    """The same arguments, with the same strides and the same sharing."""
    tensors = list(tensors_in(arguments))
    if not library or all(library_of(x) is library for x in tensors if is_any_tensor(x)):
        return arguments
    copies = copy_into(library, list(map(facts_of, tensors)))
    return copy.deepcopy(arguments, dict(zip(map(id, tensors), copies, strict=True)))


def _try(code: Callable[..., Any], arguments: tuple[Any, ...], seed: int) -> Trial:
    before = copy.deepcopy(arguments)
    views = tuple(x.detach() if is_any_tensor(x) else x for x in arguments)
    _start_random_numbers(seed)
    transfers.clear()
    try:
        result = code(*arguments)
    except (Exception, SystemExit) as error:  # whatever the student's code does becomes feedback
        return Trial(before, arguments, views, result=None, error=error, transfers=transfers.count)
    return Trial(before, arguments, views, result=result, error=None, transfers=transfers.count)
