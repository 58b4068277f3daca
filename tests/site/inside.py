"""What test_pyodide.py runs inside the browser's Python. There is no pytest there."""

import json
import re
from pathlib import Path

import pyodide_kernel

import tensorkit
from tensorkit.course.exercises import EXERCISES

from ..parity.chains import replay
from ..parity.harness import assert_same_outcome
from ..parity.record import cases, outcome, recorded


def differences():
    """The written cases that differ from PyTorch, and how."""
    found, expected = {}, recorded()
    for name, source in cases().items():
        got = outcome(source, tensorkit)
        try:
            assert_same_outcome(expected[name], got)
        except AssertionError as error:
            found[name] = str(error) or got.printed
        tensorkit.set_printoptions(profile="default")
    return found


def replayed():
    """How many lines of the recorded chains agree with PyTorch, and how the others differ."""
    count, found = 0, []
    for transcript in json.loads(Path("/scratch/chains.json").read_bytes()):
        try:
            count += replay(transcript)
        except AssertionError as error:
            found.append(str(error))
    return count, found


async def run(code):
    """A cell's printed text, what it showed, and its error, from the site's kernel."""
    shell, printed, shown = pyodide_kernel.ipython_shell, [], []
    shell.kernel._parent_header = {}
    shell.send_comm = lambda *_message: None
    for stream in (pyodide_kernel.stdout_stream, pyodide_kernel.stderr_stream):
        stream.publish_stream_callback = lambda _name, text: printed.append(text)
    shell.display_pub.display_data_callback = lambda data, *_rest: shown.append(data)
    shell.displayhook.publish_execution_result = lambda _count, data, _metadata: shown.append(data)
    reply = await shell.kernel.run(code)
    return {
        "printed": "".join(printed),
        "shown": shown,
        "error": reply.get("evalue"),
        "trace": reply.get("traceback"),
    }


async def lesson(path):
    """Each cell's result. An exercise is run as it stands, and then with its solution."""
    pyodide_kernel.ipython_shell.reset(new_session=False)
    tensorkit.cuda.simulate(False)
    tensorkit.cuda.transfers.clear()
    results = {}
    for cell in json.loads(path.read_bytes())["cells"]:
        if cell["cell_type"] == "code":
            results[cell["id"]] = await run(cell["source"])
            if found := re.search(r'^check\("([\w-]+)".*', cell["source"], re.MULTILINE):
                results[cell["id"]]["solved"] = await run(
                    f"{EXERCISES[found[1]].solution_text()}\n{found[0]}"
                )
    return results


async def lessons():
    return {
        f"{path.parent.name}/{path.name}": await lesson(path)
        for path in sorted(Path("/course").glob("*/*.ipynb"))
    }
