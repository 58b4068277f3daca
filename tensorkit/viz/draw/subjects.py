"""What a picture is asked to draw: named tensors and arrays."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any, NamedTuple

from ...adapter import Facts, facts_of, is_any_tensor, library_of
from ...errors import wrong_type
from ...i18n import _
from .grid import per_axis
from .scene import NOTHING, Scene, Span, code, column, row, table, words

if TYPE_CHECKING:
    pass

MOST_SUBJECTS = 12
_LONGEST_NAME = 40


class Subject(NamedTuple):
    name: str
    value: Any  # the student's tensor or NumPy array

    def facts(self) -> Facts:
        return facts_of(self.value, self.name)


def heading(name: str, x: Facts, *, with_strides: bool = False) -> Scene:
    """The name, the dtype, the device unless that is the CPU, and the layout."""
    shape, stride, offset = x.layout
    title = row(
        code(name, size=18, style="bold"),
        code(x.dtype, size=13, style="muted"),
        device_label(x),
        centred=True,
    )
    lines = [(_("shape"), per_axis(shape))]
    if with_strides:
        lines += [(_("strides"), per_axis(stride)), (_("offset"), (Span(str(offset), "bold"),))]
    return column(title, table((words(label, "muted"), code(*value)) for label, value in lines), gap=0)


def description(name: str, x: Facts, *, with_strides: bool = True) -> str:
    shape, stride, offset = x.layout
    if not with_strides:
        return _("{name}: shape {shape}.").format(name=f"{name} ({x.dtype_name})", shape=shape)
    text = _("{name}: shape {shape}, strides {stride}, offset {offset}.")
    return text.format(name=name, shape=shape, stride=stride, offset=offset)


def device_label(x: Facts) -> Scene:
    if x.is_simulated:
        return words(_("{device} (simulated)").format(device=x.device), "muted", size=13)
    return NOTHING if x.device == "cpu" else code(x.device, size=13, style="muted")


def shorten(text: str, most: int = _LONGEST_NAME, *, keep_lines: bool = False) -> str:
    if not keep_lines:
        text = " ".join(text[: 4 * most].split())  # cut roughly first, as the text may be huge
    return text if len(text) <= most else text[: most - 1] + "…"


def subjects(unnamed: tuple[object, ...], named: dict[str, object]) -> list[Subject]:
    """Call this straight from a public function: unnamed tensors take the names that its caller gave them."""
    if not 0 < len(unnamed) + len(named) <= MOST_SUBJECTS:
        raise ValueError(_("A picture needs from 1 to {most} tensors.").format(most=MOST_SUBJECTS))
    variables = sys._getframe(2).f_locals
    found = []
    for number, value in enumerate(unnamed, 1):
        names = (name for name, each in variables.items() if each is value and name[:1].isalpha())
        found.append((next(names, f"x{number}" if len(unnamed) > 1 else "x"), value))
    return [Subject(shorten(name), value) for name, value in [*found, *named.items()]]


def tensor_of(given: Subject) -> Any:
    """For pictures that run operations, which NumPy arrays do by other rules. It records no gradients."""
    if not is_any_tensor(given.value):
        raise wrong_type(given.name, "Tensor", given.value)
    given.facts()  # refuses what can't be drawn
    return given.value.detach()


def common_library(*tensors: Any) -> Any:
    library, *others = dict.fromkeys(map(library_of, tensors))
    if others:
        raise TypeError(_("One tensor is PyTorch's and one is tensorkit's. Make both with one library."))
    return library
