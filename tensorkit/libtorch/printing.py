"""What `std::cout << x` prints."""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING

from ..core import dtypes
from ..core.tensor import require_tensor
from ..errors import beyond

if TYPE_CHECKING:
    from ..core.tensor import Tensor

MOST_ELEMENTS = 5_000_000  # LibTorch never abbreviates
_LINE_WIDTH = 80
_SMALLEST_FLOAT = math.ulp(0.0)


@dataclass
class _Format:
    width: int
    spec: str
    scale: float = 1  # a common factor, printed once above the numbers

    def __call__(self, value: float) -> str:
        return format(value / self.scale, self.spec).rjust(self.width)


def _whole_digits(size: float) -> int:
    """The digits before the point: 3 for 250, 0 for 0.25, and -1 for 0.025."""
    return math.floor(math.log10(size)) + 1 if size else 1


def _choose_format(values: list[float]) -> _Format:
    """One format for all the values. The widths and the thresholds are LibTorch's."""
    finite = [abs(value) for value in values if math.isfinite(value)] or [0.0]
    least, most = _whole_digits(min(finite)), _whole_digits(max(finite))
    has_long_exponent = max(abs(least), abs(most)) > 99
    if all(map(float.is_integer, finite)):
        return _Format(11, ".4e") if most > 9 else _Format(most + 1, "g")
    if most - least > 4:
        return _Format(12 if has_long_exponent else 11, ".4e")
    if not 0 <= most <= 5:
        return _Format(7, ".4f", scale=max(10.0 ** (most - 1), _SMALLEST_FLOAT))
    return _Format(max(most, 1) + 6, ".4f")


def _shortest(value: float) -> str:
    return repr(value).removesuffix(".0")


def _scale_line(style: _Format) -> str:
    return "" if style.scale == 1 else f"{_shortest(style.scale)} *\n"


def _matrix(rows: list[list[float]], indent: str = "") -> str:
    style = _choose_format([value for row in rows for value in row])
    columns = len(rows[0])
    per_line = (_LINE_WIDTH - len(indent)) // (style.width + 1)
    parts = []
    for first in range(0, columns, per_line):
        stop = min(first + per_line, columns)
        heading = f"Columns {first + 1} to {stop}" if columns > per_line else ""
        if heading and style.scale != 1:
            heading += indent
        lines = [indent + " ".join(map(style, row[first:stop])) + "\n" for row in rows]
        # Under a scale, LibTorch sets every row after the first one space further in.
        between_rows = "" if style.scale == 1 else " "
        parts.append(heading + _scale_line(style) + between_rows.join(lines))
    return "\n".join(parts)


def _blocks(x: Tensor) -> str:
    """One matrix for each leading index. The labels count from 1, and the first one changes fastest."""
    blocks = []
    for backwards in product(*map(range, reversed(x.shape[:-2]))):
        label = "".join(f"{position + 1}," for position in reversed(backwards))
        blocks.append(f"({label}.,.) = \n" + _matrix(x[backwards[::-1]].tolist(), " "))
    return "\n".join(blocks)


def _body(x: Tensor) -> str:
    if not x.numel():
        return ""
    if x.ndim == 0:
        return _shortest(x.item()) + "\n"
    if x.ndim == 1:
        values = x.tolist()
        style = _choose_format(values)
        return _scale_line(style) + "".join(style(value) + "\n" for value in values)
    return _matrix(x.tolist()) if x.ndim == 2 else _blocks(x)


def to_string(x: Tensor) -> str:
    """The text that `std::cout << x` gives in C++."""
    if require_tensor(x, "x").is_complex():
        raise beyond("LibTorch's printing of complex tensors")
    if x.numel() > MOST_ELEMENTS:
        raise RuntimeError(
            f"to_string writes every element, and takes at most {MOST_ELEMENTS}. Pass a part of the tensor."
        )
    body = _body(x.to("cpu", dtypes.float64))
    sizes = ",".join(map(str, x.shape))
    return f"{body}[ {x.device.type.upper()}{x.dtype.legacy_name}Type{{{sizes}}} ]"
