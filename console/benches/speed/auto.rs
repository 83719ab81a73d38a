//! The engine that `auto` takes beside the batched one, or else the exact one, over a grid of models, sizes, turns and runs.

use std::hint::black_box;
use std::time::{Duration, Instant};

use biotope_model::lattice::{Edge, Engine, Model, Recording, Replicas, Settings, Setup, Start};
use biotope_model::rps::Community;
use biotope_model::{Seed, Size, Turn};

use crate::Outcome;

/// `auto` may be this many times as slow as the faster engine.
const LIMIT: f64 = 1.5;
const SIDES: [u32; 5] = [8, 31, 100, 400, 1024];
const TURNS: [u64; 3] = [3, 30, 1000];
const RUNS: [u64; 7] = [1, 10, 24, 48, 100, 256, 2048];
/// A point with more cells × turns than this would take too long.
const MOST_CELL_TURNS: u64 = 40_000_000;
/// A point is timed again, up to so many times, while `auto` seems slower by more than [`SUSPECT`].
const MOST_ROUNDS: usize = 15;
const SUSPECT: f64 = 1.2;
const SPELL: Duration = Duration::from_millis(10);

pub(crate) fn run() -> Outcome {
    println!(
        "\nThe time on auto over that on the faster of exact and batched; each is the least of its rounds"
    );
    let mut worst: f64 = 1.0;
    for (name, setup) in setups()? {
        let mut ratios = Vec::new();
        for side in SIDES {
            let settings =
                Settings::new(Setup { size: Size { width: side, height: side }.into(), ..setup.clone() })?;
            for turns in TURNS.into_iter().filter(|turns| turns * settings.size().cells() <= MOST_CELL_TURNS)
            {
                for runs in RUNS {
                    let (ratio, engine) = ratio_at(&settings, Turn(turns), runs)?;
                    ratios.push((ratio, format!("{side}², {turns} turns, {runs} runs, on {engine}")));
                }
            }
        }
        ratios.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (ratio, place) = &ratios[0];
        println!("  {name:<28} {ratio:.2} at worst of {} points: {place}", ratios.len());
        worst = worst.max(*ratio);
    }
    if worst > LIMIT {
        Err(format!("auto was {worst:.2} times as slow, and may be {LIMIT}").into())
    } else {
        Ok(())
    }
}

fn setups() -> Outcome<Vec<(&'static str, Setup)>> {
    let built_in = |name| Model::built_in(name).map(Setup::new);
    let five_arguments = Setup::new(Community::default().model());
    Ok(vec![
        ("the five arguments", five_arguments.clone()),
        ("the same, with walls", Setup { edge: Edge::Wall, ..five_arguments.clone() }),
        ("the same, swap 1", Setup { values: vec![1.0, 0.0, 0.0], ..five_arguments.clone() }),
        ("the same, from stripes", Setup { start: Start::Stripes, ..five_arguments }),
        ("twelve species", Setup::new(Community::cycle(12)?.model())),
        ("lizard-spock", built_in("lizard-spock")?),
        ("contact", built_in("contact")?),
        ("kerr", built_in("kerr")?),
        ("ising", built_in("ising")?),
        ("dilemma, with walls", Setup { edge: Edge::Wall, ..built_in("dilemma")? }),
        ("public-goods", built_in("public-goods")?),
    ])
}

/// The ratio, and the engine that `auto` takes. A busy machine only adds time, so each engine's least counts.
fn ratio_at(settings: &Settings, turns: Turn, runs: u64) -> Outcome<(f64, Engine)> {
    let taken = settings.clone().for_replicas(turns, runs).engine();
    let other = if taken == Engine::Batched { Engine::Exact } else { Engine::Batched };
    let mut least = [f64::INFINITY; 2];
    for _ in 0..MOST_ROUNDS {
        for (least, engine) in least.iter_mut().zip([taken, other]) {
            let settings = settings.clone().on(engine)?;
            *least =
                least.min(seconds_a_batch(&settings, turns, runs)? * settings.dealing().batches(runs) as f64);
        }
        if least[0] < SUSPECT * least[1] {
            break;
        }
    }
    Ok(((least[0] / least[1]).max(1.0), taken))
}

/// The mean time of a batch of so many `runs` in all, from its start to its counts.
fn seconds_a_batch(settings: &Settings, turns: Turn, runs: u64) -> Outcome<f64> {
    let dealing = settings.dealing();
    let began = Instant::now();
    let mut batches = 0;
    let mut last: Option<Replicas> = None;
    // A run that is long beside its side may end early, at a turn that differs much from run to run.
    let fewest = if turns.0 > u64::from(settings.size().width) { dealing.batches(runs).min(8) } else { 1 };
    while batches < fewest || began.elapsed() < SPELL {
        let batch = dealing.runs_of(batches % dealing.batches(runs), runs);
        let fresh = || Replicas::new(settings.clone(), Seed(batches), batch, &Recording::default());
        // As in a sweep, a run takes over the memory of the one before it.
        let is_first_run = batches % dealing.batches(runs) == 0;
        let renewed =
            last.take().filter(|_| !is_first_run).map(|last| last.renewed(batch)).transpose()?.flatten();
        let mut replicas = renewed.map_or_else(fresh, Ok)?;
        while replicas.turn() < turns {
            replicas.advance(turns);
        }
        black_box(replicas.outcomes()?);
        batches += 1;
        last = Some(replicas);
    }
    Ok(began.elapsed().as_secs_f64() / batches as f64)
}
