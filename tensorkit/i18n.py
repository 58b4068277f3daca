"""The student's language, and messages translated into it.

Messages are written in English and wrapped in `_()`. Each file in `locale/` is a gettext
catalogue that translates them into one language.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from polib import POFile

CATALOGUES = os.path.join(os.path.dirname(__file__), "locale")
LANGUAGE_VARIABLE = "TENSORKIT_LANGUAGE"

_chosen: str | None = None


@cache
def languages() -> tuple[str, ...]:
    """English, and every language that has a catalogue."""
    return ("en", *sorted(name[:-3] for name in os.listdir(CATALOGUES) if name.endswith(".po")))


def language_of(locale_name: str) -> str:
    """The language part of a name such as `ko_KR.UTF-8` or `fr-CA`."""
    return locale_name.lower().replace("-", "_").partition(".")[0].partition("_")[0]


def system_language() -> str:
    """The first language that the user's settings ask for and the course has, or English."""
    wanted = [os.environ.get(LANGUAGE_VARIABLE, ""), *os.environ.get("LANGUAGE", "").split(":")]
    wanted.append(os.getenv("LC_ALL") or os.getenv("LC_MESSAGES") or os.getenv("LANG", ""))
    if sys.platform == "win32":
        import ctypes
        import locale

        display_language = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        wanted.insert(1, locale.windows_locale.get(display_language, ""))
    return next((code for code in map(language_of, wanted) if code in languages()), "en")


def get_language() -> str:
    """The language of explanations and pictures: the system's, until `set_language` is called."""
    return _chosen or system_language()


def set_language(language: str) -> None:
    global _chosen
    if language_of(str(language)) not in languages():
        message = _("Unknown language {language}. Choose one of: {choices}")
        raise ValueError(message.format(language=repr(language), choices=", ".join(languages())))
    _chosen = language_of(language)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Use another language until the block ends."""
    global _chosen
    before = _chosen
    set_language(language)
    try:
        yield
    finally:
        _chosen = before


@cache
def catalogue(language: str) -> POFile:
    import polib  # not Babel, which would be 11 MB more for a browser to download

    return polib.pofile(os.path.join(CATALOGUES, f"{language}.po"), encoding="utf-8-sig")


@cache
def translations(language: str) -> dict[str, str]:
    entries = [] if language == "en" else catalogue(language)
    return {entry.msgid: entry.msgstr for entry in entries}


def locale_of(language: str) -> str:
    """The name of JupyterLab's language pack, such as `ko_KR`."""
    return "en" if language == "en" else catalogue(language).metadata["Language"]


def _(message: str) -> str:
    """`message` in the student's language."""
    return translations(get_language()).get(message) or message


def N_(message: str) -> str:
    """Mark `message` for the catalogues. It is translated later, by `_()`, when it is shown."""
    return message
