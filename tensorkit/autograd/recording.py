"""Running an operation for the dispatcher, and giving its result a node."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

from ..core.tensor import Tensor
from ..errors import outside
from ..ops.views import detached
from ..parameters import NUMPY_NAMES, Parameters
from .graph import Node, Saved, history
from .modes import mode
from .rules import CONSTANT, NAMES, RULES, Rule
from .writes import check_write, record_write, set_node, source_of

_NUMBER: Any = (None, None, None, 0)  # an input that is no tensor
_WHOLE = ("as_strided", "addmm", "nll_loss")  # made of others, but with a rule of their own
_NO_ELEMENTS = ("resize_", "resize_as_", "as_strided_")
_NEW_LAYOUT = ("t", "transpose", "swapaxes", "squeeze", "unsqueeze")  # in place, these write no element


def record(
    parameters: Parameters, run: Callable[..., Any], operands: list[Any], args: Any, keywords: Any
) -> Any:
    if mode.is_inside:
        return run(operands)
    for x in operands:
        if isinstance(x, Tensor) and (x._history or x._base is not None) and source_of(x) is not None:
            break
    else:
        return _up_to_date(run(operands))
    name, rule, writes = _facts(parameters)
    if not mode.is_recording or name in CONSTANT:
        result = _up_to_date(_unrecorded(run, operands))
        if isinstance(result, Tensor) and result._base is x and result is not x:
            history(result).requires_grad = True  # as in PyTorch, though no gradient flows from it
        return result
    if "out" in keywords and keywords["out"] is not None:
        raise RuntimeError(
            f"{name}(): functions with out=... arguments don't support automatic differentiation, "
            "but one of the arguments requires grad."
        )
    if writes and args[0]._dtype.is_floating_point:
        check_write(args[0])
    if rule:
        given = _named(parameters, args, keywords)
        if name in ("max", "min", "median"):
            rule = _which_kind(name, given)
        return _by_rule(rule, run, operands, given, writes)
    if writes and (parameters.makes_plan or name in _NO_ELEMENTS) and args[0]._dtype.is_floating_point:
        raise outside(f"the gradient of {name} in place")
    return _by_parts(name, run(operands), operands)


@cache
def _facts(parameters: Parameters) -> tuple[str, Rule | None, str]:
    name = parameters.declared.__name__
    writes = "in place" in parameters.form or name.endswith("_") or name in ("_put", "_assign")
    return (
        name,
        RULES.get(name) if parameters.makes_plan or name in _WHOLE else None,
        ("layout" if name in _NEW_LAYOUT else "elements") * writes,
    )


def _which_kind(name: str, given: dict[str, Any]) -> Rule:
    """`max(x)`, `max(x, dim)` and `max(x, y)` are three operations."""
    args = given["call"][1]
    if len(args) > 1 and isinstance(args[1], Tensor):
        given["other"] = args[1]
    if given.get("other") is not None:
        return RULES[f"{name}imum"]
    return RULES[name if given["dim"] is not None else f"{name} of all"]


def _unrecorded(run: Callable[..., Any], operands: Any) -> Any:
    mode.is_inside = True
    try:
        return run(operands)
    finally:
        mode.is_inside = False


def _up_to_date(result: Any) -> Any:
    """A new view has missed none of the writes to its base."""
    if type(result) is Tensor and result._base is None:
        return result
    for x in result if isinstance(result, tuple) else (result,):
        if isinstance(x, Tensor) and x._base is not None and x._history is None and x._base._history:
            history(x).rewrites = x._base._history.rewrites
    return result


def _by_parts(name: str, result: Any, operands: list[Any]) -> Any:
    """An operation with no rule is made of others, which have recorded themselves. Or else it is refused."""
    results = [x for x in (result if isinstance(result, tuple) else (result,)) if isinstance(x, Tensor)]
    fractions = [x for x in results if x._dtype.is_floating_point or x._dtype.is_complex]
    if fractions and not any(x.requires_grad for x in fractions):
        raise outside(f"the gradient of {name}")
    for x in fractions if name in NAMES else ():
        is_new = name[-1] == "_" or all(x is not each for each in operands)
        if is_new and x.grad_fn and x.grad_fn.kind != "AsStridedBackward0":
            x.grad_fn.kind = NAMES[name]
    return result


def _named(parameters: Parameters, args: Any, keywords: Any) -> dict[str, Any]:
    """Each argument under its name."""
    given = parameters.defaults | dict(zip(parameters.names, args, strict=False))
    if parameters.rest:
        given[parameters.rest] = args[len(parameters.names) :]
    if keywords:
        given |= {NUMPY_NAMES.get(name, name): x for name, x in keywords.items()}
    given["call"] = (parameters, args, keywords)
    return given


def _by_rule(
    rule: Rule, run: Callable[..., Any], operands: list[Any], given: dict[str, Any], writes: str
) -> Any:
    # The inputs are looked at first, because a write will change one of them.
    first = given.get("input")
    inputs = [
        (source_of(x), x._sketch, step, place) if isinstance(x, Tensor) else _NUMBER
        for x, step, place in rule.inputs(given)
    ]
    if isinstance(first, Tensor):
        given["layout"], given["shape"] = first._layout, first._layout.shape
        if writes and any(source is not None and "input" in step.needs for source, _, step, _ in inputs):
            given["input"] = _unrecorded(Tensor.clone, first)
    result = given["results"] = _unrecorded(run, operands)
    for number, output in enumerate(result if isinstance(result, tuple) else (result,)):
        if output._dtype.is_floating_point and (writes or output is not first):
            given["result"], given["number"] = output, number
            node = _node(rule, inputs, given)
            if writes == "elements":
                record_write(output, node)
            elif any(node.edges):
                set_node(output, node)
                if output._base is not None:
                    own, is_part = output._history, first is not None and first._history.is_one_of_many
                    own.rewrites, own.is_one_of_many = (
                        history(output._base).rewrites,
                        is_part or output is not result,
                    )
        elif output._dtype.is_complex:
            raise outside("gradients of complex tensors")
    return result


def _node(rule: Rule, inputs: list[Any], given: dict[str, Any]) -> Node:
    node = Node(rule.kind if isinstance(rule.kind, str) else rule.kind(given), [])
    for source, sketch, step, given["place"] in inputs:
        if source is None:
            node.edges.append(None)
            continue
        node.edges.append(
            (source, sketch, step.function, [_kept(name, given) for name in step.needs] if step.needs else [])
        )
        node.has_saved |= step.saves
    return node


def _kept(name: str, given: dict[str, Any]) -> Any:
    """What a rule asks for by the name of its parameter."""
    match name:
        case "call":
            parameters, args, keywords = given["call"]
            return (
                parameters,
                _frozen(args[1:]),
                {key: _frozen(x) for key, x in keywords.items() if key != "input"},
            )
        case "result":  # without its node, which would then hold itself
            return Saved(detached(given["result"]))
        case "results":
            return _frozen(list(map(detached, given["results"])))
        case "result_layout":
            return given["result"]._layout
        case "other_shape":
            return given["other"].shape
    return _frozen(given[name])


def _frozen(value: Any) -> Any:
    if isinstance(value, Tensor):
        return Saved(value)
    return tuple([_frozen(each) for each in value]) if type(value) in (list, tuple) else value
