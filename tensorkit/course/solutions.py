"""Filling a notebook's exercises in with their solutions."""

from __future__ import annotations

import ast
import re
from pathlib import Path
from typing import Any

from ..i18n import _
from .feedback import VERDICT_TYPE
from .running import running, tidy

_CHECK = re.compile(r"""\bcheck\(\s*["']([^"']+)["']\s*,\s*(\w+|\.\.\.)\s*\)""")


def solve(notebook: Any, path: Path) -> Any:
    """Run the notebook with each solution filled in, and name the exercises that this didn't solve."""
    with running(notebook, path.parent, allow_errors=True) as client:
        for position, cell in enumerate(notebook.cells):
            for call in _CHECK.finditer(cell.source if cell.cell_type == "code" else ""):
                name = "answer" if call[2] == "..." else call[2]
                if answer := _worked_answer(client, call[1], name):
                    cell.source = _filled_in(cell.source, call[0], name, answer)
            client.execute_cell(cell, position, execution_count=client.code_cells_executed + 1)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    verdicts = [output.get("data", {}).get(VERDICT_TYPE, {}) for cell in cells for output in cell.outputs]
    asked = {name for cell in cells for name in re.findall(r"""\bcheck\(\s*["']([^"']+)""", cell.source)}
    if unsolved := asked - {each["exercise"] for each in verdicts if each.get("status") == "correct"}:
        message = _("{file}: these exercises could not be filled in: {names}")
        print(message.format(file=path.name, names=", ".join(sorted(unsolved))))
    return tidy(notebook)


def _worked_answer(client: Any, exercise_id: str, name: str) -> str | None:
    """The kernel is asked, because only it knows the exercises that a teacher's notebook defines."""
    query = f"__import__('tensorkit.course.checker', fromlist=['_']).worked_answer({exercise_id!r}, {name!r})"
    reply = client.wait_for_reply(client.kc.execute("", silent=True, user_expressions={"text": query}))
    answer = reply["content"]["user_expressions"]["text"]
    return str(ast.literal_eval(answer["data"]["text/plain"])) if answer["status"] == "ok" else None


def _filled_in(source: str, call: str, name: str, answer: str) -> str:
    """`answer` takes the place of the statement that defines `name`. Every other line stays."""
    source = source.replace(call, call.replace("...", name))
    try:
        statements = ast.parse(re.sub(r"(?m)^[%!].*", "", source)).body  # without IPython's magics
    except SyntaxError:
        return source
    lines = source.split("\n")
    for each in statements:
        defined = [ast.unparse(target) for target in each.targets] if isinstance(each, ast.Assign) else []
        if name in (*defined, getattr(each, "name", None)):
            return "\n".join([*lines[: each.lineno - 1], answer, *lines[each.end_lineno :]])
    return f"{answer}\n\n{source}"
