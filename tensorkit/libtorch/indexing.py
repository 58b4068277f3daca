"""C++ has no `:` inside brackets, so LibTorch takes a list of index objects. The rules are Python's."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..arguments import integer
from ..core.tensor import is_tensor, require_tensor
from ..errors import explained, wrong_type
from ..i18n import _
from ..ops.indexing import as_items

if TYPE_CHECKING:
    from ..core.tensor import Tensor

Ellipsis = ...
_MOST_ELEMENTS_SPELT = 16


class Slice:
    """`start:stop:step`. Unlike Python's `slice(3)`, `Slice(3)` means "from 3 on"."""

    def __init__(self, start: int | None = None, stop: int | None = None, step: int | None = None) -> None:
        self.bounds = [each if each is None else integer(each, "Slice") for each in (start, stop, step)]

    def __repr__(self) -> str:
        start, stop, step = self.bounds
        if step is not None:
            return f"Slice({start}, {stop}, {step})"
        return "Slice()" if start is None and stop is None else f"Slice({start}, {stop})"


def _as_python(indices: Sequence[Any]) -> tuple[Any, ...]:
    if not isinstance(indices, list | tuple):
        raise wrong_type("indices", "a list", indices)
    if not indices:
        raise RuntimeError("Passing an empty index list to Tensor::index() is not valid syntax")
    key: list[Any] = []
    for item in indices:
        if isinstance(item, Slice):
            key.append(slice(*item.bounds))
        elif isinstance(item, str) and item == "...":
            key.append(...)
        elif item is None or item is ... or is_tensor(item) or hasattr(item, "__index__"):
            key.append(item)
        else:
            raise explained(
                wrong_type("indices", "a list of TensorIndex", item),
                _("In C++, write a slice as Slice(start, stop, step), and a list as a tensor."),
            )
    return tuple(key)


def index(x: Tensor, indices: Sequence[Any]) -> Tensor:
    """C++'s `x.index({...})`. As in Python, integers and slices give a view."""
    return require_tensor(x, "x")[_as_python(indices)]


def index_put_(x: Tensor, indices: Sequence[Any], value: Any) -> Tensor:
    """C++'s `x.index_put_({...}, value)`, which is Python's `x[...] = value`."""
    require_tensor(x, "x")[_as_python(indices)] = value
    return x


def _spell_values(values: Any) -> str:
    if isinstance(values, list):
        return "{" + ", ".join(map(_spell_values, values)) + "}"
    return str(values).lower()  # C++ writes true and false


def _spell(item: Any) -> str:
    if isinstance(item, slice):
        return repr(Slice(item.start, item.stop, item.step))
    if is_tensor(item):
        return _spell_tensor(item)
    if item is ...:
        return "Ellipsis"
    return "None" if item is None else _spell_values(item)


def _spell_tensor(item: Tensor) -> str:
    if item.numel() > _MOST_ELEMENTS_SPELT:
        return "mask" if item.dtype.name == "bool" else "indices"
    if not item.numel():
        return f"torch::empty({_spell_values(list(item.shape))}, torch::k{item.dtype.legacy_name})"
    dtype = "" if item.dtype.name in ("bool", "int64") else f", torch::k{item.dtype.legacy_name}"
    return f"torch::tensor({_spell_values(item.tolist())}{dtype})"


class _Spelling:
    """Turns a Python index into C++: `cpp[1:, 0]` is "index({Slice(1, None), 0})"."""

    def __getitem__(self, key: Any) -> str:
        return "index({" + ", ".join(map(_spell, as_items(key) or [...])) + "})"


cpp = _Spelling()
