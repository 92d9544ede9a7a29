"""Solves clips onto the ready rig under each set of options, and prints a Markdown table.

Each clip gets the rig of its own skeleton, or is retargeted onto that of --character. A cell is the median over the
clips, and in brackets the worst clip. Errors are in mm on a leg of 0.85 m. Roughness is the RMS second difference of
the angle channels, over that under the first set of options. The time is the whole command's processor time.
"""

import argparse
import json
import re
import resource
import subprocess
import tempfile
from pathlib import Path

import numpy as np

LEG_MILLIMETRES = 850
SHAPING = ("--poles", "--fk")  # These go to make-rig.
SETS = ["", "--poles", "--fk", "--no-groups", "--no-polish", "--no-tweaks", "--plain"]


def call(*words: str | Path) -> tuple[str, float]:
    """What a program prints, and its processor time."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    printed = subprocess.run(words, check=True, capture_output=True, text=True).stdout
    return printed, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def measure(lissom: Path, clip: Path, character: Path, options: list[str], folder: Path) -> list[float]:
    """The mean and worst error, the roughness, and milliseconds a frame."""
    rig, table = folder / "rig.json", folder / "controls.csv"
    call(lissom, "make-rig", character, rig, *(word for word in options if word in SHAPING))
    printed, seconds = call(lissom, "rig", clip, rig, table, *(word for word in options if word not in SHAPING))
    description = json.loads(rig.read_text())
    errors = [float(e) for e in re.findall(r"error: mean (\S+), worst (\S+) ", printed)[0]]
    angles = [1 + i for i, channel in enumerate(description["channels"]) if channel.get("kind", "angle") == "angle"]
    # The first frame is often a T pose, from which the motion jumps.
    curves = np.loadtxt(table, delimiter=",", skiprows=1, usecols=angles)
    roughness = float(np.linalg.norm(np.diff(curves[1:], 2, axis=0)))
    return [*(LEG_MILLIMETRES * e / description["size"] for e in errors), roughness, 1000 * seconds / len(curves)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("lissom", type=Path)
    parser.add_argument("clips", type=Path, nargs="+")
    parser.add_argument("--character", type=Path)
    parser.add_argument("--set", action="append", help="in place of the usual sets, as in --set= --set=--whole-clip")
    arguments = parser.parse_args()

    print("| Options | Mean | Worst | Roughness | ms a frame |\n|---|---|---|---|---|")
    first = None
    with tempfile.TemporaryDirectory() as folder:
        for options in arguments.set or SETS:
            rows = np.array(
                [
                    measure(arguments.lissom, clip, arguments.character or clip, options.split(), Path(folder))
                    for clip in arguments.clips
                ]
            )
            first = rows[:, 2].copy() if first is None else first
            rows[:, 2] /= first
            cells = [f"{np.median(column):.3g} ({column.max():.3g})" for column in rows.T]
            print("|", " | ".join([f"`{options}`" if options else "defaults", *cells]), "|", flush=True)


if __name__ == "__main__":
    main()
