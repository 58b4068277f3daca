"""The same tensors, as PyTorch's C++ library spells and prints them."""

from typing import Any

from ..errors import beyond
from .indexing import Ellipsis, Slice, cpp, index, index_put_
from .printing import to_string

__all__ = ["Ellipsis", "Slice", "cpp", "index", "index_put_", "to_string"]


def __getattr__(name: str) -> Any:
    raise beyond(f"libtorch.{name}", AttributeError)
