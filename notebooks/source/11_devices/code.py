# %% prose title

# %% code setup
import tensorkit as torch
from tensorkit import check, hint, set_language, show_devices, solution
from tensorkit.cuda import simulate, transfers

set_language("en")

# %% prose two-memories

# %% code default-device
x = torch.tensor([1.0, 2.0, 3.0])
x.device

# %% prose simulator

# %% code simulate
simulate()
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
device

# %% prose move-question

# %% code forgotten-result prediction
x.to(device)
x.device

# %% prose move-why answer

# %% code move
transfers.clear()
y = x.to(device)
show_devices(x=x, y=y)

# %% prose separate

# %% code independent prediction
y[0] = 100
print(x)
print(y)

# %% prose mixing answer

# %% code mixed raises-exception
x + y

# %% prose mixing-why

# %% code mixed-fixed
x.to(y.device) + y

# %% prose numpy

# %% code numpy-error raises-exception
y.numpy()

# %% prose numpy-why

# %% code numpy-fixed
y.cpu().numpy()

# %% prose create-there

# %% code direct prediction
transfers.clear()
moved = torch.zeros(1000).to(device)
direct = torch.zeros(1000, device=device)
alike = torch.zeros_like(direct)
show_devices(moved=moved, direct=direct, alike=alike)

# %% prose quiet answer

# %% code quiet-transfers prediction
transfers.clear()
total = y.sum()
print(total)
number = total.item()
if total > 0:
    y = y * 2
show_devices(y=y, total=total)

# %% prose loop answer

# %% code slow-loop
data = torch.ones(100, 50, device=device)
transfers.clear()
total = 0
for row in data:
    total += row.sum().item()
print(total)
show_devices(data=data)

# %% prose loop-why

# %% code timings nbval-ignore-output
from tensorkit import plot_gpu_timings

simulate(False)
plot_gpu_timings()

# %% prose exercises

# %% code simulate-again
simulate()

# %% prose task-move


# %% code exercise-move
def to_gpu(x):
    return ...


check("devices-move", to_gpu)

# %% prose task-numpy


# %% code exercise-numpy
def to_array(x):
    return ...


check("devices-numpy", to_array)

# %% prose task-count

# %% code exercise-count
answer = ...
check("devices-count", answer)

# %% prose task-follow


# %% code exercise-follow
def add_ones(x):
    return ...


check("devices-follow", add_ones)

# %% prose task-loop


# %% code exercise-loop
def grand_total(batches):
    return ...


check("devices-loop", grand_total)

# %% prose task-winner


# %% code exercise-winner
def winner(x, weights):
    return ...


check("devices-winner", winner)

# %% prose summary
