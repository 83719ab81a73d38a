//! The intervals of time averages, crossings and slopes, against exact values.

use std::collections::BTreeMap;

use biotope_controller::figure::PlotOptions;
use biotope_controller::sweep::{Analysis, Request, Summary, Table};
use biotope_model::lattice::{Engine, Model};

use crate::{SEEDS, WANTED, errors_to_an_end, on, request, rows, sweep};

/// The numbers in each row of the table that `make` gives, for each of so many `seeds`.
fn tables(
    request: &Request,
    seeds: u64,
    make: impl Fn(&Summary) -> String,
) -> Vec<Vec<BTreeMap<String, f64>>> {
    let owned =
        |row: BTreeMap<&str, f64>| row.into_iter().map(|(name, value)| (name.into(), value)).collect();
    (1..=seeds)
        .map(|seed| rows(make(sweep(request, seed).summary()).as_bytes()).into_iter().map(owned).collect())
        .collect()
}

fn text_of(table: Table) -> impl Fn(&Summary) -> String {
    move |summary| {
        let mut csv = Vec::new();
        table.write(summary, &mut csv).unwrap();
        String::from_utf8(csv).unwrap()
    }
}

/// In percent. An end that is blank holds any truth.
fn coverage_of(truth: f64, intervals: impl ExactSizeIterator<Item = [Option<f64>; 2]>) -> f64 {
    let count = intervals.len() as f64;
    let holds = |[low, high]: &[Option<f64>; 2]| {
        low.is_none_or(|low| low <= truth) && high.is_none_or(|high| truth <= high)
    };
    100.0 * intervals.filter(holds).count() as f64 / count
}

/// ⟨|m|⟩, the susceptibility and the Binder cumulant of the Ising model on a torus of this `side`, from all its states.
fn exact_ising(side: usize, temperature: f64) -> [f64; 3] {
    let cells = side * side;
    let mut sums = [0.0; 4];
    for spins in 0..1u32 << cells {
        let spin = |x: usize, y: usize| f64::from(spins >> (y % side * side + x % side) & 1) * 2.0 - 1.0;
        let places = (0..cells).map(|cell| (cell % side, cell / side));
        let bonds: f64 = places.map(|(x, y)| spin(x, y) * (spin(x + 1, y) + spin(x, y + 1))).sum();
        let m = (2.0 * f64::from(spins.count_ones()) / cells as f64 - 1.0).abs();
        for (sum, power) in sums.iter_mut().zip([0, 1, 2, 4]) {
            *sum += (bonds / temperature).exp() * m.powi(power);
        }
    }
    let [_, first, second, fourth] = sums.map(|sum| sum / sums[0]);
    [first, cells as f64 * (second - first * first), 1.0 - fourth / (3.0 * second * second)]
}

const STEADY_COLUMNS: [[&str; 2]; 3] =
    [["m_avg_mean", "m_avg_se"], ["m_susceptibility", "m_susceptibility_se"], ["m_binder", "m_binder_se"]];
const MAGNET: &str = "model ising size 4 set T=2.8 measure m turns 160 burn-in 60";

/// The coverage of each of [`STEADY_COLUMNS`] in `summaries` of `request`, against the exact values at this `temperature`.
fn steady_coverages(
    request: &Request,
    summaries: &[Vec<BTreeMap<String, f64>>],
    temperature: f64,
) -> [f64; 3] {
    let truths = exact_ising(4, temperature);
    std::array::from_fn(|place| {
        let interval = |table: &Vec<BTreeMap<String, f64>>| {
            let [value, error] = STEADY_COLUMNS[place].map(|column| table[0][column]);
            [-1.0, 1.0].map(|side| Some(value + side * errors_to_an_end(request) * error))
        };
        coverage_of(truths[place], summaries.iter().map(interval))
    })
}

#[test]
fn a_steady_state_is_covered_and_seldom_said_to_drift_and_a_wrong_temperature_fails() {
    let request = request(None, MAGNET, 64);
    let summaries = tables(&request, 400, text_of(Table::Summary));
    let found = steady_coverages(&request, &summaries, 2.8);
    assert!(found.iter().all(|coverage| WANTED.contains(coverage)), "{found:?}");
    let wrong = steady_coverages(&request, &summaries, 2.9);
    assert!(wrong.iter().all(|&coverage| coverage < 85.0), "{wrong:?}");
    assert!(summaries.iter().filter(|table| table[0]["settled"] == 0.0).count() <= 4);
}

#[test]
#[ignore = "slow"]
fn slow_steady_states_are_covered_on_any_engine_and_errors_that_take_turns_for_independent_fail() {
    for (engine, runs) in [
        (Engine::Batched, 10),
        (Engine::Batched, 100),
        (Engine::Batched, 1000),
        (Engine::Exact, 10),
        (Engine::Events, 100),
        (Engine::Exact, 300),
    ] {
        let request = on(engine, request(None, MAGNET, runs));
        let summaries = tables(&request, SEEDS, text_of(Table::Summary));
        let found = steady_coverages(&request, &summaries, 2.8);
        let drifting = summaries.iter().filter(|table| table[0]["settled"] == 0.0).count();
        println!("{MAGNET}, {runs} runs on {engine}: {found:?}%, and {drifting} seeds are said to drift");
        assert!(found.iter().all(|coverage| WANTED.contains(coverage)) && drifting <= 10);
        let naive = summaries.iter().map(|table| {
            let error = (table[0]["m_susceptibility"] / 16.0 / (100 * runs) as f64).sqrt();
            [-1.96, 1.96].map(|side| Some(table[0]["m_avg_mean"] + side * error))
        });
        assert!(coverage_of(exact_ising(4, 2.8)[0], naive) < 80.0);
    }
}

/// The coverage of `truth`, and of a `wrong` value, by the crossings of `column`. Curves that do not cross cover neither.
fn crossing_coverages(request: &Request, seeds: u64, column: &str, [truth, wrong]: [f64; 2]) -> [f64; 2] {
    let analysis = Analysis {
        figure: PlotOptions { y: vec![column.into()], ..PlotOptions::default() },
        ..Analysis::default()
    };
    let found = tables(request, seeds, |summary| analysis.crossings(summary).unwrap().table);
    let interval = |table: &Vec<BTreeMap<String, f64>>| match table[0].get("crossing") {
        Some(_) => ["crossing_low", "crossing_high"].map(|end| table[0].get(end).copied()),
        None => [Some(f64::INFINITY); 2],
    };
    [truth, wrong].map(|value| coverage_of(value, found.iter().map(interval)))
}

/// Each cell changes at the rate k / L^(k − 1), so at k = 1 the curves of all sizes cross exactly.
const TILTED: &str =
    "states = ['a', 'b']\nstart.a = 1\nparameters.k = 1\nreactions = ['a -> b @ k / L ^ (k - 1)']";

/// Where the lines through the `values` of two sizes at two `settings` cross.
fn line_crossing(settings: [f64; 2], value: impl Fn(usize, f64) -> f64) -> f64 {
    let [before, after] = settings.map(|setting| value(0, setting) - value(1, setting));
    settings[0] + (settings[1] - settings[0]) * before / (before - after)
}

fn check_crossings_of_shares(engine: Engine, runs: u64, seeds: u64) {
    let request =
        on(engine, request(Model::parse(TILTED).ok(), "size 4 size 8 set k=0.5 set k=1.8 turns 1", runs));
    let truth = line_crossing([0.5, 1.8], |size, k| (-k / [4.0f64, 8.0][size].powf(k - 1.0)).exp());
    let [found, wrong] =
        crossing_coverages(&request, seeds, "a", [truth, truth + 2.0 / (runs as f64).sqrt()]);
    println!("crossings of a share, {runs} runs on {engine}: {found}%");
    assert!(WANTED.contains(&found) && wrong < 80.0, "{found} and {wrong}");
}

#[test]
fn a_crossing_is_covered_and_a_wrong_one_is_not() {
    check_crossings_of_shares(Engine::Batched, 100, 400);
}

#[test]
#[ignore = "slow"]
fn slow_crossings_of_shares_cumulants_and_probabilities_are_covered() {
    for engine in [Engine::Batched, Engine::Exact] {
        check_crossings_of_shares(engine, 100, SEEDS);
        let magnets = on(
            engine,
            request(
                None,
                "model ising size 3 size 4 set T=1.8 set T=2.8 measure m start dot=up:up turns 1000 burn-in 60",
                64,
            ),
        );
        let truth = line_crossing([1.8, 2.8], |size, temperature| exact_ising(3 + size, temperature)[2]);
        let [found, wrong] = crossing_coverages(&magnets, SEEDS, "m_binder", [truth, truth + 0.2]);
        println!("crossings of Binder cumulants on {engine}: {found}%");
        assert!(WANTED.contains(&found) && wrong < 80.0, "{found} and {wrong}");

        let model = Model::parse(&format!("{TILTED}\nbackground = ['b']")).ok();
        let dying = on(engine, request(model, "size 2x1 size 6x1 set k=0.2 set k=1.6 turns 3", 512));
        let all_die = |cells: f64, k: f64| (1.0 - (-3.0 * k / cells.powf(k - 1.0)).exp()).powf(cells);
        let truth = line_crossing([0.2, 1.6], |size, k| all_die([2.0, 6.0][size], k));
        let [found, wrong] = crossing_coverages(&dying, SEEDS, "p_extinct", [truth, truth + 0.6]);
        println!("crossings of a probability on {engine}: {found}%");
        assert!(found >= *WANTED.start() && wrong < 80.0, "{found} and {wrong}");
    }
}

/// Checks the slopes of a share and of the surviving runs, and the latter's own interval, in a world of two cells that each
/// die at the rate 0.1.
fn check_decay(engine: Engine, runs: u64, seeds: u64) {
    let model = Model::parse("states = ['empty', 'a']\nstart.a = 1\nreactions = ['a -> empty @ 0.1']").ok();
    let request = on(engine, request(model, "size 2x1 turns 8 every at:2,4,8", runs));
    let share = |turn: f64| (-0.1 * turn).exp();
    let surviving = |turn: f64| 1.0 - (1.0 - share(turn)).powi(2);
    let y = vec!["a".into(), "surviving".into()];
    let analysis = Analysis {
        figure: PlotOptions { y, ..PlotOptions::default() },
        slope: "2:8".parse().ok(),
        ..Analysis::default()
    };
    let slopes = tables(&request, seeds, |summary| analysis.slopes(summary).unwrap().table);
    // Student's t for 8 batches, or for 32 groups of runs.
    let reach = if engine == Engine::Batched { 2.365 } else { 2.040 };
    for (row, [first, last]) in [[2.0, 8.0].map(share), [2.0, 8.0].map(surviving)].into_iter().enumerate() {
        let intervals = || {
            slopes.iter().map(|table| {
                [-reach, reach].map(|side| Some(table[row]["slope"] + side * table[row]["slope_se"]))
            })
        };
        let truth = (last / first).ln() / 4f64.ln();
        let found = coverage_of(truth, intervals());
        println!("the slope of {}, {runs} runs on {engine}: {found}%", ["a share", "surviving"][row]);
        assert!(WANTED.contains(&found) && coverage_of(truth * 1.5, intervals()) < 80.0, "{found}");
    }
    let series = tables(&request, seeds, text_of(Table::Series));
    let intervals =
        || series.iter().map(|table| ["surviving_low", "surviving_high"].map(|end| Some(table[2][end])));
    let found = coverage_of(surviving(8.0), intervals());
    assert!(found >= *WANTED.start() && coverage_of(surviving(11.0), intervals()) < 80.0, "{found}");
    // A probability's interval is never shorter than that of independent runs, so it covers more than 95% where a batch varies
    // less than those, as here. It is held to their width instead. That floor and Student's t of 8 batches add 22% on average.
    let width = intervals().map(|[low, high]| high.unwrap() - low.unwrap()).sum::<f64>() / seeds as f64;
    let independent = 2.0 * 1.96 * (surviving(8.0) * (1.0 - surviving(8.0)) / runs as f64).sqrt();
    println!("surviving, {runs} runs on {engine}: {found}%, at {:.2} of that width", width / independent);
    assert!(width < 1.25 * independent, "{width} against {independent}");
}

#[test]
fn slopes_and_the_surviving_share_are_covered_and_wrong_ones_are_not() {
    check_decay(Engine::Batched, 256, 400);
}

#[test]
#[ignore = "slow"]
fn slow_slopes_and_the_surviving_share_are_covered_on_any_engine() {
    for (engine, runs) in
        [(Engine::Batched, 100), (Engine::Batched, 1000), (Engine::Events, 100), (Engine::Exact, 1000)]
    {
        check_decay(engine, runs, SEEDS);
    }
}
