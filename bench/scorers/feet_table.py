"""Score `lissom feet` over clips and faults: feet_table.py LISSOM CLIP... [--seed N] [-- OPTION...]

Each CLIP is listed in the CLIPS.tsv beside it. Prints, as JSON, the means over the six faulty modes with `--ground 0`
("faulty"), and without it on the clean clips ("clean") and in the mixed mode ("mixed"). Options go to `lissom feet`.
"""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import bvh
import numpy as np
from corrupt_feet import MODES, corrupt
from score_feet import load_clean, score

Scores = dict[str, float]


def table(lissom: str, clips: list[Path], seed: int, options: list[str]) -> dict[str, Scores]:
    rows: dict[str, list[Scores]] = {"faulty": [], "clean": [], "mixed": []}
    runs = [("faulty", mode, ["--ground", "0"]) for mode in MODES if mode != "none"]
    runs += [("clean", "none", []), ("mixed", "mixed", [])]
    with tempfile.TemporaryDirectory() as folder:
        given, result, contacts = (Path(folder, name) for name in ("in.bvh", "out.bvh", "contacts.csv"))
        for path in clips:
            clean, rig = load_clean(path)
            for row, mode, ground in runs:
                bvh.write(corrupt(clean, rig, path.name, mode, seed), given)
                command = [lissom, "feet", str(given), str(result), "--contacts", str(contacts), *ground, *options]
                subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
                rows[row].append(score(clean, bvh.read(given), bvh.read(result), rig, contacts))
    return {
        row: {name: round(float(np.mean([one[name] for one in scores])), 4) for name in scores[0]}
        for row, scores in rows.items()
    }


def main() -> None:
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("lissom")
    parser.add_argument("clips", type=Path, nargs="+")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args(sys.argv[1:split])
    print(json.dumps(table(args.lissom, args.clips, args.seed, sys.argv[split + 1 :])))


if __name__ == "__main__":
    main()
