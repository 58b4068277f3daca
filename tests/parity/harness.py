"""Running the same source on PyTorch and on tensorkit, and comparing all that a student could see."""

import ast
import contextlib
import io
import re
import warnings

import numpy as np

import tensorkit

TOLERANCES = {"float16": 4e-3, "bfloat16": 3e-2, "float64": 1e-9, "complex128": 1e-9}
LAST_DIGIT_OF_ZERO = {"float16": 1e-7, "bfloat16": 1e-38, "float64": 1e-320, "complex128": 1e-320}


def new_scope(library, **more):
    return {"torch": library, "nn": library.nn, "F": library.nn.functional, "np": np, **more}


class Outcome:
    """What running `source` gave: the value of its last line, its printed text, or its error."""

    def __init__(self, source, scope):
        self.value = self.error = None
        *statements, last = ast.parse(source).body
        if not isinstance(last, ast.Expr):
            statements, last = [*statements, last], ast.parse("None").body[0]
        printed = io.StringIO()
        with contextlib.redirect_stdout(printed), warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            try:
                exec(compile(ast.Module(statements, []), "<case>", "exec"), scope)
                self.value = eval(compile(ast.Expression(last.value), "<case>", "eval"), scope)
            except Exception as error:
                self.error = error
        self.printed = printed.getvalue().replace("tensorkit", "torch")
        self.numpy_warnings = [
            str(each.message) for each in caught if issubclass(each.category, RuntimeWarning)
        ]


def error_class(error):
    """PyTorch raises NotImplementedError, a kind of RuntimeError, for some dtypes and not for others."""
    kind = next(each for each in type(error).__mro__ if each.__module__ == "builtins")
    return RuntimeError if kind is NotImplementedError else kind


def assert_same_outcome(wanted, got, **options):
    if wanted.error or got.error:
        same = wanted.error and got.error and error_class(wanted.error) is error_class(got.error)
        assert same, f"PyTorch: {wanted.error!r:.200}; tensorkit: {got.error!r:.200}"
    assert got.printed == wanted.printed
    assert len(got.numpy_warnings) <= len(wanted.numpy_warnings), got.numpy_warnings
    assert_same(wanted.value, got.value, **options)


def as_array(x):
    """The values of either library's tensor, by way of plain Python numbers."""
    return np.array(x.tolist()).reshape(tuple(x.shape))


def without_device(text):
    return re.sub(r"\s+", " ", re.sub(r",\s*device='cuda:\d'", "", text))


def assert_same(wanted, got, *, values=True, strides=True, library=tensorkit, largest_term=0):
    if type(wanted).__name__ == "Tensor":
        assert isinstance(got, library.Tensor), f"not a tensor: {got!r}"
        assert (str(got.dtype), tuple(got.shape)) == (str(wanted.dtype), tuple(wanted.shape)), (
            "dtype or shape"
        )
        if strides:
            ours, theirs = ((x.stride(), x.storage_offset()) for x in (got, wanted))
            assert ours == theirs, f"strides and offset of {tuple(got.shape)}: {ours}, not {theirs}"
        if values:
            assert_same_values(wanted, got, largest_term)
    elif isinstance(wanted, np.ndarray):
        assert (type(got), got.dtype, got.shape) == (np.ndarray, wanted.dtype, wanted.shape)
        np.testing.assert_allclose(got, wanted, rtol=1e-5)
    elif isinstance(wanted, tuple | list):
        assert isinstance(got, tuple if isinstance(wanted, tuple) else list) and len(got) == len(wanted), (
            f"{got!r}"
        )
        assert (type(got).__name__ == "Size") == (type(wanted).__name__ == "Size")
        for theirs, ours in zip(wanted, got, strict=True):
            assert_same(
                theirs, ours, values=values, strides=strides, library=library, largest_term=largest_term
            )
    elif isinstance(wanted, float):
        assert type(got) is type(wanted), f"{got!r} is not {wanted!r}"
        np.testing.assert_allclose(got, wanted, rtol=1e-5)
    else:
        assert repr(got).replace("tensorkit", "torch") == repr(wanted), f"{got!r} is not {wanted!r}"


def assert_same_values(wanted, got, largest_term=0):
    """Each element is judged by its own size. Only a sum may also be off by its `largest_term`'s rounding."""
    theirs, ours = as_array(wanted), as_array(got)
    if theirs.dtype.kind in "fc":
        name = str(got.dtype).removeprefix("torch.")
        tolerance = TOLERANCES.get(name, 2e-5)
        floor = tolerance * largest_term + LAST_DIGIT_OF_ZERO.get(name, 1e-44)
        is_close = np.isclose(ours, theirs, tolerance, floor, equal_nan=True)
        if theirs.dtype.kind == "c":  # which part of a complex result overflows is not specified
            is_close |= ~np.isfinite(theirs) & ~np.isfinite(ours)
        assert is_close.all(), f"values {ours[~is_close][:4]}, not {theirs[~is_close][:4]}"
    else:
        assert (ours == theirs).all(), f"values {ours[ours != theirs][:4]}, not {theirs[ours != theirs][:4]}"
    if ours.tobytes() == theirs.tobytes():
        tidy = without_device if got.is_cuda and not wanted.is_cuda else str
        assert tidy(repr(got)) == tidy(repr(wanted)), f"text {got!r}, not {wanted!r}"
