"""Trying code on the student's behalf, without a trace of it left afterwards."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from contextlib import contextmanager

from . import memory, random
from .transfers import transfers


@contextmanager
def undisturbed(*, on_gpu: bool = False) -> Iterator[None]:
    """Put back the random streams, the transfer log and the choice of GPU when the block ends."""
    watched = (random.default_generator, random.gpu_generator, transfers)
    saved, gpu_choice = [vars(each).copy() for each in watched], (memory.simulating, memory.current_gpu)
    for each in watched:
        vars(each).update(
            {name: copy.deepcopy(value) for name, value in vars(each).items() if name == "_twister"}
        )
    transfers.recent = transfers.recent.copy()
    if on_gpu:
        memory.simulating, memory.current_gpu = True, 0
    try:
        yield
    finally:
        memory.simulating, memory.current_gpu = gpu_choice
        for each, state in zip(watched, saved, strict=True):
            vars(each).clear()
            vars(each).update(state)
