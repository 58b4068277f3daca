# %% prose title

# %% code first-cell
import tensorkit as torch
from tensorkit import set_language, show_shape

set_language("en")
x = torch.tensor([[1, 2, 3], [4, 5, 6]])
show_shape(x)

# %% prose habits

# %% code where-you-are nbval-ignore-output progress
from tensorkit import progress

progress()

# %% prose lessons
