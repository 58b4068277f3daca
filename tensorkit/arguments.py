"""Checks on what users pass in: integers, numbers, sizes and dimensions."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from .errors import explained, wrong_type
from .i18n import _

Number: TypeAlias = bool | int | float | complex
Ints: TypeAlias = int | Sequence[int]

INT64_LIMIT = 2**63
NUMBER_TYPES: tuple[Any, ...] = (int, float, complex, np.number, np.bool_)


def integer(value: Any, name: str) -> int:
    """`value` as an int. NumPy integers and one-element integer tensors count; bools don't."""
    if type(value) is int and -INT64_LIMIT <= value < INT64_LIMIT:
        return value
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise wrong_type(name, "int", value)
    if not -INT64_LIMIT <= operator.index(value) < INT64_LIMIT:
        raise ValueError(f"Overflow when unpacking long long: argument '{name}' is too large")
    return operator.index(value)


def integers(values: Any, name: str) -> tuple[int, ...]:
    """One int, or a tuple or list of them, as a tuple."""
    if not isinstance(values, (tuple, list)):
        return (integer(values, name),)
    return tuple([integer(each, name) for each in values])


def spread(values: tuple[Any, ...], name: str) -> tuple[int, ...]:
    """The ints of a call that may be spelt `f(2, 3)` or `f((2, 3))`."""
    if not values:
        raise TypeError(f"missing argument '{name}'")
    return integers(values[0] if len(values) == 1 else values, name)


def sequence(values: Any, name: str) -> tuple[int, ...]:
    """A tuple or list of ints, where a lone int would be a mistake."""
    if not isinstance(values, (tuple, list)):
        raise wrong_type(name, "tuple of ints", values)
    return integers(values, name)


def is_given(ints: Any) -> bool:
    """PyTorch reads an empty tuple or list as it reads None."""
    return bool(ints) if isinstance(ints, (tuple, list)) else ints is not None


def flag(value: object, name: str) -> bool:
    if not isinstance(value, bool):
        raise wrong_type(name, "bool", value)
    return value


def number(value: Any, name: str) -> Any:
    """`value` as a Python number. NumPy numbers and 0-d tensors count."""
    if type(value) is float or (type(value) is int and -INT64_LIMIT <= value < INT64_LIMIT):
        return value
    if getattr(value, "shape", None) == () and not isinstance(value, np.ndarray):
        value = value.item()
    if not isinstance(value, (int, float, complex)):
        raise wrong_type(name, "Number", value)
    if isinstance(value, int) and not -INT64_LIMIT <= value < 2 * INT64_LIMIT:
        raise OverflowError("int too big to convert")
    return value


def wrap_dim(dim: Any, ndim: int) -> int:
    """`dim` counted from the front: -1 is the last one. A 0-d tensor accepts 0 and -1."""
    position = dim if type(dim) is int else integer(dim, "dim")
    count = ndim or 1
    if not -count <= position < count:
        raise explained(
            IndexError(
                "Dimension out of range (expected to be in range of "
                f"[{-count}, {count - 1}], but got {position})"
            ),
            _("Axes are numbered from 0. Here, use a number from {first} to {last}."),
            first=-count,
            last=count - 1,
        )
    return position % count


def wrap_existing_dim(dim: Any, ndim: int) -> int:
    """`wrap_dim`, where a 0-d tensor won't do."""
    if not ndim:
        raise IndexError(f"Dimension specified as {dim} but tensor has no dimensions")
    return wrap_dim(dim, ndim)


def wrap_dims(dims: Any, ndim: int) -> tuple[int, ...]:
    """Several different dimensions, each counted from the front."""
    wrapped = tuple(wrap_dim(dim, ndim) for dim in integers(dims, "dim"))
    if len(set(wrapped)) < len(wrapped):
        raise RuntimeError(
            f"dim {max(wrapped, key=wrapped.count)} appears multiple times in the list of dims"
        )
    return wrapped
