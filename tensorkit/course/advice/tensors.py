"""Errors about shapes, indices, dtypes and devices. Each pattern fits both tensorkit's message and PyTorch's."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable

from ...adapter import is_any_tensor
from ...autograd import notes
from ...i18n import N_, _
from .failure import Failure, Rule, quoted, saying


def _negative_step(failure: Failure) -> str | None:
    if "step must be greater than zero" not in failure.message or not isinstance(failure.node, ast.Subscript):
        return None
    key = failure.node.slice
    items = [each for each in getattr(key, "elts", [key]) if failure.value(each) is not None]
    for axis, item in enumerate(items):
        if isinstance(item, ast.Slice) and isinstance(item.step, ast.UnaryOp):
            is_after_dots = any(failure.value(each) is ... for each in items[:axis])
            message = _(
                "The step of a slice must be 1 or more. To reverse this axis, use `{code}.flip({axis})`."
            )
            return message.format(code=quoted(failure.node.value), axis=axis - len(items) * is_after_dots)
    return None


def _in_place_dtype(failure: Failure) -> str | None:
    if "can't be cast to the desired output type" not in failure.message:
        return None
    node = failure.node
    if not isinstance(node, ast.AugAssign):
        return _("A method that ends in `_` can't change the dtype. Leave out the `_`, and keep the result.")
    code = f"{quoted(node.target)} = {quoted(ast.BinOp(node.target, node.op, node.value))}"
    if not isinstance(node.target, ast.Name):
        return _(
            "This operation doesn't work with this dtype. Convert first, for example with x.float() or x.long()."
        )
    return _("An in-place operation can't change the dtype. Make a new tensor instead: `{code}`").format(
        code=code
    )


def _is_power(failure: Failure) -> bool:
    return isinstance(getattr(failure.node, "op", None), ast.BitXor)


def _lacks_parentheses(failure: Failure) -> bool:
    """`x > 1 & x < 4` is read as `x > (1 & x) < 4`."""
    chains = [each for each in ast.walk(failure.tree) if isinstance(each, ast.Compare)]
    return any(
        failure.node in (chain, part) and isinstance(getattr(part, "op", None), ast.BitAnd | ast.BitOr)
        for chain in chains
        for part in (chain.left, *chain.comparators)
    )


def _is_assignment(failure: Failure) -> bool:
    return isinstance(getattr(failure.node, "ctx", None), ast.Store)


def _makes_a_tensor(failure: Failure) -> bool:
    return bool(re.match(r"torch\.(tensor|Tensor|as_tensor)\(", quoted(failure.node)))


def _calls(pattern: str) -> Callable[[Failure], object]:
    return lambda failure: re.search(pattern, quoted(getattr(failure.node, "func", None)))


def _is_on_an_array(failure: Failure) -> bool:
    owner = failure.value(getattr(getattr(failure.node, "func", None), "value", None))
    return hasattr(owner, "flags") and not is_any_tensor(owner)


_AMBIGUOUS = r"Boolean value of Tensor with more|truth value of an array with more"
_ONE_VALUE = r"cannot be converted to Scalar|only one element tensors can be|unsupported format string passed to Tensor|only integer tensors of a single"
RULES: list[Rule] = [
    _negative_step,
    _in_place_dtype,
    # Conditions
    saying(
        rf"bitwise_(and|or)|{_AMBIGUOUS}",
        N_(
            "Python does `&` and `|` before comparisons. Put each comparison in parentheses: `(x > 1) & (x < 4)`"
        ),
        _lacks_parentheses,
    ),
    saying(
        r"bitwise_xor|for \^", N_("In Python, `^` is not a power. Write `**`, as in `x ** 2`."), _is_power
    ),
    saying(
        _AMBIGUOUS,
        N_(
            "Python needs one true or false here, but the tensor has many. In place of `and`, `or`, `not` or `1 < x < 4`, use `&`, `|` and `~`: `(x > 1) & (x < 4)`. For one answer, add `.all()` or `.any()`."
        ),
    ),
    saying(
        r"`-` operator,? .*bool tensor",
        N_("A mask can't be subtracted or negated. To invert it, write `~mask`."),
    ),
    saying(
        r"only supports boolean masks|condition to be a boolean|expected BoolTensor|only implemented on integer and Boolean",
        N_("A mask must have the dtype `bool`. Make it with a comparison, such as `x > 0`."),
    ),
    saying(
        r"shape of the mask (?P<mask>\[.*?\]).*indexed tensor (?P<shape>\[.*?\])",
        N_(
            "The mask has the shape {mask}, but the tensor has the shape {shape}. A mask must match the axes that it picks from. To pick columns, write `x[:, mask]`."
        ),
    ),
    # Making tensors
    saying(
        r"expected sequence of length (?P<first>\d+) at dim \d+ \(got (?P<second>\d+)\)",
        N_("All the lists at the same depth must have the same length. Lengths here: {first}, {second}"),
    ),
    saying(
        r"too many dimensions 'str'|invalid data type 'str'|must be real number, not str|numpy\.(str_|object_)",
        N_(
            "A tensor holds only numbers, not text. Remove the quotation marks, or convert with `float(...)`."
        ),
    ),
    saying(
        r"only one element tensors can be",
        N_("To make one tensor from several tensors, use `torch.stack([...])` or `torch.cat([...])`."),
        _makes_a_tensor,
    ),
    saying(
        r"not a sequence|must be real number, not list|Could not infer dtype of",
        N_(
            "`torch.tensor` needs numbers in lists, with every number at the same depth. Check the square brackets."
        ),
    ),
    saying(
        r"expected np.ndarray",
        N_("`from_numpy` takes only a NumPy array. For anything else, use `torch.tensor(...)`."),
    ),
    saying(
        r"stride in the given numpy array is negative",
        N_("This array was reversed, and a tensor can't step backwards. Copy the array first: `a.copy()`"),
    ),
    saying(
        r"Type must be a sub-type of ndarray|Cannot interpret '.*' as a data type",
        N_(
            "This is a NumPy array, and its methods differ from a tensor's. Make a tensor first: `torch.from_numpy(a)`"
        ),
        _is_on_an_array,
    ),
    saying(
        r"inconsistent with step sign",
        N_("To count downwards, give a negative step: `torch.arange(10, 0, -1)`"),
    ),
    saying(
        r"'from' to be less than 'to'",
        N_("The lower bound comes first, and it must be less than the upper bound."),
    ),
    saying(
        r"negative dimension|size must be non-negative",
        N_("A size can't be negative. Only `view`, `reshape` and `expand` take -1."),
    ),
    saying(
        r"can't allocate memory|MemoryError|size calculation overflowed",
        N_("This tensor is too large for the memory. Use smaller sizes."),
    ),
    saying(
        r"step must be nonzero",
        N_("The step of `arange` can't be 0. For `n` values, start from `torch.arange(n)`, and multiply."),
    ),
    # Dtypes
    saying(
        r"could not infer output dtype|only support floating point|should be either floating point or complex",
        N_(
            "The result may not be a whole number, so this needs floats. Convert first, and use the result: `x.float().mean()`"
        ),
    ),
    saying(
        r"(to|must) have the same dtype|expected scalar type|to have same dtype|did not match (Float|Long|Double|Int)|source and destination dtypes match",
        N_("Both tensors must have the same dtype here. Convert one first: `b = b.to(a.dtype)`"),
    ),
    saying(
        r"cannot be converted to type (?P<dtype>[\w:]+?)(_t)? without overflow",
        N_("A value doesn't fit in the dtype `{dtype}`. Use a larger dtype, or a smaller value."),
    ),
    saying(
        r"not implemented for '(Byte|Char|Short|Int|Long|Bool)'",
        N_("This works only with floats. Use the dtype `torch.float32`, or convert with `x.float()`."),
        lambda failure: not re.search("bitwise|shift|argm|topk|median", failure.message),
    ),
    saying(
        r"not implemented for '",
        N_(
            "This operation doesn't work with this dtype. Convert first, for example with x.float() or x.long()."
        ),
    ),
    saying(
        r"negative integer powers|complex dtype can require gradients",
        N_("This works only with floats. Use the dtype `torch.float32`, or convert with `x.float()`."),
    ),
    saying(
        r"(attribute|property) 'dtype' of",
        N_("A tensor's dtype can't be set. Make a new tensor: `x = x.to(torch.float32)`"),
    ),
    saying(
        r"(attribute|property) 'shape' of|Size' object does not support item assignment",
        N_("A tensor's shape can't be set. Make a new tensor: `x = x.reshape(3, 2)`"),
    ),
    saying(
        r"(attribute|property) 'device' of",
        N_("A tensor's device can't be set. Make a new tensor: `x = x.to(device)`"),
    ),
    # Indices
    saying(
        r"index (?P<index>-?\d+) is out of bounds for (dimension|axis) \d+ with size (?P<size>\d+)",
        N_(
            "There is no position {index} on this axis, whose size is {size}. Positions start at 0, so the last one is the size minus 1."
        ),
    ),
    saying(
        r"too many indices for (tensor of dimension|array: array is) (?P<count>\d+)",
        N_("There are more indices than axes. The number of axes here is {count}."),
    ),
    saying(
        r"invalid index of a 0-dim|len\(\) of a 0-d|iteration over a 0-d",
        N_(
            "This tensor is a single number, with no axes, so it has no parts. Use it as it is, or call `.item()`. To reduce only one axis, give `dim`."
        ),
    ),
    saying(
        r"tensors used as indices must be|only integers, slices.*(float|str)|Expected dtype int",
        N_(
            "An index must be an integer, not a float or text. Divide with `//`, or convert a tensor with `.long()`."
        ),
    ),
    saying(
        r"indexing tensors could not be broadcast",
        N_(
            "Two lists in an index are read in pairs, so they must have the same length. For a block, index twice: `x[rows][:, columns]`"
        ),
    ),
    saying(
        r"can't assign a (?P<type>[\w.]+) to a",
        N_("This needs a tensor, but it got a `{type}`. Make a tensor first, with `torch.tensor(...)`."),
    ),
    saying(
        r"expanded size of the tensor|number of sizes provided|value tensor of shape",
        N_(
            "The value on the right doesn't fit the part on the left. Give it the same shape, or use a single number."
        ),
        _is_assignment,
    ),
    # Shapes
    saying(
        r"is invalid for input of size (?P<count>\d+)",
        N_("A new shape must keep the number of elements. Multiplying its sizes must give {count}."),
    ),
    saying(
        r"only one dimension can be inferred", N_("Only one size can be -1. Write the others as numbers.")
    ),
    saying(
        r"view size is not compatible",
        N_(
            "The elements are not in order in memory, as after `t()` or `permute`, so `view` can't do this. Use `reshape`, which makes a copy."
        ),
    ),
    saying(
        r"Dimension out of range \(expected to be in range of \[(?P<first>-?\d+), (?P<last>\d+)",
        N_("Axes are numbered from 0. Here, use a number from {first} to {last}."),
    ),
    saying(
        r"^RuntimeError: permute|appears multiple times|repeated dim",
        N_(
            "`permute` takes the number of every axis, each exactly once, such as `x.permute(2, 0, 1)` for three axes."
        ),
        _calls("permute$"),
    ),
    saying(
        r"t\(\) expects a tensor with <= 2",
        N_("`t()` is only for matrices. With more axes, use `transpose(a, b)` or `permute`."),
    ),
    saying(
        r"expanded size of the tensor|number of sizes provided",
        N_("Only an axis of size 1 can be stretched. To repeat the others, use `repeat`."),
        _calls("expand|broadcast"),
    ),
    saying(
        r"repeat dims can not be smaller",
        N_("`repeat` takes one count for each axis. Write 1 for an axis that stays as it is."),
    ),
    saying(
        r"setStorage: sizes",
        N_("This layout goes past the end of the storage. Use smaller sizes or strides."),
    ),
    saying(
        r"Tensors must have same number of dimensions|zero-dimensional tensor.* cannot be concatenated",
        N_(
            "`cat` needs tensors with the same number of axes, and at least one axis. Add an axis with `unsqueeze`, or use `stack`."
        ),
    ),
    saying(
        r"Sizes of tensors must match except in dimension (?P<dim>\d+)",
        N_(
            "`cat` joins along axis {dim} here, so all the other sizes must be equal. Check the shapes, and `dim`."
        ),
    ),
    saying(
        r"stack expects each tensor to be equal size, but got (?P<first>\[.*?\]).*?(?P<second>\[.*?\])",
        N_("`stack` needs equal shapes, but it got {first} and {second}. Make them equal, or use `cat`."),
    ),
    saying(
        r"expects a non-empty|expected a non-empty list",
        N_("The list is empty. Put some tensors in it first."),
    ),
    saying(
        r"size of tensor a \((?P<a>\d+)\) must match the size of tensor b \((?P<b>\d+)\)",
        N_(
            "Shapes are compared from the right. Here {a} meets {b}, but two sizes must be equal, or one must be 1. To line a vector up with another axis, add an axis with `None` or `keepdim=True`."
        ),
    ),
    saying(
        r"output with shape (?P<first>\[.*?\]) doesn't match the broadcast shape (?P<second>\[.*?\])",
        N_(
            "An in-place operation can't change the shape from {first} to {second}. Make a new tensor instead, as in `x = x + y`."
        ),
    ),
    saying(
        r"shapes cannot be multiplied|size mismatch|inconsistent tensor size|Expected size for first two dimensions",
        N_(
            "In a matrix product, the last size on the left must equal the first size on the right: `(n, k) @ (k, m)`. You may need `.t()`."
        ),
    ),
    saying(
        r"\dD tensors expected|must be a matrix|vector \+ matrix|need to be at least 1D",
        N_(
            "This product needs tensors with another number of axes. `@` takes both vectors and matrices, and `*` works element by element."
        ),
    ),
    saying(
        r"single memory location",
        N_(
            "Some elements here share the same slot of the storage, so the result would depend on the order of the writes. Make a copy with clone() first."
        ),
    ),
    saying(r"selected index k out of range", N_("`k` can't be larger than the size of the axis.")),
    saying(
        r"Expected reduction dim",
        N_(
            "This tensor is empty, so it has no largest or smallest element. Check what made it: a mask may have picked nothing."
        ),
    ),
    saying(
        _ONE_VALUE,
        N_(
            "This needs one number, but the tensor has several elements. Pick one, or use `tolist()`. To calculate with all of them, use a function of `torch`."
        ),
    ),
    saying(
        r"Tensor doesn't define __round__",
        N_("Python's `round` needs a plain number. Write `round(x.item(), 2)`, or `x.round()` for a tensor."),
    ),
    # Pools and devices
    saying(
        r"\(batch mode\) tensor expected|Expected \dD or \dD|2D or 3D|Dimension specified as.* pool",
        N_(
            "A pool needs a channel axis before the axes that it pools, and may have a batch axis too. A 2d pool takes `(channels, height, width)`. To add an axis, write `x[None]`."
        ),
    ),
    saying(
        r"Output size is too small|Invalid computed output size",
        N_("The window is larger than the input. Use a smaller `kernel_size`, or a larger input."),
    ),
    saying(r"pad(ding)? should be .*half", N_("The padding can be at most half of `kernel_size`.")),
    saying(
        r"start of device string|Invalid device string", N_('The devices are called `"cpu"` and `"cuda"`.')
    ),
    saying(
        r"not compiled with CUDA|no NVIDIA driver|No CUDA GPUs",
        N_('No GPU can be used here. Use the device `"cpu"`.'),
        lambda failure: not hasattr(failure.error, "__notes__"),
    ),
    saying(
        r"to be on the same device",
        N_(
            "The tensors are on different devices. Move one of them, and keep the result: `y = y.to(x.device)`"
        ),
    ),
    saying(
        r"device type tensor to numpy",
        N_("NumPy can read only the CPU's memory. Move the tensor first: x.cpu().numpy()"),
    ),
    *(
        saying(pattern, message)
        for pattern, message in {
            "leaf Variable that requires grad": notes.LEAF_WRITE,
            "only for scalar outputs": notes.NOT_ONE_NUMBER,
            "graph a second time": notes.WALKED_TWICE,
            "modified by an inplace": notes.CHANGED_IN_PLACE,
            "does not have a grad_fn": notes.NOT_RECORDED,
        }.items()
    ),
    saying(
        r"numpy\(\) on Tensor that requires grad",
        N_("This tensor records gradients. Cut it off from them first: `x.detach().numpy()`"),
    ),
]
