"""From a link to a first result: lesson 5's first picture, beside a plain JupyterLite that imports NumPy."""

import json
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

import nbformat

from tensorkit.course import NOTEBOOKS

from ..site.web import Student, hosting
from .timing import TURNS


def _build_plain(folder, scratch):
    """JupyterLite's own notebook page and its own way to start, on the same packages as ours, and Jedi."""
    from tensorkit.course.site import runtime
    from tensorkit.course.site.tools import run_module

    pyodide = scratch / "static" / "pyodide"
    pyodide.mkdir(parents=True)
    distribution = runtime.download_runtime(pyodide, scratch)
    wheels = runtime.download_wheels(distribution, scratch)
    jedi = [f"{name}=={distribution['packages'][name]['version']}" for name in ("jedi", "parso")]
    run_module("pip", "download", "--no-deps", "--dest=jedi", *jedi, folder=scratch)
    packages = runtime.add_wheels([*wheels, *scratch.glob("jedi/*")], pyodide)
    (jedi_wheel,) = pyodide.glob("jedi-*.whl")
    packages["jedi"] = distribution["packages"]["jedi"] | {"file_name": jedi_wheel.name, "sha256": ""}
    for name, entry in packages.items():
        known = distribution["packages"].get(name, {"imports": [], "depends": []})
        needs = [each.replace("_", "-") for each in known["depends"]]
        entry |= {"imports": known["imports"], "depends": [each for each in needs if each in packages]}
    packages["ipython"]["depends"].append("ipython-pygments-lexers")
    (pyodide / runtime.LOCK_FILE).write_text(
        json.dumps(distribution | {"packages": packages}), encoding="utf-8"
    )

    (scratch / "files").mkdir()
    cell = nbformat.v4.new_code_cell("import numpy\nnumpy.arange(6)")
    kernel = {"name": "python", "display_name": "Python", "language": "python"}
    nbformat.write(
        nbformat.v4.new_notebook(cells=[cell], metadata={"kernelspec": kernel}), scratch / "files/a.ipynb"
    )
    extension = Path(sys.prefix, "share/jupyter/labextensions/@jupyterlite/pyodide-kernel-extension")
    options = {"ignore_sys_prefix": True, "federated_extensions": [str(extension)], "output_dir": "output"}
    (scratch / "jupyter_lite_config.json").write_text(
        json.dumps({"LiteBuildConfig": options}), encoding="utf-8"
    )
    run_module("jupyterlite_core", "build", folder=scratch)
    shutil.move(scratch / "output", folder)


def _ours(student, address):
    student.page.goto(f"{address}ours/ko/05_views/", wait_until="domcontentloaded")
    for number in (0, 1):
        student.page.locator("#preview .run").nth(number).click()
    student.page.wait_for_function("() => document.querySelector('.tk-canvas svg')")


def _plain(student, address):
    student.page.goto(f"{address}plain/notebooks/index.html?path=a.ipynb")
    student.page.wait_for_function(
        "() => document.querySelector('.jp-NotebookKernelLogo img')"
    )  # it has a session
    student.page.locator(".cm-content").first.click()
    student.page.keyboard.press("Control+Enter")
    student.page.wait_for_function(
        "() => document.querySelector('.jp-OutputArea-output')?.innerText.includes('[0, 1')"
    )


def _visits(chromium, host, visit):
    """Seconds and megabytes of a first visit, and of a second one after the browser was closed."""
    figures = []
    with tempfile.TemporaryDirectory() as profile:
        for _visit in range(2):
            with Student(chromium, profile) as student:
                host.sent.clear()
                start = time.perf_counter()
                visit(student, host.address)
                figures += [time.perf_counter() - start, sum(size for _path, size in host.sent) / 1e6]
                if visit is _ours:
                    student.wait_until_kept_for_offline()
    return figures


def site():
    from playwright.sync_api import sync_playwright

    from tensorkit.course.site.building import build_site

    with tempfile.TemporaryDirectory() as name:
        root = Path(name, "host")
        start = time.perf_counter()
        build_site(root / "ours", NOTEBOOKS, [])
        print(f"== tensorkit site: built in {time.perf_counter() - start:.0f} s")
        _build_plain(root / "plain", Path(name))
        with sync_playwright() as playwright, hosting(root) as host:
            # The first turn is dropped: the host compresses each file in it.
            turns = [
                [_visits(playwright.chromium, host, each) for each in (_ours, _plain)]
                for _ in range(1 + TURNS)
            ][1:]
    own, plain = ([*map(statistics.median, zip(*each, strict=True))] for each in zip(*turns, strict=True))
    for title, at in (("first", 0), ("second", 2)):
        print(
            f"== {title} visit: {own[at]:.1f} s and {own[at + 1]:.3f} MB, against {plain[at]:.1f} s and "
            f"{plain[at + 1]:.3f} MB for plain JupyterLite: {own[at] / plain[at]:.2f}x its time"
        )
