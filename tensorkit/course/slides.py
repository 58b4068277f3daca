"""Dividing a lesson into slides."""

from __future__ import annotations

from typing import Any


def mark(cells: list[Any]) -> None:
    for cell in cells:
        cell.metadata["slideshow"] = {"slide_type": "slide"}
