"""A depth sensor's joints to a clean animation."""

from collections.abc import Mapping, Sequence
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import number_or_none, numbers, optional, packed
from ._cleaning import Axis
from ._files import saved
from ._inputs import Character, Source, as_character, load_points
from ._messages import Error
from ._motion import Motion
from ._paths import GLTF, MOTIONS, PathLike, ends_in, expect_output, is_path, path_text, unless
from ._points import Points
from ._pose import Pose, blank, unpack
from ._retargeting import Roles, motion_of, role_parts
from ._skeleton import Skeleton
from ._stream import HISTORY, Stream
from ._times import checked_rate, frame_times

SENSORS: Mapping[str, tuple[str, ...]] = _core.sensors
"""Each known sensor's joints, in its vendor's order."""


def _axes(axes: str | None) -> list[int] | None:
    if axes is None:
        return None
    words = [word.strip() for word in axes.lower().split(",")]
    if sorted(word.lstrip("+-") for word in words) != ["x", "y", "z"]:
        raise Error(f'axes must name x, y and z once each, as in "-x,-y,z", not {axes!r}')
    return [("xyz".index(word[-1]) + 1) * (-1 if word[0] == "-" else 1) for word in words]


def _as_recorded(given: Any, names: Any, confidences: Any, rate: float | None, times: Any) -> Points:
    if isinstance(given, Motion | Points) or is_path(given):
        points = load_points(given, rate=rate)
        given, names = points.positions, points.names if names is None else names
        rate, times = None, points.times if times is None else times
        confidences = points.confidences if confidences is None else confidences
    points = Points(given, names, confidences, rate=1)
    points.times = frame_times(len(points), rate, times, in_order=False)
    return points


def capture(
    source: Source,
    output: PathLike | None = None,
    *,
    live: bool = False,
    sensor: str | None = None,
    character: Character | None = None,
    names: Sequence[str] | None = None,
    confidences: ArrayLike | None = None,
    times: ArrayLike | None = None,
    rate: float | None = None,
    output_rate: float | None = None,
    up: Axis | None = None,
    floor: float | None = None,
    lock_feet: bool = True,
    unit: str | float | None = None,
    axes: str | None = None,
    body: int | None = None,
    target_roles: Roles | None = None,
    map: PathLike | None = None,
) -> Motion:
    """Turns a body tracker's joints into a clean animation: denoised, sized, levelled and with its feet held.

    Args:
        source: A CSV or the Azure Kinect SDK's JSON; Points; or a [frame, joint, 3] array in the sensor's own unit
            and axes, with `sensor` or `names`.
        output: A file to write the result to as well.
        live: See only the past, as a camera loop does.
        sensor: One of SENSORS; by default the joints' names tell.
        character: A humanoid to take the motion. Without one it is the person's own skeleton, in metres with Y up.
        confidences: [frame, joint], on the sensor's own scale.
        times: Each frame's timestamp in seconds, as they came; or `rate`, in frames a second.
        output_rate: Frames a second of the result; by default the recording's.
        up: Against gravity, once the sensor's axes are made right-handed with Y up; by default it is found.
        floor: Minus the sensor's height above the floor, in metres; by default it is found.
        lock_feet: False lets planted feet drift as the sensor saw them.
        unit: "m", "cm", "mm" and so on, or the metres in one of the recording's units; by default it is found.
        axes: The recording's axes that become X, Y (up) and Z, such as "-x,-y,z"; by default they are found.
        body: The id of the person to follow, of several.
        target_roles, map: As for `retarget`.

    Returns:
        The motion. Its report has `sensor`, `height`, `tilt`, `error`, `sliding_before`, `sliding_after`,
        `feet_locked`, `frames_used` and `frames_dropped`.
    """
    expect_output(output, source, unless(character, GLTF), map)
    target = None if character is None else as_character(character)._parts()
    asked = (
        up,
        number_or_none(floor),
        bool(lock_feet),
        float(output_rate or 0),
        target,
        role_parts("character", target_roles, map),
    )
    reading = sensor, unit, _axes(axes), checked_rate(rate), None if body is None else int(body)
    if not is_path(source) or ends_in(source, ".npy", *MOTIONS):
        points = _as_recorded(source, names, confidences, rate, times)
        return saved(motion_of(_core.capture_points(points._parts(), reading, asked, bool(live)), points), output)
    if not (names is None and confidences is None and times is None):
        raise TypeError("capture() takes names, confidences and times only with an array")
    parts, figures = _core.capture_file(path_text(source), reading, asked, bool(live))
    motion = Motion._of(parts, path_text(source))
    motion.report = SimpleNamespace(**figures)
    return saved(motion, output)


class LiveCapture(Stream):
    """`capture` for a camera loop. It starts 0.8 s after it first sees a body.

    The arguments are those of `capture`, but `unit` and `axes` are not found: they are the sensor's, or for `names`
    that are no sensor's, metres with Y up.

    Args:
        history: The most updates after which it can still be pickled; None for any number.

    Attributes:
        skeleton: The character's; or else the standard body, whose poses hold the person's bones as translations.
        contacts: [leg, 2], whether heel and toe are planted.
    """

    def __init__(
        self,
        sensor: str | None = None,
        *,
        names: Sequence[str] | None = None,
        character: Character | None = None,
        up: Axis | None = None,
        floor: float | None = None,
        lock_feet: bool = True,
        unit: str | float | None = None,
        axes: str | None = None,
        target_roles: Roles | None = None,
        map: PathLike | None = None,
        history: int | None = HISTORY,
    ) -> None:
        if sensor is None and names is None:
            raise TypeError(f"LiveCapture() needs names, or a sensor: {', '.join(SENSORS)}")
        self._character = None if character is None else as_character(character).copy()
        self._layout = None if names is None else tuple(names), (sensor, unit, _axes(axes), None, None)
        self._asked = up, number_or_none(floor), bool(lock_feet), 0
        self._roles = role_parts("character", target_roles, map)
        super().__init__(history)

    def _create(self) -> _core.Live:
        target = None if self._character is None else self._character._parts()
        live, body, self._count = _core.live_capture(*self._layout, (*self._asked, target, self._roles))
        self.skeleton = Skeleton._of(body)
        return live

    def _clear(self) -> None:
        self.contacts = np.zeros((2, 2), bool)

    def _step(self, *inputs: Any) -> bytearray | None:
        pose, contacts = blank(self.skeleton), np.empty((2, 2), bool)
        is_new = self._live.update(*inputs, pose, contacts)
        self.contacts = contacts
        return pose if is_new else None

    def update(self, positions: ArrayLike | None, time: float, confidences: ArrayLike | None = None) -> Pose | None:
        """The pose for the sensor's [joint, 3] positions, or None for nobody, at a timestamp in seconds.

        It returns None before the start, while nobody is seen, and for a time that does not advance.
        """
        shape = (self._count, 3)
        points = np.full(shape, np.nan) if positions is None else numbers(positions, "positions", shape)
        pose = self._update(packed(points), float(time), optional(confidences, "confidences", shape[:1]))
        return None if pose is None else unpack(pose, self.skeleton, points.dtype)
