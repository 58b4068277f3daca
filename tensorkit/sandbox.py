"""Trying code on the student's behalf, without a trace of it left afterwards."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from contextlib import contextmanager

from . import memory
from .generator import default_generator, gpu_generator
from .transfers import transfers


@contextmanager
def undisturbed(*, on_gpu: bool = False) -> Iterator[None]:
    """Put back the random streams, the transfer log and the choice of GPU when the block ends."""
    generators = (default_generator, gpu_generator)
    saved = [(each, copy.deepcopy(vars(each))) for each in generators]
    log, gpu_choice = vars(transfers).copy(), (memory.simulating, memory.current_gpu)
    transfers.recent = transfers.recent.copy()
    if on_gpu:
        memory.simulating, memory.current_gpu = True, 0
    try:
        yield
    finally:
        memory.simulating, memory.current_gpu = gpu_choice
        vars(transfers).update(log)
        for generator, state in saved:
            generator.__dict__ = state
