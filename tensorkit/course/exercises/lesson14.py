"""The exercises of 14_tensorflow."""

from typing import Any

import tensorkit.tf as tf

from ...i18n import N_
from ..checking.exercise import Mistake, exercise


@exercise(
    "tensorflow-variable",
    hints=[
        N_("The second argument of `tf.Variable` is not the dtype."),
        N_("Give the dtype by name: `dtype=tf.int16`."),
    ],
    why=N_("`dtype=` must be given by name, because the second argument is `trainable`."),
    mistakes=[
        Mistake(
            "trainable",
            lambda: tf.Variable(451, tf.int16),
            N_("This variable is `int32`. A dtype in second place is read as `trainable`, with no error."),
        )
    ],
)
def variable() -> Any:
    return tf.Variable(451, dtype=tf.int16)


@exercise(
    "tensorflow-cast",
    inputs=lambda: [
        (tf.constant([1, 2]), tf.constant([0.5, 2.5])),
        (tf.constant([[3], [4]]), tf.constant([1.5])),
        (tf.constant([-3, 0, -3]), tf.constant([0.25, 2.0, -1.5])),
    ],
    hints=[
        N_("Both sides of `*` must have the same dtype."),
        N_("Use `tf.cast` on the integers, so that the prices keep their fractions."),
    ],
    why=N_("`tf.cast` does by hand what PyTorch's type promotion does for you."),
    mistakes=[
        Mistake(
            "no-cast",
            lambda counts, prices: counts * prices,
            N_("TensorFlow doesn't promote `int32` to `float32`. Cast first."),
        ),
        Mistake(
            "cast-down",
            lambda counts, prices: counts * tf.cast(prices, tf.int32),
            N_("You cast the prices to integers, so their fractions were cut off. Cast the counts instead."),
        ),
    ],
)
def costs(counts: Any, prices: Any) -> Any:
    return tf.cast(counts, tf.float32) * prices


@exercise(
    "tensorflow-size",
    hints=[N_("`tf.size` is not PyTorch's `size()`."), N_("It is PyTorch's `numel()`.")],
    why=N_(
        "`tf.size` counts the elements: 2 × 3 × 4. `tf.shape` gives the shape, and `tf.rank` the number of axes."
    ),
    mistakes=[
        Mistake(
            "shape",
            lambda: (2, 3, 4),
            N_("That is what `size()` gives in PyTorch. In TensorFlow, it is `tf.shape`."),
        ),
        Mistake("rank", lambda: 3, N_("That is the number of axes, which is `tf.rank`.")),
    ],
)
def size() -> int:
    return 24


@exercise(
    "tensorflow-assign",
    inputs=lambda: [
        tf.Variable([1, 2]),
        tf.Variable([[0.5], [4.0]]),
        tf.Variable([-1.25, 0.0, -1.25]),
        tf.Variable([7]),
    ],
    hints=[
        N_("`v * 2` makes a new tensor, and leaves the variable as it was."),
        N_("Pass the new value to `v.assign`."),
    ],
    why=N_("Only `assign` and its relatives change a variable."),
    mistakes=[
        Mistake(
            "new-tensor",
            lambda v: v * 2,
            N_("You made a new tensor. The variable still holds its old value."),
        )
    ],
)
def double(v: Any) -> Any:
    v.assign(v * 2)
    return v


def _not_fed(data: Any) -> Any:
    with tf.Graph().as_default():
        return tf.compat.v1.Session().run(tf.compat.v1.placeholder(tf.int32, name="p") * 2)


def _not_run(data: Any) -> Any:
    with tf.Graph().as_default():
        return tf.compat.v1.placeholder(tf.int32) * 2


@exercise(
    "tensorflow-session",
    inputs=lambda: [[1, 2, 3], [10, 5], [-4, 0, -4], [7]],
    hints=[
        N_("`squares` is only a step in the graph. A session must run it."),
        N_("Call `session.run`, and give `p` its value with `feed_dict={p: data}`."),
    ],
    why=N_("`run` computes the part of the graph that you ask for, and `feed_dict` fills its placeholders."),
    mistakes=[
        Mistake(
            "not-run", _not_run, N_("This is a step in the graph, with no value. Run it in the session.")
        ),
        Mistake("not-fed", _not_fed, N_("The placeholder has no value. Give it one with `feed_dict`.")),
    ],
)
def run_squares(data: Any) -> Any:
    with tf.Graph().as_default():
        p = tf.compat.v1.placeholder(tf.int32, [None], name="p")
        squares = p * p
        with tf.compat.v1.Session() as session:
            return session.run(squares, feed_dict={p: data})
