"""The log of copies between devices, which the student can look at."""

from __future__ import annotations

from collections import deque
from typing import NamedTuple


class Transfer(NamedTuple):
    cause: str  # the code that asked for it, such as "item()"
    source: str
    target: str
    nbytes: int


class TransferLog:
    """Every copy between devices: its `count`, its total `nbytes`, and the `recent` ones."""

    def __init__(self) -> None:
        self.recent: deque[Transfer] = deque(maxlen=1000)
        self.count = self.nbytes = 0

    def record(self, transfer: Transfer) -> None:
        self.recent.append(transfer)
        self.count += 1
        self.nbytes += transfer.nbytes

    def clear(self) -> None:
        """Start counting again from zero."""
        self.recent.clear()
        self.count = self.nbytes = 0

    def __repr__(self) -> str:
        return f"TransferLog(count={self.count}, nbytes={self.nbytes})"


transfers = TransferLog()
