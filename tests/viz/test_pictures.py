import gc
import re
import sys
import types
import weakref

import numpy as np
import pytest

import tensorkit as tk
from tensorkit import nn
from tensorkit.stored import WIDGET_VIEW

from . import gallery
from .reading import dots, labels, lit_by, readouts, send, texts, verdicts

AWKWARD = {
    "0-d": lambda: tk.tensor(3.5),
    "empty": lambda: tk.zeros(2, 0, 3),
    "nan": lambda: tk.tensor([[float("nan"), float("inf")], [-0.0, 1e-30]]),
    "complex": lambda: tk.tensor([[1 + 2j, -0.5j]] * 2),
    "bool": lambda: tk.eye(3, dtype=tk.bool),
    "bfloat16": lambda: tk.rand(3, 3).bfloat16(),
    "photos": lambda: tk.zeros(10, 299, 299, 3),
    "expanded": lambda: tk.ones(1).expand(10**6, 10**6),
    "long": lambda: tk.ones(1).expand(10**12),
    "wide numbers": lambda: tk.full((10, 10), -(2**63)),
    "many axes": lambda: tk.zeros([2] * 20),
}
PICTURES = {
    "show": lambda x: tk.show(x=x, y=x.transpose(0, -1), z=x[None]),
    "shape": tk.show_shape,
    "strides": tk.show_strides,
    "index": lambda x: tk.show_index(x, "..."),
    "explain": lambda x: tk.explain("x[None].transpose(0, -1)", x=x),
    "broadcast": lambda x: tk.show_broadcast(x, x[None], "*"),
    "reduce": lambda x: tk.show_reduce(x, -1),
    "matmul": lambda x: tk.show_matmul(x, x.mT if x.ndim > 1 else x),
    "devices": tk.show_devices,
}


@pytest.mark.parametrize("draw", PICTURES.values(), ids=PICTURES)
@pytest.mark.parametrize("make", AWKWARD.values(), ids=AWKWARD)
def test_any_tensor_gives_a_small_valid_picture(draw, make):
    picture = draw(make())
    assert texts(picture)
    assert len(picture.svg.encode()) < 100_000
    assert "http" not in picture.svg.replace("http://www.w3.org/2000/svg", "")
    assert repr(picture)


def test_the_most_tensors_stay_small():
    picture = tk.show(*(tk.rand(50, 50, 50) for _ in range(12)))
    assert len(picture.svg.encode()) < 100_000
    assert "…" in texts(picture)


def test_pointing_lights_the_slot_and_every_alias():
    x = tk.arange(6).view(2, 3)
    picture = tk.show(x=x, y=x.t()[1:], copy=x.clone())
    assert lit_by(picture, "y[1, 1]") == {"x[1, 2]", "y[1, 1]", "A[5]"}
    assert "y[1, 1] → offset + i*stride0 + j*stride1 = 1 + 1*1 + 1*3 = 5" in readouts(picture)
    assert texts(picture).count("Storage") == 2


def test_numpy_arrays_and_other_dtypes_share_a_strip():
    a = np.arange(4, dtype=np.int16)
    x = tk.from_numpy(a[2:])
    picture = tk.show(a=a, backwards=a[::-1], x=x, wide=x.view(tk.int32))
    assert lit_by(picture, "wide[0]") == {
        "a[2]",
        "a[3]",
        "backwards[0]",
        "backwards[1]",
        "x[0]",
        "x[1]",
        "wide[0]",
        "A[2]",
        "A[3]",
    }


def test_editing_changes_the_real_tensor_and_a_bad_edit_changes_nothing():
    x = tk.zeros(2, 2, dtype=tk.uint8)
    picture = tk.show(x=x, y=x.t())
    send(picture, "y[0, 1]", typed="４２")
    assert x.tolist() == [[0, 0], [42, 0]]
    assert texts(picture).count("42") == 3
    for typed in ("0,5", "300", "__import__('os')"):
        send(picture, "x[0, 0]", typed=typed)
        assert picture.message
    assert x.tolist() == [[0, 0], [42, 0]]


def test_names_stay_text():
    name = '<b onclick="x()">&\x00'
    picture = tk.show(**{name: tk.ones(1)})
    assert name.replace("\x00", "\ufffd") in texts(picture)
    assert "<b " not in picture.svg + picture.still()["text/html"]


def test_a_picture_is_saved_as_its_svg(tmp_path):
    tk.set_language("ko")
    picture = tk.show_strides(tk.ones(2))
    picture.save(tmp_path / "그림.svg")
    assert (tmp_path / "그림.svg").read_text(encoding="utf-8") == picture.svg
    with pytest.raises(ValueError, match=r"\.svg"):
        picture.save(tmp_path / "lesson.ipynb")


def test_old_pictures_let_go_of_their_tensors():
    x = tk.ones(3)
    storage = weakref.ref(x._storage)
    tk.show_strides(x)
    del x
    for _ in range(60):
        tk.show_shape(tk.ones(1))
    gc.collect()
    assert storage() is None


def test_explain_tells_views_from_copies_and_follows_elements():
    x = tk.arange(6).view(2, 3)
    picture = tk.explain("x.contiguous().t()[1:].reshape(-1) * 2", x=x)
    assert verdicts(picture) == ["Same tensor", "View", "View", "Copy", "New tensor"]
    assert "[1]  from the previous step: [0, 1]" in readouts(picture)
    assert verdicts(tk.explain("tk.flip(x, [0]).T", x=x, tk=tk)) == ["Copy", "View"]


@pytest.mark.parametrize("call", ["half()", "bfloat16()", "char()", "cfloat()", "cdouble()", "type_as(y)"])
def test_explain_calls_every_conversion_a_copy(call):
    picture = tk.explain(f"x.{call}", x=tk.arange(3), y=tk.ones(1))
    assert verdicts(picture) == ["Copy"]
    assert "Another dtype" in repr(picture)


@pytest.mark.parametrize("call", ["nonzero()", "argwhere()"])
def test_explain_does_not_call_positions_a_copy(call):
    assert verdicts(tk.explain(f"x.{call}", x=tk.tensor([7, 0, 9]))) == ["New tensor"]


def test_explain_changes_neither_tensors_nor_the_random_stream():
    x, a = tk.zeros(2, 3), np.zeros(2)
    tk.manual_seed(1)
    tk.rand(1)
    for expression in (
        "x[0].add_(7).t_()",
        "x.resize_(100)",
        "x.normal_() + tk.rand(3)",
        "x.numpy().fill(7)",
        "tk.from_numpy(a).add_(1)",
    ):
        tk.explain(expression, x=x, a=a, tk=tk)
    assert (x.tolist(), a.tolist()) == ([[0] * 3] * 2, [0, 0])
    drawn = tk.rand(1).item()
    tk.manual_seed(1)
    assert drawn == tk.rand(2)[1].item()


def test_explain_draws_why_a_step_fails():
    x = tk.arange(6).view(2, 3)
    assert {"+3", "-2"} <= set(texts(tk.explain("x.t().view(-1).sum()", x=x)))
    assert "✗" in texts(tk.explain("x + y", x=x, y=tk.ones(2)))


@pytest.mark.parametrize(
    "index",
    ["1:, ::2", "-1", "[2, 0], 1:3", "x % 5 == 0", "None, ..., 1", "[0, 2], [1, 3]", "２：、１", "3:"],
)
def test_the_index_picture_marks_what_numpy_picks(index):
    picture = tk.show_index(tk.arange(12).view(3, 4), index)
    marked = re.findall(r'class="chosen"[^>]*><rect[^>]*><text[^>]*>(\d+)', picture.svg)
    x = np.arange(12).reshape(3, 4)
    assert sorted(map(int, marked)) == sorted(
        eval(f"x[{index.replace('２：、１', '2:, 1')}]", {"x": x}).ravel()
    )


@pytest.mark.parametrize("typed", ["[0, ", "9", "::-1", "x.zero_()", "9**9**9", "0] + x[1"])
def test_a_half_typed_index_keeps_the_last_picture(typed):
    x = tk.ones(3, 4)
    explorer = tk.show_index(x, "0")
    before = explorer.svg
    explorer.controls[0].value = typed
    assert explorer.svg == before
    assert explorer.picture.message
    assert x.all()


def test_the_strides_picture_names_each_kind_of_layout():
    explorer = tk.show_strides(tk.arange(6).view(2, 3))
    _, _, offset, row_stride, _ = explorer.controls
    assert texts(explorer)[0].startswith("Contiguous")
    row_stride.value = 1
    assert texts(explorer)[0].startswith("Overlapping")
    offset.value = 4
    assert texts(explorer)[0].startswith("Outside")


def test_bits_are_numpys_and_can_be_flipped():
    explorer = tk.show_bits(0.1, tk.float16)
    assert (
        "".join(each for each in texts(explorer) if each in "01") == f"{np.float16(0.1).view(np.uint16):016b}"
    )
    send(explorer, "bit 15")
    assert "-0.0999755859375" in texts(explorer)
    for typed in ("nan", "-inf", "1e999", "True", "1_000", str(2**63)):
        explorer.controls[0].value = typed
        assert not explorer.picture.message


def test_results_light_what_made_them():
    a, b = tk.arange(6).view(2, 3), tk.arange(12).view(3, 4)
    product = tk.show_matmul(a, b)
    assert "a[1, :] @ b[:, 2] = 3*2 + 4*6 + 5*10 = 80" in readouts(product)
    assert lit_by(product, "a[1, :] @ b[:, 2]") >= {"a[1, 0]", "a[1, 2]", "b[0, 2]", "b[2, 2]"}
    assert lit_by(tk.show_reduce(a, 0, keepdim=True), "a[:, 1]") == {"a[0, 1]", "a[1, 1]", "a[:, 1].sum()"}
    assert any(text.endswith("3 + 2  →  5") for text in readouts(tk.show_broadcast(a[:, :1], b[0])))


@pytest.mark.parametrize(
    "layer", [nn.MaxPool2d(3, 2, 1, 2, ceil_mode=True), nn.AvgPool2d((2, 5), (3, 1), (1, 2), True, False)]
)
def test_the_pool_picture_shows_the_layers_own_results_at_every_step(layer):
    x = tk.randperm(31 * 40).view(1, 31, 40).float()
    explorer, pooled = tk.show_pool(layer, x), layer(x)
    for step in range(0, pooled.numel(), 37):
        explorer.controls[0].value = step
        for found in filter(
            None, (re.fullmatch(r"out\[0, (\d+), (\d+)\] = .* = (.*)", text) for text in readouts(explorer))
        ):
            assert float(found[3]) == pytest.approx(pooled[0, int(found[1]), int(found[2])].item(), abs=1e-4)
    assert explorer.controls[0].max == pooled.numel() - 1


def test_photos_take_any_dtype_and_refuse_other_shapes():
    photo = tk.from_numpy(tk.load_photo("cat"))
    assert tk.show_photos(photo, photo[..., 0] / 255).html.count("data:image/jpeg") == 2
    with pytest.raises(ValueError, match=r"\(3, 299, 299\)"):
        tk.show_photos(photo.permute(2, 0, 1))


def test_the_gallery_is_current():
    for path, picture in gallery.pictures():
        assert path.read_text(encoding="utf-8") == picture.svg, "run: python -m tests.viz.gallery"


def test_explain_draws_each_step_as_it_was_before_a_later_write():
    x = tk.arange(3)
    assert {"12", "24"} <= set(texts(tk.explain("(x + 10).mul_(2)", x=x)))
    assert verdicts(tk.explain("y = torch.add(x, 1, out=x)", x=x, torch=tk)) == ["In place"]
    assert verdicts(tk.explain("x.split(1)[1]", x=x)) == ["View"]
    assert verdicts(tk.explain("x.max(0)[0]", x=x)) == ["New tensor"]


def test_a_shortened_grid_keeps_all_its_dots():
    x = tk.arange(20)
    assert dots(tk.show(x=x, part=x[12:15])) == {
        "x": {f"A[{slot}]" for slot in range(20)},
        "part": {"A[12]", "A[13]", "A[14]"},
    }


def test_different_numbers_have_different_labels():
    assert labels(tk.show_shape(tk.tensor([100001.0, 100002.0, 100499.0]))) == [
        "100001.",
        "100002.",
        "100499.",
    ]
    assert labels(tk.show_shape(tk.tensor([1.0, 1.00001, 0.12341, 0.12342]))) == [
        "1.",
        "1.0000",
        "0.12341",
        "0.12342",
    ]


def test_a_python_number_is_not_rounded_before_it_is_broadcast():
    assert labels(tk.show_broadcast(tk.tensor([0.1], dtype=tk.float64), 0.1, "=="))[-1] == "True"


def test_small_texts_are_right():
    assert "-65536" in texts(tk.show_bits(32768, tk.int16))
    assert "+65536.3" in texts(tk.show_bits(-70000.3, tk.int16))
    assert "(2.+0.j)*(-0.-3.j)" in readouts(tk.show_matmul(tk.tensor([2 + 0j]), tk.tensor([-3j])))[-1]
    assert "View" in repr(tk.show_index(tk.tensor(1)))


@pytest.mark.parametrize("typed", ["1e30", "nan", "1" * 20, "2j"])
@pytest.mark.parametrize("make", [tk.arange, np.arange])
def test_a_number_that_does_not_fit_is_explained(make, typed):
    x = make(3)
    picture = tk.show(x=x)
    send(picture, "x[1]", typed=typed)
    assert "can't store this number" in picture.message and not picture.is_stale
    assert x.tolist() == [0, 1, 2]


def test_a_refused_setting_marks_the_picture_as_old():
    explorer = tk.show_pool(nn.MaxPool2d(2), tk.rand(1, 4, 4))
    padding = explorer.controls[3]
    padding.value = 2
    assert explorer.picture.is_stale and "the most is 1" in explorer.picture.message
    assert padding.max == 2
    padding.value = 1
    assert not (explorer.picture.is_stale or explorer.picture.message)


def test_a_narrower_page_gets_the_same_values_in_shorter_lines():
    x = tk.arange(16) * -123456789012345
    picture = tk.show(x)
    before = labels(picture)
    x.zero_()
    picture._handle_custom_msg({"room": 500}, [])
    assert int(re.search(r'width="(\d+)"', picture.svg)[1]) <= 500
    assert labels(picture) == before


def test_colab_gets_the_metadata_that_it_needs(monkeypatch):
    monkeypatch.setitem(
        sys.modules,
        "google.colab.output",
        types.SimpleNamespace(
            enable_custom_widget_manager=lambda: None,
            _widgets=types.SimpleNamespace(_installed_url="manager.js"),
        ),
    )
    for picture in (tk.show(tk.ones(1)), tk.show_strides(tk.ones(1))):
        data, metadata = picture._repr_mimebundle_()
        assert data[WIDGET_VIEW]["model_id"] == picture.model_id
        assert metadata[WIDGET_VIEW]["colab"]["custom_widget_manager"]["url"] == "manager.js"
