# %% prose title

# %% code setup
import tensorkit as torch
from tensorkit import check, hint, load_photo, practice, set_language, show_photos, show_pool, solution

nn = torch.nn
set_language("en")

# %% prose first-pool

# %% code max prediction
signal = torch.tensor([[1.0, 5.0, 2.0, 8.0, 3.0, 4.0]])
pool = nn.MaxPool1d(2)
pool(signal)

# %% prose step-through answer

# %% code max-picture prediction
show_pool(pool, signal)

# %% prose stride answer

# %% code stride-one
show_pool(nn.MaxPool1d(2, stride=1), signal)

# %% prose average

# %% code avg prediction
nn.AvgPool1d(2)(signal)

# %% prose compare answer

# %% code wave
import matplotlib.pyplot as plt

torch.manual_seed(0)
wave = torch.sin(torch.linspace(0, 12, 200)) + 0.2 * torch.randn(200)
wave[85] = 3
figure, plots = plt.subplots(1, 3, figsize=(8, 2.2), sharey=True, layout="constrained")
plots[0].plot(wave)
plots[0].set_title("wave")
plots[1].plot(nn.MaxPool1d(10)(wave[None])[0], marker=".")
plots[1].set_title("MaxPool1d(10)")
plots[2].plot(nn.AvgPool1d(10)(wave[None])[0], marker=".")
plots[2].set_title("AvgPool1d(10)")
plt.show()

# %% prose edges

# %% code leftover prediction
odd = torch.tensor([[1.0, 5.0, 2.0, 8.0, 3.0, 4.0, 9.0]])
nn.MaxPool1d(2)(odd)

# %% prose padding answer

# %% code padding-picture
show_pool(nn.MaxPool1d(2, padding=1), odd)

# %% prose formula

# %% code size prediction
nn.MaxPool1d(5, stride=3, padding=1)(torch.zeros(1, 100)).shape

# %% prose images answer

# %% code no-channel raises-exception
image = torch.tensor(
    [
        [1.0, 3.0, 2.0, 0.0],
        [4.0, 2.0, 1.0, 1.0],
        [0.0, 1.0, 9.0, 5.0],
        [2.0, 6.0, 7.0, 8.0],
    ]
)
nn.MaxPool2d(2)(image)

# %% prose channel-axis

# %% code image-picture prediction
grey = image[None]
show_pool(nn.MaxPool2d(2), grey)

# %% prose photo answer

# %% code photo-pooled
cat = torch.from_numpy(load_photo("cat"))[None, :, :, 1] / 255
show_photos(cat=cat[0], maximum=nn.MaxPool2d(10)(cat)[0], average=nn.AvgPool2d(10)(cat)[0])

# %% prose batch answer

# %% code batch-shapes
batch = torch.zeros(8, 3, 64, 48)
print(nn.MaxPool2d(2)(batch).shape)
print(nn.functional.max_pool2d(batch, 2).shape)
print(nn.AdaptiveAvgPool2d(1)(batch).shape)

# %% prose exercises

# %% code exercise-by-hand
answer = ...
check("pooling-by-hand", answer)

# %% prose task-size

# %% code exercise-size
answer = ...
check("pooling-size", answer)

# %% prose task-smooth


# %% code exercise-smooth
def smooth(x):
    return ...


check("pooling-smooth", smooth)

# %% prose task-matrix


# %% code exercise-matrix
def shrink(x):
    return ...


check("pooling-matrix", shrink)

# %% prose task-same-size


# %% code exercise-same-size
def local_peak(x):
    return ...


check("pooling-same-size", local_peak)

# %% prose task-range


# %% code exercise-range
def contrast(x):
    return ...


check("pooling-range", contrast)

# %% prose summary
