"""Building `notebooks/LANG/` from `notebooks/source/`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import nbformat
from nbclient.exceptions import CellExecutionError

from .. import ANSWER, KERNEL, NEXT_LESSON, PROGRESS, CourseError
from . import slides, source
from .running import running, tidy

_METADATA = {
    "kernelspec": KERNEL,
    "language_info": {"name": "python"},
}


def built_path(page: Path, language: str) -> Path:
    """A page with code becomes a notebook. A page of prose alone becomes Markdown."""
    suffix = ".ipynb" if source.has_code(page) else ".md"
    return page.parents[1] / language / (page.name + suffix)


def _link(page: Path, language: str) -> str:
    first_piece = next(iter(source.prose(page, language).values()))
    title = first_piece.text.partition("\n")[0].lstrip("# ")
    return f"[{title}]({built_path(page, language).name})"


def _cells(page: Path, language: str) -> list[source.Cell]:
    """The source's cells, with `{{lessons}}` as the list of lessons, and a link onwards at the end."""
    numbered = [each for each in source.pages(page.parents[1]) if each.name[0].isdigit()]
    lessons = [each for each in numbered if (each / f"{language}.md").exists()]
    contents = "\n".join(f"- {_link(each, language)}" for each in lessons[1:])  # without the start page
    cells = [
        cell if cell.is_code else cell._replace(text=cell.text.replace("{{lessons}}", contents))
        for cell in source.cells(page, language)
    ]
    if page in lessons[:-1]:
        following = lessons[lessons.index(page) + 1]
        cells.append(source.Cell(NEXT_LESSON, is_code=False, text=f"→ {_link(following, language)}"))
    return cells


def _split_off_answer(cell: source.Cell) -> list[source.Cell]:
    """With the tag `answer=2`, the first two paragraphs explain a prediction, in a cell of their own."""
    tag = next((each for each in cell.tags if re.fullmatch(rf"{ANSWER}(=[1-9])?", each)), None)
    if cell.is_code or not tag:
        return [cell]
    blocks, count = cell.text.split("\n\n"), int(tag.partition("=")[2] or 1)
    answer = source.Cell(f"{cell.name}--answer", False, "\n\n".join(blocks[:count]), (ANSWER,))
    rest = cell._replace(
        text="\n\n".join(blocks[count:]), tags=tuple(each for each in cell.tags if each != tag)
    )
    return [answer, rest] if rest.text else [answer]


def _split_at_headings(cell: source.Cell) -> list[source.Cell]:
    """A new section starts a new cell, and so a new slide."""
    if cell.is_code:
        return [cell]
    first, *sections = re.split(r"\n\n(?=## )", cell.text)
    parts = [cell._replace(text=first)]
    for number, text in enumerate(sections, start=1):
        parts.append(cell._replace(name=f"{cell.name}--{number}", text=text))
    return parts


def _notebook_cell(cell: source.Cell) -> dict[str, Any]:
    metadata = {"tags": list(cell.tags)} if cell.tags else {}
    common = {"id": cell.name, "source": cell.text, "metadata": metadata}
    if cell.is_code:
        return {**common, "cell_type": "code", "execution_count": None, "outputs": []}
    return {**common, "cell_type": "markdown"}


def markdown(page: Path, language: str) -> str:
    return "\n\n".join(cell.text for cell in _cells(page, language)) + "\n"


def unexecuted(page: Path, language: str) -> Any:
    pieces = [part for cell in _cells(page, language) for part in _split_off_answer(cell)]
    cells = [_notebook_cell(part) for cell in pieces for part in _split_at_headings(cell)]
    return nbformat.from_dict({"cells": cells, "metadata": _METADATA, "nbformat": 4, "nbformat_minor": 5})


def executed(page: Path, language: str) -> Any:
    notebook = unexecuted(page, language)
    with running(notebook, page) as client:
        for position, cell in enumerate(notebook.cells):
            try:
                client.execute_cell(cell, position, execution_count=client.code_cells_executed + 1)
            except CellExecutionError as error:
                raise CourseError(f"{page.name} ({language}) failed.\n{error}") from None
            has_raised = any(output.output_type == "error" for output in cell.get("outputs", []))
            if "raises-exception" in cell.metadata.get("tags", []) and not has_raised:
                raise CourseError(f"{page.name}: the cell {cell.id} should raise an error, but doesn't")
            if PROGRESS in cell.metadata.get("tags", []):
                cell.outputs = []
    slides.mark(notebook.cells)
    return tidy(notebook)


def build(notebooks: Path, names: Sequence[str], languages: Sequence[str], *, accept: bool = False) -> None:
    known = {page.name: page for page in source.pages(notebooks)}
    if not known or not set(names) <= known.keys():
        raise CourseError(
            f"Nothing to build by that name. {notebooks / 'source'} has: {', '.join(known) or 'no lessons'}"
        )
    chosen = [known[name] for name in names] if names else list(known.values())
    for language in languages:
        for page in chosen:
            if accept and language != "en":
                source.accept_translation(page, language)
            if source.has_code(page):
                text = nbformat.writes(executed(page, language)) + "\n"
            else:
                text = markdown(page, language)
            target = built_path(page, language)
            target.parent.mkdir(exist_ok=True)
            target.write_text(text, encoding="utf-8", newline="\n")
            print(target, flush=True)
