"""The site's own pages: the front page, and one for each lesson that can be read before any script runs."""

from __future__ import annotations

import contextlib
import html
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

import jinja2
from babel import Locale
from markupsafe import Markup
from nbconvert import HTMLExporter
from nbconvert.filters import markdown2html

from ... import viz
from ...i18n import _, get_language, locale_of, set_language
from ...ranges import arange
from ...stored import STILL_MARK, WIDGET_VIEW
from ...viz.widget import Picture
from .. import START_PAGE
from ..updates import STAMP
from . import words
from .lessons import Course, Page
from .output import files_in

_TEMPLATES = Path(__file__).with_name("templates")
_DEMONSTRATIONS = ("x.t()", "x[:, 1:]", "x[1]", "x.flip(0)")
# What a lesson may ask JupyterLite for after it has started. Mathematics and diagrams are left out.
_NEEDED_LATER = re.compile(r"build/themes/.*\.css|extensions/(anywidget|@jupyter-widgets)/.*\.js")


class Static(NamedTuple):
    """The three folders under `static/`."""

    python: Path
    jupyter: Path
    course: Path


class _Heading(NamedTuple):
    number: str
    title: str
    opening: str  # the first paragraph


def write_pages(course: Course, starts: dict[str, Any], site: Path, static: Static) -> None:
    """`starts` has, for each language, what a lesson's scripts need in order to start Python."""
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES), autoescape=True, undefined=jinja2.StrictUndefined
    )
    folders = {name: f"static/{folder.name}/" for name, folder in static._asdict().items()}
    templates.globals |= {"folders": folders, "languages": {each: _native_name(each) for each in course}}
    exporter = HTMLExporter(template_name="cells", extra_template_basedirs=[str(_TEMPLATES)])

    def write(path: str, template: str, **values: Any) -> None:
        (site / path).parent.mkdir(parents=True, exist_ok=True)
        text = templates.get_template(template).render(root="../" * path.count("/") or "./", **values)
        (site / path).write_text(text, encoding="utf-8", newline="\n")

    write("index.html", "root.html.j2", language="en")
    write("service-worker.js", "service-worker.js.j2")
    (site / ".nojekyll").touch()  # or GitHub Pages leaves out files whose names start with _
    for language, pages in course.items():
        with _speaking(language):
            said = {name: _(text) for name, text in (words.FRONT | words.LESSON).items()}
            pictures = _demonstrations()
        headings = {page.name: _heading(page) for page in pages}
        links = {page.file: f"{language}/{quote(page.name)}/" for page in pages}
        data = {"folders": folders, "language": language, "words": said, "links": links}
        common = {"language": language, "words": said}
        lessons = [page.name for page in pages if page.is_lesson]
        write(
            f"{language}/index.html",
            "front.html.j2",
            **common,
            data=data | {"pictures": pictures},
            pictures=pictures,
            picture_style=Markup(Picture._css),
            headings=headings,
            first=lessons[0],
            lessons=[name for name in lessons if name != START_PAGE],
            references=[page.name for page in pages if not page.is_lesson],
        )
        for page in pages:
            write(
                f"{language}/{page.name}/index.html",
                "lesson.html.j2" if page.is_lesson else "reference.html.j2",
                **common,
                data=data | _lesson_data(page, language) | starts[language] if page.is_lesson else None,
                heading=headings[page.name],
                cells=_cells(exporter, page, links, said),
            )
        offline = [f"{language}/", *links.values(), *_files_for_offline(static, language, list(course))]
        (site / language / "offline.json").write_text(json.dumps(offline), encoding="utf-8")


@contextlib.contextmanager
def _speaking(language: str) -> Iterator[None]:
    before = get_language()
    set_language(language)
    try:
        yield
    finally:
        set_language(before)


def _native_name(language: str) -> str:
    name = Locale.parse(locale_of(language)).language_name or language
    return name[0].upper() + name[1:]


def _demonstrations() -> dict[str, Any]:
    """Real pictures, for the widget's own script to show without Python."""
    x = arange(6).view(2, 3)
    return {code: viz.show(x=x, y=eval(code, {"x": x})).frame for code in _DEMONSTRATIONS}


def _heading(page: Page) -> _Heading:
    prose = next((cell.source for cell in page.notebook.cells if cell.cell_type == "markdown"), "")
    rendered = markdown2html(prose)

    def text_of(tag: str) -> str:
        found = re.search(rf"<{tag}\b.*?</{tag}>", rendered, re.DOTALL)
        return html.unescape(Markup(found[0]).striptags()).rstrip("¶") if found else ""

    number, title = re.findall(r"(?:(\d+)\. )?(.*)", text_of("h1") or page.name)[0]
    return _Heading(number, title, text_of("p"))


def _lesson_data(page: Page, language: str) -> dict[str, Any]:
    return {
        "path": f"{language}/{page.file}",
        "version": page.notebook.metadata[STAMP]["version"],
        "still": {"mark": STILL_MARK, "view": WIDGET_VIEW},
    }


def _cells(exporter: HTMLExporter, page: Page, links: dict[str, str], said: dict[str, str]) -> Markup:
    text: str = exporter.from_notebook_node(page.notebook, {"run": said["run"]})[0]
    for file, address in links.items():
        text = text.replace(f'href="{quote(file)}', f'href="../../{address}')
    return Markup(text)


def _files_for_offline(static: Static, language: str, languages: list[str]) -> Iterator[str]:
    """Beside these, the browser keeps whatever it has loaded."""
    others = tuple(f"{each}/" for each in languages if each != language)
    yield from (
        f"static/{static.course.name}/{quote(name)}"
        for name in files_in(static.course)
        if not name.startswith(others)
    )
    yield from (
        f"static/{static.jupyter.name}/{name}"
        for name in files_in(static.jupyter)
        if _NEEDED_LATER.fullmatch(name)
    )
