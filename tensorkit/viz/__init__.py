"""Pictures: tensor -> facts -> scene -> SVG -> widget."""

from .explaining.picture import explain as explain
from .pictures.bits import show_bits as show_bits
from .pictures.gradients import show_gradients as show_gradients
from .pictures.graphs import show_graph as show_graph
from .pictures.indices import show_index as show_index
from .pictures.memories import show_devices as show_devices
from .pictures.operations import show_broadcast as show_broadcast
from .pictures.operations import show_matmul as show_matmul
from .pictures.operations import show_reduce as show_reduce
from .pictures.photos import show_photos as show_photos
from .pictures.pools import show_pool as show_pool
from .pictures.shapes import show_shape as show_shape
from .pictures.sharing import show as show
from .pictures.strides import show_strides as show_strides
from .pictures.timings import plot_gpu_timings as plot_gpu_timings
