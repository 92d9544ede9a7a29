"""Blender's drivers as linear ones, found by trying them: no expression is parsed or run here."""

from __future__ import annotations

import bpy

from .controls import POSE_PATHS, Channel, drivers_of, is_control
from .failure import Failure

STEPS = (0.25, -0.125)
TOLERANCE = 1e-4  # Of a gain, measured in single precision.


def refresh(rig: bpy.types.Object, layer: bpy.types.ViewLayer) -> None:
    rig.update_tag()
    layer.update()


def require_running_drivers(rig: bpy.types.Object) -> None:
    """Blender holds a driver still if it needs Python that the file may not run. It knows so once it has tried."""
    for curve in drivers_of(rig) if bpy.app.autoexec_fail else []:
        if curve.driver.type == "SCRIPTED" and not (curve.driver.is_simple_expression or curve.driver.is_valid):
            raise Failure(
                f"the drivers of '{rig.name}' need Python; if you trust the file, let it run its scripts "
                "(bake --trust-scripts, blender --enable-autoexec)"
            )


def is_switch(variable: bpy.types.DriverVariable) -> bool:
    """Whether a variable reads a custom property, whose present value the export keeps."""
    return variable.type == "SINGLE_PROP" and variable.targets[0].data_path.endswith('"]')


def is_direct(variable: bpy.types.DriverVariable) -> bool:
    """Whether a variable that reads a bone follows that bone's own channels alone."""
    if variable.type != "TRANSFORMS":
        return variable.type == "SINGLE_PROP"
    target = variable.targets[0]
    is_free = not target.id.pose.bones[target.bone_target].constraints
    return target.transform_space == "TRANSFORM_SPACE" or (target.transform_space == "LOCAL_SPACE" and is_free)


def reads(variable: bpy.types.DriverVariable, bone: bpy.types.PoseBone) -> bool:
    if variable.type == "SINGLE_PROP":
        target = variable.targets[0]
        return target.id == bone.id_data and target.data_path.startswith(bone.path_from_id() + ".")
    return any(target.id == bone.id_data and target.bone_target == bone.name for target in variable.targets)


def measure(
    rig: bpy.types.Object, layer: bpy.types.ViewLayer, curve: bpy.types.FCurve, sources: list[Channel]
) -> dict[str, object] | None:
    """The driver in the rig format, or None if it is not linear in its sources."""

    def value_after(steps: dict[Channel, float]) -> float:
        before = {channel: channel.get(rig) for channel in steps}
        for channel, step in steps.items():
            channel.set(rig, before[channel] + step)
        refresh(rig, layer)
        value = rig.path_resolve(curve.data_path)[curve.array_index]
        for channel in steps:
            channel.set(rig, before[channel])
        return value

    base = value_after({})
    gains = {channel: (value_after({channel: STEPS[0]}) - base) / STEPS[0] for channel in sources}
    together = value_after(dict.fromkeys(sources, STEPS[1])) - base
    refresh(rig, layer)
    if abs(together - STEPS[1] * sum(gains.values())) > TOLERANCE:
        return None
    gains = {channel: gain for channel, gain in gains.items() if abs(gain) > TOLERANCE}
    constant = base - sum(gain * channel.get(rig) for channel, gain in gains.items())
    return {"constant": constant, "gains": {channel.name: gain for channel, gain in gains.items()}}


def linear_drivers(
    rig: bpy.types.Object, layer: bpy.types.ViewLayer, channels: list[Channel], left_out: list[str]
) -> dict[tuple[str, int], object]:
    """By data path and index. A driver that follows the pose in any other way adds a line to `left_out`."""
    found: dict[tuple[str, int], object] = {}
    by_bone: dict[str, list[Channel]] = {bone.name: [] for bone in rig.pose.bones if is_control(bone)}
    for channel in channels:
        by_bone[channel.bone].append(channel)
    for curve in drivers_of(rig):
        variables = [variable for variable in curve.driver.variables if not is_switch(variable)]
        if not variables or not curve.data_path.startswith("pose.bones") or ".bbone_" in curve.data_path:
            continue
        controls = [[name for name in by_bone if reads(variable, rig.pose.bones[name])] for variable in variables]
        sources = list(dict.fromkeys(channel for names in controls for name in names for channel in by_bone[name]))
        driver = None
        if all(controls) and all(map(is_direct, variables)):
            if not sources:
                continue
            driver = measure(rig, layer, curve, sources) if curve.data_path.rpartition(".")[2] in POSE_PATHS else None
        if driver is None:
            left_out.append(f"driver of {curve.data_path}[{curve.array_index}]: cannot carry it, so its value is kept")
        else:
            found[curve.data_path, curve.array_index] = driver
    return found
