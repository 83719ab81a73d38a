"""Time averages, survivors, crossings, slopes and patches, each against NumPy on the same runs."""

import warnings
from pathlib import Path

import numpy as np
import pybiotope as bt
import pytest
import scipy.ndimage
import scipy.stats
from support import assert_same_table, biotope, read_csv

ENGINES = ["exact", "events", "batched", "literal"]
# It has a group, and measures of the shares, of the turn, of the cells and with blanks.
MODEL = """
states = ["empty", "well", "sick"]
reactions = ["well + empty -> well + well @ 2", "sick + well -> sick + sick @ 3", "sick -> empty @ 1", "well -> sick @ 0.05"]
[species]
host = ["well", "sick"]
[measures]
gap = "if(share(well) > 0.4, abs(share(well) - share(sick)), 0 - sqrt(share(well) + share(sick))) * N"
late = "t * share(empty)"
odd = "1 / floor(share(sick) * 4)"
"""

pytestmark = pytest.mark.filterwarnings("ignore:the runs have not settled")


def replays(model, result, turns, measures=(), **settings):
    """For each share and measure, an array with a row for each run and a column for each of `turns`."""
    rows = result.rows
    size = (rows["xdim"][0], rows["ydim"][0])
    worlds = [
        bt.World(model, size, seed=result.seed, engine=rows["engine"][0], run=run, **settings)
        for run in rows["run"]
    ]
    series = [world.run(every=turns, measures=measures) for world in worlds]
    cells = sum(worlds[0].counts.values())
    names = [name for name in series[0] if name != "turn"]
    return {
        name: np.array([run[name] for run in series]) / (1 if name in measures else cells) for name in names
    }


def jackknife(statistic, batches):
    """The error of `statistic`, which takes a mask of the runs. The batches must be equal."""
    left_out = [statistic(batches != batch) for batch in np.unique(batches)]
    return np.sqrt((len(left_out) - 1) * np.var(left_out))


def assert_steady_state(result, name, values, cells):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        first, second, fourth = (np.nanmean(values**power, axis=1) for power in (1, 2, 4))
        half = values.shape[1] // 2
        drift = np.nanmean(values[:, half:], axis=1) - np.nanmean(values[:, :half], axis=1)
    for ending, expected in {"avg": first, "avg2": second, "avg4": fourth, "drift": drift}.items():
        np.testing.assert_allclose(
            result.rows[f"{name}_{ending}"], expected, rtol=1e-11, atol=1e-11, err_msg=name
        )
    statistics = {
        ("avg_mean", "avg_se"): lambda runs: first[runs].mean(),
        ("susceptibility", "susceptibility_se"): lambda runs: (
            cells * (second[runs].mean() - first[runs].mean() ** 2)
        ),
        ("binder", "binder_se"): lambda runs: 1 - fourth[runs].mean() / (3 * second[runs].mean() ** 2),
    }
    for endings, statistic in statistics.items() if not np.isnan(first).any() else []:
        found = [result.summary[f"{name}_{ending}"][0] for ending in endings]
        expected = [statistic(np.full(len(first), True)), jackknife(statistic, result.rows["batch"])]
        np.testing.assert_allclose(found, expected, rtol=1e-7, atol=1e-9, err_msg=f"{name} {endings}")


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("every", "turns", "measures"),
    [
        (None, range(8, 41), ["gap", "odd", "interface"]),
        (6, [12, 18, 24, 30, 36, 40], ["late", "clusters", "gap"]),
        ([3, 9, 20, 33], [9, 20, 33], ["gap"]),
    ],
)
def test_time_averages_and_their_errors_are_numpys(engine, every, turns, measures):
    Path("model.toml").write_text(MODEL, encoding="utf-8")
    settings = {"sizes": [(7, 5)], "turns": 40, "runs": 16, "seed": 1, "engine": engine, "measures": measures}
    result = bt.sweep("model.toml", burn_in=7, every=every, **settings)
    found = replays("model.toml", result, turns, measures)
    assert list(found) == ["empty", "well", "sick", "host", *measures]
    for name, values in found.items():
        assert_steady_state(result, name, values, 35)


@pytest.mark.parametrize(
    "space",
    [
        {"network": "random:40:4"},
        {"neighbourhood": "hexagonal", "size": (6, 6)},
        {"size": (3, 4, 3)},
        {"start": np.where(np.eye(6), np.nan, 1)},
    ],
)
@pytest.mark.parametrize("engine", ["exact", "batched"])
def test_they_are_on_any_space(space, engine):
    space = dict(space, parameters={"lambda": 3})
    size = space.pop("size", None)
    result = bt.sweep(
        "contact", sizes=size and [size], turns=12, burn_in=2, runs=8, seed=1, engine=engine, **space
    )
    worlds = [bt.World("contact", size, seed=1, engine=engine, run=run, **space) for run in range(1, 9)]
    cells = sum(worlds[0].counts.values())
    values = np.array([world.run(every=range(3, 13))["infected"] for world in worlds]) / cells
    assert_steady_state(result, "infected", values, cells)


@pytest.mark.parametrize("runs", [600, 8192])
def test_every_lane_of_a_wide_batch_is_counted_in_any_number_of_states(runs):
    for model in [
        "voter",
        "sir",
        "may-leonard",
        "lizard-spock",
        "alliances",
        bt.Model.five_arguments(species=15),
    ]:
        result = bt.sweep(model, sizes=[(19, 15)], turns=2, burn_in=1, runs=runs, seed=1, engine="batched")
        last = bt.World(model, (19, 15), seed=1, engine="batched", run=runs).run(2)
        for state, count in last.counts.items():
            assert result.rows[state][-1] == count
            np.testing.assert_allclose(result.rows[f"{state}_avg"], result.rows[state] / 285, atol=1e-12)


def test_a_named_reaction_averages_to_its_events_a_turn_and_has_none_once_its_run_has_stopped():
    model = bt.Model(states=["empty", "a"], reactions=["dies: a -> empty @ 0.5"], start={"a": 1})
    settings = {"sizes": [3], "turns": 40, "runs": 8, "seed": 1, "measures": "dies", "burn_in": 2}
    for more in [{}, {"until": "extinction"}, {"until": "extinction", "every": 1}]:
        result = bt.sweep(model, **settings, **more)
        alive = replays(model, result, [2])["a"][:, 0] * 9
        np.testing.assert_allclose(result.rows["dies_avg"], alive / 38, atol=1e-12)
    assert result.series["dies_mean"][-1] == 0


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("until", [None, "extinction"])
def test_survivors_are_those_of_each_turn_in_a_series_and_of_the_last_in_an_average(engine, until):
    settings = {"sizes": [4], "turns": 120, "runs": 64, "seed": 1, "engine": engine, "until": until}
    settings |= {"parameters": {"lambda": 2.4}, "burn_in": 10}
    everyone = bt.sweep("contact", **settings)
    result = bt.sweep("contact", survivors=True, every=1, **settings)
    shares = replays("contact", result, range(121), parameters={"lambda": 2.4})["infected"]
    lives = shares > 0
    assert 8 < lives[:, -1].sum() < 56
    np.testing.assert_allclose(result.series["surviving"], lives.mean(axis=0))
    np.testing.assert_allclose(result.series["infected_mean"], shares.sum(axis=0) / lives.sum(axis=0))
    kept = shares[lives[:, -1], 11:]
    assert result.summary["survivors"] == len(kept)
    assert result.summary["infected_mean"] == pytest.approx(kept[:, -1].mean())
    assert result.summary["infected_avg_mean"] == pytest.approx(kept.mean())
    assert result.summary["infected_susceptibility"] == pytest.approx(16 * kept.var())
    assert_steady_state(everyone, "infected", shares[:, 11:], 16)
    # Turns that are added all at once give the digits of those that are added one by one.
    np.testing.assert_array_equal(everyone.rows["infected_avg4"], result.rows["infected_avg4"])


def test_a_crossing_is_where_the_interpolated_curves_meet_and_its_ends_are_fiellers():
    settings = {"parameters": {"T": "1.9:2.7:0.2"}, "turns": 600, "burn_in": 100, "runs": 128, "seed": 1}
    result = bt.sweep(
        "ising", sizes=[4, 6, 10], measures="m", start="dot=up:up", engine="batched", **settings
    )
    found = result.crossings("m_binder")
    assert list(found) == [
        "xdim",
        "ydim",
        "next_xdim",
        "next_ydim",
        "crossing",
        "crossing_low",
        "crossing_high",
    ]
    assert (found["xdim"].tolist(), found["next_xdim"].tolist()) == ([4, 6], [6, 10])
    temperatures, values, errors = (
        result.summary[name].reshape(3, -1) for name in ["T", "m_binder", "m_binder_se"]
    )
    for pair in range(2):

        def weights(name, pair=pair):
            return np.array([np.interp(found[name][pair], temperatures[0], point) for point in np.eye(5)])

        difference = values[pair] - values[pair + 1]
        assert weights("crossing") @ difference == pytest.approx(0, abs=1e-12)
        for end in ["crossing_low", "crossing_high"]:
            variances = (weights(end) * errors[pair : pair + 2]) ** 2
            freedom = int(variances.sum() ** 2 / (variances**2 / 7).sum())
            reach = scipy.stats.t.ppf(0.975, freedom) * np.sqrt(variances.sum())
            assert abs(weights(end) @ difference) == pytest.approx(reach, rel=0.01)


def test_curves_that_do_not_cross_once_are_told():
    Path("wave.toml").write_text(
        "states = ['a', 'b']\nreactions = ['a -> b @ k']\nparameters.k = 1\nmeasures.w = 'L * sin(k)'\nmeasures.v = 'L'",
        encoding="utf-8",
    )
    result = bt.sweep(
        "wave.toml", sizes=[2, 3], parameters={"k": "1:8:0.1"}, turns=1, runs=2, seed=1, measures=["w", "v"]
    )
    with pytest.warns(UserWarning, match=r"w_mean.* cross 2 times\n.*v_mean.* do not cross"):
        found = result.crossings(["w", "v"])
    np.testing.assert_allclose(found["crossing"], [np.pi, 2 * np.pi, np.nan], atol=1e-3)
    assert found["y"].tolist() == ["w_mean", "w_mean", "v_mean"]


def test_curves_are_straight_on_the_axis_that_their_values_suit():
    model = bt.Model.from_toml(
        "states = ['a', 'b']\nreactions = ['a -> b @ k']\nparameters.k = 1\nmeasures.w = 'L * log(k / 3)'"
    )
    result = bt.sweep(model, sizes=[2, 3], parameters={"k": [0.1, 1, 10]}, turns=1, runs=2, measures="w")
    np.testing.assert_allclose(result.crossings("w")["crossing"], [3], atol=1e-4)


def test_curves_with_one_point_in_common_are_not_said_to_stay_apart():
    model = bt.Model.from_toml(
        "states = ['a', 'b']\nreactions = ['a -> b @ k']\nparameters.k = 1\nmeasures.w = 'sqrt(L - k)'"
    )
    result = bt.sweep(model, sizes=[2, 3], parameters={"k": [1, 2.5]}, turns=1, runs=2, measures="w")
    with pytest.warns(UserWarning, match="have fewer than two points in common"):
        assert np.isnan(result.crossings("w")["crossing"]).all()


@pytest.mark.parametrize("engine", ["events", "batched"])
def test_slopes_and_their_errors_are_numpys(engine):
    settings = {"parameters": {"lambda": 3.3}, "start": "dot=infected"}
    result = bt.sweep(
        "contact", sizes=[(64, 1)], turns=50, every="log:9", runs=32, seed=1, engine=engine, **settings
    )
    turns = result.series["turn"][(result.series["turn"] >= 2) & (result.series["turn"] <= 40)]
    shares = replays("contact", result, turns, **settings)["infected"]
    found = result.slopes(["infected", "surviving"], slope=(2, 40))
    for row, values in enumerate([shares, shares > 0]):

        def slope(runs, values=values):
            return np.polyfit(np.log(turns), np.log(values[runs].mean(axis=0)), 1)[0]

        expected = [slope(np.full(32, True)), jackknife(slope, result.rows["batch"])]
        np.testing.assert_allclose([found["slope"][row], found["slope_se"][row]], expected, rtol=1e-8)


def test_a_series_that_reaches_0_has_no_slope():
    result = bt.sweep("contact", sizes=[4], parameters={"lambda": 0.1}, turns=50, every=10, runs=4, seed=1)
    with pytest.warns(UserWarning, match="not above 0 at turn"):
        assert np.isnan(result.slopes(slope=(10, 50))["slope"]).all()


@pytest.mark.parametrize("engine", ENGINES)
def test_patches_are_scipys(engine):
    counts = {}

    def count(_, cells):
        for state, name in enumerate(["rock", "paper", "scissors"], 1):
            for size in np.bincount(scipy.ndimage.label(cells == state)[0].ravel())[1:]:
                counts[name, size] = counts.get((name, size), 0) + 1

    settings = {"sizes": [9], "edge": "wall", "turns": 30, "until": "extinction", "runs": 20, "seed": 1}
    found = bt.sweep("may-leonard", engine=engine, patches=True, on_run=count, **settings).patches
    assert dict(zip(zip(found["state"], found["size"], strict=True), found["patches"], strict=True)) == {
        key: number / 20 for key, number in counts.items()
    }


def test_the_command_gives_the_same_tables():
    biotope(
        "sweep --model contact --size 6 12 --set lambda=1:3:0.5 --turns 60 --every 5 --burn-in L --runs 64 --seed 1 "
        "--survivors --out runs.csv --summary summary.csv --series series.csv --patches patches.csv"
    )
    biotope("summarize runs.csv --y infected_susceptibility --crossings crossings.csv")
    biotope("summarize runs.csv --y surviving --slope 5:20 --slopes slopes.csv")
    settings = {
        "turns": 60,
        "every": 5,
        "burn_in": "L",
        "runs": 64,
        "seed": 1,
        "survivors": True,
        "patches": True,
    }
    result = bt.sweep("contact", sizes=[6, 12], parameters={"lambda": "1:3:0.5"}, **settings)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        tables = {
            "crossings": result.crossings("infected_susceptibility"),
            "slopes": result.slopes("surviving", slope=(5, 20)),
        }
    tables |= {
        "runs": result.rows,
        "summary": result.summary,
        "series": result.series,
        "patches": result.patches,
    }
    for name, table in tables.items():
        assert_same_table(table, read_csv(f"{name}.csv"))
    biotope("lattice cyclic --size 12 --turns 5 --seed 1 --headless --patches one.csv")
    assert_same_table(bt.World("cyclic", 12, seed=1).run(5).patches(), read_csv("one.csv"))


def test_a_point_that_still_drifts_is_named():
    with pytest.warns(UserWarning, match="not settled at 1 of 2 points.*lambda 1.6"):
        result = bt.sweep(
            "contact", sizes=[32], parameters={"lambda": [1.6, 4]}, turns=60, burn_in=20, runs=256, seed=1
        )
    assert result.summary["settled"].tolist() == [0, 1]
