"""A person's own skeleton, from markers, trackers or a depth sensor's joints."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._cleaning import Axis
from ._files import saved
from ._inputs import Source, load_points
from ._messages import Error
from ._motion import Motion
from ._options import expect_known, tuned_by
from ._paths import MOTIONS, PathLike, ends_in, expect_output, is_path, optional_path, path_text
from ._points import Points
from ._retargeting import motion_of
from ._rotations import Order, unit_quaternions
from ._skeleton import Skeleton
from ._times import checked_rate


@dataclass(frozen=True, eq=False)
class Calibration:
    """What `calibrate` found. Lengths are in metres.

    Attributes:
        motion: The take on the person's skeleton, in the template's unit and axes.
        json: The report, as `lissom calibrate --report` writes it.
    """

    motion: Motion
    json: str

    @cached_property
    def report(self) -> SimpleNamespace:
        """The take's `mean_error`, and all keys of the JSON: `sizes` with their deviations, `findings` and so on."""
        return SimpleNamespace(**json.loads(self.json), **vars(self.motion.report))

    @property
    def skeleton(self) -> Skeleton:
        """The person's."""
        return self.motion.skeleton

    @property
    def height(self) -> float:
        """From the lowest joint to the highest."""
        return self.report.height["value"]

    @property
    def sizes(self) -> dict[str, float]:
        """Each of the body's sizes, by name."""
        return {name: size["value"] for name, size in self.report.sizes.items()}

    @property
    def sensors(self) -> dict[str, np.ndarray]:
        """Each sensor's place, in its joint's space."""
        return {name: np.array(place) for name, place in self.report.sensors.items()}

    def world_positions(self) -> np.ndarray:
        """[frame, joint, 3]: those of `motion`."""
        return self.motion.world_positions()

    def save(self, path: PathLike) -> None:
        """Writes the report to a .json file, or else the motion."""
        if ends_in(path, ".json"):
            _core.save_text(path_text(path), self.json)
        else:
            self.motion.save(path)

    def __repr__(self) -> str:
        return f"<lissom.Calibration: {self.height:.3f} m tall, {len(self.sensors)} sensors, {len(self.motion)} frames>"


@tuned_by("CalibrationOptions")
def calibrate(
    source: Source,
    output: PathLike | None = None,
    *,
    names: Sequence[str] | None = None,
    poses: Sequence[int] | np.ndarray | None = None,
    orientations: ArrayLike | None = None,
    order: Order | None = None,
    subject: str = "",
    template: PathLike | None = None,
    sizes: PathLike | None = None,
    sensors: PathLike | None = None,
    population: PathLike | None = None,
    components: int | None = None,
    variance_share: float | None = None,
    height: float | None = None,
    measured: Mapping[str, float] | None = None,
    unit: str | float | None = None,
    up: Axis | None = None,
    noise: float | None = None,
    skeleton_only: bool = False,
    ceres: bool = False,
    rate: float | None = None,
    **options: Any,
) -> Calibration:
    """Finds a person's bone sizes and sensor places, and solves the take on them. Findings come as warnings.

    Args:
        source: A C3D, TRC or CSV file, Points, or a [frame, sensor, 3] array with `names`.
        output: A file to write the motion to as well.
        poses: For each frame, the reference pose that was struck, or -1; by default the file's, or free movement.
        orientations: The sensors' own, by frame and sensor, in any form that Motion takes, with `order`.
        subject: Whose markers to take, of several people's: the labels' prefix.
        template: A skeleton's file, whose frames are the reference poses; by default the built-in body.
        sizes: A table of how the template's bones follow the sizes.
        sensors: A table of where the sensors sit; by default they are known by their labels.
        population: A table of people's sizes, or a database; by default the built-in adults.
        components: The number of main components of the prior; or `variance_share`, the share that they hold.
        height: The person's, in metres.
        measured: Sizes taken with a tape, in metres, such as {"forearm": 0.26}.
        unit: "m", "cm", "mm" and so on, or the metres in one unit; by default the file's, or found.
        up: The positions' up axis; by default it is found.
        noise: A first guess of the sensors' noise, in metres.
        skeleton_only: Give the rest pose alone, and do not solve the take.
        ceres: Let Ceres take the steps.
        rate: Frames a second, for input without times.
    """
    expect_known(calibrate, options, "CalibrationOptions")
    if template is not None and sizes is None:
        raise TypeError("calibrate() needs sizes with a template")
    expect_output(output, source, template, sizes, sensors, population)
    struck: list[int] = []
    turns, stated_unit = None, None
    if is_path(source) and not ends_in(source, ".npy", *MOTIONS):
        parts, turns, struck, stated_unit = _core.load_trial(path_text(source), checked_rate(rate))
        points = Points._of(parts, path_text(source))
    else:
        points = load_points(source, rate=rate)
    if names is not None:
        points = Points(points.positions, names, points.confidences, times=points.times)
    if orientations is not None:
        turns = unit_quaternions(orientations, order, points.positions.shape[:2])
    if not len(points):
        raise Error(f"{points._label}: there is no frame")

    files = {"template": template, "sizes": sizes, "sensors": sensors, "population": population}
    asked = options | {key: optional_path(path) for key, path in files.items()}
    asked |= {"orientations": turns, "poses": struck if poses is None else [int(pose) for pose in poses], "up": up}
    asked |= {"unit": stated_unit if unit is None else unit, "subject": subject, "noise": noise, "ceres": ceres}
    known = ({} if height is None else {"height": height}) | dict(measured or {})
    asked |= {"measured": {name: float(size) for name, size in known.items()}}
    asked |= {"components": -1 if components is None else components, "variance_share": variance_share}
    parts, report, mean_error = _core.calibrate(points._parts(), asked | {"skeleton_only": skeleton_only})
    return Calibration(saved(motion_of((parts, {"mean_error": mean_error}), points), output), report)
