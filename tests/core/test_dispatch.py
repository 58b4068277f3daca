"""Plans are remembered. A remembered plan must never answer a call that it wasn't made for."""

import gc
import tracemalloc
import weakref
from random import Random

import numpy as np
import pytest

import tensorkit as tk
from tensorkit.core import dispatch
from tensorkit.core.plans import Compute

from ..parity.chains import run_chain
from ..parity.harness import Outcome, assert_same_outcome, new_scope

GIVEN = "x = torch.arange(6.0).view(2, 3); y = x * 10 + 1; n = torch.tensor(2); d = [0]\n"


@pytest.mark.parametrize(
    "calls",
    [
        "x + x; x + y",
        "x * 2; x * 3; x * 2.5; x * True; x * 1j; x.long() * 2; x.long() * 2.0; x * np.float64(4); x * np.int8(3)",
        "x.sum(1); x.sum(True); x.sum(1.0); x.sum(1, True); x.sum(1, 1); x.sum(dim=1); x.sum(axis=0)",
        "1 / x.clamp(max=0.0); 1 / x.clamp(max=-0.0); x.long() ** 2; x.long() ** 2.0",
        "x.view(n, -1); n.add_(1); x.view(n, -1); x[:, :n]; n.sub_(2); x[:, :n]; x[n]; torch.zeros((n, n))",
        "x.flip(d); d.append(1); x.flip(d); x.roll(d, d); d.reverse(); x.roll([0, 1], [0, 1])",
        "torch.sub(x, other=y); torch.sub(other=x, input=y); torch.sub(input=x, other=y)",
        "x[0]; x[1]; x[-1]; x[2]; x[True]; x[1][2]; x[0][2]; x[1, 1:]; x[0, 1:]; x[1:].view(torch.int32)",
        "torch.add(x, y, out=x); torch.add(x, y, out=y); torch.add(x, x, out=y); x.add_(x); x.add_(y); x",
        "torch.cat([x, x]); torch.cat((x, y)); torch.cat([x] * 70); torch.cat([y] * 70)",
        "x.repeat_interleave(n); n.add_(1); x.repeat_interleave(n); x.tensor_split(n); n.sub_(1); x.tensor_split(n)",
        "x.byte().fill_(200); x.byte().fill_(300); x.char().masked_fill(x > 1, 5); x.char().masked_fill(x > 1, 500)",
        "torch.ones(2); n / 2; torch.set_default_dtype(torch.float64); torch.ones(2); n / 2; torch.set_default_dtype(torch.float32)",
    ],
)
def test_calls_that_look_alike(torch, calls):
    theirs, ours = new_scope(torch), new_scope(tk)
    for source in [GIVEN, *calls.split("; ")]:
        assert_same_outcome(Outcome(source, theirs), Outcome(source, ours))


def test_a_chain_passes_again_on_remembered_plans(torch):
    for seed in range(1000, 1100):
        for _ in range(2):
            run_chain(Random(seed), torch, "cpu", [], [])


def test_a_plan_follows_the_choice_of_gpu(cupy_double):
    made = [tk.ones(1, device="cuda")]
    tk.cuda.set_device(1)
    made.append(tk.ones(1, device="cuda"))
    tk.cuda.simulate()
    made.append(tk.ones(1, device="cuda"))
    assert [x._storage.memory.description for x in made] == [
        "Double 0",
        "Double 1",
        tk.cuda.get_device_name(),
    ]


@pytest.mark.parametrize(
    "source", ["x + x", "x.roll(1)", "x[x > 0]", "x.add_(1)", "tk.cat([x, x], out=x[:0])"]
)
def test_a_plan_keeps_no_tensor_alive(source):
    dispatch.forget_plans()
    scope = {"tk": tk, "x": tk.ones(5)}
    storage = weakref.ref(scope["x"]._storage)
    Outcome(source, scope)
    del scope["x"]
    gc.collect()
    assert storage() is None


def test_ever_new_shapes_run_in_flat_memory():
    x, sizes = tk.ones(20_000), []
    tracemalloc.start()
    for length in range(6_000):
        x[:length].sum()
        if length % 512 == 0:
            gc.collect()
            sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert sizes[-1] < 1.3 * max(sizes[: len(sizes) * 2 // 3])


def test_one_declaration_gives_every_form(torch, monkeypatch):
    monkeypatch.setattr(dispatch, "FUNCTIONS", {})
    for name in ("cummax_of", "cummax_of_"):
        monkeypatch.setattr(tk.Tensor, name, None, raising=False)

    @dispatch.operation(out=True, in_place=True)
    def cummax_of(input: "Sketch", dim: "int") -> "Plan":  # noqa: F821
        """The largest element so far."""
        return Compute(lambda a: np.maximum.accumulate(a, dim), [input], input.new(input.shape))

    x, out = tk.tensor([1, 3, 2]), tk.empty(0, dtype=tk.int64)
    results = [x.cummax_of(0), dispatch.FUNCTIONS["cummax_of"](x, axis=0, out=out), out, x.cummax_of_(0), x]
    assert [each.tolist() for each in results] == [torch.tensor([1, 3, 2]).cummax(0).values.tolist()] * 5
    with pytest.raises(TypeError, match="'dim' must be int"):
        x.cummax_of(0.5)
