from collections.abc import Callable
from typing import Any

import numpy as np
import numpy.typing as npt
import pandas as pd
import pybiotope as bt
import pytest
from support import assert_same_table, biotope

Array = npt.NDArray[Any]
CELLS = np.random.default_rng(1).integers(4, size=(6, 10))
LAYOUTS: dict[str, Callable[[Array], Any]] = {
    "C": np.ascontiguousarray,
    "Fortran": np.asfortranarray,
    "reversed": lambda cells: cells[::-1, ::-1].copy()[::-1, ::-1],
    "strided": lambda cells: cells.repeat(2, axis=0).repeat(3, axis=1)[::2, ::3],
    "unaligned": lambda cells: np.frombuffer(b"\0" + cells.tobytes(), cells.dtype, offset=1).reshape(6, 10),
    "lists": lambda cells: cells.tolist(),
    "data frame": pd.DataFrame,
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_integer_type_and_layout_is_read_rightly(layout: str) -> None:
    for dtype in ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", ">i2", ">u8"]:
        given = LAYOUTS[layout](CELLS.astype(dtype))
        world = bt.World("may-leonard", size=(10, 6))
        world.cells = given
        assert np.array_equal(world.cells, CELLS)
        assert np.array_equal(bt.World("may-leonard", start=given).cells, CELLS)


def test_a_broadcast_array_is_read_rightly() -> None:
    rows = np.broadcast_to(CELLS[0].astype(np.uint8), (6, 10))
    assert np.array_equal(bt.World("may-leonard", start=rows).cells, rows)


@pytest.mark.parametrize(
    ("value", "dtype"), [(4, "u1"), (-1, "i1"), (256, "i2"), (-255, "i8"), (2**63, "u8")]
)
def test_a_state_out_of_range_is_refused_and_never_wraps(value: int, dtype: str) -> None:
    world = bt.World("may-leonard", start=CELLS)
    cells = np.zeros((6, 10), dtype)
    cells[2, 7] = value
    with pytest.raises(ValueError, match=rf"^cells\[2, 7\] must be from 0 to 3, not {value}$"):
        world.cells = cells
    assert np.array_equal(world.cells, CELLS)


def test_an_array_starts_the_runs_that_its_file_does() -> None:
    np.save("start.npy", CELLS)
    biotope("lattice may-leonard --start start.npy --seed 1 --turns 2 --state cells.npy")
    starts: list[Array | str] = [CELLS, "start.npy"]
    for start in starts:
        assert np.array_equal(bt.World("may-leonard", start=start, seed=1).run(2).cells, np.load("cells.npy"))
    from_array, from_file = (
        bt.sweep("may-leonard", start=start, turns=2, runs=5, seed=1) for start in starts
    )
    assert_same_table(from_array.rows, from_file.rows)
