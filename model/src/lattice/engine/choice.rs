//! The engines that a user may ask for, and which one `auto` takes.

use super::process::Process;
use super::stepper::Recipe;
use super::{events, exact, literal, sliced};
use crate::lattice::model::{ByState, MOST_STATES, Reaction, StateSet};
use crate::parameter::named_choices;
use crate::time::Turn;

/// A way to run a model. Each gives its own run for a seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Engine {
    /// One event at a time, with exactly the model's law.
    Exact,
    /// 256 events at a time, one in each of 16 × 16 tiles. An approximation: cells a whole tile
    /// apart have their events at the same moments.
    Tiled,
    /// Many runs at a time, each with exactly the model's law.
    Batched,
    /// The model's definition word for word: slow, and the reference for the others. A seed may mean
    /// another run on another system.
    Literal,
    /// Only the events that happen, with exactly the model's law. A quiet world costs it next to nothing.
    Events,
}

named_choices!(
    Engine, "the engine",
    Self::Exact => "exact",
    Self::Events => "events",
    Self::Tiled => "tiled",
    Self::Batched => "batched",
    Self::Literal => "literal"
);

impl Engine {
    /// Whether its runs only come close to the model's law.
    pub fn is_approximate(self) -> bool {
        self == Self::Tiled
    }

    pub(in crate::lattice) fn recipe(self) -> &'static Recipe {
        match self {
            Self::Exact => &exact::RECIPE,
            Self::Events => &events::RECIPE,
            Self::Tiled => &sliced::TILED,
            Self::Batched => &sliced::BATCHED,
            Self::Literal => &literal::RECIPE,
        }
    }
}

/// The engine that a user asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EngineChoice {
    /// The fastest of those that follow the model exactly.
    #[default]
    Auto,
    /// This one.
    Only(Engine),
}

named_choices!(
    EngineChoice, "the engine",
    Self::Auto => "auto",
    Self::Only(Engine::Exact) => "exact",
    Self::Only(Engine::Events) => "events",
    Self::Only(Engine::Tiled) => "tiled",
    Self::Only(Engine::Batched) => "batched",
    Self::Only(Engine::Literal) => "literal"
);

/// A world counts as busy while its events would cost at least this share of what its steps do.
const BUSY: f64 = 0.25;

/// What `auto` takes for one world, whose start has these `shares` if it is drawn or nearly all of one state.
///
/// The events engine takes the exact one's steps while those are cheaper, so it is the safe choice. The exact engine
/// takes less memory, and is chosen where the world will stay busy.
pub(in crate::lattice) fn for_one_world(process: &Process, shares: Option<&[f64]>) -> Engine {
    let can_run = |engine: Engine| (engine.recipe().check)(process).is_ok();
    if !can_run(Engine::Events) || !can_run(Engine::Exact) {
        return if can_run(Engine::Events) { Engine::Events } else { Engine::Exact };
    }
    // The degrees of a network that is yet to be drawn, and so the ceilings of such rates, are only estimates.
    if process.space.drawing.is_some() && process.space.is_uneven() && !process.rates.are_plain() {
        return Engine::Events;
    }
    // After each event, the events engine would rate anew every cell that sees it.
    if process.space.radius() > 1 && !process.rates.are_plain() {
        return Engine::Exact;
    }
    let cells = process.space.cells();
    let of_steps =
        exact::turn_cycles(process, exact::step_rate(process, Turn(0)), exact::step_cycles(process));
    // The events for each cell and turn that keep a world busy.
    let busy = BUSY * of_steps / (cells as f64 * events::event_cycles(process));
    let starts_busy = shares.is_none_or(|shares| activity_of_start(process, shares) >= busy);
    let stays_busy = cells < events::LEAST_CELLS_FOR_STEPS || has_chase(process, busy);
    if least_activity(process) >= busy || (starts_busy && stays_busy) {
        Engine::Exact
    } else {
        Engine::Events
    }
}

/// About how many events a cell has in a turn, if the cells are a mixture with these `shares`.
fn activity_of_start(process: &Process, shares: &[f64]) -> f64 {
    let channels = process.channels();
    let known = channels.known([0; 2]);
    let directions = process.space.mean_directions();
    let activity = channels.all.iter().map(|channel| {
        let bounds = channels.bounds(channel, &known);
        let times = channel.times_among(directions)
            * channel.partner.map_or(1.0, |partner| shares[usize::from(partner)]);
        shares[usize::from(channel.from)] * times * bounds.low.max(0.0).midpoint(bounds.high)
    });
    activity.sum()
}

/// The fewest events that a cell has in a turn, whatever its state and its surroundings.
fn least_activity(process: &Process) -> f64 {
    let channels = process.channels();
    let known = channels.known([0, u64::MAX]);
    let of_state = |state| {
        let alone = channels.of(state).iter().filter(|channel| channel.partner.is_none());
        alone.map(|channel| channels.bounds(channel, &known).low.max(0.0)).sum()
    };
    known.states.iter().map(of_state).fold(f64::INFINITY, f64::min)
}

/// Whether states beat each other round a cycle, each at this `rate` or more, or are stirred that fast. Away from a
/// ring, their fronts then keep moving until one dies out.
fn has_chase(process: &Process, rate: f64) -> bool {
    let mut wins: ByState<ByState<f64>> = [[0.0; MOST_STATES]; MOST_STATES];
    for (reaction, rate) in process.rates.constant(process.space.mean_directions()) {
        let Reaction::Pair { from, to } = reaction else { continue };
        for (winner, loser) in [(0, 1), (1, 0)] {
            if from[winner] == to[winner] && from[loser] != to[loser] {
                wins[usize::from(from[winner])][usize::from(from[loser])] += rate;
            }
        }
    }
    let least_lead = if process.rates.swap() >= rate { 0.0 } else { rate };
    let beats = |a: u8, b: u8| {
        wins[usize::from(a)][usize::from(b)] - wins[usize::from(b)][usize::from(a)] > least_lead
    };
    // Taking away the states that beat none of the rest leaves only those that lead to a cycle.
    let mut left = StateSet::first(process.rates.states);
    for _ in 0..process.rates.states {
        left = left.iter().filter(|&state| left.iter().any(|other| beats(state, other))).collect();
    }
    left != StateSet::NONE && !process.space.is_ring()
}

/// About how many processor cycles `engine` takes for so many `runs` of `turns` turns, with drawing any networks.
pub(in crate::lattice) fn cycles(process: &Process, engine: Engine, turns: Turn, runs: u64) -> f64 {
    let batches = if engine == Engine::Batched {
        sliced::dealing(&process.space, process.swaps).batches(runs)
    } else {
        runs
    };
    (engine.recipe().cycles)(process, turns, runs) + batches as f64 * process.space.drawing_cycles()
}

/// Whichever of the batched engine and `single`, which runs one world at a time, should be done first with so many
/// `runs` of `turns` turns.
pub(in crate::lattice) fn cheapest(process: &Process, single: Engine, turns: Turn, runs: u64) -> Engine {
    let cycles = |engine: Engine| cycles(process, engine, turns, runs);
    let can_batch = (Engine::Batched.recipe().check)(process).is_ok();
    if can_batch && cycles(Engine::Batched) < cycles(single) { Engine::Batched } else { single }
}
