"""The one door that every operation goes through.

An operation is declared once, as a function that is given sketches and returns a plan:

    @operation(in_place=True)
    def transpose(input: Sketch, dim0: int, dim1: int) -> Plan:
        return View(input, ...)

That makes `torch.transpose`, `x.transpose` and `x.transpose_`. Each of them looks for a plan that was
made for such arguments before, makes one if there is none, and runs it. A function that doesn't
return a plan is given the tensors themselves, and builds its result from other operations.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from operator import attrgetter
from typing import Any, Literal, TypeAlias, TypeVar

import numpy as np

from ..arguments import NUMBER_TYPES, number
from ..errors import check_memory
from ..parameters import Parameters, public_words
from ..size import Size
from . import dtypes
from .devices import Memory, device, memory_of
from .plans import Call, Operands, Plan
from .sketch import Sketch, stand_in
from .tensor import Tensor

Function = TypeVar("Function", bound=Callable[..., Any])
Form: TypeAlias = Literal[
    "function", "function with out", "method", "in place", "operator", "operator in place"
]

FUNCTIONS: dict[str, Callable[..., Any]] = {}  # what `import tensorkit` offers
SETTINGS: set[type] = {int, type(None), type(...), dtypes.dtype, device, Memory}  # equal ones act alike
recorder: Callable[..., Any] | None = None  # runs each plan, once any tensor has asked for gradients
_UNCHANGING = ("eq", "ne", "lt", "le", "gt", "ge", "neg", "abs")  # Python has no `+=` form of these
_PLANS: list[dict[Hashable, Any]] = []  # each door's own
_MOST_PLANS = 512
_SEQUENCES, _LONGEST_SEQUENCE = (tuple, list, Size), 64
_UNKNOWN = object()
_SKETCH = attrgetter("_sketch")


def operation(
    *aliases: str,
    function: bool = True,
    method: bool = True,
    out: bool = False,
    in_place: bool = False,
    operator: str = "",
    returns: str = "Tensor",
) -> Callable[[Function], Function]:
    """Declare an operation, and its forms. `operator="add"` means `x + y`, and with `in_place`, `x += y`."""

    def declare(declared: Function) -> Function:
        name = declared.__name__
        forms: dict[Form, bool] = {"function with out" if out else "function": function}
        forms |= {"method": method, "in place": in_place}
        for form in filter(forms.get, forms):
            call, ending = door(declared, form, returns), "_" if form == "in place" else ""
            for each in (name, *aliases):
                if form.startswith("function"):
                    FUNCTIONS[each] = call
                else:
                    setattr(Tensor, each + ending, call)
        if operator:
            forward = door(declared, "operator")
            setattr(Tensor, f"__{operator}__", forward)
        if operator and in_place and operator not in _UNCHANGING:
            setattr(Tensor, f"__r{operator}__", lambda x, other: forward(other, x))  # `2 + x`
            setattr(Tensor, f"__i{operator}__", door(declared, "operator in place"))
        return declared

    return declare


def door(
    declared: Callable[..., Any], form: Form = "function", returns: str = "Tensor"
) -> Callable[..., Tensor]:
    """One form of an operation, ready to be called."""
    parameters = Parameters(declared, form, returns)
    plans: dict[Hashable, Any] = {}
    _PLANS.append(plans)
    number_places = parameters.number_places  # the positions and names at which a number is an operand

    def call(*args: Any, **keywords: Any) -> Any:
        key: tuple[Any, ...] = ()  # all that the plan may depend on
        operands: list[Any] = []
        for value in args:
            if type(value) is Tensor:
                key += (value._sketch,)
                operands.append(value)
            elif type(value) in SETTINGS and not number_places:
                key += (value,)
            else:
                key += (_describe(value, operands, len(key) in number_places),)
        if keywords:
            for name, value in keywords.items():
                key += name, _describe(value, operands, name in number_places)
            if "device" in keywords:  # what "cuda" means can change
                key += (memory_of(keywords["device"]),)
        try:
            if not (run := plans.get(key)):
                described = len(operands)
                plan, operands = _make_plan(parameters, args, keywords)
                run = plan.run
                # In `x.view(n)`, the plan depends on the value of the tensor `n`. No key holds values.
                if plan.is_small and len(operands) == described and _UNKNOWN not in key:
                    if len(plans) >= _MOST_PLANS:
                        plans.clear()
                    plans[key] = run
            return recorder(parameters, run, operands, args, keywords) if recorder else run(operands)
        except (MemoryError, ValueError) as error:
            check_memory(error)
            raise

    return parameters.shown_by(call)


def forget_plans() -> None:
    """For when something changes that plans depend on, and that no key holds."""
    for plans in _PLANS:
        plans.clear()


def _describe(value: Any, operands: list[Any], takes_number: bool) -> Any:
    """What a plan may know of an argument. An operand is added to `operands`, and its value stays hidden."""
    kind = type(value)
    if takes_number and (kind is float or kind is slice or (kind is int and value.bit_length() < 64)):
        operands.append(value)
        return kind
    if kind in _SEQUENCES and len(value) <= _LONGEST_SEQUENCE:
        if SETTINGS.issuperset(map(type, value)):
            return tuple(value)
        if {Tensor}.issuperset(map(type, value)):
            operands += value
            return tuple(map(_SKETCH, value))
    if takes_number and kind is not int and isinstance(value, NUMBER_TYPES):
        operands.append(number(value, "other"))
        return type(operands[-1])
    if kind in SETTINGS and not (takes_number and kind is int):
        return value
    if kind is bool or kind is str or kind is type or kind is np.int64:
        return kind, value  # Python finds True and 1 equal
    if kind is float:
        return value.hex()  # and 0.0 and -0.0 too
    if isinstance(value, Tensor):
        operands.append(value)
        return value._sketch
    return _UNKNOWN


def _make_plan(parameters: Parameters, args: Any, keywords: dict[str, Any]) -> tuple[Plan, list[Any]]:
    operands: list[Any] = []

    def sketched(operand: Any) -> Sketch:
        operands.append(operand)
        return stand_in(operand, len(operands) - 1)

    if "operator" in parameters.form and not all(isinstance(x, (Tensor, *NUMBER_TYPES)) for x in args):
        return Call(lambda _: NotImplemented, is_small=False), []  # Python then asks the other object
    wants_gradient = keywords.get("requires_grad")
    args, keywords, targets = parameters.bind(args, keywords, sketched)
    if parameters.makes_plan:
        with np.errstate(all="ignore"):
            plan: Plan = parameters.declared(*args, **keywords)
    else:
        plan = calling(parameters.declared, *args, **keywords)
    plan = plan.into(*targets) if targets else plan
    return plan.then(Tensor.requires_grad_) if wants_gradient else plan, operands


def calling(function: Callable[..., Any], *args: Any, **keywords: Any) -> Plan:
    """The plan that calls `function`, with the real operand in place of each sketch."""

    def real(value: Any, operands: Operands) -> Any:
        if type(value) is tuple:
            return tuple([real(each, operands) for each in value])
        return operands[value.position] if type(value) is Sketch else value

    def run(operands: Operands) -> Any:
        named = {name: real(value, operands) for name, value in keywords.items()} if keywords else {}
        return function(*[real(each, operands) for each in args], **named)

    return Call(run)


def named(name: str, doc: str) -> Callable[[Function], Function]:
    """For a declaration that serves several operations: give it one's name and help."""

    def rename(function: Function) -> Function:
        function.__name__ = function.__qualname__ = name
        function.__doc__ = doc
        return function

    return rename


def method(function: Function) -> Function:
    """Add a plain method to `Tensor`: one that gives a Python value, or only calls an operation."""
    function.__module__, function.__qualname__ = "tensorkit", f"Tensor.{function.__name__}"
    function.__annotations__ = {name: public_words(hint) for name, hint in function.__annotations__.items()}
    setattr(Tensor, function.__name__, function)
    return function


def attribute(function: Function) -> Function:
    setattr(Tensor, function.__name__, property(function))
    return function
