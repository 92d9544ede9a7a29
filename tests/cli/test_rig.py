"""make-rig, rig and play-rig, end to end."""

import csv
import json

import numpy as np
import pytest


def columns(path):
    with open(path, newline="") as file:
        header, *rows = csv.reader(file)
    return dict(zip(header, np.array([[float(cell or "nan") for cell in row] for row in rows]).T, strict=True))


def positions(lissom, motion, folder):
    lissom("convert", motion, folder / "positions.csv")
    return columns(folder / "positions.csv")


def distances(played, expected):
    joints = [name[:-2] for name in expected if name.endswith("_x") and name in played]
    assert len(joints) > 15
    return np.array(
        [np.linalg.norm([played[f"{j}_{a}"] - expected[f"{j}_{a}"] for a in "xyz"], axis=0) for j in joints]
    )


@pytest.fixture(scope="module")
def rig(lissom, walk, tmp_path_factory):
    path = tmp_path_factory.mktemp("rig") / "rig.json"
    lissom("make-rig", walk, path)
    return path


def millimetre(rig):
    """In the rig's unit, for a leg of 0.85 m."""
    return json.loads(rig.read_text())["size"] / 850


@pytest.mark.parametrize(("options", "worst"), [([], 2), (["--plain"], 5), (["--reduce", "0.003"], 6)])
def test_curves_play_the_motion_back(lissom, walk, rig, tmp_path, options, worst):
    lissom("rig", walk, rig, tmp_path / "controls.csv", *options)
    lissom("play-rig", rig, tmp_path / "controls.csv", tmp_path / "played.bvh")
    played = positions(lissom, tmp_path / "played.bvh", tmp_path)
    assert distances(played, positions(lissom, walk, tmp_path)).max() < worst * millimetre(rig)
    empty = np.isnan(list(columns(tmp_path / "controls.csv").values())).mean()
    assert empty > 0.8 if "--reduce" in options else empty == 0


def test_a_csv_of_positions_is_a_motion_too(lissom, walk, rig, tmp_path):
    expected = positions(lissom, walk, tmp_path)
    lissom("rig", tmp_path / "positions.csv", rig, tmp_path / "controls.csv")
    travel = columns(tmp_path / "controls.csv")["torso.tz"]
    assert np.ptp(travel) == pytest.approx(np.ptp(expected["Hips_z"]), rel=0.05)


def test_pins_bounds_and_guides_hold_and_the_cost_is_reported(lissom, walk, rig, tmp_path):
    (tmp_path / "guide.csv").write_text("t;head.ry\n0;0,5\n1;0,5\n")
    options = ["--pin", "foot_ik.L.ty=0.3@10:19", "--lock", "spine_bend", "--bound", "foot_roll.R=0:0.1"]
    options += ["--guide", tmp_path / "guide.csv", "--guide-weight", "1000", "--report", tmp_path / "errors.csv"]
    done = lissom("rig", walk, rig, tmp_path / "controls.csv", *options)
    curves = columns(tmp_path / "controls.csv")
    assert list(np.flatnonzero(curves["foot_ik.L.ty"] == 0.3)) == list(range(10, 20))
    assert not curves["spine_bend.ry"].any()
    assert curves["foot_roll.R"].min() >= 0 and curves["foot_roll.R"].max() == 0.1
    assert np.abs(curves["head.ry"][curves["t"] < 1] - 0.5).max() < 0.01
    with open(tmp_path / "errors.csv") as file:
        report = {row["joint"]: row for row in csv.DictReader(file)}
    assert float(report["LeftFoot"]["worst_error"]) > 0.05 and 10 <= int(report["LeftFoot"]["worst_frame"]) <= 19
    assert "does not reach" in done.stderr


@pytest.mark.parametrize(
    ("options", "code", "words"),
    [
        (["--lock", "tail"], 1, "no channel or control named 'tail'"),
        (["--pin", "torso.tx"], 2, "NAME=VALUE"),
        (["--pin", "torso.tx=1@9:3"], 1, "first frame"),
        (["--bound", "torso.tx=1:0"], 1, "'torso.tx': its bounds cross"),
    ],
)
def test_a_failure_names_its_cause_and_keeps_the_old_file(lissom, walk, rig, tmp_path, options, code, words):
    output = tmp_path / "controls.csv"
    output.write_text("old")
    assert words in lissom("rig", walk, rig, output, *options, code=code).stderr
    assert output.read_text() == "old"


def test_a_cycle_is_named(lissom, walk, rig, tmp_path):
    description = json.loads(rig.read_text())
    description["nodes"][0]["parent"] = "torso"
    (tmp_path / "cycle.json").write_text(json.dumps(description))
    done = lissom("rig", walk, tmp_path / "cycle.json", tmp_path / "controls.csv", code=1)
    assert "cycle.json: the nodes form a cycle: 'root' needs 'torso' needs 'root'" in done.stderr


@pytest.mark.parametrize(
    ("clip", "character"),
    [("daz_16_36_run", "characters/female_a_pose.glb"), ("cmu_69_01_walk_30fps", "motion/style_elated_zup_m.bvh")],
)
def test_capture_lands_on_the_retargeted_pose(lissom, data, tmp_path, clip, character):
    source, rig = data / "motion" / f"{clip}.bvh", tmp_path / "rig.json"
    lissom("make-rig", data / character, rig)
    assert not lissom("rig", source, rig, tmp_path / "controls.csv").stderr
    lissom("play-rig", rig, tmp_path / "controls.csv", tmp_path / "played.csv")
    lissom("retarget", source, data / character, tmp_path / "expected.csv")
    assert distances(columns(tmp_path / "played.csv"), columns(tmp_path / "expected.csv")).mean() < millimetre(rig)
