//! How many more steps the bit-sliced engines take than their reactions need.
//!
//! All lanes share their steps. If a step fired in every lane that could take it, the lanes would
//! move together, and the mean of 256 runs could vary as much as one run. With a slack of k there are
//! k times the steps, and each fires in one lane in k at most. Each lane's own law stays the same.
//!
//! Lanes move together most while a world is far from its steady state, since a step then pushes them
//! all the same way. So the slack is high in the first turns, and stays so for a start with a picture,
//! whose fronts begin at the same places in every lane.
//!
//! Seeded runs depend on these numbers. docs/engines.md has the variances that they give.

use crate::lattice::engine::process::{Process, StartKind};
use crate::time::Turn;

/// The first turns last until each cell has had this many steps at the peak rate.
const EARLY_STEPS: f64 = 5.0;
/// Less slack is needed once swaps come this many times as often as the peak rate of the other
/// reactions, since they part two cells before their next step.
const STIRRED_FROM: f64 = 2.0;
const LEAST_THICK_SIDE: u32 = 4;
/// Swaps are shared if they come this many times as often.
const SHARED_FROM: f64 = 8.0;

/// Who does a batch's swaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::lattice) enum Swaps {
    /// Each lane has its own.
    Apart,
    /// All the runs have the same.
    Shared,
}

impl Swaps {
    /// The faster way for a batch of `process`.
    pub(in crate::lattice) fn for_batch(process: &Process) -> Self {
        let dominate =
            process.rates.swap() > 0.0 && process.rates.swap() >= SHARED_FROM * process.peak_rate();
        if dominate && process.start != StartKind::Patterned { Self::Shared } else { Self::Apart }
    }
}

/// The rate of the kernel's steps for each cell, turn by turn.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    early_turns: f64,
    early_rate: f64,
    later_rate: f64,
}

impl Pace {
    /// `span` is the least rate that has room for the model's reactions.
    pub(super) fn new(process: &Process, swaps: Swaps, span: f64) -> Self {
        let peak = process.peak_rate();
        let size = process.geometry.size;
        let (early, later) = match (process.start, swaps) {
            (StartKind::Patterned, _) => (16.0, 16.0),
            (StartKind::Uniform, _) => (16.0, 4.0),
            (StartKind::Mixed, Swaps::Shared) => (8.0, 2.0),
            (StartKind::Mixed, Swaps::Apart) if process.rates.swap() >= STIRRED_FROM * peak => (8.0, 3.0),
            (StartKind::Mixed, Swaps::Apart) => (8.0, 4.0),
        };
        // A cell of a thin lattice has few different neighbours, so it meets the same ones again and again.
        let thinness = if size.width.min(size.height) < LEAST_THICK_SIDE { 2.0 } else { 1.0 };
        let room_for_swaps = match (swaps, process.start) {
            (Swaps::Shared, _) => 0.0,
            (Swaps::Apart, StartKind::Patterned) => 2.0 * process.rates.swap(),
            (Swaps::Apart, _) => process.rates.swap(),
        };
        let rate = |slack: f64| (slack * thinness * peak).max(room_for_swaps + span);
        Self { early_turns: EARLY_STEPS / peak, early_rate: rate(early), later_rate: rate(later) }
    }

    /// The rate in the turn that follows `turn`.
    pub(super) fn rate_after(self, turn: Turn) -> f64 {
        if (turn.0 as f64) < self.early_turns { self.early_rate } else { self.later_rate }
    }

    /// The steps for each cell in a run of so many `turns`.
    pub(super) fn steps_in(self, turns: Turn) -> f64 {
        let early = libm::ceil(self.early_turns).min(turns.0 as f64);
        early * self.early_rate + (turns.0 as f64 - early) * self.later_rate
    }
}
