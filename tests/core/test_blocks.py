"""Large work goes in blocks, on several threads. Neither may change a result."""

import multiprocessing
import subprocess
import sys
import threading
import tracemalloc
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, note
from hypothesis import strategies as st

import tensorkit
from tensorkit import blocks
from tensorkit.core import dispatch
from tensorkit.ops import elementwise, gathering, joining, writes
from tensorkit.quirks import summing

from ..benchmarks import cases
from ..parity.chains import run_chain
from ..parity.harness import Outcome, assert_same, assert_same_outcome, new_scope

MORE = [
    "x.softmax(0)",
    "x.cumsum(0)",
    "x.cumprod(1)",
    "x.topk(5, 0, largest=False).values",
    "x.median(1).values, x.median()",
    "x.bfloat16() * 3, x.half().exp()",
    "y[:, :-1] += y[:, 1:]; y",
    "y[:-1] = y[1:]; y",
    "y.copy_(x.flip(0)).div_(n + 1, rounding_mode='floor')",
    "torch.mul(x[:, :1], x[:1])",
    "torch.log(x - 0.5) / (n % 2)",
    "torch.manual_seed(1); torch.randn(shape), torch.randn(1_000_003), torch.randperm(100_003)",
]


@pytest.fixture
def tiny_blocks(monkeypatch):
    """Makes every tensor of the random chains count as large."""
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 16)
    monkeypatch.setattr(blocks, "THINNEST_BYTES", 1)
    monkeypatch.setattr(summing, "WORTH_BLAS", 2)
    monkeypatch.setattr(summing, "SHORTEST_HALF", 1)
    monkeypatch.setattr(summing, "ONE_RUN", 0)
    for module in (elementwise, writes, joining):
        monkeypatch.setattr(module, "WORTH_ALLOCATING", 2)
    monkeypatch.setattr(gathering, "WORTH_FLATTENING", 1)
    dispatch.forget_plans()
    yield
    dispatch.forget_plans()


@given(random=st.randoms(use_true_random=True))
def test_chains_in_tiny_blocks(torch, tiny_blocks, random):
    history = []
    try:
        run_chain(random, torch, "cpu", history, [])
    finally:
        note("\n".join(history))


def large_scope(library, by_columns):
    random, shape = np.random.default_rng(0), (1103, 1021)
    # No two values of x are equal, because PyTorch leaves the order of ties open.
    x = (random.permutation(shape[0] * shape[1]) / 2**21 + 0.2).astype(np.float32).reshape(shape)
    arrays = {"x": x, "y": x[::-1].copy(), "n": (x * 100).astype(np.int64), "mask": x > 0.5}
    arrays |= {"half": x.astype("float16"), "rows": random.permutation(len(x))}
    arrays["columns"] = random.integers(shape[1], size=shape)
    tensors = {name: library.tensor(np.asfortranarray(a) if by_columns else a) for name, a in arrays.items()}
    library.manual_seed(0)
    return new_scope(library, shape=shape, count=x.size, **tensors)


def assert_same_arrays(wanted, got):
    """`assert_same`, without its slow way through Python's lists."""
    for theirs, ours in zip(
        *(each if isinstance(each, tuple) else [each] for each in (wanted, got)), strict=True
    ):
        assert_same(theirs, ours, values=False)
        tolerance = 1e-2 if str(ours.dtype).endswith("float16") else 2e-5
        np.testing.assert_allclose(ours.double().numpy(), theirs.double().numpy(), tolerance, 1e-6)


@pytest.mark.parametrize("by_columns", [False, True])
@pytest.mark.parametrize("code", [code for group in cases.ANY_SIZE.values() for code, _ in group] + MORE)
def test_large_operations(torch, code, by_columns):
    code += "; y" if code.startswith("y[") and not code.endswith("y") else ""
    wanted, got = (Outcome(code, large_scope(library, by_columns)) for library in (torch, tensorkit))
    if wanted.error or got.error:
        assert_same_outcome(wanted, got)
    else:
        assert not got.numpy_warnings
        assert_same_arrays(wanted.value, got.value)


@pytest.mark.parametrize(("shape", "code"), cases.POOLS)
def test_large_pools(torch, shape, code):
    array = np.random.default_rng(0).random(shape, np.float32)
    wanted, got = (eval(code, new_scope(each, x=each.tensor(array))) for each in (torch, tensorkit))
    assert_same_arrays(wanted, got)


def test_tensors_that_share_a_numpy_array_are_read_before_they_are_written():
    array = np.arange(3_000_000, dtype=np.int64)
    later, earlier = tensorkit.from_numpy(array[1:]), tensorkit.from_numpy(array[:-1])
    later.copy_(earlier)
    later.add_(earlier)
    shifted = np.maximum(np.arange(3_000_000) - 1, 0)
    assert (array[1:] == shifted[1:] + shifted[:-1]).all()


def test_an_error_in_the_last_block_leaves_the_tensor_as_it_was():
    x, divisors = tensorkit.full((2_000_000,), 7), tensorkit.full((2_000_000,), 2)
    divisors[-1] = 0
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        x //= divisors
    assert (x == 7).all()


def doubled_total(value):
    return (tensorkit.full((2_000_000,), value) * 2).sum().item()


def test_the_users_own_threads_can_work_at_once():
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(doubled_total, range(32))) == [4_000_000 * value for value in range(32)]


@pytest.mark.filterwarnings("ignore:This process:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods()[:1])
def test_a_child_process_can_work_after_its_parent(method):
    assert doubled_total(1) == 4_000_000
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.apply_async(doubled_total, [2]).get(60) == 8_000_000


def test_large_work_is_done_while_python_is_closing():
    program = "import atexit, tensorkit as t; atexit.register(lambda: print((t.ones(3_000_000) + 1).sum()))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "tensor(6000000.)"


def test_no_array_is_kept_when_no_thread_can_start(monkeypatch):
    def refuse(_thread):
        raise RuntimeError("can't start new thread")

    blocks._pool.cache_clear()
    monkeypatch.setattr(threading.Thread, "start", refuse)
    result = tensorkit.ones(3_000_000) + 1
    assert result.sum() == 6_000_000
    buffer = weakref.ref(result._storage.buffer)
    del result
    assert buffer() is None


@pytest.mark.parametrize(
    "code",
    [
        "F.max_pool2d(x, 2, return_indices=True)",
        "F.max_pool2d(x, 3, 1, 1)",
        "F.avg_pool2d(x, 3, 2, 1, count_include_pad=False)",
        "F.adaptive_avg_pool2d(x, 77)",
    ],
)
def test_a_pool_needs_at_most_three_times_its_input(code):
    x = tensorkit.rand(16, 3, 224, 224)
    tracemalloc.start()
    eval(code, new_scope(tensorkit, x=x))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak <= 3 * x.nbytes
