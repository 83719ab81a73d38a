"""What a notebook's user meets: series, tables, figures, arrays and executors."""

import concurrent.futures
import multiprocessing
import pickle
import subprocess
import sys
from pathlib import Path

import distributed
import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import psutil
import pybiotope as bt
import pytest
from support import assert_same_table, biotope, read_csv

matplotlib.use("agg")

SETTINGS = {"sizes": [6, 8], "parameters": {"lambda": [2.5, 3, 4]}, "turns": 40, "runs": 40, "seed": 1}
SETTINGS |= {"burn_in": 20, "every": 4, "patches": True, "measures": "interface"}


@pytest.fixture(autouse=True)
def closed_figures():
    yield
    plt.close("all")


def assert_same_result(found, expected):
    for table in ["rows", "summary", "series", "patches"]:
        assert_same_table(getattr(found, table), getattr(expected, table))
    assert_same_table(found.slopes(slope=(4, 40)), expected.slopes(slope=(4, 40)))


@pytest.mark.parametrize("every", [7, "log:6"])
def test_a_run_gives_the_series_of_the_command(every):
    biotope(f"lattice tasep --turns 300 --seed 1 --every {every} --measure leaves interface --csv run.csv")
    found = bt.World("tasep", seed=1).run(300, every=every, measures=["leaves", "interface"])
    expected = read_csv("run.csv")
    assert list(found) == list(expected)
    for name, column in expected.items():
        np.testing.assert_allclose(found[name], column, atol=1e-9, err_msg=name)


def test_a_list_picks_just_its_turns_and_a_series_changes_nothing_in_a_run():
    world = bt.World("cyclic", 12, seed=1)
    assert world.run(every=np.array([9, 2]))["turn"].tolist() == [2, 9]
    assert world.run(6, every=[11])["turn"].tolist() == [11]
    assert world.run(2, measures="interface")["turn"].tolist() == [15, 16, 17]
    np.testing.assert_array_equal(world, bt.World("cyclic", 12, seed=1).run(17).cells)
    with pytest.raises(ValueError, match="from 17 to 20, not '5'"):
        world.run(3, every=[5, 18])
    assert bt.sweep("cyclic", sizes=[8], every=[3, 10], runs=2).series["turn"].tolist() == [3, 10]


def test_a_series_ends_with_the_turn_of_its_event():
    world = bt.World("contact", 4, parameters={"lambda": 1}, seed=1)
    series = world.run(until="extinction", every=1000)
    assert (series["turn"].tolist(), series["infected"].tolist()) == (
        [0, world.extinctions["infected"]],
        [16, 0],
    )


def test_a_world_is_an_array_of_its_cells():
    world = bt.World("contact", start=[[1, np.nan, 0], [0, 1, 1]])
    assert np.asarray(world).tolist() == [[1, 255, 0], [0, 1, 1]]
    assert np.nanmean(np.asarray(world, float)) == 0.6
    np.array(world)[0, 0] = 0
    assert world.cells[0, 0] == 1


def test_a_result_shows_as_its_summary_and_a_long_table_is_cut():
    result = bt.sweep("contact", **SETTINGS)
    header, *rows, caption = str(result).splitlines()
    assert (header.split(), len(rows), caption) == (list(result.summary), 6, "240 runs at 6 points, seed 1")
    assert result._repr_html_().count("<tr>") == 7
    assert len(str(result.rows).splitlines()) == 42
    assert "&lt;b&gt;" in bt.Table(name=np.array(["<b>"]))._repr_html_()


def test_a_plot_has_the_summarys_numbers_on_the_users_axes():
    result = pickle.loads(pickle.dumps(bt.sweep("contact", **SETTINGS)))
    _, own = plt.subplots()
    assert result.plot("infected_avg", ax=own, title="Mine", y_label="ρ") is own
    assert (own.get_title(), own.get_xlabel(), own.get_ylabel()) == ("Mine", "λ", "ρ")
    curves = [line for line in own.lines if line.get_label() in ("6 × 6", "8 × 8")]
    assert [value for line in curves for value in line.get_ydata()] == result.summary[
        "infected_avg_mean"
    ].tolist()
    assert curves[0].get_marker() != curves[1].get_marker()

    panels = result.plot(["infected_avg", "infected_binder"], figure_size=(500, 700))
    assert [axes.get_ylabel() for axes in panels] == ["share of the cells", "Binder cumulant U"]
    assert panels[0].figure.canvas.get_width_height() == (500, 700)
    assert len(result.plot(["infected_avg", "interface_avg"], ax=plt.subplots()[1]).get_legend().texts) == 4
    for asked in [{"slope": (4, 40)}, {"y": "patches"}]:
        axes = result.plot(**asked)
        assert (axes.get_xscale(), axes.get_yscale()) == ("log", "log")


def test_each_other_kind_of_figure_is_drawn():
    result = bt.sweep(
        "tasep", sizes=[(8, 1)], parameters={"alpha": [0.2, 0.6], "beta": [0.1, 0.5, 0.9]}, turns=9, runs=4
    )
    axes = result.plot("particle")
    np.testing.assert_array_equal(axes.collections[0].get_array().T.ravel(), result.summary["particle_mean"])
    assert axes.figure.axes[1].get_ylabel() == "share of particle"
    result = bt.sweep("cyclic", sizes=[12], turns=50, runs=8, every=5, correlation=True, seed=1)
    for asked in [{"kind": "ternary"}, {"kind": "times"}, {"kind": "series"}, {"y": "correlation"}]:
        axes = result.plot(**asked)
        axes.figure.canvas.draw()
        assert len(axes.lines[0].get_xdata()) > 2
    result = bt.sweep("cyclic", sizes=[4], turns=500, runs=8, correlation=True, seed=1)
    with pytest.raises(ValueError, match="no run has a correlation at its last turn"):
        result.plot("correlation")
    with pytest.raises(ValueError, match="did not measure the spectrum"):
        result.plot("spectrum")


def test_only_a_plot_needs_matplotlib():
    code = "import sys; sys.modules['matplotlib'] = None; import pybiotope as bt; bt.sweep('voter', sizes=[4], turns=1, runs=1).plot()"
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert (
        ended.stderr.splitlines()[-1] == "ImportError: Result.plot needs matplotlib: pip install matplotlib"
    )


@pytest.mark.parametrize("engine", ["exact", "batched"])
def test_threads_and_processes_give_the_result_of_one_process(engine):
    whole = bt.sweep("contact", engine=engine, out="whole.csv", **SETTINGS)
    shares = []
    with concurrent.futures.ThreadPoolExecutor(2) as threads:
        spread = bt.sweep(
            "contact", engine=engine, executor=threads, progress=shares.append, out="spread.csv", **SETTINGS
        )
    assert_same_result(spread, whole)
    assert shares[-1] == 1
    for ending in ["", ".json"]:
        assert Path(f"spread.csv{ending}").read_bytes() == Path(f"whole.csv{ending}").read_bytes()
    assert_same_result(bt.merge("spread.csv"), whole)
    with concurrent.futures.ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as processes:
        assert_same_result(
            bt.sweep("contact", engine=engine, executor=processes, shards=5, **SETTINGS), whole
        )


def test_what_an_executor_cannot_do_is_refused_before_it_gets_any_work():
    Path("taken.csv").write_text("mine", encoding="utf-8")
    with concurrent.futures.ThreadPoolExecutor(1) as threads:
        threads.shutdown()
        with pytest.raises(TypeError, match="on_run is for a sweep in this process"):
            bt.sweep("contact", executor=threads, on_run=print, **SETTINGS)
        with pytest.raises(FileExistsError):
            bt.sweep("contact", executor=threads, out="taken.csv", **SETTINGS)
        with pytest.raises(ValueError, match="below the last picked turn"):
            bt.sweep("contact", executor=threads, **SETTINGS | {"burn_in": 40})


@pytest.mark.filterwarnings("default")
def test_a_dask_cluster_gives_that_result_though_a_worker_is_killed():
    settings = SETTINGS | {"sizes": [24], "turns": 2000, "every": 20, "burn_in": 100, "engine": "exact"}
    with distributed.Client(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as client:
        workers = [psutil.Process(pid) for pid in client.run(lambda: psutil.Process().pid).values()]
        hosts = {
            socket.laddr.ip
            for process in [psutil.Process(), *workers]
            for socket in process.net_connections()
        }
        unfinished = []

        def kill_a_worker(_):
            if not unfinished:
                unfinished.append(sum(map(len, client.processing().values())))
                workers[0].kill()

        spread = bt.sweep("contact", executor=client, progress=kill_a_worker, **settings)
        assert workers[0].pid not in client.run(lambda: psutil.Process().pid).values()
    assert hosts == {"127.0.0.1"}
    assert unfinished[0] > 0
    assert_same_table(spread.rows, bt.sweep("contact", **settings).rows)
