"""Every command on many files: the same results as one by one, past a bad file, with a truthful end."""

import json
import os
import pty
import re
import resource
import shutil
import subprocess

import pytest


@pytest.fixture
def run(lissom, tmp_path):
    """Runs lissom in a folder that holds takes/a.bvh, takes/deep/b.bvh, hero.glb and its rig.json."""

    def in_folder(*arguments, code=0):
        return lissom(*arguments, code=code, cwd=tmp_path)

    (tmp_path / "takes/deep").mkdir(parents=True)
    in_folder("sample", "takes/a.bvh", "--seconds", 1)
    in_folder("sample", "takes/deep/b.bvh", "--seconds", 0.5, "--skate", 0.3)
    in_folder("convert", "takes/a.bvh", "hero.glb")
    in_folder("make-rig", "hero.glb", "rig.json")
    return in_folder


def files_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.*"))


@pytest.mark.parametrize(
    ("command", "shared", "extension"),
    [("clean", [], "bvh"), ("retarget", ["hero.glb"], "glb"), ("retarget", [], "bvh"), ("rig", ["rig.json"], "csv")],
)
def test_a_folder_gives_what_its_files_give_alone(run, tmp_path, command, shared, extension):
    (tmp_path / "takes/bad.bvh").write_text("?")
    done = run(command, "takes", *shared, "out", "-j", 3, code=1)
    assert done.stdout.endswith("2 of 3 files done\n")
    assert done.stderr.endswith("1 of 3 files failed: takes/bad.bvh\n")
    assert files_in(tmp_path / "out") == [f"a.{extension}", f"deep/b.{extension}"]
    run(command, "takes/deep/b.bvh", *shared, f"b.{extension}")
    assert (tmp_path / f"out/deep/b.{extension}").read_bytes() == (tmp_path / f"b.{extension}").read_bytes()


def test_folders_of_tables_go_through_every_command_that_takes_one(run, tmp_path):
    run("convert", "takes", "points", "--to", "csv")
    run("smooth", "points", "smooth")
    run("retarget", "smooth/a.csv", "smooth/deep/b.csv", "fitted")
    run("calibrate", "points", "people", "--report", "reports")
    run("rig", "points", "rig.json", "curves", "--report", "errors")
    run("play-rig", "rig.json", "curves", "played", "--to", "glb")
    assert files_in(tmp_path / "fitted") == ["a.bvh", "b.bvh"]
    for folder, extension in {"people": "bvh", "reports": "json", "errors": "csv", "played": "glb"}.items():
        assert files_in(tmp_path / folder) == [f"a.{extension}", f"deep/b.{extension}"]
    assert 1.5 < json.loads((tmp_path / "reports/a.json").read_text())["height"]["value"] < 2


def test_each_files_lines_stay_together_under_its_name(run, tmp_path):
    for index in range(20):
        shutil.copy(tmp_path / "takes/a.bvh", tmp_path / f"takes/copy{index}.bvh")
    (tmp_path / "takes/notes.csv").write_text("?")
    done = run("info", "takes", "-j", 4)
    *lines, summary = done.stdout.splitlines()
    names = [line.split(": ")[0] for line in lines]
    assert summary == "22 of 22 files done" and "passed over 1 CSV" in done.stderr
    assert sum(name != before for name, before in zip(names, [""] + names, strict=False)) == 22


def test_a_folder_of_json_recordings_is_not_passed_over(run, tmp_path):
    assert "1 of 1 files failed: ./rig.json" in run("capture", ".", "out", code=1).stderr
    run("convert", "takes/a.bvh", "a.csv")
    assert "passed over 1 JSON" in run("capture", ".", "out").stderr


def test_what_all_jobs_share_is_never_worked_on_or_lost(run, tmp_path):
    shutil.copy(tmp_path / "hero.glb", tmp_path / "takes")
    assert "2 of 2" in run("retarget", "takes", "takes/hero.glb", "out").stdout
    shutil.copy(tmp_path / "takes/a.bvh", tmp_path / "takes/hero.bvh")
    assert "written over hero.glb" in run("retarget", "takes/hero.bvh", "hero.glb", ".", code=2).stderr
    assert "need a folder" in run("retarget", "takes/a.bvh", "takes/hero.bvh", "takes/a.bvh", "hero.glb", code=2).stderr
    assert (tmp_path / "hero.glb").read_bytes() == (tmp_path / "takes/hero.glb").read_bytes()
    assert len(run("rig", "takes/deep", "takes/a.bvh", "none.json", "out", code=1).stderr.splitlines()) == 1
    run("feet", "takes/deep", "out", "--contacts", "contacts.csv", code=2)


@pytest.mark.parametrize("trouble", ["closed stdout", "reader left", "few threads"])
def test_a_batch_is_finished_whatever_its_surroundings(lissom, run, tmp_path, trouble):
    def prepare():
        if trouble == "closed stdout":
            os.close(1)
        elif trouble == "reader left":
            os.dup2(os.pipe2(os.O_CLOEXEC)[1], 1)
        else:
            resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
            resource.setrlimit(resource.RLIMIT_STACK, (2**30, 2**30))

    for index in range(30):
        shutil.copy(tmp_path / "takes/a.bvh", tmp_path / f"takes/deep/{index}.bvh")
    lissom("convert", "takes", "out", "-j", 4, cwd=tmp_path, preexec_fn=prepare)
    assert {(tmp_path / f"out/deep/{index}.bvh").read_bytes() for index in range(30)} == {
        (tmp_path / "out/a.bvh").read_bytes()
    }


def test_results_that_cannot_be_printed_are_a_failure(lissom, run, tmp_path):
    full = lambda: os.dup2(os.open("/dev/full", os.O_WRONLY), 1)  # noqa: E731
    assert "stdout: cannot be written" in lissom("info", tmp_path / "takes/a.bvh", code=1, preexec_fn=full).stderr


def test_a_closed_folder_fails_alone_and_a_linked_one_is_named(lissom, run, tmp_path):
    (tmp_path / "takes/linked").symlink_to("deep")
    (tmp_path / "takes/closed").mkdir(mode=0)
    # Root reads any folder, unless it gives that right up.
    as_user = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.getuid() == 0 else []
    if subprocess.run([*as_user, "ls", tmp_path / "takes/closed"], capture_output=True).returncode != 2:
        pytest.skip("no folder can be closed here")
    done = subprocess.run([*as_user, lissom.program, "info", "takes"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1 and done.stdout.endswith("2 of 3 files done\n")
    assert "takes/closed: this folder cannot be read" in done.stderr and "takes/linked: passed over" in done.stderr


def test_a_terminal_shows_the_count_of_files(lissom, run, tmp_path):
    os.mkfifo(tmp_path / "late.bvh")
    ours, theirs = pty.openpty()
    call = [lissom.program, "convert", "late.bvh", "takes/a.bvh", "out", "-j", "1"]
    with subprocess.Popen(call, cwd=tmp_path, stdout=subprocess.DEVNULL, stderr=theirs) as process:
        with (tmp_path / "late.bvh").open("w") as pipe:
            with pytest.raises(subprocess.TimeoutExpired):  # Progress shows once the work has taken a moment.
                process.wait(0.3)
            pipe.write((tmp_path / "takes/a.bvh").read_text())
        assert process.wait() == 0
    assert b"1 of 2 files" in os.read(ours, 4096)


def test_times_name_each_stage(run):
    stages = re.findall(r"(\w+) \d+\.\d+ s", run("clean", "takes/a.bvh", "out.bvh", "--times").stderr)
    assert {"starting", "reading", "cleaning", "writing"} <= set(stages)
