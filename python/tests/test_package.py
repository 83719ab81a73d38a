"""The command, the examples, and the code in the docstrings and the manual."""

import doctest
import importlib.metadata
import re
import subprocess
import sys

import matplotlib.colors
import matplotlib.image
import numpy as np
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


def test_the_code_in_the_manual_runs(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("MPLBACKEND", "agg")
    root = EXAMPLES.parents[1]
    pages = [root / "README.md", root / "python" / "README.md", *EXAMPLES.parent.rglob("*.md")]
    texts = [page.read_text(encoding="utf-8") for page in pages]
    programs = ["\n".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL)) for text in texts]
    assert sum(map(bool, programs)) >= 3
    for program in filter(None, programs):
        subprocess.run([sys.executable, "-W", "error", "-c", program], check=True)


def test_the_epidemics_final_size_is_near_its_exact_curve(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("MPLBACKEND", "agg")
    script = [sys.executable, str(EXAMPLES / "final_size.py"), "figure.png", "2000"]
    printed = subprocess.run(script, check=True, capture_output=True, text=True).stdout
    tau, ours, _, exact = np.loadtxt(printed.splitlines(), skiprows=1, unpack=True)
    assert exact[tau == 0.3] == pytest.approx(0.8657, abs=1e-4)
    np.testing.assert_allclose(ours[tau > 0.2], exact[tau > 0.2], atol=0.01)
    assert matplotlib.image.imread("figure.png").size > 0


def test_the_example_draws_both_species_in_both_panels(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("MPLBACKEND", "agg")
    subprocess.run([sys.executable, EXAMPLES / "meadow.py", "figure.png"], check=True)
    for panel in np.array_split(matplotlib.image.imread("figure.png"), 2, axis=1):
        for colour in matplotlib.colors.to_rgba_array(["#1f9d4d", "#e85aa8"]):
            assert np.isclose(panel, colour, atol=0.01).all(axis=2).sum() > 500


@pytest.mark.filterwarnings("default")
def test_the_dask_example_gives_the_summary_of_one_process(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.syspath_prepend(EXAMPLES)
    example = importlib.import_module("dask_sweep")
    whole = bt.sweep("contact", **example.SETTINGS)
    script = [sys.executable, str(EXAMPLES / "dask_sweep.py")]
    with example.connect(None) as client:
        subprocess.run([*script, "by-address.csv", client.scheduler.address], check=True)
    assert_same_table(read_csv("by-address.csv"), whole.summary)
    subprocess.run([*script, "summary.csv"], check=True)
    assert_same_table(read_csv("summary.csv"), whole.summary)
