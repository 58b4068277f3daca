"""Written cases: each runs on PyTorch and on tensorkit, and everything visible must agree."""

import copy
import math
import pickle
import re
from pathlib import Path

import numpy as np
import pytest

import tensorkit

from .harness import Outcome, assert_same_outcome, new_scope
from .list_pytorch_names import NAMES_FILE, listing

CASES = Path(__file__).parent / "cases"
LINES = [
    line for line in (CASES / "lines.txt").read_text(encoding="utf-8").splitlines() if line and line[0] != "#"
]
BLOCKS = [
    pytest.param(block.partition("\n")[2], id=block.partition("\n")[0])
    for name in ("basics", "cases", "reports")
    for block in re.split(r"^## ", (CASES / f"{name}.txt").read_text(encoding="utf-8"), flags=re.MULTILINE)[
        1:
    ]
]
GIVEN = "x, n, v = torch.arange(6.0).view(2, 3), torch.arange(6).view(2, 3), torch.tensor([3.0, 1.0, 2.0])\n"


def outcome(source, library):
    library.manual_seed(0)
    np.random.seed(0)
    return Outcome(source, new_scope(library, copy=copy, math=math, pickle=pickle))


@pytest.mark.parametrize("source", BLOCKS)
def test_case(torch, source):
    assert_same_outcome(outcome(source, torch), outcome(source, tensorkit))


@pytest.mark.parametrize("line", LINES, ids=lambda line: line[:60])
def test_line(torch, line):
    assert_same_outcome(outcome(GIVEN + line, torch), outcome(GIVEN + line, tensorkit))


def test_the_list_of_pytorch_names_is_current(torch):
    """Other tests import parts of PyTorch, which adds names, so a sample is checked."""
    listed = set(NAMES_FILE.read_text(encoding="utf-8").split())
    tensor_names = {
        name for line in listing().splitlines() if line.startswith("Tensor ") for name in line.split()
    }
    assert tensor_names <= listed
