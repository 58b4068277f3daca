"""Pictures of broadcasting, reductions and the matrix product.

Only the results that are drawn are computed, each by the library itself.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias

import numpy as np

import tensorkit

from ...adapter import UNKNOWN, Facts, Index, facts_of, is_any_tensor, library_of
from ...arguments import wrap_dim
from ...core.layout import Shape, broadcast, row_major
from ...errors import in_full
from ...i18n import _
from ...ops.matmul import product_shape
from ...ops.reductions import reduced_shape
from ..draw.grid import element_name, visible
from ..draw.numbers import Labels, term
from ..draw.relation import BUDGET, Input, Result, Selection, aligned_shapes, broadcast_origin, draw_relation
from ..draw.scene import NOTHING, Drawing, Scene, Span, Spans, code, column, flow, words
from ..draw.subjects import Subject, common_library, description, heading, subjects, tensor_of
from ..widget.picture import Explorer, Picture, dropdown, tick_box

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


def _select(x: Any, key: Key) -> Any:
    return x[tuple(slice(None) if each == ":" else each for each in key)]


def _stacked(like: Any, elements: Iterable[Any]) -> Any:
    """0-d tensors as one vector, on their own device."""
    listed = list(elements)
    return library_of(like).stack(listed) if listed else like.new_empty(0)


def _result(answers: Any, shape: Shape, indices: list[Index]) -> tuple[Facts, dict[Index, Any]]:
    """The outline of the whole result, and its drawn values, from a vector that has just those, or none."""
    facts = facts_of(answers)
    values = _listed(answers) or [UNKNOWN] * len(indices)
    return facts.seen_as(row_major(shape)), dict(zip(indices, values, strict=True))


def _listed(x: Any) -> list[Any]:
    return facts_of(x).values_at(np.ndindex(*x.shape))


def _prompt() -> str:
    return _("Point at an element of the result to see what made it. Click it to keep it marked.")


def _description(inputs: list[Input], result: Result) -> str:
    named = [(each.name, each.facts) for each in inputs] + [(result.name, result.facts)]
    return " ".join(description(name, x, with_strides=False) for name, x in named)


def _refusal(named: Iterable[tuple[str, Facts]], error: Exception, evidence: Scene) -> Drawing:
    scene = column(
        flow(heading(name, x) for name, x in named), evidence, words(in_full(error), "bad"), gap=12
    )
    return Drawing(scene, in_full(error))


def _too_large_note() -> Scene:
    return words(_("The input is very large, so the results marked ? were not calculated."), "muted")


def show_broadcast(input: Any, other: Any, op: str = "+") -> Explorer:
    """Draw how two tensors are stretched to one shape: `show_broadcast(column, row)`."""
    tensors = [x for x in (input, other) if is_any_tensor(x)]
    library = common_library(*tensors) if tensors else tensorkit

    def operand(x: Any) -> Any:
        """A Python number stays one beside a tensor, because it then takes the tensor's dtype."""
        return library.tensor(x) if isinstance(x, list | tuple) or (_is_number(x) and not tensors) else x

    given = subjects((operand(input), operand(other)), {})
    if op not in _OPERATORS:
        raise ValueError(_("Choose one of: {choices}").format(choices=" ".join(_OPERATORS)))
    sign = dropdown(_("operation"), list(_OPERATORS), op)
    selection = Selection()
    return Explorer(lambda: _draw_broadcast(given, sign.value, selection), [sign])


def _is_number(value: object) -> bool:
    return isinstance(value, int | float | complex)


def _operand_facts(given: Subject) -> Facts:
    if _is_number(given.value):
        return replace(facts_of(np.asarray(given.value)), dtype=type(given.value).__name__)
    return given.facts()


def _operand_at(given: Subject, indices: list[Index]) -> Any:
    """What goes into these results. A 0-d operand stays 0-d, because that matters for the dtype."""
    if _is_number(given.value):
        return given.value
    x = tensor_of(given)
    return _stacked(x, (x[broadcast_origin(x.shape, index)] for index in indices)) if x.ndim else x


def _draw_broadcast(given: list[Subject], sign: str, selection: Selection) -> Drawing:
    named = [(each.name, _operand_facts(each)) for each in given]
    shapes = aligned_shapes([(name, x.shape) for name, x in named])
    try:
        shape = broadcast(*(x.shape for _name, x in named))
    except RuntimeError as error:
        return _refusal(named, error, shapes)
    shown = visible(shape, BUDGET)
    indices = shown.indices()
    inputs = [Input(name, x, partial(broadcast_origin, x.shape), stretched_to=shape) for name, x in named]
    answers = _OPERATORS[sign](*(_operand_at(each, indices) for each in given))
    out, values = _result(answers.expand(len(indices)), shape, indices)
    operands = [each.drawn()[1] for each in inputs]

    def uses(index: Index) -> list[Any]:
        return [each.group(index) for each in inputs]

    def says(index: Index, label: Labels) -> Spans:
        a, b = (element_name(each.name, origin) for each, origin in zip(inputs, uses(index), strict=True))
        terms = f" {sign} ".join(term(label(each[index])) for each in operands)
        return (*a, Span(f" {sign} "), *b, Span(f"  →  {terms}  →  {label(values[index])}"))

    result = Result("out", out, shown, values, uses, says)
    key = words(
        _("Dashed cells are not stored. Their axis has stride 0, so they read the same slot again."), "muted"
    )
    has_ghosts = any(math.prod(x.shape) < math.prod(shape) for _name, x in named)
    scene = column(
        shapes,
        draw_relation(inputs, result, selection, sign),
        key if has_ghosts else NOTHING,
        gap=14,
    )
    return Drawing(scene, _description(inputs, result), _prompt())


def show_reduce(input: Any, dim: int | None = 0, op: str = "sum", keepdim: bool = False) -> Explorer:
    """Draw which elements go into each result of `x.sum(dim)`, or of "mean", "amax" or "amin"."""
    (given,) = subjects((input,), {})
    if op not in _REDUCTIONS:
        raise ValueError(_("Choose one of: {choices}").format(choices=", ".join(_REDUCTIONS)))
    ndim = tensor_of(given).ndim
    first_dim = None if dim is None or not ndim else wrap_dim(dim, ndim)
    choices = {str(each): each for each in [*range(ndim), None]}  # to a dropdown, None means no choice
    dims = dropdown("dim", list(choices), str(first_dim))
    name = dropdown(_("operation"), _REDUCTIONS, op)
    keeps = tick_box("keepdim", keepdim)
    selection = Selection()
    return Explorer(
        lambda: _draw_reduce(given, choices[dims.value], name.value, keeps.value, selection),
        [dims, name, keeps],
    )


def _draw_reduce(given: Subject, dim: int | None, name: str, keepdim: bool, selection: Selection) -> Drawing:
    x = tensor_of(given)
    dims = tuple(range(x.ndim)) if dim is None else (dim,)
    shape = reduced_shape(tuple(x.shape), dims, keepdim)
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

    # `mean` refuses whole numbers, so the picture shows the step that a program needs too.
    converts = name == "mean" and not (x.is_floating_point() or x.is_complex())
    call = f".float().{name}" if converts else f".{name}"

    def reduce(elements: Any) -> Any:
        return getattr(elements.float() if converts else elements, name)()

    parts = {} if too_large else {index: _select(x, part(index)) for index in shown.indices()}
    out, values = _result(
        _stacked(reduce(x.new_ones(1)), map(reduce, parts.values())), shape, shown.indices()
    )
    listed = {index: _listed(elements) for index, elements in parts.items() if count <= 2 * _MOST_TERMS}

    def says(index: Index, label: Labels) -> Spans:
        terms = f" = {name}({', '.join(map(label, listed[index]))})" if index in listed else ""
        return (*element_name(given.name, part(index)), Span(f"{call}(){terms} = {label(values[index])}"))

    arguments = [] if dim is None else [f"dim={dim}"]
    if keepdim:  # PyTorch takes it only together with a `dim`
        arguments = [*(arguments or [f"dim={dims}"]), "keepdim=True"]
    inputs = [Input(given.name, given.facts(), group)]
    result = Result("out", out, shown, values, lambda index: [index], says)
    relation = draw_relation(inputs, result, selection)
    scene = column(
        code(f"out = {given.name}{call}({', '.join(arguments)})", style="muted"),
        relation,
        _too_large_note() if too_large else NOTHING,
        gap=10,
    )
    return Drawing(scene, _description(inputs, result), _prompt())


def show_matmul(input: Any, other: Any) -> Picture:
    """Draw which row and which column make each element of `input @ other`."""
    given = subjects((input, other), {})
    common_library(*map(tensor_of, given))
    selection = Selection()
    return Picture(lambda: _draw_matmul(given, selection))


def _row_and_column(a: Any, b: Any, index: Index) -> tuple[Key, Key]:
    """The row of `a` and the column of `b` that make `(a @ b)[index]`. A vector has only one."""
    batch = list(index)
    column_number = [batch.pop()] if b.ndim > 1 else []
    row_number = [batch.pop()] if a.ndim > 1 else []
    in_a, in_b = (broadcast_origin(x.shape[:-2], tuple(batch)) for x in (a, b))
    return (*in_a, *row_number, ":"), (*in_b, ":", *column_number)


def _draw_matmul(given: list[Subject], selection: Selection) -> Drawing:
    a, b = map(tensor_of, given)
    inputs = [
        Input(given[0].name, given[0].facts(), lambda index: (*index[:-1], ":")),
        Input(
            given[1].name,
            given[1].facts(),
            lambda index: (*index[:-2], ":", index[-1]) if b.ndim > 1 else (":",),
        ),
    ]
    try:
        shape = product_shape(tuple(a.shape), tuple(b.shape))
        like = a.new_ones(1, 1) @ b.new_ones(1, 1)  # the library judges the dtypes and the devices
    except RuntimeError as error:
        return _refusal(((each.name, each.facts) for each in inputs), error, NOTHING)
    shown = visible(shape, BUDGET)
    inner = a.shape[-1]
    too_large = inner * len(shown.indices()) > _MOST_WORK
    keys = {index: _row_and_column(a, b, index) for index in shown.indices()}
    pairs = {} if too_large else {index: (_select(a, u), _select(b, v)) for index, (u, v) in keys.items()}
    out, values = _result(_stacked(like, (u @ v for u, v in pairs.values())), shape, shown.indices())
    factors = {index: list(map(_listed, pair)) for index, pair in pairs.items() if 0 < inner <= _MOST_TERMS}

    def says(index: Index, label: Labels) -> Spans:
        left, right = (element_name(each.name, key) for each, key in zip(given, keys[index], strict=True))
        products = [
            f"{term(label(p))}*{term(label(q))}" for p, q in zip(*factors.get(index, ()), strict=True)
        ]
        terms = f" = {' + '.join(products)}" if products else ""
        return (*left, Span(" @ "), *right, Span(f"{terms} = {label(values[index])}"))

    result = Result("out", out, shown, values, lambda index: [*keys[index]], says)
    scene = column(draw_relation(inputs, result, selection, "@"), _too_large_note() if too_large else NOTHING)
    return Drawing(scene, _description(inputs, result), _prompt())
