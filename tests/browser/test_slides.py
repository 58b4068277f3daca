"""Every lesson as slides: in JupyterLab, and as an exported page with no network."""

import json
import os

import pytest

from tensorkit.cli import main
from tensorkit.course import NOTEBOOKS
from tensorkit.i18n import languages

from .lab import Lab, server

SCREEN = {"width": 1280, "height": 720}
# Steps through the deck. For each step: the visible cells, and how far down and right they reach.
WALK = """async () => {
    const notebook = window.jupyterapp.shell.currentWidget.content, steps = [];
    const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    for (let index = 0; index < notebook.widgets.length; index++) {
        notebook.activeCellIndex = index;
        for (let tries = 0; tries < 200 && !notebook.widgets[index].hasClass("jp-deck-mod-visible"); tries++) await frame();
        await Promise.all([...notebook.widgets[index].node.querySelectorAll("img")].map((image) => image.decode().catch(() => {})));
        await frame();
        const shown = notebook.widgets.filter((cell) => cell.hasClass("jp-deck-mod-visible") && cell.hasClass("jp-deck-mod-onscreen"));
        const boxes = shown.map((cell) => cell.node.getBoundingClientRect());
        steps.push({
            id: notebook.widgets[index].model.id,
            last: shown.at(-1)?.model.id,
            scrolled: notebook.outerNode.scrollTop,
            top: Math.min(...boxes.map((box) => box.top)),
            bottom: Math.max(...boxes.map((box) => box.bottom)),
            right: Math.max(...boxes.map((box) => box.right)),
        });
    }
    return steps;
}"""


def faults(lab, name, *, live):
    lab.open(name)
    if live:
        lab.command("notebook:run-all-cells")
    lab.page.evaluate("window.jupyterapp.shell.currentWidget.content.activeCellIndex = 0")
    lab.command("deck:start")
    steps = lab.page.evaluate(WALK)
    lab.command("deck:stop")
    lab.page.evaluate(
        "(async (panel) => { await panel.sessionContext.shutdown(); panel.dispose(); })(window.jupyterapp.shell.currentWidget)"
    )
    return [
        (name, step)
        for step in steps
        if step["last"] != step["id"]
        or step["scrolled"] > 1
        or step["top"] < -1
        or step["bottom"] > SCREEN["height"]
        or step["right"] > SCREEN["width"] + 1
    ]


@pytest.mark.parametrize("language", languages())
def test_no_slide_overflows_or_shows_what_comes_next(browser, tmp_path, language):
    """Each language has a few lessons checked live. TENSORKIT_SLIDES=all checks every lesson in every language."""
    lessons = sorted(path.name for path in (NOTEBOOKS / language).glob("*.ipynb"))[1:]
    if os.environ.get("TENSORKIT_SLIDES") != "all":
        lessons = lessons[languages().index(language) :: len(languages())]
    with server(tmp_path, language) as address:
        lab = Lab(browser, address, tmp_path / "내 수업" / language)
        lab.page.set_viewport_size(SCREEN)
        found = [fault for name in lessons for fault in faults(lab, name, live=True)]
        lab.page.close()
    assert not found, "\n".join(map(str, found))


@pytest.fixture
def offline_page(browser):
    context = browser.new_context(offline=True, viewport=SCREEN)
    page, requests = context.new_page(), []
    page.on("request", lambda request: requests.append(request.url))
    yield page
    context.close()
    assert all(url.startswith(("file:", "data:")) for url in requests)


def test_an_exported_handout_needs_no_network(offline_page, expect, tmp_path):
    main(["export", str(NOTEBOOKS / "ko" / "10_pooling.ipynb"), "--to", "html", "--out", str(tmp_path)])
    offline_page.goto((tmp_path / "10_pooling.html").as_uri())
    expect(offline_page.locator("html")).to_have_attribute("lang", "ko")
    widths = offline_page.locator("img").evaluate_all("images => images.map((image) => image.naturalWidth)")
    assert len(widths) >= 5 and all(widths)


def test_exported_slides_fit_and_hold_back_each_answer(offline_page, expect, tmp_path):
    lesson = NOTEBOOKS / "fr" / "05_views.ipynb"
    main(["export", str(lesson), "--to", "slides", "--out", str(tmp_path)])
    offline_page.goto((tmp_path / "05_views.slides.html").as_uri())
    question, answer = (
        offline_page.locator(".highlight", has_text="v[1, 0] = 99"),
        offline_page.get_by_text("tensor([ 0,  1,  2, 99,"),
    )
    seen = set()
    for _ in range(2 * len(json.loads(lesson.read_bytes())["cells"])):
        seen.add((question.is_visible(), answer.is_visible()))
        box = offline_page.locator("main").bounding_box()
        assert box["y"] + box["height"] <= SCREEN["height"] and box["x"] + box["width"] <= SCREEN["width"] + 1
        offline_page.keyboard.press("ArrowRight")
    assert seen == {(False, False), (True, False), (True, True)}
