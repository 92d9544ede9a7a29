"""Takes a caller's arrays in, without a copy where their layout allows."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ._messages import Error

Shape: TypeAlias = tuple[int | None, ...]

DOUBLE = np.dtype(np.float64)


def numbers(given: ArrayLike, name: str, *shapes: Shape) -> np.ndarray:
    """float32 and float64 as they are, other numbers as float64. It must have one of the `shapes`; None is any size."""
    if type(given) is np.ndarray and given.dtype is DOUBLE and given.shape in shapes:
        return given  # The checks below would cost as much as a live update.
    array = np.asarray(given)
    if hasattr(given, "filled") and hasattr(given, "mask"):  # What a masked array hides is missing.
        array = np.where(given.mask, np.nan, array)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must be an array of real numbers, not {_kind_of(given, array)}")
    if array.dtype not in (np.float32, np.float64):
        array = array.astype(np.float64)
    if shapes and not any(_fits(array.shape, shape) for shape in shapes):
        wanted = " or ".join(str(list(shape)).replace("None", "any") for shape in shapes)
        raise Error(f"{name} must have the shape {wanted}, not {list(array.shape)}")
    return array


def _kind_of(given: object, array: np.ndarray) -> str:
    return f"one of {array.dtype}" if array.ndim else type(given).__name__


def _fits(shape: tuple[int, ...], wanted: Shape) -> bool:
    return len(shape) == len(wanted) and all(b is None or a == b for a, b in zip(shape, wanted, strict=True))


def rows(array: np.ndarray) -> np.ndarray:
    """As the library reads frames: float64, with any strides but for the last."""
    if array.dtype == np.float64 and array.flags.aligned and (array.strides[-1] == 8 or not array.size):
        return array
    return packed(array)


def packed(array: np.ndarray) -> np.ndarray:
    """A contiguous float64 copy."""
    return np.array(array, np.float64, order="C")


def optional(given: ArrayLike | None, name: str, shape: Shape) -> np.ndarray | None:
    """A contiguous float64 copy of an argument that may be left out."""
    return None if given is None else packed(numbers(given, name, shape))


def flags(given: ArrayLike | None, name: str, shape: Shape) -> np.ndarray | None:
    """The same for truth values."""
    return None if given is None else np.ascontiguousarray(numbers(given, name, shape) > 0.5)


def expect_changeable(*arrays: np.ndarray) -> None:
    if not all(array.flags.writeable for array in arrays):
        raise Error("inplace=True needs arrays that may be written")


def number_or_none(given: float | None) -> float | None:
    return None if given is None else float(given)


def float_type(dtype: Any) -> np.dtype:
    if np.dtype(dtype) not in (np.float32, np.float64):
        raise TypeError(f"dtype must be float32 or float64, not {np.dtype(dtype)}")
    return np.dtype(dtype)
