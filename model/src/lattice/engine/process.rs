//! What an engine is told to run.

use std::sync::{Arc, OnceLock};

use borsh::{BorshDeserialize, BorshSerialize};

use super::channels::Channels;
use crate::lattice::model::{MOST_STATES, Rates, Reaction};
use crate::lattice::space::Space;
use crate::lattice::space::steps::Mix;
use crate::lattice::space::steps::link_share;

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

/// What one constant rate needs of the [steps](crate::lattice::space::steps).
#[derive(Clone, Copy)]
pub(in crate::lattice) struct Need {
    pub(in crate::lattice) reaction: Reaction,
    /// The rate of steps that has room for it, as one of a step's cells begins it.
    pub(in crate::lattice) rate: f64,
    /// Whether the second cell of a step may begin it too.
    pub(in crate::lattice) is_two_sided: bool,
    pub(in crate::lattice) is_on_links: bool,
}

impl Process {
    pub(in crate::lattice) fn new(space: Space, rates: Rates, start: StartKind, swaps: Swaps) -> Self {
        Self { space, rates, start, swaps, channels: OnceLock::new() }
    }

    /// They are worked out when they are first needed.
    pub(in crate::lattice) fn channels(&self) -> &Arc<Channels> {
        self.channels.get_or_init(|| Arc::new(Channels::new(&self.rates, &self.space)))
    }

    /// The faster way for a batch to swap.
    pub(in crate::lattice) fn best_swaps(&self) -> Swaps {
        let swap = self.rates.swap();
        if swap == 0.0
            || !self.rates.are_plain()
            || !self.rates.per_link.is_empty()
            || self.start == StartKind::Patterned
        {
            Swaps::Apart
        } else if swap >= SHARED_FROM * self.peak_rate() {
            Swaps::Shared
        } else if swap >= SHARED_LATER_FROM * self.peak_rate() {
            Swaps::SharedLater
        } else {
            Swaps::Apart
        }
    }

    /// What its constant rates need, if a share of the steps are along a link.
    fn needs_with(&self, [of_cells, of_links]: [f64; 2]) -> impl Iterator<Item = Need> {
        let is_two_sided = self.space.has_two_sided_steps();
        let sides = if is_two_sided { 2.0 } else { 1.0 };
        let links = self.space.mean_directions();
        let plain = self.rates.reactions.iter().map(move |&(reaction, rate)| Need {
            reaction,
            rate: rate / sides / of_cells,
            is_two_sided,
            is_on_links: false,
        });
        plain.chain(self.rates.per_link.iter().map(move |&(reaction, rate)| Need {
            reaction,
            rate: rate * links / 2.0 / of_links,
            is_two_sided: true,
            is_on_links: true,
        }))
    }

    pub(in crate::lattice) fn needs(&self) -> impl Iterator<Item = Need> {
        let share = self.link_share();
        self.needs_with([1.0 - share, share])
    }

    /// The share of its steps that are along a link.
    pub(in crate::lattice) fn link_share(&self) -> f64 {
        if !self.rates.are_plain() {
            return self.channels().link_share;
        }
        if self.rates.per_link.is_empty() {
            return 0.0;
        }
        let [of_cells, of_links] = self.peaks(self.needs_with([1.0; 2]));
        link_share(of_cells + self.rates.swap(), of_links)
    }

    /// Whether a cell may come back to a state that it has left, so that the world can stay active.
    pub(in crate::lattice) fn may_recur(&self) -> bool {
        let mut changes = Vec::new();
        for &(reaction, _) in self.rates.reactions.iter().chain(&self.rates.per_link) {
            match reaction {
                Reaction::Single { from, to } => changes.push((from, to)),
                Reaction::Pair { from, to } => {
                    changes.extend(from.into_iter().zip(to).filter(|(from, to)| from != to))
                }
                Reaction::Swap => return true,
            }
        }
        // A change that no other leads to is in no circle.
        while let Some(first) =
            changes.iter().position(|&(from, _)| changes.iter().all(|&(_, to)| to != from))
        {
            changes.swap_remove(first);
        }
        !changes.is_empty() || !self.rates.are_plain()
    }

    /// Which steps it needs on a network.
    pub(in crate::lattice) fn step_mix(&self) -> Mix {
        let is_alone = |(reaction, _): &(Reaction, f64)| matches!(reaction, Reaction::Single { .. });
        let are_all_alone = self.rates.are_plain() && self.rates.reactions.iter().all(is_alone);
        Mix { link_share: self.link_share(), needs_picks: !are_all_alone, alternates: false }
    }

    /// The rate of steps that has room for its swaps.
    pub(in crate::lattice) fn swap_rate(&self) -> f64 {
        self.rates.swap() / (1.0 - self.link_share())
    }

    /// The highest rate at which steps must come for each cell, to give any two states all their
    /// reactions but swaps.
    pub(in crate::lattice) fn peak_rate(&self) -> f64 {
        let [of_cells, of_links] = self.peaks(self.needs());
        of_cells.max(of_links)
    }

    /// That for the steps at a cell, and for those along a link.
    fn peaks(&self, needs: impl Iterator<Item = Need>) -> [f64; 2] {
        let mut totals = [[[0.0; MOST_STATES]; MOST_STATES]; 2];
        for Need { reaction, rate, is_two_sided, is_on_links } in needs {
            let totals = &mut totals[usize::from(is_on_links)];
            let mut add = |first: u8, second: u8| {
                totals[usize::from(first)][usize::from(second)] += rate;
                totals[usize::from(second)][usize::from(first)] += if is_two_sided { rate } else { 0.0 };
            };
            match reaction {
                Reaction::Pair { from, .. } => add(from[0], from[1]),
                Reaction::Single { from, .. } => {
                    (0..self.rates.states as u8).for_each(|other| add(from, other))
                }
                Reaction::Swap => {}
            }
        }
        totals.map(|totals| totals.into_iter().flatten().fold(0.0, f64::max))
    }
}
