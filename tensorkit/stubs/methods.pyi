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

class _Casts:
    def bool(self, *, memory_format: memory_format = preserve_format) -> Tensor:
        """The same as `to(torch.bool)`."""
    def int(self, *, memory_format: memory_format = preserve_format) -> Tensor:
        """The same as `to(torch.int32)`."""
    def float(self, *, memory_format: memory_format = preserve_format) -> Tensor:
        """The same as `to(torch.float32)`."""
    def type(self, dtype: dtype | TensorType | builtins.type | str | None = None, non_blocking: builtins.bool = False) -> Any:
        """The old name of the tensor's type, such as "torch.FloatTensor". Given a type, it converts."""

class Methods(_Casts):
    @property
    def T(self) -> Tensor:
        """A view with the dimensions in reverse order. For a matrix, it is the transpose."""
    def __abs__(self) -> Tensor:
        """The absolute value of each element."""
    def __add__(self, other: Tensor | Number) -> Tensor:
        """`input + alpha * other`, element by element."""
    def __and__(self, other: Tensor | Number) -> Tensor:
        """`input & other`, bit by bit."""
    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        ...
    def __array_wrap__(self, array: Array, context: Any = None, return_scalar: bool = False) -> Tensor:
        """What `np.sqrt(x)` returns: a tensor again. Like PyTorch, it turns bool into uint8."""
    def __bool__(self) -> bool:
        ...
    def __complex__(self) -> complex:
        """The value of a one-element tensor, as complex."""
    def __contains__(self, element: object) -> bool:
        ...
    def __copy__(self) -> Tensor:
        ...
    def __deepcopy__(self, memo: dict[int, Any]) -> Tensor:
        ...
    def __delitem__(self, key: Any) -> None:
        ...
    def __dlpack__(self, **options: Any) -> Any:
        ...
    def __dlpack_device__(self) -> tuple[int, int]:
        ...
    def __eq__(self, other: Any) -> Tensor: ...  # type: ignore[override]
    def __float__(self) -> float:
        """The value of a one-element tensor, as float."""
    def __floordiv__(self, other: Tensor | Number) -> Tensor:
        """`input // other`: the quotient, rounded down."""
    def __format__(self, spec: str) -> str:
        ...
    def __ge__(self, other: Tensor | Number) -> Tensor:
        """`input >= other`, element by element."""
    def __getitem__(self, key: Any) -> Tensor:
        """A view, for integers, slices, `None` and `...`. A copy, for lists, index tensors and masks."""
    def __gt__(self, other: Tensor | Number) -> Tensor:
        """`input > other`, element by element."""
    def __iadd__(self, other: Tensor | Number) -> Tensor:
        """`input + alpha * other`, element by element."""
    def __iand__(self, other: Tensor | Number) -> Tensor:
        """`input & other`, bit by bit."""
    def __ifloordiv__(self, other: Tensor | Number) -> Tensor:
        """`input // other`: the quotient, rounded down."""
    def __ilshift__(self, other: Tensor | Number) -> Tensor:
        """`input << other`, bit by bit."""
    def __imod__(self, other: Tensor | Number) -> Tensor:
        """`input % other`: the remainder, with the sign of `other`."""
    def __imul__(self, other: Tensor | Number) -> Tensor:
        """`input * other`, element by element. For the matrix product, see `matmul`."""
    def __index__(self) -> int:
        ...
    def __int__(self) -> int:
        """The value of a one-element tensor, as int."""
    def __invert__(self) -> Tensor:
        ...
    def __ior__(self, other: Tensor | Number) -> Tensor:
        """`input | other`, bit by bit."""
    def __ipow__(self, other: Tensor | Number) -> Tensor:
        """`input ** exponent`, element by element."""
    def __irshift__(self, other: Tensor | Number) -> Tensor:
        """`input >> other`, bit by bit."""
    def __isub__(self, other: Tensor | Number) -> Tensor:
        """`input - alpha * other`, element by element."""
    def __iter__(self) -> Iterator[Tensor]:
        ...
    def __itruediv__(self, other: Tensor | Number) -> Tensor:
        """`input / other`, element by element. `rounding_mode` is None, "floor" or "trunc"."""
    def __ixor__(self, other: Tensor | Number) -> Tensor:
        """`input ^ other`, bit by bit."""
    def __le__(self, other: Tensor | Number) -> Tensor:
        """`input <= other`, element by element."""
    def __len__(self) -> int:
        ...
    def __lshift__(self, other: Tensor | Number) -> Tensor:
        """`input << other`, bit by bit."""
    def __lt__(self, other: Tensor | Number) -> Tensor:
        """`input < other`, element by element."""
    def __matmul__(self, other: Tensor | Number) -> Tensor:
        """`input @ other`: the matrix product. Vectors count as a row or a column; extra dimensions broadcast."""
    def __mod__(self, other: Tensor | Number) -> Tensor:
        """`input % other`: the remainder, with the sign of `other`."""
    def __mul__(self, other: Tensor | Number) -> Tensor:
        """`input * other`, element by element. For the matrix product, see `matmul`."""
    def __ne__(self, other: Any) -> Tensor: ...  # type: ignore[override]
    def __neg__(self) -> Tensor:
        """`-x`: each element with the opposite sign."""
    def __new__(cls, *args: Any, device: device | str | int | None = None) -> Tensor:
        ...
    def __or__(self, other: Tensor | Number) -> Tensor:
        """`input | other`, bit by bit."""
    def __pos__(self) -> Tensor:
        """`+x`: the tensor itself."""
    def __pow__(self, other: Tensor | Number) -> Tensor:
        """`input ** exponent`, element by element."""
    def __radd__(self, other: Tensor | Number) -> Tensor:
        ...
    def __rand__(self, other: Tensor | Number) -> Tensor:
        ...
    def __reduce__(self) -> tuple[Any, ...]:
        ...
    def __repr__(self) -> str:
        ...
    def __reversed__(self) -> Tensor:
        ...
    def __rfloordiv__(self, other: Tensor | Number) -> Tensor:
        ...
    def __rlshift__(self, other: Tensor | Number) -> Tensor:
        ...
    def __rmod__(self, other: Tensor | Number) -> Tensor:
        ...
    def __rmul__(self, other: Tensor | Number) -> Tensor:
        ...
    def __ror__(self, other: Tensor | Number) -> Tensor:
        ...
    def __rpow__(self, other: Tensor | Number) -> Tensor:
        ...
    def __rrshift__(self, other: Tensor | Number) -> Tensor:
        ...
    def __rshift__(self, other: Tensor | Number) -> Tensor:
        """`input >> other`, bit by bit."""
    def __rsub__(self, other: Tensor | Number) -> Tensor:
        ...
    def __rtruediv__(self, other: Any) -> Any:
        """`other / x`, which PyTorch works out as `x.reciprocal() * other`."""
    def __rxor__(self, other: Tensor | Number) -> Tensor:
        ...
    def __setitem__(self, key: Any, value: Any) -> None:
        """Write `value`, a number or a tensor, to the elements that `x[key]` would read."""
    def __sub__(self, other: Tensor | Number) -> Tensor:
        """`input - alpha * other`, element by element."""
    def __truediv__(self, other: Tensor | Number) -> Tensor:
        """`input / other`, element by element. `rounding_mode` is None, "floor" or "trunc"."""
    def __xor__(self, other: Tensor | Number) -> Tensor:
        """`input ^ other`, bit by bit."""
    def abs(self) -> Tensor:
        """The absolute value of each element."""
    def abs_(self) -> Tensor:
        """`abs`, in place. The absolute value of each element."""
    def absolute(self) -> Tensor:
        """The absolute value of each element."""
    def absolute_(self) -> Tensor:
        """`abs`, in place. The absolute value of each element."""
    def acos(self) -> Tensor:
        """The angle whose cosine is each element. Integers become floats."""
    def acos_(self) -> Tensor:
        """`acos`, in place. The angle whose cosine is each element. Integers become floats."""
    def acosh(self) -> Tensor:
        """The inverse of `cosh`. Integers become floats."""
    def acosh_(self) -> Tensor:
        """`acosh`, in place. The inverse of `cosh`. Integers become floats."""
    def add(self, other: Tensor | Number, *, alpha: Number = 1) -> Tensor:
        """`input + alpha * other`, element by element."""
    def add_(self, other: Tensor | Number, *, alpha: Number = 1) -> Tensor:
        """`add`, in place. `input + alpha * other`, element by element."""
    def addcdiv(self, tensor1: Tensor, tensor2: Tensor, *, value: Number = 1) -> Tensor:
        """`input + value * tensor1 / tensor2`."""
    def addcdiv_(self, tensor1: Tensor, tensor2: Tensor, *, value: Number = 1) -> Tensor:
        """`addcdiv`, in place. `input + value * tensor1 / tensor2`."""
    def addcmul(self, tensor1: Tensor, tensor2: Tensor, *, value: Number = 1) -> Tensor:
        """`input + value * tensor1 * tensor2`."""
    def addcmul_(self, tensor1: Tensor, tensor2: Tensor, *, value: Number = 1) -> Tensor:
        """`addcmul`, in place. `input + value * tensor1 * tensor2`."""
    def addmm(self, mat1: Tensor, mat2: Tensor, *, beta: Number = 1, alpha: Number = 1) -> Tensor:
        """`beta * input + alpha * (mat1 @ mat2)`."""
    def all(self, dim: int | Sequence[int] | None = None, keepdim: bool = False) -> Tensor:
        """Whether every element is true (not zero), over all elements or along `dim`."""
    def allclose(self, other: Tensor, rtol: float = 1e-05, atol: float = 1e-08, equal_nan: bool = False) -> bool:
        """Whether `isclose` holds for every element. This is the way to compare floats."""
    def amax(self, dim: int | Sequence[int] | None = None, keepdim: bool = False) -> Tensor:
        """The largest value, over all elements or along one or more dimensions."""
    def amin(self, dim: int | Sequence[int] | None = None, keepdim: bool = False) -> Tensor:
        """The smallest value, over all elements or along one or more dimensions."""
    def any(self, dim: int | Sequence[int] | None = None, keepdim: bool = False) -> Tensor:
        """Whether at least one element is true (not zero), over all elements or along `dim`."""
    def arccos(self) -> Tensor:
        """The angle whose cosine is each element. Integers become floats."""
    def arccos_(self) -> Tensor:
        """`acos`, in place. The angle whose cosine is each element. Integers become floats."""
    def arccosh(self) -> Tensor:
        """The inverse of `cosh`. Integers become floats."""
    def arccosh_(self) -> Tensor:
        """`acosh`, in place. The inverse of `cosh`. Integers become floats."""
    def arcsin(self) -> Tensor:
        """The angle whose sine is each element. Integers become floats."""
    def arcsin_(self) -> Tensor:
        """`asin`, in place. The angle whose sine is each element. Integers become floats."""
    def arcsinh(self) -> Tensor:
        """The inverse of `sinh`. Integers become floats."""
    def arcsinh_(self) -> Tensor:
        """`asinh`, in place. The inverse of `sinh`. Integers become floats."""
    def arctan(self) -> Tensor:
        """The angle whose tangent is each element. Integers become floats."""
    def arctan2(self, other: Tensor) -> Tensor:
        """The angle of the point whose y is `input` and whose x is `other`."""
    def arctan2_(self, other: Tensor) -> Tensor:
        """`atan2`, in place. The angle of the point whose y is `input` and whose x is `other`."""
    def arctan_(self) -> Tensor:
        """`atan`, in place. The angle whose tangent is each element. Integers become floats."""
    def arctanh(self) -> Tensor:
        """The inverse of `tanh`. Integers become floats."""
    def arctanh_(self) -> Tensor:
        """`atanh`, in place. The inverse of `tanh`. Integers become floats."""
    def argmax(self, dim: int | None = None, keepdim: bool = False) -> Tensor:
        """The index of the first largest element: along `dim`, or counted through the whole tensor."""
    def argmin(self, dim: int | None = None, keepdim: bool = False) -> Tensor:
        """The index of the first smallest element: along `dim`, or counted through the whole tensor."""
    def argsort(self, dim: int = -1, descending: bool = False, *, stable: bool = False) -> Tensor:
        """The indices that would put the elements in order along `dim`."""
    def argwhere(self) -> Tensor:
        """The index of each non-zero element, one row each."""
    def as_strided(self, size: Sequence[int], stride: Sequence[int], storage_offset: int | None = None) -> Tensor:
        """Any layout at all over the same storage, as long as it stays inside."""
    def as_strided_(self, size: Sequence[int], stride: Sequence[int], storage_offset: int | None = None) -> Tensor:
        """`as_strided`, in place."""
    def asin(self) -> Tensor:
        """The angle whose sine is each element. Integers become floats."""
    def asin_(self) -> Tensor:
        """`asin`, in place. The angle whose sine is each element. Integers become floats."""
    def asinh(self) -> Tensor:
        """The inverse of `sinh`. Integers become floats."""
    def asinh_(self) -> Tensor:
        """`asinh`, in place. The inverse of `sinh`. Integers become floats."""
    def atan(self) -> Tensor:
        """The angle whose tangent is each element. Integers become floats."""
    def atan2(self, other: Tensor) -> Tensor:
        """The angle of the point whose y is `input` and whose x is `other`."""
    def atan2_(self, other: Tensor) -> Tensor:
        """`atan2`, in place. The angle of the point whose y is `input` and whose x is `other`."""
    def atan_(self) -> Tensor:
        """`atan`, in place. The angle whose tangent is each element. Integers become floats."""
    def atanh(self) -> Tensor:
        """The inverse of `tanh`. Integers become floats."""
    def atanh_(self) -> Tensor:
        """`atanh`, in place. The inverse of `tanh`. Integers become floats."""
    def backward(self, gradient: Tensor | None = None, retain_graph: bool | None = None, create_graph: bool = False) -> None:
        """Add this number's gradient to the `grad` of every leaf that it was made from."""
    def bernoulli(self, p: float | None = None, *, generator: Generator | None = None) -> Tensor:
        """For each probability in `input`, a 1 with that probability, or else a 0."""
    def bernoulli_(self, p: float | Tensor = 0.5, *, generator: Generator | None = None) -> Tensor:
        """Fill with 1 with probability `p`, and with 0 otherwise."""
    def bfloat16(self, *, memory_format: memory_format = preserve_format) -> Tensor:
        """The same as `to(torch.bfloat16)`."""
    def bincount(self, weights: Tensor | None = None, minlength: int = 0) -> Tensor:
        """How often each of 0, 1, 2, … occurs in a vector of integers; or the sum of their `weights`."""
    def bitwise_and(self, other: Tensor | Number) -> Tensor:
        """`input & other`, bit by bit."""
    def bitwise_and_(self, other: Tensor | Number) -> Tensor:
        """`bitwise_and`, in place. `input & other`, bit by bit."""
    def bitwise_left_shift(self, other: Tensor | Number) -> Tensor:
        """`input << other`, bit by bit."""
    def bitwise_left_shift_(self, other: Tensor | Number) -> Tensor:
        """`bitwise_left_shift`, in place. `input << other`, bit by bit."""
    def bitwise_not(self) -> Tensor:
        """`~input`: every bit flipped."""
    def bitwise_not_(self) -> Tensor:
        """`bitwise_not`, in place. `~input`: every bit flipped."""
    def bitwise_or(self, other: Tensor | Number) -> Tensor:
        """`input | other`, bit by bit."""
    def bitwise_or_(self, other: Tensor | Number) -> Tensor:
        """`bitwise_or`, in place. `input | other`, bit by bit."""
    def bitwise_right_shift(self, other: Tensor | Number) -> Tensor:
        """`input >> other`, bit by bit."""
    def bitwise_right_shift_(self, other: Tensor | Number) -> Tensor:
        """`bitwise_right_shift`, in place. `input >> other`, bit by bit."""
    def bitwise_xor(self, other: Tensor | Number) -> Tensor:
        """`input ^ other`, bit by bit."""
    def bitwise_xor_(self, other: Tensor | Number) -> Tensor:
        """`bitwise_xor`, in place. `input ^ other`, bit by bit."""
    def bmm(self, mat2: Tensor) -> Tensor:
        """The products of two equally long batches of matrices."""
    def broadcast_to(self, *size: int | Sequence[int]) -> Tensor:
        """NumPy's name for `expand`."""
    def byte(self, *, memory_format: memory_format = preserve_format) -> Tensor:
        """The same as `to(torch.uint8)`."""
    def cdouble(self, *, memory_format: memory_format = preserve_format) -> Tensor:
        """The same as `to(torch.complex128)`."""
    def ceil(self) -> Tensor:
        """Each element, rounded up."""
    def ceil_(self) -> Tensor:
        """`ceil`, in place. Each element, rounded up."""
    def cfloat(self, *, memory_format: memory_format = preserve_format) -> Tensor:
        """The same as `to(torch.complex64)`."""
    def char(self, *, memory_format: memory_format = preserve_format) -> Tensor:
        """The same as `to(torch.int8)`."""
    def chunk(self, chunks: int, dim: int = 0) -> tuple[Tensor, ...]:
        """At most `chunks` parts of equal size. The last part may be smaller."""
    def clamp(self, min: Tensor | Number | None = None, max: Tensor | Number | None = None) -> Tensor:
        """Each element, pushed into the range from `min` to `max`."""
    def clamp_(self, min: Tensor | Number | None = None, max: Tensor | Number | None = None) -> Tensor:
        """`clamp`, in place. Each element, pushed into the range from `min` to `max`."""
    def clip(self, min: Tensor | Number | None = None, max: Tensor | Number | None = None) -> Tensor:
        """Each element, pushed into the range from `min` to `max`."""
    def clip_(self, min: Tensor | Number | None = None, max: Tensor | Number | None = None) -> Tensor:
        """`clamp`, in place. Each element, pushed into the range from `min` to `max`."""
    def clone(self, *, memory_format: memory_format = preserve_format) -> Tensor:
        """A copy: the same values in a new storage."""
    def contiguous(self, *, memory_format: memory_format = contiguous_format) -> Tensor:
        """The tensor itself if it is contiguous. Otherwise, a copy that is."""
    def copy_(self, src: Tensor | Number, non_blocking: bool = False) -> Tensor:
        """Copy the values of `src` into this tensor. They are broadcast, cast and moved as needed."""
    def corrcoef(self) -> Tensor:
        """`cov`, on a scale from -1 to 1."""
    def cos(self) -> Tensor:
        """The cosine of each element, an angle in radians. Integers become floats."""
    def cos_(self) -> Tensor:
        """`cos`, in place. The cosine of each element, an angle in radians. Integers become floats."""
    def cosh(self) -> Tensor:
        """The hyperbolic cosine of each element. Integers become floats."""
    def cosh_(self) -> Tensor:
        """`cosh`, in place. The hyperbolic cosine of each element. Integers become floats."""
    def count_nonzero(self, dim: int | Sequence[int] | None = None) -> Tensor:
        """How many elements are not zero."""
    def cov(self, *, correction: int = 1) -> Tensor:
        """How each pair of variables varies together. Each row is a variable, so transpose a table first."""
    def cpu(self) -> Tensor:
        """A copy in the host's memory, or the tensor itself if it is already there."""
    def cross(self, other: Tensor, dim: int | None = None) -> Tensor:
        """The cross product of 3-element vectors along `dim`: by default, the first dimension of size 3."""
    def cuda(self, device: device | str | int | None = None, non_blocking: bool = False) -> Tensor:
        """A copy on the GPU, or the tensor itself if it is already there."""
    def cumprod(self, dim: int, *, dtype: dtype | None = None) -> Tensor:
        """The running product along `dim`."""
    def cumprod_(self, dim: int, *, dtype: dtype | None = None) -> Tensor:
        """`cumprod`, in place. The running product along `dim`."""
    def cumsum(self, dim: int, *, dtype: dtype | None = None) -> Tensor:
        """The running total along `dim`."""
    def cumsum_(self, dim: int, *, dtype: dtype | None = None) -> Tensor:
        """`cumsum`, in place. The running total along `dim`."""
    @property
    def data(self) -> Tensor:
        """The same elements, with no history, as from `detach`."""
    @data.setter
    def data(self, value: Any) -> None: ...
    def deg2rad(self) -> Tensor:
        """Each angle, from degrees to radians. Integers become floats."""
    def deg2rad_(self) -> Tensor:
        """`deg2rad`, in place. Each angle, from degrees to radians. Integers become floats."""
    def det(self) -> Tensor:
        """The same as `linalg.det`."""
    def detach(self) -> Tensor:
        """The same elements in the same storage, but with no history: no gradient flows through the result."""
    def detach_(self) -> Tensor:
        """Forget this tensor's history, and make it a leaf."""
    def diag(self, diagonal: int = 0) -> Tensor:
        """From a vector, the matrix that has it as its diagonal. From a matrix, a copy of its diagonal."""
    def diagonal(self, offset: int = 0, dim1: int = 0, dim2: int = 1) -> Tensor:
        """The diagonal, as a view: one step moves along both dimensions, so their strides add up."""
    def diff(self, n: int = 1, dim: int = -1, prepend: Tensor | None = None, append: Tensor | None = None) -> Tensor:
        """Each element minus the one before it, `n` times over."""
    def dim(self) -> int:
        """The number of dimensions."""
    def dist(self, other: Tensor, p: float = 2) -> Tensor:
        """The distance between two tensors: the `norm` of their difference."""
    def div(self, other: Tensor | Number, *, rounding_mode: str | None = None) -> Tensor:
        """`input / other`, element by element. `rounding_mode` is None, "floor" or "trunc"."""
    def div_(self, other: Tensor | Number, *, rounding_mode: str | None = None) -> Tensor:
        """`div`, in place. `input / other`, element by element. `rounding_mode` is None, "floor" or "trunc"."""
    def divide(self, other: Tensor | Number, *, rounding_mode: str | None = None) -> Tensor:
        """`input / other`, element by element. `rounding_mode` is None, "floor" or "trunc"."""
    def divide_(self, other: Tensor | Number, *, rounding_mode: str | None = None) -> Tensor:
        """`div`, in place. `input / other`, element by element. `rounding_mode` is None, "floor" or "trunc"."""
    def dot(self, tensor: Tensor) -> Tensor:
        """The dot product of two vectors: multiply them element by element, and add up."""
    def double(self, *, memory_format: memory_format = preserve_format) -> Tensor:
        """The same as `to(torch.float64)`."""
    def eq(self, other: Tensor | Number) -> Tensor:
        """`input == other`, element by element."""
    def eq_(self, other: Tensor | Number) -> Tensor:
        """`eq`, in place. `input == other`, element by element."""
    def equal(self, other: Tensor) -> bool:
        """Whether two tensors have the same shape and the same values."""
    def erf(self) -> Tensor:
        """The error function of each element, between -1 and 1. Integers become floats."""
    def erf_(self) -> Tensor:
        """`erf`, in place. The error function of each element, between -1 and 1. Integers become floats."""
    def exp(self) -> Tensor:
        """e to the power of each element. Integers become floats."""
    def exp2(self) -> Tensor:
        """2 to the power of each element. Integers become floats."""
    def exp2_(self) -> Tensor:
        """`exp2`, in place. 2 to the power of each element. Integers become floats."""
    def exp_(self) -> Tensor:
        """`exp`, in place. e to the power of each element. Integers become floats."""
    def expand(self, *size: int | Sequence[int]) -> Tensor:
        """Repeat dimensions of size 1 without copying: their stride becomes 0. -1 keeps a size."""
    def expand_as(self, other: Tensor) -> Tensor:
        """`expand`, to the shape of `other`."""
    def expm1(self) -> Tensor:
        """`exp(x) - 1`, accurate near zero. Integers become floats."""
    def expm1_(self) -> Tensor:
        """`expm1`, in place. `exp(x) - 1`, accurate near zero. Integers become floats."""
    def fill_(self, value: Tensor | Number) -> Tensor:
        """Set every element to `value`, in place."""
    def fix(self) -> Tensor:
        """Each element, rounded towards zero."""
    def fix_(self) -> Tensor:
        """`trunc`, in place. Each element, rounded towards zero."""
    def flatten(self, start_dim: int = 0, end_dim: int = -1) -> Tensor:
        """Merge the dimensions from `start_dim` to `end_dim` into one. It is a view if it can be."""
    def flip(self, *dims: int | Sequence[int]) -> Tensor:
        """Reverse the order along these dimensions. It copies, because a stride can't be negative."""
    def fliplr(self) -> Tensor:
        """Reverse the order of the columns."""
    def flipud(self) -> Tensor:
        """Reverse the order of the rows."""
    def floor(self) -> Tensor:
        """Each element, rounded down."""
    def floor_(self) -> Tensor:
        """`floor`, in place. Each element, rounded down."""
    def floor_divide(self, other: Tensor | Number) -> Tensor:
        """`input // other`: the quotient, rounded down."""
    def floor_divide_(self, other: Tensor | Number) -> Tensor:
        """`floor_divide`, in place. `input // other`: the quotient, rounded down."""
    def fmod(self, other: Tensor | Number) -> Tensor:
        """The remainder of `input / other`, with the sign of `input`."""
    def fmod_(self, other: Tensor | Number) -> Tensor:
        """`fmod`, in place. The remainder of `input / other`, with the sign of `input`."""
    def frac(self) -> Tensor:
        """The part of each element after the point."""
    def frac_(self) -> Tensor:
        """`frac`, in place. The part of each element after the point."""
    def gather(self, dim: int, index: Tensor, *, sparse_grad: bool = False) -> Tensor:
        """Pick along one dimension. For `dim=1`, `result[i][j]` is `input[i][index[i][j]]`."""
    def ge(self, other: Tensor | Number) -> Tensor:
        """`input >= other`, element by element."""
    def ge_(self, other: Tensor | Number) -> Tensor:
        """`ge`, in place. `input >= other`, element by element."""
    def ger(self, vec2: Tensor) -> Tensor:
        """The matrix of every element of one vector times every element of the other."""
    def get_device(self) -> int:
        """The index of the GPU that holds the storage, or -1 for the CPU."""
    @property
    def grad(self) -> Any:
        """The sum of the gradients that `backward` has found."""
    @grad.setter
    def grad(self, value: Any) -> None: ...
    @property
    def grad_fn(self) -> Any:
        """The node of the operation that made this tensor, or None for a leaf."""
    def greater(self, other: Tensor | Number) -> Tensor:
        """`input > other`, element by element."""
    def greater_(self, other: Tensor | Number) -> Tensor:
        """`gt`, in place. `input > other`, element by element."""
    def greater_equal(self, other: Tensor | Number) -> Tensor:
        """`input >= other`, element by element."""
    def greater_equal_(self, other: Tensor | Number) -> Tensor:
        """`ge`, in place. `input >= other`, element by element."""
    def gt(self, other: Tensor | Number) -> Tensor:
        """`input > other`, element by element."""
    def gt_(self, other: Tensor | Number) -> Tensor:
        """`gt`, in place. `input > other`, element by element."""
    def half(self, *, memory_format: memory_format = preserve_format) -> Tensor:
        """The same as `to(torch.float16)`."""
    def histc(self, bins: int = 100, min: float = 0, max: float = 0) -> Tensor:
        """How many elements fall in each of `bins` equal parts of a range. By default, that is the data's."""
    def hsplit(self, indices_or_sections: int | Sequence[int]) -> tuple[Tensor, ...]:
        """Split into equal groups of columns, or at the listed columns."""
    def hypot(self, other: Tensor) -> Tensor:
        """The length of the vector (input, other), element by element."""
    @property
    def imag(self) -> Tensor:
        """The imaginary part of each complex element, as a view."""
    @imag.setter
    def imag(self, value: Any) -> None: ...
    def index_put(self, indices: Sequence[Tensor], values: Tensor, accumulate: bool = False) -> Tensor:
        """`index_put_` on a copy."""
    def index_put_(self, indices: Sequence[Tensor], values: Tensor, accumulate: bool = False) -> Tensor:
        """`x[indices] = values`, for a tuple of index tensors. With `accumulate`, it adds instead."""
    def index_select(self, dim: int, index: Tensor) -> Tensor:
        """A copy of the listed positions along one dimension."""
    def inverse(self) -> Tensor:
        """The same as `linalg.inv`."""
    def is_complex(self) -> bool:
        """Whether the dtype is complex64 or complex128."""
    def is_contiguous(self, *, memory_format: memory_format = contiguous_format) -> bool:
        """Whether the elements lie in the storage row by row, with no gaps."""
    @property
    def is_cpu(self) -> bool:
        """Whether the storage is in the host's memory."""
    def is_floating_point(self) -> bool:
        """Whether the dtype is float16, bfloat16, float32 or float64."""
    @property
    def is_leaf(self) -> bool:
        """Whether no recorded operation made this tensor. Only a leaf gets a `grad`."""
    def isclose(self, other: Tensor, rtol: float = 1e-05, atol: float = 1e-08, equal_nan: bool = False) -> Tensor:
        """True where `abs(input - other) <= atol + rtol * abs(other)`."""
    def isfinite(self) -> Tensor:
        """True where an element is not NaN or inf."""
    def isinf(self) -> Tensor:
        """True where an element is inf or -inf."""
    def isnan(self) -> Tensor:
        """True where an element is NaN (not a number)."""
    def item(self) -> Any:
        """The value of a one-element tensor, as a Python number."""
    @property
    def itemsize(self) -> int:
        """The bytes in one element."""
    def kthvalue(self, k: int, dim: int = -1, keepdim: bool = False) -> Found:
        """The pair (values, indices) of the `k`-th smallest element along `dim`. The smallest is k=1."""
    @property
    def layout(self) -> object:
        """Always `torch.strided`: a storage read with strides."""
    def le(self, other: Tensor | Number) -> Tensor:
        """`input <= other`, element by element."""
    def le_(self, other: Tensor | Number) -> Tensor:
        """`le`, in place. `input <= other`, element by element."""
    def lerp(self, end: Tensor, weight: Tensor | Number) -> Tensor:
        """The point that lies the fraction `weight` of the way from `input` to `end`."""
    def lerp_(self, end: Tensor, weight: Tensor | Number) -> Tensor:
        """`lerp`, in place. The point that lies the fraction `weight` of the way from `input` to `end`."""
    def less(self, other: Tensor | Number) -> Tensor:
        """`input < other`, element by element."""
    def less_(self, other: Tensor | Number) -> Tensor:
        """`lt`, in place. `input < other`, element by element."""
    def less_equal(self, other: Tensor | Number) -> Tensor:
        """`input <= other`, element by element."""
    def less_equal_(self, other: Tensor | Number) -> Tensor:
        """`le`, in place. `input <= other`, element by element."""
    def log(self) -> Tensor:
        """The natural logarithm of each element. Integers become floats."""
    def log10(self) -> Tensor:
        """The base-10 logarithm of each element. Integers become floats."""
    def log10_(self) -> Tensor:
        """`log10`, in place. The base-10 logarithm of each element. Integers become floats."""
    def log1p(self) -> Tensor:
        """`log(1 + x)`, accurate near zero. Integers become floats."""
    def log1p_(self) -> Tensor:
        """`log1p`, in place. `log(1 + x)`, accurate near zero. Integers become floats."""
    def log2(self) -> Tensor:
        """The base-2 logarithm of each element. Integers become floats."""
    def log2_(self) -> Tensor:
        """`log2`, in place. The base-2 logarithm of each element. Integers become floats."""
    def log_(self) -> Tensor:
        """`log`, in place. The natural logarithm of each element. Integers become floats."""
    def log_softmax(self, dim: int, dtype: dtype | None = None) -> Tensor:
        """The logarithm of `softmax`, accurate even where a probability is too small for a float."""
    def logical_and(self, other: Tensor) -> Tensor:
        """True where both elements are true. Zero counts as false."""
    def logical_and_(self, other: Tensor) -> Tensor:
        """`logical_and`, in place. True where both elements are true. Zero counts as false."""
    def logical_not(self) -> Tensor:
        """True where an element is zero."""
    def logical_not_(self) -> Tensor:
        """`logical_not`, in place. True where an element is zero."""
    def logical_or(self, other: Tensor) -> Tensor:
        """True where either element is true. Zero counts as false."""
    def logical_or_(self, other: Tensor) -> Tensor:
        """`logical_or`, in place. True where either element is true. Zero counts as false."""
    def logical_xor(self, other: Tensor) -> Tensor:
        """True where exactly one element is true. Zero counts as false."""
    def logical_xor_(self, other: Tensor) -> Tensor:
        """`logical_xor`, in place. True where exactly one element is true. Zero counts as false."""
    def logsumexp(self, dim: int | Sequence[int], keepdim: bool = False) -> Tensor:
        """`log(sum(exp(x)))`, without overflow."""
    def long(self, *, memory_format: memory_format = preserve_format) -> Tensor:
        """The same as `to(torch.int64)`."""
    def lt(self, other: Tensor | Number) -> Tensor:
        """`input < other`, element by element."""
    def lt_(self, other: Tensor | Number) -> Tensor:
        """`lt`, in place. `input < other`, element by element."""
    @property
    def mT(self) -> Tensor:
        """A view with the last two dimensions swapped."""
    def masked_fill(self, mask: Tensor, value: Tensor | Number) -> Tensor:
        """A copy, with `value` wherever `mask` is true."""
    def masked_fill_(self, mask: Tensor, value: Tensor | Number) -> Tensor:
        """Set the elements where `mask` is true to `value`, in place."""
    def masked_select(self, mask: Tensor) -> Tensor:
        """A vector of the elements where `mask` is true."""
    def matmul(self, other: Tensor) -> Tensor:
        """`input @ other`: the matrix product. Vectors count as a row or a column; extra dimensions broadcast."""
    @overload
    def max(self) -> Tensor:
        """The largest element. With `dim`: the pair (values, indices) along it. With a tensor: `maximum`."""
    @overload
    def max(self, dim: int, keepdim: bool = False) -> Found:
        """The largest element. With `dim`: the pair (values, indices) along it. With a tensor: `maximum`."""
    @overload
    def max(self, other: Tensor) -> Tensor:
        """The largest element. With `dim`: the pair (values, indices) along it. With a tensor: `maximum`."""
    def maximum(self, other: Tensor) -> Tensor:
        """The larger of each pair."""
    def mean(self, dim: int | Sequence[int] | None = ..., keepdim: bool = False, *, dtype: dtype | None = None) -> Tensor:
        """The average of all elements, or along `dim`. The dtype must be a floating-point one."""
    @overload
    def median(self) -> Tensor:
        """The middle value; of two middle values, the lower. With `dim`: the pair (values, indices)."""
    @overload
    def median(self, dim: int, keepdim: bool = False) -> Found:
        """The middle value; of two middle values, the lower. With `dim`: the pair (values, indices)."""
    @overload
    def min(self) -> Tensor:
        """The smallest element. With `dim`: the pair (values, indices) along it. With a tensor: `minimum`."""
    @overload
    def min(self, dim: int, keepdim: bool = False) -> Found:
        """The smallest element. With `dim`: the pair (values, indices) along it. With a tensor: `minimum`."""
    @overload
    def min(self, other: Tensor) -> Tensor:
        """The smallest element. With `dim`: the pair (values, indices) along it. With a tensor: `minimum`."""
    def minimum(self, other: Tensor) -> Tensor:
        """The smaller of each pair."""
    def mm(self, mat2: Tensor) -> Tensor:
        """The product of two matrices."""
    def mode(self, dim: int = -1, keepdim: bool = False) -> Found:
        """The pair (values, indices) of the most common element along `dim`. Of several, it is the smallest."""
    def moveaxis(self, source: int | Sequence[int], destination: int | Sequence[int]) -> Tensor:
        """Move dimensions to new positions. The others keep their order."""
    def movedim(self, source: int | Sequence[int], destination: int | Sequence[int]) -> Tensor:
        """Move dimensions to new positions. The others keep their order."""
    def mul(self, other: Tensor | Number) -> Tensor:
        """`input * other`, element by element. For the matrix product, see `matmul`."""
    def mul_(self, other: Tensor | Number) -> Tensor:
        """`mul`, in place. `input * other`, element by element. For the matrix product, see `matmul`."""
    def multinomial(self, num_samples: int, replacement: bool = False, *, generator: Generator | None = None) -> Tensor:
        """Draw positions at random from each row, each as often as its weight says."""
    def multiply(self, other: Tensor | Number) -> Tensor:
        """`input * other`, element by element. For the matrix product, see `matmul`."""
    def multiply_(self, other: Tensor | Number) -> Tensor:
        """`mul`, in place. `input * other`, element by element. For the matrix product, see `matmul`."""
    def mv(self, vec: Tensor) -> Tensor:
        """The product of a matrix and a vector."""
    def nan_to_num(self, nan: float | None = None, posinf: float | None = None, neginf: float | None = None) -> Tensor:
        """A copy in which each NaN is 0, and each infinity is the largest number of its sign; or the numbers
        given."""
    def nan_to_num_(self, nan: float | None = None, posinf: float | None = None, neginf: float | None = None) -> Tensor:
        """`nan_to_num`, in place. A copy in which each NaN is 0, and each infinity is the largest number of its sign; or the numbers
        given."""
    def nanmean(self, dim: int | Sequence[int] | None = None, keepdim: bool = False, *, dtype: dtype | None = None) -> Tensor:
        """`mean`, with every NaN left out."""
    def nansum(self, dim: int | Sequence[int] | None = None, keepdim: bool = False, *, dtype: dtype | None = None) -> Tensor:
        """`sum`, with every NaN left out."""
    def narrow(self, dim: int, start: int, length: int) -> Tensor:
        """`length` positions along a dimension: `x.narrow(1, 2, 3)` is `x[:, 2:5]`."""
    @property
    def nbytes(self) -> int:
        """The bytes that the elements would fill: `numel() * element_size()`."""
    def ndimension(self) -> int:
        """The number of dimensions."""
    def ne(self, other: Tensor | Number) -> Tensor:
        """`input != other`, element by element."""
    def ne_(self, other: Tensor | Number) -> Tensor:
        """`ne`, in place. `input != other`, element by element."""
    def neg(self) -> Tensor:
        """`-x`: each element with the opposite sign."""
    def neg_(self) -> Tensor:
        """`neg`, in place. `-x`: each element with the opposite sign."""
    def negative(self) -> Tensor:
        """`-x`: each element with the opposite sign."""
    def negative_(self) -> Tensor:
        """`neg`, in place. `-x`: each element with the opposite sign."""
    def nelement(self) -> int:
        """The number of elements."""
    def new(self, *args: Any) -> Tensor:
        """`Tensor(...)`, with this tensor's dtype and device."""
    def new_empty(self, *size: int | Sequence[int], dtype: dtype | None = None, device: device | str | int | None = None, requires_grad: bool = False) -> Tensor:
        """`empty`, with this tensor's dtype and device."""
    def new_full(self, size: Sequence[int], fill_value: Number, *, dtype: dtype | None = None, device: device | str | int | None = None, requires_grad: bool = False) -> Tensor:
        """`full`, with this tensor's dtype and device."""
    def new_ones(self, *size: int | Sequence[int], dtype: dtype | None = None, device: device | str | int | None = None, requires_grad: bool = False) -> Tensor:
        """`ones`, with this tensor's dtype and device."""
    def new_tensor(self, data: Any, *, dtype: dtype | None = None, device: device | str | int | None = None, **options: Any) -> Tensor:
        """`torch.tensor`, with this tensor's dtype and device."""
    def new_zeros(self, *size: int | Sequence[int], dtype: dtype | None = None, device: device | str | int | None = None, requires_grad: bool = False) -> Tensor:
        """`zeros`, with this tensor's dtype and device."""
    @overload
    def nonzero(self, *, as_tuple: Literal[False] = False) -> Tensor:
        """The index of each non-zero element: one row each or, with `as_tuple`, one tensor for each dimension."""
    @overload
    def nonzero(self, *, as_tuple: Literal[True]) -> tuple[Tensor, ...]:
        """The index of each non-zero element: one row each or, with `as_tuple`, one tensor for each dimension."""
    def norm(self, p: float | str | None = 'fro', dim: int | Sequence[int] | None = None, keepdim: bool = False, *, dtype: dtype | None = None) -> Tensor:
        """The length `sum(abs(x) ** p) ** (1 / p)`. By default p is 2: the ordinary, straight-line length."""
    def normal_(self, mean: float = 0, std: float = 1, *, generator: Generator | None = None) -> Tensor:
        """Fill with numbers from the normal distribution: a bell curve around `mean`, of width `std`."""
    def not_equal(self, other: Tensor | Number) -> Tensor:
        """`input != other`, element by element."""
    def not_equal_(self, other: Tensor | Number) -> Tensor:
        """`ne`, in place. `input != other`, element by element."""
    def numpy(self, *, force: bool = False) -> Array:
        """A NumPy array that shares this tensor's memory. `force=True` copies from the GPU if needed."""
    def outer(self, vec2: Tensor) -> Tensor:
        """The matrix of every element of one vector times every element of the other."""
    def permute(self, *dims: int | Sequence[int]) -> Tensor:
        """Put the dimensions in a new order. Their strides go with them, so no element moves."""
    def positive(self) -> Tensor:
        """`+x`: the tensor itself."""
    def pow(self, exponent: Tensor | Number) -> Tensor:
        """`input ** exponent`, element by element."""
    def pow_(self, exponent: Tensor | Number) -> Tensor:
        """`pow`, in place. `input ** exponent`, element by element."""
    def prod(self, dim: int = ..., keepdim: bool = False, *, dtype: dtype | None = None) -> Tensor:
        """The product of all elements, or along `dim`."""
    def quantile(self, q: Tensor | float, dim: int | None = None, keepdim: bool = False, *, interpolation: str = 'linear') -> Tensor:
        """The value below which the fraction `q` of the elements lie. 0.5 is the middle."""
    def rad2deg(self) -> Tensor:
        """Each angle, from radians to degrees. Integers become floats."""
    def rad2deg_(self) -> Tensor:
        """`rad2deg`, in place. Each angle, from radians to degrees. Integers become floats."""
    def random_(self, low: int | None = None, to: int | None = None, *, generator: Generator | None = None) -> Tensor:
        """Fill with whole numbers below `to`: `random_(to)`, or `random_(low, to)`."""
    def ravel(self) -> Tensor:
        """All the elements in one contiguous dimension."""
    @property
    def real(self) -> Tensor:
        """The real part of each element, as a view."""
    @real.setter
    def real(self, value: Any) -> None: ...
    def reciprocal(self) -> Tensor:
        """One over each element. Integers become floats."""
    def reciprocal_(self) -> Tensor:
        """`reciprocal`, in place. One over each element. Integers become floats."""
    def relu(self) -> Tensor:
        """Negative elements become 0."""
    def relu_(self) -> Tensor:
        """`relu`, in place. Negative elements become 0."""
    def remainder(self, other: Tensor | Number) -> Tensor:
        """`input % other`: the remainder, with the sign of `other`."""
    def remainder_(self, other: Tensor | Number) -> Tensor:
        """`remainder`, in place. `input % other`: the remainder, with the sign of `other`."""
    def repeat(self, *repeats: int | Sequence[int]) -> Tensor:
        """Copies of the whole tensor, this many along each dimension. `expand` repeats without copying."""
    def repeat_interleave(self, repeats: int | Tensor, dim: int | None = None) -> Tensor:
        """Repeat each element where it stands: [1, 2] becomes [1, 1, 2, 2]."""
    @property
    def requires_grad(self) -> bool:
        """Whether a gradient is found for this tensor."""
    @requires_grad.setter
    def requires_grad(self, value: Any) -> None: ...
    def requires_grad_(self, requires_grad: bool = True) -> Tensor:
        """Record what is done with this tensor from now on, so that `backward` can fill its `grad`."""
    def reshape(self, *shape: int | Sequence[int]) -> Tensor:
        """The same elements under a new shape: a view if strides can express it, otherwise a copy."""
    def reshape_as(self, other: Tensor) -> Tensor:
        """`reshape`, with the shape of `other`."""
    def resize_(self, *size: int | Sequence[int]) -> Tensor:
        """Change the shape in place, ignoring the old strides. Any new elements are uninitialised."""
    def resize_as_(self, the_template: Tensor) -> Tensor:
        """`resize_` to the shape of another tensor."""
    def retain_grad(self) -> None:
        """Have `backward` fill this tensor's `grad` too, although it is not a leaf."""
    def roll(self, shifts: int | Sequence[int], dims: int | Sequence[int] = ()) -> Tensor:
        """Shift the elements along dimensions. Those that fall off one end come back at the other."""
    def rot90(self, k: int = 1, dims: int | Sequence[int] = (0, 1)) -> Tensor:
        """Turn by 90 degrees anticlockwise, `k` times."""
    def round(self, *, decimals: int = 0) -> Tensor:
        """Each element, rounded to the nearest value. A half goes to the even neighbour: 2.5 becomes 2."""
    def round_(self, *, decimals: int = 0) -> Tensor:
        """`round`, in place. Each element, rounded to the nearest value. A half goes to the even neighbour: 2.5 becomes 2."""
    def rsqrt(self) -> Tensor:
        """One over the square root of each element. Integers become floats."""
    def rsqrt_(self) -> Tensor:
        """`rsqrt`, in place. One over the square root of each element. Integers become floats."""
    def scatter(self, dim: int, index: Tensor, src: Tensor | Number | None = None, *, value: Number | None = None) -> Tensor:
        """`scatter_` on a copy."""
    def scatter_(self, dim: int, index: Tensor, src: Tensor | Number | None = None, *, value: Tensor | Number | None = None) -> Tensor:
        """The reverse of `gather`, in place. For `dim=1`, `x[i][index[i][j]]` becomes `src[i][j]`."""
    def scatter_add(self, dim: int, index: Tensor, src: Tensor) -> Tensor:
        """`scatter_add_` on a copy."""
    def scatter_add_(self, dim: int, index: Tensor, src: Tensor) -> Tensor:
        """Like `scatter_`, but it adds to what is there."""
    def select(self, dim: int, index: int) -> Tensor:
        """One position along a dimension: `x.select(1, 2)` is `x[:, 2]`."""
    def short(self, *, memory_format: memory_format = preserve_format) -> Tensor:
        """The same as `to(torch.int16)`."""
    def sigmoid(self) -> Tensor:
        """`1 / (1 + exp(-x))`, between 0 and 1. Integers become floats."""
    def sigmoid_(self) -> Tensor:
        """`sigmoid`, in place. `1 / (1 + exp(-x))`, between 0 and 1. Integers become floats."""
    def sign(self) -> Tensor:
        """-1, 0 or 1, by the sign of each element."""
    def sign_(self) -> Tensor:
        """`sign`, in place. -1, 0 or 1, by the sign of each element."""
    def sin(self) -> Tensor:
        """The sine of each element, an angle in radians. Integers become floats."""
    def sin_(self) -> Tensor:
        """`sin`, in place. The sine of each element, an angle in radians. Integers become floats."""
    def sinh(self) -> Tensor:
        """The hyperbolic sine of each element. Integers become floats."""
    def sinh_(self) -> Tensor:
        """`sinh`, in place. The hyperbolic sine of each element. Integers become floats."""
    def softmax(self, dim: int, dtype: dtype | None = None) -> Tensor:
        """Turn scores into probabilities that add up to 1 along `dim`."""
    def sort(self, dim: int = -1, descending: bool = False, *, stable: bool = False) -> Found:
        """The pair (values, indices): the elements in order along `dim`, and where each came from."""
    def split(self, split_size_or_sections: int | Sequence[int] | None = None, dim: int = 0, *, split_size: int | Sequence[int] | None = None) -> tuple[Tensor, ...]:
        """Parts of a given size, or of each size in a list. The last part may be smaller."""
    def sqrt(self) -> Tensor:
        """The square root of each element. Integers become floats."""
    def sqrt_(self) -> Tensor:
        """`sqrt`, in place. The square root of each element. Integers become floats."""
    def square(self) -> Tensor:
        """Each element times itself."""
    def square_(self) -> Tensor:
        """`square`, in place. Each element times itself."""
    def squeeze(self, *dims: Any, dim: int | Sequence[int] | None = None) -> Tensor:
        """Remove dimensions of size 1: all of them, or those named. Any other size is left alone."""
    def squeeze_(self, *dims: Any, dim: int | Sequence[int] | None = None) -> Tensor:
        """`squeeze`, in place. Remove dimensions of size 1: all of them, or those named. Any other size is left alone."""
    def std(self, dim: int | Sequence[int] | None = None, unbiased: bool | None = None, keepdim: bool = False, *, correction: float | None = None) -> Tensor:
        """The standard deviation: the square root of `var`."""
    def storage(self) -> TypedStorage:
        """The whole storage behind this tensor, slot by slot."""
    def sub(self, other: Tensor | Number, *, alpha: Number = 1) -> Tensor:
        """`input - alpha * other`, element by element."""
    def sub_(self, other: Tensor | Number, *, alpha: Number = 1) -> Tensor:
        """`sub`, in place. `input - alpha * other`, element by element."""
    def subtract(self, other: Tensor | Number, *, alpha: Number = 1) -> Tensor:
        """`input - alpha * other`, element by element."""
    def subtract_(self, other: Tensor | Number, *, alpha: Number = 1) -> Tensor:
        """`sub`, in place. `input - alpha * other`, element by element."""
    def sum(self, dim: int | Sequence[int] | None = ..., keepdim: bool = False, *, dtype: dtype | None = None) -> Tensor:
        """The sum of all elements, or along `dim`. With `keepdim`, that dimension stays, with size 1."""
    def swapaxes(self, axis0: int, axis1: int) -> Tensor:
        """NumPy's name for `transpose`."""
    def swapaxes_(self, axis0: int, axis1: int) -> Tensor:
        """`swapaxes`, in place. NumPy's name for `transpose`."""
    def swapdims(self, dim0: int, dim1: int) -> Tensor:
        """Swap two dimensions, by swapping their sizes and their strides."""
    def swapdims_(self, dim0: int, dim1: int) -> Tensor:
        """`transpose`, in place. Swap two dimensions, by swapping their sizes and their strides."""
    def t(self) -> Tensor:
        """Swap the rows and the columns of a matrix."""
    def t_(self) -> Tensor:
        """`t`, in place. Swap the rows and the columns of a matrix."""
    def take(self, index: Tensor) -> Tensor:
        """The elements at these positions, counted row by row through the whole tensor."""
    def tan(self) -> Tensor:
        """The tangent of each element, an angle in radians. Integers become floats."""
    def tan_(self) -> Tensor:
        """`tan`, in place. The tangent of each element, an angle in radians. Integers become floats."""
    def tanh(self) -> Tensor:
        """The hyperbolic tangent of each element, between -1 and 1. Integers become floats."""
    def tanh_(self) -> Tensor:
        """`tanh`, in place. The hyperbolic tangent of each element, between -1 and 1. Integers become floats."""
    def tensor_split(self, indices_or_sections: int | Sequence[int] | Tensor, dim: int = 0) -> tuple[Tensor, ...]:
        """Exactly this many parts, as equal as possible; or the parts between the indices in a list."""
    def tile(self, *dims: int | Sequence[int]) -> Tensor:
        """Like `repeat`, but leading counts may be left out."""
    def to(self, *args: Any, device: device | str | int | None = None, dtype: dtype | None = None, non_blocking: bool = False, copy: bool = False, memory_format: memory_format = preserve_format) -> Tensor:
        """The tensor in another dtype, on another device, or both: `x.to("cuda", torch.float16)`.

        The result is a copy, or the tensor itself if nothing has to change. `x` is never changed."""
    def tolist(self) -> Any:
        """The values as nested Python lists."""
    def topk(self, k: int, dim: int = -1, largest: bool = True, sorted: bool = True) -> Found:
        """The pair (values, indices) of the `k` largest elements along `dim`, or of the smallest."""
    def trace(self) -> Tensor:
        """The sum of the diagonal of a matrix."""
    def transpose(self, dim0: int, dim1: int) -> Tensor:
        """Swap two dimensions, by swapping their sizes and their strides."""
    def transpose_(self, dim0: int, dim1: int) -> Tensor:
        """`transpose`, in place. Swap two dimensions, by swapping their sizes and their strides."""
    def tril(self, diagonal: int = 0) -> Tensor:
        """The lower triangle of a matrix, with zeros above it."""
    def tril_(self, diagonal: int = 0) -> Tensor:
        """`tril`, in place. The lower triangle of a matrix, with zeros above it."""
    def triu(self, diagonal: int = 0) -> Tensor:
        """The upper triangle of a matrix, with zeros below it."""
    def triu_(self, diagonal: int = 0) -> Tensor:
        """`triu`, in place. The upper triangle of a matrix, with zeros below it."""
    def true_divide(self, other: Tensor | Number, *, rounding_mode: str | None = None) -> Tensor:
        """`input / other`, element by element. `rounding_mode` is None, "floor" or "trunc"."""
    def true_divide_(self, other: Tensor | Number, *, rounding_mode: str | None = None) -> Tensor:
        """`div`, in place. `input / other`, element by element. `rounding_mode` is None, "floor" or "trunc"."""
    def trunc(self) -> Tensor:
        """Each element, rounded towards zero."""
    def trunc_(self) -> Tensor:
        """`trunc`, in place. Each element, rounded towards zero."""
    def type_as(self, other: Tensor) -> Tensor:
        """The tensor with the dtype and the device of `other`."""
    def unbind(self, dim: int = 0) -> tuple[Tensor, ...]:
        """Every position along a dimension, as a tuple of tensors without that dimension."""
    def unflatten(self, dim: int, sizes: Sequence[int]) -> Tensor:
        """Split one dimension into several."""
    def unfold(self, dimension: int, size: int, step: int) -> Tensor:
        """Every window of `size` elements along a dimension, `step` apart, as a view."""
    def uniform_(self, a: float = 0, b: float = 1, *, generator: Generator | None = None, **ends: float) -> Tensor:
        """Fill with numbers spread evenly from `a` up to, but not including, `b`."""
    def unique(self, sorted: bool = True, return_inverse: bool = False, return_counts: bool = False, dim: int | None = None) -> Any:
        """The different values, in order; or, with `dim`, the different slices along it.

        `return_inverse` adds where each element went, and `return_counts` how often each value occurs."""
    def unsqueeze(self, dim: int) -> Tensor:
        """Insert a dimension of size 1 at position `dim`."""
    def unsqueeze_(self, dim: int) -> Tensor:
        """`unsqueeze`, in place. Insert a dimension of size 1 at position `dim`."""
    def untyped_storage(self) -> UntypedStorage:
        """The whole storage behind this tensor, byte by byte."""
    def var(self, dim: int | Sequence[int] | None = None, unbiased: bool | None = None, keepdim: bool = False, *, correction: float | None = None) -> Tensor:
        """The variance. It divides by n - 1, where NumPy divides by n; `correction=0` gives NumPy's."""
    def view(self, *size: int | Sequence[int] | dtype, dtype: dtype | None = None) -> Tensor:
        """The same storage under a new shape. One size may be -1: it is worked out from the others.

        Given a dtype instead, it reads the same bytes as that dtype."""
    def view_as(self, other: Tensor) -> Tensor:
        """`view`, with the shape of `other`."""
    def vsplit(self, indices_or_sections: int | Sequence[int]) -> tuple[Tensor, ...]:
        """Split into equal groups of rows, or at the listed rows."""
    def where(self, condition: Tensor, other: Tensor | Number) -> Tensor:
        """This tensor's elements where `condition` is true, and `other`'s elsewhere."""
    def zero_(self) -> Tensor:
        """Set every element to zero, in place."""
