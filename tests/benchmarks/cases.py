"""What is timed. Each case is (tensor code, the quickest plain NumPy that we know for it).

x and y are floating-point matrices, half is x in float16, n holds integers, and mask holds bools.
rows and columns are indices into them.
"""

ANY_SIZE = {
    "element-wise": [
        ("x + y", "x + y"),
        ("torch.add(x, y)", "x + y"),
        ("x.mul(y)", "x * y"),
        ("torch.mul(x, 2.5)", "x * 2.5"),
        ("1 - x", "1 - x"),
        ("x.t() - y.t()", "x.T - y.T"),
        ("x / x[0]", "x / x[0]"),
        ("x ** 2", "x * x"),
        ("x % 0.3", "x % 0.3"),
        ("torch.add(x, y, alpha=2)", "x + 2 * y"),
        ("half * half", "half * half"),
        ("n + x", "np.add(n, x, dtype=x.dtype)"),
        ("n // 3", "n // 3"),
        ("y.add_(x)", "np.add(y, x, out=y)"),
        ("x.exp()", "np.exp(x)"),
        ("torch.sigmoid(x)", "1 / (1 + np.exp(-x))"),
        ("F.relu(x)", "np.maximum(x, 0)"),
        ("x > 0.5", "x > 0.5"),
        ("mask.logical_and(mask)", "mask & mask"),
        ("~mask", "~mask"),
        ("x.clamp(0.2, 0.8)", "x.clip(0.2, 0.8)"),
        ("torch.where(mask, x, y)", "np.where(mask, x, y)"),
    ],
    "reductions": [
        ("x.sum()", "x.sum()"),
        ("torch.sum(x, 0)", "x.sum(0)"),
        ("x.mean(dim=1)", "x.mean(1)"),
        ("n.sum()", "n.sum()"),
        ("x.std()", "x.std(ddof=1)"),
        ("x.norm()", "np.linalg.norm(x)"),
        ("x[:, ::2].sum()", "x[:, ::2].sum()"),
        ("x.median()", "np.median(x)"),
        ("n.unique()", "np.unique(n)"),
        ("x.max()", "x.max()"),
        ("x.max(1)", "np.take_along_axis(x, x.argmax(1, keepdims=True), 1)"),
        ("x.argmax()", "x.argmax()"),
        ("x.cumsum(1)", "x.cumsum(1)"),
        ("x.softmax(1)", "(e := np.exp(x - x.max(1, keepdims=True))) / e.sum(1, keepdims=True)"),
        ("x.sort()", "np.take_along_axis(x, x.argsort(kind='stable'), 1)"),
        ("torch.topk(x, 2)", "np.take_along_axis(x, x.argpartition(-2)[:, -2:], 1)"),
    ],
    "products": [
        ("x.t() @ y", "x.T @ y"),
        ("torch.einsum('ij,ik->jk', x, y)", "x.T @ y"),
        ("torch.matmul(x, y[0])", "x @ y[0]"),
    ],
    "copies": [
        ("x.clone()", "x.copy('K')"),
        ("x.t().contiguous()", "np.ascontiguousarray(x.T)"),
        ("x.double()", "x.astype('d', copy=False)"),
        ("n.to(torch.float32)", "n.astype('f')"),
        ("x.half()", "x.astype('e')"),
        ("torch.cat([x, y])", "np.concatenate([x, y])"),
        ("torch.stack([x, y])", "np.array([x, y])"),
        ("x.flip(1)", "x[:, ::-1].copy('K')"),
        ("x.repeat(2, 1)", "np.tile(x, (2, 1))"),
    ],
    "indexing": [
        ("x[mask]", "x[mask]"),
        ("x[rows]", "x[rows]"),
        ("x.gather(1, columns)", "np.take_along_axis(x, columns, 1)"),
        ("mask.nonzero()", "np.argwhere(mask)"),
        ("y[1:] = 3", "y[1:] = 3"),
        ("y[mask] = 0", "np.putmask(y, mask, 0)"),
    ],
    "creation": [
        ("torch.zeros(shape)", "np.empty(shape, 'f').fill(0)"),
        ("torch.ones_like(x)", "np.ones_like(x)"),
        ("torch.rand(shape)", "random.random(shape, 'f')"),
        ("torch.randn(shape)", "random.standard_normal(shape, 'f')"),
        ("torch.randint(10, shape)", "random.integers(10, size=shape)"),
        ("torch.linspace(0, 1, count)", "np.linspace(0, 1, count, dtype='f')"),
        ("torch.arange(count)", "np.arange(count)"),
    ],
}
VIEWS = [
    ("x[1]", "x[1]"),
    ("x[1:, ::2]", "x[1:, ::2]"),
    ("x.t()", "x.T"),
    ("torch.transpose(x, 0, 1)", "x.swapaxes(0, 1)"),
    ("x.permute(1, 0)", "x.transpose(1, 0)"),
    ("x.view(-1)", "x.reshape(-1)"),
    ("x.reshape(1, -1)", "x.reshape(1, -1)"),
    ("x.flatten()", "x.ravel()"),
    ("x.unsqueeze(0)", "x[None]"),
    ("x.squeeze()", "x.squeeze()"),
    ("x.expand(2, -1, -1)", "np.broadcast_to(x, (2, *shape))"),
    ("x.chunk(2)", "np.array_split(x, 2)"),
]
SMALL_ONLY = {
    "views": VIEWS,
    "Python": [
        ("x.shape", "x.shape"),
        ("x.stride()", "x.strides"),
        ("x[0, 0].item()", "x[0, 0].item()"),
        ("x[[2, 0]]", "x[[2, 0]]"),
        ("x.tolist()", "x.tolist()"),
        ("torch.from_numpy(array)", "array.view()"),
        ("x.numpy()", "x.view()"),
        ("torch.tensor([[1, 2], [3, 4]])", "np.array([[1, 2], [3, 4]])"),
        ("repr(x)", "repr(x)"),
        ("repr(n)", "repr(n)"),
    ],
    "pooling": [
        ("F.max_pool1d(x, 2)", "np.maximum(x[:, :-1:2], x[:, 1::2])"),
        ("F.avg_pool2d(x[None], 2, 1)", "(x[1:, 1:] + x[1:, :-1] + x[:-1, 1:] + x[:-1, :-1]) / 4"),
    ],
}

# (shape, floating-point dtype, integer dtype, whether the matrices are stored column by column)
SMALL_INPUTS = [((3, 4), "float32", "int64", False), ((7, 5), "float64", "int32", True)]
LARGE_INPUTS = [
    ((1531, 1877), "float32", "int64", False),
    ((997, 2203), "float64", "int32", True),
    ((100_003, 67), "float32", "uint8", False),
]

# On 3000 x 4. Where each turn has a new shape or setting, each needs a new plan.
LOOPS = [
    "for i in range(3000): x[i, 1] = i",
    "for i in range(3000): x[i].sum()",
    "for i in range(3000): x[i : i + 2, 1:3].max()",
    "for i in range(3000): x.narrow(0, i, 1)",
    "for i in range(3000): rows[:i] * 2",
    "for i in range(3000): torch.zeros(i)",
]
# NumPy has no quick loop for these.
HARD = ["x.prod(1)", "x.prod(0)", "y.scatter_add_(1, columns, x)", "torch.randperm(count)"]

POOLS = [
    ((32, 3, 224, 224), "F.max_pool2d(x, 2)"),
    ((32, 3, 224, 224), "F.avg_pool2d(x, 2)"),
    ((7, 19, 113, 97), "F.max_pool2d(x, 3, 2, 1)"),
    ((7, 19, 113, 97), "F.avg_pool2d(x, 3, 1, 1)"),
    ((7, 19, 113, 97), "F.max_pool2d(x, 2, return_indices=True)"),
    ((16, 256, 14, 14), "F.adaptive_avg_pool2d(x, 1)"),
    ((5, 11, 101, 77), "F.adaptive_max_pool2d(x, 7)"),
    ((16, 13, 16001), "F.max_pool1d(x, 4)"),
    ((16, 13, 16001), "F.avg_pool1d(x, 5, 2)"),
    ((3, 5, 41, 63, 59), "F.max_pool3d(x, 2)"),
    ((3, 5, 41, 63, 59), "F.avg_pool3d(x, 3, 2, 1)"),
    ((9, 3, 299, 299), "torch.nn.AdaptiveAvgPool2d(128)(x)"),
    ((64, 64, 28, 28), "torch.nn.MaxPool2d(3, 2, ceil_mode=True)(x)"),
    ((9, 150, 151, 24), "F.max_pool2d(x.permute(0, 3, 1, 2), 2)"),
]
