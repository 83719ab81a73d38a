"""The compiled part, whose source is in ../src."""

from collections.abc import Callable
from typing import TypedDict, final, type_check_only

import numpy as np
import numpy.typing as npt
from typing_extensions import Self

from ._types import Cells, Columns, Engine, Event, Texts

__all__ = [
    "VERSION",
    "Findings",
    "Model",
    "World",
    "after_fork_in_child",
    "after_fork_in_parent",
    "before_fork",
    "built_in_names",
    "columns",
    "command",
    "merge",
    "plan",
    "run_life",
    "solve_flood",
    "sweep",
    "sweep_shard",
]

VERSION: str

@final
class Model:
    @staticmethod
    def open(name_or_path: str) -> Model: ...
    @staticmethod
    def parse(text: str, keywords: list[str] | None) -> Model: ...
    @staticmethod
    def stored_by_0_1(text: str) -> Model: ...
    @staticmethod
    def of_cycle(species: str) -> Model: ...
    @staticmethod
    def of_dominance(names: list[str] | None, matrix: npt.NDArray[np.float64]) -> Model: ...
    @staticmethod
    def of_dominance_file(path: str) -> Model: ...
    def check_parameter(self, name: str) -> None: ...
    def has_codes(self) -> bool: ...
    def states_of(self, array: bytes) -> Cells: ...
    def built_in_name(self) -> str | None: ...
    def text(self) -> str: ...
    def about(self) -> str: ...
    def states(self) -> list[str]: ...
    def species(self) -> list[str]: ...
    def measures(self) -> list[str]: ...
    def parameters(self) -> list[tuple[str, float]]: ...
    def colours(self) -> list[str]: ...
    def dominance(self) -> list[list[float]] | None: ...

@type_check_only
class Graph(TypedDict):
    nodes: int
    names: list[str] | None
    links: npt.NDArray[np.uint32]
    weights: npt.NDArray[np.float64]
    positions: list[list[float]]

@type_check_only
class Arrays(TypedDict):
    start: Cells | None
    network: Graph | None
    maps: list[tuple[str, npt.NDArray[np.float64]]]

@type_check_only
class Constants(TypedDict):
    size: list[int]
    longest_side: float
    has_outside: bool
    dropped: str | None
    engine: Engine
    seed: int

@type_check_only
class Measured(TypedDict):
    value: float | None
    correlation: list[float]
    spectrum: list[float]

@final
class World:
    def __new__(
        cls, model: Model, texts: Texts, parameters: list[tuple[str, float]], arrays: Arrays
    ) -> Self: ...
    @staticmethod
    def open(path: str) -> World: ...
    @staticmethod
    def of_checkpoint(checkpoint: bytes) -> World: ...
    def save(self, path: str) -> None: ...
    def checkpoint(self) -> bytes: ...
    def copy(self) -> World: ...
    def run(
        self, turns: str | None, until: str | None, threads: str | None, every: str | None, measures: Texts
    ) -> Columns | None: ...
    def turn(self) -> int: ...
    def model(self) -> Model: ...
    def constants(self) -> Constants: ...
    def identity(self) -> str: ...
    def values(self) -> list[float]: ...
    def set_parameters(self, parameters: list[tuple[str, float]]) -> None: ...
    def counts(self) -> list[int]: ...
    def extinctions(self) -> list[tuple[str, int]]: ...
    def turn_of(self, event: Event) -> int | None: ...
    def cells(self) -> Cells: ...
    def nodes(self) -> list[str] | None: ...
    def links(self) -> npt.NDArray[np.uint32] | None: ...
    def set_cells(self, cells: Cells) -> None: ...
    def measure(self, name: str | None, correlation: bool, spectrum: bool) -> Measured: ...
    def patches(self) -> list[tuple[int, int, int]]: ...
    def picture(self, pixels: int) -> bytes: ...

@type_check_only
class Experiment(TypedDict):
    model: Model | None
    texts: Texts
    correlation: bool
    spectrum: bool
    patches: bool
    series: bool

@type_check_only
class Execution(TypedDict):
    threads: str | None
    out: str | None
    resume: bool
    save_every: float | None
    on_progress: Callable[[float, str], object] | None
    on_run: Callable[[bytes, Cells], object] | None

@type_check_only
class Tables(TypedDict):
    rows: bytes
    summary: bytes
    series: bytes
    correlation: bytes
    spectrum: bytes
    patches: bytes

@type_check_only
class Swept(TypedDict):
    tables: Tables
    settings: bytes
    sums: bytes
    resumed_runs: int
    failed_save: str | None
    dropped: str | None
    drift: str | None

@type_check_only
class Planned(TypedDict):
    settings: bytes
    batches: int
    dropped: str | None

@type_check_only
class Merged(TypedDict):
    tables: Tables
    faults: list[str]
    cut_files: list[str]
    settings: bytes | None
    sums: bytes
    drift: str | None

@type_check_only
class AnalysisArgs(TypedDict):
    texts: Texts
    crossings: bool
    slope: str | None

@final
class Findings:
    def __new__(cls, rows: str) -> Self: ...
    def crossings(self, asked: AnalysisArgs) -> tuple[bytes, list[str]]: ...
    def slopes(self, asked: AnalysisArgs) -> tuple[bytes, list[str]]: ...
    def figure(self, asked: AnalysisArgs) -> str: ...

def before_fork() -> None: ...
def after_fork_in_parent() -> None: ...
def after_fork_in_child() -> None: ...
def built_in_names() -> list[str]: ...
def columns(table: bytes) -> Columns: ...
def command(line: list[str]) -> int: ...
def merge(files: list[str], as_one_sweep: bool) -> Merged: ...
def plan(experiment: Experiment, arrays: Arrays, out: str | None) -> Planned: ...
def run_life(cells: Cells, generations: str, rule: str, edge: str) -> Cells: ...
def solve_flood(board: Cells, start: str, fast: bool) -> tuple[npt.NDArray[np.uint8], bool]: ...
def sweep(experiment: Experiment, arrays: Arrays, execution: Execution) -> Swept: ...
def sweep_shard(settings: bytes, shard: str, execution: Execution) -> Swept: ...
