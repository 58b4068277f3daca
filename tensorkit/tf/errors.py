"""TensorFlow's error classes."""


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
