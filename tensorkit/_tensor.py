"""The `Tensor` class: `TensorBase`, with the operations bound to it as methods."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

from . import creation, dtypes, formats, legacy, printing, random
from .base import TensorBase, assemble, require_tensor
from .errors import no_attribute
from .ops import (
    arithmetic,
    bridge,
    comparison,
    composite,
    convert,
    copies,
    draws,
    elementwise,
    indexing,
    lines,
    masks,
    ordering,
    picking,
    products,
    reduction,
    selection,
    splitting,
    views,
    write,
)
from .ops.core import as_method
from .ops.write import in_place


class Tensor(TensorBase):
    """A grid of numbers with any number of dimensions, all of one dtype.

    To make one from values, use `torch.tensor`. `Tensor(2, 3)` reads its integers as a shape,
    and leaves the elements uninitialised.
    """

    __module__ = "tensorkit"

    def __new__(cls, *args: Any, device: creation.Place = None) -> Tensor:
        is_alias = len(args) == 1 and isinstance(args[0], Tensor)
        made: Tensor = args[0].detach() if is_alias else legacy.construct(args, dtypes.default, device)
        made.__class__ = cls
        return made

    def __reduce__(self) -> tuple[Any, ...]:
        return assemble, (self._storage, self._layout, self._dtype)

    if not TYPE_CHECKING:  # so that type checkers still report a misspelt name

        def __getattr__(self, name):  # noqa: ANN001, ANN204
            # matplotlib knows PyTorch's tensors by their class, and would take ours for a list of rows.
            if name == "to_numpy" and sys._getframe(1).f_globals.get("__package__") == "matplotlib":
                return self.numpy
            raise no_attribute("Tensor", name, "'Tensor' object")

    @property
    def data(self) -> Tensor:
        """A view of the whole tensor, like `detach()`."""
        return self.detach()

    @data.setter
    def data(self, other: Tensor) -> None:
        self._become(require_tensor(other, "data"))

    # tensorkit has no autograd, so these always have the values that PyTorch starts with.
    grad = grad_fn = property(lambda _: None, doc="Always None: tensorkit has no autograd.")
    requires_grad = property(
        lambda _: False,
        lambda _, wanted: creation.check_options(requires_grad=wanted),
        doc="Always False: tensorkit has no autograd.",
    )
    is_leaf = property(lambda _: True, doc="Always True: tensorkit has no autograd.")
    layout = property(lambda _: formats.strided, doc="Always `torch.strided`: a storage read with strides.")
    itemsize = property(TensorBase.element_size)
    nelement = TensorBase.numel
    ndimension = TensorBase.dim
    T = property(views.reversed_dims)
    mT = property(views.matrix_transpose)
    real = property(views.real, lambda x, value: indexing.setitem(views.real(x), ..., value))
    imag = property(views.imag, lambda x, value: indexing.setitem(views.imag(x), ..., value))

    add, add_ = arithmetic.add, in_place(arithmetic.add)
    sub = subtract = arithmetic.sub
    sub_ = subtract_ = in_place(arithmetic.sub)
    mul = multiply = arithmetic.mul
    mul_ = multiply_ = in_place(arithmetic.mul)
    div = divide = true_divide = arithmetic.div
    div_ = divide_ = true_divide_ = in_place(arithmetic.div)
    floor_divide, floor_divide_ = arithmetic.floor_divide, in_place(arithmetic.floor_divide)
    remainder, remainder_ = arithmetic.remainder, in_place(arithmetic.remainder)
    fmod, fmod_ = arithmetic.fmod, in_place(arithmetic.fmod)
    pow, pow_ = arithmetic.pow, in_place(arithmetic.pow)
    square, square_ = arithmetic.square, in_place(arithmetic.square)

    sqrt, sqrt_ = elementwise.sqrt, in_place(elementwise.sqrt)
    rsqrt, rsqrt_ = elementwise.rsqrt, in_place(elementwise.rsqrt)
    reciprocal, reciprocal_ = elementwise.reciprocal, in_place(elementwise.reciprocal)
    exp, exp_ = elementwise.exp, in_place(elementwise.exp)
    exp2, exp2_ = elementwise.exp2, in_place(elementwise.exp2)
    expm1, expm1_ = elementwise.expm1, in_place(elementwise.expm1)
    log, log_ = elementwise.log, in_place(elementwise.log)
    log2, log2_ = elementwise.log2, in_place(elementwise.log2)
    log10, log10_ = elementwise.log10, in_place(elementwise.log10)
    log1p, log1p_ = elementwise.log1p, in_place(elementwise.log1p)
    sin, sin_ = elementwise.sin, in_place(elementwise.sin)
    cos, cos_ = elementwise.cos, in_place(elementwise.cos)
    tan, tan_ = elementwise.tan, in_place(elementwise.tan)
    asin = arcsin = elementwise.asin
    asin_ = arcsin_ = in_place(elementwise.asin)
    acos = arccos = elementwise.acos
    acos_ = arccos_ = in_place(elementwise.acos)
    atan = arctan = elementwise.atan
    atan_ = arctan_ = in_place(elementwise.atan)
    sinh, sinh_ = elementwise.sinh, in_place(elementwise.sinh)
    cosh, cosh_ = elementwise.cosh, in_place(elementwise.cosh)
    tanh, tanh_ = elementwise.tanh, in_place(elementwise.tanh)
    asinh = arcsinh = elementwise.asinh
    asinh_ = arcsinh_ = in_place(elementwise.asinh)
    acosh = arccosh = elementwise.acosh
    acosh_ = arccosh_ = in_place(elementwise.acosh)
    atanh = arctanh = elementwise.atanh
    atanh_ = arctanh_ = in_place(elementwise.atanh)
    sigmoid, sigmoid_ = elementwise.sigmoid, in_place(elementwise.sigmoid)
    deg2rad, deg2rad_ = elementwise.deg2rad, in_place(elementwise.deg2rad)
    rad2deg, rad2deg_ = elementwise.rad2deg, in_place(elementwise.rad2deg)
    neg = negative = elementwise.neg
    neg_ = negative_ = in_place(elementwise.neg)
    abs = absolute = elementwise.abs
    abs_ = absolute_ = in_place(elementwise.abs)
    sign, sign_ = elementwise.sign, in_place(elementwise.sign)
    relu, relu_ = elementwise.relu, in_place(elementwise.relu)
    floor, floor_ = elementwise.floor, in_place(elementwise.floor)
    ceil, ceil_ = elementwise.ceil, in_place(elementwise.ceil)
    trunc = fix = elementwise.trunc
    trunc_ = fix_ = in_place(elementwise.trunc)
    frac, frac_ = elementwise.frac, in_place(elementwise.frac)
    round, round_ = elementwise.round, in_place(elementwise.round)

    eq, eq_ = comparison.eq, in_place(comparison.eq)
    ne = not_equal = comparison.ne
    ne_ = not_equal_ = in_place(comparison.ne)
    lt = less = comparison.lt
    lt_ = less_ = in_place(comparison.lt)
    le = less_equal = comparison.le
    le_ = less_equal_ = in_place(comparison.le)
    gt = greater = comparison.gt
    gt_ = greater_ = in_place(comparison.gt)
    ge = greater_equal = comparison.ge
    ge_ = greater_equal_ = in_place(comparison.ge)
    logical_and, logical_and_ = comparison.logical_and, in_place(comparison.logical_and)
    logical_or, logical_or_ = comparison.logical_or, in_place(comparison.logical_or)
    logical_xor, logical_xor_ = comparison.logical_xor, in_place(comparison.logical_xor)
    logical_not, logical_not_ = comparison.logical_not, in_place(comparison.logical_not)
    bitwise_and, bitwise_and_ = comparison.bitwise_and, in_place(comparison.bitwise_and)
    bitwise_or, bitwise_or_ = comparison.bitwise_or, in_place(comparison.bitwise_or)
    bitwise_xor, bitwise_xor_ = comparison.bitwise_xor, in_place(comparison.bitwise_xor)
    bitwise_not, bitwise_not_ = comparison.bitwise_not, in_place(comparison.bitwise_not)
    bitwise_left_shift, bitwise_left_shift_ = (
        comparison.bitwise_left_shift,
        in_place(comparison.bitwise_left_shift),
    )
    bitwise_right_shift, bitwise_right_shift_ = (
        comparison.bitwise_right_shift,
        in_place(comparison.bitwise_right_shift),
    )
    atan2 = arctan2 = comparison.atan2
    atan2_ = arctan2_ = in_place(comparison.atan2)
    clamp = clip = comparison.clamp
    clamp_ = clip_ = in_place(comparison.clamp)

    isnan = comparison.isnan
    isinf = comparison.isinf
    isfinite = comparison.isfinite
    maximum = comparison.maximum
    minimum = comparison.minimum
    isclose = comparison.isclose
    allclose = comparison.allclose
    equal = comparison.equal

    reshape = views.reshape
    flatten = views.flatten
    ravel = views.ravel
    unflatten = views.unflatten
    squeeze = views.squeeze
    unsqueeze = views.unsqueeze
    permute = views.permute
    transpose = swapdims = views.transpose
    swapaxes = views.swapaxes
    t = views.t
    movedim = moveaxis = views.movedim
    broadcast_to = views.broadcast_to
    diagonal = views.diagonal
    as_strided = views.as_strided

    select = splitting.select
    narrow = splitting.narrow
    unbind = splitting.unbind
    split = splitting.split
    chunk = splitting.chunk
    tensor_split = splitting.tensor_split

    tile = copies.tile
    repeat_interleave = copies.repeat_interleave
    flip = copies.flip
    fliplr = copies.fliplr
    flipud = copies.flipud
    roll = copies.roll
    tril = copies.tril
    triu = copies.triu
    diag = copies.diag

    index_select = selection.index_select
    take = selection.take
    gather = selection.gather
    scatter = selection.scatter
    scatter_add = selection.scatter_add
    masked_fill = masks.masked_fill
    masked_select = masks.masked_select
    nonzero = masks.nonzero
    argwhere = masks.argwhere

    index_put = picking.index_put
    index_put_ = picking.index_put_

    sum = reduction.sum
    prod = reduction.prod
    mean = reduction.mean
    var = reduction.var
    std = reduction.std
    amax = reduction.amax
    amin = reduction.amin
    any = reduction.any
    all = reduction.all
    count_nonzero = reduction.count_nonzero
    norm = reduction.norm
    cumsum = lines.cumsum
    cumprod = lines.cumprod
    softmax = lines.softmax

    max = ordering.max
    min = ordering.min
    argmax = ordering.argmax
    argmin = ordering.argmin
    median = ordering.median
    sort = ordering.sort
    argsort = ordering.argsort
    topk = ordering.topk
    unique = ordering.unique

    matmul = products.matmul
    mm = products.mm
    mv = products.mv
    bmm = products.bmm
    dot = products.dot
    outer = ger = products.outer
    cross = products.cross
    trace = products.trace

    clone = convert.clone
    detach = convert.detach

    hsplit = composite.hsplit
    vsplit = composite.vsplit
    rot90 = composite.rot90
    addmm = composite.addmm

    view = views.view
    view_as = views.view_as
    reshape_as = views.reshape_as
    expand = views.expand
    expand_as = views.expand_as
    unfold = views.unfold
    repeat = copies.repeat
    t_ = views.relayout(views.t)
    transpose_ = views.relayout(views.transpose)
    squeeze_ = views.relayout(views.squeeze)
    unsqueeze_ = views.relayout(views.unsqueeze)
    swapaxes_ = views.relayout(views.swapaxes)
    as_strided_ = views.relayout(views.as_strided)

    copy_ = write.copy_
    fill_ = write.fill_
    zero_ = write.zero_
    resize_ = write.resize_
    resize_as_ = write.resize_as_
    masked_fill_ = masks.masked_fill_
    scatter_ = selection.scatter_
    scatter_add_ = selection.scatter_add_
    tril_ = in_place(copies.tril)
    triu_ = in_place(copies.triu)
    cumsum_ = in_place(lines.cumsum)
    cumprod_ = in_place(lines.cumprod)
    uniform_ = draws.uniform_
    normal_ = draws.normal_
    random_ = draws.random_
    bernoulli = random.bernoulli
    bernoulli_ = draws.bernoulli_

    new = legacy.new
    new_tensor = creation.inheriting(creation.tensor)
    new_empty = creation.inheriting(creation.empty)
    new_zeros = creation.inheriting(creation.zeros)
    new_ones = creation.inheriting(creation.ones)
    new_full = creation.inheriting(creation.full)

    item = bridge.item
    tolist = bridge.tolist
    numpy = bridge.numpy
    storage = legacy.storage
    untyped_storage = legacy.untyped_storage

    def where(self, condition: Tensor, other: Any) -> Tensor:
        """This tensor's elements where `condition` is true, and `other`'s elsewhere."""
        chosen: Tensor = masks.where(condition, self, other)
        return chosen

    __add__, __radd__, __iadd__ = bridge.operators(arithmetic.add)
    __sub__, __rsub__, __isub__ = bridge.operators(arithmetic.sub)
    __mul__, __rmul__, __imul__ = bridge.operators(arithmetic.mul)
    __truediv__, __itruediv__ = bridge.operators(arithmetic.div)[::2]
    __rtruediv__ = bridge.divide_into
    __floordiv__, __rfloordiv__, __ifloordiv__ = bridge.operators(arithmetic.floor_divide)
    __mod__, __rmod__, __imod__ = bridge.operators(arithmetic.remainder)
    __pow__, __rpow__, __ipow__ = bridge.operators(arithmetic.pow)
    __and__, __rand__, __iand__ = bridge.operators(comparison.bitwise_and)
    __or__, __ror__, __ior__ = bridge.operators(comparison.bitwise_or)
    __xor__, __rxor__, __ixor__ = bridge.operators(comparison.bitwise_xor)
    __lshift__, __rlshift__, __ilshift__ = bridge.operators(comparison.bitwise_left_shift)
    __rshift__, __rrshift__, __irshift__ = bridge.operators(comparison.bitwise_right_shift)
    __matmul__ = bridge.operator(products.matmul)
    __eq__ = bridge.equals
    __ne__ = bridge.operator(comparison.ne)  # type: ignore[assignment]
    __lt__ = bridge.operator(comparison.lt)
    __le__ = bridge.operator(comparison.le)
    __gt__ = bridge.operator(comparison.gt)
    __ge__ = bridge.operator(comparison.ge)
    __neg__ = elementwise.neg
    __pos__ = elementwise.positive
    __abs__ = elementwise.abs
    __invert__ = bridge.invert
    __hash__ = object.__hash__

    __getitem__ = indexing.getitem
    __setitem__ = indexing.setitem
    __delitem__ = indexing.delitem
    __len__ = bridge.length
    __iter__ = bridge.iterate
    __reversed__ = bridge.reverse
    __contains__ = bridge.contains
    __bool__ = bridge.to_bool
    __int__ = bridge.converter(int)
    __float__ = bridge.converter(float)
    __complex__ = bridge.converter(complex)
    __index__ = bridge.to_index
    __repr__ = printing.to_text
    __format__ = bridge.to_format
    __array__ = bridge.to_array
    __array_wrap__ = bridge.from_array
    __array_priority__ = 1000  # so that `np.float32(2) * x` is left to the tensor
    __dlpack__ = bridge.to_dlpack
    __dlpack_device__ = bridge.dlpack_device

    to = convert.to
    cpu = convert.cpu
    cuda = convert.cuda
    contiguous = convert.contiguous
    type = legacy.type_
    type_as = convert.type_as
    bool = convert.caster("bool", dtypes.bool_)
    byte = convert.caster("byte", dtypes.uint8)
    char = convert.caster("char", dtypes.int8)
    short = convert.caster("short", dtypes.int16)
    int = convert.caster("int", dtypes.int32)
    long = convert.caster("long", dtypes.int64)
    half = convert.caster("half", dtypes.float16)
    bfloat16 = convert.caster("bfloat16", dtypes.bfloat16)
    float = convert.caster("float", dtypes.float32)
    double = convert.caster("double", dtypes.float64)
    cfloat = convert.caster("cfloat", dtypes.complex64)
    cdouble = convert.caster("cdouble", dtypes.complex128)


TensorBase._tensor_class = Tensor
for _name, _function in list(vars(Tensor).items()):
    if not _name.startswith("__"):
        setattr(Tensor, _name, as_method(_function))
