//! A tile's steps at constant rates, each one look in a [table](super::super::table).
//!
//! A step pairs a cell with the one to its right, below it or across a corner. So other tiles' steps touch only this one's
//! first row and column, and a step that leaves it lands, in its copy, on that row or column too. Those cells are marked
//! from the start, and a step that waits marks both of its own. A mark is a cell's sign bit, which puts the step's
//! entry beyond the table. So the check of the table's bounds is all that a step pays for it.

use fearless_simd::{Level, dispatch, prelude::*, u32x16};

use super::tile::{MOST_CELLS, Tile};
use super::waiting::Waiting;
use super::{Task, Workspace};
use crate::lattice::engine::bytes::{ByteCells, add_counts};
use crate::lattice::engine::exact::plain::Risk;
use crate::lattice::engine::exact::table::{PAIRS, Table};
use crate::lattice::engine::ledger::Ledger;
use crate::lattice::engine::process::Process;
use crate::lattice::engine::turn::{Rounding, generator_after};
use crate::lattice::model::{ByState, MOST_STATES, State};
use crate::lattice::space::steps::{CHANCE_BITS, GROUP};
use crate::lattice::space::{BEYOND, Edge, Neighbours};
use crate::memory::prefetch;
use crate::random::{Seed, WideGenerator};
use crate::time::Turn;

/// A slice of work reckons with this many processor cycles for a step.
pub(super) const STEP_CYCLES: f64 = 8.0;
/// The bits of a cell on which a step waits, and of one that other tiles touch.
const MARKED: u8 = 0x80;
const AT_EDGE: u8 = 0xc0;
/// How many steps ahead the cells of those that have waited are fetched.
const FETCH_AHEAD: usize = 32;
/// So many steps are drawn at once.
const DRAWN: usize = 2 * GROUP;
/// The highest two bits of a step's place are its kind of pair.
const KIND_SHIFT: u32 = u32::BITS - 2;

/// Steps that are ready for the table.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Drawn {
    first: [u32; DRAWN],
    second: [u32; DRAWN],
    /// The random bits of its cell and its kind of pair.
    place: [u32; DRAWN],
    chance: [u32; DRAWN],
    /// The first entry of the step's slot.
    slot: [u32; DRAWN],
}

#[derive(Clone)]
pub(super) struct Constant {
    table: Table,
    risk: Risk,
    states: usize,
    /// The neighbours in the world, and those that it would have as a torus.
    neighbours: Neighbours,
    on_a_torus: Neighbours,
}

impl Constant {
    pub(super) fn new(process: &Process) -> Self {
        Self {
            table: Table::new(process),
            risk: Risk::new(process),
            states: process.rates.states,
            neighbours: Neighbours::new(&process.space),
            on_a_torus: Neighbours::new(&process.space.resized(process.space.size, Edge::Torus)),
        }
    }

    /// Readies it for the turn that follows `turn`, and returns the rate of steps.
    pub(super) fn begin_turn(&mut self, turn: Turn, seed: Seed) -> f64 {
        self.table.round(Rounding::draw(&mut generator_after(turn, seed)));
        self.table.step_rate
    }

    pub(super) fn needs_trace(&self, turn: Turn, counts: &[u64]) -> bool {
        self.risk.needs_trace(turn, || counts.into())
    }

    pub(super) fn run_tile(
        &self,
        mut task: Task,
        rows: &mut [&mut [State]],
        is_traced: bool,
        vectors: Level,
        workspace: &mut Workspace,
        changes: &mut Ledger,
    ) {
        let Workspace { cells, waiting, .. } = workspace;
        let Task { tile, steps, .. } = task;
        let generator = WideGenerator::new(&mut task.generator);
        if task.all_wait {
            let mut run =
                Run { rules: self, tile, steps, cells: &mut cells.0, waiting, last_steps: [0; MOST_STATES] };
            return dispatch!(vectors, simd => run.make_all_wait(simd, generator));
        }
        cells.copy_from(rows);
        let mut before = [0; MOST_STATES];
        dispatch!(vectors, simd => add_counts(simd, &cells.0[..tile.cells()], &mut before[..self.states]));
        let width = tile.size.width as usize;
        let first_row = if self.neighbours.space.is_ring() { 0 } else { width };
        for cell in (0..first_row).chain((0..tile.cells()).step_by(width)) {
            cells.0[cell] |= AT_EDGE;
        }
        let mut run =
            Run { rules: self, tile, steps, cells: &mut cells.0, waiting, last_steps: [0; MOST_STATES] };
        if is_traced {
            dispatch!(vectors, simd => run.take_all::<_, true>(simd, generator));
        } else {
            dispatch!(vectors, simd => run.take_all::<_, false>(simd, generator));
        }
        changes.last_left = run.last_steps.map(|step| step as f64 / (steps + 1) as f64);
        let copy = &mut cells.0[..tile.cells()];
        dispatch!(vectors, simd => {
            copy.iter_mut().for_each(|cell| *cell &= !AT_EDGE);
            add_counts(simd, copy, &mut changes.counts[..self.states]);
        });
        changes.counts.iter_mut().zip(before).for_each(|(count, before)| *count = count.wrapping_sub(before));
        cells.copy_to(rows);
    }

    /// Takes `steps` in the whole world.
    pub(super) fn take_waiting(&self, steps: &[Waiting], cells: &mut ByteCells, changes: &mut Ledger) {
        let mut last_times = [0; MOST_STATES];
        let (cells, has_walls) = (&mut cells[..], self.neighbours.space.has_walls());
        let slot_bits = self.table.slot_bits;
        let offsets = self.on_a_torus.inner_offsets();
        let fetch = |cells: &[State], step: &Waiting| {
            dispatch!(Level::baseline(), simd => {
                prefetch(simd, cells, step.cell as usize);
                prefetch(simd, cells, step.cell.wrapping_add(offsets[usize::from(step.direction) % offsets.len()]) as usize);
            });
        };
        steps.iter().take(FETCH_AHEAD).for_each(|step| fetch(cells, step));
        for (index, step) in steps.iter().enumerate() {
            if let Some(later) = steps.get(index + FETCH_AHEAD) {
                fetch(cells, later);
            }
            let places =
                [step.cell as usize, self.on_a_torus.towards(step.cell, step.direction.into()) as usize];
            let section =
                u32::from(has_walls && self.neighbours.towards(step.cell, step.direction.into()) == BEYOND);
            let slot = ((section << slot_bits) + (step.chance >> (CHANCE_BITS - slot_bits))) as usize;
            let before = places.map(|place| usize::from(cells[place]) % MOST_STATES);
            let entry = &self.table.entries[slot * PAIRS + before[0] * MOST_STATES + before[1]];
            let after = entry.outcomes[usize::from(step.chance >= entry.border)];
            for ((place, from), to) in places.into_iter().zip(before).zip(after) {
                cells[place] = to;
                changes.counts[from] = changes.counts[from].wrapping_sub(1);
                changes.counts[usize::from(to) % MOST_STATES] =
                    changes.counts[usize::from(to) % MOST_STATES].wrapping_add(1);
                last_times[from] = last_times[from].max(u32::from(step.time) + 1);
            }
        }
        for (last, time) in changes.last_left.iter_mut().zip(last_times).filter(|&(_, time)| time > 0) {
            *last = last.max(Waiting::moment_of((time - 1) as u16));
        }
    }
}

/// The steps of one tile.
struct Run<'a> {
    rules: &'a Constant,
    tile: Tile,
    steps: u64,
    cells: &'a mut [u8; MOST_CELLS],
    waiting: &'a mut Vec<Waiting>,
    /// If they are traced: for each state, the number of the last step that found such a cell, from 1.
    last_steps: ByState<u64>,
}

impl Run<'_> {
    /// Drawing is vector work and running is not, so a CPU does the two at once if they take turns.
    #[inline(always)]
    fn take_all<S: Simd, const TRACE: bool>(&mut self, simd: S, mut generator: WideGenerator) {
        let mut ring = [Drawn::default(); 2];
        self.draw(simd, &mut generator, &mut ring[0]);
        let whole = self.steps as usize / DRAWN;
        for group in 0..whole {
            self.draw(simd, &mut generator, &mut ring[(group + 1) % 2]);
            self.take::<TRACE>(&ring[group % 2], group * DRAWN, DRAWN);
        }
        self.take::<TRACE>(&ring[whole % 2], whole * DRAWN, self.steps as usize % DRAWN);
    }

    #[inline(always)]
    fn make_all_wait<S: Simd>(&mut self, simd: S, mut generator: WideGenerator) {
        let mut drawn = Drawn::default();
        for earlier in 0..self.steps {
            let step = earlier as usize % DRAWN;
            if step == 0 {
                self.draw(simd, &mut generator, &mut drawn);
            }
            let time = Waiting::time_of(earlier, self.steps);
            self.rules.make_wait(
                self.tile,
                [drawn.place[step], drawn.chance[step]],
                time,
                true,
                self.waiting,
            );
        }
    }

    #[inline(always)]
    fn draw<S: Simd>(&self, simd: S, generator: &mut WideGenerator, drawn: &mut Drawn) {
        let (width, last_cell) = (self.tile.size.width, self.tile.cells() as u32 - 1);
        let kinds = self.rules.neighbours.directions as u32 / 2;
        let slot_bits = self.rules.table.slot_bits;
        for group in 0..DRAWN / GROUP {
            let (cell, bits) = (generator.halves(simd), generator.halves(simd));
            let kind = (cell >> KIND_SHIFT) & (kinds - 1);
            let mut first = cell;
            let mut second = (kind & 1).simd_eq(0).select(cell + 1, cell + width);
            if kinds > 2 {
                first = kind.simd_eq(3).select(cell + 1, cell);
                second = kind.simd_eq(2).select(second + width, second);
            }
            let chance: u32x16<S> = bits >> (u32::BITS - CHANCE_BITS);
            drawn.first.as_chunks_mut().0[group] = *(first & last_cell);
            drawn.second.as_chunks_mut().0[group] = *(second & last_cell);
            drawn.place.as_chunks_mut().0[group] = *cell;
            drawn.chance.as_chunks_mut().0[group] = *chance;
            drawn.slot.as_chunks_mut().0[group] = *(chance >> (CHANCE_BITS - slot_bits) << PAIRS.ilog2());
        }
    }

    /// Takes the first so many `steps` that are `drawn`. They follow so many `earlier` ones.
    #[inline(always)]
    fn take<const TRACE: bool>(&mut self, drawn: &Drawn, earlier: usize, steps: usize) {
        let entries = &self.rules.table.entries[..];
        let cells = &mut *self.cells;
        for step in 0..steps.min(DRAWN) {
            let [first, second] =
                [drawn.first[step], drawn.second[step]].map(|cell| cell as usize % MOST_CELLS);
            let [one, other] = [cells[first], cells[second]].map(|cell| cell as i8 as u32);
            let Some(entry) = entries.get((drawn.slot[step] | one << MOST_STATES.ilog2() | other) as usize)
            else {
                std::hint::cold_path();
                let is_at_edge = (cells[first] | cells[second]) & AT_EDGE == AT_EDGE;
                cells[first] |= MARKED;
                cells[second] |= MARKED;
                let time = if TRACE { Waiting::time_of((earlier + step) as u64, self.steps) } else { 0 };
                self.rules.make_wait(
                    self.tile,
                    [drawn.place[step], drawn.chance[step]],
                    time,
                    is_at_edge,
                    self.waiting,
                );
                continue;
            };
            if TRACE {
                self.last_steps[one as usize % MOST_STATES] = (earlier + step + 1) as u64;
                self.last_steps[other as usize % MOST_STATES] = (earlier + step + 1) as u64;
            }
            [cells[first], cells[second]] = entry.outcomes[usize::from(drawn.chance[step] >= entry.border)];
        }
    }
}

impl Constant {
    /// Adds a step of `tile` to those that are `waiting`.
    #[inline(never)]
    fn make_wait(
        &self,
        tile: Tile,
        [place, chance]: [u32; 2],
        time: u16,
        is_at_edge: bool,
        waiting: &mut Vec<Waiting>,
    ) {
        let kind = place >> KIND_SHIFT & (self.neighbours.directions as u32 / 2 - 1);
        // The last kind of pair begins to the right of the cell that was drawn, which may be in the next tile.
        let shift = u32::from(kind == 3);
        let [x, y] = tile.place(place & (tile.cells() as u32 - 1));
        let width = self.neighbours.space.size.width;
        let cell = y * width + if x + shift == width { 0 } else { x + shift };
        waiting.push(Waiting { cell, chance, time, direction: 2 * kind as u8, is_at_edge });
    }
}
