"""`lissom feet` from outside, on a generated walk and on real capture."""

import csv
import sys
from pathlib import Path

import numpy as np
import pytest

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "bench" / "scorers"))

import bvh  # noqa: E402
import feet_table  # noqa: E402

FORMS = pytest.mark.parametrize("form", [[], ["--live"]], ids=["offline", "live"])
COLUMNS = ["frame", "left_heel", "left_toe", "right_heel", "right_toe"]


def rows_of(path):
    with open(path, newline="") as file:
        return list(csv.reader(file))


def toe_speeds(path):
    """The left toe's speed in each frame of the generated walk's first stance."""
    clip = bvh.read(path)
    toe = clip.world()[0][5:30, clip.names.index("LeftToeBase")]
    return np.linalg.norm(np.diff(toe, axis=0), axis=1) / clip.frame_time


@FORMS
def test_a_skating_walk_comes_out_planted_with_its_layout(lissom, walk, tmp_path, form):
    out = tmp_path / "out.bvh"
    done = lissom("feet", walk, out, *form)
    assert "sliding: 0.1" in done.stdout
    assert toe_speeds(walk).mean() == pytest.approx(0.15, abs=0.005)
    assert toe_speeds(out).mean() < 0.02
    before, after = bvh.read(walk), bvh.read(out)
    assert (after.names, after.channels, after.frame_time) == (before.names, before.channels, before.frame_time)
    arm = before.columns(before.names.index("LeftArm"), "rotation")[0]
    assert np.array_equal(after.values[:, arm], before.values[:, arm])


def test_live_sees_only_the_past(lissom, walk, tmp_path):
    start = bvh.read(walk)
    start.values = start.values[:100]
    bvh.write(start, tmp_path / "start.bvh")
    lissom("feet", tmp_path / "start.bvh", tmp_path / "a.bvh", "--live")
    lissom("feet", walk, tmp_path / "b.bvh", "--live")
    assert np.abs(bvh.read(tmp_path / "a.bvh").values - bvh.read(tmp_path / "b.bvh").values[:100]).max() < 0.01


@FORMS
def test_ground_is_where_planted_toes_rest(lissom, walk, tmp_path, form):
    lissom("feet", walk, tmp_path / "out.bvh", "--ground", "-0.05", *form)
    clip = bvh.read(tmp_path / "out.bvh")
    assert clip.world()[0][75:95, clip.names.index("LeftToeBase"), 1] == pytest.approx(-0.05, abs=0.005)


def test_contacts_go_out_and_come_back_however_they_were_saved(lissom, walk, tmp_path):
    found, saved = tmp_path / "found.csv", tmp_path / "saved.csv"
    lissom("feet", walk, tmp_path / "out.bvh", "--contacts", found)
    header, *rows = rows_of(found)
    assert header == COLUMNS
    assert [row[0] for row in rows] == [str(frame) for frame in range(360)]
    assert rows[15][1:] == ["1", "1", "0", "0"]

    words = [[row[0], *("TRUE" if cell == "1" else "FALSE" for cell in row[1:])] for row in reversed(rows)]
    lines = ["Contacts of take 1", "", *(";".join(row[::-1]) for row in [[n.upper() for n in header], *words])]
    saved.write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    lissom("feet", walk, tmp_path / "out.bvh", "--use-contacts", saved, "--contacts", tmp_path / "used.csv")
    assert rows_of(tmp_path / "used.csv") == [header, *rows]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda rows: rows[:-1], "c.csv:1: frame 359 has no row"),
        (lambda rows: [*rows, rows[1]], "c.csv:362: frame 0 has a row already"),
        (lambda rows: [*rows[:2], "360,0,0,0,0"], "c.csv:3: frame '360' is not one of the clip's 360"),
        (lambda rows: [rows[0], "0,0,0.5,0,0", *rows[2:]], "c.csv:2: column 'left_toe' must be 0 or 1"),
        (lambda rows: [rows[0].replace("right_toe", "other"), *rows[1:]], "no column named 'right_toe'"),
    ],
)
def test_bad_contacts_are_named_and_nothing_is_lost(lissom, walk, tmp_path, change, message):
    rows = [",".join(COLUMNS), *(f"{frame},0,0,0,0" for frame in range(360))]
    (tmp_path / "c.csv").write_text("\n".join(change(rows)))
    out = tmp_path / "out.bvh"
    out.write_text("old")
    assert message in lissom("feet", walk, out, "--use-contacts", tmp_path / "c.csv", code=1).stderr
    assert out.read_text() == "old"


def test_contacts_never_overwrite_a_motion(lissom, walk, tmp_path):
    out = tmp_path / "out.bvh"
    lissom("feet", walk, out, "--contacts", out, code=2)
    lissom("feet", walk, out, "--contacts", tmp_path / "nowhere" / "c.csv", code=1)
    assert not out.exists()


def test_legs_can_be_named(lissom, walk, tmp_path):
    out = tmp_path / "out.bvh"
    lissom("feet", "--leg", "LeftUpLeg,LeftLeg,LeftFoot,LeftToeBase", walk, out, "--contacts", tmp_path / "c.csv")
    assert toe_speeds(out).mean() < 0.02
    assert rows_of(tmp_path / "c.csv")[0] == ["frame", "leg1_heel", "leg1_toe"]
    assert "no joint is named 'Paw'" in lissom("feet", walk, out, "--leg", "LeftUpLeg,LeftLeg,Paw", code=1).stderr


@FORMS
def test_real_capture_meets_the_targets(lissom, data, form):
    clips = [data / "motion" / f"{name}.bvh" for name in ("cmu_02_01_walk", "daz_13_32_jump", "style_elated_zup_m")]
    scores = feet_table.table(lissom.program, clips, 5, form)
    limits = {
        "slide_cm_s": (0.7, 1.2),
        "pop_cm": (0.18, 0.27),
        "knee_pop_deg": (0.65, 0.9),
        "pose_cm": (2.4, 3.4),
        "root_cm": (2.2, 3.0),
        "penetration_cm": (0.12, 0.15),
        "floating_cm": (0.15, 0.25),
        "stuck_fraction": (0.01, 0.01),
        "other_joints_deg": (0, 0),
        "bone_change_cm": (0, 0),
    }
    live = bool(form)
    assert {name: scores["faulty"][name] for name in limits if scores["faulty"][name] > limits[name][live]} == {}
    assert scores["faulty"]["contact_f1"] >= (0.92, 0.90)[live]
    assert scores["faulty"]["detail_ratio"] >= 0.85
    assert scores["clean"]["pose_cm"] <= (1.7, 2.5)[live]
    assert scores["clean"]["slide_cm_s"] <= scores["clean"]["slide_input_cm_s"] / 2
    assert scores["mixed"]["slide_cm_s"] <= 1.5 * limits["slide_cm_s"][live]


@FORMS
@pytest.mark.parametrize(("take", "in_place"), [("treadmill_walk", 0), ("treadmill_run", 0), ("treadmill_run", 1)])
def test_contacts_agree_with_force_plates(lissom, data, tmp_path, form, take, in_place):
    folder = data / "motion" / "force_plates"
    clip = bvh.read(folder / f"{take}.bvh")
    clip.values[:, 0] -= in_place * np.linspace(clip.values[0, 0], clip.values[-1, 0], len(clip.values))
    bvh.write(clip, tmp_path / "in.bvh")
    lissom("feet", tmp_path / "in.bvh", tmp_path / "out.bvh", "--contacts", tmp_path / "c.csv", *form)
    plates = np.array(rows_of(folder / f"{take}.csv")[1:], dtype=int)
    found = np.array(rows_of(tmp_path / "c.csv")[1:], dtype=int)[plates[:, 0], 1:].reshape(-1, 2, 2).any(axis=2)
    loaded = plates[:, 1:] == 1
    # Force lasts longer than stillness, because a foot rolls under load.
    assert (found & loaded).sum() >= 0.55 * loaded.sum()
    assert (found & ~loaded).sum() <= 0.1 * found.sum()
