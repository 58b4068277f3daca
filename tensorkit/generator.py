"""PyTorch's stream of random numbers: the same seed gives the same numbers as on PyTorch's CPU."""

from __future__ import annotations

import math
import os
from copy import deepcopy
from functools import cached_property
from typing import Any

import numpy as np

from .arguments import INT64_LIMIT
from .blocks import in_blocks
from .devices import device as Device
from .errors import no_attribute
from .memory import Array

_GROUP = 16


class Generator:
    """A stream of random numbers with its own seed. Pass it as `generator=` to `rand` and the others."""

    __module__ = "tensorkit"

    def __init__(self, device: Device | str = "cpu") -> None:
        self.device = Device(device)
        self.manual_seed(67280421310721)  # PyTorch's choice

    def manual_seed(self, seed: int) -> Generator:
        """Restart the stream, so that it gives the same numbers again."""
        if not isinstance(seed, int | np.integer) or isinstance(seed, bool):
            raise RuntimeError(f"manual_seed expected a long, but got {type(seed).__name__}")
        if not -INT64_LIMIT <= seed < 2 * INT64_LIMIT:
            raise ValueError("Overflow when unpacking long long")
        self._seed = int(seed) % 2**64
        self._spare: float | None = None
        vars(self).pop("_twister", None)
        return self

    def seed(self) -> int:
        """Restart the stream from an unpredictable seed, and return that seed."""
        return self.manual_seed(int.from_bytes(os.urandom(8))).initial_seed()

    def initial_seed(self) -> int:
        """The seed that the stream started from."""
        return self._seed

    def __copy__(self) -> Generator:
        return deepcopy(self)  # a copy has a stream of its own

    def __getattr__(self, name: str) -> Any:
        raise no_attribute("torch.Generator", name, "'Generator' object")

    @cached_property
    def _twister(self) -> np.random.MT19937:  # importing numpy.random waits for the first draw
        twister = np.random.MT19937()
        np.random.RandomState(twister).seed(self._seed % 2**32)  # the classic seeding, which PyTorch uses
        return twister

    def words(self, count: int, *, wide: bool = False) -> Array:
        """The next 32-bit words; or, if `wide`, 64-bit words made of two each."""
        if not wide:
            return self._twister.random_raw(count)
        return self._twister.random_raw(2 * count).astype(">u4").view(">u8")  # ">": the high half comes first

    def uniform(self, count: int, *, wide: bool = False) -> Array:
        """Numbers from 0 up to, but not including, 1: float32 or, if `wide`, float64."""
        bits, dtype = (53, np.float64) if wide else (24, np.float32)
        return (self.words(count, wide=wide) & 2**bits - 1).astype(dtype) / 2**bits

    def normal_one_by_one(self, count: int) -> Array:
        """Box-Muller turns two uniform numbers into two normal ones. An unused one is kept for later."""
        spare = [] if self._spare is None else [self._spare]
        uniform = self.uniform((count - len(spare) + 1) // 2 * 2, wide=True)
        radius = np.sqrt(-2 * np.log1p(-uniform[1::2]))
        points = radius * np.exp(2j * math.pi * uniform[::2])  # each is stored as its cosine, then its sine
        drawn = np.concatenate([spare, points.view(np.float64)]) if spare else points.view(np.float64)
        self._spare = drawn[count] if len(drawn) > count else None
        return drawn[:count]

    def normal_in_groups(self, count: int, *, wide: bool, draws_leftovers: bool) -> Array:
        """Box-Muller on groups of 16. If `count` leaves a remainder, an extra group overwrites the end."""
        whole = count - count % _GROUP
        drawn = self.uniform(count if draws_leftovers else whole, wide=wide)[:whole]
        if whole < count:
            drawn = np.concatenate([drawn, self.uniform(_GROUP, wide=wide)])
        in_blocks(_box_muller, drawn.reshape(-1, _GROUP), whole=(1,), heavy=True)
        drawn[count - _GROUP : count] = drawn[-_GROUP:]
        return drawn[:count]


def _box_muller(groups: Array) -> None:
    """In place: the first half of each group gives the radii, and the second half the angles."""
    first, second = groups[:, : _GROUP // 2], groups[:, _GROUP // 2 :]
    radius, angle = np.sqrt(-2 * np.log(1 - first)), 2 * math.pi * second
    first[...] = radius * np.cos(angle)
    second[...] = radius * np.sin(angle)


# A GPU has a stream of its own, so that drawing there doesn't change what the CPU draws next.
default_generator = Generator()
gpu_generator = Generator("cuda")
