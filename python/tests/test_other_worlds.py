from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
import pybiotope as bt
import pytest
from support import biotope

GLIDER = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]


def plain_generation(cells: npt.NDArray[Any], births: list[int], edge: str) -> npt.NDArray[Any]:
    padded = np.pad(cells, 1, "wrap" if edge == "torus" else "constant").astype(int)
    neighbours = np.lib.stride_tricks.sliding_window_view(padded, (3, 3)).sum(axis=(2, 3)) - cells
    alive = np.where(cells, np.isin(neighbours, [2, 3]), np.isin(neighbours, births))
    return np.pad(alive[1:-1, 1:-1], 1) if edge == "rim" else alive


@pytest.mark.parametrize("edge", ["torus", "plane", "rim"])
@pytest.mark.parametrize(("rule", "births"), [("B3/S23", [3]), ("B36/S23", [3, 6])])
def test_life_agrees_with_numpy(edge: Any, rule: str, births: list[int]) -> None:
    start = np.pad(np.random.default_rng(1).random((70, 21)) < 0.4, (1, 3)).T
    expected = start
    for generations in range(16):
        assert np.array_equal(bt.run_life(start, generations, rule=rule, edge=edge), expected)
        expected = plain_generation(expected, births, edge)


def test_life_in_the_open_gives_the_bounding_box() -> None:
    assert bt.run_life(np.pad(GLIDER, 5), 400, edge="open").tolist() == GLIDER
    assert bt.run_life([[1]], edge="open").tolist() == [[0]]


def test_a_dead_world_keeps_its_shape() -> None:
    assert np.array_equal(bt.run_life(np.zeros((3, 5), int), 10**12), np.zeros((3, 5)))


@pytest.mark.parametrize("fast", [False, True])
@pytest.mark.parametrize("start", ["corner", "centre"])
def test_the_solver_gives_the_moves_of_the_command_line(start: Any, fast: bool) -> None:
    board = np.random.default_rng(1).integers(6, size=(11, 14))
    Path("board.txt").write_text("".join("".join(map(str, row)) + "\n" for row in board))
    row = biotope(f"flood solve board.txt --start {start} {'--fast' * fast}").split()[1]
    moves, proved = bt.solve_flood(np.asfortranarray(board), start=start, fast=fast)
    assert row == f"1,{len(moves)},{''.join(map(str, moves))},{str(proved).lower()}"


def test_a_filled_board_needs_no_move() -> None:
    solution = bt.solve_flood([[7, 7], [7, 7]])
    assert (solution.moves.tolist(), solution.proved) == ([], True)
