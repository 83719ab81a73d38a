//! Counts a world's turns, and cuts them into slices of bounded work so that a caller stays responsive.

use std::ops::ControlFlow;

use crate::lattice::engine::{Stepper, Work};
use crate::threads::Threads;
use crate::time::{Progress, Turn};

/// The processor cycles in one slice of work: a few milliseconds, even if each step misses every cache.
pub(super) const SLICE_CYCLES: f64 = (1 << 22) as f64;
/// The fixed cost of a turn. It keeps the slices of tiny worlds short.
const TURN_CYCLES: f64 = 2000.0;

#[derive(Clone, Copy)]
pub(super) struct Clock {
    pub(super) turn: Turn,
    pub(super) events: u64,
    /// About how many processor cycles those took. A checkpoint does not keep this.
    pub(super) cycles: f64,
}

pub(super) fn progress(stepper: &(impl Stepper + ?Sized)) -> Progress {
    if stepper.share_of_turn().is_some() { Progress::MidTurn } else { Progress::WholeTurn }
}

impl Clock {
    pub(super) const START: Self = Self { turn: Turn(0), events: 0, cycles: 0.0 };

    /// Runs for about `budget` cycles, but not past turn `until`, nor past a turn at which `after_turn` breaks.
    pub(super) fn advance<S: Stepper + ?Sized>(
        &mut self,
        stepper: &mut S,
        budget: f64,
        threads: Threads,
        until: Turn,
        mut after_turn: impl FnMut(&mut S, Turn) -> ControlFlow<()>,
    ) -> Progress {
        let mut spent = 0.0;
        while self.turn < until {
            let began_earlier = progress(stepper) == Progress::MidTurn;
            let skipped_to = stepper.skip_empty_turns(self.turn, until);
            let work =
                if skipped_to > self.turn { Work::NONE } else { stepper.advance(self.turn, budget, threads) };
            self.events = self.events.saturating_add(work.events);
            self.cycles += work.cycles;
            // A turn that a fault has cut short does not count.
            if progress(stepper) == Progress::MidTurn || stepper.ledger().is_some_and(|it| it.fault.is_some())
            {
                break;
            }
            self.turn = skipped_to.max(self.turn.next());
            spent += work.cycles + TURN_CYCLES;
            // The next turn begins only if it is likely to end within this slice. So when turns are long,
            // the caller gets control at the end of each, where it can look at the world.
            if after_turn(stepper, self.turn).is_break() || began_earlier || spent + work.cycles > budget {
                break;
            }
        }
        progress(stepper)
    }
}
