//! Synchronous worlds of many patches, on the exact engine.

use std::num::NonZeroUsize;

use biotope_model::lattice::{Edge, Engine, Lattice, Measuring, Model, Neighbourhood, Setup};
use biotope_model::{Seed, Threads, Turn};

use crate::sampling::{built_in, cells, on, setup};
use crate::statistics::LIMIT;

fn model(reactions: &[&str], more: &str) -> Model {
    Model::parse(&format!(
        "states = ['a', 'b', 'c']\nupdate = 'synchronous'\nreactions = {reactions:?}\n{more}"
    ))
    .unwrap()
}

fn after(engine: Engine, setup: &Setup, turns: u64) -> Lattice {
    let mut world = Lattice::new(on(engine, setup), Seed(1)).unwrap();
    world.run_to(Turn(turns));
    world
}

/// The rules leave nothing to chance. Between them they need tables, tables that must be cut down, and floats.
#[test]
fn a_rule_without_chance_gives_the_literal_engines_cells_across_patches_seams_and_walls() {
    let rules = [
        "n(b) + 2 * n(c) > degree",
        "highest(is(b) * n(c)) > sum(n(a)) / 5",
        "n(a) * n(b) + sum(n(c)) * sum(n(b)) / 9 > 3 * highest(n(a)) + n(c)",
        "sum(sqrt(n(b)) + is(c)) > 1.13 * degree",
        "if(n(c) > 0, sin(x / n(c) + t), highest(cos(y + x) - 2) + 1.5) > share(a)",
    ];
    let shapes = [
        (300, 70, Neighbourhood::VonNeumann),
        (259, 131, Neighbourhood::Moore),
        (17_000, 1, Neighbourhood::VonNeumann),
    ];
    for (rule, edge) in rules.into_iter().flat_map(|rule| [(rule, Edge::Torus), (rule, Edge::Wall)]) {
        let reactions = [&format!("turns: a -> b @ {rule}"), "b -> c @ n(a) < 3", "c -> a @ 1"];
        for (width, height, neighbourhood) in shapes {
            let setup = Setup { neighbourhood, edge, ..setup(model(&reactions, ""), width, height) };
            let [exact, literal] = [Engine::Exact, Engine::Literal].map(|engine| after(engine, &setup, 2));
            assert!(cells(&exact) == cells(&literal), "{rule} at {width} × {height}, {edge}");
            let measuring = Measuring::of(&setup.model.measures());
            let [ours, theirs] =
                [exact, literal].map(|world| (world.counts(), world.measure(&measuring).unwrap().values));
            assert_eq!(ours, theirs);
        }
    }
}

/// The first byte of a cell's number cannot tell these probabilities from 0, nor the first two from each other.
#[test]
fn probabilities_below_one_in_256_are_kept_and_wrong_ones_are_caught() {
    for rate in ["k", "k * (x >= 0)"] {
        let reactions = [format!("a -> b @ {rate}"), format!("a -> c @ 2 * {rate}")];
        let model = model(&reactions.each_ref().map(String::as_str), "start.a = 1\nparameters.k = 0.001");
        let counts = after(Engine::Exact, &setup(model, 2000, 1000), 1).counts();
        let gap = |state: usize, expected: f64| (counts[state] as f64 - expected).abs() / expected.sqrt();
        assert!(gap(1, 2000.0).max(gap(2, 4000.0)) < LIMIT, "{counts:?}");
        assert!(gap(1, 2400.0).min(gap(2, 4800.0)) > LIMIT);
    }
}

#[test]
fn threads_change_no_large_world() {
    let three = Threads::new(NonZeroUsize::new(3).unwrap(), |count, work| {
        std::thread::scope(|scope| (0..count).for_each(|_| drop(scope.spawn(work))));
    });
    for (name, side) in [("forest-fire", 4000), ("cyclic", 1100), ("ising", 2048)] {
        let setup = built_in(name, side, side);
        let mut world = Lattice::new(on(Engine::Exact, &setup), Seed(1)).unwrap();
        world.use_threads(three);
        world.run_to(Turn(2));
        let alone = after(Engine::Exact, &setup, 2);
        assert!(cells(&world) == cells(&alone), "{name}");
        assert_eq!((world.counts(), world.events()), (alone.counts(), alone.events()));
    }
}
