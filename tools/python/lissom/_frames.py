"""What a pose and a motion have in common: local transforms, with or without an axis of frames before them."""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import Shape, numbers, rows
from ._rotations import Order, as_quaternions, convert_rotations, reordered
from ._skeleton import Skeleton

Arrays: TypeAlias = tuple[np.ndarray, ...]  # Rotations, translations and scales.


def _vectors(given: ArrayLike | None, name: str, rest: np.ndarray, rotations: np.ndarray) -> np.ndarray:
    frames = rotations.shape[:-2]
    if given is None:
        return np.tile(rest.astype(rotations.dtype), (*frames, 1, 1))
    shapes = [(*frames, *rest.shape), *([(*frames, 3)] if len(rest) == 1 else [])]
    return numbers(given, name, *shapes).reshape(shapes[0])


class Frames:
    """Local transforms. The arrays that it gives are its own where no conversion is needed, so edits to them count."""

    _skeleton: Skeleton
    _arrays: Arrays
    _order: Order
    # Whether a caller may have edited the rotations, so that the library must see to their length. Slices share it.
    _is_lent: list[bool]

    def _take(
        self,
        skeleton: Skeleton,
        rotations: ArrayLike,
        translations: ArrayLike | None,
        scales: ArrayLike | None,
        order: Order | None,
        frames: Shape,
    ) -> None:
        if not isinstance(skeleton, Skeleton):
            raise TypeError(f"skeleton must be a lissom.Skeleton, not {type(skeleton).__name__}")
        self._skeleton, self._is_lent = skeleton, [True]
        turns, self._order = as_quaternions(rotations, order, (*frames, len(skeleton)))
        self._arrays = (
            turns,
            _vectors(translations, "translations", skeleton.offsets[list(skeleton.translating)], turns),
            _vectors(scales, "scales", skeleton.rest_scales[list(skeleton.scaling)], turns),
        )

    def _parts(self) -> tuple[Any, ...]:
        """What the library takes."""
        raise NotImplementedError

    def _parts_at(self, times: np.ndarray, label: str, index: Any = ...) -> tuple[Any, ...]:
        rotations, translations, scales = (rows(array[index]) for array in self._arrays)
        body, is_w_first = self._skeleton._body, self._order == "wxyz"
        return body, rotations, is_w_first, translations, scales, times, label, self._is_lent[0]

    @property
    def skeleton(self) -> Skeleton:
        """The joints."""
        return self._skeleton

    @property
    def dtype(self) -> np.dtype:
        """float32 or float64, as the rotations were given. Results have the same."""
        return self._arrays[0].dtype

    def quaternions(self, order: Order) -> np.ndarray:
        """[..., joint, 4]: local rotations, as "xyzw" or "wxyz".

        It is no copy if that is the order in which they were given; loaded motions are "xyzw".
        """
        self._is_lent[0] |= order == self._order
        return reordered(self._arrays[0], self._order, order)

    def axis_angles(self) -> np.ndarray:
        """[..., joint, 3]: local rotations, as the axis times the angle in radians."""
        return convert_rotations(self._arrays[0], self._order, "axis_angle")

    def matrices(self) -> np.ndarray:
        """[..., joint, 3, 3]: local rotations, as matrices that act on column vectors."""
        return convert_rotations(self._arrays[0], self._order, "matrix")

    @property
    def translations(self) -> np.ndarray:
        """[..., slot, 3]: the local translations of `skeleton.translating`. Each replaces its joint's offset."""
        return self._arrays[1]

    @property
    def root_translation(self) -> np.ndarray:
        """[..., 3]: where the first joint is."""
        return self._arrays[1][..., 0, :]

    @property
    def scales(self) -> np.ndarray:
        """[..., slot, 3]: the local scales of `skeleton.scaling`."""
        return self._arrays[2]

    def world_positions(self) -> np.ndarray:
        """[..., joint, 3]: every joint's place, in the skeleton's units and axes."""
        return self._like_rotations(_core.world_positions(self._parts()))

    def world_quaternions(self, order: Order) -> np.ndarray:
        """[..., joint, 4]: every joint's rotation in the world, as "xyzw" or "wxyz"."""
        return reordered(self._like_rotations(_core.world_rotations(self._parts())), "xyzw", order)

    def roles(self) -> dict[str, int]:
        """Which joint is the "hips", the "left_foot" and so on. It fails unless this is a humanoid."""
        return _core.roles(self._parts())

    def _like_rotations(self, array: np.ndarray) -> np.ndarray:
        return (array if self._arrays[0].ndim == 3 else array[0]).astype(self.dtype, copy=False)
