"""Putting a built site in its folder. Only files that an earlier build wrote are ever removed."""

from __future__ import annotations

import json
import shutil
from pathlib import Path

from ...i18n import _
from .. import CourseError

_LIST = ".tensorkit-site.json"  # the files that the last build wrote
_AT_HOME_IN_AN_EMPTY_SITE = {".git", ".gitattributes", ".gitignore", ".DS_Store", "CNAME"}


def files_in(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def earlier_files(folder: Path) -> set[str]:
    """Refuses a folder that has something in it, and is not a site."""
    names = {each.name for each in folder.iterdir()} if folder.exists() else set()
    if names <= _AT_HOME_IN_AN_EMPTY_SITE:
        return set()
    try:
        listed = set(json.loads((folder / _LIST).read_bytes()))
    except (FileNotFoundError, TypeError, ValueError):
        message = _("{folder} holds other files, and was left as it is. Name a new or an empty folder.")
        raise CourseError(message.format(folder=folder)) from None
    return listed.intersection(files_in(folder))  # so that the list can't name anything outside


def install(built: Path, folder: Path) -> None:
    old, new = earlier_files(folder), set(files_in(built))
    if taken := sorted(name for name in new - old if (folder / name).exists()):
        message = _("{file} exists, and may hold your own work. Move it away first.")
        raise CourseError(message.format(file=folder / taken[0]))
    folder.mkdir(parents=True, exist_ok=True)
    _write_list(folder, old | new)  # first, so that an interrupted build can be run again
    shutil.copytree(built, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    for name in old - new:
        (folder / name).unlink()
    emptied = {folder / parent for name in old - new for parent in Path(name).parents}
    for each in sorted(emptied, reverse=True):
        if not any(each.iterdir()):
            each.rmdir()
    _write_list(folder, new)


def _write_list(folder: Path, names: set[str]) -> None:
    (folder / _LIST).write_text(json.dumps(sorted(names)), encoding="utf-8")
