"""Making questions. Each is a few lines of code, and running them gives the right answer."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

import tensorkit

from ...i18n import N_, _
from ...sandbox import undisturbed

ERROR, VIEW, COPY = N_("an error"), N_("a view"), N_("a copy")
REVIEW = "review"
_DTYPES = ("bool", "uint8", "int8", "int16", "int32", "int64", "float16", "float32", "float64")


class Question(NamedTuple):
    code: str  # it ends by making `y`
    asks: str  # "shape", "strides", "memory" or "dtype"
    rule: str  # what to remember
    picture: str  # the code that draws the explanation

    @property
    def text(self) -> str:
        return {
            "shape": _(
                "What is the shape of `y`? Type its sizes, such as `7, 9`, or `()` if it has no axes."
            ),
            "strides": _("What are the strides of `y`? Type them, such as `14, 7`."),
            "memory": _("Is `y` a view of `x`, or a copy?"),
            "dtype": _("What is the dtype of `y`?"),
        }[self.asks]

    @property
    def choices(self) -> Sequence[str]:
        """The answers that are chosen, not typed."""
        return {"shape": [ERROR], "strides": [], "memory": [VIEW, COPY, ERROR], "dtype": _DTYPES}[self.asks]

    def run(self, library: Any = tensorkit) -> tuple[dict[str, Any], Exception | None]:
        scope = {"torch": library, "nn": library.nn}
        try:
            with undisturbed():
                exec(self.code, scope)
        except (IndexError, RuntimeError) as error:
            return scope, error
        return scope, None

    def answer(self, library: Any = tensorkit) -> str | tuple[int, ...]:
        scope, error = self.run(library)
        if error:
            return ERROR
        y = scope["y"]
        if self.asks == "memory":
            return VIEW if y.untyped_storage().data_ptr() == scope["x"].untyped_storage().data_ptr() else COPY
        if self.asks == "dtype":
            return str(y.dtype).removeprefix("torch.")
        return tuple(y.shape if self.asks == "shape" else y.stride())


def numbers_in(typed: str) -> tuple[int, ...]:
    """As people type them: `(2, 3)`, `2 3`, `2x3`, `torch.Size([2, 3])`, or with a Japanese keyboard."""
    text = unicodedata.normalize("NFKC", typed).strip().removeprefix("torch.Size")
    if not re.fullmatch(r"[][()\s,;、x×*0-9]{1,100}", text):
        raise ValueError(_("Type whole numbers, with commas between them."))
    return tuple(map(int, re.findall(r"[0-9]+", text)))


def _sizes(dice: Random, axes: int) -> list[int]:
    """All different, so that a swapped axis shows."""
    return dice.sample(range(2, 7 if axes < 3 else 6), axes)


def _listed(items: Sequence[object]) -> str:
    return ", ".join(map(str, items))


def _counting(name: str, sizes: Sequence[int]) -> str:
    code = f"{name} = torch.arange({tensorkit.Size(sizes).numel()})"
    return code + f".view({_listed(sizes)})" * (len(sizes) > 1)


def _slice(dice: Random, size: int) -> str:
    start = dice.randrange(1, size)
    return dice.choice([":", f"{start}:", f":{start}", ":-1", "::2", "1::2", f"{start - 1}:{start + 1}"])


def _indexing(dice: Random) -> Question:
    sizes = _sizes(dice, dice.choice([2, 2, 3]))
    items = [_slice(dice, size) if dice.random() < 0.65 else str(dice.randrange(-1, size)) for size in sizes]
    if dice.random() < 0.3:
        items = dice.choice([items[:-1], ["...", items[-1]]])
    if dice.random() < 0.25:
        items.insert(dice.randrange(len(items) + 1), "None")
    rule = N_("An integer removes its axis, a slice keeps it, and `None` adds an axis of size 1.")
    index = _listed(items)
    return Question(f"{_counting('x', sizes)}\ny = x[{index}]", "shape", rule, f"show_index(x, {index!r})")


def _strides(dice: Random) -> Question:
    sizes = _sizes(dice, dice.choice([2, 2, 3]))
    sliced = f"x[{_listed([_slice(dice, size) for size in sizes])}]"
    swap = ".t()" if len(sizes) == 2 else f".permute({_listed(dice.sample(range(3), 3))})"
    step = dice.choice(
        ["x" + swap, sliced, sliced + swap, f"x[:, {dice.randrange(sizes[1])}]", f"x{swap}.contiguous()"]
    )
    rule = N_(
        "A stride is the number of slots in one step along an axis. A view steps through the storage of `x`."
    )
    return Question(f"{_counting('x', sizes)}\ny = {step}", "strides", rule, f"explain({step!r}, x=x)")


def _views(dice: Random) -> Question:
    rows, columns = _sizes(dice, 2)
    first = dice.choice(["x", "x", "x.t()", f"x[{_slice(dice, rows)}]", f"x[:, {_slice(dice, columns)}]"])
    endings = ".view(-1) .reshape(-1) .flatten() .contiguous() .clone() .flip(0) .unsqueeze(0) .long() .float() [0] [[0]] [None]"
    step = dice.choice(
        [first + dice.choice(endings.split())] * 7 + [f"x[x > {dice.randrange(5)}]", f"{first} + 0"]
    )
    rule = N_(
        "A view needs only another shape, other strides and another offset. Anything else needs a new storage."
    )
    return Question(
        f"{_counting('x', [rows, columns])}\ny = {step}", "memory", rule, f"explain({step!r}, x=x)"
    )


def _broadcasting(dice: Random) -> Question:
    sizes = _sizes(dice, dice.choice([2, 2, 3]))
    shapes = [[1 if dice.random() < 0.35 else size for size in sizes] for _side in "ab"]
    del shapes[1][: dice.randrange(len(sizes))]
    if dice.random() < 0.2:
        shapes[1] = sizes[:-1]
    dice.shuffle(shapes)
    op = dice.choice("+-*")
    rule = N_(
        "Line the shapes up from the right. Two sizes must be equal, or one must be 1, and that one stretches."
    )
    code = f"{_counting('a', shapes[0])}\n{_counting('b', shapes[1])}\ny = a {op} b"
    return Question(code, "shape", rule, f"show_broadcast(a, b, {op!r})")


def _promotion(dice: Random) -> Question:
    first, second = dice.sample(_DTYPES, 2)
    b = dice.choice([f"torch.ones(2, dtype=torch.{second})"] * 4 + ["2", "2.5"])
    op = dice.choice("++**/")
    rule = N_(
        "The more general kind wins: float over integer, and integer over bool. Within a kind, the result has room for both. "
        "A Python number can change only the kind. `/` always gives floats."
    )
    code = f"a = torch.ones(2, dtype=torch.{first})\nb = {b}\ny = a {op} b"
    return Question(
        code, "dtype", rule, "show_bits(1, *dict.fromkeys([a.dtype, getattr(b, 'dtype', a.dtype), y.dtype]))"
    )


def _reductions(dice: Random) -> Question:
    sizes = _sizes(dice, dice.choice([2, 3, 3]))
    op, dim, keeps = dice.choice(["sum", "amax", "amin"]), dice.randrange(-1, len(sizes)), dice.random() < 0.4
    rule = N_("`dim` names the axis that disappears. With `keepdim=True`, it stays, with size 1.")
    code = f"{_counting('x', sizes)}\ny = x.{op}(dim={dim}{', keepdim=True' * keeps})"
    return Question(code, "shape", rule, f"show_reduce(x, {dim}, {op!r}, {keeps})")


def _pooling(dice: Random) -> Question:
    axes, kernel = dice.choice([1, 1, 2]), dice.randint(2, 4)
    sizes = [dice.randint(1, 3), *(dice.randint(5, 14 if axes == 1 else 8) for _axis in range(axes))]
    settings = [kernel, *[f"stride={dice.randint(1, 3)}"] * dice.randrange(2)]
    settings += [f"padding={dice.randint(1, kernel // 2)}"] * dice.randrange(2)
    layer = f"nn.{dice.choice(['Max', 'Avg'])}Pool{axes}d({_listed(settings)})"
    rule = N_(
        "Each pooled size is `floor((size + 2*padding - kernel_size) / stride) + 1`. The stride defaults to the kernel size."
    )
    return Question(
        f"{_counting('x', sizes)}.float()\npool = {layer}\ny = pool(x)", "shape", rule, "show_pool(pool, x)"
    )


TOPICS: dict[str, Callable[[Random], Question]] = {
    "indexing": _indexing,
    "strides": _strides,
    "views": _views,
    "broadcasting": _broadcasting,
    "promotion": _promotion,
    "reductions": _reductions,
    "pooling": _pooling,
}


def question_on(topic: str, dice: Random) -> Question:
    if topic not in (*TOPICS, REVIEW):
        raise ValueError(_("Choose one of: {choices}").format(choices=", ".join([*TOPICS, REVIEW])))
    return TOPICS[dice.choice(list(TOPICS)) if topic == REVIEW else topic](dice)
