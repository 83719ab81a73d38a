//! Many runs of one setting, a batch at a time.

use std::fmt;
use std::num::NonZeroU64;

use super::course::SLICE_STEPS;
use super::engine::{FirstExtinctions, LANES, Site};
use super::{Ecosystem, Engine, Settings};
use crate::{OutOfMemory, Progress, Seed, Turn};

/// Which of the runs of one setting and seed, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RunNumber(pub NonZeroU64);

impl RunNumber {
    /// The run that has `earlier` runs before it.
    pub fn after(earlier: u64) -> Self {
        Self(NonZeroU64::MIN.saturating_add(earlier))
    }

    /// How many runs come before it.
    pub fn earlier(self) -> u64 {
        self.0.get() - 1
    }

    /// Its place in a batch of the batched engine.
    pub(super) fn lane(self) -> usize {
        (self.earlier() % LANES as u64) as usize
    }

    /// The size and the rates go in, so that the points of a curve share no random numbers.
    pub(super) fn batch_seed(self, settings: &Settings, seed: Seed) -> Seed {
        let size = [settings.size().width, settings.size().height].map(u64::from);
        let labels = size.into_iter().chain(settings.exponents().values().map(f64::to_bits));
        labels.fold(seed, Seed::branch).branch(self.earlier() / Replicas::runs_a_batch(settings))
    }
}

impl fmt::Display for RunNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// How one run stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// Which run.
    pub run: RunNumber,
    /// The number of cells in each state: the empty ones, then each species'.
    pub counts: Vec<u64>,
    /// The first turn that ended with a species missing; 0 if the world started so.
    pub first_extinction: Option<Turn>,
}

impl Outcome {
    /// One that was recorded earlier.
    pub fn new(run: RunNumber, counts: Vec<u64>, first_extinction: Option<Turn>) -> Self {
        Self { run, counts, first_extinction }
    }
}

/// The runs that an engine does at once: 256 on the batched engine, and one on any other.
///
/// A run depends only on its settings, its seed and its number. [`Ecosystem::replay`] repeats it.
pub struct Replicas {
    world: Ecosystem,
    first: RunNumber,
    /// On the batched engine only.
    lanes: Option<FirstExtinctions>,
}

impl Replicas {
    /// How many runs a batch holds.
    pub fn runs_a_batch(settings: &Settings) -> u64 {
        if settings.engine() == Engine::Batched { LANES as u64 } else { 1 }
    }

    /// About how much memory a batch takes.
    pub fn bytes_a_batch(settings: &Settings) -> u64 {
        settings.size().area()
            * if settings.engine() == Engine::Batched { size_of::<Site>() as u64 } else { 1 }
    }

    /// Turn 0 of the batch that `run` belongs to.
    pub fn containing(run: RunNumber, settings: Settings, seed: Seed) -> Result<Self, OutOfMemory> {
        let first = RunNumber::after(run.earlier() - run.earlier() % Self::runs_a_batch(&settings));
        let mut lanes = (settings.engine() == Engine::Batched).then(FirstExtinctions::default);
        let world = Ecosystem::replay(settings, seed, first)?;
        if let Some(lanes) = &mut lanes {
            world.lattice.note_first_extinctions(lanes, Turn(0));
        }
        Ok(Self { world, first, lanes })
    }

    /// Does a few milliseconds of work at most, and stops at turn `until` at the latest.
    /// Once no cell of any run can change again, it goes straight there.
    pub fn advance(&mut self, until: Turn) {
        let world = &mut self.world;
        let progress = match &mut self.lanes {
            None => world.advance(until),
            Some(lanes) => world.course.advance(&mut world.lattice, SLICE_STEPS, until, |lattice, turn| {
                lattice.note_first_extinctions(lanes, turn);
            }),
        };
        if progress == Progress::WholeTurn && world.lattice.is_uniform() {
            world.course.turn = world.course.turn.max(until);
        }
    }

    /// How many whole turns have run.
    pub fn turn(&self) -> Turn {
        self.world.turn()
    }

    /// How each run stands, in the order of their numbers.
    pub fn outcomes(&self) -> Vec<Outcome> {
        let outcome = |(lane, counts)| Outcome {
            run: RunNumber::after(self.first.earlier() + lane as u64),
            counts,
            first_extinction: match &self.lanes {
                Some(lanes) => lanes.turn(lane),
                None => self.world.extinctions().first().map(|extinction| extinction.turn),
            },
        };
        self.world.lattice.counts_of_each_run().into_iter().enumerate().map(outcome).collect()
    }
}
