"""Pickles are users' stored work."""

import copy
import pickle
import pickletools
from pathlib import Path

import pytest

import tensorkit as tk


def check_sharing(loaded):
    x, column, bits = loaded["x"], loaded["column"], loaded["bits"]
    assert (column.tolist(), column.stride(), column.storage_offset()) == ([6, 10], (4,), 6)
    column[0] = 0
    assert x[1].tolist() == [4, 5, 0, 7] and bits[1, 2] == 0


@pytest.fixture
def old():
    """What e070ccd pickled, on the simulated GPU too."""
    tk.cuda.simulate()
    return pickle.loads(Path(__file__).with_name("made_by_0.1.pickle").read_bytes())


def test_the_first_releases_pickles_load_whole(torch, old):
    assert old["expanded"].stride() == (0, 1) and old["expanded"].data_ptr() == old["x"].data_ptr()
    assert repr(old["half"]) == repr(torch.tensor([1.5, -2]).bfloat16())
    assert repr(old["nothing"]) == repr(torch.zeros(0, 3, dtype=torch.complex64))
    assert repr(old["found"]) == repr(torch.arange(12.0).view(3, 4).max(1))
    assert (repr(old["flag"]), repr(old["on_gpu"])) == ("tensor(True)", "tensor([0, 1, 2], device='cuda:0')")
    assert old["shape"] == tk.Size([3, 4]) and old["words"].numpy().tolist() == [b"a", b"bc"]
    assert old["settings"][:3] == [tk.float16, tk.device("cuda:0"), tk.channels_last]
    assert old["settings"][4]([1]).dtype is tk.int64 and old["settings"][5].bits == 32
    assert old["pool"](old["x"]).shape == (3, 2)
    drawn = torch.rand(5, generator=torch.Generator().manual_seed(7))
    assert tk.rand(2, generator=old["generator"]).tolist() == drawn[3:].tolist()
    check_sharing(old)


@pytest.mark.parametrize("again", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_tensors_keep_their_sharing(old, again):
    check_sharing(again(old))
    assert old["x"][1, 2] == 6
    assert again(old["x"].storage()).tolist() == list(range(12))


def test_a_new_pickle_names_only_what_is_public(old):
    tensors = [old["x"], old["column"], old["on_gpu"], old["found"], old["settings"][:4]]
    named = {text for code, text, _ in pickletools.genops(pickle.dumps(tensors, 3)) if code.name == "GLOBAL"}
    assert "tensorkit unpickle" in named
    assert all(module == "tensorkit" and name in tk.__all__ for module, name in map(str.split, named))


def test_an_operation_can_be_pickled():
    for function in (tk.add, tk.Tensor.add_, tk.Tensor.item, tk.nn.functional.max_pool2d):
        assert pickle.loads(pickle.dumps(function)) is function
