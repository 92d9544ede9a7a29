"""Which of an armature's properties are channels, and which of those the solver should prefer."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, replace

import bpy

from .constraints import give_of

LEAST_SCALE = 0.05  # A bone that shrinks to nothing has no axes left.
LEAST_BEND = 0.01  # Radians.
# A pose bone's properties, and the numbers in each.
POSE_PATHS = {"location": 3, "rotation_quaternion": 4, "rotation_euler": 3, "rotation_axis_angle": 4, "scale": 3}
MACHINERY = ("DEF-", "ORG-", "MCH-", "VIS_")
RIGIFY_ROAMING = r"torso|(hand|foot)_ik\.[LR]"
RIGIFY_FINGER = r"(thumb|f_\w+)\.01_master\.[LR]"
# Rigify's body: {controls: the properties that an animator poses first}. All else on it is a tweak.
RIGIFY_MAIN = {
    RIGIFY_ROAMING: "tr",
    r"(upper_arm|thigh)_ik_target\.[LR]": "t",
    r"hips|chest|neck|head|(shoulder|toe|toe_ik|\w+_fk|upper_arm_ik|thigh_ik)\.[LR]": "r",
    RIGIFY_FINGER: "r",
}
RIGIFY_KNUCKLES = r"(thumb|f_\w+)\.0[123]\.[LR]"
RIGIFY_TWEAKS = rf".*tweak.*|spine_fk.*|foot_heel_ik.*|{RIGIFY_KNUCKLES}|palm\.[LR]"


@dataclass(frozen=True)
class Channel:
    """One number of a pose bone."""

    name: str  # In the lissom rig: "hand_ik.L.tx".
    bone: str
    path: str  # "location", "rotation_euler", "rotation_quaternion" or "scale".
    indices: tuple[int, ...]  # Of that property. An even scale has all three.
    rest: float
    use: str  # "main", "tweak" or "locked".
    roams: bool
    least_scale: float = LEAST_SCALE

    def get(self, rig: bpy.types.Object) -> float:
        return getattr(rig.pose.bones[self.bone], self.path)[self.indices[0]]

    def is_posed(self, rig: bpy.types.Object) -> bool:
        return any(getattr(rig.pose.bones[self.bone], self.path)[index] != self.rest for index in self.indices)

    def set(self, rig: bpy.types.Object, value: float) -> None:
        for index in self.indices:
            getattr(rig.pose.bones[self.bone], self.path)[index] = value

    def to_json(self) -> dict[str, object]:
        kinds = {"location": "length", "rotation_euler": "angle", "rotation_quaternion": "quaternion"}
        settings = {"kind": kinds.get(self.path, "number"), "use": self.use, "rest": self.rest, "roams": self.roams}
        return {"name": self.name, **settings, **({"lower": self.least_scale} if self.path == "scale" else {})}


def is_rigify(rig: bpy.types.Object) -> bool:
    return "torso" in rig.pose.bones and any(bone.name.startswith("ORG-") for bone in rig.pose.bones)


def drivers_of(rig: bpy.types.Object) -> list[bpy.types.FCurve]:
    """Those that act. A deleted bone leaves its drivers behind."""

    def has_property(curve: bpy.types.FCurve) -> bool:
        try:
            rig.path_resolve(curve.data_path, False)
        except ValueError:
            return False
        return True

    return [c for c in rig.animation_data.drivers if not c.mute and has_property(c)] if rig.animation_data else []


def is_control(bone: bpy.types.PoseBone) -> bool:
    return not bone.name.startswith(MACHINERY)


def limbs_below(bone: bpy.types.PoseBone) -> list[tuple[bpy.types.PoseBone, bpy.types.Constraint]]:
    """The lower bone and constraint of each two-bone IK that starts at this bone."""
    children = [bone.id_data.pose.bones[child.name] for child in bone.bone.children]
    return [(child, c) for child in children for c in child.constraints if c.type == "IK" and c.chain_count == 2]


def least_scale(bone: bpy.types.PoseBone) -> float:
    """A limb that gives is pulled straighter as it is scaled down. Past a point that no longer shows on the keys, but
    makes the knee snap straight between them."""
    for lower, ik in limbs_below(bone):
        if give := give_of(lower, ik):
            bend = (bone.bone.tail_local - bone.bone.head_local).angle(lower.bone.tail_local - lower.bone.head_local)
            return max(1 - give * math.log(max(bend / LEAST_BEND, 1)), LEAST_SCALE)
    return LEAST_SCALE


def use_of(bone: bpy.types.PoseBone, letter: str, is_steered: bool, rigify: bool) -> str:
    """`letter` is t, r or s. `is_steered` says that the bone heads a hierarchy, or is an IK target."""
    if bone.name == "root":
        return "locked"
    if not rigify:
        return "main" if letter == "r" or (letter == "t" and is_steered) else "locked" if letter == "s" else "tweak"
    if letter == "s":
        return "main" if re.fullmatch(RIGIFY_FINGER, bone.name) else "tweak" if limbs_below(bone) else "locked"
    if any(re.fullmatch(pattern, bone.name) and letter in letters for pattern, letters in RIGIFY_MAIN.items()):
        return "main"
    return "tweak" if re.fullmatch(RIGIFY_TWEAKS, bone.name) else "locked"


def find_channels(rig: bpy.types.Object) -> list[Channel]:
    """Every property of a control that is neither locked nor driven."""
    rigify = is_rigify(rig)
    driven = {(curve.data_path, curve.array_index) for curve in drivers_of(rig)}
    limbs = [c for bone in rig.pose.bones for c in bone.constraints if c.type == "IK"]
    goals, poles = {c.subtarget for c in limbs}, {c.pole_subtarget for c in limbs}
    channels = []
    for bone in rig.pose.bones:
        if not is_control(bone):
            continue
        is_top = not bone.parent or bone.parent.name == "root"
        roams = bool(re.fullmatch(RIGIFY_ROAMING, bone.name)) if rigify else is_top or bone.name in goals
        turn = (
            ("rotation_quaternion", "q", "wxyz")
            if bone.rotation_mode == "QUATERNION"
            else ("rotation_euler", "r", "xyz")
        )
        for path, letter, parts in (("location", "t", "xyz"), turn, ("scale", "s", "xyz")):
            if (letter == "t" and bone.bone.use_connect) or (letter == "r" and bone.rotation_mode == "AXIS_ANGLE"):
                continue
            use = use_of(bone, letter.replace("q", "r"), roams or bone.name in poles, rigify)
            locks = list(getattr(bone, "lock_" + path.split("_")[0]))
            locks = [all(locks), *locks] if letter == "q" else locks
            free = [not lock and (bone.path_from_id(path), index) not in driven for index, lock in enumerate(locks)]
            present = getattr(bone, path)
            if letter == "s" and all(free) and limbs_below(bone):
                channels.append(Channel(f"{bone.name}.s", bone.name, path, (0, 1, 2), 1, use, False, least_scale(bone)))
                continue
            for index, part in enumerate(parts):
                if not (any(free) if letter == "q" else free[index]):
                    continue
                # Scaling a Rigify finger along y curls it; its other scales are not for posing.
                own = use if free[index] and not (letter == "s" and part != "y") else "locked"
                rest = present[index] if own == "locked" else float(letter == "s" or part == "w")
                channels.append(Channel(f"{bone.name}.{letter}{part}", bone.name, path, (index,), rest, own, roams))
    return channels


def channels_to_bake(rig: bpy.types.Object, channels: list[Channel]) -> list[Channel]:
    """The main channels and the IK limbs' scales, which undo what the IK does to their length. Fingers are posed
    knuckle by knuckle, since one curl cannot follow a captured hand."""
    rigify = is_rigify(rig)

    def is_solved(channel: Channel) -> bool:
        if channel.path == "scale":
            return len(channel.indices) == 3
        if rigify and re.fullmatch(r"shoulder\.[LR]\.ry", channel.name):
            return False  # This twist moves no joint that the arm's own controls do not.
        if rigify and re.fullmatch(RIGIFY_KNUCKLES, channel.bone):
            return channel.path.startswith("rotation") and channel.use != "locked"
        return channel.use == "main" and not (rigify and re.fullmatch(RIGIFY_FINGER, channel.bone))

    # A quaternion's locked parts come with it.
    turned = {channel.bone for channel in channels if channel.path == "rotation_quaternion" and is_solved(channel)}
    return [
        replace(channel, use="main") if is_solved(channel) else channel
        for channel in channels
        if is_solved(channel) or (channel.path == "rotation_quaternion" and channel.bone in turned)
    ]
