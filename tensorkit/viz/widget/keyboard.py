"""Reading what the student types into a picture, on any of the five keyboards."""

from __future__ import annotations

import unicodedata
from typing import Any

from ...i18n import _

_LONGEST_NUMBER = 400
# What Korean and Japanese keyboards type that NFKC leaves as it is.
_LOOKALIKES = str.maketrans("、。ー−「」・“”‘’", ",.--[]/\"\"''")  # noqa: RUF001


def as_ascii(typed: str) -> str:
    """Full-width digits and punctuation, as Python would have them."""
    return unicodedata.normalize("NFKC", typed).translate(_LOOKALIKES).strip()


def typed_number(typed: str) -> Any:
    text = as_ascii(typed[:_LONGEST_NUMBER])
    if text in ("True", "False"):
        return text == "True"
    for parse in (int, float, complex):
        try:
            return parse(text)
        except ValueError:
            continue
    raise ValueError(_("Type one number, such as 7 or -0.5. Use a point for decimals, not a comma."))
