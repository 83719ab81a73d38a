"""Arguments are taken as they are meant, and a model in an older pickle means what it did then."""

import pickle

import numpy as np
import pybiotope as bt
import pytest

DUEL = bt.Model(states=["empty", "stag"], reactions=["stag + stag -> stag + empty @ 2"], size=(12, 8))


def test_cells_may_be_whole_floats_or_the_booleans_of_pillow():
    booleans = np.array([[255, 0], [0, 1]], dtype=np.uint8).view(bool)
    for start in [np.eye(2), np.eye(2, dtype=np.float16), booleans]:
        assert bt.World("contact", start=start).cells.tolist() == [[1, 0], [0, 1]]
    for value, allowed in [(0.5, "a whole number from"), (np.inf, "from")]:
        with pytest.raises(ValueError, match=rf"start\[1, 0\] must be {allowed} 0 to 1, not {value}"):
            bt.World("contact", start=[[1.0, 0.0], [value, 1.0]])


def test_an_unused_parameter_cannot_be_set_or_swept():
    model = bt.Model(states=["empty", "a"], reactions=["a -> empty @ 1"], parameters={"birth": 2}, size=8)
    world = bt.World(model)
    for call in [
        lambda: bt.World(model, parameters={"birth": 3}),
        lambda: world.parameters.update(birth=3),
        lambda: bt.sweep(model, parameters={"birth": [1, 2]}, turns=1, runs=1),
    ]:
        with pytest.raises(ValueError, match="no rate uses the parameter birth"):
            call()


def test_a_world_in_which_no_neighbours_can_react_ends():
    with pytest.raises(RuntimeError, match="no cell can change again"):
        bt.World(DUEL).run(until="extinction")
    assert bt.sweep(DUEL, until="extinction", runs=100).summary["p_extinct"].tolist() == [0]


def test_a_model_in_a_pickle_of_0_1_keeps_its_meaning_through_a_new_pickle():
    text = "states = ['Empty', 'a']\nreactions = []\nstart = { a = 0.01 }\nsize = 10"
    # As release 0.1 wrote it: a call of pybiotope._model.Model.from_toml.
    older = b"\x80\x04cpybiotope._model\nModel.from_toml\n" + pickle.dumps((text,), 2)[2:-1] + b"R."
    stored = pickle.loads(pickle.dumps(pickle.loads(older)))
    assert (stored.species, bt.World(stored).counts["a"]) == (("Empty", "a"), 100)
    fresh = pickle.loads(pickle.dumps(bt.Model.from_toml(text)))
    assert fresh.species == ("a",)
    assert bt.World(fresh, seed=1).counts["a"] < 10
