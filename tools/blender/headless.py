"""What the scripts that run Blender without a window share: which armature they take, and how they write a file."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import bpy
from lissom_blender.failure import Failure


def find_armature(scene: bpy.types.Scene, name: str | None) -> bpy.types.Object:
    """The armature of this name, or else the only one that can be meant."""
    armatures = [item for item in scene.objects if item.type == "ARMATURE"]
    # Rigify leaves its metarig beside the rig that it generates.
    generated = [item for item in armatures if "rig_id" in item.data]
    chosen = [item for item in armatures if item.name == name] if name else generated or armatures
    if not armatures:
        raise Failure("the scene has no armature")
    if len(chosen) != 1:
        raise Failure(f"name one armature with --armature; the scene has: {[item.name for item in armatures]}")
    return chosen[0]


def cause(error: Exception) -> str:
    return str(error).strip().removeprefix("Error: ")


def require_writable(output: Path) -> None:
    if output.exists() and not (output.is_file() and os.access(output, os.W_OK)):
        raise Failure(f"{output}: this is not a file that can be replaced")
    if not os.access(output.resolve().parent, os.W_OK):
        raise Failure(f"{output}: its folder does not exist or cannot be written")


@contextmanager
def draft_of(output: Path) -> Iterator[Path]:
    """A file that replaces the output once it is whole. It lies beside it, so that relative paths come out right."""
    place = output.resolve()
    draft = place.with_name(f".{os.getpid()}.lissom{output.suffix.lower()}")
    try:
        yield draft
        if place.exists():
            shutil.copymode(place, draft)
        draft.replace(place)
    except (RuntimeError, OSError) as error:
        raise Failure(f"{output}: cannot write it: {cause(error)}") from None
    finally:
        for leftover in (draft, Path(f"{draft}@")):  # Blender has a draft of its own.
            leftover.unlink(missing_ok=True)
