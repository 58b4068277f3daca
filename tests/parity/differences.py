"""The differences from PyTorch that docs/library.md lists, as rules for the random tests."""

import re


def is_known_difference(line, x, had_special_values, wanted, got):
    theirs, ours = str(wanted.error), str(got.error)
    if "torch.complex32" in ours:
        return True
    # tensorkit catches more overlapping writes, and allows a few harmless ones. test_safety.py has examples.
    if "single memory location" in theirs + ours:
        return not (wanted.error and got.error)
    # With no elements to work on, PyTorch often skips its checks of the dtype.
    if x is not None and not x.numel() and "not implemented for" in theirs + ours:
        return True
    # A call that is wrong in two ways may be refused for either.
    if wanted.error and got.error and ("not implemented for" in theirs + ours or "no dimensions" in theirs):
        return True
    # Complex infinities, and 0 ** 0 in complex numbers, are left open by C++.
    return "complex" in f"{line} {x.dtype}" and bool(had_special_values or re.search(r"\*\*|/|reciprocal|log", line)) if x is not None else False


def leaves_strides_open(line, x, result):
    return False
