"""lissom retarget: each kind of source onto each kind of character, maps, refusals, and real capture."""

import csv
import json
import math
import struct

import numpy as np
import pytest

LIMBS = [
    (side + start, side + end)
    for side in ("Left", "Right")
    for start, end in (("Arm", "ForeArm"), ("ForeArm", "Hand"), ("UpLeg", "Leg"), ("Leg", "Foot"))
]
FRAMES = 40


def person(path, leg=0.42, unit=1.0, frames=FRAMES, rename=str, toes=True):
    """Writes a BVH of a person who stands, bends at the knees and waves."""
    order = []

    def joint(name, offset, *children):
        order.append(name)
        kind, moves = ("ROOT", "6 Xposition Yposition Zposition") if name == "Hips" else ("JOINT", "3")
        place = " ".join(str(unit * x) for x in offset)
        inside = "".join(joint(*child) for child in children) or "End Site\n{\nOFFSET 0 0 0\n}\n"
        return (
            f"{kind} {rename(name)}\n{{\nOFFSET {place}\nCHANNELS {moves} Zrotation Xrotation Yrotation\n{inside}}}\n"
        )

    def arm(side, x):
        hand = (side + "Hand", (0.26 * x, 0, 0))
        return side + "Arm", (0.18 * x, 0.3, 0), (side + "ForeArm", (0.29 * x, 0, 0), hand)

    def limb(side, x):
        foot = (side + "Foot", (0, -leg, 0), *[(side + "ToeBase", (0, -0.07, 0.14))] * toes)
        return side + "UpLeg", (0.09 * x, 0, 0), (side + "Leg", (0, -leg, 0), foot)

    trunk = ("Spine", (0, 0.2, 0), ("Neck", (0, 0.35, 0), ("Head", (0, 0.1, 0))), arm("Left", 1), arm("Right", -1))
    text = "HIERARCHY\n" + joint("Hips", (0, 0, 0), trunk, limb("Left", 1), limb("Right", -1))
    text += f"MOTION\nFrames: {frames}\nFrame Time: 0.025\n"
    for frame in range(frames):
        bend = 20 - 10 * math.cos(frame / 6)
        turns = {"LeftArm": (-bend, 0, 0), "LeftForeArm": (0, 0, -2 * bend), "RightArm": (60, bend, 0)}
        turns["RightForeArm"] = (0, 0, bend)
        for side in ("Left", "Right"):
            turns |= {side + "UpLeg": (0, -bend, 0), side + "Leg": (0, 2 * bend, 0), side + "Foot": (0, -bend, 0)}
        height = unit * (0.07 + 2 * leg * math.cos(math.radians(bend)))
        text += f"0 {height} 0 " + " ".join(str(x) for name in order for x in turns.get(name, (0, 0, 0))) + "\n"
    path.write_text(text)
    return path


def positions(lissom, path):
    table = path.with_name(path.name + ".csv")
    lissom("convert", path, table)
    with open(table, newline="") as file:
        header, *rows = csv.reader(file)
    values = np.array(rows, float)
    return {name[:-2]: values[:, i : i + 3] for i, name in enumerate(header) if name.endswith("_x")}


def limb_degrees(a, b, rename=str):
    """The largest angle between two motions' limb bones."""
    cosines = []
    for start, end in LIMBS:
        u, v = a[end] - a[start], b[rename(end)] - b[rename(start)]
        cosines.append(((u * v).sum(1) / np.linalg.norm(u, axis=1) / np.linalg.norm(v, axis=1)).min())
    return math.degrees(math.acos(min(1, *cosines)))


def converted(lissom, path, suffix):
    if suffix != path.suffix:
        lissom("convert", path, path.with_suffix(suffix))
    return path.with_suffix(suffix)


def map_file(folder, **parts):
    (folder / "map.json").write_text(json.dumps({"version": 1, **parts}))
    return folder / "map.json"


@pytest.fixture
def source(tmp_path):
    return person(tmp_path / "source.bvh")


@pytest.fixture
def dwarf(tmp_path):
    return person(tmp_path / "dwarf.bvh", leg=0.3, unit=100, frames=1)


@pytest.mark.parametrize("character", [".bvh", ".glb", None])
@pytest.mark.parametrize("kind", [".bvh", ".glb", ".csv"])
def test_every_source_goes_onto_every_character(lissom, tmp_path, source, dwarf, kind, character):
    out = tmp_path / ("out" + (character or ".bvh"))
    between = [converted(lissom, dwarf, character)] if character else []
    done = lissom("retarget", converted(lissom, source, kind), *between, out)
    assert f"{FRAMES} frames" in done.stdout
    assert ("sliding" if character else "fitted") in done.stdout
    result = positions(lissom, out)
    assert limb_degrees(positions(lissom, source), result) < 2
    shin = np.linalg.norm(result["LeftFoot"] - result["LeftLeg"], axis=1)
    assert shin == pytest.approx(30 if character else 0.42, rel=1e-3)
    assert np.ptp(result["LeftToeBase"], axis=0).max() < 0.005 * shin[0]


def test_a_character_stands_on_the_given_ground(lissom, tmp_path, source, dwarf):
    for options, height in (((), 0), (("--ground", 12), 12)):
        lissom("retarget", source, dwarf, tmp_path / "out.bvh", *options)
        assert positions(lissom, tmp_path / "out.bvh")["RightToeBase"][:, 1] == pytest.approx(height, abs=0.2)


def test_a_doubt_names_its_role_and_a_map_settles_it(lissom, tmp_path, source):
    def rename(name):
        return "j" + name.encode().hex().translate(str.maketrans("abcdef", "012345"))

    stilts, out = person(tmp_path / "stilts.bvh", frames=0, rename=rename, toes=False), tmp_path / "out.bvh"
    said = lissom("retarget", source, stilts, out, code=1).stderr
    assert all(words in said for words in ("stilts.bvh: not recognised as a humanoid", "left_thigh", "--map"))
    assert not out.exists()
    roles = map_file(tmp_path, character={"leftUpperLeg": rename("LeftUpLeg").upper()})
    lissom("retarget", source, stilts, out, "--map", roles)
    assert limb_degrees(positions(lissom, source), positions(lissom, out), rename) < 2


def test_a_map_names_the_points_of_a_table(lissom, tmp_path, source):
    table, out = converted(lissom, source, ".csv"), tmp_path / "out.bvh"
    table.write_text(table.read_text().replace("LeftLeg_", "genou_"))
    lissom("retarget", table, out, "--map", map_file(tmp_path, source={"left_shin": "genou"}))
    assert limb_degrees(positions(lissom, source), positions(lissom, out)) < 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_map_may_be_saved_as_editors_save_it(lissom, tmp_path, source, dwarf, encoding):
    text = '{\r\n// the head stays put\r\n"Version": 1,\r\n"Source": {"Left Upper Arm": "LeftArm", "head": null}}'
    (tmp_path / "map.json").write_bytes(text.encode(encoding))
    usual = lissom("retarget", source, dwarf, tmp_path / "out.bvh").stdout
    mapped = lissom("retarget", source, dwarf, tmp_path / "out.bvh", "--map", tmp_path / "map.json").stdout
    assert int(mapped.split()[1]) < int(usual.split()[1])


BAD_MAPS = {
    "line 1": '{"version": 1,}',
    "a map is an object": "[]",
    "nested deeper": "[" * 100_000 + "]" * 100_000,
    "larger than the limit": " " * 2_000_000,
    'with "version"': '{"source": {}}',
    "version 1": '{"version": 2, "bones": []}',
    "'hips' is unknown here": '{"version": 1, "hips": "Hips"}',
    "'tail' is not a role": '{"version": 1, "source": {"tail": "Hips"}}',
    "must be a name": '{"version": 1, "source": {"head": 3}}',
    "given twice": '{"version": 1, "source": {"left_shin": "LeftLeg", "leftLowerLeg": "LeftLeg"}}',
    "character: head: no joint is named 'Skull'": '{"version": 1, "character": {"head": "Skull"}}',
}


@pytest.mark.parametrize("cause", BAD_MAPS)
def test_a_bad_map_is_refused_with_its_cause(lissom, tmp_path, source, dwarf, cause):
    (tmp_path / "map.json").write_text(BAD_MAPS[cause])
    said = lissom("retarget", source, dwarf, tmp_path / "out.bvh", "--map", tmp_path / "map.json", code=1).stderr
    assert "map.json" in said and cause in said and said.count("\n") == 1


def test_files_that_cannot_play_their_part_are_refused(lissom, tmp_path, source, dwarf):
    out = tmp_path / "out.bvh"
    (tmp_path / "knight.fbx").write_bytes(b"Kaydara FBX Binary")
    assert "glTF" in lissom("retarget", source, tmp_path / "knight.fbx", out, code=1).stderr
    assert "no character" in lissom("retarget", source, converted(lissom, source, ".csv"), out, code=1).stderr
    still = person(tmp_path / "still.bvh", frames=0)
    assert "holds no motion" in lissom("retarget", still, dwarf, out, code=1).stderr
    lissom("retarget", source, code=2)
    assert not out.exists()


def test_a_forgotten_output_does_not_overwrite_the_character(lissom, tmp_path, source):
    stilts = person(tmp_path / "stilts.bvh", frames=1, toes=False)
    meshed = converted(lissom, stilts, ".gltf")
    meshed.write_text(json.dumps(json.loads(meshed.read_text()) | {"meshes": [{"primitives": []}]}))
    for character, cause in ((stilts, "looks like a character"), (meshed, "meshes would be lost")):
        before = character.read_bytes()
        assert cause in lissom("retarget", source, character, code=2).stderr
        assert character.read_bytes() == before
    for _ in range(2):
        lissom("retarget", source, tmp_path / "fitted.bvh")
    lissom("smooth", tmp_path / "fitted.bvh", tmp_path / "alike.bvh", "--detail", 0.5)
    assert "looks like a character" in lissom("retarget", source, tmp_path / "alike.bvh", code=2).stderr


def test_a_clock_that_steps_back_points_to_capture(lissom, tmp_path, source):
    rows = converted(lissom, source, ".csv").read_text().splitlines()
    (tmp_path / "log.csv").write_text("\n".join(rows + rows[1:]))
    assert "lissom capture" in lissom("retarget", tmp_path / "log.csv", tmp_path / "out.bvh", code=1).stderr


def table_row(path, name):
    with open(path, newline="") as file:
        return next(row for row in csv.DictReader(file, delimiter="\t") if row["file"] == name)


@pytest.mark.parametrize(
    ("clip", "character"),
    [
        ("cmu_02_01_walk.bvh", "platformer_x100.glb"),
        ("cmu_69_01_walk_30fps.bvh", "pixel_mixamo.vrm"),
        ("daz_10_03_kick.bvh", "mannequiny.glb"),
        ("daz_16_15_walk.bvh", "kaykit_knight.glb"),
        ("style_elated_zup_m.bvh", "female_a_pose.glb"),
        ("sfu_happy_walk.bvh", "rigify_mannequin.gltf"),
    ],
)
def test_real_capture_goes_onto_real_characters(lissom, data, tmp_path, clip, character):
    out = tmp_path / "out.glb"
    lissom("retarget", data / "motion" / clip, data / "characters" / character, out)
    lissom("convert", data / "motion" / clip, tmp_path / "source.bvh")
    facts = table_row(data / "motion/CLIPS.tsv", clip)
    bodies = []
    for path, names in (
        (tmp_path / "source.bvh", table_row(data / "motion/JOINTS.tsv", clip)),
        (out, table_row(data / "characters/JOINTS.tsv", character)),
    ):
        at = positions(lissom, path)
        body = {role: at[name][1:] for role, name in names.items() if name in at}
        bones = (body["left_shin"] - body["left_thigh"], body["left_foot"] - body["left_shin"])
        leg = sum(np.linalg.norm(bone[0]) for bone in bones)
        bodies.append({role: track / leg for role, track in body.items()})
    given, got = bodies
    if facts["up"] == "Z":
        given = {role: track[:, [0, 2, 1]] * [1, 1, -1] for role, track in given.items()}
    if character.endswith(".vrm"):
        got = {role: track * [-1, 1, -1] for role, track in got.items()}

    for start, end, limit in (("upper_arm", "forearm", 3), ("forearm", "hand", 3), ("thigh", "shin", 6)):
        u, v = (body["right_" + end] - body["right_" + start] for body in (given, got))
        assert np.degrees(np.arctan2(np.linalg.norm(np.cross(u, v), axis=1), (u * v).sum(1))).mean() < limit

    step = round(float(facts["fps"]) / 30)
    speeds = [30 * np.linalg.norm((b["left_foot"][step:] - b["left_foot"][:-step]), axis=1) for b in (given, got)]
    planted = speeds[0] < 0.12
    assert planted.sum() > 10
    assert np.median(speeds[1][planted]) < 0.04
    spans = [np.linalg.norm(np.ptp(body["hips"], axis=0)) for body in (given, got)]
    assert spans[1] == pytest.approx(spans[0], rel=0.1)

    content = out.read_bytes()
    document = json.loads(content[20 : 20 + struct.unpack_from("<I", content, 12)[0]])
    assert document["meshes"] and document["animations"][-1]["name"] == clip.removesuffix(".bvh")
