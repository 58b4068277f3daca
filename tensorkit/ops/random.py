"""Random numbers. They are always drawn on the host, in the order in which PyTorch draws them."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

import tensorkit as torch

from ..arguments import Ints, integer, number, sequence, spread
from ..core import dtypes
from ..core.devices import HOST, Place
from ..core.dispatch import SETTINGS, named, operation
from ..core.dtypes import FLOAT, FRACTIONAL, REAL, REAL_NUMERIC, Array, cast, check_kind, scalar, working
from ..core.dtypes import dtype as DType
from ..core.layout import Shape, broadcast, expand, slowest_first
from ..core.plans import Compute, Fill, Plan
from ..core.sketch import Sketch
from ..core.tensor import Tensor
from ..errors import wrong_type
from ..quirks.formats import memory_format as MemoryFormat
from ..quirks.formats import preserve_format
from ..quirks.generator import Generator, default_generator, gpu_generator, in_pieces
from .creation import like, new

SETTINGS.add(Generator)


def _stream(x: Sketch, generator: Generator | None) -> Generator:
    if generator is None:
        return default_generator if x.memory is HOST else gpu_generator
    if not isinstance(generator, Generator):
        raise wrong_type("generator", "torch.Generator", generator)
    if generator.device.type != x.memory.device.type:
        raise RuntimeError(
            f"Expected a '{x.memory.device.type}' device type for generator "
            f"but found '{generator.device.type}'"
        )
    return generator


def _pour(x: Sketch, draw: Callable[..., Array], *inputs: Sketch) -> Plan:
    """Fill `x`, in the order of its memory, with what `draw` gives."""
    if x.position < 0 and x.is_contiguous and x.numel < 10**6:
        return Compute(draw, inputs, x)

    def kernel(*arrays: Array) -> None:
        target = arrays[-1].transpose(slowest_first(x.layout))
        target[...] = x.memory.library.asarray(cast(draw(*arrays[:-1]), x.dtype).reshape(target.shape))

    return Fill(kernel, x, inputs, reads="first")


def _pour_parts(x: Sketch, draw: Callable[[int], Array]) -> Plan:
    """A complex number takes two draws."""
    if not x.dtype.is_complex:
        return _pour(x, partial(draw, x.numel))
    return _pour(x, lambda: cast(draw(2 * x.numel), dtypes.to_real(x.dtype)).view(x.dtype.numpy))


@operation(function=False)
def uniform_(
    input: Sketch, a: float = 0, b: float = 1, *, generator: Generator | None = None, **ends: float
) -> Plan:
    """Fill with numbers spread evenly from `a` up to, but not including, `b`."""
    low, high = number(ends.pop("from", a), "from"), number(ends.pop("to", b), "to")
    if ends:
        raise TypeError(f"uniform_() got an unexpected keyword argument '{next(iter(ends))}'")
    check_kind("uniform_", input.dtype, FRACTIONAL)
    if not (low <= high and math.isfinite(high - low)):
        raise RuntimeError(
            f"uniform_ expects to return a [from, to) range, but found from={low} and to={high}"
        )
    real, stream = dtypes.to_real(input.dtype), _stream(input, generator)
    for bound in (low, high, high - low):
        dtypes.check_fits(bound, real)
    draw = partial(stream.uniform, wide=real is dtypes.float64)
    if (low, high) == (0, 1) and not real.is_half:
        return _pour_parts(input, draw)
    low, high = scalar(low, working(real)), scalar(high, working(real))

    def draw_scaled(count: int) -> Array:
        drawn = cast(draw(count).astype(np.float64) * (high - low) + low, real)
        drawn[drawn == scalar(high, real)] = scalar(low, real)  # rounding must not reach the open end
        return drawn

    return _pour_parts(input, partial(in_pieces, draw_scaled))


@operation(function=False)
def normal_(input: Sketch, mean: float = 0, std: float = 1, *, generator: Generator | None = None) -> Plan:
    """Fill with numbers from the normal distribution: a bell curve around `mean`, of width `std`."""
    if not std >= 0:
        raise RuntimeError(f"normal expects std >= 0.0, but found std {std}")
    check_kind("normal_", input.dtype, FRACTIONAL)
    real, stream = dtypes.to_real(input.dtype), _stream(input, generator)
    width = std / math.sqrt(2) if input.dtype.is_complex else std

    draw: Callable[[int], Array] = stream.normal_one_by_one
    if input.numel * (2 if input.dtype.is_complex else 1) >= 16 and input.is_contiguous:
        draw = partial(stream.normal_in_groups, real is dtypes.float64, not real.is_half)
    return _pour_parts(input, draw if (mean, width) == (0, 1) else lambda count: draw(count) * width + mean)


def _largest_count(element: DType) -> int:
    """How many whole numbers, from 0 up, `element` holds without a gap."""
    if element.is_floating_point:
        digits = {dtypes.float16: 11, dtypes.bfloat16: 8, dtypes.float32: 24, dtypes.float64: 53}
        return int(2 ** digits[element] + 1)
    return int(element.highest) + 1


@operation(function=False)
def random_(
    input: Sketch, low: int | None = None, to: int | None = None, *, generator: Generator | None = None
) -> Plan:
    """Fill with whole numbers below `to`: `random_(to)`, or `random_(low, to)`."""
    element, stream = input.dtype, _stream(input, generator)
    check_kind("random_", element, REAL)
    first, stop = (0, _largest_count(element) if low is None else low) if to is None else (low or 0, to)
    if first >= stop:
        raise RuntimeError(f"random_ expects 'from' to be less than 'to', but got from={first} >= to={stop}")
    if not element.is_floating_point and (first < element.lowest or stop - 1 > element.highest):
        raise RuntimeError(f"from or to - 1 is out of bounds for {element.name}")
    for bound in (first, stop - 1):
        dtypes.check_fits(bound, element)
    wide = element.itemsize == 8 if low is None and to is None else stop - first >= 2**28
    choices = np.array(stop - first, np.uint64)

    def draw(count: int) -> Array:
        counts = (stream.words(count, wide=wide) % choices).view(np.int64)
        return cast(counts + first if first else counts, element)

    return _pour(input, lambda: in_pieces(draw, input.numel))


@operation(function=False)
def bernoulli_(input: Sketch, p: float | Sketch = 0.5, *, generator: Generator | None = None) -> Plan:
    """Fill with 1 with probability `p`, and with 0 otherwise."""
    check_kind("bernoulli_", input.dtype, REAL)
    stream = _stream(input, generator)

    def draw(chances: Array) -> Array:
        if not ((chances >= 0) & (chances <= 1)).all():
            raise RuntimeError("Expected p_in >= 0 && p_in <= 1 to be true, but got false.")
        return stream.uniform(input.numel, wide=chances.dtype == np.float64) < chances

    if not isinstance(p, Sketch):
        return _pour(input, lambda: draw(np.float64(p)))
    check_kind("bernoulli_", p.dtype, FLOAT)
    expand(p.layout, input.shape)  # it must broadcast
    order, on_host = (
        slowest_first(input.layout),
        p.then(p.memory.to_host, input.new(p.layout, p.dtype)).widened(),
    )
    return _pour(input, lambda a: draw(np.broadcast_to(a, input.shape).transpose(order).ravel()), on_host)


@operation(out=True)
def bernoulli(input: Sketch, p: float | None = None, *, generator: Generator | None = None) -> Plan:
    """For each probability in `input`, a 1 with that probability, or else a 0."""
    return bernoulli_(input.new(input.shape), input if p is None else p, generator=generator)


class _Drawn(Plan):
    """A new tensor of random numbers. A tensor given as `out=` is filled in the order of its own memory."""

    def __init__(self, result: Sketch, fill: Callable[[Sketch], Plan]) -> None:
        self.result, self.fill, self.run = result, fill, fill(result).run

    def into(self, *targets: Sketch) -> Plan:
        is_alike = targets[0].new(targets[0].shape) is self.result
        return self.fill(targets[0]) if is_alike else super().into(*targets)


def _declare(name: str, fill: Callable[..., Plan], doc: str) -> None:
    @operation(method=False, out=True)
    @named(name, doc)
    def of_size(
        *size: Ints, generator: Generator | None = None, dtype: DType | None = None, device: Place = None
    ) -> Plan:
        return _Drawn(new(spread(size, "size"), dtype, device), partial(fill, generator=generator))

    @operation(method=False)
    @named(f"{name}_like", f"`{name}`, with the shape, dtype and device of `input`.")
    def like_input(
        input: Sketch,
        *,
        generator: Generator | None = None,
        dtype: DType | None = None,
        device: Place = None,
        memory_format: MemoryFormat = preserve_format,
    ) -> Plan:
        return fill(like(input, dtype, device, memory_format), generator=generator)


_declare("rand", uniform_, "A tensor of this shape, with random numbers from 0 up to, but not including, 1.")
_declare(
    "randn",
    normal_,
    "A tensor of this shape, with normally distributed numbers: mean 0, standard deviation 1.",
)


def _bounds(given: tuple[Any, ...], low: int | None, high: int | None) -> tuple[int, int]:
    bounds = [each for each in (low, *given, high) if each is not None]
    if len(bounds) not in (1, 2) or (len(bounds) == 1 and low is not None):
        raise TypeError("randint() takes (high, size) or (low, high, size)")
    return integer(bounds[0], "low") if len(bounds) == 2 else 0, integer(bounds[-1], "high")


@operation(method=False, out=True)
def randint(
    *args: Any,
    low: int | None = None,
    high: int | None = None,
    size: Shape | None = None,
    generator: Generator | None = None,
    dtype: DType | None = None,
    device: Place = None,
) -> Plan:
    """`randint(low, high, size)`: whole numbers from `low` (or 0) up to, but not including, `high`."""
    if size is None:
        args, size = args[:-1], sequence(args[-1] if args else None, "size")
    bounds = _bounds(args, low, high)
    return _Drawn(
        new(size, dtype or dtypes.int64, device), lambda x: random_(x, *bounds, generator=generator)
    )


@operation(method=False)
def randint_like(
    input: Sketch,
    *args: int,
    low: int | None = None,
    high: int | None = None,
    generator: Generator | None = None,
    dtype: DType | None = None,
    device: Place = None,
    memory_format: MemoryFormat = preserve_format,
) -> Plan:
    """`randint`, with the shape, dtype and device of `input`."""
    return random_(like(input, dtype, device, memory_format), *_bounds(args, low, high), generator=generator)


@operation(method=False, out=True)
def randperm(
    n: int, *, generator: Generator | None = None, dtype: DType | None = None, device: Place = None
) -> Plan:
    """The numbers from 0 to `n - 1`, shuffled."""
    result = new((n,), dtype or dtypes.int64, device)
    check_kind("randperm", result.dtype, REAL_NUMERIC)
    if n > _largest_count(result.dtype):
        raise RuntimeError(f"n is too large for result tensor type: 'torch.{result.dtype.legacy_name}Tensor'")
    stream = _stream(result, generator)
    return _pour(result, lambda: stream.permutation(n))


@operation(method=False, out=True)
def normal(
    mean: float | Tensor,
    std: float | Tensor = 1.0,
    size: Shape | None = None,
    *,
    generator: Generator | None = None,
    dtype: DType | None = None,
    device: Place = None,
) -> Tensor:
    """Normally distributed numbers. Give numbers and a `size`, or tensors of means or of widths."""
    tensors = [each for each in (mean, std) if isinstance(each, Tensor)]
    if size is not None or not tensors:
        result = torch.empty(sequence(size, "size"), dtype=dtype, device=device)
        return result.normal_(number(mean, "mean"), number(std, "std"), generator=generator)
    result = tensors[0].new_empty(
        broadcast(*(each._layout.shape for each in tensors)), dtype=dtype, device=device
    )
    if not isinstance(std, Tensor):
        return result.normal_(0, std, generator=generator).add_(mean)
    if not (std >= 0).all():
        raise RuntimeError("normal expects all elements of std >= 0.0")
    return result.normal_(generator=generator).mul_(std).add_(mean)
