# %% prose title

# %% code setup
import tensorkit as torch
from tensorkit import check, hint, practice, set_language, show, show_broadcast, solution

set_language("en")

# %% prose first

# %% code row prediction
scores = torch.tensor([[50, 60, 70], [80, 85, 90]])
bonus = torch.tensor([1, 2, 3])
show_broadcast(scores, bonus)

# %% prose rule answer

# %% code mismatch raises-exception prediction
extra = torch.tensor([5, 10])
scores + extra

# %% prose column answer

# %% code as-column
per_student = extra[:, None]
show_broadcast(scores, per_student)

# %% prose both

# %% code outer prediction
column = torch.tensor([[1], [2], [3]])
row = torch.tensor([1, 10, 100, 1000])
show_broadcast(column, row, "*")

# %% prose stride-zero answer

# %% code expand prediction
stretched = bonus.expand(4, 3)
show(bonus, stretched)

# %% prose write answer

# %% code write-error raises-exception
stretched.add_(1)

# %% prose trap

# %% code silent-bug prediction
predicted = torch.tensor([[1.0], [2.0], [3.0]])
target = torch.tensor([1.0, 2.0, 3.0])
show_broadcast(predicted, target, "-")

# %% prose exercises answer

# %% code exercise-shape
answer = ...
check("broadcasting-shape", answer)

# %% prose task-columns


# %% code exercise-columns
def costs(amounts, prices):
    return ...


check("broadcasting-columns", costs)

# %% prose task-rows


# %% code exercise-rows
def add_to_rows(x, bonus):
    return ...


check("broadcasting-rows", add_to_rows)

# %% prose task-table


# %% code exercise-table
def times_table(n):
    return ...


check("broadcasting-table", times_table)

# %% prose task-bug


# %% code exercise-bug
def errors(predicted, target):
    return ...


check("broadcasting-bug", errors)

# %% prose task-distances


# %% code exercise-distances
def distances(a, b):
    return ...


check("broadcasting-distances", distances)

# %% prose summary
