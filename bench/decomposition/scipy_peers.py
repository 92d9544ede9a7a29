"""Prints the processor seconds a channel that a SciPy filter takes: scipy_peers.py sosfiltfilt|spline TABLE.

TABLE holds 10,000 frames of 96 channels at 120 frames a second, as raw doubles.
"""

import sys
import time
from collections.abc import Callable

import numpy as np
from scipy import interpolate, signal

FRAMES, CHANNELS, RATE = 10_000, 96, 120


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def sosfiltfilt(table: np.ndarray) -> float:
    """The best of a few runs in its best precision, with each channel contiguous."""
    sections = signal.butter(2, 6, fs=RATE, output="sos")

    def best(kind: type) -> float:
        channels: np.ndarray = np.ascontiguousarray(table.T, kind)
        typed = sections.astype(kind)
        return min(seconds(lambda: signal.sosfiltfilt(typed, channels)) for _ in range(5))

    return min(best(np.float32), best(np.float64)) / CHANNELS


def spline(table: np.ndarray) -> float:
    """Smoothness by generalised cross-validation. It takes seconds a channel, so two stand for all."""
    times = np.arange(FRAMES) / RATE
    return seconds(lambda: [interpolate.make_smoothing_spline(times, table[:, c])(times) for c in (4, 50)]) / 2


if __name__ == "__main__":
    peer = {"sosfiltfilt": sosfiltfilt, "spline": spline}[sys.argv[1]]
    print(peer(np.fromfile(sys.argv[2]).reshape(FRAMES, CHANNELS)))
