"""The same tensors, by TensorFlow's rules: `import tensorkit.tf as tf`."""

from typing import Any

from ..errors import beyond, explained
from ..i18n import _
from . import compat, errors, sparse
from .dtypes import BY_NAME, DType, as_dtype
from .graph import Graph, executing_eagerly
from .operators import add, divide, matmul, multiply, subtract
from .ops import (
    cast,
    constant,
    convert_to_tensor,
    expand_dims,
    ones,
    range,
    rank,
    reshape,
    shape,
    size,
    squeeze,
    transpose,
    zeros,
)
from .shapes import TensorShape
from .sparse import SparseTensor
from .tensors import Tensor
from .variables import Variable

newaxis = None
bool, string = BY_NAME["bool"], BY_NAME["string"]
uint8, int8, int16, int32, int64 = (BY_NAME[name] for name in ("uint8", "int8", "int16", "int32", "int64"))
float16 = half = BY_NAME["float16"]
bfloat16, float32 = BY_NAME["bfloat16"], BY_NAME["float32"]
float64 = double = BY_NAME["float64"]
complex64, complex128 = BY_NAME["complex64"], BY_NAME["complex128"]


def __getattr__(name: str) -> Any:
    if name != "compat" and name in compat.v1.__all__:
        raise explained(
            AttributeError(f"module 'tensorflow' has no attribute '{name}'"),
            _("This belongs to TensorFlow 1. Use tf.compat.v1.{name}, inside a graph."),
            name=name,
        )
    raise beyond(f"tf.{name}", AttributeError)
