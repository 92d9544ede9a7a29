"""An armature as a lissom rig. Switches such as IK/FK are exported as they stand."""

from __future__ import annotations

import re
from dataclasses import dataclass

import bpy
from mathutils import Matrix

from .constraints import Json, convert_all, euler_order
from .controls import Channel, find_channels, is_rigify
from .drivers import linear_drivers, refresh, require_running_drivers

RIG_VERSION = 1
INHERIT_SCALE = {"FULL": "full", "FIX_SHEAR": "fix_shear", "ALIGNED": "aligned", "AVERAGE": "average", "NONE": "ignore"}
# The rest of Rigify's deform bones (face, twist segments, pelvis, breasts) follow the rig and not the motion.
RIGIFY_BODY = r"DEF-(spine(\.00\d)?|(shoulder|upper_arm|forearm|hand|thigh|shin|foot|toe|(thumb|f_\w+)\.0\d)\.[LR])"
# A leg is about this share of a body's height.
LEG_SHARE = 0.5


@dataclass
class Export:
    rig: Json  # What the rig file holds.
    channels: list[Channel]  # In the rig's order, with the way to each in Blender.
    left_out: list[str]  # One line for each constraint, driver or setting that the rig lacks.


def transform(matrix: Matrix) -> Json:
    translation, rotation, _ = matrix.decompose()
    return {"translation": translation[:], "rotation": rotation[:]}


def rest_in(bone: bpy.types.Bone, parent: bpy.types.Bone | None) -> Matrix:
    return parent.matrix_local.inverted() @ bone.matrix_local if parent else bone.matrix_local


def node_of(bone: bpy.types.PoseBone, sources: dict[tuple[str, int], object], left_out: list[str]) -> Json:
    def drivers(path: str) -> list[object]:
        full = bone.path_from_id(path)
        return [sources.get((full, index), value) for index, value in enumerate(getattr(bone, path)[:])]

    rotation = drivers("rotation_quaternion" if bone.rotation_mode == "QUATERNION" else "rotation_euler")
    if bone.rotation_mode == "AXIS_ANGLE":
        rotation = list(bone.matrix_basis.to_quaternion())
        left_out.append(f"bone '{bone.name}': cannot carry an axis-angle rotation, so its value is kept")
    if not bone.bone.use_inherit_rotation or bone.bone.inherit_scale not in INHERIT_SCALE:
        left_out.append(f"bone '{bone.name}': cannot carry Inherit Rotation off, or the legacy Inherit Scale")
    return {
        "name": bone.name,
        "parent": bone.parent.name if bone.parent else None,
        "rest": transform(rest_in(bone.bone, bone.bone.parent)),
        "location": drivers("location"),
        "rotation": rotation,
        "order": euler_order(bone),
        "scale": drivers("scale"),
        "inherit_scale": INHERIT_SCALE.get(bone.bone.inherit_scale, "ignore"),
        "local_location": bone.bone.use_local_location,
        "connected": bone.bone.use_connect,
        "constraints": convert_all(bone, left_out),
    }


def deform_parent(bone: bpy.types.Bone) -> bpy.types.Bone | None:
    """Rigify hangs a limb's deform bones from the ORG- twin of the deform bone that they belong below."""
    for above in bone.parent_recursive:
        twin = bone.id_data.bones.get(re.sub("^ORG-", "DEF-", above.name))
        if twin and twin.use_deform and twin != bone and bone not in twin.parent_recursive:
            return twin
    return None


def joints_of(rig: bpy.types.Object) -> list[Json]:
    """The deform bones, depth first, with the armature's own scale applied."""
    below: dict[str | None, list[bpy.types.Bone]] = {}
    for bone in rig.data.bones:
        if bone.use_deform:
            parent = deform_parent(bone)
            below.setdefault(parent.name if parent else None, []).append(bone)
    rigify = is_rigify(rig)
    joints: list[Json] = []
    pending = [(bone, None, -1) for bone in reversed(below.get(None, []))]
    while pending:
        bone, parent, parent_index = pending.pop()
        rest = rest_in(bone, parent).copy() if parent else rig.matrix_world @ bone.matrix_local
        rest.translation *= rig.matrix_world.median_scale if parent else 1
        weight = float(not rigify or bool(re.fullmatch(RIGIFY_BODY, bone.name)))
        joints.append(
            {"name": bone.name, "parent": parent_index, "node": bone.name, "weight": weight, "rest": transform(rest)}
        )
        pending += [(child, bone, len(joints) - 1) for child in reversed(below.get(bone.name, []))]
    return joints


def has_even_scale(rig: bpy.types.Object) -> bool:
    scale = rig.matrix_world.median_scale
    return scale > 0 and all(abs(part - scale) <= 1e-5 * scale for part in rig.matrix_world.to_scale())


def export_rig(rig: bpy.types.Object, layer: bpy.types.ViewLayer, channels: list[Channel] | None = None) -> Export:
    """`layer` holds the armature, which is left as it was. What is not among the `channels` keeps its present value."""
    refresh(rig, layer)
    require_running_drivers(rig)
    left_out: list[str] = []
    channels = find_channels(rig) if channels is None else channels
    sources = linear_drivers(rig, layer, channels, left_out)
    for channel in channels:
        for index in channel.indices:
            sources[rig.pose.bones[channel.bone].path_from_id(channel.path), index] = channel.name

    scale = rig.matrix_world.median_scale
    if not has_even_scale(rig):
        left_out.append(f"object '{rig.name}': cannot carry an uneven or mirrored scale; apply it first")
    ends = [end for bone in rig.data.bones if bone.use_deform for end in (bone.head_local, bone.tail_local)]
    height = max(
        (max(end[axis] for end in ends) - min(end[axis] for end in ends) for axis in range(3) if ends), default=1
    )
    description = {
        "version": RIG_VERSION,
        "size": LEG_SHARE * height * scale,
        "placement": {**transform(rig.matrix_world), "scale": [scale] * 3},
        "channels": [channel.to_json() for channel in channels],
        "nodes": [node_of(bone, sources, left_out) for bone in rig.pose.bones],
        "joints": joints_of(rig),
    }
    return Export(description, channels, left_out)
