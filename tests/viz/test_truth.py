"""Over random tensors and expressions, what a picture claims is what a write to the real storage shows."""

import itertools
import math
import random
import re

import numpy as np
import pytest

import tensorkit as tk
from tensorkit.core.layout import Layout
from tensorkit.viz.draw.locating import index_at

from ..conftest import SCALE
from .reading import dots, inner, labels, readouts, send, texts, verdicts

SEEDS = range(120 * SCALE)
MARK = -7777  # no element holds it at first


def numbers_in(text):
    return tuple(map(int, re.findall(r"-?\d+", text)))


def random_view(rng, base):
    """With gaps, repeats and overlaps, and often too large to be drawn whole."""
    while True:
        shape = [rng.choice([1, 2, 3, 5, 12, 20]) for _ in range(rng.randrange(4))]
        stride = [rng.choice([0, 1, 1, 2, 3, 7, 20, 41]) for _ in shape]
        room = len(base) - sum((size - 1) * step for size, step in zip(shape, stride, strict=True))
        if room > 0:
            return base.as_strided(shape, stride, rng.randrange(room))


def test_index_at_finds_exactly_the_slots_that_a_layout_covers():
    for rng in map(random.Random, SEEDS):
        shape = tuple(rng.randrange(5) for _ in range(rng.randrange(5)))
        layout = Layout(shape, tuple(rng.randint(-9, 9) for _ in shape), 50)
        covered = {layout.slot(index) for index in np.ndindex(*shape)}
        found = {slot: index_at(layout, slot) for slot in range(-100, 200)}
        assert {layout.slot(index) for index in found.values() if index is not None} == covered
        assert all(layout.slot(index) == slot for slot, index in found.items() if index is not None)


def test_dots_aliases_and_labels(library):
    for rng in map(random.Random, SEEDS):
        base = library.arange(rng.choice([6, 30, 48, 49, 400])) * 3
        views = {name: random_view(rng, base) for name in "pqr"[: rng.randint(1, 3)]}
        if rng.random() < 0.4:
            views["n"] = base.numpy()[:: rng.choice([-3, -1, 2])]
        picture = tk.show(**views)
        cells = {}  # by spot: the tensor and the index that it stands for
        for spot, text in enumerate(readouts(picture)):
            name = re.split(" →| =", text)[0]
            cells[spot] = (views | {"A": base})[name[0]], numbers_in(name)
        assert labels(picture) == [str(int(x[index])) for x, index in cells.values()]

        spots, drawn_dots = inner(picture).frame["spots"], dots(picture)
        for spot in rng.sample(list(cells), min(4, len(cells))):
            x, index = cells[spot]
            before, x[index] = int(x[index]), MARK
            lit = {other for other in cells if set(spots[spot][1]) & set(spots[other][0])}
            assert lit == {other for other, (y, at) in cells.items() if y[at] == MARK}
            slot = f"A[{before // 3}]"
            assert {name for name in drawn_dots if slot in drawn_dots[name]} == {
                name for name, y in views.items() if (y == MARK).any()
            }
            x[index] = before


@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "float32", "float64", "int64", "complex64", "bool"])
def test_labels_tell_numbers_apart_and_the_editor_loses_no_digit(library, dtype):
    for rng in map(random.Random, range(10 * SCALE)):
        scale = 10.0 ** rng.randint(-7, 4 if "16" in dtype else 17)
        spread = 10.0 ** -rng.randint(0, 12)
        values = [scale * (1 + spread * rng.random()) * rng.choice([1, -1]) for _ in range(6)]
        x = library.tensor(values, dtype=library.float64).to(getattr(library, dtype))
        before, picture = x.tolist(), tk.show(x=x)
        assert len(set(labels(picture)[:6])) >= len(set(before))
        for number, (*_, exact, _clicks) in enumerate(picture.frame["spots"][:6]):
            send(picture, f"x[{number}]", typed=exact)
        assert x.tolist() == before and not picture.message


# Steps that only move elements, that calculate, and that write. `y` is another tensor of the same shape.
MOVING = [
    "{}.transpose(0, -1)", "{}.reshape(-1)", "{}.ravel()", "{}.flatten()", "{}.contiguous()", "{}.clone()",
    "{}[..., ::2]", "{}[..., 1:]", "{}[None]", "{}[-1]", "{}[[0, 0, -1]]", "{}.flip(-1)", "{}.roll(1)", "{}.squeeze()",
    "{}.unsqueeze(-1).expand(*x.shape, 2)", "{}.repeat(2, 1, 1, 1)", "{}.tril()", "{}.double()", "{}.to(x.dtype)",
    "{}.masked_fill(x > 1, 0)", "torch.where(x > 1, {}, y)", "torch.cat([{}, y])", "torch.stack([{}, x])",
    "torch.from_numpy({}.numpy())", "torch.tensor({}.numpy())", "{}.split(1)[-1]", "{}.detach()",
]  # fmt: skip
CALCULATING = [
    "torch.zeros_like({})", "{}.new_zeros(2, 2)", "torch.ones_like({}, dtype=torch.bool)", "{}.abs()", "{}.relu()",
    "{}.round()", "{}.exp()", "torch.cat([{}[None]] * 3).float().mean(0).sqrt()", "{}.clamp(0, 99)", "{}.nonzero()",
]  # fmt: skip


def random_input(rng, library):
    """Few values, so that many are equal by chance."""
    shape = [rng.choice([1, 2, 3, 4, 13]) for _ in range(rng.randint(1, 3))]
    dtype = rng.choice([library.int64, library.float32, library.uint8])
    base = library.tensor([rng.randrange(4) for _ in range(math.prod(shape) * 2)], dtype=dtype)
    x = rng.choice([base[::2], base[: len(base) // 2]]).view(shape)
    return base, x.transpose(0, -1) if rng.random() < 0.5 else x


def test_explain_says_view_only_where_a_write_goes_through(library):
    seen = set()
    for rng in map(random.Random, range(400 * SCALE)):
        (base, x), step = random_input(rng, library), rng.choice(MOVING + CALCULATING)
        scope = {"x": x, "y": x * 0 + 1, "torch": library}
        expression = step.format("x")
        try:
            result = eval(expression, scope)
        except (IndexError, RuntimeError) as error:
            assert type(error).__name__ in repr(tk.explain(expression, **scope))
            continue
        picture = tk.explain(expression, **scope)
        verdict = verdicts(picture)[-1]
        seen.add(verdict)
        if step in CALCULATING:
            assert verdict == "New tensor", expression
            last_panel = readouts(picture)[-1:] if result.numel() else []
            assert not [text for text in last_panel if "previous" in text or "←" in text], expression
        elif result.numel() and "expand" not in step:
            base[...] = 9
            assert (verdict in ("View", "Same tensor")) == bool((result == 9).all()), expression
            assert verdict != "New tensor" or "masked_fill" in step or "tril" in step, expression
        assert (verdict == "Same tensor") == (result is x), expression
    assert seen == {"View", "Copy", "New tensor", "Same tensor"}


def test_an_origin_is_the_element_whose_change_reaches_the_result(library):
    claims = 0
    for rng in map(random.Random, range(200 * SCALE)):
        (_base, x), step = random_input(rng, library), rng.choice(MOVING)
        scope = {"x": x, "v": x.clone(), "y": x * 0 + 1, "torch": library}
        expression, v = step.format("v"), scope["v"]
        if "numpy" in step or "torch.stack" in step:
            continue
        try:
            eval(expression, scope)
        except (IndexError, RuntimeError):
            continue
        picture = tk.explain(expression, **scope)
        has_other_panel = "x > 1" in step  # the previous step is then the mask
        pattern = r"(.*)  ← v(.*)" if has_other_panel else r"(.*)  from the previous step: (.*)"
        for found in filter(None, (re.fullmatch(pattern, text) for text in readouts(picture))):
            index, origin = map(numbers_in, found.groups())
            before, v[origin] = v[origin].item(), 77
            assert eval(expression, scope)[index] == 77, (expression, found[0])
            v[origin] = before
            claims += 1
    assert claims > 500


WRITES = [
    "p += 1", "p[0] = 9", "p[p > 1] = 9", "p[-1] *= 2", "p.zero_()", "p.mul_(1)", "F.relu(p, inplace=True)",
    "F.relu(p, True)", "torch.add(p, 1, out=p)", "p.numpy().fill(99)", "p.unsqueeze_(0)",
]  # fmt: skip


def test_a_write_names_who_sees_it_and_leaves_the_real_tensors(library):
    for rng in map(random.Random, SEEDS):
        base = library.arange(12.0)
        start, step = rng.randrange(11), rng.randint(1, 3)
        names = {"p": base[start::step], "q": random_view(rng, base), "other": base.clone()}
        if rng.random() < 0.5:
            names["a"] = base.numpy()[rng.randrange(12) :]
        statement, before = rng.choice(WRITES), {name: x.tolist() for name, x in names.items()}
        picture = tk.explain(statement, **names)
        assert {name: x.tolist() for name, x in names.items()} == before
        assert verdicts(picture)[-1] == "In place", statement
        named = re.search(r"The change shows in: (.*)", repr(picture))
        exec(statement, names | {"torch": library, "F": library.nn.functional})
        changed = {name for name, x in names.items() if x.tolist() != before[name]}
        assert set(named[1].split(", ") if named else []) - {"base", "x"} == changed, statement


def test_the_index_picture_names_each_elements_origin(library):
    items = ["0", "-1", ":", "1:", "::2", "None", "[0, 0]", "[-1]", "x[0, 0, 0]"]
    for rng in map(random.Random, SEEDS):
        shape = [rng.choice([1, 3, 12]) for _ in range(3)]
        x = library.arange(math.prod(shape)).view(shape)
        parts = rng.choices(items, k=rng.randint(1, 3))
        parts.insert(rng.randint(0, len(parts)), rng.choice(["...", "None"]))
        text = rng.choice([", ".join(parts)] * 5 + ["x % 7 == 3"])
        picture, picked = tk.show_index(x, text), eval(f"x[{text}]", {"x": x})
        for found in filter(
            None, (re.fullmatch(r"out(.*) = x(.*) = (.*)", each) for each in readouts(picture))
        ):
            assert picked[numbers_in(found[1])] == x[numbers_in(found[2])] == int(found[3]), text
        drawn = {int(each.rpartition(" ")[2]) for each in readouts(picture) if each.startswith("x[")}
        marked = re.findall(r'class="chosen"[^>]*><rect[^>]*><text[^>]*>(\d+)', picture.svg)
        assert set(map(int, marked)) == drawn & set(picked.flatten().tolist()), text
        x += 5000
        assert not picked.numel() or ("View" in repr(picture)) == bool((picked >= 5000).all()), text


def test_the_code_in_the_reduce_picture_gives_its_results_in_pytorch(torch):
    x = torch.arange(6).view(2, 3)
    for dim, op, keepdim in itertools.product([0, 1, None], ["sum", "mean", "amax", "amin"], [False, True]):
        picture, scope = tk.show_reduce(x, dim, op, keepdim), {"x": x}
        exec(texts(picture)[0], scope)
        assert list(map(float, labels(picture)[6:])) == scope["out"].flatten().tolist()
        assert f"shape {tuple(scope['out'].shape)}" in repr(picture).partition("out")[2]


@pytest.mark.parametrize(
    ("expression", "reason"),
    [
        ("v[::2].ravel()", "The input is not contiguous"),
        ("x.t().reshape(-1)", "not evenly spaced"),
        ("torch.cat([x, x])", "To be joined"),
        ("torch.stack([x, x])", "To be joined"),
        ("torch.from_numpy(x.numpy())", "share their memory"),
        ("x.permute(1, 0)", "axes change places"),
        ("x.view(3, 2)", "in the same order"),
        ("x.unsqueeze(1)", "axis of size 1"),
        ("x.expand(2, 2, 3)", "stride of 0"),
        ("x.bool()", "Another dtype"),
    ],
)
def test_the_reason_fits(library, expression, reason):
    picture = tk.explain(expression, x=library.arange(6).view(2, 3), v=library.arange(6))
    assert reason in repr(picture).rpartition("] ")[2]
