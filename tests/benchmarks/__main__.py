"""python -m tests.benchmarks [PART ...]"""

import sys

from . import operations, pictures, processes

PARTS = [
    processes.start_up,
    processes.commands,
    operations.small,
    operations.large,
    operations.pooling,
    operations.dialects,
    pictures.pictures,
    pictures.controls,
]

for part in PARTS:
    if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
        part()
