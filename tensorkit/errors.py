"""Errors that teach.

An error has PyTorch's class and English message, so that a student can search for it. The
common ones also carry a note, in the student's language, that says what to try.
"""

from __future__ import annotations

import os
from functools import cache, partial
from typing import TypeVar

from .i18n import _

Error = TypeVar("Error", bound=BaseException)

_PACKAGE = os.path.dirname(__file__) + os.sep


def explained(error: Error, note: str, **fields: object) -> Error:
    """`error`, with `note` shown under its message."""
    error.add_note(note.format(**fields))
    vars(error)["_render_traceback_"] = partial(_short_traceback, error)  # what Jupyter shows
    return error


def _short_traceback(error: BaseException) -> list[str]:
    """Only the student's own lines, so that the message isn't buried under the library's."""
    import traceback

    frames = traceback.extract_tb(error.__traceback__)[1:]  # the first frame is Jupyter's
    own = [
        f"----> {frame.lineno} {frame.line}" for frame in frames if not frame.filename.startswith(_PACKAGE)
    ]
    return [*own, f"\n\x1b[31m{type(error).__name__}\x1b[0m: {error}\n", *error.__notes__]


def in_full(error: BaseException) -> str:
    """The message, and under it the explanation."""
    return "\n".join([str(error), *getattr(error, "__notes__", ())])


def outside(feature: str, kind: type[Exception] = NotImplementedError) -> Exception:
    """The error for a part of PyTorch that tensorkit leaves out."""
    return explained(
        kind(f"PyTorch has {feature}, but tensorkit does not"),
        _("tensorkit covers only the tensor basics of PyTorch. For this feature, install PyTorch."),
    )


def beyond(feature: str, kind: type[Exception] = NotImplementedError) -> Exception:
    """The error for a part of LibTorch or TensorFlow that tensorkit leaves out."""
    return explained(
        kind(f"{feature} is outside tensorkit"),
        _(
            "tensorkit has only the part of this library that the lesson uses. Check the spelling, "
            "or use the real library."
        ),
    )


def no_attribute(owner: str, name: str, description: str) -> Exception:
    """The error for a missing name: a typing mistake, or a name that only PyTorch has."""
    if not name.startswith("_") and f"{owner}.{name}" in _pytorch_names():
        return outside(f"{owner}.{name}", AttributeError)
    return AttributeError(f"{description} has no attribute '{name}'")


@cache
def _pytorch_names() -> frozenset[str]:
    with open(_PACKAGE + "pytorch_names.txt", encoding="utf-8") as file:
        rows = [line.split() for line in file]
    return frozenset(f"{owner}.{name}" for owner, *names in rows for name in names)


def unsupported_dtype(operation: str, legacy_name: str) -> NotImplementedError:
    return explained(
        NotImplementedError(f"\"{operation}\" not implemented for '{legacy_name}'"),
        _(
            "This operation doesn't work with this dtype. Convert first, for example with x.float() "
            "or x.long()."
        ),
    )


def wrong_type(name: str, expected: str, value: object) -> TypeError:
    error = TypeError(f"argument '{name}' must be {expected}, not {type(value).__name__}")
    if expected == "int" and isinstance(value, float):
        return needs_whole_number(error)
    if expected == "tuple of ints" and isinstance(value, int):
        return explained(
            error, _("A shape is a tuple. For one axis, write it with a comma: ({size},)"), size=value
        )
    if expected == "Tensor":
        return explained(error, _("This needs a tensor. Make one first: torch.tensor(data)"))
    return error


def needs_whole_number(error: Error) -> Error:
    return explained(
        error, _("This must be an integer. In Python, / always gives a float, so divide with //.")
    )


def index_out_of_range(index: int, dim: int, size: int, kind: type[Exception] = IndexError) -> Exception:
    return explained(
        kind(f"index {index} is out of bounds for dimension {dim} with size {size}"),
        _("Axis {dim} has size {size}. Indices start at 0, so an index must be less than the size."),
        dim=dim,
        size=size,
    )
