"""What a tensor offers for gradients."""

from __future__ import annotations

import weakref
from importlib import import_module
from typing import Any

from ..arguments import flag
from ..core import dispatch
from ..core.dispatch import attribute, method
from ..core.tensor import Tensor, require_tensor
from ..errors import explained, outside
from ..i18n import _
from .backward import backward as walk_back
from .graph import Node, history
from .writes import source_of


@method
def requires_grad_(input: Tensor, requires_grad: bool = True) -> Tensor:
    """Record what is done with this tensor from now on, so that `backward` can fill its `grad`."""
    if flag(requires_grad, "requires_grad") == input.requires_grad:
        return input
    if not input.is_leaf:
        raise RuntimeError("you can only change requires_grad flags of leaf variables.")
    if input._dtype.is_complex:
        raise outside("gradients of complex tensors")
    if not input._dtype.is_floating_point:
        raise explained(
            RuntimeError("Only Tensors of floating point and complex dtype can require gradients"),
            _("This works only with floats. Use the dtype `torch.float32`, or convert with `x.float()`."),
        )
    dispatch.recorder = import_module("tensorkit.autograd.recording").record
    input._base, history(input).requires_grad = None, requires_grad
    return input


@method
def backward(
    input: Tensor,
    gradient: Tensor | None = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
) -> None:
    """Add this number's gradient to the `grad` of every leaf that it was made from."""
    walk_back(input, gradient, retain_graph, create_graph)


@method
def retain_grad(input: Tensor) -> None:
    """Have `backward` fill this tensor's `grad` too, although it is not a leaf."""
    source = source_of(input)
    if source is None:
        raise RuntimeError("can't retain_grad on Tensor that has requires_grad=False")
    if isinstance(source, Node):
        source.retainer = weakref.ref(input)


@method
def detach_(input: Tensor) -> Tensor:
    """Forget this tensor's history, and make it a leaf."""
    if input._base is not None:
        raise RuntimeError("Can't detach views in-place. Use detach() instead.")
    history(input).node, history(input).requires_grad = None, False
    return input


@attribute
def grad_fn(x: Tensor) -> Any:
    """The node of the operation that made this tensor, or None for a leaf."""
    source = source_of(x)
    return source if isinstance(source, Node) else None


@attribute
def is_leaf(x: Tensor) -> bool:
    """Whether no recorded operation made this tensor. Only a leaf gets a `grad`."""
    return x.grad_fn is None


def _set_requires_grad(x: Tensor, wanted: bool) -> None:
    if not x.is_leaf:
        raise RuntimeError("you can only change requires_grad flags of leaf variables.")
    x.requires_grad_(wanted)


def _set_grad(x: Tensor, grad: Tensor | None) -> None:
    if grad is not None and (require_tensor(grad, "grad").shape, grad.dtype, grad.device) != (
        x.shape,
        x.dtype,
        x.device,
    ):
        raise RuntimeError("attempting to assign a gradient with a different size, dtype or device")
    if grad is not None or x._history:
        history(x).grad = grad


def _set_data(x: Tensor, other: Tensor) -> None:
    if x.requires_grad and not require_tensor(other, "data").is_floating_point():
        raise RuntimeError(
            "data set to a tensor that requires gradients must be floating point or complex dtype"
        )
    if require_tensor(other, "data")._storage is not x._storage:
        x._base = None
    x._become(other)


for _name, _member in {
    "requires_grad": property(
        lambda x: source_of(x) is not None,
        _set_requires_grad,
        doc="Whether a gradient is found for this tensor.",
    ),
    "grad": property(
        lambda x: x._history and x._history.grad,
        _set_grad,
        doc="The sum of the gradients that `backward` has found.",
    ),
    "data": property(
        lambda x: x.detach(), _set_data, doc="The same elements, with no history, as from `detach`."
    ),
}.items():
    setattr(Tensor, _name, _member)
