//! The mean of a batch's runs varies little more than that of independent runs. Errors are measured between
//! batches and do not rest on that, but it decides how much each run is worth.
//!
//! `--nocapture` prints the ratios.

use biotope_model::lattice::{
    Engine, Lattice, Model, NetworkChoice, Outcome, Recording, Replicas, Settings, Setup, Start,
};
use biotope_model::{Seed, Turn};

use crate::sampling::{built_in, engines_for, on, runs_of, setup, with};
use crate::statistics::Sample;

/// So many batches give a ratio to about 10%.
const BATCHES: u64 = 200;
const TURNS: [u64; 5] = [1, 3, 10, 30, 100];
const LIMIT: f64 = 2.0;

/// At each of `TURNS`: the variance of a full batch's mean over that of as many independent runs, for the
/// state whose share has the highest.
fn variance_ratios(setup: &Setup) -> Vec<f64> {
    let settings = on(Engine::Batched, setup);
    let lanes = settings.dealing().lanes();
    let mut at_turns: Vec<Vec<Outcome>> = vec![Vec::new(); TURNS.len()];
    for batch in 0..BATCHES {
        let recording = Recording { later_extinctions: false, ..Recording::default() };
        let mut replicas =
            Replicas::new(settings.clone(), Seed(1), runs_of(&settings, batch, lanes), &recording).unwrap();
        for (outcomes, turn) in at_turns.iter_mut().zip(TURNS.map(Turn)) {
            while replicas.turn() < turn {
                replicas.advance(turn);
            }
            outcomes.extend(replicas.outcomes().unwrap());
        }
    }
    let ratio = |outcomes: &[Outcome], state: usize| {
        let counts: Vec<f64> = outcomes.iter().map(|outcome| outcome.counts[state] as f64).collect();
        let means: Vec<f64> = counts.chunks(lanes as usize).map(|counts| Sample::of(counts).mean).collect();
        let deviations = Sample::of(&means).deviation / Sample::of(&counts).deviation;
        lanes as f64 * deviations * deviations
    };
    // A count that never varies gives NaN, which `max` passes over.
    let highest = |outcomes: &Vec<Outcome>| {
        (0..setup.model.states().len()).map(|state| ratio(outcomes, state)).fold(0.0, f64::max)
    };
    at_turns.iter().map(highest).collect()
}

fn check(name: &str, setup: Setup) {
    let ratios = variance_ratios(&setup);
    println!("{name}: {ratios:.2?}");
    assert!(ratios.iter().all(|&ratio| ratio < LIMIT), "{name}: {ratios:?} at turns {TURNS:?}");
}

#[test]
#[ignore = "200 batches of each model"]
fn slow_the_runs_of_every_built_in_model_are_nearly_independent() {
    for name in Model::built_in_names() {
        let mut setup = built_in(name, 32, 32);
        // Batches that draw their own networks rightly differ by those too.
        if let Some(NetworkChoice::Drawn(recipe)) = &mut setup.network {
            *recipe = setup.model.network_recipe(&recipe.with_nodes(256)).unwrap();
            let world = Lattice::new(Settings::new(setup.clone()).unwrap(), Seed(1)).unwrap();
            setup.network = world.settings().network().cloned().map(NetworkChoice::Given);
        }
        // The rate of 10⁹ in zgb would take a batch for ever.
        if name != "zgb" && engines_for(&setup).contains(&Engine::Batched) {
            check(name, setup);
        }
    }
}

#[test]
fn runs_that_start_alike_are_nearly_independent() {
    let pairs = "states = ['empty', 'a']\nreactions = ['empty + empty -> a + a @ 1']\n[start]\nempty = 1";
    check("pairs that fill an empty world", setup(Model::parse(pairs).unwrap(), 32, 32));
    let mut epidemic = with(built_in("sir", 32, 32), "cases", 0.0);
    epidemic.start = Start::Dot(1);
    // Every run has its first case in the same place, so their first turns are as alike as those from a picture.
    let ratios = variance_ratios(&epidemic);
    println!("sir from one cell: {ratios:.2?}");
    assert!(ratios[3..].iter().all(|&ratio| ratio < LIMIT), "{ratios:?}");
}

#[test]
fn runs_that_share_their_swaps_or_have_none_are_nearly_independent() {
    let may_leonard = |width, height, mobility| with(built_in("may-leonard", width, height), "M", mobility);
    assert_eq!(on(Engine::Batched, &may_leonard(32, 32, 2e-3)).dealing().lanes(), 1024);
    check("may-leonard, M = 2e-3, 1024 runs", may_leonard(32, 32, 2e-3));
    check("may-leonard, M = 5e-4", may_leonard(32, 32, 5e-4));
    check("may-leonard, M = 0, 2 × 512", may_leonard(2, 512, 0.0));
}

#[test]
fn the_first_turns_from_a_picture_fail_this_test() {
    let ratios = variance_ratios(&Setup { start: Start::Stripes, ..built_in("alliances", 16, 8) });
    println!("alliances from stripes: {ratios:.2?}");
    assert!(ratios[1] > LIMIT);
}
