"""Input past the limits, and small files that would grow huge, are refused under a cap on memory and time."""

import base64
import json
import resource
import struct

import pytest


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))


def bvh(joints="", rows=1, step=0.1):
    head = f"HIERARCHY\nROOT a\n{{\nCHANNELS 1 Xrotation\n{joints}}}\n"
    return f"{head}MOTION\nFrames: {rows}\nFrame Time: {step}\n" + "1\n" * rows


def gltf(joints, times, interpolation):
    data = struct.pack("15f", *times, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0)
    uri = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
    keys = {"bufferView": 0, "componentType": 5126, "count": 3}
    animation = {
        "samplers": [{"input": 0, "output": 1, "interpolation": interpolation}],
        "channels": [{"sampler": 0, "target": {"node": 0, "path": "rotation"}}],
    }
    return json.dumps(
        {
            "asset": {"version": "2.0"},
            "nodes": [{}] * joints,
            "skins": [{"joints": list(range(joints))}],
            "buffers": [{"byteLength": len(data), "uri": uri}],
            "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
            "accessors": [keys | {"type": "SCALAR"}, keys | {"type": "VEC4", "byteOffset": 12}],
            "animations": [animation],
        }
    )


JOINT = "JOINT b\n{\n}\n"
NESTED = "[" * 100_000 + "]" * 100_000
CASES = {
    "joints": ("info x.bvh", lambda: bvh(JOINT * 10_000), "more joints than the limit"),
    "frames": ("info x.bvh", lambda: bvh(rows=10_000_001), "more frames than the limit"),
    "channels": ("info x.bvh", lambda: bvh(JOINT * 9000, 40_000), "so few numbers"),
    "name": ("info x.bvh", lambda: bvh(f"JOINT {'n' * 10**6}\n{{\n" + "End Site\n{\n}\n" * 9000), "name is longer"),
    "line": ("info x.bvh", lambda: "x" * 17_000_000, "line is longer"),
    "step": ("clean x.bvh o.bvh", lambda: bvh(rows=2, step=1e-20), "time between frames"),
    "keys": ("info x.gltf", lambda: gltf(300, [0, 1, 40_000], "STEP"), "so few numbers"),
    "gap": ("convert x.gltf o.bvh", lambda: gltf(300, [0, 0.01, 10_000], "LINEAR"), "too long a gap"),
    "nodes": ("info x.gltf", lambda: '{"nodes":[' + "{}," * 200_000 + "{}]}", "more nodes than the limit"),
    "values": ("info x.gltf", lambda: '{"extras":[' + "0," * 10**7 + "0]}", "more values than the limit"),
    "nested glTF": ("info x.gltf", lambda: '{"extras":' + NESTED + "}", "nested deeper"),
    "nested rig": ("play-rig x.json k.csv o.bvh", lambda: '/* " */' + NESTED, "nested deeper"),
    "nested map": ("make-rig a.bvh o.json --map x.json", lambda: '// "\n' + NESTED, "nested deeper"),
    "nested database": ("database x.json", lambda: '["\\\\",' + NESTED, "nested deeper"),
    "columns": ("info x.csv", lambda: "a," * 100_001 + "b\n1,2\n", "more columns than the limit"),
    "rate": ("info x.trc", lambda: "DataRate\n1e-300\n", "time between frames"),
}


@pytest.mark.parametrize("case", CASES)
def test_input_past_a_limit_is_refused(lissom, tmp_path, case):
    command, content, words = CASES[case]
    name = next(word for word in command.split() if word.startswith("x."))
    (tmp_path / name).write_text(content())
    (tmp_path / "a.bvh").write_text(bvh())
    said = lissom(*command.split(), code=1, cwd=tmp_path, preexec_fn=capped).stderr
    assert words in said and said.count("\n") == 1


@pytest.mark.parametrize(
    ("command", "size"),
    [
        ("info x.glb", 3e9),
        ("info x.csv", 3e9),
        ("info x.c3d", 3e9),
        ("database x.json", 15e8),
        ("rig a x.json o", 15e8),
    ],
)
def test_a_file_past_its_limit_is_refused_unread(lissom, tmp_path, command, size):
    with (tmp_path / next(word for word in command.split() if word.startswith("x."))).open("wb") as file:
        file.truncate(int(size))  # It takes no room on the disk.
    assert "larger than the limit" in lissom(*command.split(), code=1, cwd=tmp_path, preexec_fn=capped).stderr


def test_a_file_that_outgrows_the_memory_is_named(lissom, tmp_path):
    with (tmp_path / "x.glb").open("wb") as file:
        file.truncate(1_500_000_000)
    for command in ["info", "x.glb"], ["convert", "x.glb", "o.bvh"]:
        assert "x.glb: there is not enough memory" in lissom(*command, code=1, cwd=tmp_path, preexec_fn=capped).stderr


def test_a_few_curves_cannot_ask_a_rig_for_a_huge_clip(lissom, tmp_path):
    channels = [{"name": f"c{index}"} for index in range(20_000)]
    rig = {"version": 1, "size": 1, "channels": channels, "nodes": [{"name": "n"}]}
    (tmp_path / "r.json").write_text(json.dumps(rig | {"joints": [{"name": "j", "node": "n"}]}))
    (tmp_path / "k.csv").write_text("t\n" + "0\n" * 19_000)
    done = lissom("play-rig", "r.json", "k.csv", "o.bvh", code=1, cwd=tmp_path, preexec_fn=capped)
    assert "so few numbers" in done.stderr


def test_a_gltf_cannot_name_one_file_without_end(lissom, tmp_path):
    with (tmp_path / "big.png").open("wb") as file:
        file.truncate(20_000_000)
    document = json.loads(gltf(1, [0, 1, 2], "LINEAR")) | {"images": [{"uri": "big.png"}] * 1000}
    (tmp_path / "x.gltf").write_text(json.dumps(document))
    assert "joints: 1" in lissom("info", tmp_path / "x.gltf", preexec_fn=capped).stdout
