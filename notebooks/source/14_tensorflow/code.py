# %% prose title

# %% code setup
import tensorkit as torch
import tensorkit.tf as tf
from tensorkit import check, hint, set_language, show_graph, show_shape, solution

set_language("en")

# %% prose constants

# %% code constant
c = tf.constant([[1, 2, 3], [4, 5, 6]])
c

# %% prose both-question

# %% code both prediction
show_shape(pytorch=torch.tensor([[1, 2, 3], [4, 5, 6]]), tensorflow=c)

# %% prose measures answer

# %% code rank-shape-size
images = tf.zeros([10, 299, 299, 3])
print(tf.rank(images))
print(tf.shape(images))
print(tf.size(images))
print(tf.reshape(images, [10, -1]).shape)

# %% prose promotion-question

# %% code no-promotion raises-exception prediction
c * tf.constant([0.5, 0.5, 0.5])

# %% prose cast answer

# %% code cast-first
tf.cast(c, tf.float32) * tf.constant([0.5, 0.5, 0.5])

# %% prose immutable

# %% code negative-step
c[0, ::-1]

# %% code no-writes raises-exception
c[0, 0] = 99

# %% prose variables

# %% code variable
v = tf.Variable([1.0, 2.0])
v.assign([3.0, 4.0])
v.assign_add([1.0, 1.0])
v

# %% prose trainable-question

# %% code trainable prediction
print(tf.Variable(451, tf.int16).dtype)
print(tf.Variable(451, dtype=tf.int16).dtype)

# %% prose strings-and-sparse answer

# %% code strings
tf.constant(["cat", "elephant"])

# %% prose sparse

# %% code sparse-tensor prediction
sparse = tf.SparseTensor(indices=[[0, 0], [1, 2]], values=[7, 9], dense_shape=[3, 4])
tf.sparse.to_dense(sparse)

# %% prose graphs answer

# %% code build prediction
graph = tf.Graph()
with graph.as_default():
    p = tf.compat.v1.placeholder(tf.float32, shape=[None, 3], name="p")
    w = tf.Variable([1.0, 10.0, 100.0], name="w")
    y = p * w + 1
    start = tf.compat.v1.global_variables_initializer()
print(y)

# %% prose graph-picture answer

# %% code picture
show_graph(y)

# %% prose session

# %% code run
with tf.compat.v1.Session(graph=graph) as session:
    session.run(start)
    print(session.run(y, feed_dict={p: [[1, 2, 3]]}))
    print(y.eval({p: [[0, 0, 0], [1, 1, 1]]}))

# %% prose print-question

# %% code print-step prediction
with tf.Graph().as_default(), tf.compat.v1.Session() as session:
    t = tf.constant([1, 2])
    noisy = tf.compat.v1.Print(t, [t], "t is ")
    session.run(t + 1)
    session.run(noisy + 1)

# %% prose exercises answer

# %% code exercise-variable
answer = ...
check("tensorflow-variable", answer)

# %% prose task-cast


# %% code exercise-cast
def costs(counts, prices):
    return ...


check("tensorflow-cast", costs)

# %% prose task-size

# %% code exercise-size
answer = ...
check("tensorflow-size", answer)

# %% prose task-assign


# %% code exercise-assign
def double(v):
    return ...


check("tensorflow-assign", double)

# %% prose task-session


# %% code exercise-session
def run_squares(data):
    with tf.Graph().as_default():
        p = tf.compat.v1.placeholder(tf.int32, [None], name="p")
        squares = p * p
        with tf.compat.v1.Session() as session:
            return ...


check("tensorflow-session", run_squares)

# %% prose summary
