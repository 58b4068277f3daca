# %% prose title

# %% code setup
import tensorkit as torch
from tensorkit import check, hint, set_language, show, show_index, solution
from tensorkit.libtorch import Slice, cpp, index, index_put_, to_string

set_language("en")

# %% prose spelling

# %% code both
x = torch.arange(12).view(3, 4)
show_index(x, "1:, ::2", cpp=True)

# %% prose practise

# %% code translate prediction
print(cpp[:, -1])

# %% prose index-function answer

# %% code one-argument prediction
index(x, [Slice(2)])

# %% prose views answer

# %% code view prediction
column = index(x, [Slice(), 1])
show(x, column)

# %% prose writing answer

# %% code put
index_put_(x, [0, Slice(1, None)], -1)

# %% prose python-put

# %% code print-matrix
print(to_string(torch.tensor([[0.5, 1.0], [2.0, 3.25]])))
print(to_string(torch.tensor([7, 8, 9])))

# %% prose footer

# %% code print-blocks prediction
block = torch.arange(16).view(2, 2, 2, 2)
print(to_string(block))

# %% prose labels answer

# %% code label-as-index raises-exception
index(block, [2, 1])

# %% prose scale

# %% code print-scale
print(to_string(torch.tensor([0.001, 0.002, 0.004])))

# %% prose program

# %% code program-output
t = torch.arange(8).view(2, 2, 2)
index_put_(t, [0, Slice(), 1], -1)
print(to_string(index(t, [Slice(), Slice(), 1])))

# %% prose building


# %% code exercise-column
def last_column(x):
    return ...


check("libtorch-column", last_column)

# %% prose task-first-rows


# %% code exercise-first-rows
def first_two_rows(x):
    return ...


check("libtorch-first-rows", first_two_rows)

# %% prose task-write


# %% code exercise-write
def clear_even_rows(x):
    return ...


check("libtorch-write", clear_even_rows)

# %% prose task-label

# %% code exercise-label
answer = ...
check("libtorch-label", answer)

# %% prose task-read

# %% code exercise-read
answer = ...
check("libtorch-read", answer)

# %% prose summary
