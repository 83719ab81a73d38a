//! What an engine is asked to do, and how far it has come.

use crate::time::Turn;

/// Whether a leap keeps the ages right, which costs more than the generations do.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Ages {
    Kept,
    Ignored,
}

/// Generations for an engine to run. It may run fewer at one call.
#[derive(Clone, Copy)]
pub(super) struct Leap {
    pub(super) from: Turn,
    pub(super) generations: u64,
    pub(super) ages: Ages,
}

/// What an engine did at one call.
#[derive(Clone, Copy)]
pub(super) struct Spent {
    pub(super) generations: u64,
    /// About the nanoseconds that it took. They are counted and not timed, so they are the same in each run.
    pub(super) work: u64,
}

/// A world's generation, and what is known of its ages.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    pub(super) turn: Turn,
    /// While ages are not kept up: the generation by which they will be right again.
    pub(super) ages_valid_at: Option<Turn>,
}

impl Clock {
    pub(super) fn at(turn: Turn) -> Self {
        Self { turn, ages_valid_at: None }
    }

    /// The generation to run to, for a look at `next_look`. Stale ages take `settling` generations to mend.
    pub(super) fn goal(self, next_look: Turn, settling: u64) -> Turn {
        let soonest = Turn(self.turn.0.saturating_add(settling));
        self.ages_valid_at.map_or(next_look, |promised| promised.min(next_look.max(soonest)))
    }
}
