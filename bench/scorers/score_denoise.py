"""Scores a denoised BVH clip against the clean one, and prints JSON.

    score_denoise.py CLEAN.bvh OUTPUT.bvh --unit METRES_PER_UNIT

    position_mm        mean world distance over all frames, joints and End Sites
    position_p99_mm    its 99th percentile: pops, flips and bad clip ends
    sharp_position_mm  its mean where the clean motion accelerates most (top tenth): over-smoothing
    rotation_deg       mean geodesic error of the local rotations, over the joints that turn
    acceleration_m_s2  mean error of the world acceleration, differenced over about 1/30 s: jitter
    lag_ms             the delay of the clean clip that fits the output best, within 0.25 s; late is positive
The output must have the clean clip's skeleton, frame count and frame time, and finite values.
"""

from __future__ import annotations

import argparse
import json
import sys

import bvh
import numpy as np
from corrupt_motion import moving_root, turning_joints


def acceleration(positions: np.ndarray, frame_time: float) -> np.ndarray:
    """Padded with zeros at both ends. The wide step keeps the capture's own jitter out."""
    step = max(1, round(1 / 30 / frame_time))
    inner = (positions[2 * step :] - 2 * positions[step:-step] + positions[: -2 * step]) / (step * frame_time) ** 2
    return np.pad(inner, ((step, step), (0, 0), (0, 0)))


def lag(clean: np.ndarray, output: np.ndarray, frame_time: float) -> float:
    """Seconds: the vertex of a parabola through the squared error at the three best whole shifts."""
    reach = max(1, min(round(0.25 / frame_time), len(clean) // 4))
    end = len(clean) - reach
    cost = [np.mean((output[reach:end] - clean[reach - s : end - s]) ** 2) for s in range(-reach, reach + 1)]
    best = int(np.clip(np.argmin(cost), 1, len(cost) - 2))
    before, at, after = cost[best - 1 : best + 2]
    bend = before - 2 * at + after
    return (best - reach + (np.clip((before - after) / (2 * bend), -1, 1) if bend > 0 else 0)) * frame_time


def check(clean: bvh.Clip, output: bvh.Clip, unit: float) -> None:
    if output.parents != clean.parents or output.names != clean.names:
        raise ValueError("the joints differ")
    if not np.allclose(output.offsets, clean.offsets, rtol=0, atol=1e-4 / unit):
        raise ValueError("the offsets differ")
    if len(output.values) != len(clean.values) or not np.isclose(output.frame_time, clean.frame_time, rtol=1e-3):
        raise ValueError("the frame count or the frame time differs")
    if not np.isfinite(output.values).all():
        raise ValueError("a value is not finite")
    for joint in set(range(len(clean.names))) - {moving_root(clean)}:
        moved = np.abs(output.translation(joint) - clean.translation(joint)).max() * unit
        if moved > 1e-4 + np.ptp(clean.translation(joint), axis=0).max() * unit:
            raise ValueError(f"the bone to {clean.names[joint]} is stretched")


def score(clean: bvh.Clip, output: bvh.Clip, unit: float) -> dict[str, float]:
    check(clean, output, unit)
    truth, result = clean.world()[0] * unit, output.world()[0] * unit
    distance = 1e3 * np.linalg.norm(result - truth, axis=2)
    sharpness = np.linalg.norm(acceleration(truth, clean.frame_time), axis=2)
    angles = [(clean.rotation(j).inv() * output.rotation(j)).magnitude() for j in turning_joints(clean) or [0]]
    return {
        "position_mm": distance.mean(),
        "position_p99_mm": np.percentile(distance, 99),
        "sharp_position_mm": distance[sharpness >= np.percentile(sharpness, 90)].mean(),
        "rotation_deg": np.degrees(np.mean(angles)),
        "acceleration_m_s2": np.linalg.norm(acceleration(result - truth, clean.frame_time), axis=2).mean(),
        "lag_ms": 1e3 * lag(truth, result, clean.frame_time),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clean")
    parser.add_argument("output")
    parser.add_argument("--unit", type=float, required=True, help="metres per file unit")
    args = parser.parse_args()
    try:
        scores = score(bvh.read(args.clean), bvh.read(args.output), args.unit)
    except ValueError as error:
        sys.exit(f"{args.output}: {error}")
    print(json.dumps({name: round(float(value), 4) for name, value in scores.items()}))


if __name__ == "__main__":
    main()
