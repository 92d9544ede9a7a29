"""A character's joints."""

from __future__ import annotations

import difflib
import operator
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import numbers
from ._messages import Error
from ._rotations import Order, reordered, unit_quaternions

_UNSIGNED_ROOT = 2**32 - 1  # As SMPL's kintree_table writes -1.


def _parent_indices(parents: ArrayLike, count: int) -> list[int]:
    given = numbers(parents, "parents", (count,))
    if (given != np.floor(given)).any():
        raise Error("parents must be whole numbers: each a joint's index, or -1 for a root")
    return np.where(given == _UNSIGNED_ROOT, -1, given).clip(-2, count).astype(int).tolist()


class Skeleton:
    """Joints with their names, parents and rest pose. It never changes.

    One that was loaded also keeps what its file held, such as a BVH's channel order or a glTF's meshes, and any Motion
    on it is saved with that.

    Args:
        names: One for each joint.
        parents: Each joint's parent, which must come before it, or -1 for a root.
        offsets: [joint, 3], each joint's rest translation in its parent's space.
        rotations: Rest rotations in any form that Motion takes; by default none.
        order: "xyzw" or "wxyz", for quaternions.
        translating: The joints besides the roots for which poses hold a translation.
        scaling: The joints for which poses hold a scale.
    """

    def __init__(
        self,
        names: Sequence[str],
        parents: ArrayLike,
        offsets: ArrayLike,
        rotations: ArrayLike | None = None,
        *,
        order: Order | None = None,
        translating: Iterable[str | int] = (),
        scaling: Iterable[str | int] = (),
    ) -> None:
        count = len(names)
        rest = np.tile([0.0, 0, 0, 0, 0, 0, 1, 1, 1, 1], (count, 1))
        rest[:, :3] = numbers(offsets, "offsets", (count, 3))
        if rotations is not None:
            rest[:, 3:7] = unit_quaternions(rotations, order, (count,))
        marks = [np.isin(range(count), [find(names, j) for j in joints]).tolist() for joints in (translating, scaling)]
        self._body = _core.Body((names, _parent_indices(parents, count), rest, *marks))

    @classmethod
    def _of(cls, body: _core.Body) -> Skeleton:
        skeleton = cls.__new__(cls)
        skeleton._body = body
        return skeleton

    @cached_property
    def _joints(self) -> tuple[list[str], list[int], np.ndarray, list[bool], list[bool]]:
        joints = self._body.describe()
        joints[2].flags.writeable = False
        return joints

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Each joint's name. A BVH's End Site is a joint named `<parent>_End`."""
        return tuple(self._joints[0])

    @cached_property
    def parents(self) -> tuple[int, ...]:
        """Each joint's parent, or -1 for a root."""
        return tuple(self._joints[1])

    @property
    def offsets(self) -> np.ndarray:
        """[joint, 3]: each joint's rest translation, in its parent's space."""
        return self._joints[2][:, :3]

    def rest_quaternions(self, order: Order) -> np.ndarray:
        """[joint, 4]: each joint's rest rotation, in its parent's space."""
        return reordered(self._joints[2][:, 3:7], "xyzw", order)

    @property
    def rest_scales(self) -> np.ndarray:
        """[joint, 3]: each joint's scale at rest."""
        return self._joints[2][:, 7:]

    @cached_property
    def translating(self) -> tuple[int, ...]:
        """The joints to which a pose's translations belong. The roots are always among them."""
        return tuple(np.flatnonzero(self._joints[3]).tolist())

    @cached_property
    def scaling(self) -> tuple[int, ...]:
        """The joints to which a pose's scales belong."""
        return tuple(np.flatnonzero(self._joints[4]).tolist())

    def index(self, joint: str | int) -> int:
        """The place of the first joint of this name."""
        return find(self.names, joint)

    def __len__(self) -> int:
        return len(self.names)

    def __eq__(self, other: object) -> bool:
        if self is other or not isinstance(other, Skeleton):
            return self is other
        is_alike = (self.names, self._layout) == (other.names, other._layout)
        return is_alike and np.allclose(self._joints[2], other._joints[2], 1e-12, 1e-12)

    def __hash__(self) -> int:
        return hash((self.names, self._layout))

    @cached_property
    def _layout(self) -> tuple[tuple[int, ...], ...]:
        """Skeletons that agree in it take each other's poses."""
        return self.parents, self.translating, self.scaling

    @cached_property
    def _numbers_in_pose(self) -> int:
        return 4 * len(self) + 3 * (len(self.translating) + len(self.scaling))

    def __getstate__(self) -> tuple[Any, ...]:
        return (*self._joints, self._body.source())

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._body = _core.Body(state)

    def __repr__(self) -> str:
        return f"<lissom.Skeleton: {len(self)} joints from {self.names[0]!r}>"


def find(names: Sequence[str], wanted: str | int, kind: str = "joint") -> int:
    """The place of a name, or a place that is checked."""
    if not isinstance(wanted, str):
        if not -len(names) <= operator.index(wanted) < len(names):
            raise Error(f"there is no {kind} {wanted}: there are {len(names)}, counted from 0")
        return operator.index(wanted) % len(names)
    if wanted in names:
        return list(names).index(wanted)
    near = difflib.get_close_matches(wanted, names, n=1)
    raise Error(f"no {kind} is named {wanted!r}" + (f"; did you mean {near[0]!r}?" if near else ""))
