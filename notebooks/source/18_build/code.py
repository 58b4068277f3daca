# %% prose title

# %% code setup
import inspect

import tensorkit as torch
from tensorkit import check, hint, set_language, show_strides, solution

set_language("en")

# %% prose layout


# %% code class
class Tensor:
    def __init__(self, storage, layout):
        self.storage = storage
        self.layout = layout

    def __getitem__(self, index):
        shape, strides, offset = self.layout
        i, j = index
        return self.storage[offset + i * strides[0] + j * strides[1]]

    def tolist(self):
        rows, columns = self.layout[0]
        return [[self[i, j] for j in range(columns)] for i in range(rows)]


storage = list(range(12))
x = Tensor(storage, ((3, 4), (4, 1), 0))
x.tolist()

# %% prose swap-question

# %% code swap prediction
Tensor(storage, ((4, 3), (1, 4), 0)).tolist()

# %% prose draw answer


# %% code picture
def draw(layout):
    return show_strides(torch.arange(12).as_strided(*layout))


draw(((4, 3), (1, 4), 0))

# %% prose offset-question


# %% code bug prediction
def without_first_column(layout):
    (rows, columns), strides, offset = layout
    return (rows, columns - 1), strides, strides[1]


draw(without_first_column(without_first_column(x.layout)))

# %% prose stretch-question answer

# %% code stretch prediction
Tensor(storage, ((3, 4), (0, 1), 4)).tolist()

# %% prose flat-question answer

# %% code flat prediction
Tensor(storage, ((3, 2), (4, 2), 0)).tolist(), Tensor(storage, ((3, 2), (4, 1), 0)).tolist()

# %% prose flat-why answer

# %% prose task-slot


# %% code exercise-slot
def slot(layout, index):
    return ...


check("build-slot", slot)

# %% prose task-transpose


# %% code exercise-transpose
def transpose(layout, a, b):
    return ...


check("build-transpose", transpose)

# %% prose task-slice


# %% code exercise-slice
def take_slice(layout, dim, start, stop, step):
    return ...


check("build-slice", take_slice)

# %% prose task-broadcast


# %% code exercise-broadcast
def stretch(layout, new_shape):
    return ...


check("build-broadcast", stretch)

# %% prose task-flat


# %% code exercise-flat
def can_view_flat(layout):
    return ...


check("build-flat", can_view_flat)

# %% prose read

# %% code source
from tensorkit.core import layout

print(inspect.getsource(layout.transpose))

# %% prose tour

# %% code order
print(torch.core.__doc__)

# %% prose summary
