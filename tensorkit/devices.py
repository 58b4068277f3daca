"""The names of the places where a tensor can live."""

from __future__ import annotations

import re

from .errors import wrong_type

_TYPES = ("cpu", "cuda", "mps", "xpu", "meta")
_NAME = re.compile(r"([a-zA-Z_]+)(?::(0|[1-9][0-9]*))?")


class device:
    """A place for tensors: `device("cpu")`, `device("cuda")`, or `device("cuda:1")` for the second GPU."""

    __module__ = "tensorkit"

    def __init__(self, type: str | int | device, index: int | None = None) -> None:
        if isinstance(type, bool) or not isinstance(type, (str, int, device)):
            raise wrong_type("device", "torch.device, str or int", type)
        name = f"cuda:{type}" if isinstance(type, int) else str(type)
        name += "" if index is None else f":{index}"
        match = _NAME.fullmatch(name)
        if not match:
            raise RuntimeError(f"Invalid device string: '{name}'")
        if match[1] not in _TYPES:
            raise RuntimeError(
                f"Expected one of {', '.join(_TYPES)} device type at start of device string: {name}"
            )
        self._name = name
        self.type: str = match[1]
        self.index = int(match[2]) if match[2] else None

    def __str__(self) -> str:
        return self._name

    def __repr__(self) -> str:
        index = "" if self.index is None else f", index={self.index}"
        return f"device(type='{self.type}'{index})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, device) and self._name == other._name

    def __hash__(self) -> int:
        return hash(self._name)
