//! How often a sweep's 95% intervals hold the truth, which is an exact value or else the mean over all seeds.
//!
//! `cargo test --test coverage -- --include-ignored --nocapture` prints the figures that docs/sweeps.md gives.
#![cfg(test)]

#[path = "../../../model/tests/engines/random_models.rs"]
mod random_models;
mod steady_states;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, RangeInclusive};

use biotope_controller::arguments::Values;
use biotope_controller::lattice::Inputs;
use biotope_controller::sweep::{Plan, Rates, Request, Sweep, Table, fields};
use biotope_model::lattice::{Engine, EngineChoice, Model};
use biotope_model::{Seed, Turn};
use proptest::strategy::{Just, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

/// So many give a coverage to 0.7 points.
const SEEDS: u64 = 1000;
const WANTED: RangeInclusive<f64> = 92.0..=98.0;
const RUNS: [u64; 4] = [10, 100, 256, 1000];
const ANNIHILATION: &str = "states = ['empty', 'a']\nstart.a = 1\n\
    reactions = ['a + empty -> empty + a @ 1', 'a + a -> empty + empty @ 1']";

/// For each turn and quantity: its estimate and the ends of its interval, from each seed.
type Intervals = BTreeMap<(u64, String), Vec<[f64; 3]>>;

/// The sweep of these options, such as "size 8 turns 5", on the batched engine.
fn request(model: Option<Model>, options: &str, runs: u64) -> Request {
    let mut values = Values::default();
    for option in options.split(' ').collect::<Vec<_>>().chunks(2) {
        values.push(*fields::FIELDS.iter().find(|field| field.name == option[0]).unwrap(), option[1]);
    }
    values.push(fields::RUNS, runs);
    let request = model.map_or_else(
        || Request::parse(&values),
        |model| Request::parse_for_model(model, Inputs::default(), &values),
    );
    on(Engine::Batched, request.unwrap())
}

fn on(engine: Engine, mut request: Request) -> Request {
    request.engine = EngineChoice::Only(engine);
    request
}

fn sweep(request: &Request, seed: u64) -> Sweep {
    let mut request = request.clone();
    request.seed = Some(Seed(seed));
    let mut sweep = Sweep::in_memory(Plan::new(request).unwrap());
    assert!(sweep.run(NonZeroUsize::new(1), |_, _| ControlFlow::Continue(())).unwrap().is_continue());
    sweep
}

/// Each row's numbers, by their columns.
fn rows(csv: &[u8]) -> Vec<BTreeMap<&str, f64>> {
    let mut lines = std::str::from_utf8(csv).unwrap().lines();
    let header = lines.next().unwrap();
    let numbers = |line: &str| {
        header
            .split(',')
            .zip(line.split(','))
            .filter_map(|(name, field)| Some((name, field.parse().ok()?)))
            .collect()
    };
    lines.map(numbers).collect()
}

/// Student's t, for eight batches or for so many independent runs.
fn errors_to_an_end(request: &Request) -> f64 {
    match (request.engine, request.runs) {
        (EngineChoice::Only(Engine::Batched), _) => 2.365,
        (_, 10) => 2.262,
        _ => 1.98,
    }
}

/// Those of the series, if `request` has one, and otherwise those of the summary.
fn intervals(request: &Request) -> Intervals {
    let mut intervals = Intervals::new();
    for seed in 1..=SEEDS {
        let mut csv = Vec::new();
        let table = if request.every.is_some() { Table::Series } else { Table::Summary };
        table.write(sweep(request, seed).summary(), &mut csv).unwrap();
        for row in rows(&csv) {
            let mut add = |name: &str, interval| {
                intervals.entry((row["turn"] as u64, name.into())).or_default().push(interval)
            };
            for (stem, error) in
                row.iter().filter_map(|(name, &error)| Some((name.strip_suffix("_se")?, error)))
            {
                let mean = row[format!("{stem}_mean").as_str()];
                let reach = errors_to_an_end(request) * error;
                add(stem, [mean, mean - reach, mean + reach]);
            }
            if row.contains_key("p_extinct") {
                add("p_extinct", [row["p_extinct"], row["p_low"], row["p_high"]]);
            }
        }
    }
    intervals
}

/// In percent.
fn coverage(intervals: &[[f64; 3]]) -> f64 {
    let truth = intervals.iter().map(|[estimate, ..]| estimate).sum::<f64>() / intervals.len() as f64;
    let covering = intervals.iter().filter(|[_, low, high]| (low..=high).contains(&&truth));
    100.0 * covering.count() as f64 / intervals.len() as f64
}

/// Holds every share and measure to [`WANTED`], but for one so rare that some seed finds no spread in it.
#[track_caller]
fn check_means(name: &str, request: &Request) {
    let mut found = Vec::new();
    for ((turn, quantity), intervals) in intervals(request) {
        let is_common = intervals.len() as u64 == SEEDS && intervals.iter().all(|[_, low, high]| low < high);
        if is_common && quantity != "p_extinct" {
            let coverage = coverage(&intervals);
            assert!(
                WANTED.contains(&coverage),
                "{name}, {} runs: {coverage}% for {quantity} at turn {turn}",
                request.runs
            );
            found.push(coverage);
        }
    }
    found.sort_by(f64::total_cmp);
    println!(
        "{name}, {} runs: {} to {}% in {} means",
        request.runs,
        found[0],
        found[found.len() - 1],
        found.len()
    );
}

fn check_at_any_number_of_runs(model: Option<&str>, options: &str) {
    for runs in RUNS {
        check_means(options, &request(model.map(|text| Model::parse(text).unwrap()), options, runs));
    }
}

#[test]
fn the_first_turns_from_a_full_lattice_are_covered() {
    let model = Model::parse(ANNIHILATION).unwrap();
    check_means("annihilation", &request(Some(model), "size 16 turns 2 every 1", 256));
}

#[test]
#[ignore = "slow"]
fn slow_the_shares_with_rare_swaps_are_covered() {
    check_at_any_number_of_runs(None, "size 32 swap -1 turns 100");
    check_means("a narrow world", &request(None, "size 2x512 swap -1 turns 50 measure interface", 256));
    check_means("the exact engine", &on(Engine::Exact, request(None, "size 32 swap -1 turns 100", 10)));
}

#[test]
#[ignore = "slow"]
fn slow_a_series_is_covered_at_every_turn() {
    check_at_any_number_of_runs(None, "size 32 turns 100 every log:5 measure interface");
    check_at_any_number_of_runs(Some(ANNIHILATION), "size 32 turns 50 every log:3");
}

const STRIPES: &str = "model alliances size 32 start stripes turns 3 measure interface";

#[test]
#[ignore = "slow"]
fn slow_a_patterned_start_and_shared_swaps_are_covered() {
    check_at_any_number_of_runs(None, STRIPES);
    check_at_any_number_of_runs(None, "model may-leonard size 16 set M=1e-2 turns 10 measure interface");
}

#[test]
#[ignore = "slow"]
fn slow_random_models_are_covered() {
    let mut runner = TestRunner::new(random_models::seeded(1));
    let setups = random_models::setup(Just((16, 12)))
        .prop_filter("to be quick", |setup| setup.model.states().len() < 6);
    for runs in [RUNS, RUNS].concat() {
        let setup = setups.new_tree(&mut runner).unwrap().current();
        let mut request = Request::new(vec![setup.size], Rates::Model(setup.model, vec![setup.values]), runs);
        request.turns = Some(Turn(2));
        request.start = setup.start;
        request.rules.neighbourhood = setup.neighbourhood;
        request.rules.edge = setup.edge;
        check_means("a random model", &on(Engine::Batched, request));
    }
}

#[test]
#[ignore = "slow"]
fn slow_probabilities_and_times_are_covered_as_well_as_with_independent_runs() {
    for (options, turn, quantity) in [
        ("size 4 turns 5", 5, "p_extinct"),
        ("size 8 turns 15", 15, "p_extinct"),
        ("size 4 turns 10000 until extinction", 10_000, "first_extinction"),
    ] {
        for runs in [10, 100] {
            let [batched, exact] = [Engine::Batched, Engine::Exact].map(|engine| {
                coverage(&intervals(&on(engine, request(None, options, runs)))[&(turn, quantity.into())])
            });
            println!("{options}, {runs} runs: {batched}% for {quantity}, and {exact}% with independent runs");
            // The difference of two coverages is known to about one point.
            assert!(batched >= exact.min(95.0) - 3.0);
        }
        for runs in [256, 1000] {
            let batched = coverage(&intervals(&request(None, options, runs))[&(turn, quantity.into())]);
            println!("{options}, {runs} runs: {batched}% for {quantity}");
            assert!(batched >= *WANTED.start());
        }
    }
}

#[test]
fn errors_that_take_a_batchs_runs_for_independent_fail_this_test() {
    let request = request(None, STRIPES, 1000);
    let naive = |seed| {
        let mut csv = Vec::new();
        sweep(&request, seed).write_rows(&mut csv).unwrap();
        let counts: Vec<f64> = rows(&csv).iter().map(|row| row["a"]).collect();
        let runs = counts.len() as f64;
        let mean = counts.iter().sum::<f64>() / runs;
        let squares: f64 = counts.iter().map(|count| (count - mean).powi(2)).sum();
        let reach = 1.96 * (squares / (runs - 1.0) / runs).sqrt();
        [mean, mean - reach, mean + reach]
    };
    assert!(coverage(&Vec::from_iter((1..=50).map(naive))) < 80.0);
}
