"""What `check`, `hint` and `solution` show under a cell."""

from __future__ import annotations

import re
import sys
from dataclasses import dataclass
from html import escape
from typing import Any, Literal

from IPython.core.getipython import get_ipython
from IPython.display import display

from ...i18n import get_language
from ..verdicts import VERDICT_FORMAT, VERDICT_TYPE

_GREY = "#8c96a1"
_COLOURS = {"correct": "#1a8f4c", "wrong": "#d9730d", "unanswered": _GREY}

_unseen: dict[int, Feedback] = {}  # made by the running cell, and not shown yet


@dataclass(frozen=True, repr=False)
class Feedback:
    """A heading and some lines. `Backticks` mark code."""

    heading: str
    body: str
    picture: str = ""  # an <img>

    def __post_init__(self) -> None:
        if shell := get_ipython():
            _unseen[id(self)] = self
            shell.events.register("post_run_cell", _show_unseen)

    def _colour(self) -> str:
        return _GREY

    def __repr__(self) -> str:
        return f"{self.heading}\n{self.body}".replace("`", "")

    def __str__(self) -> str:
        """`print` must work in a terminal whose code page has no ✓."""
        encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
        return repr(self).encode(encoding, "replace").decode(encoding).removeprefix("? ")

    def _repr_mimebundle_(self, **_options: Any) -> dict[str, Any]:
        _unseen.pop(id(self), None)
        body = as_html(self.body)
        html = (
            f'<div lang="{get_language()}" '
            f'style="border-left: 4px solid {self._colour()}; padding: 4px 12px; '
            f'line-height: 1.6"><b>{escape(self.heading)}</b><br>{body}<div>{self.picture}</div></div>'
        )
        return {"text/html": html}


def _show_unseen(_result: object) -> None:
    """Jupyter shows only a cell's last value. Feedback from an earlier line must be seen, and saved, too."""
    waiting = list(_unseen.values())
    _unseen.clear()
    display(*waiting)  # type: ignore[no-untyped-call]


def as_html(text: str) -> str:
    return re.sub(r"(\n?)`([^`]*)`([.。]? ?\n?)", _as_code, escape(text, quote=False)).replace("\n", "<br>")


def _as_code(match: re.Match[str]) -> str:
    """Beside a block, a full stop or a line break would stand on a line of its own."""
    before, code, after = match.groups()
    if "\n" in code:
        return f'<pre style="margin: 4px 0">{code.rstrip()}</pre>'
    return f"{before}<code>{code}</code>{after}"


@dataclass(frozen=True, repr=False, kw_only=True)
class Verdict(Feedback):
    """The result of `check`. It is true if the answer is right, and it is saved with the notebook."""

    exercise: str
    status: Literal["correct", "wrong", "unanswered"]
    mistake: str | None = None

    def __bool__(self) -> bool:
        return self.status == "correct"

    def _colour(self) -> str:
        return _COLOURS[self.status]

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        record = {
            "format": VERDICT_FORMAT,
            "exercise": self.exercise,
            "status": self.status,
            "mistake": self.mistake,
        }
        return super()._repr_mimebundle_(**options) | {VERDICT_TYPE: record}
