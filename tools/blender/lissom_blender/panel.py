"""The add-on's panel and its one operator."""

import os
import stat
import time
from collections.abc import Generator
from pathlib import Path

import bpy
from bpy.props import EnumProperty, PointerProperty, StringProperty

from .bake import Request, bake, run
from .failure import Failure
from .solver import Solution

WORK_SECONDS = 0.15  # Between two redraws, each of which also evaluates the rig's meshes.


def bundled_program() -> Path:
    program = Path(__file__).with_name("lissom.exe" if os.name == "nt" else "lissom")
    if not program.exists():
        raise Failure("this copy of the add-on lacks its solver; install the zip that lissom's build makes")
    if not os.access(program, os.X_OK):  # Blender unpacks a zip without its permissions.
        program.chmod(program.stat().st_mode | stat.S_IXUSR)
    return program


def is_armature(_: bpy.types.PropertyGroup, item: bpy.types.Object) -> bool:
    return item.type == "ARMATURE"


class LissomSettings(bpy.types.PropertyGroup):  # type: ignore[misc]
    # Blender reads a class's properties from its annotations.
    __annotations__ = {
        "source": EnumProperty(
            name="Motion",
            items=[("FILE", "File", "A motion in a file"), ("ARMATURE", "Armature", "Another armature's animation")],
        ),
        "file": StringProperty(name="File", subtype="FILE_PATH", description="BVH, glTF, GLB, VRM, or a CSV of points"),
        "armature": PointerProperty(name="Armature", type=bpy.types.Object, poll=is_armature),
        "rig": PointerProperty(name="Rig", type=bpy.types.Object, poll=is_armature),
        "limbs": EnumProperty(
            name="Limbs",
            items=[
                ("CURRENT", "As Set", "Key each limb in the mode that it is in now"),
                ("IK", "IK", "Key the IK controls"),
                ("FK", "FK", "Key the FK controls"),
            ],
        ),
    }


def request_from(context: bpy.types.Context) -> Request:
    settings = context.scene.lissom
    if not settings.rig:
        raise Failure("choose the rig")
    if not (settings.file if settings.source == "FILE" else settings.armature):
        raise Failure("choose the motion")
    motion = Path(bpy.path.abspath(settings.file)) if settings.source == "FILE" else settings.armature
    return Request(bundled_program(), context.scene, settings.rig, motion, settings.limbs)


class LISSOM_OT_bake(bpy.types.Operator):  # type: ignore[misc]
    """Key the rig's controls to follow the motion, in a new action"""

    bl_idname = "lissom.bake"
    bl_label = "Bake Motion"
    bl_options = {"UNDO"}

    steps: Generator[float, None, Solution]
    timer: bpy.types.Timer

    def execute(self, context: bpy.types.Context) -> set[str]:
        try:
            return self.finished(run(request_from(context)))
        except Failure as failure:
            return self.failed(failure)

    def invoke(self, context: bpy.types.Context, _: bpy.types.Event) -> set[str]:
        try:
            self.steps = bake(request_from(context))
        except Failure as failure:
            return self.failed(failure)
        if context.screen and context.screen.is_animation_playing:
            bpy.ops.screen.animation_cancel(restore_frame=False)
        self.timer = context.window_manager.event_timer_add(0.001, window=context.window)
        context.window_manager.modal_handler_add(self)
        context.window_manager.progress_begin(0, 100)
        return {"RUNNING_MODAL"}

    def modal(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        """It passes no event on, since an edit or an undo would pull the rig from under the solver."""
        if event.type == "ESC":
            self.cancel(context)
            self.report({"INFO"}, "The bake was cancelled")
            return {"CANCELLED"}
        if event.type != "TIMER":
            return {"RUNNING_MODAL"}
        deadline = time.monotonic() + WORK_SECONDS
        try:
            share = next(self.steps)
            while time.monotonic() < deadline:
                share = next(self.steps)
        except Exception as end:
            self.cancel(context)
            if isinstance(end, StopIteration):
                return self.finished(end.value)
            if isinstance(end, Failure):
                return self.failed(end)
            raise
        context.window_manager.progress_update(100 * share)
        context.workspace.status_text_set(f"Baking: {share:.0%}. Esc cancels")
        return {"RUNNING_MODAL"}

    def cancel(self, context: bpy.types.Context) -> None:
        self.steps.close()
        context.window_manager.event_timer_remove(self.timer)
        context.window_manager.progress_end()
        context.workspace.status_text_set(None)

    def finished(self, solution: Solution) -> set[str]:
        for level, lines in (("INFO", solution.notes), ("WARNING", solution.warnings)):
            for line in lines:
                self.report({level}, line)
        return {"FINISHED"}

    def failed(self, failure: Failure) -> set[str]:
        self.report({"ERROR"}, f"Nothing was baked: {failure}")
        return {"CANCELLED"}


class LISSOM_PT_bake(bpy.types.Panel):  # type: ignore[misc]
    bl_label = "Motion to Rig"
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "lissom"

    def draw(self, context: bpy.types.Context) -> None:
        settings, layout = context.scene.lissom, self.layout
        layout.row().prop(settings, "source", expand=True)
        layout.prop(settings, "file" if settings.source == "FILE" else "armature")
        layout.prop(settings, "rig")
        layout.row().prop(settings, "limbs", expand=True)
        layout.operator(LISSOM_OT_bake.bl_idname, icon="ACTION")


CLASSES = (LissomSettings, LISSOM_OT_bake, LISSOM_PT_bake)


def register() -> None:
    for kind in CLASSES:
        bpy.utils.register_class(kind)
    bpy.types.Scene.lissom = PointerProperty(type=LissomSettings)


def unregister() -> None:
    del bpy.types.Scene.lissom
    for kind in reversed(CLASSES):
        bpy.utils.unregister_class(kind)
