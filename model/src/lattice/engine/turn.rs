//! What the engines that run a turn as a number of steps have in common.

use std::io::{self, Read};

use borsh::{BorshDeserialize, BorshSerialize};

use super::bytes::ByteCells;
use super::event::Event;
use crate::lattice::space::steps::CHANCE_BITS;
use crate::memory::OutOfMemory;
use crate::memory::growth::{copy_of, push};
use crate::random::{Generator, Seed};
use crate::time::Turn;

/// In so many turns of a run, every exact engine tells the very moment of an extinction. Later the middle of its turn
/// is near enough, where more would cost time.
pub(in crate::lattice) const TIMED_TURNS: u64 = 20;

/// The source of what is drawn once for the turn that follows `turn`, such as its number of steps. Each turn
/// has its own, so a turn that was saved halfway can draw the same again.
pub(super) fn generator_after(turn: Turn, seed: Seed) -> Generator {
    Generator::new(seed.branch(turn.0))
}

/// The steps of the turn in progress.
#[derive(Clone, Copy, Default, BorshSerialize, BorshDeserialize)]
pub(super) struct Countdown {
    steps: u64,
    left: u64,
}

impl Countdown {
    pub(super) fn new(steps: u64) -> Self {
        Self { steps, left: steps }
    }

    pub(super) fn is_over(self) -> bool {
        self.left == 0
    }

    pub(super) fn done(self) -> u64 {
        self.steps.saturating_sub(self.left)
    }

    /// Counts off up to `most` steps, and returns how many.
    pub(super) fn take(&mut self, most: u64) -> u64 {
        let taken = self.left.min(most);
        self.left -= taken;
        taken
    }

    pub(super) fn share_done(self) -> Option<f64> {
        (!self.is_over()).then(|| self.done() as f64 / self.steps as f64)
    }

    /// How much of the turn has passed at the step that follows so many `earlier` ones: step k of n is at k / (n + 1).
    pub(super) fn moment(self, earlier: u64) -> f64 {
        (earlier as f64 + 1.0) / (self.steps as f64 + 1.0)
    }
}

/// The events of a synchronous turn that have been decided. They wait until all have been.
#[derive(Default, BorshSerialize)]
pub(super) struct Pending(Vec<Event>);

impl Pending {
    #[inline]
    pub(super) fn push(&mut self, event: Event) -> Result<(), OutOfMemory> {
        push(&mut self.0, event)
    }

    pub(super) fn drain(&mut self) -> impl Iterator<Item = Event> {
        self.0.drain(..)
    }

    pub(super) fn try_clone(&self) -> Result<Self, OutOfMemory> {
        copy_of(&self.0).map(Self)
    }

    /// Reads those of a world with these `cells`.
    pub(super) fn read(cells: &ByteCells, mut file: &mut dyn Read) -> io::Result<Self> {
        let events = Vec::<Event>::deserialize_reader(&mut file)?;
        let mut fit = true;
        for event in &events {
            event.for_each_change(|cell, [_, to]| {
                fit &= (cell as usize) < cells.len() && usize::from(to) < cells.states()
            });
        }
        if fit {
            Ok(Self(events))
        } else {
            Err(io::Error::new(io::ErrorKind::InvalidData, "an event fits no cell"))
        }
    }
}

/// Turns probabilities into whole numbers of chances, for one turn.
///
/// Each turn rounds up or down at random, so that a probability is right on average even if it is
/// far below one chance in 2³⁰.
#[derive(Clone, Copy)]
pub(super) struct Rounding(f64);

impl Rounding {
    pub(super) fn draw(generator: &mut Generator) -> Self {
        // Few enough bits that adding them to a whole number of chances is exact.
        const STEPS: u64 = 1 << 22;
        Self(generator.below(STEPS) as f64 / STEPS as f64)
    }

    /// A chance lies below the result with `probability`.
    pub(super) fn chances(self, probability: f64) -> u32 {
        (probability.min(1.0) * f64::from(1u32 << CHANCE_BITS) + self.0) as u32
    }
}
