"""The exercises, one file a lesson. Their ids are stored in students' notebooks, so they never change."""

from . import (
    broadcasting,
    creation,
    devices,
    dtypes,
    indexing,
    masks,
    photo,
    pooling,
    reductions,
    reshaping,
    strides,
    views,
)

__all__ = [
    "broadcasting",
    "creation",
    "devices",
    "dtypes",
    "indexing",
    "masks",
    "photo",
    "pooling",
    "reductions",
    "reshaping",
    "strides",
    "views",
]
