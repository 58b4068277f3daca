"""What the front page shows: the list of lessons, and real pictures that answer without Python."""

from __future__ import annotations

from typing import Any

from markupsafe import Markup

import tensorkit

from ...i18n import speaking
from ...viz import show
from ...viz.widget.picture import Picture
from .. import START_PAGE
from .lessons import Page

_OPERATIONS = ("x.t()", "x[:, 1:]", "x[1]", "x.flip(0)")


def front_page(pages: list[Page], language: str) -> dict[str, Any]:
    """The values for front.html.j2."""
    lessons = [page for page in pages if page.is_lesson]
    return {
        "first": lessons[0],
        "lessons": [page for page in lessons if page.name != START_PAGE],
        "references": [page for page in pages if not page.is_lesson],
        "pictures": _pictures(language),
        "picture_style": Markup(Picture._css),
    }


def _pictures(language: str) -> dict[str, Any]:
    """What the widget's script needs, for each operation."""
    x = tensorkit.arange(6).view(2, 3)
    with speaking(language):
        return {code: show(x=x, y=eval(code, {"x": x})).frame for code in _OPERATIONS}
