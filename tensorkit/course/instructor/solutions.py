"""Filling a notebook's exercises in with their solutions."""

from __future__ import annotations

import ast
import re
from pathlib import Path
from typing import Any

from ...i18n import _
from ..authoring.running import running, tidy
from ..verdicts import CHECK_CALL, verdict_in

_ANY_CHECK = re.compile(CHECK_CALL)
_FILLABLE_CHECK = re.compile(CHECK_CALL + r"\s*,\s*(?P<answer>\w+|\.\.\.)\s*\)")


def solve(notebook: Any, path: Path) -> Any:
    """Run the notebook with each solution filled in, and name the exercises that this didn't solve."""
    with running(notebook, path.parent, allow_errors=True) as client:
        for position, cell in enumerate(notebook.cells):
            if cell.cell_type == "code":
                _fill_in(client, cell)
                client.execute_cell(cell, position, execution_count=client.code_cells_executed + 1)
    if unsolved := _unsolved(notebook):
        message = _("{file}: these exercises could not be filled in: {names}")
        print(message.format(file=path.name, names=", ".join(sorted(unsolved))))
    return tidy(notebook)


def _unsolved(notebook: Any) -> set[str]:
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    asked = {call["id"] for cell in cells for call in _ANY_CHECK.finditer(cell.source)}
    verdicts = [verdict_in(output) for cell in cells for output in cell.outputs]
    return asked - {each["exercise"] for each in verdicts if each.get("status") == "correct"}


def _fill_in(client: Any, cell: Any) -> None:
    for call in _FILLABLE_CHECK.finditer(cell.source):
        name = "answer" if call["answer"] == "..." else call["answer"]
        if answer := _worked_answer(client, call["id"], name):
            source = cell.source.replace(call[0], call[0].replace("...", name))
            cell.source = _with_answer(source, name, answer)


def _worked_answer(client: Any, exercise_id: str, name: str) -> str | None:
    """The kernel is asked, because only it knows the exercises that a teacher's notebook defines."""
    checker = "__import__('tensorkit.course.checking.checker', fromlist=['_'])"
    query = f"{checker}.worked_answer({exercise_id!r}, {name!r})"
    reply = client.wait_for_reply(client.kc.execute("", silent=True, user_expressions={"text": query}))
    answer = reply["content"]["user_expressions"]["text"]
    return str(ast.literal_eval(answer["data"]["text/plain"])) if answer["status"] == "ok" else None


def _with_answer(source: str, name: str, answer: str) -> str:
    """`answer` takes the place of the statement that defines `name`. Every other line stays."""
    try:
        statements = ast.parse(re.sub(r"(?m)^[%!].*", "", source)).body  # without IPython's magics
    except SyntaxError:
        return source
    lines = source.split("\n")
    for each in statements:
        if _defines(each, name):
            return "\n".join([*lines[: each.lineno - 1], answer, *lines[each.end_lineno :]])
    return f"{answer}\n\n{source}"


def _defines(statement: ast.stmt, name: str) -> bool:
    if isinstance(statement, ast.Assign):
        return name in map(ast.unparse, statement.targets)
    return isinstance(statement, ast.FunctionDef | ast.ClassDef) and statement.name == name
