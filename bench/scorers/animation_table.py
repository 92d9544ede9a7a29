"""Prints how far `lissom smooth` moves clean animations, which should stay: animation_table.py LISSOM CHARACTER...

Each CHARACTER is a glTF with animations. A figure is a clip's largest move of a joint, in cm on a body 180 cm tall.
"""

import argparse
import re
import subprocess
import tempfile
from pathlib import Path

import numpy as np

HEIGHT = 180
FEWEST_FRAMES = 4  # A shorter clip is a pose.
FORMS: dict[str, list[str]] = {"offline": [], "live": ["--live"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("lissom")
    parser.add_argument("characters", nargs="+")
    args = parser.parse_args()

    def run(*words: str) -> str:
        return subprocess.run([args.lissom, *words], check=True, capture_output=True, text=True).stdout

    def positions(*words: str) -> np.ndarray:
        with tempfile.TemporaryDirectory() as folder:
            run(*words, str(Path(folder, "out.csv")))
            table = np.loadtxt(Path(folder, "out.csv"), delimiter=",", skiprows=1, ndmin=2)
        return table[:, 1:].reshape(len(table), -1, 3)

    moves: dict[str, list[float]] = {form: [] for form in FORMS}
    for character in args.characters:
        info = run("info", character)
        height = float(re.findall(r"^size: \S+ x (\S+)", info, re.MULTILINE)[0])
        for animation in re.findall(r"^  (\d+): ", info, re.MULTILINE):
            clean = positions("convert", "--animation", animation, character)
            if len(clean) < FEWEST_FRAMES:
                continue
            for form, options in FORMS.items():
                result = positions("smooth", *options, "--animation", animation, character)
                moves[form].append(np.linalg.norm(result - clean, axis=2).max() * HEIGHT / height)
    for form, values in moves.items():
        print(f"{form:8}{len(values)} clips   mean {np.mean(values):.1f}   worst {max(values):.1f}")


if __name__ == "__main__":
    main()
