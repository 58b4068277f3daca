"""`tensorkit lab`: JupyterLab on the student's copy of the lessons, in their language."""

from __future__ import annotations

import json
import os
import secrets
from pathlib import Path

from ..i18n import LANGUAGE_VARIABLE, _, catalogue
from . import NOTEBOOKS, CourseError
from .folder import PRIVATE_FOLDER, copy_lessons

START_PAGE = "00_start.ipynb"


def launch(folder: Path, language: str, jupyter_args: list[str]) -> None:
    print(_("Keep this window open while you study. To stop, press Ctrl+C twice."), flush=True)
    os.environ[LANGUAGE_VARIABLE] = language  # so that a new notebook speaks it too

    from jupyterlab.labapp import LabApp

    server = LabApp.initialize_server(jupyter_arguments(folder, jupyter_args))
    identity = server.identity_provider
    if not identity.auth_enabled and not any("token" in word.partition("=")[0] for word in jupyter_args):
        # The user's Jupyter settings switch the token off, and would let any program run code.
        identity.token, identity.token_generated = secrets.token_hex(24), True
    server.start()


def prepare(parent: Path, language: str, notebooks: Path = NOTEBOOKS, *, for_teacher: bool = False) -> Path:
    """Copy the lessons, and write the settings that apply only to this folder."""
    if not (notebooks / language).is_dir():
        raise CourseError(_("There are no lessons in {folder}").format(folder=notebooks / language))
    folder = Path(os.path.abspath(os.path.expanduser(parent))) / language
    overrides = {
        "@jupyterlab/translation-extension:plugin": {
            "locale": "en" if language == "en" else str(catalogue(language).locale)
        },
        "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
        # With room to scroll past the end, jupyterlab-deck's slides come out blank or cut off.
        "@jupyterlab/notebook-extension:tracker": {"scrollPastEnd": False},
        "@jupyterlab/docmanager-extension:plugin": {"defaultViewers": {"markdown": "Markdown Preview"}},
    }
    try:
        folder.mkdir(parents=True, exist_ok=True)
        probe = folder / f"{PRIVATE_FOLDER}-{os.getpid()}"  # find out now, not when the student first saves
        probe.touch()
        probe.unlink()
        placed_beside = copy_lessons(notebooks / language, folder, for_teacher=for_teacher)
        (folder / PRIVATE_FOLDER / "overrides.json").write_text(json.dumps(overrides), encoding="utf-8")
    except OSError as error:
        message = _("Can't write to {folder} ({reason}). Name another folder: tensorkit lab FOLDER")
        raise CourseError(message.format(folder=folder, reason=error.strerror)) from None
    for edited, newer in placed_beside:
        print(
            _("You changed {edited}, so it was kept. The new version is beside it: {newer}").format(
                edited=edited, newer=newer
            )
        )
    print(_("Your lessons are in this folder: {folder}").format(folder=folder))
    return folder


def jupyter_arguments(folder: Path, given: list[str]) -> list[str]:
    """Ours, except for those that the user gave: Jupyter refuses an option that comes twice."""
    private = folder / PRIVATE_FOLDER
    ours = {
        ("ServerApp.ip", "ip"): "127.0.0.1",
        ("ServerApp.root_dir", "notebook-dir"): folder,
        ("LabApp.default_url", "ServerApp.default_url"): f"/lab/tree/{START_PAGE}",
        ("LabApp.app_settings_dir",): private,
        ("LabApp.workspaces_dir",): private / "workspaces",
        ("FileContentsManager.pre_save_hook",): "tensorkit.stored.before_save",
        ("ServerApp.kernel_websocket_connection_class",): "tensorkit.course.connection.PromptConnection",
    }
    taken = {word.partition("=")[0].lstrip("-") for word in given}
    return [f"--{names[0]}={value}" for names, value in ours.items() if taken.isdisjoint(names)] + given
