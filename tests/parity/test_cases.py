"""Written cases: all that is visible of tensorkit's result must agree with what PyTorch gave."""

import pytest

import tensorkit

from ..package.list_pytorch_names import NAMES_FILE, listing
from .harness import assert_same_outcome
from .record import cases, outcome, recorded

CASES, RECORDED = cases(), recorded()
each_case = pytest.mark.parametrize("name", CASES, ids=lambda name: name[:60])


def test_every_case_is_recorded():
    assert list(RECORDED) == list(CASES), "run: python -m tests.parity.record"


@each_case
def test_case(name):
    assert_same_outcome(RECORDED[name], outcome(CASES[name], tensorkit))


@each_case
def test_the_record_is_what_pytorch_gives(torch, name):
    assert_same_outcome(RECORDED[name], outcome(CASES[name], torch), library=torch)


def test_the_list_of_pytorch_names_is_current(torch):
    """Other tests import parts of PyTorch, which adds names, so a sample is checked."""
    listed = set(NAMES_FILE.read_text(encoding="utf-8").split())
    tensor_names = {
        name for line in listing().splitlines() if line.startswith("Tensor ") for name in line.split()
    }
    assert tensor_names <= listed
