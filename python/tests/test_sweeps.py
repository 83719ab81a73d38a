import pickle
import threading
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pybiotope as bt
import pytest
from pybiotope import _progress
from support import assert_same_table, biotope, read_csv, sorted_by

FIVE = bt.Model.five_arguments()
SMALL: dict[str, Any] = {"sizes": [12], "parameters": {"lambda": [1, 2]}, "turns": 20, "runs": 600, "seed": 3}
SMALL_LINE = "sweep --model contact --size 12 --set lambda=1 --set lambda=2 --turns 20 --runs 600 --seed 3"
TABLES = ["rows", "summary", "series", "correlation", "spectrum"]
CURVES: dict[str, Any] = {
    "measures": ["interface", "clusters"],
    "every": 5,
    "correlation": True,
    "spectrum": True,
}
CURVES_LINE = "--measure interface clusters --every 5 " + " ".join(
    f"--{name} {name}.csv" for name in TABLES[1:]
)

SWEEPS: dict[str, tuple[dict[str, Any], str]] = {
    "model": (
        {"model": "may-leonard", "sizes": [(8, 6), 10], "parameters": {"M": "1e-3:1e-2:log:2", "mu": 2}},
        "--model may-leonard --size 8x6 10 --set M=1e-3:1e-2:log:2 --set mu=2",
    ),
    "until": (
        {"model": "cyclic", "sizes": [4], "until": "fixation", "start": "stripes", "edge": "wall"},
        "--model cyclic --size 4 --until fixation --start stripes --edge wall",
    ),
    "exponents": (
        {"model": FIVE, "sizes": [8], "parameters": {"swap": np.array([-0.5, 0.5]), "selc": 1}},
        "--size 8 --swap -0.5 0.5 --selc 1",
    ),
    "mobility": (
        {"model": bt.Model.five_arguments(species=4), "sizes": [8], "parameters": {"mobility": [1e-3, 1e-2]}},
        "--species 4 --size 8 --mobility 1e-3 1e-2",
    ),
}


@pytest.mark.parametrize("engine", ["auto", "exact", "batched", "literal"])
@pytest.mark.parametrize("name", SWEEPS)
def test_a_seed_gives_the_tables_of_the_command_line(name: str, engine: Any) -> None:
    settings, line = SWEEPS[name]
    biotope(f"sweep {line} --turns 15 --runs 270 --seed 9 --engine {engine} --out rows.csv {CURVES_LINE}")
    result = bt.sweep(**settings, turns=15, runs=270, seed=9, engine=engine, **CURVES)
    for table in TABLES:
        assert_same_table(getattr(result, table), read_csv(f"{table}.csv"))


def test_pandas_takes_the_columns_and_their_types_do_not_depend_on_the_values() -> None:
    result = bt.sweep("contact", sizes=[16], parameters={"lambda": 9}, turns="L / 4", runs=3, seed=2**64 - 1)
    rows = pd.DataFrame(result.rows)
    assert rows[["xdim", "run", "turn", "infected"]].dtypes.tolist() == [np.int64] * 4
    assert rows[["lambda", "first_extinction"]].dtypes.tolist() == [np.float64] * 2
    assert rows["first_extinction"].isna().all()
    assert rows.loc[2, ["engine", "seed", "run", "turn"]].tolist() == ["events", 2**64 - 1, 3, 4]
    assert pd.DataFrame(result.summary)["runs"].tolist() == [3]
    assert len(pd.DataFrame(result.series)["infected_mean"]) == 0
    assert repr(result) == f"<Result: 3 runs at 1 point, seed {2**64 - 1}>"


def test_a_result_says_if_it_has_too_few_batches_for_its_errors() -> None:
    whole, half = (
        bt.sweep("contact", sizes=[4], turns=2, runs=256, seed=1, engine="batched", shard=(1, shards))
        for shards in (1, 2)
    )
    assert whole.summary["error_method"].tolist() == ["batches"]
    assert len(set(whole.rows["batch"])) == 8
    assert "errors are blank" not in repr(whole)
    assert np.isnan(half.summary["empty_se"]).all()
    assert "errors are blank" in repr(half)


def test_threads_change_nothing_and_a_drawn_seed_repeats() -> None:
    unseeded: dict[str, Any] = {**SMALL, "seed": None}
    first = bt.sweep("contact", **unseeded, threads=1)
    assert_same_table(bt.sweep("contact", **{**SMALL, "seed": first.seed}, threads=4).rows, first.rows)


def test_its_files_are_those_of_the_command_line() -> None:
    biotope(f"{SMALL_LINE} --every 5 --out theirs.csv")
    result = bt.sweep("contact", **SMALL, every=5, out=Path("ours.csv"))
    for ending in ["", ".json", ".sums"]:
        assert Path(f"ours.csv{ending}").read_bytes() == Path(f"theirs.csv{ending}").read_bytes()
    assert_same_table(result.rows, read_csv("ours.csv"))
    with pytest.raises(FileExistsError, match="use resume=True to finish"):
        bt.sweep("contact", **SMALL, out="ours.csv")


@pytest.mark.parametrize("settings", [{}, {"model": "contact", **SMALL}])
def test_it_finishes_a_file_that_a_kill_has_cut(settings: dict[str, Any]) -> None:
    biotope(f"{SMALL_LINE} --out runs.csv --summary summary.csv")
    whole = Path("runs.csv").read_bytes()
    Path("runs.csv").write_bytes(whole[: len(whole) // 2])
    result = bt.sweep(**settings, out="runs.csv", resume=True)
    assert Path("runs.csv").read_bytes() == whole
    assert_same_table(result.rows, read_csv("runs.csv"))
    assert_same_table(result.summary, read_csv("summary.csv"))


def test_more_runs_extend_a_file() -> None:
    bt.sweep("contact", **{**SMALL, "runs": 100}, every=5, out="runs.csv")
    extended = bt.sweep(out="runs.csv", resume=True, runs=600)
    # An extension keeps the engine that was chosen for fewer runs.
    whole = bt.sweep("contact", **SMALL, every=5, engine="events")
    assert_same_table(extended.summary, whole.summary)
    assert_same_table(extended.series, whole.series)


def test_shards_from_memory_and_from_files_merge_to_the_whole() -> None:
    whole = bt.sweep("contact", **SMALL, **CURVES)
    biotope(f"{SMALL_LINE} {CURVES_LINE} --shard 2/3 --out 2.csv")
    first = pickle.loads(pickle.dumps(bt.sweep("contact", **SMALL, **CURVES, shard=(1, 3))))
    third = bt.sweep("contact", **SMALL, **CURVES, shard=(3, 3), out="3.csv")
    merged = bt.merge([third, "2.csv", first])
    assert 0 < len(first.rows["run"]) < len(whole.rows["run"])
    assert_same_table(sorted_by(merged.rows, "lambda", "run"), sorted_by(whole.rows, "lambda", "run"))
    for table in TABLES[1:]:
        assert_same_table(getattr(merged, table), getattr(whole, table))


def test_shards_with_no_runs_merge_too() -> None:
    settings = {**SMALL, "runs": 1, "every": 5}
    shards = [bt.sweep("contact", **settings, shard=(number, 4)) for number in range(1, 5)]
    assert shards[3].seed is None
    assert_same_table(bt.merge(shards).series, bt.sweep("contact", **settings).series)


def test_missing_doubled_and_foreign_shards_are_told() -> None:
    first, second = (bt.sweep("contact", **SMALL, shard=(number, 2)) for number in (1, 2))
    with pytest.raises(ValueError, match="(?s)missing at .*shard 2/2"):
        bt.merge([first])
    with pytest.warns(UserWarning, match="doubled at"):
        assert bt.merge([first, second, first], partial=True).summary["runs"].tolist() == [600, 600]
    with pytest.raises(ValueError, match=r"^parts\[1\] is from another sweep than parts\[0\]"):
        bt.merge([first, bt.sweep("contact", **{**SMALL, "seed": 4}, shard=(2, 2))])
    assert bt.merge([bt.merge([first, second])]).summary["runs"].tolist() == [600, 600]


def test_merge_reads_rows_that_a_spreadsheet_has_saved() -> None:
    result = bt.sweep("contact", **SMALL, out="runs.csv")
    Path("saved.csv").write_text(Path("runs.csv").read_text().replace(",", ";"), "utf-16", newline="\r\n")
    with pytest.warns(UserWarning, match="no .json file"):
        assert_same_table(bt.merge("saved.csv").rows, result.rows)


@pytest.mark.parametrize("until", [None, "extinction"])
@pytest.mark.parametrize("engine", ["exact", "batched", "literal"])
def test_on_run_gets_each_row_with_the_cells_of_its_replay(engine: Any, until: Any) -> None:
    calls: list[tuple[dict[str, Any], Any, int]] = []
    settings: dict[str, Any] = {"sizes": [(6, 4)], "turns": 8, "runs": 300, "seed": 1, "until": until}
    result = bt.sweep(
        "cyclic",
        **settings,
        engine=engine,
        on_run=lambda row, cells: calls.append((row, cells, threading.get_ident())),
    )
    assert_same_table(result.rows, bt.sweep("cyclic", **settings, engine=engine).rows)
    assert_same_table(
        {name: np.array([row[name] for row, _, _ in calls]) for name in calls[0][0]}, result.rows
    )
    assert {thread for _, _, thread in calls} == {threading.get_ident()}
    for row, cells, _ in calls[::7]:
        replay = bt.World("cyclic", size=(6, 4), seed=1, engine=row["engine"], run=row["run"])
        assert np.array_equal(cells, replay.run(8, until=until).cells)


def test_an_exception_in_on_run_stops_the_sweep_and_a_resume_gives_the_rest() -> None:
    seen: list[int] = []

    def fail_at_the_tenth(row: dict[str, Any], cells: object) -> None:
        if row["run"] == 10:
            raise ZeroDivisionError
        seen.append(row["run"])

    settings: dict[str, Any] = {"sizes": [8], "turns": 5, "runs": 20, "engine": "exact", "out": "runs.csv"}
    with pytest.raises(ZeroDivisionError):
        bt.sweep("voter", **settings, on_run=fail_at_the_tenth)
    with pytest.warns(UserWarning, match="did not get the 9 runs"):
        bt.sweep(out="runs.csv", resume=True, on_run=lambda row, cells: seen.append(row["run"]))
    assert seen == list(range(1, 21))


def test_progress_goes_to_a_function_or_a_bar(
    capsys: pytest.CaptureFixture[str], monkeypatch: pytest.MonkeyPatch
) -> None:
    shares: list[float] = []
    monkeypatch.setattr(_progress, "DELAY_SECONDS", 0)
    bt.sweep("contact", **SMALL, progress=shares.append)
    bt.sweep("contact", **SMALL)
    assert shares == sorted(shares)
    assert shares[-1] == pytest.approx(1)
    assert capsys.readouterr().err == ""
    bt.sweep("contact", **SMALL, engine="batched", progress=True)
    assert "100%" in capsys.readouterr().err
