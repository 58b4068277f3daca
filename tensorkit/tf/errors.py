"""TensorFlow's error classes."""

from collections.abc import Iterator
from contextlib import contextmanager


class OpError(Exception):
    """An operation failed while it ran."""


class InvalidArgumentError(OpError):
    """An operation got a dtype, a shape or an index that it can't use."""


class FailedPreconditionError(OpError):
    """Something had to happen first, such as initialising a variable."""


class UnimplementedError(OpError):
    """TensorFlow has no such operation for these dtypes."""


class OperatorNotAllowedInGraphError(TypeError):
    """Python asked for the value of a tensor that has none yet."""


@contextmanager
def raising(kind: type[Exception]) -> Iterator[None]:
    """The core's complaints about shapes and indices, as the error class that TensorFlow uses."""
    try:
        yield
    except NotImplementedError as error:
        if "outside tensorkit" in str(error):  # TensorFlow would have no complaint
            raise
        raise kind(str(error)) from None
    except (IndexError, RuntimeError, ValueError) as error:
        raise kind(str(error).partition("\n")[0]) from None
