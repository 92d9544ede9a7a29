"""The library's errors and warnings, as Python's."""

import os
import re
import sys
import warnings
from types import FrameType


class Error(ValueError):
    """A call failed. The message is the library's, and names the file, line, joint or option at fault."""

    __module__ = "lissom"


class MissingFileError(Error, FileNotFoundError):
    """A file or its folder does not exist."""


class LissomWarning(UserWarning):
    """Something to know of a call that succeeded, such as damage that reading passed over."""

    __module__ = "lissom"


# The library's advice names the command line's options.
_IN_PYTHON = [
    (r"--leg takes .*", 'a leg is ("hip", "knee", "ankle") or ("hip", "knee", "ankle", "toe")'),
    (r"--leg HIP,KNEE,ANKLE,TOE", 'legs=[("hip", "knee", "ankle", "toe"), ...]'),
    (r'--map: \{"version": 1, "source": (\{.*\})\}', r"source_roles=\1"),
    (r'--map: \{"version": 1, "character": (\{.*\})\}', r"target_roles=\1"),
    (r"--report lists", "report.point_errors lists"),
    (r"--whole-clip", "whole_clip"),
    (r"(?<!\S)--(rate|sensors?|subject|ceres|body|unit|axes|animation)(?=[\s,;]|$)", r"`\1`"),
    (r"`lissom info` lists", "a loaded motion's `animations` lists"),
    (r"`lissom (\w+)`", r"`lissom.\1`"),
]


def _reworded(message: str) -> str:
    for pattern, replacement in _IN_PYTHON:
        message = re.sub(pattern, replacement, message)
    return message


def error(message: str) -> Error:
    """The exception for a job's failure."""
    kind = MissingFileError if message.endswith("No such file or directory") else Error
    return kind(_reworded(message))


def warn(message: str) -> None:
    """Warns at the first line outside this package."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame is not None and os.path.dirname(frame.f_code.co_filename) == os.path.dirname(__file__):
        frame, level = frame.f_back, level + 1
    warnings.warn(_reworded(message), LissomWarning, stacklevel=level)
