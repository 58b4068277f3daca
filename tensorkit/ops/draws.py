"""Filling an existing tensor with random numbers, drawn in the order in which PyTorch draws them."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from .. import dtypes
from ..arguments import integer, number
from ..base import is_tensor
from ..dtypes import dtype as DType
from ..generator import Generator, default_generator, gpu_generator
from ..layout import is_contiguous, pick_dims, slowest_first
from ..memory import Array
from .core import (
    FLOAT,
    FRACTIONAL,
    REAL,
    cast,
    check_kind,
    operation,
    scalar,
    values,
    working,
)
from .views import view_as_real
from .write import check_write

if TYPE_CHECKING:
    from .._tensor import Tensor

_PIECE = 2**16


def stream_for(x: Tensor, generator: Generator | None) -> Generator:
    """The stream that fills `x`. A write that would be refused is refused before anything is drawn."""
    check_write(x)
    if generator is None:
        return gpu_generator if x.is_cuda else default_generator
    if not isinstance(generator, Generator):
        raise TypeError(f"argument 'generator' must be torch.Generator, not {type(generator).__name__}")
    if generator.device.type != x.device.type:
        raise RuntimeError(
            f"Expected a '{x.device.type}' device type for generator but found '{generator.device.type}'"
        )
    return generator


def _in_memory_order(x: Tensor) -> Tensor:
    return x._view(pick_dims(x._layout, slowest_first(x._layout)))


def pour(x: Tensor, drawn: Array) -> Tensor:
    target = (x if is_contiguous(x._layout) else _in_memory_order(x))._array
    target[...] = x._storage.memory.library.asarray(cast(drawn, x._dtype).reshape(target.shape))
    return x


@operation
def uniform_(
    input: Tensor, a: float = 0, b: float = 1, *, generator: Generator | None = None, **ends: float
) -> Tensor:
    """Fill with numbers spread evenly from `a` up to, but not including, `b`."""
    low, high = number(ends.pop("from", a), "from"), number(ends.pop("to", b), "to")
    if ends:
        raise TypeError(f"uniform_() got an unexpected keyword argument '{next(iter(ends))}'")
    check_kind("uniform_", input._dtype, FRACTIONAL)
    x = view_as_real(input) if input.is_complex() else input
    if not (low <= high and math.isfinite(high - low)):
        raise RuntimeError(
            f"uniform_ expects to return a [from, to) range, but found from={low} and to={high}"
        )
    for bound in (low, high, high - low):
        dtypes.check_fits(bound, x._dtype)
    fill_evenly(x, low, high, generator)
    return input


def fill_evenly(x: Tensor, low: float, high: float, generator: Generator | None) -> Tensor:
    drawn = _in_pieces(partial(stream_for(x, generator).uniform, wide=x._dtype is dtypes.float64), x.numel())
    if (low, high) == (0, 1) and not x._dtype.is_half:
        return pour(x, drawn)
    low, high = scalar(low, working(x._dtype)), scalar(high, working(x._dtype))
    drawn = cast(drawn.astype(np.float64) * (high - low) + low, x._dtype)
    drawn[drawn == scalar(high, x._dtype)] = scalar(low, x._dtype)  # rounding must not reach the open end
    return pour(x, drawn)


@operation
def normal_(input: Tensor, mean: float = 0, std: float = 1, *, generator: Generator | None = None) -> Tensor:
    """Fill with numbers from the normal distribution: a bell curve around `mean`, of width `std`."""
    mean, std = number(mean, "mean"), number(std, "std")
    if not std >= 0:
        raise RuntimeError(f"normal expects std >= 0.0, but found std {std}")
    if input.is_complex():
        normal_(view_as_real(input), mean, std / math.sqrt(2), generator=generator)
        return input
    check_kind("normal_", input._dtype, FLOAT)
    drawn = bell_curve(input, generator)
    return pour(input, drawn * std + mean)


def bell_curve(x: Tensor, generator: Generator | None) -> Array:
    stream, count, element = stream_for(x, generator), x.numel(), x._dtype
    if count < 16 or not x.is_contiguous():
        return stream.normal_one_by_one(count)
    return stream.normal_in_groups(count, wide=element is dtypes.float64, draws_leftovers=not element.is_half)


def largest_count(element: DType) -> int:
    """How many whole numbers, from 0 up, `element` holds without a gap."""
    if element.is_floating_point:
        digits = {dtypes.float16: 11, dtypes.bfloat16: 8, dtypes.float32: 24, dtypes.float64: 53}
        return int(2 ** digits[element] + 1)
    return int(element.highest) + 1


@operation
def random_(
    input: Tensor, low: int | None = None, to: int | None = None, *, generator: Generator | None = None
) -> Tensor:
    """Fill with whole numbers below `to`: `random_(to)`, or `random_(low, to)`."""
    element = input._dtype
    check_kind("random_", element, REAL)
    if to is None and low is None:
        return _fill_with_counts(input, 0, largest_count(element), generator, wide=element.itemsize == 8)
    low, to = (0, integer(low, "to")) if to is None else (integer(low or 0, "from"), integer(to, "to"))
    if low >= to:
        raise RuntimeError(f"random_ expects 'from' to be less than 'to', but got from={low} >= to={to}")
    if not element.is_floating_point and (low < element.lowest or to - 1 > element.highest):
        raise RuntimeError(f"from or to - 1 is out of bounds for {element.name}")
    for bound in (low, to - 1):
        dtypes.check_fits(bound, element)
    return _fill_with_counts(input, low, to - low, generator, wide=to - low >= 2**28)


def _fill_with_counts(
    x: Tensor, low: int, choices: int, generator: Generator | None, *, wide: bool
) -> Tensor:
    stream = stream_for(x, generator)

    def draw(count: int) -> Array:
        return cast((stream.words(count, wide=wide) % choices).astype(np.int64) + low, x._dtype)

    return pour(x, _in_pieces(draw, x.numel()))


def _in_pieces(draw: Callable[[int], Array], count: int) -> Array:
    """`draw(count)`. On its way, each number takes 24 bytes, so only a piece is under way at a time."""
    first = draw(min(count, _PIECE))
    if count <= _PIECE:
        return first
    drawn = np.empty(count, first.dtype)
    drawn[:_PIECE] = first
    for start in range(_PIECE, count, _PIECE):
        drawn[start : start + _PIECE] = draw(min(_PIECE, count - start))
    return drawn


@operation
def bernoulli_(input: Tensor, p: float | Tensor = 0.5, *, generator: Generator | None = None) -> Tensor:
    """Fill with 1 with probability `p`, and with 0 otherwise."""
    check_kind("bernoulli_", input._dtype, REAL)
    if is_tensor(p):
        check_kind("bernoulli_", p._dtype, FLOAT)
        in_order = pick_dims(p.expand(input.shape)._layout, slowest_first(input._layout))
        chances = p._memory.to_host(values(p._view(in_order))).ravel()
    else:
        chances = np.float64(number(p, "p"))
    if not ((chances >= 0) & (chances <= 1)).all():
        raise RuntimeError("Expected p_in >= 0 && p_in <= 1 to be true, but got false.")
    drawn = stream_for(input, generator).uniform(input.numel(), wide=chances.dtype == np.float64)
    return pour(input, drawn < chances)
