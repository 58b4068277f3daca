"""Running an answer, and finding the first way in which it differs from the solution."""

from __future__ import annotations

import copy
import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from .. import random, tf
from ..base import is_tensor
from ..i18n import _
from ..tf.graph import EagerTensor, SymbolicTensor
from ..transfers import transfers
from .exercise import Exercise


class Trial(NamedTuple):
    """One run of an answer."""

    given: tuple[Any, ...]  # the arguments, as they were before
    arguments: tuple[Any, ...]  # and as they are after
    result: Any
    error: BaseException | None
    transfers: int


class Difference(NamedTuple):
    name: str
    message: str


def run(exercise: Exercise, code: Callable[..., Any]) -> list[Trial]:
    random.manual_seed(0)
    trials = []
    for made in exercise.inputs() if exercise.inputs else [()]:
        arguments = made if isinstance(made, tuple) else (made,)
        given, result, error = copy.deepcopy(arguments), None, None
        random.manual_seed(1)
        transfers.clear()
        try:
            result = code(*arguments)
        except (Exception, SystemExit) as raised:  # whatever the student's code does becomes feedback
            error = raised
        trials.append(Trial(given, arguments, result, error, transfers.count))
    return trials


def brief(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 400 else text[:400] + " …"


def difference(exercise: Exercise, wanted: Trial, got: Trial) -> Difference | None:
    if wanted.error or got.error:
        if (type(wanted.error), str(wanted.error)) == (type(got.error), str(got.error)):
            return None
        lines = [_("Your function raised an error."), f"`{type(got.error).__name__}: {str(got.error)[:400]}`"]
        return Difference("error", "\n".join([*lines, *getattr(got.error, "__notes__", ())]))
    if found := _compare(wanted.result, got.result, exercise.essence):
        return found
    for before, expected, actual in zip(wanted.given, wanted.arguments, got.arguments, strict=True):
        if not _compare(expected, actual):
            continue
        if not _compare(before, expected):
            return Difference(
                "changed-input", _("Your function changed its input. It must leave the input as it was.")
            )
        if not _compare(before, actual):
            return Difference(
                "unchanged-input",
                _("Your function left its input as it was. It must change that tensor itself."),
            )
        return _differs(
            "input-values", _("The input should end up as {wanted}, but it is {got}."), expected, actual
        )
    if exercise.sharing and _shares(wanted) != _shares(got):
        if any(_shares(wanted)):
            return Difference(
                "copy",
                _("The values are right, but the result is a copy. It must share memory with the input."),
            )
        return Difference(
            "view", _("The values are right, but the result shares memory with the input. It must be a copy.")
        )
    if exercise.on_gpu and got.transfers > wanted.transfers:
        message = _("The result is right, but there are too many transfers. Needed: {wanted}. Yours: {got}.")
        return _differs("transfers", message, wanted.transfers, got.transfers)
    return None


def _differs(name: str, message: str, wanted: object, got: object) -> Difference:
    return Difference(name, message.format(wanted=f"`{brief(wanted)}`", got=f"`{brief(got)}`"))


def _kind(value: object) -> type:
    """Sizes and lists pass for tuples, and any Python or NumPy number for any other."""
    if isinstance(value, bool | np.bool_):
        return bool
    if isinstance(value, tf.TensorShape):
        return tuple if value else type(None)
    return (
        tuple
        if isinstance(value, tuple | list)
        else float
        if isinstance(value, int | float | np.number)
        else type(value)
    )


def _compare(wanted: Any, got: Any, essence: Callable[[Any], Any] | None = None) -> Difference | None:
    if isinstance(wanted, tf.Tensor) and isinstance(got, EagerTensor | tf.Variable):
        if wanted.dtype is not got.dtype:
            return _differs(
                "dtype", _("The dtype is wrong. Expected: {wanted}. Yours: {got}."), wanted.dtype, got.dtype
            )
        if isinstance(wanted, tf.Variable) == isinstance(got, tf.Variable):
            wanted, got = np.asarray(wanted), np.asarray(got)
    if _kind(wanted) is not _kind(got):
        message = _("The answer has the wrong type. Expected: {wanted}. Yours: {got}.")
        return Difference(
            "type",
            message.format(
                wanted=f"`{type(wanted).__name__}`",
                got=f"`{'tuple' if isinstance(got, tuple) else type(got).__name__}`",
            ),
        )
    if is_tensor(wanted) or isinstance(wanted, np.ndarray):
        for name, message in [
            ("shape", _("The shape is wrong. Expected: {wanted}. Yours: {got}.")),
            ("dtype", _("The dtype is wrong. Expected: {wanted}. Yours: {got}.")),
            ("device", _("The device is wrong. Expected: {wanted}. Yours: {got}.")),
        ]:
            if getattr(wanted, name) != getattr(got, name):
                return _differs(name, message, getattr(wanted, name), getattr(got, name))
    if essence:
        wanted, got = essence(wanted), essence(got)
    if _equal(wanted, got):
        return None
    if is_tensor(wanted) or isinstance(wanted, np.ndarray):
        return _differs("values", _("The values are wrong. Expected: {wanted}. Yours: {got}."), wanted, got)
    return _differs(
        "values", _("This is not the right value: {got}"), wanted, got
    )  # don't give a prediction away


def _equal(wanted: Any, got: Any) -> bool:
    if is_tensor(wanted) or isinstance(wanted, np.ndarray):
        return _equal(wanted.tolist(), got.tolist()) if type(got) is type(wanted) else False
    if _kind(wanted) is not _kind(got):
        return False
    if isinstance(wanted, tuple | list):
        return len(wanted) == len(got) and all(map(_equal, wanted, got))
    if isinstance(wanted, float):  # another right way may round differently
        return (abs(got) < 1e300 and math.isclose(wanted, got, rel_tol=1e-4, abs_tol=1e-5)) or wanted == got
    return isinstance(wanted, SymbolicTensor) or bool(
        wanted == got
    )  # a graph's tensor has no value to compare


def _extent(value: Any) -> tuple[int, int]:
    if is_tensor(value):
        return value._storage.address(), value._storage.address() + value._storage.buffer.nbytes
    return np.lib.array_utils.byte_bounds(value) if isinstance(value, np.ndarray) else (0, 0)


def _shares(trial: Trial) -> list[bool]:
    start, stop = _extent(trial.result)
    return [max(start, other) < min(stop, end) for other, end in map(_extent, trial.arguments)]
