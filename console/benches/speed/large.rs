//! One large world on the exact engine: beside a small one, and on two threads.

use std::num::NonZeroUsize;
use std::thread;

use biotope_controller::lattice::threads_for_a_world;
use biotope_model::lattice::{Engine, EngineChoice, Lattice, Model, Settings, Setup};
use biotope_model::rps::Community;
use biotope_model::{Seed, Size};

use crate::Outcome;
use crate::contest::{self, Contestant, ROUNDS};

const SMALL_SIDE: u32 = 200;

pub(crate) fn run() -> Outcome {
    println!("\nOne large world on the exact engine, for each event; medians of {ROUNDS} rounds");
    println!(
        "{:<26} {:>10} {:>8} {:>12} {:>12}",
        "world", "M events/s", "× 200²", "two threads", "two worlds"
    );
    for (name, model, side) in [
        ("the five arguments", Community::default().model(), 8192),
        ("ising", Model::built_in("ising")?, 4096),
        ("dilemma", Model::built_in("dilemma")?, 4096),
        ("public-goods", Model::built_in("public-goods")?, 4096),
        ("forest-fire", Model::built_in("forest-fire")?, 4096),
    ] {
        let world = |side, threads| world(&model, side, threads);
        let all = contest::hold(vec![
            alone(world(SMALL_SIDE, 1)?),
            alone(world(side, 1)?),
            alone(world(side, 2)?),
            side_by_side([world(side, 1)?, world(side, 1)?]),
        ])?;
        let [of_small, of_threads, of_worlds] =
            [all[1].over(&all[0]), all[2].over(&all[1]), all[3].over(&all[1])];
        let name = format!("{name}, {side}²");
        println!(
            "{name:<26} {:>10.0} {of_small:>8.2} {of_threads:>12.2} {of_worlds:>12.2}",
            all[1].millions()
        );
    }
    Ok(())
}

fn world(model: &Model, side: u32, threads: usize) -> Outcome<Lattice> {
    let size = Size { width: side, height: side };
    let setup =
        Setup { size: size.into(), engine: EngineChoice::Only(Engine::Exact), ..Setup::new(model.clone()) };
    let mut world = Lattice::new(Settings::new(setup)?, Seed(1))?;
    world.use_threads(threads_for_a_world(NonZeroUsize::new(threads)));
    // The first turn may be traced, and touches its memory for the first time.
    events_of_a_turn(&mut world);
    Ok(world)
}

fn events_of_a_turn(world: &mut Lattice) -> u64 {
    let before = world.events();
    world.run_to(world.turn().next());
    world.events() - before
}

fn alone(mut world: Lattice) -> Contestant {
    Box::new(move || Ok(events_of_a_turn(&mut world)))
}

/// Two worlds that share nothing gain all that two cores can.
fn side_by_side([mut one, mut other]: [Lattice; 2]) -> Contestant {
    Box::new(move || {
        thread::scope(|scope| {
            let second = scope.spawn(|| events_of_a_turn(&mut other));
            Ok(events_of_a_turn(&mut one) + second.join().map_err(|_| "a world has panicked")?)
        })
    })
}
