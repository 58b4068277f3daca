"""Finding the first way in which an answer's trial differs from the solution's."""

from __future__ import annotations

import inspect
import math
import re
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

import tensorkit

from ... import tf
from ...adapter import facts_of, is_any_tensor, is_readable, library_of
from ...core.tensor import is_tensor
from ...i18n import _
from ...tf.graph import SymbolicTensor
from ...tf.tensors import EagerTensor
from ..advice import explanation
from ..advice.notebook import own_lines
from .exercise import Exercise
from .trial import Trial

_MOST_CHARACTERS = 400  # of a value or an error that feedback quotes


class Difference(NamedTuple):
    name: str  # saved as the verdict's `mistake`
    message: str


def difference(exercise: Exercise, wanted: Trial, got: Trial) -> Difference | None:
    if wanted.error or got.error:
        return _compare_errors(wanted.error, got.error)
    expected = wanted.result
    if exercise.any_width and _family(expected) and _family(expected) == _family(got.result):
        expected = expected.to(
            getattr(tensorkit, str(got.result.dtype).removeprefix("torch."), expected.dtype)
        )
    if found := _compare_values(expected, got.result, exercise.essence, is_exact=exercise.is_exact):
        return found
    if _is_blank(got.result) and not _is_blank(wanted.result):
        message = _("The values are right only by luck. `empty` does not fill the tensor.")
        return Difference("uninitialised", message)
    if found := _compare_arguments(wanted, got):
        return found
    if exercise.sharing and (found := _compare_sharing(wanted, got)):
        return found
    if exercise.on_gpu and got.transfers > wanted.transfers:
        message = _("The result is right, but there are too many transfers. Needed: {wanted}. Yours: {got}.")
        return _quoting("transfers", message, wanted.transfers, got.transfers)
    return None


def _family(value: Any) -> str:
    """ "int" or "float" for such a tensor of any width, or else nothing."""
    found = re.match(r"torch\.[ub]?(int|float)", str(value.dtype)) if is_any_tensor(value) else None
    return found[1] if found else ""


def brief(value: object) -> str:
    text = repr(value)
    return text if len(text) <= _MOST_CHARACTERS else text[:_MOST_CHARACTERS] + " …"


def _quoting(name: str, message: str, wanted: object, got: object) -> Difference:
    return Difference(name, message.format(wanted=f"`{brief(wanted)}`", got=f"`{brief(got)}`"))


def _compare_errors(wanted: BaseException | None, got: BaseException | None) -> Difference | None:
    """An error can be wanted too: some named mistakes raise one."""
    if type(wanted) is type(got) and str(wanted) == str(got):
        return None
    if got is None:
        return Difference("error", _("Your function should have raised an error."))
    message = f"{type(got).__name__}: {str(got)[:_MOST_CHARACTERS]}"
    quoted = "\n".join([*own_lines(got), message]).replace("`", "'")
    return Difference(
        "error", _("Your function raised an error.") + f"\n`{quoted}\n`" + "\n".join(explanation(got))
    )


def _compare_values(
    wanted: Any, got: Any, essence: Callable[[Any], Any] | None = None, *, is_exact: bool = False
) -> Difference | None:
    wrong_dtype = _("The dtype is wrong. Expected: {wanted}. Yours: {got}.")
    if isinstance(wanted, tf.Tensor) and isinstance(got, EagerTensor | tf.Variable):
        if wanted.dtype is not got.dtype:
            return _quoting("dtype", wrong_dtype, wanted.dtype, got.dtype)
        if isinstance(wanted, tf.Variable) == isinstance(got, tf.Variable):
            wanted, got = np.asarray(wanted), np.asarray(got)
    if _kind(wanted) != _kind(got):
        message = _("The answer has the wrong type. Expected: {wanted}. Yours: {got}.")
        message = message.format(wanted=f"`{type(wanted).__name__}`", got=f"`{_type_name(got)}`")
        return Difference("type", f"{message} {_way_to(wanted, got)}".rstrip())
    if _is_array(wanted):
        for name, message in [
            ("shape", _("The shape is wrong. Expected: {wanted}. Yours: {got}.")),
            ("dtype", wrong_dtype),
            ("device", _("The device is wrong. Expected: {wanted}. Yours: {got}.")),
        ]:
            if str(getattr(wanted, name)) != str(getattr(got, name)):  # each library has its own classes
                return _quoting(name, message, getattr(wanted, name), getattr(got, name))
    if essence:
        is_right = equal(essence(wanted), essence(got), is_exact=is_exact)
        return None if is_right else _quoting("values", _("This is not the right value: {got}"), wanted, got)
    if equal(wanted, got, is_exact=is_exact):
        return None
    return Difference("values", _where_values_differ(wanted, got, is_exact=is_exact))


def _where_values_differ(wanted: Any, got: Any, *, is_exact: bool) -> str:
    if _is_array(wanted):
        lines = [
            _quoting("", _("The values are wrong. Expected: {wanted}. Yours: {got}."), wanted, got).message
        ]
        for index in np.ndindex(*wanted.shape) if wanted.ndim and str(got.device) != "meta" else ():
            ours, theirs = wanted[index].item(), got[index].item()
            if not equal(ours, theirs, is_exact=is_exact):
                message = _("The first difference is at `{index}`. Expected: `{wanted}`. Yours: `{got}`.")
                lines.append(message.format(index=list(index), wanted=_number(ours), got=_number(theirs)))
                break
        return "\n".join(lines)
    # The student was asked to predict this value, so the message doesn't give it away.
    where = ""
    if isinstance(wanted, tuple | list) and len(wanted) != len(got):
        where = _("The number of items is wrong. Expected: {wanted}. Yours: {got}.")
        where = where.format(wanted=len(wanted), got=len(got))
    elif isinstance(wanted, tuple | list):
        number = [equal(a, b, is_exact=is_exact) for a, b in zip(wanted, got, strict=True)].index(False) + 1
        where = _("Counting from 1, item {number} is the first that is wrong.").format(number=number)
        where = f"{where} {_way_to(wanted[number - 1], got[number - 1])}"
    elif _kind(wanted) is float and (got > wanted or got < wanted):
        where = _("It is too large.") if got > wanted else _("It is too small.")
    first = _("This is not the right value: {got}").format(got=f"`{brief(got)}`")
    return f"{first}\n{where}".rstrip()


def _number(value: Any) -> str:
    return f"{value:.7g}" if isinstance(value, float) else str(value)


def _way_to(wanted: Any, got: Any) -> str:
    """How to get from a value of the wrong type to the right one."""
    if inspect.isroutine(got):
        return _("A function does nothing until you call it. Add parentheses: `{name}()`.").format(
            name=got.__name__
        )
    if is_any_tensor(wanted) and isinstance(got, list | tuple) and any(map(is_any_tensor, got)):
        return _("It holds several tensors. Return one of them, or join them with `torch.stack`.")
    if is_any_tensor(wanted) and isinstance(got, list | tuple | np.ndarray):
        return _("`torch.tensor(...)` makes a tensor from it.")
    if is_any_tensor(got) and _kind(wanted) in (float, bool, tuple):
        return _(
            "Answer in plain Python. `.item()` gives a tensor's one number, and `.tolist()` gives a list."
        )
    return ""


def _type_name(value: Any) -> str:
    if is_any_tensor(value) and not is_readable(value):
        return f"Tensor ({value.layout})"
    is_tuple = isinstance(value, tuple)  # such as the pair that `max` returns
    return "tuple" if is_tuple else type(value).__name__


def _compare_arguments(wanted: Trial, got: Trial) -> Difference | None:
    for before, expected, actual in zip(
        wanted.arguments_before, wanted.arguments_after, got.arguments_after, strict=True
    ):
        if _is_same(expected, actual):
            continue
        if _is_same(before, expected):
            message = _("Your function changed its input. It must leave the input as it was.")
            return Difference("changed-input", message)
        if _is_same(before, actual):
            message = _("Your function left its input as it was. It must change that tensor itself.")
            return Difference("unchanged-input", message)
        message = _("The input should end up as {wanted}, but it is {got}.")
        return _quoting("input-values", message, expected, actual)
    return None


def _compare_sharing(wanted: Trial, got: Trial) -> Difference | None:
    if _shares_with_arguments(wanted) == _shares_with_arguments(got):
        return None
    if any(_shares_with_arguments(wanted)):
        message = _("The values are right, but the result is a copy. It must share memory with the input.")
        return Difference("copy", message)
    message = _("The values are right, but the result shares memory with the input. It must be a copy.")
    return Difference("view", message)


def _is_same(wanted: Any, got: Any) -> bool:
    return _compare_values(wanted, got) is None


def _is_blank(value: object) -> bool:
    return is_tensor(value) and value.numel() > 0 and value._storage.is_blank


def _is_array(value: object) -> bool:
    return is_any_tensor(value) or isinstance(value, np.ndarray)


def _kind(value: object) -> type | str:
    """Sizes and lists pass for tuples, and any Python or NumPy number for any other."""
    if is_any_tensor(value):
        return "Tensor" if is_readable(value) else type(value)
    if (library := library_of(value)) and isinstance(value, library.dtype | library.device):
        return type(value).__name__
    if isinstance(value, bool | np.bool_):
        return bool
    if isinstance(value, int | float | np.number):
        return float
    if isinstance(value, tuple | list):
        return tuple
    if isinstance(value, tf.TensorShape):
        return type(None) if value.sizes is None else tuple
    return type(value)


def equal(wanted: Any, got: Any, *, is_exact: bool = False) -> bool:
    if _kind(wanted) != _kind(got):
        return False
    if _is_array(wanted):
        has_values = str(got.device) != "meta"
        return has_values and equal(wanted.tolist(), got.tolist(), is_exact=is_exact)
    if _kind(wanted) in ("dtype", "device"):
        return str(wanted) == str(got)
    if isinstance(wanted, tuple | list):
        if len(wanted) != len(got):
            return False
        return all(equal(a, b, is_exact=is_exact) for a, b in zip(wanted, got, strict=True))
    if isinstance(wanted, float) and not is_exact:
        return _is_close(wanted, got)
    if isinstance(wanted, SymbolicTensor):
        return True  # a graph's tensor has no value to compare
    return bool(wanted == got)


def _is_close(wanted: float, got: Any) -> bool:
    """Another right way may round differently."""
    try:
        if math.isnan(wanted):
            return math.isnan(got)
        return math.isclose(wanted, got, rel_tol=1e-4, abs_tol=1e-5)
    except OverflowError:  # an integer that no float can hold
        return False


def _shares_with_arguments(trial: Trial) -> list[bool]:
    """For each argument, whether it is in the same memory as the result."""
    result = facts_of(trial.result) if is_readable(trial.result) else None
    return [
        bool(result and is_readable(each) and result.shares_storage(facts_of(each))) for each in trial.views
    ]
