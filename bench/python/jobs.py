"""The Python side of overhead.py. calls.cpp has the same jobs."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import lissom

Call = Callable[[], object]


class Inputs:
    """What the jobs work on, from a folder that holds walk.bvh and character.bvh. It adds rig.json."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.walk, self.character = lissom.load(folder / "walk.bvh"), lissom.load(folder / "character.bvh")
        self.rig = lissom.make_rig(self.walk, folder / "rig.json")
        self.curves: lissom.Curves | None = None

    @cached_property
    def points(self) -> lissom.Points:
        return lissom.load_points(self.walk)

    def solve(self) -> lissom.Curves:
        self.curves = lissom.solve_rig(self.walk, self.rig)
        return self.curves

    def stream(self, live: Any, frames: Iterable[object]) -> Call:
        dt = float(self.walk.times[1])

        def run() -> None:
            for frame in frames:
                live.update(frame, dt)

        return run


def retargeter(given: Inputs) -> Call:
    live = lissom.Retargeter(given.walk, given.character)
    return lambda: sum(live.update(pose) is None for pose in given.walk)


def rig_solver(given: Inputs) -> Call:
    live = lissom.RigSolver(given.rig)
    return given.stream(live, live.targets(given.walk))


def live_capture(given: Inputs) -> Call:
    live, points = lissom.LiveCapture(names=given.points.names, unit="cm"), given.points
    return lambda: sum(live.update(*seen) is None for seen in zip(points.positions, points.times, strict=True))


# By the table's row: the C++ job, and a set-up that gives the call to time. A capital marks a live class.
JOBS: dict[str, tuple[str, Callable[[Inputs], Call]]] = {
    "`load`": ("load", lambda x: partial(lissom.load, x.folder / "walk.bvh")),
    "`save`": ("save", lambda x: partial(x.walk.save, x.folder / "saved.bvh")),
    "`world_positions`": ("world_positions", lambda x: x.walk.world_positions),
    "`clean_feet`": ("clean_feet", lambda x: partial(lissom.clean_feet, x.walk)),
    "`clean_feet`, float32": ("clean_feet", lambda x: partial(lissom.clean_feet, x.walk.astype("float32"))),
    "`clean_feet`, in place": ("clean_feet", lambda x: partial(lissom.clean_feet, x.walk.copy(), inplace=True)),
    "`smooth`": ("smooth", lambda x: partial(lissom.smooth, x.walk)),
    "`clean`": ("clean", lambda x: partial(lissom.clean, x.walk)),
    "`clean`, live": ("clean_live", lambda x: partial(lissom.clean, x.walk, live=True)),
    "`decompose`": ("decompose", lambda x: partial(lissom.decompose, x.walk)),
    "`metrics`": ("metrics", lambda x: partial(lissom.metrics, x.walk)),
    "`retarget`": ("retarget", lambda x: partial(lissom.retarget, x.walk, x.character)),
    "`retarget`, positions": ("fit", lambda x: partial(lissom.retarget, x.points)),
    "`make_rig`": ("make_rig", lambda x: partial(lissom.make_rig, x.walk)),
    "`solve_rig`": ("solve_rig", lambda x: x.solve),
    "`Curves.play`": ("play", lambda x: (x.curves or x.solve()).play),
    "`calibrate`": ("calibrate", lambda x: partial(lissom.calibrate, x.points)),
    "`capture`": ("capture", lambda x: partial(lissom.capture, x.points)),
    "`view`": ("view", lambda x: partial(lissom.view, x.walk)),
    "`FootLock`": ("FootLock", lambda x: x.stream(lissom.FootLock(x.walk), x.walk)),
    "`LiveSmoother`": ("LiveSmoother", lambda x: x.stream(lissom.LiveSmoother(x.walk), x.walk)),
    "`Retargeter`": ("Retargeter", retargeter),
    "`PoseSolver`": ("PoseSolver", lambda x: x.stream(lissom.PoseSolver(x.walk), x.points.positions)),
    "`RigSolver`": ("RigSolver", rig_solver),
    "`LiveCapture`": ("LiveCapture", live_capture),
}
