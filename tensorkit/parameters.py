"""An operation's signature is also its first check: each argument is checked by its annotation."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable
from functools import cache
from typing import Any

from .arguments import NUMBER_TYPES, flag, integer, number, sequence
from .core import dtypes
from .core.sketch import Sketch
from .core.tensor import Tensor, require_tensor
from .errors import outside, wrong_type

_CHECKS: dict[str, Callable[[Any, str], Any]] = {
    "int": integer,
    "bool": flag,
    "float": number,
    "Number": number,
    "Operand": number,
    "Shape": sequence,
    "DType": dtypes.chosen,
}
_PUBLIC_WORDS = {
    "Sketch": "Tensor",
    "Operand": "Tensor | Number",
    "Ints": "int | Sequence[int]",
    "Shape": "Sequence[int]",
    "Place": "device | str | int | None",
    "DType": "dtype",
    "MemoryFormat": "memory_format",
}
NUMPY_NAMES = {"axis": "dim", "keepdims": "keepdim"}
_OUT = "Sketch | Sequence[Sketch] | None"
_MOST_ITEMS = 130  # in an index: each of 64 dimensions can be dropped, and another added


class Parameters:
    """The parameters of one form of an operation."""

    def __init__(self, declared: Callable[..., Any], form: str, returns: str) -> None:
        code, self.hints = declared.__code__, dict(declared.__annotations__)
        self.declared = self.__wrapped__ = declared
        self.form, self.makes_plan = form, self.hints.pop("return") == "Plan"
        self.returns = returns if self.makes_plan else declared.__annotations__["return"]
        if not self.makes_plan:
            self.hints = {name: hint.replace("Tensor", "Sketch") for name, hint in self.hints.items()}
        self.names, count = code.co_varnames[: code.co_argcount], code.co_argcount + code.co_kwonlyargcount
        self.rest = code.co_varnames[count] if code.co_flags & inspect.CO_VARARGS else ""  # as in `*size`
        self.keyword_only = declared.__kwdefaults__ or {}
        last_first = zip(self.names[::-1], (declared.__defaults__ or ())[::-1], strict=False)
        defaults = dict(last_first) | self.keyword_only
        self.defaults = {name: None if repr(each) == "None" else each for name, each in defaults.items()}
        if form == "function with out":
            self.hints["out"] = _OUT if "Found" in self.returns else "Sketch | None"
        numeric = {name for name, hint in self.hints.items() if "Operand" in hint}
        self.number_places = {*numeric, *(place for place, name in enumerate(self.names) if name in numeric)}
        if self.rest in numeric:
            self.number_places.update(range(len(self.names), _MOST_ITEMS))

    def bind(self, args: Any, keywords: Any, sketched: Callable[[Any], Sketch]) -> tuple[Any, Any, Any]:
        """The checked arguments, with sketches for operands; and the tensors that take the result."""
        names = [*self.names, *[self.rest] * len(args)]
        args = [self._checked(name, value, sketched) for name, value in zip(names, args, strict=False)]
        for theirs, ours in NUMPY_NAMES.items():
            if theirs in keywords and ours not in keywords:
                keywords = {ours if name == theirs else name: value for name, value in keywords.items()}
        if isinstance(keywords.get("dim"), Tensor):  # only by position can it be the `other` of `max`
            keywords["dim"] = integer(keywords["dim"], "dim")
        keywords = {name: self._checked(name, value, sketched) for name, value in keywords.items()}
        if self.rest in keywords and len(args) <= len(self.names):
            args += [keywords.pop(name) for name in self.names[len(args) :] if name in keywords]
            args.append(sequence(keywords.pop(self.rest), self.rest))
        elif self.names and self.hints.get(self.rest) == "Ints" and self.form.startswith("function"):
            for value in args[len(self.names) :]:  # only the method takes them one by one
                sequence(value, self.rest)
        out = (
            keywords.pop("out", None) if "out" in self.hints else args[0] if "in place" in self.form else None
        )
        if "device" in self.keyword_only:
            check_options(**{name: keywords.pop(name) for name in _OPTIONS if name in keywords})
        if isinstance(out, Sketch):  # it stands in for arguments that were left out
            inferable = {"dtype": out.dtype, "device": out.memory}
            keywords = {name: inferable[name] for name in inferable if name in self.keyword_only} | keywords
        if out == ():
            raise wrong_type("out", "Tensor", out)
        return args, keywords, (out,) if isinstance(out, Sketch) else out

    def _checked(self, name: str, value: Any, sketched: Callable[[Any], Sketch]) -> Any:
        words, check = _understood(self.hints.get(name, "Any"))
        if value is None and "None" in words:
            return None
        if (isinstance(value, Tensor) and words & {"Sketch", "Operand"}) or (
            type(value) is slice and "slice" in words
        ):
            return sketched(value)
        if isinstance(value, NUMBER_TYPES) and "Operand" in words:
            return sketched((integer if "slice" in words else number)(value, name))
        if "Sequence[Sketch]" in words:
            if not isinstance(value, tuple | list):
                raise wrong_type(name, "Tensor" if "Sketch" in words else "tuple of Tensors", value)
            return tuple([sketched(require_tensor(each, name)) for each in value])
        # A plan may keep its arguments, and a list could change afterwards.
        return check(value, name) if check else tuple(value) if isinstance(value, list) else value

    def shown_by(self, call: Callable[..., Any]) -> Callable[..., Any]:
        """`call`, with the name, the help and the signature that a student will see."""
        name, doc = self.declared.__name__, self.declared.__doc__
        if self.form == "in place":
            name, doc = f"{name}_", f"`{name}`, in place. {doc}"
        call.__name__, call.__doc__, call.__module__ = name, doc, "tensorkit"
        call.__qualname__ = name if self.form.startswith("function") else f"Tensor.{name}"
        vars(call)["__wrapped__"], self.call = self, call
        return call

    @property
    def __signature__(self) -> inspect.Signature:
        shown = list(inspect.signature(self.declared).parameters.values())
        extras: dict[str, tuple[Any, str]] = {"out": (None, self.hints["out"])} if "out" in self.hints else {}
        if "device" in self.keyword_only:
            extras["requires_grad"] = (False, "bool")
        for name, (default, hint) in extras.items():
            shown.append(
                inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=hint)
            )
        shown.sort(key=lambda each: each.kind)
        public = [each.replace(annotation=public_words(each.annotation)) for each in shown]
        return inspect.Signature(public, return_annotation=self.returns)


@cache
def _understood(hint: str) -> tuple[frozenset[str], Callable[[Any, str], Any] | None]:
    """The types that a hint allows, and the check for a value that is no operand."""
    words = frozenset(hint.split(" | "))
    plain = words - {"None", "Sketch"}
    return words, require_tensor if not plain else _CHECKS.get(min(plain)) if len(plain) == 1 else None


def public_words(hint: str) -> str:
    return re.sub(r"\w+", lambda word: _PUBLIC_WORDS.get(word[0], word[0]), hint)


_OPTIONS = ("requires_grad", "layout", "pin_memory")


def check_options(*, requires_grad: bool = False, layout: object = None, pin_memory: bool = False) -> None:
    """PyTorch's other arguments for new tensors. `layout` and `pin_memory` must keep their defaults."""
    flag(requires_grad, "requires_grad")
    if flag(pin_memory, "pin_memory"):
        raise outside("pinned memory")
    if repr(layout) not in ("torch.strided", "None"):
        raise outside("layouts other than torch.strided")
