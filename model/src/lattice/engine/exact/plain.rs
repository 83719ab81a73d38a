//! The exact engine's method for constant rates: each step is one look in a [table](super::table), with no branch.

use std::io::{self, Read, Write};

use borsh::{BorshDeserialize, BorshSerialize};
use fearless_simd::{dispatch, prelude::*, u32x16};

use super::step_source;
use super::table::{PAIRS, Table};
use crate::lattice::engine::bytes::ByteCells;
use crate::lattice::engine::process::Process;
use crate::lattice::engine::stepper::{Stepper, Storage, Work};
use crate::lattice::engine::turn::{Countdown, Rounding, TIMED_TURNS, generator_after};
use crate::lattice::model::{ByState, MOST_STATES, State};
use crate::lattice::space::steps::{CHANCE_BITS, GROUP, StepSource, mark};
use crate::memory::{OutOfMemory, prefetch};
use crate::random::{Seed, WideGenerator};
use crate::threads::Threads;
use crate::time::Turn;

/// Up to this many cells stay in a core's own caches, where prefetching only costs time.
const CACHED_CELLS: usize = 1 << 19;
/// Groups of steps that are drawn and not yet run, at most.
const RING: usize = 4;
/// A slice of work reckons with this many cycles for a step, which allows for a world beyond the caches.
const SLOW_STEP_CYCLES: f64 = 16.0;

/// Sixteen steps, ready for the table.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Group {
    first: [u32; GROUP],
    second: [u32; GROUP],
    chance: [u32; GROUP],
    /// The first entry of the step's section and slot.
    slot: [u32; GROUP],
}

pub(in crate::lattice::engine) struct Plain {
    pub(in crate::lattice::engine) cells: ByteCells,
    table: Table,
    source: StepSource,
    seed: Seed,
    steps: Countdown,
    /// If the latest turn is traced: for each state, the number of its last step that found such a cell, from 1.
    last_steps: Option<ByState<u64>>,
    risk: Risk,
}

/// Tells which turns are traced, to find the moment of an extinction.
#[derive(Clone, Copy)]
pub(super) struct Risk {
    /// A state with more cells than this is sure to outlast a turn.
    most_cells: f64,
}

impl Risk {
    /// A cell lasts a turn with a probability of e⁻²ᵖ at least, where p is the peak rate. Of so many cells, 40 are expected
    /// to, and none does only once in 10¹⁷ turns.
    pub(super) fn new(process: &Process) -> Self {
        Self { most_cells: 40.0 * libm::exp(2.0 * process.peak_rate()) }
    }

    /// Whether the turn that follows `turn` is, if it begins with these `counts`.
    pub(super) fn needs_trace(self, turn: Turn, counts: impl FnOnce() -> Vec<u64>) -> bool {
        turn.0 < TIMED_TURNS && counts().into_iter().any(|count| count as f64 <= self.most_cells)
    }
}

impl Stepper for Plain {
    fn advance(&mut self, turn: Turn, budget: f64, _: Threads) -> Work {
        if self.steps.is_over() {
            let is_traced = self.risk.needs_trace(turn, || self.cells.counts());
            self.last_steps = is_traced.then_some([0; MOST_STATES]);
            self.steps = Countdown::new(self.begin_turn(turn));
        }
        let first = self.steps.done() + 1;
        let groups = (budget / SLOW_STEP_CYCLES) as u64 / GROUP as u64 + 1;
        let steps = self.steps.take(groups.saturating_mul(GROUP as u64));
        if self.last_steps.is_some() {
            dispatch!(self.cells.vectors, simd => self.run::<_, true, true>(simd, first, steps));
        } else if self.cells.len() <= CACHED_CELLS {
            dispatch!(self.cells.vectors, simd => self.run::<_, false, false>(simd, first, steps));
        } else {
            dispatch!(self.cells.vectors, simd => self.run::<_, true, false>(simd, first, steps));
        }
        Work { events: steps, cycles: steps as f64 * SLOW_STEP_CYCLES }
    }

    fn share_of_turn(&self) -> Option<f64> {
        self.steps.share_done()
    }

    fn follow(&mut self, process: &Process) {
        self.table = Table::new(process);
        self.risk = Risk::new(process);
        self.source.set_mix(process.step_mix());
    }

    fn cells(&self) -> &dyn Storage {
        &self.cells
    }

    fn cells_mut(&mut self) -> &mut dyn Storage {
        &mut self.cells
    }

    fn last_seen(&self, state: State) -> Option<f64> {
        let step = self.last_steps?[usize::from(state)].min(self.steps.done());
        Some(step.checked_sub(1).map_or(0.0, |earlier| self.steps.moment(earlier)))
    }

    fn write(&self, mut out: &mut dyn Write) -> io::Result<()> {
        (self.seed.0, self.source.generator(), self.steps).serialize(&mut out)?;
        if !self.steps.is_over() {
            self.last_steps.serialize(&mut out)?;
        }
        out.write_all(&self.cells)
    }

    fn restore(&mut self, turn: Turn, mut file: &mut dyn Read) -> io::Result<()> {
        let (seed, generator, steps) = <(u64, WideGenerator, Countdown)>::deserialize_reader(&mut file)?;
        self.seed = Seed(seed);
        self.source.set_generator(generator);
        self.steps = steps;
        if !steps.is_over() {
            self.last_steps = BorshDeserialize::deserialize_reader(&mut file)?;
        }
        self.begin_turn(turn);
        self.cells.restore(file)
    }

    fn try_clone(&self) -> Result<Box<dyn Stepper>, OutOfMemory> {
        Ok(Box::new(self.copy()?))
    }
}

impl Plain {
    pub(in crate::lattice::engine) fn new(process: &Process, seed: Seed, cells: ByteCells) -> Self {
        Self {
            cells,
            table: Table::new(process),
            source: step_source(process, seed),
            seed,
            steps: Countdown::default(),
            last_steps: None,
            risk: Risk::new(process),
        }
    }

    pub(in crate::lattice::engine) fn copy(&self) -> Result<Self, OutOfMemory> {
        Ok(Self {
            cells: self.cells.try_clone()?,
            table: self.table.clone(),
            source: self.source.clone(),
            ..*self
        })
    }

    /// Readies the table for the turn that follows `turn`, and draws its number of steps.
    fn begin_turn(&mut self, turn: Turn) -> u64 {
        let mut generator = generator_after(turn, self.seed);
        self.table.round(Rounding::draw(&mut generator));
        self.source.steps_in_a_turn(self.table.step_rate, &mut generator)
    }

    #[inline(always)]
    fn run<S: Simd, const PREFETCH: bool, const TRACE: bool>(&mut self, simd: S, number: u64, steps: u64) {
        if self.source.draws_all_directions() {
            self.run_steps::<S, PREFETCH, TRACE, true>(simd, number, steps);
        } else {
            self.run_steps::<S, PREFETCH, TRACE, false>(simd, number, steps);
        }
    }

    /// Drawing is vector work and running is not, so a CPU does the two at once if they take turns. `number` is
    /// that of the first step.
    #[inline(always)]
    fn run_steps<S: Simd, const PREFETCH: bool, const TRACE: bool, const ALL_DIRECTIONS: bool>(
        &mut self,
        simd: S,
        mut number: u64,
        steps: u64,
    ) {
        let cells = &mut self.cells[..];
        let mut source = self.source.drawer_for::<ALL_DIRECTIONS>();
        let entries = &self.table.entries[..];
        let mut last_steps = self.last_steps.unwrap_or_default();
        let slot_bits = self.table.slot_bits;
        let ahead = if PREFETCH { RING - 1 } else { 1 };
        let groups = steps.div_ceil(GROUP as u64) as usize;
        let mut ring = [Group::default(); RING];
        for drawn in 0..groups + ahead {
            if drawn < groups {
                let steps = source.draw(simd, steps - (drawn * GROUP) as u64);
                let crosses = steps.marks.min(u32x16::splat(simd, 1));
                let section = crosses + (steps.marks >> mark::VOID.ilog2());
                let slot = (section << slot_bits) + (steps.chance >> (CHANCE_BITS - slot_bits));
                let slot = *(slot << PAIRS.ilog2());
                ring[drawn % RING] =
                    Group { first: *steps.first, second: *steps.second, chance: *steps.chance, slot };
            }
            let Some(due) = drawn.checked_sub(ahead) else { continue };
            let group = &ring[due % RING];
            let latest = &ring[drawn % RING];
            for step in 0..GROUP {
                if PREFETCH {
                    prefetch(simd, cells, latest.first[step] as usize);
                    prefetch(simd, cells, latest.second[step] as usize);
                }
                let first = group.first[step] as usize;
                let second = group.second[step] as usize;
                let pair = usize::from(cells[first]) * MOST_STATES + usize::from(cells[second]);
                if TRACE {
                    last_steps[pair / MOST_STATES % MOST_STATES] = number;
                    last_steps[pair % MOST_STATES] = number;
                    number = number.wrapping_add(1);
                }
                let entry = &entries[group.slot[step] as usize + pair];
                [cells[first], cells[second]] =
                    entry.outcomes[usize::from(group.chance[step] >= entry.border)];
            }
        }
        self.source.set_generator(source.generator);
        self.last_steps = TRACE.then_some(last_steps);
    }
}
