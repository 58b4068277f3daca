"""`tensorkit export`: a handout, slides, a lesson for Colab, or the notebook with worked answers."""

from __future__ import annotations

import base64
import hashlib
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import nbformat
from nbconvert import HTMLExporter
from pygments.formatters import HtmlFormatter

from ...i18n import _, get_language, languages, speaking
from .. import NEXT_LESSON, CourseError
from ..authoring import slides
from ..student.handout import for_student
from ..student.saved import UnusableFile, read_notebook
from ..verdicts import verdict_in
from .colab import for_colab, install_cell
from .solutions import solve

SUFFIXES = {
    "html": ".html",
    "slides": ".slides.html",
    "solutions": ".solutions.ipynb",
    "colab": ".colab.ipynb",
}
_TEMPLATES = Path(__file__).with_name("templates")
MOST_MEGABYTES = 100


def export(paths: Sequence[Path], kind: str, folder: Path, install_from: str = "") -> None:
    install = install_cell(install_from) if kind == "colab" else ""
    targets = [folder / (path.stem + SUFFIXES[kind]) for path in paths]
    if len(set(targets)) < len(targets):
        raise CourseError(_("Two of these notebooks have the same name. Export them to different folders."))
    notebooks = [read_valid(path) for path in paths]
    if kind in ("colab", "solutions") and (taken := [each for each in targets if each.exists()]):
        raise CourseError(
            _("{file} exists, and may hold your own work. Move it away first.").format(file=taken[0])
        )
    folder.mkdir(parents=True, exist_ok=True)
    for path, notebook, target in zip(paths, notebooks, targets, strict=True):
        if kind in ("html", "slides"):
            text = _page(notebook, path, kind)
        else:
            text = nbformat.writes(_for_colab(notebook, install) if install else solve(notebook, path))
        target.write_text(text, encoding="utf-8", newline="\n")
        print(target, flush=True)


def _for_colab(notebook: Any, install: str) -> Any:
    language = _language_of(notebook)
    with speaking(language if language in languages() else "en"):
        return for_colab(nbformat.from_dict(for_student(notebook)), install)


def read_valid(path: Path) -> Any:
    try:
        return read_notebook(path, _validated, most_megabytes=MOST_MEGABYTES)
    except UnusableFile as error:
        raise CourseError(f"{path}: {error}") from None


def _validated(content: Any) -> Any:
    notebook = nbformat.reader.reads(json.dumps(content))  # nbformat's reader takes only text
    notebook = nbformat.convert(notebook, to_version=4)
    nbformat.validate(notebook)
    return notebook


def _language_of(notebook: Any) -> str:
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    call = re.search(r"""set_language\(["'](\w+)["']\)""", code)
    return call[1] if call else get_language()


def _drop_what_needs_jupyter(notebook: Any) -> None:
    notebook.metadata.pop("widgets", None)  # so that a widget falls back to its stored image
    notebook.cells = [cell for cell in notebook.cells if cell.get("id") != NEXT_LESSON]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [each for each in cell.outputs if verdict_in(each).get("status") != "unanswered"]


def _page(notebook: Any, path: Path, kind: str) -> str:
    if not any("slideshow" in cell.metadata for cell in notebook.cells):
        slides.mark(notebook.cells)
    _drop_what_needs_jupyter(notebook)
    script = (_TEMPLATES / "page" / "slides.js").read_text(encoding="utf-8")
    resources = {
        "metadata": {"name": path.stem, "path": str(path.parent)},
        "kind": kind,
        "language": _language_of(notebook),
        "highlighting": HtmlFormatter().get_style_defs(".highlight"),
        "script": script,
        # The page lets the browser run only the script with this hash.
        "script_hash": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    }
    exporter = HTMLExporter(
        template_name="page", extra_template_basedirs=[str(_TEMPLATES)], embed_images=True
    )
    html, _resources = exporter.from_notebook_node(notebook, resources)
    return str(html)
