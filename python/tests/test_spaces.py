"""Cubes, networks and landscapes from Python's own objects."""

import pickle
from pathlib import Path

import igraph
import networkx
import numpy as np
import pybiotope as bt
import pytest
import scipy.sparse

WEIGHTED = bt.Model(
    states=["well", "ill"], reactions=["ill + well -> ill + ill @ weight / 4 per link", "ill -> well @ 1"]
)


def test_a_graph_gives_the_same_run_from_every_library_and_from_its_file(tmp_path):
    karate = networkx.karate_club_graph()
    networkx.write_graphml(karate, tmp_path / "karate.graphml")
    matrix = networkx.to_scipy_sparse_array(karate)
    expected = bt.World(WEIGHTED, network=karate, seed=1).run(2)
    assert (expected.size, len(expected.links)) == ((34, 1), 78)
    others = [
        igraph.Graph.from_networkx(karate),
        matrix,
        scipy.sparse.tril(matrix),
        tmp_path / "karate.graphml",
    ]
    for network in others:
        np.testing.assert_array_equal(
            bt.World(WEIGHTED, network=network, seed=1).run(2).cells, expected.cells
        )
    unweighted = bt.World(WEIGHTED, network=expected.links, seed=1).run(2)
    np.testing.assert_array_equal(unweighted.links, expected.links)
    assert unweighted.cells.tolist() != expected.cells.tolist()


def test_nodes_keep_their_names_and_take_a_plain_list_of_states():
    with pytest.warns(UserWarning, match="left out 1 link that was listed before"):
        world = bt.World("voter", network=[("b", "a"), ("a", "c"), ("a", "b")], start=[0, 1, 1])
    assert (world.nodes, world.cells.tolist(), world.measure("interface")) == (
        ["b", "a", "c"],
        [[0, 1, 1]],
        0.5,
    )
    world.cells = [1, 1, 1]
    assert world.measure("interface") == 0
    assert bt.World("voter", 4).nodes is None


@pytest.mark.parametrize(
    ("network", "cause"),
    [
        (networkx.DiGraph([(0, 1)]), "directed"),
        (scipy.sparse.csr_array([[0, 1, 0], [0, 0, 1], [1, 0, 0]]), "symmetric"),
        (np.ones((3, 3)), "two nodes in each row"),
        ([(0, -1)], "not -1"),
        (networkx.Graph([(1, "1")]), "unlike all others"),
    ],
)
def test_a_graph_that_could_be_misread_is_refused(network, cause):
    with pytest.raises(ValueError, match=cause):
        bt.World("voter", network=network)


def test_a_cubes_array_has_its_depth_first():
    start = np.zeros((4, 3, 2), dtype=int)
    start[3, 0, 1] = 1
    world = bt.World("contact", start=start)
    assert world.size == (2, 3, 4)
    np.testing.assert_array_equal(world.cells, start)
    assert bt.sweep("contact", sizes=[(2, 3, 4)], turns=1, runs=2).rows["zdim"].tolist() == [4, 4]


def test_a_map_gives_rates_and_its_gaps_are_outside():
    decay = bt.Model(states=["empty", "a"], reactions=["a -> empty @ k"], parameters={"k": 1}, start={"a": 1})
    maps = {"k": [[0, 50, 0], [50, np.nan, -1]]}
    world = bt.World(decay, maps=maps, no_data=-1).run(1)
    assert world.cells.tolist() == [[1, 0, 1], [0, None, None]]
    assert bt.World(decay, start=world.cells).counts == {"empty": 2, "a": 2}
    seen = []
    result = bt.sweep(
        decay, maps=maps, no_data=-1, turns=1, runs=3, on_run=lambda _, cells: seen.append(cells)
    )
    assert result.summary["a_mean"].tolist() == [0.5]
    assert [cells.tolist() for cells in seen] == [world.cells.tolist()] * 3


def test_an_array_may_hold_a_models_class_codes():
    cover = bt.Model(states=["field", "wood"], reactions=[], codes={"field": 81, "wood": [41, 42]})
    assert bt.World(cover, start=[[81, 42], [41, 0]], no_data=0).cells.tolist() == [[0, 1], [1, None]]
    with pytest.raises(ValueError, match=r"11 \(1 cell\)"):
        bt.World(cover, start=[[81, 11], [41, 41]])


def test_a_sweep_draws_its_networks_by_a_parameter():
    result = bt.sweep("network-sir", parameters={"k": [2, 12]}, until="extinction", runs=16, seed=1)
    low, high = result.summary["recovered_mean"]
    assert low < 0.1 and high > 0.8


def test_pickled_worlds_of_each_space_open_whole():
    """The fixture has each world beside its cells and its links as plain lists."""
    stored = pickle.loads((Path(__file__).parent / "fixtures" / "spaces.pickle").read_bytes())
    assert len(stored) == 3
    for world, cells, links in stored:
        assert (world.cells.tolist(), None if links is None else world.links.tolist()) == (cells, links)
        assert world.run(1).turn == 3
        assert world._repr_png_().startswith(b"\x89PNG")
