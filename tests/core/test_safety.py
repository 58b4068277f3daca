"""Bad input gets a clear error, and leaves the tensor as it was."""

import contextvars
import threading
import time
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tensorkit as tk
from tensorkit import blocks


def nested(depth):
    data = [1]
    for _ in range(depth):
        data = [data]
    return data


def containing_itself(first):
    data = list(first)
    data.append(data)
    return data


def test_absurd_lists_are_refused():
    with pytest.raises(ValueError, match="too many dimensions"):
        tk.tensor(nested(100_000))
    with pytest.raises(ValueError, match="too many dimensions"):
        tk.tensor(containing_itself([]))
    with pytest.raises(TypeError, match="must be real number, not list"):
        tk.tensor(containing_itself([1]))
    with pytest.raises(RuntimeError, match="can't allocate memory"):
        tk.tensor([[[[[0] * 1000] * 1000] * 1000] * 1000] * 1000)


@pytest.mark.parametrize(
    "source",
    [
        "tk.zeros(10**15)",
        "tk.rand(2**62, 4)",
        "tk.arange(10**15)",
        "tk.linspace(0, 1, 10**15)",
        "tk.eye(10**8)",
        "tk.randperm(10**15)",
        "huge + 1",
        "huge.clone()",
        "huge.contiguous()",
        "huge.tolist()",
        "huge.cumsum(0)",
        "huge[[0, 1]]",
        "huge[:, :1] @ huge[:1]",
        "tk.cat([huge, huge])",
        "x.repeat(10**8, 10**7)",
        "x.repeat_interleave(10**15)",
        "x.resize_(10**15)",
        "x.expand(2**40, 2**40, 3)",
        "x.as_strided((4, 4), (2**62, 2**62))",
        "x.as_strided((2,), (1,), 2**63 - 1)",
        "x.view([1] * 100 + [3])",
        "x.tensor_split(10**12)",
        "tk.nn.functional.adaptive_avg_pool1d(x[None], 10**15)",
        "tk.nn.functional.adaptive_max_pool1d(x[None], 10**15)",
    ],
)
def test_impossible_sizes_are_runtime_errors(source):
    x = tk.tensor([1.0, 2.0, 3.0])
    with pytest.raises(RuntimeError):
        eval(
            source,
            {"tk": tk, "x": x, "huge": x[0].expand(10, 10**14)},
        )
    assert x.tolist() == [1, 2, 3]


@pytest.mark.parametrize(
    "write",
    [
        "x[:, 1:] = x[:, :-1]",  # PyTorch gives a wrong answer for the first three, with no error
        "x /= x[:, :1]",
        "x.view(-1).unfold(0, 3, 1).add_(1)",
        "x += x.t()",
        "x[:1].expand(3, 3).mul_(2)",
        "x[:1].expand(3, 3).normal_()",
        "x[[0, 1, 5]] = 0",
        "x.scatter_(1, tk.tensor([[0], [9]], device=x.device), 0.0)",
        "x += tk.ones(2, 3, 3, device=x.device)",
        "x *= 1j",
    ],
)
def test_a_refused_write_changes_nothing(write, device):
    x = tk.arange(1.0, 10.0, device=device).view(3, 3)
    with pytest.raises((RuntimeError, IndexError)):
        exec(write, {"tk": tk, "x": x})
    assert x.flatten().tolist() == list(range(1, 10))


@pytest.mark.parametrize(
    "write",
    ["x[0] = 5", "x[x > 0] = 5", "x += 1", "x.zero_()", "x[1:].copy_(tk.ones(2))", "x.uniform_()", "tk.neg(x, out=x)",
     "x.masked_fill_(x > 0, 5)", "x.storage()[0] = 5", "x.view(tk.uint8).fill_(1)", "x.cumsum_(0)"],
)  # fmt: skip
def test_a_read_only_array_is_never_written(write):
    array = np.arange(3.0)
    array.flags.writeable = False
    x = tk.from_numpy(array)
    with pytest.raises(RuntimeError, match="read-only"):
        exec(write, {"tk": tk, "x": x})
    assert array.tolist() == [0, 1, 2]
    assert not x.numpy().flags.writeable


@pytest.mark.parametrize("shape", [(10**6, 10**6), (10**12,), (10,) * 12, (2,) * 40])
def test_printing_a_trillion_elements_builds_nothing_large(shape):
    tracemalloc.start()
    text = repr(tk.ones(()).expand(shape))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "..." in text
    assert peak < 1_000_000


@pytest.mark.parametrize(
    "source",
    ["tk.save", "tk.optim", "tk.nn.Linear", "tk.nn.functional.conv3d", "tk.ones(1).to_sparse", "tk.autograd.Function",
     "tk.linalg.qr", "tk.ones(1, dtype=tk.cfloat, requires_grad=True)",
     "tk.ones(1, pin_memory=True)", "tk.ones(1, device='mps')", "tk.from_numpy(np.ones(1, 'uint32'))"],
)  # fmt: skip
def test_what_is_outside_says_so(source):
    with pytest.raises(Exception, match=r"PyTorch has .*, but tensorkit does not"):
        eval(source)


def test_a_misspelt_name_is_not_blamed_on_tensorkit():
    with pytest.raises(AttributeError, match="has no attribute 'zeroes'"):
        tk.zeroes


@given(dims=st.lists(st.tuples(st.integers(1, 3), st.integers(0, 7)), max_size=3))
def test_a_write_is_refused_exactly_when_two_elements_share_a_slot(dims):
    shape, stride = [size for size, _ in dims], [step for _, step in dims]
    storage = tk.zeros(50)
    slots = [np.dot(index, stride).astype(int) for index in np.ndindex(*shape)]
    if len(set(slots)) < len(slots):
        with pytest.raises(RuntimeError, match="more than one element"):
            storage.as_strided(shape, stride).add_(1)
        slots = []
    else:
        storage.as_strided(shape, stride).add_(1)
    assert storage.tolist() == [slots.count(slot) for slot in range(50)]


@pytest.mark.parametrize("options", [{}, {"out": tk.zeros(3)}])
def test_the_warning_for_range_points_at_the_callers_line(options):
    with pytest.warns(UserWarning, match="deprecated") as caught:
        assert tk.range(0, 2, **options).tolist() == [0, 1, 2]
    assert [each.filename for each in caught] == [__file__]


@pytest.mark.parametrize(
    "statement",
    [
        "x[..., 0] = x[..., 2]",
        "x[:, :-1] = x[:, 1:]",
        "x[:, 1:] -= x[:, :1]",
        "tk.randint(0, 256, x.shape, dtype=tk.uint8)",
    ],
)
def test_work_on_a_photograph_needs_little_memory(statement):
    x = tk.ones(1500, 2000, 3, dtype=tk.uint8)
    tracemalloc.start()
    exec(statement)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2.5 * x.nbytes


layouts = st.tuples(st.integers(0, 6), st.integers(0, 6), st.integers(0, 9))


@given(
    shape=st.tuples(st.integers(1, 3), st.integers(1, 3)),
    target=layouts,
    source=layouts,
    is_twin=st.booleans(),
)
def test_a_write_that_is_allowed_gives_what_a_copy_would(torch, shape, target, source, is_twin):
    """And one that PyTorch gets wrong in silence is refused."""
    source = (*target[:2], source[2]) if is_twin else source

    def added(library, *, through_a_copy=False):
        storage = 2 ** library.arange(40)
        a, b = (storage.as_strided(shape, each[:2], each[2]) for each in (target, source))
        try:
            a.add_(b.clone() if through_a_copy else b)
        except RuntimeError:
            return None
        return storage.tolist()

    right = added(torch, through_a_copy=True)
    assert added(tk) in (None, right)
    if added(torch) != right:
        assert added(tk) is None


def test_a_context_variable_is_seen_inside_an_operation():
    size = contextvars.ContextVar("size", default=1)

    class Lazy:
        __index__ = staticmethod(size.get)

    size.set(3)
    assert tk.zeros(Lazy()).shape == (3,)
    assert np.geterr()["divide"] == "warn"


def test_no_block_is_started_after_an_interrupt(monkeypatch):
    monkeypatch.setattr(blocks, "THREADS", 2)
    main, started, written = threading.current_thread(), threading.Event(), []

    def work(cut):
        if threading.current_thread() is main:
            started.wait(5)
            raise KeyboardInterrupt
        started.set()
        time.sleep(0.05)
        written.append(cut)

    with pytest.raises(KeyboardInterrupt):
        blocks._share(work, range(50))
    assert len(written) < 25
    count = len(written)
    time.sleep(0.1)
    assert len(written) == count
