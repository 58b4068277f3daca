"""From typing the command to a lesson whose kernel is ready, beside plain JupyterLab on the same notebook."""

import shutil
import statistics
import tempfile
import time
from pathlib import Path

from tensorkit.course import NOTEBOOKS, START_PAGE

from ..browser.lab import QUIET, Lab, find_chromium, server
from .timing import TURNS

NOTEBOOK = f"{START_PAGE}.ipynb"


def _until_usable(browser, *, is_plain):
    """Each launch is a first one: a new folder, and a browser with nothing cached."""
    with tempfile.TemporaryDirectory() as name:
        parent, launcher = Path(name), None
        if is_plain:
            folder = shutil.copytree(NOTEBOOKS / "ko", parent / "lessons")
            launcher = [
                "jupyterlab",
                f"--notebook-dir={folder}",
                f"--LabApp.default_url=/lab/tree/{NOTEBOOK}",
            ]
        start = time.perf_counter()
        with server(parent, "ko", launcher=launcher) as address:
            opened = Lab(browser, address, parent)
            opened.open(NOTEBOOK)
            elapsed = time.perf_counter() - start
            opened.page.close()
    return elapsed


def lab():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        turns = [[_until_usable(browser, is_plain=each) for each in (False, True)] for _ in range(TURNS)]
    own, plain = map(statistics.median, zip(*turns, strict=True))
    print(f"== tensorkit lab: {own:.2f} s, against {plain:.2f} s for plain JupyterLab\n")
