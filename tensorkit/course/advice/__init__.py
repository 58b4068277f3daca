"""What to do about an error, in the student's language, for Python's, NumPy's, tensorkit's and PyTorch's alike.

The first rule that fits speaks. If none does, nothing is advised: a wrong guess would cost more than silence.
"""

from __future__ import annotations

from ...i18n import _
from . import calls, names, python, syntax, tensors
from .failure import Failure, speaks_for_itself

_RULES = [*syntax.RULES, *calls.FIRST_RULES, *names.RULES, *calls.RULES, *tensors.RULES, *python.RULES]


def advice_for(error: BaseException) -> str:
    """`Backticks` mark code."""
    failure = Failure(error)
    for rule in _RULES:
        if text := rule(failure):
            return text
    return "\n".join(getattr(error, "__notes__", ()))


def explanation(error: BaseException) -> list[str]:
    """The advice, and the tensors that the failing code names."""
    advice = advice_for(error) or (
        ""
        if speaks_for_itself(error)
        else _(
            "There is no ready explanation for this error. Read its message, and check the line that is shown."
        )
    )
    return [advice, *Failure(error).tensor_facts()]
