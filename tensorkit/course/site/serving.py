"""`tensorkit site --serve`: a look at the site, from this computer only."""

from __future__ import annotations

import contextlib
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from ...i18n import _

_PORT = 8000  # always the same, because the browser keeps work for each address


class Handler(SimpleHTTPRequestHandler):
    # Windows' registry may call a script plain text, and a browser then refuses to run it.
    extensions_map = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}  # noqa: RUF012

    def log_message(self, *_details: Any) -> None:
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 128  # a page asks for a hundred files at once


def serve(folder: Path) -> None:
    handler = partial(Handler, directory=str(folder))
    try:
        server = Server(("127.0.0.1", _PORT), handler)
    except OSError:  # another program has that port
        server = Server(("127.0.0.1", 0), handler)
    address = f"http://127.0.0.1:{server.server_port}/"
    print(_("Open {address} in a browser. To stop, press Ctrl+C.").format(address=address), flush=True)
    with server, contextlib.suppress(KeyboardInterrupt):
        server.serve_forever()
