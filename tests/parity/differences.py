"""The differences from PyTorch that docs/library.md lists, as rules for the random tests."""

import re


def is_known_difference(line, x, had_special_values, wanted, got):
    theirs, ours = str(wanted.error), str(got.error)
    if "torch.complex32" in ours:
        return True
    # tensorkit catches more overlapping writes, and allows a few harmless ones. test_safety.py has examples.
    if "single memory location" in theirs + ours:
        return not (wanted.error and got.error)
    # With no elements to work on, PyTorch skips some of its checks.
    is_empty = (x is not None and not x.numel()) or getattr(wanted.value, "numel", lambda: 1)() == 0
    if is_empty and (got.error or wanted.error):
        return True
    # A call that is wrong in two ways may be refused for either. So may an index_select out of range.
    if (
        wanted.error
        and got.error
        and re.search(
            "not implemented for|not support|no dimensions|overflow|INDICES|of range in self", theirs + ours
        )
    ):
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
    return (
        "complex" in f"{line} {x.dtype}"
        and bool(had_special_values or re.search(r"\*\*|/|reciprocal|log", line))
        if x is not None
        else False
    )


def leaves_strides_open(line, result):
    """A few operations differ in strides that are never used: those of size-1 axes and of empty tensors."""
    first = result[0] if isinstance(result, tuple) and result else result
    has_unused_strides = bool({0, 1} & set(getattr(first, "shape", ())))
    return has_unused_strides and bool(re.search(r"isinf|isfinite|abs\(|pool3d|isclose|adaptive_avg", line))
