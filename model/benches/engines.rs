//! Events a second for each engine beside the literal reference, on one core.
#![expect(clippy::disallowed_methods, reason = "a benchmark needs a clock")]

#[path = "../tests/rps/reference.rs"]
mod reference;

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use biotope_model::rps::{Ecosystem, Engine, EngineChoice, Exponents, Rules, Settings};
use biotope_model::{Seed, Size};
use reference::Reference;

const SIDES: [u32; 6] = [100, 200, 500, 1024, 4096, 16_384];
/// The contestants take turns, so that a busy spell on the machine hits them alike.
const ROUNDS: usize = 5;
const SPELL: Duration = Duration::from_millis(200);
/// The reference needs a minute for one turn of a larger world.
const LARGEST_REFERENCE_SIDE: u32 = 4096;
/// The reference's branches get easier as domains form, so it is timed after this many events.
/// The engines' speed does not depend on the cells.
const SETTLING_EVENTS: u64 = 50_000_000;

/// Does some work, and says how many events that was.
type Contestant = Box<dyn FnMut() -> u64>;

fn main() -> Result<(), Box<dyn Error>> {
    println!("Millions of events a second on one core, exponents 0, median of {ROUNDS} rounds\n");
    println!(
        "{:>8} {:>10} {:>10} {:>12} {:>10} {:>12}",
        "world", "reference", "exact", "× reference", "tiled", "× reference"
    );
    for side in SIDES {
        let mut contestants = [reference(side), engine(side, Engine::Exact)?, engine(side, Engine::Tiled)?];
        let mut rates: [Vec<f64>; 3] = Default::default();
        for _ in 0..ROUNDS {
            for (contestant, rates) in contestants.iter_mut().zip(&mut rates) {
                rates.extend(contestant.as_mut().map(millions_a_second));
            }
        }
        let [reference, exact, tiled] = rates.map(median);
        let ratio = |rate: Option<f64>| Some(rate? / reference?);
        println!(
            "{side:>7}² {:>10} {:>10} {:>12} {:>10} {:>12}",
            figure(reference, 1),
            figure(exact, 0),
            figure(ratio(exact), 1),
            figure(tiled, 0),
            figure(ratio(tiled), 0),
        );
    }
    Ok(())
}

fn reference(side: u32) -> Option<Contestant> {
    (side <= LARGEST_REFERENCE_SIDE).then(|| {
        let mut world = Reference::new(side, side, [0.0; 3], 1);
        let mut events = 0;
        while events < SETTLING_EVENTS {
            events += world.turn();
        }
        Box::new(move || black_box(&mut world).turn()) as Contestant
    })
}

/// `None` if `engine` does not take this size.
fn engine(side: u32, engine: Engine) -> Result<Option<Contestant>, Box<dyn Error>> {
    let size = Size { width: side, height: side };
    let Ok(settings) =
        Settings::new(size, Exponents::new(0.0, 0.0, 0.0)?, Rules::default(), EngineChoice::Only(engine))
    else {
        return Ok(None);
    };
    let mut world = Ecosystem::new(settings, Seed(1))?;
    Ok(Some(Box::new(move || {
        let (before, next) = (world.events(), world.turn().next());
        black_box(&mut world).run_to(next);
        world.events() - before
    })))
}

fn millions_a_second(contestant: &mut Contestant) -> f64 {
    let (start, mut events) = (Instant::now(), 0);
    while start.elapsed() < SPELL {
        events += contestant();
    }
    events as f64 / start.elapsed().as_secs_f64() / 1e6
}

fn median(mut rates: Vec<f64>) -> Option<f64> {
    rates.sort_by(f64::total_cmp);
    rates.get(rates.len() / 2).copied()
}

fn figure(value: Option<f64>, decimals: usize) -> String {
    value.map_or("-".into(), |value| format!("{value:.decimals$}"))
}
