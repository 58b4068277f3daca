# %% prose title

# %% code setup
import tensorkit as torch
from tensorkit import check, explain, hint, practice, set_language, show, show_index, solution

set_language("en")

# %% prose masks

# %% code compare prediction
x = torch.tensor([[3, -1, 4, -2], [-5, 9, 2, 6], [5, 3, -8, 0]])
mask = x < 0
mask

# %% prose pick answer

# %% code picked prediction
show_index(x, "x < 0")

# %% prose combine answer

# %% code count
mask.sum()

# %% prose and

# %% code python-and raises-exception
x[x > 0 and x < 5]

# %% prose operators

# %% code ampersand
x[(x > 0) & (x < 5)]

# %% prose lists

# %% code by-list
show_index(x, "[2, 0, 2]")

# %% prose pairs-question

# %% code pairs prediction
show_index(x, "[0, 2], [1, 3]")

# %% prose copies answer

# %% code view-or-copy
v = torch.tensor([10, 20, 30, 40])
by_slice = v[1:3]
by_list = v[[1, 2]]
show(v, by_slice, by_list)

# %% prose lost-question

# %% code lost-write prediction
x[mask][0] = 0
x

# %% prose lost-why answer

# %% code lost-picture prediction
explain("x[mask][0]", x=x, mask=mask)

# %% prose assign answer

# %% code write
fixed = x.clone()
fixed[mask] = 0
fixed

# %% prose where

# %% code choose prediction
torch.where(mask, -x, x)

# %% prose exercises answer


# %% code exercise-positive
def positives(x):
    return ...


check("masks-positive", positives)

# %% prose task-between


# %% code exercise-between
def between(x):
    return ...


check("masks-between", between)

# %% prose task-assign


# %% code exercise-assign
def clear_negatives(x):
    return ...


check("masks-assign", clear_negatives)

# %% prose task-view-or-copy

# %% code exercise-view-or-copy
answer = ...
check("masks-view-or-copy", answer)

# %% prose task-one-per-row


# %% code exercise-one-per-row
def one_per_row(x, columns):
    return ...


check("masks-one-per-row", one_per_row)

# %% prose task-repair


# %% code exercise-repair
def repaired(x):
    return ...


check("masks-repair", repaired)

# %% prose summary
