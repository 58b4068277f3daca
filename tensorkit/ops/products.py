"""Matrix and vector products."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from .. import layout
from ..arguments import wrap_dim
from ..base import common_memory, require_tensor
from ..errors import explained
from ..i18n import _
from .arithmetic import mul
from .core import NUMERIC, adopt, check_kind, operation, values
from .reduction import sum
from .views import diagonal, reshape
from .write import accepts_out

if TYPE_CHECKING:
    from .._tensor import Tensor


def check_same_dtype(name: str, a: Tensor, b: Tensor) -> None:
    if a._dtype is not b._dtype:
        raise explained(
            RuntimeError(
                f"expected m1 and m2 to have the same dtype, but got: {a.dtype.cpp_name} != "
                f"{b.dtype.cpp_name}"
            ),
            _("A matrix product does not promote dtypes. Convert one tensor first: b = b.to(a.dtype)"),
        )
    check_kind(name, a._dtype, NUMERIC)


def product_shape(a: Tensor, b: Tensor) -> layout.Shape:
    """The shape of `a @ b`, if that is allowed: the two inner sizes must match, and they disappear."""
    shape = _product_shape(a._layout.shape, b._layout.shape)
    check_same_dtype("matmul", a, b)
    return shape


@layout.remember
def _product_shape(left: layout.Shape, right: layout.Shape) -> layout.Shape:
    if not (left and right):
        raise RuntimeError(
            f"both arguments to matmul need to be at least 1D, but they are {len(left)}D and {len(right)}D"
        )
    column_length = right[-2] if len(right) > 1 else right[0]
    if left[-1] != column_length:
        sizes = ["x".join(map(str, shape[-2:])) for shape in (left, right)]
        raise explained(
            RuntimeError(f"mat1 and mat2 shapes cannot be multiplied ({sizes[0]} and {sizes[1]})"),
            _(
                "Each row on the left is multiplied by each column on the right, so they must have "
                "the same length. Row length: {row}, column length: {column}"
            ),
            row=left[-1],
            column=column_length,
        )
    rows = (left[-2],) if len(left) > 1 else ()
    columns = (right[-1],) if len(right) > 1 else ()
    return layout.broadcast(left[:-2], right[:-2]) + rows + columns


@accepts_out
def matmul(input: Tensor, other: Tensor) -> Tensor:
    """`input @ other`: the matrix product. Vectors count as a row or a column; extra dimensions broadcast."""
    memory, wanted = common_memory(input, other), layout.row_major(product_shape(input, other))
    return adopt(np.matmul(values(input), values(other)), input._dtype, memory, wanted)


def _check_ranks(name: str, a: Tensor, b: Tensor, expected: tuple[int, int]) -> None:
    if (a.ndim, require_tensor(b, "other").ndim) != expected:
        raise RuntimeError(
            f"{name}: {expected[0]}D and {expected[1]}D tensors expected, but got {a.ndim}D and "
            f"{b.ndim}D tensors"
        )


@accepts_out
def mm(input: Tensor, mat2: Tensor) -> Tensor:
    """The product of two matrices."""
    _check_ranks("mm", input, mat2, (2, 2))
    return matmul(input, mat2)


@accepts_out
def mv(input: Tensor, vec: Tensor) -> Tensor:
    """The product of a matrix and a vector."""
    _check_ranks("mv", input, vec, (2, 1))
    return matmul(input, vec)


@accepts_out
def bmm(input: Tensor, mat2: Tensor) -> Tensor:
    """The products of two equally long batches of matrices."""
    _check_ranks("bmm", input, mat2, (3, 3))
    if len(input) != len(mat2):
        raise RuntimeError(
            f"Expected size for first dimension of batch2 tensor to be {len(input)} but got {len(mat2)}."
        )
    return matmul(input, mat2)


@accepts_out
def dot(input: Tensor, tensor: Tensor) -> Tensor:
    """The dot product of two vectors: multiply them element by element, and add up."""
    _check_ranks("dot", input, tensor, (1, 1))
    return matmul(input, tensor)


@accepts_out
def outer(input: Tensor, vec2: Tensor) -> Tensor:
    """The matrix of every element of one vector times every element of the other."""
    _check_ranks("outer", input, vec2, (1, 1))
    return mul(reshape(input, len(input), 1), vec2)


@accepts_out
def cross(input: Tensor, other: Tensor, dim: int | None = None) -> Tensor:
    """The cross product of 3-element vectors along `dim`: by default, the first dimension of size 3."""
    memory = common_memory(input, other)
    if dim is None and 3 not in input.shape:
        raise RuntimeError("no dimension of size 3 in input")
    axis = input.shape.index(3) if dim is None else wrap_dim(dim, input.ndim)
    if input.ndim != other.ndim or input.size(axis) != 3 or other.size(axis) != 3:
        raise RuntimeError(
            f"cross: inputs must have the same number of dimensions, and length 3 in dimension {axis}"
        )
    layout.broadcast(input._layout.shape, other._layout.shape)
    check_same_dtype("cross", input, other)
    return adopt(np.cross(values(input), values(other), axis=axis), input._dtype, memory)


@operation
def trace(input: Tensor) -> Tensor:
    """The sum of the diagonal of a matrix."""
    if input.ndim != 2:
        raise RuntimeError(f"trace: expected a matrix, but got tensor with dim {input.ndim}")
    check_kind("trace", input._dtype, NUMERIC)
    return sum(diagonal(input))
