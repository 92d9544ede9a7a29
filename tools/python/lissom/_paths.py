"""Paths as the library takes them, and the checks that keep an output from costing a file or long work."""

import os
from typing import TypeAlias, TypeGuard

from . import _core
from ._messages import Error

PathLike: TypeAlias = str | os.PathLike[str]

GLTF = (".glb", ".gltf", ".vrm")
MOTIONS = (".bvh", *GLTF)


def is_path(given: object) -> TypeGuard[PathLike]:
    return isinstance(given, str | bytes | os.PathLike)


def path_text(path: PathLike) -> str:
    text = os.fsdecode(path)
    if "\0" in text:
        raise Error(f"{text!r}: a path cannot hold a null character")
    return text


def optional_path(path: PathLike | None) -> str:
    """To the library, "" is no path."""
    return "" if path is None else path_text(path)


def ends_in(given: object, *extensions: str) -> TypeGuard[PathLike]:
    """Whether it is a path with one of these extensions, in any letter case."""
    return is_path(given) and path_text(given).lower().endswith(extensions)


def file_of_kind(path: PathLike, *extensions: str, advice: str = "") -> str:
    """The path, which must have one of these extensions."""
    if not ends_in(path_text(path), *extensions):
        raise Error(f"{path_text(path)}: the name must end in {' or '.join(extensions)}{advice}")
    return path_text(path)


def unless(given: object, extensions: tuple[str, ...]) -> object:
    """An input for `expect_output`, or None if it is a file of a kind that may be replaced."""
    return None if ends_in(given, *extensions) else given


def expect_output(output: PathLike | None, *inputs: object, extension: str = "") -> None:
    """Fails before the work if its result could not be saved, or would replace one of the `inputs` that are paths.

    Without an `extension`, the result is a motion.
    """
    if output is None:
        return
    for other in filter(is_path, inputs):
        _core.expect_own_file(path_text(output), path_text(other))
    if extension:
        _core.expect_writable(file_of_kind(output, extension))
    else:
        _core.expect_saveable(path_text(output))
