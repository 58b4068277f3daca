"""Programs are compiled against the LibTorch inside PyTorch's wheel, and their output is the expected result."""

import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

import tensorkit as tk
from tensorkit.course import NOTEBOOKS
from tensorkit.course.authoring import source
from tensorkit.libtorch import Ellipsis, Slice, cpp, index, index_put_, to_string

from ..parity.harness import Outcome

SEPARATOR = "\n=====\n"
INDICES = ["1", "-1, 2", "1:, ::2", ":, :-1, 1:4:2", "None, ..., 0", "True, 0", "False", ":, [2, 0]", "0, :, [1, 3]", "[0, 1], :, [[0], [2]]",
           "[True, False]", ":, 5:", "[]", "1, 2, 3"]  # fmt: skip


@pytest.fixture
def run_cpp(torch, tmp_path):
    if not shutil.which("g++"):
        pytest.skip("g++ is not on the PATH")
    root = Path(torch.__file__).parent

    def run(program):
        (tmp_path / "main.cpp").write_text(program, encoding="utf-8")
        includes = [f"-I{root}/include", f"-I{root}/include/torch/csrc/api/include"]
        libraries = [f"-L{root}/lib", f"-Wl,-rpath,{root}/lib", "-ltorch_cpu", "-lc10"]
        subprocess.run(
            ["g++", "-std=c++20", "main.cpp", *includes, *libraries, "-o", "main"], cwd=tmp_path, check=True
        )
        printed = subprocess.check_output([tmp_path / "main"], text=True)
        # Version 2.13 indents the first row of a block by one space too few.
        return re.sub(r"(\.,\.\) = \n)(?!Columns|.* \*\n)", r"\1 ", printed)

    return run


def samples():
    random = np.random.default_rng(0)
    shapes = [
        (),
        (1,),
        (5,),
        (2, 3),
        (2, 27),
        (2, 2, 3),
        (2, 1, 13),
        (2, 3, 1, 2),
        (2, 1, 2, 1, 2),
        (0,),
        (2, 0, 3),
    ]
    for shape in shapes:
        for scale in (1e-120, 1e-6, 0.03, 1, 40, 3e4, 2e6, 1e12):
            yield tk.tensor(random.standard_normal(shape) * scale)
            yield tk.tensor((1 + random.random(shape)) * scale).float()
        for dtype in (tk.bool, tk.uint8, tk.int8, tk.int16, tk.int32, tk.int64, tk.float16, tk.bfloat16):
            yield tk.tensor(random.integers(-3, 10 ** random.integers(1, 11), shape)).to(dtype)
    for special in ([np.nan, 1, -np.inf], [np.inf, 0.5], [np.nan], [-0.0, 0], [0, 1e-3], [1e-110, 1]):
        yield tk.tensor(special, dtype=tk.float64)


def in_cpp(x):
    values = ", ".join(
        repr(each).replace("nan", "NAN").replace("inf", "INFINITY") for each in x.double().flatten().tolist()
    )
    return f"make({{{values}}}, {{{', '.join(map(str, x.shape))}}}, torch::k{x.dtype.legacy_name})"


def test_printing_and_indexing_agree_with_libtorch(run_cpp):
    lines, ours = [], []
    for x in samples():
        lines.append(f"show({in_cpp(x)});")
        ours.append(to_string(x))
    for text in INDICES:
        spelling = eval(f"cpp[{text}]", {"cpp": cpp})
        as_python = spelling.removeprefix("index").replace(
            "torch::empty({0}, torch::kLong)", "tk.zeros(0).long()"
        )
        for old, new in [("torch::", "tk."), ("{", "["), ("}", "]"), ("true", "True"), ("false", "False")]:
            as_python = as_python.replace(old, new)
        items = eval(as_python, {"tk": tk, "Slice": Slice, "Ellipsis": Ellipsis})
        x = tk.arange(24).view(2, 3, 4)
        assert tk.equal(index(x, items), eval(f"x[{text}]", {"x": x}))
        lines.append(
            f"x = torch::arange(24).view({{2, 3, 4}}); show(x.{spelling}); x.{spelling}.add_(100); show(x);"
        )
        ours.append(to_string(index(x, items)))
        index(x, items).add_(100)  # reaches `x` only through a view
        ours.append(to_string(x))
        for value, cpp_value in [(-1, "-1"), (-index(x, items) - 7, f"-x.{spelling} - 7")][::-1]:
            lines.append(f"show(x.index_put_{spelling.removeprefix('index')[:-1]}, {cpp_value}));")
            ours.append(to_string(index_put_(x, items, value)))
    program = f"""
        #include <torch/types.h>
        #include <iostream>
        using namespace torch::indexing;
        void show(const torch::Tensor& x) {{ std::cout << x << "\\n=====\\n"; }}
        torch::Tensor make(std::vector<double> values, std::vector<int64_t> shape, torch::Dtype dtype) {{
            return torch::tensor(values, torch::kDouble).view(shape).to(dtype);
        }}
        int main() {{ torch::Tensor x; {chr(10).join(lines)} }}
    """
    for theirs, own in zip(run_cpp(program).split(SEPARATOR)[:-1], ours, strict=True):
        assert own == theirs


def test_the_lessons_program_prints_what_the_lesson_shows(run_cpp):
    cells = {cell.name: cell.text for cell in source.cells(NOTEBOOKS / "source" / "13_libtorch", "en")}
    (program,) = re.findall(r"```cpp\n(#include.*?)```", cells["program"], re.DOTALL)
    scope = {"torch": tk, "Slice": Slice, "index": index, "index_put_": index_put_, "to_string": to_string}
    assert run_cpp(program) == Outcome(cells["program-output"], scope).printed


@pytest.mark.parametrize("indices", [[slice(1, None)], [[0, 1]], [1.5], 0, []])
def test_python_spellings_are_refused(indices):
    with pytest.raises((TypeError, RuntimeError)):
        index(tk.ones(2, 2), indices)


def test_the_index_picture_shows_both_spellings():
    assert "x.index({Slice(1, None), 0})" in tk.show_index(tk.ones(2, 2), "1:, 0", cpp=True).svg
