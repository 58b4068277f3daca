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

from . import CourseError

_CELL_MARK = re.compile(r"^# %% (prose|code) ([\w-]+)(.*)$", re.MULTILINE)
_PROSE_MARK = re.compile(r"^<!-- *([\w-]+)(?: +follows +(\w+))? *--> *$", re.MULTILINE)


class Cell(NamedTuple):
    name: str
    is_code: bool
    text: str
    tags: tuple[str, ...] = ()


class Piece(NamedTuple):
    text: str
    follows: str | None


def pages(notebooks: Path) -> list[Path]:
    return sorted(english.parent for english in notebooks.glob("source/*/en.md"))


def _read(path: Path) -> str:
    try:
        return unicodedata.normalize("NFC", path.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        raise CourseError(f"{path} is missing") from None
    except UnicodeDecodeError:
        raise CourseError(f"{path} must be saved as UTF-8") from None


def _sections(path: Path, mark: re.Pattern[str], name_group: int) -> list[tuple[re.Match[str], str]]:
    text = _read(path)
    marks = list(mark.finditer(text))
    if text[: marks[0].start() if marks else None].strip():
        raise CourseError(f"{path} has text before its first cell mark")
    names = [each[name_group] for each in marks]
    if len(set(names)) < len(names):
        raise CourseError(f"{path} has two cells named {max(names, key=names.count)}")
    ends = [each.start() for each in marks[1:]] + [len(text)]
    return [(each, text[each.end() : end].strip()) for each, end in zip(marks, ends, strict=False)]


def prose(page: Path, language: str) -> dict[str, Piece]:
    return {
        mark[1]: Piece(text, mark[2]) for mark, text in _sections(page / f"{language}.md", _PROSE_MARK, 1)
    }


def fingerprint(english: str) -> str:
    return hashlib.sha256(english.encode()).hexdigest()[:8]


def _matching_prose(page: Path, language: str, names: list[str]) -> dict[str, Piece]:
    pieces = prose(page, language)
    missing = [name for name in names if name not in pieces or not pieces[name].text]
    unused = [name for name in pieces if name not in names]
    for problem, found in (("lacks", missing), ("has no place for", unused)):
        if found:
            raise CourseError(f"{page / language}.md {problem}: {', '.join(found)}")
    return pieces


def cells(page: Path, language: str) -> list[Cell]:
    """The page in one language. A translation that is incomplete or out of date is refused."""
    if (page / "code.py").exists():
        sections = _sections(page / "code.py", _CELL_MARK, 2)
        outline = [Cell(mark[2], mark[1] == "code", text, tuple(mark[3].split())) for mark, text in sections]
    else:
        outline = [Cell(name, False, "") for name in prose(page, "en")]
    if misplaced := [cell.name for cell in outline if cell.text and not cell.is_code]:
        raise CourseError(f"{page / 'code.py'} has code under the prose mark {misplaced[0]}")
    names = [cell.name for cell in outline if not cell.is_code]
    english, pieces = _matching_prose(page, "en", names), _matching_prose(page, language, names)
    stale = [name for name in names if pieces[name].follows != fingerprint(english[name].text)]
    if stale and language != "en":
        raise CourseError(
            f"{page / language}.md is behind the English in: {', '.join(stale)}. Update it, then run: "
            f"tensorkit build {page.name} --lang {language} --accept"
        )
    in_language = f'set_language("{language}")'
    return [
        cell._replace(
            text=cell.text.replace('set_language("en")', in_language)
            if cell.is_code
            else pieces[cell.name].text
        )
        for cell in outline
    ]


def accept_translation(page: Path, language: str) -> None:
    """Record that the translation follows the English as it stands now."""
    english = prose(page, "en")
    pieces = _matching_prose(page, language, list(english))
    blocks = [
        f"<!-- {name} follows {fingerprint(piece.text)} -->\n{pieces[name].text}\n"
        for name, piece in english.items()
    ]
    (page / f"{language}.md").write_text("\n".join(blocks), encoding="utf-8", newline="\n")
