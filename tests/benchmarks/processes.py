"""A new process, from its start to its first printed tensor."""

import subprocess
import sys

from .timing import duration, seconds

PROGRAM = "import {0}; print({0}.ones(2, 3) + 1); print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"


def start_up():
    commands = [[sys.executable, "-c", PROGRAM.format(name)] for name in ("tensorkit", "torch")]
    own, pytorch = seconds(
        *(lambda command=command: subprocess.check_output(command) for command in commands)
    )
    memory = [int(subprocess.check_output(command).split()[-1]) // 1024 for command in commands]
    print(
        f"== start-up: {duration(own)}, {pytorch / own:.1f}x PyTorch; {memory[0]} MiB against {memory[1]} MiB\n"
    )
