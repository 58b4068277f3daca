"""Conveniences that tutorials use, each a line or two of the other operations."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ..arguments import Ints, Number, integer, wrap_dims
from ..base import common_memory
from ..layout import Layout
from ..overlap import outline_of
from .core import copy_of, operation, values
from .products import check_same_dtype
from .write import accepts_out

if TYPE_CHECKING:
    from .._tensor import Tensor


def _split_evenly(x: Tensor, parts: Ints, dim: int) -> tuple[Tensor, ...]:
    if isinstance(parts, int) and parts > 0 and x.ndim and x.size(dim) % parts:
        raise RuntimeError(
            f"the size of the dimension {x.size(dim)} is not divisible by the split_size {parts}!"
        )
    return x.tensor_split(parts, dim)


@operation
def hsplit(input: Tensor, indices_or_sections: Ints) -> tuple[Tensor, ...]:
    """Split into equal groups of columns, or at the listed columns."""
    return _split_evenly(input, indices_or_sections, 1 if input.ndim > 1 else 0)


@operation
def vsplit(input: Tensor, indices_or_sections: Ints) -> tuple[Tensor, ...]:
    """Split into equal groups of rows, or at the listed rows."""
    if input.ndim < 2:
        raise RuntimeError("torch.vsplit requires a tensor with at least 2 dimensions")
    return _split_evenly(input, indices_or_sections, 0)


@operation
def rot90(input: Tensor, k: int = 1, dims: Ints = (0, 1)) -> Tensor:
    """Turn by 90 degrees anticlockwise, `k` times."""
    turns, axes = integer(k, "k") % 4, wrap_dims(dims, input.ndim)
    if len(axes) != 2:
        raise RuntimeError(f"expected total rotation dims == 2, but got dims = {len(axes)}")
    if turns % 2:
        return input.flip(axes[1] if turns == 1 else axes[0]).transpose(*axes)
    return input.flip(axes) if turns else input.contiguous().clone()


@accepts_out
def addmm(input: Tensor, mat1: Tensor, mat2: Tensor, *, beta: Number = 1, alpha: Number = 1) -> Tensor:
    """`beta * input + alpha * (mat1 @ mat2)`."""
    product = mat1.mm(mat2).mul_(alpha)
    check_same_dtype("addmm", input, product)
    return product.add_(input, alpha=beta) if beta else product


@operation
def einsum(equation: str, *operands: Tensor) -> Tensor:
    """A sum of products, written with a letter for each dimension: "ij,jk->ik" is the matrix product."""
    tensors = list(operands[0] if len(operands) == 1 and isinstance(operands[0], tuple | list) else operands)
    memory = common_memory(*tensors)
    for other in tensors:
        check_same_dtype("einsum", tensors[0], other)
    given, arrow, wanted = equation.replace(" ", "").partition("->")
    sums_the_dots = bool(arrow) and "..." in given and "..." not in wanted  # NumPy refuses that
    letters = given.replace(".", "")
    only_reorders = set(wanted) >= set(letters) if arrow else len(set(letters)) == len(letters)
    is_worth_planning = sum(x.numel() for x in tensors) > 10_000  # NumPy then hands products to BLAS
    try:
        if len(tensors) == 1 and tensors[0].ndim and only_reorders and not sums_the_dots:
            return _reordered(equation, tensors[0])
        kept = f"{given}->...{wanted}" if sums_the_dots else equation
        result = memory.library.asarray(np.einsum(kept, *map(values, tensors), optimize=is_worth_planning))
    except ValueError as error:
        raise RuntimeError(f"einsum(): {error}") from None
    if sums_the_dots:
        result = memory.library.asarray(result.sum(tuple(range(result.ndim - len(wanted)))))
    return copy_of(result, tensors[0].dtype, memory)


def _reordered(equation: str, x: Tensor) -> Tensor:
    """With nothing to add up, the result is a view. NumPy works out its strides, and reads no element."""
    view = np.einsum(equation, outline_of(x._layout))
    return x._view(Layout(view.shape, view.strides, x._layout.offset))
