"""The command line, and its files as the package's columns."""

import csv
import os
import shlex
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
PACKAGED_COMMAND = [sys.executable, "-m", "pybiotope"]
# The program that cargo has built, if BIOTOPE_PROGRAM names it.
COMMAND = [os.environ["BIOTOPE_PROGRAM"]] if "BIOTOPE_PROGRAM" in os.environ else PACKAGED_COMMAND

WORDS = ["engine", "error_method", "sweep", "state", "y"]

Table = Mapping[str, npt.NDArray[Any]]


def biotope(line: str) -> str:
    """Runs a command that must succeed, and gives its standard output."""
    ended = subprocess.run([*COMMAND, *shlex.split(line)], capture_output=True, text=True, check=False)
    assert ended.returncode == 0, ended.stderr
    return ended.stdout


def read_csv(file: str) -> Table:
    """Older versions of pandas may miss a float's last digit, which Python's own parser never does."""
    with open(file, encoding="utf-8", newline="") as lines:
        columns = zip(*csv.reader(lines), strict=True)
    return {
        name: np.array(fields if name in WORDS else [float(field or "nan") for field in fields])
        for name, *fields in columns
    }


def assert_same_table(found: Table, expected: Table) -> None:
    assert list(found) == list(expected)
    for name in expected:
        assert found[name].shape == expected[name].shape, name
        np.testing.assert_array_equal(found[name], expected[name], err_msg=name)


def sorted_by(table: Table, *names: str) -> Table:
    order = np.lexsort([table[name] for name in reversed(names)])
    return {name: column[order] for name, column in table.items()}
