"""Errors as a notebook shows them: the student's own lines, the real message, and the explanation."""

from __future__ import annotations

import contextlib
import re
import textwrap
import unicodedata
from itertools import groupby
from typing import Any

from . import explanation
from .failure import own_frames

_WIDTH = 90
_RED, _BLUE, _BOLD, _PLAIN = "\x1b[31m", "\x1b[34m", "\x1b[1m", "\x1b[0m"


def own_lines(error: BaseException) -> list[str]:
    """Each line of the student's that led to the error, outermost first."""
    lines = []
    for (number, line, name), repeats in groupby(
        (x.lineno, x.line, x.name) for _frame, x in own_frames(error)
    ):
        count = len(list(repeats))
        lines.append(
            f"----> {number} {line or ''}"
            + ("" if name.startswith("<") else f"    # {name}")
            + (f" × {count}" if count > 1 else "")
        )
    if isinstance(error, SyntaxError) and error.text:
        start = f"----> {error.lineno} "
        before = error.text[: (error.offset or 1) - 1]
        width = sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in before)
        lines += [start + error.text.rstrip(), " " * (len(start) + width) + "^"]
    return lines


def shown(error: BaseException) -> list[str]:
    earlier = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    lines = [*own_lines(earlier), _message(earlier), ""] if earlier and own_frames(earlier) else []
    advice, *facts = explanation(error)
    return [
        *lines,
        *own_lines(error),
        "\n" + _message(error) + "\n",
        _prose(advice, _BOLD),
        *map(_prose, facts),
    ]


def _prose(text: str, style: str = "") -> str:
    """Jupyter would break a long line in the middle of a word."""
    lines = "\n".join(
        textwrap.fill(line, _WIDTH, break_long_words=False, break_on_hyphens=False)
        for line in text.splitlines()
    )
    return style + re.sub("`([^`]*)`", lambda code: _BLUE + code[1] + _PLAIN + style, lines) + _PLAIN


def _message(error: BaseException) -> str:
    return f"{_RED}{type(error).__name__}{_PLAIN}: {error.msg if isinstance(error, SyntaxError) else error}"


def explain_errors(shell: Any) -> None:
    """From now on. `%xmode Verbose` brings IPython's own display back."""
    show = shell._showtraceback  # the one method through which every kernel sends an error to the page
    if hasattr(show, "explains"):
        return

    def show_explained(kind: type, error: Any, lines: list[str]) -> None:
        if isinstance(error, BaseException) and shell.InteractiveTB.mode != "Verbose":
            with contextlib.suppress(Exception):  # a fault of ours must not hide the student's error
                lines = shown(error)
        show(kind, error, lines)

    vars(show_explained)["explains"] = True
    shell._showtraceback = show_explained
