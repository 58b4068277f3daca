"""Python for the browser: Pyodide, its packages, and the lock file that lists them."""

from __future__ import annotations

import hashlib
import json
import os
import re
import shutil
import urllib.request
import zipfile
from collections.abc import Iterable, Iterator
from http.client import HTTPException
from pathlib import Path
from typing import Any

from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL, PYODIDE_VERSION
from packaging.utils import canonicalize_name

from ... import __version__
from ...i18n import _
from .tools import npm_package, run_module

Lock = dict[str, Any]

MIRROR_VARIABLE = "TENSORKIT_PYODIDE_URL"
LOCK_FILE = "pyodide-lock.json"
STARTUP_FILE = "start_kernel.py"
_OPTIONAL = ("matplotlib", "pillow", "ml-dtypes")  # only Pyodide's own distribution has these
_RUNTIME_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
_PACKAGE = Path(__file__).parents[2]
_PATIENCE = 20  # seconds without an answer

# Python never reads these in a browser: tests, types, C sources, and Jupyter's own scripts.
_UNUSED = re.compile(
    r".*/tests/.*|.*\.(pyi|pxd|h|c|a)|numpy/f2py/.*|[^/]*\.data/.*|.*/(lab|nb)extension/.*"
    r"|.*/__pycache__/.*|tensorkit/(notebooks|course/site/(web|templates))/.*"
)


def download_runtime(target: Path, scratch: Path) -> Lock:
    """Returns the lock file of Pyodide's whole distribution."""
    package = npm_package("pyodide", PYODIDE_VERSION, scratch)
    for name in _RUNTIME_FILES:
        shutil.copyfile(package / name, target / name)
    return dict(json.loads((package / LOCK_FILE).read_bytes()))


def download_wheels(distribution: Lock, scratch: Path) -> list[Path]:
    details = distribution["info"]
    run_module(
        *("pip", "download", "--no-deps", "--only-binary=:all:", "--dest=wheels"),
        f"--platform=pyemscripten_{details['abi_version']}_wasm32",
        f"--python-version={details['python']}",
        f"--requirement={Path(__file__).with_name('wheels.txt')}",
        folder=scratch,
    )
    return sorted(scratch.glob("wheels/*.whl"))


def add_wheels(wheels: Iterable[Path], target: Path) -> Lock:
    """The packages that Python loads as it starts."""
    packages: Lock = {}
    for wheel in wheels:
        name, version = wheel.name.split("-")[:2]
        with zipfile.ZipFile(wheel) as archive:
            _pack(target / wheel.name, ((each, archive.read(each)) for each in archive.namelist()))
        packages |= _entry(name, version, target / wheel.name)
    # The kernel insists on Jedi, which is 4 MB. IPython completes names without it, so it gets an empty one.
    _pack(target / "jedi.zip", [])
    return packages | _entry("jedi", "0", target / "jedi.zip")


def add_tensorkit(target: Path) -> Lock:
    files = [path for path in sorted(_PACKAGE.rglob("*")) if path.is_file()]
    members = [(path.relative_to(_PACKAGE.parent).as_posix(), path.read_bytes()) for path in files]
    startup = b'get_ipython().run_line_magic("load_ext", "tensorkit.course.site.kernel")\n'
    _pack(target / "tensorkit.zip", [*members, (STARTUP_FILE, startup)])
    return _entry("tensorkit", __version__, target / "tensorkit.zip")


def add_optional(distribution: Lock, present: Lock, target: Path) -> Lock:
    """The packages that Python loads when a cell imports them: all of them, or none."""
    address = os.environ.get(MIRROR_VARIABLE, PYODIDE_CDN_URL).rstrip("/")
    packages = dict(_with_dependencies(_OPTIONAL, distribution["packages"], present))
    try:
        contents = {each["file_name"]: _download(address, each) for each in packages.values()}
    except (HTTPException, OSError, ValueError) as error:
        message = _(
            "The site has no plots and no bfloat16, because the download from {address} failed: {reason}"
        )
        print(message.format(address=address, reason=error))
        return {}
    for name, content in contents.items():
        (target / name).write_bytes(content)
    return packages


def _with_dependencies(names: Iterable[str], known: Lock, present: Lock) -> Iterator[tuple[str, Any]]:
    for name in map(canonicalize_name, names):
        if name not in present:
            yield name, known[name]
            yield from _with_dependencies(known[name]["depends"], known, present)


def _download(address: str, entry: dict[str, Any]) -> bytes:
    with urllib.request.urlopen(f"{address}/{entry['file_name']}", timeout=_PATIENCE) as response:
        content: bytes = response.read()
    if hashlib.sha256(content).hexdigest() != entry["sha256"]:
        raise ValueError(f"SHA-256 of {entry['file_name']}")
    return content


def write_lock(distribution: Lock, beside: Lock, elsewhere: Lock, elsewhere_name: str, target: Path) -> None:
    """The lock file lies beside tensorkit, which changes more often than the packages `elsewhere`."""
    moved = {
        name: each | {"file_name": f"../{elsewhere_name}/{each['file_name']}"}
        for name, each in elsewhere.items()
    }
    if "ml-dtypes" in moved:  # Pyodide sees the imports in a cell, but not those inside tensorkit
        beside["tensorkit"]["depends"] = ["ml-dtypes"]
    lock = {"info": distribution["info"], "packages": moved | beside}
    (target / LOCK_FILE).write_text(json.dumps(lock), encoding="utf-8")


def starting_files(required: Lock, python: Path, course: Path) -> list[Path]:
    """The large files that Python needs before it can run a cell."""
    names = [*_RUNTIME_FILES, *(each["file_name"] for each in required.values())]
    return [*(python / name for name in names), *python.glob("ml_dtypes-*"), course / "tensorkit.zip"]


def _pack(path: Path, members: Iterable[tuple[str, bytes]]) -> None:
    """The same files always give the same bytes, so that a student doesn't download them again."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members:
            if not _UNUSED.fullmatch(name):
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)


def _entry(name: str, version: str, path: Path) -> Lock:
    name = canonicalize_name(name)
    return {
        name: {
            "name": name,
            "version": version,
            "file_name": path.name,
            "sha256": hashlib.sha256(path.read_bytes()).hexdigest(),
            "package_type": "package",
            "install_dir": "site",
            "imports": [],
            "depends": [],
        }
    }
