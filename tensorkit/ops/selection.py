"""Picking and placing elements by index tensors, as named functions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .. import dtypes
from ..arguments import Number, number, wrap_dim
from ..base import common_memory, is_tensor, require_tensor, uninitialised
from ..blocks import in_blocks
from ..errors import outside
from ..memory import Array, along, as_line
from .convert import row_major_copy
from .core import adopt, cast, operation, scalar
from .picking import checked_indices, key_along, put_at
from .views import flatten
from .write import accepts_out, check_apart, check_write

if TYPE_CHECKING:
    from .._tensor import Tensor


def _check_index_dtype(name: str, index: Tensor) -> None:
    if index.numel() and index.dtype not in (dtypes.int32, dtypes.int64):
        raise RuntimeError(f"{name}(): Expected dtype int32/int64 for index")


@accepts_out
def index_select(input: Tensor, dim: int, index: Tensor) -> Tensor:
    """A copy of the listed positions along one dimension."""
    memory, dim, source = common_memory(input, index), wrap_dim(dim, input.ndim), as_line(input._array)
    if index.ndim > 1:
        raise IndexError("index_select(): Index is supposed to be a vector")
    _check_index_dtype("index_select", index)
    if not input.ndim and index.numel() != 1:
        raise RuntimeError(
            f"index_select(): Index to scalar can have only 1 value, got {index.numel()} value(s)"
        )
    kind = RuntimeError if dim == 1 and input.is_contiguous() else IndexError  # as in PyTorch
    positions = checked_indices(
        cast(as_line(index._array), dtypes.int64), source.shape[dim], dim, lowest=0, kind=kind
    )
    picked = source[along(dim, positions)]
    return adopt(picked if input.ndim else picked.reshape(()), input._dtype, memory)


@accepts_out
def take(input: Tensor, index: Tensor) -> Tensor:
    """The elements at these positions, counted row by row through the whole tensor."""
    common_memory(input, index)
    if index.dtype is not dtypes.int64:
        raise RuntimeError(f"take(): Expected a long tensor for index, but got {index.dtype.legacy_name}")
    return flatten(input)[flatten(index)].view(index.shape)


def _checked_key(name: str, x: Tensor, dim: int, index: Tensor) -> tuple[Array, ...]:
    """Index arrays that mean: `index` along `dim`, and each element's own position elsewhere."""
    memory, dim = common_memory(x, index), wrap_dim(dim, x.ndim)
    _check_index_dtype(name, index)
    shape, positions = as_line(x._array).shape, as_line(index._array)
    if positions.ndim != len(shape):
        raise RuntimeError("Index tensor must have the same number of dimensions as input tensor")
    if any(positions.shape[axis] > size for axis, size in enumerate(shape) if axis != dim):
        raise RuntimeError(
            f"Size does not match: expected index {list(index.shape)} to be no larger than self "
            f"{list(x.shape)} apart from dimension {dim}"
        )
    return key_along(checked_indices(positions, shape[dim], dim, lowest=0, kind=RuntimeError), dim, memory)


@accepts_out
def gather(input: Tensor, dim: int, index: Tensor, *, sparse_grad: bool = False) -> Tensor:
    """Pick along one dimension. For `dim=1`, `result[i][j]` is `input[i][index[i][j]]`."""
    if sparse_grad:
        raise outside("autograd")
    wrap_dim(dim, input.ndim)
    if not require_tensor(index, "index").numel():
        return input.new_empty(index.shape)
    source, key = as_line(input._array), _checked_key("gather", input, dim, index)
    result = uninitialised(index._layout.shape, input._dtype, input._memory)

    def fill(part: Array, *key_of_part: Array) -> None:
        part[...] = source[key_of_part]

    in_blocks(fill, as_line(result._array), *key, heavy=True)
    return result


def _scatter(x: Tensor, dim: int, index: Tensor, src: Tensor | Number | None, *, accumulate: bool) -> Tensor:
    wrap_dim(dim, x.ndim)
    if is_tensor(src) and src.dtype is not x.dtype:
        raise RuntimeError("scatter(): Expected self.dtype to be equal to src.dtype")
    check_write(x)
    if not require_tensor(index, "index").numel():
        return x
    key = _checked_key("scatter", x, dim, index.clone())  # the index may share memory with `x`
    if is_tensor(src):
        common_memory(x, src)
        check_apart(x, src)
        sizes, source = as_line(index._array).shape, as_line(src._array)
        if source.ndim != len(sizes) or any(
            size > limit for size, limit in zip(sizes, source.shape, strict=True)
        ):
            raise RuntimeError(
                f"Expected index {list(index.shape)} to be no larger than src {list(src.shape)}"
            )
        source = source[tuple(map(slice, sizes))].copy()
    else:
        dtypes.check_fits(number(src, "value"), x._dtype)
        source = scalar(src, x._dtype)
    put_at(x if x.ndim else x[None], key, source, accumulate=accumulate)
    return x


@operation
def scatter_(
    input: Tensor, dim: int, index: Tensor, src: Tensor | Number | None = None, *, value: Number | None = None
) -> Tensor:
    """The reverse of `gather`, in place. For `dim=1`, `x[i][index[i][j]]` becomes `src[i][j]`."""
    if src is not None and value is not None:
        raise TypeError("scatter() takes src or value, not both")
    return _scatter(input, dim, index, value if src is None else src, accumulate=False)


@operation
def scatter_add_(input: Tensor, dim: int, index: Tensor, src: Tensor) -> Tensor:
    """Like `scatter_`, but it adds to what is there."""
    return _scatter(input, dim, index, require_tensor(src, "src"), accumulate=True)


@accepts_out
def scatter(
    input: Tensor, dim: int, index: Tensor, src: Tensor | Number | None = None, *, value: Number | None = None
) -> Tensor:
    """`scatter_` on a copy."""
    return scatter_(row_major_copy(input), dim, index, src, value=value)


@accepts_out
def scatter_add(input: Tensor, dim: int, index: Tensor, src: Tensor) -> Tensor:
    """`scatter_add_` on a copy."""
    return scatter_add_(row_major_copy(input), dim, index, src)
