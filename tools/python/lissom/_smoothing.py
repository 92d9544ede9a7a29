"""Smoothing."""

from collections.abc import Mapping, Sequence
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import expect_changeable, optional, packed, rows
from ._files import saved
from ._inputs import Source, as_source
from ._motion import Motion
from ._options import expect_known, tuned_by
from ._paths import MOTIONS, PathLike, expect_output, is_path, unless
from ._points import Points, points_file
from ._skeleton import find

Weights = ArrayLike | Mapping[str, float]


def detail_weights(
    names: Sequence[str], frames: int, by_joint: Weights | None, by_frame: ArrayLike | None
) -> tuple[np.ndarray | None, np.ndarray | None]:
    if isinstance(by_joint, Mapping):
        weights = np.ones(len(names))
        weights[[find(names, name) for name in by_joint]] = list(by_joint.values())
        by_joint = weights
    return optional(by_joint, "detail_by_joint", (len(names),)), optional(by_frame, "detail_by_frame", (frames,))


def smoothing_parts(
    source: Motion | Points,
    options: dict[str, Any],
    live: bool = False,
    by_joint: Weights | None = None,
    by_frame: ArrayLike | None = None,
    confidences: ArrayLike | None = None,
    deviations: np.ndarray | None = None,
) -> tuple[Any, ...]:
    """What the library takes."""
    names = source.names if isinstance(source, Points) else source.skeleton.names
    if confidences is None and isinstance(source, Points):
        confidences = source.confidences
    return (
        options,
        bool(live),
        *detail_weights(names, len(source), by_joint, by_frame),
        optional(confidences, "confidences", (len(source), len(names))),
        deviations,
    )


def smoothing_struct(live: bool) -> str:
    return "LiveSmootherOptions" if live else "SmoothOptions"


def _tracks(source: Motion | Points) -> int:
    return len(source.names) if isinstance(source, Points) else sum(array.shape[1] for array in source._arrays)


def _smoothed_points(given: Points, asked: tuple[Any, ...], extra: dict[str, Any], inplace: bool) -> Points:
    if inplace:
        expect_changeable(given.positions)
    positions = rows(given.positions) if inplace else packed(given.positions)
    times = np.array(given.times, np.float64)
    figures = _core.smooth_points((given.names, positions, None, times, given._label), asked)
    if not inplace:
        given = Points._of((given.names, positions.astype(given.dtype, copy=False), None, times), given._label)
    elif positions is not given.positions:
        given.positions[...] = positions
    given.confidences, given.report = None, SimpleNamespace(**figures, **extra)  # A 0 would hide a gap now filled.
    return given


def _holds(given: Motion | Points, source: Any) -> bool:
    """Whether a change to `given` is a change to the caller's `source`."""
    if given is source or isinstance(given, Motion) or is_path(source):
        return given is source
    return not given.positions.size or np.may_share_memory(given.positions, source)


@tuned_by("SmoothOptions", "LiveSmootherOptions")
def smooth(
    source: Source,
    output: PathLike | None = None,
    *,
    live: bool = False,
    detail_by_joint: Weights | None = None,
    detail_by_frame: ArrayLike | None = None,
    confidences: ArrayLike | None = None,
    deviations: bool = False,
    inplace: bool = False,
    rate: float | None = None,
    rest_joints: ArrayLike | None = None,
    **options: Any,
) -> Motion | Any:
    """Denoises a motion or points, and fills their gaps. A `detail` below 1 calms, and one above exaggerates.

    Args:
        source: A Motion, Points, a [frame, point, 3] array, SMPL's fields, or a file of any of them.
        output: A file to write the result to as well.
        live: See only the past, and `lag` seconds ahead. The options are then LiveSmootherOptions'.
        detail_by_joint: A factor on `detail` for each joint, or for some by name.
        detail_by_frame: The same for each frame.
        confidences: [frame, joint], from 0 (not seen) to 1.
        deviations: Add `report.deviations`, [frame, track]: the result's standard deviations. Layers explains tracks.
        inplace: Change the source's own arrays, which saves a copy.
        rate: Frames a second, for input without times.
        rest_joints: For SMPL's fields: see `from_smpl`.

    Returns:
        A Motion, Points or an array, as was given. The report has `rotation_noise`, `translation_noise`,
        `coloured`, `filled`, `spikes` and `cuts`.
    """
    expect_known(smooth, options, smoothing_struct(live))
    if live and (deviations or detail_by_joint is not None or detail_by_frame is not None):
        raise TypeError("smooth() has no deviations, detail_by_joint or detail_by_frame with live=True")
    expect_output(output, unless(source, MOTIONS))
    given = as_source(source, rate, rest_joints)
    if inplace and not _holds(given, source):
        raise TypeError("inplace=True changes a Motion, Points, or an array of float32 or float64 without a mask")
    inplace = inplace or is_path(source)  # What was loaded here needs no copy.
    extra = {"deviations": np.empty((len(given), _tracks(given)))} if deviations else {}
    asked = smoothing_parts(
        given, options, live, detail_by_joint, detail_by_frame, confidences, extra.get("deviations")
    )
    if isinstance(given, Motion):
        work = given._to_change(inplace)
        return saved(given._changed(work, _core.smooth(work._parts(), asked) | extra, inplace), output)
    output = None if output is None else points_file(output)
    result = saved(_smoothed_points(given, asked, extra, inplace), output)
    return result if isinstance(source, Points) or is_path(source) else result.positions
