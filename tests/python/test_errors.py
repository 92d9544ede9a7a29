"""Bad input gets an exception that names the cause."""

import lissom
import numpy as np
import pytest


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda m: lissom.clean_feet(m, contact_sped=1), TypeError, "did you mean 'contact_speed'"),
        (lambda m: lissom.clean(m, groud=0), TypeError, "did you mean 'ground'"),
        (lambda m: lissom.FootLock(m, relase_time=1), TypeError, r"FootLock\(\) .* did you mean 'release_time'"),
        (lambda m: lissom.smooth(m, lag=0.1), TypeError, "only with live=True"),
        (lambda m: lissom.smooth(m, live=True, loop=True), TypeError, "no option 'loop' with live=True"),
        (lambda m: lissom.smooth(m, cutoff="low"), TypeError, "'cutoff' takes a number or None, not 'low'"),
        (lambda m: lissom.smooth(m, spacing="even"), TypeError, "'uniform', 'dynamic'"),
        (lambda m: lissom.smooth(m, cutoff=-1), lissom.Error, "walk.bvh: cutoff must be above 0"),
        (lambda m: lissom.clean_feet(m, root_share=2), lissom.Error, "root_share'? must be between 0 and 1"),
        (lambda m: lissom.clean_feet(m, up="w"), lissom.Error, "is not an axis"),
        (lambda m: lissom.clean_feet(m, legs=[("LeftUpLeg", "LeftLeg", "LeftFot")]), lissom.Error, "'LeftFoot'"),
        (lambda m: lissom.clean_feet(m, legs=[("LeftUpLeg", "LeftLeg")]), lissom.Error, "a leg is"),
        (lambda m: lissom.clean_feet(m, contacts=np.ones((5, 2, 2))), lissom.Error, r"shape \[180, 2, 2\]"),
        (lambda m: lissom.clean(m, "out.fbx"), lissom.Error, "FBX cannot be written"),
        (lambda m: lissom.clean(np.zeros((9, 66)), rate=20), lissom.Error, r"\[any, any, 3\], not \[9, 66\]"),
        (lambda m: lissom.clean(None), TypeError, "not NoneType"),
        (lambda m: lissom.retarget(m, m, source_roles={"tail": "Hips"}), lissom.Error, "is not a role"),
        (lambda m: lissom.capture(m, sensor="webcam"), lissom.Error, "no sensor named 'webcam'"),
        (lambda m: lissom.capture(m, unit="furlong"), lissom.Error, "unit must be m, dm"),
        (lambda m: lissom.capture(m, body=-1), TypeError, "out of range"),
        (lambda m: lissom.clean(m, plain=True), TypeError, "no published form"),
        (lambda m: lissom.solve_rig(m, lissom.make_rig(m), rules={"torso": (1,)}), lissom.Error, "lower, upper"),
        (lambda m: lissom.smooth(lissom.load_points(m), "out.bvh"), lissom.Error, r"must end in \.csv for points"),
        (lambda m: lissom.convert_rotations(np.diag([1, 1, -1]), "matrix", "xyzw"), lissom.Error, "mirror image"),
        (lambda m: lissom.Motion.from_poses([None, m[0]], rate=60), lissom.Error, "a pose is None"),
        (lambda m: lissom.Skeleton(["a", "b"], [-1, 0.5], np.zeros((2, 3))), lissom.Error, "whole numbers"),
        (lambda m: lissom.Skeleton(["a", "b"], [-1, np.nan], np.zeros((2, 3))), lissom.Error, "whole numbers"),
        (lambda m: m.skeleton.index(28), lissom.Error, "no joint 28"),
        (lambda m: lissom.load(None), TypeError, "not NoneType"),
        (lambda m: lissom.load("--rate.bvh"), FileNotFoundError, "^--rate.bvh"),
        (lambda m: lissom.load("absent.bvh"), FileNotFoundError, "absent.bvh"),
        (lambda m: lissom.load("absent.npz"), FileNotFoundError, "absent.npz"),
        (lambda m: lissom.Skeleton(["a", "b"], [1, -1], np.zeros((2, 3))), lissom.Error, "an earlier joint"),
        (lambda m: lissom.Motion(m.skeleton, m.matrices(), times=-m.times), lissom.Error, "frame 1: times"),
        (lambda m: lissom.LiveSmoother(3).update(np.zeros((4, 3)), 0.1), lissom.Error, r"\[3, 3\]"),
    ],
)
def test_a_wrong_call(walk, call, kind, message):
    with pytest.raises(kind, match=message):
        call(walk)


def test_advice_is_in_pythons_terms(walk, tmp_path):
    stick = lissom.Motion(lissom.Skeleton(["a", "b"], [-1, 0], np.eye(3)[:2]), np.zeros((5, 2, 3)), rate=30)
    with pytest.raises(lissom.Error, match="name each leg with legs="):
        lissom.clean_feet(stick)
    with pytest.raises(lissom.Error, match="name its joints with source_roles="):
        lissom.retarget(stick)
    walk.save(tmp_path / "walk.glb")
    with pytest.raises(lissom.Error, match="motion's `animations` lists"):
        lissom.load(tmp_path / "walk.glb", animation="run")


def test_a_damaged_file_is_named_with_its_line(walk_file, tmp_path):
    (tmp_path / "bad.bvh").write_text(walk_file.read_text().replace("OFFSET", "OFSET", 1))
    with pytest.raises(lissom.Error, match=r"bad\.bvh:\d+: "):
        lissom.load(tmp_path / "bad.bvh")


def test_a_numpy_file_is_never_unpickled(tmp_path):
    np.save(tmp_path / "results.npy", {"motion": np.zeros(3)})
    with pytest.raises(lissom.Error, match="plain NumPy arrays"):
        lissom.load(tmp_path / "results.npy")


@pytest.mark.filterwarnings("ignore::lissom.LissomWarning")
@pytest.mark.parametrize("frames", [0, 1, 2, 20])
@pytest.mark.parametrize("value", [None, np.nan])
def test_short_and_missing_motions_give_a_result_or_an_error(walk, frames, value):
    motion, rig = walk[:frames].copy(), lissom.make_rig(walk)
    if value is not None:
        motion.quaternions("xyzw")[:] = value
    jobs = [lissom.clean, lissom.clean_feet, lissom.smooth, lissom.retarget, lissom.capture]
    jobs += [
        lambda m: lissom.retarget(m, walk),
        lambda m: lissom.solve_rig(m, rig),
        lambda m: lissom.calibrate(m).motion,
    ]
    for job in [*jobs, lambda m: lissom.decompose(m).base, lambda m: lissom.metrics(m).contacts]:
        try:
            assert len(job(motion)) == frames
        except lissom.Error as error:
            assert frames < 20 or value is not None, error


def test_what_needs_ceres_says_so(walk):
    if lissom.HAS_CERES:
        pytest.skip("this build has Ceres")
    with pytest.raises(lissom.Error, match="whole_clip needs .* Ceres"):
        lissom.solve_rig(walk[:2], lissom.make_rig(walk), whole_clip=True)
