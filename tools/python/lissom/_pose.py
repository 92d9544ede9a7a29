"""One frame, and the packed form in which it passes through the live classes."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import DOUBLE
from ._frames import Arrays, Frames
from ._messages import Error
from ._rotations import Order, reordered
from ._skeleton import Skeleton


def _arrays_in(values: np.ndarray, skeleton: Skeleton) -> Arrays:
    end, split = 4 * len(skeleton), len(skeleton.translating)
    vectors = values[end:].reshape(-1, 3)
    return values[:end].reshape(-1, 4), vectors[:split], vectors[split:]


class Pose(Frames):
    """One frame, as `motion[i]` gives it and the live classes take it. The arguments are Motion's, without frames."""

    # A live class's result stays packed until it is looked into: making arrays costs more than most updates.
    _packed: bytearray | None = None
    _order: Order = "xyzw"
    _is_lent = [True]

    def __init__(
        self,
        skeleton: Skeleton,
        rotations: ArrayLike,
        translations: ArrayLike | None = None,
        scales: ArrayLike | None = None,
        *,
        order: Order | None = None,
    ) -> None:
        self._take(skeleton, rotations, translations, scales, order, ())

    @cached_property
    def _arrays(self) -> Arrays:  # type: ignore[override]
        assert self._packed is not None
        return _arrays_in(np.frombuffer(self._packed), self._skeleton)

    @property
    def dtype(self) -> np.dtype:
        """float32 or float64, as the rotations were given. Results have the same."""
        return self._arrays[0].dtype if self._packed is None else DOUBLE

    def _parts(self) -> tuple[Any, ...]:
        return self._parts_at(np.zeros(1), "the pose", np.newaxis)

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_arrays": self._arrays, "_packed": None}  # A pickle would part the two.

    def __repr__(self) -> str:
        return f"<lissom.Pose: {len(self.skeleton)} joints, {self.dtype}>"


def pose_of(skeleton: Skeleton, order: Order, arrays: Arrays) -> Pose:
    """A pose on arrays that need no check."""
    pose = Pose.__new__(Pose)
    pose._skeleton, pose._order, pose._arrays = skeleton, order, arrays
    return pose


def pack(pose: Pose, skeleton: Skeleton) -> bytearray:
    """A copy of a pose's numbers in float64, as the library's live classes take them."""
    if not isinstance(pose, Pose):
        raise TypeError(f"update() takes a Pose, such as motion[i], not {type(pose).__name__}")
    if pose._skeleton is not skeleton and pose._skeleton._layout != skeleton._layout:
        raise Error(f"the pose is of {pose.skeleton}, but this was created for {skeleton}")
    if pose._packed is not None:
        return pose._packed.copy()
    rotations, translations, scales = pose._arrays
    if pose._order != "xyzw":
        rotations = reordered(rotations, pose._order, "xyzw")
    if not (rotations.dtype is translations.dtype is scales.dtype is DOUBLE):
        rotations, translations, scales = (array.astype(DOUBLE) for array in (rotations, translations, scales))
    return bytearray().join((rotations.tobytes(), translations.tobytes(), scales.tobytes()))


def blank(skeleton: Skeleton) -> bytearray:
    """Room for a packed pose."""
    return bytearray(DOUBLE.itemsize * skeleton._numbers_in_pose)


def unpack(packed: bytearray, skeleton: Skeleton, dtype: np.dtype) -> Pose:
    if dtype is not DOUBLE:
        return pose_of(skeleton, "xyzw", _arrays_in(np.frombuffer(packed).astype(dtype), skeleton))
    pose = Pose.__new__(Pose)
    pose._skeleton, pose._packed = skeleton, packed
    return pose
