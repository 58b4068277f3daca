"""Checking results in your own tests."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import tensorkit as torch

# (relative, absolute), for the floats. Integers must be equal.
_TOLERANCES = {
    "float16": (1e-3, 1e-5),
    "bfloat16": (1.6e-2, 1e-5),
    "float32": (1.3e-6, 1e-5),
    "float64": (1e-7, 1e-7),
}
_TOLERANCES |= {"complex64": _TOLERANCES["float32"], "complex128": _TOLERANCES["float64"]}


def assert_close(
    actual: Any,
    expected: Any,
    *,
    rtol: float | None = None,
    atol: float | None = None,
    equal_nan: bool = False,
    check_device: bool = True,
    check_dtype: bool = True,
    msg: str | None = None,
) -> None:
    """Raise an AssertionError unless the two agree in shape, dtype and device, and in values up to
    rounding.
    """
    if (rtol is None) != (atol is None):
        raise ValueError("Both 'rtol' and 'atol' must be either specified or omitted.")
    if isinstance(actual, Mapping) and isinstance(expected, Mapping):
        if actual.keys() != expected.keys():
            raise AssertionError(msg or "The keys of the mappings do not match.")
        actual, expected = list(actual.values()), [expected[key] for key in actual]
    if isinstance(actual, list | tuple) and isinstance(expected, list | tuple):
        if len(actual) != len(expected):
            raise AssertionError(
                msg or f"The length of the sequences mismatch: {len(actual)} != {len(expected)}"
            )
        for a, b in zip(actual, expected, strict=True):
            assert_close(
                a,
                b,
                rtol=rtol,
                atol=atol,
                equal_nan=equal_nan,
                check_device=check_device,
                check_dtype=check_dtype,
                msg=msg,
            )
        return
    are_numbers = all(isinstance(each, int | float | complex) for each in (actual, expected))
    if not (are_numbers or isinstance(actual, type(expected))):
        raise TypeError(
            f"No comparison pair was able to handle inputs of type {type(actual)} and {type(expected)}."
        )
    a, b = (
        torch.as_tensor(each, dtype=torch.float64 if isinstance(each, float) else None).detach()
        for each in (actual, expected)
    )
    for name in ["shape", *["device"] * check_device, *["dtype"] * (check_dtype and not are_numbers)]:
        if getattr(a, name) != getattr(b, name):
            raise AssertionError(
                msg or f"The values for '{name}' do not match: {getattr(a, name)} != {getattr(b, name)}."
            )
    if rtol is None or atol is None:
        rtol, atol = max(_TOLERANCES.get(str(x.dtype).removeprefix("torch."), (0, 0)) for x in (a, b))
    common = torch.promote_types(a.dtype, b.dtype)
    a, b = a.to("cpu", common), b.to("cpu", common)
    if len(wrong := (~a.isclose(b, rtol, atol, equal_nan)).nonzero()):
        first = tuple(wrong[0].tolist())
        raise AssertionError(
            msg
            or f"Tensor-likes are not close!\n\nMismatched elements: {len(wrong)} / {a.numel()}\n"
            f"The first is at index {first}: {a[first].item()} is not {b[first].item()}"
        )
