"""Gradients: how much a result changes when each element of a tensor changes a little.

Read the files in this order:

1. `graph.py`: each result remembers the operation that made it, in a node.
2. `rules.py`: for each operation, how the gradient of its result becomes the gradient of its inputs.
3. `recording.py`: making the nodes, as operations go through the dispatcher.
4. `backward.py`: walking the nodes from the last to the first.
5. `writes.py`: what an in-place write does to the history of a tensor and of its views.
6. `tensors.py` and `modes.py`: the names that you type, such as `x.grad` and `no_grad`.
"""

from typing import Any

from ..missing import no_attribute
from . import tensors as tensors
from .backward import backward as backward
from .backward import grad as grad
from .modes import enable_grad as enable_grad
from .modes import no_grad as no_grad
from .modes import set_grad_enabled as set_grad_enabled


def __getattr__(name: str) -> Any:
    raise no_attribute("torch.autograd", name, "module 'tensorkit.autograd'")
