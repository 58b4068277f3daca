"""What an exercise is. Its solution is ordinary code: the checker runs it to learn the right answer."""

from __future__ import annotations

import ast
import inspect
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

Solution = TypeVar("Solution", bound=Callable[..., Any])


class Mistake(NamedTuple):
    """A wrong way that students really take. An answer that behaves like `code` gets `message`."""

    name: str
    code: Callable[..., Any]
    message: str


@dataclass(frozen=True)
class Exercise:
    id: str
    solution: Callable[..., Any]
    hints: Sequence[str] = ()
    why: str = ""
    mistakes: Sequence[Mistake] = ()
    # If the answer is a function: makes new arguments for each of several tries.
    inputs: Callable[[], Sequence[Any]] | None = None
    # Whether the result must share memory with the arguments exactly where the solution's does.
    sharing: bool = False
    # If there are many right answers: the part of an answer that they all have in common.
    essence: Callable[[Any], Any] | None = None
    # Whether to allow no rounding error. What `empty` leaves in a tensor is often as small as one.
    is_exact: bool = False
    # Whether the function must give another result when the random numbers start from another seed.
    is_random: bool = False
    # Whether to run on the simulated GPU, and allow no more transfers than the solution makes.
    on_gpu: bool = False
    # Whether the inputs are tensorkit's, even for a student who has imported PyTorch.
    stays_in_tensorkit: bool = False
    # Whether any size of integer, or of float, will do where the solution has one.
    any_width: bool = False
    # Whether a loop is refused.
    no_loop: bool = False
    # A function or method that the answer has to call, because the exercise is about it.
    must_use: str = ""
    # A name that the answer may not use.
    must_avoid: str = ""

    def solution_text(self, name: str | None = None) -> str:
        """The solution as a student would type it, under the name that they are asked to use."""
        function = ast.parse(textwrap.dedent(inspect.getsource(self.solution))).body[0]
        if not isinstance(function, ast.FunctionDef):
            raise TypeError("A solution must be written with `def`.")
        if self.inputs is None:
            *steps, last = map(ast.unparse, function.body)
            return "\n".join([*steps, last.replace("return ", f"{name or 'answer'} = ", 1)])
        function.name = name or function.name
        function.decorator_list = []
        function.returns = None
        for parameter in function.args.args:
            parameter.annotation = None
        return ast.unparse(function)


EXERCISES: dict[str, Exercise] = {}


def exercise(exercise_id: str, **details: Any) -> Callable[[Solution], Solution]:
    """Make the decorated function the solution of an exercise. `details` are the fields of `Exercise`."""

    def register(solution: Solution) -> Solution:
        if bool(inspect.signature(solution).parameters) != ("inputs" in details):
            raise TypeError("Give `inputs` if the solution takes arguments, and only then.")
        EXERCISES[exercise_id] = Exercise(exercise_id, solution, **details)
        return solution

    return register
