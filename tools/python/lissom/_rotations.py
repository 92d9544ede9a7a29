"""The ways to write a rotation."""

from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import numbers
from ._messages import Error

Order: TypeAlias = Literal["xyzw", "wxyz"]
Form: TypeAlias = Literal["xyzw", "wxyz", "axis_angle", "matrix"]

# In the order of the C++ RotationForm.
_SHAPES: dict[str, tuple[int, ...]] = {"xyzw": (4,), "wxyz": (4,), "axis_angle": (3,), "matrix": (3, 3)}


def convert_rotations(rotations: ArrayLike, given: Form, wanted: Form) -> np.ndarray:
    """Writes an array of rotations in another form.

    The forms are "xyzw" and "wxyz" (quaternions), "axis_angle" (the axis times the angle in radians) and "matrix"
    (3 x 3, acting on column vectors). Leading axes and float32 are kept. Quaternions come out at unit length, a
    matrix loses its scale, and a mirror image is an error. All zeros, as a quaternion or a matrix, give NaN.
    """
    for form in (given, wanted):
        if form not in _SHAPES:
            raise Error(f"{form!r} is not a form of rotation: {', '.join(map(repr, _SHAPES))}")
    array = numbers(rotations, "rotations")
    last = _SHAPES[given]
    if array.shape[-len(last) :] != last:
        raise Error(f"rotations as {given!r} must end in the shape {list(last)}, but have {list(array.shape)}")
    result = np.empty(array.shape[: -len(last)] + _SHAPES[wanted])
    forms = list(_SHAPES)
    _core.convert_rotations(np.require(array, np.float64, ["C", "A"]), forms.index(given), result, forms.index(wanted))
    return result.astype(array.dtype, copy=False)


def named_order(order: object) -> Order:
    if order == "xyzw":
        return "xyzw"
    if order == "wxyz":
        return "wxyz"
    raise Error(f'the quaternion order must be named: order="xyzw" or order="wxyz", not {order!r}')


def as_quaternions(given: ArrayLike, order: Order | None, leading: tuple[int | None, ...]) -> tuple[np.ndarray, Order]:
    """Quaternions and their order, from any form. Quaternions are not copied."""
    array = numbers(given, "rotations", (*leading, 4), (*leading, 3), (*leading, 3, 3))
    if array.shape[-1] == 3:
        return convert_rotations(array, "matrix" if array.ndim > len(leading) + 1 else "axis_angle", "xyzw"), "xyzw"
    return array, named_order(order)


def unit_quaternions(given: ArrayLike, order: Order | None, leading: tuple[int | None, ...]) -> np.ndarray:
    """A contiguous float64 copy as "xyzw", from any form."""
    array, order = as_quaternions(given, order, leading)
    return convert_rotations(array.astype(np.float64, copy=False), order, "xyzw")


def reordered(quaternions: np.ndarray, given: Order, wanted: Order) -> np.ndarray:
    """The same array if the orders agree."""
    if named_order(wanted) == given:
        return quaternions
    return np.roll(quaternions, 1 if wanted == "wxyz" else -1, axis=-1)
