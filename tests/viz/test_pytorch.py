"""The pictures, on real PyTorch's tensors."""

import subprocess
import sys

import numpy as np
import pytest

import tensorkit as tk

from .reading import labels, readouts, send, verdicts
from .test_pictures import AWKWARD, PICTURES

LAYERS = [
    "MaxPool2d(3, 2, 1, ceil_mode=True)",
    "AvgPool2d(2, divisor_override=3)",
    "AvgPool1d(2)",
    "MaxPool1d(2, return_indices=True)",
]


def real(torch, x):
    dtype = getattr(torch, x.dtype.name)
    flat = x.as_strided((x.untyped_storage().nbytes() // x.element_size(),), (1,), 0)
    return (
        torch.from_numpy(flat.view(tk.uint8).numpy().copy()).view(dtype).as_strided(x.shape, x.stride())
        if x.numel()
        else torch.empty(x.shape, dtype=dtype)
    )


@pytest.mark.parametrize("name", sorted(PICTURES.keys() - {"devices"}))
@pytest.mark.parametrize("kind", AWKWARD)
def test_the_picture_is_the_one_that_tensorkit_gets(torch, name, kind):
    x = AWKWARD[kind]()
    wanted, got = PICTURES[name](real(torch, x)), PICTURES[name](x)
    if (name, kind) in {("matmul", "0-d"), ("matmul", "bool")}:  # each library's own refusal
        assert not readouts(wanted) and not readouts(got)
    else:
        assert (got.svg, readouts(got)) == (wanted.svg, readouts(wanted))


@pytest.mark.parametrize("layer", LAYERS)
def test_a_real_layer_is_drawn_as_ours_is(torch, layer):
    svgs = set()
    for library in (tk, torch):
        picture = tk.show_pool(eval(layer, vars(library.nn)), library.arange(40.0).view(1, 5, 8))
        for mode in ("avg", "max"):
            picture.controls[-1].value = mode
            assert not picture.picture.message
        svgs.add(picture.svg)
    assert len(svgs) == 1


def test_photos_and_bits_are_drawn_as_ours_are(torch):
    photo = tk.load_photo("cat")
    ours, theirs = tk.from_numpy(photo) / 255, (torch.from_numpy(photo) / 255).requires_grad_()
    assert tk.show_photos(x=theirs).html == tk.show_photos(x=ours).html
    assert tk.show_bits(0.1, torch.bfloat16, torch.int8).svg == tk.show_bits(0.1, tk.bfloat16, tk.int8).svg
    assert "stores 0.3 as 0.3125" in repr(tk.show_bits(0.3, torch.float8_e4m3fn))


@pytest.mark.filterwarnings("ignore")
def test_every_dtype_is_drawn(torch):
    for dtype in {each for each in vars(torch).values() if isinstance(each, torch.dtype)}:
        x = torch.full((3 * dtype.itemsize,), 1, dtype=torch.uint8)
        try:
            wanted = x.view(dtype).tolist()
        except RuntimeError:
            wanted = None
        drawn = labels(tk.show(x=x.view(dtype)))[:3]
        if wanted is None:
            assert drawn == ["0x" + "01" * dtype.itemsize] * 3, dtype
        elif dtype is not torch.bool:
            assert list(map(complex, drawn)) == pytest.approx(wanted, rel=0.05, abs=0), dtype


def test_views_that_change_signs_as_they_are_read(torch):
    x = torch.tensor([1 + 2j])
    assert labels(tk.show(y=x.conj())) == ["1.-2.j", "1.+2.j"]
    assert labels(tk.show(y=x.conj().imag)) == ["-2.", "1.", "2."]


def kinds_of_tensor(torch, device="cpu"):
    weight = torch.nn.Parameter(torch.arange(6.0, device=device).view(2, 3))
    with torch.inference_mode():
        inference = torch.ones(2, 3, device=device)
    return {"parameter": weight, "view": weight.t(), "result": weight * 2, "inference": inference}


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
def test_tensors_that_need_gradients_are_drawn_and_edited(torch, device):
    if device == "cuda" and not torch.cuda.is_available():
        pytest.skip("no GPU")
    for x in kinds_of_tensor(torch, device).values():
        assert all(repr(draw(x)) for draw in PICTURES.values())
        picture, needs = tk.show(x=x), x.requires_grad
        send(picture, "x[1, 0]", typed="123456")
        assert (x[1, 0].item(), x.requires_grad, picture.message) == (123456, needs, "")


def test_explain_meets_the_refusals_that_pytorch_gives(torch):
    kinds = kinds_of_tensor(torch)
    assert "a leaf Variable that requires grad" in repr(tk.explain("w += 1", w=kinds["parameter"]))
    assert "Can't call numpy()" in repr(tk.explain("y.numpy()", y=kinds["result"]))
    assert verdicts(tk.explain("y += 1", y=kinds["result"])) == ["In place"]
    assert kinds["result"][0].tolist() == [0, 2, 4]


def test_the_meta_device_has_layouts_and_no_values(torch):
    x, y = (torch.empty(4, 6, device="meta") for _ in range(2))
    for name, draw in PICTURES.items():
        assert name == "devices" or set(labels(draw(x))) == {"?"}
    assert "A is used by: x, t. Storage B is used by: y" in repr(tk.show(x=x, t=x.t(), y=y))
    assert verdicts(tk.explain("x.t().reshape(-1).exp()[[0]]", x=x)) == ["View", "Copy", "New tensor", "Copy"]
    assert repr(tk.show_index(x, "[0, 2]")) and repr(tk.show_pool(torch.nn.MaxPool2d(2), x[None]))


@pytest.mark.filterwarnings("ignore")
def test_what_cannot_be_drawn_is_refused_by_name(torch):
    refused = {
        "torch.sparse_coo": torch.eye(2).to_sparse(),
        "torch.sparse_csr": torch.eye(2).to_sparse_csr(),
        "torch.nested": torch.nested.nested_tensor([torch.ones(1), torch.ones(2)]),
        "UninitializedParameter": torch.nn.LazyLinear(2).weight,
    }
    for name, x in refused.items():
        for draw in (tk.show, tk.show_shape, tk.show_strides, tk.show_index, tk.show_reduce, tk.show_devices):
            with pytest.raises(TypeError, match=name):
                draw(x)
    with pytest.raises(TypeError, match="one library"):
        tk.show_matmul(torch.ones(2), tk.ones(2))


def test_only_the_drawn_elements_leave_the_device(torch):
    """With no accelerator here, this watches every way out of a tensor instead."""
    sizes = []

    class Watching(torch.overrides.TorchFunctionMode):
        def __torch_function__(self, function, types, args=(), kwargs=None):
            if getattr(function, "__name__", "") in ("cpu", "numpy", "tolist", "__array__"):
                sizes.append(args[0].numel())
            return function(*args, **(kwargs or {}))

    x = torch.rand(500, 500)
    with Watching():
        for draw in PICTURES.values():
            draw(x)
        tk.show_index(x, "x > 0.5"), tk.explain("x.t().reshape(-1).add_(1)", x=x)
        tk.show_pool(torch.nn.MaxPool2d(2), x[None])
    assert 0 < max(sizes) <= 1000


def test_an_attention_layer_step_by_step(torch):
    torch.manual_seed(0)
    x, linear = torch.randn(2, 5, 8), torch.nn.Linear(8, 24)
    stream = torch.get_rng_state()
    picture = tk.explain(
        """
        q, k, v = linear(x).view(2, 5, 3, 2, 4).permute(2, 0, 3, 1, 4).unbind(0)
        weights = F.dropout((q @ k.transpose(-2, -1) / 2).softmax(-1), 0.1)
        (weights @ v).transpose(1, 2).reshape(2, 5, 8)
        """,
        x=x,
        linear=linear,
    )
    assert verdicts(picture) == [
        "New tensor", "View", "View", "View", "New tensor", "New tensor", "New tensor", "New tensor", "New tensor", "View", "Copy",
    ]  # fmt: skip
    assert "shape (2, 2, 5, 5)" in repr(picture)
    assert torch.equal(stream, torch.get_rng_state())


MODEL = """
class Net(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.linear, self.norm = torch.nn.Linear(3, 3), torch.nn.BatchNorm1d(3)

    def forward(self, x):
        self.cached = self.linear(x)
        return self.norm(self.cached)

def loss_of(x):
    return (net(x) ** 3).sum()

net, x = Net(), torch.rand(4, 3)
add, w, optimiser = x.add_, net.linear.weight, torch.optim.SGD(net.parameters(), lr=1)
loss_of(x).backward()
loss, part, batches = loss_of(x), w[:2], (each for each in x)
"""


@pytest.fixture
def explained(torch):
    """Explains an expression among a model's variables, and sees that they stay as they were."""
    scope = {"torch": torch, "explain": tk.explain}
    exec(MODEL, scope)

    def state():
        return repr([scope["net"].state_dict(), scope["x"], scope["w"].grad])

    def run(expression):
        before, picture = state(), eval(f"explain({expression!r})", scope)
        assert state() == before
        return picture

    return run


@pytest.mark.parametrize(
    "expression",
    ["net(x)", "loss_of(x).backward()", "add(1)", "w.data -= w.grad", "w.grad.zero_()", "optimiser.step()"],
)
def test_explain_leaves_a_model_as_it_was(explained, expression):
    assert "Error" not in repr(explained(expression))


def test_a_models_stand_in_behaves_as_the_model_does(explained):
    assert labels(explained("w.data.zero_(); net.linear.weight.sum()"))[-1] == "0."
    assert verdicts(explained("w.grad.t()")) == ["View"]
    assert "a view of a leaf Variable" in repr(explained("part.add_(1)"))
    assert "no history" in repr(explained("loss.backward()"))
    with pytest.raises(TypeError, match="batches can't be copied"):
        explained("next(batches)")


def test_a_write_is_seen_in_inference_mode(torch):
    with torch.inference_mode():
        assert verdicts(tk.explain("(y * 2).add_(1)", y=torch.ones(3))) == ["New tensor", "In place"]


def test_tensors_in_lists_and_swaps(library):
    x = library.arange(6).view(2, 3)
    assert repr(tk.explain("xs[1].t()", xs=[x[0], x])).startswith("xs[1]: shape (2, 3)")
    assert "[3]  ← xs[1][0]" in readouts(tk.explain("torch.cat(xs)", xs=[x[0], x[1]]))
    assert verdicts(tk.explain("x[0], x[1] = x[1], x[0]", x=x))[-1] == "In place"
    assert verdicts(tk.explain("x.cumsum(1)", x=x)) == ["New tensor"]
    assert "[4, --]" in repr(tk.explain("a * a", a=np.ma.masked_equal([2, 3], 3)))


def test_explain_steps_through_numpy():
    a = np.arange(6).reshape(2, 3)
    assert verdicts(tk.explain("np.flip(a.T.reshape(-1)).astype(float) * 2", a=a, np=np)) == [
        "View", "Copy", "View", "Copy", "New tensor",
    ]  # fmt: skip
    for statement in ("a += 0", "a.fill(1)", "np.add(a, 1, a)", "a.shape = (3, 2)"):
        assert verdicts(tk.explain(statement, a=a, np=np)) == ["In place"]
    assert a.tolist() == [[0, 1, 2], [3, 4, 5]]


def test_pytorch_is_not_imported_for_a_student_who_has_not():
    program = """
import sys, tensorkit as torch
x = torch.ones(2)
torch.show(x), torch.explain("x += 1"), torch.show_bits(1), torch.check("creation-add", lambda a, b: a)
assert "torch" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)
