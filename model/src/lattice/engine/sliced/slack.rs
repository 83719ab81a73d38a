//! The *slack*: the factor by which the bit-sliced engines take more steps than their reactions need.
//!
//! These engines run many worlds at once, one in each bit of a word, which is called a *lane*. A *step* is one attempted
//! update at one place, and it *fires* in the lanes that accept it. All lanes share their steps. If a step fired in every
//! lane that could take it, the lanes would move together, and their mean could vary as much as one run. With a slack of
//! k there are k times the steps, and each fires in one lane in k at most. Each lane's own law stays the same, and errors
//! are measured between batches, so slack only decides how much a batch's runs are worth.
//!
//! Lanes move together most while a world is far from its steady state, since a step then pushes them all the same way.
//! So the slack is high in the first turns, and stays high after a patterned start, whose fronts begin at the same places
//! in every lane. The factors were found by measuring: `tests/engines/independence.rs` holds the variance that they give.

use crate::lattice::engine::process::{Process, StartKind, Swaps};
use crate::time::Turn;

/// The slack falls each time that the turn times the peak rate passes one of these.
const TIMES_OF_FALLS: [f64; 3] = [2.0, 10.0, 40.0];
/// A lattice is thin unless two sides are this long. A network is thin if it has fewer nodes than such a square.
const LEAST_THICK_SIDE: u32 = 4;

/// In a steady state, a step on a lattice pushes the lanes neither way. Where the nodes' degrees differ, a step at a node
/// with many links pushes them all one way, and one at a node with few the other.
const LEAST_SLACK_AMONG_UNEQUAL_DEGREES: f64 = 16.0;

/// The rates of one turn, for each cell.
#[derive(Clone, Copy)]
pub(super) struct TurnRates {
    /// The rate of the steps that are run on the cells' bits.
    pub(super) kernel: f64,
    /// The rate of the swaps (exchanges of two neighbours) that each lane takes for itself, among those steps.
    pub(super) own_swaps: f64,
    /// The rate of the swaps that all lanes take together, apart from those steps.
    pub(super) shared_swaps: f64,
}

/// The steps that a model's reactions need for each cell, apart from its swaps at a constant rate.
#[derive(Clone, Copy, Default)]
pub(super) struct Demand {
    /// The rate of steps at which the fastest pair of states would fire at every step. The slack multiplies it.
    pub(super) peak: f64,
    /// The least rate of steps at which the reactions' probabilities, laid end to end, add up to no more than 1.
    pub(super) span: f64,
}

/// The rates of steps, turn by turn.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// The turns after which the slack falls.
    pub(super) falls: [u64; 3],
    /// For this many turns each lane draws [its own number of steps](super::stagger). Swaps are shared only after those.
    pub(super) staggered_turns: u64,
    swaps: Swaps,
    swap_rate: f64,
    /// The slack before each fall and after the last.
    slack: [f64; 4],
    /// The rate of steps that is set aside for a lane's own swaps. After a patterned start, those have a slack of 2.
    room_for_swaps: f64,
}

impl Pace {
    /// `peak_rate` is [`Demand::peak`] at the model's present rates. It sets the turns of the falls.
    pub(super) fn new(process: &Process, swaps: Swaps, peak_rate: f64) -> Self {
        let (space, size) = (&process.space, process.space.size);
        let slack = match process.start {
            StartKind::Patterned => [16.0; 4],
            _ if swaps == Swaps::Shared => [16.0, 8.0, 3.0, 2.0],
            StartKind::Uniform => [16.0, 6.0, 3.0, 2.0],
            StartKind::Mixed => [6.0, 4.0, 3.0, 2.0],
        };
        // A cell of a thin lattice has few different neighbours, so it meets the same ones again and again.
        let is_thin = match space.is_network() {
            true => space.mean_directions() < 3.0 || size.width < LEAST_THICK_SIDE.pow(2),
            false => size.sides().iter().filter(|&&side| side >= LEAST_THICK_SIDE).count() < 2,
        };
        let thinness = if is_thin { 2.0 } else { 1.0 };
        // Only activity that can go on for ever has a steady state, in which the degrees push the lanes.
        let is_uneven = space.is_network() && space.is_uneven() && process.may_recur();
        let least = if is_uneven { LEAST_SLACK_AMONG_UNEQUAL_DEGREES } else { 0.0 };
        let falls = TIMES_OF_FALLS.map(|steps| libm::ceil(steps / peak_rate) as u64);
        // If any rate depends on the neighbours' states, a swap is a reaction like any other.
        let swap_rate = if process.rates.are_plain() { process.swap_rate() } else { 0.0 };
        Self {
            falls,
            staggered_turns: if swaps == Swaps::Shared { 0 } else { falls[2] },
            swaps,
            swap_rate,
            slack: slack.map(|slack: f64| (slack * thinness).max(least)),
            room_for_swaps: if process.start == StartKind::Patterned { 2.0 * swap_rate } else { swap_rate },
        }
    }

    /// Takes up changed rates, so the slack may rise again. The staggered turns do not come back, because shared swaps have
    /// moved the cells from the places in which those turns expect them.
    pub(super) fn follow(&mut self, process: &Process, peak_rate: f64) {
        *self = Self { staggered_turns: self.staggered_turns, ..Self::new(process, self.swaps, peak_rate) };
    }

    pub(super) fn shares_swaps_after(self, turn: Turn) -> bool {
        self.swaps != Swaps::Apart && turn.0 >= self.staggered_turns
    }

    /// The rates in the turn that follows `turn`.
    pub(super) fn rates_after(self, turn: Turn, Demand { peak, span }: Demand) -> TurnRates {
        let with_slack = self.slack[self.falls.partition_point(|&fall| fall <= turn.0)] * peak;
        if self.shares_swaps_after(turn) {
            TurnRates { kernel: with_slack.max(span), own_swaps: 0.0, shared_swaps: self.swap_rate }
        } else {
            let kernel = with_slack.max(self.room_for_swaps + span);
            TurnRates { kernel, own_swaps: self.swap_rate, shared_swaps: 0.0 }
        }
    }
}
