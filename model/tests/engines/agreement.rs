//! The fast engines against the literal one, over random models.

use biotope_model::lattice::{
    Engine, EngineChoice, Measuring, Model, Neighbourhood, Recording, Replicas, Settings, Setup,
};
use biotope_model::rps::{self, Community, Edge, Exponents, Rules};
use biotope_model::{Grid, Seed, Size};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::random_models::{self, seeded};
use crate::random_rates;
use crate::sampling::{built_in, cells, engines_for, lone_run, on, run_to, runs_of, with, world_at};
use crate::statistics::{Sample, widest_gap};

const RUNS: u64 = 1000;
/// In standard errors. It is wide, since the cases have about a thousand measures between them.
const LIMIT: f64 = 5.0;

/// The counts; how many cells equal the one to their right, below, and on each diagonal; and the
/// state of a corner, which feels the walls.
fn measures_of(cells: &[u8], counts: &[u64], size: Size) -> Vec<f64> {
    let (width, height) = (size.width as usize, size.height as usize);
    let alike = |(right, down): (usize, usize)| {
        let other = |cell: usize| (cell / width + down) % height * width + (cell + right) % width;
        (0..cells.len()).filter(|&cell| cells[cell] == cells[other(cell)]).count() as f64
    };
    let likeness = [(1, 0), (0, 1), (1, 1), (width - 1, 1)].map(alike);
    counts.iter().map(|&count| count as f64).chain(likeness).chain([f64::from(cells[0])]).collect()
}

fn measures(settings: &Settings) -> Vec<Sample> {
    Sample::each((0..RUNS).map(|index| {
        let world = world_at(settings, lone_run(settings, index), 2);
        measures_of(&cells(&world), &world.counts(), world.size())
    }))
}

/// The same from the means of whole batches.
fn measures_of_batches(setup: &Setup) -> Vec<Sample> {
    let settings = on(Engine::Batched, setup);
    let recording =
        Recording { measuring: Measuring { cells: true, ..Measuring::default() }, ..Recording::default() };
    Sample::each((0..40).map(|batch| {
        let replicas = Replicas::new(settings.clone(), Seed(1), runs_of(&settings, batch, 256), &recording);
        let runs = run_to(replicas.unwrap(), 2).outcomes().unwrap();
        let of_runs = runs
            .iter()
            .map(|run| measures_of(run.measured.cells.as_ref().unwrap(), &run.counts, setup.size.layer()));
        Sample::each(of_runs).iter().map(|sample| sample.mean).collect()
    }))
}

#[test]
fn the_fast_engines_agree_with_literal_on_random_models_and_not_with_wrong_ones() {
    const CASES: u32 = 24;
    let mut runner = TestRunner::new(seeded(CASES));
    let (mut caught, mut with_shared_swaps) = (0, 0);
    for _ in 0..CASES {
        let setup: Setup = random_models::setup((2..8u32, 1..6u32)).new_tree(&mut runner).unwrap().current();
        let literal = measures(&on(Engine::Literal, &setup));
        let wrong = measures(&on(Engine::Literal, &with(setup.clone(), "pace", 2.0)));
        for engine in [Engine::Exact, Engine::Events, Engine::Batched] {
            let settings = on(engine, &setup);
            let fast = measures(&settings);
            let gap = widest_gap(&fast, &literal);
            assert!(gap < LIMIT, "{gap} on {engine} for {setup:?}");
            caught += u32::from(widest_gap(&fast, &wrong) > LIMIT);
            with_shared_swaps += u32::from(settings.dealing().lanes() == 1024);
        }
    }
    assert!(caught > 3 * CASES * 3 / 4, "only {caught} wrong models were caught");
    assert!(with_shared_swaps >= 3, "only {with_shared_swaps} cases shared their swaps");
}

#[test]
fn the_fast_engines_agree_with_literal_on_random_expressions_and_not_with_wrong_ones() {
    const CASES: u32 = 40;
    let mut runner = TestRunner::new(seeded(CASES));
    let (mut compared, mut caught) = (0, 0);
    for _ in 0..CASES {
        let setup = random_rates::setup((2..6u32, 1..4u32)).new_tree(&mut runner).unwrap().current();
        let literal = measures(&on(Engine::Literal, &setup));
        for engine in engines_for(&setup).into_iter().filter(|&engine| engine != Engine::Literal) {
            let gap = widest_gap(&measures(&on(engine, &setup)), &literal);
            assert!(
                gap < LIMIT,
                "{gap} on {engine} at {:?} for\n{}",
                (setup.size, setup.edge, setup.neighbourhood),
                setup.model.text()
            );
            compared += 1;
        }
        let wrong = Settings::new(with(setup, "pace", 2.5)).unwrap();
        caught += u32::from(widest_gap(&measures(&wrong), &literal) > LIMIT);
    }
    assert!(compared > CASES * 3 / 2 && caught > CASES / 2, "{compared} were compared, and {caught} caught");
}

#[test]
fn batches_agree_with_literal_on_random_expressions_and_not_with_wrong_ones() {
    const CASES: u32 = 24;
    let mut runner = TestRunner::new(seeded(CASES));
    let mut caught = 0;
    for _ in 0..CASES {
        let setup = random_rates::batched_setup((2..9u32, 1..7u32)).new_tree(&mut runner).unwrap().current();
        let batched = measures_of_batches(&setup);
        let gap = widest_gap(&batched, &measures(&on(Engine::Literal, &setup)));
        let space = (setup.size, setup.edge, setup.neighbourhood);
        assert!(gap < LIMIT, "{gap} at {space:?} for\n{}", setup.model.text());
        let wrong = Settings::new(with(setup, "pace", 2.5)).unwrap();
        caught += u32::from(widest_gap(&measures(&wrong), &batched) > LIMIT);
    }
    assert!(caught > CASES / 2, "only {caught} wrong models were caught");
}

/// Their cells cancel in many ways, and near a wall in others.
#[test]
fn batches_of_games_and_magnets_agree_with_exact_and_not_with_wrong_models() {
    for name in ["ising", "potts", "kawasaki", "dilemma", "public-goods", "snowdrift", "flight"] {
        for &edge in Edge::ALL {
            let setup = Setup { edge, ..built_in(name, 9, 8) };
            let batched = measures_of_batches(&setup);
            let gap = widest_gap(&batched, &measures(&on(Engine::Exact, &setup)));
            assert!(gap < LIMIT, "{gap} for {name}, {edge}");
            let model = Model::parse(&setup.model.text().replace(" @ ", " @ 0.5 + ")).unwrap();
            let wrong = Settings::new(Setup { model, ..setup }).unwrap();
            assert!(widest_gap(&batched, &measures(&wrong)) > LIMIT, "{name}");
        }
    }
}

#[test]
fn a_dominance_matrix_has_one_law_on_every_engine() {
    let names = ["a", "b", "c"].map(String::from).into();
    let matrix = vec![vec![0.0, 0.7, 0.1], vec![0.2, 0.0, 0.99], vec![0.9, 0.0, 0.0]];
    let rules = Rules::new(Community::new(names, matrix).unwrap(), Neighbourhood::Moore, Edge::Wall);
    let measured = |engine, selection| {
        let exponents = Exponents::new(-0.2, 0.1, selection).unwrap();
        let size = Size { width: 9, height: 7 };
        let settings =
            rps::Settings::new(size, exponents, rules.clone(), EngineChoice::Only(engine)).unwrap();
        measures(settings.lattice())
    };
    let exact = measured(Engine::Exact, 0.3);
    for engine in [Engine::Literal, Engine::Batched] {
        assert!(widest_gap(&measured(engine, 0.3), &exact) < LIMIT, "{engine}");
        assert!(widest_gap(&measured(engine, 0.5), &exact) > LIMIT, "{engine}");
    }
}
