"""A tensor as text, character for character as PyTorch prints it."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np

from ..core import dtypes
from ..core.devices import HOST, move
from ..core.dispatch import method
from ..core.dtypes import Array
from ..core.tensor import Tensor

_PREFIX = "tensor("
_MOST_REPEATS_SHOWN = 100_000


class Options(NamedTuple):
    precision: int = 4
    threshold: float = 1000
    edgeitems: int = 3
    linewidth: int = 80
    sci_mode: bool | None = None


_PROFILES = {
    "default": Options(),
    "short": Options(precision=2, edgeitems=2),
    "full": Options(threshold=math.inf),
}
options = Options()


def set_printoptions(
    precision: int | None = None,
    threshold: float | None = None,
    edgeitems: int | None = None,
    linewidth: int | None = None,
    profile: str | None = None,
    sci_mode: bool | None = None,
) -> None:
    """Change how tensors print. `profile` is "default", "short" or "full"."""
    global options
    if profile is not None and profile not in _PROFILES:
        raise ValueError(f"profile must be one of {', '.join(_PROFILES)}, not {profile!r}")
    given = {"precision": precision, "threshold": threshold, "edgeitems": edgeitems, "linewidth": linewidth}
    changes: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    for name, value in changes.items():
        if not isinstance(value, int | float if name == "threshold" else int) or value < 0:
            raise ValueError(f"{name} must be a whole number, 0 or more, not {value!r}")
    if edgeitems == 0:
        raise ValueError("edgeitems must be 1 or more")
    options = (_PROFILES[profile] if profile else options)._replace(**changes, sci_mode=sci_mode)


class _Column:
    """One notation and one width, chosen to suit all of these real numbers."""

    def __init__(self, values: list[Any]) -> None:
        self.spec, self.point = "", ""
        measured = values
        if values and isinstance(values[0], float):
            measured = [value for value in values if value and math.isfinite(value)]
            sizes = list(map(abs, measured)) or [1.0]
            whole = all(map(float.is_integer, measured))
            scientific = options.sci_mode
            if scientific is None:
                scientific = max(sizes) / min(sizes) > 1000 or max(sizes) > 1e8 or min(sizes) < 1e-4
            if whole and not scientific:
                self.spec, self.point = ".0f", "."
            else:
                self.spec = f".{options.precision}{'e' if scientific else 'f'}"
        self.width = max((len(format(value, self.spec)) + len(self.point) for value in measured), default=1)

    def __call__(self, value: Any) -> str:
        point = self.point if self.point and math.isfinite(value) else ""
        return (format(value, self.spec) + point).rjust(self.width)


class _ComplexColumn:
    def __init__(self, values: list[complex]) -> None:
        self.real = _Column([value.real for value in values])
        self.imag = _Column([value.imag for value in values])
        self.width = self.real.width + self.imag.width + 1

    def __call__(self, value: complex) -> str:
        imag = self.imag(value.imag).lstrip()
        return f"{self.real(value.real)}{'' if imag[0] == '-' else '+'}{imag}j"


@method
def __repr__(x: Tensor) -> str:
    count = x.numel()
    cut = [count > options.threshold and size > 2 * options.edgeitems for size in x.shape]
    shown = math.prod(
        2 * options.edgeitems if is_cut else size for is_cut, size in zip(cut, x.shape, strict=True)
    )
    suffixes = [] if x.is_cpu else [f"device='{x.device}'"]
    implied = [dtypes.default]
    if count == 0 or shown > max(_MOST_REPEATS_SHOWN, x._storage.buffer.nbytes):
        body = "..." if count else "[]"
        if count or x.ndim != 1:
            suffixes.append(f"size={tuple(x.shape)}")
    else:
        implied += [dtypes.int64, dtypes.bool_]
        implied.append(dtypes.complex128 if dtypes.default is dtypes.float64 else dtypes.complex64)
        body = _body(x, cut)
    if x.dtype not in implied:
        suffixes.append(f"dtype={x.dtype}")
    if x.requires_grad:
        suffixes.append(f"grad_fn=<{x.grad_fn.name()}>" if x.grad_fn else "requires_grad=True")
    return _with_suffixes(_PREFIX + body, suffixes)


def _body(x: Tensor, cut: list[bool]) -> str:
    values = move(_edges(x, cut), x._storage.memory, HOST, "print")
    if x.dtype.is_half:
        values = values.astype(np.float32)
    column = (_ComplexColumn if x.dtype.is_complex else _Column)(values.ravel().tolist())

    def nest(rows: Any, dim: int) -> str:
        if dim == x.ndim:
            return column(rows)
        indent = len(_PREFIX) + dim
        is_row = dim == x.ndim - 1
        parts = list(map(column, rows)) if is_row else [nest(row, dim + 1) for row in rows]
        if cut[dim]:
            parts.insert(options.edgeitems, " ..." if is_row else "...")
        if is_row:
            per_line = max(1, (options.linewidth - indent) // (column.width + 2))
            parts = [", ".join(parts[start : start + per_line]) for start in range(0, len(parts), per_line)]
        separator = "," + "\n" * max(1, x.ndim - dim - 1) + " " * (indent + 1)
        return f"[{separator.join(parts)}]"

    return nest(values.tolist(), 0)


def _edges(x: Tensor, cut: list[bool]) -> Array:
    """Only the elements that are printed. Splitting each cut dimension into its two ends is a view."""
    shape: list[int] = []
    stride: list[int] = []
    kept = []
    for is_cut, size, step in zip(cut, x.shape, x.stride(), strict=True):
        shape += [2, options.edgeitems] if is_cut else [size]
        stride += [(size - options.edgeitems) * step, step] if is_cut else [step]
        kept.append(2 * options.edgeitems if is_cut else size)
    return x._view(x._layout._replace(shape=tuple(shape), stride=tuple(stride)))._array.reshape(kept)


def _with_suffixes(text: str, suffixes: list[str]) -> str:
    used = len(text) - text.rfind("\n") + 1
    for suffix in suffixes:
        if used + len(suffix) + 2 > options.linewidth:
            text += ",\n" + " " * len(_PREFIX) + suffix
            used = len(_PREFIX) + len(suffix)
        else:
            text += ", " + suffix
            used += len(suffix) + 2
    return text + ")"
