"""Pictures of broadcasting, reductions and the matrix product.

Only the results that are drawn are computed, each by the library itself.
"""

from __future__ import annotations

import math
import operator
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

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
from .relation import BUDGET, Input, Result, Selection, aligned_shapes, draw_relation
from .scene import NOTHING, Drawing, Scene, Span, Spans, code, column, flow, words
from .subjects import Subject, outline, subjects, tensor_of
from .widget import Explorer, Picture, dropdown, tick_box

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

Key: TypeAlias = tuple[int | str, ...]  # an index as it is written, with ":" for a whole axis


def _select(x: Tensor, key: Key) -> Tensor:
    return x[tuple(slice(None) if each == ":" else each for each in key)]


def _prompt() -> str:
    return _("Point at an element of the result to see what made it. Click it to keep it marked.")


def _description(inputs: list[Subject], result: Subject) -> str:
    return " ".join(each.description(with_strides=False) for each in [*inputs, result])


def _refusal(given: list[Subject], error: Exception, evidence: Scene) -> Drawing:
    scene = column(flow(each.heading() for each in given), evidence, words(in_full(error), "bad"), gap=12)
    return Drawing(scene, in_full(error))


def _too_large_note() -> Scene:
    return words(_("The input is very large, so the results marked ? were not calculated."), "muted")


def show_broadcast(input: Tensor, other: Tensor, op: str = "+") -> Explorer:
    """Draw how two tensors are stretched to one shape: `show_broadcast(column, row)`."""
    given = subjects(tuple(x if is_tensor(x) else tensor(x) for x in (input, other)), {})
    if op not in _OPERATORS:
        raise ValueError(_("Choose one of: {choices}").format(choices=" ".join(_OPERATORS)))
    sign = dropdown(_("operation"), list(_OPERATORS), op)
    selection = Selection()
    return Explorer(lambda: _draw_broadcast(given, sign.value, selection), [sign])


def _draw_broadcast(given: list[Subject], sign: str, selection: Selection) -> Drawing:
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
            each.tensor.new_tensor(values) if each.tensor.ndim else each.tensor
            for each, values in zip(given, operands, strict=True)
        ]
        answers = _OPERATORS[sign](*few).expand(len(indices))
        values = dict(zip(indices, answers.tolist(), strict=True))
    terms = {index: f"{short(a)} {sign} {short(b)}" for index, a, b in zip(indices, *operands, strict=True)}

    def says(index: Index) -> Spans:
        a, b = (element_name(each.name, broadcast_origin(each.tensor.shape, index)) for each in given)
        return (*a, Span(f" {sign} "), *b, Span(f"  →  {terms[index]}  →  {short(values[index])}"))

    out = outline("out", shape, answers)
    result = Result(
        out, shown, values, lambda index: [broadcast_origin(each.tensor.shape, index) for each in given], says
    )
    key = words(
        _("Dashed cells are not stored. Their axis has stride 0, so they read the same slot again."), "muted"
    )
    has_ghosts = any(each.tensor.numel() < math.prod(shape) for each in given)
    scene = column(
        shapes,
        draw_relation(inputs, result, selection, sign),
        key if has_ghosts else NOTHING,
        gap=14,
    )
    return Drawing(scene, _description(given, out), _prompt())


def show_reduce(input: Tensor, dim: int | None = 0, op: str = "sum", keepdim: bool = False) -> Explorer:
    """Draw which elements go into each result of `x.sum(dim)`, or of "mean", "amax" or "amin"."""
    (given,) = subjects((input,), {})
    if op not in _REDUCTIONS:
        raise ValueError(_("Choose one of: {choices}").format(choices=", ".join(_REDUCTIONS)))
    ndim = tensor_of(given).ndim
    first_dim = None if dim is None or not ndim else wrap_dim(dim, ndim)
    dims = dropdown("dim", [(str(each), each) for each in [*range(ndim), None]], first_dim)
    name = dropdown(_("operation"), _REDUCTIONS, op)
    keeps = tick_box("keepdim", keepdim)
    selection = Selection()
    return Explorer(
        lambda: _draw_reduce(given, dims.value, name.value, keeps.value, selection), [dims, name, keeps]
    )


def _draw_reduce(given: Subject, dim: int | None, name: str, keepdim: bool, selection: Selection) -> Drawing:
    x = given.tensor
    dims = tuple(range(x.ndim)) if dim is None else (dim,)
    shape = reduced_shape(x, dims, keepdim)
    shown = visible(shape, BUDGET)
    count = math.prod(x.shape[each] for each in dims)  # the elements in each result
    too_large = count * len(shown.indices()) > _MOST_WORK

    def group(index: Index) -> Index:
        """The result that this element of `x` goes into."""
        return tuple(0 if each in dims else i for each, i in enumerate(index) if keepdim or each not in dims)

    def part(index: Index) -> Key:
        """The part of `x` that goes into this result."""
        kept = iter(i for each, i in enumerate(index) if not (keepdim and each in dims))
        return tuple(":" if each in dims else next(kept) for each in range(x.ndim))

    with undisturbed():
        like = getattr(x.new_ones(1), name)()
        values = {
            index: UNKNOWN if too_large else getattr(_select(x, part(index)), name)().item()
            for index in shown.indices()
        }
        listed = {
            index: _select(x, part(index)).flatten().tolist() for index in values if count <= 2 * _MOST_TERMS
        }

    def says(index: Index) -> Spans:
        terms = f" = {name}({', '.join(map(short, listed[index]))})" if index in listed else ""
        return (*element_name(given.name, part(index)), Span(f".{name}(){terms} = {short(values[index])}"))

    out = outline("out", shape, like)
    arguments = [] if dim is None else [f"dim={dim}"]
    if keepdim:
        arguments.append("keepdim=True")
    relation = draw_relation(
        [Input(given, group)], Result(out, shown, values, lambda index: [index], says), selection
    )
    scene = column(
        code(f"out = {given.name}.{name}({', '.join(arguments)})", style="muted"),
        relation,
        _too_large_note() if too_large else NOTHING,
        gap=10,
    )
    return Drawing(scene, _description([given], out), _prompt())


def show_matmul(input: Tensor, other: Tensor) -> Picture:
    """Draw which row and which column make each element of `input @ other`."""
    given = subjects((input, other), {})
    common_memory(*map(tensor_of, given))  # refuses tensors on two devices
    selection = Selection()
    return Picture(lambda: _draw_matmul(given, selection))


def _row_and_column(a: Tensor, b: Tensor, index: Index) -> tuple[Key, Key]:
    """The row of `a` and the column of `b` that make `(a @ b)[index]`. A vector has only one."""
    batch = list(index)
    column_number = [batch.pop()] if b.ndim > 1 else []
    row_number = [batch.pop()] if a.ndim > 1 else []
    in_a, in_b = (broadcast_origin(x.shape[:-2], tuple(batch)) for x in (a, b))
    return (*in_a, *row_number, ":"), (*in_b, ":", *column_number)


def _draw_matmul(given: list[Subject], selection: Selection) -> Drawing:
    a, b = (each.tensor for each in given)
    try:
        shape = product_shape(a, b)
    except RuntimeError as error:
        return _refusal(given, error, NOTHING)
    shown = visible(shape, BUDGET)
    inner = a.shape[-1]
    too_large = inner * len(shown.indices()) > _MOST_WORK
    keys = {index: _row_and_column(a, b, index) for index in shown.indices()}
    values, terms = {}, {}
    with undisturbed():
        for index, (row_key, column_key) in keys.items():
            u, v = _select(a, row_key), _select(b, column_key)
            values[index] = UNKNOWN if too_large else (u @ v).item()
            if 0 < inner <= _MOST_TERMS:
                pairs = zip(u.tolist(), v.tolist(), strict=True)
                terms[index] = " = " + " + ".join(f"{short(p)}*{short(q)}" for p, q in pairs)

    def says(index: Index) -> Spans:
        left, right = (element_name(each.name, key) for each, key in zip(given, keys[index], strict=True))
        return (*left, Span(" @ "), *right, Span(f"{terms.get(index, '')} = {short(values[index])}"))

    inputs = [
        Input(given[0], lambda index: (*index[:-1], ":")),
        Input(given[1], lambda index: (*index[:-2], ":", index[-1]) if b.ndim > 1 else (":",)),
    ]
    out = outline("out", shape, a)
    result = Result(out, shown, values, lambda index: [*keys[index]], says)
    relation = draw_relation(inputs, result, selection, "@")
    return Drawing(
        column(relation, _too_large_note() if too_large else NOTHING), _description(given, out), _prompt()
    )
