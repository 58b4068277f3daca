"""A sketch is a tensor without its elements: only the shape, the strides, the dtype and the device.

Most of an operation depends on nothing more: its errors, and the sketch of its result.
So an operation is planned on sketches. Each of those also notes which argument it stands for.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, TypeAlias

from ..errors import different_devices
from ..size import Size
from . import dtypes
from .devices import HOST, Memory, move
from .dtypes import Array
from .layout import Layout, Shape, is_contiguous, remember, row_major

Step: TypeAlias = Callable[[Array], Array]


_FACTS = ("shape", "stride", "dtype", "memory", "layout", "size", "ndim", "numel", "is_contiguous")
_FACTS_FOR_NUMPY = ("numpy_dtype", "byte_strides")


class Sketch:
    __slots__ = (*_FACTS, *_FACTS_FOR_NUMPY, "position", "is_number", "prepare")

    def __init__(self, shape: Shape, stride: Shape, dtype: dtypes.dtype, memory: Memory) -> None:
        self.shape, self.stride, self.dtype, self.memory = shape, stride, dtype, memory
        self.layout, self.size = Layout(shape, stride), tuple.__new__(Size, shape)
        self.ndim, self.numel, self.is_contiguous = len(shape), math.prod(shape), is_contiguous(self.layout)
        # The stride of a size-1 dimension is never used, and may be too large for NumPy.
        used = [step if size > 1 else 1 for size, step in zip(shape, stride, strict=True)]
        self.numpy_dtype = dtype.numpy
        self.byte_strides = tuple([step * dtype.itemsize for step in used])

        self.position = -1  # which of a call's operands this is; -1 for a tensor that doesn't exist yet
        self.is_number = False  # whether it is a Python number, as the 2 in `x * 2` is
        self.prepare: Step | None = None  # what is done to its array before the arithmetic

    def new(self, layout: Layout | Shape, dtype: dtypes.dtype | None = None) -> Sketch:
        """The sketch of another tensor on this device. Given only a shape, it is row-major."""
        shape, stride, _ = layout if isinstance(layout, Layout) else row_major(layout)
        return sketch_of(shape, stride, dtype or self.dtype, self.memory)

    def then(self, step: Step, like: Sketch | None = None) -> Sketch:
        """This operand after one more step, whose result has the sketch `like`."""
        before = self.prepare
        return (like or self).at(self.position, (lambda array: step(before(array))) if before else step)

    def at(self, position: int, prepare: Step | None = None, is_number: bool = False) -> Sketch:
        """A copy that stands for one operand of a call."""
        twin = object.__new__(Sketch)
        for name in _FACTS + _FACTS_FOR_NUMPY:
            setattr(twin, name, getattr(self, name))
        twin.position, twin.prepare, twin.is_number = position, prepare, is_number
        return twin

    def cast(self, dtype: dtypes.dtype) -> Sketch:
        if dtype is self.dtype:
            return self
        return self.then(dtypes.caster(self.dtype.numpy, dtype), self.new(self.layout, dtype))

    def widened(self) -> Sketch:
        """Ready for arithmetic."""
        return self.cast(dtypes.working(self.dtype))

    def as_line(self) -> Sketch:
        """For work along a dimension, a 0-d tensor counts as a line of one element."""
        return self if self.ndim else self.then(lambda array: array[None], self.new((1,)))

    def as_scalar(self, dtype: dtypes.dtype, memory: Memory) -> Sketch:
        """A number, or a 0-d tensor on the CPU, may join the tensors of any device."""
        return self.then(lambda value: memory.scalar(value, dtype), sketch_of((), (), dtype, memory))

    def moved(self, memory: Memory, cause: str) -> Sketch:
        if memory is self.memory:
            return self
        there = sketch_of(self.shape, self.stride, self.dtype, memory)
        return self.then(lambda array: move(array, self.memory, memory, cause), there)


Operand: TypeAlias = Sketch  # the same class; as an annotation, it allows a number too
sketch_of = remember(Sketch)  # so tensors that look alike have the very same sketch


def stand_in(operand: Any, position: int = -1) -> Sketch:
    """What a plan is shown in place of a tensor, a number or a slice."""
    if isinstance(operand, int | float | complex):
        return sketch_of((), (), dtypes.of_number(type(operand)), HOST).at(position, is_number=True)
    sketch: Sketch = sketch_of((), (), dtypes.int64, HOST) if type(operand) is slice else operand._sketch
    return sketch.at(position)


def common_memory(first: Sketch, *others: Sketch) -> Memory:
    """The memory that holds them all. Nothing is ever moved without being asked."""
    for other in others:
        if other.memory is not first.memory:
            raise different_devices(first.memory.device, other.memory.device)
    return first.memory
