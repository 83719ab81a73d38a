import copy
import io
import math
import pickle
from pathlib import Path
from typing import Any

import matplotlib.colors
import matplotlib.image
import numpy as np
import pybiotope as bt
import pytest
from support import EXAMPLES, assert_same_table, biotope, read_csv

FIVE = bt.Model.five_arguments()
WEAKEST = EXAMPLES / "weakest.csv"
EXPONENTS = {"swap": 0.5, "repr": -0.25, "selc": 0.1}

# A world's arguments, and the same as a command line.
RUNS: dict[str, tuple[dict[str, Any], str]] = {
    "exact": (
        {"model": "may-leonard", "size": (40, 30), "parameters": {"M": 1e-3}},
        "lattice may-leonard --size 40x30 --set M=1e-3",
    ),
    "literal": (
        {"model": "kerr", "size": 20, "engine": "literal"},
        "lattice kerr --size 20 --engine literal",
    ),
    "tiled": (
        {"model": "lizard-spock", "size": (272, 256), "engine": "tiled"},
        "lattice lizard-spock --size 272x256 --engine tiled",
    ),
    "batched": (
        {"model": "contact", "size": (20, 10), "engine": "batched", "run": 300},
        "lattice contact --size 20x10 --engine batched --run 300",
    ),
    "ring": (
        {"model": "cyclic", "size": (99, 1), "start": "stripes", "edge": "wall"},
        "lattice cyclic --size 99x1 --start stripes --edge wall",
    ),
    "events": ({"model": "zgb", "size": 20}, "lattice zgb --size 20"),
    "surroundings": ({"model": "public-goods", "size": 20}, "lattice public-goods --size 20"),
    "synchronous": ({"model": "forest-fire", "size": 20}, "lattice forest-fire --size 20"),
    "five exact": ({"model": FIVE, "size": (40, 30), "parameters": EXPONENTS}, "40 30 0.5 -0.25 0.1"),
    "five literal": ({"model": FIVE, "size": 20, "engine": "literal"}, "20 20 0 0 0 --engine literal"),
    "five tiled": ({"model": FIVE, "size": 256, "engine": "tiled"}, "256 256 0 0 0 --engine tiled"),
    "five batched": (
        {"model": FIVE, "size": 20, "parameters": {"mobility": 1e-3}, "engine": "batched", "run": 7},
        "20 20 --mobility 1e-3 --engine batched --run 7",
    ),
    "dominance": (
        {"model": bt.Model.five_arguments(dominance=WEAKEST), "size": 30, "neighbourhood": "moore"},
        f"30 30 0 0 0 --dominance '{WEAKEST}' --neighbourhood moore",
    ),
    "cycle": (
        {"model": bt.Model.five_arguments(species=5), "size": 30, "start": "sectors"},
        "30 30 0 0 0 --species 5 --start sectors",
    ),
}
each_run = pytest.mark.parametrize("name", RUNS)


def world_of(name: str) -> bt.World:
    return bt.World(**RUNS[name][0], seed=5)


@each_run
def test_a_seed_gives_the_numbers_of_the_command_line(name: str) -> None:
    biotope(f"{RUNS[name][1]} --seed 5 --turns 12 --every 4 --csv counts.csv --state cells.npy")
    world = world_of(name)
    rows = [{"turn": world.run(turns).turn, **world.counts} for turns in [0, 4, 4, 4]]
    assert_same_table({key: np.array([row[key] for row in rows]) for key in rows[0]}, read_csv("counts.csv"))
    assert np.array_equal(world.cells, np.load("cells.npy"))
    assert not np.array_equal(world.cells, bt.World(**RUNS[name][0], seed=6).run(12).cells)


@each_run
def test_checkpoints_go_to_the_command_line_and_back(name: str) -> None:
    world = world_of(name).run(3)
    world.save(Path("ours.biotope"))
    biotope("resume ours.biotope --turns 4 --save theirs.biotope")
    resumed = bt.World.open("theirs.biotope")
    assert (resumed.turn, resumed.seed, resumed.engine) == (7, 5, world.engine)
    assert resumed.model == world.model
    assert np.array_equal(resumed.run(2).cells, world.run(6).cells)


@each_run
def test_copies_and_pickles_go_on_alike_and_apart(name: str) -> None:
    world = world_of(name).run(3)
    twins = [world.copy(), copy.copy(world), copy.deepcopy(world), pickle.loads(pickle.dumps(world))]
    expected = world.run(5).cells
    for twin in twins:
        assert twin.turn == 3
        assert np.array_equal(twin.run(5).cells, expected)


@each_run
def test_cells_that_are_set_are_counted_and_run_on(name: str) -> None:
    world = world_of(name).run(2)
    cells = np.random.default_rng(1).integers(len(world.model.states), size=world.cells.shape)
    world.cells = cells
    assert np.array_equal(world.cells, cells)
    assert list(world.counts.values()) == np.bincount(cells.ravel()).tolist()
    twin = pickle.loads(pickle.dumps(world))
    assert np.array_equal(twin.run(3).cells, world.run(3).cells)
    assert list(world.counts.values()) == np.bincount(world.cells.ravel()).tolist()


def test_a_drawn_seed_repeats_the_run() -> None:
    world = bt.World("voter", size=20).run(5)
    assert np.array_equal(bt.World("voter", size=20, seed=world.seed).run(5).cells, world.cells)


def test_until_stops_at_the_turn_of_the_command_line() -> None:
    world = bt.World("cyclic", size=6, seed=2)
    for event in ("extinction", "fixation"):
        last_row = biotope(f"lattice cyclic --size 6 --seed 2 --until {event} --csv -").split()[-1]
        world.run(until=event)
        assert last_row == ",".join(map(str, [world.turn, *world.counts.values()]))
    assert world.fixation == world.turn == list(world.extinctions.values())[1]
    assert world.run(10, until="fixation").turn == world.fixation
    assert world.run(10).turn == world.fixation + 10


def test_turns_limit_until() -> None:
    world = bt.World("cyclic", size=64, seed=1).run(5, until="extinction")
    assert (world.turn, world.extinctions, world.fixation) == (5, {}, None)


def test_an_event_that_cannot_come_is_an_error() -> None:
    frozen = bt.World(bt.Model(states=["empty", "a"], reactions=["empty -> a @ 1"]), size=8, seed=1)
    with pytest.raises(RuntimeError, match="will never come"):
        frozen.run(until="extinction")
    assert frozen.counts == {"empty": 0, "a": 64}
    assert frozen.run(10**12, until="extinction").turn > 10**12


def test_setting_cells_ends_and_undoes_extinctions() -> None:
    world = bt.World("contact", size=16, parameters={"lambda": 3}, seed=1).run(2)
    world.cells = np.zeros((16, 16), int)
    assert world.extinctions == {"infected": 2}
    world.run(1e9)
    world.cells = np.eye(16, dtype=bool)
    assert world.extinctions == {}
    assert world.run(20).counts["infected"] > 100


def test_the_cells_cannot_be_changed_in_place() -> None:
    world = bt.World("voter", size=4)
    with pytest.raises(ValueError, match="read-only"):
        world.cells[0, 0] = 1


def test_a_changed_parameter_holds_from_the_next_turn_and_in_a_pickle() -> None:
    world = bt.World("contact", size=32, parameters={"lambda": 4}, seed=1).run(20)
    before = copy.copy(world.parameters)
    unchanged = world.copy()
    world.parameters["lambda"] = 0
    twin = pickle.loads(pickle.dumps(world))
    assert before == {"lambda": 4}
    assert world.parameters == twin.parameters == {"lambda": 0}
    assert world.run(30).extinctions == twin.run(30).extinctions != {}
    assert unchanged.run(30).counts["infected"] > 500


def test_a_refused_update_changes_no_parameter() -> None:
    world = bt.World("may-leonard", size=8)
    with pytest.raises(ValueError, match="sigma"):
        world.parameters = {"mu": 2, "sigma": -1}
    assert world.parameters == world.model.parameters


def test_the_five_arguments_take_exponents_or_a_mobility() -> None:
    world = bt.World(FIVE, size=100)
    world.parameters["selc"] = 0.5
    world.parameters.update(swap=-1)
    assert world.parameters == {"swap": -1, "repr": 0, "selc": 0.5}
    world.parameters["mobility"] = 1e-4
    assert list(world.parameters.values()) == pytest.approx(np.log10([1.5, 0.75, 0.75]))


def test_measures_are_those_of_the_command_line() -> None:
    names: list[Any] = ["interface", "correlation_length", "wavelength", "clusters", "largest_cluster"]
    files = "--csv run.csv --correlation c.csv --spectrum s.csv"
    biotope(f"lattice cyclic --size 48x32 --seed 1 --turns 9 --measure {' '.join(names)} {files}")
    world = bt.World("cyclic", size=(48, 32), seed=1).run(9)
    for name in names:
        assert world.measure(name) == pytest.approx(read_csv("run.csv")[name][-1], abs=1e-4)
    for found, expected in [(world.correlation(), read_csv("c.csv")), (world.spectrum(), read_csv("s.csv"))]:
        assert list(found) == list(expected)
        for column in found:
            assert found[column] == pytest.approx(expected[column], abs=1e-8)
    world.cells = np.zeros((32, 48), int)
    assert math.isnan(world.measure("wavelength"))


def test_the_tiled_engine_runs_only_by_name_and_refuses_a_spectrum() -> None:
    assert bt.World(FIVE, 1024).engine == "exact"
    with pytest.raises(ValueError, match="tiled engine"):
        world_of("tiled").spectrum()
    with pytest.raises(ValueError, match="tiled engine"):
        world_of("tiled").measure("wavelength")


def test_a_notebook_gets_the_cells_in_their_colours() -> None:
    world = world_of("exact").run(5)
    picture = matplotlib.image.imread(io.BytesIO(world._repr_png_()))
    colours = matplotlib.colors.to_rgba_array(world.model.colours)
    assert picture.shape[:2] == (360, 480)
    assert picture[::12, ::12, :3] == pytest.approx(colours[world.cells][..., :3], abs=1e-6)
    assert f"rock {world.counts['rock']}<" in world._repr_html_()
    assert repr(world) == "<World: may-leonard, 40 × 30, exact engine, seed 5, turn 5>"


def test_a_large_world_is_shrunk_for_a_notebook() -> None:
    picture = matplotlib.image.imread(io.BytesIO(bt.World("voter", size=(2000, 1000))._repr_png_()))
    assert picture.shape[:2] == (240, 480)


def test_a_checkpoint_replaces_no_rows_of_a_sweep() -> None:
    rows = bt.sweep("voter", sizes=[4], turns=1, runs=2, out="runs.csv").rows
    with pytest.raises(OSError, match="it holds a sweep's rows"):
        bt.World("voter", size=4).save("runs.csv")
    assert_same_table(rows, read_csv("runs.csv"))


def test_a_model_whose_rates_see_their_surroundings_has_its_species_and_measures():
    model = bt.Model(
        states=["empty", "young", "old"],
        reactions=["births: empty -> young @ crowd", "young -> old @ 1", "old -> empty @ 2"],
        define={"crowd": "0.01 * n(tree)"},
        species={"tree": ["young", "old"]},
        measures={"age": "share(old) / share(tree)"},
    )
    assert (model.species, model.measures) == (("tree",), ("age", "births"))
    world = bt.World(model, 30, seed=1).run(1)
    assert world.measure("age") == pytest.approx((world.cells == 2).sum() / (world.cells > 0).sum())
    assert world.measure("births") > 0
    assert world.run(1000, until="extinction").extinctions == {"tree": world.turn}
    assert math.isnan(world.measure("age"))


def test_threads_change_no_large_world():
    alone, shared = (bt.World("cyclic", 1100, seed=1).run(2, threads=threads) for threads in [1, 3])
    assert np.array_equal(alone.cells, shared.cells)
    with pytest.raises(ValueError, match="threads"):
        alone.run(1, threads=0)


def test_a_synchronous_model_is_life():
    life = bt.Model(
        states=["empty", "alive"],
        update="synchronous",
        neighbourhood="moore",
        reactions=["empty -> alive @ n(alive) == 3", "alive -> empty @ abs(n(alive) - 2.5) > 1"],
    )
    soup = np.random.default_rng(1).integers(2, size=(20, 30))
    assert np.array_equal(bt.World(life, start=soup).run(25).cells, bt.run_life(soup, 25, edge="torus"))


def test_a_run_that_meets_a_negative_rate_raises_and_goes_on_once_it_is_mended():
    model = bt.Model(states=["empty", "a"], reactions=["a -> empty @ n(a) - k"], parameters={"k": 0.5})
    world = bt.World(model, 20, seed=1)
    with pytest.raises(ValueError, match="line"):
        world.run(10)
    world.parameters["k"] = -1
    assert world.run(50).counts["a"] == 0
