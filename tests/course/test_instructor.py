"""`doctor`, `export`, `report`, and a teacher's own material."""

import csv
import json
import os
import shutil
import subprocess
import sys
import unicodedata
import zipfile
from pathlib import Path

import nbformat
import pytest

from tensorkit.cli import main
from tensorkit.course import NOTEBOOKS
from tensorkit.course.instructor import export, progress
from tensorkit.course.verdicts import VERDICT_TYPE

LESSON = NOTEBOOKS / "en" / "05_views.ipynb"


def run_doctor(tmp_path, **environment):
    command = [sys.executable, "-m", "tensorkit", "doctor", "--lang", "en"]
    done = subprocess.run(
        command, env=os.environ | environment, cwd=tmp_path, capture_output=True, encoding="utf-8"
    )
    return done.returncode, done.stdout


def test_doctor_finds_nothing_wrong_here(tmp_path):
    status, printed = run_doctor(tmp_path)
    assert (status, "✗" in printed) == (0, False)


def test_doctor_finds_a_foreign_kernel_and_a_disabled_extension(tmp_path):
    for folder in ("kernels/python3", "labconfig", "other"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "other" / "tensorkit.py").touch()
    kernel = {
        "argv": [sys.executable, "-m", "ipykernel", "-f", "{connection_file}"],
        "display_name": "Old",
        "env": {"PYTHONPATH": str(tmp_path / "other")},
    }
    (tmp_path / "kernels/python3/kernel.json").write_text(json.dumps(kernel), encoding="utf-8")
    (tmp_path / "labconfig/page_config.json").write_text(
        '{"disabledExtensions": {"anywidget": true}}', encoding="utf-8"
    )
    status, printed = run_doctor(tmp_path, JUPYTER_PATH=str(tmp_path), JUPYTER_CONFIG_PATH=str(tmp_path))
    assert status == 1
    assert "✗ JupyterLab's kernel" in printed and "ipykernel install" in printed
    assert "✗ Extension anywidget" in printed and "labextension enable" in printed


def statuses(path):
    outputs = [output for cell in nbformat.read(path, 4).cells for output in cell.get("outputs", [])]
    return [
        output.data[VERDICT_TYPE]["status"] for output in outputs if VERDICT_TYPE in output.get("data", {})
    ]


def test_solutions_are_worked_for_a_teachers_own_exercise_too(tmp_path):
    notebook = nbformat.read(LESSON, 4)
    own = "from tensorkit import exercise\n\n@exercise('own-last', inputs=lambda: [torch.arange(3), torch.arange(5)])\ndef model(x):\n    return x[-1]"
    notebook.cells += [
        nbformat.v4.new_code_cell(each)
        for each in (own, "def last(x):\n    return ...\n\ncheck('own-last', last)")
    ]
    nbformat.write(notebook, tmp_path / "my lesson.ipynb")
    command = ["export", str(tmp_path / "my lesson.ipynb"), "--to", "solutions", "--out", str(tmp_path)]
    main(command)
    assert statuses(tmp_path / "my lesson.solutions.ipynb") == ["correct"] * 7
    with pytest.raises(SystemExit, match="exists"):
        main(command)


@pytest.mark.parametrize("content", [b"", b"{", b"[]", b'{"nbformat": 4, "cells": 3}', b"\xff\x00PK"])
def test_exporting_a_damaged_notebook_names_it(tmp_path, content):
    (tmp_path / "bad.ipynb").write_bytes(content)
    with pytest.raises(SystemExit, match=r"bad\.ipynb: It is damaged"):
        main(["export", str(tmp_path / "bad.ipynb"), "--to", "html", "--out", str(tmp_path)])


def test_a_notebook_over_the_limit_is_not_called_damaged(tmp_path, monkeypatch):
    monkeypatch.setattr(export, "MOST_MEGABYTES", 0)
    with pytest.raises(SystemExit, match=r"05_views\.ipynb: It is larger"):
        main(["export", str(LESSON), "--to", "html", "--out", str(tmp_path)])


def test_a_teacher_adds_a_lesson_and_hands_it_out(tmp_path):
    course = ["--notebooks", str(tmp_path / "course"), "--lang", "en"]
    main(["build", "--init", *course])
    page = tmp_path / "course" / "source" / "15_mine"
    page.mkdir()
    (page / "code.py").write_text("# %% prose title\n# %% code sum\n1 + 1\n", encoding="utf-8")
    (page / "en.md").write_text("<!-- title -->\n# 15. Mine\n", encoding="utf-8")
    main(["build", "15_mine", *course])
    for folder, options in (("student", []), ("teacher", ["--teacher"])):
        main(["lab", str(tmp_path / folder), "--copy-only", *course, *options])
        assert (
            nbformat.read(tmp_path / folder / "en" / "15_mine.ipynb", 4)
            .cells[1]
            .outputs[0]
            .data["text/plain"]
            == "2"
        )
        assert (tmp_path / folder / "en" / "teaching_notes.md").exists() == (folder == "teacher")


def hand_in(path, **results):
    """A notebook with a saved verdict for each result: True, None, or the name of a mistake."""
    cells = []
    for name, result in results.items():
        status = {True: "correct", None: "unanswered"}.get(result, "wrong")
        verdict = {
            "format": 1,
            "exercise": f"views-{name}",
            "status": status,
            "mistake": result if status == "wrong" else None,
        }
        cells.append(
            {
                "cell_type": "code",
                "outputs": [{"output_type": "execute_result", "data": {VERDICT_TYPE: verdict}}],
            }
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"cells": cells}), encoding="utf-8")


def table(folder):
    main(["report", str(folder), "--csv", str(folder.parent / "class.csv")])
    raw = (folder.parent / "class.csv").read_bytes()
    assert raw.startswith(b"\xef\xbb\xbf")
    return {row["student"]: row for row in csv.DictReader(raw.decode("utf-8-sig").splitlines())}


def test_a_folder_for_each_student(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(progress, "MOST_MEGABYTES", 1)
    root = tmp_path / "in" / "unzipped"
    hand_in(root / "김민수" / "ko" / "숙제.ipynb", backup="still-a-view", rows=True)
    hand_in(root / "김민수" / ".ipynb_checkpoints" / "숙제-checkpoint.ipynb", backup=True)
    hand_in(
        root / unicodedata.normalize("NFD", "Nguyễn An") / "05_views.ipynb", rows=None, backup="still-a-view"
    )
    hand_in(root / "=1+1" / "05_views.ipynb")
    hand_in(root / "__MACOSX" / "._05_views.ipynb", rows=True)
    for name, content in (("Broken", '{"cells": ['), ("Huge", " " * 1_000_001)):
        hand_in(root / name / "good.ipynb", rows=True)
        (root / name / "bad.ipynb").write_text(content, encoding="utf-8")
    (root / "Absent").mkdir()
    rows = table(tmp_path / "in")
    assert {name: row["solved"] for name, row in rows.items()} == {
        "김민수": "1",
        "Nguyễn An": "0",
        "'=1+1": "0",
        "Broken": "1",
        "Huge": "1",
        "Absent": "0",
    }
    assert (
        rows["김민수"]["views-rows"],
        rows["김민수"]["views-backup"],
        rows["Nguyễn An"]["views-rows"],
    ) == ("1", "0", "")
    for name, cause in (
        ("Broken", "bad.ipynb: It is damaged"),
        ("Huge", "bad.ipynb: It is larger"),
        ("'=1+1", "cleared"),
        ("Absent", "Nothing"),
    ):
        assert cause in rows[name]["notes"]
    printed = capsys.readouterr().out
    assert "not proof" in printed and "2  views-backup [still-a-view]  This is still a view" in printed


def test_one_flat_download(tmp_path):
    root = tmp_path / "in"
    hand_in(root / "Marie Curie_05_views.ipynb", rows="two-columns")
    hand_in(root / "Marie Curie_05_views (1).ipynb", rows=True)
    hand_in(root / "01_creation - Marie Curie.ipynb", numpy=True)
    hand_in(root / "leejo_4417_900123_05_views.ipynb", rows=True)
    hand_in(root / "leejo_LATE_4417_900999_01_creation.ipynb", numpy=True)
    hand_in(root / "leejo_5120_900124_05_views.ipynb", rows=None)
    hand_in(root / "Sato Ken_77_assignsubmission_file_05_views.ipynb", rows=True)
    hand_in(root / "05_views.ipynb", rows=True)
    hand_in(root / "05_views (1).ipynb", rows=None)
    zipfile.ZipFile(root / "Tran.zip", "w").close()
    rows = table(root)
    assert {name: row["solved"] for name, row in rows.items()} == {
        "Marie Curie": "2", "leejo_4417": "2", "leejo_5120": "0", "Sato Ken_77": "1", "05_views": "1", "05_views (1)": "0", "Tran": "0",
    }  # fmt: skip
    assert "better result" in rows["Marie Curie"]["notes"]
    assert "row of its own" in rows["05_views"]["notes"]
    assert "unpack" in rows["Tran"]["notes"]


def test_the_sites_downloads(tmp_path):
    def download(name, **results):
        hand_in(tmp_path / name / "ko" / "05_views.ipynb", **results)
        hand_in(tmp_path / name / ".tensorkit" / "earlier" / "ko" / "05_views.ipynb", numpy=True)
        (tmp_path / name / ".tensorkit" / "work.json").touch()
        return Path(shutil.make_archive(tmp_path / "class" / name, "zip", tmp_path / name))

    one = download("Kim_5f3a09c2_tensorkit-work", rows=True, numpy=None)
    download("Kim_77aa01bc_tensorkit-work (1)", rows="two-columns")
    download("Lê An_20311_assignsubmission_file_/homework", rows=True, numpy=True)
    (tmp_path / "class" / "Cut_1_tensorkit-work.zip").write_bytes(one.read_bytes()[:-30])
    with zipfile.ZipFile(
        download("Huge_2_tensorkit-work"), "a", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as huge:
        huge.writestr("ko/01.ipynb", bytes(201_000_000))
    rows = table(tmp_path / "class")
    assert {name: row["solved"] for name, row in rows.items()} == {
        "Cut_1": "0",
        "Huge_2": "0",
        "Kim_5f3a09c2": "1",
        "Kim_77aa01bc": "0",
        "Lê An_20311": "2",
    }
    assert "damaged" in rows["Cut_1"]["notes"] and "200 MB" in rows["Huge_2"]["notes"]
    assert not rows["Kim_5f3a09c2"]["notes"]
    assert list(table(one)) == ["Kim_5f3a09c2"]


def test_downloads_that_were_unpacked_copied_or_sorted_into_groups(tmp_path):
    def unpacked(path):
        for language in ("ko", "en"):
            hand_in(tmp_path / path / language / "05_views.ipynb", rows=True)
        (tmp_path / path / ".tensorkit").mkdir()
        (tmp_path / path / ".tensorkit" / "work.json").touch()
        return tmp_path / path

    kim = unpacked("class/Monday/J. Kim_5f3a09c2_tensorkit-work")
    for name in ("Monday/J. Kim_5f3a09c2_tensorkit-work-2", "Monday/Lee_0000aaaa_tensorkit-work copy"):
        shutil.make_archive(tmp_path / "class" / name, "zip", kim)
    for browser in ("11111111", "22222222"):
        shutil.make_archive(tmp_path / "class" / "An Lê" / f"An_{browser}_tensorkit-work", "zip", kim)
    assert list(table(tmp_path / "class")) == ["An Lê", "J. Kim_5f3a09c2", "Lee_0000aaaa"]
    assert list(table(kim)) == ["J. Kim_5f3a09c2"]
    unpacked("two/a"), unpacked("two/b")
    [row] = table(Path(shutil.make_archive(tmp_path / "all", "zip", tmp_path / "two"))).values()
    assert row["solved"] == "0" and "unpack it" in row["notes"]


def test_the_latest_mistake_counts_from_whichever_line_it_came(tmp_path, capsys):
    def shown(mistake):
        return {VERDICT_TYPE: {"format": 1, "exercise": "views-rows", "status": "wrong", "mistake": mistake}}

    from_a_middle_line = {"output_type": "display_data", "data": shown("later")}
    from_the_last_line = {"output_type": "execute_result", "execution_count": 1, "data": shown("earlier")}
    cells = [
        {"execution_count": 2, "outputs": [from_a_middle_line]},
        {"execution_count": 1, "outputs": [from_the_last_line]},
    ]
    (tmp_path / "Kim_05_views.ipynb").write_text(json.dumps({"cells": cells}), encoding="utf-8")
    main(["report", str(tmp_path)])
    assert "views-rows [later]" in capsys.readouterr().out


def test_a_newer_verdict_format_is_named(tmp_path, capsys):
    cells = [{"outputs": [{"data": {VERDICT_TYPE: {"format": 2}}}]}]
    (tmp_path / "Kim_05_views.ipynb").write_text(json.dumps({"cells": cells}), encoding="utf-8")
    main(["report", str(tmp_path)])
    assert "Kim_05_views.ipynb: It was saved by a newer tensorkit" in capsys.readouterr().out


def test_a_missing_folder_gets_one_line(tmp_path):
    with pytest.raises(SystemExit, match="nowhere"):
        main(["report", str(tmp_path / "nowhere")])


@pytest.mark.parametrize(
    "names",
    [
        ["05_views-12.ipynb", "05_views-22.ipynb"],
        ["kim_2024_0001_05_views.ipynb", "kim_2024_0002_05_views.ipynb"],
        ["class/Kim_week1.ipynb", "class/Lee_week1.ipynb"],
        ["class/Kim/a.ipynb", "class/Lee/a.ipynb", "grades.txt"],
    ],
)
def test_different_students_are_never_merged(tmp_path, names):
    for name in names:
        hand_in(tmp_path / "in" / name, rows=True)
    assert len(table(tmp_path / "in")) == len(names)


def test_solutions_keep_a_teachers_other_lines_and_name_what_is_left(tmp_path, capsys):
    cells = [
        "from tensorkit import check",
        "# Task\n%precision 3\nanswer = ...\nprint(answer + 1)\ncheck('dtypes-bytes', answer)\nprint('done')",
        "check('devices-count', ...)",
        "check('no-such-id', answer)",
    ]
    nbformat.write(
        nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells))), tmp_path / "own.ipynb"
    )
    main(["export", str(tmp_path / "own.ipynb"), "--to", "solutions", "--out", str(tmp_path)])
    assert statuses(tmp_path / "own.solutions.ipynb") == ["correct", "correct"]
    assert nbformat.read(tmp_path / "own.solutions.ipynb", 4).cells[1].source == cells[1].replace(
        "...", "100 * 100 * 8"
    )
    assert "could not be filled in: no-such-id" in capsys.readouterr().out
