# %% prose title

# %% code setup
import tensorkit as torch
from tensorkit import check, explain, hint, set_language, show, show_matmul, show_shape, solution

F = torch.nn.functional

set_language("en")

# %% prose tokens

# %% code scores
x = torch.tensor([[2.0, 0.0], [0.0, 2.0], [2.0, 1.0]])
show_matmul(x, x.t())

# %% prose softmax-question

# %% code softmax prediction
scores = x @ x.t()
weights = scores.softmax(dim=-1)
show_shape(weights=weights.round(decimals=2))

# %% prose mix-question answer

# %% code mix prediction
(weights @ x).round(decimals=2)

# %% prose mask-question answer

# %% code zero prediction
later = torch.ones(3, 3, dtype=torch.bool).triu(1)
scores.masked_fill(later, 0).softmax(dim=-1).round(decimals=2)

# %% prose infinity answer

# %% code masked
show_shape(later=later, weights=scores.masked_fill(later, -torch.inf).softmax(dim=-1).round(decimals=2))

# %% prose heads-question

# %% code wrong-heads prediction
t = torch.tensor([[10, 11, 12, 13], [20, 21, 22, 23], [30, 31, 32, 33]])
show(t=t, wrong=t.view(2, 3, 2))

# %% prose heads answer

# %% code right-heads
heads = t.view(3, 2, 2).transpose(0, 1)
show(t=t, heads=heads)

# %% prose merge-question

# %% code merge prediction
out = heads.contiguous()
explain("out.transpose(0, 1).reshape(3, 4)", out=out)

# %% prose whole answer

# %% code attention prediction
torch.manual_seed(0)
q, k, v = torch.randn(3, 8, 2, 5, 4)
scores = q @ k.transpose(-2, -1) / 4**0.5
result = scores.softmax(dim=-1) @ v
q.shape, scores.shape, result.shape

# %% prose einsum answer

# %% code same
by_letters = torch.einsum("bhif,bhjf->bhij", q, k) / 4**0.5
built_in = F.scaled_dot_product_attention(q, k, v)
torch.allclose(by_letters, scores, atol=1e-5), torch.allclose(built_in, result, atol=1e-5)

# %% prose task-shape

# %% code exercise-shape
answer = ...
check("attention-shape", answer)

# %% prose task-split


# %% code exercise-split
def split_heads(x, heads):
    return ...


check("attention-split", split_heads)

# %% prose task-merge


# %% code exercise-merge
def merge_heads(x):
    return ...


check("attention-merge", merge_heads)

# %% prose task-causal


# %% code exercise-causal
def causal_weights(scores):
    return ...


check("attention-causal", causal_weights)

# %% prose task-whole


# %% code exercise-whole
def attention(q, k, v):
    return ...


check("attention-whole", attention)

# %% prose summary
