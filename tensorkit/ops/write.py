"""Writing into an existing tensor. Every write is checked here before anything changes."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from .. import dtypes, layout, overlap
from ..arguments import Ints, Number, number, spread
from ..base import TensorBase, common_memory, is_tensor, require_tensor
from ..blocks import in_blocks
from ..errors import explained
from ..i18n import _
from ..layout import Layout
from ..transfers import move
from .core import Function, cast, named, operation, scalar, store

if TYPE_CHECKING:
    from .._tensor import Tensor

_READ_AND_WRITTEN = "some elements of the input tensor and the written-to tensor refer"


def check_write(target: Tensor, sources: Iterable[object] = (), *, plain_copy: bool = False) -> None:
    """Refuse a write whose result would depend on the order in which elements are written."""
    target._storage.start_write()
    if overlap.overlaps_itself(target._layout):
        raise _overlapping("more than one element of the written-to tensor refers")
    for source in sources:
        if source is not target and isinstance(source, TensorBase) and source._storage is target._storage:
            if source._dtype.itemsize == target._dtype.itemsize:
                clash = overlap.clobbers(target._layout, source._layout, plain_copy=plain_copy)
            else:
                clash = overlap.spans_meet(_in_bytes(target), _in_bytes(source))
            if clash:
                raise _overlapping(_READ_AND_WRITTEN)


def check_apart(target: Tensor, source: Tensor) -> None:
    """For writes at chosen indices: refuse a source that lies within the target, as PyTorch does."""
    both_dense = layout.is_dense(target._layout) and layout.is_dense(source._layout)
    if (
        source._storage is target._storage
        and both_dense
        and overlap.spans_meet(_in_bytes(target), _in_bytes(source))
    ):
        raise _overlapping(_READ_AND_WRITTEN)


def _in_bytes(x: TensorBase) -> Layout:
    return Layout((x._layout.span() * x.element_size(),), (1,), x.storage_offset() * x.element_size())


def _overlapping(subject: str) -> RuntimeError:
    return explained(
        RuntimeError(
            f"unsupported operation: {subject} to a single memory location. "
            "Please clone() the tensor before performing the operation."
        ),
        _(
            "Some elements here share the same slot of the storage, so the result would depend "
            "on the order of the writes. Make a copy with clone() first."
        ),
    )


def check_cast(result: dtypes.dtype, target: Tensor) -> None:
    if not dtypes.can_cast(result, target._dtype):
        raise explained(
            RuntimeError(
                f"result type {result.legacy_name} can't be cast to the desired output type "
                f"{target.dtype.legacy_name}"
            ),
            _(
                "An in-place operation can't change the dtype (tensor: {target}, result: {result}). "
                "Make a new tensor instead: write x = x / 2, not x /= 2."
            ),
            target=target.dtype,
            result=result,
        )


def without_repeats(x: Tensor) -> Tensor:
    """`x` with each expanded dimension back at size 1."""
    shape, stride, offset = x._layout
    if 0 not in stride:
        return x
    sizes = [size if step else min(size, 1) for size, step in zip(shape, stride, strict=True)]
    return x._view(Layout(tuple(sizes), stride, offset))


@operation
def fill_(input: Tensor, value: Number | Tensor) -> Tensor:
    """Set every element to `value`, in place."""
    input._storage.start_write()
    target = without_repeats(input)
    if not isinstance(value, TensorBase):
        value = number(value, "value")
        dtypes.check_fits(value, input._dtype)
        filled(target, value)
    elif value.ndim:
        raise RuntimeError(
            f"fill_ only supports 0-dimension value tensor but got tensor with {value.ndim} dimensions."
        )
    elif value.is_cpu:
        filled(target, value._array)
    else:
        filling = cast(value._array.copy(), input._dtype)
        target._array[...] = move(filling, value._memory, input._memory, "fill_()")
    return input


def filled(x: Tensor, value: Any) -> Tensor:
    """`fill_` without its checks, which a new tensor doesn't need."""
    x._storage.start_write()
    in_blocks(x._storage.memory.fill, x._array, scalar(value, x._dtype))
    return x


def zero_(input: Tensor) -> Tensor:
    """Set every element to zero, in place."""
    return fill_(input, 0)


@operation
def copy_(input: Tensor, src: Tensor | Number, non_blocking: bool = False) -> Tensor:
    """Copy the values of `src` into this tensor. They are broadcast, cast and moved as needed."""
    if not is_tensor(src):
        return fill_(input, src)
    check_fills(input, layout.broadcast(input._layout.shape, src._layout.shape))
    if src._storage is input._storage and (src._layout, src._dtype) == (input._layout, input._dtype):
        return input
    check_write(input, [src], plain_copy=True)
    array = src._array
    if src._memory is not input._memory:
        array = move(cast(array, input._dtype), src._memory, input._memory, "copy_()")
    elif src._storage is input._storage:
        array = array.copy()
    store(input._array, array, input._dtype)
    return input


def check_fills(target: Tensor, shape: layout.Shape) -> None:
    if shape != target._layout.shape:
        raise RuntimeError(
            f"output with shape {list(target.shape)} doesn't match the broadcast shape {list(shape)}"
        )


@operation
def resize_(input: Tensor, *sizes: Ints, size: Ints | None = None) -> Tensor:
    """Change the shape in place, ignoring the old strides. Any new elements are uninitialised."""
    return resize_to(input, layout.row_major(spread(sizes, size, "size")))


def resize_as_(input: Tensor, the_template: Tensor) -> Tensor:
    """`resize_` to the shape of another tensor."""
    return resize_(input, require_tensor(the_template, "the_template").shape)


def resize_to(x: Tensor, wanted: Layout) -> Tensor:
    if wanted.shape != x._layout.shape:
        if wanted.span():
            x._storage.grow((x._layout.offset + wanted.span()) * x._dtype.itemsize)
        x._become(x._view(wanted._replace(offset=x._layout.offset)))
    return x


def accepts_out(function: Function) -> Function:
    """An `operation` whose result can be written into an existing tensor, with `out=`."""

    def with_out(*args: Any, out: Any, **kwargs: Any) -> Any:
        if out is None:
            return function(*args, **kwargs)
        if is_tensor(out):  # `out` stands in for arguments that were left out
            inferable = {"dtype": out.dtype, "device": out.device}
            for name in inferable.keys() & (function.__kwdefaults__ or {}).keys():
                kwargs.setdefault(name, inferable[name])
        result = function(*args, **kwargs)
        pairs = [(result, out)] if is_tensor(result) else list(zip(result, out, strict=True))
        for source, target in pairs:
            common_memory(source, require_tensor(target, "out"))
            if source.dtype is not target.dtype:
                raise RuntimeError(
                    f"Expected out tensor to have dtype {source.dtype}, but got {target.dtype} instead"
                )
            check_write(target)
        for source, target in pairs:
            copy_(resize_to(target, source._layout), source)
        if is_tensor(result) or type(result) is tuple:
            return out
        together = type(result)(out)  # the pair from `max` or `sort`, which keeps its names
        together.name = f"{result.name}_out"
        return together

    return operation(function, with_out)


def in_place(function: Callable[..., Tensor]) -> Callable[..., Tensor]:
    """The `add_` form of `add`: the same operation, with its first argument as `out`."""

    def method(input: Tensor, *args: Any, **kwargs: Any) -> Tensor:
        return function(input, *args, **kwargs, out=input)

    return named(method, f"{function.__name__}_", f"`{function.__name__}`, in place. {function.__doc__}")
