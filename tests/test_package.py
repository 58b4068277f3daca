import ast
import inspect
import subprocess
import sys
from pathlib import Path

import pytest

import tensorkit

PACKAGE = Path(tensorkit.__file__).parent
# A module may import only from its own line and the lines above it.
LAYERS = [
    "i18n stored",
    "errors",
    "arguments devices dtypes",
    "layout limits",
    "formats memory overlap",
    "blocks generator storage transfers",
    "base printing",
    "ops",
    "creation",
    "legacy random ranges",
    "_tensor cuda nn sandbox",
    "accelerator backends libtorch tf",
    "adapter",
    "viz",
    "course",
    "cli",
    "__init__ __main__",
]
LEVELS = {name: level for level, names in enumerate(LAYERS) for name in names.split()}


def imported_parts(path):
    """The top-level parts of tensorkit that a file imports when it runs."""
    tree, depth = ast.parse(path.read_text(encoding="utf-8")), len(path.relative_to(PACKAGE).parts)
    tree.body = [
        node for node in tree.body if "TYPE_CHECKING" not in ast.dump(getattr(node, "test", ast.Pass()))
    ]
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.level == depth:
            yield from [node.module.partition(".")[0]] if node.module else [each.name for each in node.names]
        elif isinstance(node, ast.Import | ast.ImportFrom) and not getattr(node, "level", 0):
            for name in (
                [node.module] if isinstance(node, ast.ImportFrom) else [each.name for each in node.names]
            ):
                package, part = [*name.split("."), ""][:2]
                if package == "tensorkit":  # by itself, it is the whole library
                    yield part or "accelerator"


def test_imports_point_one_way():
    for path in PACKAGE.rglob("*.py"):
        own = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for part in set(imported_parts(path)) - {"__version__"}:
            assert LEVELS[part] <= LEVELS[own], f"{path.name} imports {part}"


def test_a_first_tensor_needs_nothing_but_numpy():
    program = "import sys, tensorkit; print(tensorkit.ones(2) + tensorkit.finfo().eps); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {
        "IPython",
        "babel",
        "cupy",
        "ipywidgets",
        "matplotlib",
        "ml_dtypes",
        "numpy.random",
        "polib",
        "torch",
    } & set(loaded)


@pytest.mark.parametrize(
    "owner", [tensorkit, tensorkit.Tensor, tensorkit.cuda, tensorkit.nn, tensorkit.nn.functional]
)
def test_every_public_name_has_help(owner):
    public = {*(PACKAGE / "pytorch_names.txt").read_text(encoding="utf-8").split(), *tensorkit._LATE} - {
        "Callable"
    }
    found = {name: getattr(owner, name) for name in dir(owner) if name in public}
    documented = {name: each for name, each in found.items() if callable(each) or isinstance(each, property)}
    assert documented
    assert not [name for name, each in documented.items() if not inspect.getdoc(each)]


def test_a_star_import_brings_the_public_names():
    names = {}
    exec("from tensorkit import *", names)
    assert {"Tensor", "zeros", "nn", "show", "check"} <= names.keys()
    assert not {"Any", "base", "ops", "random"} & names.keys()
