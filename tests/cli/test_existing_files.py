"""No command damages a file that is there: not by a slip in its arguments, a full disk or a kill."""

import json
import os
import resource
import shlex
import shutil
import signal
import subprocess
import time

import pytest


@pytest.fixture(scope="module")
def originals(lissom, tmp_path_factory):
    folder = tmp_path_factory.mktemp("originals")
    for command in [
        "sample a.bvh --seconds 0.3",
        "convert a.bvh hero.bvh",
        "convert a.bvh p.csv",
        "feet a.bvh old.bvh --contacts c.csv",
        "make-rig a.bvh r.json",
        "database d.json --adults",
    ]:
        lissom(*command.split(), cwd=folder)
    (folder / "k.csv").write_text("t,torso.tx\n0,0\n1,1\n")
    shutil.copy(folder / "k.csv", folder / "k2.csv")
    shutil.copy(folder / "p.csv", folder / "p2.csv")
    for name in "model.gltf", "model2.gltf":
        (folder / name).write_text('{"asset": {"version": "2.0"}, "meshes": [{}]}')
    (folder / "m.json").write_text('{"version": 1}')
    for name in "old.csv", "old.glb", "old.gltf", "old.json", "old.html", "base.bvh":
        (folder / name).write_text("old")
    return folder


@pytest.fixture
def folder(originals, tmp_path):
    shutil.copytree(originals, tmp_path, dirs_exist_ok=True)
    for link, target in {"to_p.csv": "p.csv", "to_a.csv": "a.bvh", "to_a.json": "a.bvh", "here": "."}.items():
        (tmp_path / link).symlink_to(target)
    (tmp_path / "in/in").mkdir(parents=True)
    for name in "in/a.bvh", "in/in/a.bvh", "in/in/HERO.bvh":
        shutil.copy(tmp_path / "a.bvh", tmp_path / name)
    return tmp_path


def contents(folder):
    paths = [os.path.join(root, name) for root, _, names in os.walk(folder) for name in names]
    return {os.path.relpath(path, folder): (folder / path).read_bytes() for path in paths}


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("convert p.csv p.csv", "p.csv would be lost"),
        ("smooth p.csv to_p.csv", "p.csv would be lost"),
        ("convert a.bvh to_a.csv", "another kind"),
        ("convert in .", "would be written over in/a.bvh"),
        ("convert a.bvh in/a.bvh out", "both"),
        ("convert hero.bvh in/in/HERO.bvh out", "both"),
        ("feet a.bvh new.bvh --contacts hero.bvh", "another extension"),
        ("feet a.bvh new.csv --contacts here/new.csv", "new.csv would be lost"),
        ("feet a.bvh new.bvh --contacts to_a.csv", "a.bvh would be lost"),
        ("feet a.bvh c.csv --use-contacts c.csv", "c.csv would be lost"),
        ("clean a.bvh new.bvh --use-contacts c.csv --contacts c.csv", "c.csv would be lost"),
        ("smooth a.bvh base.bvh --layers here", "base.bvh would be lost"),
        ("smooth a.bvh base.bvh --layers new/../here", "base.bvh would be lost"),
        ("retarget a.bvh hero.bvh hero.bvh", "hero.bvh would be lost"),
        ("retarget a.bvh hero.bvh here/a.bvh", "a.bvh would be lost"),
        ("retarget p.csv p.csv", "p.csv would be lost"),
        ("make-rig a.bvh m.json --map m.json", "m.json would be lost"),
        ("make-rig a.bvh to_a.json", "another kind"),
        ("rig p.csv r.json to_p.csv", "p.csv would be lost"),
        ("rig a.bvh r.json k.csv --guide k.csv", "k.csv would be lost"),
        ("rig a.bvh r.json new.csv --report new.csv", "new.csv would be lost"),
        ("play-rig r.json k.csv here/k.csv", "k.csv would be lost"),
        ("calibrate p.csv new.bvh --report new.bvh", "new.bvh would be lost"),
        ("calibrate p.csv new.bvh --report hero.bvh", "another extension"),
        ("calibrate p.csv new.bvh --population d.json --report d.json", "d.json would be lost"),
        ("capture p.csv hero.bvh --character hero.bvh", "hero.bvh"),
        ("capture p.csv to_p.csv", "overwrite the recording"),
        ("play-rig r.json k.csv k2.csv", "another input"),
        ("calibrate k.csv k2.csv", "another input"),
        ("capture k.csv k2.csv", "another input"),
        ("capture p.csv model.gltf", "meshes would be lost"),
        ("convert a.bvh model.gltf", "meshes would be lost"),
        ("sample model.gltf", "meshes would be lost"),
        ("retarget model.gltf hero.bvh model2.gltf", "meshes would be lost"),
        ("capture p.csv p2.csv", "another input"),
        ("retarget a.bvh hero.bvh model.gltf", "meshes would be lost"),
        ("database d.json d.json", "d.json would be lost"),
        ("view a.bvh -o hero.bvh", ".html"),
    ],
)
def test_a_slip_is_refused_and_changes_nothing(lissom, folder, command, words):
    before = contents(folder)
    done = lissom(*shlex.split(command), code=None, cwd=folder)
    assert done.returncode in (1, 2) and words in done.stderr
    assert contents(folder) == before


def test_an_earlier_result_may_be_replaced_but_not_a_character_animated_in_place(lissom, folder):
    lissom("convert", "a.bvh", "model.glb", cwd=folder)
    lissom("convert", "model.glb", "dressed.gltf", cwd=folder)
    dressed = json.loads((folder / "dressed.gltf").read_text()) | {"meshes": [{}], "asset": {"version": "2.0"}}
    (folder / "dressed.gltf").write_text(json.dumps(dressed, indent=1))
    for command in ["convert dressed.gltf new.glb", "convert a.bvh new.glb", *["retarget p.csv hero.bvh new.csv"] * 2]:
        lissom(*command.split(), cwd=folder)
    assert b"meshes" not in (folder / "new.glb").read_bytes()
    (folder / "dressed.gltf").write_text(json.dumps({key: dressed[key] for key in dressed.keys() - {"animations"}}))
    lissom("retarget", "a.bvh", "dressed.gltf", "dressed.gltf", cwd=folder)
    assert "meshes would be lost" in lissom("convert", "a.bvh", "dressed.gltf", code=2, cwd=folder).stderr


@pytest.mark.parametrize("command", ["smooth", "feet", "clean"])
def test_a_motion_that_replaces_its_input_is_the_usual_result(lissom, folder, command):
    (folder / "link.bvh").symlink_to("a.bvh")
    lissom(command, "a.bvh", "new.bvh", cwd=folder)
    lissom(command, "a.bvh", "link.bvh", cwd=folder)
    assert (folder / "a.bvh").read_bytes() == (folder / "new.bvh").read_bytes()


@pytest.mark.parametrize(
    "command",
    [
        "sample old.bvh --seconds 0.1",
        "convert a.bvh old.gltf",
        "convert p.csv old.csv",
        "clean a.bvh a.bvh --contacts c.csv",
        "feet a.bvh old.glb",
        "smooth a.bvh old.bvh --layers .",
        "retarget a.bvh hero.bvh old.bvh",
        "make-rig a.bvh old.json",
        "rig a.bvh r.json k.csv --report old.csv",
        "play-rig r.json k.csv old.bvh",
        "calibrate p.csv old.bvh --report old.json",
        "capture p.csv old.bvh",
        "database d.json --adults",
        "view a.bvh -o old.html",
    ],
)
def test_a_full_disk_changes_nothing(lissom, folder, command):
    before = contents(folder)
    full = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))  # noqa: E731
    said = lissom(*command.split(), code=1, cwd=folder, preexec_fn=full).stderr
    assert "cannot be written" in said or "no viewer" in said
    assert contents(folder) == before


def test_a_kill_in_mid_write_leaves_the_old_file(lissom, tmp_path):
    # Joints without channels make the output far longer than the input.
    joints = "JOINT b\n{\nOFFSET 1 2 3\n}\n" * 300
    head = f"HIERARCHY\nROOT a\n{{\nCHANNELS 1 Xrotation\n{joints}}}\nMOTION\nFrames: 20000\nFrame Time: 0.1\n"
    (tmp_path / "in.bvh").write_text(head + "7\n" * 20000)
    (tmp_path / "out.csv").write_text("old")

    def is_writing():
        try:
            return any(draft.stat().st_size > 0 for draft in tmp_path.glob(".lissom-*"))
        except FileNotFoundError:  # The first draft only tries the folder.
            return False

    with subprocess.Popen([lissom.program, "convert", "in.bvh", "out.csv"], cwd=tmp_path) as process:
        while process.poll() is None and not is_writing():
            time.sleep(0.001)
        process.kill()
    assert process.returncode == -signal.SIGKILL
    assert (tmp_path / "out.csv").read_text() == "old"
