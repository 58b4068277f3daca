"""`check`, `hint` and `solution`."""

from __future__ import annotations

import difflib
from collections import Counter
from collections.abc import Callable
from typing import Any

from ..base import is_tensor
from ..i18n import _
from ..sandbox import undisturbed
from .exercise import Exercise
from .exercises import EXERCISES
from .feedback import Feedback, Verdict
from .trial import Difference, Trial, brief, difference, run

_hints_given: Counter[str] = Counter()


def _find(exercise_id: str) -> Exercise:
    if not isinstance(exercise_id, str) or exercise_id not in EXERCISES:
        closest = difflib.get_close_matches(brief(exercise_id), EXERCISES, 1, cutoff=0)[0]
        message = _("There is no exercise named {name}. The closest name is: {closest}")
        raise ValueError(message.format(name=brief(exercise_id), closest=repr(closest)))
    return EXERCISES[exercise_id]


def check(exercise_id: str, answer: Any) -> Verdict:
    """Say whether `answer` solves an exercise and, if it doesn't, what went wrong."""
    exercise = _find(exercise_id)
    with undisturbed(on_gpu=exercise.on_gpu):
        if answer is ...:
            return _unanswered(exercise)
        if exercise.inputs and not callable(answer):
            message = _("The answer must be a function. Pass its name alone, without calling it: {call}")
            call = f'`check("{exercise.id}", {exercise.solution.__name__})`'
            return _wrong(exercise, Difference("type", message.format(call=call)))
        trials = run(exercise, answer if exercise.inputs else lambda: answer)
        if all(trial.result is ... for trial in trials):
            return _unanswered(exercise)
        failure = _first_failure(exercise, exercise.solution, trials)
        if failure is None:
            return Verdict("✓ " + _("Correct"), _(exercise.why), exercise=exercise.id, status="correct")
        found, wanted, got = failure
        if exercise.inputs and got.result is None and not got.error:
            found = Difference(
                "no-return", _("Your function returned nothing. End it with `return` and the result.")
            )
        for mistake in exercise.mistakes:
            if _first_failure(exercise, mistake.code, trials) is None:
                found = Difference(mistake.name, _(mistake.message))
        if exercise.inputs:
            tried = _("It was tried with: {arguments}").format(
                arguments=" ".join(f"`{brief(each)}`" for each in got.given)
            )
            found = found._replace(message=f"{found.message}\n{tried}")
        return _wrong(exercise, found, _picture(wanted, got))


def _first_failure(
    exercise: Exercise, model: Callable[..., Any], trials: list[Trial]
) -> tuple[Difference, Trial, Trial] | None:
    for wanted, got in zip(run(exercise, model), trials, strict=True):
        if found := difference(exercise, wanted, got):
            return found, wanted, got
    return None


def _picture(wanted: Trial, got: Trial) -> str:
    """Two shapes that differ are easier to compare by eye."""
    if not (is_tensor(wanted.result) and is_tensor(got.result)) or wanted.result.shape == got.result.shape:
        return ""
    from ..viz import show_shape

    picture = show_shape(**{_("expected"): wanted.result, _("yours"): got.result})
    picture.close()
    return picture.still()["text/html"]


def _unanswered(exercise: Exercise) -> Verdict:
    message = _("Replace `...` with your answer, and run the cell again. For help, run: {call}")
    body = message.format(call=f'`hint("{exercise.id}")`')
    return Verdict("○ " + _("Not answered yet"), body, exercise=exercise.id, status="unanswered")


def _wrong(exercise: Exercise, found: Difference, picture: str = "") -> Verdict:
    return Verdict(
        "✗ " + _("Not yet"), found.message, picture, exercise=exercise.id, status="wrong", mistake=found.name
    )


def hint(exercise_id: str) -> Feedback:
    """A hint for an exercise. Each call goes one step further."""
    exercise = _find(exercise_id)
    given = _hints_given[exercise.id] = min(_hints_given[exercise.id] + 1, len(exercise.hints))
    onwards = "hint" if given < len(exercise.hints) else "solution"
    more = _("For more help, run: {call}").format(call=f'`{onwards}("{exercise.id}")`')
    heading = _("Hint {number} of {total}").format(number=given, total=len(exercise.hints))
    return Feedback(heading, "\n".join([*map(_, exercise.hints[:given]), more]))


def worked_answer(exercise_id: str, name: str) -> str:
    """The code that replaces an unanswered exercise, in `tensorkit export --to solutions`."""
    return _find(exercise_id).solution_text(name)


def solution(exercise_id: str) -> Feedback:
    """One way to solve an exercise, and why it works."""
    exercise = _find(exercise_id)
    return Feedback(_("One solution"), f"`{exercise.solution_text()}\n`{_(exercise.why)}")
