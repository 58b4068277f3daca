# %% prose title

# %% code setup
import tensorkit as torch
from tensorkit import check, hint, set_language, show_gradients, solution

F = torch.nn.functional

set_language("en")

# %% prose nudge-question

# %% code nudge prediction
round((3.001 * 3.001 - 3 * 3) / 0.001, 2)

# %% prose backward answer

# %% code first
w = torch.tensor(3.0, requires_grad=True)
y = w * w
y.backward()
y, w.grad

# %% prose twice-question

# %% code twice prediction
y = w * w
y.backward()
w.grad

# %% prose graph answer

# %% code chain
x = torch.tensor([2.0, -1.0, 4.0])
w = torch.tensor([1.0, 5.0, 3.0], requires_grad=True)
y = w * x
total = y.sum()
show_gradients(total, y, w, x)

# %% prose broadcast-question

# %% code broadcast prediction
b = torch.zeros(3, requires_grad=True)
y = torch.tensor([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]) + b
total = y.sum()
show_gradients(total, y, b)

# %% prose pool-question answer

# %% code pool prediction
signal = torch.tensor([[4.0, 1.0, 0.0, 6.0, 3.0, 5.0]], requires_grad=True)
peaks = F.max_pool1d(signal, 2)
total = peaks.sum()
show_gradients(total, peaks, signal)

# %% prose line answer

# %% code loss
x = torch.tensor([-2.0, -1.0, 0.0, 1.0, 2.0])
target = torch.tensor([-3.1, -0.9, 1.0, 3.1, 4.9])
w = torch.tensor(0.0, requires_grad=True)
b = torch.tensor(0.0, requires_grad=True)
error = w * x + b - target
loss = (error**2).mean()
show_gradients(loss, error, w, b)

# %% prose write-question

# %% code write prediction raises-exception
loss.backward()
w -= 0.1 * w.grad

# %% prose loop answer

# %% code train
w = torch.tensor(0.0, requires_grad=True)
b = torch.tensor(0.0, requires_grad=True)
for step in range(31):
    loss = ((w * x + b - target) ** 2).mean()
    loss.backward()
    with torch.no_grad():
        w -= 0.1 * w.grad
        b -= 0.1 * b.grad
    w.grad.zero_()
    b.grad.zero_()
    if step % 10 == 0:
        print(f"{step:2}  loss={loss.item():.3f}  w={w.item():.2f}  b={b.item():.2f}")

# %% prose detach

# %% code out
(w * x + b).detach().numpy().round(1)

# %% prose task-by-hand

# %% code exercise-by-hand
answer = ...
check("gradients-by-hand", answer)

# %% prose task-repeats

# %% code exercise-repeats
answer = ...
check("gradients-repeats", answer)

# %% prose task-slope


# %% code exercise-slope
def slope(x):
    return ...


check("gradients-slope", slope)

# %% prose task-step


# %% code exercise-step
def one_step(start, goal):
    return ...


check("gradients-step", one_step)

# %% prose task-fit


# %% code exercise-fit
def fit(x, target):
    return ...


check("gradients-fit", fit)

# %% prose summary
