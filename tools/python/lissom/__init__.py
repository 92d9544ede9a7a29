"""Turns rough captured movement into motion fit for a game or an animator.

    >>> walk = lissom.load("walk.bvh")
    >>> lissom.clean_feet(walk).world_positions()  # [frame, joint, 3], in the file's units

Each job is one call. It takes a Motion or a path, leaves it as it was, and returns a new one whose `report` says what
was done. Options are keywords with their C++ names. Calls release the GIL, and every object pickles.
"""

from . import _core
from ._calibration import Calibration, calibrate
from ._capture import SENSORS, LiveCapture, capture
from ._cleaning import Metrics, clean, clean_feet, metrics
from ._files import load, save
from ._inputs import load_points
from ._layers import Layers, PointLayers, decompose
from ._live import FootLock, LiveSmoother, PoseSolver, Retargeter
from ._messages import Error, LissomWarning
from ._motion import Motion
from ._points import Points
from ._pose import Pose
from ._retargeting import retarget
from ._rig_solving import RigSolver, solve_rig
from ._rigs import Channel, Curves, Rig, load_rig, make_rig
from ._rotations import convert_rotations
from ._skeleton import Skeleton
from ._smoothing import smooth
from ._smpl import from_smpl
from ._viewer import Page, view

__version__: str = _core.version

HAS_CERES: bool = _core.has_ceres
"""Whether this build has `solve_rig(whole_clip=True)` and `calibrate(ceres=True)`."""

__all__ = [
    "HAS_CERES", "SENSORS", "Calibration", "Channel", "Curves", "Error", "FootLock", "Layers", "LissomWarning",
    "LiveCapture", "LiveSmoother", "Metrics", "Motion", "Page", "PointLayers", "Points", "Pose", "PoseSolver",
    "Retargeter", "Rig", "RigSolver", "Skeleton", "calibrate", "capture", "clean", "clean_feet", "convert_rotations",
    "decompose", "from_smpl", "load", "load_points", "load_rig", "make_rig", "metrics", "retarget", "save", "smooth",
    "solve_rig", "view",
]  # fmt: skip
