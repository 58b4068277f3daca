"""Finding GPUs, using several, and living without one."""

import pickle
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest

import tensorkit as tk

from ..parity.harness import Outcome, assert_same_outcome, new_scope
from .cupy_double import installed, state


def no_driver():
    raise RuntimeError("cudaErrorInsufficientDriver")


@pytest.mark.parametrize(
    ("cupy", "reason"),
    [
        (None, "ModuleNotFoundError"),
        (
            SimpleNamespace(cuda=SimpleNamespace(runtime=SimpleNamespace(getDeviceCount=no_driver))),
            "InsufficientDriver",
        ),
    ],
)
def test_without_a_working_gpu_the_error_says_why_and_what_to_do(cupy, reason):
    with installed(cupy):
        assert (tk.cuda.is_available(), tk.cuda.device_count(), tk.cuda.is_simulated()) == (False, 0, False)
        with pytest.raises(AssertionError, match="CUDA") as caught:
            tk.ones(1).cuda()
    assert all(part in caught.value.__notes__[0] for part in (reason, "simulate()", "cupy"))


def test_the_simulator_says_what_it_is_and_turns_off(capsys):
    with installed(None):
        tk.cuda.simulate()
        x = tk.ones(2).cuda()
        assert "simulated" in capsys.readouterr().out
        assert "Simulated" in tk.cuda.get_device_name()
        assert "Simulated" in tk.show_devices(x).svg
        tk.cuda.simulate(False)
        assert not tk.cuda.is_available()
        assert x.cpu().tolist() == [1, 1]


def test_the_second_gpu(cupy_double):
    first, second = tk.ones(2, device="cuda"), tk.ones(2, device="cuda:1")
    assert (tk.cuda.device_count(), tk.cuda.get_device_name(1)) == (2, "Double 1")
    for x in (first, second, first, pickle.loads(pickle.dumps(second))):
        assert (x * x).cumsum(0).device == x.device
    assert (first.to("cuda:1") + second).tolist() == [2, 2]
    with pytest.raises(RuntimeError, match="cuda:0 and cuda:1"):
        first + second
    tk.cuda.set_device(1)
    assert first.cuda().device == second.device


def test_no_operation_takes_a_hidden_trip_through_the_host(cupy_double):
    x = tk.rand(2, 3, 4, 4, device="cuda")
    state.downloads = 0
    y = tk.nn.AvgPool2d(2)(x.exp() @ x).flatten(1).sort().values.softmax(1)
    y[y > 0.1] = 0
    y = tk.cat([y, y.flip(0)])[[0, 2]].half().sum(1).unique()
    assert state.downloads == 0
    assert y.is_cuda


def test_an_operation_in_place_copies_nothing(cupy_double):
    x = tk.rand(3, 4, device="cuda")
    x.add_(1).mul_(x).relu_().clamp_(0, 1)
    assert state.guard_copies == 0


@pytest.mark.parametrize(
    "source",
    [
        "t([5, -5]).scatter_add(0, t([1, 1]), t([-2**60, 3]))",
        "t([5, -5]).index_put((t([1, 1]),), t([-2, 3]), accumulate=True)",
        "t([2, -3]) ** torch.tensor(2)",
        "t([[True, False], [False, True], [True, False]]).unique(dim=0, return_counts=True)",
        "t([[100, 0], [-100, 0]]).char().unique(dim=0)",
        "torch.tensor(5.0).clamp(t([1.0, 6]), t([2.0, 7]))",
        "1 / torch.tensor(-0.0).to(device)",
        "x = t([1.0, 2]); x[[0]] = -0.0; 1 / x",
        "torch.einsum('...i,i->i', t([[1.0, 2], [3, 4]]), t([1.0, 2]))",
        "t([2**60 + 1, -2**60 - 1]).fmod(2), t([2**60 + 1, -2**60 - 1]).div(-7, rounding_mode='trunc')",
        "F.avg_pool2d(t([[[-2**60 - 1, -2]]]), (1, 2))",
        "t([1.0, 2]).clamp(torch.nan, 5), t([1.0, 2]).clamp(t([0.0, torch.nan]), t([3.0, 3]))",
        "x = t([[1, torch.nan, torch.nan]]); x.argmax(), x.argmin(1), x.max(1)",
        "torch.full((10**5, 2), 0.1, device=device).mean(0)",
    ],
)
def test_where_cupy_differs_from_numpy_the_result_is_pytorchs(torch, device, source):
    wanted, got = (
        Outcome(source, new_scope(library, device=place, t=partial(library.tensor, device=place)))
        for library, place in ((torch, "cpu"), (tk, device))
    )
    assert not wanted.error
    assert_same_outcome(wanted, got)


def test_timings_are_synchronised_and_never_invented(cupy_double, monkeypatch, capsys):
    import matplotlib.pyplot as plt

    from tensorkit.viz.pictures import timings

    plt.switch_backend("agg")
    monkeypatch.setattr(timings, "SIZES", [10, 100])
    monkeypatch.setattr(plt, "show", lambda: None)
    tk.cuda.simulate()
    tk.plot_gpu_timings()
    assert "nothing to measure" in capsys.readouterr().out
    assert not plt.get_fignums()
    tk.cuda.simulate(False)
    tk.plot_gpu_timings()
    assert len(plt.gca().lines) == 3
    assert state.synchronised
    plt.close("all")


def test_the_gpu_benchmark_runs(cupy_double, capsys):
    from ..benchmarks import gpu

    cupy_double.exp, cupy_double.maximum = np.exp, np.maximum
    gpu.time_cases(cupy_double, [tk], 4)
    assert capsys.readouterr().out.count("CuPy") == len(gpu.CASES)
