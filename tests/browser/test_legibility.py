"""In every stored picture of every language, no text is clipped or lies on other text."""

import base64
import re

import pytest

from tensorkit.course import NOTEBOOKS
from tensorkit.i18n import languages

FAULTS = """(svg) => {
    document.body.innerHTML = svg;
    const frame = document.querySelector("svg").getBoundingClientRect();
    // A line's box has empty room above and below its letters.
    const texts = [...document.querySelectorAll("text")].map((text) => {
        const { left, right, top, bottom, height } = text.getBoundingClientRect();
        return { words: text.textContent, left, right, top: top + height / 4, bottom: bottom - height / 5 };
    });
    const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom && b.top < a.bottom;
    return [
        ...texts.filter((a) => a.words && (a.right > frame.right || a.left < frame.left || a.bottom > frame.bottom)).map((a) => a.words),
        ...texts.flatMap((a, n) => texts.slice(0, n).filter((b) => meet(a, b)).map((b) => `${a.words} | ${b.words}`)),
    ];
}"""


@pytest.mark.parametrize("language", languages())
def test_no_text_is_clipped_or_covered(browser, language):
    stored = "".join(path.read_text(encoding="utf-8") for path in (NOTEBOOKS / language).glob("*.ipynb"))
    pictures = [base64.b64decode(each).decode() for each in re.findall(r"svg\+xml;base64,([\w+/=]+)", stored)]
    page = browser.new_page(viewport={"width": 2000, "height": 1000})
    faults = [fault for svg in pictures for fault in page.evaluate(FAULTS, svg)]
    page.close()
    assert len(pictures) > 40
    assert faults == []
