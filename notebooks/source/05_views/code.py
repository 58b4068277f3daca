# %% prose title

# %% code setup
import numpy as np

import tensorkit as torch
from tensorkit import check, hint, practice, set_language, show, solution

set_language("en")

# %% prose one-storage

# %% code first-view
x = torch.arange(6)
v = x.view(2, 3)
show(x=x, v=v)

# %% prose write-question

# %% code write prediction
v[1, 0] = 99
x

# %% prose aliases answer

# %% code edit prediction
show(x=x, v=v)

# %% prose minus-one

# %% code inferred
x.view(3, -1)

# %% code wrong-count raises-exception
x.view(4, -1)

# %% prose more-views

# %% code slices prediction
m = torch.zeros(2, 3, dtype=torch.int64)
row = m[0]
column = m[:, 1]
row[1] = 7
show(m=m, row=row, column=column)

# %% prose copies answer

# %% code backup prediction
scores = torch.tensor([50, 60, 70])
same = scores
sliced = scores[:]
cloned = scores.clone()
scores[0] = 0
show(scores=scores, same=same, sliced=sliced, cloned=cloned)

# %% prose in-place answer=2

# %% code rebinding prediction
a = torch.zeros(3)
b = a[:]
a += 1
a = a + 1
show(a=a, b=b)

# %% prose rebinding-why answer=2

# %% code to-numpy
t = torch.ones(3)
array = t.numpy()
t.add_(1)
array

# %% prose from-numpy-question

# %% code from-numpy prediction
data = np.array([1.0, 2.0, 3.0])
shared = torch.from_numpy(data)
copied = torch.tensor(data)
data[0] = 100
show(data=data, shared=shared, copied=copied)

# %% prose from-numpy-why answer

# %% code address
print(m.untyped_storage().data_ptr() == column.untyped_storage().data_ptr())
print(scores.untyped_storage().data_ptr() == cloned.untyped_storage().data_ptr())

# %% prose exercises


# %% code exercise-rows
def two_rows(x):
    return ...


check("views-rows", two_rows)

# %% prose task-predict

# %% code exercise-predict
answer = ...
check("views-predict", answer)

# %% prose task-backup


# %% code exercise-backup
def keep_first_row(x):
    return ...


check("views-backup", keep_first_row)

# %% prose task-in-place


# %% code exercise-in-place
def double(x):
    return ...


check("views-in-place", double)

# %% prose task-numpy


# %% code exercise-numpy
def without_first(a):
    return ...


check("views-numpy", without_first)

# %% prose task-swap


# %% code exercise-swap
def swap_rows(x):
    return ...


check("views-swap", swap_rows)

# %% prose summary
