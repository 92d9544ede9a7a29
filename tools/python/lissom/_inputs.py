"""How every job takes its input: as an object, a path, SMPL's fields or bare positions."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ._files import load
from ._messages import Error
from ._motion import Motion
from ._paths import PathLike, is_path
from ._points import Points
from ._skeleton import Skeleton
from ._smpl import from_fields

Source: TypeAlias = Motion | Points | PathLike | Mapping[str, Any] | ArrayLike
Character: TypeAlias = Motion | Skeleton | PathLike


def as_source(given: Any, rate: float | None = None, rest_joints: ArrayLike | None = None) -> Motion | Points:
    if isinstance(given, Motion | Points):
        if rate is not None:
            raise TypeError(f"rate is for input without times, but a {type(given).__name__} has its own")
        return given
    if is_path(given):
        return load(given, rate=rate, rest_joints=rest_joints)
    if isinstance(given, Mapping):
        return from_fields(given, rest_joints, rate, "the poses")
    if not isinstance(given, list | tuple) and not hasattr(given, "__array__"):
        raise TypeError(f"expected a Motion, Points, a path or an array of positions, not {type(given).__name__}")
    return Points(given, rate=rate)


def load_points(source: Source, *, rate: float | None = None, rest_joints: ArrayLike | None = None) -> Points:
    """Any file or motion as points: those that it holds, or its joints. The keywords are those of `load`."""
    given = as_source(source, rate, rest_joints)
    if isinstance(given, Points):
        return given
    return Points._of((given.skeleton.names, given.world_positions(), None, given.times.copy()), given._label)


def as_character(given: Any) -> Motion:
    """A body, with its own motion if it has any."""
    if isinstance(given, Skeleton):
        still = Motion(given, np.empty((0, len(given), 4)), order="xyzw")
        still._label = "the skeleton"
        return still
    character = as_source(given) if isinstance(given, Motion) or is_path(given) else None
    if not isinstance(character, Motion):
        raise Error("a character must be a Skeleton, a Motion, or a BVH, glTF, GLB or VRM file")
    return character
