"""The exercises, one file a lesson. Their ids are stored in students' notebooks, so they never change."""

from . import creation, devices, dtypes, pooling, views

__all__ = ["creation", "devices", "dtypes", "pooling", "views"]
