//! Each engine beside the literal reference, on one core.

use std::hint::black_box;

use biotope_model::lattice::{Recording, Replicas};
use biotope_model::rps::{Community, Edge, Engine, Neighbourhood, Rules};
use biotope_model::{Seed, Turn};

use crate::Outcome;
use crate::contest::{self, Contestant, ROUNDS};

const CONTESTS: [(u32, &[Engine]); 6] = [
    (100, &[Engine::Exact, Engine::Batched]),
    (200, &[Engine::Exact, Engine::Batched]),
    (500, &[Engine::Exact, Engine::Batched]),
    (1024, &[Engine::Exact, Engine::Tiled]),
    (4096, &[Engine::Exact, Engine::Tiled]),
    (16_384, &[Engine::Exact, Engine::Tiled]),
];
/// The reference needs a minute for one turn of a larger world.
const LARGEST_REFERENCE_SIDE: u32 = 4096;
/// The bit-sliced engines are timed after these.
const TURNS_WITH_MORE_SLACK: f64 = 120.0;
/// Other rules are timed at this side.
const OTHER_RULES_SIDE: u32 = 200;

pub(crate) fn run() -> Outcome {
    println!("\nEngines, on one core, at exponents 0; medians of {ROUNDS} rounds");
    println!("{:>8}  {:<22} {:>12} {:>12}", "world", "engine", "M events/s", "× reference");
    for (side, engines) in CONTESTS {
        let has_reference = side <= LARGEST_REFERENCE_SIDE;
        let mut entries =
            Vec::from_iter(has_reference.then(|| ("reference".into(), contest::reference(side))));
        for &engine in engines {
            entries.push((engine.to_string(), contestant(side, engine, Rules::default())?));
        }
        if side == OTHER_RULES_SIDE {
            let rules = Rules::new(Community::cycle(5)?, Neighbourhood::Moore, Edge::Wall);
            entries.push(("exact, other rules".into(), contestant(side, Engine::Exact, rules)?));
        }
        let (names, contestants): (Vec<String>, _) = entries.into_iter().unzip();
        let all = contest::hold(contestants)?;
        for (name, rates) in names.iter().zip(&all) {
            let ratio = if has_reference { format!("{:.1}", rates.over(&all[0])) } else { "-".into() };
            println!("{side:>7}²  {name:<22} {:>12.1} {ratio:>12}", rates.millions());
        }
    }
    Ok(())
}

fn contestant(side: u32, engine: Engine, rules: Rules) -> Outcome<Contestant> {
    let world = contest::world(side, engine, rules)?;
    let settings = world.settings().clone();
    let runs = settings.dealing().runs_of(0, u64::MAX);
    drop(world);
    let mut replicas = Replicas::new(
        settings.clone(),
        Seed(1),
        runs,
        &Recording { later_extinctions: false, ..Recording::default() },
    )?;
    let mut run_on = move || {
        let turns = |replicas: &Replicas| replicas.turn().0 as f64 + replicas.share_of_turn();
        let before = turns(&replicas);
        black_box(&mut replicas).advance(Turn::NEVER);
        (turns(&replicas), turns(&replicas) - before)
    };
    while engine != Engine::Exact && run_on().0 < TURNS_WITH_MORE_SLACK {}
    // At exponents 0, a turn is one event for each cell.
    Ok(Box::new(move || Ok((run_on().1 * (settings.size().cells() * runs.count()) as f64) as u64)))
}
