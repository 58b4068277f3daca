"""The exercises, one file a lesson. Their ids are stored in students' notebooks, so they never change."""

from ..checking.exercise import EXERCISES
from . import (  # noqa: F401 (importing a lesson registers its exercises)
    lesson01,
    lesson02,
    lesson03,
    lesson04,
    lesson05,
    lesson06,
    lesson07,
    lesson08,
    lesson09,
    lesson10,
    lesson11,
    lesson12,
    lesson13,
    lesson14,
    lesson15,
    lesson16,
    lesson17,
    lesson18,
)

__all__ = ["EXERCISES"]
