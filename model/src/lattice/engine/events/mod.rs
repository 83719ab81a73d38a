//! The events engine: any model in continuous time, at a cost that follows its events.
//!
//! It keeps [`lists`] of the cells at which something can happen, and draws each event from those. But an event costs about ten of the exact
//! engine's steps. So while a world is so busy that those would be cheaper, it takes them instead. It changes its
//! method only between two turns, and by formulas of the cells, so a seed still means one run.

mod by_counts;
mod by_rates;
mod by_state;
mod classes;
mod course;
mod description;
mod forecast;
mod lists;
mod sorter;
mod sum_tree;

use std::io::{self, Read, Write};

use borsh::{BorshDeserialize, BorshSerialize};
use forecast::Forecaster;
pub(in crate::lattice) use forecast::forecast_cycles;
use lists::Lists;

use super::bytes::ByteCells;
use super::counted::CountedCells;
use super::exact::{self, Memo, Plain, Tiles, Varying};
use super::ledger::Ledger;
use super::process::Process;
use super::stepper::{Origin, Recipe, Stepper, Storage, Work};
use crate::lattice::model::{State, Update};
use crate::memory::OutOfMemory;
use crate::random::Seed;
use crate::setting_error::SettingError;
use crate::threads::Threads;
use crate::time::Turn;

/// A smaller world always keeps its lists.
pub(super) const LEAST_CELLS_FOR_STEPS: usize = 64;
/// Steps give way to lists that should take this share of their time, and lists to steps once they have taken this share.
const TO_LISTS: f64 = 0.6;
const TO_STEPS: f64 = 1.2;
/// In a world that is run in tiles, lists must seem so many times cheaper still. Their events miss the caches there, which
/// makes each about four times as slow, and they have one core where tiles have all.
const LEAD_OF_TILES: f64 = 6.0;
/// Above this rate of steps, a world that is busy now may be quiet long before the turn ends. So only a whole turn of
/// lists can show that steps are cheaper, unless one event for each cell would already cost more.
const MOST_STEPS_ON_TRUST: f64 = 32.0;
/// Between two forecasts, the steps take so many processor cycles, and so many for each cell, at least.
const LOOK_GAP: [f64; 2] = [2e6, 60.0];

pub(super) const RECIPE: Recipe = Recipe {
    check: |process| match process.rates.update {
        Update::Continuous => Ok(()),
        Update::Synchronous => Err(SettingError::new(
            "the events engine runs in continuous time, and this model is synchronous: choose the exact engine",
        )),
    },
    // It is never much slower than its steps. How much faster it is, only a run can show.
    cycles: |process, turns, runs| match (exact::RECIPE.check)(process) {
        Ok(()) => (exact::RECIPE.cycles)(process, turns, runs),
        Err(_) => {
            (runs as f64) * (turns.0 as f64 + 1.0) * process.space.cells() as f64 * event_cycles(process)
        }
    },
    bytes: |process, _| 14 * process.space.cells() as u64,
    start: |process, origin| {
        let cells = CountedCells::new(ByteCells::zeroed(process, origin.vectors)?, process);
        let method = Method::Lists(Box::new(Lists::new(process, origin.seed, cells)));
        Ok(Box::new(Events {
            process: process.clone(),
            seed: origin.seed,
            method,
            costs: Events::costs(process),
            memo: None,
        }))
    },
};

/// About how many processor cycles one event takes with lists.
pub(in crate::lattice) fn event_cycles(process: &Process) -> f64 {
    const USUAL_CLASSES: f64 = 6.0;
    let [event, rating] = lists::sorter(process.channels()).cycles();
    event + if process.channels().change_with_every_event() { USUAL_CLASSES * rating } else { 0.0 }
}

enum Method {
    Lists(Box<Lists>),
    Plain(Box<Plain>),
    Varying(Box<Varying>),
    Tiles(Box<Tiles>),
}

/// What the two ways to run a process cost.
#[derive(Clone, Copy)]
struct Costs {
    lists: Forecaster,
    step_cycles: f64,
    /// The rate of steps for each cell, which holds for the turns after these.
    step_rate: f64,
    turns: [u64; 2],
}

struct Events {
    process: Process,
    seed: Seed,
    method: Method,
    /// There are none if it cannot take steps.
    costs: Option<Costs>,
    /// What its steps have worked out, while it has lists. A sweep's next run would otherwise do that again.
    memo: Option<Memo>,
}

impl Events {
    fn costs(process: &Process) -> Option<Costs> {
        let can_step =
            process.space.cells() >= LEAST_CELLS_FOR_STEPS && (exact::RECIPE.check)(process).is_ok();
        can_step.then(|| Costs {
            lists: Forecaster::new(process),
            step_cycles: exact::step_cycles(process),
            step_rate: 0.0,
            turns: [0; 2],
        })
    }

    fn stepper(&self) -> &dyn Stepper {
        match &self.method {
            Method::Lists(lists) => &**lists,
            Method::Plain(steps) => &**steps,
            Method::Varying(steps) => &**steps,
            Method::Tiles(steps) => &**steps,
        }
    }

    fn stepper_mut(&mut self) -> &mut dyn Stepper {
        match &mut self.method {
            Method::Lists(lists) => &mut **lists,
            Method::Plain(steps) => &mut **steps,
            Method::Varying(steps) => &mut **steps,
            Method::Tiles(steps) => &mut **steps,
        }
    }

    fn has_lists(&self) -> bool {
        matches!(self.method, Method::Lists(_))
    }

    /// Hands its cells to new lists or new steps, which begin after `turn`.
    fn change_method(&mut self, to_lists: bool, turn: Turn) {
        let process = &self.process;
        let mut cells = match &mut self.method {
            Method::Lists(lists) => lists.cells.take(),
            Method::Plain(steps) => CountedCells::new(steps.cells.take(), process),
            Method::Varying(steps) => {
                self.memo = Some(steps.take_memo());
                steps.cells.take()
            }
            Method::Tiles(steps) => steps.cells.take(),
        };
        // A world that is busy from its start has the run that the exact engine would give it.
        let seed = if turn == Turn(0) { self.seed } else { self.seed.branch(u64::MAX - turn.0) };
        self.method = if to_lists {
            Method::Lists(Box::new(Lists::new(process, self.seed, cells)))
        } else if exact::tiles::suit(process) {
            Method::Tiles(Box::new(Tiles::new(process, seed, cells)))
        } else if process.rates.are_plain() {
            Method::Plain(Box::new(Plain::new(process, seed, cells.bytes.take())))
        } else {
            Method::Varying(Box::new(Varying::new(process, seed, cells, self.memo.take())))
        };
    }

    /// Whether the turn after `turn` is to be run with lists.
    fn wants_lists(&mut self, turn: Turn) -> bool {
        let Some(costs) = &mut self.costs else { return true };
        if !(costs.turns[0]..costs.turns[1]).contains(&turn.0) {
            costs.step_rate = exact::step_rate(&self.process, turn);
            costs.turns = [turn.0, self.process.channels().next_change(turn.0)];
        }
        let Costs { lists: forecaster, step_cycles, step_rate, .. } = *costs;
        let forecast = || forecaster.forecast(&self.process, self.stepper().cells(), turn);
        let of_steps = exact::turn_cycles(&self.process, step_rate, step_cycles);
        let gap = LOOK_GAP[0].max(LOOK_GAP[1] * self.process.space.cells() as f64) / of_steps;
        let of_steps = if exact::tiles::suit(&self.process) { of_steps / LEAD_OF_TILES } else { of_steps };
        let Method::Lists(lists) = &self.method else {
            return turn.0.is_multiple_of(gap as u64 + 1) && forecast().turn < TO_LISTS * of_steps;
        };
        match lists.cycles_of_latest_turn() {
            Some(cycles) => cycles < TO_STEPS * of_steps,
            None if lists.idle_backdrop().is_some() => true,
            None => {
                let forecast = forecast();
                let is_trusted = step_rate > MOST_STEPS_ON_TRUST && forecast.event < step_rate * step_cycles;
                is_trusted || forecast.turn < of_steps
            }
        }
    }
}

impl Stepper for Events {
    fn advance(&mut self, turn: Turn, budget: f64, threads: Threads) -> Work {
        if self.share_of_turn().is_none() && self.wants_lists(turn) != self.has_lists() {
            self.change_method(!self.has_lists(), turn);
        }
        self.stepper_mut().advance(turn, budget, threads)
    }

    fn skip_empty_turns(&mut self, turn: Turn, until: Turn) -> Turn {
        self.stepper_mut().skip_empty_turns(turn, until)
    }

    fn share_of_turn(&self) -> Option<f64> {
        self.stepper().share_of_turn()
    }

    fn is_frozen(&self) -> Option<bool> {
        self.stepper().is_frozen()
    }

    fn follow(&mut self, process: &Process) {
        self.process = process.clone();
        self.change_method(true, Turn(0));
        self.stepper_mut().follow(process);
        (self.costs, self.memo) = (Self::costs(process), None);
    }

    fn cells(&self) -> &dyn Storage {
        self.stepper().cells()
    }

    fn cells_mut(&mut self) -> &mut dyn Storage {
        self.stepper_mut().cells_mut()
    }

    fn ledger(&self) -> Option<&Ledger> {
        self.stepper().ledger()
    }

    fn last_seen(&self, state: State) -> Option<f64> {
        self.stepper().last_seen(state)
    }

    fn restart(&mut self, origin: &Origin) -> bool {
        self.seed = origin.seed;
        if !self.has_lists() {
            self.change_method(true, Turn(0));
        }
        self.stepper_mut().restart(origin)
    }

    fn write(&self, mut out: &mut dyn Write) -> io::Result<()> {
        (self.seed.0, self.has_lists()).serialize(&mut out)?;
        self.stepper().write(out)
    }

    fn restore(&mut self, turn: Turn, mut file: &mut dyn Read) -> io::Result<()> {
        let (seed, has_lists) = <(u64, bool)>::deserialize_reader(&mut file)?;
        if !has_lists && self.costs.is_none() {
            return Err(io::Error::new(io::ErrorKind::InvalidData, "its model cannot be run in steps"));
        }
        self.seed = Seed(seed);
        self.change_method(has_lists, turn);
        self.stepper_mut().restore(turn, file)
    }

    fn try_clone(&self) -> Result<Box<dyn Stepper>, OutOfMemory> {
        let method = match &self.method {
            Method::Lists(lists) => Method::Lists(Box::new(lists.copy()?)),
            Method::Plain(steps) => Method::Plain(Box::new(steps.copy()?)),
            Method::Varying(steps) => Method::Varying(Box::new(steps.copy()?)),
            Method::Tiles(steps) => Method::Tiles(Box::new(steps.copy()?)),
        };
        Ok(Box::new(Self { process: self.process.clone(), method, memo: None, ..*self }))
    }
}
