"""A wrong argument raises ValueError or TypeError, in Python's names."""

import inspect
import itertools
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pybiotope as bt
import pytest
from support import biotope

FIVE = bt.Model.five_arguments()


def world(model: Any = "contact", **keywords: Any) -> bt.World:
    return bt.World(model, **{"size": (4, 3), **keywords})


def sweep(model: Any = "contact", **keywords: Any) -> bt.Result:
    return bt.sweep(model, **{"sizes": [4], "turns": 2, "runs": 2, **keywords})


def model(**keywords: Any) -> bt.Model:
    return bt.Model(**{"states": ["empty", "a"], "reactions": ["a -> empty @ 1"], **keywords})


WRONG_VALUES: dict[str, Callable[[], object]] = {
    "did you mean 'contact'?": lambda: world("contac"),
    "use Model.from_toml": lambda: world("states = []\nreactions = []"),
    "size must be (width, height) with sides from 2 to 16384": lambda: world(size=(-3, 5)),
    "seed must be a whole number from 0 to 18446744073709551615": lambda: world(seed=2**64),
    "engine must be auto, exact, events, tiled, batched or literal, not 'fast'": lambda: world(engine="fast"),
    "run replays a sweep's row: give seed and engine too": lambda: world(run=3),
    "start must have the shape (height, width) = (3, 4), not (4, 3)": lambda: world(
        start=np.eye(4, 3, dtype=int)
    ),
    "start must have rows of one length": lambda: world(start=[[0, 1], [1]]),
    "needs 2 cells or more inside its map": lambda: world(start=np.ma.masked_all((3, 4), dtype=int)),
    "the limit is 16384 × 16384 cells": lambda: world(start=np.broadcast_to(0, (10**6, 10**6))),
    "in parameters, there is no parameter 'lamda'": lambda: world(parameters={"lamda": 1}),
    "parameters['lambda'] must be a finite number, not nan": lambda: world(parameters={"lambda": np.nan}),
    "parameters['swap'] must be a number from -1 to 1": lambda: world(FIVE, parameters={"swap": 2}),
    "mobility cannot be used with swap": lambda: world(FIVE, parameters={"mobility": 1e-3, "swap": 0}),
    "turns must be a whole number from 0 to": lambda: world().run(-1),
    "write [(8, 8)] for one size, or [8, 8] for two squares": lambda: sweep(sizes=(8, 8)),
    "sizes must have at most 100000 items": lambda: sweep(sizes=itertools.count()),
    "in turns, in 'X', there is no parameter": lambda: sweep(turns="X"),
    "runs must be a whole number from 1 to": lambda: sweep(runs=0),
    "a sweep of a model needs turns": lambda: sweep(turns=None),
    "shard needs seed": lambda: sweep(shard=(1, 2)),
    "shard must be (I, N), with I from 1 to N": lambda: sweep(shard=(0, 2), seed=1),
    "threads must be a whole number from 1 to 1024": lambda: sweep(threads=0),
    "resume=True needs out": lambda: sweep(resume=True),
    "save_every must be a number of seconds above 0": lambda: sweep(out="runs.csv", save_every=-1),
    "parameters['lambda'] must have at least one value": lambda: sweep(parameters={"lambda": []}),
    "cells to hand over": lambda: sweep(sizes=[4096], runs=512, engine="batched", on_run=print),
    "in reactions[1]: there is no state 'emty'": lambda: model(reactions=["swap @ 1", "a -> emty @ 1"]),
    "in colours: the colour of a must be": lambda: model(colours={"a": "red"}),
    "line 2: ": lambda: bt.Model.from_toml("states = []\nreactions = ["),
    "dominance must be square": lambda: bt.Model.five_arguments(dominance=np.zeros((2, 3))),
    "in dominance, the probability must be": lambda: bt.Model.five_arguments(dominance=[[0, 2], [0, 0]]),
    "generations must be a whole number from 0": lambda: bt.run_life([[1]], -1),
    "the outermost cells must be dead": lambda: bt.run_life(np.ones((3, 3), int), edge="rim"),
    "board[0, 1] must be from 0 to 9, not 10": lambda: bt.solve_flood([[0, 10]]),
}
WRONG_TYPES: dict[str, Callable[[], object]] = {
    "model must be a Model, the name of a built-in one, or a path, not int 3": lambda: world(3),
    "size must be (width, height) or the side of a square, not str '4x4'": lambda: world(size="4x4"),
    "seed must be a whole number, not bool True": lambda: world(seed=True),
    "seed must be a whole number, not float 1e+18": lambda: world(seed=1e18),
    "start must be an array of whole numbers, not of complex128": lambda: world(start=np.eye(3, 4) * 1j),
    "run needs turns, until, or both": lambda: world().run(),
    "turns must be a whole number, not float 2.5": lambda: world().run(2.5),
    "parameters['lambda'] must be a number, a list of numbers": lambda: sweep(parameters={"lambda": "1,2"}),
    "give the model and all its settings, or none": lambda: bt.sweep(out="runs.csv", resume=True, turns=5),
    "states must be a list of strings, not set": lambda: model(states={"empty", "a"}),
    "a model from a name or a file takes no size": lambda: bt.Model("contact", size=3),
}


@pytest.mark.parametrize("words", WRONG_VALUES)
def test_a_wrong_value_is_named(words: str) -> None:
    with pytest.raises(ValueError, match=re.escape(words)):
        WRONG_VALUES[words]()


@pytest.mark.parametrize("words", WRONG_TYPES)
def test_a_wrong_type_is_named(words: str) -> None:
    with pytest.raises(TypeError, match=re.escape(words)):
        WRONG_TYPES[words]()


ODD_VALUES: list[object] = [
    *(None, True, -1, 0, 2**64, 10**5000, 0.5, 1e300, np.nan, 1j, np.int8(-1), np.array(3)),
    *("", "-", "x", "\0", "\ud800", "{}", "log:0", "1:0:1", b"x", Path("x"), object()),
    *([], [[]], [None], ["x"], [0, 0], [(2**32, 2**32)], [[0, 1], [0, 0]], np.zeros((0, 3), int), {1, 2}),
    *({}, {1: 2}, {"lambda": None}, {"lambda": -1}, {"lambda": 1e308}, {"swap": 1e308}, {"mobility": 0}),
]
# A function with the arguments of a quick call, and the function whose keywords it takes.
CALLS: dict[str, tuple[Callable[..., object], Callable[..., object]]] = {
    "World": (world, bt.World),
    "World of the five arguments": (lambda **odd: world(**{"model": FIVE, **odd}), bt.World),
    "run": (lambda **odd: world().run(**{"turns": 1, **odd}), world().run),
    "measure": (world().measure, world().measure),
    "cells": (lambda cells: setattr(world(), "cells", cells), lambda cells: None),
    "parameters": (lambda values: world().parameters.update(values), lambda values: None),
    "exponents": (lambda values: setattr(world(FIVE), "parameters", values), lambda values: None),
    "save": (world().save, world().save),
    "open": (bt.World.open, bt.World.open),
    "sweep": (sweep, bt.sweep),
    "sweep of the five arguments": (lambda **odd: sweep(**{"model": FIVE, **odd}), bt.sweep),
    "merge": (lambda **odd: bt.merge(**{"parts": [sweep()], **odd}), bt.merge),
    "Model": (model, bt.Model),
    "from_toml": (bt.Model.from_toml, bt.Model.from_toml),
    "five_arguments": (bt.Model.five_arguments, bt.Model.five_arguments),
    "run_life": (lambda **odd: bt.run_life(**{"cells": [[1]], **odd}), bt.run_life),
    "solve_flood": (lambda **odd: bt.solve_flood(**{"board": [[1]], **odd}), bt.solve_flood),
}


@pytest.mark.filterwarnings("ignore:the runs have not settled")
@pytest.mark.parametrize("name", CALLS)
def test_no_odd_argument_gives_a_panic_or_speaks_of_a_flag(name: str) -> None:
    call, signature_of = CALLS[name]
    messages = []
    for keyword, value in itertools.product(inspect.signature(signature_of).parameters, ODD_VALUES):
        try:
            call(**{keyword: value})
        except (ValueError, TypeError, OSError) as error:
            messages.append(str(error))
    assert len(messages) > len(ODD_VALUES) / 2
    assert [message for message in messages if re.search("--[a-z]", message)] == []


def test_a_missing_file_is_not_found() -> None:
    calls: list[Callable[[str], object]] = [bt.Model, bt.World.open, bt.merge]
    for call in calls:
        with pytest.raises(FileNotFoundError, match="nothing.here"):
            call("nothing.here")


def test_a_checkpoint_of_life_is_no_world() -> None:
    biotope("life -s pulsar -ws 50x23 -g 2 --no-log --headless --save life.biotope")
    with pytest.raises(ValueError, match="checkpoint of a lattice model"):
        bt.World.open("life.biotope")


def test_a_damaged_pickle_is_refused() -> None:
    unpickle, (checkpoint,) = world().__reduce__()
    for place in range(0, len(checkpoint), 7):
        flipped = checkpoint[:place] + bytes([checkpoint[place] ^ 1]) + checkpoint[place + 1 :]
        for damaged in [checkpoint[:place], flipped]:
            with pytest.raises(ValueError, match="cannot read this world"):
                unpickle(damaged)
