"""Linear algebra, on a matrix or on a batch of matrices."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

import tensorkit as torch

from .arguments import Ints, integers
from .core import dtypes, layout
from .core.dispatch import door
from .core.dtypes import Array
from .core.plans import Compute, Plan
from .core.sketch import Sketch
from .core.tensor import Tensor
from .missing import no_attribute


class LinAlgError(RuntimeError):
    """The matrix has no inverse."""


def _check(name: str, A: Sketch, *, square: bool = True) -> None:
    if A.ndim < 2 or (square and A.shape[-1] != A.shape[-2]):
        raise RuntimeError(
            f"linalg.{name}: A must be batches of {'square ' * square}matrices, but its shape is "
            f"{list(A.shape)}"
        )
    if A.dtype.is_half or not (A.dtype.is_floating_point or A.dtype.is_complex):
        raise RuntimeError(
            f"linalg.{name}: Expected a floating point or complex tensor as input. Got {A.dtype.legacy_name}"
        )


def _by_columns(like: Sketch, *shape: int) -> Sketch:
    """LAPACK stores a matrix column by column, and PyTorch leaves it so."""
    stored = layout.row_major((*shape[:-2], shape[-1], shape[-2])).stride
    return like.new(layout.Layout(shape, (*stored[:-2], stored[-1], stored[-2])))


def _unless_singular(name: str, function: Callable[..., Array]) -> Callable[..., Array]:
    def kernel(a: Array, *others: Array) -> Array:
        if np.count_nonzero(np.linalg.slogdet(a)[0] == 0):  # CuPy would give NaN, with no error
            raise LinAlgError(f"linalg.{name}: The solver failed because the input matrix is singular.")
        return function(a, *others)

    return kernel


@door
def inv(A: Sketch) -> Plan:
    """The inverse: `A @ inv(A)` is the identity matrix."""
    _check("inv", A)
    return Compute(_unless_singular("inv", np.linalg.inv), [A], _by_columns(A, *A.shape))


@door
def det(A: Sketch) -> Plan:
    """The determinant. It is 0 for a matrix with no inverse."""
    _check("det", A)
    return Compute(np.linalg.det, [A], A.new(A.shape[:-2]))


@door
def _solve(A: Sketch, B: Sketch) -> Plan:
    _check("solve", A)
    if B.ndim < 2 or B.shape[-2] != A.shape[-1] or B.dtype is not A.dtype:
        raise RuntimeError("linalg.solve: Incompatible shapes or dtypes of A and B for the equation AX = B")
    shape = (*layout.broadcast(A.shape[:-2], B.shape[:-2]), *B.shape[-2:])
    return Compute(_unless_singular("solve", np.linalg.solve), [A, B], _by_columns(A, *shape))


def _is_vector(A: Tensor, B: Tensor) -> bool:
    return B.ndim == 1 or B.shape == A.shape[:-1]


def solve(A: Tensor, B: Tensor) -> Tensor:
    """The `X` for which `A @ X` is `B`."""
    return _solve(A, B[..., None]).squeeze(-1) if _is_vector(A, B) else _solve(A, B)


class Decomposition(NamedTuple):
    U: Tensor
    S: Tensor
    Vh: Tensor


@door
def _svd(A: Sketch, full_matrices: bool) -> Plan:
    _check("svd", A, square=False)
    (*batch, rows, columns), k = A.shape, min(A.shape[-2:])
    u, vh = (
        _by_columns(A, *batch, rows, rows if full_matrices else k),
        _by_columns(A, *batch, columns if full_matrices else k, columns),
    )

    def kernel(a: Array) -> Any:
        if np.count_nonzero(~np.isfinite(a)):
            raise LinAlgError(
                "linalg.svd: The algorithm failed to converge because the input matrix contained "
                "non-finite values."
            )
        return np.linalg.svd(a, full_matrices)

    return Compute(kernel, [A], u, A.new((*batch, k), dtypes.to_real(A.dtype)), vh)


def svd(A: Tensor, full_matrices: bool = True) -> Decomposition:
    """`A` as `U @ diag(S) @ Vh`: a rotation, a stretch by the singular values, and a rotation."""
    return Decomposition(*_svd(A, full_matrices))


def svdvals(A: Tensor) -> Tensor:
    """The singular values, largest first."""
    return svd(A, full_matrices=False).S


class Eigen(NamedTuple):
    eigenvalues: Tensor
    eigenvectors: Tensor


@door
def _eigh(A: Sketch) -> Plan:
    _check("eigh", A)
    return Compute(
        np.linalg.eigh, [A], A.new(A.shape[:-1], dtypes.to_real(A.dtype)), _by_columns(A, *A.shape)
    )


def eigh(A: Tensor) -> Eigen:
    """For a symmetric matrix: the directions that it only stretches, as columns, and by how much, least
    first.
    """
    return Eigen(*_eigh(A))


def eigvalsh(A: Tensor) -> Tensor:
    """The eigenvalues of a symmetric matrix."""
    return eigh(A).eigenvalues


def matrix_power(A: Tensor, n: int) -> Tensor:
    """`A @ A @ …`, with `n` factors."""
    if A.ndim < 2 or A.shape[-1] != A.shape[-2]:
        raise RuntimeError("linalg.matrix_power: A must be batches of square matrices")
    if n <= 0:
        return (
            matrix_power(inv(A), -n) if n else torch.eye(A.shape[-1], dtype=A.dtype, device=A.device) + 0 * A
        )
    half = matrix_power(A @ A, n // 2) if n > 1 else None
    return A.clone() if half is None else half @ A if n % 2 else half


def _least_that_counts(A: Sketch | Tensor) -> float:
    """Beside the largest singular value, a smaller one is only a rounding error."""
    return float(torch.finfo(A.dtype).eps * max(A.shape[-2:]))


@door
def pinv(A: Sketch) -> Plan:
    """The pseudo-inverse, which any matrix has."""
    _check("pinv", A, square=False)
    least = _least_that_counts(A)
    return Compute(lambda a: np.linalg.pinv(a, least), [A], A.new((*A.shape[:-2], A.shape[-1], A.shape[-2])))


def matrix_rank(A: Tensor) -> Tensor:
    """How many of the rows are independent."""
    sizes = svd(A.detach(), full_matrices=False).S
    return (sizes > sizes[..., :1] * _least_that_counts(A)).sum(-1)


class LeastSquares(NamedTuple):
    solution: Tensor
    residuals: Tensor
    rank: Tensor
    singular_values: Tensor


def lstsq(A: Tensor, B: Tensor) -> LeastSquares:
    """The `solution` X that brings `A @ X` closest to `B`. As in PyTorch on the CPU, two fields are empty."""
    columns = B[..., None] if _is_vector(A, B) else B
    solution = (pinv(A) @ columns).mT.contiguous().mT
    return LeastSquares(
        solution if columns is B else solution.squeeze(-1), A.new_empty(0), matrix_rank(A), A.new_empty(0)
    )


def vector_norm(x: Tensor, ord: float = 2, dim: Ints | None = None, keepdim: bool = False) -> Tensor:
    """The length of the elements along `dim`, or of them all."""
    return x.norm(ord, dim, keepdim)


def norm(
    input: Tensor,
    ord: float | str | None = None,
    dim: Ints | None = None,
    keepdim: bool = False,
    *,
    axis: Ints | None = None,
) -> Tensor:
    """A vector's length, along one dimension. Along two, with an `ord`, a matrix norm."""
    dim = axis if dim is None else dim
    dims = tuple(range(input.ndim)) if dim is None else integers(dim, "dim")
    if (ord is not None or dim is not None) and len(dims) not in (1, 2):
        raise RuntimeError("linalg.norm: If dim or ord is specified, it must be over 1 or 2 dimensions.")
    if ord is None or (len(dims) == 1 and not isinstance(ord, str)) or (len(dims) == 2 and ord == "fro"):
        return input.norm(ord, dim, keepdim)
    if len(dims) != 2 or ord not in ("nuc", 1, -1, 2, -2, math.inf, -math.inf):
        raise RuntimeError(f"linalg.matrix_norm: Order {ord} not supported for {len(dims)} dimensions.")
    x = input.movedim(dims, (-2, -1))
    sizes = (
        svd(x, full_matrices=False).S if ord in ("nuc", 2, -2) else x.norm(1, -2 if ord in (1, -1) else -1)
    )
    result = sizes.sum(-1) if isinstance(ord, str) else sizes.amax(-1) if ord > 0 else sizes.amin(-1)
    return result[..., None, None].movedim((-2, -1), dims) if keepdim else result


def __getattr__(name: str) -> Any:
    raise no_attribute("torch.linalg", name, "module 'tensorkit.linalg'")
