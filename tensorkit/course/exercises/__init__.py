"""The exercises, one file a lesson. Their ids are stored in students' notebooks, so they never change."""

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
