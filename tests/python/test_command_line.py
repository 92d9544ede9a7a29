"""Each job gives what the command line gives."""

import json
import re

import lissom
import numpy as np
import pytest

pytestmark = pytest.mark.filterwarnings("ignore::lissom.LissomWarning")
CLOSE = 5e-5  # Metres, a tenth of what is promised.


def assert_same(motion, path, unit=1):
    np.testing.assert_allclose(motion.world_positions(), lissom.load(path).world_positions(), 0, CLOSE / unit)


@pytest.fixture
def noisy_file(noisy, tmp_path):
    noisy.save(tmp_path / "noisy.bvh")
    return tmp_path / "noisy.bvh"


@pytest.mark.parametrize(
    ("job", "keywords", "arguments"),
    [
        (lissom.clean_feet, {}, "feet"),
        (lissom.clean_feet, {"live": True, "ground": 0.01}, "feet --live --ground 0.01"),
        (lissom.clean_feet, {"plain": True}, "feet --plain"),
        (lissom.clean_feet, {"move_root_horizontally": False, "up": "y"}, "feet --keep-root-path --up y"),
        (lissom.clean_feet, {"legs": [("LeftUpLeg", "LeftLeg", "LeftFoot")]}, "feet --leg LeftUpLeg,LeftLeg,LeftFoot"),
        (lissom.smooth, {}, "smooth"),
        (lissom.smooth, {"detail": 0.5, "cutoff": 4, "spacing": "dynamic"}, "smooth --detail 0.5 --cutoff 4 --dynamic"),
        (lissom.smooth, {"live": True, "lag": 0.05}, "smooth --live --lag 50"),
        (lissom.smooth, {"plain": True}, "smooth --plain"),
        (lissom.clean, {}, "clean"),
        (lissom.clean, {"live": True}, "clean --live"),
        (lissom.retarget, {}, "retarget"),
    ],
)
def test_a_motion_is_changed_alike(command, noisy_file, tmp_path, job, keywords, arguments):
    command(*arguments.split(), noisy_file, tmp_path / "theirs.bvh")
    assert_same(job(lissom.load(noisy_file), **keywords), tmp_path / "theirs.bvh")


def test_a_saved_file_has_the_same_bytes(command, noisy_file, tmp_path):
    command("clean", noisy_file, tmp_path / "theirs.bvh")
    lissom.clean(noisy_file, tmp_path / "ours.bvh")
    assert (tmp_path / "ours.bvh").read_bytes() == (tmp_path / "theirs.bvh").read_bytes()


def test_points_are_smoothed_and_fitted_alike(command, noisy, tmp_path):
    noisy.save(tmp_path / "points.csv")
    command("smooth", tmp_path / "points.csv", tmp_path / "smooth.csv")
    assert_same(lissom.smooth(tmp_path / "points.csv"), tmp_path / "smooth.csv")
    command("retarget", tmp_path / "points.csv", tmp_path / "fitted.bvh")
    assert_same(lissom.retarget(lissom.load(tmp_path / "points.csv")), tmp_path / "fitted.bvh")


@pytest.mark.parametrize("extension", ["bvh", "glb"])
def test_retargeting(command, walk_file, giant, tmp_path, extension):
    character = tmp_path / f"giant.{extension}"
    lissom.Motion(giant, np.zeros((1, len(giant), 3))).save(character)
    command("retarget", walk_file, character, tmp_path / f"theirs.{extension}", "--ground", 2)
    assert_same(lissom.retarget(walk_file, character, ground=2), tmp_path / f"theirs.{extension}", 0.01)


@pytest.mark.parametrize(
    ("keywords", "arguments"),
    [({}, []), ({"reduce": 0.002, "temporal_weight": 3}, ["--reduce=0.002", "--temporal-weight=3"])]
    + [({"whole_clip": True}, ["--whole-clip"])] * lissom.HAS_CERES,
)
def test_rigs(command, walk, tmp_path, keywords, arguments):
    walk[:30].save(tmp_path / "short.bvh")
    command("make-rig", tmp_path / "short.bvh", tmp_path / "rig.json")
    command("rig", tmp_path / "short.bvh", tmp_path / "rig.json", tmp_path / "curves.csv", *arguments)
    command("play-rig", tmp_path / "rig.json", tmp_path / "curves.csv", tmp_path / "played.bvh")
    rig = lissom.make_rig(tmp_path / "short.bvh")
    curves = lissom.solve_rig(tmp_path / "short.bvh", rig, **keywords)
    np.testing.assert_allclose(curves.values, rig.load_curves(tmp_path / "curves.csv").values, 0, 1e-6)
    assert_same(curves.play(), tmp_path / "played.bvh")


def test_calibration(command, walk, tmp_path):
    walk.save(tmp_path / "joints.csv")
    command("calibrate", tmp_path / "joints.csv", tmp_path / "own.bvh", "--height=1.7", "--report", tmp_path / "r.json")
    found = lissom.calibrate(tmp_path / "joints.csv", height=1.7)
    assert_same(found.motion, tmp_path / "own.bvh")
    assert vars(found.report) == json.loads((tmp_path / "r.json").read_text()) | vars(found.motion.report)
    points = lissom.load(tmp_path / "joints.csv")
    assert lissom.calibrate(points.positions, names=points.names, rate=60, height=1.7).sizes == pytest.approx(
        found.sizes
    )


@pytest.mark.parametrize("live", [False, True])
def test_capture(command, noisy, walk_file, tmp_path, live):
    noisy.save(tmp_path / "joints.csv")
    command("capture", tmp_path / "joints.csv", tmp_path / "theirs.bvh", *["--live"] * live)
    assert_same(lissom.capture(tmp_path / "joints.csv", live=live), tmp_path / "theirs.bvh")
    points = lissom.load(tmp_path / "joints.csv")
    assert_same(
        lissom.capture(points.positions, names=points.names, times=points.times, live=live), tmp_path / "theirs.bvh"
    )
    command("capture", tmp_path / "joints.csv", tmp_path / "acted.bvh", "--character", walk_file, *["--live"] * live)
    assert_same(lissom.capture(points, character=walk_file, live=live), tmp_path / "acted.bvh")


def test_metrics(command, noisy_file):
    printed = [float(figure) for figure in re.findall(r": (\S+) units", command("metrics", noisy_file, "--ground=0"))]
    found = lissom.metrics(noisy_file, ground=0)
    assert printed == pytest.approx([found.foot_sliding, found.penetration, found.jitter, found.leg_length], 1e-5)


def test_the_page(command, walk_file, tmp_path):
    command("view", walk_file, "-o", tmp_path / "theirs.html")
    lissom.view(walk_file, tmp_path / "ours.html", titles=["walk.bvh"])
    assert (tmp_path / "ours.html").stat().st_size == pytest.approx((tmp_path / "theirs.html").stat().st_size, abs=50)


def test_real_clips(command, data, tmp_path):
    for path in sorted((data / "motion").glob("*.bvh"))[::7]:
        command("clean", path, tmp_path / "theirs.bvh")
        assert_same(lissom.clean(path), tmp_path / "theirs.bvh", 0.01)
