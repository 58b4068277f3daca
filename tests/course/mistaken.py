"""Running the mistakes in a file such as mistakes.txt, each as a notebook cell."""

import contextlib
import io
import linecache
import re
import sys
import warnings
from pathlib import Path

import numpy as np

import tensorkit
from tensorkit.course.advice import advice_for

GIVEN = """
x = torch.arange(6.0).view(2, 3); n = torch.arange(6).view(2, 3); v = torch.tensor([3.0, 1.0, 2.0])
img = torch.rand(3, 8, 8); a = np.arange(6).reshape(2, 3)
"""


def mistakes(path):
    """What is wrong, by the code. Models wrote these without sight of the rules."""
    blocks = re.split(r"(?m)^## ", Path(path).read_text(encoding="utf-8"))[1:]
    return {code.rstrip("\n"): why for why, _, code in (block.partition("\n") for block in blocks)}


def error_of(code, library):
    scope = {"__name__": "cell", "torch": library, "np": np, "F": library.nn.functional, "nn": library.nn}
    exec(GIVEN, scope)
    linecache.cache["<cell>"] = (len(code), None, code.splitlines(keepends=True), "<cell>")
    seed = library.manual_seed  # one mistake overwrites it
    try:
        with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
            exec(compile(code, "<cell>", "exec"), scope)
    except Exception as error:
        error.__traceback__ = error.__traceback__.tb_next
        return error, advice_for(error)
    finally:
        library.manual_seed = seed
    return None, ""


if __name__ == "__main__":  # to judge whether the advice fits
    import torch

    for code, why in mistakes(sys.argv[1]).items():
        theirs, ours = (error_of(code, each)[1] for each in (torch, tensorkit))
        print(f"{code}\n  # {why}\n  > {theirs}" + (f"\n  tensorkit > {ours}" if ours != theirs else ""))
