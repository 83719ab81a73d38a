//! A model's reactions, compiled for the kind of kernel that takes them.

use super::kernel::Rule;
use super::slack::Demand;
use super::varying::{self, Varying};
use crate::lattice::engine::process::Process;
use crate::time::Turn;

/// Where rates read the turn, the highest of so many turns decide when the slack falls.
const FIRST_TURNS: u64 = 100;

#[derive(Clone)]
pub(super) enum Reactions {
    Constant(Rule),
    Varying(Box<Varying>),
}

impl Reactions {
    pub(super) fn new(process: &Process) -> Self {
        if process.rates.are_plain() {
            Self::Constant(Rule::new(process))
        } else {
            Self::Varying(Box::new(Varying::new(process)))
        }
    }

    /// Whether its steps [come as twins](super::program::Program::has_twin_steps).
    pub(super) fn has_twin_steps(&self) -> bool {
        matches!(self, Self::Constant(rule) if rule.program.has_twin_steps())
    }

    /// The steps that they need in the turn that follows `turn`.
    pub(super) fn demand_after(&mut self, turn: Turn) -> Demand {
        match self {
            Self::Constant(rule) => rule.demand,
            Self::Varying(varying) => varying.demand_after(turn),
        }
    }
}

/// The peak rate of `process` in its first turns.
pub(super) fn early_peak_rate(process: &Process) -> f64 {
    if process.rates.are_plain() {
        process.peak_rate()
    } else {
        varying::demand(process.channels(), [0, FIRST_TURNS]).peak
    }
}
