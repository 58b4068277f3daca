"""The picture of a TensorFlow 1 graph: each operation, under those that it needs."""

from __future__ import annotations

from typing import Any

from ...i18n import _
from ...tf import Tensor, convert_to_tensor
from ...tf.graph import SymbolicTensor
from ..draw.scene import (
    NOTHING,
    Box,
    Cell,
    Drawing,
    Part,
    Path,
    Scene,
    Span,
    Spot,
    code,
    column,
    text_width,
    words,
)
from ..draw.style import tint
from ..draw.subjects import shorten
from ..widget.picture import Picture

_MOST_NODES = 40
_MOST_INPUTS = 8  # of one node
_NODE_HEIGHT, _ROW_HEIGHT = 48, 84
_NODE_GAP = 24


def show_graph(*tensors: Any) -> Picture:
    """Draw the part of a `tf.compat.v1` graph that these tensors need."""
    nodes = [convert_to_tensor(each) if isinstance(each, Tensor) else each for each in tensors]
    if not nodes or not all(
        isinstance(each, SymbolicTensor) and each.graph is nodes[0].graph for each in nodes
    ):
        raise TypeError(_("This picture needs tensors from one graph. Eager tensors have no graph."))
    needed = {each.position: each for node in nodes for each in node.ancestors()}
    return Picture(lambda: _draw([needed[position] for position in sorted(needed)]))


def _name(node: SymbolicTensor) -> str:
    return shorten(node.operation_name, 20)


def _facts(node: SymbolicTensor) -> str:
    return shorten(f"{node.shape} {node.dtype.name}", 32)


def _describe(node: SymbolicTensor) -> str:
    inputs = ", ".join(map(_name, node.inputs[:_MOST_INPUTS]))
    return f"{_name(node)} ← {inputs}" if inputs else _name(node)


def _rows(nodes: list[SymbolicTensor]) -> list[list[int]]:
    """The nodes' positions, row by row from the top. Each node sits just above its highest user."""
    heights = {node.position: 0 for node in nodes}
    for node in reversed(nodes):  # going backwards, a node's users are all placed already
        for source in node.inputs:
            if source.position in heights:
                heights[source.position] = max(heights[source.position], heights[node.position] + 1)
    from_the_top = range(max(heights.values()), -1, -1)
    return [[position for position in heights if heights[position] == height] for height in from_the_top]


def _arrows_into(node: SymbolicTensor, places: dict[int, tuple[int, int]], width: int) -> list[Part]:
    x, y = places[node.position]
    inputs = node.inputs[:_MOST_INPUTS]
    arrows: list[Part] = []
    for number, source in enumerate(inputs, 1):
        if source.position in places:
            left, top = places[source.position]
            start = left + width // 2
            end = x + width * number // (len(inputs) + 1)  # spread along the node's top
            curve = f"M{start} {top + _NODE_HEIGHT}C{start} {y - 8} {end} {y - 30} {end} {y - 1}"
            head = "m-4-7l4 7l4-7"
            arrows.append((0, 0, Path(curve + head, "muted")))
    return arrows


def _draw_node(node: SymbolicTensor, places: dict[int, tuple[int, int]], width: int) -> list[Part]:
    x, y = places[node.position]
    needs = node.ancestors(stop_at=lambda each: each.position not in places)
    spot = Spot((str(node.position),), tuple(str(each.position) for each in needs), (Span(repr(node)),))
    return [
        (x, y, Box(Cell(style=tint(1 if node.inputs else 0), spot=spot), width, _NODE_HEIGHT)),
        (x + 10, y + 3, code(_name(node), style="bold label")),
        (x + 10, y + 25, code(_facts(node), size=12, style="label")),
    ]


def _draw(needed: list[SymbolicTensor]) -> Drawing:
    nodes = needed[-_MOST_NODES:]
    width = max(max(text_width(_name(node)), text_width(_facts(node), 12)) for node in nodes) + 20
    step = width + _NODE_GAP
    rows = _rows(nodes)
    full_width = max(map(len, rows)) * step
    places = {}
    for depth, row in enumerate(rows):
        left = (full_width - len(row) * step) // 2
        for number, position in enumerate(row):
            places[position] = (left + number * step, depth * _ROW_HEIGHT)
    arrows = [part for node in nodes for part in _arrows_into(node, places, width)]
    boxes = [part for node in nodes for part in _draw_node(node, places, width)]
    graph = Scene(full_width, (len(rows) - 1) * _ROW_HEIGHT + _NODE_HEIGHT, (*arrows, *boxes))
    cut = words(_("Earlier operations are not drawn."), "muted") if len(nodes) < len(needed) else NOTHING
    prompt = _("Point at an operation to see everything that must run to compute it.")
    return Drawing(column(cut, graph), "; ".join(map(_describe, nodes)), prompt)
