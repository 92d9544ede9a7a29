"""Frames' times, in seconds."""

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import numbers
from ._messages import Error, warn

DEFAULT_RATE = 30.0


def checked_rate(rate: float | None) -> float | None:
    if rate is not None and not 0 < rate < np.inf:
        raise Error(f"rate must be above 0, not {rate}")
    return rate


def frame_times(frames: int, rate: float | None, times: ArrayLike | None, in_order: bool = True) -> np.ndarray:
    """Each frame's time in seconds, from a rate or from the times themselves."""
    if times is not None:
        if rate is not None:
            raise TypeError("give rate or times, not both")
        seconds = np.require(numbers(times, "times", (frames,)), np.float64, ["C", "A"])
        faults = ~np.isfinite(seconds)
        faults[1:] |= in_order & (seconds[1:] < seconds[:-1])
        if faults.any():
            raise Error(f"frame {faults.argmax()}: times must be finite and in order")
        return seconds
    if rate is None and frames > 1:
        warn(f"no rate was given, so it is taken to be {DEFAULT_RATE:g} frames a second")
    return np.arange(frames) / float(checked_rate(rate) or DEFAULT_RATE)


def from_zero(times: np.ndarray) -> np.ndarray:
    """The times of a slice, which may run backwards."""
    return np.abs(times - times[0]) if len(times) else times


def rate_of(times: np.ndarray) -> float:
    """Frames a second, on average. NaN for fewer than two frames."""
    return float((len(times) - 1) / (times[-1] - times[0])) if len(times) > 1 and times[-1] > times[0] else np.nan


def describe_times(times: np.ndarray) -> str:
    frames = f"{len(times)} frame{'s' * (len(times) != 1)}"
    return f"{frames} at {rate_of(times):.4g} fps" if len(times) > 1 else frames
