"""Numbers as text. A label may be rounded, but it never looks exact when it isn't, or like another number."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain
from typing import Any

import numpy as np

_USUAL_DECIMALS = 4
_LARGEST_FLOAT32 = float(np.finfo(np.float32).max)


def short(value: Any, decimals: int = _USUAL_DECIMALS) -> str:
    """A number in few characters, in the style of a printed tensor."""
    if isinstance(value, str):
        return repr(value if len(value) <= 12 else value[:11] + "…")
    if isinstance(value, complex):
        imag = short(value.imag, decimals)
        return f"{short(value.real, decimals)}{'' if imag[0] == '-' else '+'}{imag}j"
    if not isinstance(value, float) or not math.isfinite(value):
        return str(value)
    if value.is_integer() and abs(value) < 1e8:
        return f"{value:.0f}."
    if not 1e-3 <= abs(value) < 1e5:
        return f"{value:.{decimals - 2}e}"
    text = f"{value:.{decimals}f}"
    is_exact = text[-1] == "0" and value in (float(text), float(np.float32(text)))
    return text.rstrip("0") if is_exact else text  # 1.00001 is "1.0000", and only 1 itself is "1."


def exact(value: Any, dtype_name: str) -> str:
    """The fewest digits that give this very value back, when they are stored in this dtype."""
    if isinstance(value, float) and dtype_name != "float64" and abs(value) < _LARGEST_FLOAT32:
        value = float(str(np.float32(value)))
    elif isinstance(value, complex) and dtype_name != "complex128":
        value = complex(*(float(exact(part, "float32")) for part in (value.real, value.imag)))
    if isinstance(value, str):
        return short(value)
    text = str(value)
    return text.removesuffix("0") if text.endswith(".0") else text.strip("()")


class Labels:
    """The labels of one picture. Different numbers that would look alike get more digits."""

    def __init__(self, *groups: Iterable[Any]) -> None:
        self._texts: dict[tuple[type, Any], str] = {}
        # Zero is left out, because -0.0 equals it. NaN is the one value that doesn't equal itself.
        values = {(type(v), v) for v in chain(*groups) if isinstance(v, float | complex) and v and v == v}
        for decimals in range(_USUAL_DECIMALS, 22):
            alike = defaultdict(list)
            for key in values:
                self._texts[key] = short(key[1], decimals)
                alike[self._texts[key]].append(key)
            values = {key for keys in alike.values() if len(keys) > 1 for key in keys}

    def __call__(self, value: Any) -> str:
        return self._texts.get((type(value), value)) or short(value)


def term(label: str) -> str:
    """A label as a part of a sum or a product."""
    return f"({label})" if label.endswith("j") else label
