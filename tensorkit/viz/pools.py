"""The pooling picture: a window on the input, the output that it makes, and the size formula."""

from __future__ import annotations

import math
from functools import partial
from itertools import product
from typing import TYPE_CHECKING, Any

from .. import nn
from ..arguments import integers
from ..i18n import _
from ..ops.pooling import sliding_windows
from ..ops.windows import Sliding
from .grid import Index, Visible, around, element_name, grid, short, unravel, values_at
from .scene import NOTHING, Cell, Drawing, Scene, Span, Spot, arrow, code, column, flow, words
from .style import axis, tint
from .subjects import Subject, placeholder, subjects, tensor_of
from .widget import Explorer, choice, slider, tick_box

if TYPE_CHECKING:
    from .._tensor import Tensor

_LAYERS: dict[tuple[str, int], Any] = {
    ("max", 1): nn.MaxPool1d,
    ("max", 2): nn.MaxPool2d,
    ("avg", 1): nn.AvgPool1d,
    ("avg", 2): nn.AvgPool2d,
}
_MOST_LISTED = 9


def show_pool(layer: Any, input: Tensor) -> Explorer:
    """Draw a 1-d or 2-d pooling layer at work on the first channel: `show_pool(nn.MaxPool1d(2), x)`.

    The controls step the window and change the settings. The layer itself is not changed.
    """
    found = [key for key, kind in _LAYERS.items() if type(layer) is kind]
    if not found:
        raise TypeError(
            _("The first argument must be one of these layers: {names}").format(
                names=", ".join(k.__name__ for k in _LAYERS.values())
            )
        )
    (given,), (first_mode, dims) = subjects((input,), {}), found[0]
    settings = {"dilation": 1} | vars(layer)
    window = slider(_("window"), 0, 0, 0)
    mode = choice(_("operation"), [(_("maximum"), "max"), (_("average"), "avg")], first_mode)
    controls = {
        name: slider(name, integers(settings[name], name)[0], least, most)
        for name, least, most in [
            ("kernel_size", 1, 7),
            ("stride", 1, 7),
            ("padding", 0, 3),
            ("dilation", 1, 4),
        ]
    }
    controls["ceil_mode"] = tick_box("ceil_mode", settings["ceil_mode"])
    for name, control in controls.items():
        control.observe(lambda change, name=name: settings.update({name: change.new}), "value")

    def draw() -> Drawing:
        controls["dilation"].disabled = mode.value == "avg"  # average pooling has no dilation
        kind = _LAYERS[mode.value, dims]
        accepted = vars(kind(1)).keys() - {"return_indices"}
        current = kind(**{name: value for name, value in settings.items() if name in accepted})
        geometry = current.kernel_size, current.stride, current.padding, getattr(current, "dilation", 1)
        windows = sliding_windows(tensor_of(given), dims, *geometry, current.ceil_mode)
        window.max = math.prod(each.outputs for each in windows) - 1
        return _draw(given, current, mode.value, windows, window)

    return Explorer(draw, [window, *controls.values(), mode])


def _visible(windows: list[Sliding], positions: list[Any]) -> Visible:
    return Visible(len(windows), [()], positions[0] if len(windows) == 2 else [0], positions[-1])


def _outputs_at(layer: Any, channel: Tensor, windows: list[Sliding], indices: list[Index]) -> list[Any]:
    """The real layer's results, computed on no more of the input than these outputs need."""
    skipped = [
        max(0, first - math.ceil(w.padding / w.stride)) for first, w in zip(indices[0], windows, strict=True)
    ]
    crop = [
        slice(skip * w.stride, last * w.stride + w.reach)
        for skip, last, w in zip(skipped, indices[-1], windows, strict=True)
    ]
    pooled = layer(channel[(None, *crop)])[0]
    return values_at(
        pooled, [tuple(i - skip for i, skip in zip(index, skipped, strict=True)) for index in indices]
    )


def _draw(given: Subject, layer: Any, mode: str, windows: list[Sliding], step: Any) -> Drawing:
    dims, x = len(windows), given.tensor
    if not x.numel():
        return Drawing(given.heading(), given.description())
    leading = (0,) * (x.ndim - dims)
    channel, out_shape = x[leading], tuple(each.outputs for each in windows)
    current, most = unravel(step.value, out_shape), 16 if dims == 1 else 9
    current_window = [each.padded_window(output) for each, output in zip(windows, current, strict=True)]

    inputs = _visible(
        windows,
        [
            around(span.start, -w.padding, w.length + w.padding, most)
            for w, span in zip(windows, current_window, strict=True)
        ],
    )
    inside = [
        index
        for index in inputs.indices()
        if all(0 <= i < w.length for i, w in zip(index, windows, strict=True))
    ]
    texts = dict(zip(inside, map(short, values_at(channel, inside)), strict=True))
    skips_padding = mode == "avg" and not layer.count_include_pad
    padding = "-inf" if mode == "max" else "" if skips_padding else "0"

    def members(output: Index) -> tuple[list[Index], int]:
        """The drawn inputs in a window, and how many it has in all."""
        spans = [each.padded_window(i) for each, i in zip(windows, output, strict=True)]
        drawn = [
            [p for p in positions if p is not None and p in span]
            for positions, span in zip((inputs.rows, inputs.columns)[-dims:], spans, strict=True)
        ]
        return list(product(*drawn)), math.prod(map(len, spans))

    def calculation(output: Index, value: Any) -> str:
        listed, count = members(output)
        terms = [text for index in listed if (text := texts.get(index, padding))]
        name = "max" if mode == "max" else "mean" if layer.divisor_override is None else "sum"
        divisor = "" if name != "sum" else f" / {layer.divisor_override}"
        inside = ", ".join(terms) if len(listed) == count <= _MOST_LISTED else "…"
        return f"{name}({inside}){divisor} = {short(value)}"

    outputs = _visible(
        windows, [around(i, 0, size, most) for i, size in zip(current, out_shape, strict=True)]
    )
    results = dict(
        zip(outputs.indices(), _outputs_at(layer, channel, windows, outputs.indices()), strict=True)
    )
    output_cells = {}
    for index, value in results.items():
        position = sum(i * stride for i, stride in zip(index, (out_shape[-1], 1)[-dims:], strict=True))
        says = (*element_name("out", leading + index), Span(f" = {calculation(index, value)}"))
        lights = (f"out{index}", *(f"in{member}" for member in members(index)[0]))
        spot = Spot(lights[:1], lights, says, click=partial(setattr, step, "value", position))
        output_cells[index] = Cell(short(value), "chosen" if index == current else tint(1), spot=spot)
    input_cells, chosen = {}, set(members(current)[0])
    for index in inputs.indices():
        style = ("" if index in texts else "ghost ") + (
            "chosen" if index in chosen else tint(0) if index in texts else ""
        )
        says = element_name(given.name, leading + index) if index in texts else (Span(_("padding")),)
        input_cells[index] = Cell(
            texts.get(index, padding), style.strip(), spot=Spot((f"in{index}",), (f"in{index}",), says)
        )

    output_shape = (*x.shape[:-dims], *out_shape)
    result = placeholder("out", output_shape, x)
    only_first = (
        words(_("Only the first channel is drawn."), "muted") if channel.numel() < x.numel() else NOTHING
    )
    grids = [
        column(given.heading(), grid(inputs, input_cells, len(leading))),
        column(Scene(0, 72), arrow()),
        column(result.heading(), grid(outputs, output_cells, len(leading))),
    ]
    worked = code(*element_name("out", leading + current), f" = {calculation(current, results[current])}")
    scene = column(
        code(repr(layer), size=13, style="muted"),
        flow(grids, gap=18, centred=True),
        only_first,
        worked,
        _size_formula(windows, len(leading)),
        gap=12,
    )
    description = _("{layer} turns shape {before} into shape {after}.").format(
        layer=layer, before=tuple(x.shape), after=output_shape
    )
    return Drawing(
        scene, description, _("Point at an output to see its window. Click it to move the window there.")
    )


def _size_formula(windows: list[Sliding], first_axis: int) -> Scene:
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
        lines.append(
            code(
                f"{rounding}((",
                Span(str(w.length), f"{axis(dim)} bold"),
                filled,
                Span(str(plain), f"{axis(dim)} bold"),
            )
        )
        if plain != w.outputs:
            note = _("The last window would start past the input, so it is dropped. Size: {size}")
            lines.append(words(note.format(size=w.outputs), axis(dim)))
    return column(*lines, gap=0)
