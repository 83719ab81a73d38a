"""Biotope's stochastic lattice models: single worlds as NumPy arrays, and sweeps of many runs as columns.

A `Model` has states and reactions, a `World` is one run of it, and `sweep` runs it many times. The same
seed, settings and engine give the same numbers here as in the `biotope` command.
"""

from ._flood import FloodSolution, solve_flood
from ._life import run_life
from ._merge import merge
from ._models import Model, models
from ._native import VERSION
from ._result import Result
from ._sweep import sweep
from ._table import Table
from ._world import Parameters, World

__all__ = [
    "FloodSolution",
    "Model",
    "Parameters",
    "Result",
    "Table",
    "World",
    "merge",
    "models",
    "run_life",
    "solve_flood",
    "sweep",
]
__version__: str = VERSION
