//! The bit-sliced engines' turn for any model: it draws lists of steps, and gives them to the kernel.

use std::io::{self, Read, Write};

use fearless_simd::{Level, dispatch, prelude::*};

use super::kernel::{self, Mode};
use super::planes::{Planes, depth};
use super::program::Program;
use super::shared_swaps::SharedSwaps;
use super::slack::{Pace, Swaps};
use super::step_list::{CAPACITY, StepList};
use super::tiles;
use crate::lattice::engine::process::Process;
use crate::lattice::engine::steps::{CHANCE_BITS, Crossings, GROUP, Rounding, StepSource};
use crate::lattice::geometry::Geometry;
use crate::memory::OutOfMemory;
use crate::random::{Generator, WideGenerator};
use crate::time::Turn;

/// Without shared swaps, a list is this short so that it stays in the first-level cache.
const SHORT_LIST: usize = 256;
/// What a shared swap takes, in processor cycles.
const SWAP_CYCLES: f64 = 6.0;

/// What the lanes are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::lattice) enum Slicing {
    /// The tiles of one world.
    Tiles,
    /// Runs of their own.
    Runs(Swaps),
}

impl Slicing {
    /// The lattice of one lane.
    pub(super) fn geometry(self, process: &Process) -> Geometry {
        match self {
            Self::Tiles => Geometry { size: tiles::tile(process.geometry.size), ..process.geometry },
            Self::Runs(_) => process.geometry,
        }
    }

    fn swaps(self) -> Swaps {
        match self {
            Self::Tiles => Swaps::Apart,
            Self::Runs(swaps) => swaps,
        }
    }

    fn mode(self, process: &Process) -> Mode {
        match self {
            Self::Tiles if process.geometry.has_walls() => Mode::WalledTiles,
            Self::Tiles => Mode::Tiles,
            Self::Runs(Swaps::Apart) => Mode::Runs,
            Self::Runs(Swaps::Shared) => Mode::RunsAfterSwap,
        }
    }

    fn crossings(self, process: &Process) -> Crossings {
        if self == Self::Tiles || process.geometry.has_walls() {
            Crossings::Marked
        } else {
            Crossings::Unmarked
        }
    }

    /// About how many processor cycles `turns` turns take for each cell of a lane, with so many
    /// `blocks` of 256 lanes. `auto` goes by this, so seeded runs depend on it.
    pub(in crate::lattice) fn cycles(self, process: &Process, turns: Turn, blocks: u64) -> f64 {
        let rule = Rule::new(process, self);
        let shared = if self.swaps() == Swaps::Shared { process.rates.swap() * turns.0 as f64 } else { 0.0 };
        shared * SWAP_CYCLES + rule.pace.steps_in(turns) * rule.step_cycles * blocks as f64
    }
}

/// All that follows from a model's rates.
#[derive(Clone)]
struct Rule {
    program: Program,
    pace: Pace,
    swap_rate: f64,
    /// About how many processor cycles the kernel takes for a step.
    step_cycles: f64,
}

impl Rule {
    fn new(process: &Process, slicing: Slicing) -> Self {
        let program = Program::new(&process.rates);
        let states = process.rates.states;
        let cycles = 8 * depth(states) + 3 * states + 10 * program.families.len() + 2 * program.terms();
        Self {
            pace: Pace::new(process, slicing.swaps(), program.span),
            program,
            swap_rate: process.rates.swap(),
            step_cycles: cycles as f64,
        }
    }
}

/// 256 lanes, and the generator of their chances where swaps are shared.
pub(super) struct Block {
    pub(super) planes: Planes,
    pub(super) chances: Option<WideGenerator>,
    /// A block whose runs have all stopped takes no more steps, and only its counts keep their meaning.
    pub(super) is_running: bool,
}

pub(super) struct General {
    slicing: Slicing,
    mode: Mode,
    rule: Rule,
    source: StepSource,
    shared: Option<SharedSwaps>,
    list: StepList,
    /// About how many processor cycles one of this turn's steps takes, for all blocks.
    cycles: f64,
}

impl General {
    pub(super) fn new(
        process: &Process,
        slicing: Slicing,
        generator: &mut Generator,
    ) -> Result<Self, OutOfMemory> {
        let source = StepSource::new(slicing.geometry(process), slicing.crossings(process), generator);
        Self::drawn_by(source, process, slicing)
    }

    pub(super) fn read(process: &Process, slicing: Slicing, file: &mut impl Read) -> io::Result<Self> {
        let source = StepSource::read(slicing.geometry(process), slicing.crossings(process), file)?;
        Ok(Self::drawn_by(source, process, slicing)?)
    }

    pub(super) fn write(&self, out: &mut impl Write) -> io::Result<()> {
        self.source.write(out)
    }

    fn drawn_by(source: StepSource, process: &Process, slicing: Slicing) -> Result<Self, OutOfMemory> {
        let shared = match slicing.swaps() {
            Swaps::Shared => Some(SharedSwaps::new(process.geometry.cells())?),
            Swaps::Apart => None,
        };
        let rule = Rule::new(process, slicing);
        let cycles = rule.step_cycles;
        Ok(Self {
            slicing,
            mode: slicing.mode(process),
            rule,
            source,
            shared,
            list: StepList::default(),
            cycles,
        })
    }

    pub(super) fn try_clone(&self) -> Result<Self, OutOfMemory> {
        Ok(Self {
            rule: self.rule.clone(),
            source: self.source.clone(),
            shared: self.shared.as_ref().map(SharedSwaps::try_clone).transpose()?,
            list: StepList::default(),
            ..*self
        })
    }

    pub(super) fn follow(&mut self, process: &Process) {
        self.rule = Rule::new(process, self.slicing);
    }

    pub(super) fn storage_of(&self, cell: usize) -> usize {
        self.shared.as_ref().map_or(cell, |shared| shared.storage_of(cell))
    }

    pub(super) fn step_cycles(&self) -> f64 {
        self.cycles
    }

    /// Draws the number of steps in the turn that follows `turn`.
    pub(super) fn begin_turn(&mut self, turn: Turn, blocks: usize, generator: &mut Generator) -> u64 {
        let Rule { program, pace, swap_rate, step_cycles } = &mut self.rule;
        let kernel_rate = pace.rate_after(turn);
        let shared_rate = if self.shared.is_some() { *swap_rate } else { 0.0 };
        let rate = kernel_rate + shared_rate;
        if rate == 0.0 {
            return 0;
        }
        if kernel_rate > 0.0 {
            program.set_windows(*swap_rate - shared_rate, kernel_rate, Rounding::draw(generator));
        }
        if let Some(shared) = &mut self.shared {
            shared.listed_below = Rounding::draw(generator).chances(kernel_rate / rate);
        }
        self.cycles = (shared_rate * SWAP_CYCLES + kernel_rate * *step_cycles * blocks as f64) / rate;
        self.source.steps_in_a_turn(rate, generator)
    }

    /// Runs `steps` steps, or stops soon after `budget` of them. Returns how many ran.
    pub(super) fn run(&mut self, vectors: Level, blocks: &mut [Block], steps: u64, budget: u64) -> u64 {
        let longest = if self.shared.is_some() { CAPACITY } else { SHORT_LIST };
        let mut done = 0;
        while done < steps.min(budget) {
            let now = (steps - done).min(longest as u64) as usize;
            let source = &mut self.source;
            let list = &mut self.list;
            match &mut self.shared {
                Some(shared) => shared.run(vectors, source, now, list),
                None => dispatch!(vectors, simd => list.draw(simd, source, now)),
            }
            for block in blocks.iter_mut().filter(|block| block.is_running) {
                if let Some(chances) = &mut block.chances {
                    dispatch!(vectors, simd => draw_chances(simd, chances, list));
                }
                kernel::run(vectors, &mut block.planes, &self.rule.program, list, self.mode);
            }
            done += now as u64;
        }
        done
    }
}

#[inline(always)]
fn draw_chances<S: Simd>(simd: S, generator: &mut WideGenerator, list: &mut StepList) {
    // A copy stays in registers.
    let mut drawing = generator.clone();
    for chances in list.chance[..list.len.next_multiple_of(GROUP)].as_chunks_mut().0 {
        *chances = *(drawing.halves(simd) >> (u32::BITS - CHANCE_BITS));
    }
    *generator = drawing;
}
