"""Records what real TensorFlow does: pip install tensorflow-cpu && python tests/dialects/tensorflow_record.py"""

import ast
import contextlib
import io
import json
import re
from pathlib import Path

import numpy as np

HERE = Path(__file__).parent
RESULTS = HERE / "tensorflow_results.json"
LESSON = HERE.parents[1] / "notebooks" / "source" / "14_tensorflow" / "code.py"
_KEPT_ALIVE = []  # TensorFlow crashes if the code that built a graph has been freed
GIVEN = "c, f = tf.constant([[1, 2, 3], [4, 5, 6]]), tf.constant([0.5, 2.0])\n"


def cases():
    """(name, source, whether it runs in a graph)"""
    for block in re.split(r"^## ", (HERE / "tensorflow_cases.txt").read_text(encoding="utf-8"), flags=re.M)[
        1:
    ]:
        name, _, source = block.partition("\n")
        yield name, source, name.startswith("graph-")
    for line in (HERE / "tensorflow_lines.txt").read_text(encoding="utf-8").splitlines()[1:]:
        yield line, GIVEN + line.removeprefix("graph: "), line.startswith("graph: ")


def observe(source, scope):
    """The printed text and the repr of each value of the last line, or the class of the error."""
    *statements, last = ast.parse(source).body
    if not isinstance(last, ast.Expr):
        statements, last = [*statements, last], ast.parse("None").body[0]
    printed = io.StringIO()
    codes = (
        compile(ast.Module(statements, []), "<case>", "exec"),
        compile(ast.Expression(last.value), "<case>", "eval"),
    )
    _KEPT_ALIVE.append(codes)
    try:
        with contextlib.redirect_stdout(printed):
            exec(codes[0], scope)
            value = eval(codes[1], scope)
    except Exception as error:
        return [type(error).__name__]
    return [printed.getvalue()] * bool(printed.getvalue()) + list(
        map(repr, value if type(value) is tuple else [value])
    )


def run_case(tf, source, in_graph):
    with tf.Graph().as_default() if in_graph else contextlib.nullcontext():
        return observe(source, {"tf": tf.compat.v1 if in_graph else tf, "np": np})


def run_lesson(tf):
    """Each code cell, with the course's helpers replaced by one that hands its arguments back."""
    helpers = dict.fromkeys(["check", "set_language", "show", "show_graph"], lambda *args, **kwargs: None)
    scope = {"tf": tf, **helpers}
    cells = re.findall(
        r"^# %% code ([\w-]+).*\n((?:(?!# %%).*\n)*)", LESSON.read_text(encoding="utf-8"), re.M
    )
    return {
        name: observe(code, scope) for name, code in cells if "tensorkit" not in code and "torch" not in code
    }


if __name__ == "__main__":
    import tensorflow

    recorded = {name: run_case(tensorflow, source, in_graph) for name, source, in_graph in cases()}
    lesson = run_lesson(tensorflow) if LESSON.exists() else {}
    results = {"version": tensorflow.__version__, "cases": recorded, "lesson": lesson}
    RESULTS.write_text(json.dumps(results, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
