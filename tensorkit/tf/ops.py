"""TensorFlow's functions for making tensors and changing their shapes. The core does the work."""

from __future__ import annotations

import builtins
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import tensorkit

from ..arguments import wrap_dims
from ..core.tensor import is_tensor
from ..errors import beyond
from . import dtypes, shapes, values
from .dtypes import DType, as_dtype
from .errors import UnimplementedError
from .graph import SymbolicTensor, apply, as_node, executing_eagerly
from .shapes import Sizes, TensorShape
from .tensors import EagerTensor, Tensor

if TYPE_CHECKING:
    from ..core.tensor import Tensor as Core


def convert_to_tensor(value: Any, dtype: Any = None) -> Any:
    """`value` as a tensor. A tensor is never cast: if its dtype isn't `dtype`, that is an error."""
    wanted = None if dtype is None else as_dtype(dtype)
    x = value if isinstance(value, Tensor) else _from_data(value, wanted)
    if wanted is not None and wanted is not x.dtype:
        raise ValueError(
            f"Tensor conversion requested dtype {wanted.name} for Tensor with dtype {x.dtype.name}"
        )
    return x if isinstance(x, (EagerTensor, SymbolicTensor)) else x.read_value()


def _from_data(data: Any, dtype: DType | None) -> Any:
    if isinstance(data, list | tuple) and any(isinstance(each, Tensor) for each in data):
        return _pack(data)
    if isinstance(data, TensorShape):
        data = data.as_list()
    elif is_tensor(data):
        data = data.numpy()
    return EagerTensor(values.from_python(data, dtype))


def _pack(items: Any) -> Any:
    dtype = next(each.dtype for each in items if isinstance(each, Tensor))
    parts = [convert_to_tensor(each, dtype) for each in items]
    if dtype is dtypes.string:
        raise beyond("A list of string tensors")
    packed = apply(
        "packed",
        lambda *cores: tensorkit.stack(cores),
        parts,
        lambda: when_ranked(lambda s: (len(parts), *s), parts[0]),
        dtype,
    )
    if isinstance(packed, SymbolicTensor):
        packed.known = [known(each) for each in parts]
    return packed


def when_ranked(rule: Callable[..., Sizes | None], *tensors: Any) -> Sizes | None:
    """`rule` on the tensors' sizes. If a rank is unknown, so is the result's."""
    sizes = [each.shape.sizes for each in tensors]
    return None if None in sizes else rule(*sizes)


def known(x: Any) -> Any:
    """The value of a small tensor, as far as it is known before the graph runs."""
    return x.core.tolist() if isinstance(x, EagerTensor) else x.known


def _shape_argument(shape: Any) -> tuple[Any, Sizes | None]:
    """A shape argument as a vector of integers, and what is known of it."""
    vector = convert_to_tensor([shape] if isinstance(shape, int) else shape)
    if isinstance(vector, EagerTensor) and not vector.core.numel():
        vector = convert_to_tensor([], dtypes.int32)
    if not vector.dtype.is_integer or vector.ndim not in (1, None):
        raise TypeError(f"A shape must be a vector of integers, but got {shape!r:.80}")
    found = known(vector)
    if found is None and vector.shape.is_fully_defined():
        found = [None] * vector.shape[0]
    return vector, None if found is None else tuple(found)


def constant(value: Any, dtype: Any = None, shape: Any = None, name: str = "Const") -> Any:
    """A tensor with these values, which can never change. Integers become int32, and floats float32."""
    if isinstance(value, Tensor) and dtype is not None and as_dtype(dtype) is not value.dtype:
        raise TypeError(f"Expected tensor with type {as_dtype(dtype)!r} not {value.dtype!r}")
    x = convert_to_tensor(value, dtype)
    if not isinstance(x, EagerTensor):
        raise TypeError("Expected any non-tensor type, but got a tensor instead.")
    if shape is not None:
        target: Any = TensorShape(shape)
        if x.core.numel() not in (1, target.num_elements()):
            raise TypeError(f"Expected Tensor's shape: {target}, but got {x.shape}.")
        sizes = target.as_list()
        x = EagerTensor(x.core.view(()).expand(sizes) if x.core.numel() == 1 else x.core.view(sizes))
    return x if executing_eagerly() else as_node(x, name)


def _filled(name: str, shape: Any, dtype: DType, filling: Any) -> Any:
    vector, sizes = _shape_argument(shape)
    element = convert_to_tensor(filling).core
    if dtype is not dtypes.string:
        element = element.to(dtype.stored_as)

    def kernel(wanted: Core) -> Any:
        return element.expand(TensorShape(wanted.tolist()).as_list())

    return apply(name, kernel, [vector], lambda: TensorShape(sizes), dtype)


def zeros(shape: Any, dtype: Any = dtypes.float32, name: str = "zeros") -> Any:
    """A tensor of this shape, filled with 0. The shape is one list: `zeros([2, 3])`."""
    return _filled(name, shape, as_dtype(dtype), "" if as_dtype(dtype) is dtypes.string else 0)


def ones(shape: Any, dtype: Any = dtypes.float32, name: str = "ones") -> Any:
    """A tensor of this shape, filled with 1."""
    if as_dtype(dtype) is dtypes.string:
        raise TypeError("Cannot convert 1 to EagerTensor of dtype string")
    return _filled(name, shape, as_dtype(dtype), 1)


def range(start: Any, limit: Any = None, delta: Any = 1, dtype: Any = None, name: str = "range") -> Any:
    """Numbers from `start` up to, but not including, `limit`."""
    given = (0, start, delta) if limit is None else (start, limit, delta)
    bounds = [convert_to_tensor(each, None if isinstance(each, Tensor) else dtype) for each in given]
    order = list(dtypes.BY_NAME.values())  # floats come after integers
    element = max((each.dtype for each in bounds), key=order.index) if dtype is None else as_dtype(dtype)

    def kernel(*numbers: Any) -> Core:
        return tensorkit.arange(*numbers, dtype=element.stored_as)

    def shape() -> Sizes:
        numbers = list(map(known, bounds))
        return (None,) if None in numbers or executing_eagerly() else kernel(*numbers).shape

    return apply(name, kernel, bounds, shape, element)


def _measure(name: str, x: Any, dtype: Any, measure: Callable[[TensorShape], Any], shape: Sizes) -> Any:
    def kernel(core: Core) -> Core:
        return tensorkit.tensor(measure(TensorShape(core.shape)), dtype=as_dtype(dtype).stored_as)

    result = apply(name, kernel, [x], lambda: shape, as_dtype(dtype))
    if isinstance(result, SymbolicTensor) and x.shape:
        result.known = measure(x.shape)
    return result


def shape(input: Any, out_type: Any = dtypes.int32, name: str = "Shape") -> Any:
    """The shape, as a tensor. In a graph it is the real shape, found when the graph runs."""
    x = convert_to_tensor(input)
    return _measure(name, x, out_type, TensorShape.as_list, (x.ndim,))


def rank(input: Any, name: str = "Rank") -> Any:
    """The number of dimensions, as a tensor."""
    return _measure(name, convert_to_tensor(input), dtypes.int32, len, ())


def size(input: Any, out_type: Any = dtypes.int32, name: str = "Size") -> Any:
    """The number of elements, as a tensor. PyTorch's `size()` is the shape instead."""
    return _measure(name, convert_to_tensor(input), out_type, TensorShape.num_elements, ())


def reshape(tensor: Any, shape: Any, name: str = "Reshape") -> Any:
    """The same elements under a new shape. One size may be -1."""
    if isinstance(shape, int):
        raise ValueError(f"Shape must be rank 1 but is rank 0. Write it as a list: [{shape}]")
    x = convert_to_tensor(tensor)
    vector, sizes = _shape_argument(shape)

    def static() -> Sizes | None:
        return None if sizes is None else shapes.reshaped(x.shape, sizes)

    return apply(name, lambda core, wanted: core.reshape(wanted.tolist()), [x, vector], static, x.dtype)


def _regroup(name: str, input: Any, rule: Callable[[Sizes], Any]) -> Any:
    x = convert_to_tensor(input)
    return apply(
        name, lambda core: core.reshape(rule(tuple(core.shape))), [x], lambda: when_ranked(rule, x), x.dtype
    )


def expand_dims(input: Any, axis: int, name: str = "ExpandDims") -> Any:
    """Insert a dimension of size 1, like PyTorch's `unsqueeze`."""
    return _regroup(name, input, lambda sizes: shapes.with_new_axis(sizes, axis))


def squeeze(input: Any, axis: Any = None, name: str = "Squeeze") -> Any:
    """Remove dimensions of size 1. Unlike in PyTorch, naming one of another size is an error."""
    return _regroup(name, input, lambda sizes: shapes.squeezed(sizes, axis))


def transpose(a: Any, perm: Any = None, *, name: str = "transpose") -> Any:
    """Put the dimensions in the order `perm`, or reverse them. It is PyTorch's `permute`, but it copies."""
    x = convert_to_tensor(a)

    def order(ndim: int) -> tuple[int, ...]:
        dims = tuple(reversed(builtins.range(ndim))) if perm is None else wrap_dims(list(perm), ndim)
        if len(dims) != ndim:
            raise RuntimeError(
                f"transpose expects a vector of size {ndim}. But input(1) is a vector of size {len(dims)}"
            )
        return dims

    def rule(sizes: Sizes) -> Sizes:
        return tuple(sizes[dim] for dim in order(len(sizes)))

    return apply(
        name, lambda core: core.permute(order(core.ndim)), [x], lambda: when_ranked(rule, x), x.dtype
    )


def cast(x: Any, dtype: Any, name: str = "Cast") -> Any:
    """The values in another dtype. TensorFlow never does this unless it is asked."""
    source = convert_to_tensor(x)
    target = as_dtype(dtype)
    if source.dtype is target:
        return source

    def kernel(core: Core) -> Core:
        if dtypes.string in (source.dtype, target):
            raise UnimplementedError(f"Cast {source.dtype.name} to {target.name} is not supported")
        return core.to(target.stored_as)

    return apply(name, kernel, [source], lambda: source.shape, target)
