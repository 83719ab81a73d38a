"""The command, the examples, and the code in the docstrings and the manual."""

import doctest
import importlib.metadata
import re
import subprocess
import sys

import matplotlib.colors
import matplotlib.image
import numpy as np
import psutil
import pybiotope as bt
import pytest
from support import COMMAND, EXAMPLES, PACKAGED_COMMAND, assert_same_table, read_csv


@pytest.mark.parametrize(
    ("line", "status"),
    [("--help", 0), ("9 9 0 0 0 --turns 3 --seed 1 --csv -", 0), ("summarize x", 1), ("9", 2)],
)
def test_the_packaged_command_answers_as_the_program_does(line: str, status: int) -> None:
    packaged, program = (
        subprocess.run([*command, *line.split()], capture_output=True, check=False)
        for command in (PACKAGED_COMMAND, COMMAND)
    )
    assert packaged.returncode == program.returncode == status
    assert packaged.stdout == program.stdout


def test_the_version_is_that_of_the_wheel() -> None:
    assert bt.__version__ == importlib.metadata.version("pybiotope")


@pytest.mark.parametrize("name", bt.__all__)
def test_each_public_name_has_a_docstring_whose_examples_hold(name: str) -> None:
    item = getattr(bt, name)
    members = [member for key, member in vars(item).items() if not key.startswith("_")]
    assert all(part.__doc__ for part in [item, *filter(callable, members)])
    for test in doctest.DocTestFinder().find(item, name, globs=dict(vars(bt))):
        assert doctest.DocTestRunner().run(test).failed == 0


@pytest.mark.parametrize("page", ["docs/python.md", "python/README.md"])
def test_the_code_in_the_manual_runs(page: str) -> None:
    text = (EXAMPLES.parents[1] / page).read_text(encoding="utf-8")
    blocks = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    assert blocks
    subprocess.run([sys.executable, "-W", "error", "-c", "\n".join(blocks)], check=True)


def test_the_example_draws_both_species_in_both_panels(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("MPLBACKEND", "agg")
    subprocess.run([sys.executable, EXAMPLES / "meadow.py", "figure.png"], check=True)
    for panel in np.array_split(matplotlib.image.imread("figure.png"), 2, axis=1):
        for colour in matplotlib.colors.to_rgba_array(["#1f9d4d", "#e85aa8"]):
            assert np.isclose(panel, colour, atol=0.01).all(axis=2).sum() > 500


@pytest.mark.filterwarnings("default")
def test_two_dask_workers_give_the_summary_of_one_process(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.syspath_prepend(EXAMPLES)
    example = importlib.import_module("dask_sweep")
    whole = bt.sweep("contact", **example.SETTINGS)
    with example.connect(None) as client:
        workers = client.run(lambda: psutil.Process().pid)
        merged = example.spread(client, bt.Model("contact"), 8, **example.SETTINGS)
        tasks_done = client.run(lambda dask_worker: dask_worker.state.executed_count)
        processes = [psutil.Process(), *map(psutil.Process, workers.values())]
        hosts = {socket.laddr.ip for process in processes for socket in process.net_connections()}
        command = [sys.executable, str(EXAMPLES / "dask_sweep.py"), "summary.csv", client.scheduler.address]
        subprocess.run(command, check=True)
    assert len({process.pid for process in processes}) == 3
    assert hosts == {"127.0.0.1"}
    assert min(tasks_done.values()) > 0
    assert_same_table(merged.summary, whole.summary)
    assert_same_table(merged.series, whole.series)
    assert_same_table(read_csv("summary.csv"), whole.summary)
