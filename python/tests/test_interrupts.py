"""Ctrl-C and Python's other threads, during calls that would not end by themselves."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import pybiotope as bt
import pytest
from support import PACKAGED_COMMAND, assert_same_table, biotope, read_csv

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")

FOR_EVER = 10**14


def interrupt(call: Callable[[], object]) -> None:
    """The signal comes from a Python thread, which can run only if the call has released the GIL."""
    timer = threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT])
    earlier_handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            call()
    finally:
        timer.cancel()
        timer.join()
        signal.signal(signal.SIGINT, earlier_handler)


@pytest.mark.parametrize(
    "settings",
    [
        {"size": 1000},
        {"size": 200, "engine": "literal"},
        {"size": 2048, "engine": "tiled"},
        {"size": 200, "engine": "batched", "run": 2},
    ],
    ids=str,
)
def test_an_interrupted_world_goes_on_as_an_unbroken_one(settings: dict[str, Any]) -> None:
    world = bt.World("lizard-spock", seed=1, **settings)
    interrupt(lambda: world.run(FOR_EVER))
    turn = world.turn
    assert turn > 0
    assert sum(world.counts.values()) == settings["size"] ** 2
    assert np.array_equal(
        world.run(1).cells, bt.World("lizard-spock", seed=1, **settings).run(turn + 1).cells
    )


def test_a_turn_that_takes_minutes_is_interrupted_too() -> None:
    world = bt.World("lizard-spock", size=100, parameters={"epsilon": 1e7}, engine="literal")
    interrupt(lambda: world.run(1))
    interrupt(lambda: world.cells)


def test_a_sweep_life_and_the_solver_are_interrupted() -> None:
    random = np.random.default_rng(1)
    interrupt(lambda: bt.sweep("cyclic", sizes=[100], turns=FOR_EVER, runs=1000))
    interrupt(lambda: bt.run_life(random.integers(2, size=(1000, 1000)), FOR_EVER, rule="B2/S"))
    interrupt(lambda: bt.solve_flood(random.integers(10, size=(64, 64))))


def test_the_command_line_finishes_an_interrupted_sweep() -> None:
    settings: dict[str, Any] = {"sizes": [32], "turns": 50, "runs": 400, "seed": 1, "engine": "exact"}
    interrupt(lambda: bt.sweep("voter", **settings, out="runs.csv", on_run=lambda *run: time.sleep(0.01)))
    assert len(read_csv("runs.csv")["run"]) < 400
    biotope("sweep --out runs.csv --resume")
    assert_same_table(bt.sweep("voter", **settings).rows, read_csv("runs.csv"))


def test_another_thread_sees_whole_turns_and_changes_nothing() -> None:
    world = bt.World("lizard-spock", size=700, seed=1)
    seen = {}
    with ThreadPoolExecutor() as pool:
        running = pool.submit(world.run, 100)
        while not running.done():
            snapshot = world.copy()
            seen[snapshot.turn] = snapshot.counts
        running.result()
    assert any(0 < turn < 100 for turn in seen)
    unwatched = bt.World("lizard-spock", size=700, seed=1)
    for turn, counts in seen.items():
        assert unwatched.run(turn - unwatched.turn).counts == counts
    assert np.array_equal(world.cells, unwatched.run(100 - unwatched.turn).cells)


def test_the_packaged_command_completes_its_files_on_ctrl_c() -> None:
    line = f"lattice cyclic --size 100 --turns {FOR_EVER} --csv - --save last.biotope".split()
    with subprocess.Popen(
        [*PACKAGED_COMMAND, *line], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as child:
        assert child.stdout is not None
        child.stdout.readline()
        child.send_signal(signal.SIGINT)
        _, messages = child.communicate()
    assert child.returncode == 130
    assert b"Traceback" not in messages
    assert bt.World.open(Path("last.biotope")).size == (100, 100)
