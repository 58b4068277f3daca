"""python -m tests.viz.gallery: redraws the images in docs/pictures.md from the calls written there."""

import re
from pathlib import Path

import tensorkit

DOCS = Path(__file__).parents[2] / "docs"


def pictures():
    tensorkit.set_language("en")
    tensorkit.cuda.simulate()
    x = tensorkit.arange(6).view(2, 3)
    with tensorkit.tf.Graph().as_default():
        y = tensorkit.tf.compat.v1.placeholder("float32", [None, 3], "p") * 2 + 1
    scope = {name: getattr(tensorkit, name) for name in dir(tensorkit)}
    scope |= {"torch": tensorkit, "x": x, "y": y, "image": tensorkit.arange(16.0).view(1, 4, 4)}
    w = tensorkit.tensor([1.0, -2.0, 3.0], requires_grad=True)
    out = (w * x).relu()
    scope |= {"w": w, "out": out, "loss": out.sum()}
    for call, path in re.findall(
        r"^\| `(.*?)` \|.*\((images/\w+\.svg)\)", (DOCS / "pictures.md").read_text(encoding="utf-8"), re.M
    ):
        yield DOCS / path, eval(call, scope)


if __name__ == "__main__":
    for path, picture in pictures():
        picture.save(path)
