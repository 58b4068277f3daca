"""Reductions: many elements become one. The dimensions named by `dim` are the ones that disappear."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from .. import dtypes
from ..arguments import Ints, flag, integer, integers, is_given, number, wrap_dims
from ..dtypes import dtype as DType
from ..errors import explained
from ..i18n import _
from ..layout import Shape, remember
from ..memory import Array
from .core import FRACTIONAL, REAL, WHOLE, adopt, cast, check_kind, operation, values, working
from .summing import total, widest
from .write import accepts_out

if TYPE_CHECKING:
    from .._tensor import Tensor


def reduced_dims(x: Tensor, dim: Ints | None) -> Shape:
    return _reduction(x._layout.shape, _plain(dim), False)[0]


def reduced_shape(x: Tensor, dims: Shape, keepdim: bool) -> Shape:
    return _reduction(x._layout.shape, dims, flag(keepdim, "keepdim"))[1]


def _plain(dim: Ints | None) -> Shape:
    return () if dim is None else integers(dim, "dim")


@remember
def _reduction(shape: Shape, given: Shape, keepdim: bool) -> tuple[Shape, Shape]:
    """The dimensions that are reduced, and the shape that is left. None given means all."""
    dims = wrap_dims(given, len(shape))
    if not (dims and shape):
        dims = tuple(range(len(shape)))
    if keepdim:
        return dims, tuple(1 if dim in dims else size for dim, size in enumerate(shape))
    return dims, tuple(size for dim, size in enumerate(shape) if dim not in dims)


def reduce(
    x: Tensor, dim: Ints | None, keepdim: bool, result: DType, compute: Callable[[Array, Shape], Array]
) -> Tensor:
    """The one path that every reduction takes. `compute` gets the values and the dimensions."""
    dims, shape = _reduction(x._layout.shape, _plain(dim), flag(keepdim, "keepdim"))
    return adopt(compute(values(x), dims).reshape(shape), result, x._storage.memory)


def for_totals(x: Tensor, requested: DType | None) -> tuple[Tensor, DType]:
    """Sums and products of any integers are int64, unless a dtype is asked for."""
    if requested is None:
        return x, dtypes.int64 if x._dtype.kind in WHOLE else x._dtype
    result = dtypes.chosen(requested, x._dtype)
    return x.to(result), result


class _LeftOut:
    def __repr__(self) -> str:
        return "None"


_NO_DIM: Any = _LeftOut()  # PyTorch takes `sum(dim=None, keepdim=True)`, but not `sum(keepdim=True)`


def _given_dim(name: str, dim: Any, keepdim: bool) -> Any:
    if dim is not _NO_DIM:
        return dim
    if keepdim:
        raise TypeError(f"{name}() received an invalid combination of arguments: keepdim needs a dim")
    return None


def _count(array: Array, dims: Shape) -> int:
    return math.prod(map(array.shape.__getitem__, dims))


@accepts_out
def sum(
    input: Tensor, dim: Ints | None = _NO_DIM, keepdim: bool = False, *, dtype: DType | None = None
) -> Tensor:
    """The sum of all elements, or along `dim`. With `keepdim`, that dimension stays, with size 1."""
    x, result = for_totals(input, dtype)
    return reduce(x, _given_dim("sum", dim, keepdim), keepdim, result, total)


@accepts_out
def prod(input: Tensor, dim: int = _NO_DIM, keepdim: bool = False, *, dtype: DType | None = None) -> Tensor:
    """The product of all elements, or along `dim`."""
    x, result = for_totals(input, dtype)
    axis = _given_dim("prod", dim if dim is _NO_DIM else integer(dim, "dim"), keepdim)
    return reduce(x, axis, keepdim, result, lambda a, dims: a.prod(dims, working(result).numpy))


def _require_fractions(name: str, element: DType) -> None:
    if element.kind not in FRACTIONAL:
        raise explained(
            RuntimeError(
                f"{name}(): could not infer output dtype. Input dtype must be either a floating point "
                f"or complex dtype. Got: {element.legacy_name}"
            ),
            _("The result may not be a whole number. Convert to floating point first: x.float().{name}()"),
            name=name,
        )


@accepts_out
def mean(
    input: Tensor, dim: Ints | None = _NO_DIM, keepdim: bool = False, *, dtype: DType | None = None
) -> Tensor:
    """The average of all elements, or along `dim`. The dtype must be a floating-point one."""
    result = dtypes.chosen(dtype, input._dtype)
    _require_fractions("mean", result)
    x = input if dtype is None else input.to(working(result))
    dim = _given_dim("mean", dim, keepdim)
    return reduce(x, dim, keepdim, result, lambda a, dims: total(a, dims) / _count(a, dims))


def _spread(
    name: str, x: Tensor, dim: Any, unbiased: bool | None, keepdim: bool, correction: float | None
) -> Tensor:
    if isinstance(dim, bool):  # `x.var(False)` means `unbiased=False`
        dim, unbiased = None, dim
    if unbiased is not None and correction is not None:
        raise TypeError(f"{name}() takes unbiased or correction, not both")
    if correction is None:
        correction = 1 if unbiased is None or flag(unbiased, "unbiased") else 0
    lost = number(correction, "correction")
    _require_fractions(name, x._dtype)

    def compute(a: Array, dims: Shape) -> Array:
        count = _count(a, dims)
        deviations = a.astype(widest(a))  # a square can overflow float32
        deviations -= total(deviations, dims) / count
        sizes = np.abs(deviations) if x.is_complex() else deviations
        variance = total(sizes, dims, of_squares=True) / max(0, count - lost)
        return np.sqrt(variance) if name == "std" else variance

    return reduce(x, dim, keepdim, dtypes.to_real(x._dtype), compute)


@accepts_out
def var(
    input: Tensor,
    dim: Ints | None = None,
    unbiased: bool | None = None,
    keepdim: bool = False,
    *,
    correction: float | None = None,
) -> Tensor:
    """The variance. It divides by n - 1, where NumPy divides by n; `correction=0` gives NumPy's."""
    return _spread("var", input, dim, unbiased, keepdim, correction)


@accepts_out
def std(
    input: Tensor,
    dim: Ints | None = None,
    unbiased: bool | None = None,
    keepdim: bool = False,
    *,
    correction: float | None = None,
) -> Tensor:
    """The standard deviation: the square root of `var`."""
    return _spread("std", input, dim, unbiased, keepdim, correction)


@operation
def std_mean(
    input: Tensor,
    dim: Ints | None = None,
    unbiased: bool | None = None,
    keepdim: bool = False,
    *,
    correction: float | None = None,
) -> tuple[Tensor, Tensor]:
    """Both `std` and `mean`."""
    spread = _spread("std", input, dim, unbiased, keepdim, correction)
    return spread, mean(input, None if isinstance(dim, bool) else dim, keepdim)


def check_has_elements(name: str, x: Tensor, dim: Ints | None, kind: type[Exception] = RuntimeError) -> None:
    """Nothing has no largest element."""
    if 0 not in x._layout.shape:
        return
    if not is_given(dim):
        raise kind(
            f"{name}(): Expected reduction dim to be specified for input.numel() == 0. "
            "Specify the reduction dim with the 'dim' argument."
        )
    for each in reduced_dims(x, dim):
        if not x.shape[each]:
            raise IndexError(f"{name}(): Expected reduction dim {each} to have non-zero size.")


def extreme(name: Literal["max", "min"], x: Tensor, dim: Ints | None, keepdim: bool) -> Tensor:
    check_has_elements(name, x, dim)
    check_kind(name, x._dtype, REAL)
    return reduce(x, dim, keepdim, x._dtype, lambda a, dims: getattr(a, name)(dims))


@accepts_out
def amax(input: Tensor, dim: Ints | None = None, keepdim: bool = False) -> Tensor:
    """The largest value, over all elements or along one or more dimensions."""
    return extreme("max", input, dim, keepdim)


@accepts_out
def amin(input: Tensor, dim: Ints | None = None, keepdim: bool = False) -> Tensor:
    """The smallest value, over all elements or along one or more dimensions."""
    return extreme("min", input, dim, keepdim)


def _truth(x: Tensor, dim: Ints | None, keepdim: bool, test: Callable[..., Array]) -> Tensor:
    result = dtypes.uint8 if x._dtype is dtypes.uint8 else dtypes.bool_
    if dim is not None and not is_given(dim):  # here, unlike in `sum`, no dimensions means none
        return adopt(values(x) != 0, result, x._memory)
    return reduce(x, dim, keepdim, result, lambda a, dims: test(cast(a, dtypes.bool_), dims))


@accepts_out
def any(input: Tensor, dim: Ints | None = None, keepdim: bool = False) -> Tensor:
    """Whether at least one element is true (not zero), over all elements or along `dim`."""
    return _truth(input, dim, keepdim, np.any)


@accepts_out
def all(input: Tensor, dim: Ints | None = None, keepdim: bool = False) -> Tensor:
    """Whether every element is true (not zero), over all elements or along `dim`."""
    return _truth(input, dim, keepdim, np.all)


@operation
def count_nonzero(input: Tensor, dim: Ints | None = None) -> Tensor:
    """How many elements are not zero."""
    return reduce(input, dim, False, dtypes.int64, lambda a, dims: cast(a, dtypes.bool_).sum(dims))


@accepts_out
def norm(
    input: Tensor,
    p: float | str | None = "fro",
    dim: Ints | None = None,
    keepdim: bool = False,
    *,
    dtype: DType | None = None,
) -> Tensor:
    """The length `sum(abs(x) ** p) ** (1 / p)`. By default p is 2: the ordinary, straight-line length."""
    if isinstance(p, str) and p != "fro":
        raise RuntimeError(f"norm: p must be a number or 'fro', not {p!r}")
    order = 2 if p in (None, "fro") else number(p, "p")
    _require_fractions("norm", input._dtype)
    x = input.to(dtype=dtype)
    _require_fractions("norm", x._dtype)
    if (order < 0 or order == math.inf) and not _count(x, reduced_dims(x, dim)):
        raise RuntimeError(f"cannot compute the {order} norm on an empty tensor")

    def compute(a: Array, dims: Shape) -> Array:
        if order and _count(a, dims) == 1:  # its square might overflow, but it is its own length
            return np.abs(a)
        if order == 2:
            return np.sqrt(total(np.abs(a) if x.is_complex() else a, dims, of_squares=True))
        sizes = np.abs(a)
        if math.isinf(order):
            return sizes.max(dims) if order > 0 else sizes.min(dims)
        if order == 0:
            return (sizes != 0).sum(dims)
        return total(sizes**order, dims) ** (1 / order)

    return reduce(x, dim, keepdim, dtypes.to_real(x._dtype), compute)
