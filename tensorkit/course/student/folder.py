"""The student's own copy of the lessons. A file that the student changed is never overwritten.

`.tensorkit/record.json` remembers the hash of what was last written to each file. A file that
still has that hash is untouched, and only such a file is ever replaced.
"""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path

PRIVATE_FOLDER = ".tensorkit"
_FORMAT = 1


def copy_lessons(shipped: Path, folder: Path, *, for_teacher: bool = False) -> list[tuple[str, str]]:
    """Bring `folder` up to date. Returns (edited lesson, file that now holds its new version) pairs."""
    record_path = folder / PRIVATE_FOLDER / "record.json"
    record_path.parent.mkdir(parents=True, exist_ok=True)
    written, delivered = _read_record(record_path)
    placed_beside = []
    for lesson in pages_to_hand_out(shipped, for_teacher=for_teacher):
        content = lesson.read_bytes()
        latest = _hash(content)
        if delivered.get(lesson.name) == latest and (folder / lesson.name).exists():
            continue
        for target in _places(folder / lesson.name):
            if _holds_no_work(target, latest, written.get(target.name)):
                break
        _write(target, content, record_path.parent)
        written[target.name] = latest
        delivered[lesson.name] = latest
        if target.name != lesson.name:
            placed_beside.append((lesson.name, target.name))
    record = {"format": _FORMAT, "written": written, "delivered": delivered}
    _write(record_path, json.dumps(record, indent=1).encode(), record_path.parent)
    return placed_beside


def pages_to_hand_out(shipped: Path, *, for_teacher: bool = False) -> list[Path]:
    left_out = ["README.md"] if for_teacher else ["README.md", "teaching_notes.md"]
    pages = [*shipped.glob("*.ipynb"), *shipped.glob("*.md")]
    return sorted(page for page in pages if page.name not in left_out)


def _places(path: Path) -> Iterator[Path]:
    """Where a lesson may go, best first: NAME, NAME.new, NAME.new2, and so on without end."""
    yield path
    yield path.with_stem(f"{path.stem}.new")
    for number in count(2):
        yield path.with_stem(f"{path.stem}.new{number}")


def _holds_no_work(path: Path, latest: str, last_written: str | None) -> bool:
    if not os.path.lexists(path):  # unlike exists(), this sees a broken link
        return True
    return path.is_file() and _hash(path.read_bytes()) in (latest, last_written)


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _read_record(path: Path) -> tuple[dict[str, str], dict[str, str]]:
    """Without a readable record, every file that differs counts as edited, which is safe."""
    try:
        record = json.loads(path.read_bytes())
        return dict(record["written"]), dict(record["delivered"])
    except (FileNotFoundError, KeyError, TypeError, ValueError):
        return {}, {}


def _write(path: Path, content: bytes, scratch: Path) -> None:
    """All or nothing: a full disk or a crash must not leave half a lesson."""
    unfinished = scratch / f"unfinished-{os.getpid()}"
    unfinished.write_bytes(content)
    unfinished.replace(path)
