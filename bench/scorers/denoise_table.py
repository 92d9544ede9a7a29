"""Prints a table of docs/results.md: lissom's position error over that of the best truth-tuned filter.

    denoise_table.py LISSOM FOLDER [--seed 4] [--level 1] [--clips walk] [--pieces]

FOLDER holds clean BVH clips, and a CLIPS.tsv with the columns `file` and `metres_per_unit`. `--pieces` adds the
rows that leave a piece of the method out, and needs lissom's Python package.
"""

import argparse
import csv
import importlib
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import bvh
import numpy as np
from corrupt_motion import MODES, corrupt
from denoise_peers import run_peers
from score_denoise import score

FRAMES = 600
PIECES = ("robust", "varying", "world_pass", "colour")


def through_files(clip: bvh.Clip, work: Callable[[Path, Path], object]) -> bvh.Clip:
    with tempfile.TemporaryDirectory() as folder:
        source, result = Path(folder, "in.bvh"), Path(folder, "out.bvh")
        bvh.write(clip, source)
        work(source, result)
        return bvh.read(result)


def smoothed(program: str, clip: bvh.Clip, *options: str) -> bvh.Clip:
    call = [program, "smooth", *options]
    return through_files(clip, lambda *paths: subprocess.run([*call, *paths], check=True, stdout=subprocess.DEVNULL))


def smoothed_without(piece: str, clip: bvh.Clip) -> bvh.Clip:
    return through_files(clip, lambda *paths: importlib.import_module("lissom").smooth(*paths, **{piece: False}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("lissom")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=4)
    parser.add_argument("--level", type=float, default=1.0)
    parser.add_argument("--clips", default="", help="only the files with this in their name")
    parser.add_argument("--pieces", action="store_true")
    args = parser.parse_args()
    figures = defaultdict(list)
    for row in csv.DictReader((args.folder / "CLIPS.tsv").read_text().splitlines(), delimiter="\t"):
        if args.clips not in row["file"]:
            continue
        clean, unit = bvh.read(args.folder / row["file"]), float(row["metres_per_unit"])
        clean.values = clean.values[1:]  # Frame 0 may be a T-pose.
        figures["clean, mm"].append(score(clean, smoothed(args.lissom, clean), unit)["position_mm"])
        clean.values = clean.values[:FRAMES]
        for mode in MODES:
            noisy = corrupt(clean, unit, mode, args.seed, args.level)
            peers = {name: scores["position_mm"] for name, scores in run_peers(clean, noisy, unit).items()}
            results = {mode: smoothed(args.lissom, noisy)}
            if args.pieces:
                results |= {f"{mode} without {piece}": smoothed_without(piece, noisy) for piece in PIECES}
                results[f"{mode} plain"] = smoothed(args.lissom, noisy, "--plain")
            for name, result in results.items():
                figures[name].append(score(clean, result, unit)["position_mm"] / min(peers.values()))
            if mode == "white":
                live = score(clean, smoothed(args.lissom, noisy, "--live"), unit)
                figures["live"].append(live["position_mm"] / peers["causal_one_euro"])
                figures["live lag, ms"].append(live["lag_ms"])
    for name, values in figures.items():
        mean = np.mean(values) if "," in name else np.exp(np.mean(np.log(values)))
        print(f"{name:26}{mean:6.2f}   worst {max(values):.2f}")


if __name__ == "__main__":
    main()
