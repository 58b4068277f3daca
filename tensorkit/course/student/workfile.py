"""The ZIP file of all their work that a student downloads from the site. site/web/archive.js writes it."""

from __future__ import annotations

import contextlib
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from ...i18n import _
from .folder import PRIVATE_FOLDER
from .saved import UnusableFile, check_size

NAME = "tensorkit-work"  # as in Kim_5f3a09c2_tensorkit-work.zip
_MARK = f"{PRIVATE_FOLDER}/work.json"
_MOST_MEGABYTES = 200  # unpacked


def is_unpacked(folder: Path) -> bool:
    """Safari unpacks a download by itself."""
    return (folder / _MARK).is_file()


def owner_in(file_name: str) -> str:
    """The name that the student typed, if any, in a download's name."""
    found = re.match(rf"(.+)_[0-9a-f]{{8}}_{NAME}", file_name)
    return found[1] if found else ""


@contextlib.contextmanager
def lessons_in(path: Path) -> Iterator[list[zipfile.Path]]:
    """The lessons as they stood, without their earlier versions. Nothing is unpacked to disk."""
    try:
        archive = zipfile.ZipFile(path)
    except (NotImplementedError, ValueError, zipfile.BadZipFile) as error:
        raise UnusableFile(_("It is damaged: {reason}").format(reason=error)) from None
    with archive:
        names = archive.namelist()
        if sum(name.endswith(_MARK) for name in names) != 1:  # with more, it is a whole class
            raise UnusableFile(_("It is not a notebook. If it is an archive, unpack it."))
        check_size(sum(each.file_size for each in archive.infolist()), _MOST_MEGABYTES)
        visible = [name for name in names if "/." not in f"/{name}"]
        yield [zipfile.Path(archive, name) for name in visible if name.endswith(".ipynb")]
