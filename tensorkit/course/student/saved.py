"""Opening a notebook that someone else saved. It may be huge, damaged, or not a notebook at all."""

from __future__ import annotations

import json
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from ...i18n import _

Content = TypeVar("Content")
File = Path | zipfile.Path

MOST_MEGABYTES = 50  # of a student's notebook
_MEGABYTE = 1_000_000
_LONGEST_REASON = 120  # characters; an error may quote the whole file


class UnusableFile(Exception):
    """Says why in the user's language, without the file's name."""


def check_size(size: int, most_megabytes: int) -> None:
    if size > most_megabytes * _MEGABYTE:
        message = _("It is larger than the limit of {megabytes} MB.")
        raise UnusableFile(message.format(megabytes=most_megabytes))


def read_notebook(path: File, interpret: Callable[[Any], Content], *, most_megabytes: int) -> Content:
    """What `interpret` makes of the file's JSON. If it fails, the file counts as damaged."""
    size = path.stat().st_size if isinstance(path, Path) else path.root.getinfo(path.at).file_size
    check_size(size, most_megabytes)
    try:
        return interpret(json.loads(path.read_bytes()))
    except (OSError, UnusableFile):
        raise
    except Exception as error:  # JSON of the wrong form can raise nearly anything
        first_line = f"{type(error).__name__}: {error}".splitlines()[0]
        raise UnusableFile(_("It is damaged: {reason}").format(reason=first_line[:_LONGEST_REASON])) from None
