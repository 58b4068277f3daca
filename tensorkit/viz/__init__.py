"""Pictures: tensor -> scene -> SVG -> widget."""

from .bits import show_bits as show_bits
from .memories import show_devices as show_devices
from .pools import show_pool as show_pool
from .shapes import show_shape as show_shape
from .sharing import show as show
from .timings import plot_gpu_timings as plot_gpu_timings
