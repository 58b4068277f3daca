"""The `tensorkit` command."""

from __future__ import annotations

import argparse
import io
import sys
from pathlib import Path

from . import __version__
from .course import CourseError
from .i18n import _, get_language, languages, set_language


def main(argv: list[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # redirected output on Windows can't hold every language
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    words = sys.argv[1:] if argv is None else argv
    cut = words.index("--") if "--" in words else len(words)
    options = _parser().parse_args(words[:cut])
    options.jupyter_args = words[cut + 1 :]
    try:
        if options.lang is not None:
            _choose_language(options.lang)
        options.run(options)
    except CourseError as error:
        sys.exit(str(error))


def _choose_language(language: str) -> None:
    try:
        set_language(language)
    except ValueError as error:
        raise CourseError(error) from None


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tensorkit", description=_("A course on tensors, in JupyterLab."))
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(required=True, dest="command")
    choices = "|".join(languages())

    lab = commands.add_parser(
        "lab",
        help=_("copy the lessons to your folder, and open them"),
        usage=f"tensorkit lab [FOLDER] [--lang {choices}] [-- JUPYTER_ARGS]",
    )
    lab.add_argument(
        "folder",
        metavar="FOLDER",
        nargs="?",
        type=Path,
        default=Path("~/tensorkit-lessons"),
        help=_("where your lessons are kept (default: %(default)s)"),
    )
    lab.add_argument("--lang", metavar=choices, help=_("the language (default: your system's)"))
    lab.set_defaults(run=_lab)

    build = commands.add_parser("build", help=_("for authors: build the notebooks from their source"))
    build.add_argument("pages", metavar="LESSON", nargs="*", help="such as 05_views (default: all)")
    build.add_argument("--lang", metavar=choices, help="build only this language")
    build.add_argument(
        "--notebooks", type=Path, default=Path("notebooks"), help="the folder that holds source/"
    )
    build.add_argument(
        "--accept",
        action="store_true",
        help="first record that the --lang translation follows today's English",
    )
    build.set_defaults(run=_build)

    messages = commands.add_parser("messages", help=_("for translators: add new messages to the catalogues"))
    messages.add_argument("--lang", metavar=choices, help="update only this language")
    messages.set_defaults(run=_messages)
    return parser


def _lab(options: argparse.Namespace) -> None:
    from .course.launcher import launch

    launch(options.folder, get_language(), options.jupyter_args)


def _build(options: argparse.Namespace) -> None:
    from .course.build import build

    if options.accept and not options.lang:
        raise CourseError("--accept needs --lang")
    chosen = [get_language()] if options.lang else languages()
    build(options.notebooks, options.pages, chosen, accept=options.accept)


def _messages(options: argparse.Namespace) -> None:
    from .course.catalogues import update

    for language in [get_language()] if options.lang else languages():
        if language != "en":
            update(language)
