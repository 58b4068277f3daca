"""The site's own Python, under Node: 32 bits, no threads, and no matplotlib, Pillow or ml_dtypes."""

import base64
import io
import re
from random import Random

import nbformat
import numpy as np
import pytest
from hypothesis import settings
from PIL import Image

from tensorkit.course import NOTEBOOKS
from tensorkit.course.verdicts import VERDICT_TYPE
from tensorkit.i18n import translations

from ..parity.chains import run_chain
from ..parity.record import cases

LESSONS = sorted(path.relative_to(NOTEBOOKS).as_posix() for path in NOTEBOOKS.glob("*/*.ipynb"))
NO_PLOT = "No plot is drawn, because matplotlib can't be loaded on this site. You can go on."
PHOTO = re.compile(r'data:image/(?:png|jpeg);base64,([^"]*)')


def test_the_written_cases_give_pytorchs_results(site, in_pyodide):
    differences, sources = in_pyodide(site, "differences()"), cases()
    for name, difference in differences.items():
        assert "bfloat16" in sources[name] and "No module named 'ml_dtypes'" in difference, name


def test_random_chains_give_pytorchs_results(torch, site, in_pyodide):
    transcripts = [[] for _ in range(settings().max_examples)]
    for seed, transcript in enumerate(transcripts):
        run_chain(Random(seed), torch, "cpu", [], [], transcript=transcript)
    count, differences = in_pyodide(site, "replayed()", {"chains.json": transcripts})
    assert not differences, "\n\n".join(differences)
    assert count > 5 * len(transcripts)


@pytest.fixture(scope="module")
def results(site, in_pyodide):
    return in_pyodide(site, "await lessons()")


def texts(bundles):
    # NumPy names an array's dtype unless it is the default integer, which is int32 in a browser.
    found = [each.get(kind, "") for each in bundles for kind in ("text/plain", "text/html")]
    return [PHOTO.sub("", text).replace(", dtype=int32)>", ")>") for text in found]


def photos(bundles):
    encoded = [found for each in bundles for found in PHOTO.findall(each.get("text/html", ""))]
    return [np.array(Image.open(io.BytesIO(base64.b64decode(each))), float) for each in encoded]


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_gives_its_stored_results_and_can_be_solved(results, name):
    for cell in nbformat.read(NOTEBOOKS / name, 4).cells:
        if cell.cell_type != "code":
            continue
        got = results[name][cell.id]
        assert got["error"] == next((each.evalue for each in cell.outputs if "evalue" in each), None), cell.id
        if "matplotlib" in cell.source:
            assert got["printed"].strip() == translations(name[:2]).get(NO_PLOT, NO_PLOT)
        elif "nbval-ignore-output" not in cell.metadata.get("tags", []):
            stored, shown = (
                [each.data for each in cell.outputs if "data" in each],
                [*filter(None, got["shown"])],
            )
            assert got["printed"] == "".join(each.get("text", "") for each in cell.outputs), cell.id
            assert texts(shown) == texts(stored), cell.id
            for ours, jpeg in zip(photos(shown), photos(stored), strict=True):
                assert np.abs(ours - jpeg).mean() < 20
        if "check(" in cell.source:
            assert got["solved"]["shown"][-1][VERDICT_TYPE]["status"] == "correct", cell.id


def test_the_kernel_explains_what_it_lacks_and_limits_a_flood(site, in_pyodide):
    sources = [
        "import tensorkit as tk; tk.ones(1).bfloat16()",
        "import pandas",
        "for i in range(10**5): print(i)",
    ]
    bfloat16, pandas, flood = in_pyodide(site, f"[await run(each) for each in {sources}]")
    assert "This needs ml_dtypes" in "".join(bfloat16["trace"])
    assert pandas["error"] == "No module named 'pandas'"
    assert flood["printed"].startswith("0\n1\n") and flood["printed"].endswith("99998\n99999\n")
    assert "prints a lot" in flood["printed"] and len(flood["printed"]) < 10_000
