"""The live classes, frame by frame."""

import copy
import pickle
import subprocess
import sys

import lissom
import numpy as np
import pytest

DT = 1 / 60


def positions_of(poses):
    return lissom.Motion.from_poses(poses, rate=60).world_positions()


def test_frame_by_frame_is_the_live_form_of_a_whole_clip(noisy):
    steps = np.diff(noisy.times, prepend=0)
    for live, job in ((lissom.FootLock(noisy), lissom.clean_feet), (lissom.LiveSmoother(noisy), lissom.smooth)):
        before = noisy.world_positions()
        played = positions_of(live.update(pose, dt) for pose, dt in zip(noisy, steps, strict=True))
        np.testing.assert_allclose(played, job(noisy, live=True).world_positions(), atol=1e-9)
        np.testing.assert_array_equal(noisy.world_positions(), before)


def test_the_solvers_meet_their_targets(walk):
    solver, truth = lissom.PoseSolver(walk.skeleton), walk[:20].world_positions()
    np.testing.assert_allclose(positions_of(solver.update(frame, DT) for frame in truth), truth, atol=1e-3)
    rig = lissom.make_rig(walk)
    solver = lissom.RigSolver(rig)
    values = [solver.update(targets, DT) for targets in solver.targets(walk[:20])]
    np.testing.assert_allclose(lissom.Curves(rig, values, rate=60).play().world_positions(), truth, atol=2e-3)
    assert solver.report.status == "tracked"


def test_retargeted_bones_point_as_the_sources_do(walk, giant):
    retargeter = pickle.loads(pickle.dumps(lissom.Retargeter(walk.skeleton, giant)))
    knee, ankle = giant.index("LeftLeg"), giant.index("LeftFoot")
    ours, theirs = retargeter.update(walk[40]).world_positions(), walk[40].world_positions()
    np.testing.assert_allclose(ours[ankle] - ours[knee], 130 * (theirs[ankle] - theirs[knee]), atol=0.1)


def test_live_capture_follows_a_body(walk):
    live = lissom.LiveCapture(names=walk.skeleton.names)
    assert live.update(None, -1.0) is None
    poses = [live.update(frame, time) for frame, time in zip(walk.world_positions(), walk.times, strict=True)]
    assert poses[0] is None and None not in poses[60:]
    travel = np.linalg.norm(poses[-1].root_translation - poses[60].root_translation)
    assert travel == pytest.approx(np.linalg.norm(walk.root_translation[-1] - walk.root_translation[60]), rel=0.15)


def streams(motion):
    """Each class with the arguments of its updates."""
    positions, solver = motion.world_positions(), lissom.RigSolver(lissom.make_rig(motion))
    return [
        (lissom.FootLock(motion.skeleton, ground=0), [(pose, DT) for pose in motion]),
        (lissom.LiveSmoother(motion.skeleton, lag=0.05), [(pose, DT) for pose in motion]),
        (lissom.LiveSmoother(positions.shape[1]), [(frame, DT) for frame in positions]),
        (lissom.PoseSolver(motion.skeleton), [(frame, DT) for frame in positions]),
        (solver, [(targets, DT) for targets in solver.targets(motion)]),
        (lissom.LiveCapture(names=motion.skeleton.names), list(zip(positions, motion.times, strict=True))),
    ]


def numbers(result):
    return result.world_positions() if isinstance(result, lissom.Pose) else result


def test_a_copy_and_a_pickle_in_another_process_go_on_with_the_same_bits(noisy):
    cases, expected = [], []
    for live, inputs in streams(noisy[:50]):
        for arguments in inputs[:49]:
            live.update(*arguments)
        cases.append(pickle.dumps((live, inputs[49])))
        twin = copy.deepcopy(live)
        expected.append(numbers(live.update(*inputs[49])))
        np.testing.assert_array_equal(numbers(twin.update(*inputs[49])), expected[-1])
        live.reset()
        assert not np.array_equal(numbers(live.update(*inputs[49])), expected[-1])

    script = (
        "import pickle, sys; cases = map(pickle.loads, pickle.load(sys.stdin.buffer));"
        "pickle.dump([live.update(*arguments) for live, arguments in cases], sys.stdout.buffer)"
    )
    done = subprocess.run([sys.executable, "-c", script], input=pickle.dumps(cases), stdout=subprocess.PIPE, check=True)
    for result, wanted in zip(pickle.loads(done.stdout), expected, strict=True):
        np.testing.assert_array_equal(numbers(result), wanted)


def test_past_its_history_a_pickle_is_refused_and_not_wrong(walk):
    lock = lissom.FootLock(walk.skeleton, history=3)
    for pose in walk[:4]:
        lock.update(pose, DT)
    with pytest.raises(lissom.Error, match="history=None"):
        pickle.dumps(lock)
    lock.reset()
    assert repr(pickle.loads(pickle.dumps(lock))) == "<lissom.FootLock: 0 updates>"


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_a_pose_may_have_any_order_type_and_strides(walk, dtype):
    rotations = np.asfortranarray(walk[40].quaternions("wxyz"), dtype)
    pose = lissom.Pose(walk.skeleton, rotations, walk[40].translations, order="wxyz")
    result = lissom.Retargeter(walk, walk).update(pose)
    assert result.dtype == result.world_positions().dtype == dtype
    np.testing.assert_allclose(result.world_positions(), walk[40].world_positions(), atol=1e-4)


def test_a_reset_forgets_the_last_contacts(walk):
    lock = lissom.FootLock(walk)
    for pose in walk[:90]:
        lock.update(pose, DT)
    assert lock.contacts.any()
    lock.reset()
    assert not lock.contacts.any()


@pytest.mark.parametrize("through", [lambda pose: pose, copy.copy, copy.deepcopy])
def test_an_edit_to_a_result_reaches_the_next_object(walk, through):
    pose = lissom.LiveSmoother(walk).update(walk[0], DT)
    assert pose.root_translation[0] < 1
    pose = through(pose)
    pose.root_translation[0] = 7
    assert lissom.LiveSmoother(walk).update(pose, DT).root_translation[0] == pytest.approx(7)
