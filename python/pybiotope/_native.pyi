"""The compiled part, whose source is in ../src."""

from collections.abc import Callable
from typing import TypedDict, final, type_check_only

import numpy as np
import numpy.typing as npt
from typing_extensions import Self

from ._types import Cells, Columns, Engine, Event, Texts

__all__ = [
    "VERSION",
    "Model",
    "World",
    "built_in_names",
    "columns",
    "command",
    "merge",
    "run_life",
    "solve_flood",
    "sweep",
]

VERSION: str

@final
class Model:
    @staticmethod
    def open(name_or_path: str) -> Model: ...
    @staticmethod
    def parse(text: str) -> Model: ...
    @staticmethod
    def of_cycle(species: str) -> Model: ...
    @staticmethod
    def of_dominance(names: list[str] | None, matrix: npt.NDArray[np.float64]) -> Model: ...
    @staticmethod
    def of_dominance_file(path: str) -> Model: ...
    def check_parameter(self, name: str) -> None: ...
    def built_in_name(self) -> str | None: ...
    def text(self) -> str: ...
    def about(self) -> str: ...
    def states(self) -> list[str]: ...
    def species(self) -> list[str]: ...
    def parameters(self) -> list[tuple[str, float]]: ...
    def colours(self) -> list[str]: ...
    def dominance(self) -> list[list[float]] | None: ...

@type_check_only
class Constants(TypedDict):
    size: tuple[int, int]
    engine: Engine
    seed: int
    identity: str

@type_check_only
class Measured(TypedDict):
    value: float | None
    correlation: list[float]
    spectrum: list[float]
    caveat: str | None

@final
class World:
    def __new__(
        cls, model: Model, texts: Texts, parameters: list[tuple[str, float]], cells: Cells | None
    ) -> Self: ...
    @staticmethod
    def open(path: str) -> World: ...
    @staticmethod
    def of_checkpoint(checkpoint: bytes) -> World: ...
    def save(self, path: str) -> None: ...
    def checkpoint(self) -> bytes: ...
    def copy(self) -> World: ...
    def run(self, turns: str | None, until: str | None) -> None: ...
    def turn(self) -> int: ...
    def model(self) -> Model: ...
    def constants(self) -> Constants: ...
    def values(self) -> list[float]: ...
    def set_parameters(self, parameters: list[tuple[str, float]]) -> None: ...
    def counts(self) -> list[int]: ...
    def extinctions(self) -> list[tuple[int, int]]: ...
    def turn_of(self, event: Event) -> int | None: ...
    def cells(self) -> Cells: ...
    def set_cells(self, cells: Cells) -> None: ...
    def measure(self, name: str | None, correlation: bool, spectrum: bool) -> Measured: ...
    def picture(self, pixels: int) -> bytes: ...

@type_check_only
class Experiment(TypedDict):
    model: Model | None
    texts: Texts
    correlation: bool
    spectrum: bool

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

@type_check_only
class Swept(TypedDict):
    tables: Tables
    settings: bytes
    sums: bytes
    resumed_runs: int
    failed_save: str | None

@type_check_only
class Merged(TypedDict):
    tables: Tables
    faults: list[str]
    cut_files: list[str]
    had_settings: bool

def built_in_names() -> list[str]: ...
def columns(table: bytes) -> Columns: ...
def command(line: list[str]) -> int: ...
def merge(files: list[str]) -> Merged: ...
def run_life(cells: Cells, generations: str, rule: str, edge: str) -> Cells: ...
def solve_flood(board: Cells, start: str, fast: bool) -> tuple[npt.NDArray[np.uint8], bool]: ...
def sweep(experiment: Experiment, start: Cells | None, execution: Execution) -> Swept: ...
