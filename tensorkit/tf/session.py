"""TensorFlow 1: first build a graph, then run parts of it in a session."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from ..errors import explained
from ..i18n import _
from . import dtypes, values
from .errors import InvalidArgumentError, raising
from .graph import Graph, SymbolicTensor, executing_eagerly, open_graphs, open_sessions
from .ops import convert_to_tensor
from .shapes import TensorShape
from .tensors import Tensor

if TYPE_CHECKING:
    from ..core.tensor import Tensor as Core

_global_graph = Graph()


def get_default_graph() -> Graph:
    """The graph that operations are added to."""
    return open_graphs[-1] if open_graphs else _global_graph


def disable_eager_execution() -> None:
    """From now on, add operations to a graph instead of computing them."""
    if _global_graph not in open_graphs:
        open_graphs.insert(0, _global_graph)


def enable_eager_execution() -> None:
    """Undo `disable_eager_execution`."""
    if _global_graph in open_graphs:
        open_graphs.remove(_global_graph)


def reset_default_graph() -> None:
    """Start again with an empty default graph."""
    global _global_graph
    old, _global_graph = _global_graph, Graph()
    open_graphs[:] = [_global_graph if each is old else each for each in open_graphs]


def placeholder(dtype: Any, shape: Any = None, name: str = "Placeholder") -> SymbolicTensor:
    """An input of a graph. It gets its value from `feed_dict`, each time that the graph runs."""
    if executing_eagerly():
        raise RuntimeError("tf.placeholder() is not compatible with eager execution.")

    def not_fed() -> None:
        raise explained(
            InvalidArgumentError(
                f"You must feed a value for placeholder tensor '{node.operation_name}' with dtype "
                f"{node.dtype.name}"
            ),
            _(
                "A placeholder has no value of its own. Give it one when you run the graph: "
                "feed_dict={{placeholder: value}}"
            ),
        )

    node = SymbolicTensor(name, not_fed, [], shape, dtypes.as_dtype(dtype))
    return node


def global_variables_initializer() -> Any:
    """An operation that gives every variable so far its initial value."""
    if executing_eagerly():
        return None
    return SymbolicTensor(
        "init", lambda *_done: None, list(get_default_graph().initializers), None, dtypes.bool_
    )


class Session:
    """Runs parts of a graph, and keeps the values of its variables."""

    def __init__(self, *, graph: Graph | None = None) -> None:
        self.graph = graph or get_default_graph()
        self.variables: dict[str, Core] = {}
        self._is_closed = False
        self._opened = contextlib.ExitStack()

    @contextlib.contextmanager
    def as_default(self) -> Iterator[Session]:
        """Inside this block, `eval()` uses this session."""
        open_sessions.append(self)
        try:
            yield self
        finally:
            open_sessions.pop()

    def __enter__(self) -> Session:
        self._opened.enter_context(self.graph.as_default())
        return self._opened.enter_context(self.as_default())

    def __exit__(self, *_error: object) -> None:
        self._opened.close()
        self.close()

    def close(self) -> None:
        """Let go of the variables' values."""
        self._is_closed = True
        self.variables = {}

    def run(self, fetches: Any, feed_dict: dict[Any, Any] | None = None) -> Any:
        """Compute `fetches`, and only what they need. The results are NumPy's, nested as `fetches` is."""
        if self._is_closed:
            raise RuntimeError("Attempted to use a closed Session.")
        if not self.graph.nodes:
            raise RuntimeError(
                "The Session graph is empty. Add operations to the graph before calling run()."
            )
        computed = dict(self._feed(self._node(key), value) for key, value in (feed_dict or {}).items())
        with self.as_default():
            return self._fetch(fetches, computed)

    def _node(self, wanted: Any) -> SymbolicTensor:
        if isinstance(wanted, str):
            found = [node for node in self.graph.nodes if node.name == wanted]
        elif isinstance(wanted, Tensor):
            x = convert_to_tensor(wanted)
            found = [x] if isinstance(x, SymbolicTensor) and x.graph is self.graph else []
        else:
            raise TypeError(
                f"Argument `fetch` = {wanted!r:.80} has invalid type {type(wanted).__name__}. It must "
                "be a string or Tensor."
            )
        if not found:
            raise ValueError(f"{wanted!r:.200} is not an element of this graph.")
        return found[0]

    def _feed(self, node: SymbolicTensor, value: Any) -> tuple[int, Any]:
        if isinstance(value, Tensor):
            raise TypeError(
                "The value of a feed cannot be a tf.Tensor object. Feed Python values or NumPy arrays."
            )
        if node.dtype is not dtypes.string:  # unlike a constant, a feed is cast to fit
            value = np.asarray(value, node.dtype.stored_as.numpy)
        core = values.from_python(value, node.dtype)
        if not node.shape.is_compatible_with(core.shape):
            raise ValueError(
                f"Cannot feed value of shape {TensorShape(core.shape)} for Tensor {node.name}, which "
                f"has shape {node.shape}"
            )
        return node.position, core

    def _fetch(self, fetches: Any, computed: dict[int, Any]) -> Any:
        if isinstance(fetches, dict):
            return {key: self._fetch(each, computed) for key, each in fetches.items()}
        if isinstance(fetches, list | tuple):
            results = [self._fetch(each, computed) for each in fetches]
            return results if isinstance(fetches, list) else tuple(results)
        wanted = self._node(fetches)
        for node in wanted.ancestors(stop_at=lambda each: each.position in computed):
            if node.position not in computed:
                with raising(InvalidArgumentError):
                    computed[node.position] = node.kernel(*(computed[each.position] for each in node.inputs))
        result = computed[wanted.position]
        return None if result is None else values.to_numpy(result)
