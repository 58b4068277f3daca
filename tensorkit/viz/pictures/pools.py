"""The pooling picture: a window on the input, the output that it makes, and the size formula."""

from __future__ import annotations

import inspect
import math
from functools import partial
from itertools import product
from typing import Any

from ...adapter import Facts, Index, facts_of, library_of
from ...arguments import integers
from ...core.layout import row_major
from ...i18n import _
from ...ops.pooling import sliding_windows
from ...ops.windows import Sliding
from ..draw.grid import Positions, Visible, around, element_name, grid, unravel
from ..draw.numbers import Labels
from ..draw.scene import NOTHING, Cell, Drawing, Scene, Span, Spot, arrow, code, column, flow, space, words
from ..draw.style import axis, cell_style, tint
from ..draw.subjects import Subject, description, heading, subjects, tensor_of
from ..widget.picture import Explorer, dropdown, slider, tick_box

_LAYERS = {("max", 1): "MaxPool1d", ("max", 2): "MaxPool2d", ("avg", 1): "AvgPool1d", ("avg", 2): "AvgPool2d"}
_SETTINGS = {"dilation": 1, "count_include_pad": True, "divisor_override": None}  # what only some layers have
_SLIDER_RANGES = {"kernel_size": (1, 7), "stride": (1, 7), "padding": (0, 3), "dilation": (1, 4)}
_MOST_DRAWN = {1: 16, 2: 9}  # positions along each axis, in a 1-d and in a 2-d pool
_MOST_LISTED = 9


def show_pool(layer: Any, input: Any) -> Explorer:
    """Draw a 1-d or 2-d pooling layer at work on the first channel: `show_pool(nn.MaxPool1d(2), x)`.

    The controls step the window and change the settings. The layer itself is not changed.
    """
    makers = getattr(library_of(layer), "nn", None)
    found = [key for key, name in _LAYERS.items() if type(layer) is getattr(makers, name, None)]
    if not found:
        names = ", ".join(_LAYERS.values())
        raise TypeError(_("The first argument must be one of these layers: {names}").format(names=names))
    first_mode, dims = found[0]
    (given,) = subjects((input,), {})
    library = library_of(tensor_of(given))
    settings = _SETTINGS | vars(layer) | {"return_indices": False}
    window = slider(_("window"), 0, 0, 0)
    mode = dropdown(_("operation"), [(_("maximum"), "max"), (_("average"), "avg")], first_mode)
    controls = {
        name: slider(name, integers(settings[name], name)[0], least, most)
        for name, (least, most) in _SLIDER_RANGES.items()
    }
    controls["ceil_mode"] = tick_box("ceil_mode", settings["ceil_mode"])
    for name, control in controls.items():
        control.observe(lambda change, name=name: settings.update({name: change.new}), "value")

    def draw() -> Drawing:
        controls["dilation"].disabled = mode.value == "avg"  # average pooling has no dilation
        x, kind = given.facts(), getattr(library.nn, _LAYERS[mode.value, dims])
        accepted = inspect.signature(kind).parameters.keys() - ({"divisor_override"} if dims == 1 else set())
        current = kind(**{name: settings[name] for name in accepted})
        _end_sliders(controls, min(x.shape[-dims:], default=1))
        geometry = current.kernel_size, current.stride, current.padding, getattr(current, "dilation", 1)
        windows = sliding_windows(tuple(x.shape), dims, *geometry, current.ceil_mode)
        window.max = math.prod(each.outputs for each in windows) - 1
        return _draw(given, current, mode.value, windows, window)

    return Explorer(draw, [window, *controls.values(), mode])


def _end_sliders(controls: dict[str, Any], length: int) -> None:
    """Each ends one step past what the layer takes, so that the limit can be met, and explained."""
    kernel, room = controls["kernel_size"].value, length + 2 * controls["padding"].value
    limits = {"kernel_size": room, "padding": kernel // 2, "dilation": (room - 1) // max(1, kernel - 1)}
    for name, limit in limits.items():
        least, most = _SLIDER_RANGES[name]
        controls[name].max = max(least + 1, controls[name].value, min(most, limit + 1))


def _visible(positions: list[Positions]) -> Visible:
    rows = positions[0] if len(positions) == 2 else [0]
    return Visible(len(positions), [()], rows, positions[-1])


def _outputs_at(layer: Any, channel: Any, windows: tuple[Sliding, ...], indices: list[Index]) -> list[Any]:
    """The real layer's results, computed on no more of the input than these outputs need."""
    # Start a few windows early, so that the padding around the crop is in none of the wanted ones.
    skipped = [
        max(0, first - math.ceil(w.padding / w.stride)) for first, w in zip(indices[0], windows, strict=True)
    ]
    crop = [
        slice(skip * w.stride, last * w.stride + w.reach)
        for skip, last, w in zip(skipped, indices[-1], windows, strict=True)
    ]
    pooled = layer(channel[(None, *crop)])[0]
    return facts_of(pooled).values_at(
        [tuple(i - skip for i, skip in zip(index, skipped, strict=True)) for index in indices]
    )


class _Channel:
    """The part of one input channel that is drawn: the surroundings of the current window."""

    def __init__(
        self,
        x: Facts,
        layer: Any,
        mode: str,
        windows: tuple[Sliding, ...],
        current: Index,
        outputs: list[Any],
    ) -> None:
        self.layer = layer
        self.mode = mode
        self.windows = windows
        self.positions = [
            around(w.padded_window(i).start, -w.padding, w.length + w.padding, _MOST_DRAWN[x.ndim])
            for w, i in zip(windows, current, strict=True)
        ]
        self.shown = _visible(self.positions)
        inside = [
            index
            for index in self.shown.indices()
            if all(0 <= i < size for i, size in zip(index, x.shape, strict=True))
        ]
        self.values = x.values_by_index(inside)  # all the rest is padding
        self.label = Labels(self.values.values(), outputs)

    def text(self, index: Index) -> str:
        if index in self.values:
            return self.label(self.values[index])
        if self.mode == "max":
            return "-inf"
        return "0" if self.layer.count_include_pad else ""

    def _spans(self, output: Index) -> list[range]:
        return [w.padded_window(i) for w, i in zip(self.windows, output, strict=True)]

    def members(self, output: Index) -> list[Index]:
        """The drawn inputs in the window of this output."""
        drawn = [
            [p for p in positions if p is not None and p in span]
            for positions, span in zip(self.positions, self._spans(output), strict=True)
        ]
        return list(product(*drawn))

    def calculation(self, output: Index) -> str:
        """Such as "max(1, 5)". The terms are listed only if they are few, and all are drawn."""
        members = self.members(output)
        terms = "…"
        if len(members) == math.prod(map(len, self._spans(output))) <= _MOST_LISTED:
            terms = ", ".join(filter(None, map(self.text, members)))
        if self.mode == "max":
            return f"max({terms})"
        if getattr(self.layer, "divisor_override", None) is None:
            return f"mean({terms})"
        return f"sum({terms}) / {self.layer.divisor_override}"

    def cells(self, name: str, leading: Index, current: Index) -> dict[Index, Cell]:
        chosen = set(self.members(current))
        cells = {}
        for index in self.shown.indices():
            is_padding = index not in self.values
            style = cell_style(tint(0), is_chosen=index in chosen, is_ghost=is_padding)
            marks = (f"in{index}",)
            says = (Span(_("padding")),) if is_padding else element_name(name, leading + index)
            cells[index] = Cell(self.text(index), style, spot=Spot(marks, marks, says))
        return cells


def _draw(given: Subject, layer: Any, mode: str, windows: tuple[Sliding, ...], window_slider: Any) -> Drawing:
    x = given.facts()
    if 0 in x.shape:
        return Drawing(heading(given.name, x), description(given.name, x))
    dims = len(windows)
    leading = (0,) * (x.ndim - dims)  # the index of the first channel
    channel = tensor_of(given)[leading]
    out_shape = tuple(each.outputs for each in windows)
    current = unravel(window_slider.value, out_shape)
    outputs = _visible(
        [around(i, 0, size, _MOST_DRAWN[dims]) for i, size in zip(current, out_shape, strict=True)]
    )

    indices = outputs.indices()
    pooled = _outputs_at(layer, channel, windows, indices)
    inputs = _Channel(facts_of(channel), layer, mode, windows, current, pooled)
    output_cells, workings = {}, {}
    for index, value in zip(indices, map(inputs.label, pooled), strict=True):
        working = Span(f" = {inputs.calculation(index)} = {value}")
        workings[index] = (*element_name("out", leading + index), working)
        mark = f"out{index}"
        lights = (mark, *(f"in{member}" for member in inputs.members(index)))
        move_here = partial(setattr, window_slider, "value", row_major(out_shape).slot(index))
        spot = Spot((mark,), lights, workings[index], click=move_here)
        output_cells[index] = Cell(value, cell_style(tint(1), is_chosen=index == current), spot=spot)

    output_shape = (*x.shape[:-dims], *out_shape)
    only_first = (
        words(_("Only the first channel is drawn."), "muted")
        if channel.numel() < math.prod(x.shape)
        else NOTHING
    )
    grids = [
        column(
            heading(given.name, x),
            grid(inputs.shown, inputs.cells(given.name, leading, current), len(leading)),
        ),
        column(space(height=72), arrow()),
        column(heading("out", x.seen_as(row_major(output_shape))), grid(outputs, output_cells, len(leading))),
    ]
    scene = column(
        code(repr(layer), size=13, style="muted"),
        flow(grids, gap=18, centred=True),
        only_first,
        code(*workings[current]),
        _size_formula(windows, len(leading)),
        gap=12,
    )
    sentence = _("{layer} turns shape {before} into shape {after}.").format(
        layer=layer, before=x.shape, after=output_shape
    )
    return Drawing(
        scene, sentence, _("Point at an output to see its window. Click it to move the window there.")
    )


def _size_formula(windows: tuple[Sliding, ...], first_axis: int) -> Scene:
    rounding = "ceil" if windows[0].ceil_mode else "floor"
    dilated = any(each.dilation > 1 for each in windows)
    width = "(dilation*(kernel_size - 1) + 1)" if dilated else "kernel_size"
    lines = [
        words(_("Output size"), "bold"),
        code(f"{rounding}((size + 2*padding - {width}) / stride) + 1", style="muted"),
    ]
    for dim, w in enumerate(windows, first_axis):
        width = f"({w.dilation}*({w.kernel} - 1) + 1)" if dilated else str(w.kernel)
        plain = getattr(math, rounding)((w.length + 2 * w.padding - w.reach) / w.stride) + 1
        filled = f" + 2*{w.padding} - {width}) / {w.stride}) + 1 = "
        size, outputs = (Span(str(each), f"{axis(dim)} bold") for each in (w.length, plain))
        lines.append(code(f"{rounding}((", size, filled, outputs))
        if plain != w.outputs:
            note = _("The last window would start past the input, so it is dropped. Size: {size}")
            lines.append(words(note.format(size=w.outputs), axis(dim)))
    return column(*lines, gap=0)
