//! The exact engine's method for synchronous models: [by patches](by_patches) on a square, and [by cells](by_cells) on any
//! other space.

mod by_cells;
mod by_patches;
mod compiler;
mod method;
mod patch;
mod program;
mod workspace;

use std::io::{self, Read, Write};
use std::ops::Range;
use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use by_cells::ByCells;
use by_patches::ByPatches;
use method::{Method, Slice};

use crate::lattice::engine::channels::Channels;
use crate::lattice::engine::counted::CountedCells;
use crate::lattice::engine::fault::Fault;
use crate::lattice::engine::ledger::{Backdrop, Ledger};
use crate::lattice::engine::process::Process;
use crate::lattice::engine::stepper::{Origin, Stepper, Storage, Work};
use crate::lattice::model::expression::Surroundings;
use crate::lattice::model::{MOST_STATES, State};
use crate::memory::OutOfMemory;
use crate::random::Seed;
use crate::threads::Threads;
use crate::time::Turn;

fn method(channels: &Channels) -> Box<dyn Method> {
    if channels.neighbours.space.is_square() {
        Box::new(ByPatches::new(channels))
    } else {
        Box::new(ByCells::new(channels))
    }
}

/// About how many processor cycles a cell of `process` takes in a turn.
pub(super) fn cell_cycles(process: &Process) -> f64 {
    let channels = process.channels();
    let counts = [(process.space.cells() / channels.states) as u64; MOST_STATES];
    let mut method = method(channels);
    method.take_up_rates(channels, &Surroundings::new(&[], &channels.neighbours, &counts, 0));
    method.cell_cycles()
}

pub(super) struct Synchronous {
    cells: CountedCells,
    channels: Arc<Channels>,
    seed: Seed,
    method: Box<dyn Method>,
    /// Its rates hold for the turns that follow these.
    turns: Range<u64>,
    /// How many parts of the turn in progress are done, and what they have become.
    done: usize,
    tally: Ledger,
}

impl Synchronous {
    pub(super) fn new(process: &Process, seed: Seed, cells: CountedCells) -> Self {
        let channels = process.channels().clone();
        Self {
            method: method(&channels),
            tally: Ledger::blank(channels.names),
            cells,
            channels,
            seed,
            turns: 0..0,
            done: 0,
        }
    }

    fn work_on(&mut self, turn: Turn, budget: f64, threads: Threads) -> Result<Work, Fault> {
        let Self { cells: CountedCells { bytes, ledger }, channels, method, .. } = self;
        let world = ledger.world(bytes, &channels.neighbours, turn.0);
        if self.done == 0 {
            self.tally = Ledger::blank(channels.names);
            if channels.change_with_every_event() || !self.turns.contains(&turn.0) {
                method.take_up_rates(channels, &world);
                self.turns = turn.0..channels.next_change(turn.0);
            }
        }
        let (seed, vectors) = (self.seed.branch(turn.0), bytes.vectors);
        let slice = Slice { channels, world, seed, vectors, done: self.done, budget, threads };
        let (parts, cycles) = method.decide(slice, &mut self.tally)?;
        self.done = (self.done + parts) % method.parts();
        if self.done > 0 {
            return Ok(Work { events: 0, cycles });
        }
        method.replace(bytes, threads);
        ledger.counts = [0; MOST_STATES];
        ledger.add(&self.tally, |moment| moment);
        ledger.backdrop = Backdrop::of(None);
        Ok(Work { events: bytes.len() as u64, cycles })
    }
}

impl Stepper for Synchronous {
    fn advance(&mut self, turn: Turn, budget: f64, threads: Threads) -> Work {
        self.work_on(turn, budget, threads).unwrap_or_else(|fault| {
            self.cells.ledger.fault = Some(fault);
            self.done = 0;
            Work::NONE
        })
    }

    fn share_of_turn(&self) -> Option<f64> {
        (self.done > 0).then(|| self.done as f64 / self.method.parts() as f64)
    }

    fn follow(&mut self, process: &Process) {
        *self = Self::new(process, self.seed, self.cells.take());
        self.cells.ledger.fault = None;
    }

    fn cells(&self) -> &dyn Storage {
        &self.cells
    }

    fn cells_mut(&mut self) -> &mut dyn Storage {
        self.cells.for_painting()
    }

    fn ledger(&self) -> Option<&Ledger> {
        Some(&self.cells.ledger)
    }

    fn last_seen(&self, _: State) -> Option<f64> {
        Some(1.0)
    }

    fn restart(&mut self, origin: &Origin) -> bool {
        (self.seed, self.done) = (origin.seed, 0);
        self.cells.restart();
        true
    }

    /// A turn's random numbers follow from the seed, so one that is under way is left out, and is run again.
    fn write(&self, mut out: &mut dyn Write) -> io::Result<()> {
        self.seed.0.serialize(&mut out)?;
        self.cells.write(false, out)
    }

    fn restore(&mut self, _: Turn, mut file: &mut dyn Read) -> io::Result<()> {
        (self.seed.0, self.done) = (u64::deserialize_reader(&mut file)?, 0);
        self.cells.restore(false, file)
    }

    fn try_clone(&self) -> Result<Box<dyn Stepper>, OutOfMemory> {
        Ok(Box::new(Self {
            cells: self.cells.try_clone()?,
            channels: self.channels.clone(),
            method: self.method.try_clone()?,
            turns: self.turns.clone(),
            tally: self.tally.clone(),
            ..*self
        }))
    }
}
