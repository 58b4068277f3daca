"""Operations on tensorkit, PyTorch and bare NumPy. A ratio above 1 means that tensorkit is faster."""

import statistics
import tracemalloc

import numpy as np
import torch

import tensorkit

from . import cases
from .timing import WARM_UP, duration, seconds, summary


def scope(library, shape, floats="float32", integers="int64", by_columns=False, convert=None):
    random = np.random.default_rng(0)
    x, y = random.random(shape, floats), random.random(shape, floats)
    arrays = {"x": x, "y": y, "n": (x * 100).astype(integers), "mask": x > 0.5}
    arrays |= {"half": x.astype("float16"), "rows": random.permutation(len(x))}
    arrays["columns"] = random.integers(shape[1], size=shape)
    convert = convert or library.tensor
    names = {name: convert(np.asfortranarray(each) if by_columns else each) for name, each in arrays.items()}
    modules = {"torch": library, "F": library.nn.functional, "np": np, "random": random}
    return names | modules | {"shape": shape, "count": x.size, "array": x}


def function(code, names):
    exec(f"def work():\n {code}", names)
    return names["work"]


def peak_bytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def race(own, pytorch, *others, threaded):
    """The time of each. PyTorch's threads sometimes stall on one core, and such a race is run again."""
    if not threaded:
        return seconds(own, pytorch, *others, budget=0.05)
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    (on_one_thread,) = seconds(pytorch, budget=0.03)
    torch.set_num_threads(threads)
    for _ in range(3):
        times = seconds(own, pytorch, *others, budget=0.1, warm_up=WARM_UP)
        if times[1] < 1.5 * on_one_thread:
            break
    times[1] = min(times[1], on_one_thread)
    return times


def compare(inputs, groups, *, threaded):
    to_pytorch, to_numpy = {}, {}
    for shape, floats, integers, by_columns in inputs:
        label = f"{shape} {floats}{' by columns' if by_columns else ''}"
        scopes = [
            scope(library, shape, floats, integers, by_columns, convert)
            for library, convert in [(tensorkit, None), (torch, None), (tensorkit, np.array)]
        ]
        ratios = {}
        for group, pairs in groups.items():
            for code, numpy_code in pairs:
                if by_columns and ".view(" in code:  # both libraries refuse it
                    continue
                own, pytorch, numpy = race(
                    *map(function, (code, code, numpy_code), scopes), threaded=threaded
                )
                ratios.setdefault(group, []).append(pytorch / own)
                to_pytorch[f"{code}, {label}"], to_numpy[f"{code}, {label}"] = pytorch / own, numpy / own
                print(f"{code:34}{duration(own)}   PyTorch {pytorch / own:6.2f}x   NumPy {numpy / own:5.2f}x")
        means = (f"{group} {statistics.geometric_mean(each):.2f}x" for group, each in ratios.items())
        print(f"-- {label}, against PyTorch: {', '.join(means)}\n")
    summary("against PyTorch", to_pytorch)
    summary("against NumPy", to_numpy)


def small():
    compare(cases.SMALL_INPUTS, cases.ANY_SIZE | cases.SMALL_ONLY, threaded=False)


def large():
    compare(cases.LARGE_INPUTS, cases.ANY_SIZE, threaded=True)


def awkward():
    for shape, codes in [((3000, 4), cases.LOOPS), ((1531, 1877), cases.HARD)]:
        scopes = [scope(library, shape) for library in (tensorkit, torch)]
        for code in codes:
            own, pytorch = race(*(function(code, names) for names in scopes), threaded=codes is cases.HARD)
            print(f"{code:48}{duration(own)}   PyTorch {pytorch / own:6.2f}x")


def views():
    scopes = [scope(tensorkit, shape) for shape in [(3, 4), (5003, 4001)]]
    for code, _ in cases.VIEWS:
        works = [function(code, names) for names in scopes]
        times, sizes = seconds(*works), map(peak_bytes, works)
        print(
            f"{code:28}",
            *(f"{duration(time)} {size:5} bytes" for time, size in zip(times, sizes, strict=True)),
        )
    print("== views: of 3 x 4 on the left, of 5003 x 4001 on the right\n")


def pooling():
    ratios = {}
    for shape, code in cases.POOLS:
        ours, theirs = (scope(library, shape) for library in (tensorkit, torch))
        own, pytorch = race(function(code, ours), function(code, theirs), threaded=True)
        ratios[code] = pytorch / own
        memory = peak_bytes(function(code, ours)) / ours["x"].nbytes
        print(
            f"{code:46}{shape!s:21}{duration(own)}   PyTorch {pytorch / own:6.2f}x   memory {memory:.2f}x the input"
        )
    summary("pooling, against PyTorch", ratios)


def dialects():
    """What each spelling costs beside the core's own."""
    for shape in [(3, 4), (1531, 1877)]:
        names = scope(tensorkit, shape) | vars(tensorkit.libtorch) | {"tf": tensorkit.tf}
        names["c"] = tensorkit.tf.constant(names["x"].numpy())
        for dialect, core in [
            ("c + c", "x + x"),
            ("c[1:, 0]", "x[1:, 0]"),
            ("tf.reshape(c, [-1])", "x.reshape(-1)"),
            ("index(x, [Slice(1), 0])", "x[1:, 0]"),
            ("index_put_(y, [0], 1)", "y[0] = 1"),
        ]:
            own, plain = seconds(function(dialect, names), function(core, names))
            print(f"{dialect:26}{shape!s:14}{duration(own)}   core {duration(plain)}")


TRAINING_STEP = """
 hidden = F.linear(x, w1, b1).relu()
 F.cross_entropy(F.linear(hidden, w2, b2), labels).backward()
 with torch.no_grad():
  for w in (w1, b1, w2, b2):
   w -= 0.01 * w.grad
   w.grad.zero_()"""
LINE_STEP = """
 ((x @ w1[0] + b1[0] - x[:, 0]) ** 2).mean().backward()
 with torch.no_grad():
  for w in (w1, b1):
   w -= 0.001 * w.grad
   w.grad = None"""


def training():
    """One step of a two-layer classifier, and of a fitted line."""
    for samples, features, hidden in [(32, 4, 16), (64, 20, 64), (256, 784, 128)]:
        scopes = []
        for library in (tensorkit, torch):
            shapes = {"w1": (hidden, features), "b1": (hidden,), "w2": (10, hidden), "b2": (10,)}
            names = {name: (library.randn(shape) / 30).requires_grad_() for name, shape in shapes.items()}
            names |= {"x": library.randn(samples, features), "labels": library.randint(10, (samples,))}
            scopes.append(names | {"torch": library, "F": library.nn.functional})
        for name, code in [("classifier", TRAINING_STEP), ("line", LINE_STEP)]:
            own, pytorch = race(*(function(code, each) for each in scopes), threaded=samples > 100)
            print(f"{name} {samples} x {features} x {hidden}: {duration(own)}   PyTorch {pytorch / own:.2f}x")
