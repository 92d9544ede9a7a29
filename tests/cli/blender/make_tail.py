"""Run in Blender with a folder. It saves a tail on a three-bone IK, which the exporter cannot carry, and its points."""

import math
import sys
from pathlib import Path

import bpy

FOLDER = Path(sys.argv[-1])

bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.object.armature_add(enter_editmode=True)
rig = bpy.context.object
rig.name = "rig"
bones = rig.data.edit_bones
bones.remove(bones[0])
ends = [(0, 0, 0), (0, 0.1, 0.4), (0, 0.1, 0.8), (0, 0, 1.2), (0, 0, 1.4)]
for index, name in enumerate(["DEF-0", "DEF-1", "DEF-2", "goal"]):
    bone = bones.new(name)
    bone.head, bone.tail, bone.use_deform = ends[index], ends[index + 1], name != "goal"
    bone.parent = bones[f"DEF-{index - 1}"] if index in (1, 2) else None
bpy.ops.object.mode_set(mode="OBJECT")
ik = rig.pose.bones["DEF-2"].constraints.new("IK")
ik.target, ik.subtarget, ik.chain_count = rig, "goal", 3
rig.animation_data_create()
bpy.ops.wm.save_as_mainfile(filepath=str(FOLDER / "tail.blend"))

rows = ["frame," + ",".join(f"DEF-{index}:tail.{axis}" for index in range(3) for axis in "xyz")]
for frame in range(10, 30):
    rig.pose.bones["goal"].location = 0.2 * math.sin(frame / 5), -0.3, 0.1 * math.cos(frame / 4)
    bpy.context.view_layer.update()
    rows.append(",".join(map(str, [frame, *(x for index in range(3) for x in rig.pose.bones[f"DEF-{index}"].tail)])))
(FOLDER / "tail.csv").write_text("\n".join(rows))

# What a file gathers in use, none of which may stop or spoil a bake: an odd name, a solo track, the driver of a bone
# that is gone, and a Python driver on another object.
goal = rig.pose.bones["goal"]
goal.name = '=1 "</script>\\腰'
goal.keyframe_insert("location", frame=1)
data = rig.animation_data
track = data.nla_tracks.new()
track.strips.new("old", 1, data.action)
data.action, track.is_solo = None, True
curve = rig.pose.bones["DEF-1"].driver_add("location", 0)
target = curve.driver.variables.new().targets[0]
target.id, target.data_path = rig, goal.path_from_id("location") + "[0]"
curve.driver.expression, curve.data_path = "var", 'pose.bones["gone"].location'
bpy.ops.object.empty_add()
bpy.context.object.driver_add("location", 0).driver.expression = "len(bpy.data.texts)"
bpy.ops.wm.save_as_mainfile(filepath=str(FOLDER / "used.blend"))

# Blender does not try a hidden object's drivers when it opens the file.
rig.hide_viewport = True
rig.pose.bones["DEF-0"].driver_add("location", 0).driver.expression = "len(bpy.data.texts)"
bpy.ops.wm.save_as_mainfile(filepath=str(FOLDER / "scripted.blend"))
