"""Tensors of random numbers.

Numbers are always drawn on the host. A GPU has a stream of its own, as in PyTorch, so that
drawing there doesn't change what the CPU draws next.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from . import dtypes, formats
from .arguments import Ints, integer, number, sequence
from .base import is_tensor
from .creation import Place, empty, empty_like, new
from .dtypes import Kind
from .dtypes import dtype as DType
from .generator import Generator
from .layout import broadcast, fastest_first, is_contiguous, pick_dims
from .memory import Array
from .ops.core import (
    FLOAT,
    FRACTIONAL,
    REAL,
    REAL_NUMERIC,
    cast,
    check_kind,
    operation,
    scalar,
    values,
    working,
)
from .ops.views import view_as_real
from .ops.write import accepts_out, check_write

if TYPE_CHECKING:
    from ._tensor import Tensor

default_generator = Generator()
gpu_generator = Generator("cuda")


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


def _stream(x: Tensor, generator: Generator | None) -> Generator:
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
    return x._view(pick_dims(x._layout, tuple(reversed(fastest_first(x._layout)))))


def _pour(x: Tensor, drawn: Array) -> Tensor:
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
    _uniform(x, low, high, generator)
    return input


def _uniform(x: Tensor, low: float, high: float, generator: Generator | None) -> Tensor:
    drawn = _stream(x, generator).uniform(x.numel(), wide=x._dtype is dtypes.float64)
    if (low, high) == (0, 1) and not x._dtype.is_half:
        return _pour(x, drawn)
    low, high = scalar(low, working(x._dtype)), scalar(high, working(x._dtype))
    drawn = cast(drawn.astype(np.float64) * (high - low) + low, x._dtype)
    drawn[drawn == scalar(high, x._dtype)] = scalar(low, x._dtype)  # rounding must not reach the open end
    return _pour(x, drawn)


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
    drawn = _bell_curve(input, generator)
    return _pour(input, drawn * std + mean)


def _bell_curve(x: Tensor, generator: Generator | None) -> Array:
    stream, count, element = _stream(x, generator), x.numel(), x._dtype
    if count < 16 or not x.is_contiguous():
        return stream.normal_one_by_one(count)
    return stream.normal_in_blocks(count, wide=element is dtypes.float64, draws_leftovers=not element.is_half)


def _largest_count(element: DType) -> int:
    """How many whole numbers, from 0 up, `element` holds without a gap."""
    if element.is_floating_point:
        digits = {dtypes.float16: 11, dtypes.bfloat16: 8, dtypes.float32: 24, dtypes.float64: 53}
        return int(2 ** digits[element] + 1)
    return 2 if element is dtypes.bool_ else int(2 ** (8 * element.itemsize - element.is_signed))


@operation
def random_(
    input: Tensor, low: int | None = None, to: int | None = None, *, generator: Generator | None = None
) -> Tensor:
    """Fill with whole numbers below `to`: `random_(to)`, or `random_(low, to)`."""
    element, count = input._dtype, input.numel()
    check_kind("random_", element, REAL)
    if to is None and low is None:
        words = _stream(input, generator).words(count, wide=element.itemsize == 8)
        return _pour(input, (words % _largest_count(element)).astype(np.int64))
    low, to = (0, integer(low, "to")) if to is None else (integer(low or 0, "from"), integer(to, "to"))
    if low >= to:
        raise RuntimeError(f"random_ expects 'from' to be less than 'to', but got from={low} >= to={to}")
    if element.kind <= Kind.INTEGER:
        limit = _largest_count(element)
        if low < (-limit if element.is_signed else 0) or to > limit:
            raise RuntimeError(f"from or to - 1 is out of bounds for {element.name}")
    for bound in (low, to - 1):
        dtypes.check_fits(bound, element)
    words = _stream(input, generator).words(count, wide=to - low >= 2**28)
    return _pour(input, (words % (to - low)).astype(np.int64) + low)


@operation
def bernoulli_(input: Tensor, p: float | Tensor = 0.5, *, generator: Generator | None = None) -> Tensor:
    """Fill with 1 with probability `p`, and with 0 otherwise."""
    check_kind("bernoulli_", input._dtype, REAL)
    if is_tensor(p):
        check_kind("bernoulli_", p._dtype, FLOAT)
        in_order = pick_dims(p.expand(input.shape)._layout, tuple(reversed(fastest_first(input._layout))))
        chances = p._memory.to_host(values(p._view(in_order))).ravel()
    else:
        chances = np.float64(number(p, "p"))
    if not ((chances >= 0) & (chances <= 1)).all():
        raise RuntimeError("Expected p_in >= 0 && p_in <= 1 to be true, but got false.")
    drawn = _stream(input, generator).uniform(input.numel(), wide=chances.dtype == np.float64)
    return _pour(input, drawn < chances)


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
        return _uniform(result, 0, 1, generator)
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
        return _pour(result, _bell_curve(result, generator))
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
    result = empty(sequence(size, "size"), dtype=dtypes.chosen(dtype, dtypes.int64), device=device, **options)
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
    result = empty(integer(n, "n"), dtype=dtypes.chosen(dtype, dtypes.int64), device=device, **options)
    check_kind("randperm", result.dtype, REAL_NUMERIC)
    if n > _largest_count(result.dtype):
        raise RuntimeError(f"n is too large for result tensor type: '{result.type()}'")
    order, positions = np.arange(n), np.arange(max(n - 1, 0))
    partners = positions + _stream(result, generator).words(len(positions)).astype(np.int64) % (n - positions)
    items = order.data  # one at a time, a memoryview's items are quicker to reach than an array's
    for position, partner in enumerate(partners.data):
        items[position], items[partner] = items[partner], items[position]
    return _pour(result, order)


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
