"""Foot clean-up, alone and after smoothing, and the figures by which to judge it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import flags, number_or_none
from ._files import saved
from ._inputs import Source, as_source
from ._motion import Motion
from ._options import expect_known, tuned_by
from ._paths import MOTIONS, PathLike, expect_output, unless
from ._retargeting import with_skeleton
from ._smoothing import smoothing_parts, smoothing_struct

Legs: TypeAlias = Sequence[Sequence[str | int]]
Axis: TypeAlias = str | Sequence[float] | np.ndarray


def feet_parts(
    motion: Motion,
    legs: Legs | None,
    up: Axis | None,
    ground: float | None,
    contacts: ArrayLike | None,
    options: dict[str, Any],
) -> tuple[Any, ...]:
    """What the library takes."""
    named = []
    for leg in () if legs is None else legs:
        if isinstance(leg, str) or not np.iterable(leg):
            raise TypeError('legs is a list of legs, each ("hip", "knee", "ankle") or ("hip", "knee", "ankle", "toe")')
        named.append([motion.skeleton.names[motion.skeleton.index(joint)] for joint in leg])
    count = len(named) or 2
    if contacts is not None and np.shape(contacts) == (len(motion), 2 * count):
        contacts = np.reshape(contacts, (len(motion), count, 2))
    held = flags(contacts, "contacts", (len(motion), count, 2))
    return named, up, number_or_none(ground), held, options


def _to_clean(
    source: Source, output: PathLike | None, inplace: bool, rate: float | None, rest_joints: ArrayLike | None
) -> tuple[Motion, bool]:
    """The source as a motion, and whether that may be changed. One that was loaded or fitted here needs no copy."""
    if inplace and not isinstance(source, Motion):
        raise TypeError(f"inplace=True changes a Motion, not a {type(source).__name__}")
    expect_output(output, unless(source, MOTIONS))
    motion = with_skeleton(as_source(source, rate, rest_joints))
    return motion, inplace or motion is not source


@tuned_by("FootLockOptions")
def clean_feet(
    source: Source,
    output: PathLike | None = None,
    *,
    live: bool = False,
    ground: float | None = None,
    up: Axis | None = None,
    legs: Legs | None = None,
    contacts: ArrayLike | None = None,
    inplace: bool = False,
    rate: float | None = None,
    rest_joints: ArrayLike | None = None,
    **options: Any,
) -> Motion:
    """Holds planted feet still. It changes only the hips, knees, ankles and the root's translation.

    Args:
        source: A Motion, SMPL's fields, or a file. Points and [frame, joint, 3] arrays first get a skeleton.
        output: A file to write the result to as well.
        live: See only the past, as a game does. `plain=True`, the method as published, is always live.
        ground: The height at which a planted toe joint rests; by default it is estimated.
        up: "y", "z", "-y" and so on, or a direction; by default it is found.
        legs: Each leg's (hip, knee, ankle) or (hip, knee, ankle, toe), left first; by default a humanoid's.
        contacts: [frame, leg, 2], whether heel and toe are planted, in place of the detected ones.
        inplace: Change a Motion's own arrays, which saves a copy.
        rate: Frames a second, for input without times.
        rest_joints: For SMPL's fields: see `from_smpl`.

    Returns:
        The cleaned motion. Its report has `contacts`, `leg_length`, and `sliding_before` and `sliding_after` in units
        a second.
    """
    expect_known(clean_feet, options, "FootLockOptions")
    motion, inplace = _to_clean(source, output, inplace, rate, rest_joints)
    asked = feet_parts(motion, legs, up, ground, contacts, options)
    work = motion._to_change(inplace)
    figures = _core.clean_feet(work._parts(), asked, bool(live or options.get("plain")))
    return saved(motion._changed(work, figures, inplace), output)


@tuned_by("SmoothOptions", "LiveSmootherOptions", "FootLockOptions")
def clean(
    source: Source,
    output: PathLike | None = None,
    *,
    live: bool = False,
    ground: float | None = None,
    up: Axis | None = None,
    legs: Legs | None = None,
    contacts: ArrayLike | None = None,
    inplace: bool = False,
    rate: float | None = None,
    rest_joints: ArrayLike | None = None,
    **options: Any,
) -> Motion:
    """Smooths a motion, then holds its planted feet. It takes the arguments of `clean_feet`, and the options of both.

    One call makes a clean BVH of what researchers have:

        lissom.clean(positions, "out.bvh", rate=20)  # [frame, 22, 3] from a motion generator
        lissom.clean("amass.npz", "out.bvh", rest_joints=joints)
        lissom.clean({"poses": poses, "trans": trans}, "out.bvh", rest_joints=joints, rate=30)
    """
    expect_known(clean, options, smoothing_struct(live), "FootLockOptions")
    if options.get("plain"):
        raise TypeError("clean() has no published form; smooth() and clean_feet() each take plain=True")
    motion, inplace = _to_clean(source, output, inplace, rate, rest_joints)
    asked = feet_parts(motion, legs, up, ground, contacts, options), smoothing_parts(motion, options, live)
    work = motion._to_change(inplace)
    return saved(motion._changed(work, _core.clean(work._parts(), *asked), inplace), output)


@dataclass(frozen=True)
class Metrics:
    """The figures that `lissom metrics` prints, in the motion's units and seconds.

    Attributes:
        foot_sliding: The mean horizontal speed of heels and toes while they are planted.
        penetration: How far the lowest ankle or toe joint lies below the floor, as a mean over all frames.
        jitter: The mean acceleration of the joints, at up to 500 frames spread evenly over the clip.
        leg_length: Thigh plus shin. Divide by it to compare bodies or units.
        contacts: [frame, leg, 2], whether heel and toe are planted.
    """

    foot_sliding: float
    penetration: float
    jitter: float
    leg_length: float
    contacts: np.ndarray = field(repr=False, compare=False)


def metrics(
    source: Source,
    *,
    ground: float | None = None,
    up: Axis | None = None,
    legs: Legs | None = None,
    contacts: ArrayLike | None = None,
    rate: float | None = None,
    rest_joints: ArrayLike | None = None,
) -> Metrics:
    """Measures foot sliding, penetration and jitter. The arguments are those of `clean_feet`.

    To compare two versions of a motion, give both the same `contacts` and `ground`.
    """
    motion = with_skeleton(as_source(source, rate, rest_joints))
    return Metrics(**_core.metrics(motion._parts(), feet_parts(motion, legs, up, ground, contacts, {})))
