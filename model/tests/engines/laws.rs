//! Each engine against the exact law of the counts on a tiny lattice, from its Markov chain.

use std::collections::HashMap;
use std::sync::Arc;

use biotope_model::Seed;
use biotope_model::lattice::{
    Edge, Engine, Model, Neighbourhood, NetworkChoice, Recording, Replicas, Settings, Setup,
};
use biotope_model::network::Network;

use crate::sampling::{
    built_in, engines_for, lone_run, on, outcomes_of, run_to, runs_of, setup, with, world_at,
};
use crate::statistics::{LIMIT, Sample, misfit, rows, widest_gap};

const RUNS: u64 = 30_000;

struct Law {
    setup: Setup,
    turns: u64,
    table: &'static str,
    /// A parameter, and a value for it that makes a wrong model.
    wrong: (&'static str, f64),
}

fn laws() -> [Law; 4] {
    let model = Model::parse(include_str!("../lattice/data/awkward.toml")).unwrap();
    let awkward = |setup, turns, table| Law { setup, turns, table, wrong: ("k", 0.18) };
    let mut walled = setup(model.clone(), 3, 3);
    walled.neighbourhood = Neighbourhood::Moore;
    walled.edge = Edge::Wall;
    let mut mixed = built_in("lizard-spock", 3, 2);
    mixed.neighbourhood = Neighbourhood::All;
    [
        awkward(
            setup(model.clone(), 3, 3),
            2,
            include_str!("data/law_awkward_3x3_von-neumann_torus_turn2.csv"),
        ),
        awkward(walled, 2, include_str!("data/law_awkward_3x3_moore_wall_turn2.csv")),
        awkward(setup(model, 7, 1), 3, include_str!("data/law_awkward_7x1_von-neumann_torus_turn3.csv")),
        Law {
            setup: mixed,
            turns: 2,
            table: include_str!("data/law_lizard-spock_3x2_all_torus_turn2.csv"),
            wrong: ("sigma", 1.2),
        },
    ]
}

fn misfit_of(settings: &Settings, law: &Law) -> f64 {
    misfit_to(settings, law.turns, law.table, RUNS)
}

/// Chi-square needs independent runs, so each comes from a batch of its own.
fn misfit_to(settings: &Settings, turns: u64, table: &str, runs: u64) -> f64 {
    let mut seen: HashMap<Vec<u64>, f64> = HashMap::new();
    let mut last: Option<Replicas> = None;
    for index in 0..runs {
        let run = settings.dealing().only(lone_run(settings, index));
        let renewed = last.and_then(|last| last.renewed(run).unwrap());
        let fresh = || Replicas::new(settings.clone(), Seed(1), run, &Recording::default()).unwrap();
        let replicas = run_to(renewed.unwrap_or_else(fresh), turns);
        *seen.entry(replicas.outcomes().unwrap().remove(0).counts).or_default() += 1.0;
        last = Some(replicas);
    }
    let class = |mut row: Vec<f64>| {
        let probability = row.pop().unwrap();
        let counts: Vec<u64> = row.into_iter().map(|count| count as u64).collect();
        (seen.remove(&counts).unwrap_or(0.0), probability * runs as f64)
    };
    let misfit = misfit(rows(table).map(class));
    assert!(seen.is_empty(), "impossible counts: {seen:?}");
    misfit
}

fn follows_every_law(engine: Engine) {
    for law in laws() {
        let right = misfit_of(&on(engine, &law.setup), &law);
        assert!(right < LIMIT, "{right} for {:?}", law.setup.size);
        let wrong = misfit_of(&on(engine, &with(law.setup.clone(), law.wrong.0, law.wrong.1)), &law);
        assert!(wrong > LIMIT, "{wrong} for a wrong model at {:?}", law.setup.size);
    }
}

#[test]
fn the_literal_engine_follows_every_law_and_a_wrong_model_does_not() {
    follows_every_law(Engine::Literal);
}

#[test]
fn the_exact_engine_follows_every_law_and_a_wrong_model_does_not() {
    follows_every_law(Engine::Exact);
}

#[test]
fn the_batched_engine_follows_every_law_and_a_wrong_model_does_not() {
    follows_every_law(Engine::Batched);
}

#[test]
fn the_events_engine_follows_every_law_and_a_wrong_model_does_not() {
    follows_every_law(Engine::Events);
}

/// Each wrong model has one word of the right one changed.
#[test]
fn every_engine_follows_the_laws_of_rates_that_see_their_surroundings_and_a_wrong_model_does_not() {
    use Edge::{Torus, Wall};
    use Neighbourhood::{Moore, VonNeumann};
    let near = include_str!("data/awkward-near.toml");
    let far = include_str!("data/awkward-far.toml");
    let at_once = include_str!("data/awkward-at-once.toml");
    for (text, [width, height], neighbourhood, edge, turns, table, [word, slip]) in [
        (
            near,
            [3, 3],
            VonNeumann,
            Torus,
            2,
            include_str!("data/law_awkward-near_3x3_von-neumann_torus_turn2.csv"),
            ["t >= 1", "t > 1"],
        ),
        (
            near,
            [4, 2],
            Moore,
            Wall,
            2,
            include_str!("data/law_awkward-near_4x2_moore_wall_turn2.csv"),
            ["/ degree", "/ 8"],
        ),
        (
            far,
            [3, 3],
            VonNeumann,
            Wall,
            2,
            include_str!("data/law_awkward-far_3x3_von-neumann_wall_turn2.csv"),
            ["highest", "sum"],
        ),
        (
            at_once,
            [3, 2],
            Moore,
            Wall,
            3,
            include_str!("data/law_awkward-at-once_3x2_moore_wall_turn3.csv"),
            ["sum(", "highest("],
        ),
        (
            at_once,
            [7, 1],
            VonNeumann,
            Torus,
            3,
            include_str!("data/law_awkward-at-once_7x1_von-neumann_torus_turn3.csv"),
            ["share(X)", "is(X)"],
        ),
    ] {
        let [right, wrong] = [text, &text.replace(word, slip)].map(|text| Setup {
            neighbourhood,
            edge,
            ..setup(Model::parse(text).unwrap(), width, height)
        });
        let engines = engines_for(&right);
        assert_eq!(engines.len(), 2 + usize::from(text != at_once) + usize::from(text == near));
        for engine in engines {
            let misfit = |setup: &Setup, runs| misfit_to(&on(engine, setup), turns, table, runs);
            let found = misfit(&right, RUNS / 2);
            assert!(found < LIMIT, "{found} on {engine} at {:?}", right.size);
            assert!(misfit(&wrong, RUNS / 10) > LIMIT, "{slip} passed on {engine}");
        }
    }
}

#[test]
fn every_engine_follows_the_laws_of_hexagons_cubes_and_networks_and_a_wrong_model_does_not() {
    let plain = (include_str!("../lattice/data/awkward.toml"), ["k = 0.15", "k = 0.25"]);
    let near = (include_str!("data/awkward-near.toml"), ["t >= 1", "t > 1"]);
    let far = (include_str!("data/awkward-far.toml"), ["/ sum(fitness)", "/ 2"]);
    let at_once = (include_str!("data/awkward-at-once.toml"), ["share(X)", "is(X)"]);
    let seven = Arc::new(Network::read(&include_bytes!("data/seven.edges")[..]).unwrap());
    for ((text, [word, slip]), keys, engines, table) in [
        (
            plain,
            "size = '3x3'\nneighbourhood = 'hexagonal'\nedge = 'wall'",
            4,
            include_str!("data/law_awkward_3x3_hexagonal_wall_turn2.csv"),
        ),
        (
            near,
            "size = '2x4'\nneighbourhood = 'hexagonal'",
            4,
            include_str!("data/law_awkward-near_2x4_hexagonal_torus_turn2.csv"),
        ),
        (
            plain,
            "size = '2x2x2'\nedge = 'wall'",
            4,
            include_str!("data/law_awkward_2x2x2_von-neumann_wall_turn2.csv"),
        ),
        (plain, "", 4, include_str!("data/law_awkward_seven_turn2.csv")),
        (far, "", 3, include_str!("data/law_awkward-far_seven_turn2.csv")),
        (at_once, "", 2, include_str!("data/law_awkward-at-once_seven_turn2.csv")),
    ] {
        assert!(text.contains(word), "{word}");
        let [right, wrong] = [text, &text.replace(word, slip)].map(|text| Setup {
            network: keys.is_empty().then(|| NetworkChoice::Given(seven.clone())),
            ..Setup::new(Model::parse(&format!("{keys}\n{text}")).unwrap())
        });
        assert_eq!(engines_for(&right).len(), engines, "{keys}");
        for engine in engines_for(&right) {
            let misfit = |setup: &Setup, runs| misfit_to(&on(engine, setup), 2, table, runs);
            let found = misfit(&right, RUNS / 2);
            assert!(found < LIMIT, "{found} on {engine} with {keys:?}");
            assert!(misfit(&wrong, RUNS / 6) > LIMIT, "{slip} passed on {engine} with {keys:?}");
        }
    }
}

/// Swaps change no count in a well-mixed world, so its law holds at any rate of them.
#[test]
fn shared_swaps_keep_the_well_mixed_law() {
    let [.., law] = laws();
    let stirred = with(law.setup.clone(), "epsilon", 10.0);
    assert_eq!(on(Engine::Batched, &stirred).dealing().lanes(), 1024);
    assert!(misfit_of(&on(Engine::Batched, &stirred), &law) < LIMIT);
    assert!(misfit_of(&on(Engine::Batched, &with(stirred, law.wrong.0, law.wrong.1)), &law) > LIMIT);
}

/// At these rates the first turns are over after one turn, and swaps are shared in the second.
#[test]
fn swaps_that_are_shared_only_in_later_turns_keep_the_law() {
    let text = "states = ['a', 'b', 'c']\nparameters.k = 1\nreactions = ['swap @ 200', 'a + b -> a + c @ 160', \
        'c -> b @ 20 * k', 'b + b -> a + b @ 10', 'a -> b @ 10']";
    let setup = setup(Model::parse(text).unwrap(), 4, 3);
    let sample = |engine, setup: &Setup| {
        let settings = on(engine, setup);
        let counts = |index| world_at(&settings, lone_run(&settings, index), 2).counts();
        Sample::each((0..1500).map(|index| counts(index).into_iter().map(|count| count as f64).collect()))
    };
    let exact = sample(Engine::Exact, &setup);
    assert!(widest_gap(&sample(Engine::Batched, &setup), &exact) < LIMIT);
    assert!(widest_gap(&sample(Engine::Batched, &with(setup.clone(), "k", 1.5)), &exact) > LIMIT);
}

/// The engines' chances have 30 bits, and this reaction has a twentieth of one of them.
#[test]
#[ignore = "a billion steps"]
fn slow_a_rate_below_the_engines_resolution_still_happens_as_often_as_it_should() {
    let text = "states = ['a', 'b', 'c', 'd']\nreactions = ['a -> b @ 4e-10', 'c -> d @ 1']\n[start]\na = 1";
    let settings = on(Engine::Batched, &setup(Model::parse(text).unwrap(), 100, 100));
    let turns = 25_000;
    let changed: u64 = outcomes_of(&settings, runs_of(&settings, 0, 256), turns, None)
        .iter()
        .map(|outcome| outcome.counts[1])
        .sum();
    let expected = 4e-10 * 1e4 * 256.0 * turns as f64;
    assert!((changed as f64 - expected).abs() < LIMIT * expected.sqrt(), "{changed} against {expected}");
}
