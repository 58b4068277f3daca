"""Pickles made by version 0.1 name its private modules. This answers for them."""

import sys
from types import ModuleType
from typing import Any

from .core.layout import Layout
from .ops.legacy import TensorType
from .ops.sorting import Found
from .quirks import formats, limits
from .quirks.pickling import unpickle


class _Strided:
    def __new__(cls) -> Any:
        return formats.strided


_OLD_NAMES: dict[str, dict[str, object]] = {
    "base": {"assemble": lambda data, layout, dtype: unpickle(data, dtype, *layout)},
    "storage": {"_restore": unpickle},
    "memory": {"memory_of": str},
    "layout": {"Layout": Layout},
    "formats": {"memory_format": formats.memory_format, "_Strided": _Strided},
    "limits": {"finfo": limits.finfo, "iinfo": limits.iinfo},
    "legacy": {"TensorType": TensorType},
    "ops.ordering": {"Found": Found},
}
for _path, _names in _OLD_NAMES.items():
    sys.modules[f"tensorkit.{_path}"] = _module = ModuleType(f"tensorkit.{_path}")
    vars(_module).update(_names)
