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

__all__ = ['abs', 'absolute', 'acos', 'acosh', 'add', 'addcdiv', 'addcmul', 'addmm', 'all', 'allclose', 'amax', 'amin', 'any', 'arange', 'arccos', 'arccosh', 'arcsin', 'arcsinh', 'arctan', 'arctan2', 'arctanh', 'argmax', 'argmin', 'argsort', 'argwhere', 'as_strided', 'asin', 'asinh', 'atan', 'atan2', 'atanh', 'bernoulli', 'bincount', 'bitwise_and', 'bitwise_left_shift', 'bitwise_not', 'bitwise_or', 'bitwise_right_shift', 'bitwise_xor', 'bmm', 'broadcast_tensors', 'broadcast_to', 'cat', 'cdist', 'ceil', 'chunk', 'clamp', 'clip', 'clone', 'column_stack', 'complex', 'concat', 'concatenate', 'corrcoef', 'cos', 'cosh', 'count_nonzero', 'cov', 'cross', 'cumprod', 'cumsum', 'deg2rad', 'det', 'detach', 'diag', 'diagonal', 'diff', 'dist', 'div', 'divide', 'dot', 'dstack', 'einsum', 'empty', 'empty_like', 'eq', 'equal', 'erf', 'exp', 'exp2', 'expm1', 'eye', 'fix', 'flatten', 'flip', 'fliplr', 'flipud', 'floor', 'floor_divide', 'fmod', 'frac', 'full', 'full_like', 'gather', 'ge', 'ger', 'greater', 'greater_equal', 'gt', 'histc', 'hsplit', 'hstack', 'hypot', 'imag', 'index_put', 'index_put_', 'index_select', 'inverse', 'isclose', 'isfinite', 'isin', 'isinf', 'isnan', 'kthvalue', 'le', 'lerp', 'less', 'less_equal', 'linspace', 'log', 'log10', 'log1p', 'log2', 'log_softmax', 'logical_and', 'logical_not', 'logical_or', 'logical_xor', 'logspace', 'logsumexp', 'lt', 'masked_fill', 'masked_select', 'matmul', 'max', 'maximum', 'mean', 'median', 'meshgrid', 'min', 'minimum', 'mm', 'mode', 'moveaxis', 'movedim', 'mul', 'multinomial', 'multiply', 'mv', 'nan_to_num', 'nanmean', 'nansum', 'narrow', 'ne', 'neg', 'negative', 'nonzero', 'norm', 'normal', 'not_equal', 'ones', 'ones_like', 'outer', 'permute', 'positive', 'pow', 'prod', 'quantile', 'rad2deg', 'rand', 'rand_like', 'randint', 'randint_like', 'randn', 'randn_like', 'randperm', 'ravel', 'real', 'reciprocal', 'relu', 'remainder', 'repeat_interleave', 'reshape', 'result_type', 'roll', 'rot90', 'round', 'row_stack', 'rsqrt', 'scatter', 'scatter_add', 'select', 'sigmoid', 'sign', 'sin', 'sinh', 'softmax', 'sort', 'split', 'sqrt', 'square', 'squeeze', 'stack', 'std', 'std_mean', 'sub', 'subtract', 'sum', 'swapaxes', 'swapdims', 't', 'take', 'tan', 'tanh', 'tensor_split', 'tile', 'topk', 'trace', 'transpose', 'tril', 'triu', 'true_divide', 'trunc', 'unbind', 'unflatten', 'unique', 'unsqueeze', 'var', 'view_as_real', 'vsplit', 'vstack', 'where', 'zeros', 'zeros_like']

def abs(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The absolute value of each element."""

def absolute(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The absolute value of each element."""

def acos(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The angle whose cosine is each element. Integers become floats."""

def acosh(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The inverse of `cosh`. Integers become floats."""

def add(input: Tensor | Number, other: Tensor | Number, *, alpha: Number = 1, out: Tensor | None = None) -> Tensor:
    """`input + alpha * other`, element by element."""

def addcdiv(input: Tensor, tensor1: Tensor, tensor2: Tensor, *, value: Number = 1) -> Tensor:
    """`input + value * tensor1 / tensor2`."""

def addcmul(input: Tensor, tensor1: Tensor, tensor2: Tensor, *, value: Number = 1) -> Tensor:
    """`input + value * tensor1 * tensor2`."""

def addmm(input: Tensor, mat1: Tensor, mat2: Tensor, *, beta: Number = 1, alpha: Number = 1, out: Tensor | None = None) -> Tensor:
    """`beta * input + alpha * (mat1 @ mat2)`."""

def all(input: Tensor, dim: int | Sequence[int] | None = None, keepdim: bool = False, *, out: Tensor | None = None) -> Tensor:
    """Whether every element is true (not zero), over all elements or along `dim`."""

def allclose(input: Tensor, other: Tensor, rtol: float = 1e-05, atol: float = 1e-08, equal_nan: bool = False) -> bool:
    """Whether `isclose` holds for every element. This is the way to compare floats."""

def amax(input: Tensor, dim: int | Sequence[int] | None = None, keepdim: bool = False, *, out: Tensor | None = None) -> Tensor:
    """The largest value, over all elements or along one or more dimensions."""

def amin(input: Tensor, dim: int | Sequence[int] | None = None, keepdim: bool = False, *, out: Tensor | None = None) -> Tensor:
    """The smallest value, over all elements or along one or more dimensions."""

def any(input: Tensor, dim: int | Sequence[int] | None = None, keepdim: bool = False, *, out: Tensor | None = None) -> Tensor:
    """Whether at least one element is true (not zero), over all elements or along `dim`."""

def arange(start: float | None = None, end: float | None = None, step: float = 1, *, dtype: dtype | None = None, device: device | str | int | None = None, out: Tensor | None = None, requires_grad: bool = False) -> Tensor:
    """Numbers from `start` up to, but not including, `end`: `arange(4)` is 0, 1, 2, 3."""

def arccos(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The angle whose cosine is each element. Integers become floats."""

def arccosh(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The inverse of `cosh`. Integers become floats."""

def arcsin(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The angle whose sine is each element. Integers become floats."""

def arcsinh(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The inverse of `sinh`. Integers become floats."""

def arctan(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The angle whose tangent is each element. Integers become floats."""

def arctan2(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The angle of the point whose y is `input` and whose x is `other`."""

def arctanh(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The inverse of `tanh`. Integers become floats."""

def argmax(input: Tensor, dim: int | None = None, keepdim: bool = False, *, out: Tensor | None = None) -> Tensor:
    """The index of the first largest element: along `dim`, or counted through the whole tensor."""

def argmin(input: Tensor, dim: int | None = None, keepdim: bool = False, *, out: Tensor | None = None) -> Tensor:
    """The index of the first smallest element: along `dim`, or counted through the whole tensor."""

def argsort(input: Tensor, dim: int = -1, descending: bool = False, *, stable: bool = False) -> Tensor:
    """The indices that would put the elements in order along `dim`."""

def argwhere(input: Tensor) -> Tensor:
    """The index of each non-zero element, one row each."""

def as_strided(input: Tensor, size: Sequence[int], stride: Sequence[int], storage_offset: int | None = None) -> Tensor:
    """Any layout at all over the same storage, as long as it stays inside."""

def asin(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The angle whose sine is each element. Integers become floats."""

def asinh(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The inverse of `sinh`. Integers become floats."""

def atan(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The angle whose tangent is each element. Integers become floats."""

def atan2(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The angle of the point whose y is `input` and whose x is `other`."""

def atanh(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The inverse of `tanh`. Integers become floats."""

def bernoulli(input: Tensor, p: float | None = None, *, generator: Generator | None = None, out: Tensor | None = None) -> Tensor:
    """For each probability in `input`, a 1 with that probability, or else a 0."""

def bincount(input: Tensor, weights: Tensor | None = None, minlength: int = 0) -> Tensor:
    """How often each of 0, 1, 2, … occurs in a vector of integers; or the sum of their `weights`."""

def bitwise_and(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """`input & other`, bit by bit."""

def bitwise_left_shift(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """`input << other`, bit by bit."""

def bitwise_not(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """`~input`: every bit flipped."""

def bitwise_or(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """`input | other`, bit by bit."""

def bitwise_right_shift(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """`input >> other`, bit by bit."""

def bitwise_xor(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """`input ^ other`, bit by bit."""

def bmm(input: Tensor, mat2: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The products of two equally long batches of matrices."""

def broadcast_tensors(*tensors: Tensor) -> tuple[Tensor, ...]:
    """The tensors, each expanded to their common shape."""

def broadcast_to(input: Tensor, *size: int | Sequence[int]) -> Tensor:
    """NumPy's name for `expand`."""

def cat(tensors: Sequence[Tensor], dim: int = 0, *, out: Tensor | None = None) -> Tensor:
    """Join tensors along a dimension that they already have."""

def cdist(x1: Tensor, x2: Tensor, p: float = 2.0) -> Tensor:
    """The distance from each row of `x1` to each row of `x2`."""

def ceil(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Each element, rounded up."""

def chunk(input: Tensor, chunks: int, dim: int = 0) -> tuple[Tensor, ...]:
    """At most `chunks` parts of equal size. The last part may be smaller."""

def clamp(input: Tensor, min: Tensor | Number | None = None, max: Tensor | Number | None = None, *, out: Tensor | None = None) -> Tensor:
    """Each element, pushed into the range from `min` to `max`."""

def clip(input: Tensor, min: Tensor | Number | None = None, max: Tensor | Number | None = None, *, out: Tensor | None = None) -> Tensor:
    """Each element, pushed into the range from `min` to `max`."""

def clone(input: Tensor, *, memory_format: memory_format = preserve_format) -> Tensor:
    """A copy: the same values in a new storage."""

def column_stack(tensors: Sequence[Tensor], *, out: Tensor | None = None) -> Tensor:
    """Join tensors side by side. A vector counts as one column."""

def complex(real: Tensor, imag: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Complex numbers, from their real and imaginary parts."""

def concat(tensors: Sequence[Tensor], dim: int = 0, *, out: Tensor | None = None) -> Tensor:
    """Join tensors along a dimension that they already have."""

def concatenate(tensors: Sequence[Tensor], dim: int = 0, *, out: Tensor | None = None) -> Tensor:
    """Join tensors along a dimension that they already have."""

def corrcoef(input: Tensor) -> Tensor:
    """`cov`, on a scale from -1 to 1."""

def cos(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The cosine of each element, an angle in radians. Integers become floats."""

def cosh(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The hyperbolic cosine of each element. Integers become floats."""

def count_nonzero(input: Tensor, dim: int | Sequence[int] | None = None) -> Tensor:
    """How many elements are not zero."""

def cov(input: Tensor, *, correction: int = 1) -> Tensor:
    """How each pair of variables varies together. Each row is a variable, so transpose a table first."""

def cross(input: Tensor, other: Tensor, dim: int | None = None, *, out: Tensor | None = None) -> Tensor:
    """The cross product of 3-element vectors along `dim`: by default, the first dimension of size 3."""

def cumprod(input: Tensor, dim: int, *, dtype: dtype | None = None, out: Tensor | None = None) -> Tensor:
    """The running product along `dim`."""

def cumsum(input: Tensor, dim: int, *, dtype: dtype | None = None, out: Tensor | None = None) -> Tensor:
    """The running total along `dim`."""

def deg2rad(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Each angle, from degrees to radians. Integers become floats."""

def det(input: Tensor) -> Tensor:
    """The same as `linalg.det`."""

def detach(input: Tensor) -> Tensor:
    """The same elements in the same storage, but with no history: no gradient flows through the result."""

def diag(input: Tensor, diagonal: int = 0, *, out: Tensor | None = None) -> Tensor:
    """From a vector, the matrix that has it as its diagonal. From a matrix, a copy of its diagonal."""

def diagonal(input: Tensor, offset: int = 0, dim1: int = 0, dim2: int = 1) -> Tensor:
    """The diagonal, as a view: one step moves along both dimensions, so their strides add up."""

def diff(input: Tensor, n: int = 1, dim: int = -1, prepend: Tensor | None = None, append: Tensor | None = None) -> Tensor:
    """Each element minus the one before it, `n` times over."""

def dist(input: Tensor, other: Tensor, p: float = 2) -> Tensor:
    """The distance between two tensors: the `norm` of their difference."""

def div(input: Tensor | Number, other: Tensor | Number, *, rounding_mode: str | None = None, out: Tensor | None = None) -> Tensor:
    """`input / other`, element by element. `rounding_mode` is None, "floor" or "trunc"."""

def divide(input: Tensor | Number, other: Tensor | Number, *, rounding_mode: str | None = None, out: Tensor | None = None) -> Tensor:
    """`input / other`, element by element. `rounding_mode` is None, "floor" or "trunc"."""

def dot(input: Tensor, tensor: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The dot product of two vectors: multiply them element by element, and add up."""

def dstack(tensors: Sequence[Tensor], *, out: Tensor | None = None) -> Tensor:
    """Join tensors along their third dimension."""

def einsum(equation: str, *operands: Tensor | Sequence[Tensor]) -> Tensor:
    """A sum of products, written with a letter for each dimension: "ij,jk->ik" is the matrix product."""

def empty(*size: int | Sequence[int], dtype: dtype | None = None, device: device | str | int | None = None, memory_format: memory_format = contiguous_format, out: Tensor | None = None, requires_grad: bool = False) -> Tensor:
    """A tensor of this shape whose elements are not set: they hold whatever was in that memory."""

def empty_like(input: Tensor, *, dtype: dtype | None = None, device: device | str | int | None = None, memory_format: memory_format = preserve_format, requires_grad: bool = False) -> Tensor:
    """`empty`, with the shape, dtype and device of `input`."""

def eq(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """`input == other`, element by element."""

def equal(input: Tensor, other: Tensor) -> bool:
    """Whether two tensors have the same shape and the same values."""

def erf(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The error function of each element, between -1 and 1. Integers become floats."""

def exp(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """e to the power of each element. Integers become floats."""

def exp2(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """2 to the power of each element. Integers become floats."""

def expm1(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """`exp(x) - 1`, accurate near zero. Integers become floats."""

def eye(n: int, m: int | None = None, *, dtype: dtype | None = None, device: device | str | int | None = None, out: Tensor | None = None, requires_grad: bool = False) -> Tensor:
    """The identity matrix: 1 on the diagonal and 0 elsewhere."""

def fix(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Each element, rounded towards zero."""

def flatten(input: Tensor, start_dim: int = 0, end_dim: int = -1) -> Tensor:
    """Merge the dimensions from `start_dim` to `end_dim` into one. It is a view if it can be."""

def flip(input: Tensor, *dims: int | Sequence[int]) -> Tensor:
    """Reverse the order along these dimensions. It copies, because a stride can't be negative."""

def fliplr(input: Tensor) -> Tensor:
    """Reverse the order of the columns."""

def flipud(input: Tensor) -> Tensor:
    """Reverse the order of the rows."""

def floor(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Each element, rounded down."""

def floor_divide(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """`input // other`: the quotient, rounded down."""

def fmod(input: Tensor, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """The remainder of `input / other`, with the sign of `input`."""

def frac(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The part of each element after the point."""

def full(size: Sequence[int], fill_value: Number, *, dtype: dtype | None = None, device: device | str | int | None = None, out: Tensor | None = None, requires_grad: bool = False) -> Tensor:
    """A tensor of this shape, filled with `fill_value`, which also decides the dtype."""

def full_like(input: Tensor, fill_value: Number, *, dtype: dtype | None = None, device: device | str | int | None = None, memory_format: memory_format = preserve_format, requires_grad: bool = False) -> Tensor:
    """`full`, with the shape, dtype and device of `input`."""

def gather(input: Tensor, dim: int, index: Tensor, *, sparse_grad: bool = False, out: Tensor | None = None) -> Tensor:
    """Pick along one dimension. For `dim=1`, `result[i][j]` is `input[i][index[i][j]]`."""

def ge(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """`input >= other`, element by element."""

def ger(input: Tensor, vec2: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The matrix of every element of one vector times every element of the other."""

def greater(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """`input > other`, element by element."""

def greater_equal(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """`input >= other`, element by element."""

def gt(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """`input > other`, element by element."""

def histc(input: Tensor, bins: int = 100, min: float = 0, max: float = 0) -> Tensor:
    """How many elements fall in each of `bins` equal parts of a range. By default, that is the data's."""

def hsplit(input: Tensor, indices_or_sections: int | Sequence[int]) -> tuple[Tensor, ...]:
    """Split into equal groups of columns, or at the listed columns."""

def hstack(tensors: Sequence[Tensor], *, out: Tensor | None = None) -> Tensor:
    """Join tensors side by side."""

def hypot(input: Tensor, other: Tensor) -> Tensor:
    """The length of the vector (input, other), element by element."""

def imag(input: Tensor) -> Tensor:
    """The imaginary part of each complex element, as a view."""

def index_put(input: Tensor, indices: Sequence[Tensor], values: Tensor, accumulate: bool = False) -> Tensor:
    """`index_put_` on a copy."""

def index_put_(input: Tensor, indices: Sequence[Tensor], values: Tensor, accumulate: bool = False) -> Tensor:
    """`x[indices] = values`, for a tuple of index tensors. With `accumulate`, it adds instead."""

def index_select(input: Tensor, dim: int, index: Tensor, *, out: Tensor | None = None) -> Tensor:
    """A copy of the listed positions along one dimension."""

def inverse(input: Tensor) -> Tensor:
    """The same as `linalg.inv`."""

def isclose(input: Tensor, other: Tensor, rtol: float = 1e-05, atol: float = 1e-08, equal_nan: bool = False) -> Tensor:
    """True where `abs(input - other) <= atol + rtol * abs(other)`."""

def isfinite(input: Tensor) -> Tensor:
    """True where an element is not NaN or inf."""

def isin(elements: Tensor | Number, test_elements: Tensor | Number, *, assume_unique: bool = False, invert: bool = False) -> Tensor:
    """True for each of `elements` that occurs in `test_elements`."""

def isinf(input: Tensor) -> Tensor:
    """True where an element is inf or -inf."""

def isnan(input: Tensor) -> Tensor:
    """True where an element is NaN (not a number)."""

def kthvalue(input: Tensor, k: int, dim: int = -1, keepdim: bool = False) -> Found:
    """The pair (values, indices) of the `k`-th smallest element along `dim`. The smallest is k=1."""

def le(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """`input <= other`, element by element."""

def lerp(input: Tensor, end: Tensor, weight: Tensor | Number) -> Tensor:
    """The point that lies the fraction `weight` of the way from `input` to `end`."""

def less(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """`input < other`, element by element."""

def less_equal(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """`input <= other`, element by element."""

def linspace(start: Number, end: Number, steps: int, *, dtype: dtype | None = None, device: device | str | int | None = None, out: Tensor | None = None, requires_grad: bool = False) -> Tensor:
    """`steps` evenly spaced numbers from `start` to `end`, including both."""

def log(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The natural logarithm of each element. Integers become floats."""

def log10(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The base-10 logarithm of each element. Integers become floats."""

def log1p(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """`log(1 + x)`, accurate near zero. Integers become floats."""

def log2(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The base-2 logarithm of each element. Integers become floats."""

def log_softmax(input: Tensor, dim: int, dtype: dtype | None = None) -> Tensor:
    """The logarithm of `softmax`, accurate even where a probability is too small for a float."""

def logical_and(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """True where both elements are true. Zero counts as false."""

def logical_not(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """True where an element is zero."""

def logical_or(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """True where either element is true. Zero counts as false."""

def logical_xor(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """True where exactly one element is true. Zero counts as false."""

def logspace(start: Number, end: Number, steps: int, base: float = 10.0, *, dtype: dtype | None = None, device: device | str | int | None = None, out: Tensor | None = None, requires_grad: bool = False) -> Tensor:
    """`base` to the power of each number in `linspace(start, end, steps)`."""

def logsumexp(input: Tensor, dim: int | Sequence[int], keepdim: bool = False) -> Tensor:
    """`log(sum(exp(x)))`, without overflow."""

def lt(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """`input < other`, element by element."""

def masked_fill(input: Tensor, mask: Tensor, value: Tensor | Number) -> Tensor:
    """A copy, with `value` wherever `mask` is true."""

def masked_select(input: Tensor, mask: Tensor, *, out: Tensor | None = None) -> Tensor:
    """A vector of the elements where `mask` is true."""

def matmul(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """`input @ other`: the matrix product. Vectors count as a row or a column; extra dimensions broadcast."""

@overload
def max(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The largest element. With `dim`: the pair (values, indices) along it. With a tensor: `maximum`."""
@overload
def max(input: Tensor, dim: int, keepdim: bool = False, *, out: Sequence[Tensor] | None = None) -> Found:
    """The largest element. With `dim`: the pair (values, indices) along it. With a tensor: `maximum`."""
@overload
def max(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The largest element. With `dim`: the pair (values, indices) along it. With a tensor: `maximum`."""

def maximum(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The larger of each pair."""

def mean(input: Tensor, dim: int | Sequence[int] | None = ..., keepdim: bool = False, *, dtype: dtype | None = None, out: Tensor | None = None) -> Tensor:
    """The average of all elements, or along `dim`. The dtype must be a floating-point one."""

@overload
def median(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The middle value; of two middle values, the lower. With `dim`: the pair (values, indices)."""
@overload
def median(input: Tensor, dim: int, keepdim: bool = False, *, out: Sequence[Tensor] | None = None) -> Found:
    """The middle value; of two middle values, the lower. With `dim`: the pair (values, indices)."""

def meshgrid(*tensors: Tensor | Sequence[Tensor], indexing: str | None = None) -> tuple[Tensor, ...]:
    """For each vector, its coordinate at every point of the grid that they span. Each is a view."""

@overload
def min(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The smallest element. With `dim`: the pair (values, indices) along it. With a tensor: `minimum`."""
@overload
def min(input: Tensor, dim: int, keepdim: bool = False, *, out: Sequence[Tensor] | None = None) -> Found:
    """The smallest element. With `dim`: the pair (values, indices) along it. With a tensor: `minimum`."""
@overload
def min(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The smallest element. With `dim`: the pair (values, indices) along it. With a tensor: `minimum`."""

def minimum(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The smaller of each pair."""

def mm(input: Tensor, mat2: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The product of two matrices."""

def mode(input: Tensor, dim: int = -1, keepdim: bool = False) -> Found:
    """The pair (values, indices) of the most common element along `dim`. Of several, it is the smallest."""

def moveaxis(input: Tensor, source: int | Sequence[int], destination: int | Sequence[int]) -> Tensor:
    """Move dimensions to new positions. The others keep their order."""

def movedim(input: Tensor, source: int | Sequence[int], destination: int | Sequence[int]) -> Tensor:
    """Move dimensions to new positions. The others keep their order."""

def mul(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """`input * other`, element by element. For the matrix product, see `matmul`."""

def multinomial(input: Tensor, num_samples: int, replacement: bool = False, *, generator: Generator | None = None) -> Tensor:
    """Draw positions at random from each row, each as often as its weight says."""

def multiply(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """`input * other`, element by element. For the matrix product, see `matmul`."""

def mv(input: Tensor, vec: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The product of a matrix and a vector."""

def nan_to_num(input: Tensor, nan: float | None = None, posinf: float | None = None, neginf: float | None = None) -> Tensor:
    """A copy in which each NaN is 0, and each infinity is the largest number of its sign; or the numbers
    given."""

def nanmean(input: Tensor, dim: int | Sequence[int] | None = None, keepdim: bool = False, *, dtype: dtype | None = None) -> Tensor:
    """`mean`, with every NaN left out."""

def nansum(input: Tensor, dim: int | Sequence[int] | None = None, keepdim: bool = False, *, dtype: dtype | None = None) -> Tensor:
    """`sum`, with every NaN left out."""

def narrow(input: Tensor, dim: int, start: int, length: int) -> Tensor:
    """`length` positions along a dimension: `x.narrow(1, 2, 3)` is `x[:, 2:5]`."""

def ne(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """`input != other`, element by element."""

def neg(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """`-x`: each element with the opposite sign."""

def negative(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """`-x`: each element with the opposite sign."""

@overload
def nonzero(input: Tensor, *, as_tuple: Literal[False] = False, out: Tensor | None = None) -> Tensor:
    """The index of each non-zero element: one row each or, with `as_tuple`, one tensor for each dimension."""
@overload
def nonzero(input: Tensor, *, as_tuple: Literal[True]) -> tuple[Tensor, ...]:
    """The index of each non-zero element: one row each or, with `as_tuple`, one tensor for each dimension."""

def norm(input: Tensor, p: float | str | None = 'fro', dim: int | Sequence[int] | None = None, keepdim: bool = False, *, dtype: dtype | None = None, out: Tensor | None = None) -> Tensor:
    """The length `sum(abs(x) ** p) ** (1 / p)`. By default p is 2: the ordinary, straight-line length."""

def normal(mean: float | Tensor, std: float | Tensor = 1.0, size: Sequence[int] | None = None, *, generator: Generator | None = None, dtype: dtype | None = None, device: device | str | int | None = None, out: Tensor | None = None, requires_grad: bool = False) -> Tensor:
    """Normally distributed numbers. Give numbers and a `size`, or tensors of means or of widths."""

def not_equal(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """`input != other`, element by element."""

def ones(*size: int | Sequence[int], dtype: dtype | None = None, device: device | str | int | None = None, out: Tensor | None = None, requires_grad: bool = False) -> Tensor:
    """A tensor of this shape, filled with 1."""

def ones_like(input: Tensor, *, dtype: dtype | None = None, device: device | str | int | None = None, memory_format: memory_format = preserve_format, requires_grad: bool = False) -> Tensor:
    """`ones`, with the shape, dtype and device of `input`."""

def outer(input: Tensor, vec2: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The matrix of every element of one vector times every element of the other."""

def permute(input: Tensor, *dims: int | Sequence[int]) -> Tensor:
    """Put the dimensions in a new order. Their strides go with them, so no element moves."""

def positive(input: Tensor) -> Tensor:
    """`+x`: the tensor itself."""

def pow(input: Tensor | Number, exponent: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """`input ** exponent`, element by element."""

def prod(input: Tensor, dim: int = ..., keepdim: bool = False, *, dtype: dtype | None = None, out: Tensor | None = None) -> Tensor:
    """The product of all elements, or along `dim`."""

def quantile(input: Tensor, q: Tensor | float, dim: int | None = None, keepdim: bool = False, *, interpolation: str = 'linear') -> Tensor:
    """The value below which the fraction `q` of the elements lie. 0.5 is the middle."""

def rad2deg(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Each angle, from radians to degrees. Integers become floats."""

def rand(*size: int | Sequence[int], generator: Generator | None = None, dtype: dtype | None = None, device: device | str | int | None = None, out: Tensor | None = None, requires_grad: bool = False) -> Tensor:
    """A tensor of this shape, with random numbers from 0 up to, but not including, 1."""

def rand_like(input: Tensor, *, generator: Generator | None = None, dtype: dtype | None = None, device: device | str | int | None = None, memory_format: memory_format = preserve_format, requires_grad: bool = False) -> Tensor:
    """`rand`, with the shape, dtype and device of `input`."""

def randint(*args: Any, low: int | None = None, high: int | None = None, size: Sequence[int] | None = None, generator: Generator | None = None, dtype: dtype | None = None, device: device | str | int | None = None, out: Tensor | None = None, requires_grad: bool = False) -> Tensor:
    """`randint(low, high, size)`: whole numbers from `low` (or 0) up to, but not including, `high`."""

def randint_like(input: Tensor, *args: int, low: int | None = None, high: int | None = None, generator: Generator | None = None, dtype: dtype | None = None, device: device | str | int | None = None, memory_format: memory_format = preserve_format, requires_grad: bool = False) -> Tensor:
    """`randint`, with the shape, dtype and device of `input`."""

def randn(*size: int | Sequence[int], generator: Generator | None = None, dtype: dtype | None = None, device: device | str | int | None = None, out: Tensor | None = None, requires_grad: bool = False) -> Tensor:
    """A tensor of this shape, with normally distributed numbers: mean 0, standard deviation 1."""

def randn_like(input: Tensor, *, generator: Generator | None = None, dtype: dtype | None = None, device: device | str | int | None = None, memory_format: memory_format = preserve_format, requires_grad: bool = False) -> Tensor:
    """`randn`, with the shape, dtype and device of `input`."""

def randperm(n: int, *, generator: Generator | None = None, dtype: dtype | None = None, device: device | str | int | None = None, out: Tensor | None = None, requires_grad: bool = False) -> Tensor:
    """The numbers from 0 to `n - 1`, shuffled."""

def ravel(input: Tensor) -> Tensor:
    """All the elements in one contiguous dimension."""

def real(input: Tensor) -> Tensor:
    """The real part of each element, as a view."""

def reciprocal(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """One over each element. Integers become floats."""

def relu(input: Tensor) -> Tensor:
    """Negative elements become 0."""

def remainder(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """`input % other`: the remainder, with the sign of `other`."""

def repeat_interleave(input: Tensor, repeats: int | Tensor, dim: int | None = None) -> Tensor:
    """Repeat each element where it stands: [1, 2] becomes [1, 1, 2, 2]."""

def reshape(input: Tensor, *shape: int | Sequence[int]) -> Tensor:
    """The same elements under a new shape: a view if strides can express it, otherwise a copy."""

def result_type(tensor: Tensor | Number, other: Tensor | Number) -> dtype:
    """The dtype of `tensor + other`."""

def roll(input: Tensor, shifts: int | Sequence[int], dims: int | Sequence[int] = ()) -> Tensor:
    """Shift the elements along dimensions. Those that fall off one end come back at the other."""

def rot90(input: Tensor, k: int = 1, dims: int | Sequence[int] = (0, 1)) -> Tensor:
    """Turn by 90 degrees anticlockwise, `k` times."""

def round(input: Tensor, *, decimals: int = 0, out: Tensor | None = None) -> Tensor:
    """Each element, rounded to the nearest value. A half goes to the even neighbour: 2.5 becomes 2."""

def row_stack(tensors: Sequence[Tensor], *, out: Tensor | None = None) -> Tensor:
    """Join tensors one under the other. A vector counts as one row."""

def rsqrt(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """One over the square root of each element. Integers become floats."""

def scatter(input: Tensor, dim: int, index: Tensor, src: Tensor | Number | None = None, *, value: Number | None = None, out: Tensor | None = None) -> Tensor:
    """`scatter_` on a copy."""

def scatter_add(input: Tensor, dim: int, index: Tensor, src: Tensor, *, out: Tensor | None = None) -> Tensor:
    """`scatter_add_` on a copy."""

def select(input: Tensor, dim: int, index: int) -> Tensor:
    """One position along a dimension: `x.select(1, 2)` is `x[:, 2]`."""

def sigmoid(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """`1 / (1 + exp(-x))`, between 0 and 1. Integers become floats."""

def sign(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """-1, 0 or 1, by the sign of each element."""

def sin(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The sine of each element, an angle in radians. Integers become floats."""

def sinh(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The hyperbolic sine of each element. Integers become floats."""

def softmax(input: Tensor, dim: int, dtype: dtype | None = None, *, out: Tensor | None = None) -> Tensor:
    """Turn scores into probabilities that add up to 1 along `dim`."""

def sort(input: Tensor, dim: int = -1, descending: bool = False, *, stable: bool = False, out: Tensor | Sequence[Tensor] | None = None) -> Found:
    """The pair (values, indices): the elements in order along `dim`, and where each came from."""

def split(input: Tensor, split_size_or_sections: int | Sequence[int] | None = None, dim: int = 0, *, split_size: int | Sequence[int] | None = None) -> tuple[Tensor, ...]:
    """Parts of a given size, or of each size in a list. The last part may be smaller."""

def sqrt(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The square root of each element. Integers become floats."""

def square(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Each element times itself."""

def squeeze(input: Tensor, *dims: Any, dim: int | Sequence[int] | None = None) -> Tensor:
    """Remove dimensions of size 1: all of them, or those named. Any other size is left alone."""

def stack(tensors: Sequence[Tensor], dim: int = 0, *, out: Tensor | None = None) -> Tensor:
    """Join tensors of the same shape along a new dimension."""

def std(input: Tensor, dim: int | Sequence[int] | None = None, unbiased: bool | None = None, keepdim: bool = False, *, correction: float | None = None, out: Tensor | None = None) -> Tensor:
    """The standard deviation: the square root of `var`."""

def std_mean(input: Tensor, dim: int | Sequence[int] | None = None, unbiased: bool | None = None, keepdim: bool = False, *, correction: float | None = None) -> tuple[Tensor, Tensor]:
    """Both `std` and `mean`."""

def sub(input: Tensor | Number, other: Tensor | Number, *, alpha: Number = 1, out: Tensor | None = None) -> Tensor:
    """`input - alpha * other`, element by element."""

def subtract(input: Tensor | Number, other: Tensor | Number, *, alpha: Number = 1, out: Tensor | None = None) -> Tensor:
    """`input - alpha * other`, element by element."""

def sum(input: Tensor, dim: int | Sequence[int] | None = ..., keepdim: bool = False, *, dtype: dtype | None = None, out: Tensor | None = None) -> Tensor:
    """The sum of all elements, or along `dim`. With `keepdim`, that dimension stays, with size 1."""

def swapaxes(input: Tensor, axis0: int, axis1: int) -> Tensor:
    """NumPy's name for `transpose`."""

def swapdims(input: Tensor, dim0: int, dim1: int) -> Tensor:
    """Swap two dimensions, by swapping their sizes and their strides."""

def t(input: Tensor) -> Tensor:
    """Swap the rows and the columns of a matrix."""

def take(input: Tensor, index: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The elements at these positions, counted row by row through the whole tensor."""

def tan(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The tangent of each element, an angle in radians. Integers become floats."""

def tanh(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The hyperbolic tangent of each element, between -1 and 1. Integers become floats."""

def tensor_split(input: Tensor, indices_or_sections: int | Sequence[int] | Tensor, dim: int = 0) -> tuple[Tensor, ...]:
    """Exactly this many parts, as equal as possible; or the parts between the indices in a list."""

def tile(input: Tensor, *dims: int | Sequence[int]) -> Tensor:
    """Like `repeat`, but leading counts may be left out."""

def topk(input: Tensor, k: int, dim: int = -1, largest: bool = True, sorted: bool = True, *, out: Tensor | Sequence[Tensor] | None = None) -> Found:
    """The pair (values, indices) of the `k` largest elements along `dim`, or of the smallest."""

def trace(input: Tensor) -> Tensor:
    """The sum of the diagonal of a matrix."""

def transpose(input: Tensor, dim0: int, dim1: int) -> Tensor:
    """Swap two dimensions, by swapping their sizes and their strides."""

def tril(input: Tensor, diagonal: int = 0, *, out: Tensor | None = None) -> Tensor:
    """The lower triangle of a matrix, with zeros above it."""

def triu(input: Tensor, diagonal: int = 0, *, out: Tensor | None = None) -> Tensor:
    """The upper triangle of a matrix, with zeros below it."""

def true_divide(input: Tensor | Number, other: Tensor | Number, *, rounding_mode: str | None = None, out: Tensor | None = None) -> Tensor:
    """`input / other`, element by element. `rounding_mode` is None, "floor" or "trunc"."""

def trunc(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Each element, rounded towards zero."""

def unbind(input: Tensor, dim: int = 0) -> tuple[Tensor, ...]:
    """Every position along a dimension, as a tuple of tensors without that dimension."""

def unflatten(input: Tensor, dim: int, sizes: Sequence[int]) -> Tensor:
    """Split one dimension into several."""

def unique(input: Tensor, sorted: bool = True, return_inverse: bool = False, return_counts: bool = False, dim: int | None = None) -> Any:
    """The different values, in order; or, with `dim`, the different slices along it.

    `return_inverse` adds where each element went, and `return_counts` how often each value occurs."""

def unsqueeze(input: Tensor, dim: int) -> Tensor:
    """Insert a dimension of size 1 at position `dim`."""

def var(input: Tensor, dim: int | Sequence[int] | None = None, unbiased: bool | None = None, keepdim: bool = False, *, correction: float | None = None, out: Tensor | None = None) -> Tensor:
    """The variance. It divides by n - 1, where NumPy divides by n; `correction=0` gives NumPy's."""

def view_as_real(input: Tensor) -> Tensor:
    """A complex tensor as a real one, with a last dimension for the real and the imaginary part."""

def vsplit(input: Tensor, indices_or_sections: int | Sequence[int]) -> tuple[Tensor, ...]:
    """Split into equal groups of rows, or at the listed rows."""

def vstack(tensors: Sequence[Tensor], *, out: Tensor | None = None) -> Tensor:
    """Join tensors one under the other. A vector counts as one row."""

@overload
def where(condition: Tensor) -> tuple[Tensor, ...]:
    """`input` where `condition` is true, and `other` elsewhere. With a condition alone, its true indices."""
@overload
def where(condition: Tensor, input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """`input` where `condition` is true, and `other` elsewhere. With a condition alone, its true indices."""

def zeros(*size: int | Sequence[int], dtype: dtype | None = None, device: device | str | int | None = None, out: Tensor | None = None, requires_grad: bool = False) -> Tensor:
    """A tensor of this shape, filled with 0: `zeros(2, 3)` has 2 rows and 3 columns."""

def zeros_like(input: Tensor, *, dtype: dtype | None = None, device: device | str | int | None = None, memory_format: memory_format = preserve_format, requires_grad: bool = False) -> Tensor:
    """`zeros`, with the shape, dtype and device of `input`."""
