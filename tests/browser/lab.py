"""Real JupyterLab, started by the real launcher, in Chromium."""

import contextlib
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time

import nbformat

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]


def find_chromium():
    return next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)


@contextlib.contextmanager
def server(parent, language, user_config=None, launcher=None):
    """Yields the address that the launcher prints. Jupyter's own folders are empty ones under `parent`."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    folders = {f"JUPYTER_{name.upper()}_DIR": parent / name for name in ("config", "data", "runtime")}
    (parent / "config").mkdir(exist_ok=True)
    (parent / "config" / "jupyter_server_config.json").write_text(
        json.dumps(user_config or {}), encoding="utf-8"
    )
    launcher = launcher or ["tensorkit", "lab", str(parent / "내 수업"), "--lang", language, "--"]
    command = [sys.executable, "-m", *launcher]
    command += ["--no-browser", f"--port={port}", "--expose-app-in-browser", "--allow-root"]
    environment = os.environ | {name: str(path) for name, path in folders.items()}
    log = parent / "log.txt"
    with log.open("wb") as output:
        process = subprocess.Popen(
            command, env=environment, stdout=output, stderr=output, stdin=subprocess.DEVNULL
        )
    try:
        deadline = time.monotonic() + 90
        while not (
            found := re.search(r"http://127\.0\.0\.1:\d+/\S*token=\w+", log.read_text(encoding="utf-8"))
        ):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text(encoding="utf-8")
            time.sleep(0.05)
        yield found[0]
    finally:
        process.terminate()
        process.wait(60)


class Lab:
    def __init__(self, browser, address, folder, **options):
        self.folder, self.requests, self.errors = folder, [], []
        self.page = browser.new_page(viewport={"width": 1280, "height": 900}, **options)
        self.page.set_default_timeout(60_000)
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or ""))
        self.page.goto(address)
        self.page.wait_for_function("window.jupyterapp?.shell.currentWidget?.context?.isReady")
        self.page.evaluate("window.jupyterapp.restored.then(() => null)")

    def command(self, name, **arguments):
        self.page.evaluate(
            "([name, args]) => window.jupyterapp.commands.execute(name, args).then(() => null)",
            [name, arguments],
        )

    def open(self, name):
        self.command("docmanager:open", path=name)
        self.page.wait_for_function(
            """name => {
                const panel = window.jupyterapp.shell.currentWidget;
                return panel.context?.path === name && panel.sessionContext.session?.kernel?.status === "idle";
            }""",
            arg=name,
        )

    def run_new(self, name, *sources):
        cells = [nbformat.v4.new_code_cell(each) for each in sources]
        metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), self.folder / name)
        self.open(name)
        self.command("notebook:run-all-cells")

    @property
    def notebook(self):
        return self.page.locator(f"#{self.page.evaluate('window.jupyterapp.shell.currentWidget.id')}")

    def cell(self, containing):
        # JupyterLab keeps only the cells near the window on the page.
        self.page.evaluate(
            """async (text) => {
                const notebook = window.jupyterapp.shell.currentWidget.content;
                const cell = notebook.widgets.find(({ model }) => model.type === "code" && model.sharedModel.source.includes(text));
                if (cell && !cell.inViewport) await notebook.scrollToCell(cell, "start");
            }""",
            containing,
        )
        found = self.notebook.locator(".jp-CodeCell", has_text=containing).first
        found.scroll_into_view_if_needed()
        return found
