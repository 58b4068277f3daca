"""Carrying a student's work into another version of a lesson."""

import copy
import json

from hypothesis import given
from hypothesis import strategies as st

from tensorkit.course import NOTEBOOKS
from tensorkit.course.student.updates import STAMP, carry_over, stamped


def cell(name, text):
    return {"id": name, "cell_type": "code", "source": text, "metadata": {}, "outputs": []}


def lesson(**cells):
    return stamped({"cells": [cell(*each) for each in cells.items()], "metadata": {}})


def written(notebook, **cells):
    """The student's copy, which now has these cells."""
    return notebook | {"cells": [cell(*each) for each in cells.items()]}


def texts(notebook):
    return [each["source"] for each in notebook["cells"]]


OLD = lesson(title="Old title", task="...", end="The end")


def test_opening_and_running_is_not_editing():
    stored = stamped(json.loads((NOTEBOOKS / "ko" / "05_views.ipynb").read_bytes()))
    saved = copy.deepcopy(stored)
    for each in saved["cells"]:
        each |= {"source": "".join(each["source"]), "execution_count": 7}
    saved["cells"].append(cell("added-by-jupyter", ""))
    carried = carry_over(saved, stored)
    assert (carried.own_cells, len(carried.notebook["cells"])) == (0, len(stored["cells"]))


def test_the_new_text_gets_the_answers_and_the_added_cells():
    work = written(OLD, note="first", title="Old title", task="answer", mine="mine", end="The end")
    work["cells"][2] |= {"outputs": ["verdict"], "execution_count": 1}
    new = lesson(title="New title", more="More", task="...", end="The end")
    carried = carry_over(work, new)
    assert texts(carried.notebook) == ["first", "New title", "More", "answer", "mine", "The end"]
    assert carried.notebook["cells"][3]["outputs"] == ["verdict"]
    assert (carried.own_cells, carried.doubled, carried.notebook["metadata"]) == (3, 0, new["metadata"])


def test_a_cell_that_changed_on_both_sides_is_there_twice():
    carried = carry_over(written(OLD, task="answer"), lesson(task="... # new", end="The end"))
    assert (texts(carried.notebook), carried.doubled) == (["... # new", "answer", "The end"], 1)


def test_a_removed_cell_stays_only_if_the_student_wrote_in_it():
    work = written(OLD, title="Old title", task="answer", end="The end")
    assert texts(carry_over(work, lesson(title="Title")).notebook) == ["Title", "answer"]


def test_an_answer_that_was_set_aside_is_marked():
    work = written(OLD, title="Old title", mine="mine", task="answer", end="changed")
    cells = carry_over(work, lesson(title="Title", end="New end")).notebook["cells"]
    assert [each["source"] for each in cells if each["metadata"].get(STAMP)] == ["answer", "changed"]


def test_a_cell_that_was_not_edited_is_the_new_one_with_the_results_of_their_runs():
    def version(results):
        cells = [cell(name, name) | {"outputs": [results], "execution_count": 1} for name in "abc"]
        return stamped({"cells": cells, "metadata": {}})

    work, new = version("old"), version("new")
    work["cells"][0] |= {"outputs": ["theirs"], "execution_count": 1}
    work["cells"][2] |= {"execution_count": 2}
    new["cells"][2] = {"id": "c", "cell_type": "markdown", "source": "c", "metadata": {}}
    cells = carry_over(work, new).notebook["cells"]
    assert [each.get("outputs") for each in cells] == [["theirs"], ["new"], None]


def test_cells_without_lasting_ids_are_matched_by_text_and_order():
    def without_ids(*sources):
        cells = [{"cell_type": "code", "source": each, "metadata": {}} for each in sources]
        return stamped({"cells": cells, "metadata": {}})

    work = without_ids("Q1", "...", "Q2", "...")
    work["cells"][1]["source"], work["cells"][3]["source"] = "A1", "A2"
    carried = carry_over(work, without_ids("Q0", "...", "Q1", "...", "Q2", "..."))
    assert texts(carried.notebook) == ["Q0", "...", "Q1", "A1", "Q2", "A2"]


def test_work_from_two_browsers_is_joined():
    here, there = written(OLD, title="here", task="..."), written(OLD, title="Old title", task="there")
    assert texts(carry_over(there, here).notebook) == ["here", "there"]


def test_without_a_readable_stamp_every_cell_is_kept():
    for metadata in ({}, {STAMP: {"format": 99}}):
        work = OLD | {"metadata": metadata}
        assert texts(carry_over(work, lesson(title="New")).notebook) == ["New", *texts(OLD)]


names = st.sampled_from("abcdef")
versions = st.dictionaries(names, st.sampled_from(["one", "two", "three"]))
edits = st.dictionaries(
    names | st.sampled_from("xyz"), st.sampled_from(["one", "mine", "mine too", "and mine"])
)


@given(first=versions, steps=st.lists(st.tuples(edits, versions), min_size=1, max_size=4))
def test_no_run_of_edits_and_updates_loses_anything(first, steps):
    notebook, handed_out = lesson(**first), first
    for edit, version in steps:
        cells = {each["id"]: each["source"] for each in notebook["cells"]} | edit
        own = {text for name, text in cells.items() if text != handed_out.get(name)}
        work, new = written(notebook, **cells), lesson(**version)
        notebook = carry_over(work, new).notebook
        result = {each["id"]: each["source"] for each in notebook["cells"]}
        assert len(result) == len(notebook["cells"])
        assert own <= set(result.values())
        assert [name for name in result if name in version] == list(version)
        assert all(result[name] == text for name, text in version.items() if text not in handed_out.values())
        assert all(result[name] in {text, *own} for name, text in version.items())
        assert texts(carry_over(notebook, notebook).notebook) == texts(notebook)
        handed_out = version
