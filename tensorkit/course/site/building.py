"""`tensorkit site`: the steps of a build.

Everything under `static/` is in a folder named after its contents. A browser can therefore keep it
for ever, and a page never meets a file from another build.
"""

from __future__ import annotations

import hashlib
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from ...i18n import _
from ..instructor.colab import write_wheel
from . import lite, pages, runtime
from .lessons import left_out, read_course, write_lessons
from .output import earlier_files, files_in, install
from .tools import npm_package

_HERE = Path(__file__).parent
_STEPS = 5
# The npm packages that web/ imports: name, version, and the file that is the module.
_LIBRARIES = (("fflate", "0.8.4", "esm/browser.js"), ("idb-keyval", "6.2.2", "dist/index.js"))


def build_site(folder: Path, notebooks: Path, languages: Sequence[str]) -> None:
    """With no `languages`, the site has each one that the course has."""
    earlier_files(folder)  # refuse it before the downloads, not after them
    course = read_course(notebooks, languages)
    if names := left_out(notebooks, course):
        print(_("These files are not published: {names}").format(names=", ".join(names)), flush=True)
    steps = count(1)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        site = scratch / "site"
        python, jupyter, own = (site / "static" / each for each in ("python", "jupyter", "course"))
        for each in (python, jupyter, own):
            each.mkdir(parents=True)

        _announce(steps, _("Downloading Python for the browser"))
        distribution = runtime.download_runtime(python, scratch)
        wheels = runtime.download_wheels(distribution, scratch)
        required = runtime.add_wheels([*wheels, *lite.kernel_wheels()], python)

        _announce(steps, _("Downloading matplotlib, Pillow and ml_dtypes"))
        optional = runtime.add_optional(distribution, required, python)
        python = _name_after_contents(python)

        _announce(steps, _("Building JupyterLite"))
        config = lite.build_lite(wheels, jupyter, scratch)
        jupyter = _name_after_contents(jupyter)

        _announce(steps, _("Writing the pages"))
        runtime.write_lock(distribution, runtime.add_tensorkit(own), required | optional, python.name, own)
        _add_scripts(own, scratch)
        write_lessons(course, own)
        own = _name_after_contents(own)
        preloaded, version = [*required, "tensorkit"], distribution["info"]["python"]
        files = runtime.starting_files(required, python, own)
        sizes = {path.relative_to(site).as_posix(): path.stat().st_size for path in files}
        starts = {
            language: {"jupyter": lite.page_config(config, language, preloaded, version), "downloads": sizes}
            for language in course
        }
        pages.write_pages(course, starts, site, pages.Static(python, jupyter, own))
        write_wheel(site)

        _announce(steps, _("Copying the site"))
        install(site, folder)
    print(_("The site is in {folder}. Any web server can serve it.").format(folder=folder), flush=True)


def _announce(steps: Iterator[int], text: str) -> None:
    print(f"[{next(steps)}/{_STEPS}] {text}", flush=True)


def _add_scripts(target: Path, scratch: Path) -> None:
    shutil.copytree(_HERE / "web", target, dirs_exist_ok=True)
    shutil.copyfile(_HERE.parent / "student" / "updates.py", target / "updates.py")
    shutil.copyfile(_HERE.parents[1] / "viz" / "widget" / "widget.js", target / "widget.js")
    for name, version, module in _LIBRARIES:
        package = npm_package(name, version, scratch)
        shutil.copyfile(package / module, target / f"{name}.js")
        shutil.copyfile(next(package.glob("LICEN[CS]E*")), target / f"{name}.licence.txt")


def _name_after_contents(folder: Path) -> Path:
    digest = hashlib.sha256()
    for name in files_in(folder):
        digest.update(name.encode() + (folder / name).read_bytes())
    return folder.rename(f"{folder}-{digest.hexdigest()[:10]}")
