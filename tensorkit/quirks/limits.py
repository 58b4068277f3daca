"""The range and the precision of each dtype."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..core import dtypes
from ..core.dtypes import Kind, dtype


class finfo:
    """The limits of a floating-point dtype: `min`, `max`, `eps`, `tiny` and `bits`."""

    def __init__(self, type: dtype | None = None) -> None:
        real = dtypes.to_real(dtypes.chosen(type or dtypes.default))
        if not real.is_floating_point:
            raise TypeError(
                "torch.finfo() requires a floating point input type. Use torch.iinfo to handle 'torch.finfo'"
            )
        if real is dtypes.bfloat16:
            import ml_dtypes  # slow to import, so only for the one dtype that NumPy doesn't know

            info: Any = ml_dtypes.finfo(real.numpy)
        else:
            info = np.finfo(real.numpy)
        self.resolution = 10.0 ** -int(info.precision)
        self.min, self.max, self.eps = float(info.min), float(info.max), float(info.eps)
        self.smallest_normal = self.tiny = float(info.smallest_normal)
        self.bits, self.dtype = info.bits, real.name

    def __repr__(self) -> str:
        names = ("resolution", "min", "max", "eps", "smallest_normal", "tiny")
        fields = ", ".join(f"{name}={getattr(self, name):g}" for name in names)
        return f"finfo({fields}, dtype={self.dtype})"


class iinfo:
    """The limits of an integer dtype: `min`, `max` and `bits`."""

    def __init__(self, type: dtype) -> None:
        integer = dtypes.chosen(type)
        if integer.kind is not Kind.INTEGER:
            raise TypeError(
                "torch.iinfo() requires an integer input type. Use torch.finfo to handle 'torch.iinfo'"
            )
        self.min, self.max, self.bits, self.dtype = (
            integer.lowest,
            integer.highest,
            8 * integer.itemsize,
            integer.name,
        )

    def __repr__(self) -> str:
        return f"iinfo(min={self.min:g}, max={self.max:g}, dtype={self.dtype})"
