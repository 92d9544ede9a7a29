"""Writes an armature as a lissom rig.

blender --background RIG.blend --python-exit-code 1 --python export_rig.py -- RIG.json [--armature NAME] [--partial]
"""

from __future__ import annotations

import argparse
import json
import sys
from pathlib import Path

import bpy

sys.path.insert(0, str(Path(__file__).parent))
from headless import draft_of, find_armature, require_writable  # noqa: E402
from lissom_blender.export import export_rig  # noqa: E402
from lissom_blender.failure import Failure  # noqa: E402


def export_file(output: Path, armature: str | None, partial: bool) -> None:
    if output.suffix.lower() != ".json":
        raise Failure(f"{output}: the output is a .json file")
    require_writable(output)
    export = export_rig(find_armature(bpy.context.scene, armature), bpy.context.view_layer)
    for line in export.left_out:
        print(line, file=sys.stderr)
    if export.left_out and not partial:
        raise Failure(
            "nothing was written, since the rig would not move as in Blender; --partial writes it without these"
        )
    with draft_of(output) as draft:
        draft.write_text(json.dumps(export.rig), encoding="utf-8")
    print(f"wrote {output}: {len(export.channels)} channels, {len(export.rig['joints'])} joints")


def main() -> None:
    parser = argparse.ArgumentParser(prog="export_rig.py", description="Writes an armature as a lissom rig.")
    parser.add_argument("output", type=Path, metavar="RIG.json")
    parser.add_argument("--armature", help="the object's name, if the scene has several")
    parser.add_argument("--partial", action="store_true", help="write the rig even if parts of it cannot be carried")
    arguments = parser.parse_args(sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else [])
    try:
        export_file(arguments.output, arguments.armature, arguments.partial)
    except Failure as failure:
        sys.exit(str(failure))


if __name__ == "__main__":
    main()
