"""Making a picture, checking an exercise, and the delay from a control to the repaint."""

import statistics
import tempfile
from pathlib import Path

import tensorkit as tk
from tensorkit.adapter import library_of
from tensorkit.course.exercises import EXERCISES

from ..browser.lab import QUIET, Lab, find_chromium, server
from ..viz.test_pictures import PICTURES
from .timing import duration, seconds

INPUTS = {
    "3x4": lambda library: library.rand(3, 4),
    "10x299x299x3": lambda library: library.rand(10, 299, 299, 3),
    "expanded": lambda library: library.ones(1).expand(10**6, 10**6),
}
MORE = {
    "pool": lambda x: tk.show_pool(library_of(x).nn.MaxPool2d(2), x if x.ndim > 2 else x[None]),
    "bits": lambda x: tk.show_bits(0.1, library_of(x).float16, library_of(x).float32, library_of(x).float64),
}
INTERACT = """
import ipywidgets, matplotlib.pyplot as plt
@ipywidgets.interact(step=(0, 48))
def draw(step=0):
    plt.imshow(x[0].roll(step))
    plt.show()
"""
SAME_PICTURE = """
@ipywidgets.interact(window=(0, 48))
def both_grids(window=0):
    _, plots = plt.subplots(1, 2, figsize=(10, 4))
    for plot, values in zip(plots, (x[0], tk.nn.MaxPool2d(2, 1)(x)[0])):
        plot.imshow(values)
        for i, row in enumerate(values.tolist()):
            for j, value in enumerate(row):
                plot.text(j, i, f"{value:.2f}", ha="center")
    plots[0].add_patch(plt.Rectangle((window % 7 - 0.5, window // 7 - 0.5), 2, 2, fill=False))
    plt.show()
"""
# From a key press on the slider to the first frame after the new picture has arrived.
DELAY = """async (cell) => {
    const picture = () => cell.querySelector("svg.tk")?.innerHTML ?? cell.querySelector(".jp-RenderedImage img")?.src;
    const before = picture(), start = performance.now();
    cell.querySelector(".noUi-handle").dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
    do await new Promise(requestAnimationFrame); while (!picture() || picture() === before);
    return performance.now() - start;
}"""


def _time_pictures(name, draw, inputs):
    results = []
    for label, x in inputs.items():
        picture = draw(x)
        size = len(getattr(picture, "svg", picture))
        results.append(f"{label} {duration(seconds(lambda x=x: draw(x))[0])} {size // 1000:3} KB  ")
    print(f"{name:10}", *results)


def pictures():
    import torch
    import treescope

    for library in (tk, torch):
        print(f"== {library.__name__}'s tensors")
        inputs = {label: make(library) for label, make in INPUTS.items()}
        for name, draw in (PICTURES | MORE).items():
            _time_pictures(name, draw, inputs)
    _time_pictures(
        "treescope", lambda x: treescope.render_to_html(treescope.render_array(x, truncate=True)), inputs
    )
    checks = {
        name: seconds(
            lambda each=each: tk.check(each.id, each.solution if each.inputs else each.solution()),
            budget=0.02,
        )[0]
        for name, each in EXERCISES.items()
    }
    print(
        f"== check: median {duration(statistics.median(checks.values()))}, slowest {duration(max(checks.values()))}\n"
    )


def controls():
    from playwright.sync_api import sync_playwright

    with (
        tempfile.TemporaryDirectory() as folder,
        server(Path(folder), "en") as address,
        sync_playwright() as playwright,
    ):
        lab = Lab(
            playwright.chromium.launch(executable_path=find_chromium(), args=QUIET),
            address,
            Path(folder, "내 수업", "en"),
        )
        lab.run_new(
            "delay.ipynb",
            "import tensorkit as tk\nx = tk.rand(1, 8, 8)",
            "tk.show_pool(tk.nn.MaxPool2d(2, 1), x)",
            INTERACT,
            SAME_PICTURE,
        )
        lab.cell("both_grids").locator(".jp-RenderedImage img").wait_for()
        for pause in (150, 0):
            own, bare, same = (
                _median_delay(lab, text, pause) for text in ("show_pool", "roll(step)", "both_grids")
            )
            ratios = f"{same / own:.1f}x interact drawing the same grids, {bare / own:.1f}x interact with one bare imshow"
            print(f"== control to repaint, {pause} ms between key presses: {own:.0f} ms, {ratios}")


def _median_delay(lab, text, pause):
    cell, delays = lab.cell(text), []
    for _ in range(20):
        lab.page.wait_for_timeout(pause)
        delays.append(cell.evaluate(DELAY))
    return statistics.median(delays)
