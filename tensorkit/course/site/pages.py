"""The site's own pages: the front page, and one for each lesson that can be read before any script runs."""

from __future__ import annotations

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
from nbconvert.filters.markdown_mistune import InvalidNotebook

from ...i18n import _, locale_of, translations
from ...stored import STILL_MARK, WIDGET_VIEW
from .. import CourseError
from ..student.updates import STAMP
from .front import front_page
from .lessons import Course, Page
from .output import files_in
from .words import WORDS

_TEMPLATES = Path(__file__).with_name("templates")
# What a lesson may ask JupyterLite for after it has started. Mathematics and diagrams are left out.
_NEEDED_LATER = re.compile(r"build/themes/.*\.css|extensions/(anywidget|@jupyter-widgets)/.*\.js")


class Static(NamedTuple):
    """The three folders under `static/`."""

    python: Path
    jupyter: Path
    course: Path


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
        said = {name: translations(language).get(text) or text for name, text in WORDS.items()}
        links = {page.file: f"{language}/{quote(page.name)}/" for page in pages}
        shared = {"folders": folders, "language": language, "words": said, "links": links}
        front = front_page(pages, language)
        write(f"{language}/index.html", "front.html.j2", **shared, **front, data=shared)
        for page in pages:
            path = f"{language}/{page.name}/index.html"
            values = shared | {"heading": page.heading(), "cells": _cells(exporter, page, links, said)}
            if page.is_lesson:
                write(
                    path, "lesson.html.j2", **values, data=shared | starts[language] | _data(page, language)
                )
            else:
                write(path, "reference.html.j2", **values)
        offline = [f"{language}/", *links.values(), *_files_for_offline(static, language, list(course))]
        (site / language / "offline.json").write_text(json.dumps(offline), encoding="utf-8")


def _native_name(language: str) -> str:
    name = Locale.parse(locale_of(language)).language_name or language
    return name[0].upper() + name[1:]


def _data(page: Page, language: str) -> dict[str, Any]:
    return {
        "path": f"{language}/{page.file}",
        "version": page.notebook.metadata[STAMP]["version"],
        "still": {"mark": STILL_MARK, "view": WIDGET_VIEW},
    }


def _cells(exporter: HTMLExporter, page: Page, links: dict[str, str], said: dict[str, str]) -> Markup:
    try:
        text: str = exporter.from_notebook_node(page.notebook, {"run": said["run"]})[0]
    except InvalidNotebook as error:  # such as a pasted image that is gone
        problem = _("It is damaged: {reason}").format(reason=error)
        raise CourseError(f"{page.file}: {problem}") from None
    for file, address in links.items():
        text = text.replace(f'href="{quote(file)}', f'href="../../{address}')
    # Under their own names, they would change their look as Jupyter's styles arrive.
    return Markup(re.sub(r'class="[^"]*"', lambda found: found[0].replace("jp-", "plain-"), text))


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
