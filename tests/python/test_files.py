"""Files: what an output may replace, and names in any script."""

import shutil

import lissom
import numpy as np
import pytest


@pytest.fixture
def folder(walk, walk_file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(walk_file, "walk.bvh")
    for name in ("hero.glb", "joints.csv"):
        walk.save(name)
    lissom.solve_rig(walk[:2], lissom.make_rig(walk, "rig.json"), "guide.csv")
    (tmp_path / "map.json").write_text('{"version": 1}')
    (tmp_path / "link.csv").symlink_to("joints.csv")
    return tmp_path


@pytest.mark.parametrize(
    "call",
    [
        lambda m: lissom.smooth("joints.csv", "joints.csv"),
        lambda m: lissom.clean("joints.csv", "link.csv"),
        lambda m: lissom.clean_feet("joints.csv", "./joints.csv"),
        lambda m: lissom.capture("joints.csv", "joints.csv"),
        lambda m: lissom.capture(m, "walk.bvh", character="walk.bvh"),
        lambda m: lissom.calibrate("joints.csv", "joints.csv"),
        lambda m: lissom.calibrate(m, "guide.csv", population="guide.csv"),
        lambda m: lissom.retarget("walk.bvh", m, "walk.bvh"),
        lambda m: lissom.retarget(m, "walk.bvh", "walk.bvh"),
        lambda m: lissom.solve_rig("joints.csv", "rig.json", "joints.csv"),
        lambda m: lissom.solve_rig(m, "rig.json", "guide.csv", guide="guide.csv"),
        lambda m: lissom.make_rig(m, "map.json", map="map.json"),
    ],
)
def test_an_output_never_costs_an_input(folder, walk, call):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with pytest.raises(lissom.Error, match="would be lost"):
        call(walk)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_motion_may_be_cleaned_in_its_file_and_a_gltf_may_gain_an_animation(folder, walk):
    lissom.clean_feet("walk.bvh", "walk.bvh")
    assert lissom.metrics("walk.bvh").foot_sliding < 0.01
    lissom.retarget(walk, "hero.glb", "hero.glb")
    assert len(lissom.load("hero.glb").animations) == 2


def test_an_output_that_cannot_be_written_is_refused_before_the_work(folder):
    with pytest.raises(FileNotFoundError, match="^no/curves.csv"):
        lissom.solve_rig("absent.bvh", "rig.json", "no/curves.csv")


def test_a_rate_that_a_file_overrules_is_not_dropped_in_silence(folder):
    with pytest.warns(lissom.LissomWarning, match="its own times, at 60 frames a second"):
        assert lissom.load("walk.bvh", rate=20).rate == pytest.approx(60, 1e-3)


def test_a_motions_file_serves_as_its_joints(folder, walk):
    assert lissom.calibrate("walk.bvh").height == lissom.calibrate(walk).height
    np.testing.assert_array_equal(lissom.capture("walk.bvh").translations, lissom.capture(walk).translations)


@pytest.mark.parametrize("extension", ["bvh", "glb", "csv"])
def test_names_and_paths_in_any_script_survive(tmp_path, extension):
    names = ("腰", "H\udcfcfte", "=1+1", "</script>")
    skeleton = lissom.Skeleton(names, [-1, 0, 1, 2], np.ones((4, 3)))
    path = tmp_path / f"ходьба \udcff 1.{extension}"
    lissom.save(path, lissom.Motion(skeleton, np.zeros((2, 4, 3)), rate=30))
    assert lissom.load_points(path).names[:4] == names
