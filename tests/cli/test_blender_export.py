"""Exported Rigify rigs, played by lissom, against Blender's own evaluation."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

HERE = Path(__file__).parent
EXPORTER = HERE.parents[1] / "tools" / "blender" / "export_rig.py"
MM = 1e-3

pytestmark = pytest.mark.skipif(not shutil.which("blender"), reason="Blender is not installed")


def blender(script, *arguments, scene=()):
    command = ["blender", "--background", "--factory-startup", *scene, "--python-exit-code", "1", "--python", script]
    return subprocess.run([*command, "--", *arguments], capture_output=True, text=True, timeout=600)


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rigify")
    done = blender(HERE / "blender" / "make_cases.py", folder)
    assert done.returncode == 0, done.stderr
    return folder


@pytest.mark.parametrize(("name", "tolerance"), [("fk", 0.01), ("placed", 0.01), ("full", 0.01), ("poles", 3)])
def test_random_poses_match_blender(lissom, cases, name, tolerance):
    # A joint on each of a bone's axes shows its turn too.
    rig = json.loads((cases / f"{name}.json").read_text())
    expected = np.load(cases / f"{name}.npy")
    count = len(rig["joints"])
    for index, joint in enumerate(rig["joints"][:count]):
        for axis, step in zip("xyz", 0.1 * np.eye(3), strict=True):
            mark = {"name": f"{joint['name']}{axis}", "parent": index, "rest": {"translation": list(step)}}
            rig["joints"].append({**mark, "node": joint["node"]})
    (cases / "marked.json").write_text(json.dumps(rig))
    lissom("play-rig", cases / "marked.json", cases / f"{name}.csv", cases / "played.csv")

    played = np.loadtxt(cases / "played.csv", delimiter=",", skiprows=1)[:, 1:].reshape(len(expected), -1, 3)
    heads = expected[:, :, :3, 3]
    axes = expected[:, :, :3, :3].swapaxes(2, 3) / rig["placement"]["scale"][0]
    marks = (heads[:, :, None] + 0.1 * axes).reshape(len(expected), -1, 3)
    errors = np.linalg.norm(played - np.concatenate([heads, marks], axis=1), axis=2)
    print(f"{name}: worst {errors.max() / MM:.4f} mm at {rig['joints'][errors.max(axis=0).argmax()]['name']}")
    assert errors.max() < tolerance * MM


def test_a_reachable_clip_is_solved_on_the_exported_ik_controls(lissom, cases):
    assert blender(EXPORTER, cases / "ik.json", scene=[cases / "ik.blend"]).returncode == 0
    t = np.arange(40) / 30
    curves = {
        "torso.tz": -0.1 - 0.05 * np.sin(4 * t),
        "foot_ik.L.ty": 0.2 * np.sin(3 * t),
        "hand_ik.R.tx": 0.2 + 0.1 * t,
    }
    header = ",".join(["t", *curves])
    np.savetxt(cases / "true.csv", np.column_stack([t, *curves.values()]), delimiter=",", header=header, comments="")
    lissom("play-rig", cases / "ik.json", cases / "true.csv", cases / "true.glb")
    lissom("rig", cases / "true.glb", cases / "ik.json", cases / "found.csv")
    found = np.genfromtxt(cases / "found.csv", delimiter=",", names=True, deletechars="")
    for name, values in curves.items():
        assert np.abs(found[name] - values).max() < 2 * MM


def test_a_constraint_that_cannot_be_carried_is_named(cases):
    output, scene = cases / "floor.json", [cases / "floor.blend"]
    refused = blender(EXPORTER, output, scene=scene)
    assert refused.returncode == 1 and not output.exists()
    assert "bone 'MCH-pivot', constraint 'Stay up' (FLOOR)" in refused.stderr
    assert blender(EXPORTER, output, "--partial", scene=scene).returncode == 0 and output.exists()


@pytest.mark.parametrize(("name", "words"), [("floor.blend", "is a .json file"), ("absent/rig.json", "its folder")])
def test_a_wrong_output_is_refused_and_costs_no_file(cases, name, words):
    before = (cases / "floor.blend").read_bytes()
    refused = blender(EXPORTER, cases / name, "--partial", scene=[cases / "floor.blend"])
    assert refused.returncode == 1 and words in refused.stderr and "Traceback" not in refused.stderr
    assert (cases / "floor.blend").read_bytes() == before
