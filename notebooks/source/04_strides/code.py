# %% prose title

# %% code setup
import tensorkit as torch
from tensorkit import check, hint, practice, set_language, show, show_strides, solution

set_language("en")

# %% prose storage

# %% code first-picture
x = torch.tensor([[10, 11, 12, 13], [20, 21, 22, 23], [30, 31, 32, 33]])
show(x)

# %% prose strides-question

# %% code strides prediction
x.stride()

# %% prose formula answer

# %% code three-axes prediction
torch.zeros(2, 3, 4).stride()

# %% prose transpose answer

# %% code transposed prediction
y = x.t()
show(x, y)

# %% prose transpose-why answer

# %% code sliced prediction
part = x[1:, ::2]
show(x, part)

# %% prose slice-why answer

# %% code is-contiguous prediction
print(x.is_contiguous())
print(y.is_contiguous())
print(part.is_contiguous())

# %% prose make-contiguous answer

# %% code copied
z = y.contiguous()
show(y, z)

# %% prose play

# %% code sliders
show_strides(x)

# %% prose as-strided

# %% code windows prediction
torch.arange(5).as_strided((3, 3), (1, 1))

# %% prose exercises answer

# %% code exercise-new
answer = ...
check("strides-new", answer)

# %% prose task-slice

# %% code exercise-slice
answer = ...
check("strides-slice", answer)

# %% prose task-slot


# %% code exercise-slot
def slot(x, i, j):
    return ...


check("strides-slot", slot)

# %% prose task-contiguous

# %% code exercise-contiguous
answer = ...
check("strides-contiguous", answer)

# %% prose task-diagonal


# %% code exercise-diagonal
def diagonal(x):
    return ...


check("strides-diagonal", diagonal)

# %% prose task-layout


# %% code exercise-layout
def layout_of(columns, i, j, step):
    return ...


check("strides-layout", layout_of)

# %% prose summary
