"""Python's own errors: lists, tuples, text and numbers."""

from __future__ import annotations

import ast

from ...i18n import N_
from .failure import Failure, Rule, quoted, saying


def _rows_lack_a_comma(failure: Failure) -> bool:
    return isinstance(getattr(failure.node, "value", None), ast.List)


def _indexes_a_shape(failure: Failure) -> bool:
    return quoted(getattr(failure.node, "value", None)).endswith((".shape", ".size()", ".stride()"))


RULES: list[Rule] = [
    saying(
        r"list indices must be|list index out of range",
        N_("A comma is missing between two lists: `[[1, 2], [3, 4]]`."),
        _rows_lack_a_comma,
    ),
    saying(
        r"list indices must be integers or slices, not (tuple|list)",
        N_(
            "This is a Python list, not a tensor. Write `rows[0][1]`, or make a tensor first with `torch.tensor(...)`."
        ),
    ),
    saying(
        r"indices must be integers",
        N_(
            "An index must be an integer, not a float or text. Divide with `//`, or convert a tensor with `.long()`."
        ),
    ),
    saying(
        r"index out of range",
        N_("The tensor doesn't have that many axes. Axes are numbered from 0."),
        _indexes_a_shape,
    ),
    saying(
        r"list assignment index out of range",
        N_("A list doesn't grow when you assign to it. Add to its end with `append`."),
    ),
    saying(
        r"(list|tuple|string|object) index out of range",
        N_("There is no item at this position. Positions start at 0, so the last one is the length minus 1."),
    ),
    saying(
        r"values to unpack|cannot unpack",
        N_(
            "The number of names before `=` or `in` must equal the number of values. A shape has one value for each axis."
        ),
    ),
    saying(
        r"KeyError: (?P<key>.{1,60})$",
        N_("The dictionary has no key `{key}`. Check its spelling, and its capital letters."),
    ),
    saying(r"ZeroDivisionError", N_("This divides by zero. Check the value after `/`, `//` or `%`.")),
    saying(
        r"could not convert string to float|invalid literal for int",
        N_(
            "This text is not a number of that kind. Write decimals with a point, and read them with `float`."
        ),
    ),
    saying(
        r"(Size|list|tuple)' object cannot be interpreted as an integer",
        N_("This needs one integer, not several. For the size of one axis, write `x.shape[0]`."),
    ),
    saying(
        r"'(int|float)' object is not iterable",
        N_("A single number has no items to go through. To count up to it, write `range(n)`."),
    ),
    saying(
        r"'(int|float)' object (is not subscriptable|does not support item)|of type '(int|float)' has no len",
        N_("This is a single Python number, so it has no parts and no length."),
    ),
    saying(
        r"'(tuple|str)' object does not support item",
        N_("A tuple or a text can't be changed. Use a list, or make a new one."),
    ),
    saying(
        r"concatenate str|operand type\(s\) for .*'str'|between instances of .*'str'",
        N_(
            'Text and numbers can\'t be combined like this. To print both, write `print("text", x)`. To calculate, remove the quotation marks.'
        ),
    ),
    saying(
        r"operand type\(s\) for .*'tuple'",
        N_("One side is a tuple. A comma makes one, so write decimals with a point: `1.5`, not `1,5`."),
    ),
    saying(
        r"(operand type\(s\) for|between instances of) .*'(list|range)'|can't multiply sequence|concatenate list|operand type for unary .*'list'",
        N_(
            "A Python list can't calculate element by element. Make a tensor first, with `torch.tensor(...)`."
        ),
    ),
    saying(
        r"operand type\(s\) for .*'numpy.ndarray'|between instances of .*'numpy.ndarray'|Concatenation operation is not implemented for NumPy",
        N_(
            "One side is a NumPy array, and the other is a tensor. Convert the array first: `torch.from_numpy(a)`"
        ),
    ),
    saying(
        r"operand type\(s\) for .*Size'",
        N_("This needs one integer, not several. For the size of one axis, write `x.shape[0]`."),
    ),
    saying(
        r"operand type\(s\) for (?P<operator>\S+).*: '(?P<left>.+)' and '(?P<right>.+)'",
        N_("`{operator}` can't combine a `{left}` and a `{right}`. Print both sides to see what they hold."),
    ),
    saying(
        r"Invalid shape \(.*\) for image data",
        N_(
            "matplotlib draws an image of shape `(height, width)` or `(height, width, 3)`. Move the channel axis to the end: `x.permute(1, 2, 0)`"
        ),
    ),
    saying(
        r"RecursionError",
        N_("A function keeps calling itself. Check that it doesn't use its own name by mistake."),
    ),
    saying(r"^AssertionError: $", N_("The condition after `assert` is false. Print its values to see why.")),
    saying(
        r"KeyboardInterrupt",
        N_("You stopped the cell. If it never ends by itself, check the condition of its loop."),
    ),
]
