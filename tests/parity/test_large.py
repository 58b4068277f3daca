"""Inputs large enough for the blocked paths, which the random chains are too small to reach."""

import numpy as np
import pytest

import tensorkit

from .harness import assert_same

SHAPES = [(20_000,), (3, 9001), (9001, 3), (128, 256), (7, 130, 5, 9), (40, 33, 31)]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
def test_large_reductions(torch, device, shape, dtype):
    array = np.random.default_rng(0).standard_normal(shape).astype(dtype) + 1
    for dims in {
        (0,),
        (-1,),
        tuple(range(len(shape))),
        tuple(range(0, len(shape), 2)),
        tuple(range(len(shape))[1:3]) or (0,),
    }:
        for name, *arguments in [("sum", dims), ("mean", dims), ("std", dims), ("norm", 2, dims)]:
            ours = getattr(tensorkit.tensor(array, device=device), name)(*arguments)
            assert_same(getattr(torch.tensor(array), name)(*arguments), ours)
    assert_same(torch.tensor(array).softmax(-1), tensorkit.tensor(array, device=device).softmax(-1))


@pytest.mark.parametrize(
    ("shape", "dim"), [((4_000_000,), 0), ((1_000_000, 3), 0), ((3, 1_000_000), 1), ((500_000, 2, 2), (0, 2))]
)
def test_long_float32_sums_are_as_accurate_as_pytorchs(torch, shape, dim):
    for array in (np.full(shape, 0.1, np.float32), np.random.default_rng(0).random(shape, np.float32)):
        exact = torch.tensor(array).double().sum(dim).numpy()
        ours, theirs = (
            np.abs(each.tensor(array).sum(dim).numpy() / exact - 1).max() for each in (tensorkit, torch)
        )
        assert ours <= max(2 * theirs, 3e-7)
