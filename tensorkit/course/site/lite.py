"""JupyterLite, cut down to one notebook on a page."""

from __future__ import annotations

import json
import shutil
from importlib import metadata
from pathlib import Path
from typing import Any

from ...i18n import LANGUAGE_VARIABLE, locale_of
from .runtime import LOCK_FILE, STARTUP_FILE
from .tools import run_module

_KERNEL = "@jupyterlite/pyodide-kernel-extension"
_KERNEL_WHEELS = ("ipykernel", "piplite", "pyodide_kernel")
_WIDGET_WHEELS = ("anywidget", "jupyterlab_widgets")
_KEPT = ("api", "build", "extensions", "service-worker.js")  # the rest are JupyterLite's own pages

# Plugins that web/jupyter.js replaces, and those that lead away from the lesson or clutter it.
_DISABLED = {
    "@jupyterlab/notebook-extension": "cell-executor export",
    "@jupyterlite/application-extension": "service-worker-manager opener download share-file"
    " clear-browser-data",
    "@jupyterlite/apputils-extension": "kernel-status",
    "@jupyterlite/notebook-application-extension": "logo",
    "@jupyter-notebook/application-extension": "dirty pages tab-title title zen",
    "@jupyter-notebook/console-extension": "scratchpad-console",
    "@jupyter-notebook/notebook-extension": "checkpoints close-tab edit-notebook-metadata full-width-notebook"
    " kernel-logo kernel-status open-tree-tab scroll-output tab-icon trusted",
}
_HIDDEN_MENUS = ("file", "view", "settings", "help")
_HIDDEN_COMMANDS = {
    "edit": {
        "notebook": "paste-cell-above paste-and-replace-cell select-all deselect-all split-cell-at-cursor"
        " merge-cells merge-cell-above merge-cell-below",
    },
    "run": {"notebook": "run-in-console run-cell run-cell-and-insert-below render-all-markdown"},
    "kernel": {
        "kernelmenu": "reconnect-to-kernel shutdown shutdownAll change restart-and-clear",
        "notebook": "restart-and-run-to-selected",
    },
}
_HIDDEN_TOOLS = ("save", "cut", "copy", "paste", "kernelName", "executionProgress")


def _kernel_extension() -> Path:
    files = metadata.files("jupyterlite-pyodide-kernel") or []
    return Path(next(each.locate() for each in files if each.match(f"{_KERNEL}/package.json"))).parent


def kernel_wheels() -> list[Path]:
    return [next(_kernel_extension().glob(f"static/pypi/{name}-*.whl")) for name in _KERNEL_WHEELS]


def build_lite(wheels: list[Path], target: Path, scratch: Path) -> dict[str, Any]:
    """Returns JupyterLite's configuration. The widgets' scripts come from the wheels that Python gets."""
    extensions = [_kernel_extension(), *(each for each in wheels if each.name.startswith(_WIDGET_WHEELS))]
    options = {
        "apps": ["notebooks"],
        "federated_extensions": list(map(str, extensions)),
        "ignore_sys_prefix": ["federated_extensions"],
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "output_dir": "output",
    }
    folder = scratch / "lite"
    folder.mkdir()
    (folder / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": options}), "utf-8")
    run_module("jupyterlite_core", "build", folder=folder)
    for name in _KEPT:
        shutil.move(folder / "output" / name, target / name)
    _complete_menus(target / "api" / "translations")
    return dict(json.loads((folder / "output" / "jupyter-lite.json").read_bytes())["jupyter-config-data"])


def _complete_menus(packs: Path) -> None:
    """JupyterLab's language packs have gaps. menus.json fills those that a lesson's page shows."""
    for language, texts in json.loads(Path(__file__).with_name("menus.json").read_bytes()).items():
        path = packs / f"{locale_of(language)}.json"
        pack = json.loads(path.read_bytes())
        for english, text in texts.items():  # a text with a plural must be a list of two
            pack["data"]["jupyterlab"][english] = text if isinstance(text, list) else [text]
        path.write_text(json.dumps(pack, ensure_ascii=False), encoding="utf-8")


def page_config(built: dict[str, Any], language: str, packages: list[str], python: str) -> dict[str, Any]:
    """A lesson's configuration, without the addresses: only the browser knows where the site is."""
    site_packages = f"/lib/python{'.'.join(python.split('.')[:2])}/site-packages"
    kernel = {
        "disablePyPIFallback": True,
        "loadPyodideOptions": {
            "packages": packages,
            "lockFileURL": LOCK_FILE,
            "env": {LANGUAGE_VARIABLE: language, "PYTHONSTARTUP": f"{site_packages}/{STARTUP_FILE}"},
        },
    }
    in_memory = ["memoryStorageDriver"]  # web/store.js does all the storing
    return {
        **{name: built[name] for name in ("appVersion", "defaultKernelName", "federated_extensions")},
        "fileTypes": built["fileTypes"],
        "notebookPage": "notebooks",
        "enableMemoryStorage": True,
        **{f"{kind}StorageDrivers": in_memory for kind in ("contents", "settings", "workspaces")},
        "disabledExtensions": [
            f"{each}:{name}" for each, names in _DISABLED.items() for name in names.split()
        ],
        "litePluginSettings": {f"{_KERNEL}:kernel": kernel},
        "settingsOverrides": _settings(language),
    }


def _settings(language: str) -> dict[str, Any]:
    menus: list[dict[str, Any]] = [{"id": f"jp-mainmenu-{name}", "disabled": True} for name in _HIDDEN_MENUS]
    for name, commands in _HIDDEN_COMMANDS.items():
        named = [f"{owner}:{each}" for owner, names in commands.items() for each in names.split()]
        items = [{"command": each, "disabled": True} for each in named]
        menus.append({"id": f"jp-mainmenu-{name}", "items": items})
    return {
        "@jupyterlab/translation-extension:plugin": {"locale": locale_of(language)},
        "@jupyterlab/apputils-extension:themes": {"adaptive-theme": True},
        "@jupyterlab/docmanager-extension:plugin": {"autosave": False},  # web/saving.js is quicker
        "@jupyterlab/mainmenu-extension:plugin": {"menus": menus},
        "@jupyterlab/notebook-extension:panel": {
            "toolbar": [{"name": name, "disabled": True} for name in _HIDDEN_TOOLS]
        },
        "@jupyterlab/notebook-extension:tracker": {
            "windowingMode": "none",  # every cell is on the page, so the student's place can be found
            "showInputPlaceholder": False,
        },
        "@jupyter-notebook/application-extension:top": {"visible": "no"},
    }
