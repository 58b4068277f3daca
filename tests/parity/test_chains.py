"""Seeded random chains of views, indexing, writes, operations and pools, on every device."""

from random import Random

import pytest
from hypothesis import given, note
from hypothesis import strategies as st

import tensorkit

from .chains import run_chain
from .harness import assert_same


@given(random=st.randoms(use_true_random=True))
def test_random_chain(torch, device, random):
    history = []
    try:
        run_chain(random, torch, device, history, [])
    finally:
        note("\n".join(history))


def test_few_lines_need_an_excuse(torch):
    lines, excused = [], []
    for seed in range(300):
        run_chain(Random(seed), torch, "cpu", lines, excused)
    assert len(lines) > 1700 and len(excused) < 0.03 * len(lines)


@pytest.mark.parametrize(("wanted", "got"), [([1e6, 1, 2], [1e6, 15, -9]), ([1e-6, 2e-6], [0.0, 0.0])])
def test_a_large_element_does_not_hide_a_small_ones_error(torch, wanted, got):
    with pytest.raises(AssertionError, match="values"):
        assert_same(torch.tensor(wanted), tensorkit.tensor(got))
