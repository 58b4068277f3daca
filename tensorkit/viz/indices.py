"""The indexing picture: type an index, and see which cells it picks."""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import libtorch
from ..i18n import _
from ..layout import Layout, row_major
from ..sandbox import undisturbed
from .grid import Index, element_name, short, values_at, visible
from .origins import coordinate_views, trace
from .relation import BUDGET, Input, Result, draw_relation
from .scene import NOTHING, Drawing, Span, Spans, code, column, table, words
from .subjects import Subject, as_ascii, shorten, subjects, tensor_of
from .widget import Explorer, text_box, tick_box

if TYPE_CHECKING:
    from .._tensor import Tensor

_LONGEST_INDEX = 500
# An index is evaluated on every key press, so it may not call anything, and so can change nothing.
_ALLOWED = (
    *(ast.Expression, ast.Subscript, ast.Slice, ast.Tuple, ast.List, ast.Constant, ast.Name, ast.Load),
    *(
        ast.UnaryOp,
        ast.unaryop,
        ast.Compare,
        ast.cmpop,
        ast.BinOp,
        ast.Add,
        ast.Sub,
        ast.Mod,
        ast.BitAnd,
        ast.BitOr,
    ),
)


def show_index(input: Tensor, index: str = ":", *, cpp: bool = False) -> Explorer:
    """Draw what `x[index]` picks, and whether it is a view: `show_index(x, "1:, ::2")`.

    The index can use lists, and comparisons such as `x > 5`. `cpp` adds its C++ spelling.
    """
    (given,) = subjects((input,), {})
    if not isinstance(index, str):
        raise TypeError(_('Write the index in quotation marks, such as "1:, 0".'))
    typed = text_box(f"{given.name}[ ]", index)

    spells = tick_box("C++", cpp)

    def draw() -> Drawing:
        with undisturbed():
            return _draw(given, as_ascii(typed.value), in_cpp=spells.value)

    return Explorer(draw, [typed, spells])


def _parse(text: str, given: Subject) -> Any:
    names = {"x": tensor_of(given), given.name: given.tensor}
    try:
        tree = ast.parse(f"key[{text}]" if len(text) <= _LONGEST_INDEX else "?", mode="eval")
    except SyntaxError:
        tree = None
    if not (tree and isinstance(tree.body, ast.Subscript) and isinstance(tree.body.value, ast.Name)):
        raise ValueError(_("This index is not complete yet."))
    tree.body.value.id = "#key"  # a name that can't be typed
    for node in ast.walk(tree.body.slice):
        is_text = isinstance(node, ast.Constant) and isinstance(node.value, str | bytes)
        if is_text or not isinstance(node, _ALLOWED) or (isinstance(node, ast.Name) and node.id not in names):
            message = _(
                "Here, an index can use numbers, slices, lists, None, ..., and comparisons such as "
                "{name} > 5."
            )
            raise ValueError(message.format(name=given.name))
    return eval(compile(tree, "<index>", "eval"), {"__builtins__": {}, "#key": np.s_}, names)


def _positions(coordinate: Layout) -> range:
    step = max(
        (step for size, step in zip(coordinate.shape, coordinate.stride, strict=True) if size > 1), default=0
    )
    return range(coordinate.offset, coordinate.offset + coordinate.span(), step or 1)


def _draw(given: Subject, text: str, *, in_cpp: bool) -> Drawing:
    x, key = given.tensor, _parse(text, given)
    picked = x[key]
    shown = visible(picked.shape, BUDGET)
    indices, is_view = shown.indices(), picked._storage is x._storage
    is_picked: Callable[[Index], bool]
    if is_view:
        coordinates = [each[key]._layout for each in coordinate_views(x)]
        origins = {index: tuple(each.slot(index) for each in coordinates) for index in indices}
        ranges = list(map(_positions, coordinates))
        is_picked = lambda index: bool(indices) and all(map(range.__contains__, ranges, index))  # noqa: E731
    else:
        traced = trace(lambda each: each[key], x)
        found = list(zip(*(values_at(each, indices) for each in traced), strict=True)) or [()] * len(indices)
        origins = dict(zip(indices, found, strict=True))
        candidates = visible(x.shape, BUDGET).indices()
        flat = (
            np.ravel_multi_index([each.cpu().numpy() for each in traced], x.shape)
            if indices and traced
            else [0] * len(indices)
        )
        hits = np.isin(list(map(row_major(x.shape).slot, candidates)), flat)
        is_picked = dict(zip(candidates, hits.tolist(), strict=True)).__getitem__
    values = dict(zip(indices, values_at(picked, indices), strict=True))

    def says(index: Index) -> Spans:
        return (
            *element_name("out", index),
            Span(" = "),
            *element_name(given.name, origins[index]),
            Span(f" = {short(values[index])}"),
        )

    out = Subject(shorten(f"{given.name}[{text}]"), picked, picked)
    result = Result(out, shown, values, lambda index: [origins[index]], says, is_view)
    if is_view:
        verdict = _("View: the same storage, with strides {stride} and offset {offset}.").format(
            stride=picked.stride(), offset=picked.storage_offset()
        )
    else:
        verdict = _("Copy: a list or a mask can pick any elements, so they go into a new storage.")
    spellings = (
        [("Python", f"{given.name}[{text}]"), ("C++", f"{given.name}.{libtorch.cpp[key]}")] if in_cpp else []
    )
    scene = column(
        table((code(language, style="muted"), code(shorten(line, 200))) for language, line in spellings)
        if in_cpp
        else NOTHING,
        draw_relation([Input(given, lambda index: index, is_chosen=is_picked)], result, None),
        words(verdict, "bold"),
        gap=12,
    )
    return Drawing(
        scene,
        f"{out.description()} {verdict}",
        _("Point at an element of the result to see where it came from."),
    )
