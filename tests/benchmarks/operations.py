"""Operations on tensorkit, PyTorch and bare NumPy. A ratio above 1 means that tensorkit is faster."""

import numpy as np
import torch

import tensorkit

from .timing import duration, seconds, summary

# (tensor code, the same in plain NumPy). x and y are float32 matrices, and n is an int64 one.
OPERATIONS = [
    ("x + y", "x + y"),
    ("torch.mul(x, 2.5)", "x * 2.5"),
    ("x.t() - y.t()", "x.T - y.T"),
    ("x / x[0]", "x / x[0]"),
    ("n + x", "np.add(n, x, dtype='f')"),
    ("n // 3", "n // 3"),
    ("y.add_(x)", "np.add(y, x, out=y)"),
    ("x.exp()", "np.exp(x)"),
    ("x > 0.5", "x > 0.5"),
    ("x.clamp(0.2, 0.8)", "x.clip(0.2, 0.8)"),
    ("torch.where(mask, x, y)", "np.where(mask, x, y)"),
    ("x.sum()", "x.sum()"),
    ("x.sum(0)", "x.sum(0)"),
    ("x.mean(dim=1)", "x.mean(1)"),
    ("n.sum()", "n.sum()"),
    ("x.std()", "x.std(ddof=1)"),
    ("x.max(1)", "x.max(1), x.argmax(1)"),
    ("x.argmax()", "x.argmax()"),
    ("x.cumsum(1)", "x.cumsum(1)"),
    ("x.softmax(1)", "(e := np.exp(x - x.max(1, keepdims=True))) / e.sum(1, keepdims=True)"),
    ("x.sort()", "np.take_along_axis(x, x.argsort(kind='stable'), 1)"),
    ("x @ y.t()", "x @ y.T"),
    ("x.clone()", "x.copy()"),
    ("x.t().contiguous()", "x.T.copy()"),
    ("x.double()", "x.astype('d')"),
    ("x.half()", "x.astype('e')"),
    ("torch.cat([x, y])", "np.concatenate([x, y])"),
    ("x.flip(1)", "x[:, ::-1].copy()"),
    ("x[mask]", "x[mask]"),
    ("x[[2, 0]]", "x[[2, 0]]"),
    ("y[1:] = 3", "y[1:] = 3"),
    ("torch.zeros(shape)", "np.zeros(shape, 'f').fill(0)"),
    ("torch.rand(shape)", "np.random.rand(*shape)"),
    ("torch.randn(shape)", "np.random.randn(*shape)"),
    ("torch.arange(count)", "np.arange(count)"),
]
SMALL_ONLY = [
    ("x[1]", "x[1]"),
    ("x[1:, ::2]", "x[1:, ::2]"),
    ("x.t()", "x.T"),
    ("x.view(-1)", "x.reshape(-1)"),
    ("x.reshape(4, 3)", "x.reshape(4, 3)"),
    ("x.unsqueeze(0)", "x[None]"),
    ("x.permute(1, 0)", "x.transpose(1, 0)"),
    ("x.shape", "x.shape"),
    ("x[0, 0].item()", "x[0, 0].item()"),
    ("x.tolist()", "x.tolist()"),
    ("x.numpy()", "x.view()"),
    ("torch.tensor([[1, 2], [3, 4]])", "np.array([[1, 2], [3, 4]])"),
    ("repr(x)", "repr(x)"),
    ("repr(n)", "repr(n)"),
    ("F.max_pool1d(x, 2)", "np.maximum(x[:, ::2], x[:, 1::2])"),
]
POOLS = [
    ((32, 3, 224, 224), "F.max_pool2d(x, 2)"),
    ((32, 3, 224, 224), "F.avg_pool2d(x, 2)"),
    ((7, 19, 113, 97), "F.max_pool2d(x, 3, 2, 1)"),
    ((7, 19, 113, 97), "F.avg_pool2d(x, 3, 1, 1)"),
    ((7, 19, 113, 97), "F.max_pool2d(x, 2, return_indices=True)"),
    ((16, 256, 14, 14), "F.adaptive_avg_pool2d(x, 1)"),
    ((5, 11, 101, 77), "F.adaptive_max_pool2d(x, 7)"),
    ((16, 13, 16001), "F.max_pool1d(x, 4)"),
    ((16, 13, 16001), "F.avg_pool1d(x, 5, 2)"),
    ((3, 5, 41, 63, 59), "F.max_pool3d(x, 2)"),
    ((3, 5, 41, 63, 59), "F.avg_pool3d(x, 3, 2, 1)"),
]


def scope(library, shape, convert):
    random = np.random.default_rng(0)
    x, y = random.random(shape, np.float32), random.random(shape, np.float32)
    arrays = {"x": x, "y": y, "n": (x * 100).astype(np.int64), "mask": x > 0.5}
    names = {"torch": library, "F": library.nn.functional, "np": np, "shape": shape, "count": x.size}
    return names | {name: convert(array) for name, array in arrays.items()}


def function(code, names):
    exec(f"def work(): {code}", names)
    return names["work"]


def compare(title, shape, cases):
    ours, theirs = (scope(library, shape, library.tensor) for library in (tensorkit, torch))
    plain = scope(tensorkit, shape, np.array)
    to_pytorch, to_numpy = {}, {}
    for code, numpy_code in cases:
        own, pytorch, numpy = seconds(
            function(code, ours), function(code, theirs), function(numpy_code, plain)
        )
        to_pytorch[code], to_numpy[code] = pytorch / own, numpy / own
        print(f"{code:34}{duration(own)}   PyTorch {pytorch / own:6.2f}x   NumPy {numpy / own:5.2f}x")
    summary(f"{title} {shape}, against PyTorch", to_pytorch)
    summary(f"{title} {shape}, against NumPy", to_numpy)


def small():
    compare("small", (3, 4), OPERATIONS + SMALL_ONLY)


def large():
    compare("large", (1531, 1877), OPERATIONS)


def pooling():
    ratios = {}
    for shape, code in POOLS:
        own, pytorch = seconds(
            *(function(code, scope(library, shape, library.tensor)) for library in (tensorkit, torch))
        )
        ratios[code] = pytorch / own
        print(f"{code:42}{shape!s:22}{duration(own)}   PyTorch {pytorch / own:6.2f}x")
    summary("pooling, against PyTorch", ratios)


def dialects():
    """What each spelling costs beside the core's own."""
    for shape in [(3, 4), (1531, 1877)]:
        names = scope(tensorkit, shape, tensorkit.tensor) | vars(tensorkit.libtorch)
        names["c"] = tensorkit.tf.constant(names["x"].numpy())
        for dialect, core in [
            ("c + c", "x + x"),
            ("c[1:, 0]", "x[1:, 0]"),
            ("index(x, [Slice(1), 0])", "x[1:, 0]"),
        ]:
            own, plain = seconds(function(dialect, names), function(core, names))
            print(f"{dialect:26}{shape!s:14}{duration(own)}   core {duration(plain)}")
