#!/usr/bin/env python3
"""Prints a Markdown table of each call's processor time in C++, and of Python's time over that, at several sizes.

Both sides run the same objects on the same noisy walk, in turns, and each counts its least time. A live class's time
is that of one update. It builds the module for the Python that runs it, in the release preset's folder.
"""

import argparse
import re
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "bench/timing"))
import inputs  # noqa: E402

MOST_TURNS = 100
# A virtual machine is slow to hand out memory that lay unused, so a call gets a few turns unless they take too long.
FEW_TURNS = 3
TOO_LONG = 8  # Seconds.
# Past this many joints times frames, these jobs get fewer frames: they would take minutes, or be too much for a page.
MOST_SAMPLES = 3_000_000
BOUNDED = {"solve_rig", "play", "view", "PoseSolver", "RigSolver"}


def build() -> Path:
    for command in (
        ["cmake", "--preset", "release", "-DLISSOM_BUILD_PYTHON=ON", f"-DPython3_EXECUTABLE={sys.executable}"],
        ["cmake", "--build", "--preset", "release", "--target", "lissom_python", "python_calls", "lissom_cli"],
    ):
        subprocess.run(command, cwd=ROOT, stdout=sys.stderr, check=True)
    return ROOT / "build/release"


def duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{float(f'{scale * seconds:.3g}'):g} {unit}"


def measure(built: Path, joints: int, frames: int, rows: list[str], seconds: float) -> Iterator[tuple[str, str]]:
    """Each row with its cell."""
    from jobs import JOBS, Inputs

    with tempfile.TemporaryDirectory() as name:
        folder, pipe = Path(name), subprocess.PIPE
        inputs.write_generated(str(built / "bin/lissom"), folder / "walk.bvh", joints, frames, "plain", 1)
        inputs.write_generated(str(built / "bin/lissom"), folder / "character.bvh", 20, 100, "plain", 2)
        given = Inputs(folder)
        with subprocess.Popen([built / "bin/python_calls", folder], stdin=pipe, stdout=pipe, text=True) as peer:
            assert peer.stdin and peer.stdout
            for row in rows:
                job, set_up = JOBS[row]
                theirs: list[float] = []
                ours: list[float] = []
                while len(ours) < MOST_TURNS and sum(ours) < (TOO_LONG if len(ours) < FEW_TURNS else seconds):
                    print(job, file=peer.stdin, flush=True)
                    theirs.append(float(peer.stdout.readline()))
                    call = set_up(given)
                    start = time.thread_time()
                    call()
                    ours.append(time.thread_time() - start)
                    del call  # It may hold a copy of the walk.
                cell = f"{duration(min(theirs) / (frames if job[0].isupper() else 1))}, {min(ours) / min(theirs):.2f}"
                print(f"{joints} joints, {frames:,} frames: {row}: {cell}", file=sys.stderr)
                yield row, cell


def column(built: Path, joints: int, frames: int, rows: list[str], seconds: float) -> list[str]:
    from jobs import JOBS

    fewer = MOST_SAMPLES // joints
    cut = [row for row in rows if JOBS[row][0] in BOUNDED and fewer < frames]
    whole = [row for row in rows if row not in cut]
    cells = dict(measure(built, joints, frames, whole, seconds)) if whole else {}
    for row, cell in measure(built, joints, fewer, cut, seconds) if cut else ():
        cells[row] = f"{cell} (at {fewer:,})"
    return [f"{joints} joints, {frames:,} frames", *(cells[row] for row in rows)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="a regular expression for the calls' names")
    parser.add_argument("--frames", type=int, nargs="+", default=[100, 100_000])
    parser.add_argument("--joints", type=int, nargs="+", default=[20, 300], help="20 or more, End Sites aside")
    parser.add_argument("--seconds", type=float, default=0.15, help="how long to repeat each call for")
    parser.add_argument("--built", type=Path, help="a build folder that has the three targets already")
    arguments = parser.parse_args()
    built = arguments.built or build()
    sys.path.insert(0, str(built / "python"))
    from jobs import JOBS

    warnings.simplefilter("ignore")
    rows = [row for row in JOBS if re.search(arguments.only, row)]
    sizes = [(joints, frames) for joints in arguments.joints for frames in arguments.frames]
    columns = [column(built, *size, rows, arguments.seconds) for size in sizes]
    lines = [f"| {' | '.join(line)} |" for line in zip(["Call", *rows], *columns, strict=True)]
    print(lines[0], "|---" * (len(columns) + 1) + "|", *lines[1:], sep="\n")


if __name__ == "__main__":
    main()
