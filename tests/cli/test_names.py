"""Any name of a joint or a file stays text in what lissom writes, and reads back."""

import csv
import json
import os
import re

import pytest

NAMES = [
    b"=1+1",
    b"@SUM(1)",
    b"'-2",
    b"</script><!--",
    b'say "a", b; c|d',
    b"tab\there\\",
    rb"100%BA \x41\xC3\xA9",  # It only looks like a spelling of bytes.
    "左 ногa".encode(),
    b"\x93\xaa",  # These two are Shift JIS, and no UTF-8.
    b"\x8e\xf1",
]
IN_JSON = [name.decode() for name in NAMES[:-2]] + [r"\x93\xAA", r"\x8E\xF1"]
FILE = "=танец <script> \"1\",'2'"


@pytest.fixture(scope="module")
def take(lissom, tmp_path_factory):
    """A short walk whose hips also carry a joint of each name."""
    path = tmp_path_factory.mktemp("names") / "走 る" / f"{FILE}.bvh"
    path.parent.mkdir()
    lissom("sample", path, "--seconds", 0.1)
    more = b"".join(b"JOINT " + name + b"\n{\nOFFSET 0 0 0.01\nCHANNELS 0\n}\n" for name in NAMES)
    path.write_bytes(path.read_bytes().replace(b"JOINT ", more + b"JOINT ", 1).replace(b"HeadTop", b"=HeadTop"))
    return path


def header_of(path):
    """The first row as a spreadsheet splits it. None of the file's text may be a formula."""
    with path.open(newline="", encoding="latin-1") as file:
        rows = list(csv.reader(file))
    assert not [cell for row in rows for cell in row if re.match(r"\s*[=+@]|\s*-.*[^\d.]", cell)]
    assert {len(row) for row in rows} == {len(rows[0])}
    return [cell.encode("latin-1") for cell in rows[0]]


def test_names_stay_text_in_positions(lissom, take, tmp_path):
    first, second = tmp_path / f"{FILE}.csv", tmp_path / os.fsdecode(b"\xfc\n.csv")
    lissom("convert", take, first)
    guarded = [b"'" + name for name in NAMES[:3]] + NAMES[3:]
    assert header_of(first)[4::3][: len(NAMES)] == [name + b"_x" for name in guarded]
    lissom("convert", first, second)
    assert header_of(second) == header_of(first)


def test_names_stay_apart_in_a_gltf(lissom, take, tmp_path):
    lissom("convert", take, tmp_path / "a.gltf")
    document = json.loads((tmp_path / "a.gltf").read_bytes().decode())
    assert [node["name"] for node in document["nodes"]][1:][: len(NAMES)] == IN_JSON
    assert document["animations"][0]["name"] == FILE
    lissom("convert", tmp_path / "a.gltf", tmp_path / "a.bvh")
    assert all(b"JOINT %b\n" % name in (tmp_path / "a.bvh").read_bytes() for name in NAMES)


def test_names_go_through_a_rig_and_back(lissom, take, tmp_path):
    lissom("make-rig", take, tmp_path / "r.json")
    joints = json.loads((tmp_path / "r.json").read_bytes().decode())["joints"]
    assert [joint["name"] for joint in joints][1:][: len(NAMES)] == IN_JSON
    lissom("rig", take, "r.json", "k.csv", "--report", "errors.csv", cwd=tmp_path)
    assert b"'=HeadTop.rx" in header_of(tmp_path / "k.csv")
    assert header_of(tmp_path / "errors.csv")[0] == b"joint"
    assert b"\n'=1+1," in (tmp_path / "errors.csv").read_bytes()
    lissom("play-rig", "r.json", "k.csv", "played.bvh", cwd=tmp_path)
    assert all(b"JOINT %b\n" % name in (tmp_path / "played.bvh").read_bytes() for name in NAMES)


def test_names_stay_text_in_a_database(lissom, take, tmp_path):
    lissom("database", tmp_path / "d.json", "--adults", "--poses", take)
    assert json.loads((tmp_path / "d.json").read_bytes().decode())["pose_joints"][1:][: len(NAMES)] == IN_JSON
    lissom("database", tmp_path / "d.json")


def test_names_stay_text_in_a_page(lissom, take, tmp_path):
    if "no viewer" in lissom("view", take, "-o", tmp_path / "p.html", code=None).stderr:
        pytest.skip("this build has no viewer")
    text = re.search(r'id="document">([^<]*)</script>', (tmp_path / "p.html").read_bytes().decode())[1]
    panel = json.loads(text)["panels"][0]
    assert panel["title"] == take.name
    assert [joint["name"] for joint in panel["layers"][0]["joints"]][1:][: len(NAMES)] == IN_JSON
