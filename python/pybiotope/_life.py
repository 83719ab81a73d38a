"""Life, from an array to an array."""

from typing import Literal

import numpy.typing as npt

from . import _arguments, _arrays, _native
from ._types import Cells, Whole


def run_life(
    cells: npt.ArrayLike,
    generations: Whole = 1,
    *,
    rule: str = "B3/S23",
    edge: Literal["torus", "plane", "rim", "open"] = "torus",
) -> Cells:
    """The cells of Conway's Life, or of another rule, so many generations later.

    >>> run_life([[0, 0, 0], [1, 1, 1], [0, 0, 0]], edge="plane").tolist()
    [[0, 1, 0], [0, 1, 0], [0, 1, 0]]

    Args:
        cells: An array of (height, width), with 1 or True for a live cell, and 0 for a dead one.
        generations: How many to run.
        rule: The counts of neighbours for a birth, and for survival.
        edge: Beyond a "plane" all is dead, and a "rim" keeps the outermost cells dead too. An "open" world
            grows, and its result is the least rectangle that holds every live cell.
    """
    return _native.run_life(
        _arrays.cells("cells", cells, states=2),
        str(_arguments.whole("generations", generations)),
        _arguments.text("rule", rule),
        _arguments.text("edge", edge),
    )
