"""Each solution is changed in one place: a bound, an axis, a sign, an operation. The checker must notice."""

import ast
import copy
import re

from .test_exercises import STARTERS, each_exercise, run_cell

SWAPS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add, ast.Div],
    ast.Div: [ast.FloorDiv, ast.Mult],
    ast.FloorDiv: [ast.Mod],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.Gt: [ast.GtE, ast.Lt, ast.NotEq],
    ast.Lt: [ast.LtE, ast.Gt, ast.NotEq],
    ast.NotEq: [ast.Eq, ast.Gt],
    ast.LtE: [ast.Lt, ast.Gt],
    ast.Eq: [ast.NotEq, ast.GtE],
}
RELATIVES = [
    "sum mean amax amin",
    "min max",
    "argmax argmin",
    "round floor ceil trunc",
    "zeros ones",
    "ones_like zeros_like",
    "MaxPool1d AvgPool1d",
    "MaxPool2d AvgPool2d",
    "long int float",
]
# Changed, and still right for every input that the wording allows.
STILL_RIGHT = {
    "creation-zeros": r"-torch.zeros",
    "dtypes-average": r"\.float\(\) \+ b|\+ b.float",  # one float is enough
    "indexing-chessboard": r"-torch.zeros",
    "indexing-frame": r"-torch.zeros",
    "strides-diagonal": r"shape\[-?1\]",
    "masks-assign": r"x <= 0",
    "broadcasting-table": r"-torch.arange",
    "pooling-size": r"// 3 \+ 1",  # the same number
    "pooling-matrix": r"\[-1\]",
    "pooling-range": r"\[-1\]",
    "devices-loop": r"-torch.zeros",
    "photo-darken": r"clamp\(0, 25[46]\)",
    "photo-stretch": r"permute\(2, 0, 1\)(.int..|.long..)?$",
    "attention-causal": r"softmax\(dim=1\)",
    "gradients-slope": r"-x.clone|x.requires",  # the gradient is even
    "gradients-step": r"w = start.requires_grad_|return w - 0.1",
    "build-flat": r"slots = \[(-?1\]|first - i)|len.slots. - 2",  # only the gaps count, and the last is like the first
    "gradients-fit": r"^-w.grad.zero_",
    "tensorflow-assign": r"^-v.assign",
    "tensorflow-session": r"-tf.compat.v1.placeholder",
}


def variants_of(node):
    match node:
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value) | float(value)):
            yield from (ast.Constant(each) for each in (value + 1, value - 1))
        case ast.UnaryOp():
            yield node.operand
        case ast.BinOp(left, op, right):
            yield from (ast.BinOp(left, other(), right) for other in SWAPS.get(type(op), []))
            yield from (left, right)
        case ast.AugAssign(target, op, value):
            yield from (ast.AugAssign(target, other(), value) for other in SWAPS[type(op)])
        case ast.Compare(left, [op], [right]):
            yield from (ast.Compare(left, [other()], [right]) for other in SWAPS[type(op)])
            for step, op_after in ((ast.Add, ast.GtE), (ast.Sub, ast.LtE)):  # the same, for whole numbers
                if isinstance(op, ast.Gt if step is ast.Add else ast.Lt):
                    yield ast.Compare(left, [op_after()], [ast.BinOp(right, step(), ast.Constant(1))])
        case ast.Attribute(owner, name):
            for family in map(str.split, RELATIVES):
                yield from (ast.Attribute(owner, each) for each in family if name in family and each != name)
        case ast.Call(ast.Attribute(owner)):
            yield owner
            yield ast.UnaryOp(ast.USub(), node)


def mutants(code):
    tree = ast.parse(code)
    for node in ast.walk(tree):
        for variant in variants_of(node):
            yield ast.unparse(copy.deepcopy(tree, {id(node): variant}))


def passes(code):
    try:
        return bool(run_cell(code))
    except (AttributeError, TypeError, ValueError, RuntimeError):  # before it even reached `check`
        return False


@each_exercise
def test_every_wrong_mutant_fails(exercise):
    text, call = exercise.solution_text(), STARTERS[exercise.id].splitlines()[-1]
    survivors = [each for each in mutants(text) if passes(f"{each}\n{call}")]
    changed = {
        line.strip() for each in survivors for line in each.splitlines() if line not in text.splitlines()
    }
    assert [line for line in changed if not re.search(STILL_RIGHT.get(exercise.id, "^$"), line)] == []
