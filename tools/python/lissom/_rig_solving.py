"""From a motion to a rig's controls."""

from collections.abc import Callable, Mapping
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import number_or_none, numbers, optional, packed
from ._files import saved
from ._inputs import Source, as_source, load_points
from ._messages import Error
from ._motion import Motion
from ._options import expect_known, tuned_by
from ._paths import PathLike, expect_output
from ._points import Points
from ._retargeting import Roles, role_parts, with_skeleton
from ._rigs import USES, Curves, Rig, load_rig
from ._stream import HISTORY, Stream

Pins = Mapping[str, float | tuple[float, int, int]]
Rules = Mapping[str, str | tuple[float | None, float | None]]

_LAST_FRAME = 2**31 - 1
_STATUSES = ("tracked", "searched", "recovered", "skipped", "faulty")  # In the order of the C++ RigStatus.


def _objective_parts(
    rig: Rig,
    options: dict[str, Any],
    rules: Rules | None,
    pins: Pins | None,
    weights: Mapping[str, float] | None,
    level_weight: Callable[[int], float] | None,
) -> tuple[Any, ...]:
    """What the library takes."""
    listed: list[tuple[Any, ...]] = []
    for name, rule in (rules or {}).items():
        if rule not in USES if isinstance(rule, str) else len(rule) != 2:
            raise Error(f"the rule for {name!r} must be one of {USES}, or (lower, upper), not {rule!r}")
        listed.append(
            (name, USES.index(rule), None, None) if isinstance(rule, str) else (name, None, *map(number_or_none, rule))
        )
    held = []
    for name, pin in (pins or {}).items():
        value, first, last = pin if isinstance(pin, tuple | list) else (pin, 0, _LAST_FRAME)
        held.append((name, float(value), int(first), min(int(last), _LAST_FRAME)))
    levels = [float(level_weight(level)) for level in range(len(rig.points))] if level_weight else []
    return options, listed, held, {joint: float(weight) for joint, weight in (weights or {}).items()}, levels


def _targets(given: Motion | Points, rig: Rig, roles: tuple[Any, ...], retarget: bool) -> Points:
    if not rig._native.has_joints():
        parts = rig._native.named_targets(load_points(given)._parts())
    elif isinstance(given, Points):
        parts = rig._native.motion_targets(with_skeleton(given, roles)._parts(), role_parts("source", None), True)
    else:
        parts = rig._native.motion_targets(given._parts(), roles, retarget)
    return Points._of(parts, given._label)


@tuned_by("RigOptions")
def solve_rig(
    source: Source,
    rig: Rig | PathLike,
    output: PathLike | None = None,
    *,
    whole_clip: bool = False,
    reduce: float | None = None,
    guide: Curves | PathLike | None = None,
    rules: Rules | None = None,
    pins: Pins | None = None,
    weights: Mapping[str, float] | None = None,
    level_weight: Callable[[int], float] | None = None,
    retarget: bool = False,
    source_roles: Roles | None = None,
    map: PathLike | None = None,
    rate: float | None = None,
    rest_joints: ArrayLike | None = None,
    **options: Any,
) -> Curves:
    """Turns any motion into curves for a rig's controls. A name may be a channel's or a whole control's.

    Args:
        source: A Motion, Points, a [frame, joint, 3] array or a file. It is retargeted unless it is on the rig's own
            character.
        rig: A Rig, or its file.
        output: A CSV file to write the curves to as well.
        whole_clip: Solve all frames together: slower, with smoother curves. It needs a build with Ceres.
        reduce: Drop keys while no joint moves more than this, in the rig's unit.
        guide: Values to stay near.
        rules: For some names, "main", "tweak", "locked" or (lower, upper).
        pins: For some names, a value to hold, or (value, first frame, last frame).
        weights: For some joints, a factor on their error's weight.
        level_weight: A joint's weight by the number of joints above it.
        retarget: Retarget even a motion that is on the rig's own character.
        source_roles, map, rate, rest_joints: As for `retarget`.

    Returns:
        The curves. Their report has `mean_error`, `worst_error`, `worst_point`, `worst_frame`, `cuts`, `recoveries`,
        and `point_errors`, (mean, worst, worst frame) by point; with `reduce`, `keys` and `reduction_error`.
    """
    expect_known(solve_rig, options, "RigOptions")
    expect_output(output, source, rig, guide, map, extension=".csv")
    reduce = number_or_none(reduce)
    rig = rig if isinstance(rig, Rig) else load_rig(rig)
    asked = _objective_parts(rig, options, rules, pins, weights, level_weight)
    wanted = guide if guide is None or isinstance(guide, Curves) else rig.load_curves(guide)
    if wanted is not None and wanted.rig.channels != rig.channels:
        raise Error("the guide is of another rig")
    given = as_source(source, rate, rest_joints)
    targets = _targets(given, rig, role_parts("source", source_roles, map), bool(retarget))
    parts, figures = rig._native.solve(targets._parts(), None if wanted is None else wanted._parts(), asked, whole_clip)
    if reduce is not None:
        parts, figures["keys"], figures["reduction_error"] = rig._native.reduce(parts, reduce)
    curves = Curves(rig, parts[0].astype(given.dtype, copy=False), times=parts[1])
    curves.report = SimpleNamespace(**figures)
    return saved(curves, output)


@tuned_by("RigOptions")
class RigSolver(Stream):
    """Inverts a rig frame by frame. The arguments are those of `solve_rig`.

    Args:
        history: The most updates after which it can still be pickled; None for any number.

    Attributes:
        report: Of the last update: `mean_error`, `max_error`, and `status`, which is "tracked", "searched",
            "recovered", "skipped" or "faulty".
    """

    def __init__(
        self,
        rig: Rig | PathLike,
        *,
        rules: Rules | None = None,
        pins: Pins | None = None,
        weights: Mapping[str, float] | None = None,
        level_weight: Callable[[int], float] | None = None,
        history: int | None = HISTORY,
        **options: Any,
    ) -> None:
        expect_known(RigSolver, options, "RigOptions")
        self.rig = rig if isinstance(rig, Rig) else load_rig(rig)
        self._asked = _objective_parts(self.rig, options, rules, pins, weights, level_weight)
        super().__init__(history)

    def _create(self) -> _core.Live:
        return _core.rig_solver(self.rig._native, self._asked)

    def _clear(self) -> None:
        self.report = SimpleNamespace()

    def _step(self, *inputs: Any) -> np.ndarray:
        values = np.empty(len(self.rig.channels))
        status, mean_error, max_error = self._live.update(*inputs, values)
        self.report = SimpleNamespace(status=_STATUSES[status], mean_error=mean_error, max_error=max_error)
        return values

    def targets(self, source: Source, *, rate: float | None = None, rest_joints: ArrayLike | None = None) -> np.ndarray:
        """[frame, point, 3]: where the rig's points should be for a motion, as `update` takes them."""
        given = as_source(source, rate, rest_joints)
        targets = _targets(given, self.rig, role_parts("source", None), False)
        return targets.positions.astype(given.dtype, copy=False)

    def update(self, targets: ArrayLike, dt: float, guide: ArrayLike | None = None) -> np.ndarray:
        """Every channel's value for [point, 3] targets, `dt` seconds after the last. NaN leaves a point out.

        `guide` has a value to stay near for each channel, or NaN.
        """
        points = numbers(targets, "targets", (len(self.rig.points), 3))
        values = self._update(packed(points), float(dt), optional(guide, "guide", (len(self.rig.channels),)))
        return values.astype(points.dtype, copy=False)
