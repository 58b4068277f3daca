"""The indexing picture: type an index, and see which cells it picks."""

from __future__ import annotations

import ast
import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

import tensorkit

from ... import libtorch
from ...adapter import Facts, Index, copy_into, facts_of, is_any_tensor, library_of
from ...core.layout import Shape, row_major
from ...i18n import _
from ...sandbox import undisturbed
from ..draw.grid import element_name, unravel, visible
from ..draw.numbers import Labels
from ..draw.relation import BUDGET, Input, Result, draw_relation
from ..draw.scene import NOTHING, Drawing, Scene, Span, Spans, code, column, table, words
from ..draw.subjects import Subject, description, shorten, subjects, tensor_of
from ..widget.keyboard import as_ascii
from ..widget.picture import Explorer, text_box, tick_box

_LONGEST_INDEX = 500
_SIEVE = 1_000_003  # a prime
# An index is evaluated on every key press, so it may not call anything, and so can change nothing.
_PARTS = (ast.Subscript, ast.Slice, ast.Tuple, ast.List, ast.Constant, ast.Name, ast.Load)
_OPERATIONS = (ast.UnaryOp, ast.Compare, ast.BinOp)
_OPERATORS = (ast.unaryop, ast.cmpop, ast.Add, ast.Sub, ast.Mod, ast.BitAnd, ast.BitOr)


def show_index(input: Any, index: str = ":", *, cpp: bool = False) -> Explorer:
    """Draw what `x[index]` picks, and whether it is a view: `show_index(x, "1:, ::2")`.

    The index can use lists, and comparisons such as `x > 5`. `cpp` adds its C++ spelling.
    """
    (given,) = subjects((input,), {})
    if not isinstance(index, str):
        raise TypeError(_('Write the index in quotation marks, such as "1:, 0".'))
    if index == ":" and not tensor_of(given).ndim:
        index = "..."  # a 0-d tensor has no axis to slice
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
    names = dict.fromkeys(["x", given.name], tensor_of(given))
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


def _items(key: Any) -> tuple[Any, ...]:
    return key if isinstance(key, tuple) else (key,)


def _picks_of_view(shape: Shape, key: Any, indices: list[Index]) -> _Picks:
    """A view's index picks a range of positions along each axis, so the size of the tensor doesn't matter."""
    items = list(_items(key))
    whole_axes = [slice(None)] * (len(shape) - sum(each is not None and each is not ... for each in items))
    dots = next((place for place, each in enumerate(items) if each is ...), len(items))
    items = [each for each in [*items[:dots], *whole_axes, *items[dots:]] if each is not ...]
    ranges: list[range] = []
    followed: list[int | None] = []  # for each axis, the axis of the result that moves along it
    result_axis = 0
    for item in items:
        if item is not None:
            picked = range(shape[len(ranges)])[item if isinstance(item, slice) else int(item)]
            ranges.append(picked if isinstance(picked, range) else range(picked, picked + 1))
            followed.append(result_axis if isinstance(item, slice) else None)
        result_axis += item is None or isinstance(item, slice)

    def origin(index: Index) -> Index:
        return tuple(
            each[0 if dim is None else index[dim]] for each, dim in zip(ranges, followed, strict=True)
        )

    def includes(index: Index) -> bool:
        return bool(indices) and all(i in covered for i, covered in zip(index, ranges, strict=True))

    return _Picks({index: origin(index) for index in indices}, includes)


def _picks_of_copy(x: Any, key: Any, picked: Facts, indices: list[Index]) -> _Picks:
    """The library is asked: the index is tried on a tensor that holds each element's position."""
    if not indices or not x.ndim:  # nothing is picked, or the only element is
        return _Picks(dict.fromkeys(indices, ()), lambda _index: bool(indices))
    library, device = library_of(x), x.device if picked.has_values else "cpu"
    numbered = row_major(tuple(x.shape))
    if x.numel() <= x.ndim * math.prod(picked.shape):
        positions = library.arange(x.numel(), device=device).view(x.shape)[key]
    else:  # `x` may be huge, and its axes can be numbered one at a time
        lines = [library.arange(size, device=device) * step for size, step in zip(*numbered[:2], strict=True)]
        positions = sum(
            line.view(-1, *[1] * after).expand(x.shape)[key] for after, line in enumerate(lines[::-1])
        )
    origins = [unravel(each, numbered.shape) for each in facts_of(positions).values_at(indices)]
    # A sieve leaves hardly more than the drawn positions, so few numbers leave the device.
    sieve = library.zeros(_SIEVE, dtype=library.bool, device=device)
    sieve[[numbered.slot(index) % _SIEVE for index in visible(numbered.shape, BUDGET).indices()]] = True
    met = set(positions[sieve[positions % _SIEVE]].unique().tolist())
    return _Picks(dict(zip(indices, origins, strict=True)), lambda index: numbered.slot(index) in met)


def _spellings(name: str, text: str, key: Any) -> Scene:
    def ours(item: Any) -> Any:
        return copy_into(tensorkit, [facts_of(item)])[0] if is_any_tensor(item) else item

    lines = {"Python": f"{name}[{text}]", "C++": f"{name}.{libtorch.cpp[tuple(map(ours, _items(key)))]}"}
    return table(
        (code(language, style="muted"), code(shorten(line, 200))) for language, line in lines.items()
    )


def _verdict(picked: Facts, is_view: bool) -> str:
    if not is_view:
        return _("Copy: a list or a mask can pick any elements, so they go into a new storage.")
    message = _("View: the same storage, with strides {stride} and offset {offset}.")
    return message.format(stride=picked.layout.stride, offset=picked.layout.offset)


def _draw(given: Subject, text: str, *, in_cpp: bool) -> Drawing:
    x, key = tensor_of(given), _parse(text, given)
    facts, picked = facts_of(x), facts_of(x[key])
    shown = visible(picked.shape, BUDGET)
    indices = shown.indices()
    values = picked.values_by_index(indices)
    is_view = picked.shares_storage(facts)
    picks = _picks_of_view(facts.shape, key, indices) if is_view else _picks_of_copy(x, key, picked, indices)

    def says(index: Index, label: Labels) -> Spans:
        origin = element_name(given.name, picks.origins[index])
        return (*element_name("out", index), Span(" = "), *origin, Span(f" = {label(values[index])}"))

    name, verdict = shorten(f"{given.name}[{text}]"), _verdict(picked, is_view)
    result = Result(name, picked, shown, values, lambda index: [picks.origins[index]], says, is_view)
    scene = column(
        _spellings(given.name, text, key) if in_cpp else NOTHING,
        draw_relation(
            [Input(given.name, facts, lambda index: index, is_chosen=picks.includes)], result, None
        ),
        words(verdict, "bold"),
        gap=12,
    )
    prompt = _("Point at an element of the result to see where it came from.")
    return Drawing(scene, f"{description(name, picked)} {verdict}", prompt)
