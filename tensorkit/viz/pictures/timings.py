"""A plot of what computing and transferring really cost, measured on this machine's GPU."""

from __future__ import annotations

import statistics
import time
from collections.abc import Callable

import tensorkit

from ... import cuda
from ...i18n import _

SIZES = [10**power for power in range(2, 8)]
_REPEATS = 9


def _seconds(work: Callable[[], object]) -> float:
    work()  # the first call compiles a kernel
    times = []
    for _repeat in range(_REPEATS):
        cuda.synchronize()
        start = time.perf_counter()
        work()
        cuda.synchronize()  # or only the time to queue the work would count
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def _measure(size: int) -> dict[str, float]:
    x = tensorkit.ones(size)
    y = x.cuda()
    return {
        "x * x  (cpu)": _seconds(lambda: x * x),
        "x * x  (cuda)": _seconds(lambda: y * y),
        'x.to("cuda")': _seconds(x.cuda),
    }


def plot_gpu_timings() -> None:
    """Measure and plot the time to multiply on the CPU, to multiply on the GPU, and to transfer."""
    if cuda.is_simulated() or not cuda.is_available():
        print(_("There is no real GPU in use, so there is nothing to measure."))
        return
    import matplotlib.pyplot as plt

    measured = [_measure(size) for size in SIZES]
    _figure, plot = plt.subplots(figsize=(6, 3.5), layout="constrained")
    for label, marker in zip(measured[0], "os^", strict=True):
        plot.loglog(SIZES, [1000 * each[label] for each in measured], marker=marker, label=label)
    # The labels are code, not words, because matplotlib's font has no Korean or Japanese.
    plot.set(xlabel="x.numel()", ylabel="ms", title=cuda.get_device_name())
    plot.legend()
    plt.show()
