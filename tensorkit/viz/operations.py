"""Pictures of broadcasting, reductions and the matrix product.

Only the results that are drawn are computed, each by the library itself.
"""

from __future__ import annotations

import math
import operator
from functools import partial
from typing import TYPE_CHECKING, Any

from ..arguments import wrap_dim
from ..base import common_memory, is_tensor
from ..creation import tensor
from ..errors import in_full
from ..i18n import _
from ..layout import broadcast
from ..ops.products import product_shape
from ..ops.reduction import reduced_shape
from ..sandbox import undisturbed
from .grid import UNKNOWN, Index, element_name, short, values_at, visible
from .origins import broadcast_origin
from .relation import BUDGET, Choice, Input, Result, aligned_shapes, draw_relation
from .scene import NOTHING, Drawing, Scene, Span, Spans, code, column, flow, words
from .subjects import Subject, placeholder, subjects, tensor_of
from .widget import Explorer, Picture, choice, tick_box

if TYPE_CHECKING:
    from .._tensor import Tensor

_OPERATORS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "==": operator.eq,
    ">": operator.gt,
}
_REDUCTIONS = ("sum", "mean", "amax", "amin")
_MOST_WORK = 3_000_000  # elements read for one picture
_MOST_TERMS = 6


def _prompt() -> str:
    return _("Point at an element of the result to see what made it. Click it to keep it marked.")


def _description(inputs: list[Subject], result: Subject) -> str:
    return " ".join(each.description(with_strides=False) for each in [*inputs, result])


def _refusal(given: list[Subject], error: Exception, evidence: Scene) -> Drawing:
    scene = column(flow(each.heading() for each in given), evidence, words(in_full(error), "bad"), gap=12)
    return Drawing(scene, in_full(error))


def _too_large(is_so: bool) -> Scene:
    return (
        words(_("The input is very large, so the results marked ? were not calculated."), "muted")
        if is_so
        else NOTHING
    )


def show_broadcast(input: Tensor, other: Tensor, op: str = "+") -> Explorer:
    """Draw how two tensors are stretched to one shape: `show_broadcast(column, row)`."""
    given = subjects(tuple(x if is_tensor(x) else tensor(x) for x in (input, other)), {})
    if op not in _OPERATORS:
        raise ValueError(_("Choose one of: {choices}").format(choices=" ".join(_OPERATORS)))
    sign, chosen = choice(_("operation"), list(_OPERATORS), op), Choice()
    return Explorer(lambda: _draw_broadcast(given, sign.value, chosen), [sign])


def _draw_broadcast(given: list[Subject], sign: str, chosen: Choice) -> Drawing:
    shapes = aligned_shapes([(each.name, each.tensor.shape) for each in given])
    try:
        shape = broadcast(*(each.tensor.shape for each in given))
    except RuntimeError as error:
        return _refusal(given, error, shapes)
    shown = visible(shape, BUDGET)
    indices = shown.indices()

    inputs = [Input(each, partial(broadcast_origin, each.tensor.shape), stretched_to=shape) for each in given]
    operands = [values_at(each.tensor.expand(shape), indices) for each in given]
    with undisturbed():  # a 0-d operand stays 0-d, because that matters for the dtype
        few = [
            x if not x.ndim else x.new_tensor(values)
            for x, values in zip((each.tensor for each in given), operands, strict=True)
        ]
        answers = _OPERATORS[sign](*few).expand(len(indices))
        values = dict(zip(indices, answers.tolist(), strict=True))
    terms = {index: f"{short(a)} {sign} {short(b)}" for index, a, b in zip(indices, *operands, strict=True)}

    def says(index: Index) -> Spans:
        a, b = (element_name(each.name, broadcast_origin(each.tensor.shape, index)) for each in given)
        return (*a, Span(f" {sign} "), *b, Span(f"  →  {terms[index]}  →  {short(values[index])}"))

    out = placeholder("out", shape, answers)
    result = Result(
        out, shown, values, lambda index: [broadcast_origin(each.tensor.shape, index) for each in given], says
    )
    key = words(
        _("Dashed cells are not stored. Their axis has stride 0, so they read the same slot again."), "muted"
    )
    has_ghosts = any(each.tensor.numel() < math.prod(shape) for each in given)
    scene = column(
        shapes,
        draw_relation(inputs, result, chosen, sign),
        key if has_ghosts else NOTHING,
        gap=14,
    )
    return Drawing(scene, _description(given, out), _prompt())


def show_reduce(input: Tensor, dim: int | None = 0, op: str = "sum", keepdim: bool = False) -> Explorer:
    """Draw which elements go into each result of `x.sum(dim)`, or of "mean", "amax" or "amin"."""
    (given,), chosen = subjects((input,), {}), Choice()
    if op not in _REDUCTIONS:
        raise ValueError(_("Choose one of: {choices}").format(choices=", ".join(_REDUCTIONS)))
    ndim = tensor_of(given).ndim
    dims = choice(
        "dim",
        [(str(each), each) for each in [*range(ndim), None]],
        None if dim is None or not ndim else wrap_dim(dim, ndim),
    )
    name, keeps = choice(_("operation"), _REDUCTIONS, op), tick_box("keepdim", keepdim)
    return Explorer(
        lambda: _draw_reduce(given, dims.value, name.value, keeps.value, chosen), [dims, name, keeps]
    )


def _draw_reduce(given: Subject, dim: int | None, name: str, keepdim: bool, chosen: Choice) -> Drawing:
    x = given.tensor
    dims = tuple(range(x.ndim)) if dim is None else (dim,)
    shape = reduced_shape(x, dims, keepdim)
    shown, count = visible(shape, BUDGET), math.prod(x.shape[each] for each in dims)
    too_large = count * len(shown.indices()) > _MOST_WORK

    def group(index: Index) -> Index:
        return tuple(0 if each in dims else i for each, i in enumerate(index) if keepdim or each not in dims)

    def key(index: Index) -> tuple[Any, ...]:
        kept = iter(i for each, i in enumerate(index) if not (keepdim and each in dims))
        return tuple(slice(None) if each in dims else next(kept) for each in range(x.ndim))

    with undisturbed():
        like = getattr(x.new_ones(1), name)()
        values = {
            index: UNKNOWN if too_large else getattr(x[key(index)], name)().item()
            for index in shown.indices()
        }
        listed = {index: x[key(index)].flatten().tolist() for index in values if count <= 2 * _MOST_TERMS}

    def says(index: Index) -> Spans:
        part = element_name(given.name, tuple(":" if isinstance(i, slice) else i for i in key(index)))
        terms = f" = {name}({', '.join(map(short, listed[index]))})" if index in listed else ""
        return (*part, Span(f".{name}(){terms} = {short(values[index])}"))

    out = placeholder("out", shape, like)
    arguments = [f"dim={dim}"] * (dim is not None) + ["keepdim=True"] * keepdim
    relation = draw_relation(
        [Input(given, group)], Result(out, shown, values, lambda index: [index], says), chosen
    )
    scene = column(
        code(f"out = {given.name}.{name}({', '.join(arguments)})", style="muted"),
        relation,
        _too_large(too_large),
        gap=10,
    )
    return Drawing(scene, _description([given], out), _prompt())


def show_matmul(input: Tensor, other: Tensor) -> Picture:
    """Draw which row and which column make each element of `input @ other`."""
    given, chosen = subjects((input, other), {}), Choice()
    common_memory(*map(tensor_of, given))
    return Picture(lambda: _draw_matmul(given, chosen))


def _draw_matmul(given: list[Subject], chosen: Choice) -> Drawing:
    a, b = (each.tensor for each in given)
    try:
        shape = product_shape(a, b)
    except RuntimeError as error:
        return _refusal(given, error, NOTHING)
    shown, inner = visible(shape, BUDGET), a.shape[-1]
    too_large, matrix_dims = inner * len(shown.indices()) > _MOST_WORK, (a.ndim > 1) + (b.ndim > 1)

    def lines(index: Index) -> list[tuple[Any, ...]]:
        """The row of `a` and the column of `b`, with ":" along each."""
        batch, position = index[: len(index) - matrix_dims], index[len(index) - matrix_dims :]
        own = [broadcast_origin(x.shape[:-2], batch) for x in (a, b)]
        return [(*own[0], *position[: a.ndim > 1], ":"), (*own[1], ":", *position[a.ndim > 1 :])]

    def vectors(index: Index) -> list[Tensor]:
        return [
            x[tuple(slice(None) if i == ":" else i for i in line)]
            for x, line in zip((a, b), lines(index), strict=True)
        ]

    with undisturbed():
        pairs = {index: vectors(index) for index in shown.indices()}
        values = {index: UNKNOWN if too_large else (u @ v).item() for index, (u, v) in pairs.items()}
        listed = {
            index: zip(u.tolist(), v.tolist(), strict=True)
            for index, (u, v) in pairs.items()
            if 0 < inner <= _MOST_TERMS
        }
    terms = {
        index: " = " + " + ".join(f"{short(u)}*{short(v)}" for u, v in each) for index, each in listed.items()
    }

    def says(index: Index) -> Spans:
        left, right = (element_name(each.name, line) for each, line in zip(given, lines(index), strict=True))
        return (*left, Span(" @ "), *right, Span(f"{terms.get(index, '')} = {short(values[index])}"))

    inputs = [
        Input(given[0], lambda index: (*index[:-1], ":")),
        Input(given[1], lambda index: (*index[:-2], ":", *index[1:][-1:])),
    ]
    out = placeholder("out", shape, a)
    relation = draw_relation(
        inputs, Result(out, shown, values, lambda index: [*lines(index)], says), chosen, "@"
    )
    return Drawing(column(relation, _too_large(too_large)), _description(given, out), _prompt())
