"""One bake, from a motion to a new action on a rig, in steps between which it can be shown or given up."""

from __future__ import annotations

import os
from array import array
from collections.abc import Generator
from dataclasses import dataclass
from pathlib import Path

import bpy

from . import keys
from .controls import channels_to_bake, find_channels
from .export import RIG_VERSION, export_rig, has_even_scale, joints_of
from .failure import Failure
from .solver import Solution, json_line, solve
from .stage import staged

LIMB_SWITCH = "IK_FK"
LIMB_MODES = {"IK": 0.0, "FK": 1.0}


@dataclass
class Request:
    program: Path  # The `lissom` command.
    scene: bpy.types.Scene
    rig: bpy.types.Object
    motion: Path | bpy.types.Object  # A file, or an armature.
    limbs: str = "CURRENT"  # Or one of LIMB_MODES.
    options: tuple[str, ...] = ()  # More for `lissom blender`.


def require_bakeable(request: Request) -> None:
    rig = request.rig
    if rig.library:
        raise Failure(f"'{rig.name}' is linked from a library, so it cannot be keyed; make a library override of it")
    if rig.mode == "EDIT" or (rig.animation_data and rig.animation_data.use_tweak_mode):
        raise Failure(f"'{rig.name}' is in Edit Mode or is having an NLA strip tweaked; leave that first")
    if request.motion == rig:
        raise Failure("the motion must be on another armature than the rig")
    if request.limbs in LIMB_MODES and not any(LIMB_SWITCH in bone for bone in rig.pose.bones):
        raise Failure(f"'{rig.name}' has no {LIMB_SWITCH} switch; set its mode yourself, and bake it as it is")


def sample(source: bpy.types.Object, scene: bpy.types.Scene) -> Generator[float, None, tuple[range, bytes]]:
    """An armature's frames, and its joints with their place and turn in the world in each."""
    data = source.animation_data
    is_plain = data and data.action and not (data.use_nla and data.nla_tracks)
    first, last = map(round, data.action.frame_range) if is_plain else (scene.frame_start, scene.frame_end)
    frames = range(first, last + 1)
    poses = array("f")
    with staged(source, scene) as stage:
        stage.layer.update()  # Only after this does a change of frame reach the armature that we read.
        try:
            stage.scene.frame_set(first)
            joints = joints_of(source)
            if not joints:
                raise Failure(f"'{source.name}' has no deform bones")
            bones = [source.pose.bones[joint["name"]] for joint in joints]
            for frame in frames:
                stage.scene.frame_set(frame)
                world = source.matrix_world
                for bone in bones:
                    place, turn, _ = (world @ bone.matrix).decompose()
                    poses.extend((*place, *turn))
                yield 0
        finally:
            stage.scene.frame_set(scene.frame_current)
    skeleton = {"version": RIG_VERSION, "size": 1, "channels": [], "nodes": [], "joints": joints}
    return frames, json_line(skeleton) + poses.tobytes()


def bake(request: Request) -> Generator[float, None, Solution]:
    """Yields the share done. Until its last step nothing has changed for good, so closing it cancels the bake."""
    require_bakeable(request)
    scene, rig, motion = request.scene, request.rig, request.motion
    arguments = [f"--fps={scene.render.fps / scene.render.fps_base}", *request.options]
    if isinstance(motion, Path):
        name, sampled = os.fsencode(motion.stem).decode(errors="replace"), b""  # Blender's names are UTF-8.
        arguments += [f"--start={scene.frame_start}", "--", str(motion)]
    else:
        name = f"{motion.name} baked"
        frames, sampled = yield from sample(motion, scene)
        arguments += [f"--start={frames.start}", f"--frames={len(frames)}", "--", motion.name]

    channels = find_channels(rig)
    solved = channels_to_bake(rig, channels)
    if not solved:
        raise Failure(f"'{rig.name}' has no unlocked control to key")
    held = keys.channels_to_hold(rig, channels)
    with staged(rig, scene) as stage:
        stage.stop_animation()
        for bone in rig.pose.bones:
            if request.limbs in LIMB_MODES and LIMB_SWITCH in bone:
                stage.switch(bone, LIMB_SWITCH, LIMB_MODES[request.limbs])
        for channel in held:
            stage.set(channel, channel.rest)
        stage.evaluate()
        if not has_even_scale(rig):
            raise Failure(f"'{rig.name}' has an uneven or mirrored scale; apply it first")
        switches = keys.switches_of(rig)
        export = export_rig(rig, stage.layer, solved)
        solution = yield from solve(
            request.program, ["--partial"] * bool(export.left_out) + arguments, stage, export, sampled
        )

    solution.notes[:0] = export.left_out
    keys.assign(rig, keys.new_action(name, solution.frames, switches | keys.curves_of(rig, held, solved, solution)))
    return solution


def run(request: Request) -> Solution:
    """A whole bake at once."""
    steps = bake(request)
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return end.value
    finally:
        steps.close()
