"""Errors that teach.

An error has PyTorch's class and English message, so that a student can search for it. The
common ones also carry a note, in the student's language, that says what to try.
"""

from __future__ import annotations

import os
from functools import partial
from typing import TypeVar

from .i18n import _

Error = TypeVar("Error", bound=BaseException)

_PACKAGE = os.path.dirname(__file__) + os.sep
# How NumPy refuses a size that it can't even count. In a browser, that is 2 GB.
_UNCOUNTABLE = ("array is too big", "Maximum allowed", "iterator is too large", "broadcast dimensions too")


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
        _(
            "tensorkit covers only the tensor basics of PyTorch. For this feature, install PyTorch, "
            "and write: import torch. The pictures and the checker work there too."
        ),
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


def different_devices(first: object, second: object) -> RuntimeError:
    return explained(
        RuntimeError(
            "Expected all tensors to be on the same device, but found at least two "
            f"devices, {first} and {second}!"
        ),
        _(
            "The tensors are on different devices: {first}, {second}. Move one of them, "
            "and keep the result: y = y.to(x.device)"
        ),
        first=first,
        second=second,
    )


class OutOfMemoryError(RuntimeError):
    """The GPU has too little free memory."""


def check_memory(error: MemoryError | ValueError) -> None:
    """Raise PyTorch's error, if `error` means that an array doesn't fit."""
    if isinstance(error, MemoryError) and type(error).__module__.startswith("cupy"):
        raise OutOfMemoryError(f"CUDA out of memory. {error}") from None
    if isinstance(error, MemoryError) or str(error).startswith(_UNCOUNTABLE):
        raise RuntimeError(f"DefaultCPUAllocator: can't allocate memory. {error}") from None


def index_out_of_range(index: int, dim: int, size: int, kind: type[Exception] = IndexError) -> Exception:
    return explained(
        kind(f"index {index} is out of bounds for dimension {dim} with size {size}"),
        _("Axis {dim} has size {size}. Indices start at 0, so an index must be less than the size."),
        dim=dim,
        size=size,
    )
