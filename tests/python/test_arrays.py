"""Arrays in and out: layouts, types and rotations."""

import gc

import lissom
import numpy as np
import pytest


def test_world_positions_follow_from_geometry():
    arm = lissom.Skeleton(["shoulder", "elbow", "hand"], [-1, 0, 1], [[0, 0, 0], [2, 0, 0], [1, 0, 0]])
    motion = lissom.Motion(arm, [[[0, 0, np.pi / 2], [0, 0, np.pi / 2], [0, 0, 0]]], [[5, 0, 0]])
    np.testing.assert_allclose(motion.world_positions(), [[[5, 0, 0], [5, 2, 0], [4, 2, 0]]], atol=1e-12)
    np.testing.assert_allclose(np.abs(motion[0].world_quaternions("wxyz")[2]), [0, 0, 0, 1], atol=1e-12)


def test_every_form_of_a_quarter_turn_converts_to_every_other():
    half = np.sqrt(0.5)
    matrix = [[0, -1, 0], [1, 0, 0], [0, 0, 1]]
    forms = {"xyzw": [0, 0, half, half], "wxyz": [half, 0, 0, half], "axis_angle": [0, 0, np.pi / 2], "matrix": matrix}
    for given, value in forms.items():
        for wanted, expected in forms.items():
            np.testing.assert_allclose(lissom.convert_rotations(value, given, wanted), expected, atol=1e-12)


def test_the_quaternion_order_is_never_guessed(walk):
    with pytest.raises(lissom.Error, match="order must be named"):
        lissom.Motion(walk.skeleton, walk.quaternions("xyzw"), rate=60)
    with pytest.raises(TypeError):
        walk.quaternions()


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("order", ["xyzw", "wxyz"])
def test_arrays_are_shared_and_keep_their_type(walk, dtype, order):
    rotations, root = walk.quaternions(order).astype(dtype), walk.root_translation.astype(dtype)
    motion = lissom.Motion(walk.skeleton, rotations, root, order=order, times=walk.times)
    assert motion.quaternions(order) is rotations and np.shares_memory(motion[5:9].translations, root)
    for job in (lissom.clean_feet, lissom.smooth, lissom.retarget, lambda given: lissom.decompose(given).compose()):
        result = job(motion).world_positions()
        assert result.dtype == dtype
        np.testing.assert_allclose(result, job(walk).world_positions(), atol=5e-4)
    np.testing.assert_array_equal(rotations, walk.quaternions(order).astype(dtype))


LAYOUTS = {
    "fortran": np.asfortranarray,
    "backwards": lambda a: a[::-1].copy()[::-1],
    "joints first": lambda a: a.swapaxes(0, 1).copy().swapaxes(0, 1),
    "spaced": lambda a: np.repeat(a, 2, axis=-1)[..., ::2],
    "padded": lambda a: np.concatenate([a, a], axis=-1)[..., : a.shape[-1]],
    "big-endian": lambda a: a.astype(">f8"),
    "unaligned": lambda a: np.frombuffer(bytearray(b"x" + a.tobytes()), offset=1).reshape(a.shape),
}


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_any_layout_gives_the_same(noisy, layout):
    motion = lissom.Motion(
        noisy.skeleton, layout(noisy.quaternions("wxyz")), layout(noisy.translations), order="wxyz", times=noisy.times
    )
    positions = noisy.world_positions()
    np.testing.assert_allclose(motion.world_positions(), positions, atol=1e-12)
    np.testing.assert_array_equal(lissom.smooth(layout(positions), rate=60), lissom.smooth(positions, rate=60))
    assert lissom.clean(motion, inplace=True) is motion
    np.testing.assert_allclose(motion.world_positions(), lissom.clean(noisy).world_positions(), atol=1e-6)


def test_inplace_changes_the_callers_arrays_unless_they_are_read_only(walk):
    rotations = walk.quaternions("xyzw").astype(np.float32)
    before = rotations.copy()
    motion = lissom.Motion(walk.skeleton, rotations, walk.translations, order="xyzw", rate=60)
    lissom.clean_feet(motion, inplace=True)
    assert np.abs(rotations - before).max() > 1e-3
    rotations.flags.writeable = False
    with pytest.raises(lissom.Error, match="may be written"):
        lissom.clean_feet(motion, inplace=True)


@pytest.mark.parametrize("job", [lissom.smooth, lissom.clean])
@pytest.mark.parametrize("convert", [np.ndarray.tolist, np.float16, np.int32, np.ma.masked_invalid])
def test_inplace_is_refused_where_it_could_not_reach_the_callers_array(walk, job, convert):
    with pytest.raises(TypeError, match="inplace=True changes"):
        job(convert(walk.world_positions()), rate=60, inplace=True)


def test_bare_positions_are_smoothed_in_place(noisy):
    positions = noisy.world_positions()
    wanted = lissom.smooth(positions, rate=60)
    assert not np.array_equal(positions, wanted)
    lissom.smooth(positions, rate=60, inplace=True)
    np.testing.assert_array_equal(positions, wanted)


LENDERS = {
    "given": lambda m: (
        lissom.Motion(m.skeleton, q := m.copy().quaternions("wxyz"), m.translations, order="wxyz", times=m.times),
        q,
    ),
    "whole": lambda m: (m, m.quaternions("xyzw")),
    "slice": lambda m: (m, m[20:30].quaternions("xyzw")),
    "pose": lambda m: (m, m[20].quaternions("xyzw")),
    "iterated": lambda m: (m, list(m)[20].quaternions("xyzw")),
}


@pytest.mark.parametrize("lend", LENDERS.values(), ids=LENDERS)
def test_a_quaternions_length_never_counts_even_after_an_edit(walk, walk_file, lend):
    motion, rotations = lend(lissom.load(walk_file))
    rotations *= 2
    jobs = [lambda m: m, lambda m: m.copy(), lissom.clean_feet, lambda m: lissom.retarget(m, walk)]
    for job in [*jobs, lambda m: m[20], lambda m: lissom.FootLock(walk).update(m[20], 0.1)]:
        np.testing.assert_allclose(job(motion).world_positions(), job(walk).world_positions(), atol=1e-6)
    np.testing.assert_allclose(np.linalg.norm(rotations, axis=-1), 2)


def test_a_matrix_loses_its_scale_and_zeros_are_missing():
    quarter_turn = np.array([[0, -1, 0], [1, 0, 0], [0, 0, 1]])
    turns = lissom.convert_rotations([quarter_turn * [2, 3, 0.5], np.zeros((3, 3))], "matrix", "axis_angle")
    np.testing.assert_allclose(turns, [[0, 0, np.pi / 2], [np.nan] * 3], atol=1e-12)


def test_a_result_shares_no_memory_with_its_source(walk):
    points = lissom.load_points(walk)
    for result, source in ((lissom.clean_feet(walk), walk), (points, walk), (lissom.smooth(points), points)):
        assert not np.shares_memory(result.times, source.times)


def test_smpls_unsigned_parents():
    assert lissom.Skeleton("ab", np.array([2**32 - 1, 0], np.uint32), np.zeros((2, 3))).parents == (-1, 0)


def test_the_layers_of_points_are_weighed_as_smooth_weighs_them(noisy):
    points = lissom.load_points(noisy)
    weights = {"detail": 1.5, "detail_by_joint": {"Head": 0}, "detail_by_frame": np.linspace(0, 1, len(points))}
    np.testing.assert_allclose(lissom.decompose(points).compose(**weights), lissom.smooth(points, **weights), atol=1e-6)


def test_an_array_outlives_its_motion(walk_file, walk):
    rotations = lissom.load(walk_file).quaternions("xyzw")
    gc.collect()
    lissom.smooth(walk_file)
    np.testing.assert_array_equal(rotations, walk.quaternions("xyzw"))


def test_slices(walk, tmp_path):
    positions = walk.world_positions()
    for frames in (slice(10, 50), slice(None, None, 2), slice(None, None, -1), slice(0, 0)):
        np.testing.assert_array_equal(walk[frames].world_positions(), positions[frames])
    np.testing.assert_array_equal(walk[-1].world_positions(), positions[-1])
    assert walk[::2].rate == pytest.approx(30, 1e-3) and walk[10:].times[0] == 0
    lissom.save(walk[10:50:2], tmp_path / "part.bvh")
    np.testing.assert_allclose(lissom.load(tmp_path / "part.bvh").world_positions(), positions[10:50:2], atol=1e-5)
    assert repr(walk[:2]).endswith("28 joints, 2 frames at 60 fps, float64>")
