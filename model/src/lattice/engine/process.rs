//! What an engine is told to run.

use std::sync::{Arc, OnceLock};

use borsh::{BorshDeserialize, BorshSerialize};

use super::channels::Channels;
use crate::lattice::model::{MOST_STATES, Rates, Reaction};
use crate::lattice::space::Space;

/// Swaps are shared if they come this many times as often as the peak rate of the other reactions.
const SHARED_FROM: f64 = 8.0;
/// From this many times as often, they are shared in the later turns.
const SHARED_LATER_FROM: f64 = 2.0;

/// A Markov chain on a lattice, with numbers for its parameters.
#[derive(Clone)]
pub(in crate::lattice) struct Process {
    pub(in crate::lattice) space: Space,
    pub(in crate::lattice) rates: Rates,
    pub(in crate::lattice) start: StartKind,
    /// Only the batched engine asks for this.
    pub(in crate::lattice) swaps: Swaps,
    channels: OnceLock<Arc<Channels>>,
}

/// How alike the runs of one setting begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::lattice) enum StartKind {
    /// Each is its own random mixture.
    Mixed,
    /// One state fills all of each, or nearly all.
    Uniform,
    /// All have one picture.
    Patterned,
}

/// Who does a batch's swaps. Checkpoints store this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub(in crate::lattice) enum Swaps {
    /// Each run has its own.
    Apart,
    /// All its runs have the same.
    Shared,
    /// They have the same once the first turns are over.
    SharedLater,
}

impl Process {
    pub(in crate::lattice) fn new(space: Space, rates: Rates, start: StartKind, swaps: Swaps) -> Self {
        Self { space, rates, start, swaps, channels: OnceLock::new() }
    }

    /// They are worked out when they are first needed.
    pub(in crate::lattice) fn channels(&self) -> &Arc<Channels> {
        self.channels.get_or_init(|| Arc::new(Channels::new(&self.rates, self.space)))
    }

    /// The faster way for a batch to swap.
    pub(in crate::lattice) fn best_swaps(&self) -> Swaps {
        let swap = self.rates.swap();
        if swap == 0.0 || !self.rates.are_plain() || self.start == StartKind::Patterned {
            Swaps::Apart
        } else if swap >= SHARED_FROM * self.peak_rate() {
            Swaps::Shared
        } else if swap >= SHARED_LATER_FROM * self.peak_rate() {
            Swaps::SharedLater
        } else {
            Swaps::Apart
        }
    }

    /// The highest rate at which steps must come for each cell, to give any two states all their
    /// reactions but swaps. A step serves both of its cells, so it counts half of each one's rate.
    pub(in crate::lattice) fn peak_rate(&self) -> f64 {
        let mut totals = [[0.0; MOST_STATES]; MOST_STATES];
        let mut add = |first: u8, second: u8, rate: f64| {
            totals[usize::from(first)][usize::from(second)] += rate / 2.0;
            totals[usize::from(second)][usize::from(first)] += rate / 2.0;
        };
        for &(reaction, rate) in &self.rates.reactions {
            match reaction {
                Reaction::Pair { from, .. } => add(from[0], from[1], rate),
                Reaction::Single { from, .. } => {
                    for other in 0..self.rates.states as u8 {
                        add(from, other, rate);
                    }
                }
                Reaction::Swap => {}
            }
        }
        totals.into_iter().flatten().fold(0.0, f64::max)
    }
}
