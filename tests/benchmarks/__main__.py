"""python -m tests.benchmarks [PART ...]"""

import os
import sys

from . import launch, operations, pictures, processes, site

PARTS = [
    processes.start_up,
    processes.lessons,
    processes.commands,
    operations.small,
    operations.large,
    operations.awkward,
    operations.views,
    operations.pooling,
    operations.dialects,
    pictures.pictures,
    pictures.controls,
    launch.lab,
    site.site,
    operations.training,  # last, because asking for a gradient slows every later operation a little
]

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every new process would compile its imports again
for part in PARTS:
    if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
        part()
