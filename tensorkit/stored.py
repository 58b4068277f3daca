"""How a picture is kept in a notebook file: as its image alone.

A stored reference to a live widget would reopen as "model not found", and hide the image.
"""

from __future__ import annotations

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
STILL_MARK = '<img class="tensorkit-picture"'


def keep_only_stills(notebook: dict[str, Any]) -> None:
    """Other libraries' widgets are left as they are."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if "".join(data.get("text/html", "")).startswith(STILL_MARK):
                data.pop(WIDGET_VIEW, None)


def before_save(model: dict[str, Any], **_context: Any) -> None:
    """Jupyter's `pre_save_hook`."""
    if model.get("type") == "notebook" and isinstance(model.get("content"), dict):
        keep_only_stills(model["content"])
