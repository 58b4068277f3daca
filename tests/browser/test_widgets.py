"""Each picture, driven as a student would drive it."""

import re

import pytest

from .lab import Lab, server

CELLS = [
    "import tensorkit as tk\nx = tk.arange(12).view(3, 4)\nimage = x.float()[None]",
    "tk.show(x=x, y=x.t())",
    "tk.show_shape(x)",
    "tk.show_strides(x)",
    "tk.show_index(x, '0')",
    "tk.show_bits(1, tk.int8)",
    "tk.explain('x.t().reshape(-1)', x=x)",
    "tk.show_broadcast(x, x[0])",
    "tk.show_reduce(x)",
    "tk.show_matmul(x, x.t())",
    "tk.show_pool(tk.nn.MaxPool2d(2), image)",
    "tk.cuda.simulate()\ntk.show_devices(g=x.cuda())",
    "import ipywidgets\nprint(len(ipywidgets.widgets.widget._instances))\ntk.show_pool(tk.nn.AvgPool1d(2), image)",
]


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    parent = tmp_path_factory.mktemp("widgets")
    with server(parent, "en") as address:
        lab = Lab(browser, address, parent / "내 수업" / "en")
        lab.run_new("widgets.ipynb", *CELLS)
        yield lab
        lab.page.close()
        assert not [stack for stack in lab.errors if "blob:" in stack]


def slide(cell, label, key):
    cell.locator(".widget-slider", has_text=label).locator(".noUi-handle").press(key)


def test_the_keyboard_reaches_every_element(lab, expect):
    cell = lab.cell("tk.show(")
    for key in ("ArrowRight", "ArrowRight", "ArrowDown"):
        cell.locator(".tk-canvas").press(key)
    expect(cell.locator(".tk-readout")).to_contain_text("x[1, 1] → ")
    cell.locator(".tk-canvas").press("Enter")
    lab.page.keyboard.type("0,5\n")
    expect(cell.locator(".tk-footer")).to_contain_text("Use a point")
    expect(cell.locator(".tk-canvas")).to_have_attribute(
        "aria-label", re.compile("Storage A is used by: x, y")
    )


def test_shape(lab, expect):
    cell = lab.cell("show_shape")
    cell.locator("[data-spot]").nth(6).hover()
    expect(cell.locator(".tk-readout")).to_have_text("x[1, 2] = 6")


def test_strides(lab, expect):
    cell = lab.cell("show_strides")
    slide(cell, "stride[0]", "ArrowLeft")
    expect(cell.locator("svg.tk")).to_contain_text("Overlapping")


def test_index(lab, expect):
    cell = lab.cell("show_index")
    cell.locator("input[type=text]").fill("１：，－１")
    expect(cell.locator(".chosen")).to_have_text(["7", "11"])
    cell.locator("input[type=text]").fill("[0, <b>")
    expect(cell.locator(".tk-stale > .tk-message")).to_contain_text("not complete")
    expect(cell.locator(".chosen")).to_have_text(["7", "11"])


def test_bits(lab, expect):
    cell = lab.cell("show_bits")
    cell.locator("[data-spot]").first.click()
    expect(cell.locator("svg.tk")).to_contain_text("-127")
    cell.locator("input").fill("200")
    expect(cell.locator("svg.tk")).to_contain_text("-56")


def test_explain(lab, expect):
    cell = lab.cell("explain")
    cell.locator("[data-spot]").nth(25).hover()
    expect(cell.locator(".lit .mid")).to_have_text(["4", "4", "4"])
    slide(cell, "steps", "ArrowLeft")
    expect(cell.locator("[data-spot]")).to_have_count(24)


def test_broadcast(lab, expect):
    cell = lab.cell("show_broadcast")
    cell.locator("select").select_option(label="*")
    expect(cell.locator("svg.tk")).to_contain_text("0 * 0")
    cell.locator("[data-spot='35']").hover()
    expect(cell.locator(".tk-readout")).to_contain_text("11 * 3  →  33")


def test_reduce(lab, expect):
    cell = lab.cell("show_reduce")
    cell.locator("select").first.select_option(label="1")
    expect(cell.locator("svg.tk")).to_contain_text("sum(0, 1, 2, 3) = 6")
    cell.locator("select").first.select_option(label="None")
    cell.locator("select").last.select_option(label="mean")
    expect(cell.locator("svg.tk")).to_contain_text("x.float().mean()")
    expect(cell.locator("select").first).to_have_value("None")


def test_matmul(lab, expect):
    cell = lab.cell("show_matmul")
    cell.locator("[data-spot='32']").click()
    expect(cell.locator("svg.tk")).to_contain_text("8*8 + 9*9 + 10*10 + 11*11 = 366")


def test_pool(lab, expect):
    cell = lab.cell("MaxPool2d")
    slide(cell, "window", "ArrowRight")
    expect(cell.locator("svg.tk")).to_contain_text("max(2., 3., 6., 7.) = 7.")
    cell.locator("input[type=checkbox]").check()
    expect(cell.locator("svg.tk")).to_contain_text("ceil((3 + 2*0 - 2) / 2) + 1 = 2")


def test_devices(lab, expect):
    expect(lab.cell("show_devices").locator("svg.tk")).to_contain_text("Transfers: 1. Bytes moved: 96.")


def test_the_picture_follows_jupyterlabs_theme(lab, expect):
    paper = lab.cell("show_shape").locator(".paper")
    expect(paper).to_have_css("fill", "rgb(255, 255, 255)")
    lab.command("apputils:change-theme", theme="JupyterLab Dark")
    expect(paper).to_have_css("fill", "rgb(17, 17, 17)")


def test_running_a_cell_again_piles_up_no_widgets(lab, expect):
    cell, counts = lab.cell("_instances"), []
    cell.locator(".cm-content").click()
    for _ in range(3):
        lab.command("notebook:run-cell")
        expect(cell.locator("svg.tk")).to_be_visible()
        counts.append(int(cell.locator(".jp-OutputArea-output pre").inner_text()))
    assert len(set(counts)) == 1
