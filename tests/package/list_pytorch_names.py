"""Rewrites tensorkit/pytorch_names.txt, from which errors learn that a name is PyTorch's."""

import textwrap
from pathlib import Path

NAMES_FILE = Path(__file__).parents[2] / "tensorkit" / "pytorch_names.txt"


def listing():
    import torch

    owners = {
        "torch": torch,
        "Tensor": torch.Tensor,
        "torch.Generator": torch.Generator,
        "torch.nn.Module": torch.nn.Module,
        "torch.cuda": torch.cuda,
        "torch.nn": torch.nn,
        "torch.nn.functional": torch.nn.functional,
    }
    lines = []
    for owner, namespace in owners.items():
        names = " ".join(name for name in sorted(dir(namespace)) if not name.startswith("_"))
        lines += [f"{owner} {line}\n" for line in textwrap.wrap(names, 100)]
    return "".join(lines)


if __name__ == "__main__":
    NAMES_FILE.write_text(listing(), encoding="utf-8", newline="\n")
