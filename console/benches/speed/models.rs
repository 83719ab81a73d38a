//! Model files beside one exact world of the same model, and beside Viridicle, on one core and for the same
//! simulated time.

use std::hint::black_box;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use biotope_model::lattice::{Engine, EngineChoice, Lattice, Model, Recording, Replicas, Settings, Setup};
use biotope_model::{Seed, Size, Turn};

use crate::Outcome;
use crate::contest::{self, Contestant, ROUNDS};

/// A batch is timed from its start to its counts, over this many turns.
const BATCH_TURNS: u64 = 500;
const MOBILITY: f64 = 4e-4;

/// Species i beats those that stand so many places before it.
const ONE_PREY: &[usize] = &[1];
const TWO_PREY: &[usize] = &[1, 3];

pub(crate) fn run() -> Outcome {
    println!(
        "\nModel files, on one core, in millions of cells × turns × runs a second; medians of {ROUNDS} rounds"
    );
    println!(
        "{:<44} {:>9} {:>9} {:>7} {:>10} {:>8}",
        "work", "Biotope", "exact", "ratio", "Viridicle", "ratio"
    );
    let lizard_spock = Model::built_in("lizard-spock")?;
    let mut may_leonard = setup(Model::built_in("may-leonard")?, 200);
    may_leonard.values[may_leonard.model.parameter_place("M")?] = MOBILITY;
    let swaps = 2.0 * MOBILITY * 200.0 * 200.0;
    let one = |engine, setup: &Setup| world(Settings::new(on(engine, setup.clone()))?);
    let small = setup(lizard_spock.clone(), 100);
    let eight = setup(cycle_model(8)?, 100);
    for (work, setup, runs, peer) in [
        ("lizard-spock, 100², 2048 runs", &small, 2048, viridicle(5, TWO_PREY, 100, 1.0)?),
        ("lizard-spock, 100², 256 runs", &small, 256, None),
        ("eight species, 100², 2048 runs", &eight, 2048, None),
        ("may-leonard, 200², M = 4e-4, 8192 runs", &may_leonard, 8192, viridicle(3, ONE_PREY, 200, swaps)?),
        ("may-leonard, 200², M = 4e-4, 1024 runs", &may_leonard, 1024, None),
    ] {
        report(work, [batches(setup.clone(), runs)?, one(Engine::Exact, setup)?], peer)?;
    }
    for (engine, side, peer) in [
        (Engine::Exact, 200, viridicle(5, TWO_PREY, 200, 1.0)?),
        (Engine::Literal, 200, None),
        (Engine::Tiled, 2048, None),
    ] {
        let setup = setup(lizard_spock.clone(), side);
        report(
            &format!("lizard-spock, {engine}, {side}²"),
            [one(engine, &setup)?, one(Engine::Exact, &setup)?],
            peer,
        )?;
    }
    Ok(())
}

fn report(work: &str, ours_and_baseline: [Contestant; 2], peer: Option<Contestant>) -> Outcome {
    let all = contest::hold(ours_and_baseline.into_iter().chain(peer).collect())?;
    let (ours, baseline) = (&all[0], &all[1]);
    print!("{work:<44} {:>9.1} {:>9.1} {:>7.2}", ours.millions(), baseline.millions(), ours.over(baseline));
    match all.get(2) {
        Some(peer) => println!(" {:>10.2} {:>8.0}", peer.millions(), ours.over(peer)),
        None => println!(),
    }
    Ok(())
}

fn setup(model: Model, side: u32) -> Setup {
    let mut setup = Setup::new(model);
    setup.size = Size { width: side, height: side }.into();
    setup
}

fn on(engine: Engine, mut setup: Setup) -> Setup {
    setup.engine = EngineChoice::Only(engine);
    setup
}

fn beats(winner: usize, loser: usize, species: usize) -> bool {
    TWO_PREY.iter().any(|places| (loser + places) % species == winner)
}

/// Like lizard-spock, with any number of species.
fn cycle_model(species: usize) -> Outcome<Model> {
    let mut states = vec!["empty".to_string()];
    let mut reactions = vec!["swap @ 1".to_string()];
    for winner in 0..species {
        states.push(format!("s{winner}"));
        reactions.push(format!("s{winner} + empty -> s{winner} + s{winner} @ 1"));
        for loser in (0..species).filter(|&loser| beats(winner, loser, species)) {
            reactions.push(format!("s{winner} + s{loser} -> s{winner} + empty @ 1"));
        }
    }
    Ok(Model::parse(&format!("states = {states:?}\nreactions = {reactions:?}"))?)
}

/// One world, past the first turns in which the bit-sliced kernel takes more steps.
fn world(settings: Settings) -> Outcome<Contestant> {
    let cells = settings.size().cells();
    let mut world = Lattice::new(settings, Seed(1))?;
    world.run_to(Turn(80));
    Ok(Box::new(move || {
        let next = world.turn().next();
        black_box(&mut world).run_to(next);
        Ok(cells)
    }))
}

/// One of the batches of so many `runs`, on the engine that `auto` takes.
fn batches(setup: Setup, runs: u64) -> Outcome<Contestant> {
    let settings = Settings::new(setup)?.for_replicas(Turn(BATCH_TURNS), runs);
    let runs = settings.dealing().runs_of(0, runs);
    Ok(Box::new(move || {
        let mut batch = Replicas::new(settings.clone(), Seed(1), runs, &Recording::default())?;
        while batch.turn() < Turn(BATCH_TURNS) {
            batch.advance(Turn(BATCH_TURNS));
        }
        black_box(batch.outcomes()?);
        Ok(runs.count() * settings.size().cells() * BATCH_TURNS)
    }))
}

/// Viridicle in a Python process of its own, if `python3` can import it.
fn viridicle(species: usize, prey: &[usize], side: u32, swaps: f64) -> Outcome<Option<Contestant>> {
    const TURNS_A_REQUEST: u64 = 10;
    let mut command = Command::new("python3");
    command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/viridicle_peer.py"));
    command.args([species.to_string(), side.to_string(), swaps.to_string()]);
    command.args(prey.iter().map(usize::to_string));
    let Ok(mut peer) = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()
    else {
        return Ok(None);
    };
    let (Some(mut requests), Some(answers)) = (peer.stdin.take(), peer.stdout.take()) else {
        return Ok(None);
    };
    let mut answers = BufReader::new(answers).lines();
    if answers.next().is_none() {
        return Ok(None);
    }
    Ok(Some(Box::new(move || {
        writeln!(requests, "{TURNS_A_REQUEST}")?;
        answers.next().ok_or("Viridicle has ended")??;
        Ok(u64::from(side * side) * TURNS_A_REQUEST)
    })))
}
