"""`lissom smooth` and `lissom clean`, judged by the project's own reader and scorers."""

import sys
from pathlib import Path

import numpy as np
import pytest

sys.path.insert(0, str(Path(__file__).parents[2] / "bench" / "scorers"))

import bvh
from corrupt_motion import corrupt
from denoise_peers import run_peers
from score_denoise import score

TURNS = ["Zrotation", "Xrotation", "Yrotation"]


@pytest.fixture
def truth():
    """Two legs that swing under a spine, in metres."""
    leg = ["UpLeg", "Leg", "Foot", "Foot_End"]
    names = ["Hips", "Spine", "Spine_End"] + [side + bone for side in ("Left", "Right") for bone in leg]
    below = [[0, -0.45, 0], [0, -0.45, 0], [0, -0.05, 0.15]]
    offsets = np.array([[0, 0, 0], [0, 0.1, 0], [0, 0.5, 0], [0.1, 0, 0], *below, [-0.1, 0, 0], *below], float)
    channels = [[] if name.endswith("_End") else TURNS for name in names]
    channels[0] = ["Xposition", "Yposition", "Zposition", *TURNS]
    time = np.arange(240)[:, None] / 60
    values = np.hstack([[0, 0.95, 0] + time * [0, 0, 0.02], 8 * np.sin(6 * time + np.arange(24))])
    return bvh.Clip(names, [-1, 0, 1, 0, 3, 4, 5, 0, 7, 8, 9], offsets, channels, values, 1 / 60)


@pytest.fixture
def noisy(truth, tmp_path):
    bvh.write(corrupt(truth, 1, "white"), tmp_path / "noisy.bvh")
    return tmp_path / "noisy.bvh"


def error(truth, path):
    return score(truth, bvh.read(path), 1)["position_mm"]


@pytest.mark.parametrize(
    ("options", "share"),
    [([], 0.4), (["--dynamic"], 0.4), (["--plain"], 0.6), (["--cutoff", 3], 0.4), (["--live"], 0.75)],
)
def test_smooth_removes_noise(lissom, truth, noisy, tmp_path, options, share):
    done = lissom("smooth", noisy, tmp_path / "out.bvh", *options)
    assert error(truth, tmp_path / "out.bvh") < share * error(truth, noisy)
    assert "mean acceleration" in done.stdout


def test_a_lag_helps_and_keeps_the_timing(lissom, truth, noisy, tmp_path):
    lissom("smooth", noisy, tmp_path / "now.bvh", "--live")
    lissom("smooth", noisy, tmp_path / "late.bvh", "--live", "--lag", 100)
    assert error(truth, tmp_path / "late.bvh") < 0.8 * error(truth, tmp_path / "now.bvh")
    assert abs(score(truth, bvh.read(tmp_path / "late.bvh"), 1)["lag_ms"]) < 3


def test_the_layers_are_motions(lissom, truth, noisy, tmp_path):
    assert not lissom("smooth", noisy, tmp_path / "calm.bvh", "--detail", 0, "--layers", tmp_path / "layers").stderr
    layer = {path.stem: bvh.read(path).values for path in (tmp_path / "layers").iterdir()}
    np.testing.assert_allclose(layer["base"], bvh.read(tmp_path / "calm.bvh").values, atol=1e-3)
    assert len(layer["latents"]) < len(layer["base"]) / 4
    assert layer["controllable"][:, 3:].std(axis=0).mean() == pytest.approx(8 / np.sqrt(2), rel=0.15)
    assert layer["residual"][:, 3:].std(axis=0).mean() == pytest.approx(1.5, rel=0.1)


def test_the_layers_never_overwrite_the_input(lissom, noisy, tmp_path):
    base = noisy.rename(tmp_path / "base.bvh")
    before = base.read_bytes()
    lissom("smooth", base, tmp_path / "out.bvh", "--layers", tmp_path, code=2)
    assert base.read_bytes() == before


def test_a_table_of_positions_is_smoothed_and_its_gap_filled(lissom, tmp_path):
    time = np.arange(200) / 50
    path = np.column_stack([np.sin(3 * time), np.cos(3 * time), time])
    rows = [
        f"{t},{x},{y},{z}"
        for t, (x, y, z) in zip(time, path + np.random.default_rng(0).normal(0, 0.01, path.shape), strict=True)
    ]
    rows[80] = f"{time[80]},,,"
    (tmp_path / "in.csv").write_text("\n".join(["t,a_x,a_y,a_z", *rows]))
    lissom("smooth", tmp_path / "in.csv", tmp_path / "out.csv")
    assert (np.loadtxt(tmp_path / "out.csv", delimiter=",", skiprows=1)[:, 1:] - path).std() < 0.005


@pytest.mark.parametrize("options", [["--lag", 50], ["--live", "--loop"], ["--detail", "nan"], ["--cutoff", 0]])
def test_a_wrong_call_writes_nothing(lissom, noisy, tmp_path, options):
    assert lissom("smooth", noisy, tmp_path / "out.bvh", *options, code=None).returncode in (1, 2)
    assert not (tmp_path / "out.bvh").exists()


@pytest.mark.parametrize("options", [[], ["--live"]])
def test_clean_is_smooth_and_then_feet(lissom, truth, tmp_path, options):
    truth.values[:, 3:] /= 20
    bvh.write(corrupt(truth, 1, "white", level=0.05), tmp_path / "in.bvh")
    assert "sliding" in lissom("clean", tmp_path / "in.bvh", tmp_path / "clean.bvh", *options).stdout
    lissom("smooth", tmp_path / "in.bvh", tmp_path / "smooth.bvh", *options)
    lissom("feet", tmp_path / "smooth.bvh", tmp_path / "feet.bvh", *options)
    assert error(bvh.read(tmp_path / "feet.bvh"), tmp_path / "clean.bvh") < 0.1


@pytest.mark.parametrize("mode", ["white", "spikes", "gaps", "video"])
def test_a_real_walk_beats_the_filters_tuned_against_it(lissom, data, tmp_path, mode):
    unit = 0.056444
    clean = bvh.read(data / "motion" / "cmu_02_01_walk.bvh")
    clean.values = clean.values[1:200]
    rough = corrupt(clean, unit, mode, seed=9)
    bvh.write(rough, tmp_path / "in.bvh")
    lissom("smooth", tmp_path / "in.bvh", tmp_path / "out.bvh")
    best = min(row["position_mm"] for row in run_peers(clean, rough, unit).values())
    assert score(clean, bvh.read(tmp_path / "out.bvh"), unit)["position_mm"] < best


def test_a_real_t_pose_is_kept_and_the_clean_motion_barely_moves(lissom, data, tmp_path):
    source = data / "motion" / "cmu_02_01_walk.bvh"
    assert "cuts kept: 1" in lissom("smooth", source, tmp_path / "out.bvh").stdout
    moved = np.linalg.norm(bvh.read(source).world()[0] - bvh.read(tmp_path / "out.bvh").world()[0], axis=2) * 56.444
    assert moved[0].max() < 0.001
    assert moved[1:4].mean() < 1
    assert moved.mean() < 0.6
