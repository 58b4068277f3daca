"""Where the windows of a pool lie along one dimension. Like `layout`, this reads no element."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np


class Sliding(NamedTuple):
    """Windows of one width, evenly spaced."""

    length: int  # of the input
    kernel: int
    stride: int
    padding: int = 0
    dilation: int = 1
    ceil_mode: bool = False

    @property
    def reach(self) -> int:
        """How many positions one window spans."""
        return self.dilation * (self.kernel - 1) + 1

    @property
    def outputs(self) -> int:
        """The size formula: how many windows there are."""
        room = self.length + 2 * self.padding - self.reach
        if not self.ceil_mode:
            return room // self.stride + 1
        steps = -(-room // self.stride)
        starts_in_padding = steps * self.stride >= self.length + self.padding
        return steps if starts_in_padding else steps + 1

    def padded_window(self, output: int) -> range:
        """The positions in one window. Those below 0, or from `length` on, are padding."""
        start = output * self.stride - self.padding
        return range(start, min(start + self.reach, self.length + self.padding), self.dilation)

    def window(self, output: int) -> slice:
        """The input's positions in one window."""
        padded = self.padded_window(output)
        start = padded.start if padded.start >= 0 else padded.start % self.dilation
        return slice(start, max(start, min(padded.stop, self.length)), self.dilation)

    def taps(self) -> Iterator[tuple[Any, Any]]:
        """For each place in the window, or tap: the outputs that find an input there, and those inputs."""
        outputs = self.outputs
        for shift in range(-self.padding, self.reach - self.padding, self.dilation):
            first = max(0, -(shift // self.stride))
            stop = min(outputs, (self.length - 1 - shift) // self.stride + 1)
            if first < stop:
                inputs = slice(first * self.stride + shift, (stop - 1) * self.stride + shift + 1, self.stride)
                yield slice(first, stop), inputs

    def widths(self, count_padding: bool) -> Any:
        """How many elements each window is averaged over: one number if all agree, or else an array."""
        margin = self.padding if count_padding else 0
        last_stop = (self.outputs - 1) * self.stride - self.padding + self.kernel
        if margin == self.padding and last_stop <= self.length + margin:
            return self.kernel
        starts = np.arange(self.outputs) * self.stride - self.padding
        return np.minimum(starts + self.kernel, self.length + margin) - np.maximum(starts, -margin)


class Adaptive(NamedTuple):
    """A chosen number of windows that together cover the input. Their widths may differ."""

    length: int
    outputs: int

    @property
    def kernel(self) -> int:
        """No window is wider than this: each can take in a part of an element at both ends."""
        return self.length // (self.outputs or 1) + 2

    def window(self, output: Any) -> slice:
        """From the output's share of the length rounded down, to the next one's rounded up."""
        return slice(output * self.length // self.outputs, -(-(output + 1) * self.length // self.outputs), 1)

    def taps(self) -> Iterator[tuple[Any, Any]]:
        """As for `Sliding`. The windows are unevenly spaced, so the inputs are an array of indices."""
        every = self.window(np.arange(self.outputs))
        for shift in range(self.kernel):
            (outputs,) = np.nonzero(every.start + shift < every.stop)
            if len(outputs):
                inputs = every.start[outputs] + shift
                yield slice(0, self.outputs) if len(outputs) == self.outputs else outputs, inputs

    def widths(self, count_padding: bool) -> Any:
        every = self.window(np.arange(self.outputs))
        return every.stop - every.start


Windows = Sliding | Adaptive


def adaptive(length: int, outputs: int) -> Windows:
    if outputs and length % outputs == 0:
        return Sliding(length, length // outputs, length // outputs)
    return Adaptive(length, outputs)


def covers_everything(windows: Windows) -> bool:
    return windows.window(0) == slice(0, windows.length, 1)
