"""Pictures as widgets: live while a kernel runs, and a plain image in a stored notebook."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import anywidget
import ipywidgets
import traitlets
from IPython.core.getipython import get_ipython

from ...errors import in_full
from ...i18n import _, get_language
from ...stored import WIDGET_VIEW
from ..draw.scene import Drawing
from ..draw.style import live_stylesheet
from ..draw.svg import FULL_WIDTH, as_image, as_text, render

_HERE = Path(__file__).parent
_LEAST_ROOM = 240  # pixels
_MOST_KEPT_OUTSIDE_CELLS = 50  # a picture with controls counts twice


class Picture(anywidget.AnyWidget):
    """A picture. `svg` is its text, and `save(path)` writes that to a file."""

    _esm = (_HERE / "widget.js").read_text(encoding="utf-8")
    _css = (_HERE / "widget.css").read_text(encoding="utf-8") + live_stylesheet()

    frame = traitlets.Dict().tag(sync=True)  # everything that the browser shows, sent as one message
    message = traitlets.Unicode().tag(sync=True)
    is_stale = traitlets.Bool().tag(sync=True)  # whether the controls ask for a picture that can't be drawn

    _ipython_display_ = None  # ipywidgets 7 would show the widget by itself, and leave out the still

    def __init__(self, draw: Callable[[], Drawing]) -> None:
        self._draw, self._drawing, self._room = draw, draw(), FULL_WIDTH
        super().__init__(frame=self._new_frame())
        self.on_msg(self._receive)
        close_with_its_cell(self)

    @property
    def svg(self) -> str:
        return str(self.frame["svg"])

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the picture to an SVG file."""
        if Path(path).suffix.lower() != ".svg":
            raise ValueError(_("A picture is saved as SVG, so the file name must end in .svg"))
        Path(path).write_text(self.svg, encoding="utf-8")

    def redraw(self, change: Callable[[], None] = lambda: None) -> None:
        """Make a change and draw again. After a mistake the last picture stays, with a message."""
        is_changed, message = False, ""
        try:
            change()
            is_changed = True
            self._drawing = self._draw()
        except (ArithmeticError, LookupError, RuntimeError, SyntaxError, TypeError, ValueError) as error:
            message = in_full(error)
        with self.hold_sync():
            self.message, self.is_stale = message, is_changed and bool(message)
            self.frame = self._new_frame()

    def _new_frame(self) -> dict[str, Any]:
        svg, self._spots = render(self._drawing, self._room)
        return {
            "svg": svg,
            "spots": [
                [spot.marks, spot.lights, spot.says, spot.exact if spot.edit else "", bool(spot.click)]
                for spot in self._spots
            ],
            "description": self._drawing.description,
            "prompt": self._drawing.prompt,
            "language": get_language(),
            "room": self._room,
            "fullRoom": FULL_WIDTH,
            "ended": _("Python was restarted, so this picture no longer answers. Run this cell again."),
            "noAnswer": _("Python doesn't answer. If no cell is running, run this cell again."),
        }

    def _receive(self, _widget: object, content: dict[str, Any], _buffers: object) -> None:
        def act() -> None:
            spot = self._spots[content["spot"]]
            if spot.edit and "typed" in content:
                spot.edit(content["typed"])
            elif spot.click:
                spot.click()

        if "spot" in content:
            self.redraw(act)
        elif "room" in content:  # the same drawing: by now, a later cell may have changed the tensors
            self._room = max(_LEAST_ROOM, min(FULL_WIDTH, int(content["room"])))
            self.frame = self._new_frame()
        self.send({})  # without an answer, the browser says that the picture is dead

    def still(self) -> dict[str, str]:
        """What a notebook stores."""
        caption = as_text(_("A still picture, from when the cell was run. Run the cell to use it."))
        image = as_image(self.svg, self._drawing.description)
        html = f'{image}<div class="tensorkit-still" style="font-size: 12px; color: #77818c">{caption}</div>'
        return {"text/html": html, "text/plain": repr(self)}

    def bundle_for(self, widget: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The widget and the still. anywidget's metadata tells Colab where to find the code that draws it."""
        data, metadata = super()._repr_mimebundle_() or ({}, {})
        return self.still() | {WIDGET_VIEW: data[WIDGET_VIEW] | {"model_id": widget.model_id}}, metadata

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        return self.bundle_for(self)

    def __repr__(self) -> str:
        return self._drawing.description


class Explorer(ipywidgets.VBox):  # type: ignore[misc]
    """A picture under the controls that change it. Like a picture, it has `svg` and `save(path)`."""

    _ipython_display_ = None

    def __init__(self, draw: Callable[[], Drawing], controls: Sequence[Any]) -> None:
        self.picture = Picture(draw)
        self.controls = controls
        self.save = self.picture.save
        for control in controls:
            control.observe(lambda _change: self.picture.redraw(), "value")
        bar = ipywidgets.HBox(controls).add_class("tk-controls")
        super().__init__([bar, self.picture], _dom_classes=["tk-explorer"])
        close_with_its_cell(self, bar, *controls)

    @property
    def svg(self) -> str:
        return self.picture.svg

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        return self.picture.bundle_for(self)

    def __repr__(self) -> str:
        return repr(self.picture)


def slider(label: str, value: int, least: int, most: int) -> Any:
    return ipywidgets.IntSlider(value, min(least, value), max(most, value), description=label)


def dropdown(label: str, options: Sequence[Any], value: Any) -> Any:
    return ipywidgets.Dropdown(options=options, value=value, description=label)


def tick_box(label: str, value: bool) -> Any:
    return ipywidgets.Checkbox(value, description=label, indent=False)


def text_box(label: str, value: str) -> Any:
    return ipywidgets.Text(value, description=label)


class _Opened(NamedTuple):
    run: str | None  # the id of the run of a cell that made these widgets
    widgets: tuple[Any, ...]


# By cell, oldest first. ipywidgets keeps every widget, and so its tensors, until it is closed.
_open_widgets: dict[str | None, list[_Opened]] = {}


def close_with_its_cell(*widgets: Any) -> None:
    """Close what an earlier run of this cell drew, now that it has left the screen."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    cell = request.get("metadata", {}).get("cellId")
    run = request.get("header", {}).get("msg_id")
    kept = _open_widgets.setdefault(cell, [])
    kept.append(_Opened(run, widgets))
    if cell:
        while kept[0].run != run:
            _close(kept.pop(0).widgets)
    elif len(kept) > _MOST_KEPT_OUTSIDE_CELLS:
        _close(kept.pop(0).widgets)


def _close(widgets: tuple[Any, ...]) -> None:
    for widget in widgets:
        for part in (getattr(widget, "style", None), widget.layout, widget):  # each is a widget of its own
            if part is not None:
                part.close()
