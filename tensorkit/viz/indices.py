"""The indexing picture: type an index, and see which cells it picks."""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from .. import libtorch
from ..i18n import _
from ..layout import Layout, row_major
from ..sandbox import undisturbed
from .grid import Index, element_name, short, values_by_index, visible
from .keyboard import as_ascii
from .origins import coordinate_views, trace, traced_origins
from .relation import BUDGET, Input, Result, draw_relation
from .scene import NOTHING, Drawing, Scene, Span, Spans, code, column, table, words
from .subjects import Subject, shorten, subjects, tensor_of
from .widget import Explorer, text_box, tick_box

if TYPE_CHECKING:
    from .._tensor import Tensor

_LONGEST_INDEX = 500
# An index is evaluated on every key press, so it may not call anything, and so can change nothing.
_PARTS = (ast.Subscript, ast.Slice, ast.Tuple, ast.List, ast.Constant, ast.Name, ast.Load)
_OPERATIONS = (ast.UnaryOp, ast.Compare, ast.BinOp)
_OPERATORS = (ast.unaryop, ast.cmpop, ast.Add, ast.Sub, ast.Mod, ast.BitAnd, ast.BitOr)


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


def _is_allowed(node: ast.AST, names: dict[str, Any]) -> bool:
    if isinstance(node, ast.Constant):
        return not isinstance(node.value, str | bytes)
    if isinstance(node, ast.Name):
        return node.id in names
    return isinstance(node, _PARTS + _OPERATIONS + _OPERATORS)


def _parse(text: str, given: Subject) -> Any:
    """The key that Python would pass to `__getitem__` for `x[text]`."""
    names = {"x": tensor_of(given), given.name: given.tensor}
    try:
        tree = ast.parse(f"key[{text}]", mode="eval") if len(text) <= _LONGEST_INDEX else None
    except SyntaxError:
        tree = None
    if not (tree and isinstance(tree.body, ast.Subscript) and isinstance(tree.body.value, ast.Name)):
        raise ValueError(_("This index is not complete yet."))
    if not all(_is_allowed(node, names) for node in ast.walk(tree.body.slice)):
        message = _(
            "Here, an index can use numbers, slices, lists, None, ..., and comparisons such as {name} > 5."
        )
        raise ValueError(message.format(name=given.name))
    tree.body.value.id = "#key"  # a name that can't be typed. `np.s_[key]` is `key` itself.
    return eval(compile(tree, "<index>", "eval"), {"__builtins__": {}, "#key": np.s_}, names)


class _Picks(NamedTuple):
    origins: dict[Index, Index]  # the input element behind each result that is drawn
    includes: Callable[[Index], bool]  # whether any result, drawn or not, comes from this input element


def _positions(coordinate: Layout) -> range:
    """The positions along one axis that an indexed coordinate view still covers."""
    steps = [step for size, step in zip(coordinate.shape, coordinate.stride, strict=True) if size > 1]
    return range(coordinate.offset, coordinate.offset + coordinate.span(), max([1, *steps]))


def _picks_of_view(x: Tensor, key: Any, indices: list[Index]) -> _Picks:
    """Worked out from layouts alone, so the size of `x` doesn't matter."""
    coordinates = [each[key]._layout for each in coordinate_views(x)]
    ranges = [_positions(each) for each in coordinates]

    def includes(index: Index) -> bool:
        return bool(indices) and all(i in covered for i, covered in zip(index, ranges, strict=True))

    return _Picks({index: tuple(each.slot(index) for each in coordinates) for index in indices}, includes)


def _picks_of_copy(x: Tensor, key: Any, indices: list[Index]) -> _Picks:
    traced = trace(lambda each: each[key], x)
    origins = dict(zip(indices, traced_origins(traced, indices), strict=True))
    if not indices or not x.ndim:  # nothing is picked, or the only element is
        return _Picks(origins, lambda _index: bool(indices))
    picked_slots = np.ravel_multi_index([each.cpu().numpy() for each in traced], x.shape)
    drawn = visible(x.shape, BUDGET).indices()
    hits = np.isin([row_major(x.shape).slot(index) for index in drawn], picked_slots)
    included = {index for index, is_hit in zip(drawn, hits, strict=True) if is_hit}
    return _Picks(origins, lambda index: index in included)


def _spellings(name: str, text: str, key: Any) -> Scene:
    lines = {"Python": f"{name}[{text}]", "C++": f"{name}.{libtorch.cpp[key]}"}
    return table(
        (code(language, style="muted"), code(shorten(line, 200))) for language, line in lines.items()
    )


def _draw(given: Subject, text: str, *, in_cpp: bool) -> Drawing:
    x = given.tensor
    key = _parse(text, given)
    picked = x[key]
    shown = visible(picked.shape, BUDGET)
    values = values_by_index(picked, shown.indices())
    is_view = picked._storage is x._storage
    if is_view:
        picks = _picks_of_view(x, key, shown.indices())
        message = _("View: the same storage, with strides {stride} and offset {offset}.")
        verdict = message.format(stride=picked.stride(), offset=picked.storage_offset())
    else:
        picks = _picks_of_copy(x, key, shown.indices())
        verdict = _("Copy: a list or a mask can pick any elements, so they go into a new storage.")

    def says(index: Index) -> Spans:
        origin = element_name(given.name, picks.origins[index])
        return (*element_name("out", index), Span(" = "), *origin, Span(f" = {short(values[index])}"))

    out = Subject(shorten(f"{given.name}[{text}]"), picked, picked)
    result = Result(out, shown, values, lambda index: [picks.origins[index]], says, is_view)
    scene = column(
        _spellings(given.name, text, key) if in_cpp else NOTHING,
        draw_relation([Input(given, lambda index: index, is_chosen=picks.includes)], result, None),
        words(verdict, "bold"),
        gap=12,
    )
    prompt = _("Point at an element of the result to see where it came from.")
    return Drawing(scene, f"{out.description()} {verdict}", prompt)
