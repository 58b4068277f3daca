"""`tensorkit lab`: JupyterLab on the student's copy of the lessons, in their language."""

from __future__ import annotations

import json
import os
import secrets
from pathlib import Path
from typing import Any

from ...i18n import LANGUAGE_VARIABLE, _, locale_of, speaking
from .. import NOTEBOOKS, START_PAGE, CourseError
from .folder import PRIVATE_FOLDER, copy_lessons

_TOKEN_BYTES = 24  # as in Jupyter's own tokens
_STARTUP = """if "get_ipython" in globals():
    get_ipython().run_line_magic("load_ext", "tensorkit.course.student.resuming")
"""


def launch(folder: Path, language: str, jupyter_args: list[str]) -> None:
    print(_("Keep this window open while you study. To stop, press Ctrl+C twice."), flush=True)
    os.environ[LANGUAGE_VARIABLE] = language  # so that a new notebook speaks it too
    os.environ["PYTHONSTARTUP"] = str(folder / PRIVATE_FOLDER / "startup.py")  # each kernel runs it

    from jupyterlab.labapp import LabApp

    server = LabApp.initialize_server(jupyter_arguments(folder, jupyter_args))
    identity = server.identity_provider
    has_token_option = any("token" in name for name in _option_names(jupyter_args))
    if not identity.auth_enabled and not has_token_option:
        # The user's Jupyter settings switch the token off, and would let any program run code.
        identity.token = secrets.token_hex(_TOKEN_BYTES)
        identity.token_generated = True
    server.start()


def prepare(parent: Path, language: str, notebooks: Path = NOTEBOOKS, *, for_teacher: bool = False) -> Path:
    """Copy the lessons, and write the settings that apply only to this folder."""
    if not (notebooks / language).is_dir():
        raise CourseError(_("There are no lessons in {folder}").format(folder=notebooks / language))
    folder = Path(os.path.abspath(os.path.expanduser(parent))) / language
    overrides = json.dumps(_lab_settings(language))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        _check_writable(folder)
        with speaking(language):
            news = copy_lessons(notebooks / language, folder, for_teacher=for_teacher)
        (folder / PRIVATE_FOLDER / "startup.py").write_text(_STARTUP, encoding="utf-8")
        (folder / PRIVATE_FOLDER / "overrides.json").write_text(overrides, encoding="utf-8")
    except OSError as error:
        message = _("Can't write to {folder} ({reason}). Name another folder: tensorkit lab FOLDER")
        raise CourseError(message.format(folder=folder, reason=error.strerror)) from None
    for line in news:
        print(line.replace("`", ""))
    print(_("Your lessons are in this folder: {folder}").format(folder=folder))
    return folder


def _check_writable(folder: Path) -> None:
    """Find out now, not when the student first saves."""
    probe = folder / f"{PRIVATE_FOLDER}-{os.getpid()}"
    probe.touch()
    probe.unlink()


def _lab_settings(language: str) -> dict[str, Any]:
    return {
        "@jupyterlab/translation-extension:plugin": {"locale": locale_of(language)},
        "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
        # With room to scroll past the end, jupyterlab-deck's slides come out blank or cut off.
        "@jupyterlab/notebook-extension:tracker": {"scrollPastEnd": False},
        "@jupyterlab/docmanager-extension:plugin": {"defaultViewers": {"markdown": "Markdown Preview"}},
    }


def _option_names(words: list[str]) -> set[str]:
    return {word.partition("=")[0].lstrip("-") for word in words}


def jupyter_arguments(folder: Path, given: list[str]) -> list[str]:
    """Ours, except for those that the user gave: Jupyter refuses an option that comes twice."""
    private = folder / PRIVATE_FOLDER
    ours = {  # each option under every name that Jupyter knows it by
        ("ServerApp.ip", "ip"): "127.0.0.1",
        ("ServerApp.root_dir", "notebook-dir"): folder,
        ("LabApp.default_url", "ServerApp.default_url"): f"/lab/tree/{START_PAGE}.ipynb",
        ("LabApp.app_settings_dir",): private,
        ("LabApp.workspaces_dir",): private / "workspaces",
        ("FileContentsManager.pre_save_hook",): "tensorkit.stored.before_save",
        ("ServerApp.kernel_websocket_connection_class",): "tensorkit.course.connection.PromptConnection",
    }
    taken = _option_names(given)
    return [f"--{names[0]}={value}" for names, value in ours.items() if taken.isdisjoint(names)] + given
