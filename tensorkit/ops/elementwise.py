"""What all element-wise operations share: the shapes are broadcast, and the dtypes are promoted."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from typing import Any, Literal

import numpy as np

from ..core import dtypes
from ..core.devices import HOST
from ..core.dispatch import operation
from ..core.dtypes import ANY_KIND, Kind, Kinds, cast, scalar, working
from ..core.dtypes import dtype as DType
from ..core.layout import Layout, broadcast
from ..core.plans import WORTH_ALLOCATING, Call, Compute, Fill, Into, Kernel, Plan, check_fills
from ..core.sketch import Operand, Sketch, common_memory, sketch_of
from ..errors import explained
from ..i18n import _
from ..quirks import formats

# NumPy puts wrong values into an `out` with gaps: `negative` up to 2.4, and the others still in 2.6.
_WRONG_WITH_GAPS = (np.negative, np.isnan, np.isinf, np.isfinite)


def promote(*operands: Sketch) -> DType:
    """The common dtype of operands, which come in ranks: Python numbers, 0-d tensors, other tensors.

    A lower rank matters only if it is of a higher kind. That is why `float16_tensor * 2.5`
    stays float16, while `int_tensor * 2.5` becomes a float.
    """
    ranks: list[list[DType]] = [[], [], []]
    for each in operands:
        ranks[0 if each.is_number else 2 if each.ndim else 1].append(each.dtype)
    result = dtypes.bool_
    for rank in filter(None, ranks):
        common = reduce(dtypes.promote_types, rank)
        if common.kind >= result.kind:
            result = common
        elif common.is_floating_point:
            result = dtypes.to_complex(common)
    return result


@operation(method=False, returns="dtype")
def result_type(tensor: Operand, other: Operand) -> Plan:
    """The dtype of `tensor + other`."""
    common = promote(tensor, other)
    return Call(lambda _: common)


def constant(value: Any, common: DType, beside: Sketch) -> Any:
    """A number that is part of a kernel, rounded as an operand would be."""
    return beside.memory.scalar(scalar(value, common), working(common))


class Elementwise(Plan):
    """`kernel(*arrays)` on operands of these `kinds`, all cast to their `common` dtype."""

    def __init__(
        self,
        name: str,
        kernel: Kernel,
        operands: Sequence[Sketch],
        kinds: Kinds = ANY_KIND,
        gives: Literal["same", "float", "bool", "real"] = "same",
        *,
        common: DType | None = None,
        mask: Sketch | None = None,  # a first operand that stays bool
        layout: Layout | None = None,
        exact_scalar: bool = False,  # whether a last, single element is not rounded to 16 bits
        takes_out: bool = False,  # whether the kernel takes a last argument `out`, as NumPy's functions do
        may_fail: bool = False,  # whether it may refuse some values, so that it mustn't write in parts
    ) -> None:
        masks = [mask] if mask else []
        everything = [*masks, *operands]
        placed = [each for each in everything if each.ndim or each.memory is not HOST]
        memory = common_memory(*placed) if placed else HOST
        shape = broadcast(*(each.shape for each in everything))
        common = common or promote(*operands)
        if gives == "float" and common.kind < Kind.FLOAT:
            common = dtypes.default
        dtypes.check_kind(name, common, kinds)
        # PyTorch casts to a copy first, and it is the copy's strides that count.
        layouts = [
            x.layout if x is mask or x.dtype is common else formats.for_copy(x.layout) for x in everything
        ]
        dtype = {"bool": dtypes.bool_, "real": dtypes.to_real(common)}.get(gives, common)
        self.result = sketch_of(*(layout or formats.for_result(shape, layouts))[:2], dtype, memory)

        def ready(x: Sketch) -> Sketch:
            is_exact = exact_scalar and x is operands[-1] and x.numel == 1
            first = dtypes.bool_ if x is mask else working(common) if is_exact else common
            return (
                x.cast(first) if x.memory is memory and not x.is_number else x.as_scalar(first, memory)
            ).widened()

        self.kernel, self.inputs, self.may_fail = kernel, list(map(ready, everything)), may_fail
        is_ufunc = isinstance(kernel, np.ufunc) and kernel not in _WRONG_WITH_GAPS
        self.takes_out = (takes_out or is_ufunc) and not dtype.is_half
        is_quick_to_adopt = memory is HOST and self.result.numel < WORTH_ALLOCATING
        if self.takes_out and not is_quick_to_adopt:
            plan: Plan = Fill(kernel, self.result, self.inputs, whole=())
        else:
            plan = Compute(kernel, self.inputs, self.result, whole=())
        self.run = plan.run

    def into(self, *targets: Sketch) -> Plan:
        """The result goes straight into its target, in that one's dtype."""
        if len(targets) > 1:
            return Into(self, targets)  # which refuses them
        (target,), dtype = targets, self.result.dtype
        common_memory(target, self.result)
        if target.position in [each.position for each in self.inputs]:
            check_fills(target, self.result.shape)
        if not dtypes.can_cast(dtype, target.dtype):
            raise explained(
                RuntimeError(
                    f"result type {dtype.legacy_name} can't be cast to the desired output type "
                    f"{target.dtype.legacy_name}"
                ),
                _(
                    "An in-place operation can't change the dtype (tensor: {target}, result: {result}). "
                    "Make a new tensor instead, as x = x + y does."
                ),
                target=target.dtype,
                result=dtype,
            )
        if target.shape != self.result.shape:
            return Into(self, targets, casts=True)

        def compute_and_store(*arrays: Any) -> None:
            arrays[-1][...] = cast(cast(self.kernel(*arrays[:-1]), dtype), target.dtype)

        kernel = self.kernel if self.takes_out and target.dtype is dtype else compute_and_store
        return Fill(kernel, target, self.inputs, whole=None if self.may_fail else ())
