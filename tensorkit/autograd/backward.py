"""Walking the graph backwards. Each node turns the gradient of its result into those of its inputs."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from operator import attrgetter
from typing import Any, TypeAlias

import tensorkit as torch

from ..core.sketch import Sketch
from ..core.tensor import Tensor, require_tensor
from ..errors import explained, outside
from ..i18n import _
from . import notes
from .graph import Node, Saved, Source, history
from .modes import mode
from .writes import source_of

Tensors: TypeAlias = Tensor | Sequence[Tensor]
Gradients: TypeAlias = Tensor | Sequence[Tensor | None] | None


def backward(
    tensors: Tensors,
    grad_tensors: Gradients = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
) -> None:
    """Add to the `grad` of every leaf that `tensors` were made from."""
    for source, gradient in _walk(tensors, grad_tensors, retain_graph, create_graph).items():
        x = source if isinstance(source, Tensor) else source.retainer and source.retainer()
        if x is not None and (own := history(x)).requires_grad:
            gradient = gradient.detach() if gradient.requires_grad else gradient
            own.grad = torch.empty_like(x).copy_(gradient) if own.grad is None else own.grad.add_(gradient)


def grad(
    outputs: Tensors,
    inputs: Tensors,
    grad_outputs: Gradients = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
    *,
    allow_unused: bool | None = None,
) -> tuple[Any, ...]:
    """The gradient of `outputs` for each of `inputs`. No `grad` is changed."""
    wanted = [source_of(require_tensor(x, "inputs")) for x in _listed(inputs)]
    if any(each is None for each in wanted):
        raise RuntimeError("One of the differentiated Tensors does not require grad")
    found: dict[Any, Tensor] = _walk(outputs, grad_outputs, retain_graph, create_graph, set(wanted))
    if not allow_unused and not all(each in found for each in wanted):
        raise RuntimeError(
            "One of the differentiated Tensors appears to not have been used in the graph. "
            "Set allow_unused=True if this is the desired behavior."
        )
    return tuple(found[each].detach() if each in found else None for each in wanted)


def _walk(
    outputs: Tensors, given: Gradients, retains: bool | None, creates: bool, wanted: Collection[Any] = ()
) -> dict[Source, Tensor]:
    """The gradients of the leaves, of the nodes that retain theirs, and of what is `wanted`."""
    if creates:
        raise outside("second derivatives (create_graph=True)")
    outputs = _listed(outputs)
    starts = [
        _start(x, each)
        for x, each in zip(
            outputs, _listed(given) if given is not None else [None] * len(outputs), strict=True
        )
    ]
    totals: dict[Source, Tensor] = {}

    def add(source: Source, gradient: Tensor) -> None:
        """A tensor that was used twice gets the sum of two gradients."""
        totals[source] = totals[source] + gradient if source in totals else gradient

    mode.is_inside = True
    try:
        for x, (source, gradient) in zip(outputs, starts, strict=True):
            add(source, _fitted(gradient, x._sketch))
        nodes = _last_first(totals)
        useful = _leading_to(wanted, nodes) if wanted else None
        for node in nodes:
            edges = [each for each in node.edges if each and (useful is None or each[0] in useful)]
            if not edges:
                continue
            if node.is_freed:
                raise _walked_twice()
            gradient = totals[node] if node.retainer or node in wanted else totals.pop(node)
            for source, sketch, rule, values in edges:
                add(source, _fitted(rule(gradient, *map(_thawed, values)), sketch))
            if not retains:
                node.free()
    finally:
        mode.is_inside = False
    return totals


def _last_first(starts: Collection[Source]) -> list[Node]:
    """Each node comes after all that used its result. A graph can be too deep for recursion."""
    nodes = [each for each in starts if type(each) is Node]
    seen = set(nodes)
    for node in nodes:
        for edge in node.edges:
            if edge and type(source := edge[0]) is Node and source not in seen:
                seen.add(source)
                nodes.append(source)
    return sorted(nodes, key=attrgetter("number"), reverse=True)


def _leading_to(wanted: Collection[Any], nodes: list[Node]) -> set[Any]:
    useful = set(wanted)
    for node in reversed(nodes):
        if any(edge[0] in useful for edge in node.edges if edge):
            useful.add(node)
    return useful


def _fitted(gradient: Tensor, input: Sketch) -> Tensor:
    """An input that was broadcast gets the sum over its copies. One that was cast or moved gets it back."""
    shape = gradient._layout.shape
    if shape != input.shape:
        own = (1,) * (len(shape) - input.ndim) + input.shape
        stretched = [dim for dim, size in enumerate(shape) if size != own[dim - len(shape)]]
        gradient = (gradient.sum(stretched) if stretched else gradient).reshape(input.shape)
    if gradient._dtype is not input.dtype or gradient._storage.memory is not input.memory:
        gradient = gradient.to(input.memory.device, input.dtype)
    return gradient


def _thawed(value: Any) -> Any:
    if type(value) is Saved:
        return value.unchanged()
    if type(value) is dict:
        return {name: _thawed(each) for name, each in value.items()}
    return tuple([_thawed(each) for each in value]) if type(value) is tuple else value


def _listed(tensors: Any) -> list[Any]:
    return [tensors] if isinstance(tensors, Tensor) else list(tensors)


def _start(x: Tensor, gradient: Tensor | None) -> tuple[Source, Tensor]:
    source = source_of(require_tensor(x, "tensors"))
    if source is None:
        raise explained(
            RuntimeError("element 0 of tensors does not require grad and does not have a grad_fn"),
            _(notes.NOT_RECORDED),
        )
    if gradient is None and x.numel() != 1:
        raise explained(
            RuntimeError("grad can be implicitly created only for scalar outputs"),
            _(notes.NOT_ONE_NUMBER),
        )
    if gradient is not None and require_tensor(gradient, "gradient").shape != x.shape:
        raise RuntimeError(
            f"Mismatch in shape: grad_output[0] has a shape of {gradient.shape} and output[0] has a "
            f"shape of {x.shape}."
        )
    return source, torch.ones_like(x) if gradient is None else gradient


def _walked_twice() -> Exception:
    return explained(
        RuntimeError(
            "Trying to backward through the graph a second time (or directly access saved tensors after they "
            "have already been freed). Specify retain_graph=True if you need to backward through the "
            "graph a second time."
        ),
        _(notes.WALKED_TWICE),
    )
