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
    "i18n stored transfers",
    "errors language",
    "arguments missing",
    "size",
    "core.layout core.dtypes",
    "core.devices",
    "core.sketch",
    "core.storage",
    "core.tensor",
    "blocks parameters quirks.overlap",
    "core.plans",
    "core.dispatch",
    "quirks",
    "autograd.modes",
    "ops",
    "cuda linalg migration nn random sandbox testing",
    "autograd",
    "accelerator backends libtorch tf",
    "adapter",
    "viz.draw",
    "viz.widget",
    "viz",
    "course",
    "cli",
    "__init__ __main__",
]
LEVELS = {name: level for level, names in enumerate(LAYERS) for name in names.split()}
MODULES = {".".join(path.relative_to(PACKAGE).with_suffix("").parts): path for path in PACKAGE.rglob("*.py")}


def level(module):
    parts = module.split(".")
    return LEVELS.get(".".join(parts[:2]), LEVELS.get(parts[0], 0))


def imports(module):
    """The modules of tensorkit that one imports when it runs. `import tensorkit` waits until a call uses it."""
    tree = ast.parse(MODULES[module].read_text(encoding="utf-8"))
    tree.body = [
        node for node in tree.body if "TYPE_CHECKING" not in ast.dump(getattr(node, "test", ast.Pass()))
    ]
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            start = ["tensorkit", *module.split(".")][: -node.level] if node.level else []
            names = [".".join([*start, *filter(None, [node.module]), each.name]) for each in node.names]
        else:
            names = [each.name for each in node.names] if isinstance(node, ast.Import) else []
        yield from (
            "ops" if name == "tensorkit" else name[10:] for name in names if name.startswith("tensorkit")
        )


def test_imports_point_one_way():
    for module in MODULES:
        for imported in imports(module):
            assert level(imported) <= level(module), f"{module} imports {imported}"


def test_only_the_dispatcher_knows_of_blocks():
    assert [module for module in MODULES if any(x.startswith("blocks") for x in imports(module))] == [
        "core.plans"
    ]


def test_the_core_is_short_and_says_in_what_order_to_read_it():
    files = sorted((PACKAGE / "core").glob("*.py"))
    assert sum(len(path.read_text(encoding="utf-8").splitlines()) for path in files) <= 1500
    assert all(f"`{path.name}`" in tensorkit.core.__doc__ for path in files if path.stem != "__init__")


def test_no_name_is_offered_that_pytorch_lacks(torch):
    ours = {"Found", "unpickle", "get_language", "set_language", *tensorkit._LATE}
    assert {name for name in tensorkit.__all__ if not hasattr(torch, name)} == ours
    methods = [name for name in dir(tensorkit.ones(1)) if not name.startswith("_") or name.endswith("__")]
    assert {name for name in methods if not hasattr(torch.Tensor, name)} == {"__copy__"}


def test_a_missing_method_is_not_listed():
    assert "sum" in dir(tensorkit.Tensor) and "to_sparse" not in dir(tensorkit.Tensor) + dir(
        tensorkit.ones(1)
    )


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
