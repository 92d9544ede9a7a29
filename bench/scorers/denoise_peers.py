"""Runs the usual motion filters on a noisy clip, each tuned against the clean clip, and prints their scores.

    denoise_peers.py CLEAN.bvh NOISY.bvh --unit METRES_PER_UNIT [--json]

Filters act on sign-continuous quaternions and on the root position in metres. Each gets the setting, one for the
whole clip, with the least position error. No user can tune so well: a user has no clean clip.
"""

from __future__ import annotations

import argparse
import json
from collections.abc import Callable
from dataclasses import dataclass

import bvh
import numpy as np
from corrupt_motion import moving_root
from scipy import ndimage, optimize, signal
from scipy.interpolate import PchipInterpolator
from scipy.spatial.transform import Rotation
from score_denoise import score

Filter = Callable[[np.ndarray, float], np.ndarray]  # ([frame, channel], cutoff in cycles per frame)


@dataclass
class ChannelClip(bvh.Clip):
    """A clip whose rotations and root position come from `filtered`, which spares the Euler angles."""

    filtered: np.ndarray  # [frame, channel]: the root position in metres, then a quaternion for each joint
    unit: float
    root: int

    def rotation(self, joint: int) -> Rotation:
        return Rotation.from_quat(self.filtered[:, 3 + 4 * joint : 7 + 4 * joint])

    def translation(self, joint: int) -> np.ndarray:
        return self.filtered[:, :3] / self.unit if joint == self.root else super().translation(joint)


def to_channels(clip: bvh.Clip, unit: float) -> np.ndarray:
    q = np.stack([clip.rotation(joint).as_quat() for joint in range(len(clip.names))], axis=1)
    q[1:] *= np.cumprod(np.where(np.sum(q[1:] * q[:-1], axis=2, keepdims=True) < 0, -1, 1), axis=0)
    return np.hstack([clip.translation(moving_root(clip)) * unit, q.reshape(len(q), -1)])


def from_channels(like: bvh.Clip, channels: np.ndarray, unit: float) -> ChannelClip:
    return ChannelClip(**vars(like), filtered=channels, unit=unit, root=moving_root(like))


def butterworth(x: np.ndarray, cutoff: float) -> np.ndarray:
    """Second order, forwards and backwards: the standard of biomechanics."""
    padding = min(len(x) - 1, round(3 / cutoff))
    return signal.sosfiltfilt(signal.butter(2, cutoff, fs=1, output="sos"), x, axis=0, padlen=padding)


def savitzky_golay(x: np.ndarray, cutoff: float) -> np.ndarray:
    return signal.savgol_filter(x, 2 * min(max(2, round(0.5 / cutoff)), (len(x) - 1) // 2) + 1, 3, axis=0)


def gaussian(x: np.ndarray, cutoff: float) -> np.ndarray:
    padded = np.pad(x, ((len(x) - 1, len(x) - 1), (0, 0)), mode="reflect", reflect_type="odd")
    return ndimage.gaussian_filter1d(padded, 0.13 / cutoff, axis=0)[len(x) - 1 : 2 * len(x) - 1]


def median(x: np.ndarray, width: int) -> np.ndarray:
    return ndimage.median_filter(x, size=(width, 1), mode="nearest")


def hampel(x: np.ndarray, width: int) -> np.ndarray:
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(x, ((width // 2,) * 2, (0, 0)), "reflect"), width, axis=0)
    middle = np.median(windows, axis=2)
    spread = 1.4826 * np.median(np.abs(windows - middle[..., None]), axis=2)
    return np.where(np.abs(x - middle) > 3 * spread, middle, x)


def fill_held(x: np.ndarray) -> np.ndarray:
    """Replaces samples that repeat the one before by a shape-preserving cubic."""
    result = x.copy()
    for channel in result.T:
        fresh = np.flatnonzero(np.diff(channel, prepend=np.nan) != 0)
        if 1 < len(fresh) < len(channel):
            channel[: fresh[-1]] = PchipInterpolator(fresh, channel[fresh])(np.arange(fresh[-1]))
    return result


def causal_butterworth(x: np.ndarray, cutoff: float) -> np.ndarray:
    return x[0] + signal.sosfilt(signal.butter(2, cutoff, fs=1, output="sos"), x - x[0], axis=0)


def one_euro(beta: float, frame_time: float) -> Filter:
    """Casiez et al. 2012. The root and each quaternion share one speed, itself filtered at 1 Hz."""

    def gain(cutoff: np.ndarray | float) -> np.ndarray | float:
        return 1 / (1 + 1 / (2 * np.pi * cutoff))

    def run(x: np.ndarray, cutoff: float) -> np.ndarray:
        group = (np.arange(x.shape[1]) + 1) // 4
        result, step = x.copy(), np.zeros(x.shape[1])
        for frame in range(1, len(x)):
            change = x[frame] - result[frame - 1]
            step += gain(frame_time) * (change - step)
            speed = np.sqrt(np.bincount(group, step**2))[group]
            result[frame] = result[frame - 1] + gain(cutoff + beta * speed) * change
        return result

    return run


def run_peers(clean: bvh.Clip, noisy: bvh.Clip, unit: float) -> dict[str, dict[str, float]]:
    x, truth, frame_time = to_channels(noisy, unit), clean.world()[0], clean.frame_time
    peers: dict[str, list[tuple[np.ndarray, Filter]]] = {
        "butterworth": [(x, butterworth)],
        "savitzky_golay": [(x, savitzky_golay)],
        "gaussian": [(x, gaussian)],
        "median_butterworth": [(median(x, width), butterworth) for width in (3, 5, 7)],
        "hampel_butterworth": [(hampel(x, width), butterworth) for width in (7, 11)],
        "fill_butterworth": [(fill_held(x), butterworth)],
        "causal_butterworth": [(x, causal_butterworth)],
        "causal_one_euro": [(x, one_euro(beta, frame_time)) for beta in (0, 3, 10, 30)],
    }

    def tune(prepared: np.ndarray, run: Filter) -> tuple[float, float, np.ndarray]:
        def error(log_cutoff: float) -> float:
            positions = from_channels(noisy, run(prepared, np.exp(log_cutoff)), unit).world()[0]
            return np.linalg.norm(positions - truth, axis=2).mean()

        bounds = np.log([0.5 * frame_time, 0.499])
        best = optimize.minimize_scalar(error, bounds=bounds, method="bounded", options={"xatol": 0.08})
        return best.fun, np.exp(best.x), run(prepared, np.exp(best.x))

    table = {"unfiltered": score(clean, noisy, unit) | {"cutoff_hz": 0.5 / frame_time}}
    for name, variants in peers.items():
        _, cutoff, channels = min((tune(*variant) for variant in variants), key=lambda found: found[0])
        table[name] = score(clean, from_channels(noisy, channels, unit), unit) | {"cutoff_hz": cutoff / frame_time}
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clean")
    parser.add_argument("noisy")
    parser.add_argument("--unit", type=float, required=True, help="metres per file unit")
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    table = run_peers(bvh.read(args.clean), bvh.read(args.noisy), args.unit)
    if args.json:
        print(json.dumps(table))
        return
    print(f"{'':20}" + "".join(f"{column:>19}" for column in table["unfiltered"]))
    for name, row in table.items():
        print(f"{name:20}" + "".join(f"{value:19.2f}" for value in row.values()))


if __name__ == "__main__":
    main()
