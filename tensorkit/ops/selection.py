"""Picking and placing elements by index tensors and masks, as named functions."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from .. import dtypes, formats, layout
from ..arguments import Number, number, wrap_dim
from ..base import common_memory, is_tensor, require_tensor
from ..errors import outside
from ..memory import Array
from .comparison import choose
from .convert import clone
from .core import adopt, cast, operation, scalar, values
from .indexing import checked_indices, put_at
from .runner import Operand
from .splitting import unbind
from .views import broadcast_tensors, expand, flatten
from .write import accepts_out, check_apart, check_write, without_repeats

if TYPE_CHECKING:
    from .._tensor import Tensor


def _at_least_1d(x: Tensor) -> Array:
    return x._array if x.ndim else x._array[None]


def _check_index_dtype(name: str, index: Tensor) -> None:
    if index.numel() and index.dtype not in (dtypes.int32, dtypes.int64):
        raise RuntimeError(f"{name}(): Expected dtype int32/int64 for index")


@accepts_out
def index_select(input: Tensor, dim: int, index: Tensor) -> Tensor:
    """A copy of the listed positions along one dimension."""
    memory, dim, source = common_memory(input, index), wrap_dim(dim, input.ndim), _at_least_1d(input)
    if index.ndim > 1:
        raise IndexError("index_select(): Index is supposed to be a vector")
    _check_index_dtype("index_select", index)
    if not input.ndim and index.numel() != 1:
        raise RuntimeError(
            f"index_select(): Index to scalar can have only 1 value, got {index.numel()} value(s)"
        )
    kind = RuntimeError if dim == 1 and input.is_contiguous() else IndexError  # as in PyTorch
    positions = checked_indices(
        cast(_at_least_1d(index), dtypes.int64), source.shape[dim], dim, lowest=0, kind=kind
    )
    picked = source[(slice(None),) * dim + (positions,)]
    return adopt(picked if input.ndim else picked.reshape(()), input._dtype, memory)


@accepts_out
def take(input: Tensor, index: Tensor) -> Tensor:
    """The elements at these positions, counted row by row through the whole tensor."""
    common_memory(input, index)
    if index.dtype is not dtypes.int64:
        raise RuntimeError(f"take(): Expected a long tensor for index, but got {index.dtype.legacy_name}")
    return flatten(input)[flatten(index)].view(index.shape)


def _key_along(name: str, x: Tensor, dim: int, index: Tensor) -> tuple[Array, ...]:
    """Index arrays that mean: `index` along `dim`, and each element's own position elsewhere."""
    memory, dim = common_memory(x, index), wrap_dim(dim, x.ndim)
    _check_index_dtype(name, index)
    shape, positions = _at_least_1d(x).shape, _at_least_1d(index)
    if positions.ndim != len(shape):
        raise RuntimeError("Index tensor must have the same number of dimensions as input tensor")
    if any(positions.shape[axis] > size for axis, size in enumerate(shape) if axis != dim):
        raise RuntimeError(
            f"Size does not match: expected index {list(index.shape)} to be no larger than self "
            f"{list(x.shape)} apart from dimension {dim}"
        )
    key = list(np.ix_(*(memory.library.arange(size) for size in positions.shape)))
    key[dim] = checked_indices(positions.copy(), shape[dim], dim, lowest=0, kind=RuntimeError)
    return tuple(key)


@accepts_out
def gather(input: Tensor, dim: int, index: Tensor, *, sparse_grad: bool = False) -> Tensor:
    """Pick along one dimension. For `dim=1`, `result[i][j]` is `input[i][index[i][j]]`."""
    if sparse_grad:
        raise outside("autograd")
    wrap_dim(dim, input.ndim)
    if not require_tensor(index, "index").numel():
        return input.new_empty(index.shape)
    picked = _at_least_1d(input)[_key_along("gather", input, dim, index)]
    return adopt(picked.reshape(index.shape), input._dtype, input._memory)


def _scatter(x: Tensor, dim: int, index: Tensor, src: Tensor | Number | None, *, accumulate: bool) -> Tensor:
    wrap_dim(dim, x.ndim)
    if is_tensor(src) and src.dtype is not x.dtype:
        raise RuntimeError("scatter(): Expected self.dtype to be equal to src.dtype")
    check_write(x)
    if not require_tensor(index, "index").numel():
        return x
    key = _key_along("scatter", x, dim, index)
    if is_tensor(src):
        common_memory(x, src)
        check_apart(x, src)
        sizes, source = _at_least_1d(index).shape, _at_least_1d(src)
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


def _row_major_copy(x: Tensor) -> Tensor:
    return clone(x, memory_format=formats.contiguous_format)


@accepts_out
def scatter(
    input: Tensor, dim: int, index: Tensor, src: Tensor | Number | None = None, *, value: Number | None = None
) -> Tensor:
    """`scatter_` on a copy."""
    return scatter_(_row_major_copy(input), dim, index, src, value=value)


@accepts_out
def scatter_add(input: Tensor, dim: int, index: Tensor, src: Tensor) -> Tensor:
    """`scatter_add_` on a copy."""
    return scatter_add_(_row_major_copy(input), dim, index, src)


def _check_mask(name: str, x: Tensor, mask: Tensor) -> None:
    common_memory(x, mask)
    if mask.dtype is not dtypes.bool_:
        raise RuntimeError(f"{name} only supports boolean masks, but got mask with dtype {mask.dtype.name}")


@operation
def masked_fill_(input: Tensor, mask: Tensor, value: Number | Tensor) -> Tensor:
    """Set the elements where `mask` is true to `value`, in place."""
    _check_mask("masked_fill_", input, mask)
    if is_tensor(value) and value.ndim:
        raise RuntimeError(
            f"masked_fill_ only supports a 0-dimensional value tensor, but got {value.ndim} dimension(s)."
        )
    filling, chosen = number(value, "value"), expand(mask, input.shape)._array.copy()
    dtypes.check_fits(filling, input._dtype)
    check_write(without_repeats(input))
    np.copyto(input._array, scalar(filling, input._dtype), where=chosen)
    return input


@operation
def masked_fill(input: Tensor, mask: Tensor, value: Number | Tensor) -> Tensor:
    """A copy, with `value` wherever `mask` is true."""
    return masked_fill_(_row_major_copy(broadcast_tensors(input, mask)[0]), mask, value)


@accepts_out
def masked_select(input: Tensor, mask: Tensor) -> Tensor:
    """A vector of the elements where `mask` is true."""
    _check_mask("masked_select", input, mask)
    source, chosen = map(_at_least_1d, broadcast_tensors(input, mask))
    return adopt(source[chosen], input._dtype, input._memory)


@accepts_out
def nonzero(input: Tensor, *, as_tuple: bool = False) -> Any:
    """The index of each non-zero element: one row each or, with `as_tuple`, one tensor for each dimension."""
    found = np.stack(np.nonzero(np.atleast_1d(values(input))), axis=1)
    if not (input.ndim or as_tuple):
        found = found[:, :0]
    by_columns = layout.Layout(found.shape, (1, len(found)))
    rows = adopt(found, dtypes.int64, input._memory, by_columns)
    return unbind(rows, 1) if as_tuple else rows


def argwhere(input: Tensor) -> Any:
    """The index of each non-zero element, one row each."""
    return nonzero(input)


def where(
    condition: Tensor,
    input: Operand | None = None,
    other: Operand | None = None,
    *,
    out: Tensor | None = None,
) -> Any:
    """`input` where `condition` is true, and `other` elsewhere. With a condition alone, its true indices."""
    if input is None and other is None and out is None:
        return nonzero(condition, as_tuple=True)
    if input is None or other is None:
        raise TypeError("where() takes a condition alone, or with both input and other")
    return choose(condition, input, other, out)
