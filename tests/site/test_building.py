"""The command: its folder, its messages, and the packages that only Pyodide's distribution has."""

import hashlib
import json
import shutil
import zipfile

import nbformat
import pytest

from tensorkit.course import NOTEBOOKS, CourseError
from tensorkit.course.site.output import files_in, install

from .web import hosting


def folder_of(path, **files):
    for name, text in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_text(text, encoding="utf-8")
    return path


def test_a_rebuild_removes_only_what_a_build_wrote(tmp_path):
    site = tmp_path / "site"
    folder_of(site, **{"CNAME": "", ".git/HEAD": ""})
    install(folder_of(tmp_path / "first", **{"old/a": "", "both/a": "1", "shared/a": ""}), site)
    folder_of(site, **{"shared/mine": ""})
    install(folder_of(tmp_path / "second", **{"both/a": "2"}), site)
    assert files_in(site) == [".git/HEAD", ".tensorkit-site.json", "CNAME", "both/a", "shared/mine"]
    assert (site / "both/a").read_bytes() == b"2" and not (site / "old").exists()
    with pytest.raises(CourseError, match="CNAME exists"):
        install(folder_of(tmp_path / "third", CNAME="ours"), site)


def test_the_list_of_files_cannot_reach_outside_the_folder(tmp_path):
    folder_of(tmp_path, **{"thesis": "", "site/.tensorkit-site.json": json.dumps(["../thesis"])})
    install(folder_of(tmp_path / "built", a=""), tmp_path / "site")
    assert (tmp_path / "thesis").exists()


def refusal(build, *arguments):
    with pytest.raises(SystemExit) as caught:
        build(*arguments)
    assert "\n" not in caught.value.code
    return caught.value.code


def test_what_is_wrong_is_said_in_one_line_before_any_download(build, tmp_path, monkeypatch, capsys):
    new, own = tmp_path / "new", folder_of(tmp_path / "own", **{"index.html": "mine", "fr/a.ipynb": "{"})
    assert "was left as it is" in refusal(build, own)
    assert "index.html" in refusal(build, own / "index.html")
    assert "en, fr, ja, ko, vi" in refusal(build, new, "--lang", "en,de")
    assert "no lessons" in refusal(build, new, "--notebooks", own, "--lang", "en")
    assert "a.ipynb: It is damaged" in refusal(build, new, "--notebooks", own)
    monkeypatch.setenv("PATH", "")
    assert "npm is missing" in refusal(build, new)
    monkeypatch.setattr("tensorkit.course.site.tools.find_spec", lambda name: None)
    assert "--extra site" in refusal(build, new)
    assert not new.exists() and not capsys.readouterr().out
    assert files_in(own) == ["fr/a.ipynb", "index.html"]


def test_a_teachers_own_course(build, tmp_path, capsys):
    prose = nbformat.v4.new_markdown_cell("![logo](attachment:logo.png)\n\n# Week one")
    prose.attachments = {"logo.png": {"image/png": "AAAA"}}
    lesson = nbformat.writes(nbformat.v4.new_notebook(cells=[prose]))
    names = ["en/a.ipynb", "en/a.solutions.ipynb", "en/data.csv", "fr/a.ipynb", "ko/a.ipynb"]
    course, site = folder_of(tmp_path / "course", **dict.fromkeys(names, lesson)), tmp_path / "site"
    build(site, "--notebooks", course, "--lang", "en,fr")
    assert "not published: en/a.solutions.ipynb, en/data.csv\n" in capsys.readouterr().out
    assert sorted(path.parent.name for path in site.glob("*/a/index.html")) == ["a", "a"]
    assert not [name for name in files_in(site) if "a.solutions" in name or name.startswith("ko/")]
    assert "Week one" in (site / "en" / "index.html").read_text(encoding="utf-8")
    folder_of(course, **{"en/a.ipynb": lesson.replace("attachment:logo", "attachment:gone")})
    assert "a.ipynb: It is damaged" in refusal(build, site, "--notebooks", course)


def test_the_site_has_what_students_get_and_nothing_of_this_machine(site):
    for language in ("en", "fr", "ja", "ko", "vi"):
        pages = {path.parent.name for path in (site / language).glob("*/index.html")}
        assert pages == {path.stem for path in (NOTEBOOKS / language).iterdir()} - {
            "README",
            "teaching_notes",
        }
    for name in files_in(site):
        assert str(NOTEBOOKS.parent).encode() not in (site / name).read_bytes(), name


def test_the_optional_packages_come_from_a_distribution(
    builder, site, in_pyodide, tmp_path, monkeypatch, capsys
):
    """The distribution is a stand-in: Pyodide's own lock file and file names, with a tiny module in each file."""
    from tensorkit.course.site import building, runtime

    def with_stand_ins(target, scratch):
        lock = download_runtime(target, scratch)
        for name, entry in lock["packages"].items():
            if entry["file_name"].endswith(".whl"):
                path = mirror / entry["file_name"]
                with zipfile.ZipFile(path, "w") as wheel:
                    wheel.writestr(
                        "-".join(path.name.split("-")[:2]) + ".dist-info/METADATA", f"Name: {name}"
                    )
                    for module in entry["imports"]:
                        wheel.writestr(f"{module}.py", f"stands_for = {name!r}")
                entry["sha256"] = hashlib.sha256(path.read_bytes()).hexdigest()
        locks.append(lock)
        return lock

    download_runtime, locks, mirror = runtime.download_runtime, [], tmp_path / "mirror"
    mirror.mkdir()
    shutil.copytree(
        NOTEBOOKS / "en", tmp_path / "course" / "en", ignore=shutil.ignore_patterns("0[1-9]*", "1*")
    )
    monkeypatch.setattr(runtime, "download_runtime", with_stand_ins)
    with hosting(mirror) as host:
        monkeypatch.setenv(runtime.MIRROR_VARIABLE, host.address)
        building.build_site(tmp_path / "site", tmp_path / "course", [])
        assert "no plots" not in capsys.readouterr().out
        next(mirror.glob("pillow-*")).write_bytes(b"another file")
        assert runtime.add_optional(locks[0], {"numpy": {}}, tmp_path) == {}
        assert "SHA-256 of pillow" in capsys.readouterr().out

    sources = [
        "import importlib.util as u; print([bool(u.find_spec(n)) for n in ('ml_dtypes', 'matplotlib', 'PIL')])",
        "import matplotlib; print(matplotlib.stands_for, __import__('kiwisolver').stands_for)",
        "import PIL, numpy; print(PIL.stands_for, numpy.arange(3))",
    ]
    results = in_pyodide(tmp_path / "site", f"[await run(each) for each in {sources}]")
    assert [each["printed"] for each in results] == [
        "[True, False, False]\n",
        "matplotlib kiwisolver\n",
        "pillow [0 1 2]\n",
    ]
    # The same sources give the same folder, so that a returning student keeps their copy of it.
    assert next(site.glob("static/jupyter-*")).name == next(tmp_path.glob("site/static/jupyter-*")).name
