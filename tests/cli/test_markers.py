"""C3D and TRC files through `lissom convert`."""

import csv
import json
import struct

import numpy as np
import pytest

LABELS = ["Ann:LASI", "R Heel", "C7"]
POINTS = np.arange(1.0, 37.0).reshape(4, 3, 3) * [10, -20, 5]
POINTS[1, 1] = POINTS[2, 2] = POINTS[3] = np.nan


def c3d(points, labels, processor="intel", scale=-0.5, analog=0):
    order = ">" if processor == "mips" else "<"

    def words(*values):
        return struct.pack(f"{order}{len(values)}H", *(int(value) & 0xFFFF for value in values))

    def real(value):
        packed = struct.pack(f"{order}f", value * (4 if processor == "dec" else 1))
        return packed[2:] + packed[:2] if processor == "dec" else packed

    def record(group, name, body=b""):
        return struct.pack("bb", len(name), group) + name.encode() + words(len(body) + 3) + body + b"\0"

    def texts(name, items):
        return record(1, name, bytes([255, 2, 9, len(items)]) + "".join(item.ljust(9) for item in items).encode())

    frames = len(points)
    section = bytes([0, 0, 8, {"intel": 84, "dec": 85, "mips": 86}[processor]])
    section += texts("LABELS", labels[:255]) + texts("LABELS2", labels[255:]) + record(-1, "POINT")
    section += record(1, "UNITS", bytes([255, 1, 2]) + b"mm") + record(1, "LONG_FRAMES", bytes([4, 0]) + real(frames))
    header = bytes([2, 0x50]) + words(len(labels), analog, 1, min(frames, 65535), 0) + real(scale)
    header += words(10, 1) + real(50)
    data = []
    for frame in points:
        values = [v for p in frame for v in ([7, 7, 7, -1] if np.isnan(p[0]) else [*(p / max(scale, 1)), 0])]
        data += [real(value) if scale < 0 else words(value) for value in values + [9] * analog]
    return header.ljust(512, b"\0") + section.ljust(8 * 512, b"\0") + b"".join(data)


def trc(gap=""):
    rows = [
        ["PathFileType", "4", "(X/Y/Z)", "a.trc"],
        ["DataRate", "CameraRate", "NumFrames", "NumMarkers", "Units"],
        ["50.0", "50.0", "4", "3", "mm"],
        ["Frame#", "Time", *(cell for label in LABELS for cell in (label, "", ""))],
        ["", "", *(f"{axis}{n}" for n in (1, 2, 3) for axis in "XYZ")],
        [],
        *(
            [str(i + 1), f"{i / 50:.3f}", *(gap if np.isnan(v) else f"{v:.1f}" for v in p.flat)]
            for i, p in enumerate(POINTS)
        ),
    ]
    return "".join("\t".join(row) + "\n" for row in rows)


def converted(lissom, path, folder):
    lissom("convert", path, folder / "out.csv")
    with (folder / "out.csv").open(newline="") as file:
        header, *rows = csv.reader(file)
    values = np.array([[float(cell or "nan") for cell in row] for row in rows])
    return [name[:-2] for name in header[1::3]], values[:, 0], values[:, 1:].reshape(len(rows), -1, 3)


def expect_sample(lissom, path):
    labels, times, points = converted(lissom, path, path.parent)
    assert labels == LABELS
    np.testing.assert_allclose(times, [0, 0.02, 0.04, 0.06])
    np.testing.assert_allclose(points, POINTS)


@pytest.mark.parametrize("processor", ["intel", "dec", "mips"])
@pytest.mark.parametrize("scale", [-0.5, 2.5])
def test_c3d_of_every_processor_and_storage(lissom, tmp_path, processor, scale):
    (tmp_path / "a.C3D").write_bytes(c3d(POINTS, LABELS, processor, scale, analog=5))
    expect_sample(lissom, tmp_path / "a.C3D")


def test_c3d_past_255_labels_and_65535_frames(lissom, tmp_path):
    names = [f"m{i}" for i in range(300)]
    (tmp_path / "a.c3d").write_bytes(c3d(np.ones((1, 300, 3)), names))
    assert converted(lissom, tmp_path / "a.c3d", tmp_path)[0] == names
    (tmp_path / "a.c3d").write_bytes(c3d(np.ones((66000, 1, 3)), ["a"]))
    assert "66000 frames" in lissom("convert", tmp_path / "a.c3d", tmp_path / "a.csv").stdout


def test_damaged_c3d_is_read_or_refused_in_one_line(lissom, tmp_path):
    whole, path = c3d(POINTS, LABELS), tmp_path / "a.c3d"
    path.write_bytes(whole[:-60])
    assert "cut short after 2 frames" in lissom("convert", path, tmp_path / "a.csv").stderr
    for content, cause in [(b"", "not a C3D file"), (whole[:600], "cut short"), (whole[: 9 * 512], "cut short")]:
        path.write_bytes(content)
        assert cause in lissom("convert", path, tmp_path / "a.csv", code=1).stderr
    rng = np.random.default_rng(1)
    for _ in range(40):
        damaged = np.frombuffer(whole, np.uint8).copy()
        damaged[rng.choice([*range(24), *range(512, 620)], 3)] = rng.integers(0, 256, 3)
        path.write_bytes(damaged.tobytes())
        done = lissom("convert", path, tmp_path / "a.csv", code=None)
        assert done.returncode == 0 or (done.returncode == 1 and done.stderr.count("\n") == 1)


@pytest.mark.parametrize(
    "text",
    [
        trc(),
        trc("NaN"),
        trc("0.0"),
        "\ufeff" + trc().replace("\n", "\t\r\n"),
        "My trial\n" + trc().replace("\t", ","),
        trc().replace("\t", ";").replace(".0", ",0"),
    ],
)
def test_trc_as_programs_and_people_save_it(lissom, tmp_path, text):
    (tmp_path / "a.trc").write_bytes(text.encode())
    expect_sample(lissom, tmp_path / "a.trc")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("t,x\n1,2\n", "a.trc:1: is not a TRC file"),
        (trc().replace("10.0", "ten", 1), "a.trc:7: marker 'Ann:LASI': 'ten' is not a number"),
        (trc().replace("R Heel", ""), "a.trc:7: the row has 11 cells"),
        (trc().replace("R Heel", "RHeel").replace("\t", " "), "a.trc:8: the row has 8 cells"),
        (trc().replace("50.0", "0"), "a.trc:3: DataRate"),
    ],
)
def test_bad_trc_names_the_line(lissom, tmp_path, text, cause):
    (tmp_path / "a.trc").write_text(text)
    assert cause in lissom("convert", tmp_path / "a.trc", tmp_path / "a.csv", code=1).stderr


def test_markers_do_not_convert_to_a_skeleton(lissom, tmp_path):
    (tmp_path / "a.trc").write_text(trc())
    assert "lissom calibrate" in lissom("convert", tmp_path / "a.trc", tmp_path / "a.bvh", code=1).stderr


def test_real_files_read_as_other_readers_do(lissom, data, tmp_path):
    folder = data / "calibration/formats"
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        labels, times, points = converted(lissom, folder / name, tmp_path)
        assert (labels, len(times)) == (expected["labels"], expected["frames"]), name
        assert (len(times) - 1) / (times[-1] - times[0]) == pytest.approx(expected["rate"], rel=1e-4), name
        assert np.isnan(points[..., 0]).sum() == expected["gaps"], name
        for frame, markers in expected["metres"].items():
            metres = points[int(frame)] * {"m": 1, "mm": 0.001}[expected["units"]]
            np.testing.assert_allclose(metres, [m or [np.nan] * 3 for m in markers], atol=1e-5, rtol=0, err_msg=name)
