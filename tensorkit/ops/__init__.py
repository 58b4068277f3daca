"""The operations, one file for each topic. Importing a file declares its operations.

A file that needs a whole operation of another file calls it as a student would: `torch.cat(parts)`.
"""

from importlib import import_module

_TOPICS = "creation ranges random views splitting copies joining writes indexing gathering masks"
_TOPICS += " arithmetic functions comparison reductions sorting statistics matmul attributes python legacy"
for _topic in _TOPICS.split():
    import_module(f".{_topic}", __name__)
