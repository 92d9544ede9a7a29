"""The layers that smoothing is made of."""

from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._inputs import Source, as_source
from ._messages import Error
from ._motion import Motion
from ._options import expect_known, tuned_by
from ._points import Points
from ._smoothing import Weights, detail_weights, smoothing_parts


@dataclass(frozen=True, eq=False)
class Layers:
    """A motion as three layers: rotation = base * exp(controllable + residual), and translations add.

    A track is one of a pose's rotations, then translations, then scales.

    Attributes:
        base: The slow motion.
        latents: The fewer frames from which the base is interpolated.
        controllable: [frame, track, 3], the displacement that is motion.
        residual: [frame, track, 3], the displacement that is noise.
        report: As from `smooth`.
    """

    base: Motion
    latents: Motion
    controllable: np.ndarray = field(repr=False)
    residual: np.ndarray = field(repr=False)
    report: SimpleNamespace = field(repr=False)

    def compose(
        self,
        detail: float = 1,
        residual: float = 0,
        *,
        detail_by_joint: Weights | None = None,
        detail_by_frame: ArrayLike | None = None,
    ) -> Motion:
        """base + detail * controllable + residual * residual, without another fit. With both at 1 it is the input."""
        asked = smoothing_parts(self.base, {"detail": detail}, False, detail_by_joint, detail_by_frame)
        layers = (np.ascontiguousarray(layer, np.float64) for layer in (self.controllable, self.residual))
        frames = _core.compose(self.base._parts(), (*layers, float(residual)), asked)
        return self.base._with(frames, "xyzw").astype(self.base.dtype, copy=False)


@dataclass(frozen=True, eq=False)
class PointLayers:
    """Points as three layers, each [frame, point, 3], which add up to the input. They mean what those of Layers do."""

    base: np.ndarray
    controllable: np.ndarray
    residual: np.ndarray
    report: SimpleNamespace
    names: tuple[str, ...]

    def compose(
        self,
        detail: float = 1,
        residual: float = 0,
        *,
        detail_by_joint: Weights | None = None,
        detail_by_frame: ArrayLike | None = None,
    ) -> np.ndarray:
        """base + detail * controllable + residual * residual, as for Layers."""
        by_point, by_frame = detail_weights(self.names, len(self.base), detail_by_joint, detail_by_frame)
        weights = float(detail) * np.outer(1 if by_frame is None else by_frame, 1 if by_point is None else by_point)
        if not (np.isfinite(weights).all() and np.isfinite(residual)):
            raise Error("every weight must be finite")
        weighted = weights[..., np.newaxis].astype(self.base.dtype) * self.controllable
        return self.base + weighted + float(residual) * self.residual

    def __repr__(self) -> str:
        return f"<lissom.PointLayers: {self.base.shape[1]} points, {len(self.base)} frames>"


@tuned_by("SmoothOptions")
def decompose(
    source: Source,
    *,
    confidences: ArrayLike | None = None,
    rate: float | None = None,
    rest_joints: ArrayLike | None = None,
    **options: Any,
) -> Layers | Any:
    """Splits a motion into Layers, or points into PointLayers, by the method and with the arguments of `smooth`."""
    expect_known(decompose, options, "SmoothOptions")
    if "detail" in options:
        raise TypeError("decompose() leaves 'detail' to its result's compose()")
    given = as_source(source, rate, rest_joints)
    asked = smoothing_parts(given, options, confidences=confidences)
    if isinstance(given, Points):
        base, controllable, residual, figures = _core.decompose_points(given._parts(), asked)
        base, controllable, residual = (a.astype(given.dtype, copy=False) for a in (base, controllable, residual))
        return PointLayers(base, controllable, residual, SimpleNamespace(**figures), given.names)
    slow, few, controllable, residual, figures = _core.decompose(given._parts(), asked)
    base, latents = (given._with(frames, "xyzw").astype(given.dtype, copy=False) for frames in (slow, few))
    controllable, residual = (layer.astype(given.dtype, copy=False) for layer in (controllable, residual))
    return Layers(base, latents, controllable, residual, SimpleNamespace(**figures))
