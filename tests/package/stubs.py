"""Rewrites tensorkit/stubs/, from which editors learn the operations that are declared at run time."""

import ast
import inspect
from pathlib import Path

import tensorkit
from tensorkit.core import tensor
from tensorkit.core.dispatch import FUNCTIONS
from tensorkit.parameters import public_words

FOLDER = Path(tensorkit.__file__).parent / "stubs"
HEADER = """\
# Written by `python -m tests.package.stubs`. Do not edit.
# ruff: noqa: E501, F401, F811, RUF022, RUF100
# fmt: off
import builtins
from collections.abc import Iterator, Sequence
from typing import Any, Literal, overload

from ..arguments import Number
from ..core.devices import Place, device
from ..core.dtypes import Array, dtype
from ..core.tensor import Tensor
from ..ops.legacy import TensorType, TypedStorage, UntypedStorage
from ..ops.sorting import Found
from ..quirks.formats import contiguous_format, memory_format, preserve_format
from ..quirks.generator import Generator
"""
_ALONG = "input: Tensor, dim: int, keepdim: bool = False, *, out: Sequence[Tensor] | None = None) -> Found"
_WHOLE = "input: Tensor, *, out: Tensor | None = None) -> Tensor"
_PAIRWISE = "input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor"
# Where the type of the result depends on the arguments.
OVERLOADS = {
    "max": [_WHOLE, _ALONG, _PAIRWISE],
    "min": [_WHOLE, _ALONG, _PAIRWISE],
    "median": [_WHOLE, _ALONG],
    "nonzero": [
        "input: Tensor, *, as_tuple: Literal[False] = False, out: Tensor | None = None) -> Tensor",
        "input: Tensor, *, as_tuple: Literal[True]) -> tuple[Tensor, ...]",
    ],
    "where": [
        "condition: Tensor) -> tuple[Tensor, ...]",
        "condition: Tensor, input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor",
    ],
}
ATTRIBUTES = {
    **dict.fromkeys(["data", "real", "imag"], "Tensor"),
    "grad": "Any",
    "requires_grad": "bool",
    "itemsize": "int",
    "layout": "object",
}
CONVERSIONS = {"__int__": "int", "__float__": "float", "__complex__": "complex"}
HIDING_A_TYPE = ("bool", "int", "float", "type")  # inside their class, these names would mean the methods


class Text(str):
    __repr__ = str.__str__


def default_of(parameter):
    is_left_out = repr(parameter.default) == "None" and parameter.default is not None
    return Text("..." if is_left_out else repr(parameter.default).removeprefix("torch."))


def spelt(function, skip=None):
    """The parameters and the result, from the opening bracket on."""
    signature = inspect.signature(function)
    parameters = [
        each.replace(
            annotation=Text(
                public_words("Any" if each.annotation is each.empty else each.annotation)
                .replace("formats.", "")
                .replace("Device", "device")
            ),
            default=each.default if each.default is each.empty else default_of(each),
        )
        for each in signature.parameters.values()
        if each.name != skip
    ]
    return str(
        inspect.Signature(parameters, return_annotation=Text(public_words(signature.return_annotation)))
    )[1:]


def definitions(name, function, spellings, indent="", marks=()):
    doc = f'"""{inspect.getdoc(function)}"""'.replace("\n", f"\n{indent}    ") if function.__doc__ else "..."
    marks = ["@overload"] if len(spellings) > 1 else marks
    lines = [line for each in spellings for line in (*marks, f"def {name}({each}:", f"    {doc}")]
    return "".join(f"{indent}{line}\n" for line in lines).replace(f"\n{indent}    \n", "\n\n")


def functions(found, overloads):
    body = [
        definitions(name, each, overloads(name, each) or [spelt(each)])
        for name, each in sorted(found.items())
    ]
    return "\n".join([HEADER, f"__all__ = {sorted(found)}\n", *body])


def pool_overloads(name, function):
    if "max_pool" not in name:
        return None
    plain = spelt(function, skip="return_indices").partition(") ->")[0]
    return [
        f"{plain}, return_indices: Literal[False] = False) -> Tensor",
        f"{plain}, *, return_indices: Literal[True]) -> tuple[Tensor, Tensor]",
        spelt(function),
    ]


def as_method(spelling):
    parameters, _, result = spelling.rpartition(") -> ")
    rest = [each for each in parameters.split(", ")[1:] if not each.startswith("out:")]
    return f"{', '.join(['self', *rest]).removesuffix(', *')}) -> {result}"


def method(name, member):
    if isinstance(member, property):
        kind = ATTRIBUTES.get(name) or inspect.signature(member.fget).return_annotation
        setter = f"    @{name}.setter\n    def {name}(self, value: Any) -> None: ...\n" if member.fset else ""
        return definitions(name, member, [f"self) -> {kind}"], "    ", ["@property"]) + setter
    if name == "__new__":
        spellings = [as_method(spelt(member)).replace("self", "cls")]
    elif name in CONVERSIONS:
        spellings = [f"self) -> {CONVERSIONS[name]}"]
    elif name in ("__eq__", "__ne__"):
        return f"    def {name}(self, other: Any) -> Tensor: ...  # type: ignore[override]\n"
    elif name.startswith("__") and member.__name__ != name:  # an operator
        has_other = len(inspect.signature(member).parameters) > 1
        spellings = [f"self{', other: Tensor | Number' if has_other else ''}) -> Tensor"]
    else:
        spellings = list(
            map(as_method, OVERLOADS.get(name, [spelt(member)]) if name != "where" else [spelt(member)])
        )
    return definitions(name, member, spellings, "    ")


def methods():
    (in_core,) = [
        node for node in ast.parse(inspect.getsource(tensor)).body if isinstance(node, ast.ClassDef)
    ]
    skipped = {getattr(node, "name", "") for node in in_core.body} | {"to_numpy"}
    added = {
        name: method(name, member)
        for name, member in sorted(vars(tensorkit.Tensor).items())
        if name not in skipped and isinstance(member, property | type(methods))
    }
    hiding = "".join(added.pop(name) for name in HIDING_A_TYPE)
    hiding = hiding.replace(": bool", ": builtins.bool").replace("| type |", "| builtins.type |")
    return f"{HEADER}\nclass _Casts:\n{hiding}\nclass Methods(_Casts):\n{''.join(added.values())}"


def stubs():
    functional = vars(tensorkit.nn.functional)
    declared = {name: functional[name] for name in dir(tensorkit.nn.functional) if name != "relu"}
    return {
        "functions.pyi": functions(FUNCTIONS, lambda name, _: OVERLOADS.get(name)),
        "functional.pyi": functions(declared, pool_overloads),
        "methods.pyi": methods(),
    }


if __name__ == "__main__":
    for name, text in stubs().items():
        (FOLDER / name).write_text(text, encoding="utf-8", newline="\n")
