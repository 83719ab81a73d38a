//! The exact engine's method for a large world: tile by tile, in a core's caches and on any thread.
//!
//! Steps that share no cell commute. So a turn is cut into *periods* of about one step a cell, each in two phases:
//!
//! 1. Each [`tile`] takes its own Poisson steps, from its own stream. A step *waits* if it may meet one of another tile, or
//!    an earlier step that waits. Any other is taken at once.
//! 2. The steps that wait are taken in the whole world, [in the order of their times](waiting).
//!
//! That is exactly the model's law, and one run for any number of threads.

mod constant;
#[cfg(test)]
mod tests;
mod tile;
mod varying;
mod waiting;

use std::io::{self, Read, Write};
use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use constant::Constant;
use tile::{Share, Tile, TileCells, Tiling};
use varying::Varying;
use waiting::{Queue, Waiting};

use crate::lattice::engine::counted::CountedCells;
use crate::lattice::engine::fault::Fault;
use crate::lattice::engine::ledger::{Backdrop, Ledger};
use crate::lattice::engine::process::Process;
use crate::lattice::engine::stepper::{Origin, Stepper, Storage, Work};
use crate::lattice::model::State;
use crate::memory::OutOfMemory;
use crate::memory::growth::copy_of;
use crate::random::{Generator, Seed, poisson};
use crate::threads::Threads;
use crate::time::Turn;

/// A world of so many cells or more is run in tiles: at constant rates, and at others, whose tiles cost more.
const LEAST_CELLS: [usize; 2] = [1024 * 1024, 2048 * 2048];
/// If making all its steps wait takes fewer processor cycles than this for each cell, a tile is not worth copying.
const LEAST_CYCLES_TO_COPY: f64 = 1.0;
/// A period is so short that a tile takes no more processor cycles than this, since a slice of work cannot cut it.
const MOST_CYCLES_A_TILE: f64 = 2e7;
/// A slice of work reckons with so many processor cycles for a tile, and for a step that has waited.
const TILE_CYCLES: f64 = 2000.0;
const WAITING_CYCLES: f64 = 60.0;
/// When a turn that is not traced is taken to have last had a state.
const UNKNOWN_MOMENT: f64 = 0.5;
/// So many steps that have waited are fetched and taken together.
const WAITING_AT_ONCE: usize = 1024;

/// Whether `process` is run in tiles. It cannot be if an event changes rates all over the world.
pub(in crate::lattice::engine) fn suit(process: &Process) -> bool {
    process.space.cells() >= LEAST_CELLS[usize::from(!process.rates.are_plain())]
        && process.space.is_square()
        && !process.space.is_well_mixed()
        && !process.rates.may_read_shares
}

#[derive(Clone)]
enum Rules {
    Constant(Box<Constant>),
    Varying(Box<Varying>),
}

/// The memory of one thread. Nothing in it changes a run.
#[derive(Default)]
struct Workspace {
    cells: TileCells,
    waiting: Vec<Waiting>,
    of_varying: Option<Box<varying::Workspace>>,
}

/// The steps of one tile in one period.
struct Task {
    tile: Tile,
    steps: u64,
    /// Whether they all wait.
    all_wait: bool,
    generator: Generator,
}

/// How far the turn in progress has come.
#[derive(Clone, Default, BorshSerialize, BorshDeserialize)]
struct Course {
    /// The periods that are over, and the tiles that are done in the present one.
    periods: u64,
    tiles: u32,
    is_traced: bool,
}

pub(in crate::lattice::engine) struct Tiles {
    pub(in crate::lattice::engine) cells: CountedCells,
    rules: Rules,
    tiling: Arc<Tiling>,
    seed: Seed,
    /// There is none between two turns.
    course: Option<Course>,
    /// The periods of the turn in progress, and the steps that a cell has in each.
    periods: u64,
    rate: f64,
    least_cycles_to_copy: f64,
    queue: Queue,
    /// The first tile of this period that has met a wrong rate says why. The others still run, so that the cells do not
    /// depend on the threads.
    fault: Option<Fault>,
    workspaces: Vec<Workspace>,
}

impl Rules {
    fn new(process: &Process) -> Self {
        if process.rates.are_plain() {
            Self::Constant(Box::new(Constant::new(process)))
        } else {
            Self::Varying(Box::new(Varying::new(process)))
        }
    }

    /// About how many processor cycles a step takes in its tile.
    fn step_cycles(&self) -> f64 {
        match self {
            Self::Constant(_) => constant::STEP_CYCLES,
            Self::Varying(rules) => rules.step_cycles(),
        }
    }
}

impl Tiles {
    pub(in crate::lattice::engine) fn new(process: &Process, seed: Seed, cells: CountedCells) -> Self {
        Self {
            cells,
            rules: Rules::new(process),
            tiling: Arc::new(Tiling::new(process.space.clone(), tile::MOST_CELLS)),
            seed,
            course: None,
            periods: 0,
            rate: 0.0,
            least_cycles_to_copy: LEAST_CYCLES_TO_COPY,
            queue: Queue::default(),
            fault: None,
            workspaces: Vec::new(),
        }
    }

    pub(in crate::lattice::engine) fn copy(&self) -> Result<Self, OutOfMemory> {
        Ok(Self {
            cells: self.cells.try_clone()?,
            rules: self.rules.clone(),
            tiling: self.tiling.clone(),
            course: self.course.clone(),
            queue: self.queue.try_clone()?,
            fault: self.fault.clone(),
            workspaces: Vec::new(),
            ..*self
        })
    }

    /// Readies the rules for the turn that follows `turn`, and cuts that into periods.
    fn begin_turn(&mut self, turn: Turn) {
        let (rate, most_a_period) = match &mut self.rules {
            Rules::Constant(rules) => (rules.begin_turn(turn, self.seed), 1.0),
            Rules::Varying(rules) => (rules.begin_turn(turn), rules.most_steps_a_period()),
        };
        let most_in_time = MOST_CYCLES_A_TILE / (tile::MOST_CELLS as f64 * self.rules.step_cycles());
        self.periods = (libm::ceil(rate / most_in_time.min(most_a_period)) as u64).max(1);
        self.rate = rate / self.periods as f64;
    }

    fn work_on(&mut self, turn: Turn, budget: f64, threads: Threads) -> Result<Work, Fault> {
        let mut course = self.course.take().unwrap_or_else(|| {
            self.begin_turn(turn);
            self.cells.ledger.begin_turn();
            self.cells.ledger.backdrop = Backdrop::of(None);
            let is_traced = match &self.rules {
                Rules::Constant(rules) => rules.needs_trace(turn, &self.cells.counts()),
                Rules::Varying(_) => true,
            };
            Course { is_traced, ..Course::default() }
        });
        let seed = self.seed.branch(turn.0).branch(course.periods);
        let mut work = Work::NONE;
        if (course.tiles as usize) < self.tiling.len() {
            work = self.run_tiles(&mut course, seed, budget, threads)?;
        }
        if course.tiles as usize == self.tiling.len() {
            self.fault.take().map_or(Ok(()), Err)?;
            work.cycles += self.take_waiting_steps(&course, seed, budget - work.cycles)?;
            if self.queue.is_empty() {
                course = Course { periods: course.periods + 1, tiles: 0, ..course };
            }
        }
        if course.periods < self.periods {
            self.course = Some(course);
        } else if !course.is_traced {
            self.cells.ledger.last_left.fill(UNKNOWN_MOMENT);
        }
        Ok(work)
    }

    /// Runs the next tiles of a period with this `seed`.
    fn run_tiles(
        &mut self,
        course: &mut Course,
        seed: Seed,
        budget: f64,
        threads: Threads,
    ) -> Result<Work, OutOfMemory> {
        let Self { cells: CountedCells { bytes, ledger }, rules, tiling, rate, .. } = self;
        let (rules, rate) = (&*rules, *rate);
        let step_cycles = rules.step_cycles();
        let all_wait = rate * (step_cycles + WAITING_CYCLES) < self.least_cycles_to_copy;
        let tile_cycles = TILE_CYCLES + (bytes.len() / tiling.len()) as f64 * rate * step_cycles;
        let first = course.tiles as usize;
        let count = threads.items_in_a_slice(budget, tile_cycles).min(tiling.len() - first);
        let threads = threads.for_work(count as f64 * tile_cycles);
        let (vectors, names, is_traced) = (bytes.vectors, ledger.named_events.len(), course.is_traced);
        let run = |workspace: &mut Workspace, Share { number, tile, mut rows }: Share| {
            let mut generator = Generator::new(seed.branch(number as u64));
            let steps = if rate > 0.0 { poisson(&mut generator, rate * tile.cells() as f64) } else { 0 };
            let task = Task { tile, steps, all_wait, generator };
            let mut changes = Ledger::blank(names);
            workspace.waiting.clear();
            match rules {
                Rules::Constant(rules) => {
                    rules.run_tile(task, &mut rows, is_traced, vectors, workspace, &mut changes)
                }
                Rules::Varying(rules) => rules.run_tile(task, &mut rows, vectors, workspace, &mut changes),
            }
            (steps, changes, copy_of(&workspace.waiting))
        };
        let shares = tiling.shares(first..first + count, (!all_wait).then_some(bytes));
        let mut events = 0;
        for (steps, changes, waiting) in
            threads.map(shares.into_iter(), &mut self.workspaces, Workspace::default, run)
        {
            events += steps;
            ledger.add(&changes, |moment| (course.periods as f64 + moment) / self.periods as f64);
            self.fault = self.fault.take().or(changes.fault);
            self.queue.add_tile(waiting?)?;
        }
        course.tiles += count as u32;
        Ok(Work { events, cycles: count as f64 * tile_cycles / threads.count() as f64 })
    }

    /// Takes some of the steps that have waited in a period with this `seed`. Returns about how many processor cycles that took.
    fn take_waiting_steps(&mut self, course: &Course, seed: Seed, budget: f64) -> Result<f64, Fault> {
        let CountedCells { bytes, ledger } = &mut self.cells;
        self.workspaces.resize_with(self.workspaces.len().max(1), Workspace::default);
        let workspace = &mut self.workspaces[0];
        let mut changes = Ledger::blank(ledger.named_events.len());
        let mut cycles = 0.0;
        while !self.queue.is_empty() && changes.fault.is_none() && (cycles == 0.0 || cycles < budget) {
            let mut generator = Generator::new(seed.branch(u64::MAX - self.queue.edge_steps() as u64));
            self.queue.take(WAITING_AT_ONCE, &mut generator, &mut workspace.waiting);
            let step_cycles = match &self.rules {
                Rules::Constant(rules) => {
                    rules.take_waiting(&workspace.waiting, bytes, &mut changes);
                    WAITING_CYCLES
                }
                Rules::Varying(rules) => {
                    rules.take_waiting(workspace, bytes, &mut generator, &mut changes);
                    WAITING_CYCLES + 2.0 * rules.step_cycles()
                }
            };
            cycles += workspace.waiting.len() as f64 * step_cycles;
        }
        self.queue.forget_if_empty();
        ledger.add(&changes, |moment| (course.periods as f64 + moment) / self.periods as f64);
        changes.fault.map_or(Ok(cycles), Err)
    }

    fn abandon_turn(&mut self) {
        (self.course, self.queue, self.fault) = Default::default();
    }
}

impl Stepper for Tiles {
    fn advance(&mut self, turn: Turn, budget: f64, threads: Threads) -> Work {
        self.work_on(turn, budget, threads).unwrap_or_else(|fault| {
            self.abandon_turn();
            self.cells.ledger.fault = Some(fault);
            Work::NONE
        })
    }

    fn share_of_turn(&self) -> Option<f64> {
        let Course { periods, tiles, .. } = *self.course.as_ref()?;
        Some((periods as f64 + f64::from(tiles) / (self.tiling.len() + 1) as f64) / self.periods as f64)
    }

    fn follow(&mut self, process: &Process) {
        self.rules = Rules::new(process);
        self.workspaces.clear();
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

    fn last_seen(&self, state: State) -> Option<f64> {
        Some(self.cells.ledger.last_left[usize::from(state)])
    }

    fn restart(&mut self, origin: &Origin) -> bool {
        self.seed = origin.seed;
        self.abandon_turn();
        self.cells.restart();
        true
    }

    fn write(&self, mut out: &mut dyn Write) -> io::Result<()> {
        if self.fault.is_some() {
            return Err(io::Error::other(
                "a run that has met a wrong rate cannot be saved in the middle of its turn",
            ));
        }
        (self.seed.0, &self.course).serialize(&mut out)?;
        if self.course.is_some() {
            self.queue.write(out)?;
        }
        self.cells.write(self.course.is_some(), out)
    }

    fn restore(&mut self, turn: Turn, mut file: &mut dyn Read) -> io::Result<()> {
        (self.seed.0, self.course) = BorshDeserialize::deserialize_reader(&mut file)?;
        if let Some(Course { periods, tiles, .. }) = self.course {
            self.begin_turn(turn);
            self.queue = Queue::read(tiles as usize, &self.tiling.space, file)?;
            if periods >= self.periods || tiles as usize > self.tiling.len() {
                return Err(io::Error::new(
                    io::ErrorKind::InvalidData,
                    "its turn has no such period or tile",
                ));
            }
        }
        self.cells.restore(self.course.is_some(), file)
    }

    fn try_clone(&self) -> Result<Box<dyn Stepper>, OutOfMemory> {
        Ok(Box::new(self.copy()?))
    }
}
