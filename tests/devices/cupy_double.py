"""A stand-in for CuPy, with two GPUs, that computes with NumPy but keeps CuPy's differences.

Where CuPy would silently give a wrong answer, so does this, or it fails an assertion.
"""

import contextlib
import ctypes
import inspect
import math
import sys
from types import SimpleNamespace

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from tensorkit.core import devices

CAPACITY = 2**30
state = SimpleNamespace(current=0, downloads=0, synchronised=0, guard_copies=0)


class OutOfMemoryError(MemoryError):
    __module__ = "cupy.cuda.memory"


class MemoryPointer:
    def __init__(self, owner, ptr, gpu):
        self.owner, self.ptr, self.gpu = owner, ptr, gpu

    def __add__(self, offset):
        assert self.ptr or not offset, "an offset from a null pointer"
        return MemoryPointer(self.owner, self.ptr + offset, self.gpu)


def _wrap(value, *, shuffle=False):
    if isinstance(value, tuple | list):
        return tuple(_wrap(each) for each in value)
    array = object.__new__(ndarray)
    array._host, array._gpu = np.asarray(value), state.current
    if shuffle and array._host.ndim > 1 and array._host.base is None:
        array._host = np.asfortranarray(array._host)  # CuPy doesn't promise NumPy's strides
    return array


def _unwrap(value):
    if isinstance(value, ndarray):
        if value._gpu != state.current:
            raise ValueError("The device where the array resides is different from the current device")
        return value._host
    if isinstance(value, np.ndarray):
        raise TypeError("Unsupported type <class 'numpy.ndarray'>")
    return type(value)(map(_unwrap, value)) if type(value) in (tuple, list) else value


def _wrapping_key(shape, key):
    """Index arrays wrap around instead of raising."""
    given = key if isinstance(key, tuple) else (key,)
    parts = tuple(
        each if isinstance(each, np.ndarray) else _unwrap(each) for each in given
    )  # CuPy uploads NumPy's
    if not any(isinstance(each, np.ndarray) and each.dtype.kind == "i" for each in parts):
        return parts
    pairs = zip(parts, shape, strict=False)
    return tuple(each % max(size, 1) if isinstance(each, np.ndarray) else each for each, size in pairs)


def _integer_power(a, b):
    return (
        np.power(a, np.abs(b)) * (np.asarray(b) >= 0) if np.result_type(a, b).kind == "i" else np.power(a, b)
    )


def _is_float(a, b):
    return np.result_type(a, b).kind == "f"


_UFUNCS_THAT_DIFFER = {
    "floor_divide": lambda a, b: np.floor(a / b) if _is_float(a, b) else a // b,
    "remainder": lambda a, b: a - np.floor(a / b) * b if _is_float(a, b) else a % b,
    "power": _integer_power,
    "fmod": lambda a, b: np.fmod(np.float64(a), np.float64(b)).astype(np.result_type(a, b)),
}


def _clip(a, low, high, out=None):
    """It compares, so a bound that is NaN has no effect."""
    result = np.where(a < low, low, a)
    result = result if high is None else np.where(result > high, high, result)
    return result if out is None else np.copyto(out, result) or out


def _any_nan(locate):
    def located(a, axis=None, **options):
        if a.dtype.kind != "f" or not a.ndim:
            return locate(a, axis, **options)
        from_end = np.flip(np.isnan(a), axis).argmax(axis, **options)
        last = (a.size if axis is None else a.shape[axis]) - 1 - from_end
        return np.where(np.isnan(a).any(axis, **options), last, locate(a, axis, **options))

    return located


def _sum(a, axis=None, dtype=None, **options):
    """A few threads each add in series, so float32 drifts."""
    if dtype is None and a.dtype == np.float32 and axis == (0,) and a.size:
        return a.cumsum(0)[-1:] if options.get("keepdims") else a.cumsum(0)[-1]
    return a.sum(axis, dtype, **options)


_THAT_DIFFER = {"clip": _clip, "argmax": _any_nan(np.argmax), "argmin": _any_nan(np.argmin), "sum": _sum}
# CuPy's functions that tensorkit may use, with the arguments that CuPy 14 gives them.
_FUNCTIONS = {
    "all": lambda a, axis=None, out=None, keepdims=False: 0,
    "any": lambda a, axis=None, out=None, keepdims=False: 0,
    "argmax": lambda a, axis=None: 0,
    "argmin": lambda a, axis=None: 0,
    "argsort": lambda a, axis=-1, kind=None: 0,
    "atleast_1d": lambda *arys: 0,
    "broadcast_to": lambda array, shape: 0,
    "clip": lambda a, a_min, a_max: 0,
    "empty_like": lambda prototype, dtype=None, shape=None: 0,
    "concatenate": lambda tup, axis=0, out=None: 0,
    "copyto": lambda dst, src, casting="same_kind", where=None: 0,
    "count_nonzero": lambda a, axis=None: 0,
    "cross": lambda a, b, axis=None: 0,
    "einsum": lambda *operands, optimize=False: 0,
    "expand_dims": lambda a, axis: 0,
    "flip": lambda a, axis=None: 0,
    "full_like": lambda a, fill_value, dtype=None, shape=None: 0,
    "ix_": lambda *args: 0,
    "nonzero": lambda a: 0,
    "repeat": lambda a, repeats, axis=None: 0,
    "stack": lambda tup, axis=0: 0,
    "take": lambda a, indices, axis=None: 0,
    "take_along_axis": lambda a, indices, axis: 0,
    "unique": lambda ar, return_index=False, return_inverse=False, return_counts=False, axis=None, *, equal_nan=True: (
        0
    ),
    "where": lambda condition, x, y: 0,
    **dict.fromkeys(["inv", "det", "slogdet", "eigh"], lambda a: 0),
    "solve": lambda a, b: 0,
    "svd": lambda a, full_matrices=True, compute_uv=True: 0,
    "pinv": lambda a, rcond=1e-15: 0,
}
_METHODS = [
    "all",
    "any",
    "argmax",
    "argmin",
    "argsort",
    "nonzero",
    "astype",
    "clip",
    "copy",
    "cumprod",
    "cumsum",
    "max",
    "mean",
    "min",
    "prod",
    "ravel",
    "reshape",
    "sum",
    "transpose",
    "view",
]


def _count_guard_copy(inputs, out):
    """CuPy copies an input that may overlap `out`, unless it is the same object."""
    arrays = [each for each in inputs if isinstance(each, ndarray) and out is not None and each is not out]
    state.guard_copies += any(np.may_share_memory(each._host, out._host) for each in arrays)


class ndarray(NDArrayOperatorsMixin):
    __array_priority__ = 100

    def __init__(self, shape, dtype, memptr, strides):
        start, stop = np.lib.array_utils.byte_bounds(memptr.owner)
        allocation = (ctypes.c_char * (stop - start)).from_address(start)
        allocation.owner = memptr.owner
        raw = np.frombuffer(allocation, np.uint8)
        try:
            self._host = np.ndarray(shape, dtype, raw, memptr.ptr - start, strides)
        except (TypeError, ValueError) as error:
            raise AssertionError("CuPy checks no bounds: this view would read other memory") from error
        self._gpu, self._keep_alive = memptr.gpu, memptr.owner

    @property
    def data(self):
        owner = getattr(self, "_keep_alive", self._host)
        return MemoryPointer(owner, self._host.ctypes.data if self.size else 0, self._gpu)

    @property
    def flags(self):
        return SimpleNamespace(c_contiguous=self._host.flags.c_contiguous)

    def __getattr__(self, name):
        if name in ("shape", "dtype", "ndim", "size", "nbytes", "itemsize", "strides"):
            return getattr(self._host, name)
        if name in ("real", "imag", "T"):
            return _wrap(getattr(_unwrap(self), name))
        if name not in _METHODS:
            raise AttributeError(name)

        def method(*args, **kwargs):
            assert not kwargs.keys() & {"where", "initial"}
            assert name != "argsort" or self.dtype.kind != "V", "CuPy can't sort bfloat16"
            options = {key: _unwrap(value) for key, value in kwargs.items()}
            _count_guard_copy([self], kwargs.get("out"))
            result = _THAT_DIFFER.get(name, getattr(np.ndarray, name))(
                _unwrap(self), *_unwrap(args), **options
            )
            return _wrap(result, shuffle=name in ("sum", "max", "cumsum"))

        return method

    def get(self):
        state.downloads += 1
        return self._host.copy(order="C")

    def tolist(self):
        return self._host.tolist()

    def __array__(self, *args, **kwargs):
        raise TypeError("Implicit conversion to a NumPy array is not allowed. Please use `.get()`")

    def __len__(self):
        return len(self._host)

    def __bool__(self):
        return bool(self._host)

    def __int__(self):
        return int(self._host)

    def __getitem__(self, key):
        key = _wrapping_key(self.shape, key)
        return _wrap(_unwrap(self)[key if any(each is ... for each in key) else (*key, ...)], shuffle=True)

    def __setitem__(self, key, value):
        if isinstance(value, np.ndarray):
            raise ValueError("non-scalar numpy.ndarray cannot be used for fill")
        target, source = _unwrap(self), _unwrap(value)
        is_itself = (
            isinstance(source, np.ndarray)
            and source.__array_interface__ == _unwrap(self[key]).__array_interface__
        )
        assert is_itself or not np.shares_memory(target, source), "CuPy doesn't guard overlapping copies"
        is_zero_fill = not isinstance(source, np.ndarray) and source == 0
        target[_wrapping_key(self.shape, key)] = (
            0 if is_zero_fill else source
        )  # its fill loses the sign of -0.0

    def __array_ufunc__(self, ufunc, method, *inputs, out=None, **options):
        if (
            method != "__call__"
            or options.keys() - {"dtype", "casting"}
            or any(isinstance(x, list) for x in inputs)
        ):
            raise TypeError(f"Wrong arguments to {ufunc.__name__}")
        arrays = _unwrap(inputs)
        kinds = {np.asarray(each).dtype.kind for each in arrays}
        if (ufunc.__name__.startswith("logical") and "c" in kinds) or (ufunc is np.matmul and "V" in kinds):
            raise TypeError(f"Wrong type of arguments for {ufunc.__name__}")
        result = _UFUNCS_THAT_DIFFER.get(ufunc.__name__, ufunc)(*arrays, **options)
        if out is None:
            return _wrap(result, shuffle=True)
        _count_guard_copy(inputs, out[0])
        np.copyto(_unwrap(out[0]), result)
        return out[0]

    def __array_function__(self, function, types, args, kwargs):
        inspect.signature(_FUNCTIONS[function.__name__]).bind(*args, **kwargs)
        if function in (np.argsort, np.unique) and args[0].dtype.kind == "V":
            raise TypeError("Sorting arrays with dtype bfloat16 is not supported")
        if function is np.unique and (args[4:5] or (kwargs.get("axis"),))[0] is not None:
            raise TypeError("CuPy refuses bool rows, and misorders int8 rows")
        if function is np.clip and not isinstance(args[0], ndarray):
            raise RecursionError("CuPy hands the call back to NumPy")
        function = _THAT_DIFFER.get(function.__name__, function)
        result = function(*_unwrap(args), **{name: _unwrap(value) for name, value in kwargs.items()})
        return None if result is None else _wrap(result, shuffle=True)


def empty(shape, dtype=float):
    if math.prod(shape) * np.dtype(dtype).itemsize > CAPACITY:
        raise OutOfMemoryError(
            f"Out of memory allocating {math.prod(shape) * np.dtype(dtype).itemsize:,} bytes"
        )
    return _wrap(np.empty(shape, dtype))


def zeros(size):
    return _wrap(np.zeros(size))


def arange(stop, dtype=None):
    return _wrap(np.arange(stop, dtype=dtype))


def asarray(values, dtype=None):
    if isinstance(values, ndarray):
        return values
    array = np.array(values, dtype)
    return _wrap(
        np.zeros_like(array) if not array.ndim and array == 0 else array
    )  # a lone number is filled in


def _add_at(array, key, values):
    if array.dtype.name not in ("int32", "float32", "float64", "uint32", "uint64"):
        raise TypeError("cupy.add.at only supports int32, float16, float32, float64, uint32, uint64")
    np.add.at(_unwrap(array), _wrapping_key(array.shape, key), _unwrap(values))


class Device:
    def __init__(self, index):
        self.id = index

    def use(self):
        state.current = self.id

    def synchronize(self):
        state.synchronised += 1


add = SimpleNamespace(at=_add_at)
cuda = SimpleNamespace(
    Device=Device,
    runtime=SimpleNamespace(
        getDeviceCount=lambda: 2, getDeviceProperties=lambda index: {"name": b"Double %d" % index}
    ),
)


@contextlib.contextmanager
def installed(module=sys.modules[__name__]):
    """Make `import cupy` give `module`."""
    real = sys.modules.pop("cupy", None)
    sys.modules["cupy"] = module
    devices.real_gpus.cache_clear()
    vars(state).update(current=0, downloads=0, synchronised=0, guard_copies=0)
    try:
        yield module
    finally:
        del sys.modules["cupy"]
        sys.modules.update({"cupy": real} if real else {})
        devices.real_gpus.cache_clear()
