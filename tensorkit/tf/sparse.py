"""Sparse tensors: only the elements that aren't zero are stored, each with its index."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from ..core.layout import row_major
from ..errors import beyond
from . import dtypes, values
from .graph import apply
from .ops import convert_to_tensor, known
from .shapes import TensorShape

if TYPE_CHECKING:
    from ..core.tensor import Tensor as Core


class SparseTensor:
    """`values[i]` stands at `indices[i]`, in a tensor of shape `dense_shape`. All else is zero."""

    def __init__(self, indices: Any, values: Any, dense_shape: Any) -> None:
        self.indices = convert_to_tensor(indices, dtypes.int64)
        self.dense_shape = convert_to_tensor(dense_shape, dtypes.int64)
        self.values = convert_to_tensor(values)
        self.dtype = self.values.dtype
        self.shape = TensorShape(known(self.dense_shape))
        are_vectors = all(each.shape.is_compatible_with([None]) for each in (self.values, self.dense_shape))
        if not (
            are_vectors
            and self.indices.shape.is_compatible_with([self.values.shape[0], self.dense_shape.shape[0]])
        ):
            raise ValueError(
                "indices must have one row for each value and one column for each dimension, not the "
                f"shape {self.indices.shape}"
            )

    def __repr__(self) -> str:
        parts = (f"{name}={getattr(self, name)!s}" for name in ("indices", "values", "dense_shape"))
        return f"SparseTensor({', '.join(parts)})"


def to_dense(sp_input: SparseTensor, default_value: Any = None) -> Any:
    """The ordinary tensor that `sp_input` stands for. Its indices must be in reading order."""
    if not isinstance(sp_input, SparseTensor):
        raise TypeError("Input must be a SparseTensor.")
    if default_value is None:
        default_value = {"string": "", "bool": False}.get(sp_input.dtype.name, 0)
    default = convert_to_tensor(default_value, sp_input.dtype)

    def kernel(indices: Core, stored: Core, shape: Core, filling: Core) -> Core:
        layout = row_major(tuple(shape.tolist()))
        if ((indices < 0) | (indices >= shape)).any():
            raise RuntimeError(f"an index is out of bounds: need 0 <= index < {shape.tolist()}")
        slots = (indices * indices.new_tensor(layout.stride)).sum(1)
        if (slots[1:] <= slots[:-1]).any():
            raise RuntimeError(
                "an index is repeated or out of order. Many sparse ops require sorted indices."
            )
        choice = slots.new_zeros(layout.shape)  # 0 picks the default, and i + 1 picks values[i]
        choice.view(-1)[slots] = slots.new_ones(slots.shape).cumsum(0)
        options = np.insert(values.to_numpy(stored), 0, values.to_numpy(filling))
        return values.from_python(options, sp_input.dtype)[choice]

    inputs = [sp_input.indices, sp_input.values, sp_input.dense_shape, default]
    return apply("SparseToDense", kernel, inputs, lambda: sp_input.shape, sp_input.dtype)


def __getattr__(name: str) -> Any:
    raise beyond(f"tf.sparse.{name}", AttributeError)
