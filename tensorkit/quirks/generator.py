"""PyTorch's stream of random numbers: the same seed gives the same numbers as on PyTorch's CPU."""

from __future__ import annotations

import math
import os
from collections.abc import Callable
from copy import deepcopy
from functools import cached_property, partial
from typing import TYPE_CHECKING

import numpy as np

from ..arguments import INT64_LIMIT
from ..core.devices import device as Device
from ..core.dtypes import Array
from ..missing import lacking

if TYPE_CHECKING:
    _Base = object
else:
    _Base = lacking("torch.Generator")

_GROUP = 16
_FEW_SWAPS = 400
_PIECE = 2**16  # on its way, each number takes 24 bytes, so only this many are under way at a time
# Which bits of a word are used, and what the last is worth. NumPy is quicker with arrays than numbers.
_NARROW = np.array(2**24 - 1, np.uint64), np.array(2.0**-24, np.float32)
_WIDE = np.array(2**53 - 1, np.uint64), np.array(2.0**-53)
_HALF, _WHOLE = np.dtype(">u4"), np.dtype(">u8")  # ">": the high half of a word comes first
_ONE, _MINUS_TWO, _TURN = (
    {4: np.array(x, np.float32), 8: np.array(x)} for x in (1.0, -2.0, 2 * math.pi)
)  # by itemsize


class Generator(_Base):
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

    @cached_property
    def _twister(self) -> np.random.MT19937:  # importing numpy.random waits for the first draw
        twister = np.random.MT19937()
        np.random.RandomState(twister).seed(self._seed % 2**32)  # the classic seeding, which PyTorch uses
        return twister

    def words(self, count: int, wide: bool = False) -> Array:
        """The next 32-bit words; or, if `wide`, 64-bit words made of two each."""
        if not wide:
            return self._twister.random_raw(count)
        return self._twister.random_raw(2 * count).astype(_HALF).view(_WHOLE).astype(np.uint64)

    def uniform(self, count: int, wide: bool = False) -> Array:
        """Numbers from 0 up to, but not including, 1: float32 or, if `wide`, float64."""
        low_bits, scale = _WIDE if wide else _NARROW
        if count > _PIECE:
            return in_pieces(partial(self.uniform, wide=wide), count)
        words = self.words(count, wide)
        drawn = np.bitwise_and(words, low_bits, words).astype(scale.dtype)
        return np.multiply(drawn, scale, drawn)

    def normal_one_by_one(self, count: int) -> Array:
        """Box-Muller turns two uniform numbers into two normal ones. An unused one is kept for later."""
        spare = [] if self._spare is None else [self._spare]
        uniform = self.uniform((count - len(spare) + 1) // 2 * 2, wide=True)
        first, second = uniform[::2], uniform[1::2]
        radius, angle = np.sqrt(_MINUS_TWO[8] * np.log1p(-second)), _TURN[8] * first
        first[...], second[...] = radius * np.cos(angle), radius * np.sin(angle)
        drawn = np.concatenate([spare, uniform]) if spare else uniform
        self._spare = drawn[count] if len(drawn) > count else None
        return drawn[:count]

    def normal_in_groups(self, wide: bool, draws_leftovers: bool, count: int) -> Array:
        """Box-Muller on groups of 16. If `count` leaves a remainder, an extra group overwrites the end."""
        whole = count - count % _GROUP
        end = whole + _GROUP if whole < count else whole
        drawn = self.uniform(end + (count - whole if draws_leftovers else 0), wide)
        if len(drawn) > end:
            drawn[whole:end] = drawn[-_GROUP:]
        _box_muller(drawn[:end])
        drawn[count - _GROUP : count] = drawn[end - _GROUP : end]
        return drawn[:count]

    def permutation(self, n: int) -> Array:
        """Each position in turn swaps with its partner: itself, or a later one."""
        turns = np.arange(max(n - 1, 0))
        partners = turns + self.words(len(turns)).view(np.int64) % (n - turns)
        if n > _FEW_SWAPS:
            return _all_swaps_at_once(np.append(partners, n - 1))
        order = list(range(n))
        for turn, partner in enumerate(partners.tolist()):
            order[turn], order[partner] = order[partner], order[turn]
        return np.array(order, np.int64)


def _all_swaps_at_once(partners: Array) -> Array:
    """A turn takes what the last turn with the same partner left there, or else the partner's number."""
    n = len(partners)
    bits, turns = n.bit_length(), np.arange(n)
    by_partner = np.sort(partners << bits | turns)
    partner, turn = by_partner >> bits, by_partner & (1 << bits) - 1
    is_repeat = partner[1:] == partner[:-1]
    # What a turn leaves is what it held: that came from the last turn that chose it, and so on, backwards.
    giver, moves = turns, np.flatnonzero(partner != turn)
    giver[partner[moves]] = turn[moves]  # of several, NumPy keeps the last
    while not np.array_equal(earlier := giver[giver], giver):
        giver = earlier
    order = np.empty(n, np.int64)
    order[turn] = np.append(partner[0], np.where(is_repeat, giver[turn[:-1]], partner[1:]))
    return order


def in_pieces(draw: Callable[[int], Array], count: int) -> Array:
    """`draw(count)`, with little memory."""
    if count <= _PIECE:
        return draw(count)
    drawn = np.empty(count, draw(0).dtype)
    for start in range(0, count, _PIECE):
        drawn[start : start + _PIECE] = draw(min(_PIECE, count - start))
    return drawn


def _box_muller(groups: Array) -> None:
    """In place: the first half of each group gives the radii, and the second half the angles."""
    if len(groups) > _PIECE:
        for start in range(0, len(groups), _PIECE):
            _box_muller(groups[start : start + _PIECE])
        return
    halves = groups.reshape(-1, 2, _GROUP // 2).swapaxes(0, 1)
    packed = halves.copy()  # NumPy is quicker without gaps
    first, angle, size = packed[0], packed[1], packed.itemsize
    radius = np.log(_ONE[size] - first)
    radius *= _MINUS_TWO[size]
    angle *= _TURN[size]
    np.sqrt(radius, radius)
    np.multiply(np.cos(angle, first), radius, first)
    np.multiply(np.sin(angle, angle), radius, angle)
    halves[...] = packed


# A GPU has a stream of its own, so that drawing there doesn't change what the CPU draws next.
default_generator = Generator()
gpu_generator = Generator("cuda")
