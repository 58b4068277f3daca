"""Graphs, whose tensors hold only a recipe for their values, and the choice to compute now or later."""

from __future__ import annotations

import contextlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from . import dtypes
from .dtypes import DType
from .errors import InvalidArgumentError, OperatorNotAllowedInGraphError, raising
from .shapes import Sizes, TensorShape
from .tensors import EagerTensor, Tensor

Kernel = Callable[..., Any]  # takes and gives core tensors
_LONGEST_SHAPE = 64  # a longer vector can't be a shape, so its value isn't needed early


class Graph:
    """A record of operations. Nothing in it is computed until a session runs it."""

    def __init__(self) -> None:
        self.nodes: list[SymbolicTensor] = []
        self.initializers: list[SymbolicTensor] = []
        self._names: Counter[str] = Counter()

    @contextlib.contextmanager
    def as_default(self) -> Iterator[Graph]:
        """Inside `with graph.as_default():`, operations are added to this graph instead of being run."""
        open_graphs.append(self)
        try:
            yield self
        finally:
            open_graphs.pop()

    def unique_name(self, name: str) -> str:
        earlier = self._names[name.lower()]
        self._names[name.lower()] += 1
        return self.unique_name(f"{name}_{earlier}") if earlier else name


open_graphs: list[Graph] = []  # innermost last. With none, operations run eagerly.
open_sessions: list[Any] = []  # innermost last


def executing_eagerly() -> bool:
    """Whether operations are computed at once, rather than added to a graph."""
    return not open_graphs


class SymbolicTensor(Tensor):
    """A node of a graph: it knows its dtype and what it can of its shape, but has no value."""

    def __init__(
        self, name: str, kernel: Kernel, inputs: Sequence[SymbolicTensor], shape: Any, dtype: DType
    ) -> None:
        self.graph: Graph = inputs[0].graph if inputs else open_graphs[-1]
        if any(each.graph is not self.graph for each in inputs):
            raise ValueError("All inputs must be from the same graph.")
        self.kernel = kernel
        self.inputs = inputs
        self.shape = TensorShape(shape)
        self.dtype = dtype
        self.operation_name = self.graph.unique_name(name)
        self.name = f"{self.operation_name}:0"  # the operation's first output
        self.known: Any = None  # as much of a small value as is known already, for use as a shape
        self.position = len(self.graph.nodes)
        self.graph.nodes.append(self)

    def ancestors(
        self, stop_at: Callable[[SymbolicTensor], bool] = lambda _node: False
    ) -> list[SymbolicTensor]:
        """This node and all that it needs, in an order in which they can be computed."""
        found = {}
        waiting = [self]
        while waiting:
            node = waiting.pop()
            if node.position not in found:
                found[node.position] = node
                if not stop_at(node):
                    waiting += node.inputs
        return [found[position] for position in sorted(found)]

    def eval(self, feed_dict: dict[Any, Any] | None = None, session: Any = None) -> Any:
        """Compute this tensor in `session`, or in the one that a `with` block has opened."""
        if not (session or open_sessions):
            raise ValueError(
                "Cannot evaluate tensor using `eval()`: No default session is registered. Use "
                "`with sess.as_default()` or pass an explicit session to `eval(session=sess)`"
            )
        return (session or open_sessions[-1]).run(self, feed_dict)

    run = eval

    def __bool__(self) -> bool:
        raise OperatorNotAllowedInGraphError(
            "Using a symbolic `tf.Tensor` as a Python `bool` is not allowed."
        )

    def __iter__(self) -> Iterator[Any]:
        raise OperatorNotAllowedInGraphError("Iterating over a symbolic `tf.Tensor` is not allowed.")

    def __repr__(self) -> str:
        return f"<tf.Tensor '{self.name}' shape={self.shape} dtype={self.dtype.name}>"

    def __str__(self) -> str:
        shape = f" shape={self.shape}," if self.shape else ""
        return f'Tensor("{self.name}",{shape} dtype={self.dtype.name})'


def apply(
    name: str,
    kernel: Kernel,
    inputs: Sequence[Any],
    shape: Callable[[], Sizes | TensorShape | None],
    dtype: DType,
) -> Any:
    """The one path of every operation: check its shape, then compute it now or add it to the graph."""
    is_eager = executing_eagerly() and all(isinstance(each, EagerTensor) for each in inputs)
    with raising(InvalidArgumentError if is_eager else ValueError):
        static_shape = shape()
        if is_eager:
            return EagerTensor(kernel(*[each.core for each in inputs]))
    return SymbolicTensor(name, kernel, [as_node(each) for each in inputs], static_shape, dtype)


def as_node(x: Any, name: str = "Const") -> SymbolicTensor:
    """`x` in the open graph, where an eager tensor becomes a constant."""
    if isinstance(x, SymbolicTensor):
        return x
    if not open_graphs:
        raise TypeError("A graph's tensor can be used only inside `with graph.as_default():`")
    node = SymbolicTensor(name, lambda: x.core, [], x.shape, x.dtype)
    if x.core.ndim <= 1 and x.core.numel() <= _LONGEST_SHAPE and x.dtype is not dtypes.string:
        node.known = x.core.tolist()
    return node
