"""`lissom info` and `convert` on BVH and CSV, and what all commands share: errors, safe writing and many files."""

import json
import os
import re
import resource
import sys
from pathlib import Path

import numpy as np
import pytest

sys.path.insert(0, str(Path(__file__).parents[2] / "bench/scorers"))
import bvh  # noqa: E402


def write_legs(path, frames=3):
    """Hips with two legs of length 80, which stand on the plane Z = 0."""
    names, parents, offsets = ["Hips"], [-1], [[0, 0, 0]]
    for side, x in ("Left", 10), ("Right", -10):
        parents += [0, len(names), len(names) + 1, len(names) + 2]
        names += [f"{side}UpLeg", f"{side}Leg", f"{side}Foot", f"{side}Foot_End"]
        offsets += [[x, 0, 0], [0, 0, -40], [0, 0, -40], [0, -15, -5]]
    channels = [[] if name.endswith("_End") else ["Zrotation", "Yrotation", "Xrotation"] for name in names]
    channels[0] = ["Xposition", "Yposition", "Zposition", *channels[0]]
    values = np.random.default_rng(0).uniform(-10, 10, (frames, 24)) + np.eye(24)[2] * 85
    bvh.write(bvh.Clip(names, parents, np.array(offsets), channels, values, 0.02), path)
    return path


def positions_in(path):
    rows = path.read_bytes().splitlines()
    table = np.array([row.split(b",") for row in rows[1:]], float).reshape(len(rows) - 1, rows[0].count(b",") + 1)
    return table[:, 1:].reshape(len(table), table.shape[1] // 3, 3)


@pytest.fixture
def legs(tmp_path):
    return write_legs(tmp_path / "ноги 1.BVH")


def test_info_describes_the_file(lissom, legs):
    lines = lissom("info", legs).stdout.splitlines()
    for line in "joints: 9", "frames: 3", "rate: 50 frames a second", "leg length: 80", "up axis: +Z":
        assert line in lines
    assert any(line.startswith("size: 20 x 15 x 85") for line in lines)
    assert any(re.fullmatch(r"  left.shin: LeftLeg", line) for line in lines)


def test_info_describes_a_table(lissom, tmp_path):
    (tmp_path / "a.csv").write_text("frame,left_knee.x,left_knee.y,left_knee.z\n0,1,2,3\n1,,,\n")
    done = lissom("info", tmp_path / "a.csv")
    assert {"points: 1", "rate: 30 frames a second", "missing: 50.0%"} <= set(done.stdout.splitlines())
    assert "--rate" in done.stderr
    done = lissom("info", tmp_path / "a.csv", "--rate", "25")
    assert "rate: 25 frames a second" in done.stdout and not done.stderr


def test_a_csv_holds_world_positions(lissom, legs, tmp_path):
    lissom("convert", legs, tmp_path / "a.CSV")
    header, _, second, _ = (tmp_path / "a.CSV").read_text().splitlines()
    assert header.startswith("t,Hips_x,Hips_y,Hips_z,LeftUpLeg_x") and header.endswith(",RightFoot_End_z")
    assert second.startswith("0.02,")
    assert np.abs(positions_in(tmp_path / "a.CSV") - bvh.read(legs).world()[0]).max() < 1e-6


def test_the_output_may_be_the_input(lissom, legs):
    before = bvh.read(legs)
    lissom("convert", legs, legs)
    assert np.array_equal(bvh.read(legs).values, before.values)
    assert os.listdir(legs.parent) == [legs.name]


@pytest.mark.parametrize("name", ["out.bvh", "out.csv", "out.glb"])
def test_a_full_disk_leaves_the_old_file(lissom, tmp_path, name):
    source = write_legs(tmp_path / "in.bvh", frames=2000)
    (tmp_path / name).write_text("old")
    full = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))  # noqa: E731
    assert "cannot be written" in lissom("convert", source, tmp_path / name, code=1, preexec_fn=full).stderr
    assert (tmp_path / name).read_text() == "old"
    assert sorted(os.listdir(tmp_path)) == ["in.bvh", name]


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        ([], 2, "--help"),
        (["convert", "in.bvh"], 2, "IN OUT"),
        (["convert", "in.bvh", "out.bvh", "--fast"], 2, "--fast"),
        (["convert", "in.bvh", "out.bvh", "--rate", "nan"], 2, "finite"),
        (["convert", "in.bvh", "in.bvh", "out.bvh"], 2, "need a folder"),
        (["convert", "absent.bvh", "out.bvh"], 1, "absent.bvh: cannot be read"),
        (["convert", "in.bvh", "absent/out.bvh"], 1, "out.bvh: cannot be written"),
        (["convert", "in.bvh", "out.abc"], 1, "must end in"),
        (["info", "in.json"], 1, ".c3d"),
        (["fet", "in.bvh"], 2, "no command named 'fet'"),
        (["convert", "in.fbx", "out.bvh"], 1, "export it as glTF"),
        (["convert", "in.csv", "out.bvh"], 1, "lissom retarget"),
        (["convert", "bad.bvh", "out.bvh"], 1, "bad.bvh:4: OFFSET"),
    ],
)
def test_a_failure_is_one_line_and_harms_nothing(lissom, tmp_path, arguments, code, words):
    write_legs(tmp_path / "in.bvh")
    (tmp_path / "bad.bvh").write_text("HIERARCHY\nROOT a\n{\nOFFSET x\n")
    (tmp_path / "out.bvh").write_text("old")
    done = lissom(*arguments, code=code, cwd=tmp_path)
    assert words in done.stderr and done.stderr.count("\n") == 1 and not done.stdout
    assert (tmp_path / "out.bvh").read_text() == "old"


def test_a_folder_is_worked_through_past_a_bad_file(lissom, tmp_path):
    (tmp_path / "in/deep").mkdir(parents=True)
    for name in "a.bvh", "deep/a.bvh", "z.bvh":
        write_legs(tmp_path / "in" / name)
    (tmp_path / "in/bad.bvh").write_text("?")
    (tmp_path / "in/notes.md").write_text("?")
    done = lissom("convert", "in", "out", "--to", "CSV", code=1, cwd=tmp_path)
    assert "3 of 4 files done" in done.stdout and "bad.bvh:1:" in done.stderr
    assert sorted(str(p.relative_to(tmp_path / "out")) for p in (tmp_path / "out").rglob("*.*")) == [
        "a.csv",
        "deep/a.csv",
        "z.csv",
    ]
    assert "both" in lissom("convert", "in/a.bvh", "in/deep/a.bvh", "out", code=2, cwd=tmp_path).stderr
    assert "2 of 2 files done" in lissom("convert", "in/a.bvh", "in/z.bvh", "out", cwd=tmp_path).stdout


def test_the_quirks_of_real_files(lissom, data, tmp_path):
    cases = json.loads((data / "bvh_cases/expected.json").read_text())
    assert len(cases) == 47
    for name, case in cases.items():
        done = lissom("convert", data / "bvh_cases" / name, tmp_path / "out.csv", code=None)
        if done.returncode != 0:
            assert done.returncode == 1 and case["verdict"] != "read", done.stderr
            line = int(re.search(r"\.bvh:(\d+)", done.stderr)[1])
            assert not case["lines"] or any(low <= line <= high for low, high in case["lines"]), done.stderr
            continue
        assert case["verdict"] != "refuse" and bool(done.stderr) == case["warn"], name
        positions = positions_in(tmp_path / "out.csv")
        assert len(positions) in case["frame_counts"] and positions.shape[1] == case["joint_count"], name
        for frame, expected in zip(case["frames"], case["positions"], strict=True):
            if frame < len(positions):
                assert np.abs(positions[frame, case["joints"]] - expected).max() < 1e-4 * np.abs(expected).max(), name


@pytest.mark.parametrize("name", ["cmu_05_06_dance", "daz_13_32_jump", "sfu_happy_walk", "style_elated_zup_m"])
def test_real_capture_survives_a_round_trip(lissom, data, tmp_path, name):
    assert not lissom("convert", data / f"motion/{name}.bvh", tmp_path / "out.bvh").stderr
    before, after = bvh.read(data / f"motion/{name}.bvh"), bvh.read(tmp_path / "out.bvh")
    assert (after.names, after.channels, after.frame_time) == (before.names, before.channels, before.frame_time)
    assert np.abs(after.offsets - before.offsets).max() < 1e-6
    assert np.abs(after.world()[0] - before.world()[0]).max() < 1e-4
    steps = [np.abs(np.diff(clip.values, axis=0)).max(axis=0) for clip in (before, after)]
    assert steps[1].max() <= 180
    for joint in range(len(before.names)):
        columns = before.columns(joint, "position")[0] + before.columns(joint, "rotation")[0]
        if (steps[0][columns] < 90).all():
            assert np.allclose(after.values[:, columns], before.values[:, columns], rtol=0, atol=1e-5)


@pytest.mark.parametrize("command", ["feet two.bvh out.bvh", "retarget two.bvh one.bvh out.bvh"])
def test_a_second_person_is_named(lissom, tmp_path, command):
    lissom("sample", tmp_path / "one.bvh", "--seconds", 0.2)
    body, motion = (tmp_path / "one.bvh").read_text().removeprefix("HIERARCHY\n").split("MOTION\n")
    lines = motion.splitlines()
    rows = "\n".join(lines[:2] + [f"{row} {row}" for row in lines[2:]])
    (tmp_path / "two.bvh").write_text(f"HIERARCHY\n{body}{body.replace('ROOT Hips', 'ROOT Other')}MOTION\n{rows}\n")
    assert "not the one under 'Other'" in lissom(*command.split(), cwd=tmp_path).stderr
    assert lissom(*command.replace("two", "one").split(), cwd=tmp_path).stderr == ""
