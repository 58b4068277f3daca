"""TensorFlow 1's `Print`: an operation that shows values while the graph runs."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from . import values
from .dtypes import Strings
from .graph import apply
from .ops import convert_to_tensor

if TYPE_CHECKING:
    from ..core.tensor import Tensor as Core


def Print(
    input_: Any, data: Sequence[Any], message: str = "", *, summarize: int = 3, name: str = "Print"
) -> Any:
    """`input_` unchanged. Each time that the result is computed, `data` is printed to standard error."""
    x = convert_to_tensor(input_)

    def kernel(core: Core, *shown: Core) -> Core:
        print(message + "".join(_summary(each, summarize) for each in shown), file=sys.stderr)
        return core

    return apply(name, kernel, [x, *map(convert_to_tensor, data)], lambda: x.shape, x.dtype)


def _summary(x: Core, most: int) -> str:
    """The first `most` elements, in the style of TensorFlow's log. A negative `most` means all."""
    array = np.array(values.to_numpy(x), object if isinstance(x.dtype, Strings) else None, ndmin=1)
    remaining = array.size if most < 0 else most

    def write(part: Any) -> str:
        nonlocal remaining
        if part.ndim > 1:
            return "".join(f"[{write(each)}]" for each in part if remaining > 0)
        shown = part[:remaining]
        remaining -= len(shown)
        return " ".join(map(_element_text, shown))

    more = "..." if 0 <= most < array.size else ""
    return f"[{write(array)}{more}]"


def _element_text(value: Any) -> str:
    if isinstance(value, bytes):
        return value.decode()
    return format(value + 0, "g" if value.dtype.kind == "f" else "")  # adding 0 turns True into 1
