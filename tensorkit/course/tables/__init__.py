"""The table for lesson 15. README.md, beside this file, has its credit."""

from pathlib import Path

from ...i18n import _


def table_path(name: str) -> Path:
    """Where one of the course's CSV files is: "penguins"."""
    if name != "penguins":
        raise ValueError(_("Choose one of: {choices}").format(choices="penguins"))
    return Path(__file__).with_name(f"{name}.csv")
