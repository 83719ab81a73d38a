//! What a way to run a synchronous turn must do.

use fearless_simd::Level;

use crate::lattice::engine::channels::Channels;
use crate::lattice::engine::fault::Fault;
use crate::lattice::engine::ledger::Ledger;
use crate::lattice::model::State;
use crate::lattice::model::expression::Surroundings;
use crate::memory::OutOfMemory;
use crate::random::Seed;
use crate::threads::Threads;

/// A piece of a turn.
pub(super) struct Slice<'a> {
    pub(super) channels: &'a Channels,
    /// The world as the turn found it.
    pub(super) world: Surroundings<'a>,
    /// The seed of the turn.
    pub(super) seed: Seed,
    pub(super) vectors: Level,
    /// How many parts of the world have been decided.
    pub(super) done: usize,
    /// In processor cycles, for each of the `threads`.
    pub(super) budget: f64,
    pub(super) threads: Threads,
}

/// It cuts the world into parts, and keeps their new states aside until all are decided.
pub(super) trait Method: Send + Sync {
    fn parts(&self) -> usize;

    /// Readies it for the turns that have the rates of `world`. It reads none of its cells.
    fn take_up_rates(&mut self, channels: &Channels, world: &Surroundings);

    /// About how many processor cycles a cell takes, with those rates.
    fn cell_cycles(&self) -> f64;

    /// Decides some more parts, and adds their new counts and their named events to `tally`. It tells how many they were, and
    /// about how many processor cycles they took.
    fn decide(&mut self, slice: Slice, tally: &mut Ledger) -> Result<(usize, f64), Fault>;

    /// Gives the `cells` their new states.
    fn replace(&self, cells: &mut [State], threads: Threads);

    fn try_clone(&self) -> Result<Box<dyn Method>, OutOfMemory>;
}
