"""Seeds, and new tensors of random numbers. The numbers are always drawn on the host."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from . import dtypes, formats
from .arguments import Ints, integer, number, sequence
from .base import is_tensor
from .creation import Place, empty, empty_like, new
from .dtypes import dtype as DType
from .generator import Generator, default_generator, gpu_generator
from .layout import broadcast
from .ops.core import REAL_NUMERIC, check_kind
from .ops.draws import (
    bell_curve,
    bernoulli_,
    fill_evenly,
    largest_count,
    normal_,
    pour,
    random_,
    stream_for,
    uniform_,
)
from .ops.write import accepts_out

if TYPE_CHECKING:
    from ._tensor import Tensor


def manual_seed(seed: int) -> Generator:
    """Restart the random numbers from `seed`, so that a program gives the same results on every run."""
    gpu_generator.manual_seed(int(seed))
    return default_generator.manual_seed(int(seed))


def seed() -> int:
    """Restart the random numbers from an unpredictable seed, and return it."""
    return manual_seed(default_generator.seed()).initial_seed()


def initial_seed() -> int:
    """The seed that the random numbers started from."""
    return default_generator.initial_seed()


seed()


@accepts_out
def bernoulli(input: Tensor, p: float | None = None, *, generator: Generator | None = None) -> Tensor:
    """For each probability in `input`, a 1 with that probability, or else a 0."""
    result = empty_like(input, memory_format=formats.contiguous_format)
    return bernoulli_(result, input if p is None else p, generator=generator)


@accepts_out
def rand(
    *sizes: Ints,
    generator: Generator | None = None,
    dtype: DType | None = None,
    device: Place = None,
    **options: Any,
) -> Tensor:
    """A tensor of this shape, with random numbers from 0 up to, but not including, 1."""
    result = new(sizes, dtype, device, **options)
    if result._dtype.is_floating_point:  # then `uniform_` would find nothing to check
        return fill_evenly(result, 0, 1, generator)
    return uniform_(result, generator=generator)


@accepts_out
def randn(
    *sizes: Ints,
    generator: Generator | None = None,
    dtype: DType | None = None,
    device: Place = None,
    **options: Any,
) -> Tensor:
    """A tensor of this shape, with normally distributed numbers: mean 0, standard deviation 1."""
    result = new(sizes, dtype, device, **options)
    if result._dtype.is_floating_point:  # then `normal_` would find nothing to check, and nothing to scale
        return pour(result, bell_curve(result, generator))
    return normal_(result, generator=generator)


def _bounds(given: tuple[Any, ...], low: int | None, high: int | None) -> tuple[int, int]:
    bounds = [each for each in (low, *given, high) if each is not None]
    if len(bounds) not in (1, 2) or (len(bounds) == 1 and low is not None):
        raise TypeError("randint() takes (high, size) or (low, high, size)")
    return integer(bounds[0], "low") if len(bounds) == 2 else 0, integer(bounds[-1], "high")


@accepts_out
def randint(
    *args: Any,
    low: int | None = None,
    high: int | None = None,
    size: Ints | None = None,
    generator: Generator | None = None,
    dtype: DType | None = None,
    device: Place = None,
    **options: Any,
) -> Tensor:
    """`randint(low, high, size)`: whole numbers from `low` (or 0) up to, but not including, `high`."""
    if size is None and args:
        args, size = args[:-1], args[-1]
    bounds = _bounds(args, low, high)
    result = new((), dtypes.chosen(dtype, dtypes.int64), device, size=size, **options)
    return random_(result, *bounds, generator=generator)


def rand_like(input: Tensor, *, generator: Generator | None = None, **options: Any) -> Tensor:
    """`rand`, with the shape, dtype and device of `input`."""
    return uniform_(empty_like(input, **options), generator=generator)


def randn_like(input: Tensor, *, generator: Generator | None = None, **options: Any) -> Tensor:
    """`randn`, with the shape, dtype and device of `input`."""
    return normal_(empty_like(input, **options), generator=generator)


def randint_like(
    input: Tensor,
    *args: int,
    low: int | None = None,
    high: int | None = None,
    generator: Generator | None = None,
    **options: Any,
) -> Tensor:
    """`randint`, with the shape, dtype and device of `input`."""
    return random_(empty_like(input, **options), *_bounds(args, low, high), generator=generator)


@accepts_out
def randperm(
    n: int,
    *,
    generator: Generator | None = None,
    dtype: DType | None = None,
    device: Place = None,
    **options: Any,
) -> Tensor:
    """The numbers from 0 to `n - 1`, shuffled."""
    n = integer(n, "n")
    result = new((n,), dtypes.chosen(dtype, dtypes.int64), device, **options)
    check_kind("randperm", result.dtype, REAL_NUMERIC)
    if n > largest_count(result.dtype):
        raise RuntimeError(f"n is too large for result tensor type: '{result.type()}'")
    order, positions = np.arange(n), np.arange(max(n - 1, 0))
    words = stream_for(result, generator).words(len(positions)).astype(np.int64)
    partners = positions + words % (n - positions)  # each position swaps with itself or a later one
    items = order.data  # one at a time, a memoryview's items are quicker to reach than an array's
    for position, partner in enumerate(partners.data):
        items[position], items[partner] = items[partner], items[position]
    return pour(result, order)


@accepts_out
def normal(
    mean: float | Tensor,
    std: float | Tensor = 1.0,
    size: Ints | None = None,
    *,
    generator: Generator | None = None,
    **options: Any,
) -> Tensor:
    """Normally distributed numbers. Give numbers and a `size`, or tensors of means or of widths."""
    tensors = [each for each in (mean, std) if is_tensor(each)]
    if size is not None or not tensors:
        return normal_(
            empty(sequence(size, "size"), **options),
            number(mean, "mean"),
            number(std, "std"),
            generator=generator,
        )
    if options:
        raise TypeError(f"normal() with tensors got an unexpected keyword argument '{next(iter(options))}'")
    result = tensors[0].new_empty(broadcast(*(each._layout.shape for each in tensors)))
    if not is_tensor(std):
        return normal_(result, 0, std, generator=generator).add_(mean)
    if not (std >= 0).all():
        raise RuntimeError("normal expects all elements of std >= 0.0")
    return normal_(result, generator=generator).mul_(std).add_(mean)
