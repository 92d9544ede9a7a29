"""A skeleton's motion, and one frame of it."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator
from types import SimpleNamespace
from typing import Any, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _core
from ._arrays import expect_changeable, float_type, packed, rows
from ._frames import Frames
from ._messages import Error
from ._paths import PathLike, path_text
from ._pose import Pose, pose_of
from ._rotations import Order
from ._skeleton import Skeleton
from ._times import describe_times, frame_times, from_zero, rate_of


class Motion(Frames):
    """A skeleton and its poses over time.

    `motion[10:50]` and `motion[::2]` are motions in the same memory, with times from 0, and `motion[i]` is a Pose.
    float32 and float64 arrays of any strides are kept without a copy, but for rotations that are not quaternions.

    Args:
        skeleton: The joints.
        rotations: Local rotations: quaternions [frame, joint, 4], axis-angles [frame, joint, 3] in radians, or
            matrices [frame, joint, 3, 3].
        translations: [frame, 3] for a lone root, or [frame, slot, 3] for `skeleton.translating`; by default at rest.
        scales: [frame, slot, 3] for `skeleton.scaling`; by default at rest.
        order: "xyzw" or "wxyz". Quaternions need it.
        rate: Frames a second.
        times: Or each frame's time in seconds.
        name: The clip's, which a glTF keeps.

    Attributes:
        report: The figures of the job that made this motion.
    """

    name: str
    report: SimpleNamespace
    _times: np.ndarray
    _label = "the motion"  # What an error calls it.

    def __init__(
        self,
        skeleton: Skeleton,
        rotations: ArrayLike,
        translations: ArrayLike | None = None,
        scales: ArrayLike | None = None,
        *,
        order: Order | None = None,
        rate: float | None = None,
        times: ArrayLike | None = None,
        name: str = "",
    ) -> None:
        self._take(skeleton, rotations, translations, scales, order, (None,))
        self._times = frame_times(len(self._arrays[0]), rate, times)
        self.name, self.report = name, SimpleNamespace()

    @classmethod
    def from_poses(cls, poses: Iterable[Pose], *, rate: float | None = None, times: ArrayLike | None = None) -> Motion:
        """The motion of one skeleton's poses, such as those of a live class."""
        listed = list(poses)
        if any(pose is None for pose in listed):
            raise Error("a pose is None, as a live class gives while it has none; leave out those frames")
        if not listed or any(pose.skeleton != listed[0].skeleton for pose in listed):
            raise Error("a motion needs one pose or more, all of one skeleton")
        parts = zip(*((pose.quaternions("xyzw"), pose.translations, pose.scales) for pose in listed), strict=True)
        return cls(listed[0].skeleton, *map(np.stack, parts), order="xyzw", rate=rate, times=times)

    @classmethod
    def _of(cls, parts: tuple[_core.Body, tuple[np.ndarray, ...]], label: str, name: str = "") -> Motion:
        """From what the library gives."""
        motion = cls.__new__(cls)
        motion._skeleton, motion._order, motion._label = Skeleton._of(parts[0]), "xyzw", label
        motion._arrays, motion._times, motion._is_lent = parts[1][:3], parts[1][3], [False]
        motion.name, motion.report = name, SimpleNamespace()
        return motion

    def _with(self, arrays: tuple[np.ndarray, ...], order: Order | None = None) -> Motion:
        """The same but for its rotations, translations, scales and times."""
        motion = Motion.__new__(Motion)
        motion.__dict__ = self.__dict__ | {"_order": order or self._order, "report": SimpleNamespace()}
        motion._arrays, motion._times = arrays[:3], arrays[3]
        return motion

    def _parts(self) -> tuple[Any, ...]:
        return self._parts_at(self._times, self._label)

    def _to_change(self, inplace: bool) -> Motion:
        """A motion for the library to change, in which it need not copy again."""
        if not inplace:
            return self._with((*map(packed, self._arrays), self._times.copy()))
        expect_changeable(*self._arrays)
        return self._with((*map(rows, self._arrays), self._times))

    def _changed(self, work: Motion, figures: dict[str, Any], inplace: bool) -> Motion:
        """The result, once the library has changed `work`."""
        for own, changed in zip(self._arrays, work._arrays, strict=True) if inplace else ():
            if own is not changed:
                own[...] = changed
        result = self if inplace else work.astype(self.dtype, copy=False)
        result.report = SimpleNamespace(**figures)
        return result

    @property
    def times(self) -> np.ndarray:
        """[frame]: seconds, always in float64."""
        return self._times

    @property
    def rate(self) -> float:
        """Frames a second, on average."""
        return rate_of(self._times)

    @property
    def duration(self) -> float:
        """Seconds from the first frame to the last."""
        return float(self._times[-1] - self._times[0]) if len(self) else 0.0

    @property
    def animations(self) -> list[str]:
        """The names of all animations in the glTF that it came from."""
        return self._skeleton._body.clips()[1]

    def astype(self, dtype: DTypeLike, *, copy: bool = True) -> Motion:
        """The motion in float32 or float64."""
        wanted = float_type(dtype)
        if not copy and all(array.dtype == wanted for array in self._arrays):
            return self
        result = self._with((*(array.astype(wanted, order="C") for array in self._arrays), self._times.copy()))
        result.report = SimpleNamespace(**vars(self.report))
        return result

    def copy(self) -> Motion:
        """The motion in memory of its own."""
        return self.astype(self.dtype)

    def save(self, path: PathLike) -> None:
        """Writes a BVH, glTF, GLB or VRM file, or a CSV of world positions. A failure leaves an old file as it was."""
        _core.save_motion(path_text(path), self._parts(), self.name)

    def __len__(self) -> int:
        return len(self._times)

    @overload
    def __getitem__(self, frames: SupportsIndex) -> Pose: ...
    @overload
    def __getitem__(self, frames: slice) -> Motion: ...
    def __getitem__(self, frames: SupportsIndex | slice) -> Pose | Motion:
        if isinstance(frames, slice):
            return self._with((*(array[frames] for array in self._arrays), from_zero(self._times[frames])))
        (rotations, translations, scales), at = self._arrays, operator.index(frames)
        self._is_lent[0] = True
        return pose_of(self._skeleton, self._order, (rotations[at], translations[at], scales[at]))

    def __iter__(self) -> Iterator[Pose]:
        self._is_lent[0] = True
        return (pose_of(self._skeleton, self._order, arrays) for arrays in zip(*self._arrays, strict=True))

    def __repr__(self) -> str:
        name = f" {self.name!r}" if self.name else ""
        return f"<lissom.Motion{name}: {len(self.skeleton)} joints, {describe_times(self._times)}, {self.dtype}>"

    def _repr_html_(self) -> str | None:
        from ._viewer import preview

        return preview(self)
