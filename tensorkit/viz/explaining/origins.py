"""Which element of an input each element of a result is a copy of.

The step is tried again on tensors that hold their own positions. Equal values alone prove nothing: a 0
that `masked_fill` wrote is not a copy of a 0 in the input.
"""

from __future__ import annotations

import contextlib
import io
import math
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from ...adapter import Facts, Index, facts_of, library_of
from ...sandbox import undisturbed
from ..draw.grid import unravel

MOST_TRACED = 1_000_000  # elements, in the input or the result


def copied_from(
    step: Callable[[Any], Any], x: Facts, result: Facts, indices: list[Index]
) -> dict[Index, Index]:
    """`step` gives its result for another tensor in the place of `x`. What it calculates is left out."""
    if not (indices and 0 < math.prod(x.shape) <= MOST_TRACED and math.prod(result.shape) <= MOST_TRACED):
        return {}
    with undisturbed(), warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(io.StringIO()):
        try:
            return _traced(step, x, result, indices)
        except Exception:  # it needs other numbers in this place, so it doesn't just copy them
            return {}


def _traced(step: Callable[[Any], Any], x: Facts, result: Facts, indices: list[Index]) -> dict[Index, Index]:
    library, count = library_of(x.value) or np, math.prod(x.shape)
    device = x.device if x.has_values else "cpu"
    numbers = library.arange(1, count + 1, dtype=library.float64, device=device).reshape(x.shape)

    def tried(probe: Any) -> Facts:
        outcome = facts_of(step(probe))
        if outcome.shape != result.shape:
            raise ValueError("The shape depends on the values.")
        return outcome

    if x.shape == result.shape and (x.dtype_name, x.device) != (result.dtype_name, result.device):
        origins = {index: index for index in indices}  # a conversion may not keep the numbers whole
        probes = [numbers, numbers * 0]
    else:
        found = tried(numbers).values_by_index(indices)
        positions = {index: each.real for index, each in found.items() if each.real % 1 == 0}
        origins = {index: unravel(int(p) - 1, x.shape) for index, p in positions.items() if 1 <= p <= count}
        probes = []
    origins = _confirmed(origins, x.value, result)
    # In another order, unevenly spaced, negative and not whole: `max`, `mean`, `abs` and `round` fail here.
    for probe in [*probes, -0.5 - numbers * numbers] if origins else []:
        origins = _confirmed(origins, probe, tried(probe))
    return origins


def _confirmed(origins: dict[Index, Index], source: Any, result: Facts) -> dict[Index, Index]:
    """Those that hold when `source` gives `result`."""
    before = facts_of(source)
    if (before.dtype_name, before.has_values) != (result.dtype_name, result.has_values):
        library = library_of(source)
        name = result.dtype_name
        before = facts_of(
            source.to(result.device, getattr(library, name)) if library else source.astype(name)
        )
    pairs = zip(origins.items(), before.values_at(origins.values()), result.values_at(origins), strict=True)
    confirmed = {index: origin for (index, origin), a, b in pairs if a == b or (a != a and b != b)}
    is_conversion = before.value is not source
    return confirmed if len(confirmed) == len(origins) or not is_conversion else {}
