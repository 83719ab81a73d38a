"""Times pybiotope beside the command line, which its argument names, and beside Viridicle if that is there.

Contestants take turns, and each ratio is the median of the rounds' own ratios.
"""

import importlib.util
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from functools import partial

import numpy as np
import pybiotope as bt

ROUNDS = 11
FOR_EVER = 10**14


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def hold(*contestants: Callable[[], object]) -> list[list[float]]:
    """Each one's seconds in each round."""
    rounds = [[seconds(work) for work in contestants] for _ in range(ROUNDS)]
    return [list(times) for times in zip(*rounds, strict=True)]


def ratio(times: list[float], baseline: list[float]) -> float:
    return statistics.median(ours / theirs for ours, theirs in zip(times, baseline, strict=True))


def command(*words: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(words, cwd=folder, check=True, capture_output=True)


def sweeps(program: str) -> None:
    print("  a sweep's seconds by the command, in Python, and their ratio")
    for model, side, turns, runs, threads in [
        ("lizard-spock", 100, 500, 1024, 1),
        ("contact", 64, 500, 4096, 2),
        ("contact", 8, 5, 500_000, 2),
    ]:
        line = f"sweep --model {model} --size {side} --turns {turns} --runs {runs} --threads {threads}"
        files = "--seed 1 --out runs.csv --summary summary.csv"
        theirs, ours = hold(
            partial(command, program, *line.split(), *files.split()),
            partial(bt.sweep, model, sizes=[side], turns=turns, runs=runs, threads=threads, seed=1),
        )
        medians = f"{statistics.median(theirs):6.3f} {statistics.median(ours):6.3f}"
        print(f"  {medians} {ratio(ours, theirs):6.3f}  {line}")
    native, packaged = hold(
        partial(command, program, "--version"),
        partial(command, sys.executable, "-m", "pybiotope", "--version"),
    )
    print(f"  the packaged command starts in {statistics.median(packaged):.3f} s,", end=" ")
    print(f"and the program in {statistics.median(native):.3f} s")


def cells() -> None:
    for world in [
        bt.World("may-leonard", size=1000, seed=1),
        bt.World("lizard-spock", size=1000, seed=1),
        bt.World(bt.Model.five_arguments(), size=1000, seed=1),
        bt.World("lizard-spock", size=1008, seed=1, engine="tiled"),
    ]:
        world.run(1)
        times = [seconds(partial(getattr, world, "cells")) for _ in range(101)]
        print(f"  {statistics.median(times) * 1000:.2f} ms to read the cells of {world}")


def delay_of_ctrl_c(call: Callable[[], object], after: float) -> float:
    timer = threading.Timer(after, os.kill, [os.getpid(), signal.SIGINT])
    began = time.perf_counter()
    timer.start()
    try:
        call()
    except KeyboardInterrupt:
        return time.perf_counter() - began - after
    timer.cancel()
    raise RuntimeError("the call ended before its signal")


def interrupts() -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    random = np.random.default_rng(1)
    calls: dict[str, Callable[[], object]] = {
        "run, 16384²": partial(bt.World("lizard-spock", size=16384).run, FOR_EVER),
        "sweep, 1024², batched": partial(
            bt.sweep, "lizard-spock", sizes=[1024], turns=FOR_EVER, runs=512, engine="batched", progress=False
        ),
        "run_life, 4096²": partial(bt.run_life, random.random((4096, 4096)) < 0.5, FOR_EVER, rule="B2/S"),
        "solve_flood, 64²": partial(bt.solve_flood, random.integers(10, size=(64, 64))),
    }
    for name, call in calls.items():
        worst = max(delay_of_ctrl_c(call, after) for after in [0.1, 0.37, 0.71, 1.13, 2.0])
        print(f"  {worst * 1000:3.0f} ms from Ctrl-C to KeyboardInterrupt, the worst of five: {name}")


def beside_viridicle() -> None:
    """The mean share of empty cells in lizard-spock at turn 500. Viridicle gets fewer runs, being slower."""
    import viridicle  # type: ignore[import-not-found]
    from viridicle_peer import rules

    side, turns, our_runs, their_runs = 100, 500, 1024, 4
    our_shares: list[float] = []
    their_shares: list[float] = []

    def with_biotope() -> None:
        seed = len(our_shares)
        result = bt.sweep("lizard-spock", sizes=[side], turns=turns, runs=our_runs, threads=1, seed=seed)
        our_shares.append(result.summary["empty_mean"][0])

    def with_viridicle() -> None:
        for _ in range(their_runs):
            world = viridicle.LatticeGeography((side, side), rules(5, 1, [1, 3]), len(their_shares) + 1)
            world.run(float(turns), return_counts=False)
            their_shares.append(float(np.mean(world.sites == 0)))

    ours, theirs = hold(with_biotope, with_viridicle)
    print(f"  lizard-spock, {side}², {turns} turns, one core: ms a run, and the share of empty cells")
    for name, times, runs, shares in [
        ("pybiotope", ours, our_runs, our_shares),
        ("Viridicle", theirs, their_runs, their_shares),
    ]:
        error = statistics.stdev(shares) / len(shares) ** 0.5
        share = f"{statistics.mean(shares):.4f} ± {error:.4f}"
        print(f"  {statistics.median(times) / runs * 1000:7.2f}  {share}  {name}, {runs * ROUNDS} runs")
    print(f"  pybiotope is {ratio(theirs, ours) * our_runs / their_runs:.0f} times as fast")


def main() -> None:
    print(f"\nThe Python package; medians of {ROUNDS} rounds")
    sweeps(sys.argv[1])
    cells()
    if importlib.util.find_spec("viridicle") is not None:
        beside_viridicle()
    if sys.platform != "win32":
        interrupts()


if __name__ == "__main__":
    main()
