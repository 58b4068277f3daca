"""The one place that knows whose tensor this is: tensorkit's, PyTorch's or NumPy's.

Pictures and the checker read only `Facts`, so what they say holds for any of these libraries.
PyTorch is never imported here. It is used only if the student has imported it.
"""

from .copies import copy_into as copy_into
from .copies import stand_ins as stand_ins
from .facts import UNKNOWN as UNKNOWN
from .facts import Facts as Facts
from .facts import Index as Index
from .facts import sharing_groups as sharing_groups
from .libraries import Unreadable as Unreadable
from .libraries import facts_of as facts_of
from .libraries import is_any_tensor as is_any_tensor
from .libraries import is_readable as is_readable
from .libraries import library_of as library_of
from .libraries import library_used_in as library_used_in
from .libraries import tensors_in as tensors_in
