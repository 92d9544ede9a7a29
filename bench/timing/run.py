"""Times every feature of the command line on clips of several sizes, and prints a Markdown table for each skeleton.

A cell has the processor time (user and system), the share of it that went to reading and writing, and the peak memory.
"""

import argparse
import re
import resource
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import inputs

ROOT = Path(__file__).resolve().parent.parent.parent
# A run is repeated, and the least time counts: a virtual machine is slow to hand out memory that lay unused.
LONG_ENOUGH = 12  # Seconds, of all runs together.
MOST_REPEATS = 5

# Each runs in a folder that holds in.bvh, and a 20-joint character.bvh.
FEATURES = {
    "info": "info in.bvh",
    "BVH to BVH": "convert in.bvh out.bvh",
    "BVH to GLB": "convert in.bvh in.glb",
    "BVH to glTF": "convert in.bvh out.gltf",
    "BVH to CSV": "convert in.bvh in.csv",
    "GLB to BVH": "convert in.glb out.bvh",
    "feet": "feet in.bvh out.bvh",
    "feet --live": "feet in.bvh out.bvh --live",
    "smooth": "smooth in.bvh out.bvh",
    "smooth --live": "smooth in.bvh out.bvh --live",
    "smooth CSV": "smooth in.csv out.csv",
    "clean": "clean in.bvh out.bvh",
    "clean --live": "clean in.bvh out.bvh --live",
    "retarget": "retarget in.bvh character.bvh out.bvh",
    "retarget CSV": "retarget in.csv character.bvh out.bvh",
    "make-rig": "make-rig in.bvh rig.json",
    "rig": "rig in.bvh rig.json controls.csv",
    "play-rig": "play-rig rig.json controls.csv out.bvh",
    "calibrate": "calibrate in.csv out.bvh",
    "view": "view in.bvh -o out.html",
}
MADE_BY = {"in.glb": "BVH to GLB", "in.csv": "BVH to CSV", "rig.json": "make-rig", "controls.csv": "rig"}


class Refusal(Exception):
    """A command failed, as calibrate does on a recording in an odd unit."""


@dataclass
class Cost:
    seconds: float
    file_seconds: float
    peak_bytes: int

    def __str__(self) -> str:
        time = f"{self.seconds:.2f} s" if self.seconds >= 1 else f"{1e3 * self.seconds:.3g} ms"
        return f"{time}, {self.file_seconds / self.seconds:.0%}, {self.peak_bytes / 1e6:.0f} MB"


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_once(call: list[str], folder: Path) -> Cost:
    # GNU time starts the program, because a child of ours would inherit our own peak.
    before = children_seconds()
    run = subprocess.run(["time", "-f", "%M", *call], cwd=folder, capture_output=True, text=True)
    seconds = children_seconds() - before
    *lines, kilobytes = run.stderr.splitlines()
    if run.returncode != 0:
        raise Refusal(lines[0])
    files = sum(float(value) for value in re.findall(r"(?:reading|writing) ([\d.]+) s", run.stderr))
    return Cost(seconds, files, 1024 * int(kilobytes))


def measure(lissom: str, feature: str, folder: Path) -> Cost:
    words = FEATURES[feature].split()
    for word in words:
        if MADE_BY.get(word, feature) != feature and not (folder / word).exists():
            measure(lissom, MADE_BY[word], folder)
    costs: list[Cost] = []
    while len(costs) < MOST_REPEATS and sum(cost.seconds for cost in costs) < LONG_ENOUGH:
        costs.append(run_once([lissom, *words, "--times"], folder))
    return min(costs, key=lambda cost: cost.seconds)


def column(arguments: argparse.Namespace, joints: int, frames: int, features: list[str]) -> list[str]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        inputs.write_generated(arguments.lissom, folder / "character.bvh", 20, 100, "plain", arguments.seed + 1)
        if arguments.recordings:
            inputs.write_tiled(arguments.recordings, folder / "in.bvh", frames)
        else:
            inputs.write_generated(arguments.lissom, folder / "in.bvh", joints, frames, arguments.style, arguments.seed)
        cells = [f"{frames:,} frames, {(folder / 'in.bvh').stat().st_size / 1e6:.3g} MB"]
        for feature in features:
            try:
                cells.append(str(measure(arguments.lissom, feature, folder)))
            except Refusal as refusal:
                print(refusal, file=sys.stderr)
                cells.append("failed")
            print(f"{cells[0]}: {feature}: {cells[-1]}", file=sys.stderr)
        return cells


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--lissom", default=ROOT / "build/release/bin/lissom", type=lambda p: str(Path(p).resolve()))
    parser.add_argument("--only", default="", help="a regular expression for the features' names")
    parser.add_argument("--frames", type=int, nargs="+", default=[100, 10_000, 100_000])
    parser.add_argument("--joints", type=int, nargs="+", default=[20, 300], help="20 or more, End Sites aside")
    styles = "; ".join(f"{name}: {meaning}" for name, meaning in inputs.STYLES.items())
    parser.add_argument("--style", choices=inputs.STYLES, default="plain", help=styles)
    parser.add_argument("--recordings", type=Path, nargs="+", help="BVH files to tile, in place of a generated walk")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    arguments.lissom = str(arguments.lissom)

    features = [feature for feature in FEATURES if re.search(arguments.only, feature)]
    for joints in arguments.joints[: 1 if arguments.recordings else None]:
        columns = [column(arguments, joints, frames, features) for frames in arguments.frames]
        title = "Recordings" if arguments.recordings else f"{joints} joints"
        rows = [f"| {' | '.join(row)} |" for row in zip([title, *features], *columns, strict=True)]
        print(rows[0], "|---" * (len(columns) + 1) + "|", *rows[1:], "", sep="\n", flush=True)


if __name__ == "__main__":
    main()
