"""TensorFlow 1's names: everything in `tf`, and also placeholders and sessions."""

from typing import Any

import tensorkit.tf

from ..printing import Print
from ..session import (
    Session,
    disable_eager_execution,
    enable_eager_execution,
    get_default_graph,
    global_variables_initializer,
    placeholder,
    reset_default_graph,
)
from ..variables import Variable

assign = Variable.assign
disable_v2_behavior = disable_eager_execution

__all__ = [
    "Print",
    "Session",
    "assign",
    "disable_eager_execution",
    "disable_v2_behavior",
    "enable_eager_execution",
    "get_default_graph",
    "global_variables_initializer",
    "placeholder",
    "reset_default_graph",
]


def __getattr__(name: str) -> Any:
    return getattr(tensorkit.tf, name)
