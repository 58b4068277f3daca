"""The steps of a neural network, as functions. Each is a few tensor operations that you already know."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import tensorkit as torch

from ..arguments import Ints, integers
from ..core.dispatch import door
from ..core.tensor import Tensor

__all__ = [
    "conv1d",
    "conv2d",
    "cosine_similarity",
    "dropout",
    "elu",
    "embedding",
    "gelu",
    "layer_norm",
    "leaky_relu",
    "linear",
    "normalize",
    "one_hot",
    "pad",
    "scaled_dot_product_attention",
    "silu",
    "softplus",
    "unfold",
]


@door
def linear(input: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """`input @ weight.t() + bias`."""
    if bias is not None and input.ndim == weight.ndim == 2:
        return torch.addmm(bias, input, weight.t())
    return input @ weight.t() if bias is None else input @ weight.t() + bias


@door
def leaky_relu(input: Tensor, negative_slope: float = 0.01) -> Tensor:
    """Negative elements are multiplied by a small number."""
    if not input.is_floating_point():
        raise RuntimeError(f"\"leaky_relu_cpu\" not implemented for '{input.dtype.legacy_name}'")
    return torch.where(input > 0, input, input * negative_slope)


@door
def gelu(input: Tensor, approximate: str = "none") -> Tensor:
    """A smooth `relu`, as language models use."""
    if approximate not in ("none", "tanh") or not input.is_floating_point():
        raise RuntimeError("gelu needs floats, and approximate must be either none or tanh")
    if approximate == "tanh":
        return input / 2 * (1 + (math.sqrt(2 / math.pi) * (input + 0.044715 * input**3)).tanh())
    return input / 2 * (1 + (input / math.sqrt(2)).erf())


@door
def silu(input: Tensor) -> Tensor:
    """`x * sigmoid(x)`."""
    return input * input.sigmoid()


@door
def elu(input: Tensor, alpha: float = 1.0) -> Tensor:
    """Negative elements become `alpha * (exp(x) - 1)`."""
    return torch.where(input > 0, input, alpha * input.clamp(max=0).expm1())


@door
def softplus(input: Tensor, beta: float = 1.0, threshold: float = 20.0) -> Tensor:
    """`log(1 + exp(x))`: a smooth `relu` that is always positive."""
    scaled = input * beta
    return torch.where(scaled > threshold, input, scaled.clamp(max=threshold).exp().log1p() / beta)


@door
def dropout(input: Tensor, p: float = 0.5, training: bool = True) -> Tensor:
    """Set each element to 0 with the probability `p`, and enlarge the others to make up for it."""
    if not 0 <= p <= 1:
        raise ValueError(f"dropout probability has to be between 0 and 1, but got {p}")
    if not (p and training):
        return input
    return input * (torch.empty_like(input).bernoulli_(1 - p).div_(1 - p) if p < 1 else 0)


@door
def one_hot(tensor: Tensor, num_classes: int = -1) -> Tensor:
    """Each class number becomes a row of zeros, with a 1 at that position."""
    if tensor.dtype is not torch.int64:
        raise RuntimeError("one_hot is only applicable to index tensor of type LongTensor.")
    count = int(tensor.max()) + 1 if num_classes == -1 else num_classes
    if ((tensor < 0) | (tensor >= count)).any():
        raise RuntimeError("Class values must be non-negative, and smaller than num_classes.")
    return tensor.new_zeros(*tensor.shape, count).scatter_(-1, tensor[..., None], 1)


@door
def embedding(input: Tensor, weight: Tensor) -> Tensor:
    """The row of `weight` for each number in `input`."""
    return weight.index_select(0, input.flatten()).view(*input.shape, weight.size(1))


@door
def normalize(input: Tensor, p: float = 2.0, dim: Ints = 1, eps: float = 1e-12) -> Tensor:
    """Each vector along `dim`, divided by its length."""
    return input / input.norm(p, dim, keepdim=True).clamp(min=eps)


@door
def cosine_similarity(x1: Tensor, x2: Tensor, dim: int = 1, eps: float = 1e-8) -> Tensor:
    """The cosine of the angle between two vectors: 1 for the same direction, and -1 for the opposite."""
    a, b = torch.broadcast_tensors(x1, x2)
    return (normalize(a, 2, dim, eps) * normalize(b, 2, dim, eps)).sum(dim)


@door
def layer_norm(
    input: Tensor,
    normalized_shape: Sequence[int],
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    eps: float = 1e-5,
) -> Tensor:
    """Give the last dimensions the mean 0 and the variance 1."""
    dims = tuple(range(-len(normalized_shape), 0))
    if input.shape[-len(dims) :] != tuple(normalized_shape):
        raise RuntimeError(
            f"Given normalized_shape={list(normalized_shape)}, but got input of size{list(input.shape)}"
        )
    x = (input - input.mean(dims, keepdim=True)) * (input.var(dims, correction=0, keepdim=True) + eps).rsqrt()
    x = x if weight is None else x * weight
    return (x if bias is None else x + bias).contiguous()


@door
def scaled_dot_product_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Tensor | None = None,
    *,
    is_causal: bool = False,
    scale: float | None = None,
) -> Tensor:
    """`softmax(query @ key.mT / sqrt(size)) @ value`. A bool mask is true where a token may look."""
    scores = query @ key.mT * (1 / math.sqrt(query.shape[-1]) if scale is None else scale)
    if is_causal:
        scores = scores.masked_fill(scores.new_ones(scores.shape[-2:]).tril() == 0, -math.inf)
    if attn_mask is not None:
        scores = (
            scores.masked_fill(~attn_mask, -math.inf) if attn_mask.dtype is torch.bool else scores + attn_mask
        )
    sees_nothing = (scores == -math.inf).all(-1, keepdim=True)
    return scores.masked_fill(sees_nothing, 0).softmax(-1).masked_fill(sees_nothing, 0) @ value


@door
def pad(input: Tensor, pad: Sequence[int], mode: str = "constant", value: float | None = None) -> Tensor:
    """Add elements at the ends. `pad` has a pair (before, after) for each dimension, from the last."""
    amounts = integers(pad, "pad")
    count = len(amounts) // 2
    if len(amounts) % 2 or count > input.ndim:
        raise RuntimeError("Padding length must be divisible by 2, and at most two times the input dimension")
    if mode != "constant" and (
        mode not in ("reflect", "replicate", "circular") or input.ndim - count not in (1, 2) or value
    ):
        raise NotImplementedError(
            f"Padding mode {mode!r} needs one or two dimensions that are not padded, and no value"
        )
    x = input if count else input.clone()
    for dim, before, after in zip(range(-1, -count - 1, -1), amounts[::2], amounts[1::2], strict=True):
        size = x.shape[dim]
        if mode == "constant":
            x = x.narrow(dim, max(-before, 0), size + min(before, 0) + min(after, 0))
            ends = [
                x.new_full((*x.shape[:dim], max(each, 0), *x.shape[x.ndim + dim + 1 :]), value or 0)
                for each in (before, after)
            ]
            x = torch.cat([ends[0], x, ends[1]], dim)
            continue
        if mode != "replicate" and max(before, after) > size - (mode == "reflect"):
            raise RuntimeError("Padding size should be less than the corresponding input dimension")
        places = torch.arange(-before, size + after, device=x.device)
        ways = {
            "reflect": size - 1 - (size - 1 - places.abs()).abs(),
            "replicate": places.clamp(0, size - 1),
            "circular": places % size,
        }
        x = x.index_select(dim, ways[mode])
    return x


def _each(setting: Ints, dims: int, name: str, least: int) -> tuple[int, ...]:
    sizes = integers(setting, name)
    if len(sizes) not in (1, dims) or min(sizes) < least:
        raise RuntimeError(
            f"expected {name} to be one or {dims} integers of at least {least}, but got {list(sizes)}"
        )
    return sizes * (dims // len(sizes))


def _windows(x: Tensor, kernel: Sequence[int], stride: Ints, padding: Ints | str, dilation: Ints) -> Tensor:
    """A view of shape (batch, channels, *kernel, *positions), of the padded input."""
    dims = len(kernel)
    steps, gaps = _each(stride, dims, "stride", 1), _each(dilation, dims, "dilation", 1)
    spans = [(size - 1) * gap + 1 for size, gap in zip(kernel, gaps, strict=True)]
    if padding == "same" and set(steps) == {1}:
        ends = [((span - 1) // 2, span // 2) for span in spans]
    elif isinstance(padding, str) and padding != "valid":
        raise RuntimeError("padding must be 'valid', or 'same' with a stride of 1, or integers")
    else:
        ends = [
            (each, each) for each in _each(0 if isinstance(padding, str) else padding, dims, "padding", 0)
        ]
    if any(map(any, ends)):
        x = pad(x, [each for pair in ends[::-1] for each in pair])
    for dim, (span, step, gap) in enumerate(zip(spans, steps, gaps, strict=True), start=2):
        if span > x.shape[dim]:
            raise RuntimeError("Kernel size can't be greater than actual input size")
        x = x.unfold(dim, span, step)[..., ::gap]
    return x.movedim(tuple(range(-dims, 0)), tuple(range(2, 2 + dims)))


@door
def unfold(
    input: Tensor, kernel_size: Ints, dilation: Ints = 1, padding: Ints = 0, stride: Ints = 1
) -> Tensor:
    """Each window of an image, as one column: the shape is (batch, channels * window size, windows)."""
    if input.ndim not in (3, 4) or not input.is_floating_point():
        raise RuntimeError("Expected 3D or 4D (batch mode) tensor of floats")
    x = _windows(
        input if input.ndim == 4 else input[None],
        _each(kernel_size, 2, "kernel_size", 1),
        stride,
        padding,
        dilation,
    )
    columns = x.clone(memory_format=torch.contiguous_format).flatten(-2).flatten(1, 3)
    return columns if input.ndim == 4 else columns[0]


def _convolved(
    dims: int, input: Tensor, weight: Tensor, bias: Tensor | None, groups: int, *settings: Any
) -> Tensor:
    """A convolution is one matrix product: the weights times the windows."""
    if input.ndim not in (dims + 1, dims + 2) or weight.ndim != dims + 2:
        raise RuntimeError(
            f"Expected {dims + 1}D or {dims + 2}D (batched) input and {dims + 2}D weight to conv{dims}d"
        )
    x = input if input.ndim == weight.ndim else input[None]
    if groups < 1 or len(weight) % groups or x.shape[1] != weight.shape[1] * groups:
        raise RuntimeError(
            f"Given groups={groups}, weight of size {list(weight.shape)}, expected input{list(x.shape)} "
            f"to have {weight.shape[1] * groups} channels, but got {x.shape[1]} channels instead"
        )
    if bias is not None and (bias.shape != weight.shape[:1] or bias.dtype is not x.dtype):
        raise RuntimeError(f"expected bias to have the shape [{len(weight)}] and the dtype of the input")
    windows = _windows(x, weight.shape[2:], *settings)
    positions, size = windows.shape[-dims:], weight.shape[1:].numel()
    products = weight.reshape(groups, -1, size) @ windows.reshape(len(x), groups, size, positions.numel())
    result = products.reshape(len(x), len(weight), *positions)
    result = result if bias is None else result + bias.view(-1, *[1] * dims)
    return result if x is input else result[0]


@door
def conv1d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Ints = 1,
    padding: Ints | str = 0,
    dilation: Ints = 1,
    groups: int = 1,
) -> Tensor:
    """A weighted sum of each window of a signal. `weight` has the shape (outputs, channels, length)."""
    return _convolved(1, input, weight, bias, groups, stride, padding, dilation)


@door
def conv2d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Ints = 1,
    padding: Ints | str = 0,
    dilation: Ints = 1,
    groups: int = 1,
) -> Tensor:
    """A weighted sum of each image window. `weight` has the shape (outputs, channels, height, width)."""
    return _convolved(2, input, weight, bias, groups, stride, padding, dilation)
