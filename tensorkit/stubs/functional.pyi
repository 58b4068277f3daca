# Written by `python -m tests.package.stubs`. Do not edit.
# ruff: noqa: E501, F401, F811, RUF022, RUF100
# fmt: off
import builtins
from collections.abc import Iterator, Sequence
from typing import Any, Literal, overload

from ..arguments import Number
from ..core.devices import Place, device
from ..core.dtypes import Array, dtype
from ..core.tensor import Tensor
from ..ops.legacy import TensorType, TypedStorage, UntypedStorage
from ..ops.sorting import Found
from ..quirks.formats import contiguous_format, memory_format, preserve_format
from ..quirks.generator import Generator

__all__ = ['adaptive_avg_pool1d', 'adaptive_avg_pool2d', 'adaptive_avg_pool3d', 'adaptive_max_pool1d', 'adaptive_max_pool2d', 'adaptive_max_pool3d', 'avg_pool1d', 'avg_pool2d', 'avg_pool3d', 'binary_cross_entropy', 'binary_cross_entropy_with_logits', 'conv1d', 'conv2d', 'cosine_similarity', 'cross_entropy', 'dropout', 'elu', 'embedding', 'gelu', 'huber_loss', 'l1_loss', 'layer_norm', 'leaky_relu', 'linear', 'log_softmax', 'max_pool1d', 'max_pool2d', 'max_pool3d', 'mse_loss', 'nll_loss', 'normalize', 'one_hot', 'pad', 'scaled_dot_product_attention', 'sigmoid', 'silu', 'smooth_l1_loss', 'softmax', 'softplus', 'tanh', 'unfold']

def adaptive_avg_pool1d(input: Tensor, output_size: int | Sequence[int | None]) -> Tensor:
    """Average pooling, with windows chosen to give `output_size`."""

def adaptive_avg_pool2d(input: Tensor, output_size: int | Sequence[int | None]) -> Tensor:
    """Average pooling, with windows chosen to give `output_size`."""

def adaptive_avg_pool3d(input: Tensor, output_size: int | Sequence[int | None]) -> Tensor:
    """Average pooling, with windows chosen to give `output_size`."""

@overload
def adaptive_max_pool1d(input: Tensor, output_size: int | Sequence[int | None], return_indices: Literal[False] = False) -> Tensor:
    """Max pooling, with windows chosen to give `output_size`."""
@overload
def adaptive_max_pool1d(input: Tensor, output_size: int | Sequence[int | None], *, return_indices: Literal[True]) -> tuple[Tensor, Tensor]:
    """Max pooling, with windows chosen to give `output_size`."""
@overload
def adaptive_max_pool1d(input: Tensor, output_size: int | Sequence[int | None], return_indices: bool = False) -> Tensor | tuple[Tensor, Tensor]:
    """Max pooling, with windows chosen to give `output_size`."""

@overload
def adaptive_max_pool2d(input: Tensor, output_size: int | Sequence[int | None], return_indices: Literal[False] = False) -> Tensor:
    """Max pooling, with windows chosen to give `output_size`."""
@overload
def adaptive_max_pool2d(input: Tensor, output_size: int | Sequence[int | None], *, return_indices: Literal[True]) -> tuple[Tensor, Tensor]:
    """Max pooling, with windows chosen to give `output_size`."""
@overload
def adaptive_max_pool2d(input: Tensor, output_size: int | Sequence[int | None], return_indices: bool = False) -> Tensor | tuple[Tensor, Tensor]:
    """Max pooling, with windows chosen to give `output_size`."""

@overload
def adaptive_max_pool3d(input: Tensor, output_size: int | Sequence[int | None], return_indices: Literal[False] = False) -> Tensor:
    """Max pooling, with windows chosen to give `output_size`."""
@overload
def adaptive_max_pool3d(input: Tensor, output_size: int | Sequence[int | None], *, return_indices: Literal[True]) -> tuple[Tensor, Tensor]:
    """Max pooling, with windows chosen to give `output_size`."""
@overload
def adaptive_max_pool3d(input: Tensor, output_size: int | Sequence[int | None], return_indices: bool = False) -> Tensor | tuple[Tensor, Tensor]:
    """Max pooling, with windows chosen to give `output_size`."""

def avg_pool1d(input: Tensor, kernel_size: int | Sequence[int], stride: int | Sequence[int] | None = None, padding: int | Sequence[int] = 0, ceil_mode: bool = False, count_include_pad: bool = True, divisor_override: int | None = None) -> Tensor:
    """The average of each 1-d window. `stride` is the distance between windows. It defaults to `kernel_size`, not to 1."""

def avg_pool2d(input: Tensor, kernel_size: int | Sequence[int], stride: int | Sequence[int] | None = None, padding: int | Sequence[int] = 0, ceil_mode: bool = False, count_include_pad: bool = True, divisor_override: int | None = None) -> Tensor:
    """The average of each 2-d window. `stride` is the distance between windows. It defaults to `kernel_size`, not to 1."""

def avg_pool3d(input: Tensor, kernel_size: int | Sequence[int], stride: int | Sequence[int] | None = None, padding: int | Sequence[int] = 0, ceil_mode: bool = False, count_include_pad: bool = True, divisor_override: int | None = None) -> Tensor:
    """The average of each 3-d window. `stride` is the distance between windows. It defaults to `kernel_size`, not to 1."""

def binary_cross_entropy(input: Tensor, target: Tensor, weight: Tensor | None = None, *, reduction: str = 'mean') -> Tensor:
    """`cross_entropy` for a yes-or-no question. `input` holds the probability of a yes."""

def binary_cross_entropy_with_logits(input: Tensor, target: Tensor, weight: Tensor | None = None, *, reduction: str = 'mean', pos_weight: Tensor | None = None) -> Tensor:
    """`cross_entropy` for a yes-or-no question. `input` holds scores, before any sigmoid."""

def conv1d(input: Tensor, weight: Tensor, bias: Tensor | None = None, stride: int | Sequence[int] = 1, padding: int | Sequence[int] | str = 0, dilation: int | Sequence[int] = 1, groups: int = 1) -> Tensor:
    """A weighted sum of each window of a signal. `weight` has the shape (outputs, channels, length)."""

def conv2d(input: Tensor, weight: Tensor, bias: Tensor | None = None, stride: int | Sequence[int] = 1, padding: int | Sequence[int] | str = 0, dilation: int | Sequence[int] = 1, groups: int = 1) -> Tensor:
    """A weighted sum of each image window. `weight` has the shape (outputs, channels, height, width)."""

def cosine_similarity(x1: Tensor, x2: Tensor, dim: int = 1, eps: float = 1e-08) -> Tensor:
    """The cosine of the angle between two vectors: 1 for the same direction, and -1 for the opposite."""

def cross_entropy(input: Tensor, target: Tensor, weight: Tensor | None = None, *, ignore_index: int = -100, reduction: str = 'mean', label_smoothing: float = 0.0) -> Tensor:
    """How surprised the model is by the right class. `input` holds scores, before any softmax."""

def dropout(input: Tensor, p: float = 0.5, training: bool = True) -> Tensor:
    """Set each element to 0 with the probability `p`, and enlarge the others to make up for it."""

def elu(input: Tensor, alpha: float = 1.0) -> Tensor:
    """Negative elements become `alpha * (exp(x) - 1)`."""

def embedding(input: Tensor, weight: Tensor) -> Tensor:
    """The row of `weight` for each number in `input`."""

def gelu(input: Tensor, approximate: str = 'none') -> Tensor:
    """A smooth `relu`, as language models use."""

def huber_loss(input: Tensor, target: Tensor, reduction: str = 'mean', delta: float = 1.0) -> Tensor:
    """Half the square of a small error. Beyond `delta`, it grows only as a straight line."""

def l1_loss(input: Tensor, target: Tensor, *, reduction: str = 'mean') -> Tensor:
    """The mean size of the errors."""

def layer_norm(input: Tensor, normalized_shape: Sequence[int], weight: Tensor | None = None, bias: Tensor | None = None, eps: float = 1e-05) -> Tensor:
    """Give the last dimensions the mean 0 and the variance 1."""

def leaky_relu(input: Tensor, negative_slope: float = 0.01) -> Tensor:
    """Negative elements are multiplied by a small number."""

def linear(input: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """`input @ weight.t() + bias`."""

def log_softmax(input: Tensor, dim: int, dtype: dtype | None = None) -> Tensor:
    """The logarithm of `softmax`, accurate even where a probability is too small for a float."""

@overload
def max_pool1d(input: Tensor, kernel_size: int | Sequence[int], stride: int | Sequence[int] | None = None, padding: int | Sequence[int] = 0, dilation: int | Sequence[int] = 1, ceil_mode: bool = False, return_indices: Literal[False] = False) -> Tensor:
    """The largest value in each 1-d window. `stride` is the distance between windows. It defaults to `kernel_size`, not to 1."""
@overload
def max_pool1d(input: Tensor, kernel_size: int | Sequence[int], stride: int | Sequence[int] | None = None, padding: int | Sequence[int] = 0, dilation: int | Sequence[int] = 1, ceil_mode: bool = False, *, return_indices: Literal[True]) -> tuple[Tensor, Tensor]:
    """The largest value in each 1-d window. `stride` is the distance between windows. It defaults to `kernel_size`, not to 1."""
@overload
def max_pool1d(input: Tensor, kernel_size: int | Sequence[int], stride: int | Sequence[int] | None = None, padding: int | Sequence[int] = 0, dilation: int | Sequence[int] = 1, ceil_mode: bool = False, return_indices: bool = False) -> Tensor | tuple[Tensor, Tensor]:
    """The largest value in each 1-d window. `stride` is the distance between windows. It defaults to `kernel_size`, not to 1."""

@overload
def max_pool2d(input: Tensor, kernel_size: int | Sequence[int], stride: int | Sequence[int] | None = None, padding: int | Sequence[int] = 0, dilation: int | Sequence[int] = 1, ceil_mode: bool = False, return_indices: Literal[False] = False) -> Tensor:
    """The largest value in each 2-d window. `stride` is the distance between windows. It defaults to `kernel_size`, not to 1."""
@overload
def max_pool2d(input: Tensor, kernel_size: int | Sequence[int], stride: int | Sequence[int] | None = None, padding: int | Sequence[int] = 0, dilation: int | Sequence[int] = 1, ceil_mode: bool = False, *, return_indices: Literal[True]) -> tuple[Tensor, Tensor]:
    """The largest value in each 2-d window. `stride` is the distance between windows. It defaults to `kernel_size`, not to 1."""
@overload
def max_pool2d(input: Tensor, kernel_size: int | Sequence[int], stride: int | Sequence[int] | None = None, padding: int | Sequence[int] = 0, dilation: int | Sequence[int] = 1, ceil_mode: bool = False, return_indices: bool = False) -> Tensor | tuple[Tensor, Tensor]:
    """The largest value in each 2-d window. `stride` is the distance between windows. It defaults to `kernel_size`, not to 1."""

@overload
def max_pool3d(input: Tensor, kernel_size: int | Sequence[int], stride: int | Sequence[int] | None = None, padding: int | Sequence[int] = 0, dilation: int | Sequence[int] = 1, ceil_mode: bool = False, return_indices: Literal[False] = False) -> Tensor:
    """The largest value in each 3-d window. `stride` is the distance between windows. It defaults to `kernel_size`, not to 1."""
@overload
def max_pool3d(input: Tensor, kernel_size: int | Sequence[int], stride: int | Sequence[int] | None = None, padding: int | Sequence[int] = 0, dilation: int | Sequence[int] = 1, ceil_mode: bool = False, *, return_indices: Literal[True]) -> tuple[Tensor, Tensor]:
    """The largest value in each 3-d window. `stride` is the distance between windows. It defaults to `kernel_size`, not to 1."""
@overload
def max_pool3d(input: Tensor, kernel_size: int | Sequence[int], stride: int | Sequence[int] | None = None, padding: int | Sequence[int] = 0, dilation: int | Sequence[int] = 1, ceil_mode: bool = False, return_indices: bool = False) -> Tensor | tuple[Tensor, Tensor]:
    """The largest value in each 3-d window. `stride` is the distance between windows. It defaults to `kernel_size`, not to 1."""

def mse_loss(input: Tensor, target: Tensor, *, reduction: str = 'mean') -> Tensor:
    """The mean of the squared errors."""

def nll_loss(input: Tensor, target: Tensor, weight: Tensor | None = None, *, ignore_index: int = -100, reduction: str = 'mean') -> Tensor:
    """Minus the element of the right class. `input` holds the logarithms of probabilities."""

def normalize(input: Tensor, p: float = 2.0, dim: int | Sequence[int] = 1, eps: float = 1e-12) -> Tensor:
    """Each vector along `dim`, divided by its length."""

def one_hot(tensor: Tensor, num_classes: int = -1) -> Tensor:
    """Each class number becomes a row of zeros, with a 1 at that position."""

def pad(input: Tensor, pad: Sequence[int], mode: str = 'constant', value: float | None = None) -> Tensor:
    """Add elements at the ends. `pad` has a pair (before, after) for each dimension, from the last."""

def scaled_dot_product_attention(query: Tensor, key: Tensor, value: Tensor, attn_mask: Tensor | None = None, *, is_causal: bool = False, scale: float | None = None) -> Tensor:
    """`softmax(query @ key.mT / sqrt(size)) @ value`. A bool mask is true where a token may look."""

def sigmoid(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """`1 / (1 + exp(-x))`, between 0 and 1. Integers become floats."""

def silu(input: Tensor) -> Tensor:
    """`x * sigmoid(x)`."""

def smooth_l1_loss(input: Tensor, target: Tensor, *, reduction: str = 'mean', beta: float = 1.0) -> Tensor:
    """`huber_loss`, divided by `beta`."""

def softmax(input: Tensor, dim: int, dtype: dtype | None = None, *, out: Tensor | None = None) -> Tensor:
    """Turn scores into probabilities that add up to 1 along `dim`."""

def softplus(input: Tensor, beta: float = 1.0, threshold: float = 20.0) -> Tensor:
    """`log(1 + exp(x))`: a smooth `relu` that is always positive."""

def tanh(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The hyperbolic tangent of each element, between -1 and 1. Integers become floats."""

def unfold(input: Tensor, kernel_size: int | Sequence[int], dilation: int | Sequence[int] = 1, padding: int | Sequence[int] = 0, stride: int | Sequence[int] = 1) -> Tensor:
    """Each window of an image, as one column: the shape is (batch, channels * window size, windows)."""
