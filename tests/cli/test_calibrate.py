"""`lissom calibrate` and `lissom database`."""

import csv
import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]
SCORERS = ROOT / "bench/scorers"
LIMBS = ["thigh", "shank", "upper_arm", "forearm"]
MEANS = {
    "hip_width": 173, "thigh": 403, "shank": 412, "ankle_height": 70, "foot": 263, "torso": 590, "head": 238,
    "shoulder_width": 343, "upper_arm": 281, "forearm": 259, "hand": 189,
}  # fmt: skip


def script(path, *arguments):
    return subprocess.run(
        [sys.executable, path, *map(str, arguments)], capture_output=True, text=True, check=True
    ).stdout


def write_people(path, sizes, separator=","):
    rows = [["sex", "stature", *MEANS], *(["F", "1700", *(f"{size:.4f}" for size in person)] for person in sizes)]
    path.write_text("".join(separator.join(row) + "\n" for row in rows))
    return path


@pytest.fixture(scope="module")
def people():
    rng = np.random.default_rng(1)
    return np.array(list(MEANS.values())) * rng.normal(1, 0.05, (50, 1)) * rng.normal(1, 0.02, (50, len(MEANS)))


@pytest.fixture(scope="module")
def case(tmp_path_factory, people):
    folder = tmp_path_factory.mktemp("case")
    script(
        SCORERS / "make_calibration_cases.py", write_people(folder / "people.csv", people), 4, 1, "trackers6", folder
    )
    return folder


def own_files(case):
    return ["--template", case / "template.bvh", "--sizes", case / "sizes.csv", "--sensors", case / "sensors.csv"]


def report_of(lissom, observed, folder, *options):
    lissom("calibrate", observed, folder / "me.bvh", "--report", folder / "me.json", *options)
    return json.loads((folder / "me.json").read_text())


def sizes_of(report):
    return np.array([report["sizes"][name]["value"] for name in MEANS])


def scored(lissom, case, results, *options):
    for observed in sorted((case / "observations").iterdir()):
        out = results / observed.name
        lissom("calibrate", observed, out.with_suffix(".bvh"), "--report", out.with_suffix(".json"), *options)
    return json.loads(script(SCORERS / "score_calibration.py", case, results))


def test_own_files_and_the_ready_set_up_agree_with_the_truth(lissom, case, tmp_path):
    for options in (own_files(case), []):
        score = scored(lissom, case, tmp_path, *options, "--population", case / "people.csv")
        assert score["mae_mm"] < 7
        assert score["sensors"]["mean_error_mm"] < 0.7 * score["sensors"]["nominal_error_mm"]


def test_the_motion_puts_the_sensors_where_they_were_seen(lissom, case, tmp_path):
    report = report_of(lissom, case / "observations/p000.csv", tmp_path)
    lissom("convert", tmp_path / "me.bvh", tmp_path / "me.csv")
    joints, seen = (
        np.genfromtxt(p, delimiter=",", names=True) for p in (tmp_path / "me.csv", case / "observations/p000.csv")
    )
    apart = np.linalg.norm([joints[f"LeftHand_{axis}"] - seen[f"LHand_{axis}"] for axis in "xyz"], axis=0)
    np.testing.assert_allclose(apart, np.linalg.norm(report["sensors"]["LHand"]), atol=0.004)


def test_a_template_in_centimetres_gives_a_skeleton_in_centimetres(lissom, case, tmp_path):
    def hundredfold(match):
        return "OFFSET " + " ".join(str(100 * float(word)) for word in match[1].split())

    (tmp_path / "t.bvh").write_text(re.sub(r"OFFSET (.*)", hundredfold, (case / "template.bvh").read_text()))
    for name, lengths in (("sizes.csv", [1]), ("sensors.csv", [2, 3, 4, 5])):
        header, *rows = csv.reader((case / name).read_text().splitlines())
        rows = [[str(100 * float(cell)) if i in lengths else cell for i, cell in enumerate(row)] for row in rows]
        (tmp_path / name).write_text("".join(";".join(row) + "\r\n" for row in [header, *rows]))
    observed = case / "observations/p001.csv"
    usual = report_of(lissom, observed, tmp_path, *own_files(case))
    options = [
        "--template",
        tmp_path / "t.bvh",
        "--sizes",
        tmp_path / "sizes.csv",
        "--sensors",
        tmp_path / "sensors.csv",
    ]
    np.testing.assert_allclose(sizes_of(report_of(lissom, observed, tmp_path, *options)), sizes_of(usual), atol=1e-5)
    knee = re.search(r"JOINT LeftLeg\s*{\s*OFFSET \S+ (\S+)", (tmp_path / "me.bvh").read_text())
    assert -float(knee[1]) == pytest.approx(100 * usual["sizes"]["thigh"]["value"], abs=0.3)


def test_options_reach_the_calibration(lissom, case, tmp_path):
    observed = case / "observations/p002.csv"
    usual = report_of(lissom, observed, tmp_path)
    taller = usual["height"]["value"] + 0.02
    assert report_of(lissom, observed, tmp_path, "--height", taller)["height"]["value"] == pytest.approx(
        taller, abs=0.004
    )
    taped = "hand=0.19, shoulder_width=0.35"
    assert report_of(lissom, observed, tmp_path, "--measured", taped)["sizes"]["hand"]["sd"] < 0.005
    assert len(report_of(lissom, observed, tmp_path, "--components", 3)["components"]) == 3
    assert [frame["pose"] for frame in report_of(lissom, observed, tmp_path, "--poses", "0,,2")["frames"]] == [
        0,
        None,
        2,
        None,
        None,
    ]
    assert np.abs(sizes_of(report_of(lissom, observed, tmp_path, "--ceres")) - sizes_of(usual)).max() < 0.001
    assert np.abs(sizes_of(report_of(lissom, observed, tmp_path, "--plain")) - sizes_of(usual)).max() > 0.02
    lissom("calibrate", observed, tmp_path / "rest.bvh", "--skeleton-only")
    assert "Frames: 1\n" in (tmp_path / "rest.bvh").read_text()


def test_a_failure_names_its_cause_and_keeps_the_old_files(lissom, case, tmp_path):
    observed, out = case / "observations/p000.csv", tmp_path / "me.bvh"
    out.write_text("old")
    (tmp_path / "s.csv").write_text("name,joint,x,y,z\nHead,Skull,0,0,0\n")
    (tmp_path / "o.csv").write_text("t,a_x,a_y,a_z\n0,1,2,3\n")
    for arguments, cause in [
        ([observed, out, "--unit", "mm"], "probably in metres"),
        ([observed, out, "--sensors", tmp_path / "s.csv"], "s.csv:2: the template has no joint 'Skull'"),
        ([observed, out, "--report", tmp_path / "nowhere/r.json"], "cannot be written"),
        ([observed, out, "--subject", "Bo"], "no label starts with"),
        ([tmp_path / "o.csv", out], "see --sensors"),
    ]:
        stderr = lissom("calibrate", *arguments, code=1).stderr
        assert cause in stderr and stderr.count("\n") == 1
        assert out.read_text() == "old"
    assert "would be lost" in lissom("calibrate", tmp_path / "o.csv", tmp_path / "o.csv", code=2).stderr


def test_a_database_is_built_merged_added_to_and_used(lissom, case, people, tmp_path):
    first, second, observed = tmp_path / "a.json", tmp_path / "b.json", case / "observations/p000.csv"
    lissom("database", first, write_people(tmp_path / "a.csv", people[:20]))
    lissom("database", second, write_people(tmp_path / "b.csv", people[20:] / 10, "\t"))
    lissom("database", first, second, "--poses", case / "template.bvh")
    stored = json.loads(first.read_text())
    assert (stored["version"], stored["people"]) == (1, 50)
    np.testing.assert_allclose(np.reshape(stored["covariance"], (11, 11)), np.cov(people.T / 1000), atol=1e-7)

    from_table = report_of(lissom, observed, tmp_path, "--population", case / "people.csv")
    report = report_of(lissom, observed, tmp_path, "--population", first)
    np.testing.assert_allclose(sizes_of(report), sizes_of(from_table), atol=1e-5)
    assert "51 people, 11 sizes, 5 reference poses" in lissom("database", first, tmp_path / "me.json").stdout
    np.testing.assert_allclose(
        json.loads(first.read_text())["mean"], (people.sum(0) / 1000 + sizes_of(report)) / 51, atol=1e-6
    )

    assert "would be lost" in lissom("database", tmp_path / "me.json", first, code=1).stderr
    for change, cause in [({"version": 2}, "version"), ({"mean": [1]}, "11 means"), ({"sizes": 3}, "damaged")]:
        second.write_text(json.dumps(stored | change))
        assert cause in lissom("database", second, code=1).stderr
    assert "c.csv:2" in lissom("database", first, write_people(tmp_path / "c.csv", people / 25.4), code=1).stderr


def test_the_built_in_prior_is_what_its_tool_writes(data):
    written = script(ROOT / "tools/prior/derive.py", data / "calibration/population.csv")
    assert written == (ROOT / "include/lissom/calibration/adults.hpp").read_text()


@pytest.mark.parametrize(("own_sensors", "bound"), [(True, 15), (False, 20)])
def test_real_subjects_agree_with_their_labs(lissom, data, tmp_path, own_sensors, bound):
    folder, errors = data / "calibration/subjects", []
    for row in csv.DictReader((folder / "reference.csv").read_text().splitlines()):
        trial = folder / row["file"]
        options = ["--sensors", trial.with_suffix(".sensors.csv")] if own_sensors else []
        report = report_of(lissom, trial, tmp_path, "--skeleton-only", *options)
        assert report["converged"]
        assert report["input"]["up"]["XYZ".index(row["up"])] == pytest.approx(1)
        errors += [abs(1000 * report["sizes"][limb]["value"] - float(row[limb])) for limb in LIMBS if row[limb]]
    assert np.mean(errors) < bound
