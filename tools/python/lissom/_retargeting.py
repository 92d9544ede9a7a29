"""From one body to another, and from positions to a body."""

from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any, TypeAlias

from numpy.typing import ArrayLike

from . import _core
from ._files import saved
from ._inputs import Character, Source, as_character, as_source
from ._motion import Motion
from ._options import expect_known, tuned_by
from ._paths import GLTF, PathLike, expect_output, optional_path, unless
from ._points import Points

Roles: TypeAlias = Mapping[str, str | None]


def role_parts(part: str, roles: Roles | None, map: PathLike | None = None) -> tuple[Any, ...]:
    """What the library takes for the "source" or the "character"."""
    return optional_path(map), part, dict(roles or {})


def motion_of(result: tuple[Any, dict[str, Any]], source: Motion | Points) -> Motion:
    """The library's motion and figures, with the source's name and type."""
    name = source.name if isinstance(source, Motion) else ""
    motion = Motion._of(result[0], source._label, name).astype(source.dtype, copy=False)
    motion.report = SimpleNamespace(**result[1])
    return motion


def with_skeleton(source: Motion | Points, roles: tuple[Any, ...] = ("", "source", {})) -> Motion:
    """A motion as it is, and points with a skeleton that is fitted to them."""
    return source if isinstance(source, Motion) else motion_of(_core.fit_points(source._parts(), roles), source)


@tuned_by("RetargetOptions")
def retarget(
    source: Source,
    character: Character | None = None,
    output: PathLike | None = None,
    *,
    ground: float | None = None,
    source_roles: Roles | None = None,
    target_roles: Roles | None = None,
    map: PathLike | None = None,
    rate: float | None = None,
    rest_joints: ArrayLike | None = None,
    **options: Any,
) -> Motion:
    """Puts a motion, or bare joint positions, onto a character, and keeps its foot contacts.

    Args:
        source: A Motion, Points, a [frame, joint, 3] array, SMPL's fields, or a file of any of them.
        character: A humanoid, whose meshes the result keeps. Without one, a skeleton is fitted to the source's joints.
        output: A file to write the result to as well. It may be a glTF character's own, which gains an animation.
        ground: The height at which the character's planted toe joints rest; the same as `floor`.
        source_roles: Joints for roles that are not found, such as {"left_thigh": "Bone.017"}.
        target_roles: The same for the character.
        map: Or a JSON file of both, as the command line takes it.
        rate: Frames a second, for input without times.
        rest_joints: For SMPL's fields: see `from_smpl`.

    Returns:
        The character's motion. Its report has `scale`, and the figures of `clean_feet`; or for a fitted skeleton,
        `mean_error` and `max_error`.
    """
    expect_known(retarget, options, "RetargetOptions")
    if ground is not None:
        options["floor"] = ground
    if character is None and options:
        raise TypeError(f"retarget() needs a character for {', '.join(options)}")
    expect_output(output, source, unless(character, GLTF), map)
    given, roles = as_source(source, rate, rest_joints), role_parts("source", source_roles, map)
    if isinstance(given, Points):
        given, roles = with_skeleton(given, roles), role_parts("source", None)
    elif character is None:
        given = motion_of(_core.fit_joints(given._parts(), roles), given)
    if character is None:
        return saved(given, output)
    target = as_character(character)._parts(), role_parts("character", target_roles, map)
    return saved(motion_of(_core.retarget(given._parts(), roles, *target, options), given), output)
