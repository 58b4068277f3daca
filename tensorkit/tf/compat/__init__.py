"""Older ways to use TensorFlow."""

from . import v1 as v1
