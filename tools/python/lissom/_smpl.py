"""Poses of SMPL, SMPL-H and SMPL-X, as AMASS holds them. Only the joints' names and order are known here."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import numbers
from ._messages import Error
from ._motion import Motion
from ._skeleton import Skeleton

_SIDES = ("left", "right")


def _both(name: str, parent: str) -> list[tuple[str, str]]:
    return [(f"{side}_{name}", parent.format(side)) for side in _SIDES]


# (joint, parent), in each model's order.
_BODY = [
    ("pelvis", ""), *_both("hip", "pelvis"), ("spine1", "pelvis"), *_both("knee", "{}_hip"), ("spine2", "spine1"),
    *_both("ankle", "{}_knee"), ("spine3", "spine2"), *_both("foot", "{}_ankle"), ("neck", "spine3"),
    *_both("collar", "spine3"), ("head", "neck"), *_both("shoulder", "{}_collar"), *_both("elbow", "{}_shoulder"),
    *_both("wrist", "{}_elbow"),
]  # fmt: skip
_FINGERS = [
    (f"{side}_{finger}{k}", f"{side}_{finger}{k - 1}" if k > 1 else f"{side}_wrist")
    for side in _SIDES
    for finger in ("index", "middle", "pinky", "ring", "thumb")
    for k in (1, 2, 3)
]
_SMPL = _BODY + _both("hand", "{}_wrist")
_SMPL_H = _BODY + _FINGERS
_SMPL_X = _BODY + [("jaw", "head"), *_both("eye", "head")] + _FINGERS
_MODELS = {22: _BODY, 24: _SMPL, 52: _SMPL_H, 55: _SMPL_X}
_WITH_LANDMARKS = {45: _SMPL, 73: _SMPL_H, 127: _SMPL_X, 144: _SMPL_X}  # As the models' own `joints` list them.


def from_smpl(
    poses: ArrayLike,
    translation: ArrayLike | None,
    rest_joints: ArrayLike,
    *,
    rate: float | None = None,
    times: ArrayLike | None = None,
) -> Motion:
    """The motion of SMPL, SMPL-H or SMPL-X poses. Its world positions are the model's joints, in the same order.

    Args:
        poses: Axis-angles [frame, 3 * joint] or [frame, joint, 3], or matrices [frame, joint, 3, 3], for 22, 24, 52 or
            55 joints. The first is the global orientation.
        translation: [frame, 3], which moves the whole body; or None.
        rest_joints: [joint, 3], the joints of your own model with the person's shape and no pose. They decide the
            skeleton: a joint that the poses lack stays at rest, so 22 or 24 of them suit AMASS too.
        rate: Frames a second.
        times: Or each frame's time in seconds.
    """
    rest = numbers(rest_joints, "rest_joints", (None, 3), (1, None, 3)).reshape(-1, 3).astype(np.float64)
    model = (_MODELS | _WITH_LANDMARKS).get(len(rest))
    if model is None:
        raise Error(f"rest_joints must hold 22, 24, 52 or 55 joints, not {len(rest)}")
    names = [name for name, _ in model]
    parents = [names.index(parent) if parent else -1 for _, parent in model]
    offsets = rest[: len(model)] - rest[parents]
    offsets[0] = rest[0]

    given = numbers(poses, "poses", (None, None), (None, None, 3), (None, None, 3, 3))
    if given.ndim == 2 and given.shape[1] % 3 == 0:
        given = given.reshape(len(given), given.shape[1] // 3, 3)
    posed = _MODELS.get(given.shape[1]) if given.ndim > 2 else None
    if posed is None:
        raise Error(f"poses must be of 22, 24, 52 or 55 joints, but have the shape {list(np.shape(poses))}")
    rotations = np.zeros((len(given), len(model), *given.shape[2:]), given.dtype)
    if given.ndim == 4:
        rotations[:] = np.eye(3)
    shared = [joint for joint in model if joint in posed]
    rotations[:, [model.index(joint) for joint in shared]] = given[:, [posed.index(joint) for joint in shared]]

    root = None if translation is None else numbers(translation, "translation", (len(given), 3)) + rest[0]
    motion = Motion(Skeleton(names, parents, offsets), rotations, root, rate=rate, times=times)
    return motion.astype(given.dtype, copy=False)


def from_fields(fields: Mapping[str, Any], rest_joints: ArrayLike | None, rate: float | None, label: str) -> Motion:
    """The motion in an AMASS archive, or in a dict with the same keys or with the `smplx` package's."""

    def first(*keys: str) -> Any:
        return next((fields[key] for key in keys if key in fields), None)

    poses = first("poses", "pose", "full_pose", "smpl_poses")
    if poses is None:
        root, body = first("root_orient", "global_orient"), first("pose_body", "body_pose")
        if root is None or body is None:
            raise Error(f"{label}: has no 'poses', nor a root orientation and a body pose; it has {sorted(fields)}")
        body = numbers(body, "the body pose", (None, None), (None, None, 3), (None, None, 3, 3))
        if np.shape(root)[:1] != body.shape[:1]:
            raise Error(f"{label}: the root orientation and the body pose must have as many frames")
        poses = np.concatenate([np.reshape(root, (len(body), -1, *body.shape[2:])), body], axis=1)
    if rest_joints is None:
        rest_joints = first("rest_joints")
    if rest_joints is None:
        raise Error(f"{label}: SMPL poses need rest_joints, the [joint, 3] of your own model without a pose")
    if rate is None and (stated := first("mocap_framerate", "mocap_frame_rate", "fps")) is not None:
        rate = np.asarray(stated, float).item()
    motion = from_smpl(poses, first("trans", "transl", "translation", "smpl_trans"), rest_joints, rate=rate)
    motion._label = label
    return motion
