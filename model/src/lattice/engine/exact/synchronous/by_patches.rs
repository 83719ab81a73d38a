//! A synchronous turn on a square, which works on many cells at once in vectors.
//!
//! The rates are compiled into a [program](super::program) of operations on whole layers of cells. A turn
//! [runs](super::workspace) that on each [patch](super::patch) of the old world, on any thread, and keeps the new states
//! aside in half a byte each. When the last patch is done, they replace the old ones.

use super::compiler;
use super::method::{Method, Slice};
use super::patch::Patches;
use super::program::Program;
use super::workspace::{Job, Workspace};
use crate::lattice::engine::channels::Channels;
use crate::lattice::engine::fault::Fault;
use crate::lattice::engine::ledger::Ledger;
use crate::lattice::model::State;
use crate::lattice::model::expression::Surroundings;
use crate::memory::OutOfMemory;
use crate::memory::growth::{copy_of, zeroed};
use crate::threads::Threads;

/// About what putting a cell's new state in its place takes, in processor cycles.
const REPLACING_CYCLES: f64 = 0.2;

pub(super) struct ByPatches {
    patches: Patches,
    program: Program,
    new_states: Vec<u8>,
    workspaces: Vec<Workspace>,
}

impl ByPatches {
    pub(super) fn new(channels: &Channels) -> Self {
        Self {
            patches: Patches::new(channels),
            program: Program::default(),
            new_states: Vec::new(),
            workspaces: Vec::new(),
        }
    }
}

impl Method for ByPatches {
    fn parts(&self) -> usize {
        self.patches.len()
    }

    fn take_up_rates(&mut self, channels: &Channels, world: &Surroundings) {
        self.program = compiler::compile(channels, world);
    }

    fn cell_cycles(&self) -> f64 {
        self.program.cell_cycles()
    }

    fn decide(&mut self, slice: Slice, tally: &mut Ledger) -> Result<(usize, f64), Fault> {
        let Slice { channels, world, seed, vectors, done, budget, threads } = slice;
        let patches = &self.patches;
        if self.new_states.is_empty() {
            self.new_states = zeroed(patches.len() * patches.packed_bytes())?;
        }
        let patch_cycles = patches.layer_len() as f64 * self.program.cell_cycles();
        let count = threads.items_in_a_slice(budget, patch_cycles).min(patches.len() - done);
        let cycles = count as f64 * patch_cycles;
        let threads = threads.for_work(cycles);
        let job = Job { channels, program: &self.program, patches, world, seed, vectors };
        let parts = self.new_states.chunks_mut(patches.packed_bytes()).enumerate().skip(done).take(count);
        let decide = |workspace: &mut Workspace, (patch, packed)| workspace.decide(&job, patch, packed);
        for of_patch in threads.map(parts, &mut self.workspaces, Workspace::default, decide) {
            tally.add(&of_patch?, |moment| moment);
        }
        Ok((count, cycles / threads.count() as f64))
    }

    fn replace(&self, cells: &mut [State], threads: Threads) {
        self.patches.unpack(&self.new_states, cells, threads.for_work(REPLACING_CYCLES * cells.len() as f64));
    }

    fn try_clone(&self) -> Result<Box<dyn Method>, OutOfMemory> {
        let (patches, program) = (self.patches.clone(), self.program.clone());
        Ok(Box::new(Self {
            patches,
            program,
            new_states: copy_of(&self.new_states)?,
            workspaces: Vec::new(),
        }))
    }
}
