//! A tile's steps at rates that see their surroundings. The tile is run as a small world of its own, with its own
//! [keys](super::super::keys).
//!
//! Two steps can meet if their cells lie within the rates' reach, or one further if the picked neighbour may change. So a
//! step waits if it lies that near to the tile's edge, or to an earlier step that waits. That follows from the steps alone.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use super::Task;
use super::tile::Tile;
use super::waiting::Waiting;
use crate::grid::Size;
use crate::lattice::engine::bytes::ByteCells;
use crate::lattice::engine::channels::{Channel, Channels};
use crate::lattice::engine::exact::drawn::{Drawn, MOST_DRAWN};
use crate::lattice::engine::exact::keys::Layout;
use crate::lattice::engine::exact::memo::Memo;
use crate::lattice::engine::exact::stepping::{SLOW_STEP_CYCLES, Stepping};
use crate::lattice::engine::fault::Fault;
use crate::lattice::engine::ledger::Ledger;
use crate::lattice::engine::process::Process;
use crate::lattice::engine::turn::Countdown;
use crate::lattice::model::State;
use crate::lattice::space::{Edge, Neighbours};
use crate::memory::prefetch;
use crate::random::{Generator, WideGenerator};
use crate::time::Turn;

/// In one period, about so many steps come near enough to any one to meet it. With more, the waiting would spread far.
const MEETINGS_A_PERIOD: f64 = 6.0;
/// A step at a cell with one of these marks waits.
const NEAR_A_WAITING_STEP: u8 = 1;
const NEAR_THE_EDGE: u8 = 2;

#[derive(Clone)]
pub(super) struct Varying {
    channels: Arc<Channels>,
    layout: Layout,
    /// How far apart two steps can meet, and how far right and down from one such steps lie.
    distance: u32,
    meeting: Vec<[i32; 2]>,
    /// How many whole turns are done.
    turn: u64,
    /// The rate of steps, and the turns after which that holds.
    step_rate: f64,
    turns: std::ops::Range<u64>,
}

pub(super) struct Workspace {
    memo: Memo,
    keys: Vec<u16>,
    spare_keys: Vec<u16>,
    marks: Vec<u8>,
    drawn: Drawn,
}

impl Varying {
    pub(super) fn new(process: &Process) -> Self {
        let channels = process.channels();
        let changes_partner = |channel: &Channel| channel.partner.is_some_and(|state| state != channel.to[1]);
        let distance = channels.reach() + u32::from(channels.all.iter().any(changes_partner));
        let mut meeting = vec![[0; 2]];
        for _ in 0..distance {
            let steps = process.space.steps();
            let further =
                meeting.iter().flat_map(|&[x, y]| steps.iter().map(move |[dx, dy, _]| [x + dx, y + dy]));
            meeting.extend(Vec::from_iter(further));
            meeting.sort_unstable();
            meeting.dedup();
        }
        Self {
            channels: channels.clone(),
            layout: Layout::new(channels),
            distance,
            meeting,
            turn: 0,
            step_rate: 0.0,
            turns: 0..0,
        }
    }

    /// Readies it for the turn that follows `turn`, and returns the rate of steps.
    pub(super) fn begin_turn(&mut self, turn: Turn) -> f64 {
        self.turn = turn.0;
        if !self.turns.contains(&turn.0) {
            self.turns = turn.0..self.channels.next_change(turn.0);
            self.step_rate = self.channels.step_rate([turn.0; 2]);
        }
        self.step_rate
    }

    /// For each cell.
    pub(super) fn most_steps_a_period(&self) -> f64 {
        (MEETINGS_A_PERIOD / self.meeting.len() as f64).min(1.0)
    }

    pub(super) fn step_cycles(&self) -> f64 {
        SLOW_STEP_CYCLES + self.layout.live_cycles
    }

    fn ready<'a>(&self, workspace: &'a mut Option<Box<Workspace>>) -> &'a mut Workspace {
        let workspace = workspace.get_or_insert_with(|| {
            let (keys, spare_keys, marks, drawn) = Default::default();
            Box::new(Workspace { memo: Memo::new(self.channels.clone()), keys, spare_keys, marks, drawn })
        });
        workspace.memo.begin_turn(&self.layout, self.turn);
        workspace
    }

    /// How many columns and rows at each side of a tile are near its edge.
    fn margins(&self) -> [u32; 2] {
        [self.distance, if self.channels.neighbours.space.is_ring() { 0 } else { self.distance }]
    }

    pub(super) fn run_tile(
        &self,
        mut task: Task,
        rows: &mut [&mut [State]],
        vectors: Level,
        workspace: &mut super::Workspace,
        changes: &mut Ledger,
    ) {
        let super::Workspace { cells, waiting, of_varying } = workspace;
        let Workspace { memo, keys, spare_keys, marks, drawn } = self.ready(of_varying);
        let Task { tile, steps, .. } = task;
        let world = &self.channels.neighbours;
        let mut generator = WideGenerator::new(&mut task.generator);
        let directions = if self.layout.has_pairs { world.directions } else { 1 };
        let lists = (0..steps)
            .step_by(MOST_DRAWN)
            .map(|earlier| (earlier, (steps - earlier).min(MOST_DRAWN as u64) as usize));
        let mut make_wait = |drawn: &Drawn, step: usize, earlier: u64, is_at_edge: bool| {
            let [x, y] = tile.place(drawn.cells[step]);
            let (chance, direction) = (drawn.chances[step], drawn.directions[step] as u8);
            let time = Waiting::time_of(earlier + step as u64, steps);
            waiting.push(Waiting {
                cell: y * world.space.size.width + x,
                chance,
                time,
                direction,
                is_at_edge,
            });
        };
        if task.all_wait || !self.has_middle(tile.size) {
            for (earlier, len) in lists {
                drawn.draw_in_tile(vectors, &mut generator, len, tile.size, directions);
                (0..len).for_each(|step| make_wait(drawn, step, earlier, true));
            }
            return;
        }
        cells.copy_from(rows);
        let neighbours = &Neighbours::new(&world.space.resized(tile.size, Edge::Torus));
        let copy = &mut cells.0[..tile.cells()];
        keys.resize(copy.len(), 0);
        spare_keys.resize(copy.len(), 0);
        self.layout.fill(vectors, keys, spare_keys, copy, &neighbours.space);
        self.mark_edge(tile, marks);
        let meeting =
            Vec::from_iter(self.meeting.iter().map(|[x, y]| (y * tile.size.width as i32 + x) as isize));
        let (layout, corner, turn) = (&self.layout, tile.corner, self.turn);
        let mut stepping = Stepping { cells: copy, ledger: changes, neighbours, layout, memo, corner, turn };
        let mut fault = Ok(());
        for (earlier, len) in lists {
            drawn.draw_in_tile(vectors, &mut generator, len, tile.size, directions);
            let mut next = 0;
            while let Some(step) =
                (next..len.min(MOST_DRAWN)).find(|&step| marks[drawn.cells[step] as usize] != 0)
            {
                let cell = drawn.cells[step] as usize;
                make_wait(drawn, step, earlier, marks[cell] & NEAR_THE_EDGE != 0);
                drawn.chances[step] = 0;
                // What lies beyond the left or right side lands on the other one, which is marked already.
                for offset in &meeting {
                    marks[cell.wrapping_add_signed(*offset) & (tile.cells() - 1)] |= NEAR_A_WAITING_STEP;
                }
                next = step + 1;
            }
            if self.layout.has_pairs {
                drawn.find_others(neighbours);
            }
            fault = stepping.take_steps(keys, drawn, earlier, Countdown::new(steps), &mut task.generator);
            if fault.is_err() {
                break;
            }
        }
        changes.fault = fault.err();
        cells.copy_to(rows);
    }

    /// Whether a tile of this `size` has cells away from its edge, and is a lattice of the world's kind.
    fn has_middle(&self, size: Size) -> bool {
        let margins = self.margins();
        let is_ring = self.channels.neighbours.space.is_ring();
        size.width > (2 * margins[0]).max(2) && (is_ring || size.height > (2 * margins[1]).max(2))
    }

    fn mark_edge(&self, tile: Tile, marks: &mut Vec<u8>) {
        let ([columns, rows], Size { width, height }) = (self.margins(), tile.size);
        marks.clear();
        marks.resize(tile.cells(), NEAR_THE_EDGE);
        for row in marks.chunks_exact_mut(width as usize).take((height - rows) as usize).skip(rows as usize) {
            row[columns as usize..(width - columns) as usize].fill(0);
        }
    }

    /// Takes the steps that wait in `workspace`, in the whole world. That has no keys, so each step works out its own.
    pub(super) fn take_waiting(
        &self,
        workspace: &mut super::Workspace,
        cells: &mut ByteCells,
        generator: &mut Generator,
        changes: &mut Ledger,
    ) {
        let super::Workspace { waiting, of_varying, .. } = workspace;
        let (neighbours, memo) = (&self.channels.neighbours, &mut self.ready(of_varying).memo);
        let (width, rows) = (neighbours.space.size.width as isize, self.margins()[1] as isize);
        let mut stepping = Stepping {
            cells,
            ledger: changes,
            neighbours,
            layout: &self.layout,
            memo,
            corner: [0; 2],
            turn: self.turn,
        };
        let fault: Result<(), Fault> = waiting.iter().enumerate().try_for_each(|(index, step)| {
            if let Some(later) = waiting.get(index + 8) {
                dispatch!(Level::baseline(), simd => for row in -rows..=rows {
                    prefetch(simd, stepping.cells, (later.cell as usize).wrapping_add_signed(row * width));
                });
            }
            stepping.take_without_keys(
                step.cell,
                step.direction.into(),
                step.chance,
                Waiting::moment_of(step.time),
                generator,
            )
        });
        changes.fault = fault.err();
    }
}
