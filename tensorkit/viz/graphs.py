"""The picture of a TensorFlow 1 graph: each operation, under those that it needs."""

from __future__ import annotations

from typing import Any

from ..i18n import _
from ..tf import Tensor, convert_to_tensor
from ..tf.graph import SymbolicTensor
from .scene import NOTHING, Box, Cell, Drawing, Path, Scene, Span, Spot, code, column, text_width, words
from .style import tint
from .subjects import shorten
from .widget import Picture

_MOST_NODES = 40
_NODE_HEIGHT, _ROW_HEIGHT = 48, 84


def show_graph(*tensors: Any) -> Picture:
    """Draw the part of a `tf.compat.v1` graph that these tensors need."""
    nodes = [convert_to_tensor(each) if isinstance(each, Tensor) else each for each in tensors]
    if not nodes or not all(
        isinstance(each, SymbolicTensor) and each.graph is nodes[0].graph for each in nodes
    ):
        raise TypeError(_("This picture needs tensors from one graph. Eager tensors have no graph."))
    needed = {each.position: each for node in nodes for each in node.ancestors()}
    return Picture(lambda: _draw([needed[position] for position in sorted(needed)]))


def _draw(needed: list[SymbolicTensor]) -> Drawing:
    nodes = needed[-_MOST_NODES:]
    labels = {
        node.position: (shorten(node.operation_name, 20), shorten(f"{node.shape} {node.dtype.name}", 32))
        for node in nodes
    }
    width = max(max(text_width(name), text_width(facts, 12)) for name, facts in labels.values()) + 20
    # Each node sits just above its highest user. Going backwards, its users are all placed already.
    heights = dict.fromkeys(labels, 0)
    for node in reversed(nodes):
        for above in (each.position for each in node.inputs if each.position in heights):
            heights[above] = max(heights[above], heights[node.position] + 1)
    rows = [
        [each for each in labels if heights[each] == height]
        for height in reversed(range(max(heights.values()) + 1))
    ]
    full = max(map(len, rows)) * (width + 24)
    places = {
        position: ((full - len(row) * (width + 24)) // 2 + number * (width + 24), depth * _ROW_HEIGHT)
        for depth, row in enumerate(rows)
        for number, position in enumerate(row)
    }
    edges: list[tuple[int, int, Any]] = []
    boxes: list[tuple[int, int, Any]] = []
    for node in nodes:
        (x, y), (name, facts) = places[node.position], labels[node.position]
        for number, source in enumerate(node.inputs[:8], 1):
            if source.position in places:
                start, top = (
                    places[source.position][0] + width // 2,
                    places[source.position][1] + _NODE_HEIGHT,
                )
                end = x + width * number // (len(node.inputs[:8]) + 1)
                edges.append(
                    (
                        0,
                        0,
                        Path(
                            f"M{start} {top}C{start} {y - 8} {end} {y - 30} {end} {y - 1}m-4-7l4 7l4-7",
                            "muted",
                        ),
                    )
                )
        lights = tuple(
            str(each.position) for each in node.ancestors(lambda each: each.position not in places)
        )
        spot = Spot((str(node.position),), lights, (Span(repr(node)),))
        boxes += [
            (x, y, Box(Cell(style=tint(bool(node.inputs)), spot=spot), width, _NODE_HEIGHT)),
            (x + 10, y + 3, code(name, style="bold label")),
            (x + 10, y + 25, code(facts, size=12, style="label")),
        ]
    graph = Scene(full, (len(rows) - 1) * _ROW_HEIGHT + _NODE_HEIGHT, tuple(edges + boxes))
    cut = words(_("Earlier operations are not drawn."), "muted") if len(nodes) < len(needed) else NOTHING
    description = "; ".join(
        " ← ".join(
            [
                labels[node.position][0],
                *filter(None, [", ".join(shorten(each.operation_name, 20) for each in node.inputs[:8])]),
            ]
        )
        for node in nodes
    )
    return Drawing(
        column(cut, graph),
        description,
        _("Point at an operation to see everything that must run to compute it."),
    )
