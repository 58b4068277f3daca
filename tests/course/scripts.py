"""A lesson's code without the course's helpers, so that PyTorch can run it too."""

import re

import tensorkit
from tensorkit.course.authoring import source

HELPERS = [*tensorkit._LATE, "set_language", "simulate", "transfers"]
_COURSE_ONLY = re.compile(
    r"^(import tensorkit.*|from tensorkit\S* import (\([^)]*\)|.*)|plt\.show\(\))$", re.M
)


class Helper:
    """Stands in for the course's helpers, which PyTorch lacks. It hands back the tensors that it is given."""

    def __call__(self, *args, **kwargs):
        return [each for each in (*args, *kwargs.values()) if type(each).__name__ == "Tensor"]

    def clear(self):
        pass


def code_cells(page, *, has_gpu):
    """Each cell whose output is the same on every run, with its code."""
    for cell in source.cells(page, "en"):
        if cell.is_code and "nbval-ignore-output" not in cell.tags:
            if "simulate()" in cell.text and not has_gpu:
                return
            yield cell, _COURSE_ONLY.sub("pass", cell.text)
