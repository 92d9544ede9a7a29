"""Positions without a skeleton."""

from __future__ import annotations

from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _core
from ._arrays import numbers, optional, rows
from ._messages import Error
from ._paths import PathLike, file_of_kind
from ._skeleton import find
from ._times import describe_times, frame_times, from_zero, rate_of


def points_file(path: PathLike) -> str:
    return file_of_kind(path, ".csv", advice=" for points; lissom.retarget or lissom.clean makes a motion")


class Points:
    """Named points over time: markers, a sensor's joints, or what a motion generator wrote.

    `points[10:50]` is a slice of the frames, `points["name"]` one point's [frame, 3], and `np.asarray(points)` all.

    Args:
        positions: [frame, point, 3], with NaN for what was not seen. float32 and float64 are not copied.
        names: One for each point. Without them, a body's points may be in the order of SMPL, COCO, Human3.6M, Kinect
            or MediaPipe.
        confidences: [frame, point], from 0 (not seen) to 1.
        rate: Frames a second.
        times: Or each frame's time in seconds.

    Attributes:
        report: The figures of the job that made these points.
    """

    _label = "the positions"  # What an error calls them.

    def __init__(
        self,
        positions: ArrayLike,
        names: Sequence[str] | None = None,
        confidences: ArrayLike | None = None,
        *,
        rate: float | None = None,
        times: ArrayLike | None = None,
    ) -> None:
        self.positions = numbers(positions, "positions", (None, None, 3))
        frames, count = self.positions.shape[:2]
        self.names = tuple(map(str, range(count)) if names is None else names)
        if len(self.names) != count or not count:
            raise Error(f"there are {count} points and {len(self.names)} names, but there must be as many, and not 0")
        self.confidences = optional(confidences, "confidences", (frames, count))
        self.times = frame_times(frames, rate, times)
        self.report = SimpleNamespace()

    @classmethod
    def _of(cls, parts: tuple[Any, ...], label: str) -> Points:
        """From what the library gives."""
        points = cls.__new__(cls)
        names, points.positions, points.confidences, points.times = parts
        points.names, points._label, points.report = tuple(names), label, SimpleNamespace()
        return points

    def _parts(self) -> tuple[Any, ...]:
        """What the library takes."""
        confidences = None if self.confidences is None else np.ascontiguousarray(self.confidences, np.float64)
        return self.names, rows(self.positions), confidences, np.ascontiguousarray(self.times, np.float64), self._label

    @property
    def dtype(self) -> np.dtype:
        """float32 or float64, as the positions were given. Results have the same."""
        return self.positions.dtype

    @property
    def rate(self) -> float:
        """Frames a second, on average."""
        return rate_of(self.times)

    def world_positions(self) -> np.ndarray:
        """[frame, point, 3]: `positions`, under the name that a Motion has for them."""
        return self.positions

    def save(self, path: PathLike) -> None:
        """Writes a CSV. For a BVH, `lissom.retarget` or `lissom.clean` first gives the points a skeleton."""
        _core.save_points(points_file(path), self._parts())

    def __array__(self, dtype: DTypeLike = None, copy: bool | None = None) -> np.ndarray:
        return np.array(self.positions, dtype) if copy else np.asarray(self.positions, dtype)

    def __len__(self) -> int:
        return len(self.times)

    def __getitem__(self, key: slice | int | str) -> Any:
        if isinstance(key, str):
            return self.positions[:, find(self.names, key, "point")]
        if not isinstance(key, slice):
            return self.positions[key]
        confidences = None if self.confidences is None else self.confidences[key]
        return Points._of((self.names, self.positions[key], confidences, from_zero(self.times[key])), self._label)

    def __repr__(self) -> str:
        return f"<lissom.Points: {len(self.names)} points, {describe_times(self.times)}, {self.dtype}>"
