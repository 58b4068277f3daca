"""Calling what is no function, not calling what is one, and arguments that don't fit."""

from __future__ import annotations

import ast
import builtins
import inspect
import re
from types import ModuleType
from typing import Any

import numpy as np

import tensorkit

from ...adapter import is_any_tensor, library_of
from ...i18n import N_, _
from .failure import UNKNOWN, Failure, Rule, is_array, quoted, saying
from .names import closest, is_none, not_called, pair, rebound

_FUNCTION = r"'?(?:builtin_function_or_method|function|method)\b'?"
_PAIR = r"'?(?:Found|torch\.return_types\.\w+)'?"
_KEYWORDS = {
    "dim": "axis",
    "keepdim": "keepdims",
    "shape": "size",
    "type": "dtype",
    "num": "steps",
    "stop": "end",
}


def _not_callable(failure: Failure) -> str | None:
    if "object is not callable" not in failure.message or not isinstance(failure.node, ast.Call):
        return None
    called, code = failure.node.func, quoted(failure.node.func)
    if isinstance(called, ast.Name) and (hasattr(builtins, code) or code in tensorkit._LATE):
        return rebound(code)
    if isinstance(failure.value(called), ModuleType):
        message = _("`{name}` doesn't exist. Did you mean `{meant}`?")
        return message.format(name=f"{code}()", meant="torch.rand()") if code == "torch.random" else None
    if isinstance(called, ast.Attribute):
        if isinstance(failure.value(called.value), ModuleType) and callable(
            getattr(tensorkit, called.attr, None)
        ):
            return rebound(code)
        if called.attr == "dtype" and failure.node.args:
            return _("To change the dtype, make a new tensor: `{code} = {code}.to(torch.float32)`").format(
                code=quoted(called.value)
            )
        if failure.node.args and called.attr == "shape":
            return _("An index goes in square brackets, not in parentheses: `x[:, 0]`.")
        return _("`{code}` is a value, not a function. Write it without parentheses.").format(code=code)
    if failure.node.args and re.search(r"'(Tensor|numpy.ndarray|list|tuple)'", failure.message):
        return _("An index goes in square brackets, not in parentheses: `x[:, 0]`.")
    return _("`{code}` is a value, not a function. Write it without parentheses.").format(code=code)


def _culprit(failure: Failure, fits: Any) -> str:
    """The code of the operand or the argument that `fits`; or else of the first that can't be told."""
    node = failure.node
    for each in ast.walk(failure.tree):
        if isinstance(each, ast.Assign) and node in each.targets:  # it is the value that doesn't fit
            return quoted(each.value)
    parts = [each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr)] if node else []
    parts = parts[1:] if isinstance(node, ast.Call) else parts
    known = [each for each in parts if fits(failure.value(each))]
    return quoted(next(iter(known or [each for each in parts if failure.value(each) is UNKNOWN]), None))


def _wrong_thing(failure: Failure) -> str | None:
    """A function, None or a pair, where a value was needed."""
    if not isinstance(failure.error, TypeError):
        return None
    said = failure.message.partition("but expected one of")[0]
    if re.search(rf"{_FUNCTION} object is not subscriptable", said) and isinstance(
        failure.node, ast.Subscript
    ):
        code = quoted(failure.node.value)
        if code.endswith(".size"):
            return _("`size` is a function. For the size of one axis, write `{code}(0)`.").format(code=code)
        if isinstance(failure.node.value, ast.Attribute):
            return _(
                "`{code}` is a function. Call it with parentheses, and put any list inside them."
            ).format(code=code)
    if re.search(rf"(?:not|and|of|type|:|a) {_FUNCTION}(?: |$)(?!missing|takes|got)", said):
        return not_called(_culprit(failure, callable))
    if "NoneType" in said:
        return is_none(_culprit(failure, lambda value: value is None))
    if re.search(_PAIR, said):
        return pair(_culprit(failure, lambda value: isinstance(value, tuple)))
    if "'ellipsis'" in said or "not ellipsis" in said:
        return _("There is still a `...` here. Replace it with your own code.")
    return None


def _called(failure: Failure) -> tuple[str, Any]:
    """The name of what was called, and the function. For PyTorch's, that is ours, which has a signature."""
    if not isinstance(failure.node, ast.Call):
        return "", None
    called, function = failure.node.func, failure.value(failure.node.func)
    name = getattr(called, "attr", quoted(called))
    owner = failure.value(called.value) if isinstance(called, ast.Attribute) else None
    if isinstance(owner, ModuleType) and owner.__name__.startswith("torch"):
        homes = (tensorkit, tensorkit.nn, tensorkit.nn.functional)
        return name, getattr(
            homes[min(owner.__name__.count(".nn") + owner.__name__.count(".functional"), 2)], name, None
        )
    if is_any_tensor(owner) or (owner is UNKNOWN and re.search(rf"\b{name}\(\)", failure.message)):
        return name, getattr(tensorkit.zeros(()), name, None)
    return name, None if function is UNKNOWN else function


def _parameters(function: Any) -> list[inspect.Parameter]:
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    return [
        each
        for each in found
        if each.kind is not each.VAR_KEYWORD and each.name not in ("out", "requires_grad")
    ]


def _usage(name: str, function: Any) -> str:
    def spelt(parameter: inspect.Parameter) -> str:
        is_optional = parameter.default is not parameter.empty
        return f"{'*' * (parameter.kind is parameter.VAR_POSITIONAL)}{parameter.name}{'=...' * is_optional}"

    return f"{name}({', '.join(map(spelt, _parameters(function)))})"


def _unknown_keyword(failure: Failure) -> str | None:
    if not (
        isinstance(failure.error, TypeError)
        and re.search("keyword argument|invalid combination", failure.message)
    ):
        return None
    name, function = _called(failure)
    known = [each.name for each in _parameters(function)]
    for given in [each.arg for each in failure.node.keywords if each.arg] if name else []:
        is_numpy = isinstance(failure.value(getattr(failure.node.func, "value", None)), np.ndarray) or quoted(
            failure.node
        ).startswith("np.")
        if is_numpy and given in ("dim", "keepdim"):
            return _("This is NumPy, where `{given}` is called `{meant}`.").format(
                given=given, meant=_KEYWORDS[given]
            )
        if (
            function is not None
            and given not in (*known, "axis", "keepdims", "out", "requires_grad")
            and not is_numpy
        ):
            if name == "Tensor":
                return _("Use `torch.tensor`, with a small t. Only that one takes `{given}`.").format(
                    given=given
                )
            meant = _KEYWORDS[given] if _KEYWORDS.get(given) in known else closest(given, known)
            if meant:
                return _("`{name}` has no argument `{given}`. Did you mean `{meant}`?").format(
                    name=name, given=given, meant=meant
                )
            return _("`{name}` has no argument `{given}`. It is called like this: `{usage}`").format(
                name=name, given=given, usage=_usage(name, function)
            )
    return None


def _forgotten_brackets(failure: Failure) -> str | None:
    if not (isinstance(failure.error, TypeError) and isinstance(failure.node, ast.Call)):
        return None
    name, given = _called(failure)[0], failure.node.args
    values = list(map(failure.value, given))
    is_join = name in ("cat", "stack", "hstack", "vstack", "concat", "concatenate")
    is_loose = (
        bool(given)
        and not isinstance(values[0], list | tuple)
        and not isinstance(given[0], ast.List | ast.Tuple)
    )
    if (name in ("tensor", "array") and len(given) > 1 and not library_of(values[1])) or (
        is_join and len(given) > 1 and is_loose
    ):
        parts = [
            each
            for each, value in zip(given, values, strict=True)
            if not (is_join and isinstance(value, int))
        ]
        code = f"{quoted(failure.node.func)}([{', '.join(map(quoted, parts))}])"
        return _("`{name}` takes one list. Put square brackets around the items: `{code}`").format(
            name=name, code=code
        )
    if name in ("max", "min", "argmax", "argmin") and re.search(
        r"\btuple\b", failure.message.partition("but expected")[0]
    ):
        return _("`{name}` takes only one axis. For several, use `amax` or `amin`.").format(name=name)
    if name in ("zeros", "ones", "empty", "rand", "randn") and any(map(is_array, values)):
        return _("`{name}` takes a shape. To take it from a tensor, use `torch.{name}_like({code})`.").format(
            name=name, code=quoted(given[0])
        )
    if name == "transpose" and len(given) != 2 and "keyword" not in failure.message:
        return _(
            "`transpose` swaps two axes, so name them: `x.transpose(0, 1)`. To reorder all the axes, use `permute`."
        )
    return None


def _needs_a_tuple(failure: Failure) -> bool:
    """Only where a lone number stands for a shape. PyTorch says no more than that the combination is wrong."""
    name = _called(failure)[0]
    if name in ("randint", "full"):
        return len(failure.node.args) == (3 if name == "randint" else 2)
    return "not int" in failure.message


def _stray_comma(failure: Failure) -> str | None:
    """`limit = 0,5` and `y = x.t(),` both make a tuple, and fail only later."""
    if "tuple" not in failure.message.partition("but expected")[0] or not failure.node:
        return None
    used = {each.id for each in ast.walk(failure.node) if isinstance(each, ast.Name)}
    for name in sorted(used):
        match failure.scope.get(name):
            case (int(whole), int(fraction)) as value if type(value) is tuple and isinstance(
                failure.node, ast.BinOp | ast.Compare
            ):
                message = _(
                    "`{name}` is a pair of numbers. A decimal number needs a point, not a comma: `{number}`"
                )
                return message.format(name=name, number=f"{whole}.{fraction}")
            case (only,) as value if type(value) is tuple and is_array(only):
                message = _(
                    "`{name}` is a tuple with one tensor in it. Remove the comma at the end of the line that made it."
                )
                return message.format(name=name)
    return None


def _list_of_tensors(failure: Failure) -> str | None:
    if not (
        isinstance(failure.error, AttributeError | TypeError)
        and re.search(r"\blist\b", failure.message)
        and failure.node
    ):
        return None
    for each in ast.walk(failure.node):
        value = failure.value(each)
        if (
            isinstance(each, ast.Name)
            and isinstance(value, list)
            and value
            and all(map(is_any_tensor, value))
        ):
            message = _("`{name}` is a list of tensors. Join them into one first: `torch.stack({name})`")
            return message.format(name=each.id)
    return None


def _wrong_arguments(failure: Failure) -> str | None:
    pattern = r"missing |takes |invalid combination|multiple values|must be given|argument '\w+'.* must be|needs a dim"
    name, function = _called(failure)
    if not (isinstance(failure.error, TypeError) and re.search(pattern, failure.message) and function):
        return None
    if not _parameters(function) and not re.search(r"takes (no|0|1) ", failure.message):
        return None
    return _("The arguments of `{name}` don't fit. It is called like this: `{usage}`").format(
        name=name, usage=_usage(name, function)
    )


# These know more than the rules about a missing attribute do.
FIRST_RULES: list[Rule] = [_stray_comma, _list_of_tensors]
RULES: list[Rule] = [
    _not_callable,
    _wrong_thing,
    _unknown_keyword,
    _forgotten_brackets,
    saying(
        r"'dtype' must be torch.dtype|Invalid device string: '(float|u?int|bool)|start of device string: (float|u?int|bool|long|double|half)",
        N_("A dtype must be PyTorch's own, with no quotation marks, such as `torch.float32`."),
    ),
    saying(
        r"TypeError: .*(must be (int|tuple of ints), ?(not|but got|but found element of type) float|'float' object cannot be interpreted as an integer|slice indices must be integers)",
        N_("This must be an integer. In Python, / always gives a float, so divide with //."),
    ),
    saying(
        r"TypeError: .*(must be tuple of ints|invalid combination)",
        N_("This needs a tuple. For a single number, write it with a comma: `(5,)`"),
        _needs_a_tuple,
    ),
    saying(
        r"TypeError: .*must be Tensor, not (numpy\.)?(?P<type>ndarray|list|int|float|tuple)",
        N_("This needs a tensor, but it got a `{type}`. Make a tensor first, with `torch.tensor(...)`."),
    ),
    saying(
        r"TypeError: .*must be Tensor, not (torch\.)?Size", N_("This needs the tensor itself, not its shape.")
    ),
    saying(
        r"TypeError: .*(must be tuple of Tensors|expected Tensor as element)",
        N_("This needs a list of tensors, such as `[x, y]`."),
    ),
    _wrong_arguments,
]
