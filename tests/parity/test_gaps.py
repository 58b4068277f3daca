"""Writes into views with gaps. NumPy has a separate loop for these, and some of those loops are faulty."""

import numpy as np
import pytest

import tensorkit

from .harness import assert_same_values

UNARY = """neg abs sqrt reciprocal exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh
asinh acosh atanh deg2rad sigmoid floor ceil round trunc sign square logical_not bitwise_not""".split()
BINARY = "add sub mul div maximum minimum eq lt ge atan2 bitwise_and".split()


@pytest.mark.parametrize("dtype", ["float32", "float64", "int32", "int64", "uint8"])
@pytest.mark.parametrize("name", UNARY + BINARY)
def test_a_result_lands_in_a_column(torch, name, dtype):
    for width in (2, 3, 4, 8, 16):
        array = (np.random.default_rng(0).random((40, width)) * 5 + 1).astype(dtype)
        if dtype.startswith("float"):
            array[::3], array[::7] = np.nan, np.inf
        theirs, ours = (
            [library.tensor(array)[:, 0], library.tensor(array)[:, 1]][: 2 if name in BINARY else 1]
            for library in (torch, tensorkit)
        )
        if name.startswith("bitwise") and dtype.startswith("float"):
            theirs, ours = ([x > 2 for x in each] for each in (theirs, ours))
        column = getattr(torch, name)(*theirs)
        wanted = torch.zeros(40, width, dtype=column.dtype)
        wanted[:, 0] = column
        got = tensorkit.from_numpy(np.zeros_like(wanted.numpy()))
        getattr(tensorkit, name)(*ours, out=got[:, 0])
        assert_same_values(wanted, got)
