"""PyTorch's rules for devices. On a machine with a GPU, the same table is checked against PyTorch itself."""

import numpy as np
import pytest

import tensorkit

from ..parity.harness import Outcome, new_scope

GIVEN = "c = torch.arange(6.0).view(2, 3); g = c.cuda()\n"
RULES = [
    ("g[0]", "tensor([0., 1., 2.], device='cuda:0')"),
    ("g[0].int()", "tensor([0, 1, 2], device='cuda:0', dtype=torch.int32)"),
    ("g[:0]", "tensor([], device='cuda:0', size=(0, 3))"),
    (
        "g.device, g.is_cuda, c.is_cuda, g.type()",
        "(device(type='cuda', index=0), True, False, 'torch.cuda.FloatTensor')",
    ),
    ("g.to('cuda') is g, g.cuda() is g, g.to(0) is g, g.cpu() is g", "(True, True, True, False)"),
    ("c.t().cuda().stride(), c[:, ::2].cuda().stride(), g.t().cpu().stride()", "((1, 3), (2, 1), (1, 3))"),
    ("g[0, 0] = 9; c[0, 0]", "tensor(0.)"),
    ("(g + torch.tensor(1.0)).is_cuda, (torch.tensor(2.0) * g).is_cuda", "(True, True)"),
    ("g[torch.tensor([1])].is_cuda, g[c > 2].is_cuda, g[[0]].is_cuda", "(True, True, True)"),
    ("g[0] = torch.ones(3); c.copy_(g); c[0]", "tensor([1., 1., 1.])"),
    ("g[g > 2] = 0; g.sum()", "tensor(3., device='cuda:0')"),
    (
        "[x.is_cuda for x in (torch.rand_like(g), g.new_ones(1), c.to(g), c.type_as(g), g.max(0)[1])]",
        str([True] * 5),
    ),
    ("g.numpy(force=True).sum().item(), g.tolist()[1]", "(15.0, [3.0, 4.0, 5.0])"),
    ("torch.tensor([1.0], device='cuda') // 0.1", "tensor([9.], device='cuda:0')"),
    ("torch.full((1,), -0.0, device='cuda')", "tensor([-0.], device='cuda:0')"),
    ("torch.manual_seed(0); torch.rand(3, device='cuda'); torch.rand(1)", "tensor([0.4963])"),
    ("g + c", RuntimeError),
    ("c + g[0, 0]", RuntimeError),
    ("c += g", RuntimeError),
    ("g @ c.t()", RuntimeError),
    ("torch.cat([g, c])", RuntimeError),
    ("torch.where(c > 0, g, g)", RuntimeError),
    ("torch.equal(g, c)", RuntimeError),
    ("g.gather(1, torch.zeros(2, 1).long())", RuntimeError),
    ("c[g > 2]", RuntimeError),
    ("g[[0, 1]] = c", RuntimeError),
    ("torch.add(g, 1, out=c)", RuntimeError),
    ("torch.rand(1, device='cuda', generator=torch.Generator())", RuntimeError),
    ("g.to('cuda:99')", RuntimeError),
    ("g.numpy()", TypeError),
    ("np.asarray(g)", TypeError),
]


def assert_rule(library, source, expected):
    outcome = Outcome(GIVEN + source, new_scope(library))
    if isinstance(expected, str):
        assert (outcome.error, repr(outcome.value)) == (None, expected)
    else:
        assert isinstance(outcome.error, expected)


on_each_gpu = pytest.mark.parametrize(
    "device", ["simulator", "cupy-double", pytest.param("gpu", marks=pytest.mark.gpu)], indirect=True
)


@on_each_gpu
@pytest.mark.parametrize(("source", "expected"), RULES)
def test_rule(device, source, expected):
    assert_rule(tensorkit, source, expected)


@pytest.mark.gpu
def test_the_rules_are_pytorchs(torch):
    if not torch.cuda.is_available():
        pytest.skip("PyTorch has no GPU")
    for source, expected in RULES:
        assert_rule(torch, source, expected)


@on_each_gpu
def test_quiet_transfers_are_logged_with_their_bytes(device):
    log = tensorkit.cuda.transfers
    x = tensorkit.ones(5).to(device)
    total = (x * 2).sum()
    assert (x.shape, x.dtype, log.count) == ((5,), tensorkit.float32, 1)
    repr(x), total.item(), bool(total > 0), f"{total:.1f}", x.tolist(), x.cpu()
    assert [(each.cause, each.target, each.nbytes) for each in log.recent] == [
        ("to()", "cuda:0", 20),
        ("print", "cpu", 20),
        ("item()", "cpu", 4),
        ("if x", "cpu", 1),
        ("print", "cpu", 4),
        ("tolist()", "cpu", 20),
        ("to()", "cpu", 20),
    ]
    assert log.nbytes == 89


@on_each_gpu
def test_memory_allocated_follows_storages_not_views(device):
    before = tensorkit.cuda.memory_allocated()
    x = tensorkit.zeros(1000, device=device)
    view = x[:1]
    del x
    assert tensorkit.cuda.memory_allocated() - before == 4096
    del view
    assert tensorkit.cuda.memory_allocated() == before


@on_each_gpu
def test_running_out_of_memory_is_a_runtime_error(device):
    column = tensorkit.ones(10**7, 1, device=device)
    for work in (lambda: tensorkit.empty(10**14, device=device), lambda: column * column.t()):
        with pytest.raises(RuntimeError, match="memory"):
            work()


@on_each_gpu
def test_pictures_draw_gpu_tensors_without_a_logged_transfer(device):
    pytest.importorskip("anywidget")
    x = tensorkit.tensor(np.arange(6).reshape(2, 3) + 70, device=device)
    tensorkit.cuda.transfers.clear()
    for picture in (
        tensorkit.show(x),
        tensorkit.show_reduce(x),
        tensorkit.explain("x.t().reshape(-1)"),
        tensorkit.show_index(x, "[1]"),
    ):
        assert ">75<" in picture.svg
        assert ("simulated" in picture.svg) == tensorkit.cuda.is_simulated()
    assert tensorkit.cuda.transfers.count == 0
