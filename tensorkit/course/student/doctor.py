"""`tensorkit doctor`: the things that really stop a student, each with its fix."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from importlib import metadata
from pathlib import Path
from subprocess import DEVNULL
from typing import Any, NamedTuple

from ...core.devices import real_gpus
from ...i18n import _, get_language, locale_of

_PYTHON = (3, 11)
_EXTENSIONS = {  # and the package that brings each
    "@jupyter-widgets/jupyterlab-manager": "jupyterlab_widgets",
    "anywidget": "anywidget",
    "@deathbeds/jupyterlab-deck": "jupyterlab-deck",
}
_WIDGETS_FOR_JUPYTERLAB = "ipywidgets>=8.1"  # tensorkit itself also takes 7, which Colab has
_KERNEL_SECONDS = 30
_LONGEST_REASON = 200  # characters; CuPy's errors run to many lines


class Finding(NamedTuple):
    subject: str
    problem: str = ""  # empty if all is well
    fix: str = ""


def _advise(command: str) -> str:
    return _("Run: {command}").format(command=command)


def _advise_pip(arguments: str) -> str:
    return _advise(f'"{sys.executable}" -m pip install {arguments}')


def _missing(subject: str, pip_arguments: str) -> Finding:
    return Finding(subject, _("It is not installed."), _advise_pip(pip_arguments))


def _python() -> Iterator[Finding]:
    subject = f"Python {sys.version.split()[0]}"
    if sys.version_info[:2] >= _PYTHON:
        yield Finding(subject)
    else:
        yield Finding(subject, _("This version is too old."), _("Install Python 3.11 or newer."))


def _packages() -> Iterator[Finding]:
    from packaging.requirements import Requirement

    problems = []
    for needed in map(Requirement, [*(metadata.requires("tensorkit") or []), _WIDGETS_FOR_JUPYTERLAB]):
        if needed.marker:  # it belongs to an extra
            continue
        try:
            version = metadata.version(needed.name)
        except metadata.PackageNotFoundError:
            problems.append(_missing(needed.name, f'"{needed}"'))
            continue
        if not needed.specifier.contains(version, prereleases=True):
            problem = _("The course needs another version.")
            problems.append(Finding(f"{needed.name} {version}", problem, _advise_pip(f'"{needed}"')))
    yield from list({each.subject: each for each in problems}.values()) or [Finding(_("Package versions"))]


def _kernel() -> Iterator[Finding]:
    from jupyter_client.manager import start_new_kernel

    subject = _("JupyterLab's kernel")
    fix = _advise(f'"{sys.executable}" -m ipykernel install --sys-prefix')
    try:
        manager, client = start_new_kernel(_KERNEL_SECONDS, "python3", stderr=DEVNULL, cwd=Path.home())
    except (KeyError, OSError, RuntimeError) as error:
        yield Finding(subject, _("It doesn't start: {reason}").format(reason=error), fix)
        return
    try:
        imported = _printed_by(client, "import tensorkit; print(tensorkit.__file__)")
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    if Path(imported).resolve().parent == Path(__file__).resolve().parents[2]:
        yield Finding(subject)
    else:
        settings = manager.kernel_spec.resource_dir if manager.kernel_spec else ""
        problem = _("It doesn't import this tensorkit. Its settings are in: {folder}")
        yield Finding(subject, problem.format(folder=settings), fix)


def _printed_by(client: Any, code: str) -> str:
    messages: list[dict[str, Any]] = []
    client.execute_interactive(code, output_hook=messages.append, timeout=_KERNEL_SECONDS)
    return "".join(each["content"].get("text", "") for each in messages).strip()


def _extensions() -> Iterator[Finding]:
    from jupyter_core.paths import jupyter_path
    from jupyterlab_server.config import get_page_config

    config = get_page_config(jupyter_path("labextensions"))
    installed = {each["name"] for each in config["federated_extensions"]}
    for name, package in _EXTENSIONS.items():
        subject = _("Extension {name}").format(name=name)
        if name not in installed:
            yield _missing(subject, f"--force-reinstall --no-deps {package}")
        elif name in config.get("disabledExtensions", []):
            yield Finding(subject, _("It is switched off."), _advise(f"jupyter labextension enable {name}"))
        else:
            yield Finding(subject)


def _menus() -> Iterator[Finding]:
    if get_language() == "en":
        return
    locale = locale_of(get_language())
    subject = _("JupyterLab's menus in {locale}").format(locale=locale)
    if locale in metadata.entry_points(group="jupyterlab.languagepack").names:
        yield Finding(subject)
    else:
        yield _missing(subject, f"jupyterlab-language-pack-{locale.replace('_', '-')}")


def _findings_of(check: Callable[[], Iterator[Finding]]) -> list[Finding]:
    try:
        return list(check())
    except (ImportError, TimeoutError) as error:  # the package check has named what is missing
        problem = _("It doesn't start: {reason}").format(reason=error)
        return [Finding("Jupyter", problem, _("Install tensorkit again."))]


def _gpu_line() -> str:
    gpus, reason = real_gpus()
    if gpus:
        return "✓ GPU: " + ", ".join(each.description for each in gpus)
    on_one_line = " ".join(reason.split())
    message = _("No GPU can be used. The course doesn't need one. Reason: {reason}")
    return "- " + message.format(reason=on_one_line[-_LONGEST_REASON:])


def doctor() -> bool:
    """Print each finding, and say whether all is well."""
    is_well = True
    for check in (_python, _packages, _kernel, _extensions, _menus):
        for subject, problem, fix in _findings_of(check):
            if problem:
                is_well = False
                print(f"✗ {subject}\n    {problem}\n    {fix}", flush=True)
            else:
                print(f"✓ {subject}", flush=True)
    print(_gpu_line())
    print(_("Everything is ready.") if is_well else _("Fix the items marked ✗, and run this command again."))
    return is_well
