"""An armature alone in a scene of its own, where it is quick to evaluate, and from which it returns as it was."""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import bpy

from .controls import POSE_PATHS, Channel
from .drivers import refresh


def gather(items: bpy.types.bpy_prop_collection, path: str, size: int) -> array[float]:
    """One property of every item, side by side."""
    values = array("f", bytes(4 * size * len(items)))
    items.foreach_get(path, values)
    return values


class Stage:
    def __init__(self, rig: bpy.types.Object, scene: bpy.types.Scene, undo: ExitStack) -> None:
        self.rig = rig
        self.scene = scene
        self.layer = scene.view_layers[0]
        self._undo = undo
        self._pose = {path: gather(rig.pose.bones, path, size) for path, size in POSE_PATHS.items()}
        self._places = {bone.name: index for index, bone in enumerate(rig.pose.bones)}
        for path, values in self._pose.items():
            undo.callback(rig.pose.bones.foreach_set, path, values[:])

    def borrow(self, owner: object, name: str, value: object) -> None:
        """Sets an attribute until the stage closes."""
        if getattr(owner, name) != value:
            self._undo.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, value)

    def switch(self, bone: bpy.types.PoseBone, name: str, value: float) -> None:
        """Sets a custom property until the stage closes."""
        self._undo.callback(bone.__setitem__, name, bone[name])
        bone[name] = value

    def stop_animation(self) -> None:
        if self.rig.animation_data:
            self.borrow(self.rig.animation_data, "action", None)
            self.borrow(self.rig.animation_data, "use_nla", False)

    def set(self, channel: Channel, value: float) -> None:
        """It takes effect with the next `evaluate`."""
        first = POSE_PATHS[channel.path] * self._places[channel.bone]
        for index in channel.indices:
            self._pose[channel.path][first + index] = value

    def evaluate(self) -> array[float]:
        """Every bone's matrix in the armature's space, column by column."""
        for path, values in self._pose.items():
            self.rig.pose.bones.foreach_set(path, values)
        refresh(self.rig, self.layer)
        return gather(self.rig.pose.bones, "matrix", 16)


@contextmanager
def staged(rig: bpy.types.Object, home: bpy.types.Scene) -> Iterator[Stage]:
    """What the armature depends on is still evaluated, but not what depends on it, such as its meshes."""
    with ExitStack() as undo:
        scene = bpy.data.scenes.new(".lissom")
        undo.callback(bpy.data.scenes.remove, scene)
        undo.callback(refresh, rig, scene.view_layers[0])  # Drivers then put back what they changed.
        scene.render.fps, scene.render.fps_base = home.render.fps, home.render.fps_base
        scene.frame_current = home.frame_current
        scene.collection.objects.link(rig)
        stage = Stage(rig, scene, undo)
        stage.borrow(rig, "hide_viewport", False)
        stage.borrow(rig.data, "pose_position", "POSE")
        yield stage
