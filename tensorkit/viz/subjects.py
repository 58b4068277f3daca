"""What a picture is asked to draw: named tensors and arrays."""

from __future__ import annotations

import ctypes
import sys
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from .. import dtypes, tf
from ..base import assemble, is_tensor, require_tensor
from ..dtypes import Kind
from ..i18n import _
from ..layout import Layout, Shape, row_major
from ..memory import HOST
from ..storage import Storage
from ..tf.tensors import EagerTensor
from .grid import per_axis
from .scene import NOTHING, Scene, Span, code, column, row, table, words

if TYPE_CHECKING:
    from .._tensor import Tensor

MOST_SUBJECTS = 12
_LONGEST_NAME = 40
_KINDS = {"b": Kind.BOOL, "i": Kind.INTEGER, "u": Kind.INTEGER, "f": Kind.FLOAT, "c": Kind.COMPLEX}


class Subject(NamedTuple):
    name: str
    original: Any  # the student's tensor or NumPy array
    tensor: Tensor  # the same memory, seen as a tensor

    def title(self) -> Scene:
        """The name, the dtype, and the device unless that is the CPU."""
        element = self.original.dtype
        dtype = f"numpy.{element.name}" if isinstance(element, np.dtype) else repr(element)
        return row(
            code(self.name, size=18, style="bold"),
            code(dtype, size=13, style="muted"),
            device_label(self.tensor),
            centred=True,
        )

    def heading(self, *, with_strides: bool = False) -> Scene:
        shape, stride, offset = self.tensor._layout
        facts = [(_("shape"), per_axis(shape))]
        if with_strides:
            facts += [(_("strides"), per_axis(stride)), (_("offset"), (Span(str(offset), "bold"),))]
        return column(
            self.title(), table((words(label, "muted"), code(*value)) for label, value in facts), gap=0
        )

    def description(self, *, with_strides: bool = True) -> str:
        shape, stride, offset = self.tensor._layout
        if not with_strides:
            return _("{name}: shape {shape}.").format(
                name=f"{self.name} ({self.original.dtype.name})", shape=shape
            )
        text = _("{name}: shape {shape}, strides {stride}, offset {offset}.")
        return text.format(name=self.name, shape=shape, stride=stride, offset=offset)


def device_label(x: Tensor) -> Scene:
    if x._memory.is_simulated:
        return words(_("{device} (simulated)").format(device=x.device), "muted", size=13)
    return code(str(x.device), size=13, style="muted") if x.is_cuda else NOTHING


def shorten(text: str, most: int = _LONGEST_NAME, *, keep_lines: bool = False) -> str:
    if not keep_lines:
        text = " ".join(text[: 4 * most].split())  # cut roughly first, as the text may be huge
    return text if len(text) <= most else text[: most - 1] + "…"


def subject(name: str, value: object) -> Subject:
    if is_tensor(value):
        return Subject(shorten(name), value, value)
    if isinstance(value, tf.Tensor) and isinstance(held := tf.convert_to_tensor(value), EagerTensor):
        return Subject(shorten(name), value, held.core)
    if isinstance(value, np.ndarray | np.generic) and value.dtype.kind in _KINDS and value.dtype.isnative:
        array = np.asarray(value)
        if not any(step % array.itemsize for step in array.strides):
            return Subject(shorten(name), array, _over_whole_buffer(array))
    message = _("A picture needs a tensor or a NumPy array of numbers. Type of {name}: {type}")
    raise TypeError(message.format(name=shorten(name), type=type(value).__name__))


def outline(name: str, shape: Shape, like: Tensor) -> Subject:
    """A result that is too large to compute whole. It has a shape, a dtype and a device, but no values."""
    return Subject(name, like, like._view(row_major(tuple(shape))))


def subjects(unnamed: tuple[object, ...], named: dict[str, object]) -> list[Subject]:
    """Call this straight from a public function: unnamed tensors take the names that its caller gave them."""
    if not 0 < len(unnamed) + len(named) <= MOST_SUBJECTS:
        raise ValueError(_("A picture needs from 1 to {most} tensors.").format(most=MOST_SUBJECTS))
    variables = sys._getframe(2).f_locals
    found = []
    for number, value in enumerate(unnamed, 1):
        names = (name for name, each in variables.items() if each is value and name[:1].isalpha())
        found.append(subject(next(names, f"x{number}" if len(unnamed) > 1 else "x"), value))
    return found + [subject(name, value) for name, value in named.items()]


def host_bytes(start: int, stop: int) -> Storage:
    """The host's memory between two addresses. The caller keeps its owner alive."""
    return Storage(np.ctypeslib.as_array((ctypes.c_uint8 * (stop - start)).from_address(start)), HOST)


def _over_whole_buffer(array: Any) -> Tensor:
    """Unlike `from_numpy`, this keeps the memory around the array, and allows negative strides."""
    owner = array
    while isinstance(owner.base, np.ndarray):
        owner = owner.base
    start, stop = np.lib.array_utils.byte_bounds(owner)
    width = array.itemsize
    offset, misaligned = divmod(array.ctypes.data - start, width) if array.size else (0, 0)
    layout = Layout(array.shape, tuple(step // width for step in array.strides), offset)
    known = [each for each in dtypes.ALL if each.name == array.dtype.name]
    element = known[0] if known else dtypes.dtype(array.dtype.name, _KINDS[array.dtype.kind], width, "")
    return assemble(host_bytes(start + misaligned, stop), layout, element)


def tensor_of(given: Subject) -> Tensor:
    """For pictures that run operations, which NumPy arrays do by other rules."""
    return require_tensor(given.original, given.name)
