"""Choosing the language. In a notebook, that also turns on the explanation of every error."""

import sys
from importlib import import_module

from . import i18n


def set_language(language: str) -> None:
    """Choose the language of explanations and pictures: "en", "fr", "ja", "ko" or "vi"."""
    i18n.set_language(language)
    if "IPython" in sys.modules and (shell := sys.modules["IPython"].get_ipython()):
        import_module("tensorkit.course.advice.notebook").explain_errors(shell)
