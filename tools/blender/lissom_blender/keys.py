"""A solution as a new action."""

from __future__ import annotations

from array import array
from collections.abc import Sequence

import bpy

from .controls import Channel, drivers_of, is_control
from .drivers import is_switch
from .solver import Solution

STILL = 1e-5  # A curve that moves less than this gets one key.

Curves = dict[tuple[str, str, int], Sequence[float]]  # By bone, data path and index.


def switches_of(rig: bpy.types.Object) -> Curves:
    """The present value of each control's custom property that a driver reads, such as IK/FK."""
    drivers = drivers_of(rig)
    read = {v.targets[0].data_path for curve in drivers for v in curve.driver.variables if is_switch(v)}
    read -= {curve.data_path for curve in drivers}
    found: Curves = {}
    for bone in filter(is_control, rig.pose.bones):
        for name, value in bone.items():
            path = f'{bone.path_from_id()}["{bpy.utils.escape_identifier(name)}"]'
            if path in read and isinstance(value, int | float):
                found[bone.name, path, 0] = [value]
    return found


def channels_to_hold(rig: bpy.types.Object, channels: list[Channel]) -> list[Channel]:
    """Those that would spoil the new action if it had no key for them: they are posed, or other actions move them.
    Locked controls, such as a face's, are left to those actions, but for the root."""
    data = rig.animation_data
    actions = [data.action, *(strip.action for track in data.nla_tracks for strip in track.strips)] if data else []
    animated = {curve.data_path for action in actions if action for curve in action.fcurves}
    return [
        channel
        for channel in channels
        if (channel.use != "locked" or channel.bone == "root" or len(channel.indices) > 1)
        and (channel.is_posed(rig) or rig.pose.bones[channel.bone].path_from_id(channel.path) in animated)
    ]


def curves_of(rig: bpy.types.Object, held: list[Channel], solved: list[Channel], solution: Solution) -> Curves:
    """A property that moves is keyed whole, as far as it is not locked."""
    moved = {(solved[index].bone, solved[index].path) for index in solution.curves}
    values: list[tuple[Channel, Sequence[float]]] = [(channel, [channel.rest]) for channel in held]
    values += [(c, solution.curves.get(i, [c.rest])) for i, c in enumerate(solved) if (c.bone, c.path) in moved]
    return {
        (channel.bone, rig.pose.bones[channel.bone].path_from_id(channel.path), index): curve
        for channel, curve in values
        for index in channel.indices
    }


def new_action(name: str, frames: list[float], curves: Curves) -> bpy.types.Action:
    action = bpy.data.actions.new(name)
    linear = bpy.types.Keyframe.bl_rna.properties["interpolation"].enum_items["LINEAR"].value
    for (bone, path, index), values in curves.items():
        count = len(values) if max(values) - min(values) > STILL else 1
        pairs = array("f", bytes(8 * count))
        pairs[0::2], pairs[1::2] = array("f", frames[:count]), array("f", values[:count])
        curve = action.fcurves.new(path, index=index, action_group=bone)
        curve.keyframe_points.add(count)
        curve.keyframe_points.foreach_set("co", pairs)
        curve.keyframe_points.foreach_set("interpolation", [linear] * count)
        curve.update()
    return action


def assign(rig: bpy.types.Object, action: bpy.types.Action) -> None:
    data = rig.animation_data or rig.animation_data_create()
    old, data.action = data.action, action
    data.action_blend_type, data.action_influence = "REPLACE", 1
    for track in data.nla_tracks:
        if track.is_solo:  # It would silence the new action.
            track.is_solo = False
    if old and old.users == 0:
        old.use_fake_user = True  # Blender drops an action that nothing uses when it saves.
