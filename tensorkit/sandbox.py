"""Trying code on the student's behalf, without a trace of it left afterwards."""

from __future__ import annotations

import copy
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from .core import devices
from .quirks.generator import default_generator, gpu_generator
from .transfers import transfers


@contextmanager
def undisturbed(*, on_gpu: bool = False) -> Iterator[None]:
    """Put back the random streams, the transfer log and the choice of GPU when the block ends."""
    generators = (default_generator, gpu_generator)
    saved = [(each, copy.deepcopy(vars(each))) for each in generators]
    log, gpu_choice = vars(transfers).copy(), (devices.simulating, devices.current_gpu)
    transfers.recent = transfers.recent.copy()
    if on_gpu:
        devices.simulating, devices.current_gpu = True, 0
    try:
        with ExitStack() as others:
            _keep_other_streams(others)
            yield
    finally:
        devices.simulating, devices.current_gpu = gpu_choice
        vars(transfers).update(log)
        for generator, state in saved:
            generator.__dict__ = state


def _keep_other_streams(stack: ExitStack) -> None:
    """Those of PyTorch, NumPy and Python, if the student uses them. A GPU that is asleep is not woken."""
    if torch := sys.modules.get("torch"):
        stack.callback(torch.set_rng_state, torch.get_rng_state())
        if torch.cuda.is_initialized():
            stack.callback(torch.cuda.set_rng_state_all, torch.cuda.get_rng_state_all())
    if random := sys.modules.get("numpy.random"):
        stack.callback(random.set_state, random.get_state())
    if random := sys.modules.get("random"):
        stack.callback(random.setstate, random.getstate())
