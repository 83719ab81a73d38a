//! One running world.

use std::sync::Arc;

use super::exponents::Exponents;
use super::settings::Settings;
use crate::cells::rectangle::Cells;
use crate::grid::{Grid, Size};
use crate::lattice::{Extinction, Lattice, RunNumber, Until};
use crate::memory::OutOfMemory;
use crate::random::Seed;
use crate::setting_error::SettingError;
use crate::time::{Progress, Turn};

/// A Rock-Paper-Scissors world: a [`Lattice`] in the five arguments' terms.
pub struct Ecosystem {
    pub(super) lattice: Lattice,
    pub(super) settings: Settings,
}

impl Ecosystem {
    /// A world at turn 0. Unless its settings have another start, each cell is empty or of any species
    /// with equal probability.
    pub fn new(settings: Settings, seed: Seed) -> Result<Self, OutOfMemory> {
        Ok(Self { lattice: Lattice::new(settings.lattice().clone(), seed)?, settings })
    }

    /// Turn 0 of one of the runs that [`Replicas`](super::Replicas) make of these settings and seed.
    pub fn replay(settings: Settings, seed: Seed, run: RunNumber) -> Result<Self, OutOfMemory> {
        Ok(Self { lattice: Lattice::replay(settings.lattice().clone(), seed, run)?, settings })
    }

    /// A copy that goes on exactly as this world will.
    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        Ok(Self { lattice: self.lattice.try_clone()?, settings: self.settings.clone() })
    }

    /// The same world, as one of any model.
    pub fn lattice(&self) -> &Lattice {
        &self.lattice
    }

    /// Runs until `turn`, if that is still ahead, or until the event of [`Ecosystem::stop_at`].
    pub fn run_to(&mut self, turn: Turn) {
        self.running(|lattice| lattice.run_to(turn));
    }

    /// Does a few milliseconds of work at most, and stops at turn `until` at the latest.
    /// How a run is cut into such slices changes nothing in it.
    pub fn advance(&mut self, until: Turn) -> Progress {
        self.running(|lattice| lattice.advance(until))
    }

    /// As [`Ecosystem::advance`], but once all cells hold one state it goes straight to `until`.
    ///
    /// The turns left out draw no random numbers and add no [events](Ecosystem::events). A checkpoint
    /// holds both, so its bytes differ from those after the full run, though its future does not.
    pub fn fast_forward(&mut self, until: Turn) -> Progress {
        self.running(|lattice| lattice.fast_forward(until))
    }

    /// Calls `run` on the lattice, and then updates the settings if new exponents have come into effect.
    fn running<T>(&mut self, run: impl FnOnce(&mut Lattice) -> T) -> T {
        let had_new_exponents = self.lattice.next_values().is_some();
        let result = run(&mut self.lattice);
        if had_new_exponents {
            self.settings.follow(self.lattice.settings());
        }
        result
    }

    /// Changes the rates, from the next turn that begins.
    pub fn set_exponents(&mut self, exponents: Exponents) {
        let taken = self.lattice.set_values(exponents.values().into());
        debug_assert!(taken.is_ok(), "any exponents give rates that any world can run");
    }

    /// Replaces all its cells, as [`Lattice::set_cells`] does.
    pub fn set_cells(&mut self, cells: Arc<Cells>) -> Result<(), SettingError> {
        self.lattice.set_cells(cells)
    }

    /// As [`Lattice::paint`].
    pub fn paint(
        &mut self,
        state: u8,
        cells: impl IntoIterator<Item = [u32; 2]>,
    ) -> Result<(), SettingError> {
        self.lattice.paint(state, cells)
    }

    /// Makes it stop at the end of the turn in which `until` comes. A checkpoint does not keep this.
    pub fn stop_at(&mut self, until: Option<Until>) {
        self.lattice.stop_at(until);
    }

    /// The settings of the latest turn.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The seed that it started from.
    pub fn seed(&self) -> Seed {
        self.lattice.seed()
    }

    /// Which of a sweep's runs it replays, if any.
    pub fn run(&self) -> Option<RunNumber> {
        self.lattice.run()
    }

    /// How many whole turns have run.
    pub fn turn(&self) -> Turn {
        self.lattice.turn()
    }

    /// How many events have run, those that changed nothing included.
    pub fn events(&self) -> u64 {
        self.lattice.events()
    }

    /// The number of cells in each state: the empty ones, then each species'.
    pub fn counts(&self) -> Vec<u64> {
        self.lattice.counts()
    }

    /// The species that have died out, earliest first.
    pub fn extinctions(&self) -> &[Extinction] {
        self.lattice.extinctions()
    }
}

impl Grid for Ecosystem {
    fn size(&self) -> Size {
        self.lattice.size()
    }

    fn read_row(&self, y: u32, row: &mut [u8]) {
        self.lattice.read_row(y, row);
    }
}

#[cfg(test)]
mod tests;
