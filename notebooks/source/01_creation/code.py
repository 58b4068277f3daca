# %% prose title

# %% code setup
import tensorkit as torch
from tensorkit import check, hint, set_language, show_shape, solution

set_language("en")

# %% prose from-lists

# %% code vector
city = torch.tensor([18, 21, 19])
city

# %% prose matrix-question

# %% code matrix prediction
cities = torch.tensor([[18, 21, 19], [25, 27, 30]])
show_shape(cities)

# %% prose axes answer

# %% code shape
print(cities.shape)
print(cities.ndim)
print(cities.numel())

# %% prose more-axes

# %% code ranks prediction
scalar = torch.tensor(7)
vector = torch.tensor([7])
block = torch.tensor([[[1, 2, 3], [4, 5, 6]], [[7, 8, 9], [10, 11, 12]]])
show_shape(scalar, vector, block)

# %% prose ragged answer

# %% code ragged-error raises-exception
torch.tensor([[1, 2, 3], [4, 5]])

# %% prose from-shape

# %% code filled
print(torch.zeros(2, 3))
print(torch.ones(4))
print(torch.full((2, 2), 7))
print(torch.arange(5))

# %% prose random

# %% code random-kinds
torch.manual_seed(0)
print(torch.rand(2, 3))
print(torch.randn(2, 3))
print(torch.randint(0, 10, (2, 3)))

# %% prose seeds

# %% code seed prediction
torch.manual_seed(42)
print(torch.rand(3))
print(torch.rand(3))
torch.manual_seed(42)
print(torch.rand(3))

# %% prose adding answer

# %% code add
x = torch.tensor([1, 2, 3])
y = torch.tensor([10, 20, 30])
print(x + y)
print(torch.add(x, y))
print(y)

# %% prose in-place-question

# %% code add-in-place prediction
y.add_(x)
y

# %% prose item answer

# %% code to-python
print(x[0])
print(x[0].item())
print(x.tolist())

# %% prose exercises

# %% code exercise-table
answer = ...
check("creation-table", answer)

# %% prose task-zeros

# %% code exercise-zeros
answer = ...
check("creation-zeros", answer)

# %% prose task-shape

# %% code exercise-shape
answer = ...
check("creation-shape", answer)

# %% prose task-dice


# %% code exercise-dice
def roll(n):
    return ...


check("creation-dice", roll)

# %% prose task-add


# %% code exercise-add
def total(x, y):
    return ...


check("creation-add", total)

# %% prose task-forecast


# %% code exercise-forecast
def forecast(first, rise, n):
    return ...


check("creation-forecast", forecast)

# %% prose summary
