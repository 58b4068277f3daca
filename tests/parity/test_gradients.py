"""Results, gradients and the names of nodes, beside PyTorch's. In gradients.txt, `|` ends a line and `;` a case."""

import gc
import re
import tracemalloc
from pathlib import Path
from random import Random

import numpy as np
import pytest

import tensorkit

from .harness import Outcome, as_array, error_class, new_scope
from .programs import Writer

CASES = re.split(r"; |\n", Path(__file__).with_name("gradients.txt").read_text(encoding="utf-8").strip())
SHAPES = {"x": (2, 3), "y": (2, 3), "v": (3,), "s": (), "m": (3, 3), "b": (2, 2, 3), "g": (2, 2, 5, 4)}
# PyTorch makes these of other steps, so its last node has another name.
OTHER_NAME = re.compile(
    r"cpu|quantile|x @ b.mT|einsum|broadcast_tensors|diag\(|linear\(b|pad.*\"|conv1d\(x|cross_entropy\((b|x, y)|solve\(m, v|lstsq|norm.*keepdim|t_\(|unsqueeze_|\]\] = "
)


def leaves(library, device):
    numbers = np.random.default_rng(0)
    arrays = {name: np.array(numbers.normal(size=shape)) for name, shape in SHAPES.items()}
    arrays |= {
        "p": numbers.random((2, 3)) + 0.5,
        "t": np.array([[2.0, 0, 2], [0, -1, 0]]),
    }  # t has ties and kinks
    return {name: library.tensor(each, device=device, requires_grad=True) for name, each in arrays.items()}


def gradients(value, inputs):
    """Each element of each result has a weight of its own."""
    results = [
        x for x in (value if isinstance(value, tuple | list) else [value]) if getattr(x, "requires_grad", 0)
    ]
    try:
        if results:
            sum(
                (x * x.new_tensor(np.cos(np.arange(x.numel()) + n)).view(x.shape)).sum()
                for n, x in enumerate(results)
            ).backward()
    except RuntimeError as error:
        return error_class(error)
    return [None if x.grad is None else as_array(x.grad) for x in inputs]


def assert_same_gradients(wanted, got, tolerance=1e-9):
    assert isinstance(got, list) if isinstance(wanted, list) else got is wanted
    for theirs, ours in zip(wanted, got, strict=True) if isinstance(wanted, list) else ():
        assert (theirs is None) == (ours is None)
        if theirs is not None:
            np.testing.assert_allclose(ours, theirs, tolerance, tolerance)


@pytest.mark.parametrize("case", CASES)
def test_case(torch, device, case):
    found = []
    for library, place in ((torch, "cpu"), (tensorkit, device)):
        inputs = leaves(library, place)
        scope = new_scope(library, **inputs, i=library.tensor([2, 0, 2, 1], device=place))
        outcome = Outcome(case.replace(" | ", "\n"), scope)
        values = outcome.value if isinstance(outcome.value, tuple | list) else [outcome.value]
        values = [] if outcome.error else values
        names = [x.grad_fn.name().rpartition(":")[2] if x.grad_fn else x.requires_grad for x in values]
        found.append(
            (outcome.error, [as_array(x) for x in values], names, gradients(outcome.value, inputs.values()))
        )
    (their_error, theirs, their_names, wanted), (our_error, ours, our_names, got) = found
    if their_error or (our_error and ".numpy" not in case):
        assert their_error and our_error, (their_error, our_error)
    for a, b in zip(theirs, ours, strict=True):
        np.testing.assert_allclose(b, a, 1e-6, 1e-9, strict=True)
    assert_same_gradients(wanted, got, 1e-6 if re.search("float|binary_cross", case) else 1e-9)
    assert our_names == their_names or OTHER_NAME.search(case)


def run_chain_with_gradients(torch, seed):
    """The lines of test_chains.py, on a tensor with a history. Returns whether its gradient was compared."""
    writer, numbers = Writer(Random(seed)), np.random.default_rng(seed)
    array = np.array(numbers.normal(size=numbers.integers(1, 5, numbers.integers(1, 5))))
    scopes = [
        new_scope(each, device="cpu", leaf=each.tensor(array, requires_grad=True))
        for each in (torch, tensorkit)
    ]
    kept, history = [[], []], []
    for scope, own in zip(scopes, kept, strict=True):
        own.append(scope.setdefault("x", scope["leaf"] * 1))
    for _ in range(5):
        history.append(writer.line(scopes[0]["x"].detach()))
        wanted, got = (Outcome(history[-1], scope) for scope in scopes)
        if wanted.error or got.error:  # a refusal is allowed; the next test counts how rare it is
            if not (wanted.error and got.error) or "_(" in history[-1] or "= " in history[-1]:
                return False
            continue
        values = [each[0] if isinstance(each, tuple) and each else each for each in (wanted.value, got.value)]
        if (
            isinstance(values[0], torch.Tensor)
            and values[0].dtype == torch.float64
            and 0 < values[0].numel() < 3000
        ):
            if not (np.abs(as_array(values[0])) < 1e6).all() or values[0].stride() != values[1].stride():
                return False
            assert values[0].requires_grad == values[1].requires_grad, history
            for scope, own, value in zip(scopes, kept, values, strict=True):
                scope["x"] = value
                own.append(value)
    wanted, got = (gradients(own, [scope["leaf"]]) for scope, own in zip(scopes, kept, strict=True))
    if not (isinstance(wanted, list) and isinstance(got, list)) or not np.isfinite(wanted[0]).all():
        return False
    if any(
        re.search("sort|topk|median", line) for line in history[1:]
    ):  # which of several ties comes first is open
        return False
    np.testing.assert_allclose(got[0], wanted[0], 1e-5, 1e-6, err_msg="\n".join([str(array.shape), *history]))
    return True


def test_random_chains_give_pytorchs_gradients(torch):
    assert sum(run_chain_with_gradients(torch, seed) for seed in range(600)) > 300


def test_a_long_chain_overflows_no_stack():
    x = y = tensorkit.ones(1, dtype=tensorkit.float64, requires_grad=True)
    for _ in range(100_000):
        y = y + x
    y.backward()
    del y
    assert x.grad.item() == 100_001


def test_a_training_loop_runs_in_flat_memory():
    w, x = tensorkit.zeros(50, requires_grad=True), tensorkit.rand(200, 50)

    def train(steps):
        for _ in range(steps):
            (x @ w - 1).tanh().square().mean().backward()
            with tensorkit.no_grad():
                w.sub_(0.01 * w.grad)
            w.grad.zero_()
        return tracemalloc.get_traced_memory()[0]

    gc.disable()  # so that a cycle would show
    tracemalloc.start()
    try:
        assert -train(200) + train(1000) < 20_000
    finally:
        tracemalloc.stop()
        gc.enable()


def test_an_operation_with_no_rule_refuses():
    x = tensorkit.ones(2, requires_grad=True)
    for step in (
        x.unique,
        x.cfloat,
        lambda: x * 1j,
        lambda: (x * 1).floor_divide_(2),
        lambda: x.sum().backward(create_graph=True),
    ):
        with pytest.raises(NotImplementedError, match="PyTorch has"):
            step()


def test_the_default_device_is_where_new_tensors_go(device):
    tensorkit.set_default_device(device)
    try:
        made = [
            tensorkit.zeros(2),
            tensorkit.tensor([1]),
            tensorkit.arange(2),
            tensorkit.rand(1),
            tensorkit.eye(2),
        ]
        assert {x.device for x in made} == {tensorkit.get_default_device()} and made[0].device.type == device
    finally:
        tensorkit.set_default_device(None)
    assert tensorkit.zeros(2).is_cpu
