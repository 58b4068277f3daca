"""The graph of a computation. A tensor that you made is a leaf. Any other has the node that made it."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count
from typing import Any, TypeAlias

from ..core.sketch import Sketch
from ..core.tensor import Tensor
from ..errors import explained
from ..i18n import _
from . import notes

_numbers = count()


class History:
    """What a tensor knows of its gradient."""

    node: Node | None = None
    requires_grad = False
    grad: Tensor | None = None
    rewrites = 0  # recorded writes to a base; for a view, how many of them its node knows of
    is_one_of_many = False  # such as a part from `split`


def history(x: Tensor) -> History:
    if x._history is None:
        x._history = History()
    found: History = x._history
    return found


class Saved:
    """A tensor that a rule will need. The rule is right only if nothing has changed it by then."""

    __slots__ = ("layout", "storage", "tensor", "writes")

    def __init__(self, x: Tensor) -> None:
        self.tensor, self.layout, self.storage, self.writes = x, x._layout, x._storage, x._storage.writes

    def unchanged(self) -> Tensor:
        x = self.tensor
        if x._storage is not self.storage or x._layout is not self.layout or x._storage.writes != self.writes:
            raise explained(
                RuntimeError(
                    "one of the variables needed for gradient computation has been modified by an inplace "
                    f"operation: [{x.type()} {list(x.shape)}]"
                ),
                _(notes.CHANGED_IN_PLACE),
            )
        return x


# Where a gradient goes next: to a node, or into the `grad` of a leaf.
Source: TypeAlias = "Node | Tensor"
# One input of an operation: its source, its sketch, its rule, and the values that the rule is given.
Edge: TypeAlias = tuple[Source, Sketch, Callable[..., Tensor], list[Any]]


class Node:
    """One operation. It has an edge for each input, or None for one that needs no gradient."""

    __slots__ = ("edges", "has_saved", "is_freed", "kind", "number", "retainer")

    def __init__(self, kind: str, edges: list[Edge | None], has_saved: bool = False) -> None:
        self.kind, self.edges, self.has_saved = kind, edges, has_saved
        self.number = next(_numbers)  # later than those of all its inputs
        self.is_freed = False
        self.retainer: Callable[[], Tensor | None] | None = None  # finds a tensor that called `retain_grad`

    def name(self) -> str:
        return self.kind

    @property
    def next_functions(self) -> tuple[tuple[Node | AccumulateGrad | None, int], ...]:
        """The node of each input."""
        sources = [edge[0] if edge else None for edge in self.edges]
        return tuple((AccumulateGrad(each) if isinstance(each, Tensor) else each, 0) for each in sources)

    def free(self) -> None:
        """Let go of the saved tensors, which may be large."""
        if self.has_saved:
            self.is_freed = True
            for edge in filter(None, self.edges):
                edge[3].clear()

    def __repr__(self) -> str:
        return f"<{self.kind} object at {id(self):#x}>"


class AccumulateGrad:
    """How a leaf appears in `next_functions`."""

    next_functions = ()

    def __init__(self, variable: Tensor) -> None:
        self.variable = variable

    def name(self) -> str:
        return "torch::autograd::AccumulateGrad"

    def __repr__(self) -> str:
        return f"<AccumulateGrad object at {id(self.variable):#x}>"
