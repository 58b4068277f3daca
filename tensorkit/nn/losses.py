"""A loss is one number that says how wrong a model is. Training makes it smaller."""

from __future__ import annotations

import warnings

import tensorkit as torch

from ..core.dispatch import door
from ..core.tensor import Tensor

__all__ = [
    "binary_cross_entropy",
    "binary_cross_entropy_with_logits",
    "cross_entropy",
    "huber_loss",
    "l1_loss",
    "mse_loss",
    "nll_loss",
    "smooth_l1_loss",
]


def _reduced(losses: Tensor, reduction: str) -> Tensor:
    if reduction not in ("mean", "sum", "none"):
        raise ValueError(f"{reduction} is not a valid value for reduction")
    return losses.mean() if reduction == "mean" else losses.sum() if reduction == "sum" else losses


def _errors(input: Tensor, target: Tensor) -> Tensor:
    if input.shape != target.shape:
        message = f"Using a target size ({target.shape}) that is different to the input size ({input.shape})."
        message += " This will likely lead to incorrect results due to broadcasting."
        warnings.warn(message, stacklevel=2)
    return input - target


def _check_same_shape(input: Tensor, target: Tensor) -> None:
    if input.shape != target.shape:
        raise ValueError(f"Target size ({target.shape}) must be the same as input size ({input.shape})")
    if not (input.is_floating_point() and target.is_floating_point()):
        raise RuntimeError("result type Float can't be cast to the desired output type Long")


@door
def mse_loss(input: Tensor, target: Tensor, *, reduction: str = "mean") -> Tensor:
    """The mean of the squared errors."""
    return _reduced(_errors(input, target).square(), reduction)


@door
def l1_loss(input: Tensor, target: Tensor, *, reduction: str = "mean") -> Tensor:
    """The mean size of the errors."""
    return _reduced(_errors(input, target).abs(), reduction)


@door
def nll_loss(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    *,
    ignore_index: int = -100,
    reduction: str = "mean",
) -> Tensor:
    """Minus the element of the right class. `input` holds the logarithms of probabilities."""
    dim, classes, weights = right_classes(input.shape, target, weight, ignore_index)
    try:
        picked = input.gather(dim, classes).view(weights.shape)
    except RuntimeError:
        if not (strays := classes[(classes < 0) | (classes >= input.shape[dim])]).numel():
            raise
        raise IndexError(f"Target {strays[0].item()} is out of bounds.") from None
    losses = torch.where(
        weights if weight is None else weights != 0, picked if weight is None else picked * weights, 0
    )
    return losses.sum() / -weights.sum() if reduction == "mean" else _reduced(-losses, reduction)


def right_classes(
    shape: tuple[int, ...], target: Tensor, weight: Tensor | None, ignore_index: int
) -> tuple[int, Tensor, Tensor]:
    """The dimension of the classes, an index along it, and how much each sample counts."""
    dim = int(len(shape) > 1)
    if target.dtype is not torch.int64 or target.shape != shape[:dim] + shape[dim + 1 :]:
        if len(shape) == 2 and target.ndim == 1 and shape[0] != len(target):
            raise ValueError(
                f"Expected input batch_size ({shape[0]}) to match target batch_size ({len(target)})."
            )
        if target.dtype is torch.uint8 or (not dim and target.shape == (1,)):
            return right_classes(
                shape, target.long() if target.dtype is torch.uint8 else target[0], weight, ignore_index
            )
        raise RuntimeError("Expected a target of dtype Long, with one class number for each sample")
    counts = target != ignore_index
    classes = target * counts
    return dim, classes.unsqueeze(dim), counts if weight is None else weight[classes] * counts


def cross_entropy(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    *,
    ignore_index: int = -100,
    reduction: str = "mean",
    label_smoothing: float = 0.0,
) -> Tensor:
    """How surprised the model is by the right class. `input` holds scores, before any softmax."""
    dim = int(input.ndim > 1)
    logs, classes = input.log_softmax(dim), input.shape[dim]
    weighted = logs if weight is None else logs * weight.view(-1, *[1] * (input.ndim - dim - 1))
    if target.shape == input.shape and target.is_floating_point():  # a probability for each class
        return _reduced(
            -(weighted * (target * (1 - label_smoothing) + label_smoothing / classes)).sum(dim), reduction
        )
    loss = nll_loss(logs, target, weight, ignore_index=ignore_index, reduction=reduction)
    if not label_smoothing:
        return loss
    counts = target != ignore_index
    spread = torch.where(counts, -weighted.sum(dim), 0)
    total = (counts if weight is None else weight[target * counts] * counts).sum()
    spread = spread.sum() / total if reduction == "mean" else _reduced(spread, reduction)
    return (1 - label_smoothing) * loss + spread * (label_smoothing / classes)


@door
def binary_cross_entropy_with_logits(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    *,
    reduction: str = "mean",
    pos_weight: Tensor | None = None,
) -> Tensor:
    """`cross_entropy` for a yes-or-no question. `input` holds scores, before any sigmoid."""
    _check_same_shape(input, target)
    no, yes = torch.stack([torch.zeros_like(input), input]).log_softmax(0)
    losses = -((1 - target) * no + target * (yes if pos_weight is None else yes * pos_weight))
    return _reduced(losses if weight is None else losses * weight, reduction)


@door
def binary_cross_entropy(
    input: Tensor, target: Tensor, weight: Tensor | None = None, *, reduction: str = "mean"
) -> Tensor:
    """`cross_entropy` for a yes-or-no question. `input` holds the probability of a yes."""
    _check_same_shape(input, target)
    if not ((input >= 0) & (input <= 1) & (target >= 0) & (target <= 1)).all():
        raise RuntimeError("all elements of input and target should be between 0 and 1")
    p = input.detach()
    losses = -(target * p.log().clamp(min=-100) + (1 - target) * (-p).log1p().clamp(min=-100))
    # This adds 0, and brings PyTorch's gradient, which stays finite at 0 and 1.
    losses = losses + (input - p) * ((p - target.detach()) / (p * (1 - p)).clamp(min=1e-12))
    return _reduced(losses if weight is None else losses * weight, reduction)


@door
def huber_loss(input: Tensor, target: Tensor, reduction: str = "mean", delta: float = 1.0) -> Tensor:
    """Half the square of a small error. Beyond `delta`, it grows only as a straight line."""
    size = _errors(input, target).abs()
    return _reduced(torch.where(size < delta, size * size / 2, delta * (size - delta / 2)), reduction)


@door
def smooth_l1_loss(input: Tensor, target: Tensor, *, reduction: str = "mean", beta: float = 1.0) -> Tensor:
    """`huber_loss`, divided by `beta`."""
    return (
        huber_loss(input, target, reduction, beta) / beta
        if beta
        else l1_loss(input, target, reduction=reduction)
    )
