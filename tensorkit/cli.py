"""The `tensorkit` command."""

from __future__ import annotations

import argparse
import glob
import io
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from . import __version__
from .course import NOTEBOOKS, CourseError
from .i18n import _, get_language, languages, set_language

_LESSONS = Path("~/tensorkit-lessons")


def main(argv: list[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # redirected output on Windows can't hold every language
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    words = sys.argv[1:] if argv is None else argv
    cut = words.index("--") if "--" in words else len(words)  # what follows is for JupyterLab
    options = _parser().parse_args(words[:cut])
    options.jupyter_args = words[cut + 1 :]
    try:
        if options.lang is not None:
            _choose_language(options.lang)
        options.run(options)
    except CourseError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)  # what a shell reports for Ctrl+C
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}" if error.filename else str(error))


def _choose_language(language: str) -> str:
    try:
        set_language(language)
    except ValueError as error:
        raise CourseError(error) from None
    return get_language()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tensorkit", description=_("A course on tensors, in JupyterLab."))
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(required=True, dest="command")

    def command(
        name: str, run: Callable[[argparse.Namespace], None], summary: str, **lang_options: Any
    ) -> argparse.ArgumentParser:
        subparser = commands.add_parser(name, help=summary, description=summary)
        subparser.set_defaults(run=run, lang=None)
        lang_options = lang_options or {"help": _("the language (default: your system's)")}
        subparser.add_argument("--lang", metavar="|".join(languages()), **lang_options)
        return subparser

    lab = command("lab", _lab, _("copy the lessons to your folder, and open them"))
    lab.add_argument(
        "folder",
        metavar="FOLDER",
        nargs="?",
        type=Path,
        default=_LESSONS,
        help=_("where your lessons are kept (default: %(default)s)"),
    )
    lab.add_argument("--copy-only", action="store_true", help=_("don't start JupyterLab"))
    lab.add_argument(
        "--teacher",
        action="store_true",
        help=_("copy the teaching notes too, and show the answers to predictions"),
    )

    site = command(
        "site",
        _site,
        _("build the course as a website, where students need to install nothing"),
        dest="languages",
        nargs="+",
        action="extend",
        help=_("the site's languages (default: all)"),
    )
    site.add_argument("folder", metavar="FOLDER", type=Path)
    site.add_argument("--serve", action="store_true", help=_("then serve it, to this computer only"))
    for each in (lab, site):
        each.add_argument(
            "--notebooks",
            type=Path,
            default=NOTEBOOKS,
            help=_("take the lessons from a course that you built"),
        )

    command("doctor", _doctor, _("check that everything works"))

    export = command("export", _export, _("make a handout, slides, or a notebook with worked answers"))
    export.add_argument("notebooks", metavar="NOTEBOOK", nargs="+")
    export.add_argument("--to", required=True, choices=["html", "slides", "solutions", "colab"])
    export.add_argument(
        "--install-from",
        metavar="ADDRESS",
        default="",
        help=_("for Colab: the address of a wheel or a repository of tensorkit"),
    )
    export.add_argument("--out", metavar="FOLDER", required=True, type=Path)

    report = command("report", _report, _("show who solved what, from the notebooks that were handed in"))
    report.add_argument("folder", metavar="FOLDER", type=Path)
    report.add_argument("--csv", metavar="FILE", type=Path, help=_("also write a table for a spreadsheet"))

    build = command("build", _build, _("for authors: build the notebooks from their source"))
    build.add_argument(
        "pages", metavar="LESSON", nargs="*", help="such as 05_views (default: all, in every language)"
    )
    build.add_argument(
        "--notebooks", type=Path, default=Path("notebooks"), help="the folder that holds source/"
    )
    build.add_argument(
        "--init", action="store_true", help="only copy the course there, to start your own from it"
    )
    build.add_argument(
        "--accept",
        action="store_true",
        help="first record that the --lang translation follows today's English",
    )

    command("messages", _messages, _("for translators: add new messages to the catalogues"))
    return parser


# Each command imports what it needs, so that `doctor` still runs when something is missing.


def _lab(options: argparse.Namespace) -> None:
    from .course.student.launcher import launch, prepare

    word = str(options.folder)
    if word in languages() and not any((options.folder / each).is_dir() for each in languages()):
        options.folder = _LESSONS  # `tensorkit lab ko` names a language, unless lessons are already in ./ko
        _choose_language(options.lang or word)
    folder = prepare(options.folder, get_language(), options.notebooks, for_teacher=options.teacher)
    if not options.copy_only:
        launch(folder, get_language(), options.jupyter_args)


def _site(options: argparse.Namespace) -> None:
    from .course.site.tools import check_tools

    chosen = [_choose_language(each) for each in " ".join(options.languages or []).replace(",", " ").split()]
    if chosen:
        set_language(chosen[0])
    check_tools()

    from .course.site.building import build_site
    from .course.site.serving import serve

    folder = options.folder.expanduser()
    build_site(folder, options.notebooks.expanduser(), chosen)
    if options.serve:
        serve(folder)


def _doctor(_options: argparse.Namespace) -> None:
    from .course.student.doctor import doctor

    sys.exit(0 if doctor() else 1)


def _export(options: argparse.Namespace) -> None:
    from .course.instructor.export import export

    paths = [Path(name) for pattern in options.notebooks for name in _expanded(pattern)]
    export(paths, options.to, options.out, options.install_from)


def _expanded(pattern: str) -> list[str]:
    """Windows doesn't expand *.ipynb by itself."""
    if "*" in pattern and (names := glob.glob(pattern)):
        return sorted(names)
    return [pattern]


def _report(options: argparse.Namespace) -> None:
    from .course.instructor.report import report

    report(options.folder, options.csv)


def _build(options: argparse.Namespace) -> None:
    from .course.authoring.build import build

    if options.accept and not options.lang:
        raise CourseError("--accept needs --lang")
    if options.init:
        shutil.copytree(NOTEBOOKS, options.notebooks)
    else:
        build(options.notebooks, options.pages, _one_language_or_all(options), accept=options.accept)


def _messages(options: argparse.Namespace) -> None:
    from .course.authoring.catalogues import update

    for language in _one_language_or_all(options):
        if language != "en":
            update(language)


def _one_language_or_all(options: argparse.Namespace) -> tuple[str, ...]:
    return (get_language(),) if options.lang else languages()
