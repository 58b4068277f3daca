"""Random lines of tensor code. Each is written to suit `x`, and is sometimes wrong on purpose."""

import math

DTYPES = [
    "bool",
    "uint8",
    "int8",
    "int16",
    "int32",
    "int64",
    "float16",
    "bfloat16",
    "float32",
    "float64",
    "complex64",
    "complex128",
]
UNARY = [
    "neg",
    "abs",
    "sign",
    "reciprocal",
    "square",
    "sqrt",
    "exp",
    "log",
    "log2",
    "log10",
    "log1p",
    "sin",
    "cos",
    "atan",
    "asin",
    "acos",
    "tanh",
    "sigmoid",
    "relu",
    "round",
    "floor",
    "ceil",
    "trunc",
    "frac",
    "isnan",
    "isinf",
    "isfinite",
    "logical_not",
    "bitwise_not",
]
OPERATORS = ["+", "-", "*", "/", "//", "%", "**", "&", "|", "^", "==", "!=", "<", "<=", ">", ">="]


class Writer:
    def __init__(self, random):
        self.random = random
        self.shape, self.dtype = (), "float32"

    def pick(self, *options):
        return self.random.choice(options)

    def chance(self, one_in):
        return self.random.randrange(one_in) == one_in - 1

    def flag(self):
        return self.chance(2)

    def between(self, low, high):
        return self.random.randint(low, max(low, high))

    def any_dtype(self):
        return self.pick(*DTYPES, *["float32", "int64"] * 3)

    def any_shape(self, ndim=None):
        ndim = self.pick(2, 1, 3, 2, 3, 4, 0, 5) if ndim is None else ndim
        return tuple(0 if self.chance(30) else self.pick(2, 3, 1, 4, 2, 3, 5) for _ in range(ndim))

    def dim(self):
        return len(self.shape) + 1 if self.chance(40) else self.between(-len(self.shape), len(self.shape) - 1)

    def size(self, dim):
        return self.shape[dim] if -len(self.shape) <= dim < len(self.shape) else 1

    def order(self, ndim):
        return self.random.sample(range(ndim), ndim)

    def number(self):
        return self.pick(2, 3, -1, 0, 0.5, -1.5, 2.0, True, 300, 0.1)

    def tensor(self, shape, dtype=None):
        """A tensor with a random layout, and values that need no seed."""
        dtype = dtype or (self.any_dtype() if self.chance(3) else self.dtype)
        order = self.order(len(shape)) if self.chance(3) else list(range(len(shape)))
        numbers = f"((torch.arange({math.prod(shape)}, device=device) * {self.pick(7, 5, 3)} + 2) % 11 - 3)"
        numbers += " * (0.5 + 0.25j)" if "complex" in dtype else " / 4" if "float" in dtype else ""
        stored = tuple(shape[each] for each in order)
        return f"({numbers}).to(torch.{dtype}).view({stored}).permute({[order.index(d) for d in range(len(shape))]})"

    def partner_shape(self, shape=None):
        shape = self.shape if shape is None else shape
        if self.chance(25):
            return self.any_shape()
        return tuple(1 if self.chance(4) else size for size in shape[self.pick(0, 0, 1, len(shape)) :])

    def operand(self):
        return f"({self.number()})" if self.chance(3) else self.tensor(self.partner_shape())

    def positions(self, shape, size, *, negative=False):
        limit = size + self.chance(25)
        numbers = f"(torch.arange({math.prod(shape)}, device=device) + {self.between(0, 3)}) % {limit or 1}"
        return f"({numbers} - {size * (negative and self.chance(3))}).view({shape})"

    def index(self, *, basic=False):
        parts, dim, count = [], 0, self.between(1, 3)
        while dim < len(self.shape) + self.chance(30) and not (parts and self.chance(4)):
            size, kind = self.size(dim), self.between(0, 5 if basic else 10)
            bound = lambda size=size: self.pick("", "", self.between(-size - 1, size + 1))  # noqa: E731
            if kind == 0:
                parts.append(self.between(-size, size - 1 + self.chance(20)))
            elif kind <= 3:
                parts.append(self.pick(":", f"{bound()}:{bound()}:{self.pick('', '', 2, 3)}"))
            elif kind == 4:
                parts.append("None")
                continue
            elif kind == 5:
                if "..." not in parts and self.flag():
                    parts.append("...")
                    dim = max(dim, len(self.shape) - 1)
                continue
            elif kind == 6:
                parts.append([(each + count) % (size or 1) for each in range(count)])
            elif kind == 7:
                parts.append(self.positions(self.pick((count,), (2, 1), (), (1, count)), size, negative=True))
            elif kind <= 9:
                covered = self.shape[dim : dim + self.between(1, 2)]
                parts.append(f"{self.tensor(covered, 'int64')} > 0")
                dim += len(covered) - 1
            else:
                parts.append(self.pick(True, True, False))
                continue
            dim += 1
        return ", ".join(map(str, parts)) or "..."

    def same_count_shape(self):
        sizes, count = [], math.prod(self.shape)
        for _ in range(self.between(0, 3)):
            sizes.append(self.pick(*[n for n in range(1, 9) if count % n == 0]))
            count //= sizes[-1]
        sizes.insert(self.between(0, len(sizes)), self.pick(count, -1) if not self.chance(25) else 7)
        return tuple(sizes)

    def view(self):
        d, e, n = self.dim(), self.dim(), self.between
        wider = (*[2] * n(0, 1), *(self.pick(-1, 3) if size == 1 else size for size in self.shape))
        return self.pick(
            lambda: f"x[{self.index(basic=True)}]",
            lambda: f"x[{self.index(basic=True)}]",
            lambda: f"x.permute({self.order(len(self.shape))})",
            lambda: f"x.{self.pick('view', 'reshape')}({self.same_count_shape()})",
            lambda: f"x.{self.pick('transpose', 'movedim', 'flatten')}({d}, {e})",
            lambda: f"x.{self.pick('squeeze', 'unsqueeze', 'unbind')}({d})",
            lambda: (
                f"x.{self.pick('t()', 'mT', 'squeeze()', 'flatten()', 'real', 'imag', 'detach()', 'ravel()')}"
            ),
            lambda: f"x.expand({wider})",
            lambda: f"x.narrow({d}, {n(-1, 1)}, {n(0, self.size(d))})",
            lambda: f"x.select({d}, {n(-1, 1)})",
            lambda: f"x.diagonal({n(-2, 2)}, {d}, {e})",
            lambda: f"x.unfold({d}, {n(0, self.size(d))}, {n(1, 2)})",
            lambda: f"x.unflatten({d}, {self.pick((1, -1), (2, -1), (-1, 1))})",
            lambda: f"x.{self.pick('split', 'chunk', 'tensor_split')}({n(1, 4)}, {d})",
        )()

    def copy(self):
        d, n = self.dim(), self.between
        layout = self.pick("preserve_format", "contiguous_format", "channels_last")
        return self.pick(
            lambda: (
                f"x.{self.pick('clone()', 'contiguous()', 'fliplr()', 'flipud()', 'diag()', 'nonzero()')}"
            ),
            lambda: f"x.to(torch.{self.pick('bool', *DTYPES[6:])})",
            lambda: f"x.{self.pick('clone', 'to')}(memory_format=torch.{layout})",
            lambda: f"torch.{self.pick('zeros_like', 'ones_like')}(x)",
            lambda: f"torch.{self.pick('cat', 'stack')}([x, {self.pick('x', self.tensor(self.shape))}], {d})",
            lambda: f"torch.{self.pick('hstack', 'vstack', 'dstack', 'column_stack')}([x, x])",
            lambda: (
                f"x.{self.pick('repeat', 'tile')}({tuple(n(0, 2) or n(0, 2) for _ in range(len(self.shape) + n(-1, 1)))})"
            ),
            lambda: f"x.repeat_interleave({n(0, 2)}, {self.pick(d, None)})",
            lambda: f"x.flip({d})",
            lambda: f"x.roll({n(-3, 3)}{self.pick('', f', {d}')})",
            lambda: f"x.{self.pick('tril', 'triu')}({n(-2, 2)})",
        )()

    def selection(self):
        d = self.dim()
        mask = f"{self.tensor(self.partner_shape(), 'int64')} > 0"
        at = self.positions(tuple(self.between(1, size) for size in self.shape), self.size(d))
        return self.pick(
            lambda: f"x[{self.index()}]",
            lambda: f"x[{self.index()}]",
            lambda: f"x[{self.index()}]",
            lambda: f"x.index_select({d}, {self.positions((self.between(0, 3),), self.size(d))})",
            lambda: f"x.gather({d}, {at})",
            lambda: f"x.scatter({d}, {at}, {self.number()})",
            lambda: f"x.scatter_add({d}, {at}, {self.tensor(self.shape, self.dtype)})",
            lambda: f"x.masked_fill({mask}, {self.number()})",
            lambda: f"x.masked_select({mask})",
            lambda: f"torch.where({mask}, x, {self.operand()})",
        )()

    def elementwise(self):
        other = self.tensor(self.partner_shape())
        return self.pick(
            lambda: f"x.{self.pick(*UNARY)}()",
            lambda: f"x {self.pick(*OPERATORS)} {self.operand()}",
            lambda: f"{self.operand()} {self.pick(*OPERATORS)} x",
            lambda: f"x.{self.pick('add', 'sub')}({self.operand()}, alpha={self.pick(2, 0.5)})",
            lambda: f"x.div({self.operand()}, rounding_mode={self.pick('trunc', 'floor')!r})",
            lambda: (
                f"x.{self.pick('maximum', 'minimum', 'fmod', 'logical_and', 'logical_xor', 'isclose', 'atan2')}({other})"
            ),
            lambda: f"x.clamp({self.pick(None, 0, -0.5)}, {self.pick(None, 2, 1.5)})",
            lambda: f"x.clamp({self.pick('min', 'max')}={other})",
        )()

    def write(self):
        own = f"x[{self.index(basic=True)}]"
        return self.pick(
            lambda: f"x[{self.index()}] = {self.number()}",
            lambda: f"key = np.s_[{self.index()}]; x[key] = x[key] + x[key]",
            lambda: (
                f"x[{self.index()}] = {self.tensor(self.pick((), (1,), (1, 1), self.shape[-1:]), self.dtype)}"
            ),
            lambda: f"x {self.pick(*OPERATORS[:10])}= {self.operand()}",
            lambda: f"x.{self.pick(*UNARY[:22])}_()",
            lambda: f"x.fill_({self.number()})",
            lambda: f"x.copy_({self.tensor(self.partner_shape(), self.pick(self.dtype, 'int64', 'bool'))})",
            lambda: f"x.{self.pick('copy_', 'add_')}({own})",
            lambda: f"x[{self.index(basic=True)}] = {own}",
            lambda: f"x.{self.pick('t_()', 'squeeze_()', 'unsqueeze_(0)', 'zero_()', 'clamp_(0, 1)')}",
        )()

    def reduction(self):
        d, keep = self.dim(), self.flag()
        dims = self.pick(d, d, tuple(self.order(len(self.shape))[:2]))
        return self.pick(
            lambda: (
                f"x.{self.pick(*['sum', 'prod', 'mean', 'std', 'var', 'min', 'max', 'argmin', 'argmax', 'any', 'all', 'count_nonzero', 'norm', 'unique', 'median'])}()"
            ),
            lambda: (
                f"x.{self.pick(*['sum', 'mean', 'std', 'var', 'amin', 'amax', 'any', 'all'])}(dim={dims}, keepdim={keep})"
            ),
            lambda: f"x.{self.pick('prod', 'argmin', 'argmax', 'min', 'max')}({d}, {keep})",
            lambda: f"x.median({d}, {keep}).values",
            lambda: f"x.norm({self.pick(1, 2, 3)}, {dims}, {keep})",
            lambda: f"x.{self.pick('cumsum', 'softmax', 'count_nonzero')}({d})",
            lambda: f"x.sort(dim={d}, descending={keep}, stable=True)",
            lambda: f"x.topk({self.between(0, 3)}, {d}, {keep}).values",
        )()

    def product(self):
        inner, outer = self.size(-1) + self.chance(20), self.between(1, 3)
        right = self.pick(
            (inner,), (inner, outer), (*self.partner_shape(self.shape[:-2]), inner, outer), (2, inner, outer)
        )
        other = self.tensor(right, self.any_dtype() if self.chance(20) else self.dtype)
        return self.pick(
            lambda: f"x @ {other}",
            lambda: f"x @ {other}",
            lambda: f"torch.{self.pick('mm', 'mv', 'bmm', 'dot', 'outer')}(x, {other})",
        )()

    def pool(self):
        dims = min(3, max(1, len(self.shape) - self.between(1, 2)))

        def sizes(low, high):
            return (
                self.between(low, high)
                if self.flag()
                else tuple(self.between(low, high) for _ in range(dims))
            )

        common = f"x, {sizes(1, 3)}, {self.pick(None, sizes(1, 3))}, {self.pick(0, sizes(0, 1))}, ceil_mode={self.flag()}"
        divisor = f", divisor_override={self.pick(None, None, 3)}" * (dims > 1)
        return self.pick(
            lambda: (
                f"F.max_pool{dims}d({common}, dilation={self.pick(1, sizes(1, 2))}, "
                f"return_indices={self.flag()})"
            ),
            lambda: f"F.avg_pool{dims}d({common}, count_include_pad={self.flag()}{divisor})",
            lambda: f"F.adaptive_max_pool{dims}d(x, {sizes(1, 4)})",
            lambda: f"F.adaptive_avg_pool{dims}d(x, {sizes(1, 4)})",
        )()

    def start(self):
        self.dtype = self.any_dtype()
        return self.tensor(self.any_shape(), self.dtype)

    def line(self, x):
        self.shape, self.dtype = tuple(x.shape), str(x.dtype).removeprefix("torch.")
        kinds = [self.view] * 3 + [self.elementwise, self.write, self.selection] * 2
        return self.pick(*kinds, self.copy, self.reduction, self.product, self.pool)()
