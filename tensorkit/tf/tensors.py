"""What every TensorFlow tensor can do, and the eager tensor, which holds values."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from ..errors import beyond, explained
from ..i18n import _
from . import dtypes, values
from .dtypes import DType
from .shapes import TensorShape

if TYPE_CHECKING:
    from ..core.tensor import Tensor as Core


def _operator(name: str, *, swapped: bool = False) -> Callable[..., Any]:
    if swapped:
        return lambda x, other: Tensor.operators[name](other, x)
    return lambda x, *other: Tensor.operators[name](x, *other)


class Tensor:
    """What eager tensors, graph tensors and variables have in common."""

    shape: TensorShape
    dtype: DType
    operators: ClassVar[dict[str, Callable[..., Any]]]  # filled by operators.py, which builds on this file

    __add__, __radd__ = _operator("add"), _operator("add", swapped=True)
    __sub__, __rsub__ = _operator("sub"), _operator("sub", swapped=True)
    __mul__, __rmul__ = _operator("mul"), _operator("mul", swapped=True)
    __truediv__, __rtruediv__ = _operator("truediv"), _operator("truediv", swapped=True)
    __floordiv__, __rfloordiv__ = _operator("floordiv"), _operator("floordiv", swapped=True)
    __mod__, __rmod__ = _operator("mod"), _operator("mod", swapped=True)
    __pow__, __rpow__ = _operator("pow"), _operator("pow", swapped=True)
    __matmul__, __rmatmul__ = _operator("matmul"), _operator("matmul", swapped=True)
    __and__, __rand__ = _operator("and"), _operator("and", swapped=True)
    __or__, __ror__ = _operator("or"), _operator("or", swapped=True)
    __xor__, __rxor__ = _operator("xor"), _operator("xor", swapped=True)
    __eq__, __ne__ = _operator("eq"), _operator("ne")
    __lt__, __le__, __gt__, __ge__ = _operator("lt"), _operator("le"), _operator("gt"), _operator("ge")
    __neg__, __abs__, __invert__ = _operator("neg"), _operator("abs"), _operator("invert")
    __getitem__ = _operator("getitem")
    __hash__ = object.__hash__
    __array_priority__ = 100

    def get_shape(self) -> TensorShape:
        """The same as `shape`."""
        return self.shape

    @property
    def ndim(self) -> int | None:
        return self.shape.rank

    def __setitem__(self, key: Any, value: Any) -> None:
        raise explained(
            TypeError(f"'{type(self).__name__}' object does not support item assignment"),
            _(
                "A TensorFlow tensor can't be changed. Make a new one, or use a tf.Variable and its "
                "assign() method."
            ),
        )

    def __getattr__(self, name: str) -> Any:
        raise beyond(f"{type(self).__name__}.{name}", AttributeError)


class EagerTensor(Tensor):
    """A tensor with values, which never change."""

    def __init__(self, core: Core) -> None:
        self.core = core.contiguous()  # TensorFlow has no strides of its own
        self.dtype = dtypes.of_core(core.dtype)

    @cached_property
    def shape(self) -> TensorShape:  # type: ignore[override]
        return TensorShape(self.core.shape)

    def numpy(self) -> Any:
        """A copy of the values, as NumPy's."""
        return values.to_numpy(self.core)

    def eval(self, *args: Any, **kwargs: Any) -> Any:
        raise NotImplementedError(
            "eval is not supported when eager execution is enabled, is .numpy() what you're looking for?"
        )

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return np.asarray(self.numpy(), dtype)

    def __len__(self) -> int:
        return len(self.core)

    def __iter__(self) -> Iterator[EagerTensor]:
        return map(EagerTensor, self.core)

    def __bool__(self) -> bool:
        return bool(self.numpy())

    def __int__(self) -> int:
        return int(self.numpy())

    def __float__(self) -> float:
        return float(self.numpy())

    def __index__(self) -> int:
        return int(self.numpy().__index__())

    def __format__(self, spec: str) -> str:
        return format(self.numpy(), spec)

    def text(self, show: Callable[[Any], str] = repr) -> str:
        array = self.numpy()
        text = show(array.item() if show is repr and isinstance(array, np.generic) else array)
        return "\n" + text if "\n" in text else text

    def __repr__(self) -> str:
        return f"<tf.Tensor: shape={self.shape}, dtype={self.dtype.name}, numpy={self.text()}>"

    def __str__(self) -> str:
        return f"tf.Tensor({self.text(str)}, shape={self.shape}, dtype={self.dtype.name})"
