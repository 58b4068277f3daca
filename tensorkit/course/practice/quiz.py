"""`practice()`: a widget that asks one question after another."""

from __future__ import annotations

from functools import partial
from html import escape
from random import Random
from typing import Any

import ipywidgets

from ... import viz
from ...i18n import _
from ...sandbox import undisturbed
from ...stored import STILL_MARK
from ...viz.widget.picture import close_with_its_cell
from ..advice import advice_for
from ..checking.feedback import as_html
from .questions import ERROR, REVIEW, numbers_in, question_on

_MOST_REDRAWS = 20


class Practice(ipywidgets.VBox):  # type: ignore[misc]
    """`question` is the one on screen. `reply(...)` and `next()` do what the controls do."""

    _ipython_display_ = None

    def __init__(self, topic: str, dice: Random) -> None:
        self._topic, self._dice, self._seen = topic, dice, set[str]()
        self.question = self._fresh()
        self.right = self.asked = 0
        self._asking, self._saying = ipywidgets.HTML(), ipywidgets.HTML()
        self._box = ipywidgets.Text(layout={"width": "10em"})
        self._box.on_msg(self._on_key)
        self._check, self._next = _button(_("Check"), self._submit), _button(_("Next question"), self.next)
        self._choices: dict[str, Any] = {}
        self._bar = ipywidgets.HBox(layout={"flex_flow": "row wrap"})
        super().__init__()
        close_with_its_cell(self, self._asking, self._saying, self._box, self._check, self._next, self._bar)
        self._ask()

    def _fresh(self) -> Any:
        for _attempt in range(_MOST_REDRAWS):
            question = question_on(self._topic, self._dice)
            if question.code not in self._seen:
                break
        self._seen.add(question.code)
        return question

    def _ask(self) -> None:
        question, self._is_open = self.question, True
        self._asking.value = as_html(f"`{question.code}\n`{question.text}")
        self._box.value = self._saying.value = ""
        for choice in set(question.choices) - self._choices.keys():
            self._choices[choice] = _button(_(choice), partial(self.reply, choice))
        typing = [self._box, self._check] if question.asks in ("shape", "strides") else []
        self._bar.children = [*typing, *map(self._choices.get, question.choices)]
        self.children = [self._asking, self._bar, self._saying]

    def _on_key(self, _box: object, content: dict[str, Any], _buffers: object) -> None:
        if content.get("event") == "submit":  # Enter
            self._submit()

    def _submit(self) -> None:
        try:
            self.reply(numbers_in(self._box.value))
        except ValueError as error:
            self._saying.value = escape(str(error))

    def reply(self, given: str | tuple[int, ...]) -> None:
        if not self._is_open:
            return
        answer, (scope, error) = self.question.answer(), self.question.run()
        self._is_open, self.asked, self.right = False, self.asked + 1, self.right + (given == answer)
        wanted, got = (_(each) if isinstance(each, str) else f"`{each}`" for each in (answer, given))
        heading = (
            "✓ " + _("Correct") if given == answer else "✗ " + _("Your answer: {answer}").format(answer=got)
        )
        lines = [
            _("The right answer: {answer}").format(answer=wanted),
            advice_for(error) if error else _(self.question.rule),
            _("{right} of {asked} right so far.").format(right=self.right, asked=self.asked),
        ]
        self._saying.value = f"<b>{as_html(heading)}</b><br>" + as_html("\n".join(lines))
        self._bar.children = [self._next]
        picture = self._drawn(scope, has_failed=answer == ERROR)
        self.children = [self._asking, self._saying, self._bar, picture]

    def _drawn(self, scope: dict[str, Any], *, has_failed: bool) -> Any:
        with undisturbed():
            try:
                return eval(self.question.picture, vars(viz) | scope)
            except (IndexError, RuntimeError):
                if not has_failed:
                    raise
                return viz.show_shape(**{name: scope[name] for name in "xab" if name in scope})

    def next(self) -> None:
        self.question = self._fresh()
        self._ask()
        self._box.focus()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """The mark makes a saved notebook keep this text, and not a widget that would reopen dead."""
        still = f'{STILL_MARK} alt="" hidden>{escape(repr(self))}'
        return super()._repr_mimebundle_(**options) | {"text/html": still, "text/plain": repr(self)}

    def __repr__(self) -> str:
        return _("Run this cell in a notebook to get a question.")


def _button(label: str, act: Any) -> Any:
    button = ipywidgets.Button(
        description=label, layout={"width": "auto", "min_width": "5em", "height": "36px"}
    )
    button.on_click(lambda _button: act())
    return button


def practice(topic: str = REVIEW, *, seed: int | None = None) -> Practice:
    """Ask new questions, one after another, and explain each with a picture.

    The topics are "indexing", "strides", "views", "broadcasting", "promotion", "reductions" and "pooling".
    "review" mixes them. With a `seed`, a whole class gets the same questions.
    """
    return Practice(topic, Random(seed))
