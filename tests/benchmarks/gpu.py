"""python -m tests.benchmarks.gpu: the GPU tests, then timings beside bare CuPy and PyTorch. It needs no Jupyter."""

import sys

import numpy as np
import pytest

import tensorkit

from .timing import duration, seconds

CASES = [
    ("x + y", "x + y"),
    ("x.exp()", "xp.exp(x)"),
    ("x.t() * 2", "x.T * 2"),
    ("x.sum()", "x.sum()"),
    ("x.mean(0)", "x.mean(0)"),
    ("x.argmax(1)", "x.argmax(1)"),
    ("x @ y", "x @ y"),
    (
        "F.max_pool2d(x[None], 2)",
        "xp.maximum(xp.maximum(x[::2, ::2], x[::2, 1::2]), xp.maximum(x[1::2, ::2], x[1::2, 1::2]))",
    ),
    ("F.avg_pool2d(x[None], 2)", "(x[::2, ::2] + x[::2, 1::2] + x[1::2, ::2] + x[1::2, 1::2]) / 4"),
    ("host.cuda()", "xp.asarray(host)"),
    ("x.cpu()", "x.get()"),
]


def time_cases(cupy, libraries, size):
    host = np.random.default_rng(0).random((size, size), np.float32)
    scopes = [{"F": each.nn.functional, "host": each.from_numpy(host)} for each in libraries]
    for names in scopes:
        names |= {"x": names["host"].cuda(), "y": names["host"].cuda()}
    bare = {"xp": cupy, "host": host, "x": cupy.asarray(host), "y": cupy.asarray(host)}
    print(
        f"{tensorkit.cuda.get_device_name()}, {size} x {size} float32. A ratio above 1 means that tensorkit is faster."
    )
    for code, cupy_code in CASES:
        works = [eval(f"lambda: {cupy_code}", bare), *(eval(f"lambda: {code}", names) for names in scopes)]
        plain, own, *pytorch = seconds(*works, wait=tensorkit.cuda.synchronize)
        print(
            f"{code:28}{duration(own)}   CuPy {plain / own:5.2f}x",
            *(f"  PyTorch {each / own:5.2f}x" for each in pytorch),
        )


def main():
    if not tensorkit.cuda.is_available():
        sys.exit(f"No GPU: {tensorkit.memory.real_gpus()[1]}")
    import cupy
    import torch

    status = pytest.main(
        ["-o", "addopts=", "-ra", "-m", "gpu", "tests/parity", "tests/devices", "tests/core/test_safety.py"]
    )
    time_cases(cupy, [tensorkit, torch] if torch.cuda.is_available() else [tensorkit], 8192)
    sys.exit(status)


if __name__ == "__main__":
    main()
