"""Loading and saving."""

import math
import os
import zipfile
from collections.abc import Mapping
from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _core
from ._arrays import float_type, numbers
from ._messages import Error, MissingFileError, warn
from ._motion import Motion
from ._paths import PathLike, ends_in, is_path, path_text
from ._points import Points
from ._smpl import from_fields
from ._times import checked_rate

_SAME_RATE = 0.01  # A file's rounded times may miss their rate by this share.


class Saveable(Protocol):
    def save(self, path: PathLike) -> None: ...


_Saveable = TypeVar("_Saveable", bound=Saveable)


def load(
    path: PathLike,
    *,
    animation: str | int | None = None,
    rate: float | None = None,
    rest_joints: ArrayLike | None = None,
    dtype: DTypeLike = None,
) -> Motion | Any:
    """Reads a file, in its own units, axes and order of joints.

    BVH, glTF, GLB, VRM and AMASS (.npz) give a Motion. CSV, C3D, TRC and a [frame, point, 3] .npy give Points.

    Args:
        path: The extension tells the format.
        animation: Which of a glTF's to read, by name or index; by default the last.
        rate: Frames a second, for a file that has no times.
        rest_joints: For AMASS: see `from_smpl`.
        dtype: float32 or float64; by default float64, or a NumPy file's own.
    """
    file = path_text(path)
    loaded: Motion | Points
    if ends_in(path, ".npy", ".npz"):
        loaded = _load_numpy(file, rate, rest_joints)
        if isinstance(loaded, Motion):
            loaded.name = os.path.splitext(os.path.basename(file))[0]
    elif _core.holds_points(file):
        loaded = Points._of(_core.load_points(file, checked_rate(rate)), file)
    else:
        parts = _core.load_motion(file, "" if animation is None else str(animation))
        loaded = Motion._of(parts, file, parts[0].clips()[0])
    if rate is not None and len(loaded) > 1 and not math.isclose(loaded.rate, rate, rel_tol=_SAME_RATE):
        warn(f"{file}: has its own times, at {loaded.rate:.4g} frames a second, so rate={rate:g} is not used")
    if dtype is not None and isinstance(loaded, Motion):
        return loaded.astype(dtype, copy=False)
    if dtype is not None and isinstance(loaded, Points):
        loaded.positions = loaded.positions.astype(float_type(dtype), copy=False)
    return loaded


def save(path: PathLike | Saveable, thing: Saveable | PathLike) -> None:
    """Writes a Motion, Points, Rig, Curves or Page, in the format that the extension names.

    The two arguments may come in either order. A failure leaves an existing file as it was.
    """
    where: Any
    what: Any
    where, what = (path, thing) if is_path(path) else (thing, path)
    if not is_path(where) or not hasattr(what, "save"):
        raise TypeError(
            f"save() takes a path and a lissom object, not {type(path).__name__} and {type(thing).__name__}"
        )
    what.save(where)


def saved(thing: _Saveable, output: PathLike | None) -> _Saveable:
    """A job's result, which is also written to its `output`."""
    if output is not None:
        thing.save(output)
    return thing


def _load_numpy(file: str, rate: float | None, rest_joints: ArrayLike | None) -> Motion | Points:
    try:
        with open(file, "rb") as stream:
            held = np.load(stream, allow_pickle=False)
            if isinstance(held, Mapping):
                return from_fields(held, rest_joints, rate, file)
    except FileNotFoundError:
        raise MissingFileError(f"{file}: cannot be read: No such file or directory") from None
    except Error:
        raise
    except (OSError, ValueError, EOFError, zipfile.BadZipFile) as cause:
        raise Error(f"{file}: cannot be read as plain NumPy arrays: {cause}") from None
    points = Points(numbers(held, f"{file}: the array", (None, None, 3)), rate=rate)
    points._label = file
    return points
