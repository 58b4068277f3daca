"""Seeded random chains of views, indexing, writes, operations and pools, on every device."""

from hypothesis import given, note
from hypothesis import strategies as st

from .chains import run_chain


@given(random=st.randoms(use_true_random=True))
def test_random_chain(torch, device, random):
    history = []
    try:
        run_chain(random, torch, device, history)
    finally:
        note("\n".join(history))
