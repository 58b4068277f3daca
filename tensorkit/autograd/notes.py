"""What to do about the usual mistakes. The course gives the same advice for PyTorch's own errors."""

from ..i18n import N_

WALKED_TWICE = N_(
    "`backward` has already used this graph. Calculate the result again, and then call `backward`."
)
NOT_RECORDED = N_(
    "Nothing was recorded for this tensor. Make its inputs with `requires_grad=True`, and calculate "
    "it outside `no_grad`, without `detach` or `item`."
)
NOT_ONE_NUMBER = N_("`backward` starts from one number. Reduce the tensor first, as in `y.sum().backward()`.")
CHANGED_IN_PLACE = N_(
    "`backward` needs an old value of a tensor that was changed in place. Write `y = y + 1` in place "
    "of `y += 1`, and update weights only after `backward`."
)
LEAF_WRITE = N_(
    "This tensor collects a gradient, so a write to it can't be recorded. To update it, write inside "
    "`with torch.no_grad():`."
)
