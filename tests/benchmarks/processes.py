"""A new process, from its start to its first printed tensor; and each command."""

import inspect
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

import numpy as np

from tensorkit import load_photo
from tensorkit.course import NOTEBOOKS

from ..course.scripts import HELPERS, Helper, code_cells
from .timing import duration, seconds, summary

LIBRARIES = ("tensorkit", "torch")
PROGRAM = "import {0}; print({0}.ones(2, 3) + 1); print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"


def start_up():
    commands = [[sys.executable, "-c", PROGRAM.format(name)] for name in LIBRARIES]
    own, pytorch = seconds(
        *(lambda command=command: subprocess.check_output(command) for command in commands)
    )
    memory = [int(subprocess.check_output(command).split()[-1]) // 1024 for command in commands]
    print(
        f"== start-up: {duration(own)}, {pytorch / own:.1f}x PyTorch; {memory[0]} MiB against {memory[1]} MiB\n"
    )


SCRIPT = """
import contextlib, {library} as torch
nn = torch.nn
{helper}
globals().update(dict.fromkeys({helpers}, Helper()))
def load_photo(name):
    import numpy
    return numpy.load(f"{{name}}.npy")
for code, raises in {cells}:
    with contextlib.suppress(*[Exception] * raises):
        exec(code)
"""


def lessons():
    """Each lesson's tensor code as a script: no pictures, no plots and no checks."""
    ratios = {}
    with tempfile.TemporaryDirectory() as folder:
        for name in ("astronaut", "cat", "coffee"):
            np.save(Path(folder, name), load_photo(name))
        for page in sorted((NOTEBOOKS / "source").glob("[01]*"))[1:13]:
            cells = [
                (code.replace("import matplotlib.pyplot as plt", ""), "raises-exception" in cell.tags)
                for cell, code in code_cells(page, has_gpu=False)
                if "plt." not in code
            ]
            fields = {"helper": inspect.getsource(Helper), "helpers": HELPERS, "cells": cells}
            scripts = [SCRIPT.format(library=name, **fields) for name in LIBRARIES]
            own, pytorch = seconds(*(_python("-c", script, cwd=folder) for script in scripts))
            ratios[page.name] = pytorch / own
            print(f"{page.name:20}{duration(own)}   PyTorch {pytorch / own:5.1f}x")
    summary("lessons as scripts, against PyTorch", ratios)


def _python(*words, **options):
    return lambda: subprocess.run(
        [sys.executable, *map(str, words)], capture_output=True, check=True, **options
    )


def _command(*words):
    return _python("-m", "tensorkit", *words)


def commands():
    notebooks = sorted((NOTEBOOKS / "ko").glob("*.ipynb"))[1:]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for students in (80, 800):
            for number, lesson in product(range(students), notebooks):
                (folder / str(students) / f"s{number}").mkdir(parents=True, exist_ok=True)
                (folder / str(students) / f"s{number}" / lesson.name).symlink_to(lesson)
        works = {
            "--help": _command("--help"),
            "doctor": _command("doctor"),
            "export, 14 handouts": _command("export", *notebooks, "--to", "html", "--out", folder / "out"),
            "export, 14 slide decks": _command(
                "export", *notebooks, "--to", "slides", "--out", folder / "out"
            ),
            "report, 80 students": _command("report", folder / "80"),
            "report, 800 students": _command("report", folder / "800"),
        }
        for label, work in works.items():
            print(f"{label:24}{duration(seconds(work)[0])}")
