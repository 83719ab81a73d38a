//! The exact engine: one world with a byte for each cell, run in steps that come at a fixed rate.
//!
//! Constant rates have the [`plain`] method, and all others the [`varying`] one. A large world is run in [`tiles`].
//! A [`synchronous`] model takes no steps.

mod drawn;
mod keys;
mod memo;
mod plain;
mod stepping;
mod synchronous;
mod table;
pub(super) mod tiles;
mod varying;

pub(super) use memo::Memo;
pub(super) use plain::Plain;
use synchronous::Synchronous;
pub(super) use tiles::Tiles;
pub(super) use varying::Varying;

use super::bytes::ByteCells;
use super::channels::LAST_TURN;
use super::counted::CountedCells;
use super::process::Process;
use super::stepper::Recipe;
use crate::lattice::model::Update;
use crate::lattice::space::steps::{Crossings, StepSource};
use crate::random::{Generator, Seed};
use crate::setting_error::SettingError;
use crate::time::Turn;

/// The most steps that a turn may have. It then takes about an hour.
const MOST_STEPS_A_TURN: f64 = 1e12;
/// What a turn takes apart from its steps, in processor cycles.
const TURN_CYCLES: f64 = 400.0;

pub(super) const RECIPE: Recipe = Recipe {
    check: |process| check_steps(process, "exact"),
    cycles,
    bytes: |process, _| (process.space.cells() as f64 * bytes_a_cell(process)) as u64,
    start: |process, origin| {
        let cells = ByteCells::zeroed(process, origin.vectors)?;
        Ok(if process.rates.update == Update::Synchronous {
            Box::new(Synchronous::new(process, origin.seed, CountedCells::new(cells, process)))
        } else if tiles::suit(process) {
            Box::new(Tiles::new(process, origin.seed, CountedCells::new(cells, process)))
        } else if process.rates.are_plain() {
            Box::new(Plain::new(process, origin.seed, cells))
        } else {
            Box::new(Varying::new(process, origin.seed, CountedCells::new(cells, process), None))
        })
    },
};

fn bytes_a_cell(process: &Process) -> f64 {
    if process.rates.update == Update::Synchronous && !process.space.is_square() {
        2.0
    } else if process.rates.update == Update::Synchronous || tiles::suit(process) {
        1.5
    } else if process.rates.are_plain() {
        1.0
    } else {
        3.0
    }
}

/// The steps of a run with this `seed`. Those that cross a wall are marked.
fn step_source(process: &Process, seed: Seed) -> StepSource {
    let crossings = if process.space.has_walls() { Crossings::Marked } else { Crossings::Unmarked };
    let mut source = StepSource::new(&process.space, crossings, &mut Generator::new(seed));
    source.set_mix(process.step_mix());
    source
}

/// Refuses a process that steps at a fixed rate cannot run, in the name of the `engine` that would take them.
pub(super) fn check_steps(process: &Process, engine: &str) -> Result<(), SettingError> {
    if !process.rates.are_plain() && process.channels().step_rate([0, LAST_TURN]).is_infinite() {
        return Err(SettingError::new(format!(
            "the {engine} engine needs a ceiling for each rate, and finds none for one of this model's: choose the \
             events engine"
        )));
    }
    let steps = step_rate(process, Turn(0)) * process.space.cells() as f64;
    if steps <= MOST_STEPS_A_TURN {
        return Ok(());
    }
    Err(SettingError::new(format!(
        "the rates are too large for the {engine} engine, which would take {steps:.1e} steps a turn and has a limit \
         of {MOST_STEPS_A_TURN:e}: choose the events engine"
    )))
}

/// About how many steps each cell has in the turn that follows `turn`.
pub(super) fn step_rate(process: &Process, turn: Turn) -> f64 {
    if process.rates.are_plain() {
        process.swap_rate() + process.peak_rate()
    } else {
        process.channels().step_rate([turn.0; 2])
    }
}

/// What a step takes. The figures are fitted to the benchmark `auto`.
pub(super) fn step_cycles(process: &Process) -> f64 {
    if process.rates.update == Update::Synchronous {
        return synchronous::cell_cycles(process);
    }
    let plain = match process.space.cells() {
        _ if tiles::suit(process) => 10.0,
        ..50_000 => 6.3,
        50_000..600_000 => 8.5,
        600_000..2_000_000 => 10.5,
        _ => 18.0,
    };
    let of_drawing = if process.space.is_square() || process.space.is_well_mixed() { 0.0 } else { 12.0 };
    if process.rates.are_plain() {
        plain + of_drawing
    } else {
        let of_keys = if process.channels().has_pairs() { 3.6 } else { 2.5 };
        let of_neighbours = (process.channels().neighbours.usual_degree() - 8.0).max(0.0);
        of_keys * plain + 2.0 * of_drawing + of_neighbours + keys::Layout::new(process.channels()).live_cycles
    }
}

/// What a turn takes, if each cell has steps at this `rate` and each takes so many `step_cycles`.
pub(super) fn turn_cycles(process: &Process, rate: f64, step_cycles: f64) -> f64 {
    TURN_CYCLES + process.space.cells() as f64 * rate * step_cycles
}

fn cycles(process: &Process, turns: Turn, runs: u64) -> f64 {
    const CELL: f64 = 7.0;
    let table = 12_000.0 + 6_000.0 * process.rates.states as f64;
    let a_turn = turn_cycles(process, step_rate(process, Turn(0)), step_cycles(process));
    runs as f64 * (table + process.space.cells() as f64 * CELL + turns.0 as f64 * a_turn)
}
