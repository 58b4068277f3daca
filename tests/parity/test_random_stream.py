import pytest

import tensorkit

from .harness import assert_same

EXACT = [
    lambda t: t.rand(33),
    lambda t: t.rand(5, dtype=t.float64),
    lambda t: t.rand(300, dtype=t.bfloat16),
    lambda t: t.randint(-3, 2**28, (9,)),
    lambda t: t.randint(7, (9,), dtype=t.uint8),
    lambda t: t.randperm(50),
    lambda t: t.bernoulli(t.rand(20)),
    lambda t: t.empty(9, dtype=t.int32).random_(),
]
ROUNDED = [
    lambda t: t.randn(7),
    lambda t: t.randn(37),
    lambda t: t.randn(21, dtype=t.float16),
    lambda t: t.randn(40, dtype=t.float64),
    lambda t: t.empty(6, 5).t().normal_(3, 2),
    lambda t: t.empty(9).uniform_(-2, 5),
]


@pytest.mark.parametrize("seed", [0, 1, 42, -7, 2**40 + 3])
def test_a_long_mixed_stream_stays_in_step(torch, seed):
    torch.manual_seed(seed)
    tensorkit.manual_seed(seed)
    for exact, rounded in zip(EXACT, ROUNDED * 2, strict=False):
        assert exact(tensorkit).tolist() == exact(torch).tolist()
        assert_same(rounded(torch), rounded(tensorkit))
