"""The differences from PyTorch that docs/library.md lists, as rules for the random tests."""

import re
import sys

import numpy as np

from .harness import Outcome

_REFUSALS = (IndexError, RuntimeError)  # any other error is a fault, even on an empty tensor
_OVERLAP = "single memory location"


def _overlaps_itself(x):
    slots = [np.dot(index, x.stride()) for index in np.ndindex(*x.shape)]
    return len(set(slots)) < len(slots)


def _is_a_fair_overlap_error(line, x, wanted, got):
    """tensorkit refuses more overlapping writes than PyTorch does. test_safety.py checks which, exactly."""
    if _OVERLAP in str(got.error):
        return _overlaps_itself(x) or bool(re.search(r"(= |_\()x\[", line))
    # It allows assigning a view to the very same elements, spelt with other axes of size 1.
    copy = re.fullmatch(r"(x\[.*\]) = (x\[.*\])|(x)\.copy_\((x\[.*\])\)", line)
    if not copy or got.error:
        return False
    slots = x.new_ones(x.untyped_storage().nbytes(), dtype=int).cumsum(0).as_strided(x.shape, x.stride())
    target, source = (eval(each, {"x": slots}) for each in filter(None, copy.groups()))
    return bool((target == source).all())


def _picks_nothing(line, x):
    assigned = re.match(r"(x\[.*\]) = ", line)
    scope = {"x": x, "torch": sys.modules["torch"], "device": "cpu"}
    return bool(assigned) and getattr(Outcome(assigned[1], scope).value, "numel", lambda: 1)() == 0


def is_known_difference(line, x, had_special_values, wanted, got):
    """Asked only about a line on which the two libraries differ."""
    theirs, ours = str(wanted.error), str(got.error)
    if "torch.complex32" in ours:
        return True
    if x is None or (got.error and not isinstance(got.error, _REFUSALS)):
        return False
    if _OVERLAP in theirs + ours:
        return _is_a_fair_overlap_error(line, x, wanted, got)
    # With no elements to work on, PyTorch skips some of its checks.
    is_empty = not x.numel() or getattr(wanted.value, "numel", lambda: 1)() == 0
    if got.error and (is_empty or _picks_nothing(line, x)):
        return True
    # A call that is wrong in two ways may be refused for either. So may an index_select out of range.
    two_ways = (
        "not implemented for|not support|no dimensions|overflow|INDICES|of range in self|shape mismatch"
    )
    if wanted.error and got.error and re.search(two_ways, theirs + ours):
        return True
    # Pools: PyTorch turns an output size of 1 into a mean, which takes more; its GPUs take more dtypes.
    if re.search(r"adaptive_avg_pool.d\(x, [1(), ]+\)$", line) and got.error:
        return True
    if "Unsupported memory format" in theirs:
        return True
    if "avg_pool3d" in theirs and getattr(got.value, "is_cuda", False):
        return True
    # PyTorch reads outside the tensor for these: an expanded median, and a window that holds only padding.
    if "median" in line and 0 in x.stride():
        return True
    if "return_indices=True" in line and not got.error and (got.value[1] < 0).any():
        return True
    # Complex infinities, and 0 ** 0 in complex numbers, are left open by C++.
    is_open = had_special_values or re.search(r"\*\*|/|reciprocal|log", line)
    return bool("complex" in f"{line} {x.dtype}" and is_open and not (wanted.error or got.error))


def leaves_strides_open(line, result):
    """A few operations differ in strides that are never used: those of size-1 axes and of empty tensors."""
    first = result[0] if isinstance(result, tuple) and result else result
    has_unused_strides = bool({0, 1} & set(getattr(first, "shape", ())))
    return has_unused_strides and bool(re.search(r"isinf|isfinite|abs\(|pool3d|isclose|adaptive_avg", line))


def adds_up(line):
    """Whether terms may cancel, so that a result's error is as large as that of its largest term."""
    return bool(re.search(r"sum|mean|std|var|@|\b(mm|mv|bmm|dot)\(|avg_pool|alpha=|scatter_add", line))
