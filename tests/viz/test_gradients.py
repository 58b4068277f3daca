import re

import pytest

import tensorkit
from tensorkit import explain, show, show_gradients


def computation(library):
    w = library.tensor([[1.0, -2.0, 3.0]], requires_grad=True)
    x = library.tensor([[2.0], [5.0]])
    y = (w * x).relu()
    y.retain_grad()
    return {"loss": y.sum() + w.sum(), "w": w, "x": x, "y": y}


def texts(picture):
    return re.findall(r">([^<>]+)</t", picture.svg)


def test_the_picture_is_the_same_for_pytorch_and_changes_no_grad(torch):
    ours, theirs = computation(tensorkit), computation(torch)
    assert texts(show_gradients(**ours)) == texts(show_gradients(**theirs))
    for named in (ours, theirs):
        assert named["w"].grad is None and named["y"].grad is None
        named["loss"].backward()
        assert named["w"].grad.tolist() == [[8, 1, 8]]


def test_the_slider_reveals_the_gradients_from_the_end():
    picture = show_gradients(**computation(tensorkit))
    assert repr(picture).endswith("loss → y → w → x.")
    picture.controls[0].value = 2
    assert texts(picture).count("?") == 2


def test_it_starts_from_one_recorded_number():
    named = computation(tensorkit)
    for start in (named["y"], tensorkit.ones(())):
        with pytest.raises(ValueError, match="one number"):
            show_gradients(start)


def test_the_other_pictures_take_a_tensor_that_needs_gradients():
    w = computation(tensorkit)["w"]
    picture = show(w=w)
    picture._receive(None, {"spot": 0, "typed": "9"}, None)
    assert (w[0, 0].item(), w.is_leaf, picture.message) == (9, True, "")
    assert "View" in repr(explain("w.t()[1:]", w=w))
