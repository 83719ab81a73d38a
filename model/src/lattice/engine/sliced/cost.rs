//! What the bit-sliced engines cost, in processor cycles. The figures are fitted to the benchmark `auto`.

use super::kernel::Rule;
use super::lanes::WIDE;
use super::planes::{blocks_for, depth, words_a_cell};
use super::reactions::{Reactions, early_peak_rate};
use super::slack::{Pace, TurnRates};
use super::varying::Costs;
use crate::lattice::engine::process::{Process, Swaps};
use crate::lattice::space::Space;
use crate::time::Turn;

/// What so many `turns` take for so many `lanes` of one batch, each of which has the cells of `space`.
pub(super) fn batch_cycles(process: &Process, space: &Space, swaps: Swaps, turns: Turn, lanes: u64) -> f64 {
    const BATCH: f64 = 110_000.0;
    const TURN: f64 = 1500.0;
    /// What drawing a step takes more, off a square.
    const OTHER_DRAWING: f64 = 10.0;
    const STAGGERED_TURN: f64 = 13_000.0;
    /// A staggered turn with the highest slack also takes as long as this many more cells would.
    const STAGGERED_CELLS: usize = 150;
    let mut reactions = Reactions::new(process);
    let pace = Pace::new(process, swaps, early_peak_rate(process));
    let states = process.rates.states;
    let mut steps = 0.0;
    let cells = space.cells();
    let widths: Vec<usize> = blocks_for(0..lanes as usize).iter().map(|words| words.len()).collect();
    // Starting and counting a cell, for each plane of each word. Shares that are no halves take longer to draw.
    let start = if states.is_power_of_two() { 20.0 } else { 55.0 };
    let mut of_cells = start * (cells * widths.iter().sum::<usize>() * depth(states)) as f64;
    let changes = [0, pace.falls[0], pace.falls[1], pace.falls[2], turns.0].map(|turn| turn.min(turns.0));
    for period in changes.windows(2) {
        let rates =
            pace.rates_after(Turn(period[0]), reactions.demand_after(Turn(period[0].midpoint(period[1]))));
        let is_early = period[0] < pace.staggered_turns.min(pace.falls[0]);
        let counted = if is_early { cells + STAGGERED_CELLS } else { cells };
        let a_turn = counted as f64 * cell_cycles(&reactions, cells, widths.iter().copied(), rates);
        of_cells += (period[1] - period[0]) as f64 * a_turn;
        steps += (period[1] - period[0]) as f64 * rates.kernel * cells as f64;
    }
    if let Reactions::Varying(varying) = &reactions {
        of_cells += varying.costs.of_rates(process.channels(), turns, steps);
    }
    if !space.is_square() && !space.is_well_mixed() {
        of_cells += steps * OTHER_DRAWING;
    }
    BATCH + turns.0 as f64 * TURN + pace.staggered_turns.min(turns.0) as f64 * STAGGERED_TURN + of_cells
}

/// What one turn takes for each of so many `cells`, in blocks of these `widths`.
pub(super) fn cell_cycles(
    reactions: &Reactions,
    cells: usize,
    widths: impl Iterator<Item = usize>,
    rates: TurnRates,
) -> f64 {
    let drawing = match cells {
        _ if rates.shared_swaps == 0.0 => 2.5,
        ..=0x4_0000 => 5.5,
        _ => 16.0,
    };
    let of_a_block = |width| match reactions {
        Reactions::Constant(rule) => step_cycles(rule, cells, width) + miss_cycles(rule.states, cells, width),
        Reactions::Varying(varying) => {
            let Costs { step, cells_read, states, .. } = varying.costs;
            step + miss_cycles(states, cells, width) * cells_read as f64 / 4.0
        }
    };
    let a_step: f64 = widths.map(of_a_block).sum();
    (rates.kernel + rates.shared_swaps) * drawing + rates.kernel * a_step
}

/// What one step of the kernel takes, on a block of `width` words and so many `cells`.
fn step_cycles(rule: &Rule, cells: usize, width: usize) -> f64 {
    let program = &rule.program;
    let work =
        (4 * depth(rule.states) + 2 * rule.states + 6 * program.families.len() + program.terms()) as f64;
    // In a small world, steps often meet and cut a stage short.
    let meetings = 1.0 + 8.0 / (cells as f64).sqrt();
    match (rule.classic, width) {
        (Some(_), WIDE) => 16.0,
        (Some(_), _) => 9.5,
        (None, WIDE) => (6.0 + 0.9 * work) * meetings,
        (None, _) => (4.0 + 0.33 * work) * meetings,
    }
}

/// What a step of two cells waits for them, on such a block.
fn miss_cycles(states: usize, cells: usize, width: usize) -> f64 {
    let bytes = words_a_cell(states, width) * size_of::<u64>();
    let misses = match cells as u64 * bytes as u64 {
        ..1_000_000 => 0.0,
        1_000_000..6_000_000 => 4.0,
        6_000_000..20_000_000 => 20.0,
        _ => 45.0,
    };
    misses * bytes.div_ceil(64) as f64
}
