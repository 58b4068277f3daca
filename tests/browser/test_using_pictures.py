"""A picture inside a notebook: the keyboard, a small screen, and a kernel that goes away."""

import itertools
import re

import nbformat
import pytest

from .lab import Lab, server

LAPTOP, TABLET = {"width": 1366, "height": 768}, {"width": 768, "height": 1024}
SETUP = "import tensorkit as torch\nfrom tensorkit import explain, show, show_bits, show_broadcast, show_pool"
WIDE = [
    "show(torch.arange(16) * -123456789012345)",
    "show(torch.full((3, 12), -123456789))",
    "show_bits(0.1)",
    "show_broadcast(torch.rand(3, 4), torch.rand(4))",
    "explain('x.t().reshape(-1)', x=torch.rand(2, 6))",
]
# The size on the screen of the smallest text in a picture, live or still.
SMALLEST = """(cell) => {
    const still = cell.querySelector("img.tensorkit-picture");
    if (still) return 11 * still.getBoundingClientRect().width / still.naturalWidth;
    return Math.min(...[...cell.querySelectorAll("svg.tk text")].map(
        (text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a));
}"""


@pytest.fixture(scope="module")
def open_lab(browser, tmp_path_factory):
    parent, numbers = tmp_path_factory.mktemp("using"), itertools.count(1)

    def run(screen, *cells):
        lab.page.set_viewport_size(screen)
        lab.run_new(f"{next(numbers)}.ipynb", SETUP, *cells)
        return lab

    with server(parent, "en") as address:
        lab = Lab(browser, address, parent / "내 수업" / "en")
        yield run
        lab.page.close()
        assert not [stack for stack in lab.errors if "anywidget" in stack or "blob:" in stack]


def test_editing_loses_no_digit_and_the_notebooks_keys_still_work(open_lab, expect):
    lab = open_lab(LAPTOP, "x = torch.tensor([0.123456789, 2.0])", "show(x)", "x.tolist()")
    cell, keys = lab.cell("show(x)"), lab.page.keyboard
    cell.locator("[data-spot='0']").dblclick()
    expect(cell.locator(".tk-editor")).to_have_value("0.12345679")
    keys.press("Enter")
    keys.press("ArrowRight")
    keys.type("123456\n")
    expect(cell.locator("[data-spot='1'] .mid")).to_have_text("123456.")
    keys.type("\n\nxm")  # opens and closes the editor; to Jupyter, these letters would cut the cell
    keys.press("Control+s")
    expect(lab.page.locator(".lm-TabBar-tab.jp-mod-current")).not_to_have_class(re.compile("dirty"))
    assert "still picture" in str(nbformat.read(lab.folder / "1.ipynb", 4).cells[2].outputs)
    keys.press("Shift+Enter")
    expect(lab.cell("tolist")).to_have_class(re.compile("jp-mod-active"))
    keys.press("Shift+Enter")
    expect(lab.cell("tolist")).to_contain_text("[0.12345679104328156, 123456.0]")

    cell.locator("[data-spot='0']").click()
    keys.press("Escape")
    keys.press("ArrowDown")
    expect(lab.cell("tolist")).to_have_class(re.compile("jp-mod-active"))


def test_a_tall_picture_keeps_the_element_and_its_formula_in_sight(open_lab, expect):
    lab = open_lab(LAPTOP, "show(torch.arange(100).view(10, 10))", "'below'")
    cell = lab.cell("show(torch")
    element = cell.locator("[data-spot='3']")
    element.hover()
    expect(cell.locator(".tk-readout")).to_be_in_viewport(ratio=0.95)
    place = element.bounding_box()
    element.dblclick()
    expect(cell.locator(".tk-editor")).to_be_in_viewport()
    assert element.bounding_box()["y"] == pytest.approx(place["y"], abs=3)
    lab.page.mouse.move(0, 0)
    lab.page.keyboard.press("Escape")
    for _ in range(14):
        lab.page.keyboard.press("ArrowDown")
        expect(cell.locator(".pointed")).to_be_in_viewport(ratio=0.9)
        expect(cell.locator(".tk-readout")).to_be_in_viewport(ratio=0.95)


@pytest.mark.parametrize("screen", [LAPTOP, TABLET], ids=["laptop", "tablet"])
def test_no_text_is_under_11_pixels(open_lab, expect, screen):
    lab = open_lab(screen, *WIDE)
    for text in WIDE:
        expect(lab.cell(text).locator("svg.tk")).to_be_visible()
        assert lab.cell(text).evaluate(SMALLEST) >= 10.99, text
    canvas = lab.cell(WIDE[0]).locator(".tk-canvas").element_handle()
    lab.page.wait_for_function("(canvas) => canvas.scrollWidth <= canvas.clientWidth", arg=canvas)
    lab.open("02_dtypes.ipynb")
    expect(lab.cell("show_bits(260").locator("img.tensorkit-picture")).to_be_visible()
    assert lab.cell("show_bits(260").evaluate(SMALLEST) >= 10.99


def test_a_picture_says_when_it_is_old_or_dead(open_lab, expect):
    pool = "show_pool(torch.nn.MaxPool2d(2), torch.rand(1, 6, 6))"
    lab = open_lab(LAPTOP, "torch.check('creation-zeros', torch.zeros(3))", "show(torch.ones(2))", pool)
    cell = lab.cell(pool)
    for _twice in range(2):
        cell.locator(".widget-slider", has_text="padding").locator(".noUi-handle").press("ArrowRight")
    expect(cell.get_by_text("the most is 1")).to_be_in_viewport()
    expect(cell.locator(".tk-canvas")).to_have_css("opacity", "0.35")

    lab.page.locator(".lm-MenuBar-item", has_text="Kernel").click()
    lab.page.locator(".lm-Menu-item[data-command='kernelmenu:restart']").click()
    lab.page.locator(".jp-Dialog .jp-mod-accept").click()
    for each in (cell, lab.cell("torch.ones")):
        expect(each).to_contain_text("Run this cell again")
    expect(cell.locator(".tk-controls")).to_have_attribute("inert", "")
    lab.open(
        lab.page.evaluate("window.jupyterapp.shell.currentWidget.context.path")
    )  # waits for the new kernel
