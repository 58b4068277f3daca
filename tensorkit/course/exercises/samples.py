"""Inputs on which to try a student's function. Easy ones come first, as feedback quotes the first that fails."""

import tensorkit as torch
from tensorkit import Tensor


def shuffled(*shape: int) -> Tensor:
    """Different whole numbers in no order, so that picking the wrong element always shows."""
    return torch.randperm(torch.Size(shape).numel()).view(shape) + 1


def floats(*shape: int) -> Tensor:
    return shuffled(*shape).float()


def awkward(*shape: int) -> Tensor:
    """Fractions, negative and positive. Every third value comes twice, and a larger tensor has a zero."""
    return (shuffled(*shape) * 2 // 3 - torch.Size(shape).numel() // 3 - 1) * 0.75


def vectors() -> list[Tensor]:
    return [floats(3), floats(2, 2), awkward(7), awkward(1)]


def matrices() -> list[Tensor]:
    return [shuffled(3, 4), shuffled(4, 3), shuffled(5, 6), awkward(5, 5), awkward(1, 3), awkward(3, 1)]


def pictures(smallest: int = 1) -> list[Tensor]:
    """Tiny photographs, as they are loaded: (height, width, channel), in uint8. The last has every value."""
    shapes = [(2, 4, 3), (4, 6, 3), (6, 2, 3), (3, 5, 3), (5, 7, 3), (smallest, 3, 3), (3, smallest, 3)]
    every_value = (shuffled(16, 16, 3) % 256).byte()
    return [*(torch.randint(256, shape, dtype=torch.uint8) for shape in shapes), every_value]
