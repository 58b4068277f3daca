"""Pictures: tensor -> facts -> scene -> SVG -> widget."""

from .bits import show_bits as show_bits
from .explaining import explain as explain
from .graphs import show_graph as show_graph
from .indices import show_index as show_index
from .memories import show_devices as show_devices
from .operations import show_broadcast as show_broadcast
from .operations import show_matmul as show_matmul
from .operations import show_reduce as show_reduce
from .photos import show_photos as show_photos
from .pools import show_pool as show_pool
from .shapes import show_shape as show_shape
from .sharing import show as show
from .strides import show_strides as show_strides
from .timings import plot_gpu_timings as plot_gpu_timings
