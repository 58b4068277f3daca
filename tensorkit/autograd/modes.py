"""Switching the recording of gradients off and on."""

from __future__ import annotations

import threading
from collections.abc import Callable
from functools import wraps
from typing import Any

from ..arguments import flag


class _Mode(threading.local):
    is_recording = True
    is_inside = False  # an operation, or a rule. Their own steps are not recorded.


mode = _Mode()


def is_grad_enabled() -> bool:
    """Whether operations are recorded, so that `backward` can find gradients."""
    return mode.is_recording


class _Switch:
    wanted: bool

    def __new__(cls, function: Any = None, **_keywords: Any) -> Any:
        return cls()(function) if callable(function) else super().__new__(cls)  # `@no_grad` needs no brackets

    def __enter__(self) -> None:
        self.before, mode.is_recording = mode.is_recording, self.wanted

    def __exit__(self, *_error: object) -> None:
        mode.is_recording = self.before

    def __call__(self, function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def switched(*args: Any, **keywords: Any) -> Any:
            with set_grad_enabled(self.wanted):
                return function(*args, **keywords)

        return switched


class no_grad(_Switch):
    """In a `with` block or a decorated function, record nothing. Use it to update weights."""

    wanted = False


class enable_grad(_Switch):
    """In a `with` block or a decorated function, record again."""

    wanted = True


class set_grad_enabled(_Switch):
    """Switch recording on or off: from now on, or until a `with` block ends."""

    def __init__(self, mode: bool) -> None:
        self.wanted = flag(mode, "mode")
        super().__enter__()

    def __enter__(self) -> None:
        pass

    def __call__(self, function: Callable[..., Any]) -> Callable[..., Any]:
        self.__exit__()
        return super().__call__(function)
