//! The bit-sliced engines, which physicists know as multi-spin coding: each bitwise operation works on
//! hundreds of lanes. On the batched engine a lane is a run, and on the tiled engine a tile of one world.
//!
//! A turn draws [lists of steps](step_list), which all lanes share. A [`kernel`] runs each list on each block of
//! [`planes`], with [a random number for each lane](masks). Rates that see their surroundings have [a kernel of their own](varying).

mod cells;
mod census;
mod classic;
mod cost;
mod gates;
mod general;
mod kernel;
mod lanes;
mod masks;
mod packing;
mod planes;
mod program;
mod reactions;
mod shared_swaps;
mod slack;
mod stage;
mod stagger;
mod step_list;
mod stepper;
mod tally;
#[cfg(test)]
mod tests;
mod tiles;
mod trace;
mod varying;

pub(in crate::lattice) use cells::LaneCells;
use lanes::LANES;
pub(in crate::lattice) use lanes::{Lanes, WORD};
use planes::{blocks_for, words_a_cell};
pub(in crate::lattice) use program::Program;
pub(in crate::lattice) use stepper::Sliced;
pub(in crate::lattice) use trace::Trace;

use super::exact::check_steps;
use super::process::{Process, Swaps};
use super::stepper::Recipe;
use crate::lattice::dealing::Dealing;
use crate::lattice::space::Space;
use crate::setting_error::SettingError;
use crate::time::Turn;

/// The side of the largest square that the batched engine takes: up to 2.2 GB a batch.
const LARGEST_BATCHED_SIDE: usize = 4096;
/// With shared swaps, a batch has this many runs. More would be less independent.
const SHARING_LANES: usize = 4 * LANES;
/// Above this many cells, it has no more runs than any other batch, to spare memory.
const MOST_CELLS_FOR_MORE_LANES: usize = 1 << 20;

pub(super) const BATCHED: Recipe = Recipe {
    check: check_batched,
    cycles: batched_cycles,
    bytes: |process, runs| Slicing::Runs.bytes(process, runs as usize),
    start: |process, origin| Ok(Box::new(Sliced::new(process, Slicing::Runs, &origin)?)),
};

pub(super) const TILED: Recipe = Recipe {
    check: check_tiled,
    cycles: |process, turns, runs| {
        let tile = Slicing::Tiles.space_of_a_lane(process);
        runs as f64 * cost::batch_cycles(process, &tile, Swaps::Apart, turns, LANES as u64)
    },
    bytes: |process, _| Slicing::Tiles.bytes(process, LANES),
    start: |process, origin| Ok(Box::new(Sliced::new(process, Slicing::Tiles, &origin)?)),
};

/// How the batched engine deals its runs.
pub(in crate::lattice) fn dealing(space: &Space, swaps: Swaps) -> Dealing {
    let has_more = swaps == Swaps::Shared && space.cells() <= MOST_CELLS_FOR_MORE_LANES;
    Dealing::interleaved(if has_more { SHARING_LANES } else { LANES } as u64)
}

fn check_tiled(process: &Process) -> Result<(), SettingError> {
    if !process.rates.are_plain() {
        return Err(SettingError::new(
            "the tiled engine takes only constant rates in continuous time, and no named reactions: leave the choice of \
             engine to auto",
        ));
    }
    check_steps(process, "tiled")?;
    tiles::check(process)
}

fn check_batched(process: &Process) -> Result<(), SettingError> {
    if let Some(obstacle) = (!process.rates.are_plain()).then(|| varying::obstacle(process)).flatten() {
        return Err(SettingError::new(format!(
            "the batched engine takes {obstacle}: leave the choice of engine to auto"
        )));
    }
    check_steps(process, "batched")?;
    if process.space.cells() <= LARGEST_BATCHED_SIDE.pow(2) {
        return Ok(());
    }
    Err(SettingError::new(format!(
        "the batched engine takes up to {LARGEST_BATCHED_SIDE} × {LARGEST_BATCHED_SIDE} cells, not {}: \
         choose the exact engine",
        process.space
    )))
}

fn batched_cycles(process: &Process, turns: Turn, runs: u64) -> f64 {
    let dealing = dealing(&process.space, process.swaps);
    let of_a_batch = |batch: u64| {
        cost::batch_cycles(
            process,
            &process.space,
            process.swaps,
            turns,
            dealing.runs_of(batch, runs).count(),
        )
    };
    // The batches of the last round differ by one run at most, and all earlier ones are full.
    let batches = dealing.batches(runs);
    let earlier = batches.saturating_sub(1) / dealing.batches_a_round() * dealing.batches_a_round();
    let of_earlier = if earlier == 0 { 0.0 } else { earlier as f64 * of_a_batch(0) };
    // Runs that are long beside their side often end early, but a batch goes on until its last run has.
    let side = if process.space.is_network() { 1 } else { process.space.size.width };
    let waiting = if turns.0 > 10 * u64::from(side) { 1.2 } else { 1.0 };
    waiting * (of_earlier + (batches - earlier) as f64 * of_a_batch(earlier))
}

/// What the lanes are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::lattice) enum Slicing {
    /// The tiles of one world.
    Tiles,
    /// Runs of their own.
    Runs,
}

impl Slicing {
    fn space_of_a_lane(self, process: &Process) -> Space {
        match self {
            Self::Tiles => process.space.resized(tiles::tile(process.space.size.layer()), process.space.edge),
            Self::Runs => process.space.clone(),
        }
    }

    fn swaps(self, process: &Process) -> Swaps {
        match self {
            Self::Tiles => Swaps::Apart,
            Self::Runs => process.swaps,
        }
    }

    fn bytes(self, process: &Process, lanes: usize) -> u64 {
        let words: usize =
            blocks_for(0..lanes).iter().map(|words| words_a_cell(process.rates.states, words.len())).sum();
        let table = if self.swaps(process) == Swaps::Apart { 0 } else { size_of::<u32>() };
        self.space_of_a_lane(process).cells() as u64 * (words * size_of::<u64>() + table) as u64
    }
}
