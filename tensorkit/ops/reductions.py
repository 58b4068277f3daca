"""Reductions: many elements become one. The dimensions named by `dim` are the ones that disappear."""

from __future__ import annotations

import math
from functools import partial
from typing import Any

import numpy as np

from ..arguments import Ints, is_given, number, wrap_dim, wrap_dims
from ..core import dtypes
from ..core.dispatch import named, operation
from ..core.dtypes import FLOAT, FRACTIONAL, REAL, WHOLE, Array, check_kind, working
from ..core.dtypes import dtype as DType
from ..core.layout import Shape
from ..core.plans import Call, Compute, Kernel, Plan, uninitialised
from ..core.sketch import Sketch
from ..errors import explained
from ..i18n import _
from ..quirks.summing import product, total, widest


def reduced_dims(ndim: int, dim: Ints | None) -> Shape:
    """None given means all."""
    dims = () if dim is None or dim is NO_DIM else wrap_dims(dim, ndim)
    return dims if dims and ndim else tuple(range(ndim))


def reduced_shape(shape: Shape, dims: Shape, keepdim: bool) -> Shape:
    return tuple(1 if dim in dims else size for dim, size in enumerate(shape) if keepdim or dim not in dims)


def reduce(
    x: Sketch, dim: Any, keepdim: bool, dtype: DType, kernel: Kernel, *, in_blocks: bool = False
) -> Plan:
    """The plan of every reduction. In blocks, `kernel(dims, array)` must keep `dims` at size 1."""
    if dim is NO_DIM and keepdim:
        raise TypeError("received an invalid combination of arguments: keepdim needs a dim")
    dims = reduced_dims(x.ndim, dim)
    result = x.new(reduced_shape(x.shape, dims, keepdim), dtype)
    return Compute(partial(kernel, dims), [x.widened()], result, whole=dims if in_blocks else None)


class _LeftOut:
    def __repr__(self) -> str:
        return "None"


NO_DIM: Any = _LeftOut()  # PyTorch takes `sum(dim=None, keepdim=True)`, but not `sum(keepdim=True)`


def _reduces_rows(x: Sketch, dim: Any) -> bool:
    """Whether the neighbours in memory are reduced. NumPy is quick enough the other way, without blocks."""
    return 1 in [x.stride[each] for each in reduced_dims(x.ndim, dim)]


def _for_totals(x: Sketch, dtype: DType | None) -> tuple[Sketch, DType]:
    """Sums and products of any integers are int64, unless a dtype is asked for."""
    return (x.cast(dtype), dtype) if dtype else (x, dtypes.int64 if x.dtype.kind in WHOLE else x.dtype)


def _count(array: Array | Sketch, dims: Shape) -> int:
    return math.prod(map(array.shape.__getitem__, dims))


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


@operation(out=True)
def sum(
    input: Sketch, dim: Ints | None = NO_DIM, keepdim: bool = False, *, dtype: DType | None = None
) -> Plan:
    """The sum of all elements, or along `dim`. With `keepdim`, that dimension stays, with size 1."""
    x, result = _for_totals(input, dtype)
    return reduce(
        x,
        dim,
        keepdim,
        result,
        lambda dims, a: total(a, dims),
        in_blocks=result.kind in WHOLE and _reduces_rows(x, dim),
    )


@operation(out=True)
def prod(input: Sketch, dim: int = NO_DIM, keepdim: bool = False, *, dtype: DType | None = None) -> Plan:
    """The product of all elements, or along `dim`."""
    x, result = _for_totals(input, dtype)
    return reduce(
        x,
        dim,
        keepdim,
        result,
        lambda dims, a: product(a, dims, working(result).numpy),
        in_blocks=_reduces_rows(x, dim),
    )


@operation(out=True)
def mean(
    input: Sketch, dim: Ints | None = NO_DIM, keepdim: bool = False, *, dtype: DType | None = None
) -> Plan:
    """The average of all elements, or along `dim`. The dtype must be a floating-point one."""
    result = dtype or input.dtype
    _require_fractions("mean", result)
    return reduce(
        input.cast(working(result)), dim, keepdim, result, lambda dims, a: total(a, dims) / _count(a, dims)
    )


def _declare_spread(name: str, doc: str) -> None:
    has_mean = name == "std_mean"

    @operation(
        method=not has_mean, out=not has_mean, returns="tuple[Tensor, Tensor]" if has_mean else "Tensor"
    )
    @named(name, doc)
    def function(
        input: Sketch,
        dim: Ints | None = None,
        unbiased: bool | None = None,
        keepdim: bool = False,
        *,
        correction: float | None = None,
    ) -> Plan:
        if isinstance(dim, bool):  # `x.var(False)` means `unbiased=False`
            dim, unbiased = None, dim
        if unbiased is not None and correction is not None:
            raise TypeError(f"{name}() takes unbiased or correction, not both")
        lost = int(unbiased is not False) if correction is None else correction
        _require_fractions(name.removesuffix("_mean"), input.dtype)

        def kernel(dims: Shape, a: Array) -> Array:
            count = _count(a, dims)
            deviations = a.astype(widest(a))  # a square can overflow float32
            deviations -= total(deviations, dims) / count
            sizes = np.abs(deviations) if input.dtype.is_complex else deviations
            variance = total(sizes, dims, of_squares=True) / max(0, count - lost)
            return variance if name == "var" else np.sqrt(variance)

        plans = [reduce(input, dim, keepdim, dtypes.to_real(input.dtype), kernel), mean(input, dim, keepdim)]
        return Call(lambda operands: tuple(each.run(operands) for each in plans)) if has_mean else plans[0]


_declare_spread(
    "var", "The variance. It divides by n - 1, where NumPy divides by n; `correction=0` gives NumPy's."
)
_declare_spread("std", "The standard deviation: the square root of `var`.")
_declare_spread("std_mean", "Both `std` and `mean`.")


def check_has_elements(name: str, x: Sketch, dim: Ints | None, kind: type[Exception] = RuntimeError) -> None:
    """Without any element, there is no largest one."""
    if not x.numel and not is_given(dim):
        raise kind(
            f"{name}(): Expected reduction dim to be specified for input.numel() == 0. "
            "Specify the reduction dim with the 'dim' argument."
        )
    for each in reduced_dims(x.ndim, dim):
        if not x.shape[each]:
            raise IndexError(f"{name}(): Expected reduction dim {each} to have non-zero size.")


def extreme(name: str, x: Sketch, dim: Ints | None, keepdim: bool) -> Plan:
    check_has_elements(name, x, None if dim is NO_DIM else dim)
    check_kind(name, x.dtype, REAL)
    return reduce(
        x,
        dim,
        keepdim,
        x.dtype,
        lambda dims, a: getattr(a, name)(dims, keepdims=True),
        in_blocks=_reduces_rows(x, dim),
    )


@operation(out=True)
def amax(input: Sketch, dim: Ints | None = None, keepdim: bool = False) -> Plan:
    """The largest value, over all elements or along one or more dimensions."""
    return extreme("max", input, dim, keepdim)


@operation(out=True)
def amin(input: Sketch, dim: Ints | None = None, keepdim: bool = False) -> Plan:
    """The smallest value, over all elements or along one or more dimensions."""
    return extreme("min", input, dim, keepdim)


def _truth(name: str, x: Sketch, dim: Ints | None, keepdim: bool) -> Plan:
    result = dtypes.uint8 if x.dtype is dtypes.uint8 else dtypes.bool_
    if dim is not None and not is_given(dim):  # here, unlike in `sum`, no dimensions means none
        return Compute(lambda a: a != 0, [x.widened()], x.new(x.shape, result))
    return reduce(x.cast(dtypes.bool_), dim, keepdim, result, lambda dims, a: getattr(a, name)(dims))


@operation(out=True)
def any(input: Sketch, dim: Ints | None = None, keepdim: bool = False) -> Plan:
    """Whether at least one element is true (not zero), over all elements or along `dim`."""
    return _truth("any", input, dim, keepdim)


@operation(out=True)
def all(input: Sketch, dim: Ints | None = None, keepdim: bool = False) -> Plan:
    """Whether every element is true (not zero), over all elements or along `dim`."""
    return _truth("all", input, dim, keepdim)


@operation()
def count_nonzero(input: Sketch, dim: Ints | None = None) -> Plan:
    """How many elements are not zero."""
    return sum(input.cast(dtypes.bool_), dim)


@operation(out=True)
def norm(
    input: Sketch,
    p: float | str | None = "fro",
    dim: Ints | None = None,
    keepdim: bool = False,
    *,
    dtype: DType | None = None,
) -> Plan:
    """The length `sum(abs(x) ** p) ** (1 / p)`. By default p is 2: the ordinary, straight-line length."""
    if isinstance(p, str) and p != "fro":
        raise RuntimeError(f"norm: p must be a number or 'fro', not {p!r}")
    order = 2 if p in (None, "fro") else number(p, "p")
    _require_fractions("norm", input.dtype)
    x = input.cast(dtype or input.dtype)
    _require_fractions("norm", x.dtype)
    if (order < 0 or order == math.inf) and not _count(x, reduced_dims(x.ndim, dim)):
        raise RuntimeError(f"cannot compute the {order} norm on an empty tensor")

    def kernel(dims: Shape, a: Array) -> Array:
        if order and _count(a, dims) == 1:  # its square might overflow, but it is its own length
            return np.abs(a)
        if order == 2:
            return np.sqrt(total(np.abs(a) if x.dtype.is_complex else a, dims, of_squares=True))
        sizes = np.abs(a)
        if math.isinf(order):
            return sizes.max(dims) if order > 0 else sizes.min(dims)
        if order == 0:
            return (sizes != 0).sum(dims)
        return total(sizes**order, dims) ** (1 / order)

    return reduce(x, dim, keepdim, dtypes.to_real(x.dtype), kernel)


def _along(x: Sketch, dim: int, dtype: DType, kernel: Kernel) -> Plan:
    """Work on each line of elements by itself, and keep the shape."""
    axis, result = wrap_dim(dim, x.ndim), x.new(x.shape, dtype)
    if not x.numel:
        return uninitialised(result)
    return Compute(lambda a: kernel(a, axis), [x.widened().as_line()], result, whole=[axis])


@operation(out=True, in_place=True)
def cumsum(input: Sketch, dim: int, *, dtype: DType | None = None) -> Plan:
    """The running total along `dim`."""
    x, result = _for_totals(input, dtype)
    return _along(x, dim, result, lambda a, axis: a.cumsum(axis, widest(a)))


@operation(out=True, in_place=True)
def cumprod(input: Sketch, dim: int, *, dtype: DType | None = None) -> Plan:
    """The running product along `dim`."""
    x, result = _for_totals(input, dtype)
    return _along(x, dim, result, lambda a, axis: a.cumprod(axis, widest(a)))


def _softmax(a: Array, axis: int) -> Array:
    weights = a - a.max(axis, keepdims=True)  # shifted, so that exp can't overflow
    np.exp(weights, out=weights)
    weights /= total(weights, (axis,)).astype(a.dtype, copy=False)
    return weights


@operation(out=True)
def softmax(input: Sketch, dim: int, dtype: DType | None = None) -> Plan:
    """Turn scores into probabilities that add up to 1 along `dim`."""
    x = input.cast(dtype or input.dtype)
    if x.numel:
        check_kind("softmax", x.dtype, FLOAT)
    return _along(x, dim, x.dtype, _softmax)


def _log_softmax(a: Array, axis: int) -> Array:
    if not a.size:
        return a.copy()
    shifted = a - a.max(axis, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis, keepdims=True))


@operation()
def log_softmax(input: Sketch, dim: int, dtype: DType | None = None) -> Plan:
    """The logarithm of `softmax`, accurate even where a probability is too small for a float."""
    x = input.cast(dtype or input.dtype)
    if x.numel:
        check_kind("log_softmax", x.dtype, FLOAT)
    return _along(x, dim, x.dtype, _log_softmax)
