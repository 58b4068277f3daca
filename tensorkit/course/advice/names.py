"""Names that don't exist: misspelt, not made yet, or NumPy's."""

from __future__ import annotations

import ast
import builtins
import difflib
import re
import sys
import unicodedata
from collections.abc import Iterable
from types import ModuleType
from typing import Any

import numpy as np

import tensorkit

from ...adapter import is_any_tensor
from ...i18n import N_, _
from .failure import Failure, Rule, quoted, saying

_IMPORTS = {
    "np": "import numpy as np",
    "numpy": "import numpy",
    "plt": "import matplotlib.pyplot as plt",
    "math": "import math",
    "random": "import random",
    "nn": "nn = torch.nn",
    "F": "F = torch.nn.functional",
}
_PYTHONS_SPELLING = {"true": "True", "false": "False", "none": "None", "null": "None", "O": "0", "end": "-1"}
_TEXTS = ("cpu", "cuda")
# What a habit from NumPy, from lists or from MATLAB is called in PyTorch.
_METHODS = {
    "astype": "to(torch.float32)",
    "copy": "clone()",
    "strides": "stride()",
    "length": "shape",
    "len": "shape",
    "ndims": "ndim",
    "dims": "shape",
    "fill": "fill_(value)",
    "toarray": "numpy()",
    "to_numpy": "numpy()",
    "to_list": "tolist()",
    "average": "mean()",
    "avg": "mean()",
    "reverse": "flip(0)",
    "expand_dims": "unsqueeze(0)",
    "value": "item()",
    "gpu": "cuda()",
    "float32": "float()",
    "float64": "double()",
    "int64": "long()",
    "uint8": "byte()",
    "power": "pow(2)",
}
_FUNCTIONS = {
    "array": "tensor",
    "matrix": "tensor",
    "identity": "eye",
    "expand_dims": "unsqueeze",
    "power": "pow",
    "average": "mean",
    "append": "cat",
    "copy": "clone",
    "array_equal": "equal",
    "is_available": "cuda.is_available",
}
_HOMES = {"torch": tensorkit, "torch.nn": tensorkit.nn, "torch.nn.functional": tensorkit.nn.functional}


def closest(name: str, names: Iterable[str]) -> str | None:
    """The name that `name` is a slip for, if one is close enough."""
    by_lower = {each.lower(): each for each in sorted(names) if not each.startswith("_") and each != name}
    plain = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", name.lower()))  # without accents
    found = difflib.get_close_matches(unicodedata.normalize("NFC", plain), by_lower, 1, cutoff=0.74)
    return by_lower[found[0]] if found else None


def _meant(name: str, meant: str) -> str:
    return _("`{name}` doesn't exist. Did you mean `{meant}`?").format(name=name, meant=meant)


def _other_keyboard(name: str) -> str:
    return _(
        "`{name}` doesn't exist. If you typed it by accident, set your keyboard to English input, and type it again."
    ).format(name=name)


def _has_just_started(failure: Failure) -> bool:
    """A lesson's first cell imports the library."""
    modules = [each.__name__ for each in failure.scope.values() if isinstance(each, ModuleType)]
    return not {"tensorkit", "torch"}.intersection(modules)


def _unknown_name(failure: Failure) -> str | None:
    name = getattr(failure.error, "name", None)
    if type(failure.error) is not NameError or not name:
        return None
    run_above = _(
        "Click this cell, and choose Run All Above Selected Cell in the Run menu. Then run this cell again."
    )
    if name in _PYTHONS_SPELLING or name in _TEXTS:
        return _meant(name, _PYTHONS_SPELLING.get(name, f'"{name}"'))
    if not name.isascii() and (len(name) == 1 or not closest(name, failure.scope)):
        return _other_keyboard(name)
    if _has_just_started(failure):
        return (
            _("`{name}` doesn't exist yet. Python has just started, and has not run the cells above.").format(
                name=name
            )
            + " "
            + run_above
        )
    if name in _IMPORTS or name in tensorkit._LATE:
        line = _IMPORTS.get(name, f"from tensorkit import {name}")
        return _("`{name}` doesn't exist yet. Run this line first: `{line}`").format(name=name, line=line)
    if owner := _function_that_makes(name, failure):
        return _(
            "`{name}` exists only inside `{function}`. Return it, and keep the result: `{name} = {function}(...)`"
        ).format(name=name, function=owner)
    own = [each for each in failure.scope if not re.fullmatch(r"In|Out|exit|quit|get_ipython", each)]
    if (meant := closest(name, own)) and (len(name) > 2 or meant.lower() == name.lower()):
        return _meant(name, meant)
    for prefix, home in _HOMES.items():
        if len(name) > 1 and hasattr(home, name):
            return _meant(name, f"{prefix}.{name}")
    if len(name) > 3 and (meant := closest(name, dir(builtins))):
        return _meant(name, meant)
    return (
        _(
            "`{name}` has no value. Check its spelling, or give it one first. If a cell above makes it, that cell has not been run."
        ).format(name=name)
        + " "
        + run_above
    )


def _function_that_makes(name: str, failure: Failure) -> str | None:
    for each, function in failure.scope.items():
        is_own = getattr(function, "__module__", None) == failure.scope.get("__name__")
        if (
            is_own
            and hasattr(function, "__code__")
            and name in function.__code__.co_varnames[function.__code__.co_argcount :]
        ):
            return each
    return None


def _unknown_attribute(failure: Failure) -> str | None:
    found = re.search(r"has no attribute '(\w+)'", failure.message)
    if not found or not isinstance(failure.error, AttributeError):
        return None
    name, owner = found[1], getattr(failure.error, "obj", None)
    code = quoted(failure.node.value) if isinstance(failure.node, ast.Attribute) else "x"
    if owner is None and "'NoneType'" not in failure.message:
        owner = failure.value(getattr(failure.node, "value", None))
    fields = {"code": code, "name": name, "type": type(owner).__name__}
    if isinstance(owner, ModuleType):
        return _not_in_module(owner, code, name)
    if code in ("torch", "nn", "F", "np"):
        return rebound(code)
    if is_any_tensor(owner):
        return _not_a_method(code, name)
    if owner is None:
        return is_none(code)
    if type(owner).__name__ in ("function", "method", "builtin_function_or_method"):
        return not_called(code)
    if is_pair(owner):
        return (
            _meant(f".{name}", f".{meant}") if (meant := closest(name, ["values", "indices"])) else pair(code)
        )
    if hasattr(tensorkit.Tensor, name) or name in _METHODS:
        if hasattr(owner, "forward"):
            return _(
                "`{code}` is a layer, not its result. Make the layer with its settings alone, and then call it: `nn.MaxPool2d(2)(x)`"
            ).format(**fields)
        is_data = isinstance(owner, list | tuple | range | np.ndarray) and type(owner).__name__ != "Size"
        if is_data and not (isinstance(owner, tuple) and any(map(is_any_tensor, owner))):
            return _(
                "`{code}` is a `{type}`, not a tensor, so it has no `{name}`. Make a tensor first: `torch.tensor({code})`"
            ).format(**fields)
        if isinstance(owner, int | float):
            return _("`{code}` is already a plain Python number, so it has no `{name}`.").format(**fields)
    if meant := closest(name, dir(owner)):
        return _meant(f"{code}.{name}", f"{code}.{meant}")
    return _(
        "`{code}` is a `{type}`, and that has no `{name}`. To see what it has, type `{code}.` and press Tab."
    ).format(**fields)


def _not_a_method(code: str, name: str) -> str:
    if name in _METHODS:
        return _("A tensor has no `{name}`. In PyTorch, write: `{code}.{method}`").format(
            name=name, code=code, method=_METHODS[name]
        )
    if name in ("append", "extend", "insert", "push"):
        return _(
            "A tensor can't grow like a list. Join tensors into a new one: `torch.cat([{code}, other])`"
        ).format(code=code)
    if name in tensorkit.__all__:
        return _meant(f"{code}.{name}", f"torch.{name}")
    if meant := closest(name, dir(tensorkit.Tensor)):
        return _meant(f"{code}.{name}", f"{code}.{meant}")
    if not name.isascii():
        return _other_keyboard(name)
    return _(
        "`{code}` is a `{type}`, and that has no `{name}`. To see what it has, type `{code}.` and press Tab."
    ).format(code=code, name=name, type="Tensor")


def _not_in_module(module: ModuleType, code: str, name: str) -> str:
    path = re.sub(r"^tensorkit", "torch", module.__name__)
    if path.startswith("torch"):
        if name in _FUNCTIONS:
            return _meant(f"{code}.{name}", f"torch.{_FUNCTIONS[name]}")
        if homes := [prefix for prefix, home in _HOMES.items() if name in dir(home)]:
            return _meant(f"{code}.{name}", f"{homes[0]}.{name}")
        if hasattr(tensorkit.Tensor, name):
            return _meant(f"{code}.{name}", f"x.{name}")
    if meant := closest(name, dir(_HOMES.get(path, module))):
        return _meant(f"{code}.{name}", f"{code}.{meant}")
    if hasattr(tensorkit, name):
        return _meant(f"{code}.{name}", f"torch.{name}")
    return _("`{code}` has no `{name}`. To see what it has, type `{code}.` and press Tab.").format(
        code=code, name=name
    )


def rebound(name: str) -> str:
    return _(
        "You gave the name `{name}` to another value, so its old meaning is gone. Use another name. Then choose Restart Kernel in the Kernel menu."
    ).format(name=name)


def not_called(code: str) -> str:
    return _(
        "`{code}` is a function that was not called. Add parentheses after the function's name, as in `x.clone()`."
    ).format(code=code)


def is_none(code: str) -> str:
    return _(
        "`{code}` is `None`. A function gives that if it has no `return`. So do `print` and a list's `append`."
    ).format(code=code)


def is_pair(value: Any) -> bool:
    return isinstance(value, tuple) and hasattr(value, "indices")


def pair(code: str) -> str:
    return _("`{code}` is a pair of tensors. Choose one of them with `.values` or `.indices`.").format(
        code=code
    )


def _unknown_module(failure: Failure) -> str | None:
    error = failure.error
    if not isinstance(error, ImportError) or not error.name or getattr(error, "__notes__", None):
        return None
    if found := re.search(r"cannot import name '(\w+)'", failure.message):
        module = sys.modules.get(error.name)
        return _not_in_module(module, error.name, found[1]) if module else None
    known = [*_HOMES, "tensorkit", "numpy", "matplotlib", "matplotlib.pyplot", "math", "random"]
    if error.name == "torch":
        return _("PyTorch is not installed here. In this course, write: `import tensorkit as torch`")
    if meant := closest(error.name, known):
        return _meant(error.name, meant)
    return _(
        "No module is called `{name}`. Check its spelling. If that is right, it is not installed here."
    ).format(name=error.name)


RULES: list[Rule] = [
    saying(
        r"UnboundLocalError: .*variable '(?P<name>\w+)'",
        N_(
            "`{name}` is used inside the function before it gets a value there. Give it one first, or pass it as an argument."
        ),
    ),
    _unknown_name,
    _unknown_attribute,
    _unknown_module,
]
