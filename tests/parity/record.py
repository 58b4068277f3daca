"""The written cases, and PyTorch's results for them. To record these again: python -m tests.parity.record

The record lets the cases run where PyTorch can't: without installing it, and in the browser's Python.
"""

import builtins
import copy
import json
import math
import pickle
import re
from pathlib import Path
from types import SimpleNamespace

import numpy as np

from .harness import Outcome, error_class, new_scope

HERE = Path(__file__).parent
RESULTS = HERE / "pytorch_results.json"
GIVEN = "x, n, v = torch.arange(6.0).view(2, 3), torch.arange(6).view(2, 3), torch.tensor([3.0, 1.0, 2.0])\n"


def cases():
    """Each case's source, by its name. A case's last line is the value to compare, or the line that raises."""
    found = {}
    for file in sorted((HERE / "cases").glob("*.txt")):
        for block in re.split(r"^## ", file.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]:
            name, _, source = block.partition("\n")
            if name == "one case a line":
                found |= {line: GIVEN + line for line in source.splitlines()}
            else:
                found[f"{file.stem}: {name}"] = source
    return found


def outcome(source, library):
    library.manual_seed(0)
    np.random.seed(0)
    return Outcome(source, new_scope(library, copy=copy, math=math, pickle=pickle))


class Text(str):
    """Any other value, of which only the text is compared."""

    __repr__ = str.__str__


class Size(tuple):
    pass


class Tensor(SimpleNamespace):
    """All that the harness asks of PyTorch's tensor."""

    is_cuda = False

    def stride(self):
        return tuple(self.strides)

    def storage_offset(self):
        return self.offset

    def tolist(self):
        return self.values

    def __repr__(self):
        return self.text


def _flat(array):
    return [repr(each) if isinstance(each, complex) else each for each in array.ravel().tolist()]


def _numbers(values):
    return [complex(each) if isinstance(each, str) else each for each in values]


def written(value):
    if type(value).__name__ == "Tensor":
        layout = {"shape": list(value.shape), "strides": value.stride(), "offset": value.storage_offset()}
        values = _flat(np.array(value.tolist()))
        return ["Tensor", {"dtype": str(value.dtype), **layout, "values": values, "text": repr(value)}]
    if isinstance(value, np.ndarray):
        return ["array", [_flat(value), value.dtype.name, value.shape]]
    if isinstance(value, tuple | list):
        kind = "Size" if type(value).__name__ == "Size" else "list" if isinstance(value, list) else "tuple"
        return [kind, [written(each) for each in value]]
    if isinstance(value, float):
        return [type(value).__name__, value]
    return ["text", repr(value)]


def read(kind, content):
    if kind == "Tensor":
        return Tensor(**content | {"values": _numbers(content["values"])})
    if kind == "array":
        values, dtype, shape = content
        return np.array(_numbers(values), dtype).reshape(shape)
    if sequence := {"Size": Size, "list": list, "tuple": tuple}.get(kind):
        return sequence(read(*each) for each in content)
    return {"float": float, "float64": np.float64, "text": Text}[kind](content)


def as_record(result):
    error = result.error and error_class(result.error).__name__
    return [written(result.value), error, result.printed, result.numpy_warnings]


def from_record(value, error, printed, warned):
    error = error and getattr(builtins, error)()
    return SimpleNamespace(value=read(*value), error=error, printed=printed, numpy_warnings=warned)


def recorded():
    """Each case's outcome on PyTorch, by its name."""
    return {name: from_record(*record) for name, record in json.loads(RESULTS.read_bytes())["cases"].items()}


if __name__ == "__main__":
    import torch

    lines = []
    for name, source in cases().items():
        lines.append(f"{json.dumps(name)}: {json.dumps(as_record(outcome(source, torch)))}")
        torch.set_printoptions(profile="default")
    text = f'{{"version": "{torch.__version__}", "cases": {{\n' + ",\n".join(lines) + "\n}}\n"
    RESULTS.write_text(text, encoding="utf-8")
