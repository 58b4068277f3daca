"""A page's source: `code.py`, written once, and one file of prose for each language.

In `code.py`, `# %% prose NAME` places a piece of prose, and `# %% code NAME [TAG ...]` starts a
code cell. In the prose, `<!-- NAME -->` starts a piece. A translation writes
`<!-- NAME follows 1a2b3c4d -->`, with a hash of the English that it was made from.
"""

from __future__ import annotations

import hashlib
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from .. import CourseError

_CELL_MARK = re.compile(r"^# %% (?P<kind>prose|code) (?P<name>[\w-]+)(?P<tags>.*)$", re.MULTILINE)
_PROSE_MARK = re.compile(r"^<!-- *(?P<name>[\w-]+)(?: +follows +(?P<follows>\w+))? *--> *$", re.MULTILINE)


class Cell(NamedTuple):
    name: str
    is_code: bool
    text: str
    tags: tuple[str, ...] = ()


class Piece(NamedTuple):
    text: str
    follows: str | None  # in a translation, the fingerprint of the English


def pages(notebooks: Path) -> list[Path]:
    return sorted(english.parent for english in notebooks.glob("source/*/en.md"))


def has_code(page: Path) -> bool:
    return (page / "code.py").exists()


def read_text(path: Path) -> str:
    try:
        return unicodedata.normalize("NFC", path.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        raise CourseError(f"{path} is missing") from None
    except UnicodeDecodeError:
        raise CourseError(f"{path} must be saved as UTF-8") from None


def _sections(path: Path, pattern: re.Pattern[str]) -> list[tuple[re.Match[str], str]]:
    """Each mark in a file, with the text under it."""
    text = read_text(path)
    marks = list(pattern.finditer(text))
    if not marks:
        raise CourseError(f"{path} has no cell marks")
    if text[: marks[0].start()].strip():
        raise CourseError(f"{path} has text before its first cell mark")
    names = [mark["name"] for mark in marks]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise CourseError(f"{path} has two cells named {repeated[0]}")
    ends = [mark.start() for mark in marks[1:]] + [len(text)]
    return [(mark, text[mark.end() : end].strip()) for mark, end in zip(marks, ends, strict=True)]


def prose(page: Path, language: str) -> dict[str, Piece]:
    sections = _sections(page / f"{language}.md", _PROSE_MARK)
    return {mark["name"]: Piece(text, mark["follows"]) for mark, text in sections}


def fingerprint(english: str) -> str:
    return hashlib.sha256(english.encode()).hexdigest()[:8]


def _matching_prose(page: Path, language: str, names: list[str]) -> dict[str, Piece]:
    pieces = prose(page, language)
    if missing := [name for name in names if name not in pieces or not pieces[name].text]:
        raise CourseError(f"{page / language}.md lacks: {', '.join(missing)}")
    if unused := [name for name in pieces if name not in names]:
        raise CourseError(f"{page / language}.md has no place for: {', '.join(unused)}")
    return pieces


def _current_prose(page: Path, language: str, names: list[str]) -> dict[str, Piece]:
    english = _matching_prose(page, "en", names)
    if language == "en":
        return english
    translated = _matching_prose(page, language, names)
    if stale := [name for name in names if translated[name].follows != fingerprint(english[name].text)]:
        raise CourseError(
            f"{page / language}.md is behind the English in: {', '.join(stale)}. Update it, then run: "
            f"tensorkit build {page.name} --lang {language} --accept"
        )
    return translated


def _outline(page: Path) -> list[Cell]:
    """The cells in order, with their code but without their prose."""
    if not has_code(page):
        return [Cell(name, is_code=False, text="") for name in prose(page, "en")]
    outline = []
    for mark, text in _sections(page / "code.py", _CELL_MARK):
        is_code = mark["kind"] == "code"
        if text and not is_code:
            raise CourseError(f"{page / 'code.py'} has code under the prose mark {mark['name']}")
        outline.append(Cell(mark["name"], is_code, text, tuple(mark["tags"].split())))
    return outline


def cells(page: Path, language: str) -> list[Cell]:
    """The page in one language. A translation that is incomplete or out of date is refused."""
    outline = _outline(page)
    pieces = _current_prose(page, language, [cell.name for cell in outline if not cell.is_code])

    def text_of(cell: Cell) -> str:
        text = cell.text if cell.is_code else pieces[cell.name].text
        return (
            text.replace('set_language("en")', f'set_language("{language}")')
            if cell.is_code or "```python" in text
            else text
        )

    return [cell._replace(text=text_of(cell)) for cell in outline]


def accept_translation(page: Path, language: str) -> None:
    """Record that the translation follows the English as it stands now."""
    english = prose(page, "en")
    pieces = _matching_prose(page, language, list(english))
    blocks = [
        f"<!-- {name} follows {fingerprint(piece.text)} -->\n{pieces[name].text}\n"
        for name, piece in english.items()
    ]
    (page / f"{language}.md").write_text("\n".join(blocks), encoding="utf-8", newline="\n")
