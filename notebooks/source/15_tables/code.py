# %% prose title

# %% code setup
import numpy as np

import tensorkit as torch
from tensorkit import check, hint, set_language, show_reduce, show_shape, solution, table_path

F = torch.nn.functional

set_language("en")

# %% prose file

# %% code lines
path = table_path("penguins")
print("\n".join(path.read_text().splitlines()[:5]))

# %% prose load-question

# %% code load prediction
array = np.genfromtxt(path, delimiter=",", skip_header=1, usecols=(2, 3, 4, 5))
data = torch.from_numpy(array)
data.shape, data.dtype

# %% prose missing-question answer

# %% code mean prediction
data = data.float()
data.mean(dim=0)

# %% prose clean answer

# %% code labels
words = np.genfromtxt(path, delimiter=",", skip_header=1, usecols=0, dtype=str)
species, numbers = np.unique(words, return_inverse=True)
complete = ~data.isnan().any(dim=1)
x, labels = data[complete], torch.from_numpy(numbers).long()[complete]
print(species.tolist(), labels.bincount())
show_shape(x=x[:4])

# %% prose join-question

# %% code join prediction
bill, mass = x[:3, 0], x[:3, 3]
show_shape(cat=torch.cat([bill, mass]), stack=torch.stack([bill, mass], dim=1))

# %% prose scale-question answer

# %% code axis prediction
show_reduce(x[:3], dim=0, op="mean")

# %% prose standardise answer

# %% code split
is_test = torch.arange(len(x)) % 5 == 0
mean, std = x[~is_test].mean(dim=0), x[~is_test].std(dim=0)
z = (x - mean) / std
train, test = z[~is_test], z[is_test]
train.shape, test.shape

# %% prose plot

# %% code points
import matplotlib.pyplot as plt

plt.figure(figsize=(5, 2.6), layout="constrained")
plt.scatter(z[:, 0], z[:, 2], c=labels, s=12)
plt.xlabel("z[:, 0]")
plt.ylabel("z[:, 2]")
plt.show()

# %% prose nearest-question

# %% code nearest prediction
distances = torch.cdist(test, train)
nearest = distances.sort(dim=1).indices[:, :5]
distances.shape, nearest.shape

# %% prose vote answer

# %% code votes
hot = F.one_hot(labels[~is_test][nearest], 3)
votes = hot.sum(dim=1)
show_shape(hot=hot[26], votes=votes[26])

# %% prose result

# %% code accuracy
right = votes.argmax(dim=1) == labels[is_test]
right.sum().item(), len(right)

# %% prose own

# %% prose task-columns


# %% code exercise-columns
def table(a, b, c):
    return ...


check("tables-columns", table)

# %% prose task-complete


# %% code exercise-complete
def complete_rows(x):
    return ...


check("tables-complete", complete_rows)

# %% prose task-standardise


# %% code exercise-standardise
def standardised(x):
    return ...


check("tables-standardise", standardised)

# %% prose task-sort


# %% code exercise-sort
def sorted_rows(x):
    return ...


check("tables-sort", sorted_rows)

# %% prose task-nearest


# %% code exercise-nearest
def classify(train, labels, test):
    return ...


check("tables-nearest", classify)

# %% prose summary
