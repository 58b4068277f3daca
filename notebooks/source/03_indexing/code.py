# %% prose title

# %% code setup
import tensorkit as torch
from tensorkit import check, hint, practice, set_language, show_index, show_shape, solution

set_language("en")

# %% prose integers

# %% code matrix
x = torch.tensor([[0, 1, 2, 3], [10, 11, 12, 13], [20, 21, 22, 23]])
show_shape(x)

# %% prose element-question

# %% code element prediction
print(x[1, 2])
print(x[-1, 0])
print(x[1])

# %% prose out-of-range answer

# %% code too-far raises-exception
x[3]

# %% prose slices

# %% code block prediction
show_index(x, "1:, :2")

# %% prose steps answer

# %% code step prediction
show_index(x, "::2, 1::2")

# %% prose backwards answer

# %% code negative-step raises-exception
x[::-1]

# %% prose flip

# %% code flipped
x.flip(0)

# %% prose keep-or-remove

# %% code integer-or-slice prediction
by_integer = x[0]
by_slice = x[0:1]
show_shape(by_integer, by_slice)

# %% prose rule answer=2

# %% code chained prediction
print(x[:2, 1])
print(x[:2][1])

# %% prose none-and-ellipsis answer

# %% code new-axis
v = torch.tensor([1, 2, 3])
as_row = v[None, :]
as_column = v[:, None]
show_shape(v, as_row, as_column)

# %% prose ellipsis

# %% code dots prediction
images = torch.zeros(10, 32, 48, 3)
print(images[:, :, :, 0].shape)
print(images[..., 0].shape)

# %% prose assignment answer

# %% code write prediction
canvas = torch.zeros(3, 4, dtype=torch.int64)
canvas[0] = 7
canvas[:, -1] = torch.tensor([1, 2, 3])
canvas

# %% prose exercises answer


# %% code exercise-column
def last_column(x):
    return ...


check("indexing-column", last_column)

# %% prose task-shape

# %% code exercise-shape
answer = ...
check("indexing-shape", answer)

# %% prose task-inside


# %% code exercise-inside
def inside(x):
    return ...


check("indexing-inside", inside)

# %% prose task-reverse


# %% code exercise-reverse
def mirror(x):
    return ...


check("indexing-reverse", mirror)

# %% prose task-chessboard


# %% code exercise-chessboard
def chessboard(n):
    return ...


check("indexing-chessboard", chessboard)

# %% prose task-frame


# %% code exercise-frame
def framed(x):
    return ...


check("indexing-frame", framed)

# %% prose summary
