"""What is true of a tensor at one moment, whichever library made it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self, TypeAlias

import numpy as np

from ..core.dtypes import Array
from ..core.layout import Layout, Shape

Index: TypeAlias = tuple[int, ...]


class _Unknown:
    def __repr__(self) -> str:
        return "?"


UNKNOWN = _Unknown()  # in place of a value that was not calculated, or that the meta device doesn't keep


@dataclass(eq=False)
class Facts(ABC):
    """A tensor may be resized or moved at any time, so ask again after the student's code has run."""

    value: Any  # the student's own object
    layout: Layout
    dtype: str  # as its library prints it
    itemsize: int
    device: str
    storage: Hashable  # the same for every view of one storage
    start: int  # the storage's address on its device
    nbytes: int  # of the storage
    is_simulated: bool = False
    is_editable: bool = True

    @abstractmethod
    def bytes_at(self, positions: Array | slice) -> Array:
        """These bytes of the storage, and no others, on the host. `positions` is an array or a slice."""

    @abstractmethod
    def decode(self, raw: Array) -> list[Any]:
        """The Python numbers that these bytes hold, in this dtype."""

    @abstractmethod
    def to_numpy(self, key: Any) -> Array:
        """`value[key]` on the host, in a dtype that NumPy can calculate with. It must not be written to."""

    @abstractmethod
    def version(self) -> int:
        """A number that changes when the storage is written to."""

    @property
    def shape(self) -> Shape:
        return self.layout.shape

    @property
    def ndim(self) -> int:
        return len(self.layout.shape)

    @property
    def dtype_name(self) -> str:
        return self.dtype.rpartition(".")[2]

    @property
    def stop(self) -> int:
        """The address just past the storage."""
        return self.start + self.nbytes

    @property
    def has_values(self) -> bool:
        return self.device != "meta"

    @property
    def memory(self) -> Hashable:
        """Addresses can be compared within one of these. Every storage on the meta device starts at 0."""
        return (self.device, self.is_simulated) if self.has_values else self.storage

    def seen_as(self, layout: Layout) -> Self:
        """The same storage, read through another layout."""
        return replace(self, layout=layout)

    def address(self, index: Index) -> int:
        return self.start + self.layout.slot(index) * self.itemsize

    def values_at(self, indices: Iterable[Index]) -> list[Any]:
        """Just these elements. Looking doesn't count as a transfer."""
        slots = np.array([self.layout.slot(index) for index in indices], np.int64)
        if not (self.has_values and len(slots)):
            return [UNKNOWN] * len(slots)
        return self.decode(self.bytes_at(np.add.outer(slots * self.itemsize, range(self.itemsize)).ravel()))

    def values_by_index(self, indices: Sequence[Index]) -> dict[Index, Any]:
        return dict(zip(indices, self.values_at(indices), strict=True))

    def write(self, index: Index, number: Any) -> None:
        self.value[index] = number

    def shares_storage(self, other: Facts) -> bool:
        """Two storages can cover the same memory, as after `from_numpy`, so addresses decide too."""
        if self.storage == other.storage:
            return True
        return self.memory == other.memory and max(self.start, other.start) < min(self.stop, other.stop)


def sharing_groups(tensors: Sequence[Facts]) -> list[list[int]]:
    """Positions in `tensors`, grouped by the run of memory that they are in, in order of first appearance."""
    groups: list[list[int]] = []
    group_of: dict[Hashable, list[int]] = {}  # by storage
    furthest: Facts | None = None  # of those so far in this memory, the one that ends last
    for position, x in sorted(enumerate(tensors), key=lambda pair: (str(pair[1].memory), pair[1].start)):
        if x.storage not in group_of:
            if furthest and x.shares_storage(furthest):
                group_of[x.storage] = group_of[furthest.storage]
            else:
                groups.append(group_of.setdefault(x.storage, []))
        group_of[x.storage].append(position)
        if not furthest or x.memory != furthest.memory or x.stop > furthest.stop:
            furthest = x
    return sorted(map(sorted, groups))
