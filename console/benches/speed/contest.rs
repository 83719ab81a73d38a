//! Contestants take turns, and are compared within each round, so that a busy spell on the machine
//! hits them alike.

use std::hint::black_box;
use std::time::{Duration, Instant};

use biotope_model::rps::{Ecosystem, Engine, EngineChoice, Exponents, Rules, Settings};
use biotope_model::{Seed, Size};

use crate::Outcome;
use crate::reference::Reference;

pub(crate) const ROUNDS: usize = 11;
const SPELL: Duration = Duration::from_millis(100);
/// The reference's branches get easier as domains form, so it is timed after this many events.
/// The engines' speed does not depend on the cells.
const SETTLING_EVENTS: u64 = 50_000_000;

/// Does some work, and says how many events that was.
pub(crate) type Contestant = Box<dyn FnMut() -> Outcome<u64>>;

/// Events a second in each round.
pub(crate) struct Rates(pub(crate) Vec<f64>);

impl Rates {
    pub(crate) fn millions(&self) -> f64 {
        median(self.0.clone()) / 1e6
    }

    pub(crate) fn over(&self, baseline: &Self) -> f64 {
        median(self.0.iter().zip(&baseline.0).map(|(ours, theirs)| ours / theirs).collect())
    }
}

pub(crate) fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub(crate) fn hold(mut contestants: Vec<Contestant>) -> Outcome<Vec<Rates>> {
    let mut all: Vec<Rates> = contestants.iter().map(|_| Rates(Vec::new())).collect();
    for _ in 0..ROUNDS {
        for (contestant, rates) in contestants.iter_mut().zip(&mut all) {
            let (start, mut events) = (Instant::now(), 0);
            while start.elapsed() < SPELL {
                events += contestant()?;
            }
            rates.0.push(events as f64 / start.elapsed().as_secs_f64());
        }
    }
    Ok(all)
}

pub(crate) fn reference(side: u32) -> Contestant {
    let (mut world, mut events) = (Reference::new(side, side, [0.0; 3], 1), 0);
    while events < SETTLING_EVENTS {
        events += world.turn();
    }
    Box::new(move || Ok(black_box(&mut world).turn()))
}

/// A square world at exponents 0.
pub(crate) fn world(side: u32, engine: Engine, rules: Rules) -> Outcome<Ecosystem> {
    let settings = Settings::new(
        Size { width: side, height: side },
        Exponents::default(),
        rules,
        EngineChoice::Only(engine),
    )?;
    Ok(Ecosystem::new(settings, Seed(1))?)
}
