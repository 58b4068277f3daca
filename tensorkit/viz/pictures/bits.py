"""The bits picture: one number as each dtype really stores it."""

from __future__ import annotations

import math
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from itertools import islice
from typing import Any

import tensorkit

from ...adapter import is_any_tensor, library_of
from ...arguments import INT64_LIMIT, number
from ...core import dtypes
from ...i18n import _
from ..draw.scene import NOTHING, Cell, Drawing, Scene, Span, Spot, box, code, column, flow, row, words
from ..draw.style import cell_style, tint
from ..draw.subjects import shorten
from ..widget.keyboard import as_ascii, typed_number
from ..widget.picture import Explorer, text_box

DType = Any  # tensorkit's or PyTorch's

_USUAL = (dtypes.float16, dtypes.float32, dtypes.float64)
_EXPONENT_BITS = {"float16": 5, "bfloat16": 8, "float32": 8, "float64": 11}
_EXPONENT_BITS |= {"float8_e4m3fn": 4, "float8_e4m3fnuz": 4, "float8_e5m2": 5, "float8_e5m2fnuz": 5}
_WHOLE_NUMBERS = {"bool", *(f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64))}
_DIGITS = 22


def show_bits(value: Any, *types: DType) -> Explorer:
    """Draw the bits that store a number in each dtype: `show_bits(0.1, torch.float16, torch.float32)`.

    Type another number, or click a bit to flip it.
    """
    wanted = [each if _is_pytorchs(each) else dtypes.chosen(each) for each in types]
    if not wanted:
        wanted = [value.dtype] if is_any_tensor(value) else list(_USUAL)
    for each in wanted:
        if each.is_complex:
            raise TypeError(_("A complex number is two floats. Draw its real or its imaginary part."))
        if _name(each) not in {*_EXPONENT_BITS, *_WHOLE_NUMBERS}:
            raise TypeError(_("The bits of {dtype} can't be drawn.").format(dtype=each))
    typed = text_box(_("number"), repr(number(value.item() if is_any_tensor(value) else value, "value")))
    flipped = dict.fromkeys(wanted, 0)  # for each dtype, a mask of the bits that were clicked

    def flip(element: DType, bit: int) -> None:
        flipped[element] ^= 1 << bit

    def draw() -> Drawing:
        value = number(typed_number(typed.value), "value")
        if isinstance(value, complex):
            raise TypeError(_("A complex number is two floats. Draw its real or its imaginary part."))
        rows = [
            _draw_dtype(value, as_ascii(typed.value), each, mask, partial(flip, each))
            for each, mask in flipped.items()
        ]
        description = " ".join(sentence for _scene, sentence in rows)
        return Drawing(
            column(*(scene for scene, _sentence in rows), gap=16), description, _("Click a bit to flip it.")
        )

    typed.observe(lambda _change: flipped.update(dict.fromkeys(flipped, 0)), "value")
    return Explorer(draw, [typed])


def _is_pytorchs(element: object) -> bool:
    library = library_of(element)
    return library not in (None, tensorkit) and isinstance(element, library.dtype)


def _name(element: DType) -> str:
    return str(element).removeprefix("torch.")


def _stored(value: Any, element: DType, flips: int) -> Any:
    """The dtype's own library converts the number."""
    library = library_of(element)
    source = library.int64 if isinstance(value, int) and abs(value) < INT64_LIMIT else library.float64
    x = library.tensor([value], dtype=source, device="cpu").to(element)
    raw = x.view(library.uint8)
    raw.bitwise_xor_(raw.new_tensor(list(flips.to_bytes(element.itemsize, "little"))))
    return x


def _fields(element: DType) -> list[tuple[str, int]]:
    """The meaning and the length of each group of bits, from the left."""
    bits = 8 * element.itemsize
    if element.is_floating_point:
        exponent = _EXPONENT_BITS[_name(element)]
        return [(_("sign"), 1), (_("exponent"), exponent), (_("fraction"), bits - 1 - exponent)]
    if _name(element) == "bool":
        return [(_("unused"), 7), (_("value"), 1)]
    return [(_("sign"), 1), (_("value"), bits - 1)] if element.is_signed else [(_("value"), bits)]


def _draw_bit(
    element: DType, bit: int, text: str, style: str, field: str, flip: Callable[[int], None]
) -> Scene:
    marks = (f"{element}{bit}",)
    says = (Span(_("bit {bit}: {field}").format(bit=bit, field=field)),)
    is_unused = _name(element) == "bool" and bit > 0
    spot = Spot(marks, marks, says, click=None if is_unused else partial(flip, bit))
    width = 12 if element.itemsize > 4 else 22  # 64 bits must fit across the page
    return box(Cell(text, style, spot=spot), width, 28)


def _draw_fields(x: Any, flips: int, flip: Callable[[int], None]) -> Scene:
    pattern = int.from_bytes(bytes(x.view(library_of(x).uint8).tolist()), "little")
    bits = reversed(range(8 * x.element_size()))  # each field takes its share of these, from the left
    groups = []
    for position, (field, length) in enumerate(_fields(x.dtype)):
        cells = []
        for bit in islice(bits, length):
            style = cell_style(tint(position), is_chosen=bool((flips >> bit) & 1))
            cells.append(_draw_bit(x.dtype, bit, str((pattern >> bit) & 1), style, field, flip))
        groups.append(row(*cells, gap=0))
    return flow(groups, gap=6)


def _title(element: DType) -> Scene:
    """The dtype, and a key to the colours of its fields."""
    key = []
    for position, (field, length) in enumerate(_fields(element)):
        swatch = box(Cell(style=tint(position)), 12, 12)
        key.append(row(swatch, words(f"{field} ({length})", "muted", size=13), gap=5, centred=True))
    return row(code(str(element), style="bold"), *key, gap=16, centred=True)


def _exact_text(stored: Any) -> str:
    """The digits that are really there, which `str` would round away."""
    if not isinstance(stored, float) or not math.isfinite(stored):
        return str(stored)
    exact = Decimal(stored)
    more = "…" if len(exact.as_tuple().digits) > _DIGITS else ""
    return f"{exact:.{_DIGITS}g}{more}"


def _error_text(difference: Decimal) -> str:
    if not difference:
        return "0"
    if difference.adjusted() < _DIGITS:
        if difference == difference.to_integral_value():
            return f"{difference:+.0f}"
        if abs(difference) >= 100:  # three digits would hide that it is about a power of two
            return f"{difference:+.1f}"
    return f"{difference:+.3g}"


def _draw_dtype(
    value: Any, typed: str, element: DType, flips: int, flip: Callable[[int], None]
) -> tuple[Scene, str]:
    if "int" in _name(element) and not abs(value) < INT64_LIMIT:
        sentence = _("{dtype} can't store this number.").format(dtype=element)
        return words(sentence, "muted"), sentence
    x = _stored(value, element, flips)
    stored = x.item()
    text = _exact_text(stored)
    error = NOTHING
    if math.isfinite(stored) and math.isfinite(value) and _name(element) != "bool":
        # Measured from the typed digits, because a float `value` is rounded already.
        difference = Decimal(stored) - Decimal(value if isinstance(value, int) else typed)
        error = row(words(_("error"), "muted"), code(_error_text(difference)), gap=8)
    facts = row(row(words(_("stored"), "muted"), code(text, style="bold"), gap=8), error, gap=24)
    sentence = _("{dtype} stores {value} as {stored}.").format(
        dtype=element, value=shorten(typed), stored=text
    )
    return column(_title(element), _draw_fields(x, flips, flip), facts, gap=3), sentence
