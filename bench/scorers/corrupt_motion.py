"""Adds seeded noise of a named kind to a clean BVH clip.

    corrupt_motion.py CLEAN.bvh NOISY.bvh --unit METRES_PER_UNIT --mode white [--seed 0] [--level 1]
                      [--first 1 --frames 600 --truth TRUTH.bvh]

`--first` and `--frames` cut the clip first (drop a T-pose at frame 0); `--truth` gets the cut clean clip.

Angles are standard deviations per axis; `--level` scales every size but not the durations.
    white   1.5 degrees on each local rotation, 10 mm on the root
    uneven  as white, but each joint has its own size, from 0.3 to 4 degrees
    spikes  a third of white, plus pops of 15 to 40 degrees (root: 50 to 150 mm) that last 1 to 3 frames
    gaps    a third of white, plus whole branches that hold their last value for 0.1 to 0.3 s
    video   each bone errs by itself in the world: 2 degrees correlated over 50 ms plus 1 degree white;
            the root by 10 mm plus 5 mm, and three times that in depth (Z)
Joints that never turn in the clean clip stay clean: a constant is too easy to recover.
"""

from __future__ import annotations

import argparse
from dataclasses import replace

import bvh
import numpy as np
from scipy.signal import lfilter
from scipy.spatial.transform import Rotation

MODES = ("white", "uneven", "spikes", "gaps", "video")


def turning_joints(clip: bvh.Clip) -> list[int]:
    columns = [clip.columns(joint, "rotation")[0] for joint in range(len(clip.names))]
    return [joint for joint, c in enumerate(columns) if len(c) == 3 and np.ptp(clip.values[:, c], axis=0).max() > 0.01]


def moving_root(clip: bvh.Clip) -> int:
    """The first joint that travels: some files keep a still joint above the hips."""
    return next((joint for joint in range(len(clip.names)) if np.ptp(clip.translation(joint), axis=0).any()), 0)


def pops(rng: np.random.Generator, clip: bvh.Clip, low: float, high: float) -> np.ndarray:
    """One pop in 100 frames on average."""
    result = np.zeros((len(clip.values), 3))
    for start in np.flatnonzero(rng.random(len(result)) < 0.01):
        direction = rng.normal(size=3)
        result[start : start + rng.integers(1, 4)] = direction / np.linalg.norm(direction) * rng.uniform(low, high)
    return result


def coloured(rng: np.random.Generator, clip: bvh.Clip) -> np.ndarray:
    """Correlated noise of size 1 plus white noise of size 0.5."""
    keep = np.exp(-clip.frame_time / 0.05)
    slow, white = rng.normal(size=(2, len(clip.values), 3))
    slow[1:] *= np.sqrt(1 - keep**2)
    return lfilter([1], [1, -keep], slow, axis=0) + 0.5 * white


def hold_branches(rng: np.random.Generator, clip: bvh.Clip, joints: list[int]) -> None:
    """Twice a second on average, a joint and all below it hold. The root's branch is the whole body."""
    frames = len(clip.values)
    for _ in range(max(1, round(2 * frames * clip.frame_time))):
        length = min(max(1, round(rng.uniform(0.1, 0.3) / clip.frame_time)), frames - 2)
        start = rng.integers(1, frames - length)
        branch = [int(rng.choice(joints))]
        for joint, parent in enumerate(clip.parents):
            if parent in branch:
                branch.append(joint)
        columns = [c for joint in branch for kind in ("position", "rotation") for c in clip.columns(joint, kind)[0]]
        clip.values[start : start + length, columns] = clip.values[start - 1, columns]


def corrupt(clean: bvh.Clip, unit: float, mode: str, seed: int = 0, level: float = 1.0) -> bvh.Clip:
    rng = np.random.default_rng([seed, MODES.index(mode)])
    noisy = replace(clean, values=clean.values.copy())
    joints = turning_joints(clean)
    shape = (len(clean.values), 3)
    degree, millimetre = np.radians(level), level * 1e-3 / unit
    if mode == "video":
        world = clean.world()[1]
        for joint, parent in enumerate(clean.parents):
            if joint in joints:
                world[joint] = world[joint] * Rotation.from_rotvec(2 * degree * coloured(rng, clean))
                noisy.set_rotation(joint, world[joint] if parent < 0 else world[parent].inv() * world[joint])
            elif parent >= 0:
                world[joint] = world[parent] * clean.rotation(joint)
        shift: np.ndarray = 10 * coloured(rng, clean) * np.array([1.0, 1.0, 3.0])
    else:
        share = 1 / 3 if mode in ("spikes", "gaps") else 1
        for joint in joints:
            size = np.exp(rng.uniform(np.log(0.3), np.log(4))) if mode == "uneven" else 1.5 * share
            error = size * rng.normal(size=shape) + (pops(rng, clean, 15, 40) if mode == "spikes" else 0)
            noisy.set_rotation(joint, clean.rotation(joint) * Rotation.from_rotvec(degree * error))
        shift = 10 * share * rng.normal(size=shape) + (pops(rng, clean, 50, 150) if mode == "spikes" else 0)
    columns, axes = clean.columns(moving_root(clean), "position")
    noisy.values[:, columns] += millimetre * shift[:, ["XYZ".index(axis) for axis in axes]]
    if mode == "gaps":
        hold_branches(rng, noisy, joints)
    return noisy


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clean")
    parser.add_argument("noisy")
    parser.add_argument("--unit", type=float, required=True, help="metres per file unit")
    parser.add_argument("--mode", choices=MODES, required=True)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--level", type=float, default=1.0)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--frames", type=int)
    parser.add_argument("--truth")
    args = parser.parse_args()
    clean = bvh.read(args.clean)
    clean.values = clean.values[args.first :][: args.frames]
    if args.truth:
        bvh.write(clean, args.truth)
    bvh.write(corrupt(clean, args.unit, args.mode, args.seed, args.level), args.noisy)


if __name__ == "__main__":
    main()
