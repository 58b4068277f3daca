"""A plan is all of an operation that can be worked out before any element is read.

Most operations make one of three. A `View` puts a new layout on the same storage. `Compute` makes a
new tensor. `Fill` writes into a tensor. The last two hold a kernel: the arithmetic, on NumPy's or
CuPy's arrays. Whatever has to be done around a kernel is done here, once for all operations.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from operator import call, itemgetter
from typing import Any, Literal, TypeAlias

from .. import blocks
from ..quirks import overlap
from . import dtypes
from .devices import HOST
from .dtypes import Array, quiet
from .layout import Layout, row_major
from .sketch import Sketch, common_memory, sketch_of
from .tensor import Tensor, adopt, allocate, assemble, view_of

Kernel: TypeAlias = Callable[..., Any]
Operands: TypeAlias = Sequence[Any]  # the tensors and the numbers of one call
SharedSlots: TypeAlias = Literal["refused", "if expanded", "allowed"]  # in the tensor that is written

WORTH_ALLOCATING = 10_000  # elements. For fewer, `Compute` is quicker than `Fill`.


class Plan:
    run: Callable[[Operands], Any]
    is_small = True  # only a small plan is remembered
    casts = False  # whether `out=` may have another dtype

    def into(self, *targets: Sketch) -> Plan:
        """The plan for `out=`, and for the in-place form."""
        return Into(self, targets, casts=self.casts)

    def then(self, function: Callable[[Any], Any]) -> Plan:
        """This plan, with `function` applied to its result."""
        return Call(lambda operands: function(self.run(operands)), self.is_small)

    def viewed_as(self, sketch: Sketch) -> Plan:
        """This plan, with another layout on its new tensor."""
        return Call(lambda operands: assemble(self.run(operands)._storage, sketch), self.is_small)


class Call(Plan):
    """Any function of the operands: for operations that are built from others."""

    def __init__(self, function: Callable[[Operands], Any], is_small: bool = True) -> None:
        self.run, self.is_small = function, is_small


class View(Plan):
    """The storage of `input`, under a new layout. Its offset counts from `input`'s own."""

    def __init__(self, input: Sketch, layout: Layout, dtype: dtypes.dtype | None = None) -> None:
        self.position, self.result, self.skip = input.position, input.new(layout, dtype), layout.offset

    def run(self, operands: Operands) -> Tensor:
        x = operands[self.position]
        return view_of(x, self.result, x._layout.offset + self.skip)

    def into(self, *targets: Sketch) -> Plan:
        """In place, as in `x.t_()`, the tensor itself takes the new layout."""
        return Call(lambda operands: operands[self.position]._become(self.run(operands)))


class Compute(Plan):
    """New tensors: `kernel(*arrays)` gives a new array for each result.

    A result that is only a dtype has a shape that depends on the values. `whole` allows large arrays to
    be cut into blocks: it lists the dimensions that must stay in one piece. None means: never cut.
    """

    def __init__(
        self,
        kernel: Kernel,
        inputs: Sequence[Sketch],
        *results: Sketch | dtypes.dtype,
        whole: Collection[int] | None = None,
    ) -> None:
        known = [each for each in results if isinstance(each, Sketch)]
        self.memory, self.results = common_memory(*inputs, *known), results
        self.only = known[0] if len(known) == len(results) == 1 else None
        self.kernel, self.positions = _prepared(kernel, inputs), [each.position for each in inputs]
        if whole is not None and _is_large([*inputs, *known], whole):
            self.kernel = blocks.computing(self.kernel, lambda: [allocate(x)._array for x in known], whole)

    def run(self, operands: Operands) -> Any:
        match self.positions:  # the first three cases are the last one, written out for speed
            case []:
                answer = quiet().run(self.kernel)
            case [only]:
                answer = quiet().run(self.kernel, operands[only]._array)
            case [first, second]:
                a, b = operands[first], operands[second]
                answer = quiet().run(self.kernel, getattr(a, "_array", a), getattr(b, "_array", b))
            case _:
                answer = quiet().run(self.kernel, *_arrays(operands, self.positions))
        if self.only:
            return adopt(answer, self.only)
        if len(self.results) == 1:
            return self._adopt(answer, self.results[0])
        return tuple(map(self._adopt, answer, self.results))

    def _adopt(self, array: Array, result: Sketch | dtypes.dtype) -> Tensor:
        if not isinstance(result, Sketch):
            result = sketch_of(array.shape, row_major(array.shape).stride, result, self.memory)
        return adopt(array, result)


class Fill(Plan):
    """`kernel(*arrays, out)` writes into `target`: one of the operands, or else a new tensor.

    A write is refused if its result would depend on the order in which elements are written. For that,
    `reads` says in what order the kernel reads its inputs (see `overlap.py`), and `shared_slots` says
    whether two elements of `target` may share a slot. `whole` is as in `Compute`.
    """

    def __init__(
        self,
        kernel: Kernel,
        target: Sketch,
        inputs: Sequence[Sketch] = (),
        *,
        whole: Collection[int] | None = None,
        reads: overlap.Reads = "in step",
        shared_slots: SharedSlots = "refused",
    ) -> None:
        common_memory(target, *inputs)
        self.target, self.reads = target, reads
        self.kernel, self.positions = _prepared(kernel, [*inputs, target]), [each.position for each in inputs]
        checked = overlap.without_repeats(target.layout) if shared_slots == "if expanded" else target.layout
        self.is_refused = (
            target.position >= 0 and shared_slots != "allowed" and overlap.overlaps_itself(checked)
        )
        if whole is not None and 0 not in target.stride and _is_large([target, *inputs], whole):
            self.kernel = blocks.filling(self.kernel, whole)

    def run(self, operands: Operands) -> Any:
        arrays = _arrays(operands, self.positions)
        if self.target.position < 0:
            target = allocate(self.target)
            quiet().run(self.kernel, *arrays, target._array)
            return target
        target = operands[self.target.position]
        storage, out = target._storage, target._array
        for place, position in enumerate(self.positions):
            source = operands[position]
            if source is target and self.reads == "in step":
                arrays[place] = out  # CuPy copies an input that overlaps `out`, unless it is the same object
            elif source is not arrays[place] and storage.meets(source._storage):  # not for a number
                is_same = overlap.check_source(target, source, self.reads)
                if is_same and self.reads == "to copy":
                    return target
                arrays[place] = out if is_same and self.reads == "in step" else arrays[place].copy()
        if self.is_refused:
            raise overlap.written_twice()
        storage.start_write()
        quiet().run(self.kernel, *arrays, out)
        return target


class Into(Plan):
    """The result of `plan`, copied into `targets`. They are resized to fit."""

    def __init__(self, plan: Plan, targets: Sequence[Sketch], *, casts: bool = False) -> None:
        self.plan, self.targets, self.casts, self.is_small = plan, targets, casts, plan.is_small

    def run(self, operands: Operands) -> Any:
        result, targets = self.plan.run(operands), [operands[each.position] for each in self.targets]
        results = [result] if isinstance(result, Tensor) else result
        if len(results) != len(targets):
            raise TypeError(f"argument 'out' must hold {len(results)} tensors, not {len(targets)}")
        pairs = list(zip(results, targets, strict=True))
        for source, target in pairs:
            common_memory(source._sketch, target._sketch)
            if source.dtype is not target.dtype and not (
                self.casts and dtypes.can_cast(source.dtype, target.dtype)
            ):
                raise RuntimeError(
                    f"Expected out tensor to have dtype {source.dtype}, but got {target.dtype} instead"
                )
            if sum(each is target for each in operands) > 1:  # an input keeps its shape
                check_fills(target._sketch, source._layout.shape)
            target._storage.start_write()
        for source, target in pairs:
            target._resize(source._layout).copy_(source)
        if isinstance(result, Tensor):
            return targets[0]
        return tuple(targets) if type(result) is tuple else result.held_in(targets)


def itself(input: Sketch) -> Plan:
    """The plan of an operation that has nothing to do."""
    return Call(itemgetter(input.position))


def uninitialised(result: Sketch) -> Fill:
    return Fill(lambda out: None, result)


def check_fills(target: Sketch, shape: Sequence[int]) -> None:
    if shape != target.shape:
        raise RuntimeError(
            f"output with shape {list(target.shape)} doesn't match the broadcast shape {list(shape)}"
        )


def _arrays(operands: Operands, positions: list[int]) -> list[Array]:
    arrays = []
    for position in positions:
        operand = operands[position]
        arrays.append(getattr(operand, "_array", operand))
    return arrays


def _prepared(kernel: Kernel, inputs: Sequence[Sketch]) -> Kernel:
    """`kernel`, after the casts and the moves that its inputs need."""
    steps = [each.prepare or (lambda array: array) for each in inputs]
    if not any(each.prepare for each in inputs):
        return kernel
    if len(steps) == 1:
        return lambda a: kernel(steps[0](a))
    if len(steps) == 2:
        first, second = steps
        return lambda a, b: kernel(first(a), second(b))
    return lambda *arrays: kernel(*map(call, steps, arrays))


def _is_large(sketches: Sequence[Sketch], whole: Collection[int]) -> bool:
    """A GPU shares out its work by itself."""
    nbytes = max(each.numel * each.dtype.itemsize for each in sketches)
    can_be_cut = sketches[0].memory is HOST and len(whole) < max(each.ndim for each in sketches)
    return can_be_cut and blocks.count(nbytes, whole) > 1
