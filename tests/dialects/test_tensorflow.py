"""The expected results were recorded from real TensorFlow, by tensorflow_record.py."""

import json

import pytest

import tensorkit as tk
import tensorkit.tf as tf

from ..viz.test_pictures import texts
from .tensorflow_record import RESULTS, cases, run_case, run_lesson

RECORDED = json.loads(RESULTS.read_text(encoding="utf-8"))
v1 = tf.compat.v1


@pytest.mark.parametrize(
    ("name", "source", "in_graph"), list(cases()), ids=[name[:50] for name, *_ in cases()]
)
def test_case(name, source, in_graph):
    assert run_case(tf, source, in_graph) == RECORDED["cases"][name]


def test_the_lesson_gives_tensorflows_outputs():
    assert run_lesson(tf) == RECORDED["lesson"]


def test_print_prints_only_when_it_is_evaluated(capsys):
    with tf.Graph().as_default(), v1.Session() as session:
        x = tf.constant([[1, 2, 3], [4, 5, 6]])
        printed = v1.Print(x, [x, x[0, :2]], "x is ")
        session.run(x + 1)
        assert not capsys.readouterr().err
        session.run([printed, printed + 1])
        assert capsys.readouterr().err == "x is [[1 2 3]...][1 2]\n"


def test_eager_execution_can_be_disabled_and_a_long_chain_runs():
    v1.disable_eager_execution()
    try:
        total = start = v1.placeholder(tf.int32, [None])
        for _ in range(3000):
            total += 1
        assert v1.Session().run(tf.reshape(total, [tf.shape(start)[0], -1]), {start: [1]}).tolist() == [
            [3001]
        ]
        assert "Earlier operations are not drawn." in texts(tk.show_graph(total))
    finally:
        v1.reset_default_graph()
        v1.enable_eager_execution()
    assert tf.executing_eagerly()


@pytest.mark.parametrize(
    "source",
    ["tf.keras", "v1.layers", "tf.sparse.reduce_sum", "tf.constant(1).ref", "tf.zeros([1], 'uint32')"],
)
def test_the_rest_of_tensorflow_is_outside(source):
    with pytest.raises((AttributeError, TypeError), match="outside tensorkit"):
        eval(source)


def test_an_index_takes_one_ellipsis():
    with pytest.raises(tf.errors.InvalidArgumentError, match="Multiple ellipses"):
        tf.zeros([2, 3])[..., 0, ...]
    with tf.Graph().as_default(), pytest.raises(ValueError, match="Multiple ellipses"):
        tf.zeros([2, 3])[..., 0, ...]


def test_show_draws_tensorflow_tensors():
    drawn = texts(tk.show(words=tf.constant(["xin", "chào"]), v=tf.Variable([[7]])))
    assert {"tf.string", "tf.int32", "'chào'", "7"} <= set(drawn)
