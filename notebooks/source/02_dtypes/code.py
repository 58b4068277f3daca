# %% prose title

# %% code setup
import tensorkit as torch
from tensorkit import check, hint, practice, set_language, show_bits, solution

set_language("en")

# %% prose one-dtype

# %% code inferred prediction
print(torch.tensor([1, 2]).dtype)
print(torch.tensor([1.5, 2.5]).dtype)
print(torch.tensor([True, False]).dtype)
print(torch.tensor([1, 2.5]))

# %% prose table answer

# %% code chosen
print(torch.zeros(3))
print(torch.zeros(3, dtype=torch.half))
print(torch.tensor([451], dtype=torch.int16))
print(torch.tensor([1 + 2j]))

# %% prose memory

# %% code bytes
for dtype in [torch.uint8, torch.float32, torch.float64]:
    photo = torch.zeros(1000, 1000, 3, dtype=dtype)
    print(dtype, photo.element_size(), photo.nbytes)

# %% prose integers

# %% code wrap prediction
pixels = torch.tensor([100, 250], dtype=torch.uint8)
pixels + 10

# %% prose wrap-why answer

# %% code wrap-bits
show_bits(260, torch.uint8, torch.int16)

# %% prose floats

# %% code float-bits prediction
show_bits(0.1, torch.float16, torch.float32, torch.float64)

# %% prose float-gaps answer

# %% code number-line
import matplotlib.pyplot as plt

figure, lines = plt.subplots(3, figsize=(7, 2.2), layout="constrained")
for line, start in zip(lines, [128, 1024, 2048], strict=True):
    points = torch.linspace(start, start + 8, 500).to(torch.float16).unique()
    line.eventplot(points.tolist())
    line.set_yticks([])
plt.show()

# %% prose counting-question

# %% code counting prediction
total = torch.tensor(0, dtype=torch.float16)
for _ in range(3000):
    total += 1
total

# %% prose limits answer

# %% code largest
print(torch.finfo(torch.float16).max)
print(torch.tensor(60000, dtype=torch.float16) * 2)

# %% prose casting

# %% code cast prediction
x = torch.tensor([1.9, -1.9, 0.0])
print(x.long())
print(x.round().long())
print(x.bool())

# %% prose promotion answer

# %% code promote prediction
integers = torch.tensor([1, 2])
halves = torch.tensor([1, 2], dtype=torch.float16)
print((integers + halves).dtype)
print((halves + torch.ones(2)).dtype)
print((halves * 2.5).dtype)
print((integers / 2).dtype)

# %% prose in-place answer

# %% code in-place-error raises-exception
integers /= 2

# %% prose old-names

# %% code legacy
print(torch.FloatTensor([1, 2]).dtype)
print(integers.type())

# %% prose empty

# %% code uninitialised nbval-ignore-output
torch.empty(2, 3)

# %% prose capital-question

# %% code capital prediction
print(torch.tensor(3).shape)
print(torch.Tensor(3).shape)

# %% prose exercises answer

# %% code exercise-half
answer = ...
check("dtypes-half", answer)

# %% prose task-bytes

# %% code exercise-bytes
answer = ...
check("dtypes-bytes", answer)

# %% prose task-promote

# %% code exercise-promote
answer = ...
check("dtypes-promote", answer)

# %% prose task-round


# %% code exercise-round
def nearest(x):
    return ...


check("dtypes-round", nearest)

# %% prose task-average


# %% code exercise-average
def average(a, b):
    return ...


check("dtypes-average", average)

# %% prose task-percent


# %% code exercise-percent
def percent(right, asked):
    return ...


check("dtypes-percent", percent)

# %% prose summary
