"""The course, with only its import changed to real PyTorch."""

import ast
import re
import types

import matplotlib.pyplot as plt
import pytest

import tensorkit as tk
from tensorkit.course import NOTEBOOKS
from tensorkit.course.authoring import source
from tensorkit.course.checking.exercise import Exercise
from tensorkit.course.exercises import EXERCISES

LESSONS = [page for page in source.pages(NOTEBOOKS) if "01" <= page.name < "13"]
IN_LESSONS = [each for each in EXERCISES.values() if not each.id.startswith(("libtorch", "tensorflow"))]
NEED_THE_SIMULATOR = {"11_devices": {"mixed", "numpy-error"}, "12_photo": {"moved"}}


def in_library(library, code):
    """The same function or layer, as if it had been written under another import."""
    if not isinstance(code, types.FunctionType):
        return eval(repr(code), vars(library.nn))
    scope = code.__globals__ | {"torch": library, "nn": library.nn}
    for name, helper in scope.items():
        if isinstance(helper, types.FunctionType) and helper.__globals__ is code.__globals__:
            scope[name] = types.FunctionType(helper.__code__, scope)
    return types.FunctionType(code.__code__, scope)


@pytest.mark.parametrize("page", LESSONS, ids=lambda page: page.name)
def test_the_lesson_runs_draws_the_same_pictures_and_can_be_solved(page, torch):
    plt.switch_backend("agg")
    ours, theirs, solved = {}, {}, 0
    for cell in source.cells(page, "en"):
        if not cell.is_code or cell.name in NEED_THE_SIMULATOR.get(page.name, ()):
            continue
        text = cell.text.replace("plt.show()", "plt.close()")
        if found := re.search(r'check\("([\w-]+)"', text):
            text = f"{EXERCISES[found[1]].solution_text()}\n{text.splitlines()[-1]}"
        texts = [(text, ours), (text.replace("import tensorkit as torch", "import torch"), theirs)]
        if "raises-exception" in cell.tags:
            for each in texts:
                with pytest.raises((IndexError, RuntimeError, TypeError, ValueError)):
                    exec(*each)
            continue
        wanted, got = (last_value(*each) for each in texts)
        if found:
            assert got.status == ("unanswered" if EXERCISES[found[1]].on_gpu else "correct"), got
            solved += bool(got)
        elif hasattr(wanted, "svg") and "Error: " not in repr(wanted) and "show_devices" not in text:
            # Only tensorkit has notes under its errors, and a log of transfers.
            assert got.svg == wanted.svg, cell.name
    assert theirs["torch"] is torch and solved


def last_value(text, scope):
    tree = ast.parse(text)
    last = tree.body.pop() if isinstance(tree.body[-1], ast.Expr) else ast.Expr(ast.Constant(None))
    exec(ast.unparse(tree), scope)
    return eval(ast.unparse(last), scope)


@pytest.mark.parametrize(
    "exercise", [each for each in IN_LESSONS if not each.on_gpu], ids=lambda each: each.id
)
def test_each_named_mistake_gets_the_same_verdict(exercise, torch):
    for mistake in exercise.mistakes:
        answer = in_library(torch, mistake.code)
        verdict = tk.check(exercise.id, answer if exercise.inputs else answer())
        assert (verdict.status, verdict.mistake) == ("wrong", mistake.name), verdict


def test_the_inputs_are_the_students_own_kind_and_the_random_stream_is_left(torch):
    seen, scope = [], {"torch": torch}
    torch.manual_seed(5)
    stream = torch.get_rng_state()
    tk.check("strides-slot", eval("lambda x, i, j: seen.append(x) or torch.rand(1)", scope | {"seen": seen}))
    assert [(type(x), x.stride(), x.storage_offset()) for x in seen[:3]] == [
        (torch.Tensor, (4, 1), 0), (torch.Tensor, (1, 4), 0), (torch.Tensor, (6, 2), 8),
    ]  # fmt: skip
    assert torch.equal(stream, torch.get_rng_state()) and torch.initial_seed() == 5


@pytest.mark.filterwarnings("ignore")
def test_tensors_that_only_pytorch_has_get_a_verdict(torch):
    zeros = torch.zeros(4, 2)
    assert tk.check("creation-zeros", torch.nn.Parameter(zeros))
    wrong = [zeros.to_sparse(), zeros.to("meta"), zeros.to(torch.uint16), zeros.t()]
    assert [tk.check("creation-zeros", each).mistake for each in wrong] == [
        "type",
        "device",
        "dtype",
        "swapped",
    ]


def test_swapping_a_tensors_data_is_not_a_write_in_place(torch):
    answer = eval("lambda x: setattr(x, 'data', x * 2) or x", {"torch": torch})
    assert tk.check("views-in-place", answer).mistake == "copy"


def test_the_libtorch_exercises_keep_our_tensors(torch):
    assert tk.check("libtorch-column", in_library(torch, EXERCISES["libtorch-column"].solution))


def test_a_teachers_exercise_in_pytorch_takes_answers_in_either_library(torch, library, monkeypatch):
    own = Exercise("own", lambda x: x[-1], inputs=lambda: [torch.rand(2, 3)], sharing=True)
    monkeypatch.setitem(EXERCISES, "own", own)
    assert tk.check("own", eval("lambda x: torch.select(x, 0, 1)", {"torch": library}))
    assert tk.check("own", eval("lambda x: torch.clone(x[1])", {"torch": library})).mistake == "copy"
