"""The names that PyTorch has and tensorkit lacks. Reaching for one gives an error that says so."""

from __future__ import annotations

import inspect
import os
from collections.abc import Iterable
from functools import cache
from typing import Any

from .errors import outside


@cache
def _pytorch_names(owner: str) -> frozenset[str]:
    with open(os.path.join(os.path.dirname(__file__), "pytorch_names.txt"), encoding="utf-8") as file:
        return frozenset(name for line in file if line.startswith(f"{owner} ") for name in line.split()[1:])


def no_attribute(owner: str, name: str, description: str) -> Exception:
    """The error for a missing name: a typing mistake, or a name that only PyTorch has."""
    if not name.startswith("_") and name in _pytorch_names(owner):
        return outside(f"{owner}.{name}", AttributeError)
    return AttributeError(f"{description} has no attribute '{name}'")


class _Missing(str):
    """Stands where one method would. A `__getattr__` for them all would slow every use of the object."""

    def __get__(self, instance: object, owner: type) -> Any:
        raise outside(self, AttributeError)


def _present(kind: type, names: Iterable[str]) -> list[str]:
    return [
        name
        for name in names
        if not isinstance(inspect.getattr_static(kind, name, None), _Missing) and name != "to_numpy"
    ]


class _Unlisted(type):
    def __dir__(cls) -> list[str]:
        return _present(cls, super().__dir__())


def lacking(owner: str) -> type:
    """A base class that holds the names of one of PyTorch's classes, and leaves them out of `dir`."""
    members: dict[str, Any] = {name: _Missing(f"{owner}.{name}") for name in _pytorch_names(owner)}
    members["__dir__"] = lambda self: _present(type(self), object.__dir__(self))
    return _Unlisted("NamesOnlyPyTorchHas", (), members)
