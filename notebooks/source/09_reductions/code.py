# %% prose title

# %% code setup
import numpy as np

import tensorkit as torch
from tensorkit import check, hint, practice, set_language, show_matmul, show_reduce, solution

set_language("en")

# %% prose all

# %% code whole
scores = torch.tensor([[1, 5, 3], [4, 2, 9]])
print(scores.sum())
print(scores.max())

# %% prose dim-question

# %% code dim-zero prediction
show_reduce(scores, dim=0)

# %% prose dim-why answer=2

# %% code shapes prediction
block = torch.zeros(2, 3, 4)
print(block.sum(dim=1).shape)
print(block.sum(dim=-1).shape)
print(block.sum(dim=(0, 2)).shape)

# %% prose mean answer

# %% code mean-error raises-exception
scores.mean(dim=1)

# %% prose keepdim

# %% code centred
average = scores.float().mean(dim=1, keepdim=True)
print(average)
print(scores - average)

# %% prose max

# %% code best prediction
best = scores.max(dim=1)
print(best.values)
print(best.indices)
print(scores.argmax(dim=1))

# %% prose matmul answer

# %% code weighted
weights = torch.tensor([1, 2, 3])
print((scores * weights).sum(dim=1))
print(scores @ weights)

# %% prose matmul-question

# %% code product prediction
schemes = torch.tensor([[1, 0], [2, 0], [3, 1]])
show_matmul(scores, schemes)

# %% prose inner-sizes answer

# %% code inner-error raises-exception
scores @ scores

# %% prose dtypes

# %% code dtype-error raises-exception prediction
data = torch.from_numpy(np.ones((2, 3)))
data @ torch.ones(3, 2)

# %% prose dtype-why answer

# %% code dtype-fixed
data.float() @ torch.ones(3, 2)

# %% prose exercises


# %% code exercise-rows
def row_totals(x):
    return ...


check("reductions-rows", row_totals)

# %% prose task-shape

# %% code exercise-shape
answer = ...
check("reductions-shape", answer)

# %% prose task-best


# %% code exercise-best
def best_student(x):
    return ...


check("reductions-best", best_student)

# %% prose task-shares


# %% code exercise-shares
def shares(x):
    return ...


check("reductions-shares", shares)

# %% prose task-matmul


# %% code exercise-matmul
def linear(x, weights):
    return ...


check("reductions-matmul", linear)

# %% prose task-accuracy


# %% code exercise-accuracy
def accuracy(x, weights, labels):
    return ...


check("reductions-accuracy", accuracy)

# %% prose summary
