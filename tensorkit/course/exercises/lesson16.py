"""The exercises of 16_attention."""

from typing import Any

import tensorkit as torch
from tensorkit import Tensor

from ...i18n import N_
from ..checking.exercise import Mistake, exercise
from .samples import awkward, floats, shuffled


def _later(scores: Tensor) -> Tensor:
    return torch.ones_like(scores).triu(1) == 1


def _three(*shape: int) -> tuple[Tensor, ...]:
    return tuple(torch.randn(3, *shape))


@exercise(
    "attention-shape",
    hints=[
        N_("After the transpose, the last two sizes of `k` are 16 and 12."),
        N_("`(10, 16) @ (16, 12)` is done once for each of the 8 × 4 matrices."),
    ],
    why=N_(
        "There is one score for each of the 10 queries with each of the 12 keys. The features are summed away."
    ),
    mistakes=[
        Mistake(
            "features",
            lambda: (8, 4, 10, 16),
            N_("The features are the inner size of the product, so they disappear."),
        )
    ],
)
def shape() -> tuple[int, ...]:
    return (8, 4, 10, 12)


@exercise(
    "attention-split",
    inputs=lambda: [(shuffled(1, 3, 4), 2), (awkward(2, 5, 6), 3), (awkward(3, 1, 5), 1)],
    hints=[
        N_("First cut the last axis in two: `(batch, tokens, heads, features)`."),
        N_("Then swap axes 1 and 2 with `transpose`."),
    ],
    why=N_(
        "`view` cuts the features and keeps the reading order. `transpose` then moves the heads in front of the tokens."
    ),
    mistakes=[
        Mistake(
            "view-only",
            lambda x, heads: x.view(len(x), heads, x.shape[1], -1),
            N_(
                "The shape is right, but the tokens are mixed up. `view` can't move an axis. Cut first, and then use `transpose`."
            ),
        )
    ],
)
def split_heads(x: Tensor, heads: int) -> Tensor:
    batch, tokens, _size = x.shape
    return x.view(batch, tokens, heads, -1).transpose(1, 2)


@exercise(
    "attention-merge",
    inputs=lambda: [shuffled(1, 2, 3, 2), awkward(2, 3, 5, 4), awkward(3, 1, 1, 5)],
    hints=[
        N_("First bring the heads next to the features, with `transpose(1, 2)`."),
        N_("Then merge the last two axes. Use `reshape` or `flatten`, because `view` fails here."),
    ],
    why=N_(
        "After the transpose, the heads of one token follow each other in reading order, so they can be merged."
    ),
    mistakes=[
        Mistake(
            "reshape-only",
            lambda x: x.reshape(len(x), x.shape[2], -1),
            N_("The shape is right, but each row mixes several tokens. Use `transpose` first."),
        )
    ],
)
def merge_heads(x: Tensor) -> Tensor:
    return x.transpose(1, 2).flatten(2)


@exercise(
    "attention-causal",
    inputs=lambda: [floats(3, 3) / 4, awkward(5, 5), torch.tensor([[0.0, 1.0], [0.0, 0.0]]), awkward(1, 1)],
    hints=[
        N_("Make a mask of the later tokens with `triu(1)`."),
        N_("Fill those scores with `-torch.inf`, and then take the softmax of each row."),
    ],
    why=N_(
        "`exp` of minus infinity is 0, so the hidden tokens get no weight, and the others still add up to 1."
    ),
    mistakes=[
        Mistake(
            "zero-score",
            lambda scores: scores.tril().softmax(-1),
            N_("A score of 0 still gets weight. Use `-torch.inf`."),
        ),
        Mistake(
            "masked-after",
            lambda scores: scores.softmax(-1).masked_fill(_later(scores), 0),
            N_("The rows no longer add up to 1. Hide the scores before the softmax, not after it."),
        ),
    ],
)
def causal_weights(scores: Tensor) -> Tensor:
    later = torch.ones_like(scores, dtype=torch.bool).triu(1)
    return scores.masked_fill(later, -torch.inf).softmax(dim=-1)


@exercise(
    "attention-whole",
    inputs=lambda: [_three(3, 2), _three(2, 5, 3), _three(2, 3, 4, 7), _three(1, 1)],
    hints=[
        N_("Count axes from the end, so that the axes in front don't matter: `transpose(-2, -1)`."),
        N_("Divide the scores by `q.shape[-1] ** 0.5`. Then take the softmax, and multiply by `v`."),
    ],
    why=N_(
        "Every step uses only the last two axes, so the same code serves one text, a batch, or a batch of heads."
    ),
    mistakes=[
        Mistake(
            "not-scaled",
            lambda q, k, v: (q @ k.mT).softmax(-1) @ v,
            N_("Divide the scores by the square root of the number of features."),
        ),
        Mistake(
            "wrong-dim",
            lambda q, k, v: (q @ k.mT / q.shape[-1] ** 0.5).softmax(-2) @ v,
            N_("Your columns add up to 1. Each row must, so use `dim=-1`."),
        ),
    ],
)
def attention(q: Tensor, k: Tensor, v: Tensor) -> Any:
    scores = q @ k.transpose(-2, -1) / q.shape[-1] ** 0.5
    weights = scores.softmax(dim=-1)
    return weights @ v
