"""Pickles that an earlier release has written still open.

One fixture holds models, worlds and results of 554d7f5, and the other a result of version 2. Each is stored beside plain
values that were taken from it then.
"""

import pickle
from pathlib import Path
from typing import Any

import numpy as np
import pybiotope as bt
import pytest

FIXTURE = Path(__file__).parent / "fixtures" / "554d7f5.pickle"


@pytest.fixture
def stored() -> Any:
    return pickle.loads(FIXTURE.read_bytes())


def test_a_model_has_its_states_parameters_colours_and_matrix(stored: Any) -> None:
    assert len(stored["models"]) == 5
    for name, (model, expected) in stored["models"].items():
        found = {key: getattr(model, key) for key in ["states", "parameters", "colours"]}
        found["dominance"] = None if model.dominance is None else model.dominance.tolist()
        assert found == expected, name
    assert stored["models"]["five arguments"][0] == bt.Model.five_arguments()


def test_a_world_has_its_turn_cells_and_settings_and_goes_on(stored: Any) -> None:
    assert len(stored["worlds"]) == 7
    for name, (world, expected) in stored["worlds"].items():
        found = {key: getattr(world, key) for key in ["turn", "seed", "engine", "counts"]}
        found |= {"cells": world.cells.tolist(), "parameters": dict(world.parameters)}
        assert found == expected, name
        assert world.run(3).turn == expected["turn"] + 3, name
        assert world.cells.tolist() != expected["cells"], name


@pytest.mark.parametrize("name", ["model", "five arguments"])
def test_the_shards_of_a_sweep_have_their_rows_and_merge_as_before(stored: Any, name: str) -> None:
    shards, rows, summary, series = stored["shards"][name]
    merged = bt.merge(shards)
    tables = [*(shard.rows for shard in shards), merged.summary, merged.series]
    for found, expected in zip(tables, [*rows, summary, series], strict=True):
        for column, values in expected.items():
            np.testing.assert_array_equal(found[column], values, err_msg=column)


def test_a_result_of_version_2_has_its_tables_and_finds_its_crossings_and_slopes() -> None:
    result, expected = pickle.loads(FIXTURE.with_name("result-v2.pickle").read_bytes())
    found = {name: getattr(result, name) for name in ["rows", "summary", "series", "patches"]}
    found |= {"crossings": result.crossings("m_binder"), "slopes": result.slopes("m", slope=(100, 400))}
    assert found.keys() == expected.keys()
    for name, table in expected.items():
        for column, values in table.items():
            np.testing.assert_array_equal(found[name][column], values, err_msg=column)
