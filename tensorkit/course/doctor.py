"""`tensorkit doctor`: the things that really stop a student, each with its fix."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from subprocess import DEVNULL
from typing import NamedTuple

from .. import memory
from ..i18n import _, catalogue, get_language

_PYTHON = (3, 11)
_EXTENSIONS = {
    "@jupyter-widgets/jupyterlab-manager": "jupyterlab_widgets",
    "anywidget": "anywidget",
    "@deathbeds/jupyterlab-deck": "jupyterlab-deck",
}
_KERNEL_SECONDS = 30


class Finding(NamedTuple):
    subject: str
    problem: str = ""  # empty if all is well
    fix: str = ""


def _pip(arguments: str) -> str:
    return _("Run: {command}").format(command=f'"{sys.executable}" -m pip install {arguments}')


def _python() -> Iterator[Finding]:
    subject = f"Python {sys.version.split()[0]}"
    if sys.version_info[:2] >= _PYTHON:
        yield Finding(subject)
    else:
        yield Finding(subject, _("This version is too old."), _("Install Python 3.11 or newer."))


def _packages() -> Iterator[Finding]:
    from packaging.requirements import Requirement

    problems = []
    for needed in map(Requirement, metadata.requires("tensorkit") or []):
        if needed.marker is None:
            found = [each.version for each in metadata.distributions(name=needed.name)]
            if not found:
                problems.append(Finding(needed.name, _("It is not installed."), _pip(f'"{needed}"')))
            elif not needed.specifier.contains(found[0], prereleases=True):
                problems.append(
                    Finding(
                        f"{needed.name} {found[0]}",
                        _("The course needs another version."),
                        _pip(f'"{needed}"'),
                    )
                )
    yield from problems or [Finding(_("Package versions"))]


def _kernel() -> Iterator[Finding]:
    from jupyter_client.manager import start_new_kernel

    subject, printed = _("JupyterLab's kernel"), list[str]()
    fix = _("Run: {command}").format(command=f'"{sys.executable}" -m ipykernel install --sys-prefix')
    try:
        manager, client = start_new_kernel(_KERNEL_SECONDS, "python3", stderr=DEVNULL, cwd=Path.home())
    except (KeyError, OSError, RuntimeError) as error:
        yield Finding(subject, _("It doesn't start: {reason}").format(reason=error), fix)
        return
    try:
        client.execute_interactive(
            "import tensorkit; print(tensorkit.__file__)",
            output_hook=lambda message: printed.append(message["content"].get("text", "")),
            timeout=_KERNEL_SECONDS,
        )
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    if Path("".join(printed).strip()).resolve().parent == Path(__file__).resolve().parents[1]:
        yield Finding(subject)
    else:
        problem = _("It doesn't import this tensorkit. Its settings are in: {folder}")
        yield Finding(
            subject,
            problem.format(folder=manager.kernel_spec.resource_dir if manager.kernel_spec else ""),
            fix,
        )


def _extensions() -> Iterator[Finding]:
    from jupyter_core.paths import jupyter_path
    from jupyterlab_server.config import get_page_config

    config = get_page_config(jupyter_path("labextensions"))
    installed = {each["name"] for each in config["federated_extensions"]}
    for name, package in _EXTENSIONS.items():
        subject = _("Extension {name}").format(name=name)
        if name not in installed:
            yield Finding(subject, _("It is not installed."), _pip(f"--force-reinstall --no-deps {package}"))
        elif name in config.get("disabledExtensions", []):
            yield Finding(
                subject,
                _("It is switched off."),
                _("Run: {command}").format(command=f"jupyter labextension enable {name}"),
            )
        else:
            yield Finding(subject)


def _menus() -> Iterator[Finding]:
    if get_language() != "en":
        locale = str(catalogue(get_language()).locale)
        subject = _("JupyterLab's menus in {locale}").format(locale=locale)
        if locale in metadata.entry_points(group="jupyterlab.languagepack").names:
            yield Finding(subject)
        else:
            yield Finding(
                subject,
                _("It is not installed."),
                _pip(f"jupyterlab-language-pack-{locale.replace('_', '-')}"),
            )


def doctor() -> bool:
    """Print each finding, and say whether all is well."""
    is_well = True
    for check in (_python, _packages, _kernel, _extensions, _menus):
        try:
            findings = list(check())
        except (ImportError, TimeoutError) as error:  # the package check has named what is missing
            findings = [
                Finding(
                    "Jupyter",
                    _("It doesn't start: {reason}").format(reason=error),
                    _("Install tensorkit again."),
                )
            ]
        for subject, problem, fix in findings:
            print(f"✗ {subject}\n    {problem}\n    {fix}" if problem else f"✓ {subject}", flush=True)
            is_well &= not problem
    gpus, reason = memory.real_gpus()
    if gpus:
        print("✓ GPU:", ", ".join(each.description for each in gpus))
    else:
        print(
            "-",
            _("No GPU can be used. The course doesn't need one. Reason: {reason}").format(
                reason=" ".join(reason.split())[-200:]
            ),
        )
    print(_("Everything is ready.") if is_well else _("Fix the items marked ✗, and run this command again."))
    return is_well
