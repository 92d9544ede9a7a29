"""Blender's end of the pipe to `lissom blender`, which does the solving. tools/cli/blender_pipe.hpp is the other."""

from __future__ import annotations

import json
import subprocess
from collections.abc import Generator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from .export import Export
from .failure import Failure
from .stage import Stage, gather

PROTOCOL_VERSION = 1


@dataclass
class Solution:
    frames: list[float] = field(default_factory=list)
    curves: dict[int, list[float]] = field(default_factory=dict)  # By channel. The others stay at rest.
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def json_line(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":"), check_circular=False).encode() + b"\n"


def solve(
    program: Path, arguments: list[str], stage: Stage, export: Export, motion: bytes
) -> Generator[float, None, Solution]:
    """Yields the share done after each evaluation. Closing it ends the program."""
    try:
        process = subprocess.Popen(
            [program, "blender", f"--protocol={PROTOCOL_VERSION}", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except OSError as error:
        raise Failure(f"{program}: cannot run it: {error.strerror}") from None
    assert process.stdin and process.stdout
    pipe = process.stdin

    def send(data: bytes) -> None:
        with suppress(OSError):  # If the program has ended, its last line says why.
            pipe.write(data)
            pipe.flush()

    solution, done = Solution(), 0.0
    try:
        send(json_line(export.rig) + gather(stage.rig.pose.bones, "length", 1).tobytes() + motion)
        for line in process.stdout:
            word, *numbers = line.split() or [b""]
            if word == b"@pose":
                for index, value in zip(numbers[0::2], numbers[1::2], strict=True):
                    stage.set(export.channels[int(index)], float(value))
                send(stage.evaluate().tobytes())
                yield done
            elif word == b"@done":
                done = float(numbers[0])
                yield done
            elif word == b"@frames":
                solution.frames = list(map(float, numbers))
            elif word == b"@curve":
                solution.curves[int(numbers[0])] = list(map(float, numbers[1:]))
            else:
                text = line.decode(errors="replace").strip().removeprefix("lissom: ")
                lines = solution.warnings if text.startswith("warning: ") else solution.notes
                lines.append(text.removeprefix("warning: "))
        code = process.wait()
    finally:
        process.kill()
        with suppress(OSError), process:
            pass
    if code != 0 or not solution.frames:
        raise Failure(solution.notes[-1] if code > 0 and solution.notes else f"{program} ended with code {code}")
    return solution
