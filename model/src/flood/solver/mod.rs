//! Short solutions, and shortest ones.
//!
//! The search goes breadth first, and drops a position when its lower bound shows that it cannot
//! beat the best solution so far, or when another of its depth outdoes it. It runs in passes, each of
//! which keeps more positions of a depth than the last. A pass that had room for all is a proof.

mod beam;
mod bound;
mod graph;
mod lanes;
mod meter;
mod rules;
mod set;
mod sieve;

use fearless_simd::Level;

use super::{Board, Colour};
use beam::Beam;
use graph::Graph;
use meter::Meter;
use rules::Rules;

/// The most bytes that one search takes.
pub const MEMORY_LIMIT: usize = 512 << 20;

const FIRST_WIDTH: usize = 48;
const WIDENING: usize = 8;
const FIRM_WORK: u64 = 1_000_000_000;

/// How hard to search. With each, a board's solution is the same on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effort {
    /// One narrow pass.
    Fast,
    /// A fixed amount of work, which takes a second or so at most.
    Firm,
    /// Until the solution is proved, or a wider pass would exceed [`MEMORY_LIMIT`].
    Optimal,
}

/// Moves that fill a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The colours to play, in order.
    pub moves: Vec<Colour>,
    /// Whether it is certain that no solution is shorter.
    pub is_proved: bool,
}

/// Solves `board`. Once `cancelled` says so, this soon gives the best solution that it has.
pub fn solve(board: &Board, effort: Effort, cancelled: &dyn Fn() -> bool) -> Solution {
    let graph = Graph::new(board);
    let search = match graph.bits().div_ceil(64) {
        ..=3 => search::<3>,
        4..=5 => search::<5>,
        6..=8 => search::<8>,
        9..=24 => search::<24>,
        _ => search::<65>,
    };
    search(Level::new(), &graph, effort, cancelled)
}

fn search<const N: usize>(
    level: Level,
    graph: &Graph,
    effort: Effort,
    cancelled: &dyn Fn() -> bool,
) -> Solution {
    let rules = Rules::<N>::new(graph);
    let mut beam = Beam::new(level, graph, &rules);
    let mut meter = Meter::new(if effort == Effort::Firm { FIRM_WORK } else { u64::MAX }, cancelled);
    let (mut best, mut at_least, mut width) = (rules.greedy(), 0, FIRST_WIDTH);
    while at_least < best.len() {
        let before = meter.left();
        let Ok(pass) = beam.pass(width, best.len() - 1, &mut meter) else { break };
        best = pass.moves.unwrap_or(best);
        at_least = at_least.max(pass.missed);
        let affordable = (meter.left() / ((before - meter.left()) / width as u64 + 1) / 4 * 3) as usize;
        let wider = (WIDENING * width)
            .min(affordable)
            .min(MEMORY_LIMIT / Beam::<N>::bytes_a_width(graph, best.len()));
        if effort == Effort::Fast || wider <= width + width / 4 {
            break;
        }
        width = wider;
    }
    Solution {
        is_proved: at_least >= best.len(),
        moves: best.into_iter().map(|colour| graph.palette[colour]).collect(),
    }
}
