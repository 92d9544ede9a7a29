"""Control rigs and their curves."""

from __future__ import annotations

from functools import cached_property
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import numbers
from ._files import saved
from ._inputs import Character, as_character
from ._motion import Motion
from ._paths import PathLike, expect_output, file_of_kind, path_text
from ._retargeting import Roles, role_parts
from ._skeleton import find
from ._times import describe_times, frame_times, from_zero

# In the order of the C++ enums.
KINDS = ("angle", "length", "quaternion", "number")
USES = ("main", "tweak", "locked")


class Channel(NamedTuple):
    """One number that an animator keys. `kind` is angle, length, quaternion or number; `use` main, tweak or locked."""

    name: str
    kind: str
    use: str
    rest: float
    lower: float
    upper: float


class Rig:
    """A control rig, from its JSON. `make_rig` and `load_rig` give one. It never changes."""

    _description: _core.RigDescription  # Of one that was made here.

    def __init__(self, json: str, label: str = "the rig") -> None:
        self._json = json
        self._native = _core.Rig(json, label)

    @cached_property
    def _json(self) -> str:
        """Written only when it is needed, since that takes longer than making the rig."""
        return self._description.json()

    @cached_property
    def channels(self) -> tuple[Channel, ...]:
        """Its inputs, in the order of a curve's values."""
        return tuple(Channel(c[0], KINDS[c[1]], USES[c[2]], *c[3:]) for c in self._native.describe()[0])

    @cached_property
    def points(self) -> tuple[str, ...]:
        """Its outputs: joints, and marks beside them that show their turn."""
        return tuple(self._native.describe()[1])

    def load_curves(self, path: PathLike) -> Curves:
        """Reads a CSV of `t` and any of the channels."""
        values, times = self._native.load_curves(path_text(path))
        return Curves(self, values, times=times)

    def save(self, path: PathLike) -> None:
        """Writes the JSON."""
        _core.save_text(file_of_kind(path, ".json"), self._json)

    def __reduce__(self) -> tuple[Any, ...]:
        return Rig, (self._json,)

    def __repr__(self) -> str:
        return f"<lissom.Rig: {len(self.channels)} channels, {len(self.points)} points>"


def load_rig(path: PathLike) -> Rig:
    """Reads a rig's JSON, as `make_rig` or the Blender exporter wrote it."""
    return Rig(_core.load_text(path_text(path)), path_text(path))


def make_rig(
    character: Character,
    output: PathLike | None = None,
    *,
    fk: bool = False,
    poles: bool = False,
    target_roles: Roles | None = None,
    map: PathLike | None = None,
) -> Rig:
    """The ready control rig for a humanoid.

    `fk` starts the limbs' switches at FK, and `poles` steers elbows and knees by pole controls. `output` is a JSON file
    to write the rig to as well. The other arguments are those of `retarget`.
    """
    expect_output(output, map, extension=".json")
    roles = role_parts("character", target_roles, map)
    rig = Rig.__new__(Rig)
    rig._native, rig._description = _core.make_rig(as_character(character)._parts(), roles, bool(fk), bool(poles))
    return saved(rig, output)


class Curves:
    """A rig's channel values over time. `curves["name"]` is one channel, and `curves[10:50]` a slice of the frames.

    Args:
        rig: Whose channels they are.
        values: [frame, channel], with NaN where there is no key.
        rate: Frames a second.
        times: Or each frame's time in seconds.

    Attributes:
        report: The figures of the solve that made them.
    """

    def __init__(
        self, rig: Rig, values: ArrayLike, *, rate: float | None = None, times: ArrayLike | None = None
    ) -> None:
        self.rig = rig
        self.values = numbers(values, "values", (None, len(rig.channels)))
        self.times = frame_times(len(self.values), rate, times)
        self.report = SimpleNamespace()

    @property
    def names(self) -> tuple[str, ...]:
        """Each channel's."""
        return tuple(channel.name for channel in self.rig.channels)

    def _parts(self) -> tuple[np.ndarray, np.ndarray]:
        return np.ascontiguousarray(self.values, np.float64), np.ascontiguousarray(self.times, np.float64)

    def play(self) -> Motion:
        """The character's motion, with straight lines between keys."""
        return Motion._of(self.rig._native.play(self._parts()), "the curves").astype(self.values.dtype, copy=False)

    def save(self, path: PathLike) -> None:
        """Writes a CSV of `t` and every channel."""
        self.rig._native.save_curves(file_of_kind(path, ".csv"), self._parts())

    def __len__(self) -> int:
        return len(self.times)

    def __getitem__(self, key: slice | int | str) -> Any:
        if isinstance(key, slice):
            return Curves(self.rig, self.values[key], times=from_zero(self.times[key]))
        return self.values[:, find(self.names, key, "channel")] if isinstance(key, str) else self.values[key]

    def __repr__(self) -> str:
        return f"<lissom.Curves: {len(self.rig.channels)} channels, {describe_times(self.times)}>"
