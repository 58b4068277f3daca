"""Inputs on which to try a student's function."""

import tensorkit as torch
from tensorkit import Tensor


def shuffled(*shape: int) -> Tensor:
    """Different whole numbers in no order, so that picking the wrong element always shows."""
    return torch.randperm(torch.Size(shape).numel()).view(shape) + 1


def floats(*shape: int) -> Tensor:
    return shuffled(*shape).float()


def matrices() -> list[Tensor]:
    return [shuffled(3, 4), shuffled(4, 3), shuffled(5, 6)]


def pictures() -> list[Tensor]:
    """Tiny photographs, as they are loaded: (height, width, channel), in uint8."""
    return [torch.randint(256, shape, dtype=torch.uint8) for shape in [(2, 4, 3), (4, 6, 3), (6, 2, 3)]]
