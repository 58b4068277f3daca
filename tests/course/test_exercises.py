import contextlib
import io
import random
import re
import runpy

import numpy as np
import pytest

import tensorkit as tk
from tensorkit import check, hint, solution
from tensorkit.course import NOTEBOOKS
from tensorkit.course.authoring import source
from tensorkit.course.checking.exercise import Exercise
from tensorkit.course.checking.trial import run
from tensorkit.course.exercises import EXERCISES
from tensorkit.course.verdicts import VERDICT_TYPE
from tensorkit.sandbox import undisturbed

STARTERS = {
    found[1]: cell.text
    for page in source.pages(NOTEBOOKS)
    for cell in source.cells(page, "en")
    if cell.is_code and (found := re.search(r'check\("([\w-]+)"', cell.text))
}
each_exercise = pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)


def run_cell(code):
    *definitions, call = code.splitlines()
    scope = {
        "torch": tk,
        "nn": tk.nn,
        "F": tk.nn.functional,
        "tf": tk.tf,
        "check": check,
        **vars(tk.libtorch),
    }
    exec("\n".join(definitions), scope)
    return eval(call, scope)


def test_every_exercise_is_in_a_lesson():
    assert STARTERS.keys() == EXERCISES.keys()
    assert len(EXERCISES) >= 60


@each_exercise
def test_the_solution_passes_as_the_student_reads_it(exercise):
    assert exercise.solution_text() in solution(exercise.id).body
    assert (
        run_cell(f"{exercise.solution_text()}\n{STARTERS[exercise.id].splitlines()[-1]}").status == "correct"
    )


@each_exercise
def test_the_starter_is_unanswered(exercise):
    assert run_cell(STARTERS[exercise.id]).status == "unanswered"


@each_exercise
def test_each_named_mistake_gets_its_message(exercise):
    assert exercise.mistakes
    for mistake in exercise.mistakes:
        verdict = check(exercise.id, mistake.code if exercise.inputs else mistake.code())
        assert (verdict.status, verdict.mistake) == ("wrong", mistake.name)
        assert mistake.message in verdict.body


@each_exercise
def test_nonsense_gets_feedback_not_a_traceback(exercise):
    for nonsense in (None, "six", object(), tk.ones(1, 1, 1, 1, 7), [tk.ones(2)], 10**400, {1: 2}):
        assert not check(exercise.id, nonsense)
        assert not check(exercise.id, lambda *_, value=nonsense: value)
    assert not check(exercise.id, lambda *_: 1 / 0)


@pytest.mark.parametrize(
    ("exercise_id", "answer"),
    [
        ("creation-shape", tk.zeros(2, 1, 3).shape),
        ("creation-shape", [2, 1, 3]),
        ("creation-dice", lambda n: (tk.rand(n) * 6).long() + 1),
        ("creation-dice", lambda n: tk.empty(n, dtype=tk.int64).random_(1, 7)),
        ("creation-dice", lambda n: tk.tensor([random.randint(1, 6) for _ in range(n)])),
        ("creation-dice", lambda n: tk.from_numpy(np.random.default_rng().integers(1, 7, n))),
        ("views-rows", lambda x: x.reshape(2, len(x) // 2)),
        ("views-predict", tk.tensor([0, 5, 0, 0]).tolist()),
        ("dtypes-average", lambda a, b: a / 2 + b / 2),
        ("devices-loop", lambda batches: tk.cat(batches).sum().item()),
    ],
)
def test_other_right_ways_pass(exercise_id, answer):
    assert check(exercise_id, answer)


@pytest.mark.filterwarnings("error")
def test_a_numpy_number_is_judged_without_a_warning():
    assert check("devices-loop", lambda batches: np.float32(tk.cat(batches).sum().item()))


def test_nan_is_right_only_where_the_solution_has_it(monkeypatch):
    own = Exercise("own", lambda x: x / x, inputs=lambda: [tk.tensor([0.0, 2.0])])
    monkeypatch.setitem(EXERCISES, "own", own)
    assert check("own", own.solution)
    assert not check("own", tk.ones_like)
    assert not check("own", lambda x: x * tk.nan)


def test_no_return_is_asked_for_if_the_solution_has_none(monkeypatch):
    def clear(x):
        x.zero_()

    monkeypatch.setitem(EXERCISES, "own", Exercise("own", clear, inputs=lambda: [tk.ones(2)]))
    assert check("own", clear)
    assert check("own", lambda x: None).mistake == "unchanged-input"


@pytest.mark.parametrize(
    ("die", "mistake"),
    [
        (lambda n: tk.full((n,), 4), "values"),
        (lambda n: tk.arange(n) % 6 + 1, "not-random"),
        (lambda n: tk.tensor([3, 1, 4, 6, 5, 2] * n)[:n], "not-random"),
        (lambda n: tk.randint(1, 7, (n,), generator=tk.manual_seed(0)), "not-random"),
    ],
)
def test_a_die_must_be_random(die, mistake):
    assert check("creation-dice", die).mistake == mistake


@each_exercise
def test_an_exercise_says_so_if_its_solution_is_random(exercise):
    with undisturbed(on_gpu=exercise.on_gpu):
        first, second = (repr(run(exercise, exercise.solution, seed=seed)[0].result) for seed in (1, 2))
    assert exercise.is_random == (first != second)


def test_leftovers_in_memory_do_not_pass_for_zeros():
    leftover = 4.5e-41  # half of an address, read as a float32
    assert check("creation-zeros", tk.full((4, 2), leftover)).mistake == "values"
    board = EXERCISES["indexing-chessboard"].solution
    assert check("indexing-chessboard", lambda n: board(n) + leftover).mistake == "values"
    assert check("creation-zeros", tk.empty(4, 2).zero_())
    assert check("creation-zeros", -tk.ones(4, 2) * 0)


@pytest.mark.parametrize(
    "make", [tk.empty, tk.Tensor, tk.ones(1).new_empty, lambda *shape: tk.empty_like(tk.ones(shape))]
)
def test_leftovers_that_happen_to_be_zero_fail_until_they_are_written(make):
    for write in (tk.Tensor.zero_, lambda x: x.copy_(tk.zeros(2)), lambda x: x.numpy().fill(0)):
        answer = make(4, 2)
        answer._array[...] = 0  # as if the memory had held zeros
        assert check("creation-zeros", answer).mistake == "uninitialised"
        write(answer)
        assert check("creation-zeros", answer)
    assert check("creation-zeros", tk.zeros_like(tk.ones(4, 2)))


def test_a_pasted_result_fails():
    seen = []
    check("indexing-column", lambda x: seen.append(x[:, -1]) or seen[-1])
    assert not check("indexing-column", lambda x: seen[0])


def test_checking_leaves_no_trace():
    tk.manual_seed(3)
    check("photo-prepare", EXERCISES["photo-prepare"].solution)
    drawn = tk.rand(2)
    tk.manual_seed(3)
    assert tk.equal(drawn, tk.rand(2))
    assert (tk.cuda.is_simulated(), tk.cuda.transfers.count) == (False, 0)


def test_the_verdict_is_stored_and_the_students_text_stays_text():
    def answer(x):
        raise ValueError("`<img src=x onerror=alert(1)>")

    bundle = check("views-rows", answer)._repr_mimebundle_()
    assert bundle[VERDICT_TYPE] == {
        "format": 1,
        "exercise": "views-rows",
        "status": "wrong",
        "mistake": "error",
    }
    assert "<img" not in bundle["text/html"]


def test_hints_go_one_step_further_each_time():
    first, second, third = (hint("masks-between").body for _ in range(3))
    assert EXERCISES["masks-between"].hints[1] not in first
    assert EXERCISES["masks-between"].hints[1] in second
    assert second == third


def test_a_misspelt_id_names_the_closest():
    with pytest.raises(ValueError, match="'views-rows'"):
        check("view-rows", 1)


@pytest.mark.parametrize(
    ("exercise_id", "answer", "mistake"),
    [
        ("photo-left-half", lambda p: p[:, : (p.shape[1] + 1) // 2], "shape"),
        ("masks-positive", lambda x: x[x >= 1], "shape"),
        ("masks-between", lambda x: x[(x >= 4) & (x <= 7)], "shape"),
        ("masks-between", lambda x: x[x > 3 & x < 8], "python-and"),
        ("dtypes-round", lambda x: (x + 0.5).floor().long(), "values"),
        ("indexing-reverse", lambda x: x[:, ::-1], "negative-step"),
        ("creation-dice", lambda n: tk.randint(1, 7, (n,)).sort().values, "values"),
        ("broadcasting-distances", lambda a, b: tk.cdist(a.abs(), b.abs()), "values"),
        ("libtorch-column", lambda x: x[:, -1], "other-way"),
        (
            "broadcasting-table",
            lambda n: tk.tensor([[i * j for i in range(1, n + 1)] for j in range(1, n + 1)]),
            "loop",
        ),
        ("masks-one-per-row", lambda x, columns: picked_in_a_loop(x, columns), "loop"),
        (
            "pooling-same-size",
            lambda x: tk.nn.MaxPool1d(5, 1)(tk.cat([tk.zeros(len(x), 2), x, tk.zeros(len(x), 2)], 1)),
            "values",
        ),
    ],
)
def test_near_misses_fail_and_point_to_the_hint(exercise_id, answer, mistake):
    verdict = check(exercise_id, answer)
    assert verdict.mistake == mistake and f'hint("{exercise_id}")' in verdict.body


def picked_in_a_loop(x, columns):
    picked = []
    while len(picked) < len(x):
        picked.append(x[len(picked), columns[len(picked)]])
    return tk.stack(picked)


def test_any_width_will_do_where_the_wording_names_none():
    assert check("creation-zeros", tk.zeros(4, 2, dtype=tk.float64))
    assert check("creation-table", tk.arange(1, 7, dtype=tk.int32).view(2, 3))
    assert check("creation-zeros", tk.zeros(4, 2, dtype=tk.int64)).mistake == "dtype"


@pytest.mark.parametrize(
    ("exercise_id", "answer", "said"),
    [
        ("creation-table", tk.tensor([[1, 2, 3], [4, 5, 7]]), "at `[1, 2]`. Expected: `6`. Yours: `7`"),
        ("creation-table", [[1, 2, 3], [4, 5, 6]], "`torch.tensor(...)`"),
        ("creation-shape", (2, 1, 4), "item 3"),
        ("dtypes-bytes", 5, "too small"),
        ("views-backup", lambda x: x[0].clone, "`clone()`"),
        ("views-rows", lambda x: x.veiw(2, -1), "Did you mean `x.view`?"),
    ],
)
def test_a_wrong_verdict_says_where(exercise_id, answer, said):
    assert said in check(exercise_id, answer).body


def test_a_misspelt_answer_is_not_judged_as_the_one_before(tmp_path):
    cell = tmp_path / "cell.py"
    cell.write_text('anwser = 3\nverdict = check("dtypes-bytes", answer)')
    verdict = runpy.run_path(cell, {"check": check, "answer": 80000})["verdict"]
    assert verdict.status == "unanswered" and "`anwser`" in verdict.body


def test_a_bare_hint_is_for_the_exercise_checked_last():
    check("views-rows", ...)
    assert EXERCISES["views-rows"].hints[0] in hint().body


@pytest.mark.parametrize("code_page", ["cp949", "cp932", "cp1252"])
def test_a_verdict_can_be_printed_in_any_code_page(code_page):
    with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO(), code_page)) as terminal:
        print(check("dtypes-bytes", 80000), flush=True)
    assert terminal.buffer.getvalue().startswith(b"Correct")


def test_exercises_are_checked_eagerly_inside_a_graph():
    with tk.tf.Graph().as_default():
        assert all(check(each, EXERCISES[each].solution) for each in ("tensorflow-cast", "tensorflow-assign"))


def test_the_layouts_of_lesson_18_are_tensorkits():
    def layout(x):
        return tuple(x.shape), x.stride(), x.storage_offset()

    def flat(x):
        with contextlib.suppress(RuntimeError):
            return x.view(-1) is not None
        return False

    real = {
        "build-slot": lambda x, index: x[index].item(),
        "build-transpose": lambda x, a, b: layout(x.transpose(a, b)),
        "build-slice": lambda x, dim, *cut: layout(x[(slice(None),) * dim + (slice(*cut),)]),
        "build-broadcast": lambda x, shape: layout(x.expand(shape)),
        "build-flat": flat,
    }
    for name, step in real.items():
        assert check(name, lambda own, *rest, step=step: step(tk.arange(200).as_strided(*own), *rest)), name
