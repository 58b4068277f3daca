"""Keeping the message catalogues in step with the code."""

from __future__ import annotations

from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from ...i18n import CATALOGUES


def template() -> Catalog:
    """Every message in the code, with the files that use it."""
    messages = Catalog()
    package = Path(CATALOGUES).parent
    found = extract_from_dir(package, keywords={"_": None, "N_": None})
    for filename, _line, message, _comments, _context in found:
        messages.add(message, locations=[(Path(filename).as_posix(), 0)])
    return messages


def update(language: str) -> None:
    """Add an empty entry for each new message, and drop those that the code no longer has."""
    path = Path(CATALOGUES, f"{language}.po")
    with path.open(encoding="utf-8-sig") as file:
        catalogue = read_po(file)
    catalogue.update(template(), no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as output:
        write_po(output, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
