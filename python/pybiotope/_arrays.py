"""A user's arrays of cells, checked and in the one layout that the compiled part reads."""

from typing import Any

import numpy as np
import numpy.typing as npt

from . import _arguments
from ._types import Cells

# No world has more cells than a square with this side.
LARGEST_SQUARE = 16_384


# What the compiled part has in the place of a state, for a cell outside the map.
OUTSIDE = 255


def numbers(name: str, value: object, allowed: str, dimensions: int, kinds: str = "biuf") -> npt.NDArray[Any]:
    """An array of two `dimensions`, or of up to three, whose dtype is of one of these `kinds`."""
    try:
        array = np.asarray(value)
    except ValueError:
        raise ValueError(f"{name} must have rows of one length") from None
    if array.ndim == 0:
        raise _arguments.wrong_type(name, f"an array of {allowed}", value)
    if not 2 <= array.ndim <= dimensions or array.size == 0:
        form = "two dimensions, and neither" if dimensions == 2 else "two or three dimensions, and none"
        raise ValueError(f"{name} must have {form} empty, not the shape {array.shape}")
    if array.dtype.kind not in kinds:
        raise TypeError(f"{name} must be an array of {allowed}, not of {array.dtype}")
    if array.size > LARGEST_SQUARE**2:
        raise ValueError(
            f"{name} has the shape {array.shape}, and the limit is {LARGEST_SQUARE} × {LARGEST_SQUARE} cells"
        )
    # Pillow's True is the byte 255.
    return array.view(np.uint8) != 0 if array.dtype.kind == "b" else array


def matrix(name: str, value: object, kinds: str, allowed: str) -> npt.NDArray[Any]:
    """An array of two dimensions that has all its entries."""
    if np.ma.is_masked(value):
        raise ValueError(f"{name} has masked entries: fill them in first")
    return numbers(name, value, allowed, 2, kinds)


def cells(name: str, value: object, states: int) -> Cells:
    """An array of any type of number, order and stride, with whole entries from 0 to `states` - 1."""
    return _states(name, matrix(name, value, "biuf", "whole numbers"), states)


def _states(name: str, array: npt.NDArray[Any], states: int) -> Cells:
    are_whole = array.dtype.kind != "f" or np.array_equal(array, np.floor(array))
    if not are_whole or array.min() < 0 or array.max() >= states:
        place = np.unravel_index(np.argmin(np.isin(array, np.arange(states))), array.shape)
        allowed = f"{'' if are_whole else 'a whole number '}from 0 to {states - 1}"
        raise ValueError(f"{name}[{', '.join(map(str, place))}] must be {allowed}, not {array[place]}")
    return np.ascontiguousarray(array, dtype=np.uint8)


def _outside(value: object, array: npt.NDArray[Any], no_data: float | None) -> npt.NDArray[np.bool_] | None:
    """Which entries of `value` are masked, NaN or `no_data`, if any are. `array` has its numbers."""
    masks = [np.ma.getmaskarray(np.ma.asarray(value))] if np.ma.is_masked(value) else []
    masks += [np.isnan(array)] if array.dtype.kind == "f" else []
    masks += [] if no_data is None else [array == no_data]
    outside: npt.NDArray[np.bool_] = np.logical_or.reduce(masks)
    return outside if outside.any() else None


def lattice_cells(name: str, value: object, states: int, no_data: float | None = None) -> Cells:
    """As `cells`, for a cube too. An entry that is masked, NaN or `no_data` is outside the map."""
    array = numbers(name, value, "whole numbers", 3)
    outside = _outside(value, array, no_data)
    if outside is None:
        return _states(name, array, states)
    checked = _states(name, np.where(outside, 0, array), states)
    checked[outside] = OUTSIDE
    return checked


def raster(name: str, value: object, no_data: float | None) -> npt.NDArray[np.float64]:
    """Numbers for the cells of a lattice, with NaN for those outside the map."""
    array = numbers(name, value, "numbers", 3)
    outside = _outside(value, array, no_data)
    return np.ascontiguousarray(array if outside is None else np.where(outside, np.nan, array), np.float64)


def masked(states: Cells) -> Cells:
    """The cells of a world, as a masked array if any are outside its map."""
    return np.ma.masked_equal(states, OUTSIDE, copy=False) if states.max() == OUTSIDE else states
