"""Statistics of real data: ranks, counts, missing values and distances. Each is made of other operations."""

from __future__ import annotations

import math
from typing import Any

import tensorkit as torch

from ..arguments import Ints, Number, wrap_dim
from ..core import dtypes
from ..core.dispatch import operation
from ..core.dtypes import FLOAT, REAL, WHOLE, check_kind
from ..core.dtypes import dtype as DType
from ..core.tensor import Tensor
from ..quirks.generator import Generator
from .sorting import Found, pair


def _lines(name: str, x: Tensor, dim: int) -> Tensor:
    x = x if x.ndim else x[None]
    if not x.shape[wrap_dim(dim, x.ndim)]:
        raise IndexError(f"{name}(): Expected reduction dim {dim % x.ndim} to have non-zero size.")
    return x


def _taken(name: str, x: Tensor, dim: int, indices: Tensor, keepdim: bool) -> Found:
    found = (x.gather(dim, indices), indices.clone(memory_format=torch.contiguous_format))
    return pair(name, (each if keepdim else each.squeeze(dim).contiguous() for each in found))


@operation()
def kthvalue(input: Tensor, k: int, dim: int = -1, keepdim: bool = False) -> Found:
    """The pair (values, indices) of the `k`-th smallest element along `dim`. The smallest is k=1."""
    x = _lines("kthvalue", input, dim)
    if not 1 <= k <= x.shape[dim]:
        raise RuntimeError(f"kthvalue(): selected number k out of range for dimension {dim % x.ndim}")
    return _taken(
        "kthvalue", x, dim, x.argsort(dim, stable=True).narrow(dim, k - 1, 1), keepdim and input.ndim > 0
    )


@operation()
def mode(input: Tensor, dim: int = -1, keepdim: bool = False) -> Found:
    """The pair (values, indices) of the most common element along `dim`. Of several, it is the smallest."""
    x = _lines("mode", input, dim)
    values, order = x.movedim(dim, -1).sort(stable=True)
    starts_a_run = values != values.roll(1, -1)
    starts_a_run[..., 0] = False
    run = starts_a_run.cumsum(-1)
    lengths = torch.zeros_like(run).scatter_add_(-1, run, torch.ones_like(run))
    last = lengths.cumsum(-1).gather(-1, lengths.argmax(-1, keepdim=True)) - 1
    return _taken("mode", x, dim, order.gather(-1, last).movedim(-1, dim), keepdim and input.ndim > 0)


@operation()
def quantile(
    input: Tensor,
    q: Tensor | float,
    dim: int | None = None,
    keepdim: bool = False,
    *,
    interpolation: str = "linear",
) -> Tensor:
    """The value below which the fraction `q` of the elements lie. 0.5 is the middle."""
    if not input.numel() or input.dtype not in (dtypes.float32, dtypes.float64):
        raise RuntimeError("quantile() input tensor must be non-empty, and either float or double dtype")
    fractions = q if isinstance(q, Tensor) else input.new_full((), q)
    if (
        fractions.dtype is not input.dtype
        or fractions.ndim > 1
        or not ((fractions >= 0) & (fractions <= 1)).all()
    ):
        raise RuntimeError(
            "quantile() q must be in the range [0, 1]: a number, or a 1D tensor of the input's dtype"
        )
    roundings = {
        "linear": torch.floor,
        "lower": torch.floor,
        "midpoint": torch.floor,
        "higher": torch.ceil,
        "nearest": torch.round,
    }
    if interpolation not in roundings:
        raise RuntimeError(
            f"quantile() interpolation must be one of {', '.join(roundings)}, but got {interpolation}"
        )
    if dim is None or not input.ndim:
        lines, kept = input.flatten(), [1] * input.ndim * keepdim
    else:
        lines, kept = input.movedim(dim, -1), list(input.shape)
        kept[dim % input.ndim : dim % input.ndim + 1] = [1] * keepdim
    lines = lines.sort().values
    last = lines.shape[-1] - 1
    ranks = torch.where(lines[..., -1:].isnan(), last, fractions.reshape(-1) * last)
    below = roundings[interpolation](ranks)
    result = lines.gather(-1, below.long())
    if interpolation in ("linear", "midpoint"):
        above = lines.gather(-1, ranks.ceil().long())
        result = result.lerp(above, ranks - below if interpolation == "linear" else 0.5)
    return result.movedim(-1, 0).reshape([*fractions.shape, *kept])


@operation(in_place=True)
def lerp(input: Tensor, end: Tensor, weight: Tensor | Number) -> Tensor:
    """The point that lies the fraction `weight` of the way from `input` to `end`."""
    check_kind("lerp", input.dtype, FLOAT)
    return input + weight * (end - input)


@operation()
def bincount(input: Tensor, weights: Tensor | None = None, minlength: int = 0) -> Tensor:
    """How often each of 0, 1, 2, … occurs in a vector of integers; or the sum of their `weights`."""
    is_whole = input.dtype.kind in WHOLE and input.dtype is not dtypes.bool_
    if input.ndim != 1 or not is_whole or minlength < 0 or (input < 0).any():
        raise RuntimeError("bincount only supports 1-d non-negative integral inputs.")
    if weights is None:
        weights = torch.ones_like(input, dtype=dtypes.int64)
    elif weights.shape != input.shape:
        raise RuntimeError("weights should be 1-d and have the same length as input")
    elif weights.dtype is not dtypes.float32:
        weights = weights.double()
    size = max(int(input.max()) + 1 if len(input) else 0, minlength)
    return weights.new_zeros(size).scatter_add_(0, input.long(), weights)


@operation()
def histc(input: Tensor, bins: int = 100, min: float = 0, max: float = 0) -> Tensor:
    """How many elements fall in each of `bins` equal parts of a range. By default, that is the data's."""
    check_kind("histogram_cpu", input.dtype, FLOAT)
    low, high = (input.min().item(), input.max().item()) if min == max and input.numel() else (min, max)
    low, high = (low - 1, high + 1) if low == high else (low, high)
    if bins <= 0 or not (math.isfinite(high - low) and low < high):
        raise RuntimeError(
            "torch.histc: bins must be > 0, and the range must be finite, with max larger than min"
        )
    inside = input[(input >= low) & (input <= high)]
    ends = input.new_tensor([low, high])
    places = ((inside - ends[0]) * bins / (ends[1] - ends[0])).long().clamp(max=bins - 1)
    return places.bincount(minlength=bins).to(input.dtype)


@operation()
def logsumexp(input: Tensor, dim: Ints, keepdim: bool = False) -> Tensor:
    """`log(sum(exp(x)))`, without overflow."""
    x = input if input.is_floating_point() else input.to(dtypes.default)
    if not x.numel():
        return x.exp().sum(dim, keepdim).log()
    top = x.detach().amax(dim, keepdim=True).nan_to_num(math.nan, 0, 0)
    sums = (x - top).exp().sum(dim, keepdim).log()
    return sums + top.reshape(sums.shape)


@operation(in_place=True)
def nan_to_num(
    input: Tensor, nan: float | None = None, posinf: float | None = None, neginf: float | None = None
) -> Tensor:
    """A copy in which each NaN is 0, and each infinity is the largest number of its sign; or the numbers
    given.
    """
    check_kind("nan_to_num", input.dtype, REAL)
    if not input.is_floating_point():
        return input.clone()
    most = torch.finfo(input.dtype).max
    x = torch.where(input == math.inf, most if posinf is None else posinf, input)
    x = torch.where(input == -math.inf, -most if neginf is None else neginf, x)
    return torch.where(input.isnan(), nan or 0, x)


@operation()
def nansum(
    input: Tensor, dim: Ints | None = None, keepdim: bool = False, *, dtype: DType | None = None
) -> Tensor:
    """`sum`, with every NaN left out."""
    return input.masked_fill(input.isnan(), 0).sum(() if dim is None else dim, keepdim, dtype=dtype)


@operation()
def nanmean(
    input: Tensor, dim: Ints | None = None, keepdim: bool = False, *, dtype: DType | None = None
) -> Tensor:
    """`mean`, with every NaN left out."""
    check_kind("nanmean", input.dtype, FLOAT)
    return nansum(input, dim, keepdim, dtype=dtype) / (~input.isnan()).sum(
        () if dim is None else dim, keepdim
    )


@operation()
def diff(
    input: Tensor, n: int = 1, dim: int = -1, prepend: Tensor | None = None, append: Tensor | None = None
) -> Tensor:
    """Each element minus the one before it, `n` times over."""
    if not input.ndim or n < 0:
        raise RuntimeError("diff expects input to be at least one-dimensional, and n to be non-negative")
    parts = [each for each in (prepend, input, append) if each is not None]
    x = torch.cat(parts, dim) if len(parts) > 1 and n else input
    for _step in range(min(n, x.size(dim))):
        later, earlier = (x.narrow(dim, start, x.shape[dim] - 1) for start in (1, 0))
        x = later ^ earlier if x.dtype is dtypes.bool_ else later - earlier
    return x.clone() if x is input else x


@operation(method=False)
def isin(
    elements: Tensor | Number,
    test_elements: Tensor | Number,
    *,
    assume_unique: bool = False,
    invert: bool = False,
) -> Tensor:
    """True for each of `elements` that occurs in `test_elements`."""
    given: Any = elements if isinstance(elements, Tensor) else test_elements
    x, known = (torch.as_tensor(each, device=given.device).detach() for each in (elements, test_elements))
    if dtypes.bool_ in (x.dtype, known.dtype):
        raise RuntimeError("Unsupported input type encountered for isin(): Bool")
    values, groups = torch.cat([x.flatten(), known.flatten()]).unique(return_inverse=True)
    is_known = torch.zeros_like(values, dtype=dtypes.bool_)
    is_known[groups[x.numel() :]] = True
    found: Tensor = is_known[groups[: x.numel()]].view(x.shape) & ~x.isnan()
    return (~found if invert else found).contiguous()


_MOST_DIFFERENCES = 1 << 20


@operation(method=False)
def cdist(x1: Tensor, x2: Tensor, p: float = 2.0) -> Tensor:
    """The distance from each row of `x1` to each row of `x2`."""
    if min(x1.ndim, x2.ndim) < 2 or x1.shape[-1] != x2.shape[-1] or x1.dtype is not x2.dtype or p < 0:
        raise RuntimeError(
            "cdist needs two matrices with the same dtype and the same number of columns, and p >= 0"
        )
    check_kind("cdist", x1.dtype, FLOAT)
    pieces = x1.split(
        max(1, _MOST_DIFFERENCES // max(1, x2.numel())), -2
    )  # all at once might not fit in memory
    return torch.cat(
        [(rows[..., None, :] - x2[..., None, :, :]).norm(p, -1) for rows in pieces], -2
    ).contiguous()


@operation()
def multinomial(
    input: Tensor, num_samples: int, replacement: bool = False, *, generator: Generator | None = None
) -> Tensor:
    """Draw positions at random from each row, each as often as its weight says."""
    weights = input.detach()
    if weights.ndim not in (1, 2) or not weights.is_floating_point() or not weights.shape[-1]:
        raise RuntimeError("prob_dist must be 1 or 2 dim, of floating-point dtype")
    if num_samples <= 0 or (not replacement and num_samples > weights.shape[-1]):
        raise RuntimeError(
            "cannot sample n_sample <= 0 samples, or n_sample > prob_dist.size(-1) without replacement"
        )
    if not (weights.isfinite().all() and (weights >= 0).all() and (weights.sum(-1) > 0).all()):
        raise RuntimeError(
            "invalid multinomial distribution (an element is inf, nan or < 0, or the sum is 0)"
        )
    if num_samples == 1 or not replacement:  # a race, in which each position's time is random
        uniform = torch.empty_like(weights, dtype=dtypes.float64).uniform_(generator=generator)
        return (weights / -(-uniform).log1p().to(weights.dtype)).topk(num_samples).indices
    uniform = torch.rand(
        *weights.shape[:-1], num_samples, generator=generator, dtype=dtypes.float64, device=input.device
    )
    edges = weights.cumsum(-1)
    edges = edges / edges[..., -1:]
    low, high = (
        torch.zeros_like(uniform, dtype=dtypes.int64),
        torch.full_like(uniform, edges.shape[-1] - 1, dtype=dtypes.int64),
    )
    for _step in range(edges.shape[-1].bit_length()):  # a binary search
        middle = (low + high) // 2
        is_later = edges.gather(-1, middle) < uniform
        low, high = torch.where(is_later, middle + 1, low), torch.where(is_later, high, middle)
    return low


@operation()
def hypot(input: Tensor, other: Tensor) -> Tensor:
    """The length of the vector (input, other), element by element."""
    return torch.stack(torch.broadcast_tensors(input, other)).norm(2, 0)


@operation(in_place=True)
def addcmul(input: Tensor, tensor1: Tensor, tensor2: Tensor, *, value: Number = 1) -> Tensor:
    """`input + value * tensor1 * tensor2`."""
    return input + value * tensor1 * tensor2


@operation(in_place=True)
def addcdiv(input: Tensor, tensor1: Tensor, tensor2: Tensor, *, value: Number = 1) -> Tensor:
    """`input + value * tensor1 / tensor2`."""
    check_kind("addcdiv", torch.result_type(tensor1, tensor2), FLOAT)
    return input + value * tensor1 / tensor2


@operation()
def dist(input: Tensor, other: Tensor, p: float = 2) -> Tensor:
    """The distance between two tensors: the `norm` of their difference."""
    return (input - other).norm(p)


@operation()
def cov(input: Tensor, *, correction: int = 1) -> Tensor:
    """How each pair of variables varies together. Each row is a variable, so transpose a table first."""
    if input.ndim > 2:
        raise RuntimeError("cov(): expected input to have two or fewer dimensions")
    x = input if input.ndim == 2 else input.reshape(1, -1)
    centred = x - x.sum(1, keepdim=True) / x.shape[1]
    return (centred @ centred.t() / max(x.shape[1] - correction, 0)).squeeze()


@operation()
def corrcoef(input: Tensor) -> Tensor:
    """`cov`, on a scale from -1 to 1."""
    together = cov(input)
    if not together.ndim:
        return together / together
    spread = together.diagonal().sqrt()
    return (together / spread[:, None] / spread).clamp(-1, 1)
