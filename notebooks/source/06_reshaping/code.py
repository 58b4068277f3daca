# %% prose title

# %% code setup
import tensorkit as torch
from tensorkit import check, explain, hint, practice, set_language, show_shape, solution

set_language("en")

# %% prose regroup

# %% code view prediction
x = torch.tensor([[1, 2, 3], [4, 5, 6]])
explain("x.view(3, 2)", x=x)

# %% prose view-fails answer

# %% code view-after-t raises-exception
x.t().view(-1)

# %% prose view-fails-why

# %% code view-after-t-picture
explain("x.t().view(-1)", x=x)

# %% prose reshape

# %% code reshape-copies
explain("x.t().reshape(-1)", x=x)

# %% prose reshape-question

# %% code reshape-shares prediction
m = torch.zeros(2, 3, dtype=torch.int64)
m.reshape(-1)[0] = 7
m.t().reshape(-1)[1] = 9
m

# %% prose permute answer

# %% code reshape-or-permute prediction
scores = torch.tensor([[11, 12, 13], [21, 22, 23]])
reshaped = scores.reshape(3, 2)
permuted = scores.permute(1, 0)
show_shape(scores, reshaped, permuted)

# %% prose permute-why answer=2

# %% code three-axes prediction
block = torch.arange(12).view(2, 2, 3)
explain("block.permute(2, 0, 1)", block=block)

# %% prose size-one answer

# %% code unsqueeze
print(x.unsqueeze(0).shape)
print(x.unsqueeze(1).shape)
print(x.unsqueeze(2).shape)

# %% prose squeeze-question

# %% code squeeze prediction
padded = torch.zeros(1, 4, 1)
print(padded.squeeze().shape)
print(padded.squeeze(0).shape)
print(padded.squeeze(1).shape)

# %% prose joining answer

# %% code joined prediction
print(torch.cat([x, x], dim=0).shape)
print(torch.cat([x, x], dim=1).shape)
print(torch.stack([x, x], dim=0).shape)

# %% prose exercises answer


# %% code exercise-column
def as_column(x):
    return ...


check("reshaping-column", as_column)

# %% prose task-squeeze

# %% code exercise-squeeze
answer = ...
check("reshaping-squeeze", answer)

# %% prose task-batch


# %% code exercise-batch
def flatten_each(x):
    return ...


check("reshaping-batch", flatten_each)

# %% prose task-by-columns


# %% code exercise-by-columns
def by_columns(x):
    return ...


check("reshaping-by-columns", by_columns)

# %% prose task-channels


# %% code exercise-channels
def channels_first(x):
    return ...


check("reshaping-channels", channels_first)

# %% prose task-side-by-side


# %% code exercise-side-by-side
def side_by_side(x):
    return ...


check("reshaping-side-by-side", side_by_side)

# %% prose summary
