//! The exact engine's method for synchronous models, which works on many cells at once in vectors.
//!
//! The rates are compiled into a [`program`] of operations on whole layers of cells. A turn [runs](workspace) that on each
//! [`patch`] of the old world, on any thread, and keeps the new states aside in half a byte each. When the last patch is
//! done, they replace the old ones.

mod compiler;
mod patch;
mod program;
mod workspace;

use std::io::{self, Read, Write};
use std::ops::Range;
use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use patch::Patches;
use program::Program;
use workspace::{Job, Tally, Workspace};

use crate::lattice::engine::channels::Channels;
use crate::lattice::engine::counted::CountedCells;
use crate::lattice::engine::fault::Fault;
use crate::lattice::engine::ledger::{Backdrop, Ledger};
use crate::lattice::engine::process::Process;
use crate::lattice::engine::stepper::{Origin, Stepper, Storage, Work};
use crate::lattice::model::expression::Surroundings;
use crate::lattice::model::{MOST_STATES, State};
use crate::memory::OutOfMemory;
use crate::memory::growth::zeroed;
use crate::random::Seed;
use crate::threads::Threads;
use crate::time::Turn;

/// About what putting a cell's new state in its place takes, in processor cycles.
const REPLACING_CYCLES: f64 = 0.2;

/// About how many processor cycles a cell of `process` takes in a turn.
pub(super) fn cell_cycles(process: &Process) -> f64 {
    let channels = process.channels();
    let counts = [(process.space.cells() / channels.states) as u64; MOST_STATES];
    compiler::compile(channels, &Surroundings::new(&[], &channels.neighbours, &counts, 0)).cell_cycles()
}

pub(super) struct Synchronous {
    cells: CountedCells,
    channels: Arc<Channels>,
    seed: Seed,
    patches: Patches,
    /// It holds for the turns that follow these.
    program: Program,
    turns: Range<u64>,
    /// How many patches of the turn in progress are done, and what they have become.
    done: usize,
    new_states: Vec<u8>,
    tally: Tally,
    workspaces: Vec<Workspace>,
}

impl Synchronous {
    pub(super) fn new(process: &Process, seed: Seed, cells: CountedCells) -> Self {
        Self::of_channels(process.channels().clone(), seed, cells)
    }

    fn of_channels(channels: Arc<Channels>, seed: Seed, cells: CountedCells) -> Self {
        Self {
            patches: Patches::new(&channels),
            tally: Tally::new(cells.ledger.named_events.len()),
            cells,
            channels,
            seed,
            program: Program::default(),
            turns: 0..0,
            done: 0,
            new_states: Vec::new(),
            workspaces: Vec::new(),
        }
    }

    fn work_on(&mut self, turn: Turn, budget: f64, threads: Threads) -> Result<Work, Fault> {
        let Self { cells, channels, patches, .. } = self;
        let world = cells.ledger.world(&cells.bytes, &channels.neighbours, turn.0);
        if self.done == 0 {
            self.tally = Tally::new(cells.ledger.named_events.len());
            if self.new_states.is_empty() {
                self.new_states = zeroed(patches.len() * patches.packed_bytes())?;
            }
            if channels.change_with_every_event() || !self.turns.contains(&turn.0) {
                self.program = compiler::compile(channels, &world);
                self.turns = turn.0..channels.next_change(turn.0);
            }
        }
        let patch_cycles = patches.layer_len() as f64 * self.program.cell_cycles();
        let count = threads.items_in_a_slice(budget, patch_cycles).min(patches.len() - self.done);
        let cycles = count as f64 * patch_cycles;
        let threads = threads.for_work(cycles);
        let vectors = cells.bytes.vectors;
        let job =
            Job { channels, program: &self.program, patches, world, seed: self.seed.branch(turn.0), vectors };
        let parts =
            self.new_states.chunks_mut(patches.packed_bytes()).enumerate().skip(self.done).take(count);
        let decide = |workspace: &mut Workspace, (patch, packed)| workspace.decide(&job, patch, packed);
        for tally in threads.map(parts, &mut self.workspaces, Workspace::default, decide) {
            self.tally.add(&tally?);
        }
        self.done = (self.done + count) % patches.len();
        let events = if self.done == 0 { self.replace_cells(threads) } else { 0 };
        Ok(Work { events, cycles: cycles / threads.count() as f64 })
    }

    /// Ends a turn, and returns the number of cells.
    fn replace_cells(&mut self, threads: Threads) -> u64 {
        let CountedCells { bytes, ledger } = &mut self.cells;
        let threads = threads.for_work(REPLACING_CYCLES * bytes.len() as f64);
        self.patches.unpack(&self.new_states, bytes, threads);
        ledger.counts = self.tally.counts;
        ledger.named_events.iter_mut().zip(&self.tally.named_events).for_each(|(all, new)| *all += new);
        ledger.backdrop = Backdrop::of(None);
        bytes.len() as u64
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
        (self.done > 0).then(|| self.done as f64 / self.patches.len() as f64)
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
        let mut copy = Self::of_channels(self.channels.clone(), self.seed, self.cells.try_clone()?);
        if self.done > 0 {
            copy.new_states = zeroed(self.new_states.len())?;
            copy.new_states.copy_from_slice(&self.new_states);
            (copy.done, copy.tally, copy.program) = (self.done, self.tally.clone(), self.program.clone());
        }
        Ok(Box::new(copy))
    }
}
