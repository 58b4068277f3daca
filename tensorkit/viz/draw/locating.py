"""The slot formula backwards: which element, if any, lies in a slot. No element is read."""

from __future__ import annotations

import math
from typing import NamedTuple

from ...adapter import Index
from ...core.layout import Layout, remember


class _Axis(NamedTuple):
    dim: int
    size: int
    step: int  # never negative
    rest: int  # how far the axes with smaller steps can reach
    divisor: int  # every distance that this axis and those can cover is a multiple of it


@remember
def _axes(layout: Layout) -> tuple[int, list[_Axis]]:
    """The lowest slot, and the axes that move from it, longest step first."""
    lowest, axes, rest, divisor = layout.offset, [], 0, 0
    for dim in sorted(range(len(layout.shape)), key=lambda dim: abs(layout.stride[dim])):
        size, stride = layout.shape[dim], layout.stride[dim]
        if size > 1 and stride:
            divisor = math.gcd(divisor, stride)
            axes.append(_Axis(dim, size, abs(stride), rest, divisor))
            rest += (size - 1) * abs(stride)
            lowest += min(0, (size - 1) * stride)  # NumPy's strides can be negative
    return lowest, axes[::-1]


def index_at(layout: Layout, slot: int) -> Index | None:
    """The index of an element in this slot. Unless axes overlap, there is one position to try along each."""
    lowest, axes = _axes(layout)
    index = [0] * len(layout.shape)
    dead_ends = set()

    def reaches(distance: int, depth: int) -> bool:
        if depth == len(axes):
            return distance == 0
        dim, size, step, rest, divisor = axes[depth]
        if distance % divisor or (distance, depth) in dead_ends:
            return False
        for steps in range(max(0, -((rest - distance) // step)), min(size, distance // step + 1)):
            if reaches(distance - steps * step, depth + 1):
                index[dim] = steps if layout.stride[dim] > 0 else size - 1 - steps
                return True
        dead_ends.add((distance, depth))
        return False

    return tuple(index) if 0 not in layout.shape and reaches(slot - lowest, 0) else None
