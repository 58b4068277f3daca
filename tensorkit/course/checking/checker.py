"""`check`, `hint` and `solution`."""

from __future__ import annotations

import difflib
import inspect
import sys
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import tensorkit

from ...adapter import is_any_tensor, is_readable, library_of, library_used_in
from ...i18n import _
from ...sandbox import undisturbed
from ..exercises import EXERCISES
from .comparison import Difference, brief, difference, equal
from .exercise import Exercise
from .feedback import Feedback, Verdict
from .reading import broken_rule, misspelt_answer
from .trial import Trial, run

_hints_given: Counter[str] = Counter()
_last_checked: str | None = None


class _Failure(NamedTuple):
    difference: Difference
    wanted: Trial
    got: Trial


def _find(exercise_id: str | None) -> Exercise:
    if exercise_id is None and (exercise_id := _last_checked) is None:
        message = _("Run an exercise's cell first, or give its name, as in: {call}")
        raise ValueError(message.format(call='hint("creation-table")'))
    if not isinstance(exercise_id, str) or exercise_id not in EXERCISES:
        closest = difflib.get_close_matches(brief(exercise_id), EXERCISES, 1, cutoff=0)[0]
        message = _("There is no exercise named {name}. The closest name is: {closest}")
        raise ValueError(message.format(name=brief(exercise_id), closest=repr(closest)))
    return EXERCISES[exercise_id]


def check(exercise_id: str, answer: Any) -> Verdict:
    """Say whether `answer` solves an exercise and, if it doesn't, what went wrong."""
    global _last_checked
    exercise, caller = _find(exercise_id), sys._getframe(1)
    _last_checked = exercise.id
    if caller.f_code.co_name == "<module>" and (slip := misspelt_answer(caller, exercise.id)):
        return _unanswered(exercise, slip)
    if answer is ...:
        return _unanswered(exercise)
    if exercise.inputs and not callable(answer):
        message = _("The answer must be a function. Pass its name alone, without calling it: {call}")
        call = f'`check("{exercise.id}", {exercise.solution.__name__})`'
        return _wrong(exercise, Difference("type", message.format(call=call)))
    library = tensorkit if exercise.stays_in_tensorkit else _library_for(answer, caller.f_globals)
    if exercise.on_gpu and library is not tensorkit:
        message = _("This exercise needs the simulated GPU, which PyTorch doesn't have. Do it after: {call}")
        return _unanswered(exercise, message.format(call="`import tensorkit as torch`"))
    with undisturbed(on_gpu=exercise.on_gpu):
        verdict = _judge(
            exercise, partial(run, exercise, answer if exercise.inputs else lambda: answer, library)
        )
    broken = broken_rule(exercise, answer) if verdict else None
    return _wrong(exercise, broken) if broken else verdict


def _library_for(answer: Any, caller: dict[str, Any]) -> Any:
    """A layer belongs to a library. A function uses the one that was imported where it was written."""
    return library_of(answer) or library_used_in(getattr(answer, "__globals__", {}), caller)


def _judge(exercise: Exercise, run_answer: Callable[..., list[Trial]]) -> Verdict:
    trials = run_answer()
    if all(trial.result is ... for trial in trials):
        return _unanswered(exercise)
    if failure := _first_failure(exercise, exercise.solution, trials):
        return _wrong(exercise, _diagnosis(exercise, failure, trials), _picture(failure.wanted, failure.got))
    if exercise.is_random and _repeats_itself(trials, run_answer(seed=2)):
        message = _(
            "Your function gives the same result every time. "
            "It must draw new random numbers, without calling `manual_seed`."
        )
        return _wrong(exercise, Difference("not-random", message))
    return Verdict("✓ " + _("Correct"), _(exercise.why), exercise=exercise.id, status="correct")


def _first_failure(exercise: Exercise, model: Callable[..., Any], trials: list[Trial]) -> _Failure | None:
    """The first of `trials` that doesn't behave like `model`."""
    for wanted, got in zip(run(exercise, model), trials, strict=True):
        if found := difference(exercise, wanted, got):
            return _Failure(found, wanted, got)
    return None


def _behaves_like(exercise: Exercise, mistake: Callable[..., Any], trials: list[Trial]) -> bool:
    """On every input, up to the first error: two spellings of a mistake may differ after it."""
    for number, (wanted, got) in enumerate(zip(run(exercise, mistake), trials, strict=True)):
        if got.error:  # on a first input, only the message shows that it is this mistake
            return type(got.error) is type(wanted.error) and (
                number > 0 or not difference(exercise, wanted, got)
            )
        if difference(exercise, wanted, got):
            return False
    return True


def _repeats_itself(trials: list[Trial], again: list[Trial]) -> bool:
    """Whether another seed left every result as it was."""
    return equal([trial.result for trial in trials], [trial.result for trial in again])


def _diagnosis(exercise: Exercise, failure: _Failure, trials: list[Trial]) -> Difference:
    """The most helpful account of a failure. A named mistake says more than a difference does."""
    found, wanted, got = failure
    if exercise.inputs and got.result is None and wanted.result is not None and not got.error:
        message = _("Your function returned nothing. End it with `return` and the result.")
        found = Difference("no-return", message)
    for mistake in exercise.mistakes:
        if _behaves_like(exercise, mistake.code, trials):
            found = Difference(mistake.name, _(mistake.message))
    if not exercise.inputs:
        return found
    names = inspect.signature(exercise.solution).parameters
    arguments = " ".join(
        f"`{name}={brief(each)}`" for name, each in zip(names, got.arguments_before, strict=False)
    )
    tried = _("It was tried with: {arguments}").format(arguments=arguments)
    return Difference(found.name, f"{found.message}\n{tried}")


def _picture(wanted: Trial, got: Trial) -> str:
    """Two shapes that differ are easier to compare by eye."""
    results = {_("expected"): wanted.result, _("yours"): got.result}
    if (
        not all(is_any_tensor(x) and is_readable(x) for x in results.values())
        or wanted.result.shape == got.result.shape
    ):
        return ""
    from ...viz.draw.subjects import Subject
    from ...viz.draw.svg import as_image, render
    from ...viz.pictures.shapes import draw_shapes

    drawing = draw_shapes([Subject(*each) for each in results.items()])
    return as_image(render(drawing).svg, drawing.description)


def _unanswered(exercise: Exercise, reason: str = "") -> Verdict:
    message = _("Replace `...` with your answer, and run the cell again. For help, run: {call}")
    body = reason or message.format(call=f'`hint("{exercise.id}")`')
    return Verdict("○ " + _("Not answered yet"), body, exercise=exercise.id, status="unanswered")


def _wrong(exercise: Exercise, found: Difference, picture: str = "") -> Verdict:
    onwards = _("For more help, run: {call}").format(call=f'`hint("{exercise.id}")`')
    body = f"{found.message}\n{onwards}"
    return Verdict(
        "✗ " + _("Not yet"), body, picture, exercise=exercise.id, status="wrong", mistake=found.name
    )


def hint(exercise_id: str | None = None) -> Feedback:
    """A hint for an exercise, by default the one checked last. Each call goes one step further."""
    exercise = _find(exercise_id)
    total = len(exercise.hints)
    number = min(_hints_given[exercise.id] + 1, total)
    _hints_given[exercise.id] = number
    next_call = "hint" if number < total else "solution"
    lines = [_(each) for each in exercise.hints[:number]]
    lines.append(_("For more help, run: {call}").format(call=f'`{next_call}("{exercise.id}")`'))
    return Feedback(_("Hint {number} of {total}").format(number=number, total=total), "\n".join(lines))


def worked_answer(exercise_id: str, name: str) -> str:
    """The code that replaces an unanswered exercise, in `tensorkit export --to solutions`."""
    return _find(exercise_id).solution_text(name)


def solution(exercise_id: str | None = None) -> Feedback:
    """One way to solve an exercise, and why it works."""
    exercise = _find(exercise_id)
    return Feedback(_("One solution"), f"`{exercise.solution_text()}\n`{_(exercise.why)}")
