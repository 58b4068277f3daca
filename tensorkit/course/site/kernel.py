"""An IPython extension that the site's kernel loads as it starts. It runs only in the browser."""

from __future__ import annotations

import time
from importlib import import_module
from typing import Any

from ...i18n import _
from ..student import resuming

_OPTIONAL = ("matplotlib", "PIL", "ml_dtypes")

_MOST_TEXT = 200_000  # characters from one cell
_COST_OF_A_WRITE = 100  # in characters: the page redraws for each
_TAIL = 2_000  # characters
_FREE_MESSAGES = 300  # pictures and widgets from one cell, before they are slowed down
_PAUSE = 0.05  # seconds


class OutputLimit:
    """Keeps an endless loop from flooding the page, which could then not even take a click on Stop."""

    def __init__(self, stdout: Any, stderr: Any) -> None:
        self._write = stdout.write
        self._spent = self._messages = 0
        self._tail = ""
        for stream in (stdout, stderr):
            stream.write = self._limited(stream.write)

    def _limited(self, write: Any) -> Any:
        def limited(text: str) -> int:
            room = _MOST_TEXT - self._spent
            self._spent += len(text) + _COST_OF_A_WRITE
            if room > 0:
                write(text[:room])
                if self._spent >= _MOST_TEXT:
                    notice = _("This cell prints a lot. The rest is left out, apart from its last lines.")
                    self._write(f"\n[… {notice} …]\n")
            self._tail = (self._tail + text[max(room, 0) :])[-_TAIL:]
            return len(text)

        return limited

    def slowed(self, send: Any) -> Any:
        def slowly(*args: Any, **kwargs: Any) -> Any:
            self._messages += 1
            if self._messages > _FREE_MESSAGES:
                time.sleep(_PAUSE)
            return send(*args, **kwargs)

        return slowly

    def finish_cell(self, _result: object = None) -> None:
        if self._tail:
            self._write(self._tail)
        self._spent = self._messages = 0
        self._tail = ""


def _on_missing_module(shell: Any, kind: Any, error: Any, trace: Any, tb_offset: int | None = None) -> None:
    """A plot that can't be drawn is not the student's mistake, and must not stop the cells after it."""
    name = (error.name or "").partition(".")[0]
    if name == "matplotlib":
        print(_("No plot is drawn, because matplotlib can't be loaded on this site. You can go on."))
        return
    if name in _OPTIONAL:
        error.add_note(_("This needs {package}, which can't be loaded on this site.").format(package=name))
    shell.showtraceback((kind, error, trace), tb_offset=tb_offset)


def load_ipython_extension(shell: Any) -> None:
    lite = import_module("pyodide_kernel")
    limit = OutputLimit(lite.stdout_stream, lite.stderr_stream)
    shell.display_pub.publish = limit.slowed(shell.display_pub.publish)
    lite.comm.Comm.open = limit.slowed(lite.comm.Comm.open)
    shell.events.register("post_run_cell", limit.finish_cell)
    shell.set_custom_exc((ModuleNotFoundError,), _on_missing_module)
    shell.Completer.use_jedi = False
    resuming.load_ipython_extension(shell)
    import_module("tensorkit.viz")  # while the student is still reading
