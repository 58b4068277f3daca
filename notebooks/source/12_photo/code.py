# %% prose title

# %% code setup
import tensorkit as torch
from tensorkit import check, hint, load_photo, set_language, show_devices, show_photos, solution
from tensorkit.cuda import simulate, transfers

nn = torch.nn
set_language("en")

# %% prose load

# %% code loaded
cat = torch.from_numpy(load_photo("cat"))
print(cat.shape, cat.dtype)
show_photos(cat)

# %% prose channels

# %% code one-channel prediction
show_photos(red=cat[..., 0], green=cat[..., 1], blue=cat[..., 2])

# %% prose crop answer

# %% code cropped prediction
eye = cat[70:160, 40:130]
coarse = cat[::10, ::10]
mirrored = cat.flip(1)
show_photos(eye, coarse, mirrored)

# %% prose brighten answer

# %% code overflow prediction
astronaut = torch.from_numpy(load_photo("astronaut"))
wrapped = astronaut + 80
brighter = (astronaut.to(torch.int16) + 80).clamp(0, 255).to(torch.uint8)
show_photos(astronaut, wrapped, brighter)

# %% prose batch answer

# %% code stacked
coffee = torch.from_numpy(load_photo("coffee"))
batch = torch.stack([cat, astronaut, coffee])
batch.shape

# %% prose channels-first

# %% code scrambled prediction
reshaped = batch.reshape(3, 3, 299, 299)
permuted = batch.permute(0, 3, 1, 2)
show_photos(reshaped=reshaped[0, 0], permuted=permuted[0, 0])

# %% prose normalise answer

# %% code channel-means prediction
x = permuted / 255
mean = x.mean(dim=(0, 2, 3), keepdim=True)
print(mean.shape)
print(mean.flatten())

# %% prose standardise answer

# %% code normalised
std = x.std(dim=(0, 2, 3), keepdim=True)
normalised = (x - mean) / std
normalised.std(dim=(0, 2, 3))

# %% prose half

# %% code half-sum prediction
print(x.half().sum())
print(x.half().sum(dtype=torch.float32).round())

# %% prose pool answer

# %% code pooled prediction
average = nn.AvgPool2d(8)(x)
maximum = nn.MaxPool2d(8)(x)
show_photos(average=average[2].permute(1, 2, 0), maximum=maximum[2].permute(1, 2, 0))

# %% prose move answer

# %% code moved prediction
simulate()
transfers.clear()
scaled_first = (permuted / 255).to("cuda")
moved_first = permuted.to("cuda") / 255
show_devices(batch, scaled_first, moved_first)

# %% prose exercises answer


# %% code exercise-left-half
def left_half(photo):
    return ...


check("photo-left-half", left_half)

# %% prose task-darken


# %% code exercise-darken
def darken(photo):
    return ...


check("photo-darken", darken)

# %% prose task-grey


# %% code exercise-grey
def grey(photo):
    return ...


check("photo-grey", grey)

# %% prose task-centre


# %% code exercise-centre
def centre(batch):
    return ...


check("photo-centre", centre)

# %% prose task-prepare


# %% code exercise-prepare
def prepare(photo):
    return ...


check("photo-prepare", prepare)

# %% prose task-stretch


# %% code exercise-stretch
def stretch(photo):
    return ...


check("photo-stretch", stretch)

# %% prose summary
