"""The Flood-It solver, from an array to an array."""

from typing import Literal, NamedTuple

import numpy as np
import numpy.typing as npt

from . import _arguments, _arrays, _native

COLOURS = 10


class FloodSolution(NamedTuple):
    """The colours to play, in order, and whether it is proved that no solution is shorter."""

    moves: npt.NDArray[np.uint8]
    proved: bool


def solve_flood(
    board: npt.ArrayLike, *, start: Literal["corner", "centre"] = "corner", fast: bool = False
) -> FloodSolution:
    """The fewest moves that fill a board of Flood-It, as `biotope flood solve` finds them.

    >>> solve_flood([[0, 1], [1, 2]]).moves.tolist()
    [1, 2]

    Args:
        board: An array of up to 64 × 64, with a colour from 0 to 9 for each cell.
        start: Where the flood starts.
        fast: One narrow search, whose solution may not be the shortest. A proof takes minutes beyond about
            28 × 28 in six colours.
    """
    cells = _arrays.cells("board", board, COLOURS)
    moves, proved = _native.solve_flood(cells, _arguments.text("start", start), _arguments.flag("fast", fast))
    return FloodSolution(moves, proved)
