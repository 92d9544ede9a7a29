"""tools/blender/bake and the add-on, in real Blender. Results are scored on the untouched rig."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent
ROOT = HERE.parents[1]

pytestmark = pytest.mark.skipif(not shutil.which("blender"), reason="Blender is not installed")


def blender(folder, script, *arguments, **environment):
    command = ["blender", "--background", "--factory-startup", "--threads", "1", "--python-exit-code", "1", "--python"]
    command += [script, "--", *arguments]
    done = subprocess.run(command, cwd=folder, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr
    return done.stdout


def oracle(folder, calls):
    output = blender(folder, ROOT / "bench" / "scorers" / "rigify_oracle.py", *calls.split())
    return [json.loads(line) for line in re.findall(r"^SCORE (.*)", output, re.MULTILINE)]


@pytest.fixture(scope="module")
def folder(tmp_path_factory, lissom):
    folder = tmp_path_factory.mktemp("bake")
    lissom("sample", folder / "walk.bvh")
    head, rows = (folder / "walk.bvh").read_text().split("Frames:")
    (folder / "walk.bvh").write_text(head + "Frames: 70\n" + "\n".join(rows.splitlines()[1:72]) + "\n")
    oracle(
        folder,
        """build rig.blend --vary 7 --scale 0.5 + clip rig.blend random.csv --seed 5 --answer random.blend
        + build pole.blend --vary 2 --pole + build fk.blend --vary 2 --fk
        + clip fk.blend capture.csv --bvh walk.bvh --answer capture.blend""",
    )
    blender(folder, HERE / "blender" / "make_tail.py", folder)
    return folder


@pytest.fixture
def bake(folder, lissom):
    def run(*arguments, code=0, program=lissom.program):
        command = [ROOT / "tools" / "blender" / "bake", *arguments]
        done = subprocess.run(command, cwd=folder, env=os.environ | {"LISSOM": program}, capture_output=True, text=True)
        assert done.returncode == code, done.stderr
        return done

    return run


# The random clip has an arm that is pulled straight, and one that folds flat.
@pytest.mark.parametrize(
    ("rig", "own_rig", "clip", "mean", "worst"), [("rig", "rig", "random", 0.1, 2), ("pole", "fk", "capture", 0.3, 5)]
)
def test_points_are_met_by_smooth_ik_curves(folder, bake, rig, own_rig, clip, mean, worst):
    original = (folder / f"{rig}.blend").read_bytes()
    done = bake(f"{rig}.blend", f"{clip}.csv", "baked.blend")
    assert not done.stderr and (folder / f"{rig}.blend").read_bytes() == original
    assert float(re.search(r"([\d.]+) evaluations", done.stdout)[1]) <= 4
    calls = f"score {rig}.blend baked.blend {clip}.csv + score {own_rig}.blend {clip}.blend {clip}.csv"
    score, truth = oracle(folder, calls)
    assert score["mean_mm"] < mean and score["max_mm"] < worst
    assert score["control_accel_rss"] < 2 * truth["control_accel_rss"]
    assert score["between_keys_max_mm"] < 1.5 * truth["between_keys_max_mm"]
    assert score["only_animator_controls"] and score["moving_tweak_or_scale_curves"] <= 12
    assert float(re.search(r"worst (\S+)", done.stdout)[1]) == pytest.approx(score["max_mm"] / 1000, abs=2e-4)


def test_a_rig_that_cannot_be_exported_is_baked_through_blender_on_the_tables_frames(folder, bake):
    done = bake("tail.blend", "tail.csv", "a baked tail.blend")
    assert "cannot carry a chain other than two bones" in done.stdout and "through Blender alone" in done.stdout
    (folder / "a baked tail.blend").rename(folder / "baked.blend")
    assert oracle(folder, "score tail.blend baked.blend tail.csv")[0]["max_mm"] < 2


def test_a_much_used_file_plays_its_bake_of_a_motion_whose_name_is_not_utf8(folder, bake):
    motion = shutil.copy(folder / "tail.csv", folder / os.fsdecode(b"H\xfcfte.csv"))
    assert "action 'H\ufffdfte'" in bake("used.blend", motion, "хвост 1.blend").stdout
    script = folder / "tip.py"
    script.write_text(
        "import bpy, sys; bpy.ops.wm.open_mainfile(filepath=sys.argv[-1]); bpy.context.scene.frame_set(29);"
        "print('TIP', *bpy.data.objects['rig'].pose.bones['DEF-2'].tail)"
    )
    tip = re.search(r"^TIP (.*)", blender(folder, script, folder / "хвост 1.blend"), re.MULTILINE)[1].split()
    wanted = motion.read_text().splitlines()[-1].split(",")[-3:]
    assert list(map(float, tip)) == pytest.approx(list(map(float, wanted)), abs=2e-3)


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        ("tail.blend absent.bvh kept.blend", 1, "absent.bvh: there is no such file"),
        ("walk.bvh tail.csv kept.blend", 1, "walk.bvh: Blender cannot open it"),
        ("tail.blend random.csv kept.blend", 1, "random.csv:1: the rig has no bone named 'DEF-spine'"),
        ("tail.blend far.csv kept.blend", 1, "look at its unit"),
        ("scripted.blend tail.csv kept.blend", 1, "--trust-scripts"),
        ("tail.blend tail.csv kept.blend --limbs fk", 1, "no IK_FK switch"),
        ("kept.blend tail.csv ./kept.blend", 2, "named twice"),
        ("tail.blend kept.blend", 2, "BAKED.blend"),
    ],
)
def test_a_failure_is_one_line_and_damages_nothing(folder, bake, arguments, code, words):
    (folder / "kept.blend").write_text("old work")
    (folder / "far.csv").write_text("frame;DEF-2:Tail.x;DEF-2:Tail.y;DEF-2:Tail.z\r\n1;0;10;100\r\n")
    files = sorted(folder.iterdir())
    done = bake(*arguments.split(), code=code)
    assert not done.stdout and done.stderr.count("\n") == 1 and words in done.stderr
    assert (folder / "kept.blend").read_text() == "old work" and sorted(folder.iterdir()) == files


def test_a_missing_build_is_named(bake):
    assert "cmake --preset release" in bake("tail.blend", "tail.csv", "out.blend", code=1, program="absent").stderr


def test_the_zip_installs_and_bakes_files_and_armatures_with_cancel_and_undo(folder, lissom, tmp_path):
    archive = Path(lissom.program).parents[1] / "lissom-blender.zip"
    script = HERE / "blender" / "use_addon.py"
    profile = {"HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path), "LISSOM": ""}
    output = blender(folder, script, archive, folder / "rig.blend", folder / "walk.bvh", **profile)
    result = json.loads(re.search(r"^RESULT (.*)", output, re.MULTILINE)[1])
    assert result["travel"] > 0.3 and result["apart"] < 0.003
