"""Matrix and vector products."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

import tensorkit as torch

from ..arguments import Number, wrap_dim
from ..core import layout
from ..core.dispatch import operation
from ..core.dtypes import NUMERIC, Array, check_kind
from ..core.layout import Layout, Shape
from ..core.plans import Compute, Plan, View
from ..core.sketch import Sketch, common_memory
from ..core.tensor import Tensor
from ..errors import explained
from ..i18n import _
from ..quirks.overlap import outline_of


def _check_same_dtype(name: str, a: Sketch, b: Sketch) -> None:
    if a.dtype is not b.dtype:
        raise explained(
            RuntimeError(
                f"expected m1 and m2 to have the same dtype, but got: {a.dtype.cpp_name} != "
                f"{b.dtype.cpp_name}"
            ),
            _("A matrix product does not promote dtypes. Convert one tensor first: b = b.to(a.dtype)"),
        )
    check_kind(name, a.dtype, NUMERIC)


def product_shape(left: Shape, right: Shape) -> Shape:
    """The shape of `a @ b`, if that is allowed: the two inner sizes must match, and they disappear."""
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


@operation(out=True, operator="matmul")
def matmul(input: Sketch, other: Sketch) -> Plan:
    """`input @ other`: the matrix product. Vectors count as a row or a column; extra dimensions broadcast."""
    common_memory(input, other)
    result = input.new(product_shape(input.shape, other.shape))
    _check_same_dtype("matmul", input, other)
    return Compute(np.matmul, [input.widened(), other.widened()], result)


def _check_ranks(name: str, a: Sketch, b: Sketch, expected: tuple[int, int]) -> None:
    if (a.ndim, b.ndim) != expected:
        raise RuntimeError(
            f"{name}: {expected[0]}D and {expected[1]}D tensors expected, but got {a.ndim}D and "
            f"{b.ndim}D tensors"
        )


@operation(out=True)
def mm(input: Sketch, mat2: Sketch) -> Plan:
    """The product of two matrices."""
    _check_ranks("mm", input, mat2, (2, 2))
    return matmul(input, mat2)


@operation(out=True)
def mv(input: Sketch, vec: Sketch) -> Plan:
    """The product of a matrix and a vector."""
    _check_ranks("mv", input, vec, (2, 1))
    return matmul(input, vec)


@operation(out=True)
def bmm(input: Sketch, mat2: Sketch) -> Plan:
    """The products of two equally long batches of matrices."""
    _check_ranks("bmm", input, mat2, (3, 3))
    if input.shape[0] != mat2.shape[0]:
        raise RuntimeError(
            f"Expected size for first dimension of batch2 tensor to be {input.shape[0]} "
            f"but got {mat2.shape[0]}."
        )
    return matmul(input, mat2)


@operation(out=True)
def dot(input: Sketch, tensor: Sketch) -> Plan:
    """The dot product of two vectors: multiply them element by element, and add up."""
    _check_ranks("dot", input, tensor, (1, 1))
    return matmul(input, tensor)


@operation("ger", out=True)
def outer(input: Tensor, vec2: Tensor) -> Tensor:
    """The matrix of every element of one vector times every element of the other."""
    _check_ranks("outer", input._sketch, vec2._sketch, (1, 1))
    return input.reshape(len(input), 1) * vec2


@operation(out=True)
def addmm(input: Tensor, mat1: Tensor, mat2: Tensor, *, beta: Number = 1, alpha: Number = 1) -> Tensor:
    """`beta * input + alpha * (mat1 @ mat2)`."""
    product = mat1.mm(mat2) if type(alpha) is int and alpha == 1 else mat1.mm(mat2).mul_(alpha)
    _check_same_dtype("addmm", input._sketch, product._sketch)
    return product.add_(input, alpha=beta) if beta else product


@operation(out=True)
def cross(input: Sketch, other: Sketch, dim: int | None = None) -> Plan:
    """The cross product of 3-element vectors along `dim`: by default, the first dimension of size 3."""
    if dim is None and 3 not in input.shape:
        raise RuntimeError("no dimension of size 3 in input")
    axis = input.shape.index(3) if dim is None else wrap_dim(dim, input.ndim)
    if input.ndim != other.ndim or {input.as_line().shape[axis], other.as_line().shape[axis]} != {3}:
        raise RuntimeError(
            f"cross: inputs must have the same number of dimensions, and length 3 in dimension {axis}"
        )
    result = input.new(layout.broadcast(input.shape, other.shape))
    _check_same_dtype("cross", input, other)
    return Compute(lambda a, b: np.cross(a, b, axis=axis), [input.widened(), other.widened()], result)


@operation()
def trace(input: Tensor) -> Tensor:
    """The sum of the diagonal of a matrix."""
    if input.ndim != 2:
        raise RuntimeError(f"trace: expected a matrix, but got tensor with dim {input.ndim}")
    check_kind("trace", input.dtype, NUMERIC)
    return input.diagonal().sum()


@operation(method=False)
def einsum(equation: str, *operands: Sketch | Sequence[Sketch]) -> Plan:
    """A sum of products, written with a letter for each dimension: "ij,jk->ik" is the matrix product."""
    tensors = [x for each in operands for x in ([each] if isinstance(each, Sketch) else each)]
    if not tensors:
        raise RuntimeError("einsum(): must provide at least one operand")
    for other in tensors:
        _check_same_dtype("einsum", tensors[0], other)
    given, arrow, wanted = equation.replace(" ", "").partition("->")
    sums_the_dots = bool(arrow) and "..." in given and "..." not in wanted  # NumPy refuses that
    letters, kept = given.replace(".", ""), f"{given}->...{wanted}" if sums_the_dots else equation
    only_reorders = set(wanted) >= set(letters) if arrow else len(set(letters)) == len(letters)
    is_worth_planning = sum(x.numel for x in tensors) > 10_000  # NumPy then hands products to BLAS

    def numpy_einsum(*arrays: Array, optimize: bool) -> Array:
        try:
            return np.einsum(kept, *arrays, optimize=optimize)
        except ValueError as error:
            raise RuntimeError(f"einsum(): {error}") from None

    if len(tensors) == 1 and tensors[0].ndim and only_reorders and not sums_the_dots:
        # With nothing to add up, the result is a view. NumPy works out its strides, and reads no element.
        view = numpy_einsum(outline_of(tensors[0].layout), optimize=False)
        return View(tensors[0], Layout(view.shape, view.strides))

    def kernel(*arrays: Array) -> Array:
        result = numpy_einsum(*arrays, optimize=is_worth_planning)
        return result.sum(tuple(range(result.ndim - len(wanted)))) if sums_the_dots else result.copy()

    return Compute(kernel, [x.widened() for x in tensors], tensors[0].dtype)


@operation()
def inverse(input: Tensor) -> Tensor:
    """The same as `linalg.inv`."""
    return torch.linalg.inv(input)


@operation()
def det(input: Tensor) -> Tensor:
    """The same as `linalg.det`."""
    return torch.linalg.det(input)
