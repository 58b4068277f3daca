"""`tensorkit export`: a handout, slides, or the notebook with worked answers."""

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

from ..i18n import _, get_language
from . import CourseError, slides
from .feedback import VERDICT_TYPE
from .solutions import solve

SUFFIXES = {"html": ".html", "slides": ".slides.html", "solutions": ".solutions.ipynb"}
_TEMPLATES = Path(__file__).with_name("templates")
_MOST_BYTES = 100_000_000


def export(paths: Sequence[Path], kind: str, folder: Path) -> None:
    targets = [folder / (path.stem + SUFFIXES[kind]) for path in paths]
    if len(set(targets)) < len(targets):
        raise CourseError(_("Two of these notebooks have the same name. Export them to different folders."))
    notebooks = [_read(path) for path in paths]
    if kind == "solutions" and (taken := [each for each in targets if each.exists()]):
        raise CourseError(
            _("{file} exists, and may hold your own work. Move it away first.").format(file=taken[0])
        )
    folder.mkdir(parents=True, exist_ok=True)
    for path, notebook, target in zip(paths, notebooks, targets, strict=True):
        text = nbformat.writes(solve(notebook, path)) if kind == "solutions" else _page(notebook, path, kind)
        target.write_text(text, encoding="utf-8", newline="\n")
        print(target, flush=True)


def _read(path: Path) -> Any:
    try:
        if path.stat().st_size > _MOST_BYTES:
            raise ValueError(
                _("It is larger than the limit of {megabytes} MB.").format(megabytes=_MOST_BYTES // 10**6)
            )
        notebook = nbformat.convert(nbformat.reader.reads(json.dumps(json.loads(path.read_bytes()))), 4)
        nbformat.validate(notebook)
    except (AttributeError, RecursionError, TypeError, ValueError, nbformat.ValidationError) as error:
        reason = str(error).partition("\n")[0][:120]
        raise CourseError(f"{path}: " + _("It is damaged: {reason}").format(reason=reason)) from None
    return notebook


def _page(notebook: Any, path: Path, kind: str) -> str:
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    language = re.search(r"""set_language\(["'](\w+)["']\)""", code)
    if not any("slideshow" in cell.metadata for cell in notebook.cells):
        slides.mark(notebook.cells)
    for cell in notebook.cells:
        outputs = cell.get("outputs", [])
        outputs[:] = [
            each
            for each in outputs
            if each.get("data", {}).get(VERDICT_TYPE, {}).get("status") != "unanswered"
        ]
    notebook.metadata.pop("widgets", None)  # so that a widget falls back to its stored image
    notebook.cells = [cell for cell in notebook.cells if cell.get("id") != "next-lesson"]
    script = (_TEMPLATES / "page" / "slides.js").read_text(encoding="utf-8")
    resources = {
        "metadata": {"name": path.stem, "path": str(path.parent)},
        "kind": kind,
        "language": language[1] if language else get_language(),
        "highlighting": HtmlFormatter().get_style_defs(".highlight"),
        "script": script,
        "script_hash": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    }
    exporter = HTMLExporter(
        template_name="page", extra_template_basedirs=[str(_TEMPLATES)], embed_images=True
    )
    return str(exporter.from_notebook_node(notebook, resources)[0])
