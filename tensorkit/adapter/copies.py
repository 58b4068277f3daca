"""Copies of tensors that keep their layouts, and share memory with each other just as the originals do."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..core.dtypes import Array
from ..i18n import _
from .facts import Facts, sharing_groups
from .libraries import NumpyFacts, PyTorchFacts, library_of


def stand_ins(tensors: Sequence[Facts]) -> list[Any]:
    """A copy of each, in its own library and on its own device. It has no history for gradients."""
    copies: dict[int, Any] = {}
    for group in sharing_groups(tensors):
        members = [tensors[each] for each in group]
        first = members[0]
        is_one_storage = all(each.storage == first.storage for each in members)
        if (is_one_storage and not isinstance(first, NumpyFacts)) or first.device != "cpu":
            memo: dict[int, Any] = {}  # deepcopy notes there which storages it has copied
            made = [copy.deepcopy(each.value.detach(), memo) for each in members]
        else:
            made = _over_new_bytes(members, [library_of(each.value) for each in members])
        copies |= zip(group, map(_with_need_for_gradients, made, members), strict=True)
    return [copies[position] for position in range(len(tensors))]


def copy_into(library: Any, tensors: Sequence[Facts]) -> list[Any]:
    """Each as a tensor of `library`, on the CPU. NumPy arrays stay arrays."""
    copies: dict[int, Any] = {}
    for group in sharing_groups(tensors):
        members = [tensors[each] for each in group]
        copies |= zip(group, _over_new_bytes(members, [library] * len(members)), strict=True)
    return [copies[position] for position in range(len(tensors))]


def _over_new_bytes(members: list[Facts], libraries: list[Any]) -> list[Any]:
    start = min(each.start for each in members)
    run = np.zeros(max(each.stop for each in members) - start, np.uint8)
    parts = [run[each.start - start :][: each.nbytes] for each in members]
    for part, each in zip(parts, members, strict=True):
        part[...] = each.bytes_at(slice(None))
    return list(map(_over, parts, members, libraries))


def _over(raw: Array, x: Facts, library: Any) -> Any:
    shape, stride, offset = x.layout
    if isinstance(x, NumpyFacts):
        strides = [step * x.itemsize for step in stride]
        array = np.ndarray(shape, x.value.dtype, raw, offset * x.itemsize, strides)
        array.flags.writeable = x.is_editable
        return array
    dtype = getattr(library, x.dtype_name)
    if not len(raw):
        return library.empty(0, dtype=dtype).as_strided(shape, stride)
    return library.from_numpy(raw).view(dtype).as_strided(shape, stride, offset).detach()


def _with_need_for_gradients(made: Any, original: Facts) -> Any:
    """PyTorch refuses some steps on a tensor that needs gradients, and more of them on a leaf."""
    x, torch = original.value, library_of(made)
    if not getattr(x, "requires_grad", False):
        return made
    if not isinstance(original, PyTorchFacts):
        return made.requires_grad_() if x.is_leaf else made
    if x.is_leaf:
        return torch.nn.Parameter(made) if isinstance(x, torch.nn.Parameter) else made.requires_grad_()
    with torch.inference_mode(False), torch.enable_grad():
        if x._base is not None and x._base.is_leaf:
            made = made.requires_grad_()[...]
        elif not made.is_inference():  # a write to no element gives it a history
            made.as_strided((0,), (1,)).mul_(made.new_ones((), requires_grad=True))
    if made.requires_grad:
        made.register_hook(_refuse_to_go_back)
    return made


def _refuse_to_go_back(_gradient: Any) -> None:
    raise RuntimeError(
        _("A copy has no history to go back through. Put the whole calculation in the expression.")
    )
