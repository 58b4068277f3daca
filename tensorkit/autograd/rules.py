"""One rule for each operation that isn't made of others.

    rule("mul", input=lambda grad, other: grad * other, other=lambda grad, input: grad * input)

For each input, a step turns `grad`, the gradient of the result, into the gradient of that input. A step
names what else it needs, and only that is saved: any argument of the operation, its `result` or `results`,
the `shape` and `layout` of its input, or the whole `call`. Broadcasts, casts and moves are undone for it.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import tensorkit as torch

from ..arguments import integers, wrap_dim
from ..core.tensor import Tensor
from ..nn.losses import right_classes
from .writes import through_slots

_NAMES_OF_TENSORS = "input other result results mat1 mat2 vec tensor exponent mask condition index indices"
_TENSORS = {*_NAMES_OF_TENSORS.split(), "operands", "target", "min", "max", "A"}


class Step(NamedTuple):
    function: Callable[..., Tensor]
    needs: tuple[str, ...]
    saves: bool  # whether it keeps a tensor, which the first `backward` lets go of


class Rule(NamedTuple):
    kind: str | Callable[[dict[str, Any]], str]  # PyTorch's name for the node
    steps: dict[str, Step]

    def inputs(self, given: dict[str, Any]) -> list[tuple[Any, Step, int]]:
        """Each input with its step. In a list of tensors, each has its `place`."""
        found = []
        for name, step in self.steps.items():
            value = given.get(name)
            if name in ("tensors", "operands"):
                parts = given[name] = tuple(value[0] if isinstance(value[0], list | tuple) else value)  # type: ignore[index,arg-type]
                given["shapes"] = [x.shape for x in parts]
                found += [(x, step, place) for place, x in enumerate(parts)]
            elif value is not None:
                found.append((value, step, 0))
        return found


RULES: dict[str, Rule] = {}


def rule(names: str, kind: Any = "", /, **steps: Callable[..., Tensor]) -> None:
    """By default, the node of `masked_select` is called MaskedSelectBackward0."""
    for name in names.split():
        made = {}
        for input, step in steps.items():
            needs = step.__code__.co_varnames[1 : step.__code__.co_argcount]
            made[input] = Step(step, needs, not _TENSORS.isdisjoint(needs))
        RULES[name] = Rule(kind or name.title().replace("_", "") + "Backward0", made)


def same(grad: Tensor) -> Tensor:
    return grad


def nothing(grad: Tensor) -> Tensor:
    return torch.zeros_like(grad)


def _is_number(given: dict[str, Any], name: str) -> bool:
    return not isinstance(given.get(name), Tensor)


# Arithmetic
def _times(x: Tensor, factor: Any) -> Tensor:
    return x if factor == 1 else x * factor


def _quotient(grad: Tensor, other: Any, rounding_mode: str | None) -> Tensor:
    return nothing(grad) if rounding_mode else grad / other


def _divisor(grad: Tensor, input: Any, other: Tensor, rounding_mode: str | None) -> Tensor:
    return nothing(grad) if rounding_mode else -grad * (input / other / other)


def _base(grad: Tensor, input: Tensor, exponent: Any) -> Tensor:
    if not isinstance(exponent, Tensor):
        return (
            grad * (exponent * (input if exponent == 2 else input ** (exponent - 1)))
            if exponent
            else nothing(grad)
        )
    return torch.where(exponent == 0, 0, grad * exponent * input ** (exponent - 1))


def _exponent(grad: Tensor, input: Any, exponent: Tensor, result: Tensor) -> Tensor:
    base = torch.as_tensor(input, dtype=result.dtype, device=result.device)
    return grad * torch.where((base == 0) & (exponent >= 0), 0, result * base.log())


def _larger(grad: Tensor, input: Tensor, other: Tensor) -> Tensor:
    """At a tie, each side gets half."""
    return torch.where(input == other, grad / 2, grad).masked_fill(input < other, 0)


def _clamped(grad: Tensor, input: Tensor, min: Any, max: Any) -> Tensor:
    is_free: Any = (True if min is None else input >= min) & (True if max is None else input <= max)
    return torch.where(is_free, grad, 0)


rule("add", input=same, other=lambda grad, alpha: _times(grad, alpha))
rule(
    "sub",
    lambda given: "RsubBackward1" if _is_number(given, "input") else "SubBackward0",
    input=same,
    other=lambda grad, alpha: grad * -alpha,
)
rule("mul", input=lambda grad, other: grad * other, other=lambda grad, input: grad * input)
rule("div", lambda given: f"DivBackward{2 if given['rounding_mode'] else 0}", input=_quotient, other=_divisor)
rule(
    "pow",
    lambda given: (
        f"PowBackward{2 if _is_number(given, 'input') else 0 if _is_number(given, 'exponent') else 1}"
    ),
    input=_base,
    exponent=_exponent,
)
rule("square", "PowBackward0", input=lambda grad, input: grad * (2 * input))
rule(
    "remainder",
    lambda given: f"RemainderBackward{0 if _is_number(given, 'other') else 1}",
    input=same,
    other=lambda grad, input, other: -grad * (input // other),
)
rule(
    "fmod",
    lambda given: f"FmodBackward{0 if _is_number(given, 'other') else 1}",
    input=same,
    other=lambda grad, input, other: -grad * input.div(other, rounding_mode="trunc"),
)
rule(
    "atan2",
    input=lambda grad, input, other: grad * other * _over_square(input, other),
    other=lambda grad, input, other: -grad * input * _over_square(input, other),
)
rule("maximum", input=_larger, other=lambda grad, input, other: _larger(grad, other, input))
rule("minimum", input=lambda grad, input, other: _larger(grad, other, input), other=_larger)
rule(
    "clamp",
    lambda given: f"ClampBackward{int(_is_number(given, 'min') and _is_number(given, 'max'))}",
    input=_clamped,
    min=lambda grad, input, min, max: torch.where(
        (input < min) & (True if max is None else min < max), grad, 0
    ),
    max=lambda grad, input, min, max: torch.where(
        (input > max) | (False if min is None else max < min), grad, 0
    ),
)
rule(
    "where",
    input=lambda grad, condition: torch.where(condition, grad, 0),
    other=lambda grad, condition: torch.where(condition, 0, grad),
)


def _over_square(a: Tensor, b: Tensor) -> Tensor:
    square = a * a + b * b
    return torch.where(square == 0, 0, 1 / square)


# Functions of one tensor
rule("neg", input=lambda grad: -grad)
rule("abs", input=lambda grad, input: grad * input.sign())
rule("relu", input=lambda grad, result: torch.where(result <= 0, 0, grad))
rule("sqrt", input=lambda grad, result: grad / (2 * result))
rule("rsqrt", input=lambda grad, result: -0.5 * grad * result**3)
rule("reciprocal", input=lambda grad, result: -grad * (result * result))
rule("exp", input=lambda grad, result: grad * result)
rule("exp2", input=lambda grad, result: grad * result * math.log(2))
rule("expm1", input=lambda grad, result: grad * (result + 1))
rule("log", input=lambda grad, input: grad / input)
rule("log2", input=lambda grad, input: grad / (input * math.log(2)))
rule("log10", input=lambda grad, input: grad / (input * math.log(10)))
rule("log1p", "Log1PBackward0", input=lambda grad, input: grad / (input + 1))
rule("sin", input=lambda grad, input: grad * input.cos())
rule("cos", input=lambda grad, input: -grad * input.sin())
rule("tan", input=lambda grad, result: grad * (1 + result * result))
rule("asin", input=lambda grad, input: grad * (1 - input * input).rsqrt())
rule("acos", input=lambda grad, input: -grad * (1 - input * input).rsqrt())
rule("atan", input=lambda grad, input: grad / (1 + input * input))
rule("sinh", input=lambda grad, input: grad * input.cosh())
rule("cosh", input=lambda grad, input: grad * input.sinh())
rule("tanh", input=lambda grad, result: grad * (1 - result * result))
rule("asinh", input=lambda grad, input: grad * (input * input + 1).rsqrt())
rule("acosh", input=lambda grad, input: grad * (input * input - 1).rsqrt())
rule("atanh", input=lambda grad, input: grad / (1 - input * input))
rule("sigmoid", input=lambda grad, result: grad * (1 - result) * result)
rule("erf", input=lambda grad, input: grad * (-input * input).exp() * (2 / math.sqrt(math.pi)))
rule("deg2rad", input=lambda grad: grad.deg2rad())
rule("rad2deg", input=lambda grad: grad.rad2deg())
rule("sign floor ceil trunc round", input=nothing)
rule("frac clone", input=same)
rule("contiguous", "CloneBackward0", input=same)
rule("_converted half bfloat16 float double", "ToCopyBackward0", input=same)


# Reductions
def _dims(shape: tuple[int, ...], dim: Any) -> list[int]:
    listed = () if dim is None or isinstance(dim, bool) or not shape else integers(dim, "dim")
    return [wrap_dim(each, len(shape)) for each in listed] or list(range(len(shape)))


def _spread(x: Tensor, shape: tuple[int, ...], dim: Any) -> Tensor:
    """The result of a reduction, copied back over the elements that it came from."""
    dims = _dims(shape, dim)
    return (
        x.reshape([1 if each in dims else size for each, size in enumerate(shape)]) if x.ndim else x
    ).expand(shape)


def _count(shape: tuple[int, ...], dim: Any) -> int:
    return math.prod(shape[each] for each in _dims(shape, dim))


def _shared_by_ties(grad: Tensor, input: Tensor, result: Tensor, dim: Any) -> Tensor:
    winners = input == _spread(result, input.shape, dim)
    return _spread(grad, input.shape, dim) / winners.sum(_dims(input.shape, dim), keepdim=True) * winners


def _to_indices(grad: Tensor, shape: tuple[int, ...], results: Any, dim: int) -> Tensor:
    indices = results[1]
    if grad.ndim < len(shape):
        grad, indices = grad.unsqueeze(dim), indices.unsqueeze(dim)
    return grad.new_zeros(shape).scatter_add_(dim, indices, grad)


def _variance(grad: Tensor, input: Tensor, dim: Any, unbiased: Any, correction: Any) -> Tensor:
    unbiased = dim if isinstance(dim, bool) else unbiased
    freedom = _count(input.shape, dim) - (unbiased is not False if correction is None else correction)
    centred = input - input.mean(_dims(input.shape, dim), keepdim=True)
    return _spread(grad, input.shape, dim) * 2 * centred / max(freedom, 0)


def _deviation(
    grad: Tensor, input: Tensor, result: Tensor, dim: Any, unbiased: Any, correction: Any
) -> Tensor:
    return _variance((grad / (2 * result)).masked_fill(result == 0, 0), input, dim, unbiased, correction)


def _norm(grad: Tensor, input: Tensor, result: Tensor, p: Any, dim: Any) -> Tensor:
    p, length = 2 if p in ("fro", None) else p, _spread(result, input.shape, dim)
    if math.isinf(p):
        return input.sign() * _shared_by_ties(grad, input.abs(), result, dim)
    slope = input.sign() * (input.abs() / length) ** (p - 1) * bool(p)
    return _spread(grad, input.shape, dim) * torch.where((length == 0) | (input == 0), 0, slope)


def _others_product(grad: Tensor, input: Tensor, dim: Any) -> Tensor:
    """The product of all the other elements. Dividing the result would fail at a zero."""
    x = input.flatten() if dim is None or not input.ndim else input.movedim(dim, -1)
    ones = torch.ones_like(x[..., :1])
    before, after = (torch.cat([ones, each[..., :-1]], -1).cumprod(-1) for each in (x, x.flip(-1)))
    others = before * after.flip(-1)
    return _spread(grad, input.shape, dim) * (
        others.view(input.shape) if dim is None or not input.ndim else others.movedim(-1, dim)
    )


def _totals_from_the_end(grad: Tensor, dim: int) -> Tensor:
    return grad.flip(dim).cumsum(dim).flip(dim)


def _running_product(grad: Tensor, input: Tensor, result: Tensor, dim: int) -> Tensor:
    is_zero = input == 0
    is_first_zero = is_zero & (is_zero.cumsum(dim) == 1)
    at_zero = _totals_from_the_end(grad * input.masked_fill(is_first_zero, 1).cumprod(dim), dim)
    return torch.where(is_zero, at_zero * is_first_zero, _totals_from_the_end(grad * result, dim) / input)


def _numbered(name: str) -> Callable[[dict[str, Any]], str]:
    return lambda given: f"{name}Backward{int(given['dim'] is not None)}"


rule("sum", _numbered("Sum"), input=lambda grad, shape, dim: _spread(grad, shape, dim))
rule("mean", _numbered("Mean"), input=lambda grad, shape, dim: _spread(grad / _count(shape, dim), shape, dim))
rule("prod", _numbered("Prod"), input=_others_product)
rule("amax amin", input=_shared_by_ties)
rule("var", input=_variance)
rule("std", input=_deviation)
rule(
    "std_mean",
    input=lambda grad, input, result, number, dim, unbiased, correction: (
        _spread(grad / _count(input.shape, dim), input.shape, dim)
        if number
        else _deviation(grad, input, result, dim, unbiased, correction)
    ),
)
rule("norm", "LinalgVectorNormBackward0", input=_norm)
rule("cumsum", input=_totals_from_the_end)
rule("cumprod", input=_running_product)
rule("softmax", input=lambda grad, result, dim: result * (grad - (grad * result).sum(dim, keepdim=True)))
rule("log_softmax", input=lambda grad, result, dim: grad - result.exp() * grad.sum(dim, keepdim=True))
rule("sort topk", input=_to_indices)
rule("max min", input=_to_indices)
rule("median", "MedianBackward1", input=_to_indices)
for _name, _kind in [("max", "MaxBackward1"), ("min", "MinBackward1"), ("median", "MedianBackward0")]:
    RULES[f"{_name} of all"] = RULES["amax"]._replace(kind=_kind)


# Products
def _as_matrices(grad: Tensor, left: int, right: int) -> Tensor:
    """`matmul` treats a vector as one row on the left, and as one column on the right."""
    grad = grad.unsqueeze(-1) if right == 1 else grad
    return grad.unsqueeze(-2) if left == 1 else grad


def _left_factor(grad: Tensor, shape: tuple[int, ...], other: Tensor) -> Tensor:
    return _as_matrices(grad, len(shape), other.ndim) @ (other[None] if other.ndim == 1 else other.mT)


def _right_factor(grad: Tensor, input: Tensor, other_shape: tuple[int, ...]) -> Tensor:
    product = (input[:, None] if input.ndim == 1 else input.mT) @ _as_matrices(
        grad, input.ndim, len(other_shape)
    )
    return product[..., 0] if len(other_shape) == 1 else product


def _product_name(given: dict[str, Any]) -> str:
    names = {(1, 1): "DotBackward0", (2, 1): "MvBackward0", (1, 2): "SqueezeBackward4", (2, 2): "MmBackward0"}
    return names.get((given["input"].ndim, given["other"].ndim), "UnsafeViewBackward0")


def _einsum(grad: Tensor, equation: str, operands: Any, place: int) -> Tensor:
    """The same sum, with the gradient in the place of one operand, and that operand's letters as the
    result.
    """
    given, arrow, wanted = equation.replace(" ", "").partition("->")
    once = sorted(each for each in given if each.isalpha() and given.count(each) == 1)
    parts, x = given.split(","), operands[place]
    own, parts[place] = parts[place], wanted if arrow else "..." * ("..." in given) + "".join(once)
    tensors = [*operands[:place], grad, *operands[place + 1 :], torch.ones_like(x)]
    unique = "".join(dict.fromkeys(own.replace("...", "."))).replace(".", "...")
    found = torch.einsum(
        f"{','.join([*parts, own])}->{'...' * ('...' in given and '...' not in own)}{unique}", tensors
    )
    if unique == own:
        return found
    diagonal = torch.zeros_like(x)
    torch.einsum(f"{own}->{unique}", diagonal).copy_(found)
    return diagonal


def _cross_dim(shape: tuple[int, ...], dim: int | None) -> int:
    return shape.index(3) if dim is None else dim


rule("matmul", _product_name, input=_left_factor, other=_right_factor)
rule("mm bmm", input=lambda grad, mat2: grad @ mat2.mT, mat2=lambda grad, input: input.mT @ grad)
rule(
    "addmm",
    input=lambda grad, beta: _times(grad, beta),
    mat1=lambda grad, mat2, alpha: _times(grad @ mat2.t(), alpha),
    mat2=lambda grad, mat1, alpha: _times(mat1.t() @ grad, alpha),
)
rule("mv", input=lambda grad, vec: grad[:, None] * vec, vec=lambda grad, input: grad @ input)
rule("dot", input=lambda grad, tensor: grad * tensor, tensor=lambda grad, input: grad * input)
rule("einsum", "ViewBackward0", operands=_einsum)
rule(
    "cross",
    "LinalgCrossBackward0",
    input=lambda grad, other, shape, dim: other.cross(grad, _cross_dim(shape, dim)),
    other=lambda grad, input, dim: grad.cross(input, _cross_dim(input.shape, dim)),
)


# Views, and copies that only choose elements
def _again(call: Any, x: Tensor, number: int = 0) -> Tensor:
    parameters, args, keywords = call
    result: Any = parameters.call(x, *args, **keywords)
    return result[number] if isinstance(result, tuple) else result  # type: ignore[no-any-return]


def _into_zeros(grad: Tensor, shape: tuple[int, ...], call: Any, number: int) -> Tensor:
    """Take the same view of a tensor of zeros, and write the gradient there."""
    whole = grad.new_zeros(shape)
    _again(call, whole, number).copy_(grad)
    return whole


def _to_origins(grad: Tensor, shape: tuple[int, ...], call: Any) -> Tensor:
    """Do the same to the elements' numbers, to see where each came from. One that was picked twice gets a
    sum.
    """
    numbers = torch.arange(math.prod(shape), device=grad.device)
    origins = _again(call, numbers.view(shape)).reshape(-1)
    return grad.new_zeros(numbers.shape).scatter_add_(0, origins, grad.reshape(-1)).view(shape)


def _reshaped(grad: Tensor, shape: tuple[int, ...]) -> Tensor:
    return grad.reshape(shape)


def _index_name(given: dict[str, Any]) -> str:
    """PyTorch applies the items of an index one by one, and the last that does anything names the node."""
    items = [
        each
        for each in given["items"]
        if each is not ... and (each != slice(None) or len(given["items"]) == 1)
    ]
    kinds = {int: "SelectBackward0", slice: "SliceBackward0", type(None): "UnsqueezeBackward0"}
    return kinds[type(items[-1])] if items else "AliasBackward0"


def _part(grad: Tensor, shapes: Any, place: int, dim: int) -> Tensor:
    sizes = [0 if shape == (0,) else shape[dim] for shape in shapes]
    return grad.narrow(dim, sum(sizes[:place]), sizes[place]).reshape(shapes[place])


rule("view view_as unflatten", "ViewBackward0", input=_reshaped)
rule(
    "reshape reshape_as flatten",
    lambda given: "UnsafeViewBackward0" if given["result"]._base is None else "ViewBackward0",
    input=_reshaped,
)
rule(
    "squeeze",
    lambda given: f"SqueezeBackward{int(bool(given['dims']) or given['dim'] is not None)}",
    input=_reshaped,
)
rule("unsqueeze", input=_reshaped)
rule("expand expand_as broadcast_to", "ExpandBackward0", input=same)
rule("t", input=lambda grad: grad.t())
rule("transpose", input=lambda grad, dim0, dim1: grad.transpose(dim0, dim1))
rule("swapaxes", "TransposeBackward0", input=lambda grad, axis0, axis1: grad.transpose(axis0, axis1))
rule("permute movedim", "PermuteBackward0", input=_into_zeros)
rule("_view", _index_name, input=_into_zeros)
rule("select diagonal unbind split", input=_into_zeros)
rule("narrow tensor_split", "SliceBackward0", input=_into_zeros)
rule("chunk", "SplitBackward0", input=_into_zeros)
rule("as_strided", input=lambda grad, layout, result_layout: through_slots(grad, result_layout, layout))
rule("unfold repeat flip index_select gather masked_select", input=_to_origins)
rule("tile", "RepeatBackward0", input=_to_origins)
rule("fliplr flipud", "FlipBackward0", input=_to_origins)
rule("repeat_interleave", "ViewBackward0", input=_to_origins)
rule("pick_by_indices", "IndexBackward0", input=_to_origins)
rule("tril", input=lambda grad, diagonal: grad.tril(diagonal))
rule("triu", input=lambda grad, diagonal: grad.triu(diagonal))
rule("cat", tensors=_part)
rule("stack", tensors=lambda grad, place, dim: grad.select(dim, place))


# Writes. An element that was overwritten has no effect on anything later.
def _key(indices: Any) -> tuple[Any, ...]:
    return tuple(slice(None) if each is None else each for each in indices)


def _not_overwritten(grad: Tensor, indices: Any, accumulate: bool) -> Tensor:
    if not accumulate:
        grad = grad.clone()
        grad[_key(indices)] = 0
    return grad


rule("copy_", "CopyBackwards", input=nothing, src=same)
rule("_assign", "CopyBackwards", input=nothing, value=same)
rule(
    "fill_", lambda given: f"FillBackward{2 if _is_number(given, 'value') else 3}", input=nothing, value=same
)
rule("uniform_ normal_ random_ bernoulli_ bernoulli", input=nothing)
rule(
    "masked_fill_",
    lambda given: f"MaskedFillBackward{int(not _is_number(given, 'value'))}",
    input=lambda grad, mask: grad.masked_fill(mask, 0),
    value=lambda grad, mask: torch.where(mask, grad, 0),
)
rule("_put", "IndexPutBackward0", input=_not_overwritten, value=lambda grad, indices: grad[_key(indices)])
rule(
    "scatter_",
    lambda given: f"ScatterBackward{int(_is_number(given, 'src'))}",
    input=lambda grad, dim, index: grad.scatter(dim, index, 0),
    src=lambda grad, dim, index: grad.gather(dim, index),
)
rule("scatter_add_", input=same, src=lambda grad, dim, index: grad.gather(dim, index))


# Pooling
def _to_winners(grad: Tensor, input: Tensor, call: Any) -> Tensor:
    parameters, args, keywords = call
    given = dict(zip(parameters.names[1:], args, strict=False)) | keywords | {"return_indices": True}
    first = -int(parameters.declared.__name__[-2])
    winners = parameters.call(input, **given)[1].flatten(first)
    return (
        input.new_zeros(input.shape)
        .flatten(first)
        .scatter_add_(-1, winners, grad.flatten(first))
        .view(input.shape)
    )


def _shared_by_window(grad: Tensor, shape: tuple[int, ...], call: Any) -> Tensor:
    """Along each axis, a matrix says which positions each window holds."""
    parameters, args, keywords = call
    given = parameters.defaults | dict(zip(parameters.names[1:], args, strict=False)) | keywords
    dims = int(parameters.declared.__name__[-2])
    matrices = [_windows(given, axis, shape[axis], grad.shape[axis], grad) for axis in range(-dims, 0)]
    grad = grad * _again(call, grad.new_ones((1, *shape[-dims:])))  # less than 1, where padding is counted
    for matrix in matrices:
        grad = grad.movedim(-dims, -1) @ (matrix / matrix.sum(1, keepdim=True))
    return grad


def _windows(given: dict[str, Any], axis: int, length: int, count: int, like: Tensor) -> Tensor:
    def setting(name: str) -> int:
        sizes = integers(given[name] or (given["kernel_size"] if name == "stride" else 0), name)
        return sizes[axis if len(sizes) > 1 else 0]

    window, position = (
        torch.arange(count, device=like.device)[:, None],
        torch.arange(length, device=like.device),
    )
    if "output_size" in given:
        start, stop = window * length // count, -(-(window + 1) * length // count)
    else:
        start = window * setting("stride") - setting("padding")
        stop = start + setting("kernel_size")
    return ((start <= position) & (position < stop)).to(like.dtype)


for _n in (1, 2, 3):
    _kind = f"{{}}Pool{_n}D{{}}Backward0" if _n > 1 else "SqueezeBackward1"
    rule(f"max_pool{_n}d", _kind.format("Max", "WithIndices"), input=_to_winners)
    rule(f"adaptive_max_pool{_n}d", _kind.format("AdaptiveMax", ""), input=_to_winners)
    rule(f"avg_pool{_n}d", _kind.format("Avg", ""), input=_shared_by_window)
    rule(f"adaptive_avg_pool{_n}d", _kind.format("AdaptiveAvg", ""), input=_shared_by_window)


# Losses
def _to_right_class(
    grad: Tensor, shape: tuple[int, ...], target: Tensor, weight: Any, ignore_index: int, reduction: str
) -> Tensor:
    dim, classes, weights = right_classes(shape, target, weight, ignore_index)
    shares = weights * (grad / -weights.sum() if reduction == "mean" else -grad)
    return grad.new_zeros(shape).scatter_(dim, classes, shares.view(classes.shape))


def _constant_only(grad: Tensor) -> Tensor:
    raise RuntimeError("The function 'nll_loss' is not differentiable with respect to argument 'weight'.")


rule("nll_loss", input=_to_right_class, weight=_constant_only)


# Linear algebra
def _eigen(grad: Tensor, results: Any, number: int) -> Any:
    values, vectors = results
    if number == 0:
        return vectors * grad[..., None, :] @ vectors.mT
    turn, one = vectors.mT @ grad, torch.eye(values.shape[-1], dtype=values.dtype, device=values.device)
    return vectors @ ((turn - turn.mT) / 2 / (values[..., None, :] - values[..., None] + one)) @ vectors.mT


def _singular(grad: Tensor, results: Any, number: int) -> Any:
    u, s, vh = results
    k = s.shape[-1]
    u, vh = u[..., :k], vh[..., :k, :]
    if number == 1:
        return u * grad[..., None, :] @ vh
    if number == 2:  # the same, for the transpose
        return _singular(grad.mT, (vh.mT, s, u.mT), 0).mT
    grad, row = grad[..., :k], s[..., None, :]
    turn = u.mT @ grad
    gaps = (row * row - row.mT * row.mT) + torch.eye(k, dtype=s.dtype, device=s.device)
    return (u @ ((turn - turn.mT) / gaps * row) + (grad - u @ turn) / row) @ vh


def _cofactors(grad: Tensor, A: Tensor) -> Tensor:
    """By way of the singular values, so that it works where there is no inverse."""
    u, s, vh = torch.linalg.svd(A)
    sign = torch.linalg.det(u) * torch.linalg.det(vh)
    return u * _others_product(grad * sign, s, -1)[..., None, :] @ vh


def _pseudo_inverse(grad: Tensor, A: Tensor, result: Tensor) -> Tensor:
    left, right = grad.mT - A @ result @ grad.mT, grad.mT - grad.mT @ result @ A
    return -result.mT @ grad @ result.mT + left @ result @ result.mT + result.mT @ result @ right


rule("inv", "LinalgInvExBackward0", A=lambda grad, result: -result.mT @ grad @ result.mT)
rule("det", "LinalgDetBackward0", A=_cofactors)
rule("_eigh", "LinalgEighBackward0", A=_eigen)
rule("pinv", "LinalgPinvBackward0", A=_pseudo_inverse)
rule("_svd", "LinalgSvdBackward0", A=_singular)
rule(
    "_solve",
    "LinalgSolveExBackward0",
    A=lambda grad, A, result: -torch.linalg.solve(A.mT, grad) @ result.mT,
    B=lambda grad, A: torch.linalg.solve(A.mT, grad),
)

# These use no value of their input, or only as a constant.
CONSTANT = {
    "detach",
    "histc",
    "bincount",
    *(f"{name}_like" for name in ("empty", "zeros", "ones", "full", "rand", "randn", "randint")),
}
CONSTANT |= {f"new_{name}" for name in ("empty", "zeros", "ones", "full")}
# PyTorch's names for the nodes of operations that are made of others here.
_NAMED = (
    "addcmul addcdiv lerp trace take roll rot90 zero_ kthvalue mode cdist logsumexp nan_to_num nansum hypot"
)
_NAMED += " mse_loss smooth_l1_loss huber_loss leaky_relu gelu silu elu"
_NAMED += " softplus binary_cross_entropy embedding binary_cross_entropy_with_logits"
NAMES = {name: name.title().replace("_", "") + "Backward0" for name in _NAMED.split()}
NAMES |= {"pad": "ConstantPadNdBackward0", "unfold": "Im2ColBackward0"}
NAMES |= {
    "conv1d": "ConvolutionBackward0",
    "conv2d": "ConvolutionBackward0",
    "layer_norm": "NativeLayerNormBackward0",
}
