"""A new process, from its start to its first printed tensor; and each command."""

import os
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

from tensorkit.course import NOTEBOOKS

from .timing import duration, seconds

PROGRAM = "import {0}; print({0}.ones(2, 3) + 1); print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"


def start_up():
    commands = [[sys.executable, "-c", PROGRAM.format(name)] for name in ("tensorkit", "torch")]
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every start would compile its imports again
    own, pytorch = seconds(
        *(lambda command=command: subprocess.check_output(command) for command in commands)
    )
    memory = [int(subprocess.check_output(command).split()[-1]) // 1024 for command in commands]
    print(
        f"== start-up: {duration(own)}, {pytorch / own:.1f}x PyTorch; {memory[0]} MiB against {memory[1]} MiB\n"
    )


def _command(*words):
    return lambda: subprocess.run(
        [sys.executable, "-m", "tensorkit", *map(str, words)], capture_output=True, check=True
    )


def commands():
    lessons = sorted((NOTEBOOKS / "ko").glob("*.ipynb"))[1:]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for students in (80, 800):
            for number, lesson in product(range(students), lessons):
                (folder / str(students) / f"s{number}").mkdir(parents=True, exist_ok=True)
                (folder / str(students) / f"s{number}" / lesson.name).symlink_to(lesson)
        works = {
            "doctor": _command("doctor"),
            "export, 14 handouts": _command("export", *lessons, "--to", "html", "--out", folder / "out"),
            "report, 80 students": _command("report", folder / "80"),
            "report, 800 students": _command("report", folder / "800"),
        }
        for label, work in works.items():
            print(f"{label:24}{duration(seconds(work)[0])}")
