"""What an editor, or `?` in a notebook, shows of an operation."""

import inspect
import subprocess
import sys

import pytest

import tensorkit

from .stubs import FOLDER, stubs

METHODS = [
    name for name in dir(tensorkit.Tensor) if name[0] != "_" and callable(getattr(tensorkit.Tensor, name))
]


def test_the_stubs_are_current():
    for name, text in stubs().items():
        assert (FOLDER / name).read_text(encoding="utf-8") == text, "run: python -m tests.package.stubs"


def test_help_shows_only_public_words():
    assert str(inspect.signature(tensorkit.ones(1).transpose)) == "(dim0: 'int', dim1: 'int') -> 'Tensor'"
    assert "out" in inspect.signature(tensorkit.sum).parameters
    for name in METHODS:
        assert not {"Sketch", "Plan", "Operand"} & set(
            str(inspect.signature(getattr(tensorkit.Tensor, name))).split("'")
        )


def test_jedi_shows_every_methods_signature_and_help():
    jedi = pytest.importorskip("jedi")
    start = "import tensorkit as torch\nx = torch.ones(2)\n"
    project = jedi.Project(FOLDER.parents[1])
    found = {each.name: each for each in jedi.Script(start + "x.", project=project).complete()}
    for name in METHODS:
        assert found[name].get_signatures() and found[name].docstring(raw=True), name
    (signature,) = jedi.Script(start + "x.add_(", project=project).get_signatures()
    assert [each.name for each in signature.params] == ["other", "alpha"]


def test_a_type_checker_knows_each_result(tmp_path):
    pytest.importorskip("mypy")
    program = """
from typing import assert_type
import tensorkit as torch
from tensorkit import Found, Size, Tensor
x = torch.ones(2, 3)
assert_type(x.T, Tensor)
assert_type(x.size(), Size)
assert_type(x.size(0), int)
assert_type(x.max(), Tensor)
assert_type(x.max(0), Found)
assert_type((2 * x).float().add_(1) > 0, Tensor)
assert_type(torch.sum(x, out=x), Tensor)
assert_type(torch.nn.functional.max_pool1d(x, 2), Tensor)
x.veiw(6)  # type: ignore[attr-defined]
"""
    (tmp_path / "program.py").write_text(program, encoding="utf-8")
    command = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", tmp_path / "program.py"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=FOLDER.parents[1])
    assert done.returncode == 0, done.stdout
