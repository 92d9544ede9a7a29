"""What tools/blender/bake runs in Blender. It speaks on descriptors 3 and 4, since Blender chatters on 1 and 2."""

from __future__ import annotations

import argparse
import os
import re
import sys
import traceback
from pathlib import Path
from typing import NoReturn

import bpy

sys.path.insert(0, str(Path(__file__).parent))
from headless import cause, draft_of, find_armature, require_writable  # noqa: E402
from lissom_blender.bake import Request, run  # noqa: E402
from lissom_blender.failure import Failure  # noqa: E402

# Blender itself ends with 0 or 1 whatever became of the script, so the script's own codes start here.
FIRST_CODE = 40
OUTPUT, ERRORS = 3, 4


class WrongCall(Failure):
    pass


class Parser(argparse.ArgumentParser):
    def print_help(self, file: object = None) -> None:
        os.write(OUTPUT, self.format_help().encode())

    def error(self, message: str) -> NoReturn:
        raise WrongCall(f"{message}; see `bake --help`")


def parse(words: list[str]) -> argparse.Namespace:
    parser = Parser(prog="bake", description="Keys a rig's controls to follow a motion, in a new action.")
    parser.add_argument("rig", type=Path, metavar="RIG.blend", help="it is only read")
    parser.add_argument("motion", type=Path, metavar="MOTION", help="BVH, glTF, GLB, VRM, or a CSV of points")
    parser.add_argument("output", type=Path, metavar="BAKED.blend", help="the same file with the new action")
    parser.add_argument("--armature", metavar="NAME", help="the rig, if the scene has several")
    parser.add_argument("--limbs", type=str.upper, choices=["IK", "FK"], help="by default, as the rig is set")
    parser.add_argument("--map", metavar="MAP.json", help="the motion's joints, for roles that are not found")
    parser.add_argument("--animation", metavar="NAME", help="which of a glTF's animations; by default the last")
    parser.add_argument("--black-box", action="store_true", help="solve through Blender alone, without an export")
    parser.add_argument("--trust-scripts", action="store_true", help="let RIG.blend run the Python that it holds")
    return parser.parse_args(words)


def say(text: str, descriptor: int = OUTPUT) -> None:
    """One line, whatever the names in it hold."""
    os.write(descriptor, os.fsencode(re.sub(r"[\x00-\x1f]+", " ", text).strip()) + b"\n")


def require_own_output(output: Path, inputs: list[Path]) -> None:
    if output.suffix.lower() != ".blend":
        raise WrongCall(f"{output}: the output is a .blend file")
    for path in inputs:
        if not path.exists():
            raise Failure(f"{path}: there is no such file")
        if output.exists() and output.samefile(path):
            raise WrongCall(f"{output}: this file is named twice, and would be overwritten")
    require_writable(output)


def bake_file(arguments: argparse.Namespace) -> None:
    require_own_output(arguments.output, [arguments.rig, arguments.motion])
    try:
        bpy.ops.wm.open_mainfile(filepath=str(arguments.rig.absolute()), use_scripts=arguments.trust_scripts)
    except RuntimeError as error:
        raise Failure(f"{arguments.rig}: Blender cannot open it: {cause(error)}") from None
    if bpy.context.mode.startswith("EDIT"):
        bpy.ops.object.mode_set(mode="OBJECT")
    scene = bpy.context.scene
    options = [f"--{name}={value}" for name in ("map", "animation") if (value := getattr(arguments, name))]
    rig = find_armature(scene, arguments.armature)
    request = Request(Path(os.environ["LISSOM"]), scene, rig, arguments.motion, arguments.limbs or "CURRENT")
    request.options = (*options, *["--black-box"] * arguments.black_box)
    solution = run(request)
    scene.frame_start, scene.frame_end = round(solution.frames[0]), round(solution.frames[-1])
    with draft_of(arguments.output) as draft:
        bpy.ops.wm.save_as_mainfile(filepath=str(draft), copy=True)
    for line in solution.warnings:
        say(f"bake: warning: {line}", ERRORS)
    for line in (
        *solution.notes,
        f"wrote {arguments.output}: action '{rig.animation_data.action.name}' on '{rig.name}'",
    ):
        say(line)


def main() -> int:
    try:
        bake_file(parse(sys.argv[sys.argv.index("--") + 1 :]))
    except SystemExit:  # After --help.
        return 0
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        line = str(error) if isinstance(error, Failure) else f"{error!r} at {place.filename}:{place.lineno}"
        say(f"bake: {line}", ERRORS)
        return 2 if isinstance(error, WrongCall) else 1
    return 0


if __name__ == "__main__":
    sys.exit(FIRST_CODE + main())
