"""The methods frame by frame. Each `update` returns a new pose, and leaves its input as it was."""

import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import flags, numbers, optional, packed
from ._cleaning import Axis, Legs, feet_parts
from ._inputs import Character, as_character
from ._options import expect_known, tuned_by
from ._paths import PathLike
from ._pose import Pose, blank, pack, unpack
from ._retargeting import Roles, role_parts
from ._skeleton import Skeleton
from ._stream import HISTORY, Stream


@tuned_by("FootLockOptions")
class FootLock(Stream):
    """Holds planted feet still, seeing only the past. `ground`, `up` and `legs` are those of `clean_feet`.

    Args:
        skeleton: A Skeleton, or a Motion or file, whose frames then help to find the up axis.
        history: The most updates after which it can still be pickled; None for any number.

    Attributes:
        contacts: [leg, 2], whether heel and toe were planted in the last update.
    """

    def __init__(
        self,
        skeleton: Character,
        *,
        ground: float | None = None,
        up: Axis | None = None,
        legs: Legs | None = None,
        history: int | None = HISTORY,
        **options: Any,
    ) -> None:
        expect_known(FootLock, options, "FootLockOptions")
        self._body = as_character(skeleton).copy()
        self._asked = feet_parts(self._body, legs, up, ground, None, options)
        self.skeleton = self._body.skeleton
        super().__init__(history)

    def _create(self) -> _core.Live:
        live, self._legs = _core.foot_lock(self._body._parts(), self._asked)
        return live

    def _clear(self) -> None:
        self.contacts = np.zeros((self._legs, 2), bool)

    def _step(self, *inputs: Any) -> bytearray:
        pose, held = inputs[0].copy(), self.contacts.copy()
        self._live.update(pose, inputs[1], inputs[2], held)
        self.contacts = held
        return pose

    def update(self, pose: Pose, dt: float, contacts: ArrayLike | None = None) -> Pose:
        """The corrected pose, `dt` seconds after the last. `contacts`, [leg, 2], replace the detected ones."""
        given = flags(contacts, "contacts", self.contacts.shape)
        return unpack(self._update(pack(pose, self.skeleton), float(dt), given), self.skeleton, pose.dtype)


@tuned_by("LiveSmootherOptions")
class LiveSmoother(Stream):
    """Denoises poses or points as they arrive, `lag` seconds late.

    Args:
        subject: A Skeleton, Motion or file for poses; or the number of points.
        history: The most updates after which it can still be pickled; None for any number.
    """

    def __init__(self, subject: Character | int, *, history: int | None = HISTORY, **options: Any) -> None:
        expect_known(LiveSmoother, options, "LiveSmootherOptions")
        self.skeleton = None if isinstance(subject, int | np.integer) else as_character(subject).skeleton
        self._count = operator.index(subject) if self.skeleton is None else len(self.skeleton)  # type: ignore[arg-type]
        self._options = options
        super().__init__(history)

    def _create(self) -> _core.Live:
        return _core.live_smoother(None if self.skeleton is None else self.skeleton._body, self._count, self._options)

    def _step(self, *inputs: Any) -> Any:
        values = inputs[0].copy()
        self._live.update(values, *inputs[1:])
        return values

    def update(self, frame: Pose | ArrayLike, dt: float, confidences: ArrayLike | None = None) -> Pose | Any:
        """The estimate for a Pose, or for [point, 3] positions, `dt` seconds after the last.

        `confidences` are from 0 to 1 for each joint or point. One that is NaN or has 0 is foretold.
        """
        given: Any = frame
        rest = float(dt), optional(confidences, "confidences", (self._count,))
        if self.skeleton is not None:
            return unpack(self._update(pack(given, self.skeleton), *rest), self.skeleton, given.dtype)
        points = numbers(given, "positions", (self._count, 3))
        return self._update(packed(points), *rest).astype(points.dtype, copy=False)


@tuned_by("RetargeterOptions")
class Retargeter(Stream):
    """Puts one humanoid's poses onto another. It remembers nothing, and feet may slide: follow it with a FootLock.

    The arguments are those of `retarget`. A Motion or file helps where a rest pose does not show how the body stands.

    Attributes:
        skeleton: The character's, as the poses that `update` returns have it.
    """

    def __init__(
        self,
        source: Character,
        character: Character,
        *,
        source_roles: Roles | None = None,
        target_roles: Roles | None = None,
        map: PathLike | None = None,
        **options: Any,
    ) -> None:
        expect_known(Retargeter, options, "RetargeterOptions")
        self._source, self._character = as_character(source).copy(), as_character(character).copy()
        self._roles = role_parts("source", source_roles, map), role_parts("character", target_roles, map)
        self._options = options
        super().__init__(0)

    def _create(self) -> _core.Live:
        source, character = (self._source._parts(), self._roles[0]), (self._character._parts(), self._roles[1])
        live, body = _core.retargeter(*source, *character, self._options)
        self.skeleton = Skeleton._of(body)
        return live

    def update(self, pose: Pose) -> Pose | None:
        """The character's pose, or None if the source's is not finite."""
        result = blank(self.skeleton)
        with self._lock:
            is_finite = self._live.update(pack(pose, self._source._skeleton), result)
        return unpack(result, self.skeleton, pose.dtype) if is_finite else None

    def __repr__(self) -> str:
        return f"<lissom.Retargeter: {len(self._source.skeleton)} joints onto {len(self.skeleton)}>"


@tuned_by("PoseSolverOptions")
class PoseSolver(Stream):
    """Turns measured points into a skeleton's poses.

    Args:
        skeleton: A Skeleton, Motion or file, in the points' units and axes.
        joints: For each point, the joint that carries it; by default every joint, in order.
        offsets: [point, 3], where each sits in its joint's space; by default at the joint.
        weights: [point], on their squared errors; by default 1.
        history: The most updates after which it can still be pickled; None for any number.
    """

    def __init__(
        self,
        skeleton: Character,
        joints: Sequence[str | int] | None = None,
        *,
        offsets: ArrayLike | None = None,
        weights: ArrayLike | None = None,
        history: int | None = HISTORY,
        **options: Any,
    ) -> None:
        expect_known(PoseSolver, options, "PoseSolverOptions")
        self.skeleton = as_character(skeleton).skeleton
        carriers = [self.skeleton.index(joint) for joint in (range(len(self.skeleton)) if joints is None else joints)]
        self._count = count = len(carriers)
        places = optional(np.zeros((count, 3)) if offsets is None else offsets, "offsets", (count, 3))
        self._targets = carriers, places, optional(np.ones(count) if weights is None else weights, "weights", (count,))
        self._options = options
        super().__init__(history)

    def _create(self) -> _core.Live:
        return _core.pose_solver(self.skeleton._body, self._targets, self._options)

    def _step(self, *inputs: Any) -> bytearray:
        pose = blank(self.skeleton)
        self._live.update(*inputs, pose)
        return pose

    def update(self, positions: ArrayLike, dt: float, confidences: ArrayLike | None = None) -> Pose:
        """The pose for [point, 3] positions, `dt` seconds after the last. NaN is a point that was not seen."""
        points = numbers(positions, "positions", (self._count, 3))
        pose = self._update(packed(points), float(dt), optional(confidences, "confidences", (self._count,)))
        return unpack(pose, self.skeleton, points.dtype)
