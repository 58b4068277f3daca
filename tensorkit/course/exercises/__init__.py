"""The exercises, one file a lesson. Their ids are stored in students' notebooks, so they never change."""

from ..exercise import EXERCISES
from . import (
    broadcasting,
    creation,
    devices,
    dtypes,
    indexing,
    libtorch,
    masks,
    photo,
    pooling,
    reductions,
    reshaping,
    strides,
    tensorflow,
    views,
)

__all__ = [
    "EXERCISES",
    "broadcasting",
    "creation",
    "devices",
    "dtypes",
    "indexing",
    "libtorch",
    "masks",
    "photo",
    "pooling",
    "reductions",
    "reshaping",
    "strides",
    "tensorflow",
    "views",
]
