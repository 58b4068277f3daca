"""More ways to ask a tensor about itself. The basic ones are in `core/tensor.py`."""

from __future__ import annotations

from ..core.dispatch import FUNCTIONS, attribute, method
from ..core.tensor import Tensor
from ..quirks import formats
from . import views  # noqa: F401  (it declares `detach`, `real` and `imag`)


@method
def dim(input: Tensor) -> int:
    """The number of dimensions."""
    return len(input._layout.shape)


@method
def is_contiguous(input: Tensor, *, memory_format: formats.memory_format = formats.contiguous_format) -> bool:
    """Whether the elements lie in the storage row by row, with no gaps."""
    return formats.has_format(input._layout, memory_format)


@method
def is_floating_point(input: Tensor) -> bool:
    """Whether the dtype is float16, bfloat16, float32 or float64."""
    return input._dtype.is_floating_point


@method
def is_complex(input: Tensor) -> bool:
    """Whether the dtype is complex64 or complex128."""
    return input._dtype.is_complex


@method
def get_device(input: Tensor) -> int:
    """The index of the GPU that holds the storage, or -1 for the CPU."""
    return -1 if input.device.index is None else input.device.index


@attribute
def is_cpu(x: Tensor) -> bool:
    """Whether the storage is in the host's memory."""
    return not x.is_cuda


@attribute
def nbytes(x: Tensor) -> int:
    """The bytes that the elements would fill: `numel() * element_size()`."""
    return x.numel() * x._dtype.itemsize


@attribute
def T(x: Tensor) -> Tensor:
    """A view with the dimensions in reverse order. For a matrix, it is the transpose."""
    return x.permute(tuple(range(x.ndim)[::-1]))


@attribute
def mT(x: Tensor) -> Tensor:
    """A view with the last two dimensions swapped."""
    if x.ndim == 1:
        raise RuntimeError("tensor.mT is only supported on matrices or batches of matrices. Got 1-D tensor.")
    return x.transpose(-2, -1) if x.ndim else x


for _name, _member in {
    "ndimension": dim,
    "nelement": Tensor.numel,
    "itemsize": property(Tensor.element_size),
    "layout": property(lambda _: formats.strided, doc="Always `torch.strided`: a storage read with strides."),
    "real": property(FUNCTIONS["real"], lambda x, value: x.real.__setitem__(..., value)),
    "imag": property(FUNCTIONS["imag"], lambda x, value: x.imag.__setitem__(..., value)),
}.items():
    setattr(Tensor, _name, _member)
